"""Creatures that are alike share their working, but each keeps what is its own."""

from dataclasses import replace

import pytest

from gridsim import chase, play, race
from gridsim.rounds import cast, solving
from gridsim.world.creature import figure_of
from tests.brute.referee import random_fight
from tests.rounds.drawn import drawn, told

HOLDS = "side foes, hold"


def provoked(answer):
    return [(each.who, each.what, each.square) for each in answer.mishaps]


@pytest.mark.parametrize("seed", [4, 7, 10, 13])
def test_sharing_changes_nothing(seed, monkeypatch):
    map, scene = random_fight(seed)
    shared = play(map, 2, 3, seed, **scene.engine_choices())
    monkeypatch.setattr(cast, "figure_of", lambda each: replace(figure_of(each), name=each.name))
    assert play(map, 2, 3, seed, **scene.engine_choices()).to_dict() == shared.to_dict()


@pytest.mark.parametrize(("closing", "shooting"), [("Ann", "Bob"), ("Bob", "Ann")])
def test_only_the_one_with_melee_closes_in(closing, shooting):
    archers = f"{closing}: at A1, range 80, melee", f"{shooting}: at A2, range 80"
    answer = play(drawn("....... .......", *archers, f"Foe: at G1, {HOLDS}"), 1, 1)
    assert (answer.blows[closing], answer.shots[shooting]) == (1, 1)


def test_only_the_aggressive_one_has_its_bonus_dash():
    orcs = "Ann: at A1", "Bob: at A2, aggressive"
    answer = play(drawn(f"{'.' * 12} {'.' * 12}", *orcs, f"Foe: at L1, {HOLDS}"), 1, 1)
    assert (answer.blows["Ann"], answer.blows["Bob"]) == (0, 1)


def test_only_the_one_that_holds_stays_out_of_a_chase():
    guards = f"Ann: at A1, {HOLDS}", "Bob: at A2, side foes"
    map = drawn(f"{'.' * 9} {'.' * 9}", *guards, "Thief: at E1, side thieves")
    assert [each.who for each in chase(map, "Thief", "I1", order="foes").catches] == ["Bob"]


@pytest.mark.parametrize(("first", "attacking"), [("Ann", ["Hob"]), ("Gob", ["Gob", "Hob"])])
def test_one_that_has_reacted_makes_no_attack_before_its_turn(first, attacking):
    guards = f"Gob: at C2, {HOLDS}, reacted", f"Hob: at F2, {HOLDS}"
    answer = play(drawn("........ ##.##.##", "Ann: at A1, go H1", *guards), order=first)
    squares = {"Gob": "D1", "Hob": "G1"}
    assert provoked(answer) == [("Ann", f"provokes {name}", squares[name]) for name in attacking]


def test_one_that_takes_no_turns_has_a_reaction_in_each_round():
    runners = "Ann: at C1, side us", "Bob: at B1, side us", "Cat: at A1, side us, enters 2"
    map = drawn("...... ###.##", *runners, "Foe: at D2, side foes")
    answer = race(map, "F1", "us", order="Ann")
    assert [each.who for each in answer.mishaps] == ["Ann", "Cat"]


def test_a_big_creature_cannot_tumble_through_two_at_once():
    ogre, guards = "Ogre: at A1, size large, go E1", [f"Foe {n}: at C{n}, {HOLDS}" for n in "12"]
    one, two = (
        play(drawn("...... ......", ogre, *some), 20, 1, 1, rules="pf2e").arrives_by["Ogre"][0]
        for some in (guards[:1], guards)
    )
    assert one > two == 0


def test_two_swarms_in_one_square_each_have_their_attack():
    swarms = [f"Rats {n}: at C2, {HOLDS}, swarm" for n in "12"]
    answer = play(drawn("..... ##.##", "Ann: at A1, go E1", *swarms), order="Ann")
    assert provoked(answer) == [("Ann", "provokes Rats 1", "D1"), ("Ann", "provokes Rats 2", "D1")]


@pytest.mark.parametrize("aim", ["", "attack foes", "attack Rats 2"])
def test_of_two_in_one_square_the_hidden_one_is_not_attacked(aim):
    swarms = f"Rats 1: at D1, {HOLDS}, swarm, hidden", f"Rats 2: at D1, {HOLDS}, swarm"
    answer = play(drawn("....", f"Ann: at A1, side party, {aim}", *swarms), order="Ann")
    assert told(answer, "Ann")[0] == "moves to C1 and attacks Rats 2."


def test_only_the_one_whose_plan_was_past_the_limit_is_named(monkeypatch):
    monkeypatch.setattr(solving, "MAX_WORK_FOR_A_TURN", 3_000)
    terrain, levels = " ".join(["." * 8] * 8), " ".join(["00000022"] * 8)
    creatures = "Ann: at H2", "Bob: at A1", f"Foe: at H1, {HOLDS}"
    answer = play(drawn(terrain, *creatures, levels=levels, more="[map]\ncliff: 12"), 5, seed=1)
    assert "for Bob, so" in answer.notes[0]
