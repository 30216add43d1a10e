"""The sections that are lines of items."""

import re
import unicodedata
from dataclasses import replace
from textwrap import indent

import pytest

from gridsim import MapError
from gridsim.formats.text import parse_map
from gridsim.formats.text.editing.draft import Draft
from gridsim.formats.text.editing.settings import set_setting, set_title
from gridsim.world.creature import Creature
from gridsim.world.floor import Wall
from gridsim.world.map import Link, Settings
from gridsim.world.squares import Square
from gridsim.world.terrain import BUILT_IN, Dice, Door, Surface, Terrain
from tests.formats.text_samples import KEEP

FIELD = "[terrain]\n....\n....\n"


def test_a_whole_map():
    map = parse_map(KEEP)
    assert (map.title, map.notes, map.shape) == ("The Château", "A siege in the rain.", (3, 12))
    assert map.legend[:9] == BUILT_IN
    assert map.settings == Settings("house", "alternating")
    assert map.places == {"exit": Square(2, 11), "perch": Square(1, 7, 1)}
    assert map.creature("goblin 1") == Creature(
        name="Goblin 1", at=Square(0, 11), side="goblins", size="small", acrobatics=2
    )
    assert map.floors[0].walls == (Wall(((0, 2), (3, 2))), Wall(((3, 2), (4, 2)), Door()))
    assert map.floors[1].walls == (Wall(((6, 1), (7.5, 1.25), (10, 1))),)
    assert map.links == (Link("tunnel", Square(2, 0), Square(2, 9), 60, one_way=True),)
    assert map.heights[0, 0].tolist() == [15, 15, 10, 5, -5, -5, 0, 0, 0, 5, 10, 10]


SAVED = {
    "byte-order mark": lambda text: "\ufeff" + text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "trailing blanks": lambda text: text.replace("\n", " \t \n"),
    "no final newline": str.rstrip,
    "indented": lambda text: indent(text, "    "),
    "tab-indented": lambda text: indent(text, "\t"),
    "double-spaced": lambda text: text.replace("\n", "\n\n"),
    "loud headings": lambda text: re.sub(r"\[\w+", lambda m: m[0].upper(), text),
    "loud keys": lambda text: re.sub(
        r"\b(speed|at|south|door stuck)\b", lambda m: m[0].upper(), text
    ),
    "quiet squares": lambda text: re.sub(r"[A-L][1-3]", lambda m: m[0].lower(), text),
    "loose accents": lambda text: unicodedata.normalize("NFD", text),
    "foot mark": lambda text: text.replace("25 ft", "25\u2019"),
    "long dashes": lambda text: text.replace("-", "\u2013"),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "equals": lambda text: text.replace(": ", " = ").replace("speed ", "speed="),
    "sections reversed": lambda text: "\n[".join((p := text.split("\n["))[:1] + p[:0:-1]),
}


@pytest.mark.parametrize("change", SAVED)
def test_files_as_people_save_them(change):
    assert SAVED[change](KEEP) != KEEP
    assert parse_map(SAVED[change](KEEP)) == parse_map(KEEP)


def test_notes_keep_web_addresses_and_lose_comments():
    map = parse_map("// draft\nCave // v2\nSee https://example.org/cave\n\nBring rope.\n" + FIELD)
    assert (map.title, map.notes) == ("Cave", "See https://example.org/cave\n\nBring rope.")


@pytest.mark.parametrize(
    ("line", "name", "facts"),
    [
        ("x: scree, difficult greater, tricky", "scree", {"difficult": 2, "tricky": True}),
        ("x: difficult", "difficult", {"difficult": 1}),
        ("x: fire, damage 2d6 + 1", "fire", {"damage": Dice(2, 6, 1)}),
        ("x: forge, damage 5", "forge", {"damage": Dice(bonus=5)}),
        ("x: drift, depth 5 ft", "drift", {"depth": 5, "difficult": 1}),
        ("x: pit, like _, depth 20", "pit", {"surface": Surface.AIR, "depth": 20}),
        ("x: mud, like :", "mud", {"difficult": 1}),
        ("x: net, climb", "net", {"surface": Surface.CLIMB}),
        ("x: crag, climb Rock Wall", "crag", {"surface": Surface.CLIMB, "climb": "rock wall"}),
        ("x: ramp, like ., climb DC 10", "ramp", {"climb": 10}),
        ("x: race, swim 15", "race", {"surface": Surface.WATER, "swim": 15, "depth": 10}),
        ("x: cliff, cliff impossible", "cliff", {"cliff": "impossible"}),
        ("x: gate, force iron door", "gate", {"door": Door("stuck", force="iron door")}),
        ("x: panel, door secret locked", "panel", {"door": Door("locked", secret=True)}),
        ("x: secret door", "secret door", {"door": Door(secret=True)}),
        ("x: door of doom, door, stuck", "door of doom", {"door": Door("stuck")}),
        ("x: name doors, tricky", "doors", {"tricky": True}),
        ("x: wall", "wall", {"surface": Surface.WALL}),
        ("#: corridor", "corridor", {}),
        ("#: stone wall", "stone wall", {"surface": Surface.WALL}),
        ("_: gorge, depth 40", "gorge", {"surface": Surface.AIR, "depth": 40}),
        (":: rubble, tricky", "rubble", {"tricky": True}),
        ("= = planks // creaky", "planks", {}),
    ],
)
def test_legend(line, name, facts):
    legend = {each.symbol: each for each in parse_map(f"{FIELD}[legend]\n{line}").legend}
    assert legend[line[0]] == Terrain(line[0], name, **facts)
    assert "".join(legend)[:9] == ".#:~w^_+/"


@pytest.mark.parametrize(
    ("items", "numbers"),
    [
        ("", {}),
        (
            "Swim_Speed 20', climb 15 feet, fly speed: 60ft.",
            {"swim_speed": 20, "climb_speed": 15, "fly_speed": 60},
        ),
        ("height 5'6\"", {"height": 5.5}),
        ("height 5 ft 3 in", {"height": 5.25}),
        ("height 42 inches", {"height": 3.5}),
        ("height 4", {"height": 4}),
        ("reflex dc 15, fort +7", {"reflex": 5, "fortitude": 7}),
        ("load 1,200 lb, STR 18 (+4)", {"load": 1200, "strength": 18}),
        (
            "Large, prone, bonus-dash, crowbar no",
            {"size": "large", "prone": True, "bonus_dash": True},
        ),
        ("role trail hider, animal handling +2,", {"role": "trail hider", "animal_handling": 2}),
        ("at Camp", {"at": Square(1, 1)}),
    ],
)
def test_creatures(items, numbers):
    map = parse_map(f"{FIELD}[creatures]\nPip: {items}\n[places]\ncamp: B2")
    assert map.creatures == (Creature(name="Pip", **numbers),)


@pytest.mark.parametrize(
    ("lines", "walls"),
    [
        ("B1-B2: west", [Wall(((1, 0), (1, 2)))]),
        ("B1 to C2: north, east", [Wall(((1, 0), (3, 0))), Wall(((3, 0), (3, 2)))]),
        ("A1: east, secret door, force 20", [Wall(((1, 0), (1, 1)), Door("stuck", True, 20))]),
        ("line: -1 .5, 2 1e1, door open", [Wall(((-1, 0.5), (2, 10)), Door("open"))]),
        (
            "A1-D1: south\nB2: north, door",
            [Wall(((0, 1), (1, 1))), Wall(((2, 1), (4, 1))), Wall(((1, 1), (2, 1)), Door())],
        ),
    ],
)
def test_walls(lines, walls):
    assert list(parse_map(f"{FIELD}[walls]\n{lines}").floors[0].walls) == walls


def test_links_and_settings():
    map = parse_map(
        FIELD + "[links]\nladder: from A1, to top, climb rope\n[places]\ntop: D2\n"
        "[map]\nrules: C:\\games\\Our, Table.toml\nslope 3 ft\ncliff = Expert"
    )
    assert map.links == (Link("ladder", Square(0, 0), Square(1, 3), climb="rope"),)
    assert map.settings == Settings("C:\\games\\Our, Table.toml", slope=3, cliff="expert")


@pytest.mark.parametrize(
    ("line", "like"),
    [
        *[("~: river", "~"), ("#: Trees", "#"), ("_: abyss", "_"), ("+: iron gate", "+")],
        *[(":: rubble", ":"), ("x: stone wall", "#"), ("x: iron door", "+"), ("x: water", "~")],
        *[("x: pit, depth 20", "_"), ("x: river, depth 20", "~"), ("x: snow, depth 2", ":")],
        *[("x: pillar, impassable", "#"), ("x: pillar, wall", "#"), ("x: wall, climb 15", "^")],
        *[("#: corridor", "."), ("~: sand", "."), ("x: low wall, tricky", "."), ("x: pit", "_")],
    ],
)
def test_a_name_that_plainly_means_a_terrain_is_not_open_ground(line, like):
    map = parse_map(f"[terrain]\n{line[0]}\n[legend]\n{line}")
    read, meant = (each.terrain_at(each.locate("A1")) for each in (map, parse_map(like)))
    assert (read.surface, read.door, read.difficult) == (meant.surface, meant.door, meant.difficult)
    assert parse_map(map.to_text()) == map


ROOM = "[terrain]\n....\n....\n"


@pytest.mark.parametrize("above", ["Cave\nrules: pf2e\nDamp.", "Rules: pf2e // ours\nCave\nDamp."])
def test_rules_among_the_notes_count(above):
    map = parse_map(f"{above}\n{ROOM}")
    assert (map.settings.rules, map.title, map.notes) == ("pf2e", "Cave", "Damp.")
    retitled = set_title(Draft(f"{above}\n{ROOM}"), "Pit", "Dry.")
    assert (retitled.map.settings.rules, retitled.map.notes) == ("pf2e", "Dry.")
    assert set_setting(retitled, "rules", "house").map.settings.rules == "house"


def test_rules_above_a_labelled_picture_count():
    map = parse_map("Cave\nrules: pf2e\n[terrain]\n  ABC\n1 ...\n2 ...\n\ndiagonals: none")
    assert (map.settings[:2], map.title, map.notes) == (("pf2e", "none"), "Cave", "")


def test_a_note_that_only_looks_like_a_setting_stays_a_note():
    assert parse_map(f"Cave\nRules: 5 players at most\n{ROOM}").settings.rules is None
    assert parse_map(f"Cave\nrules: pf2e\n{ROOM}[map]\nrules: house").settings.rules == "house"
    noted = replace(parse_map(ROOM), title="diagonals: none", notes="rules: pf2e")
    assert parse_map(noted.to_text()) == noted


@pytest.mark.parametrize(
    "line",
    [
        "Pip: at A1, side party.",
        'Pip: at A1, side "party"',
        "Pip: at A1, side party # the rogue",
        "Pip: at A1, team party",
        "- Pip: at A1, ally",
        "* **Pip**: at A1, side party",
    ],
)
def test_marks_round_a_name_or_a_side_are_no_part_of_it(line):
    clean = parse_map(f"{ROOM}[creatures]\nPip: at A1, side party")
    assert parse_map(f"{ROOM}[creatures]\n{line}") == clean


@pytest.mark.parametrize("word", ["party.", '"us"', "a # b", "neutrals", "- Pip", "**Pip**"])
def test_such_marks_can_still_be_written(word):
    map = replace(parse_map(ROOM), creatures=(Creature(name=word, side=word, speed=25),))
    assert parse_map(map.to_text()) == map


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        (f"Cave\n1 square = 10 ft\n{ROOM}", "but every square is 5 ft"),
        ("[terrain]\n.L\n[legend]\nL: ledge (10 ft high)", "is level with the rest"),
        ("[terrain]\n.i\n[legend]\ni: ice (DC 10)", "asks for no roll"),
        ("[terrain]\n.#.\n[areas]\nrubble: B1", 'add "through walls"'),
        (f"Cave\nPip: at B2, speed 25\n{ROOM}", '"Pip: at B2" is read as a note'),
        (f"{ROOM}[map]\nplayers: heros\n[creatures]\nPip: side heroes", 'Did you mean "heroes"'),
        (f"{ROOM}[creatures]\nPip: side us\nOdo: side us (leader)", "count as enemies"),
    ],
)
def test_what_looks_meant_and_has_no_effect_is_told(text, doubt):
    assert doubt in parse_map(text).assumed


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("[creatures]\nGoblins: at B2 C2 D2", '"Goblin x2: at B2 C2"'),
        ("[creatures]\nGoblins: at B2, C2", '"Goblin x2: at B2 C2"'),
        ("[creatures]\nPip: at B2; speed 25", "not semicolons"),
        ("[creatures]\nPip: speed 25; at B2", "not semicolons"),
        ("[legend]\ni: ice, DC 10", "Say what the DC is for"),
        ("[doors]\nB2: east", "under [walls]"),
        ("[walls]\nB2: east, locked door DC 15", "force 15"),
        ("[links]\nladder: from A1 to B2", "with a comma between"),
        ("[places]\nB2: altar", '"altar: B2"'),
    ],
)
def test_a_likely_slip_is_told_with_its_mend(lines, message):
    with pytest.raises(MapError) as refusal:
        parse_map(ROOM + lines)
    assert message in str(refusal.value)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("door (locked, DC 15)", "door, locked, force 15"),
        ("stuck door, DC 12 Strength", "door, stuck, force 12"),
        ("cliff (Athletics DC 12)", "cliff, climb 12"),
        ("river, DC 12", "river, swim 12"),
        ("plank (DC 10 Acrobatics)", "plank, balance 10"),
        ("oil (DC 11 Dex save)", "oil, slippery 11"),
        ("water, 2 ft deep", "water, like w, depth 2"),
        ("3 ft deep river", "shallow river"),
        ("water 2 feet deep", "shallow water"),
        ("13 ft deep river", "river"),
        ("locked chest (DC 15)", "chest"),
        ("unlit campfire", "ash, like ."),
        ("hole in the wall", "gap, like ."),
    ],
)
def test_a_legend_line_means_what_it_says(typed, meant):
    one, other = (parse_map(f"{ROOM}[legend]\nx: {each}").legend[-1] for each in (typed, meant))
    assert replace(one, name="") == replace(other, name="")
