"""What another creature is to one that moves past it."""

from typing import NamedTuple

from gridsim.rules.costing.moves import Guard
from gridsim.rules.dice.checks import SAVE_DC_BASE
from gridsim.rules.sets.schema import RuleSet
from gridsim.world.creature import Creature


class Presence(NamedTuple):
    hostile: bool  # so that it cannot be jumped over
    bars: bool
    crowds: bool  # its space is difficult terrain
    guard: Guard | None
    attacks: bool  # it makes opportunity attacks


def presence(rules: RuleSet, mover: Creature, other: Creature) -> Presence:
    passing, enemy = rules.creatures, mover.opposes(other)
    free = passing.tiny_is_free and other.size == "tiny"
    crowds = passing.passing_is_difficult if enemy else "ally" in rules.steps.also_difficult
    stops = enemy and not free and abs(mover.sizes_above(other)) < passing.sizes_apart
    tumbles = stops and passing.tumble_through
    return Presence(
        hostile=enemy,
        bars=stops and not tumbles,
        crowds=crowds and not free,
        guard=Guard(other.name, SAVE_DC_BASE + other.reflex) if tumbles else None,
        attacks=enemy and other.reach > 0 and (other.reaction or not passing.needs_reaction),
    )
