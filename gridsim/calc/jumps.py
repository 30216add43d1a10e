"""How far and how high a creature jumps, and its odds on one gap or ledge."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from gridsim.base.errors import QueryError
from gridsim.base.limits import MAX_FEET
from gridsim.base.numbers import amount, whole_number
from gridsim.base.words import figure, percent
from gridsim.calc.jump_rolls import TOO_FAR, high_jump, long_jump, roll_and_chance, stretched
from gridsim.calc.outcomes import (
    Calculation,
    success_chance,
)
from gridsim.rules.arguments import prepared
from gridsim.rules.costing import jumping
from gridsim.rules.costing.abilities import leap_feet
from gridsim.rules.dice.checks import Check
from gridsim.rules.result import plain
from gridsim.rules.sets.loading import Rules
from gridsim.rules.sets.schema import RuleSet
from gridsim.world.creature import Creature
from gridsim.world.squares import SQUARE_FEET


@dataclass(frozen=True)
class Limit:
    """One jump that the creature might make."""

    kind: str
    feet: int
    roll: str = ""
    chance: float = 1.0


@dataclass(frozen=True, repr=False, kw_only=True)
class Jump(Calculation):
    """What a creature can jump. The last three fields are about the gap or ledge, if one is set."""

    long: int  # feet with no roll: the gap cleared, or under actions the length of a Leap
    high: int  # feet risen with no roll
    reach: float | None  # of its hands at the top of that jump; None under actions
    limits: tuple[Limit, ...]
    chance: float | None = None  # that every check passes
    checks: tuple[Check, ...] = ()
    actions: int | None = None  # that it takes, where a turn is actions

    def to_rows(self) -> list[dict[str, Any]]:
        return super().to_rows() if self.outcomes else list(map(plain, self.limits))

    def _shown_rows(self) -> list[dict[str, Any]]:
        return super()._shown_rows() if self.outcomes else self.to_rows()


def jump(
    creature: Creature | None = None,
    *,
    gap: float | None = None,
    ledge: int | None = None,
    standing: bool = False,
    tricky: bool = False,
    tricky_landing: bool = False,
    rules: Rules = None,
    **numbers: Any,
) -> Jump:
    """What the creature can jump, or its odds on a `gap` so wide or a `ledge` so high."""
    rules, creature = prepared(rules, creature, numbers)
    running = not standing
    overview = (_leaps if rules.turn.actions else _jumps)(rules, creature, running)
    if gap is not None and ledge is not None:
        raise QueryError("Give a gap or a ledge, not both.")
    if gap is not None:
        gap = amount("gap", gap, 0, MAX_FEET)
        obstacle = f"A gap of {figure(gap)} ft"
        rolls = jumping.long_jump(rules, creature, gap, _across(gap), running)
    elif ledge is not None:
        ledge = whole_number("ledge", ledge)
        obstacle = f"A ledge of {ledge} ft"
        caught = jumping.catch_ledge(rules, creature, ledge, running)
        rolls = None if caught is None else caught[1]
    elif tricky or tricky_landing:
        raise QueryError("A tricky jump or landing needs a gap or a ledge to be given.")
    else:
        return overview
    notes = [overview.summary]
    if gap and rolls is not None and not rules.turn.actions:
        feet = _across(gap) + rules.jumps.run_up * running
        free = creature.speed * (1 + creature.bonus_dash)
        too_slow = feet > free + creature.speed
        dash = ", more than it has" if too_slow else ", so it must Dash" if feet > free else ""
        run_up = ", run-up included" * running
        notes.append(f"It takes {feet} ft of one turn's movement{run_up}{dash}.")
        rolls = None if too_slow else rolls
    if (tricky or tricky_landing) and (rules.turn.actions or not rules.jumps.tricky_dc):
        notes.append("These rules ask no more of a tricky jump or landing.")
    if rules.turn.actions and ledge is not None:
        tried = high_jump(rules, creature, ledge, running)
    elif rolls is None:
        tried = TOO_FAR
    elif rules.turn.actions:
        tried = long_jump(rules, creature, rolls)
    else:
        tried = stretched(rules, creature, rolls, tricky, tricky_landing)
    chance = success_chance(tried.outcomes)
    return replace(
        overview,
        summary=f"{obstacle}, {'running' if running else 'standing'}, is {tried.how}: "
        f"{percent(chance)}.",
        notes=tuple(notes),
        outcomes=tried.outcomes,
        chance=chance,
        checks=tried.checks,
        actions=tried.actions,
    )


def _across(gap: float) -> int:
    """The feet from the square before a gap to the square beyond it."""
    return jumping.whole_squares(gap) + SQUARE_FEET


def _jumps(rules: RuleSet, creature: Creature, running: bool) -> Jump:
    long = jumping.jump_length(rules, creature, running)
    high = jumping.jump_height(rules, creature, running)
    reach = high + jumping.arm_reach(rules, creature)
    limits = [
        Limit(kind, feet + extra, *roll_and_chance(jumping.stretch(rules, creature, extra)))
        for kind, feet in (("long jump", long), ("high jump", high))
        for extra in range(len(rules.jumps.stretch_dcs) + 1)
    ]
    start = f"After a run-up of {rules.jumps.run_up} ft" if running else "From standing"
    return Jump(
        rules=rules.name,
        summary=f"{start} it clears {long} ft, or rises {high} ft to reach {figure(reach)} ft.",
        long=long,
        high=high,
        reach=reach,
        limits=tuple(limits),
    )


def _leaps(rules: RuleSet, creature: Creature, running: bool) -> Jump:
    long, (high, across) = leap_feet(rules, creature.speed), rules.actions.leap_up
    along = f"{long} ft, over a gap of {long - SQUARE_FEET} ft; or" if long else "only"
    return Jump(
        rules=rules.name,
        summary=f"A Leap goes {along} {high} ft up and {across} ft across.",
        notes=("Lengths are to the landing square, so a gap is 5 ft less.",),
        long=long,
        high=high,
        reach=None,
        limits=(
            Limit("Leap", long),
            Limit("Leap up", high),
            *(_running_leaps(rules, creature, long) if running else ()),
        ),
    )


def _running_leaps(rules: RuleSet, creature: Creature, leap: int) -> Iterator[Limit]:
    for feet in range(max(leap, SQUARE_FEET) + SQUARE_FEET, creature.speed + 1, SQUARE_FEET):
        check = jumping.long_jump_check(rules, creature, feet)
        if not check.chance:
            break
        yield Limit("Long Jump", feet, *roll_and_chance((check,)))
    plain_success = rules.actions.high_jump[0]
    for feet in sorted({plain_success, *(up for up, _ in rules.actions.high_jump_critical)}):
        tried = high_jump(rules, creature, feet, running=True)
        roll = roll_and_chance(tried.checks)[0] + (", critical" if feet > plain_success else "")
        yield Limit("High Jump", feet, roll, success_chance(tried.outcomes))
