"""Falling, and Grab an Edge."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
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
    on_roll,
    roll_words,
    settled,
    success_chance,
)
from gridsim.rules import falling
from gridsim.rules.arguments import given_creature, given_dc
from gridsim.rules.dice.checks import Check
from gridsim.rules.dice.damage import distribution
from gridsim.rules.sets.loading import Rules, load_rules
from gridsim.world.creature import Creature
from gridsim.world.terrain import IMPOSSIBLE, Dice, Difficulty, Surface, Terrain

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
    rules, creature = load_rules(rules), given_creature(creature, numbers)
    feet, soft = whole_number("feet", feet, 0, LONGEST_FALL), whole_number("soft", soft)
    ground = Terrain("", "", Surface.WATER if soft and not snow else Surface.GROUND, depth=soft)
    landings = falling.land(rules, creature, feet, ground, diving=diving)
    worst, counts_as = landings[-1], falling.feet_counted(rules, feet, soft, diving=diving)
    dice, check = worst.impact.dice, check_of(worst)
    outcomes = []
    chances: dict[int, float] = defaultdict(float)
    for each in landings:
        halved = each.impact.halved
        effect = "The damage is halved." if halved else f"It takes {damage_words(dice)}."
        outcome = Outcome(effect, halved, damage=settled(each.damage), prone=each.prone)
        outcomes.append(on_roll(outcome, *each.rolls) if check else outcome)
        for damage, chance in distribution(dice, halved=halved).items():
            chances[damage] += each.chance * chance
    notes = []
    if counts_as < feet:
        notes.append(f"The soft landing makes it count as {counts_as} ft.")
    elif soft and dice.average and not check:
        notes.append("These rules take nothing off for this soft landing.")
    elif (snow or diving) and not soft:
        notes.append("Nothing softens it: give the depth of the water or snow as soft.")
    if check:
        average = figure(average_damage(outcomes))
        notes.append(f"{roll_words(check)} halves it, for an average of {average} in all.")
    lands = "prone" if worst.prone else "unhurt"
    return Landing(
        rules=rules.name,
        summary=f"A fall of {feet} ft: {damage_words(dice)}, and it lands {lands}.",
        outcomes=tuple(outcomes),
        notes=tuple(notes),
        feet=feet,
        counts_as=counts_as,
        dice=dice,
        damage=average_damage(outcomes),
        prone=worst.prone,
        check=check,
        distribution=MappingProxyType(dict(sorted(chances.items()))),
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
    rules, creature = load_rules(rules), given_creature(creature, numbers)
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
    check, outcomes = None, [replace(falls, effect=f"{falls.effect}.")]
    if not rules.edge.allowed:
        heading = "These rules have no Grab an Edge (pf2e has)"
    elif difficulty == IMPOSSIBLE:
        heading = "There is nothing to hold"
    else:
        grabs = list(falling.grabs(rules, creature, number, fallen, hands_full))
        check, outcomes = check_of(grabs[0]), [_grabbing(grab, falls) for grab in grabs]
        heading = f"Grab an Edge, {roll_words(check) if check else 'with no roll'}"
    chance, damage = success_chance(outcomes), average_damage(outcomes)
    before = " before it lands" if feet is None else ""
    return EdgeGrab(
        rules=rules.name,
        summary=f"{heading}: {percent(chance)} to stop the fall.",
        outcomes=tuple(outcomes),
        notes=(f"On average it takes {figure(damage)} damage{before}.",) if damage else (),
        check=check,
        chance=chance,
        damage=damage,
    )


def damage_words(dice: Dice) -> str:
    """Damage as it is called out: "no damage", "10 damage", "3d6 damage (average 10.5)"."""
    average = f" (average {figure(dice.average)})" if dice.number else ""
    return f"{dice} damage{average}" if dice.average else "no damage"


def check_of(landing: falling.FallEnding) -> Check | None:
    """The last check on the way to a landing."""
    return landing.rolls[-1].check if landing.rolls else None


def _grabbing(grab: falling.FallEnding, falls: Outcome) -> Outcome:
    """One degree of Grab an Edge, given what comes of falling on."""
    if grab.hanging:
        effect = f"It holds on, with {damage_words(grab.impact.dice)}."
        outcome = Outcome(effect, True, damage=grab.damage)
    else:
        passed = all(check.passes(faces[0]) for check, faces in grab.rolls)
        struck = f", and takes {grab.edge.dice} from striking the edge" if grab.damage else ""
        effect = f"{falls.effect}{', having no hand free' if passed else struck}."
        outcome = replace(falls, effect=effect, damage=falls.damage + grab.damage)
    return on_roll(outcome, *grab.rolls) if grab.rolls else outcome
