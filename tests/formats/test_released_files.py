"""Files of the first release still open, whole. Those in tests/released/ are never edited."""

from pathlib import Path

from gridsim import Pathfinder, load_map, load_party, load_rules, parse_map, with_party
from gridsim.world.terrain import Dice, Door, Surface

FILES = Path(__file__).parent.parent / "released"


def surfaces(map, *squares):
    return [map.terrain_at(map.locate(square)).surface for square in squares]


def test_a_typed_map():
    map = load_map(FILES / "manor.txt")
    assert (map.title, map.shape, map.settings.diagonals) == ("Thorn Manor", (6, 9), "alternating")
    assert [floor.name for floor in map.floors] == ["", "loft"]
    assert [(each.name, map.name(each.at), each.speed) for each in map.creatures] == [
        ("Nia", "B2", 25),
        ("Bear", "F2", 40),
        ("Gargoyle", "G5", 30),
    ]
    assert list(map.places) == ["lookout", "hatch"]
    assert [(link.name, link.feet, link.climb) for link in map.links] == [("ladder", 10, 5)]
    assert [wall.door for wall in map.floors[0].walls] == [None, Door("locked", secret=True)]
    assert map.heights[0, 1].tolist() == [0, 10, 10, 10, 10, 0, 0, 10, 0]
    assert surfaces(map, "lookout", "hatch", "Bear", "Gargoyle") == [Surface.GROUND] * 4
    assert surfaces(map, "A1", "B5") == [Surface.WALL, Surface.WATER]
    assert map.terrain_at(map.locate("H5")).door == Door(secret=True)
    assert map.terrain_at(map.locate("E6")).door == Door("stuck", force=15)
    assert parse_map(map.to_text()) == map


def test_what_the_release_wrote_keeps_its_meaning():
    map = load_map(FILES / "written.txt")
    legend = {each.symbol: each for each in map.legend}
    assert {symbol: str(each.surface) for symbol, each in legend.items()} == {
        **dict.fromkeys(".:w+/acfghi", "ground"),
        **dict.fromkeys("#b", "wall"),
        **dict.fromkeys("~d", "water"),
        **dict.fromkeys("_e", "air"),
        "^": "climb",
    }
    assert [symbol for symbol, each in legend.items() if each.difficult] == [":", "w", "a"]
    assert {symbol: each.door for symbol, each in legend.items() if each.door} == {
        "+": Door(),
        "/": Door("open"),
        "c": Door(),
        "i": Door(secret=True),
    }
    assert {s: each.damage for s, each in legend.items() if each.damage} == {"g": Dice(2, 6)}
    assert (legend["_"].depth, legend["e"].depth, legend["d"].swim) == (None, 20, 15)
    assert not any(each.cover or each.secret for each in map.legend)


def test_a_party():
    nia, bear = load_party(FILES / "party.txt")
    assert (nia.speed, nia.survival, nia.role) == (35, 3, "navigator")
    assert (bear.reflex, bear.height, bear.bonus_dash) == (5, 5.5, True)


def test_a_party_that_makes_someone_grow_into_a_tree(tmp_path):
    (tmp_path / "map.txt").write_text(
        "[terrain]\n.TT\n...\n[legend]\nT: tree\n[creatures]\nNia: at A1"
    )
    map = with_party(load_map(tmp_path / "map.txt"), FILES / "party.txt")
    assert surfaces(map, "B1", "C1") == [Surface.GROUND, Surface.WALL]


def test_rules():
    rules = load_rules(FILES / "table.toml")
    assert (rules.steps.diagonals, rules.falling.die, rules.load.encumbered_slows) == (
        "exact",
        8,
        10,
    )
    assert Pathfinder(load_map(FILES / "manor.txt"), "Nia").rules.falling.die == 8
