"""A flier is given only the air that its question needs, and answers as if it had it all."""

from dataclasses import replace
from itertools import count, islice

import numpy as np
import pytest

from gridsim import Creature, NoRoute, Pathfinder, parse_map, threats
from gridsim.graph import build, sky
from tests.benchmarks.scenes import tower_text
from tests.brute.compare import QUESTIONS, disagreement, is_fair, or_none, route_figures, trip
from tests.brute.expectimax.compare import figures, journey
from tests.brute.scenes import RULE_SETS, flying_scene, name

HAWK = Creature(speed=10, fly_speed=60)
WIDE = ((5, 14), (7, 9))


def fair(first_seed, scenes, *features, **shapes):
    drawn = (flying_scene(seed, *features, **shapes) for seed in count(first_seed))
    return islice(filter(is_fair, drawn), scenes)


def answers(scene, monkeypatch, small_sky):
    """The figures of every kind of answer, where only a sky so small is built in full."""
    monkeypatch.setattr(sky, "SMALL_SKY", small_sky)
    finder, start = scene.build(Pathfinder), name(scene.start)
    route = or_none(finder.route, **trip(scene), **scene.query)
    path, plan = or_none(finder.path, **trip(scene)), or_none(finder.plan, **journey(scene))
    reach = finder.reach(start, 1, scene.query.get("dash", False), scene.query.get("risk", 0))
    rows = or_none(finder.options, **trip(scene)) or ()
    floors = [each.name for each in finder.map.floors]
    return {
        "route": route_figures(route),
        "path": path and round(path.feet, 6),
        "plan": plan and {key: each and round(each, 7) for key, each in figures(plan).items()},
        "reach": {square: route_figures(each) for square, each in reach.items()},
        "options": [(row.turns, row.actions, round(row.chance, 9)) for row in rows],
        "costs": [finder.costs(start, floor=floor).round(6).tolist() for floor in floors],
        "odds": route and finder.odds(route).chance_by(route.turns) >= route.chance - 1e-9,
    }


@pytest.fixture
def nodes_aloft(monkeypatch):
    """How many each graph has that is built."""
    counts, add_flight = [], build.add_flight

    def counted(draft, *air):
        before = draft.node_count
        add_flight(draft, *air)
        counts.append(draft.node_count - before)

    monkeypatch.setattr(build, "add_flight", counted)
    return counts


@pytest.mark.parametrize("rules", RULE_SETS)
def test_the_plain_solver_agrees_among_odd_heights(rules, monkeypatch):
    monkeypatch.setattr(sky, "SMALL_SKY", 0)
    for scene in fair(100 * RULE_SETS.index(rules), 2, ["rough"], rules):
        assert disagreement(scene, QUESTIONS) is None, str(scene)


@pytest.mark.parametrize(
    "feature", ["diagonals", "creatures", "altitude", "floors", "links", "sizes", "kinds of wall"]
)
def test_part_of_the_sky_answers_as_all_of_it_does(feature, monkeypatch):
    for scene in fair(sum(feature.encode()), 1, [feature], shapes=WIDE):
        expected = answers(scene, monkeypatch, np.inf)
        for small_sky in (0, 5_000):
            assert answers(scene, monkeypatch, small_sky) == expected, str(scene)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_short_move_takes_no_air_above_the_dais(rules, nodes_aloft):
    hawk = Pathfinder(parse_map(tower_text(60)), HAWK, rules=rules)
    route = hawk.route("A1", "C1")
    assert (route.feet, hawk.path("A1", "C1").feet, hawk.advice(route, "C1")) == (10, 10, "")
    assert hawk.route("AB30", "AB32").feet == 10  # at the foot of the tower
    assert hawk.reach("A1")["I9"].turns == hawk.plan("A1", "C1").expected_turns == 1
    assert max(nodes_aloft) < 60 * 60


def test_short_moves_share_one_graph(nodes_aloft):
    tower = parse_map(tower_text(60))
    for start, goal in (("A1", "C1"), ("H8", "I9"), ("Z50", "AF56")):
        Pathfinder(tower, HAWK, rules="pf2e").route(start, goal)
    assert len(nodes_aloft) == 1


@pytest.mark.parametrize(("rules", "feet"), [("house", 200), ("pf2e", 400)])
def test_the_way_up_the_tower_takes_only_the_air_round_it(rules, feet, nodes_aloft):
    hawk = Pathfinder(parse_map(tower_text(100)), HAWK, rules=rules)
    assert hawk.path("AV50", "AW50").feet == feet
    assert max(nodes_aloft) < 100 * 100 * 5  # of 40 altitudes


def test_a_plan_across_the_map_and_all_its_costs_leave_out_most_of_the_sky(nodes_aloft):
    hawk = Pathfinder(parse_map(tower_text(80)), HAWK, rules="pf2e")
    assert hawk.plan("A1", "CB80").route.actions == 10  # 79 diagonals are 590 ft
    assert max(nodes_aloft) < 80 * 80
    assert hawk.costs("AL40")[39, 38] == 400
    assert max(nodes_aloft) < 80 * 80 * 20  # of 40 altitudes


def test_a_goal_that_is_taken_is_refused_with_little_air(nodes_aloft):
    more = "[creatures]\nOrc: E5, side foes"
    hawk = Pathfinder(parse_map(tower_text(60, more)), replace(HAWK, side="party"), rules="pf2e")
    with pytest.raises(NoRoute, match="Orc is in the way"):
        hawk.route("A1", "E5")
    assert max(nodes_aloft) < 60 * 60 * 3


def test_a_flying_archer_threatens_from_the_air_within_its_move(nodes_aloft):
    more = (
        "[creatures]\nAnna: Z3, side party\nHarpy: B2, side foes, speed 10, fly speed 20, range 100"
    )
    danger = threats(parse_map(tower_text(60, more)), "party")
    assert danger.counts[1, 0, 2, 24:27].tolist() == [1, 1, 0]
    assert max(nodes_aloft) < 60 * 60 * 3


def test_the_odds_of_a_route_found_in_little_air(monkeypatch):
    """It forces a door, and is played in the whole sky, whose edges have other numbers."""

    def odds(small_sky):
        monkeypatch.setattr(sky, "SMALL_SKY", small_sky)
        map = parse_map(
            "[terrain]\n..+.......\n[legend]\n+: door stuck\n[elevation]\n0 0 0 3 8 0 0 0 0 92"
        )
        finder = Pathfinder(map, Creature(speed=10, fly_speed=20))
        route = finder.route("A1", "F1", risk=1)
        return len(route.trip.planner.graph.layout), figures(finder.odds(route))

    (few, found), (many, expected) = odds(0), odds(np.inf)
    assert few < many / 4
    assert found == expected
