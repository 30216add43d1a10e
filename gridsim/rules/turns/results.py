"""All that can come of one way of making a move, once its rolls are made."""

from collections.abc import Iterator
from functools import lru_cache
from math import prod
from typing import NamedTuple

from gridsim.rules.costing.moves import Kind, Move
from gridsim.rules.dice.checks import Check, Purpose, Roll
from gridsim.rules.outcomes import FURTHER, PASSED, Consequence, Effect, outcomes_of
from gridsim.rules.turns.model import State, Transition, Turns, diagonal_extra

AIRBORNE = (Kind.JUMP, Kind.LEDGE, Kind.DROP)


class Result(NamedTuple):
    """Where a fall leads is the map's to say, so some results are only for some edges."""

    paid: Transition  # the state that it leaves, and the feet and legs that it really takes
    made: bool = True  # whether the creature gets to the move's end, and takes its damage
    rolls: tuple[Roll, ...] = ()
    failed: Check | None = None  # the last roll that did...
    outcome: Consequence = PASSED  # ...and what came of it, or of a critical success
    falls: bool = False  # where the map says that this failure does
    beside_a_drop: bool | None = None  # only for an edge that is, or is not
    short: int | None = None  # only for a jump that, failed, comes down so many squares on

    @property
    def chance(self) -> float:
        return prod([roll.chance for roll in self.rolls])


def results(turns: Turns, state: State, move: Move, taken: Transition) -> Iterator[Result]:
    """Best first. The rolls are made in order, until one keeps the move from being made."""
    checks, so_far = taken.closing + taken.checks, Result(taken)
    return _rolled(turns, state, move, so_far, checks) if checks else iter((so_far,))


@lru_cache(maxsize=1024)
def lying(state: State) -> State:
    """A creature that is down has no descent left to roll for."""
    return state._replace(prone=True, rushed=0, careful=False)


def _rolled(
    turns: Turns, state: State, move: Move, so_far: Result, checks: tuple[Check, ...]
) -> Iterator[Result]:
    rest = checks[1:]
    for outcome, roll in outcomes_of(turns.rules, checks[0]).items():
        for result in _after(turns, state, move, so_far, outcome, roll):
            if rest and result.made and outcome.effect is not Effect.STALL and not result.falls:
                yield from _rolled(turns, state, move, result, rest)
            else:
                yield result


def _after(
    turns: Turns, state: State, move: Move, so_far: Result, outcome: Consequence, roll: Roll
) -> Iterator[Result]:
    """`so_far` is made, and has no fall."""
    check, taken, rolls = roll.check, so_far.paid, (*so_far.rolls, roll)
    if outcome in (PASSED, FURTHER):
        result = Result(taken, True, rolls, *so_far[3:])
        if outcome.effect is Effect.GO_FURTHER and (feet := turns.further(check)):
            further = taken._replace(state=taken.state._replace(further=feet))
            result = result._replace(paid=further, outcome=outcome)
        yield result
        return

    def unmade(paid: Transition, falls: bool = False, short: int | None = None) -> Result:
        return Result(paid, False, rolls, check, outcome, falls, so_far.beside_a_drop, short)

    if check.purpose is Purpose.RUSH:
        yield unmade(Transition(lying(state)))
        return
    if outcome.effect in (Effect.HOLD, Effect.JAM):
        yield unmade(turns.held(state, taken))
        return
    if outcome.effect is Effect.FALL_SHORT:
        for squares in range(move.squares):
            yield unmade(_fallen_short(state, move, taken, squares), True, squares)
        return
    result = Result(taken, True, rolls, check, outcome, *so_far[5:])
    landed = move.kind in AIRBORNE  # before the ground's own checks are made
    if outcome.effect is Effect.STALL:
        before = state._replace(prone=state.prone or so_far.outcome.prone)
        stalled = turns.stalled(taken.state if landed else before, taken)
        result = result._replace(paid=stalled, made=landed)
    if outcome.falls:
        off = result.paid._replace(state=result.paid.state._replace(stretch=(), rushed=0))
        fallen = result._replace(
            paid=off, made=landed, falls=True, outcome=outcome._replace(prone=False)
        )
        if check.purpose is Purpose.CLIMB:  # which always has a foot, if only where it stands
            yield fallen
            return
        yield fallen._replace(beside_a_drop=True)
        result = result._replace(beside_a_drop=False)
    if outcome.prone:
        result = result._replace(paid=result.paid._replace(state=lying(result.paid.state)))
    yield result


def _fallen_short(state: State, move: Move, taken: Transition, squares: int) -> Transition:
    """It pays for the squares that it enters, or if there are none for the whole jump."""
    odd, feet = taken.state.odd, taken.feet
    if squares and taken.way:
        part = move._replace(diagonals=squares) if move.diagonals > squares else move
        extra, odd = diagonal_extra(state.odd, part)
        feet = taken.way.feet / move.squares * squares + extra
    after = taken.state._replace(prone=False, stretch=() if squares else state.stretch, odd=odd)
    return Transition(after, taken.way, feet, *taken[3:])
