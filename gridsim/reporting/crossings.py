"""Which doors and links lead from one side towards another."""

from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np

from gridsim.base.arrays import Floats
from gridsim.reporting.encounter import Encounter, on_foot
from gridsim.rounds.features import Part
from gridsim.world.map import Map
from gridsim.world.squares import Square

_MOST_DETOUR = 12  # squares, which is a round of Dashing


def between_sides(encounter: Encounter, parts: Sequence[Part]) -> list[Part]:
    """A door to an empty room, or out of the back of the fight, is there for something else."""
    if not parts:
        return []
    map, moves = encounter.map, []
    for side in encounter.sides.values():
        walker = encounter.reachability(on_foot(side[0]), encounter.damage)
        moves.append(walker.moves_from(each.squares[0] for each in side))
    pairs = list(combinations(moves, 2))
    return [each for each in parts if any(_leads_on(map, each, *pair) for pair in pairs)]


def _leads_on(map: Map, part: Part, ours: Floats, theirs: Floats) -> bool:
    """Whether one end is the nearer to us and the other to them. They are given moves by cell."""
    longest = np.min(ours + theirs) + _MOST_DETOUR
    return any(
        ours[near] < ours[far] and theirs[far] < theirs[near] and ours[near] + theirs[far] < longest
        for ends in _ends(map, part)
        for near, far in (ends, ends[::-1])
    )


def _ends(map: Map, part: Part) -> Iterator[tuple[int, int]]:
    """Pairs of cells on opposite sides of it."""
    first, last = part.squares[0], part.squares[-1]
    if first != last:
        yield map.cell(first), map.cell(last)
        return
    row, column, floor = first
    for down, across in ((0, 1), (1, 0)):
        if down <= row < map.shape[0] - down and across <= column < map.shape[1] - across:
            near, far = (Square(row + n * down, column + n * across, floor) for n in (-1, 1))
            yield map.cell(near), map.cell(far)
