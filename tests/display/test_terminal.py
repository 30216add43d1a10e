"""What the terminal drawing shows."""

import random
import re
from textwrap import dedent

import pytest
from rich.cells import cell_len

from gridsim import Creature, Map, Pathfinder, load_map, parse_map
from gridsim.display.terminal import Pen, costs_overlay, draw
from gridsim.formats.loading import shipped_maps


def drawn(text, **pen):
    return draw(parse_map(text), Pen(**pen))


def finder(text, rules=None, **numbers):
    return Pathfinder(parse_map(text), Creature(**numbers), rules=rules)


def row(drawing, number=1):
    """A row's squares, without its number."""
    return re.search(rf"^ *{number} (.*)$", drawing, re.MULTILINE)[1]


def test_axes_heights_tokens_and_a_key_of_only_what_is_there():
    text = """
        Den
        [terrain]
        ..#~
        ....
        ...:
        [levels]
        0000
        0002
        0001
        [places]
        well: A1
        [creatures]
        Ogre: at A2, size large, side brutes
    """
    assert drawn(text) == dedent("""\
        Den
           A  B  C  D
        1 *we . ### ~
        2 OgrOgr .  .²
        3 OgrOgr .  :¹

        Terrain:     ~ deep water   : difficult terrain   . open ground   # wall
        Heights:     unmarked 0 ft   .¹ 5 ft   .² 10 ft
        Places:      *we well A1
        Side brutes: Ogr Ogre A2 (large)""")


def test_many_heights_are_banded():
    feet = " ".join(map(str, range(0, 60, 3)))
    drawing = drawn(f"[terrain]\n{'.' * 20}\n[elevation]\n{feet}")
    assert row(drawing).endswith(".⁸ .⁸ .⁹ .⁹")
    assert "⁹ 54 to 57 ft" in drawing


def test_thin_walls_and_doors_lie_between_squares_and_on_the_border():
    walls = "A1-B1: north\nA1: west\nB1: east, door locked\nA1: south, door open\nB1: south"
    drawing = drawn(f"[terrain]\n...\n...\n[walls]\n{walls}")
    assert drawing.splitlines()[:5] == [
        "    A  B   C",
        "  ┌──────┐",
        "1 │ .  . L .",
        "  └─/────┘",
        "2   .  .   .",
    ]
    assert "L locked door" in drawing
    assert "/ open door" in drawing


BRIDGED = (
    "[terrain]\n.~.\n[levels]\n202\n[terrain bridge]\n_=\n[floors]\nbridge: 10\n[legend]\n=: plank"
)


def test_a_bridge_lies_on_the_ground_unless_it_would_hide_someone():
    assert row(drawn(BRIDGED)) == " .  =  ."
    ground, bridge = drawn(f"{BRIDGED}\n[creatures]\nEel: at B1").split("@bridge, at 10 ft")
    assert (row(ground), row(bridge)) == (" . Eel .", "    =")


def test_creatures_with_like_names_are_told_apart():
    names = ("Goblin", "Goblet", "Goblin 2", "Goblin 12", "Goblin king")
    lines = "\n".join(f"{name}: at {column}1" for name, column in zip(names, "ABCDE", strict=True))
    labels = re.findall("...", row(drawn(f"[terrain]\n.....\n[creatures]\n{lines}")))
    assert len(set(labels)) == 5
    assert labels[2:4] == ["Go2", "G12"]


def test_wide_characters_keep_the_columns_aligned():
    text = "[terrain]\n🌲.:\n..:\n..:\n[legend]\n🌲: fir\n[creatures]\n鬼武者: at A2"
    assert {cell_len(row(drawn(text), number)) for number in (1, 2, 3)} == {8}
    assert row(drawn(text, encoding="ascii")) == " f  .  :"


def test_users_text_cannot_drive_the_terminal():
    map = parse_map("[terrain]\n..\n[creatures]\nAnn: at A1")
    creature = Creature(name="\x1b[2J", side="\x07", at=map.creatures[0].at)
    drawing = draw(Map(map.floors, title="\x1b]0;x", creatures=(creature,)))
    assert drawing.replace("\n", "").isprintable()


@pytest.mark.parametrize("name", shipped_maps())
def test_colour_adds_nothing_but_colour_and_ascii_is_ascii(name):
    map = load_map(name)
    coloured, plain = draw(map, Pen(80, colour=True)), draw(map, Pen(80))
    bare = re.sub(r"\x1b\[[0-9;]*m", "", coloured)
    assert bare != coloured
    assert [line.rstrip() for line in bare.splitlines()] == plain.splitlines()
    assert ("Cropped" in plain) == (name == "rooftops")  # a chase needs a long map
    assert max(cell_len(line) for line in plain.splitlines()) <= 80
    assert draw(map, Pen(encoding="ascii")).isascii()


def test_the_key_has_only_the_heights_on_show():
    text = "[terrain]\n....\n[levels]\n0012\n[creatures]\nPip: D1"
    assert "Heights:   unmarked 0 ft   .\u00b9 5 ft\n" in draw(parse_map(text))


def test_a_route_shows_its_turn_ends_jumps_and_rolls():
    assert row(draw(finder("...__...", speed=25).route("A1", "H1"))) == " @  →  →  ∩  ∩ @1  → @2"
    rush = finder("[terrain]\n....\n[levels]\n2100", speed=15).route("A1", "D1", risk=1)
    assert row(draw(rush)) == " @  →¹ →!@1"


def test_reach_is_banded_by_dash_and_roll():
    reach = finder("[terrain]\n......\n[levels]\n111110", speed=10).reach("B1", dash=True, risk=1)
    assert row(draw(reach)) == " •  @  •  •  »  !⁰"


def test_reach_is_banded_by_turn_or_by_action():
    assert row(draw(finder("......", speed=10).reach("A1", turns=2))) == " @  1  1  2  2  ."
    drawing = draw(finder("........", "pf2e", speed=10).reach("A1"))
    assert row(drawing) == " @  1  1  2  2  3  3  ."
    assert "actions to get there" in drawing


def test_a_path_and_costs():
    walker = finder("..:#.")
    assert row(draw(walker.path("A1", "C1"))) == " @  →  X ### ."
    costs = costs_overlay(walker.map, walker.map.locate("A1"), [walker.costs("A1")])
    assert row(draw(costs)).split() == ["@", "5", "15", "###", "."]


def test_a_big_map_is_cropped_round_the_answer():
    walker = finder("\n".join(["." * 200] * 200))
    drawing = draw(walker.route("CA100", "CD100"))
    assert " @  →  → @1" in row(drawing, 100)
    assert drawing.endswith("Cropped to BU93 to CI107 of a map 200 squares wide and 200 high.")
    assert re.search(r"Cropped to \w+ to GR200", draw(walker.map, around="GR200"))


def test_any_crop_fits_the_terminal_and_keeps_the_start():
    dice = random.Random(1)
    walker = finder("[terrain]\n" + "\n".join(["." * 70] * 70) + "\n[walls]\nJ1-J60: east")
    for _ in range(30):
        start, goal = (divmod(cell, 70) for cell in dice.sample(range(4900), 2))
        pen = Pen(dice.randint(20, 120), dice.randint(1, 60))
        grid = draw(walker.path(start, goal), pen).split("\n\n")[0]
        assert " @" in grid
        assert max(map(cell_len, grid.splitlines())) <= pen.width


def test_the_key_says_what_a_name_does_not():
    key = drawn("[terrain]\nToS\n[legend]\nT: oak, like #\no: pit, depth 20\nS: secret door")
    assert "oak (solid)" in key and "pit (20 ft down)" in key and "secret door (" not in key
