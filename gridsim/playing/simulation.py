"""A policy played with dice."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from gridsim.base.errors import LimitError
from gridsim.base.limits import MAX_SIMULATED_TURNS
from gridsim.playing.events import event, roll_told
from gridsim.playing.policy import Branch, Policy
from gridsim.rules.dice.damage import Wound, distribution
from gridsim.search.best_play.tables import PRONE, TURNS

_LONGEST_STORY = 200  # lines


class Tally(NamedTuple):
    arrivals: Counter[int]  # by turn
    prone: int
    damage: int
    story: tuple[str, ...]  # of the first run


def simulate(policy: Policy, runs: int, seed: int | None) -> Tally:
    """The first run is told roll by roll. The rest are rolled together, so many take no longer."""
    dice = np.random.default_rng(None if seed is None else abs(seed))
    arrivals, prone, damage, story = _first_run(policy, dice)
    taken = np.zeros(policy.chance.shape, np.int64)
    turns = policy.turn_by_turn(
        runs - 1, lambda runs, at: dice.multinomial(runs.astype(int), policy.chance[at]), taken
    )
    for turn, (arrived, lying, playing) in enumerate(turns, 1):
        arrivals[turn] += int(arrived)
        prone += int(lying)
        _check_length(turn)
        if not playing:
            break
    for position in np.flatnonzero(taken.any(axis=1)).tolist():
        for branch in policy.branches(position):
            damage += _damage(branch, int(taken[position, branch.slot]), dice)
    return Tally(+arrivals, prone, damage, story)


def _first_run(policy: Policy, dice: "np.random.Generator") -> Tally:
    position, turn, damage = 0, 1, 0
    story: list[str] = []
    while not policy.is_over[position]:
        branches = policy.branches(position)
        branch = branches[dice.choice(len(branches), p=[each.chance for each in branches])]
        hurt = _damage(branch, 1, dice)
        if len(story) < _LONGEST_STORY:
            for words in _told(policy, position, branch, hurt, dice):
                line = f"Turn {turn}: {words}."
                # Of the squares that it only walks through, the last says it all.
                walking = re.compile(rf"Turn {turn}: reaches [^,]*")
                if story and walking.fullmatch(story[-1]) and walking.fullmatch(line):
                    story.pop()
                story.append(line)
        position, turn, damage = branch.then, turn + branch.turns, damage + hurt
        _check_length(turn)
    if not policy.has_arrived(position):
        return Tally(Counter(), 0, damage, (*story, f"Turn {turn}: has no way on."))
    turn = max(1, turn - 1 + int(policy.worth[position, TURNS]))
    prone = int(policy.worth[position, PRONE])
    return Tally(
        Counter([turn]), prone, damage, (*story, f"Turn {turn}: arrives{' prone' * prone}.")
    )


def _told(
    policy: Policy, position: int, branch: Branch, hurt: int, dice: "np.random.Generator"
) -> Iterator[str]:
    for check, faces in (*branch.result.rolls, *branch.landing.rolls):
        yield roll_told(check, int(dice.choice(faces)))
    if words := event(policy, position, branch):
        yield words + f", taking {hurt} damage" * bool(hurt)


def _damage(branch: Branch, times: int, dice: "np.random.Generator") -> int:
    def rolled(wound: Wound, times: int) -> int:
        chances = distribution(wound.dice, halved=wound.halved)
        return int(dice.multinomial(times, list(chances.values())) @ list(chances))

    endings = branch.piece.endings if branch.result.made and branch.piece.damage else ()
    counts = dice.multinomial(times, [each.chance for each in endings]) if endings else ()
    hurts = (*zip(endings, counts, strict=True), (branch.landing, times))
    return sum(rolled(wound, count) for landing, count in hurts for wound in landing.wounds)


def _check_length(turn: int) -> None:
    if turn > MAX_SIMULATED_TURNS:
        raise LimitError(
            f"The simulation is past {MAX_SIMULATED_TURNS:,} turns. Ask for a route with less "
            "risk, or for the exact odds."
        )
