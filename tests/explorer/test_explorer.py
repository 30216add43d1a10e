"""`explore`, from Python."""

import sys
from pathlib import Path

import pytest

from gridsim import GridsimError, Pathfinder, explore, load_map, parse_map
from gridsim.base.limits import MAX_UNDO
from gridsim.world.squares import Square
from tests.explorer import messages

FIELD = parse_map(messages.FIELD)
YARD = parse_map("""
[terrain]
.....#
.....#
...._.
[terrain loft]
..
[floors]
loft: 10
[places]
well: D1
[links]
ladder: from C1, to B1@loft
[creatures]
Ogre: at A2, size large
Pip: at D2
""")


@pytest.fixture(autouse=True)
def _needs_anywidget():
    pytest.importorskip("anywidget")


def by_hand(explorer, **message):
    sent = []
    explorer.send = sent.append
    explorer._handle_custom_msg({"id": "7", "message": message}, [])
    heard, answer = sent
    assert heard == {"id": "7"}
    assert "error" not in answer["reply"]


def test_it_opens_on_the_first_creature():
    explorer = explore(FIELD)
    assert explorer.reach.to_dict() == Pathfinder(FIELD).reach("Pip").to_dict()
    assert (explorer.map, explorer.route) == (FIELD, None)
    assert explore("ravine").map == load_map("ravine")
    assert explore().reach is None


def test_edits_from_python_write_no_file():
    explorer = explore(YARD, goal="F3")
    explorer.paint(["E1", (1, 4), "C1@loft"], ":")
    explorer.paint_height("E1", 7)
    explorer.paint_height(["D1", "E1"], -10, relative=True)
    explorer.paint_height(["A1", "A1@loft"], 10, relative=True)
    explorer.move("pip", "A1@loft")
    assert "....:#\n....:#\n...._." in explorer.text
    assert explorer.map.heights[:, 0, :5].tolist() == [[10, 0, 0, -10, -3], [20, 10, 10, 10, 10]]
    assert explorer.map.creature("Pip").at == Square(0, 0, 1)
    assert parse_map(explorer.text) == explorer.map != YARD
    assert explorer.unsaved and not list(Path().iterdir())


def test_undo_and_redo():
    explorer = explore(FIELD)
    explorer.paint("B1", "~")
    explorer.paint("B1", "~")  # no change, so nothing to undo
    wet = explorer.map
    explorer.paint_height("C1", 5)
    for step, expected in [("undo", wet), ("undo", FIELD), ("undo", FIELD), ("redo", wet)]:
        getattr(explorer, step)()
        assert explorer.map == expected
    explorer.move("Pip", "A2")
    explorer.redo()
    assert not explorer.map.heights.any()


def test_the_oldest_edits_are_forgotten():
    explorer = explore(parse_map(".."))
    for feet in range(1, MAX_UNDO + 3):
        explorer.paint_height("A1", feet)
    for _ in range(MAX_UNDO + 2):
        explorer.undo()
    assert explorer.map.height_at(Square(0, 0)) == 2


def test_an_edit_may_take_the_ground_from_under_the_start():
    explorer = explore(FIELD, start="C2")
    explorer.paint("C2", "#")
    explorer.ask(dash=True)
    assert explorer.reach is None


def test_pathfinder_has_no_dash_and_the_wish_is_kept():
    explorer = explore(FIELD, goal="F1", dash=True, actions=2)
    explorer.ask(rules="pf2e")
    assert (explorer.route.actions, explorer.route.dash) == (2, False)
    explorer.ask(rules="house")
    assert explorer.route.dash


@pytest.mark.parametrize(
    ("edit", "arguments", "message"),
    [
        ("paint", (["E1", "B3"], "#"), "B3 would bury Ogre"),
        ("paint", ("B1@loft", "#"), 'bury an end of "ladder"'),
        ("paint", ("D2", "_"), "Pip would have nothing to stand on"),
        ("paint", ("A1", "?"), 'no symbol "?"'),
        ("paint", ("Z9", "."), "off the map"),
        ("paint_height", ("A1@loft", -10, True), "not above the square under it"),
        ("paint_height", ("E1", 10**30), "not a height"),
        ("paint_height", ("E1", 2.5), "whole feet"),
        ("move", ("Pip", "B3"), 'shares B3 with "Ogre"'),
        ("move", ("Pip", "F1"), "F1 is a wall"),
        ("move", ("Pip", "E3"), "nothing to stand on"),
        ("move", ("Ogre", "A3"), "sticks out of the map"),
        ("move", ("Pipp", "A1"), 'Did you mean "Pip"'),
    ],
)
def test_an_edit_that_would_spoil_the_map_is_refused(edit, arguments, message):
    explorer = explore(YARD)
    with pytest.raises(GridsimError) as refusal:
        getattr(explorer, edit)(*arguments)
    assert message in str(refusal.value)
    assert explorer.map == YARD


def test_floors_cannot_change_places():
    tower = parse_map("[terrain]\n..\n[terrain a]\n.\n[terrain b]\n.\n[floors]\na: 10\nb: 20")
    with pytest.raises(GridsimError, match="one floor below another"):
        explore(tower).paint_height("A1@a", 30)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"creature": "Pipp"}, 'Did you mean "Pip"'),
        ({"dahs": True}, 'Did you mean "dash"'),
        ({"risk": 25}, "from 0 to 1"),
        ({"turns": -1}, "whole number"),
        ({"start": "J3"}, "is a wall"),
        ({"goal": "Z9"}, "off the map"),
        ({"floor": "attic"}, "no floor"),
        ({"rules": "pf3e"}, "no rule set"),
    ],
)
def test_bad_settings_are_refused_and_change_nothing(settings, message):
    with pytest.raises(GridsimError, match=message):
        explore(FIELD, **settings)
    explorer = explore(FIELD)
    before = explorer.reach
    with pytest.raises(GridsimError, match=message):
        explorer.ask(**settings)
    assert explorer.reach is before


def test_running_a_notebook_again_keeps_what_was_done_by_hand():
    def run_all(then=lambda explorer: None):
        explorer = explore("ravine")
        explorer.paint_height("C1", 5, relative=True)
        then(explorer)
        Path("mine.txt").write_text(explorer.text, encoding="utf-8")
        return load_map("mine.txt")

    first = run_all(lambda explorer: by_hand(explorer, do="paint", floor=0, cells=[3], symbol="~"))
    assert run_all() == first == run_all()
    assert (first.terrain_at(Square(0, 3)).symbol, first.height_at(Square(0, 2))) == ("~", 25)


def test_once_recovered_edits_are_discarded_python_makes_its_own_again():
    explorer = explore(FIELD)
    explorer.paint("B1", "~")
    by_hand(explorer, do="paint", floor=0, cells=[3], symbol="#")
    again = explore(FIELD)
    by_hand(again, do="revert")
    again.paint("B1", "~")
    assert ".~........" in again.text


def test_save_never_replaces_a_saved_map_with_an_unedited_one():
    explorer = explore("ravine")
    by_hand(explorer, do="paint", floor=0, cells=[3], symbol="~")
    with pytest.raises(GridsimError, match="no file of its own"):
        explorer.save()
    explorer.save("mine.txt")
    with pytest.raises(GridsimError, match="exists already"):
        explore("ravine").save("mine.txt")
    explore("mine.txt").save()
    assert Path("mine.txt").read_text("utf-8") == explorer.text
    assert [file.name for file in Path().iterdir()] == ["mine.txt"]


def test_a_map_saved_in_another_folder_finds_its_rules():
    Path("t.toml").write_text('extends = "pf2e"')
    Path("m.txt").write_text("[terrain]\n..\n[map]\nrules: t.toml\n")
    Path("other").mkdir()
    explore("m.txt").save("other/m.txt")
    assert Pathfinder(load_map("other/m.txt")).rules.turn.actions == 3


def test_a_huge_map_is_refused():
    with pytest.raises(GridsimError, match=r"up to 262,144 squares.*Use Pathfinder"):
        explore(parse_map(("." * 600 + "\n") * 600))


def test_without_anywidget_it_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "anywidget", None)
    with pytest.raises(GridsimError, match="pip install anywidget"):
        explore(FIELD)
