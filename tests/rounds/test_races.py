"""Races and chases."""

import pytest
from pytest import approx

from gridsim import QueryError, SquareError, chase, load_map, race
from tests.rounds.drawn import drawn, told

THIEF, FIELD = "Thief: at A4, side crooks", " ".join(["." * 22] * 7)


def test_a_tie_in_initiative_goes_to_the_higher_modifier():
    answer = race(drawn("...", "Ann: at A1, initiative +19", "Bob: at C1"), "B1", runs=500, seed=1)
    assert answer.first == {"Ann": 1, "Bob": 0}


def test_only_those_named_run_and_the_rest_stand_in_the_way():
    map = drawn(".....", "Ann: at A1, side us", "Bob: at C1, side them", "Cy: at E1, side us")
    answer = race(map, "D1", ["us"])
    assert answer.first == {"Ann": 0, "Cy": 1} and answer.arrives_by["Ann"][-1] == 0
    assert told(answer, "Ann")[0] == "moves to B1."


def test_a_race_may_be_to_a_creature():
    answer = race(drawn("." * 16, "Ann: at A1", "Pip: at O1", "Bob: at P1"), "pip")
    assert (answer.goal, answer.first) == ("Pip", {"Ann": 0, "Bob": 1})


def test_a_big_creature_arrives_where_its_top_left_square_has_no_room():
    assert race(drawn(".... ....", "Ogre: at A1, large"), "D2").first == {"Ogre": 1}


def test_a_race_that_no_one_can_finish_ends():
    answer = race(drawn("..#.", "Ann: at A1"), "D1")
    assert (answer.nobody, answer.rounds, answer.headline) == (1, 1, "No one gets to D1.")


def test_the_quarry_keeps_out_of_reach_where_that_costs_no_turn():
    answer = chase(drawn(FIELD, THIEF, "Guard: at M4, side law, hold"), "Thief", "V4")
    assert answer.escapes_by == (0, 1) and not answer.mishaps


def test_the_quarry_stops_short_of_where_a_guard_can_get_to():
    terrain = " ".join(["." * 19] + ["#" * 12 + "." + "#" * 6] * 3)
    map = drawn(terrain, "Thief: at A1, side crooks", "Guard: at M4, side law, speed 5")
    answer = chase(map, "Thief", "S1", order="Thief")
    assert answer.escapes == 1


def test_it_is_caught_by_one_who_dashes_within_reach():
    map = drawn("." * 30, "Guard: at A1, side law, reach 10", "Thief: at O1, side crooks")
    answer = chase(map, "Thief", "AD1", order="Guard")
    assert answer.catches == (("Guard", "O1", 1),) and answer.caught_by == (1,)


def test_a_chase_that_goes_nowhere_is_unsettled():
    answer = chase(drawn(".#.#.", "Guard: at A1, side law", "Thief: at C1"), "Thief", "E1")
    assert (answer.unsettled, answer.no_way) == (1, {"Guard": 1, "Thief": 1})


def test_every_chase_ends_one_way():
    answer = chase(load_map("rooftops"), "Thief", "barge", runs=12, seed=1)
    assert 0 < answer.escapes < 1
    assert answer.escapes + answer.caught_by[-1] + answer.lost + answer.unsettled == approx(1)
    assert sum(each.share for each in answer.catches) == approx(answer.caught_by[-1])
    assert list(answer.to_pandas()["caught_by"]) == list(answer.caught_by)


def test_bad_questions():
    map = drawn("...", "Ann: at A1", "Bob: at B1")
    with pytest.raises(QueryError, match="no enemy"):
        chase(map, "Ann", "C1")
    with pytest.raises(SquareError, match='Did you mean "Ann"'):
        chase(map, "An", "C1")
    with pytest.raises(SquareError, match="not a square"):
        race(map, "exit")
    with pytest.raises(QueryError, match='no creature or side "Cy"'):
        race(map, "C1", "Ann, Cy")
    with pytest.raises(QueryError, match="no one to race"):
        race(drawn("..."), "C1")
