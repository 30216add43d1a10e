"""Which of the many minimum cuts are real places on the map."""

from collections.abc import Iterator
from math import ceil, dist

import numpy as np

from gridsim.reporting.cuts import Cuts
from gridsim.world.map import Map
from gridsim.world.squares import Square
from gridsim.world.terrain import BUILT_IN
from gridsim.world.walls import segments

_HAIR = 0.01  # of a square


def doorways(map: Map) -> set[Square]:
    """The squares on either side of each door in a thin wall."""
    found: set[Square] = set()
    for index, floor in enumerate(map.floors):
        if doors := [wall for wall in floor.walls if wall.door]:
            for start, end in segments(doors):
                halves = 2 * max(1, ceil(dist(start, end)))
                middles = np.linspace(start, end, halves + 1)[1::2]
                beside = np.floor([middles - _HAIR, middles + _HAIR]).astype(int).reshape(-1, 2)
                found.update(Square(row, column, index) for column, row in beside.tolist())
    return found


def narrowest(map: Map, cuts: Cuts, ends: tuple[set[int], set[int]]) -> list[list[int]]:
    """Each narrowest place from one side's cells to the other's, which swallow any rings."""
    standing, doors = [set(cells) for cells in ends], doorways(map)

    def rings(cut: list[int]) -> Iterator[tuple[int, set[int]]]:
        """Fences that hold no more ground than they could in a bare corner of the map."""
        for side, cells in enumerate(standing):
            for cell in cells:
                pocket = cuts.pocket(cell, set(cut), len(cut) ** 2 // 4)
                if pocket and 4 * len(pocket[0]) <= len(pocket[1]) ** 2:
                    yield side, pocket[0] | pocket[1]

    while runs := list(cuts.between(*ends)):
        real = [[cut for cut in run if not any(rings(cut))] for run in runs]
        if any(real):
            return [_most_telling(map, run, doors) for run in real if run]
        for side, cells in rings(runs[0][0]):
            ends[side].update(cells)
    return []


def _most_telling(map: Map, run: list[list[int]], doors: set[Square]) -> list[int]:
    """Of the cuts along one passage, a door if there is one, and else the middle."""

    def rank(place: int) -> tuple[int, int, float]:
        squares = map.squares_at(run[place])
        terrains = [map.terrain_at(square) for square in squares]
        open_ = sum(not (map.terrain_at(at).door or at in doors) for at in squares)
        return open_, terrains.count(BUILT_IN[0]), abs(place - (len(run) - 1) / 2)

    return run[min(range(len(run)), key=rank)]
