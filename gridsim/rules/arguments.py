"""Checks on what is passed to the calculators."""

from dataclasses import replace
from typing import Any

from gridsim.base.errors import CreatureError
from gridsim.base.limits import MAX_MODIFIER
from gridsim.base.numbers import whole_number
from gridsim.base.words import did_you_mean
from gridsim.rules.dice.difficulty import dc_of
from gridsim.rules.sets.schema import RuleSet
from gridsim.world.creature import KEYS, SHORTHANDS, Creature, spelt_out
from gridsim.world.terrain import Difficulty


def given_dc(rules: RuleSet, dc: Difficulty | None) -> int | None:
    """The DC that a number, a rank or a sample task means; None where there is no roll."""
    if isinstance(dc, str):
        try:
            dc = int(dc)
        except ValueError:
            return dc_of(rules, dc)
    return None if dc is None else whole_number("dc", dc, 0, MAX_MODIFIER)


def given_creature(creature: Creature | None, numbers: dict[str, Any]) -> Creature:
    """The creature, or the default one, with any of its numbers replaced."""
    if not isinstance(creature, Creature | None):
        raise CreatureError(f"Give a Creature, such as Creature(athletics=5), not {creature!r}.")
    for key in numbers.keys() - KEYS - SHORTHANDS.keys():
        raise CreatureError(f'A creature has no "{key}".{did_you_mean(key, KEYS)}')
    return replace(creature or Creature(), **spelt_out(numbers))
