import random

import pytest

from gridsim import GridsimError, load_map, parse_map
from gridsim.explorer.editing import move_creature, paint_heights, paint_terrain
from gridsim.formats.loading import shipped_maps
from gridsim.world.squares import Square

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


def test_painting_changes_only_the_squares_painted():
    edited = paint_terrain(YARD, ["E1", (1, 4), "C1@loft"], ":")
    assert "....:#\n....:#\n...._." in edited.to_text()
    assert "..:___" in edited.to_text()
    assert YARD.terrain_at(Square(0, 4)).symbol == "."


def test_heights_are_set_or_changed():
    edited = paint_heights(paint_heights(YARD, "E1", 7), ["D1", "E1"], -10, relative=True)
    assert edited.heights[0, 0].tolist() == [0, 0, 0, -10, -3, 0]


def test_a_gap_in_a_wall_is_level_with_the_ground_beside_it():
    plateau = parse_map("[terrain]\n.#.#.\n[levels]\n4#414")
    assert paint_terrain(plateau, ["B1", "D1"], ".").heights.tolist() == [[[20, 20, 20, 5, 20]]]


def test_a_pit_keeps_its_depth_through_edits_and_holds_a_token():
    yard = parse_map("[terrain]\n.P.\n[legend]\nP: pit, like _, depth 20\n[creatures]\nPip: at A1")
    raised = paint_heights(yard, ["A1", "C1"], 5, relative=True)
    assert raised.floors[0].heights.tolist() == [[5, 0, 5]]
    assert raised.heights.tolist() == [[[5, -15, 5]]]
    assert paint_terrain(raised, "B1", ".").heights.tolist() == [[[5, 5, 5]]]
    assert move_creature(raised, "Pip", "B1").creature("Pip").at == Square(0, 1)


def test_a_token_moves_between_floors():
    assert move_creature(YARD, "pip", "A1@loft").creature("Pip").at == Square(0, 0, 1)


@pytest.mark.parametrize(
    ("edit", "arguments", "message"),
    [
        (paint_terrain, (["E1", "B3"], "#"), "B3 would bury Ogre"),
        (paint_terrain, ("D1", "#"), 'bury the place "well"'),
        (paint_terrain, ("B1@loft", "#"), 'bury an end of "ladder"'),
        (paint_terrain, ("A1", "?"), 'no symbol "?"'),
        (paint_terrain, ("Z9", "."), "off the map"),
        (paint_heights, ("A1", 10), "then A1@loft is at 10 ft, which is not above"),
        (paint_heights, ("A1@loft", -10, True), "not above the square under it"),
        (paint_heights, ("E1", 10_001), "within 10,000 ft"),
        (paint_heights, ("E1", 10**30), "not a height"),
        (paint_heights, ("E1", 2.5), "whole feet"),
        (move_creature, ("Pip", "B3"), 'then "Pip" shares B3 with "Ogre"'),
        (move_creature, ("Pip", "F1"), "F1 is solid"),
        (move_creature, ("Pip", "E3"), "nothing to stand on"),
        (move_creature, ("Ogre", "E1"), "in the wall at F1"),
        (move_creature, ("Ogre", "A3"), "sticks out of the map"),
        (move_creature, ("Pipp", "A1"), 'Did you mean "Pip"'),
    ],
)
def test_an_edit_that_would_spoil_the_map_is_refused(edit, arguments, message):
    with pytest.raises(GridsimError) as refusal:
        edit(YARD, *arguments)
    assert message in str(refusal.value)


def test_floors_cannot_change_places():
    tower = parse_map("[terrain]\n..\n[terrain a]\n.\n[terrain b]\n.\n[floors]\na: 10\nb: 20")
    with pytest.raises(GridsimError, match="one floor below another"):
        paint_heights(tower, "A1@a", 30)


@pytest.mark.parametrize("name", shipped_maps())
def test_whatever_is_not_refused_reads_back_equal(name):
    map, dice, kept = load_map(name), random.Random(name), 0
    for _ in range(24):
        squares = map.squares_at(dice.sample(range(map.heights.size), 5))
        edit, *arguments = dice.choice(
            [
                (paint_terrain, squares, dice.choice(map.legend).symbol),
                (paint_heights, squares, dice.randint(-20, 40), dice.random() < 0.5),
                (move_creature, dice.choice(map.creatures).name, squares[0]),
            ]
        )
        try:
            map = edit(map, *arguments)
        except GridsimError:
            continue
        kept += 1
        assert parse_map(map.to_text()) == map
    assert kept >= 5
