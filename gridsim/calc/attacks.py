"""Shove, Force Open and Escape."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from gridsim.base.errors import QueryError
from gridsim.base.words import counted
from gridsim.calc.attempts import Attempt, Retrying, attempt
from gridsim.calc.outcomes import Outcome, by_degree, roll_words, tallied
from gridsim.rules.arguments import given_creature, given_dc, prepared
from gridsim.rules.costing.abilities import best_skill, skill_check
from gridsim.rules.dice.checks import FACES, SAVE_DC_BASE, Check, Degree, Purpose
from gridsim.rules.sets.loading import Rules
from gridsim.rules.sets.schema import RuleSet
from gridsim.world.creature import Creature
from gridsim.world.terrain import Difficulty


def shove(
    creature: Creature | None = None,
    target: Creature | None = None,
    *,
    attack: int = 1,
    free_hand: bool = False,
    rules: Rules = None,
    **numbers: Any,
) -> Attempt:
    """The chance of pushing `target` away, as this `attack` of the turn."""
    rules, shover = prepared(rules, creature, numbers)
    action, how, dc = _shoving(rules, shover, given_creature(target, {}))
    return attempt(rules, action, f"Shove, {how}", dc, attack, free_hand)


def force_open(
    dc: Difficulty | None = None,
    creature: Creature | None = None,
    *,
    attack: int = 1,
    free_hand: bool = False,
    rules: Rules = None,
    **numbers: Any,
) -> Attempt:
    """The chance of forcing a door or the like. With no `dc` it is a stuck door."""
    rules, creature = prepared(rules, creature, numbers)
    number = given_dc(rules, rules.checks.stuck_door if dc is None else dc)
    if number is None:
        opens = Retrying(lambda _: (Outcome("It opens.", True),))
        return attempt(rules, opens, "Force Open, with no roll", None, attack, free_hand)
    check = skill_check(rules, creature, Purpose.FORCE, number)
    jam = rules.actions.jam_penalty
    effects = {
        Degree.CRITICAL_SUCCESS: Outcome("It opens, undamaged.", True),
        Degree.SUCCESS: Outcome("It breaks open.", True),
        Degree.FAILURE: Outcome("It holds."),
        Degree.CRITICAL_FAILURE: Outcome(f"It jams: {-jam} on every later try."),
    }
    heading = f"Force Open, {roll_words(check)}"
    if check.modifier != creature.athletics:
        heading += f" (counting {rules.checks.no_crowbar:+} for no crowbar)"
    action = _rolling(check, effects)._replace(jam_penalty=jam)
    return attempt(rules, action, heading, number, attack, free_hand)


def escape(
    dc: Difficulty,
    creature: Creature | None = None,
    *,
    attack: int = 1,
    free_hand: bool = False,
    rules: Rules = None,
    **numbers: Any,
) -> Attempt:
    """The chance of getting free of a hold with this DC, using the best skill allowed."""
    rules, creature = prepared(rules, creature, numbers)
    number = given_dc(rules, dc)
    if number is None:
        raise QueryError("An Escape needs a DC: a number or a rank.")
    skills = ("Athletics", "Acrobatics", *(["Unarmed"] if rules.turn.actions else []))
    skill, modifier = best_skill(creature, *skills)
    check = Check(Purpose.ESCAPE, skill, number, modifier, rules.checks.degrees)
    stride = rules.actions.escape_stride
    effects = {
        Degree.CRITICAL_SUCCESS: Outcome(
            f"It gets free, and may Stride {stride} ft.", True, stride
        ),
        Degree.SUCCESS: Outcome("It gets free.", True),
        Degree.FAILURE: Outcome("It is still held."),
        Degree.CRITICAL_FAILURE: Outcome("It is still held, and cannot try again this turn."),
    }
    action = _rolling(check, effects)._replace(ends_turn=True)
    return attempt(rules, action, f"Escape, {roll_words(check)}", number, attack, free_hand)


def _rolling(check: Check, effects: Mapping[Degree, Outcome]) -> Retrying:
    return Retrying(
        lambda added: by_degree(check._replace(modifier=check.modifier + added), effects)
    )


def _shoving(
    rules: RuleSet, shover: Creature, target: Creature
) -> tuple[Retrying, str, int | None]:
    """The action, how it is rolled in words, and its DC."""
    limits = rules.shove
    if target.sizes_above(shover) > limits.sizes_larger:
        too_large = Outcome("The target is too large to shove.")
        how = f"on a target more than {counted(limits.sizes_larger, 'size')} larger"
        return Retrying(lambda _: (too_large,)), how, None
    moved, stays = _pushed(limits.feet), Outcome("The target stays put.", name="failure")
    if limits.resisted_by == "fortitude":
        dc = SAVE_DC_BASE + target.fortitude
        check = Check(Purpose.SHOVE, "Athletics", dc, shover.athletics, rules.checks.degrees)
        effects = {
            Degree.CRITICAL_SUCCESS: _pushed(limits.critical_feet),
            Degree.SUCCESS: moved,
            Degree.FAILURE: stays,
            Degree.CRITICAL_FAILURE: replace(stays, effect="The shover falls prone.", prone=True),
        }
        return (
            _rolling(check, effects),
            f"Athletics {check.modifier:+} against Fortitude DC {dc}",
            dc,
        )
    if limits.resisted_by == "save":
        dc = limits.save_base + shover.strength_modifier + shover.proficiency
        ability, score = best_skill(target, "Strength", "Dexterity")
        save = (score - 10) // 2
        action = Retrying(
            lambda added: tallied(moved if face + save < dc + added else stays for face in FACES)
        )
        return action, f"DC {dc} against a {ability} save at {save:+}", dc
    skill, resistance = best_skill(target, "Athletics", "Acrobatics")
    lead = shover.athletics - resistance
    action = Retrying(
        lambda added: tallied(
            moved if own + lead + added > other else stays
            for own in reversed(FACES)
            for other in FACES
        )
    )
    return action, f"Athletics {shover.athletics:+} in a contest with {skill} {resistance:+}", None


def _pushed(feet: int) -> Outcome:
    return Outcome(f"The target is pushed {feet} ft.", True, feet, name="success")
