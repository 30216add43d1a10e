"""Odds worked out by hand, and dice that must agree with them."""

from math import sqrt

import pytest
from pytest import approx

from gridsim.base.errors import LimitError
from tests.planning.drawn import finder

BEAM = "[legend]\nb: beam, balance 11"
ROPE = "[legend]\nr: rope, climb 11"
RAPIDS = "[legend]\nr: rapids, swim 11"
PIT = "[legend]\n_: pit, like _, depth 20"
GUARD = "[creatures]\nMe: at A1, side a\nGuard: at B1, side b, reflex +1"


def odds_of(scene, goal, **query):
    return scene.odds(scene.route("A1", goal, risk=1, **query))


def test_a_rush_to_the_goal_arrives_either_way():
    hill = finder("......", "543210", creature={"acrobatics": 5})
    route = hill.route("A1", "F1", risk=1)
    assert [step.gait for step in route.steps].count("rush") == 4
    assert [(check.dc, check.chance) for check in route.checks] == [(16, 0.5)]
    odds = hill.odds(route)
    assert (odds.arrived_by, odds.prone, odds.expected_turns, odds.never) == ((1,), 0.5, 1, 0)


def test_a_fall_part_way_costs_a_turn():
    odds = odds_of(finder(".......", "3210000", creature={"acrobatics": 5}), "G1")
    assert odds.arrived_by == (0.7, 1)
    assert (odds.expected_turns, odds.prone) == (1.3, 0)


def test_a_route_with_no_roll_is_certain():
    odds = odds_of(finder("." * 14), "N1")
    assert (odds.arrived_by, odds.expected_turns) == ((0, 0, 1), 3)


def test_staying_put_takes_no_turn():
    odds = odds_of(finder(".."), "A1")
    assert (odds.arrived_by, odds.expected_turns) == ((1,), 0)


def test_a_swim_is_tried_again_each_turn():
    odds = odds_of(finder(".r.", more=RAPIDS, jumps="none"), "C1")
    assert odds.arrived_by[:3] == (0.5, 0.75, 0.875)
    assert odds.expected_turns == approx(2)


def test_a_climb_missed_by_five_falls_to_the_foot():
    # Two turns of 10 ft. The second passes 50%, stalls 20%, and falls 10 ft 30% of the time.
    odds = odds_of(finder("..", "04", "[map]\ncliff: 11"), "B1")
    assert odds.arrived_by[:3] == approx((0, 0.25, 0.25 + 0.5 * 0.25 + 0.5 * 0.2 * 0.5))
    assert odds.never == 0
    assert odds.expected_damage > 0.5 * 0.3 * 3.5


def test_a_fall_while_climbing_down_gets_there():
    odds = odds_of(finder("..", "20", "[map]\ncliff: 11"), "B1")
    assert odds.arrived_by[0] == 0.8
    assert (odds.prone, odds.expected_damage) == approx((0.3 / 0.8, 3.5 * 0.3 / 0.8))


def test_a_failed_jump_ends_in_the_chasm():
    odds = odds_of(finder("...___.", creature={"strength": 13, "athletics": 3}), "G1")
    assert (odds.arrived_by, odds.never, odds.expected_damage) == ((0.45,), 0.55, 0)


def test_a_pit_can_be_climbed_out_of():
    # It comes down in F1 with 5 ft left, stands and climbs 5 ft, then 10 ft, then the last 5.
    odds = odds_of(finder("...___.", more=PIT, creature={"strength": 13, "athletics": 3}), "G1")
    assert (odds.arrived_by, odds.never) == ((0.45, 0.45, 0.45, 1), 0)
    assert odds.expected_damage == approx(0.55 * 7)


def test_a_tricky_landing_is_only_prone():
    odds = odds_of(finder("...__:", creature={"acrobatics": 2}), "F1")
    assert (odds.arrived_by, odds.prone) == ((1,), 0.35)


@pytest.mark.parametrize(("terrain", "never"), [(".b. ###", 0), (".b. #_#", 0.3)])
def test_a_bad_balance_falls_only_beside_a_drop(terrain, never):
    odds = odds_of(finder(terrain, more=BEAM, jumps="none"), "C1")
    assert (odds.arrived_by[-1], odds.never) == approx((1 - never, never))


def test_a_balance_is_for_its_whole_stretch():
    beam = finder("##__# .bbb. ##__#", more=BEAM, jumps="none")
    assert beam.odds(beam.route("A2", "E2", risk=1)).never == 0.3


def test_a_stuck_door_takes_an_action_a_try():
    door = "[legend]\nD: gate, door stuck, force 11"
    assert odds_of(finder(".D.", more=door), "C1").expected_turns == approx(2)


def test_planned_damage_counts():
    coals = finder(".h.", more="[legend]\nh: coals, damage 2d6", damage=7, jumps="none")
    assert odds_of(coals, "C1").expected_damage == 7


def test_a_good_dive_halves_the_damage_rounding_down():
    pool = finder(".~", "20", "[map]\ncliff: impossible", rules="5e-2024", damage=4)
    assert odds_of(pool, "B1").expected_damage == approx(0.7 * 3.5 + 0.3 * 1.5)


def test_a_critical_climb_goes_further():
    # DC 10 at +9 with one action a turn: all but a natural 1 pass, and 11 or more is critical.
    wall = finder(
        "..", "02", "[map]\ncliff: 10", creature={"athletics": 9}, rules="pf2e", actions=1
    )
    assert odds_of(wall, "B1").arrived_by[:2] == approx((0.5, 0.5 + 0.45 * 0.95 + 0.05 * 0.5))


def test_a_jammed_door_is_harder():
    # DC 15 at +0 with a crowbar: 30% opens, and 25% jams it, after which 20% opens.
    door = "[legend]\nD: gate, door stuck, force 15"
    gate = finder(".D", more=door, creature={"crowbar": True}, rules="pf2e", actions=1)
    assert odds_of(gate, "B1").arrived_by[:3] == approx((0, 0.3, 0.3 + 0.45 * 0.3 + 0.25 * 0.2))


def test_each_try_at_a_door_in_one_turn_is_harder():
    # DC 5 at +0 passes 80%, and only a natural 1 jams it. At -5 it passes 55%, or 45% if jammed.
    gate = finder(
        ".D",
        more="[legend]\nD: gate, door stuck, force 5",
        creature={"crowbar": True},
        rules="pf2e",
    )
    assert odds_of(gate, "B1").arrived_by[0] == approx(0.8 + 0.15 * 0.55 + 0.05 * 0.45)


def test_a_slow_business_is_summed_to_the_end():
    rapids = finder("." + "r" * 180, more="[legend]\nr: rapids, swim 20")
    odds = odds_of(rapids, (0, 180))
    assert odds.arrived_by[-1] < 0.5
    assert odds.expected_turns == approx(60 * 20)


def test_a_hopeless_climb_is_refused():
    cliff = finder("..", more="[heights]\nB1: 200\n[map]\ncliff: 20")
    with pytest.raises(LimitError, match="less risk"):
        odds_of(cliff, "B1")


@pytest.mark.parametrize(
    ("purpose", "scene", "goal"),
    [
        ("rush", finder(".......", "3210000"), "G1"),
        ("climb", finder("..", "05", "[map]\ncliff: 8"), "B1"),
        ("climb", finder(".rrr.", "01234", ROPE), "E1"),
        ("swim", finder(".rrrr.", more=RAPIDS), "F1"),
        ("balance", finder(".bbbbb. #_____#", more=BEAM + "\n" + PIT[9:]), "G1"),
        ("force", finder(".D.", more="[legend]\nD: gate, door stuck"), "C1"),
        ("jump", finder("...___.", more=PIT, creature={"strength": 14}), "G1"),
        ("landing", finder("...__:."), "G1"),
        ("climb", finder("..", "04", creature={"athletics": 11}, rules="pf2e"), "B1"),
        ("swim", finder(".rrrr.", more=RAPIDS, rules="pf2e"), "F1"),
        ("balance", finder(".bbbb.", more=BEAM, rules="pf2e"), "F1"),
        ("force", finder(".D.", more="[legend]\nD: gate, door stuck", rules="pf2e"), "C1"),
        ("jump", finder("...___.", more=PIT, rules="pf2e"), "G1"),
        ("jump", finder("...___.", more=PIT, rules="pf2e-legacy"), "G1"),
        ("tumble", finder("...", more=GUARD, creature="Me", rules="pf2e"), "C1"),
    ],
)
def test_dice_agree_with_the_exact_odds(purpose, scene, goal):
    runs = 3_000
    route = scene.route("A1", goal, risk=1)
    assert purpose in {check.purpose for check in route.checks}
    exact, played = scene.odds(route), scene.simulate(route, runs, seed=1)
    chances = [*zip(exact.arrived_by[:4], played.arrived_by, strict=False)]
    for chance, share in [*chances, (exact.never, played.never), (exact.prone, played.prone)]:
        assert share == approx(chance, abs=4 * sqrt(chance * (1 - chance) / runs) + 1e-9)
    assert played.expected_turns == approx(exact.expected_turns, rel=0.08)
    assert played.expected_damage == approx(exact.expected_damage, rel=0.12)


def test_a_seed_tells_the_same_story():
    river = finder(".r.", more=RAPIDS, jumps="none")
    route = river.route("A1", "C1", risk=1)
    story = river.simulate(route, 1, seed=4).story
    assert story == river.simulate(route, 1, seed=4).story
    assert story[0].startswith("Turn 1: Athletics DC 11: rolls")
    assert story[-1].endswith("arrives.")
