"""The editor under a real pointer and keyboard, in Chromium, inside JupyterLab."""

import pytest

from tests.explorer.browser import Hands
from tests.explorer.jupyter import notebook_page, run_cell
from tests.explorer.messages import FIELD

MAP = FIELD + "[places]\nexit: J1\n[links]\ntunnel: from A3, to I3\n[areas]\nweb: D3\n"
OPEN = "from gridsim import explore\n(explorer := explore('field.txt'))"
CELLS = """() => {
    const { cells } = jupyterapp.shell.currentWidget.content.model;
    return [...cells].map((cell) => [cell.type, cell.sharedModel.getSource()]);
}"""
CONTROLS = "button, input, select, textarea, summary, [tabindex]"
# Each of these would add, delete, merge or retype a cell, or undo its code.
KEYS = ["m", "a", "b", "x", "y", "z", "d", "d", "Shift+M", "Control+z", "Control+Shift+z"]


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    home = tmp_path_factory.mktemp("lab")
    with notebook_page(home, ["", "", "# the last"]) as page:
        yield Hands(page), home


@pytest.fixture
def hands(lab):
    hands, home = lab
    (home / "field.txt").write_text(MAP)
    (home / ".field.txt.unsaved").unlink(missing_ok=True)
    run_first_cell(hands)
    yield hands
    assert hands.faults == []


def run_first_cell(hands):
    assert run_cell(hands.page, 0, OPEN) == ""
    hands.settle()


def test_the_pointer_and_python_work_on_one_map(hands, lab):
    hands.push("Fill the window")
    assert hands.root.bounding_box() == {"x": 0, "y": 0, **hands.page.viewport_size}
    hands.push("Back to the notebook")
    hands.hover("D1")
    hands.shows(".pointed", "Pip, A1 to D1: 1 turn, 15 ft.")
    hands.drag("A1", "B2")
    assert run_cell(hands.page, 1, "print(explorer.reach['B2'].feet, explorer.unsaved)") == "0 True"
    run_cell(hands.page, 1, "explorer.paint('C2', '#'); explorer.ask(goal='D2')")
    hands.shows(".pointed", "Pip, B2 to D2")
    hands.push("Save")
    saved = MAP.replace("at A1", "at B2").replace("........_.", "..#....._.")
    assert (lab[1] / "field.txt").read_text() == saved


def test_no_key_on_any_control_reaches_the_notebook(hands):
    page, cells = hands.page, hands.page.evaluate(CELLS)
    seen = set()

    def try_each(within):
        """Of a long list, the first few stand for the rest."""
        controls = f":is({CONTROLS}):not(.list > :nth-child(n + 4), .list > :nth-child(n + 4) *)"
        for control in hands.root.locator(within).locator(controls).element_handles():
            seen.add(control.evaluate("(control) => (control.focus(), control.localName)"))
            page.keyboard.press("m")
        hands.settle()
        assert page.evaluate(CELLS) == cells

    def type_on(control):
        control.focus()
        for key in KEYS:
            page.keyboard.press(key)
        hands.settle()
        assert page.evaluate(CELLS) == cells
        hands.press("Escape", "Escape", "Escape")

    for tool in hands.root.locator("nav button").all():
        tool.click()
        try_each(".options")
    try_each("header, nav, main, .answers")
    for name in ("Map", "Export", "Keys", "Save as", "Add a floor"):
        hands.push(name)
        try_each("dialog")
        hands.press("Escape")
    hands.push("Select")
    hands.click("A1")
    try_each(".options")
    for label in ("Name", "Aim", "Creature", "Turns", "Dash", "Map"):
        hands.push("Select")
        hands.click("A1")
        type_on(hands.root.get_by_label(label, exact=True).first)
    assert {"button", "input", "select", "textarea", "summary", "div"} <= seen

    # A button that has just greyed out or gone must not hand the keys back.
    hands.push("Terrain")
    hands.click("C1")
    for button in ("Undo", "Select", "Pip", "Back to the list"):
        hands.push(button)
        hands.press("m", "Control+z")
    assert page.evaluate(CELLS) == cells


def test_a_restart_is_told_and_loses_nothing(hands):
    hands.push("Terrain")
    hands.click("C1")
    hands.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    hands.page.mouse.move(0, 0)
    hands.page.mouse.move(*hands.point("D1"))
    hands.shows(".banners", "run this cell again")
    run_first_cell(hands)
    hands.shows(".banners", "unsaved edits from last time")
    assert run_cell(hands.page, 1, "print(explorer.text.splitlines()[3])") == "..#......."
