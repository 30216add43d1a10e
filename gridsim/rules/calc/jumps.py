"""How far and how high a creature jumps, and its odds on one gap or ledge."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import prod
from typing import Any, NamedTuple

from gridsim.base.errors import QueryError
from gridsim.base.words import figure, listed, percent
from gridsim.rules import jumping
from gridsim.rules.abilities import leap_feet, skill_check
from gridsim.rules.arguments import amount, prepared, whole
from gridsim.rules.calc.outcomes import (
    Calculation,
    Outcome,
    by_degree,
    degree_name,
    settled,
    success_chance,
    tallied,
)
from gridsim.rules.checks import FACES, Check, Degree
from gridsim.rules.loading import Rules
from gridsim.rules.result import plain
from gridsim.rules.ruleset import RuleSet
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


class _Try(NamedTuple):
    how: str
    outcomes: tuple[Outcome, ...]
    checks: tuple[Check, ...] = ()
    actions: int | None = None


_MADE = Outcome("It makes the jump.", True)
_TOO_FAR = _Try("beyond it", (Outcome("It cannot make the jump."),))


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
        gap = amount("gap", gap)
        obstacle = f"A gap of {figure(gap)} ft"
        rolls = jumping.long_jump(rules, creature, gap, _across(gap), running)
    elif ledge is not None:
        ledge = whole("ledge", ledge)
        obstacle = f"A ledge of {ledge} ft"
        caught = jumping.catch_ledge(rules, creature, ledge, running)
        rolls = None if caught is None else caught[1]
    elif tricky or tricky_landing:
        raise QueryError("A tricky jump or landing needs a gap or a ledge to be given.")
    else:
        return overview
    if rules.turn.actions and ledge is not None:
        tried = _high_jump(rules, creature, ledge, running)
    elif rolls is None:
        tried = _TOO_FAR
    elif rules.turn.actions:
        tried = _long_jump(rules, creature, rolls)
    else:
        tried = _stretched(rules, creature, rolls, tricky, tricky_landing)
    chance = success_chance(tried.outcomes)
    return replace(
        overview,
        summary=f"{obstacle}, {'running' if running else 'standing'}, is {tried.how}: "
        f"{percent(chance)}.",
        notes=(overview.summary,),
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
        Limit(kind, feet + extra, *_roll_and_chance(jumping.stretch(rules, creature, extra)))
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
    return Jump(
        rules=rules.name,
        summary=f"A Leap goes {long} ft, over a gap of {max(0, long - SQUARE_FEET)} ft; "
        f"or {high} ft up and {across} ft across.",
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
    for feet in range(leap + SQUARE_FEET, creature.speed + 1, SQUARE_FEET):
        check = jumping.long_jump_check(rules, creature, feet)
        if not check.chance:
            break
        yield Limit("Long Jump", feet, *_roll_and_chance((check,)))
    plain_success = rules.actions.high_jump[0]
    for feet in sorted({plain_success, *(up for up, _ in rules.actions.high_jump_critical)}):
        tried = _high_jump(rules, creature, feet, running=True)
        roll = _roll_and_chance(tried.checks)[0] + (", critical" if feet > plain_success else "")
        yield Limit("High Jump", feet, roll, success_chance(tried.outcomes))


def _roll_and_chance(rolls: jumping.Rolls) -> tuple[str, float]:
    checks = rolls or ()
    return listed(check.called for check in checks), prod(check.chance for check in checks)


def _stretched(
    rules: RuleSet, creature: Creature, rolls: tuple[Check, ...], tricky: bool, landing: bool
) -> _Try:
    dc = rules.jumps.tricky_dc
    rolls += (skill_check(rules, creature, "jump", dc),) if tricky and dc else ()
    lands = (skill_check(rules, creature, "landing", dc),) if landing and dc else ()
    if not rolls + lands:
        return _Try("made with no roll", (_MADE,))
    across, upright = _roll_and_chance(rolls)[1], _roll_and_chance(lands)[1]
    outcomes = (
        replace(_MADE, name="success", chance=settled(across * upright)),
        Outcome(
            "It lands prone.", prone=True, name="stumble", chance=settled(across * (1 - upright))
        ),
        Outcome("It falls short.", name="failure", chance=settled(1 - across)),
    )
    how = f"made on {_roll_and_chance(rolls + lands)[0]}"
    return _Try(how, tuple(each for each in outcomes if each.chance), rolls + lands)


def _long_jump(rules: RuleSet, creature: Creature, rolls: tuple[Check, ...]) -> _Try:
    if not rolls:
        return _Try("a Leap (1 action)", (_MADE,), actions=1)
    (check,) = rolls
    leap = leap_feet(rules, creature.speed)

    def outcome(face: int) -> Outcome:
        degree = check.degree(face)
        if check.passes(face):
            return replace(_MADE, name="success")
        if degree >= Degree.SUCCESS:
            return Outcome("It meets the DC, but its total is too short.", name="short")
        prone = degree is Degree.CRITICAL_FAILURE
        effect = f"It only Leaps {leap} ft{', and lands prone' if prone else ''}."
        return Outcome(effect, feet=leap, prone=prone, name=degree_name(degree))

    outcomes = tallied(map(outcome, reversed(FACES)))
    return _Try(f"a Long Jump (2 actions) on {check.called}", outcomes, rolls, 2)


def _high_jump(rules: RuleSet, creature: Creature, ledge: int, running: bool) -> _Try:
    table = rules.actions
    if ledge <= table.leap_up[0]:
        return _Try("a Leap (1 action)", (_MADE,), actions=1)
    if not running or ledge > max(table.high_jump, *table.high_jump_critical)[0]:
        return _TOO_FAR

    def rises(*choices: tuple[int, int]) -> Outcome:
        words = ", or ".join(f"{up} ft up and {across} ft across" for up, across in choices)
        return Outcome(f"It goes {words}.", max(choices)[0] >= ledge, max(choices)[0])

    check = skill_check(rules, creature, "jump", table.high_jump_dc)
    effects = {
        Degree.CRITICAL_SUCCESS: rises(*table.high_jump_critical),
        Degree.SUCCESS: rises(table.high_jump),
        Degree.FAILURE: rises(table.leap_up),
        Degree.CRITICAL_FAILURE: Outcome("It falls prone where it stands.", prone=True),
    }
    return _Try(
        f"a High Jump (2 actions) on {check.called}", by_degree(check, effects), (check,), 2
    )
