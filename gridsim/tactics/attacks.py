"""The one rule of attack: within reach, or within range and sight.

`at` holds the places where the attacker might be.
"""

from dataclasses import replace

import numpy as np

from gridsim.graph.arrays import Ints, Mask
from gridsim.rules.sets.schema import RuleSet
from gridsim.world.creature import SIZES, Creature
from gridsim.world.map import Map
from gridsim.world.melee import MeleeRange, height_of
from gridsim.world.sight import first_to_see, sees
from gridsim.world.spaces import Spaces, space_of

Pairs = tuple[Ints, Ints]  # of indexes


def can_strike(map: Map, rules: RuleSet, attacker: Creature, at: Spaces, target: Creature) -> Mask:
    """From which of its places it has the target within reach."""
    return _within(MeleeRange(map, target, attacker.reach, rules.creatures.reach_diagonals), at)


def can_shoot(map: Map, rules: RuleSet, attacker: Creature, at: Spaces, target: Creature) -> Mask:
    """From which of its places it has the target within range and sight."""
    if not attacker.range:
        return np.zeros(len(at.cells), bool)
    return sees(map, at, space_of(map, target), (attacker.range, rules.steps.diagonals))


def strikes(map: Map, rules: RuleSet, attacker: Creature, at: Spaces, targets: Spaces) -> Pairs:
    """Each of its places and each target that it has within reach from there."""
    pairs = []
    for one, square in enumerate(map.squares_at(at.cells)):
        there = replace(attacker, at=square, altitude=0, size=SIZES[at.span + 1])
        there = replace(there, altitude=max(0, int(at.altitudes[one]) - height_of(map, there)))
        melee = MeleeRange(map, there, attacker.reach, rules.creatures.reach_diagonals)
        pairs += [(one, other) for other in np.flatnonzero(_within(melee, targets))]
    ones, others = np.array(pairs, int).reshape(-1, 2).T
    return ones, others


def shots(map: Map, rules: RuleSet, attacker: Creature, at: Spaces, targets: Spaces) -> Pairs:
    """The first of its places that has a target within range and sight, and each such target."""
    if not attacker.range:
        return np.empty(0, int), np.empty(0, int)
    first = first_to_see(map, at, targets, (attacker.range, rules.steps.diagonals))
    return first[first >= 0], np.flatnonzero(first >= 0)


def shot_from(map: Map, rules: RuleSet, attacker: Creature, at: Spaces, targets: Spaces) -> Mask:
    """Which of the targets it has within range and sight from any of its places."""
    return np.isin(np.arange(len(targets.cells)), shots(map, rules, attacker, at, targets)[1])


def _within(melee: MeleeRange, spaces: Spaces) -> Mask:
    near: Mask = np.isin(spaces.cells, list(melee.cells(spaces.span)))
    near[near] = [melee.is_level(each, spaces.span) for each in spaces.altitudes[near].tolist()]
    for cell in melee.over_walls(spaces.span):
        for at in np.flatnonzero(spaces.cells == cell).tolist():
            near[at] = melee.holds(cell, spaces.altitudes.item(at), spaces.span)
    return near
