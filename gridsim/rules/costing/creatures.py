"""What another creature is to one that moves past it."""

from typing import NamedTuple

from gridsim.rules.costing.moves import Guard
from gridsim.rules.dice.checks import SAVE_DC_BASE
from gridsim.rules.sets.schema import RuleSet
from gridsim.world.creature import Creature


class Presence(NamedTuple):
    hostile: bool  # so that it cannot be jumped over
    shares: bool  # the mover may stop in its space
    bars: bool
    crowds: bool  # its space is difficult terrain
    guard: Guard | None
    attacks: bool  # it makes opportunity attacks


def presence(rules: RuleSet, mover: Creature, other: Creature) -> Presence:
    passing, enemy = rules.creatures, mover.opposes(other)
    free = passing.tiny_is_free and other.size == "tiny"
    crowds = passing.passing_is_difficult if enemy else "ally" in rules.steps.also_difficult
    shares = mover.swarm or other.swarm
    shares |= mover.size == "tiny" and passing.tiny_shares != "never"
    shares |= other.size == "tiny" and passing.tiny_shares == "always"
    passable = free or shares or (other.incapacitated and passing.incapacitated_is_passable)
    stops = enemy and not passable and abs(mover.sizes_above(other)) < passing.sizes_apart
    reacts = not (other.reacted or other.incapacitated)
    tumbles = stops and passing.tumble_through
    return Presence(
        hostile=enemy,
        shares=shares,
        bars=stops and not tumbles,
        crowds=crowds and not free,
        guard=Guard(other.name, SAVE_DC_BASE + other.reflex) if tumbles else None,
        attacks=enemy and reacts and (other.reaction or not passing.needs_reaction),
    )


def attack_name(rules: RuleSet) -> str:
    return "Reactive Strike" if rules.creatures.needs_reaction else "opportunity attack"


def an_attack(rules: RuleSet) -> str:
    name = attack_name(rules)
    return f"{'an' if name[0] in 'aeiou' else 'a'} {name}"
