"""Trying until it works: the multiple attack penalty, and how many actions it takes."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from gridsim.base.limits import MAX_ACTIONS
from gridsim.base.numbers import whole_number
from gridsim.base.words import counted, listed, percent
from gridsim.calc.outcomes import Calculation, Outcome, settled, success_chance
from gridsim.rules.outcomes import Effect
from gridsim.rules.turns.model import Turns

Action = Callable[[int], tuple[Outcome, ...]]  # how a try turns out, given what is added to it


@dataclass(frozen=True)
class Try:
    """One of a turn's attacks."""

    attack: int
    penalty: int
    chance: float


@dataclass(frozen=True, repr=False, kw_only=True)
class Attempt(Calculation):
    """A Shove, a Force Open or an Escape."""

    dc: int | None  # None in a contest, or with no roll
    chance: float  # of this try
    penalty: int  # this try's multiple attack penalty
    tries: tuple[Try, ...]  # each attack of a turn
    chance_this_turn: float  # with this try and every action left after it
    expected_actions: float | None  # tries until one works; None if that may never come


class _Turn(NamedTuple):
    """A turn of tries: how many are made on average, and the chances of needing another turn."""

    tries: Fraction
    unjammed: Fraction
    jammed: Fraction


def attempt(
    turns: Turns, action: Action, heading: str, dc: int | None, attack: int, free_hand: bool
) -> Attempt:
    """The odds of an action made as this attack of the turn, and then again until it works."""
    before = whole_number("attack", attack, 1, MAX_ACTIONS) - 1
    penalties = [turns.attack_penalty(each, free_hand) for each in range(turns.legs_a_turn)]
    penalty, jam = turns.attack_penalty(before, free_hand), turns.rules.actions.jam_penalty
    outcomes = action(penalty)
    chance = success_chance(outcomes)
    tries = tuple(
        Try(number, each, success_chance(action(each))) for number, each in enumerate(penalties, 1)
    )
    first = _turn(action, [penalty, *penalties[before + 1 :]], jam, jammed=False)
    this_turn = settled(float(1 - first.unjammed - first.jammed))
    expected = _expected_tries(first, *(_turn(action, penalties, jam, on) for on in (False, True)))
    notes = []
    if len(tries) > 1 and tries[0].chance > 0 and tries[-1].chance < 1:
        each_try = listed(f"{percent(each.chance)} at {each.penalty:+}" for each in tries)
        notes.append(f"A turn's attacks succeed {each_try}.")
        notes.append(f"Trying with every action left this turn: {percent(this_turn)}.")
    if expected is None:
        notes.append("It may never succeed." if tries[0].chance else "It cannot succeed.")
    elif chance < 1:
        notes.append(f"On average it takes {counted(expected, 'action')}.")
    with_penalty = f", at {penalty} for attack {before + 1} of the turn" if penalty else ""
    return Attempt(
        rules=turns.rules.name,
        summary=f"{heading}{with_penalty}: {percent(chance)}.",
        outcomes=outcomes,
        notes=tuple(notes),
        dc=dc,
        chance=chance,
        penalty=penalty,
        tries=tries,
        chance_this_turn=this_turn,
        expected_actions=expected,
    )


def _turn(action: Action, penalties: list[int], jam: int, jammed: bool) -> _Turn:
    """Play out a turn. `trying` is the chance of still being at it, by whether it is jammed."""
    trying = {jammed: Fraction(1), not jammed: Fraction(0)}
    tries = stopped = Fraction(0)
    for penalty in penalties:
        tries += trying[False] + trying[True]
        after = dict.fromkeys(trying, Fraction(0))
        for is_jammed, so_far in trying.items():
            for outcome in action(penalty - jam * is_jammed):
                # Chances are in 400ths at the finest, so this recovers them exactly.
                chance = so_far * Fraction(outcome.chance).limit_denominator(400)
                if outcome.setback is Effect.STALL:
                    stopped += chance
                elif not outcome.succeeds:
                    after[is_jammed or outcome.setback is Effect.JAM] += chance
        trying = after
    trying[jammed] += stopped
    return _Turn(tries, trying[False], trying[True])


def _expected_tries(first: _Turn, fresh: _Turn, jammed: _Turn) -> float | None:
    if first.unjammed and fresh.unjammed == 1:
        return None
    # How many later turns begin unjammed, and then how many jammed, on average.
    fresh_turns = first.unjammed and first.unjammed / (1 - fresh.unjammed)
    ever_jammed = first.jammed + fresh_turns * fresh.jammed
    if ever_jammed and jammed.jammed == 1:
        return None
    jammed_turns = ever_jammed and ever_jammed / (1 - jammed.jammed)
    return float(first.tries + fresh_turns * fresh.tries + jammed_turns * jammed.tries)
