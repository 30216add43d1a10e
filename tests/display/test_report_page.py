"""Reports as text, as a page and in a notebook."""

import shutil
from html.parser import HTMLParser

import pytest
from matplotlib.figure import Figure

from gridsim import compare, parse_map, plot, report
from gridsim.display.report.figures import figures
from gridsim.display.report.text import as_text
from gridsim.display.terminal import Pen
from tests.reporting.encounters import drawn, levels

NAMES = "<script>", "$x$"
MORE = f"{NAMES[0]}: at A1, side <b>\n{NAMES[1]}: at G3, side $y$, range 30\n"


@pytest.fixture(scope="module")
def found():
    return report(drawn("...#... ....... ...#...", MORE + levels("2222222 2222222 0222222")))


@pytest.fixture(scope="module")
def page(found):
    return found.to_html()


class Parsed(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data

    def all(self, wanted):
        return [attributes for tag, attributes in self.tags if tag == wanted]


def test_the_page_holds_a_picture_of_each_finding_and_asks_for_nothing(found, page):
    parsed = Parsed(page)
    titles = [figure.title for each in found.findings for figure in figures(found, each)]
    assert all(found.findings) and len(titles) >= 6
    assert [image["alt"] for image in parsed.all("img")] == titles
    assert all(image["src"].startswith("data:image/png;base64,") for image in parsed.all("img"))
    assert not any("href" in attributes for _, attributes in parsed.tags)
    assert all(sentence in parsed.text for sentence in found.summary)


def test_names_stay_text(found, page):
    brief = report(found.map, only="contact")
    for html in (page, brief._repr_html_()):
        parsed = Parsed(html)
        assert not parsed.all("script")
        assert all(name in parsed.text for name in NAMES)
    title, overlays = figures(found, found.approaches)[0]
    ax = plot(found.map, Figure().subplots(), title=title, overlays=overlays)
    assert ax.get_title() == "<script> to $x$"
    assert not any(t.get_parse_math() for t in (ax.title, *ax.texts) if "$" in t.get_text())


def test_the_pictures_mark_what_was_found(found):
    ((_, (shade, marks)),) = figures(found, found.chokepoints)
    assert list(marks.squares) == ["D2"]
    assert shade.squares.sum() == shade.squares[0, 1, 3] == 1
    ((_, contact),) = figures(found, found.contact)
    assert [text for each in contact for text in each.squares.values()] == ["round 1", "round 1"]


def test_a_comparison_draws_only_what_changed(found):
    changed = compare(found.map, rules=("house", "pf2e"), only="ledges, chokepoints")
    parsed = Parsed(changed.to_html())
    titles = [image["alt"] for image in parsed.all("img")]
    assert titles == ["One shove from harm: house", "One shove from harm: pf2e"]
    assert "No change." in parsed.text


def test_text_fits_the_terminal_and_an_empty_finding_is_a_line(found):
    assert max(map(len, as_text(found, Pen(width=60)).splitlines())) <= 60
    assert "\nExposure: No one has a ranged attack.\n" in str(report(drawn("A.X")))


def test_the_page_opens_and_prints_in_a_browser(page, tmp_path):
    browsing = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium")):
        pytest.skip("There is no Chromium.")
    (tmp_path / "report.html").write_text(page, "utf-8")
    with browsing.sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=chromium).new_page(offline=True)
        tab.goto((tmp_path / "report.html").as_uri())
        assert tab.evaluate("[...document.images].every(image => image.naturalWidth > 300)")
        assert tab.evaluate("document.documentElement.scrollWidth <= window.innerWidth")
        assert NAMES[0] in tab.inner_text("table")
        assert tab.pdf().count(b"/Subtype /Image") >= page.count("<img")


def test_no_control_character_gets_into_the_page():
    page = report(parse_map("Red \x1b[31m cave\n[terrain]\n..."), only="contact").to_html()
    assert "[31m cave" in page
    assert "\x1b" not in page
