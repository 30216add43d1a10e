"""The explorer under a real pointer, in Chromium, inside JupyterLab."""

import pytest

from tests.explorer.jupyter import find_browser, notebook_page, run_cell

NASTY = "<img src=x onerror=alert(1)> $x$"
COLUMNS, ROWS = 12, 4
MAP = f"""{NASTY}
[terrain]
............
............
.........._.
...........#
[legend]
b: {NASTY.replace("=", " ")}, difficult
[creatures]
Pip: at A1, side party, speed 15
<b>Orc: at L1, side <i>foes
"""


class Lab:
    """One explorer, `explorer` to Python, in the notebook's first cell."""

    def __init__(self, page):
        from playwright.sync_api import expect

        self.page, self.expect, self.faults = page, expect, []
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on("dialog", lambda dialog: self.faults.append(dialog.message))

    def open(self):
        source = f"from gridsim import explore, parse_map\nmap = parse_map({MAP!r})"
        assert run_cell(self.page, 0, f"{source}\n(explorer := explore(map))") == ""
        self.page.mouse.move(0, 0)
        self.part("whole img").wait_for()
        self.settle()

    def part(self, name):
        return self.page.locator(f".gs-{name}")

    def settle(self):
        self.page.locator('.gs-explorer[aria-busy="false"]').wait_for()

    def shows(self, name, text):
        self.expect(self.part(name)).to_contain_text(text)

    def point(self, square):
        box = self.part("sheet").bounding_box()
        column, row = ord(square[0]) - ord("A") + 0.5, int(square[1:]) - 0.5
        return box["x"] + column * box["width"] / COLUMNS, box["y"] + row * box["height"] / ROWS

    def hover(self, square):
        self.page.mouse.move(*self.point(square))

    def drag(self, start, end):
        self.hover(start)
        self.page.mouse.down()
        self.hover(end)
        self.page.mouse.up()

    def click(self, square, **options):
        self.page.mouse.click(*self.point(square), **options)

    def python(self, expression):
        self.settle()
        return run_cell(self.page, 1, f"print({expression})")


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    with notebook_page(tmp_path_factory.mktemp("lab"), ["", ""]) as page:
        yield Lab(page)


@pytest.fixture
def lab(running):
    running.open()
    yield running
    # JupyterLab's own faults are not ours. The explorer's module is loaded from a blob.
    assert not [fault for fault in running.faults if "blob:" in fault or fault == "1"]


def test_click_hover_and_switch(lab):
    lab.shows("summary", "16 squares within 1 turn of Pip")
    lab.hover("F1")
    lab.shows("cost", "2 turns, 25 ft")
    lab.shows("words", "walk to B1, C1, D1: 15 ft")
    assert lab.part("route img").evaluate("image => image.naturalWidth") > 0

    lab.click("F1", button="right")
    lab.part("dash").check()
    lab.shows("cost", "1 turn, 25 ft, with a Dash")
    lab.part("rules").select_option("pf2e")
    lab.shows("cost", "1 turn, 2 actions, 25 ft")
    lab.expect(lab.part("dash")).to_be_disabled()
    lab.part("risk").fill("0.25")
    lab.click("E1")
    lab.shows("words", "Pip, E1 to F1")
    lab.click("L1")
    lab.shows("summary", "of <b>Orc")
    assert lab.python("explorer.route.feet, explorer._question.risk") == "30 0.25"

    lab.part("turns").fill("-3")
    lab.part("turns").blur()
    lab.shows("error", "turns must be a whole number")
    lab.expect(lab.part("turns")).to_have_value("1")


def test_paint_drag_undo_and_read_back(lab):
    before = lab.part("whole img").get_attribute("src")
    lab.drag("A1", "B4")
    lab.part("tool-terrain").click()
    lab.drag("D1", "D3")  # in one leap of the pointer
    lab.part('brush[title="deep water"]').click()
    lab.page.keyboard.down("Shift")
    lab.drag("G2", "F1")
    lab.page.keyboard.up("Shift")
    lab.part("tool-height").click()
    lab.part("feet").fill("15")
    lab.drag("A1", "B1")
    text = lab.python("explorer.text")
    assert "...#.~~.....\n...#.~~.....\n...#......_.\n...........#" in text
    assert "[levels]\n330#0" in text
    assert "Pip: at B4" in text
    lab.expect(lab.part("whole img")).not_to_have_attribute("src", before)
    lab.expect(lab.part("wet")).to_have_count(0)

    lab.part("tool-start").click()
    lab.drag("B4", "L4")
    lab.shows("error", "L4 is solid")
    lab.page.keyboard.press("Control+z")
    assert lab.python("explorer.map.heights.any(), '~~' in explorer.text") == "False True"
    for _ in range(3):
        lab.part("undo").click()
    lab.expect(lab.part("undo")).to_be_disabled()
    assert lab.python("explorer.map == map") == "True"
    lab.python("explorer.redo()")
    lab.expect(lab.part("undo")).to_be_enabled()


def test_a_fast_pointer_leaves_no_queue(lab):
    lab.python("explorer.on_msg(lambda _, request, __: heard.append(request)), (heard := [])")
    points = [lab.point(f"{column}{row}") for row in (2, 3, 4) for column in "ABCDEFGHIJ"]
    lab.part("sheet").evaluate(
        """(sheet, points) => points.forEach(([clientX, clientY]) =>
            sheet.dispatchEvent(new PointerEvent("pointermove", { clientX, clientY })))""",
        points,
    )
    lab.shows("words", "A1 to J4")
    assert lab.python("[each['at'] for each in heard if each.get('at')]") == "[[0, 1], [9, 3]]"


def test_zoom_and_keyboard(lab):
    lab.part("zoom-in").click()
    lab.part("part img").wait_for()
    lab.click("C2")
    for key in ("ArrowRight", "ArrowDown"):
        lab.page.keyboard.press(key)
    lab.shows("words", "C2 to D3")
    lab.page.keyboard.press("Enter")
    assert lab.python("explorer.reach['D3'].feet") == "0"


def test_users_text_stays_text(lab):
    lab.python("explorer.paint('B1', 'b')")
    lab.hover("L1")
    lab.shows("square", "<b>Orc")
    lab.shows("title", NASTY)
    lab.shows("keys", "<i>foes")
    lab.shows("keys", "alert(1)> $x$")
    lab.expect(lab.part("explorer :is(b, i, mjx-container, img[src=x])")).to_have_count(0)


@pytest.mark.parametrize(
    ("required", "outcome"), [("", pytest.skip.Exception), ("1", pytest.fail.Exception)]
)
def test_a_missing_browser_skips_unless_one_is_required(monkeypatch, required, outcome):
    monkeypatch.setenv("PATH", "")
    monkeypatch.setenv("GRIDSIM_REQUIRE_BROWSER", required)
    with pytest.raises((pytest.skip.Exception, pytest.fail.Exception), match="chromium") as raised:
        find_browser()
    assert raised.type is outcome
