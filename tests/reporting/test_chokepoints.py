"""The fewest squares that seal one side from the other, and the ways round."""

from itertools import combinations

import networkx
import numpy as np
import pytest

from gridsim import Creature, Pathfinder, load_map, report
from gridsim.base.errors import QueryError
from tests.reporting.encounters import drawn

ONE_GAP = "....#.... ....#.... .A.....X. ....#.... ....#...."
TWO_GAPS = "......... ....#.... .A..#..X. ....#.... ........."
THREE_GAPS = "......... ....#.... ....#.... .A.....X. ....#.... ....#.... ........."
FIELD = "A........ ......... ......... ......... ......... ......... ........X"
RIVER = "....~.... ....~.... .A..b..X. ....~.... ....~...."
RAPIDS = "[legend]\n~: rapids, like ~, swim 15\nb: bridge"


def told(map, **options):
    return report(map, only="chokepoints", **options).to_dict()["chokepoints_note"]


def chokepoints(picture, more="", **numbers):
    return report(drawn(picture, more, **numbers), only="chokepoints").to_dict()["chokepoints"]


@pytest.mark.parametrize(
    ("picture", "expected"),
    [
        (ONE_GAP, [["E3"]]),
        (TWO_GAPS, [["E1", "E5"]]),
        (FIELD, []),
        ("A.#.X ..#..", []),
        ("AX .. ..", []),
        ("..#.. .A+X. ..#..", [["C2"]]),  # next to both, and still no ring
        ("A..#...#... ...+...#... ...#...+..X", [["D2"], ["H3"]]),
        ("...#####... A.........X ...#####...", [["F2"]]),  # one for the whole passage
    ],
)
def test_drawn_chokepoints(picture, expected):
    assert chokepoints(picture) == expected


def test_the_ring_round_a_cornered_creature_does_not_hide_a_wider_gap():
    rows = ["A.....#......", *["......#......"] * 2, *["............."] * 4, "......#.....X"]
    assert chokepoints(" ".join(rows)) == [["G4", "G5", "G6", "G7"]]


def test_the_bridge_is_named_and_so_is_what_it_does_not_stop():
    lead = "Between us and them, every way{} goes through the bridge at E3."
    stiff = {"A": "strength 1", "X": "strength 1"}
    assert told(drawn(RIVER, RAPIDS, **stiff)) == lead.format(" that needs no roll")
    flying = drawn(RIVER.replace("~", "_"), "[legend]\nb: bridge", A="fly speed 30")
    assert told(flying, jumps="none") == lead.format(" on foot")


def test_a_jump_is_a_way_over():
    chasm = "...._.... ...._.... .A.....X. ...._.... ...._...."
    assert chokepoints(chasm, A="strength 1", X="strength 1") == [["E3"]]
    assert chokepoints(chasm) == []


def test_with_no_safe_way_the_ways_with_rolls_are_sealed():
    stuck = "[legend]\nD: gate, door stuck"
    assert chokepoints("...#... .A.D.X. ...#...", stuck) == [["D2"]]


def test_stairs_are_the_chokepoint_between_floors():
    more = """
        Y: at G1@up, side them
        [terrain up]
        ____...
        ____...
        ____...
        [floors]
        up: 10
        [heights]
        D2: 5
    """
    assert chokepoints("A...### ....### ....###", more) == [["D2"]]


@pytest.mark.parametrize("seed", range(12))
def test_a_chokepoint_seals_the_sides_and_nothing_smaller_does(seed):
    grid = np.random.default_rng(seed).choice(list("..#"), (6, 9))
    grid[:, :2] = grid[:, -2:] = "."
    grid[2, 0], grid[3, -1] = "A", "X"
    map = drawn(" ".join("".join(row) for row in grid))
    graph = Pathfinder(map, Creature()).to_networkx()

    def seals(squares):
        return not networkx.has_path(networkx.restricted_view(graph, squares, []), "A3", "I4")

    found = report(map, only="chokepoints").to_dict()["chokepoints"]
    fewest = networkx.node_connectivity(graph, "A3", "I4")
    assert all(seals(cut) and len(cut) == fewest for cut in found)
    assert bool(found) == (0 < fewest < 5)


def approaches(picture, more="", **options):
    found = report(drawn(picture, more), only="approaches", **options)
    return found.approaches.advances[0].approaches


@pytest.mark.parametrize(
    ("picture", "gaps"),
    [(ONE_GAP, ["E3"]), (TWO_GAPS, ["E1", "E5"]), (THREE_GAPS, ["E1", "E4", "E7"])],
)
def test_each_gap_is_an_approach(picture, gaps):
    crossed = (square for each in approaches(picture) for square in each.route.squares)
    assert sorted(square for square in crossed if square[0] == "E") == gaps


def test_an_open_field_has_one_approach():
    assert [each.words for each in approaches(FIELD)] == ["on foot (round 2)"]


@pytest.mark.parametrize(
    ("middle", "ways"),
    [
        ("......... A...T...X .........", 1),
        ("....TT... A...TT..X .........", 1),
        ("..T...T.. A...T...X ..T...T..", 1),
        ("...uuu... A..uuu..X ...uuu...", 1),
        ("...___... A..___..X ...___...", 2),
    ],
)
def test_the_two_sides_of_a_tree_are_one_way_and_those_of_a_pit_are_two(middle, ways):
    legend = "[legend]\nT: tree\nu: undergrowth, difficult"
    assert len(approaches(f"......... {middle} .........", legend, jumps="none")) == ways


def test_a_thin_wall_has_two_ends():
    assert len(approaches("....... ....... A.....X ....... .......", "[walls]\nD2-D4: east")) == 2


def test_a_river_is_one_jump_wherever_it_is_jumped():
    river = " ".join(["....__...."] * 3 + ["A...bb...X"] + ["....__...."] * 3)
    names = [each.by for each in approaches(river, "[legend]\nb: bridge")]
    assert sorted(name.split(" at ")[0] for name in names) == ["by a jump", "by the bridge"]


def test_a_needless_swim_beside_a_bridge_is_no_way():
    river = "...~~~.. A..bbX.. ...~~~.."
    (way,) = approaches(river, "[legend]\n~: river, swim 8\nb: bridge")
    assert way.chance == 1


def test_a_double_door_is_one_way():
    (way,) = approaches("...#... A..+..X ...+... ...#...")
    assert way.by.startswith("by the closed door at D")


def test_a_roll_elsewhere_does_not_weaken_a_chokepoint():
    found = told(drawn("D..#... ...#... .A...X. ...#...", "[legend]\nD: gate, door stuck"))
    assert found == "Between us and them, every way goes through D3."


def test_ways_that_share_a_door_can_still_differ():
    rooms = "..#........ ..#...#.... A.+...#..X. ..#...#.... ..#........"
    first, second = (set(each.route.squares) for each in approaches(rooms))
    assert "C3" in first & second
    assert {"G1", "G5"} <= first ^ second


def test_an_approach_has_its_own_round_and_odds():
    picture = "A..~~~..X ...~~~... ...~~~... ...~~~... ...~~~... ...~~~... ...bbb..."

    def figures(athletics):
        found = report(drawn(picture, RAPIDS, A=athletics), jumps="none", only="approaches")
        rows = (row for row in found.to_dict()["approaches"] if row["from"] == "A")
        return {(row["round"], row["chance"] < 1, "E7" in row["squares"]) for row in rows}

    assert figures("athletics +7") == {(2, True, False), (2, False, True)}
    assert figures("athletics +0") == {(2, False, True)}  # a swim at 30% is not worth it


def test_the_creature_can_be_chosen():
    map = load_map("ravine")
    ours, theirs = report(map, only="approaches", approach=[("pip", "wolf")]).approaches.advances
    assert (ours.called, theirs.creature.side) == ("Pip to Wolf", "goblins")
    assert all(a.by != b.by for a, b in combinations(ours.approaches, 2))
    with pytest.raises(QueryError, match="own side"):
        report(map, approach=[("Pip", "Odo")])


@pytest.mark.parametrize(
    ("picture", "numbers", "note"),
    [
        ("AX", "", "No narrow place lies between the sides."),
        ("A...X", "speed 0", "Between us and them, every way goes through C1."),
        ("A____X", "fly speed 30", "No way on foot joins the sides."),
        ("A#X", "", "No way joins the sides."),
    ],
)
def test_the_sides_are_joined_whoever_does_the_walking(picture, numbers, note):
    assert told(drawn(picture, A=numbers)) == note


def test_a_passage_is_held_at_its_door():
    found = told(drawn("A.........X", "[walls]\nC1: east, door"))
    assert found == "Between us and them, every way goes through the doorway at D1."


def test_an_approach_owns_up_to_damage_and_to_wings():
    (burnt,) = approaches("A.L.X", "[legend]\nL: lava, damage 2d6", damage=7, jumps="none")
    assert burnt.words == "by the lava at C1 (round 1, 7 damage)"
    flying = report(drawn("A____..X", A="fly speed 30"), only="approaches").approaches
    assert flying.advances[0].words == "on the wing (round 1)"


def test_an_approach_that_provokes_says_so():
    found = report(drawn(".Y..... A.....X"), only="approaches", approach=[("A", "X")])
    assert found.approaches.tables()[0].rows == [("1. on foot", "round 1", "provokes Y")]
    assert found.to_dict()["approaches"][0]["provokes"] == ["Y"]


@pytest.mark.parametrize(("rows", "ways"), [(2, 2), (16, 1)])
def test_a_long_detour_is_no_approach(rows, ways):
    picture = " ".join(["A.......X", *["....#...."] * rows, "........."])
    assert len(approaches(picture)) == ways


def test_no_one_who_is_asked_for_is_dropped():
    map = drawn("AX...... B......Y ######## C~.....Z", "Q: side us", C="speed 0, swim speed 30")
    found = report(map, only="approaches", approach=[("A", "X"), *"BCQYZ"]).approaches
    assert [each.creature.name for each in found.advances] == ["B", "Y", "Z"]
    assert found.lines() == [
        "A starts within reach of X.",
        "C cannot get to X: it is sealed off.",
        "Q is not on the map.",
    ]
