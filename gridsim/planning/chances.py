"""The odds of an attempt at a route: worked out exactly, or played with dice."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import accumulate
from random import Random
from typing import NamedTuple

import numpy as np

from gridsim.base.errors import LimitError
from gridsim.base.limits import MAX_SIMULATED_ACTS, MAX_TURNS
from gridsim.planning.answers.odds import Odds
from gridsim.planning.answers.route import Route
from gridsim.planning.attempt import Act, Attempt, Position, Wound
from gridsim.rules.dice.checks import FACES, Check
from gridsim.rules.dice.damage import distribution

_NEGLIGIBLE = 1e-13
_PLACES = 12  # decimal places, beyond which sums of chances are only rounding
_MOST_UNKNOWNS = 3_000
_LONGEST_STORY = 200  # lines


class _Turn(NamedTuple):
    """What comes of one turn from some position."""

    onwards: dict[Position, float]
    totals: np.ndarray  # the chances of arriving, of arriving prone and of being lost; the damage


class _Unrolled(Exception):
    """An act wants one more roll than it has been given."""


def exact_odds(route: Route) -> Odds:
    """Follows every way that the dice can fall, turn by turn."""
    attempt = Attempt(route)
    branches = cache(lambda at: list(_branches(_replayer(attempt), attempt, at)))
    turn_from = cache(lambda at: _turn(branches, at))

    alive = {attempt.start: 1.0}
    by_turn: list[np.ndarray] = []
    while sum(alive.values()) > _NEGLIGIBLE and len(by_turn) < route.turns + MAX_TURNS:
        onwards: dict[Position, float] = defaultdict(float)
        by_turn.append(np.dot(list(alive.values()), [turn_from(at).totals for at in alive]))
        for at, chance in alive.items():
            for then, share in turn_from(at).onwards.items() if chance > _NEGLIGIBLE**2 else ():
                onwards[then] += chance * share
        alive = onwards

    table = np.array(by_turn)
    totals, turns = table.sum(axis=0), table[:, 0] @ np.arange(1, len(table) + 1)
    if sum(alive.values()) > _NEGLIGIBLE:
        later, wait = _remainder(turn_from, alive)
        totals, turns = totals + later, turns + wait + len(table) * later[0]
    arrived, prone, lost, damage = totals.tolist()
    arrived_by = [round(chance, _PLACES) for chance in table[:, 0].cumsum().tolist()]
    while len(arrived_by) > max(1, route.turns) and arrived_by[-1] == arrived_by[-2]:
        arrived_by.pop()
    arrived_by += arrived_by[-1:] * (route.turns - len(arrived_by))
    expected = round(float(turns) / arrived, _PLACES - 2) * bool(route.steps) if arrived else None
    return Odds(
        route, tuple(arrived_by), expected, *(round(x, _PLACES) for x in (lost, damage, prone))
    )


def simulated_odds(route: Route, runs: int, seed: int | None) -> Odds:
    """Plays the route this many times, and tells the story of the first."""
    attempt, dice = Attempt(route), Random(seed)
    replay = _replayer(attempt)
    arrivals: Counter[int] = Counter()
    story: list[str] = []
    damage = prone = acts = 0
    for run in range(runs):
        act, turn = Act(attempt.start), 1
        while act.ending not in ("arrived", "lost"):
            turn += act.ending == "turn"
            at = act.position
            rolls: list[tuple[Check, int]] = []
            while isinstance(outcome := replay(at, tuple(face for _, face in rolls)), Check):
                rolls.append((outcome, dice.choice(FACES)))
            act = outcome
            hurt = sum(_rolled(wound, dice) for wound in act.wounds)
            damage += hurt
            if run == 0 and len(story) < _LONGEST_STORY:
                story += (f"Turn {turn}: {line}." for line in _told(act, rolls, hurt))
            acts += 1
            if acts > MAX_SIMULATED_ACTS:
                raise LimitError(
                    f"The simulation is past {MAX_SIMULATED_ACTS:,} steps. Ask for fewer runs, "
                    "or for the exact odds."
                )
        if act.ending == "arrived":
            arrivals[turn] += 1
            prone += act.position.state.prone
    last = max(1, route.turns, *arrivals)
    arrived_by = tuple(
        count / runs for count in accumulate(arrivals[turn] for turn in range(1, last + 1))
    )
    arrived = arrivals.total()
    expected = sum(arrivals.elements()) / arrived * bool(route.steps) if arrived else None
    never = (runs - arrived) / runs
    return Odds(route, arrived_by, expected, never, damage / runs, prone / runs, runs, tuple(story))


Replay = Callable[[Position, tuple[int, ...]], Act | Check]


def _replayer(attempt: Attempt) -> Replay:
    """The act that follows from some faces of the die, or the check that wants the next one."""

    @cache
    def replay(at: Position, faces: tuple[int, ...]) -> Act | Check:
        left = list(faces)

        def roll(check: Check) -> int:
            if not left:
                raise _Unrolled(check)
            return left.pop(0)

        try:
            return attempt.act(at, roll)
        except _Unrolled as unrolled:
            check: Check = unrolled.args[0]
            return check

    return replay


def _branches(
    replay: Replay, attempt: Attempt, at: Position, faces: tuple[int, ...] = ()
) -> Iterator[tuple[float, Act]]:
    outcome = replay(at, faces)
    if isinstance(outcome, Act):
        yield 1.0, outcome
        return
    alike = defaultdict(list)
    for face in FACES:
        alike[attempt.outlook(outcome, face)].append(face)
    for group in alike.values():
        for chance, act in _branches(replay, attempt, at, (*faces, group[0])):
            yield chance * len(group) / len(FACES), act


def _turn(branches: Callable[[Position], list[tuple[float, Act]]], start: Position) -> _Turn:
    onwards: dict[Position, float] = defaultdict(float)
    arrived = prone = lost = damage = 0.0
    acting = {start: 1.0}
    while acting:
        still: dict[Position, float] = defaultdict(float)
        for at, reached in acting.items():
            for share, act in branches(at):
                chance = reached * share
                damage += chance * sum(map(_average, act.wounds))
                if act.ending == "arrived":
                    arrived += chance
                    prone += chance * act.position.state.prone
                elif act.ending == "lost":
                    lost += chance
                else:
                    (onwards if act.ending else still)[act.position] += chance
        acting = still
    return _Turn(onwards, np.array([arrived, prone, lost, damage]))


def _remainder(
    turn_from: Callable[[Position], _Turn], alive: dict[Position, float]
) -> tuple[np.ndarray, float]:
    """The totals of all turns still to come, and the turns until arrival times its chance."""
    positions, numbers = list(alive), {at: number for number, at in enumerate(alive)}
    for at in positions:  # which grows as new ones are met
        for then in turn_from(at).onwards:
            if numbers.setdefault(then, len(positions)) == len(positions):
                positions.append(then)
    staying = np.identity(min(len(positions), _MOST_UNKNOWNS))
    if len(positions) <= _MOST_UNKNOWNS:
        for at in positions:
            for then, chance in turn_from(at).onwards.items():
                staying[numbers[at], numbers[then]] -= chance
    if len(positions) > _MOST_UNKNOWNS or np.linalg.cond(staying, 1) > 1e9:
        raise LimitError(
            "This route fails so often that its odds cannot be worked out exactly: it would "
            "take many thousands of turns. Ask for one with less risk."
        )
    totals = np.linalg.solve(staying, np.array([turn_from(at).totals for at in positions]))
    waits = np.linalg.solve(staying, totals[:, 0])
    chances = np.array(list(alive.values()))
    return chances @ totals[: len(alive)], float(chances @ waits[: len(alive)])


@cache
def _average(wound: Wound) -> float:
    if not wound.halved and wound.dice.bonus >= 0:
        return wound.dice.average
    chances = distribution(wound.dice, halved=wound.halved)
    return sum(amount * chance for amount, chance in chances.items())


def _rolled(wound: Wound, dice: Random) -> int:
    number, sides, bonus = wound.dice
    return max(0, sum(dice.randint(1, sides) for _ in range(number)) + bonus) // (1 + wound.halved)


def _told(act: Act, rolls: Sequence[tuple[Check, int]], hurt: int) -> Iterator[str]:
    for check, face in rolls:
        result = "passes" if check.passes(face) else "fails"
        if check.degrees:
            result = check.degree(face).name.lower().replace("_", " ")
        total = face + check.modifier
        yield f"{check.skill} DC {check.dc}: rolls {face}{check.modifier:+} = {total}, {result}"
    words = act.words
    if act.ending == "arrived":
        words = "arrives prone" if act.position.state.prone else "arrives"
    if words:
        yield words + (f", taking {hurt} damage" if hurt else "")
