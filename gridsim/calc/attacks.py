"""Shove, Force Open and Escape."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from gridsim.base.errors import QueryError
from gridsim.base.words import counted
from gridsim.calc.attempts import Action, Attempt, attempt
from gridsim.calc.outcomes import Outcome, by_degree, on_roll, roll_words, tallied, turns_of
from gridsim.rules.arguments import given_creature, given_dc
from gridsim.rules.costing.abilities import best_skill, skill_check
from gridsim.rules.dice.checks import FACES, SAVE_DC_BASE, Check, Degree, Purpose
from gridsim.rules.outcomes import Effect, outcome_of
from gridsim.rules.sets.loading import Rules
from gridsim.rules.sets.schema import RuleSet
from gridsim.world.creature import Creature, modifier_of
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
    turns = turns_of(rules, creature, numbers)
    action, how, dc = _shoving(turns.rules, turns.creature, given_creature(target, {}))
    return attempt(turns, action, f"Shove, {how}", dc, attack, free_hand)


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
    turns = turns_of(rules, creature, numbers)
    rules, creature = turns.rules, turns.creature
    number = given_dc(rules, rules.checks.stuck_door if dc is None else dc)
    if number is None:
        opens = (Outcome("It opens.", True),)
        return attempt(turns, lambda _: opens, "Force Open, with no roll", None, attack, free_hand)
    check = skill_check(rules, creature, Purpose.FORCE, number)
    jams = f"It jams: {-rules.actions.jam_penalty} on every later try."
    failures = {Effect.HOLD: Outcome("It holds."), Effect.JAM: Outcome(jams, setback=Effect.JAM)}

    def action(added: int) -> tuple[Outcome, ...]:
        tried, outcomes = check.adjusted(added), []
        for degree, roll in tried.by_degree().items():
            opens = "It opens, undamaged." if degree > Degree.SUCCESS else "It breaks open."
            effect = outcome_of(rules, tried, roll.faces[0]).effect
            outcomes.append(on_roll(failures.get(effect, Outcome(opens, True)), roll))
        return tuple(outcomes)

    heading = f"Force Open, {roll_words(check)}"
    if check.modifier != creature.athletics:
        heading += f" (counting {rules.checks.no_crowbar:+} for no crowbar)"
    return attempt(turns, action, heading, number, attack, free_hand)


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
    turns = turns_of(rules, creature, numbers)
    rules, creature = turns.rules, turns.creature
    number = given_dc(rules, dc)
    if number is None:
        raise QueryError("An Escape needs a DC: a number or a rank.")
    skills = ("Athletics", "Acrobatics", *(["Unarmed"] if turns.in_actions else []))
    skill, modifier = best_skill(creature, *skills)
    check = Check(Purpose.ESCAPE, skill, number, modifier, rules.checks.degrees)
    stride = rules.actions.escape_stride
    effects = {
        Degree.CRITICAL_SUCCESS: Outcome(
            f"It gets free, and may Stride {stride} ft.", True, stride
        ),
        Degree.SUCCESS: Outcome("It gets free.", True),
        Degree.FAILURE: Outcome("It is still held."),
        Degree.CRITICAL_FAILURE: Outcome(
            "It is still held, and cannot try again this turn.", setback=Effect.STALL
        ),
    }
    action = _rolling(check, effects)
    return attempt(turns, action, f"Escape, {roll_words(check)}", number, attack, free_hand)


def _rolling(check: Check, effects: Mapping[Degree, Outcome]) -> Action:
    return lambda added: by_degree(check.adjusted(added), effects)


def _shoving(rules: RuleSet, shover: Creature, target: Creature) -> tuple[Action, str, int | None]:
    """The action, how it is rolled in words, and its DC."""
    limits = rules.shove
    if target.sizes_above(shover) > limits.sizes_larger:
        too_large = Outcome("The target is too large to shove.")
        how = f"on a target more than {counted(limits.sizes_larger, 'size')} larger"
        return lambda _: (too_large,), how, None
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
        how = f"Athletics {check.modifier:+} against Fortitude DC {dc}"
        return _rolling(check, effects), how, dc
    if limits.resisted_by == "save":
        dc = limits.save_base + shover.strength_modifier + shover.proficiency
        ability, score = best_skill(target, "Strength", "Dexterity")
        save = modifier_of(score)

        def saving(added: int) -> tuple[Outcome, ...]:
            return tallied(moved if face + save < dc + added else stays for face in FACES)

        return saving, f"DC {dc} against a {ability} save at {save:+}", dc
    skill, resistance = best_skill(target, "Athletics", "Acrobatics")

    def contest(added: int) -> tuple[Outcome, ...]:
        lead = shover.athletics + added - resistance
        return tallied(moved if own + lead > its else stays for own in FACES[::-1] for its in FACES)

    return contest, f"Athletics {shover.athletics:+} in a contest with {skill} {resistance:+}", None


def _pushed(feet: int) -> Outcome:
    return Outcome(f"The target is pushed {feet} ft.", True, feet, name="success")
