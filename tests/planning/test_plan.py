"""Best play on small drawn maps, worked out by hand."""

import json
import pickle

import pytest
from pytest import approx

from gridsim import LimitError, NoRoute, QueryError, plot
from gridsim.base.jit import patience
from gridsim.search.best_play import solver
from tests.planning.drawn import finder

WEAK = {"strength": 13, "athletics": 3}  # clears 15 ft on DC 15: 45%
DOORS = "[legend]\nD: gate, door stuck, force 15"


def test_it_rushes_further_than_the_route_so_that_a_fall_costs_nothing():
    hill = finder(".....", "32100")
    plan = hill.plan("A1", "E1")
    assert (plan.expected_turns, plan.prone) == (1, 0.35)
    assert hill.odds(hill.route("A1", "E1", risk=1)).expected_turns == 1.15
    assert "If you fall prone at D1 (35%), crawl to E1" in str(plan)
    assert "in turn 1 either way" in str(plan)


def test_the_verdict_says_when_best_play_beats_every_row():
    verdict = finder(".....", "32100").options("A1", "E1").verdict
    assert (
        "Best play (see plan) beats every row: rushing saves a turn even if a roll fails" in verdict
    )
    assert "Best play" not in finder(".......", "3210000").options("A1", "G1").verdict


def test_the_verdict_makes_no_claim_about_rows_that_it_did_not_weigh(monkeypatch):
    monkeypatch.setattr("gridsim.planning.explain.verdict.MAX_WORK_FOR_A_VERDICT", 5)
    verdict = finder(".....", "32100").options("A1", "E1").verdict
    assert "Best play (see plan) does best: rushing saves a turn even if a roll fails" in verdict


def test_a_fallback_has_its_chance_its_mishap_and_the_way_on():
    ditch = finder(".......", "2220222", creature={"strength": 4})
    (fallback,) = ditch.plan("A1", "G1").fallbacks
    assert (fallback.chance, fallback.happens, fallback.damage) == (0.45, "fall 10 ft to D1", 3.5)
    assert (fallback.turn, fallback.square, fallback.expected_turns) == (1, "C1", 3)
    assert fallback.route.squares == ["D1", "E1", "F1", "G1"]
    # It has paid 15 ft of this turn's 30, so standing is all that it can do.
    assert [step.kind for step in fallback.route.by_turn[0].steps] == ["stand"]
    assert ditch.odds(fallback.route).arrived_by == (0, 0, 1)


def test_a_fallback_can_start_on_a_cliff_face():
    plan = finder("..", "04", "[map]\ncliff: 11").plan("A1", "B1")
    stall, fall = [each for each in plan.fallbacks if each.turn == 2]
    assert (stall.chance, stall.happens) == (0.2, "lose the rest of the turn")
    assert [step.altitude for step in stall.route.steps] == [15, 20]
    assert (fall.chance, fall.happens, fall.resumes) == (0.3, "fall 10 ft to A1", 3)


def test_the_chances_of_a_roll_are_told_as_of_when_it_is_made():
    beam = finder("..b.", "2100", "[legend]\nb: beam, balance 11", creature={"speed": 25})
    plan = beam.plan("A1", "D1", by=1)
    for check in plan.route.checks:
        failing = sum(each.chance for each in plan.fallbacks if each.check == check)
        assert failing == approx(1 - check.chance)


def test_a_bottomless_fall_has_no_way_on():
    (fallback,) = finder("...___.", creature=WEAK).plan("A1", "G1").fallbacks
    assert (fallback.route, fallback.never, fallback.expected_turns) == (None, 1, None)


def test_a_deadline_is_given_up_once_it_is_missed():
    # It jumps to be in time, but with no hope of that it goes round.
    abyss = finder("...___. .#####. .......", creature=WEAK | {"speed": 15})
    assert abyss.plan("A1", "G1", dash=True, by=1).never == 0.55
    assert abyss.plan("A1", "G1", by=1).never == 0


def test_the_limit_on_damage_is_on_what_it_chooses():
    coals = "[legend]\nh: coals, damage 2d6"
    hall = finder(".h. .#. .#. .#. .#. ...", more=coals, jumps="none")
    assert (hall.plan("A1", "C1").expected_turns, hall.plan("A1", "C1").expected_damage) == (2, 0)
    hot = hall.plan("A1", "C1", damage=7)
    assert (hot.expected_turns, hot.expected_damage) == (1, 7)


def test_a_jam_is_of_one_door_alone():
    # DC 15 at +0 opens 30% and jams 25%. With a second door to turn to, a jam costs nothing yet.
    def by_turn_5(terrain):
        gates = finder(terrain, more=DOORS, creature={"crowbar": True}, rules="pf2e", actions=1)
        return gates.plan("B1", "B3", by=5).arrived_by[4]

    assert by_turn_5("D.# .#. ...") < by_turn_5("D.D .#. ...")


def test_a_failed_long_jump_is_a_leap_that_may_catch_the_edge():
    # Speed 25 Leaps 10 ft, into the second square of the gap. Reflex +9 against DC 20 holds on 50%.
    gap = finder("...__.", creature={"speed": 25, "athletics": 4, "reflex": 9}, rules="pf2e")
    plan = gap.plan("A1", "F1")
    told = {each.happens: each.chance for each in plan.fallbacks}
    assert told == approx({"grab the edge at F1": 0.25, "fall out of sight": 0.25})
    assert "pull yourself up" in str(plan)


def test_a_pit_has_its_own_cliff_if_its_legend_gives_one():
    def checks(legend):
        pit = finder(".P", more=f"[legend]\nP: pit, like _, depth 10{legend}")
        return [check.dc for check in pit.route("B1", "A1", risk=1).checks]

    assert (checks(""), checks(", cliff 14")) == ([], [14])


def test_a_pit_is_measured_from_its_lowest_rim():
    map = finder(".PP.", "4001", "[legend]\nP: pit, like _, depth 10").map
    assert map.heights[0, 0].tolist() == [20, -5, -5, 5]


def test_after_an_upset_it_still_passes_its_waypoints():
    # Prone at D1, it could crawl to E1 at once, were it not for G1.
    hill = finder(".......", "3210000", creature={"speed": 40})
    assert hill.odds(hill.route("A1", "E1", risk=1, via="G1")).arrived_by == (0.45, 1)


def test_a_fall_does_not_undo_a_waypoint():
    ditch = finder(".......", "2220222", creature={"strength": 4})
    assert ditch.odds(ditch.route("A1", "G1", risk=1, via="B1")).arrived_by == (0.55, 0.55, 1)


def test_hanging_from_an_edge_is_not_being_within_reach():
    more = "[heights]\nB2: -10\n[legend]\nb: beam, balance 8\n[creatures]\n"
    more += "Me: at A1, side a, athletics +3\nPal: at B2, side a"
    with pytest.raises(NoRoute, match="no free square"):
        finder("._b ...", more=more, creature="Me", rules="pf2e").plan("Me", "Pal", by=3)


def test_a_pit_under_one_corner_makes_no_gap_of_a_big_creatures_space():
    more = "[legend]\nP: pit, like _, depth 15"
    ogre = finder(
        "...... ..P...", "100000 100000", more, creature={"size": "large", "strength": 20}
    )
    assert "jump" not in [step.kind for step in ogre.route("A1", "E1").steps]


def test_a_route_from_a_reach_has_odds():
    hill = finder(".......", "3210000", creature={"acrobatics": 5})
    assert hill.odds(hill.reach("A1", risk=1)["G1"]).arrived_by == (0.7, 1)


def test_with_no_way_it_says_why():
    with pytest.raises(NoRoute, match="sealed off") as refusal:
        finder(".#.").plan("A1", "C1")
    assert (refusal.value.reason, refusal.value.needs) == ("it is sealed off", "")


@pytest.mark.parametrize("wrong", [{"by": 0}, {"by": 1.5}, {"upright": "yes"}, {"dash": "no"}])
def test_a_wrong_argument_is_named(wrong):
    with pytest.raises(QueryError, match=next(iter(wrong))):
        finder("..").plan("A1", "B1", **wrong)


@pytest.mark.parametrize("limit", ["MAX_POSITIONS", "MAX_WORK_FOR_A_PLAN"])
def test_too_much_is_refused_with_what_to_narrow(monkeypatch, limit):
    monkeypatch.setattr(solver, limit, 100)
    hill = finder(" ".join(["." * 10] * 6), " ".join(["9876543210"] * 6))
    with pytest.raises(LimitError, match="Narrow it"):
        hill.plan("A1", "J6")
    assert "too far to weigh" in hill.options("A1", "J6").verdict


def test_a_climb_too_long_to_count_is_not_called_impossible():
    cliff = finder("..", more="[heights]\nB1: 4000\n[map]\ncliff: 20")
    with pytest.raises(LimitError, match="million turns"):
        cliff.plan("A1", "B1")


def test_compiled_and_plain_kernels_agree():
    def answer():
        return finder("..... .....", "32104 32104", "[map]\ncliff: 9").plan("A1", "E2").to_dict()

    with patience(10**12):
        plain = answer()
    with patience(0):
        assert answer() == plain


def test_a_plan_is_data_a_picture_and_a_copy():
    plan = finder(".......", "2220222", creature={"strength": 4}).plan("A1", "G1")
    data = json.loads(json.dumps(plan.to_dict()))
    assert data["fallbacks"][0]["route"]["squares"][0] == "D1"
    assert plan.to_pandas().arrived_by.tolist() == [0.55, 0.55, 1]
    assert str(pickle.loads(pickle.dumps(plan))) == str(plan)
    assert "climb out at E1" in plan._repr_html_()
    texts = [each.get_text() for each in plot(plan).texts]
    assert "fails 45%: 3 turns in all" in texts


def over_a_ridge(rules, **creature):
    """Up a 15-ft cliff, and then off its far side, to stand at the foot."""
    climber = {"speed": 10, "climb_speed": 10, "athletics": 2, **creature}
    ridge = finder("...", "030", "[map]\ncliff: 14", creature=climber, rules=rules, damage=5)
    return ridge.plan("A1", "C1", upright=True)


def test_a_swim_speed_does_not_help_it_stand_where_standing_is_on_the_walking_speed():
    swimmer, other = over_a_ridge("5e-2024", swim_speed=20), over_a_ridge("5e-2024")
    assert swimmer.expected_turns == other.expected_turns == approx(7.17, abs=0.01)


def test_a_fallback_stands_up_only_if_the_failure_knocked_it_down():
    said = str(over_a_ridge("house"))
    assert "If you lose the rest of the turn (55%), try again" in said
    assert "stand up and" not in said


def test_a_fallback_tells_a_later_teleport_after_the_walk_to_it():
    more = "[legend]\nb: beam, balance 15"
    plan = finder(".b..___.", more=more, creature={"teleport": 20, "strength": 3}).plan("A1", "H1")
    assert "stand up, go on and teleport to H1" in str(plan)
