"""The report's page on a phone and on paper: nothing cut off, and every word large enough."""

import shutil
from dataclasses import replace
from time import time

import pytest
from matplotlib.figure import Figure
from matplotlib.text import Text

from gridsim import compare, load_map, plot, report
from gridsim.display.html import NARROW, WIDE
from gridsim.display.report.page import with_status
from tests.reporting.encounters import drawn

browsing = pytest.importorskip("playwright.sync_api")

PHONE, DESK = {"width": 390, "height": 844}, {"width": 1280, "height": 800}
A4 = {"width": 688, "height": 1017}  # inside the margins
LEAST_PIXELS = 9  # which is 6.75 points on paper
LONG = "Bartholomew Featherstonehaugh-Cholmondeley"

# Each element that sticks out of the page or hides some of itself, or whose words are too small.
FAULTS = """() => [...document.querySelectorAll("body *:not(svg *)")].filter((each) => {
    const box = each.getBoundingClientRect();
    const small = [...each.childNodes].some((node) => node.nodeType == 3 && node.data.trim())
        && parseFloat(getComputedStyle(each).fontSize) < 12;
    return each.checkVisibility() && (small || box.left < 0 || box.right > innerWidth + 0.5
        || each.clientWidth > 0 && each.scrollWidth > each.clientWidth + 1);
}).map((each) => each.outerHTML.slice(0, 80))"""
PICTURES = """() => [...document.images].filter((each) => each.checkVisibility())
    .map((each) => [each.naturalWidth, each.width, each.height])"""


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("There is no Chromium.")
    with browsing.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def opened(browser, tmp_path):
    tab = browser.new_page(offline=True)
    complaints = []
    tab.on("pageerror", lambda error: complaints.append(error))
    tab.on("console", lambda message: complaints.append(message.text))

    def open_page(html, size=DESK):
        (tmp_path / "page.html").write_text(html, "utf-8")
        tab.set_viewport_size(size)
        tab.goto((tmp_path / "page.html").as_uri())
        return tab

    yield open_page
    tab.close()
    assert not complaints


@pytest.fixture(scope="module", params=["two storeys", "a wide table", "a comparison"])
def paged(request):
    if request.param == "two storeys":
        found = report(load_map("inn"), runs=10, rounds=3)
        return found.map, found.to_html()
    if request.param == "a wide table":
        map = load_map("ravine")
        map = replace(map, creatures=(replace(map.creatures[0], name=LONG), *map.creatures[3:]))
        return map, report(map, only="contact, approaches").to_html()
    road = f"A{'.' * 38}X", "." * 40
    before, after = (drawn(" ".join(road), X=numbers) for numbers in ("", "range 300"))
    return after, compare(before, after, runs=10).to_html()


@pytest.mark.parametrize(("size", "media"), [(PHONE, "screen"), (A4, "print")])
def test_nothing_is_cut_off_or_too_small(opened, paged, size, media):
    map, html = paged
    tab = opened(html, size)
    tab.emulate_media(media=media)
    assert tab.evaluate(FAULTS) == []
    pictures = tab.evaluate(PICTURES)
    assert pictures
    for inches, dpi in (NARROW, WIDE):
        figure = plot(map, Figure(), width=inches).figure
        points = min(text.get_size() for text in figure.findobj(Text) if text.get_text())
        for pixels, width, height in pictures:
            if abs(pixels - inches * dpi) < 2:
                assert points * width / (72 * inches) >= LEAST_PIXELS
                assert media == "screen" or height < A4["height"]
    assert all(min(abs(p - w * dpi) for w, dpi in (NARROW, WIDE)) < 2 for p, _, _ in pictures)
    if media == "print":
        assert tab.pdf(format="A4").count(b"/Subtype /Image") >= len(
            {height for *_, height in pictures}
        )


@pytest.mark.parametrize("size", [PHONE, DESK])
def test_the_run_is_played_by_its_controls(opened, size):
    found = report(drawn("A.........X", X="hold"), only="play", runs=5)
    turns = [turn for round in found.play.story for turn in round]
    tab = opened(found.to_html(), size)
    mover, enemy = tab.locator(".stage:visible g").all()

    def squares_apart():
        one, other = (each.locator("path").first.bounding_box() for each in (mover, enemy))
        apart = other["x"] + other["width"] / 2 - one["x"] - one["width"] / 2
        return round(
            apart / tab.locator(".stage:visible svg").evaluate("svg => svg.getScreenCTM().a")
        )

    assert squares_apart() == 10
    tab.get_by_label("The next turn").click()
    assert tab.inner_text("output") == f"Round 1. {turns[0].who} {turns[0].words}"
    tab.get_by_role("slider").press("End")
    assert squares_apart() == 1
    tab.get_by_role("button", name="Play").click()
    browsing.expect(tab.locator("output")).to_contain_text("Round 1.")
    tab.get_by_role("button", name="Pause").click()
    assert not tab.locator("gridsim-run[playing]").count()


def test_a_watched_page_reloads_until_its_command_is_gone(opened, tmp_path):
    page = report(drawn("A.X"), only="contact").to_html()
    tab = opened(with_status(page, "", time() + 60))
    assert not tab.get_by_role("alert").count()
    (tmp_path / "page.html").write_text(with_status(page, "<b>Line 3.", time() - 1), "utf-8")
    browsing.expect(tab.get_by_text("stopped following the map")).to_be_visible(timeout=15_000)
    assert "out of date. <b>Line 3." in tab.inner_text("body")
