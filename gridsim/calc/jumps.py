"""How far and how high a creature jumps, and its odds on one gap or ledge."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from gridsim.base.errors import QueryError
from gridsim.base.limits import MAX_FEET
from gridsim.base.numbers import amount, whole_number
from gridsim.base.words import figure, listed, percent
from gridsim.calc.outcomes import (
    Calculation,
    Outcome,
    degree_name,
    on_roll,
    success_chance,
    tallied,
    turns_of,
)
from gridsim.rules.costing import jumping
from gridsim.rules.costing.abilities import leap_feet, skill_check
from gridsim.rules.dice.checks import FACES, Check, Degree, Purpose
from gridsim.rules.dice.risk import chance_of
from gridsim.rules.outcomes import PASSED, Effect, outcome_of, outcomes_of
from gridsim.rules.readout import as_data
from gridsim.rules.sets.loading import Rules
from gridsim.rules.turns.model import Turns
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
        return super().to_rows() if self.outcomes else list(map(as_data, self.limits))

    def _shown_rows(self) -> list[dict[str, Any]]:
        return super()._shown_rows() if self.outcomes else self.to_rows()


class _Try(NamedTuple):
    """The ways that one jump at a gap or a ledge can turn out."""

    how: str
    outcomes: tuple[Outcome, ...]
    checks: tuple[Check, ...] = ()
    actions: int | None = None
    notes: tuple[str, ...] = ()


_MADE = Outcome("It makes the jump.", True)
_MISSES = {
    Effect.PROCEED: Outcome("It lands prone.", name="stumble"),
    Effect.FALL_SHORT: Outcome("It falls short.", name="failure"),
}
_LEAP = _Try("a Leap (1 action)", (_MADE,), actions=1)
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
    turns = turns_of(rules, creature, numbers)
    asked = {Purpose.JUMP: tricky, Purpose.LANDING: tricky_landing}
    kind = _Leaps if turns.in_actions else _Jumps
    jumper = kind(turns, not standing, [purpose for purpose in asked if asked[purpose]])
    overview = jumper.overview()
    if gap is not None and ledge is not None:
        raise QueryError("Give a gap or a ledge, not both.")
    if gap is not None:
        gap = amount("gap", gap, 0, MAX_FEET)
        obstacle, tried = f"A gap of {figure(gap)} ft", jumper.gap(gap)
    elif ledge is not None:
        ledge = whole_number("ledge", ledge)
        obstacle, tried = f"A ledge of {ledge} ft", jumper.ledge(ledge)
    elif jumper.tricky:
        raise QueryError("A tricky jump or landing needs a gap or a ledge to be given.")
    else:
        return overview
    notes = [overview.summary, *tried.notes]
    if jumper.tricky and (turns.in_actions or not turns.rules.jumps.tricky_dc):
        notes.append("These rules ask no more of a tricky jump or landing.")
    chance = success_chance(tried.outcomes)
    return replace(
        overview,
        summary=f"{obstacle}, {'standing' if standing else 'running'}, is {tried.how}: "
        f"{percent(chance)}.",
        notes=tuple(notes),
        outcomes=tried.outcomes,
        chance=chance,
        checks=tried.checks,
        actions=tried.actions,
    )


class _Jumper:
    def __init__(self, turns: Turns, running: bool, tricky: list[Purpose]) -> None:
        self.turns, self.rules, self.creature = turns, turns.rules, turns.creature
        self.running, self.tricky = running, tricky


class _Jumps(_Jumper):
    """Fifth edition: a jump has a set length, which a roll may stretch."""

    def overview(self) -> Jump:
        rules, creature = self.rules, self.creature
        long = jumping.jump_length(rules, creature, self.running)
        high = jumping.jump_height(rules, creature, self.running)
        reach = high + jumping.arm_reach(rules, creature)
        limits = tuple(
            _limit(kind, feet + extra, jumping.stretch(rules, creature, extra) or ())
            for kind, feet in (("long jump", long), ("high jump", high))
            for extra in range(len(rules.jumps.stretch_dcs) + 1)
        )
        start = f"After a run-up of {rules.jumps.run_up} ft" if self.running else "From standing"
        summary = f"{start} it clears {long} ft, or rises {high} ft to reach {figure(reach)} ft."
        return Jump(
            rules=rules.name, summary=summary, long=long, high=high, reach=reach, limits=limits
        )

    def gap(self, gap: float) -> _Try:
        rolls = jumping.long_jump(self.rules, self.creature, gap, _across(gap), self.running)
        if not gap or rolls is None:
            return self._rolled(rolls)
        feet = _across(gap) + self.rules.jumps.run_up * self.running
        free = self.creature.speed * self.turns.speeds
        too_slow = feet > free + self.creature.speed
        dash = ", more than it has" if too_slow else ", so it must Dash" if feet > free else ""
        run_up = ", run-up included" * self.running
        note = f"It takes {feet} ft of one turn's movement{run_up}{dash}."
        return self._rolled(None if too_slow else rolls)._replace(notes=(note,))

    def ledge(self, height: int) -> _Try:
        caught = jumping.catch_ledge(self.rules, self.creature, height, self.running)
        return self._rolled(caught and caught[1])

    def _rolled(self, checks: jumping.Rolls) -> _Try:
        if checks is None:
            return _TOO_FAR
        if dc := self.rules.jumps.tricky_dc:
            checks += tuple(skill_check(self.rules, self.creature, why, dc) for why in self.tricky)
        if not checks:
            return _Try("made with no roll", (_MADE,))
        outcomes = [replace(_MADE, name="success", chance=chance_of(checks))]
        for passed, check in reversed(list(enumerate(checks))):
            for does, roll in outcomes_of(self.rules, check).items():
                if does != PASSED:
                    chance = chance_of(checks[:passed]) * roll.chance
                    outcomes.append(replace(_MISSES[does.effect], prone=does.prone, chance=chance))
        return _Try(f"made on {listed(each.called for each in checks)}", tallied(outcomes), checks)


class _Leaps(_Jumper):
    """Pathfinder: a Leap needs no roll, and anything more is a Long Jump or a High Jump."""

    def overview(self) -> Jump:
        table = self.rules.actions
        long, (high, across) = leap_feet(self.rules, self.creature.speed), table.leap_up
        limits = [Limit("Leap", long), Limit("Leap up", high)]
        if self.running:
            least = max(long, SQUARE_FEET) + SQUARE_FEET
            for feet in range(least, self.creature.speed + 1, SQUARE_FEET):
                check = jumping.long_jump_check(self.rules, self.creature, feet)
                if not check.chance:
                    break
                limits.append(_limit("Long Jump", feet, (check,)))
            for feet in sorted({up for up, _ in (table.high_jump, *table.high_jump_critical)}):
                tried = self.ledge(feet)
                roll = listed(check.called for check in tried.checks)
                roll += ", critical" if feet > table.high_jump[0] else ""
                limits.append(Limit("High Jump", feet, roll, success_chance(tried.outcomes)))
        along = f"{long} ft, over a gap of {long - SQUARE_FEET} ft; or" if long else "only"
        return Jump(
            rules=self.rules.name,
            summary=f"A Leap goes {along} {high} ft up and {across} ft across.",
            notes=("Lengths are to the landing square, so a gap is 5 ft less.",),
            long=long,
            high=high,
            reach=None,
            limits=tuple(limits),
        )

    def gap(self, gap: float) -> _Try:
        rolls = jumping.long_jump(self.rules, self.creature, gap, _across(gap), self.running)
        if not rolls:
            return _TOO_FAR if rolls is None else _LEAP
        (check,), leap = rolls, leap_feet(self.rules, self.creature.speed)

        def outcome(face: int) -> Outcome:
            does, degree = outcome_of(self.rules, check, face), check.degree(face)
            if does == PASSED:
                return replace(_MADE, name="success")
            leaps = f"only Leaps {leap} ft{', and lands prone' if does.prone else ''}."
            if degree >= Degree.SUCCESS:
                effect = f"It meets the DC, but its total is too short, so it {leaps}"
                return Outcome(effect, feet=leap, name="short")
            return Outcome(f"It {leaps}", feet=leap, prone=does.prone, name=degree_name(degree))

        outcomes = tallied(map(outcome, reversed(FACES)))
        return _Try(f"a Long Jump (2 actions) on {check.called}", outcomes, rolls, 2)

    def ledge(self, height: int) -> _Try:
        table = self.rules.actions
        if height <= table.leap_up[0]:
            return _LEAP
        if not self.running or height > max(table.high_jump, *table.high_jump_critical)[0]:
            return _TOO_FAR
        check = skill_check(self.rules, self.creature, Purpose.JUMP, table.high_jump_dc)
        rises = {
            Degree.CRITICAL_SUCCESS: table.high_jump_critical,
            Degree.SUCCESS: (table.high_jump,),
        }
        outcomes = []
        for degree, roll in check.by_degree().items():
            choices = rises.get(degree, (table.leap_up,))
            words = ", or ".join(f"{up} ft up and {across} ft across" for up, across in choices)
            outcome = Outcome(f"It goes {words}.", max(choices)[0] >= height, max(choices)[0])
            if outcome_of(self.rules, check, roll.faces[0]).prone:
                outcome = Outcome("It falls prone where it stands.", prone=True)
            outcomes.append(on_roll(outcome, roll))
        return _Try(f"a High Jump (2 actions) on {check.called}", tuple(outcomes), (check,), 2)


def _across(gap: float) -> int:
    """The feet from the square before a gap to the square beyond it."""
    return jumping.whole_squares(gap) + SQUARE_FEET


def _limit(kind: str, feet: int, checks: tuple[Check, ...]) -> Limit:
    return Limit(kind, feet, listed(check.called for check in checks), chance_of(checks))
