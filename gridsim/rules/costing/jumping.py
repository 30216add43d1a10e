"""How far and how high a creature jumps, and what it must roll to do so."""

from math import ceil

from gridsim.rules.costing.abilities import leap_feet, skill_check
from gridsim.rules.dice.checks import Check, Purpose
from gridsim.rules.sets.schema import RuleSet
from gridsim.world.creature import Creature
from gridsim.world.squares import SQUARE_FEET

# The rolls that a jump takes: none if it is empty. None is a jump that cannot be made.
Rolls = tuple[Check, ...] | None


def jump_length(rules: RuleSet, creature: Creature, running: bool) -> int:
    """The widest gap that it clears with no roll, where a turn is a pool of feet."""
    return _after_halving(rules, creature, creature.long_jump or creature.strength, running)


def jump_height(rules: RuleSet, creature: Creature, running: bool) -> int:
    """How high it rises with no roll, where a turn is a pool of feet."""
    rise = creature.high_jump or max(0, rules.jumps.high_base + creature.strength_modifier)
    return _after_halving(rules, creature, rise, running)


def arm_reach(rules: RuleSet, creature: Creature) -> float:
    """How far above its feet it can reach."""
    return rules.jumps.arm_reach * creature.height


def stretch(rules: RuleSet, creature: Creature, short_by: float) -> Rolls:
    """The roll that makes up for a jump that would fall this many feet short."""
    extra = ceil(short_by)
    if extra <= 0:
        return ()
    if extra > len(rules.jumps.stretch_dcs):
        return None
    return (skill_check(rules, creature, Purpose.JUMP, rules.jumps.stretch_dcs[extra - 1]),)


def long_jump(
    rules: RuleSet, creature: Creature, gap: float, distance: float, running: bool
) -> Rolls:
    """What it takes to clear `gap` feet and land `distance` feet away.

    Where a turn is actions, a standing jump is the Leap and a running one the Long Jump.
    """
    if not rules.turn.actions:
        return stretch(rules, creature, gap - jump_length(rules, creature, running))
    if distance <= leap_feet(rules, creature.speed):
        return ()
    if not running or distance > creature.speed:
        return None
    return (long_jump_check(rules, creature, distance),)


def long_jump_check(rules: RuleSet, creature: Creature, distance: float) -> Check:
    """The roll of the Long Jump activity, for a landing this many feet away."""
    if not rules.actions.long_jump_dc:
        return skill_check(rules, creature, Purpose.JUMP, ceil(distance))
    check = skill_check(rules, creature, Purpose.JUMP, rules.actions.long_jump_dc)
    return check._replace(least_total=whole_squares(distance))


def catch_ledge(
    rules: RuleSet, creature: Creature, height: int, running: bool
) -> tuple[int, tuple[Check, ...]] | None:
    """The movement that a jump to a ledge costs, before pulling up, and the rolls it takes."""
    if rules.turn.actions:
        return None
    rise = height - arm_reach(rules, creature)
    rolls = stretch(rules, creature, rise - jump_height(rules, creature, running))
    return None if rolls is None else (max(SQUARE_FEET, whole_squares(rise)), rolls)


def whole_squares(feet: float) -> int:
    """Feet, rounded up to a whole number of squares."""
    return ceil(feet / SQUARE_FEET) * SQUARE_FEET


def _after_halving(rules: RuleSet, creature: Creature, feet: int, running: bool) -> int:
    return feet if running or creature.standing_leap else int(feet * rules.jumps.standing_share)
