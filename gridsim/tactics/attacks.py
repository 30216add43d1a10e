"""The one rule of attack: within reach, or within range and sight.

`at` holds the places where the attacker might be.
"""

from dataclasses import replace

import numpy as np

from gridsim.graph.arrays import Mask
from gridsim.rules.sets.schema import RuleSet
from gridsim.world.creature import Creature
from gridsim.world.map import Map
from gridsim.world.melee import MeleeRange, height_of
from gridsim.world.sight import seen_from, sees
from gridsim.world.spaces import Spaces, space_of


def can_strike(map: Map, rules: RuleSet, attacker: Creature, at: Spaces, target: Creature) -> Mask:
    """From which of its places it has the target within reach."""
    return _within(MeleeRange(map, target, attacker.reach, rules.creatures.reach_diagonals), at)


def can_shoot(map: Map, rules: RuleSet, attacker: Creature, at: Spaces, target: Creature) -> Mask:
    """From which of its places it has the target within range and sight."""
    if not attacker.range:
        return np.zeros(len(at.cells), bool)
    return sees(map, at, space_of(map, target), (attacker.range, rules.steps.diagonals))


def struck_from(map: Map, rules: RuleSet, attacker: Creature, at: Spaces, targets: Spaces) -> Mask:
    """Which of the targets it has within reach from any of its places."""
    struck = np.zeros(len(targets.cells), bool)
    for square, altitude in zip(map.squares_at(at.cells), at.altitudes.tolist(), strict=True):
        there = replace(attacker, at=square, altitude=0)
        there = replace(there, altitude=max(0, altitude - height_of(map, there)))
        melee = MeleeRange(map, there, attacker.reach, rules.creatures.reach_diagonals)
        struck |= _within(melee, targets)
    return struck


def shot_from(map: Map, rules: RuleSet, attacker: Creature, at: Spaces, targets: Spaces) -> Mask:
    """Which of the targets it has within range and sight from any of its places."""
    if not attacker.range:
        return np.zeros(len(targets.cells), bool)
    return seen_from(map, at, targets, (attacker.range, rules.steps.diagonals))


def _within(melee: MeleeRange, spaces: Spaces) -> Mask:
    near: Mask = np.isin(spaces.cells, list(melee.cells(spaces.span)))
    near[near] = [melee.is_level(each, spaces.span) for each in spaces.altitudes[near].tolist()]
    for cell in melee.over_walls(spaces.span):
        for at in np.flatnonzero(spaces.cells == cell).tolist():
            near[at] = melee.holds(cell, spaces.altitudes.item(at), spaces.span)
    return near
