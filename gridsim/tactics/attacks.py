"""The one rule of attack: within reach, or within range and sight.

`at` holds the places where the attacker might be.
"""

import numpy as np

from gridsim.base.arrays import Ints, Mask, ranges
from gridsim.rules.sets.schema import RuleSet
from gridsim.world.creature import Creature
from gridsim.world.map import Map
from gridsim.world.melee import are_level, least_altitude, within_reach
from gridsim.world.sight.lines import has_line, shooters
from gridsim.world.sight.obstacles import LineOf
from gridsim.world.sight.spaces import Spaces, space_of

Pairs = tuple[Ints, Ints]  # of indexes


def can_strike(map: Map, rules: RuleSet, attacker: Creature, at: Spaces, target: Creature) -> Mask:
    """From which of its places it has the target within reach."""
    return _marked(at, strikes(map, rules, attacker, at, space_of(map, target))[0])


def can_shoot(map: Map, rules: RuleSet, attacker: Creature, at: Spaces, target: Creature) -> Mask:
    """From which of its places it has the target within range and sight."""
    return shoots(map, rules, attacker, at, space_of(map, target))


def shoots(map: Map, rules: RuleSet, attacker: Creature, at: Spaces, targets: Spaces) -> Mask:
    """The same for a target for each place, or for one for all."""
    if not attacker.range:
        return np.zeros(len(at.cells), bool)
    return has_line(map, LineOf.FIRE, at, targets, (attacker.range, rules.steps.diagonals))


def strikes(map: Map, rules: RuleSet, attacker: Creature, at: Spaces, targets: Spaces) -> Pairs:
    """Each of its places and each target that it has within reach from there, perhaps repeated."""
    if len(targets.cells) < len(at.cells):  # reach is mutual, and less work from the fewer
        return strikes(map, rules, attacker, targets, at)[::-1]
    rows, columns = map.shape
    down, across = np.divmod(np.arange(at.span**2), at.span)
    row, column = np.divmod(at.cells[:, None] % (rows * columns), columns)
    ones, part = np.nonzero((row + down < rows) & (column + across < columns))
    squares = at.cells[ones] + down[part] * columns + across[part]
    line, cells, tops = within_reach(map, squares, attacker.reach, rules.creatures.reach_diagonals)

    # The targets that have a square in each of those cells.
    down, across = np.divmod(np.arange(targets.span**2), targets.span)
    filled = (targets.cells[:, None] + down * columns + across).ravel()
    order = np.argsort(filled, kind="stable")
    first, last = filled[order].searchsorted([cells, cells + 1])
    which, past = ranges(last - first)
    others = order[first[which] + past] // len(down)

    ones, tops = ones[line[which]], tops[which]
    here, there = at.altitudes[ones].astype(int), targets.altitudes[others].astype(int)
    near = (here >= tops) | (there >= least_altitude(tops, here, at.span, targets.span))
    near &= are_level(attacker.reach, here, at.span, there, targets.span)
    return ones[near], others[near]


def shots(map: Map, rules: RuleSet, attacker: Creature, at: Spaces, targets: Spaces) -> Pairs:
    """One of its places that has a target within range and sight, and each such target."""
    if not attacker.range:
        return np.empty(0, int), np.empty(0, int)
    ones = shooters(map, at, targets, (attacker.range, rules.steps.diagonals))
    return ones[ones >= 0], np.flatnonzero(ones >= 0)


def shot_from(map: Map, rules: RuleSet, attacker: Creature, at: Spaces, targets: Spaces) -> Mask:
    """Which of the targets it has within range and sight from any of its places."""
    return _marked(targets, shots(map, rules, attacker, at, targets)[1])


def _marked(spaces: Spaces, indexes: Ints) -> Mask:
    return np.bincount(indexes, minlength=len(spaces.cells)) > 0
