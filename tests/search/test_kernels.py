"""What only shows on maps too large for the brute-force solver."""

import os
import subprocess
import sys
from itertools import product
from math import inf
from pathlib import Path
from unittest.mock import Mock

import networkx
import numpy as np
import pytest

from gridsim import Creature, NoRoute, Pathfinder, load_map, parse_map
from gridsim.base.errors import LimitError
from gridsim.base.jit import patience
from gridsim.formats.foreign.movingai import read_scenarios
from gridsim.planning.journey import Journey
from gridsim.planning.planner import Planner
from gridsim.planning.routing import best_route, ever_safer, quick_route
from gridsim.rules.sets.choosing import rules_for
from gridsim.search.labels import searcher
from gridsim.search.shortest import astar, astar_kernel, flood
from gridsim.world.squares import Square, square_name
from tests.benchmarks import scenes

DATA = Path(os.environ.get("GRIDSIM_TEST_DATA", "none"))
CREATURES = [
    Creature(acrobatics=3),
    Creature(speed=25, climb_speed=40, prone=True),
    Creature(speed=20, fly_speed=35),
    Creature(speed=35, bonus_dash=True, size="large", athletics=9),
]


def figures(route):
    dashes = sum(turn.dashes for turn in route.by_turn)
    return route.turns, route.actions, route.chance, route.feet, route.rolls, dashes


@pytest.mark.parametrize("creature", CREATURES)
@pytest.mark.parametrize(
    "ruling", [{}, {"diagonals": "alternating"}, {"diagonals": "exact"}, {"rules": "pf2e"}]
)
def test_bounds_never_change_an_answer(creature, ruling):
    """A reach is found with no bounds at all."""
    rng = np.random.default_rng(3)
    finder = Pathfinder(scenes.hills(22, rng), creature, **ruling)
    for query in ({}, {"risk": 0.6, "dash": "rules" not in ruling}):
        reach = finder.reach("A1", turns=9, **query)
        for goal in rng.choice(list(reach), 12).tolist():
            trip = reach[goal].trip  # of which a flier's may end in the air
            journey = trip.journey._replace(goal=finder.map.locate(goal), aloft=True)
            assert figures(best_route(trip.planner, journey, **query)) == figures(reach[goal])


@pytest.mark.parametrize("creature", CREATURES[:2])
@pytest.mark.parametrize("ruling", [{}, {"diagonals": "alternating"}, {"rules": "pf2e"}])
@pytest.mark.parametrize("scene", [scenes.hills, scenes.long_slope])
def test_the_table_of_risks_never_changes_an_answer(monkeypatch, scene, ruling, creature):
    map = scene(16, np.random.default_rng(4))
    hazards = "[legend]\n:: scree, difficult, balance 9\n[map]\ncliff: 8"
    map = parse_map(f"{map.to_text()}\n{hazards}")

    def answers(after):
        monkeypatch.setattr(searcher, "_TABLE_AFTER", after)
        finder = Pathfinder(map, creature, **ruling)
        routes = [*finder.options("A1", "P16"), finder.route("A1", "P16", risk=1, via="C3")]
        routes += [finder.route("A1", "P16", risk=0.99, prefer=each) for each in ("odds", "feet")]
        return [figures(route) for route in routes]

    assert answers(0) == answers(10**6)


def test_the_table_of_risks_leaves_little_to_search():
    map = scenes.long_slope(30, np.random.default_rng(1))
    planner = Planner(map, rules_for(map), Creature(), (), 0, False, True)
    routes = ever_safer(planner, Journey(Square(0, 0), Square(29, 29)), False, most_work=18_000)
    assert len(routes) > 4
    assert routes[-1].chance == 1


@pytest.mark.parametrize("avoid", [False, True])
def test_not_counting_attacks_changes_neither_turns_nor_chance(avoid):
    finder = Pathfinder(load_map("ravine"), "Brakka", avoid_attacks=avoid)
    differ = False
    for goal, dash, risk in product(("exit", "Q8"), (False, True), (0, 1)):
        best = finder.route("Brakka", goal, dash, risk)
        rough = quick_route(best.trip.planner, best.trip.journey, dash, risk, counts_attacks=False)
        assert (rough.turns, rough.chance) == (best.turns, best.chance)
        differ |= rough.opportunity_attacks != best.opportunity_attacks
    assert differ != avoid


def test_compiled_and_plain_kernels_agree():
    def answers():
        finder = Pathfinder(scenes.hills(14, np.random.default_rng(5)), CREATURES[0])
        routes = [route.to_dict() for route in finder.options("A1", "N14")]
        return routes, finder.path("A1", "N14").squares, finder.costs("A1").tolist()

    with patience(10**12):
        plain = answers()
    with patience(0):
        assert answers() == plain


@pytest.mark.parametrize("diagonals", ["flat", "exact"])
def test_working_in_bands_changes_nothing(monkeypatch, diagonals):
    monkeypatch.setattr(flood, "_BAND_BITS", 7)
    tunnel = "[links]\ntunnel: from B2, to AM39, feet 20"
    map = scenes.hills(40, np.random.default_rng(8), tunnel)
    finder = Pathfinder(map, diagonals=diagonals)
    lengths = networkx.single_source_dijkstra_path_length(finder.to_networkx(), "A1")
    costs = finder.costs("A1")
    assert {name: costs[map.locate(name)[:2]] for name in lengths} == lengths
    assert np.isfinite(costs).sum() == len(lengths)
    assert figures(finder.route("A1", "T20")) == figures(finder.reach("A1", turns=20)["T20"])


def walked(finder, graph, start, goal):
    """The feet of a path, which must be those of its steps, or inf if there is none."""
    try:
        path = finder.path(start, goal)
    except NoRoute:
        return inf
    assert networkx.path_weight(graph, path.squares, "weight") == pytest.approx(path.feet)
    assert [path.squares[0], path.squares[-1]] == [start, goal]
    return path.feet


def thin_walls(rng):
    sides = rng.choice(["north", "east"], 150)
    lines = (f"{square_name(*rng.integers(30, size=2))}: {side}" for side in sides)
    return "[walls]\n" + "\n".join(lines)


@pytest.mark.parametrize("diagonals", ["flat", "exact"])
@pytest.mark.parametrize(
    ("symbols", "shares", "more", "leaps"),
    [
        (".#", (0.97, 0.03), lambda _: "", True),
        (".#", (0.65, 0.35), lambda _: "", True),
        (".#", (0.95, 0.05), thin_walls, True),
        (".#:", (0.7, 0.2, 0.1), lambda _: "", False),
        (".#", (0.8, 0.2), lambda _: "[links]\nchute: from A1, to AD30, feet 15, one way", False),
        (".#_", (0.7, 0.1, 0.2), lambda _: "", False),
    ],
)
def test_paths_are_shortest_with_jump_points_or_not(
    monkeypatch, symbols, shares, more, leaps, diagonals
):
    monkeypatch.setattr(astar, "TABLE_SIZED", 0)
    leapt = Mock(wraps=astar_kernel.leap)
    monkeypatch.setattr(astar_kernel, "leap", leapt)
    rng = np.random.default_rng(2)
    terrain = rng.choice(np.array(list(symbols), "S1"), (30, 30), p=shares)
    terrain[0, 0] = terrain[-1, -1] = b"."
    finder = Pathfinder(scenes.drawn(terrain, more=more(rng)), diagonals=diagonals, jumps="none")
    graph = finder.to_networkx()
    with patience(10**12):
        for start in rng.choice(list(graph), 4).tolist():
            lengths = networkx.single_source_dijkstra_path_length(graph, start)
            for goal in rng.choice(list(graph), 8).tolist():
                assert walked(finder, graph, start, goal) == pytest.approx(lengths.get(goal, inf))
    assert leapt.called == leaps


def test_a_large_open_map_keeps_to_the_line_too():
    finder = Pathfinder(scenes.drawn(np.full((150, 150), b".")))
    assert finder.path("A1", "G3").squares == ["A1", "B1", "C2", "D2", "E2", "F3", "G3"]


def test_a_flood_outgrows_its_first_frontier(monkeypatch):
    map = scenes.hills(40, np.random.default_rng(6))
    roomy, frontier, rooms = Pathfinder(map).costs("T20"), flood._frontier, []

    def cramped(waiting, room):
        rooms.append(room if rooms else 16)
        return frontier(waiting, rooms[-1])

    monkeypatch.setattr(flood, "_frontier", cramped)
    assert np.array_equal(Pathfinder(map).costs("T20"), roomy)
    assert len(rooms) > 1


def test_a_path_over_open_ground_keeps_to_the_line():
    finder = Pathfinder(scenes.drawn(np.full((9, 9), b".")))
    expected = ["A1", "B1", "C2", "D2", "E2", "F3", "G3"]
    assert finder.path("A1", "G3").squares == finder.route("A1", "G3").squares == expected


def test_past_a_wall_it_does_not_veer_back_to_the_line():
    finder = Pathfinder(parse_map(".#....\n.#....\n.#....\n......"))
    last = ["C4", "D4", "E4", "F4"]
    assert finder.route("A1", "F4").squares[-4:] == finder.path("A1", "F4").squares[-4:] == last


def test_too_much_work_is_refused_with_what_to_narrow():
    map = scenes.long_slope(60, np.random.default_rng(1))
    planner = Planner(map, rules_for(map), CREATURES[0], (), 0, False, True)
    with pytest.raises(LimitError, match="Narrow it"):
        ever_safer(planner, Journey(Square(0, 0), Square(59, 59)), True, most_work=1_000)


# That way of finding a cache folder finds none for an ordinary source file.
@pytest.mark.parametrize(
    "setting", [{"NUMBA_CACHE_LOCATOR_CLASSES": "IPythonCacheLocator"}, {"NUMBA_DISABLE_JIT": "1"}]
)
def test_it_answers_where_numba_has_no_cache_or_is_turned_off(setting):
    script = (
        "import gridsim, gridsim.base.jit as running\n"
        "with running.patience(0):\n"
        "    print(gridsim.Pathfinder(gridsim.parse_map('.:.')).costs('A1').sum())"
    )
    result = subprocess.run(
        [sys.executable, "-c", script], env=os.environ | setting, capture_output=True, text=True
    )
    assert result.stdout == "25.0\n", result.stderr


@pytest.mark.parametrize("file", sorted(DATA.glob("movingai/*.map")), ids=lambda file: file.stem)
def test_the_published_lengths_of_moving_ai(file):
    finder = Pathfinder(load_map(file), diagonals="exact")
    scenarios = read_scenarios(file.with_suffix(".map.scen"))
    for each in scenarios[:: max(1, len(scenarios) // 50)]:
        assert finder.path(each.start, each.goal).feet / 5 == pytest.approx(each.length, abs=0.01)
