"""Falling, and Grab an Edge."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from math import fsum
from types import MappingProxyType
from typing import Any

from gridsim.base.errors import QueryError
from gridsim.base.limits import MAX_HEIGHT
from gridsim.base.numbers import whole_number
from gridsim.base.words import figure, percent
from gridsim.calc.outcomes import (
    Calculation,
    Outcome,
    average_damage,
    by_degree,
    roll_words,
    settled,
    success_chance,
)
from gridsim.rules.arguments import given_dc, prepared
from gridsim.rules.costing.abilities import best_skill
from gridsim.rules.dice.checks import Check, Degree, Purpose
from gridsim.rules.dice.damage import distribution
from gridsim.rules.falling import fall_damage, feet_counted, water_check
from gridsim.rules.sets.loading import Rules
from gridsim.rules.sets.schema import RuleSet
from gridsim.world.creature import Creature
from gridsim.world.terrain import IMPOSSIBLE, Dice, Difficulty

LONGEST_FALL = 2 * MAX_HEIGHT


@dataclass(frozen=True, repr=False, kw_only=True)
class Landing(Calculation):
    """What a fall does."""

    feet: int
    counts_as: int  # feet, once a soft landing is taken off
    dice: Dice
    damage: float  # on average, over any check
    prone: bool
    check: Check | None  # that halves the damage
    distribution: Mapping[int, float] = field(hash=False)  # the chance of each amount of damage


@dataclass(frozen=True, repr=False, kw_only=True)
class EdgeGrab(Calculation):
    """A falling creature's try at catching hold."""

    check: Check | None
    chance: float  # that the fall is stopped
    damage: float  # on average


def fall(
    feet: int,
    creature: Creature | None = None,
    *,
    soft: int = 0,
    snow: bool = False,
    diving: bool = False,
    rules: Rules = None,
    **numbers: Any,
) -> Landing:
    """A fall of `feet` into `soft` feet of water, or of `snow` or the like."""
    rules, creature = prepared(rules, creature, numbers)
    feet, soft = whole_number("feet", feet, 0, LONGEST_FALL), whole_number("soft", soft)
    dice = fall_damage(rules, feet_counted(rules, feet, soft, diving=diving))
    counts_as = feet_counted(rules, feet, soft, diving=diving)
    check = water_check(rules, creature) if soft and not snow and dice.average else None
    whole_damage = Outcome(f"It takes {damage_words(dice)}.", damage=dice.average)
    outcomes: tuple[Outcome, ...] = (replace(whole_damage, prone=dice.average > 0),)
    chances = distribution(dice)
    notes = []
    if counts_as < feet:
        notes.append(f"The soft landing makes it count as {counts_as} ft.")
    elif soft and dice.average and not check:
        notes.append("These rules take nothing off for this soft landing.")
    elif (snow or diving) and not soft:
        notes.append("Nothing softens it: give the depth of the water or snow as soft.")
    if check:
        halves = distribution(dice, halved=True)
        half = fsum(damage * chance for damage, chance in halves.items())
        halved = Outcome("The damage is halved.", True, damage=settled(half), prone=half > 0)
        effects = {each: halved if each >= Degree.SUCCESS else outcomes[0] for each in Degree}
        outcomes = by_degree(check, effects)
        mixed = {
            damage: check.chance * halves.get(damage, 0)
            + (1 - check.chance) * chances.get(damage, 0)
            for damage in sorted(halves | chances)
        }
        chances = {damage: chance for damage, chance in mixed.items() if chance}
        average = figure(average_damage(outcomes))
        notes.append(f"{roll_words(check)} halves it, for an average of {average} in all.")
    lands = "prone" if dice.average else "unhurt"
    return Landing(
        rules=rules.name,
        summary=f"A fall of {feet} ft: {damage_words(dice)}, and it lands {lands}.",
        outcomes=outcomes,
        notes=tuple(notes),
        feet=feet,
        counts_as=counts_as,
        dice=dice,
        damage=average_damage(outcomes),
        prone=dice.average > 0,
        check=check,
        distribution=MappingProxyType(chances),
    )


def grab_edge(
    dc: Difficulty | None = None,
    creature: Creature | None = None,
    *,
    fallen: int = 0,
    feet: int | None = None,
    soft: int = 0,
    hands_full: bool = False,
    rules: Rules = "pf2e",
    **numbers: Any,
) -> EdgeGrab:
    """Catching an edge after `fallen` feet of a fall of `feet`. With no `dc` it is a cliff's."""
    rules, creature = prepared(rules, creature, numbers)
    fallen, soft = whole_number("fallen", fallen), whole_number("soft", soft)
    falls = Outcome("It falls on")
    if feet is not None:
        if whole_number("feet", feet, 0, LONGEST_FALL) < fallen:
            raise QueryError(
                f"feet is the whole fall, so it cannot be less than fallen ({fallen})."
            )
        landing = fall(feet, creature, soft=soft, rules=rules)
        effect = f"It falls the whole {landing.feet} ft, for {damage_words(landing.dice)}"
        falls = Outcome(effect, damage=landing.damage, prone=landing.prone)
    difficulty = rules.checks.cliff if dc is None else dc
    number = None if difficulty == IMPOSSIBLE else given_dc(rules, difficulty)
    effects = _edge_effects(rules, fallen, falls, hands_full)
    check = None
    outcomes: tuple[Outcome, ...]
    if not rules.edge.allowed:
        heading, outcomes = (
            "These rules have no Grab an Edge (pf2e has)",
            (effects[Degree.FAILURE],),
        )
    elif difficulty == IMPOSSIBLE:
        heading, outcomes = "There is nothing to hold", (effects[Degree.FAILURE],)
    elif number is None:
        heading, outcomes = "Grab an Edge, with no roll", (effects[Degree.SUCCESS],)
    else:
        skills = ("Reflex", *(["Acrobatics"] if rules.edge.acrobatics else []))
        skill, modifier = best_skill(creature, *skills)
        check = Check(Purpose.EDGE, skill, number, modifier, rules.checks.degrees)
        heading, outcomes = f"Grab an Edge, {roll_words(check)}", by_degree(check, effects)
    chance, damage = success_chance(outcomes), average_damage(outcomes)
    before = " before it lands" if feet is None else ""
    return EdgeGrab(
        rules=rules.name,
        summary=f"{heading}: {percent(chance)} to stop the fall.",
        outcomes=outcomes,
        notes=(f"On average it takes {figure(damage)} damage{before}.",) if damage else (),
        check=check,
        chance=chance,
        damage=damage,
    )


def damage_words(dice: Dice) -> str:
    """Damage as it is called out: "no damage", "10 damage", "3d6 damage (average 10.5)"."""
    average = f" (average {figure(dice.average)})" if dice.number else ""
    return f"{dice} damage{average}" if dice.average else "no damage"


def _edge_effects(
    rules: RuleSet, fallen: int, falls: Outcome, hands_full: bool
) -> dict[Degree, Outcome]:
    def holds(shorter: int) -> Outcome:
        dice = fall_damage(rules, max(0, fallen - shorter))
        return Outcome(f"It holds on, with {damage_words(dice)}.", True, damage=dice.average)

    impact = rules.edge.damage * (fallen // rules.edge.damage_per_feet)
    struck = f", and takes {impact} from striking the edge" if impact else ""
    slips = replace(falls, effect=f"{falls.effect}, having no hand free.")
    return {
        Degree.CRITICAL_SUCCESS: holds(rules.edge.critical_shorter),
        Degree.SUCCESS: slips if hands_full else holds(rules.edge.shorter),
        Degree.FAILURE: replace(falls, effect=f"{falls.effect}."),
        Degree.CRITICAL_FAILURE: replace(
            falls, effect=f"{falls.effect}{struck}.", damage=falls.damage + impact
        ),
    }
