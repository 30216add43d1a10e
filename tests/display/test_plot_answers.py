import numpy as np
import pytest

from gridsim import Creature, GridsimError, Pathfinder, load_map, parse_map
from gridsim.display.plotting import Routes
from tests.display.pictures import drawn, legend, line, named, parts, ruler, shaded, stamped, words

SLOPE = "[terrain]\n......\n[levels]\n543210"


def figures(ax):
    """The squares that have each figure, smallest first and odds before feet."""
    return [named(points) for _, points in parts(ax, "figures")[0].stamps]


def test_a_route_shows_its_line_its_turns_and_its_dash():
    ax = drawn(Pathfinder(parse_map("." * 16)).route("A1", "P1", dash=True))
    assert stamped(ax, "turn ends") == [(12.5, 0.5), (15.5, 0.5)]
    walked, dashed = parts(ax, "route")
    assert named(dashed.get_path().vertices) == {f"{column}1" for column in "GHIJKLM"}
    assert walked.get_linestyle() != dashed.get_linestyle()
    assert legend(ax) == ["route", "Dash", "end of a turn", "start"]
    assert "A1 to P1: 2 turns, 75 ft, with a Dash" in words(ax)


def test_a_check_is_shown_with_its_dc_and_odds():
    ax = drawn(Pathfinder(parse_map(SLOPE), Creature(acrobatics=5)).route("A1", "F1", risk=1))
    assert "Acrobatics DC 16 (50%)" in words(ax)
    assert len(stamped(ax, "rushes")) == 4
    assert named(stamped(ax, "check")) == {"F1"}


def test_a_jump_is_an_arc():
    finder = Pathfinder(parse_map("...__.\n" * 3))
    for answer in (finder.route("A2", "F2"), finder.path("A2", "F2")):
        curve = line(drawn(answer), "jump")
        assert curve[[0, -1]].tolist() == [[2.5, 1.5], [5.5, 1.5]]
        assert curve[:, 1].min() < 1.1


def test_a_turn_that_ends_on_a_cliff_ends_between_its_squares():
    ax = drawn(Pathfinder(parse_map("[terrain]\n..\n[levels]\n04")).route("A1", "B1"))
    assert stamped(ax, "turn ends") == [(1, 0.5), (1.5, 0.5)]


def test_a_large_creature_keeps_to_the_middle_of_a_squeeze():
    map = parse_map("..###..\n.......\n..###..")
    points = line(drawn(Pathfinder(map, Creature(size="large")).route("A1", "F1")), "route")
    assert points[0].tolist() == [1, 1]
    assert [3.5, 1.5] in points.tolist()


def test_a_route_that_goes_nowhere_is_a_token():
    ax = drawn(Pathfinder(parse_map("..")).route("B1", "B1"))
    assert (stamped(ax, "tokens"), parts(ax, "route")) == ([(1.5, 0.5)], [])


def test_a_route_crosses_between_storeys_and_passes_under_a_bridge():
    floors = "[terrain]\n" + "....\n" * 4 + "[terrain up]\n" + "....\n" * 4 + "[floors]\nup: 10\n"
    finder = Pathfinder(parse_map(floors + "[links]\nladder: from B1, to B1@up"))
    crossing = line(drawn(finder.route("A1", "C1@up")), "crossing")
    assert crossing[[0, -1]].tolist() == [[1.5, 0.5], [6.5, 0.5]]
    bridged = parse_map("[terrain]\n.....\n[terrain bridge]\n__.\n[floors]\nbridge: 20")
    assert named(line(drawn(Pathfinder(bridged).route("A1", "E1")), "below")) == {"B1", "C1", "D1"}


def test_a_reach_has_three_bands_with_feet_or_odds():
    map = parse_map("[terrain]\n....r.\n[legend]\nr: rope, balance 11")
    ax = drawn(Pathfinder(map, Creature(speed=10)).reach("A1", dash=True, risk=1))
    assert shaded(ax, "walk") == {"A1", "B1", "C1"}
    assert (shaded(ax, "Dash"), shaded(ax, "needs a roll")) == ({"D1"}, {"E1"})
    assert figures(ax) == [{"E1"}, {"B1"}, {"C1"}, {"D1"}]
    assert legend(ax)[:3] == ["walk", "Dash", "needs a roll"]
    assert "Dash" not in legend(drawn(Pathfinder(map).reach("A1")))


def test_a_reach_is_banded_by_turn_or_by_action():
    map, slow = parse_map("." * 8), Creature(speed=10)
    ax = drawn(Pathfinder(map, slow).reach("A1", turns=2))
    assert (shaded(ax, "1 turn"), shaded(ax, "2 turns")) == ({"A1", "B1", "C1"}, {"D1", "E1"})
    ax = drawn(Pathfinder(map, slow, rules="pf2e").reach("A1"))
    assert (shaded(ax, "2 actions"), shaded(ax, "3 actions")) == ({"D1", "E1"}, {"F1", "G1"})


def test_the_bands_of_a_side_are_its_whole_reach():
    reach = Pathfinder(load_map("hillfort")).reach("party", dash=True, risk=1)
    ax = drawn(reach)
    bands = [shaded(ax, name) for name in ("walk", "Dash", "needs a roll")]
    assert sorted(square for band in bands for square in band) == sorted(reach)


def test_a_large_map_closes_in_on_a_small_answer():
    reach = Pathfinder(parse_map(("." * 200 + "\n") * 200)).reach("CW100")
    ax = drawn(reach)
    assert ax.get_xlim()[1] < 30
    assert ax.format_coord(*stamped(ax, "tokens")[0]) == "CW100"
    letters = ruler(ax, "letters")
    assert len(letters) == ax.get_xlim()[1]
    for letter, box in letters:
        x = ax.transData.inverted().transform(box.get_points()).mean(axis=0)[0]
        assert ax.format_coord(x, 0.5).rstrip("0123456789") == letter
    assert sum(map(len, figures(ax))) == len(reach) - 1
    whole = drawn(reach, zoom=False)
    assert (whole.get_xlim(), parts(whole, "figures")) == ((0, 200), [])
    assert shaded(whole, "walk") == set(reach)


def test_options_each_have_a_line_of_their_own():
    options = Pathfinder(parse_map(SLOPE), Creature(acrobatics=5)).options("A1", "F1")
    ax = drawn(options)
    assert len(options) > 1
    for number, route in enumerate(options, 1):
        assert f"route {number}: {route.summary}" in legend(ax)
    lines = parts(ax, "route")
    assert len({each.get_linestyle() for each in lines}) == len(options)
    assert len({each.get_path().vertices[0, 1] for each in lines}) == len(options)
    with pytest.raises(GridsimError, match="one for each route"):
        drawn(options.map, overlays=[Routes(options, ["only one"])])


def test_costs_with_and_without_their_map():
    map = parse_map("..:#.")
    costs = Pathfinder(map).costs("A1")
    for ax in (drawn(costs, map=map), drawn(costs)):
        assert (shaded(ax, "up to 5 ft"), shaded(ax, "up to 15 ft")) == ({"A1", "B1"}, {"C1"})
        assert figures(ax) == [{"B1"}, {"C1"}]
    assert "wall" in legend(drawn(costs, map=map))
    assert "no way there" in legend(drawn(costs))
    with pytest.raises(GridsimError, match="worked out on"):
        drawn(costs, map=parse_map(".."))
    with pytest.raises(GridsimError, match="row, column"):
        drawn(np.zeros(3))


def test_odds_are_bars_that_add_up_turn_by_turn():
    finder = Pathfinder(parse_map("[terrain]\n_____\n.rrr.\n[legend]\nr: rope, balance 12"))
    odds = finder.odds(finder.route("A2", "E2", risk=1))
    ax = drawn(odds)
    tops = [bar.get_y() + bar.get_height() for bar in parts(ax, "arrives")]
    assert tops == pytest.approx(odds.arrived_by[: len(tops)])
    assert tops[-1] == pytest.approx(1 - odds.never, abs=0.01)
    assert odds.never and legend(ax)[-1].startswith("never arrives")


def test_a_flier_has_its_altitude_where_a_turn_ends():
    map = parse_map("[terrain]\n.____.\n[levels]\n2____2")
    route = Pathfinder(map, Creature(fly_speed=15)).route("A1", "F1")
    assert f"flying at {route.by_turn[0].steps[-1].altitude} ft" in words(drawn(route))
