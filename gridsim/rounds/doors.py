"""A map's doors, one by one, and the map with some of them left open."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from gridsim.base.errors import LimitError
from gridsim.base.limits import MAX_SYMBOLS
from gridsim.world.map import Map
from gridsim.world.squares import DIRECTIONS, Square
from gridsim.world.terrain import Door
from gridsim.world.walls.barriers import segments, steps_touched

Numbers = frozenset[int]  # of doors
Step = tuple[Square, Square]


class Doorway(NamedTuple):
    name: str
    door: Door
    squares: tuple[Square, ...]  # the one that it fills, or those on both sides of a thin wall
    wall: int | None  # its index among its floor's


class Doors:
    def __init__(self, map: Map) -> None:
        self._map = map
        self.every: list[Doorway] = []
        self._filling: dict[Square, int] = {}
        self._crossed: dict[Step, list[int]] = defaultdict(list)
        for square in map.squares_at(np.flatnonzero(map.layer(lambda each: bool(each.door)))):
            terrain = map.terrain_at(square)
            self._filling[square] = len(self.every)
            self.every.append(Doorway(terrain.name, terrain.door or Door(), (square,), None))
        for floor, storey in enumerate(map.floors):
            for index, wall in enumerate(storey.walls):
                if wall.door and (steps := list(steps_across(map, floor, index))):
                    for step in steps:
                        self._crossed[step].append(len(self.every))
                    self.every.append(Doorway(str(wall.door), wall.door, beside(steps), index))

    def passed(self, starts: Sequence[Square], ends: Sequence[Square]) -> Iterator[int]:
        """The doors that a creature goes through, from those squares into these."""
        start, last = starts[0], starts[-1]
        down, across = ends[0].row - start.row, ends[0].column - start.column
        floor = max(start.floor, ends[0].floor)  # a step between two meets the upper one's walls
        for end in ends:
            if end in self._filling:
                yield self._filling[end]
            if len(starts) != len(ends):  # into or out of a squeeze: from its nearest square
                down = end.row - min(max(end.row, start.row), last.row)
                across = end.column - min(max(end.column, start.column), last.column)
            step = Square(end.row - down, end.column - across, floor), end._replace(floor=floor)
            yield from self._crossed.get(step, ())

    def left_open(self, opened: Numbers) -> Map:
        map = self._map
        legend, floors = list(map.legend), list(map.floors)
        for number in sorted(opened):
            doorway = self.every[number]
            square, index = doorway.squares[0], doorway.wall
            floor, ajar = floors[square.floor], Door("open", doorway.door.secret)
            if index is not None:
                walls = list(floor.walls)
                walls[index] = walls[index]._replace(door=ajar)
                floors[square.floor] = replace(floor, walls=tuple(walls))
                continue
            if (terrain := replace(map.terrain_at(square), door=ajar)) not in legend:
                legend.append(terrain)
            if len(legend) > MAX_SYMBOLS:
                raise LimitError(f"With its doors open, the map has over {MAX_SYMBOLS} symbols.")
            squares = floor.terrain.copy()
            squares[square.row, square.column] = legend.index(terrain)
            floors[square.floor] = replace(floor, terrain=squares)
        return replace(map, floors=tuple(floors), legend=tuple(legend)) if opened else map


def beside(steps: Sequence[Step]) -> tuple[Square, ...]:
    """The squares on both sides of the thin wall that these cross."""
    straight = [(a, b) for a, b in steps if a.row == b.row or a.column == b.column]
    return tuple(sorted({start for start, _ in straight or steps}))


def steps_across(map: Map, floor: int, wall: int) -> Iterator[Step]:
    ends = segments([map.floors[floor].walls[wall]])
    for _, (direction, rows, columns) in steps_touched(ends, *map.shape):
        down, across = DIRECTIONS[direction]
        for row, column in zip(rows.tolist(), columns.tolist(), strict=True):
            step = Square(row, column, floor), Square(row + down, column + across, floor)
            yield from (step, step[::-1])
