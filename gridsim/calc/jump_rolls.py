"""The ways that one jump at a gap or a ledge can turn out."""

from dataclasses import replace
from math import prod
from typing import NamedTuple

from gridsim.base.words import listed
from gridsim.calc.outcomes import Outcome, by_degree, degree_name, settled, tallied
from gridsim.rules.costing import jumping
from gridsim.rules.costing.abilities import leap_feet, skill_check
from gridsim.rules.dice.checks import FACES, Check, Degree, Purpose
from gridsim.rules.sets.schema import RuleSet
from gridsim.world.creature import Creature


class Try(NamedTuple):
    how: str
    outcomes: tuple[Outcome, ...]
    checks: tuple[Check, ...] = ()
    actions: int | None = None


_MADE = Outcome("It makes the jump.", True)
TOO_FAR = Try("beyond it", (Outcome("It cannot make the jump."),))


def roll_and_chance(rolls: jumping.Rolls) -> tuple[str, float]:
    checks = rolls or ()
    return listed(check.called for check in checks), prod(check.chance for check in checks)


def stretched(
    rules: RuleSet, creature: Creature, rolls: tuple[Check, ...], tricky: bool, landing: bool
) -> Try:
    dc = rules.jumps.tricky_dc
    rolls += (skill_check(rules, creature, Purpose.JUMP, dc),) if tricky and dc else ()
    lands = (skill_check(rules, creature, Purpose.LANDING, dc),) if landing and dc else ()
    if not rolls + lands:
        return Try("made with no roll", (_MADE,))
    across, upright = roll_and_chance(rolls)[1], roll_and_chance(lands)[1]
    outcomes = (
        replace(_MADE, name="success", chance=settled(across * upright)),
        Outcome(
            "It lands prone.", prone=True, name="stumble", chance=settled(across * (1 - upright))
        ),
        Outcome("It falls short.", name="failure", chance=settled(1 - across)),
    )
    how = f"made on {roll_and_chance(rolls + lands)[0]}"
    return Try(how, tuple(each for each in outcomes if each.chance), rolls + lands)


def long_jump(rules: RuleSet, creature: Creature, rolls: tuple[Check, ...]) -> Try:
    if not rolls:
        return Try("a Leap (1 action)", (_MADE,), actions=1)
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
    return Try(f"a Long Jump (2 actions) on {check.called}", outcomes, rolls, 2)


def high_jump(rules: RuleSet, creature: Creature, ledge: int, running: bool) -> Try:
    table = rules.actions
    if ledge <= table.leap_up[0]:
        return Try("a Leap (1 action)", (_MADE,), actions=1)
    if not running or ledge > max(table.high_jump, *table.high_jump_critical)[0]:
        return TOO_FAR

    def rises(*choices: tuple[int, int]) -> Outcome:
        words = ", or ".join(f"{up} ft up and {across} ft across" for up, across in choices)
        return Outcome(f"It goes {words}.", max(choices)[0] >= ledge, max(choices)[0])

    check = skill_check(rules, creature, Purpose.JUMP, table.high_jump_dc)
    effects = {
        Degree.CRITICAL_SUCCESS: rises(*table.high_jump_critical),
        Degree.SUCCESS: rises(table.high_jump),
        Degree.FAILURE: rises(table.leap_up),
        Degree.CRITICAL_FAILURE: Outcome("It falls prone where it stands.", prone=True),
    }
    return Try(f"a High Jump (2 actions) on {check.called}", by_degree(check, effects), (check,), 2)
