"""A legend line means what its name and its items say. The answers are model-labelled."""

import subprocess
import sys
from dataclasses import replace

import pytest

from gridsim import Pathfinder, parse_map
from gridsim.base.errors import MapError
from gridsim.formats.text.legend.reading import read_terrain
from gridsim.world.terrain import Dice, Door, Surface, Terrain
from gridsim.world.vocabulary import vocabulary
from tests.cli.running import ask, run

WALL, AIR, WATER = ({"surface": each} for each in (Surface.WALL, Surface.AIR, Surface.WATER))
LOW = {"difficult": 1, "cover": "half"}


def across(line):
    return f"[terrain]\n.X.\n[legend]\nX: {line}\n"


@pytest.fixture
def saved(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return (tmp_path / "map.txt").write_text


@pytest.mark.parametrize(
    "line",
    [
        *("pillar", "tree", "solid rock", "lava", "bottomless pit", "locked gate"),
        *("Wall (impassable)", "Door (locked)"),
    ],
)
def test_what_bars_the_way(saved, line):
    saved(across(line))
    run("path map.txt A1 C1 --jumps none", status=1)


@pytest.mark.parametrize(
    ("line", "feet"),
    [("river", 15), ("briars (difficult)", 15), ("river bank", 10), ("tree, like .", 10)],
)
def test_what_it_costs_to_cross(saved, line, feet):
    saved(across(line))
    assert ask("path map.txt A1 C1 --jumps none")["feet"] == feet


LINES = [
    ("crates", "crates", LOW),
    ("crates, cover three-quarters", "crates", LOW | {"cover": "three-quarters"}),
    ("crates, no cover", "crates", {"difficult": 1}),
    ("pillar, half cover", "pillar", WALL | {"cover": "half"}),
    ("lava", "lava", {"damage": Dice(10, 10), "damage_type": "fire"}),
    ("lava, damage 3d6", "lava", {"damage": Dice(3, 6)}),
    ("lava, damage none", "lava", {}),
    ("rime, damage 1d6 + 1 cold", "rime", {"damage": Dice(1, 6, 1), "damage_type": "cold"}),
    ("embers (2d4 fire)", "embers", {"damage": Dice(2, 4), "damage_type": "fire"}),
    ("brambles, damage 1", "brambles", {"difficult": 1, "damage": Dice(bonus=1)}),
    ("hedge, damage 1", "hedge", {"damage": Dice(bonus=1)}),
    ("tree, difficult", "tree", {"difficult": 1}),
    ("pit (10 ft deep)", "pit", AIR | {"depth": 10}),
    ("20-foot pit", "20-foot pit", AIR | {"depth": 20}),
    ("stream, depth 8", "stream", WATER | {"depth": 8}),
    ("acid pit, depth 20, damage 4", "acid pit", AIR | {"depth": 20, "damage": Dice(bonus=4)}),
    ("river (DC 12 swim)", "river", WATER | {"depth": 10, "swim": 12}),
    ("mud (thick, difficult), tricky", "mud (thick)", {"difficult": 1, "tricky": True}),
    ("log (balance 12)", "log", {"balance": 12}),
    ("mud (difficult terrain)", "mud", {"difficult": 1}),
    ("statue (impassable), like .", "statue (impassable)", {}),
    ("name mud (difficult), like .", "mud (difficult)", {}),
    ("chest (locked)", "chest (locked)", LOW),
    ("Door (locked), force 20", "Door", {"door": Door("locked", force=20)}),
    ("locked gate, force 20", "locked gate", {"door": Door("locked", force=20)}),
    ("locked gate, door closed", "locked gate", {"door": Door()}),
    ("doors", "doors", {"door": Door()}),
    ("portcullis", "portcullis", {"door": Door("stuck")}),
    ("locked", "locked", {"door": Door("locked")}),
    ("secret", "secret", {"door": Door(secret=True)}),
    ("bookcase, secret", "bookcase", {"door": Door(secret=True)}),
    ("hidden gate, locked", "hidden gate", {"door": Door("locked", secret=True)}),
    ("trapped door", "trapped door", {"door": Door()}),
    ("trap door", "trap door", {}),
    ("rug, hidden", "rug", {"secret": True}),
    ("hidden boulder", "hidden boulder", WALL | {"secret": True}),
    ("pit trap, depth 10", "pit trap", AIR | {"depth": 10, "secret": True}),
    ("pit trap, damage 2d6, secret", "pit trap", {"damage": Dice(2, 6), "secret": True}),
    ("dart trap, like ., damage 3", "dart trap", {"damage": Dice(bonus=3), "secret": True}),
    ("tripwire, known", "tripwire", {"damage": Dice(2, 6)}),
    ("hidden valley, like ., secret no", "hidden valley", {}),
]


@pytest.mark.parametrize(("line", "name", "facts"), LINES)
def test_a_line(line, name, facts):
    map = parse_map(across(line))
    assert map.legend[-1] == Terrain("X", name, **facts)
    assert map.caveats == ()


@pytest.mark.parametrize(
    ("line", "hint"),
    [("fire, damage 1d6 fier", '"fire"'), ("crates, cover lots", "half, three-quarters")],
)
def test_a_slip_in_an_item_is_named(line, hint):
    with pytest.raises(MapError, match=hint):
        parse_map(across(line))


def test_what_is_written_needs_no_vocabulary(monkeypatch):
    names = [*vocabulary().nouns, "flumph", "low wall", "old trap", "locked gate", "pit (open)"]
    terrains = [read_terrain("X", line) for line, _, _ in LINES]
    for name in names:
        terrains += [read_terrain("X", f"name {name}"), Terrain("X", name, difficult=1)]
    plain = parse_map(across("floor"))
    maps = [replace(plain, legend=(*plain.legend[:-1], each)) for each in terrains]
    texts = [map.to_text() for map in maps]
    monkeypatch.delattr("gridsim.world.vocabulary.meaning")
    assert [parse_map(text) for text in texts] == maps


def test_a_map_that_states_everything_does_not_load_the_vocabulary():
    code = (
        "import sys; from gridsim.cli import main\n"
        "main(['route', 'ravine', 'Brakka', 'exit'], standalone_mode=False)\n"
        "assert 'gridsim.world.vocabulary' not in sys.modules\n"
        "assert not {'charset_normalizer', 'numpy.random'} & sys.modules.keys()"
    )
    subprocess.run([sys.executable, "-c", code], check=True, capture_output=True)


@pytest.mark.parametrize("name", ["pillar", "ravine", "Wall (impassable)"])
@pytest.mark.parametrize(
    "standing", ["[creatures]\nPip: at B1", "[places]\ntop: B1", "[links]\nup: from D1, to B1"]
)
def test_a_square_that_is_stood_on_stays_ground(name, standing):
    map = parse_map(f"[terrain]\n.XX.\n[levels]\n2X22\n[legend]\nX: {name}\n{standing}")
    assert Pathfinder(map).path("A1", "B1").feet == 5
    assert map.terrain_at(map.locate("C1")).surface is not Surface.GROUND
    assert parse_map(map.to_text()) == map


def test_a_flier_stays_over_its_chasm():
    map = parse_map(across("ravine") + "[creatures]\nBat: at B1, fly 30")
    assert map.is_open_air(map.locate("Bat"))


@pytest.mark.parametrize("line", ["pillar, like #", "pillar, impassable", "stone wall"])
def test_a_square_that_is_said_to_be_solid_is_still_refused(line):
    with pytest.raises(MapError, match="B1 is a wall"):
        parse_map(across(line) + "[places]\ntop: B1")


def test_ground_is_found_when_the_legend_has_none():
    map = parse_map("[terrain]\n..\n[legend]\n.: trees\n[places]\ncamp: A1")
    assert [map.terrain_at(map.locate(at)).name for at in ("A1", "B1")] == ["open ground", "trees"]


@pytest.mark.parametrize(
    ("levels", "surface"), [("202", Surface.GROUND), ("222", Surface.AIR), ("2X2", Surface.AIR)]
)
def test_a_pit_whose_floor_is_drawn_is_not_bottomless(levels, surface):
    assert parse_map(f"{across('pit')}[levels]\n{levels}").legend[-1].surface is surface


@pytest.mark.parametrize(
    ("sections", "surface"),
    [
        ("[terrain]\n.X.\n[levels]\n111", Surface.GROUND),
        ("[terrain]\n.X.\n[levels]\n1#1", Surface.WALL),
        ("[terrain]\n XXX\nXX.X\nXXXX", Surface.WALL),
        ("[terrain]\n.X\n[levels]\n02\n[terrain top]\n_.\n[floors]\ntop: 10", Surface.WALL),
    ],
)
def test_a_low_wall_is_solid_where_the_map_makes_sense_no_other_way(sections, surface):
    assert parse_map(f"{sections}\n[legend]\nX: low wall").legend[-1].surface is surface


def test_floors_of_named_solids_are_still_put_in_order():
    floors = "[terrain]\n.\n[terrain top]\nX\n[terrain mid]\nX\n[floors]\ntop: 30\nmid: 10"
    map = parse_map(f"{floors}\n[legend]\nX: tower\n[places]\nflag: A1@top")
    assert [floor.name for floor in map.floors] == ["", "mid", "top"]


def test_a_floor_of_named_solids_keeps_its_height():
    map = parse_map("[terrain]\n..\n[terrain top]\nX#\n[heights]\nA1@top: 20\n[legend]\nX: tower")
    assert map.heights[1].tolist() == [[20, 20]]


def test_ground_put_under_a_place_must_be_above_the_floor_beneath():
    text = "[terrain]\n..\n[terrain up]\nx_\n[floors]\nup: 0\n[legend]\nx: water hole, depth 10\n"
    with pytest.raises(MapError, match="A1@up is at 0 ft, which is not above"):
        parse_map(f"{text}[places]\nspring: A1@up")


def test_a_pillar_that_is_stood_on_is_not_raised_into_the_floor_above():
    map = parse_map(
        "[terrain]\nP.\n[levels]\n02\n[terrain up]\n._\n[floors]\nup: 10\n"
        "[legend]\nP: pillar\n[places]\nfoot: A1"
    )
    assert map.height_at(map.locate("foot")) == 0
    assert parse_map(map.to_text()) == map
