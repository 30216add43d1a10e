"""An edit changes only what it means to, in the map and in its text."""

import random
from collections import Counter
from dataclasses import replace
from difflib import ndiff

import numpy as np
import pytest

from gridsim import Creature, GridsimError, load_map, parse_map
from gridsim.formats.loading import shipped_maps
from gridsim.formats.starter import starter_map
from gridsim.formats.text.editing import areas, creatures, floors, heights, places, settings
from gridsim.formats.text.editing.draft import Draft
from gridsim.formats.text.editing.resizing import Margins, resize
from gridsim.formats.text.editing.terrain import paint, redefine, with_symbol
from gridsim.formats.text.editing.walls import draw_walls, pieces
from gridsim.world.art import ArtFile
from gridsim.world.map import Link
from gridsim.world.shapes import Block, Radius
from gridsim.world.squares import Square

YARD = """\
The yard   // a title
// about the picture
[terrain]
.....#  // north
.....#
...._.

[terrain loft]
..

[floors]
loft: 10

[places]
well: D1   // dry

[links]
ladder: from well, to B1@loft

[creatures]
Ogre: A2  // by its name alone
Rat x2: at D2 E2, side rats   // hungry

[walls]
A1-C1: south  // old
"""
LAYOUTS = [
    ".....\n..#..\n.....\n",
    "  . . . .\n  . # ~ .\n  . . . :",
    ".\t.\t.\t.\n.\t#\t~\t.\n.\t.\t.\t:\n",
    "   #####\n   #...#\n####...#\n#......#\n########\n",
    "# The cellar\n\nIt is damp.\n\n```text\n....\n.#~.\n...:\n```\n\nRats nest here.\n",
    "> [!note] The cellar\n> ```\n> ....\n> .#~.\n> ...:\n> ```\n",
    "Cellar\n\n  A B C D    Key\n1 . . . .    W = wall\n2 . W T .    T = deep water\n3 . . . :\n",
    "| |A|B|C|D|\n|-|-|-|-|-|\n|1|.|.|.|.|\n|2|.|#|~|.|\n|3|.|.|.|:|\n",
    "  A B C D E F\n1 ┌─────────┐\n2 │ . . . . │\n3 │ . : . . +\n4 └─────────┘\n",
    "```\n....\n.#..\n....\n```\n\n## Creatures\n\n- Rat: B1\n- **Wolf**: D3\n",
    "[terrain]\r\n....\r\n.#..\r\n[elevation]\r\n 0, 3, 12, 12 // up\r\n-4, #, 12, 12\r\n",
    "[terrain]\n....\n....\n[areas]\nplanks: A1-B1@bridge\nmud: C1 // wet\n[floors]\nbridge: 10\n",
    YARD,
    starter_map(8, 7),
]


def at(draft, name):
    return draft.map.locate(name)


def stroke(draft, *names):
    """The floor of some squares, and a mask of them."""
    mask = np.zeros(draft.map.shape, bool)
    for name in names:
        mask[at(draft, name)[:2]] = True
    return at(draft, names[0]).floor, mask


def difference(before, after):
    lines = ndiff(before.text.splitlines(), after.text.splitlines())
    return [line for line in lines if line[0] in "+-"]


@pytest.mark.parametrize(
    ("edit", "lines"),
    [
        (lambda d: paint(d, *stroke(d, "E1"), "~"), ["- .....#  // north", "+ ....~#  // north"]),
        (lambda d: paint(d, *stroke(d, "D2@loft"), "."), ["+ ___."]),
        (lambda d: with_symbol(d, "pool of lava")[0], ["+ ", "+ [legend]", "+ l: pool of lava"]),
        (
            lambda d: heights.set_heights(d, *stroke(d, "D3", "E3", "F3"), -7),
            ["+ ", "+ [heights]", "+ D3-F3: -7"],
        ),
        (
            lambda d: heights.lay_ramp(d, at(d, "E2"), at(d, "C1"), 0, 8),
            ["+ ", "+ [heights]", "+ C1-E2: 0 to 8 west"],
        ),
        (lambda d: draw_walls(d, 0, [[(1, 1), (2, 1)]], "door"), ["+ B1: south, door"]),
        (
            lambda d: draw_walls(d, 0, [[(2, 1), (1, 1)]], None),
            ["- A1-C1: south  // old", "+ A1: south  // old", "+ C1: south"],
        ),
        (
            lambda d: draw_walls(d, 1, [[(0, 0), (2, 1)]], "window"),
            ["+ line@loft: 0 0, 2 1, window"],
        ),
        (
            lambda d: creatures.change_creature(d, "Rat 2", {"at": at(d, "A1@loft")}),
            [
                "- Rat x2: at D2 E2, side rats   // hungry",
                "+ Rat x2: at D2 A1@loft, side rats   // hungry",
            ],
        ),
        (
            lambda d: creatures.remove_creature(d, "Rat 1"),
            ["- Rat x2: at D2 E2, side rats   // hungry", "+ Rat 2: at E2, side rats"],
        ),
        (
            lambda d: creatures.change_creature(d, "Ogre", {"speed": 10}),
            [
                "- Ogre: A2  // by its name alone",
                "+ Ogre: A2, like ogre, speed 10  // by its name alone",
            ],
        ),
        (
            lambda d: creatures.add_creature(d, Creature(name="Wolf", at=at(d, "A1"))),
            ["+ Wolf: at A1, speed 30"],
        ),
        (
            lambda d: places.put_place(d, "well", "well", at(d, "E1"), "known"),
            [
                *("- well: D1   // dry", "+ well: E1, known   // dry"),
                *("- ladder: from well, to B1@loft", "+ ladder: from D1, to B1@loft"),
            ],
        ),
        (
            lambda d: areas.add_area(d, "grease, damage 1d4", [Radius(at(d, "C2"), 10)]),
            ["+ ", "+ [areas]", "+ grease: radius 10 at C2, damage 1d4"],
        ),
        (
            lambda d: settings.set_title(d, "The court", ""),
            ["- The yard   // a title", "+ The court   // a title"],
        ),
    ],
)
def test_an_edit_is_a_small_change(edit, lines):
    draft = Draft(YARD)
    assert Counter(difference(draft, edit(draft))) == Counter(lines)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("  . . .  // a row\n  . . .", "  . ~ .  // a row\n  . . ."),
        ("..\r\n..\n..\r", ".~\r\n..\n..\r"),
        ("  A B    Key\n1 . .    T = tree\n2 T .", "  A B    Key\n1 . ~    T = tree\n2 T ."),
        ("┌───┐\n│ . │\n└───┘", "┌─~─┐\n│ . │\n└───┘"),
        ("| |A|B|\n|-|-|-|\n|1| . | . |\n|2|.|.|", "| |A|B|\n|-|-|-|\n|1| . | ~ |\n|2|.|.|"),
        ("Notes\n\n> ```\n> …\n> …\n> ```", "Notes\n\n> ```\n> .~.\n> …\n> ```"),
    ],
)
def test_a_square_is_painted_where_it_stands(before, after):
    draft = Draft(before)
    assert paint(draft, *stroke(draft, "B1"), "~").text == after


def test_a_larger_map_keeps_its_labels_and_its_key():
    draft = resize(Draft(LAYOUTS[6]), Margins(top=1, right=1))
    assert draft.text.splitlines()[2:] == [
        "  A B C D E    Key",
        "1 . . . . .",
        "2 . . . . .  W = wall",
        "3 . W T . .  T = deep water",
        "4 . . . : .",
    ]


def test_new_sections_of_a_markdown_page_are_fenced():
    draft = places.put_place(Draft(LAYOUTS[4]), None, "exit", Square(0, 0))
    assert draft.text == LAYOUTS[4] + "\n```\n[places]\nexit: A1\n```\n"


def test_a_square_keeps_its_height_under_a_wall():
    draft = Draft(shipped_maps()["ravine"].read_text("utf-8"))
    walled = paint(draft, *stroke(draft, "L1"), "#")
    assert paint(walled, *stroke(draft, "L1"), "~").text == draft.text


def test_a_gap_in_a_wall_with_no_height_is_level_with_the_ground_beside_it():
    plateau = Draft("[terrain]\n.#.#.\n[levels]\n4#414")
    assert paint(plateau, *stroke(plateau, "B1", "D1"), ".").text.endswith("\n44414")


def test_aims_follow_a_new_name():
    draft = Draft(
        "[terrain]\n...\n[places]\nexit: C1\n[creatures]\nA: A1, go exit\nB: B1, attack A"
    )
    draft = creatures.change_creature(draft, "A", {"name": "Ann"})
    draft = places.put_place(draft, "exit", "gate", Square(0, 2))
    assert draft.text.endswith("Ann: A1, go gate\nB: B1, attack Ann")
    assert creatures.remove_creature(draft, "Ann").text.endswith("[creatures]\nB: B1")


def test_a_map_in_another_folder_finds_its_files(tmp_path):
    (tmp_path / "t.toml").write_text('extends = "pf2e"')
    (tmp_path / "mira.txt").write_text(
        "Mira\nMedium humanoid\nArmor Class 12\nSpeed 45 ft.\nSTR 9 DEX 12"
    )
    (tmp_path / "deeper").mkdir()
    text = (
        "[terrain]\n..\n[map]\nrules: t // ours\nbackdrop: a.png\n[creatures]\nMira: from mira.txt"
    )
    moved = settings.moved_to(Draft(text, tmp_path / "m.txt"), file := tmp_path / "deeper/m.txt")
    file.write_text(moved.text)
    assert "rules: ../t.toml // ours" in moved.text
    assert load_map(file).creature("Mira").speed == 45
    assert load_map(file).backdrop == ArtFile(tmp_path / "a.png")


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda d: paint(d, *stroke(d, "E1", "B3"), "#"), "B3 would bury Ogre"),
        (lambda d: paint(d, *stroke(d, "D1"), "#"), 'bury the place "well"'),
        (lambda d: paint(d, *stroke(d, "A1"), "?"), 'no symbol "?"'),
        (
            lambda d: heights.set_heights(d, *stroke(d, "A1"), 10),
            "A1@loft is at 10 ft, which is not",
        ),
        (lambda d: heights.set_heights(d, *stroke(d, "E1"), 10_001), "to 10,000, not 10001"),
        (lambda d: creatures.change_creature(d, "Rat 1", {"at": at(d, "E2")}), "shares E2"),
        (lambda d: creatures.change_creature(d, "Ogre", {"at": at(d, "E1")}), "in the wall at F1"),
        (lambda d: creatures.change_creature(d, "Ogre", {"name": "Well"}), 'a "Well" already'),
        (lambda d: with_symbol(d, "mud\n[map]\nrules: x"), "one line"),
        (lambda d: resize(d, Margins(left=-1)), "cut off Ogre, at A2"),
        (lambda d: floors.add_floor(d, "LOFT", 20), "name of its own"),
    ],
)
def test_an_edit_that_would_spoil_the_map_is_refused(edit, message):
    with pytest.raises(GridsimError) as refusal:
        edit(Draft(YARD))
    assert message in str(refusal.value)


def facts(map):
    """Everything about a map, by what it is of. Floors go by name."""
    bare = Draft(map.to_text()).pictured if map.areas else map
    found = {"title": (map.title, map.notes), "settings": map.settings}
    found |= {("area", n): (area.terrain, area.shapes) for n, area in enumerate(map.areas)}
    for floor in bare.floors:
        for (row, column), index in np.ndenumerate(floor.terrain):
            terrain, where = bare.legend[index], (floor.name, row, column)
            found["terrain", *where] = terrain.name
            if terrain.surface not in ("wall", "air"):
                found["height", *where] = floor.heights[row, column]
        found |= {("wall", floor.name, frozenset(w.points)): w.kind for w in pieces(floor.walls)}
    found |= {("creature", each.name): each for each in map.creatures}
    found |= {("place", name): square for name, square in map.places.items()}
    return found | {("link", link.name): link for link in map.links}


def random_edit(dice, draft):
    """An edit, the facts that it must bring about, and the others that it may change."""
    map = draft.map
    rows, columns = map.shape
    floor = dice.randrange(len(map.floors))
    name = map.floors[floor].name
    here, there = (Square(dice.randrange(rows), dice.randrange(columns), floor) for _ in "12")
    mask = np.zeros(map.shape, bool)
    mask.flat[dice.sample(range(mask.size), dice.choice([1, 1, 3, min(9, mask.size)]))] = True
    squares = [(name, *each) for each in np.argwhere(mask).tolist()]
    word = dice.choice(["Ann", "Wolf", "a, b: c", "Hidden #1 // x", "Ünï"]) + str(
        dice.randrange(99)
    )
    who = dice.choice([*map.creatures, None])
    kind = dice.choice(
        ["paint"] * 3 + ["height", "wall", "wall", "creature", "place", "link", "area"]
    )
    if kind == "paint":
        draft, symbol = with_symbol(
            draft, dice.choice(["wall", "mud", "chasm", "oak", "open door"])
        )
        symbol = dice.choice([symbol, ".", "#"])
        wanted = {("terrain", *each): draft.legend[symbol].name for each in squares}
        return paint(draft, floor, mask, symbol), wanted, {("height", *each) for each in squares}
    if kind == "height":
        feet = int(map.floors[floor].heights.max()) + dice.choice([5, -5, 3])
        wanted = {("height", *each): feet for each in squares}
        return heights.set_heights(draft, floor, mask, feet), wanted, set()
    if kind == "wall":
        items = dice.choice([None, "", "door locked", "window", "curtain", "fence", "one way"])
        line = [here[1::-1], dice.choice([there[1::-1], (here.column, there.row + 1)])]
        drawn = draw_walls(Draft("."), 0, [line], items or "").map.floors[0].walls
        wanted = {
            ("wall", name, frozenset(w.points)): items is not None and w.kind for w in pieces(drawn)
        }
        return draw_walls(draft, floor, [line], items), wanted, set()
    if kind == "place":
        return places.put_place(draft, None, word, here), {("place", word): here}, set()
    if kind == "link":
        link = Link(word, here, there._replace(floor=0), 15, dice.random() < 0.5)
        return places.add_link(draft, link), {("link", word): link}, set()
    if kind == "area":
        return areas.add_area(draft, "web", [Block(here, here)]), {}, {("area", len(map.areas))}
    if not who:
        new = Creature(name=word, at=here, side=dice.choice(["", "foes"]))
        return creatures.add_creature(draft, new), {("creature", word): new}, set()
    if dice.random() < 0.2:
        return creatures.remove_creature(draft, who.name), {("creature", who.name): False}, set()
    changes = dice.choice(
        [{"at": here}, {"speed": 15}, {"side": "party"}, {"bonus_disengage": False}]
    )
    wanted = {("creature", who.name): replace(who, **changes)}
    return creatures.change_creature(draft, who.name, changes), wanted, set()


def check_edits(text, seed, count):
    """Returns how many were not refused."""
    dice, draft, done = random.Random(seed), Draft(text), 0
    for _ in range(count):
        try:
            after, wanted, free = random_edit(dice, draft)
        except GridsimError as refusal:
            assert "cannot be written" not in str(refusal), draft.text
            continue
        assert parse_map(after.text) == after.map
        was, now = facts(draft.map), facts(after.map)
        for key in (was.keys() | now.keys()) - free:
            if key[0] != "height" or key in was:
                assert now.get(key, False) == wanted.get(key, was.get(key, False)), after.text
        # Whatever is gone from the text was about the thing edited, and was no comment alone.
        gone = [line[2:].strip() for line in difference(draft, after) if line[0] == "-"]
        assert not [line for line in gone if line.startswith(("// ", "```", "Rats", "It is"))]
        assert after.document.tidied == draft.document.tidied or "\n[" not in draft.text
        draft, done = after, done + 1
    return done


@pytest.mark.parametrize("number", range(len(LAYOUTS)))
def test_any_edit_changes_only_what_it_means_to(number):
    assert check_edits(LAYOUTS[number], number, 16) >= 6


@pytest.mark.parametrize("name", ["inn", "ravine", "ship"])
def test_the_shipped_maps_too(name):
    assert check_edits(shipped_maps()[name].read_text("utf-8"), name, 12) >= 4


@pytest.mark.parametrize("text", [*LAYOUTS, shipped_maps()["inn"].read_text("utf-8")])
def test_margins_that_are_added_and_taken_away_leave_the_map_as_it_was(text):
    draft = Draft(text)
    larger = resize(draft, Margins(2, 1, 0, 3))
    assert larger.map.shape == (draft.map.shape[0] + 2, draft.map.shape[1] + 4)
    assert facts(resize(larger, Margins(-2, -1, 0, -3)).map) == facts(draft.map)
    assert larger.text.count("//") == text.count("//")


def test_cropping_cuts_walls_ramps_and_areas_short():
    text = "[terrain]\n.....\n.....\n[heights]\nA1-E1: 0 to 20 east\n[areas]\nmud: C2-E2\n"
    draft = Draft(text + "[walls]\nB1-E2: north, east, west\n")
    cropped = resize(draft, Margins(right=-2)).map
    assert cropped.heights[0, 0].tolist() == [0, 5, 10]
    assert [wall.points for wall in cropped.floors[0].walls] == [((1, 0), (3, 0)), ((1, 0), (1, 2))]
    assert cropped.areas[0].shapes == (Block(Square(1, 2), Square(1, 2)),)


def test_an_area_is_moved_with_its_words():
    draft = Draft("[terrain]\n....\n....\n[areas]\nweb: radius 5 at B1, C1-D1, secret // sticky\n")
    moved = areas.move_area(draft, 0, 1, 1)
    assert moved.text.endswith("web: radius 5 at C2, D2, secret // sticky\n")


def test_a_floor_is_added_renamed_and_removed():
    draft = Draft(YARD)
    added = floors.add_floor(draft, "roof", 20)
    assert floors.remove_floor(added, 2).text == YARD
    renamed = floors.rename_floor(draft, 1, "hay, loft")
    assert renamed.map.name(renamed.map.links[0].end) == "B1@hay, loft"
    assert not floors.remove_floor(renamed, 1).map.links


def test_a_symbol_is_redefined_in_a_key_beside_the_picture():
    draft = redefine(Draft(LAYOUTS[6]), "T", "river, swim 12")
    assert "2 . W T .    T = river, swim 12" in draft.text
    assert draft.map.terrain_at(Square(1, 2)).swim == 12


@pytest.mark.parametrize(
    ("above", "lines", "notes"),
    [
        ("", "title: Smugglers' yard, by night", ""),
        ("", "Name = Smugglers' yard, by night\nnotes: Fog.", "Fog."),
        ("Rain.", "title: Smugglers' yard, by night", "Rain."),
        ("Smugglers' yard, by night", "description: Fog.", "Fog."),
    ],
)
def test_the_title_and_notes_may_be_lines_of_the_map_section(above, lines, notes):
    draft = Draft(f"{above}\n[map]\n{lines}\nrules: pf2e\n[terrain]\n..\n")
    assert (draft.map.title, draft.map.notes) == ("Smugglers' yard, by night", notes)
    assert parse_map(draft.map.to_text()) == draft.map
    for words in (("The dock", notes), ("The dock", "Snow."), ("", "")):
        after = settings.set_title(draft, *words).map
        assert (after.title, after.notes, after.settings.rules) == (*words, "pf2e")


def test_a_side_that_was_one_word_can_be_changed():
    draft = Draft("[terrain]\n..\n[creatures]\nOrc: A1, enemy\n")
    assert "Orc: A1, side orcs\n" in creatures.change_creature(draft, "Orc", {"side": "orcs"}).text
