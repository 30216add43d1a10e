"""Random scenes: every turn is legal, and a lone runner does as well as its plan."""

from dataclasses import replace
from itertools import combinations, islice
from math import sqrt

import pytest

from gridsim import Creature, NoRoute, Pathfinder, SquareError, parse_map, play, race
from gridsim.rounds import targets
from gridsim.rules.costing.creatures import presence
from gridsim.world.squares import Square
from tests.brute.referee import random_fight, watch
from tests.brute.scenes import name, random_scene

RUNS = 400


@pytest.mark.parametrize(("crowd", "first"), [(8, 20), (0, 100)])
def test_every_turn_is_legal(crowd, first, monkeypatch):
    monkeypatch.setattr(targets, "_CROWD", crowd)
    watched = (each.turn for seed in range(first, first + 100) for each in watch(seed, runs=1))
    with_rolls = (turn for turn in watched if turn and turn.rolled)
    assert len(list(islice(with_rolls, 2))) == 2  # and all the turns on the way to those


@pytest.mark.parametrize(
    "seed", [seed for seed in range(100, 130) if len(random_fight(seed)[0].sides) > 1][:12]
)
def test_no_two_end_in_one_square_but_by_a_fall_or_the_rules(seed):
    map, scene = random_fight(seed)
    answer = play(map, runs=1, rounds=4, seed=seed, **scene.engine_choices())
    standing, fallen = {each.name: each for each in map.creatures if each.enters == 1}, set()
    for turn in (turn for turns in answer.story for turn in turns):
        standing[turn.who] = turn.after
        if "failing" in turn.words or "part way" in turn.words:
            fallen.add(turn.who)
        for one, other in combinations(standing.values(), 2):
            together = one.altitude == other.altitude and {*one.squares} & {*other.squares}
            shares = any(
                presence(answer.rules, *two).shares for two in ((one, other), (other, one))
            )
            assert not together or shares or fallen & {one.name, other.name}


def lone_runner(seed):
    """The plan and the race, or None if there is no plan."""
    scene = random_scene(seed, ("heights", "gaps", "pits", "checks", "doors", "prone"))
    me = Creature(name="Me", at=Square(*scene.start), **scene.creature)
    map, ruling = replace(parse_map(scene.text()), creatures=(me,)), scene.engine_choices()
    finder = Pathfinder(map, "Me", **ruling)
    try:
        plan = finder.plan("Me", name(scene.goal), dash=not finder.rules.turn.actions)
    except (NoRoute, SquareError):
        return None
    return plan, race(map, name(scene.goal), runs=RUNS, rounds=6, seed=seed, **ruling)


def test_a_lone_runner_arrives_as_its_plan_says():
    pairs = list(filter(None, map(lone_runner, range(16))))
    assert sum(not plan.is_sure for plan, _ in pairs) >= 3
    for plan, raced in pairs:
        for turn, share in enumerate(raced.arrives_by["Me"], 1):
            chance = plan.chance_by(turn)
            assert abs(share - chance) <= 4 * sqrt(chance * (1 - chance) / RUNS) + 1 / RUNS
