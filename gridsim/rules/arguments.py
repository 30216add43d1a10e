"""Checks on what is passed to the calculators."""

from dataclasses import fields, replace
from numbers import Real
from typing import Any

from gridsim.base.errors import CreatureError, QueryError
from gridsim.base.limits import MAX_FEET, MAX_MODIFIER
from gridsim.base.words import did_you_mean
from gridsim.rules.costing.abilities import slowed
from gridsim.rules.dice.difficulty import dc_of
from gridsim.rules.sets.loading import Rules, load_rules
from gridsim.rules.sets.schema import RuleSet
from gridsim.world.creature import Creature
from gridsim.world.terrain import Difficulty


def amount(name: str, value: Any, least: int = 0, most: int = MAX_FEET) -> float:
    """The value, if it is a number in this range."""
    number: Any = value if isinstance(value, Real) and not isinstance(value, bool) else None
    if number is None or not least <= number <= most:
        raise QueryError(f"{name} must be a number from {least} to {most:,}, not {value!r}.")
    return float(number)


def whole(name: str, value: object, least: int = 0, most: int = MAX_FEET) -> int:
    """The value, if it is a whole number in this range."""
    if not amount(name, value, least, most).is_integer():
        raise QueryError(f"{name} must be a whole number, not {value}.")
    return int(amount(name, value, least, most))


def given_dc(rules: RuleSet, dc: Difficulty | None) -> int | None:
    """The DC that a number, a rank or a sample task means; None where there is no roll."""
    if isinstance(dc, str):
        try:
            dc = int(dc)
        except ValueError:
            return dc_of(rules, dc)
    return None if dc is None else whole("dc", dc, 0, MAX_MODIFIER)


def given_creature(creature: Creature | None, numbers: dict[str, Any]) -> Creature:
    """The creature, or the default one, with any of its numbers replaced."""
    if not isinstance(creature, Creature | None):
        raise CreatureError(f"Give a Creature, such as Creature(athletics=5), not {creature!r}.")
    known = [field.name for field in fields(Creature)]
    for key in numbers.keys() - known:
        raise CreatureError(f'A creature has no "{key}".{did_you_mean(key, known)}')
    return replace(creature or Creature(), **numbers)


def prepared(
    rules: Rules, creature: Creature | None, numbers: dict[str, Any]
) -> tuple[RuleSet, Creature]:
    """The rule set, and the creature as its load leaves it."""
    rules = load_rules(rules)
    return rules, slowed(rules, given_creature(creature, numbers))
