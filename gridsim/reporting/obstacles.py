"""The things on a map that are big enough for the ways round them to differ."""

from collections.abc import Iterable, Sequence

import numpy as np

from gridsim.base.arrays import Ints, Mask, shifted
from gridsim.graph.site import THIN_WALL, Site
from gridsim.rounds.features import cliff_tops
from gridsim.world.map import Map
from gridsim.world.regions import regions
from gridsim.world.squares import DIRECTIONS, Square
from gridsim.world.terrain import Surface

# The fewest squares that count. Anything less, such as a tree, is only stepped round.
_LEAST_WALL, _LEAST_OTHER = 2, 5
_WORTH_A_SQUARE = 6  # for each so many squares of a way, an obstacle needs one to matter
_AXES = (0, 1), (1, 0)
_EDGE, _THIN = -1, -2  # what a gap may end at, besides an obstacle's number


class Obstacles:
    """Walls, water, chasms, hazards and cliffs, as they matter to a way of so many squares."""

    def __init__(self, map: Map, length: int) -> None:
        self._map, site = map, Site(map)
        self._least = length // _WORTH_A_SQUARE
        self._solid, self._built = site.wall, site.where(lambda each: "wall" in each.name)
        bad = site.where(lambda each: each.surface is not Surface.GROUND or each.damage)
        numbers = _numbered(site.wall, (bad | site.pit | cliff_tops(site)) & ~site.wall)
        self._numbers = numbers * self._are_big(numbers.ravel(), self._built.ravel())[numbers]
        walls = self._numbers * site.wall
        rims = walls[:, 0], walls[:, -1], walls[..., 0], walls[..., -1]
        self._outer = {_EDGE, *np.concatenate(rims, axis=None).tolist()}

        # Whether a thin wall is to the east of each square, and to the south.
        self._thin = np.zeros((len(_AXES), *site.shape), bool)
        if site.crossed is not None:
            self._thin = site.crossed[[DIRECTIONS.index(each) for each in _AXES]] == THIN_WALL
        east, south = self._thin
        self._beside = east | south | shifted(east, 0, -1) | shifted(south, -1, 0)

    def lies_between(
        self, one: Sequence[Square], other: Sequence[Square], but: Iterable[Square] = ()
    ) -> bool:
        """Whether two ways pass on opposite sides of an obstacle, `but` for these squares."""
        import shapely

        loop = np.array([*one, *reversed(other)])
        polygon = shapely.Polygon(loop[:, :2])
        nearby = np.zeros(self._numbers.shape, bool)
        (top, left, _), (bottom, right, _) = loop.min(axis=0), loop.max(axis=0)
        nearby[np.unique(loop[:, 2]), top : bottom + 1, left : right + 1] = True

        def inside(mask: Mask, down: float = 0, across: float = 0) -> Ints:
            _, rows, columns = np.nonzero(mask & nearby)
            within = shapely.contains_xy(polygon, rows + down, columns + across)
            cells: Ints = np.flatnonzero(mask & nearby)[within]
            return cells

        east, south = self._thin
        if len(inside(east, across=0.5)) + len(inside(south, down=0.5)) >= max(
            _LEAST_WALL, self._least
        ):
            return True
        cells = np.setdiff1d(inside(self._numbers > 0), [self._map.cell(at) for at in but])
        return bool(self._are_big(self._numbers.take(cells), self._built.take(cells)).any())

    def gaps(self, way: Sequence[Square]) -> list[list[Square]]:
        """Where a way passes between two obstacles, as a line across each gap, narrowest first."""
        flat = len(self._map.floors) == 1 and not self._map.links
        narrowest: dict[frozenset[int], list[Square]] = {}
        for before, square, after in zip(way, way[1:], way[2:], strict=False):
            for axis, (down, across) in enumerate(_AXES):
                if (before[axis] - square[axis]) * (after[axis] - square[axis]) >= 0:
                    continue  # it only touches this line
                halves = [self._as_far_as(square, s * down, s * across) for s in (1, -1)]
                ends = frozenset(end for end, _ in halves)
                line = [square, *halves[0][1], *halves[1][1]]
                seals = ends <= self._outer or (len(ends) == 1 and _THIN not in ends)
                if not (flat and seals) and len(line) < len(narrowest.get(ends, [*line, square])):
                    narrowest[ends] = line
        return sorted(narrowest.values(), key=len)

    def _as_far_as(self, start: Square, down: int, across: int) -> tuple[int, list[Square]]:
        """The first obstacle this way, and the squares up to its far side."""
        rows, columns = self._map.shape
        line, met = list[Square](), 0
        row, column, floor = start
        while 0 <= (row := row + down) < rows and 0 <= (column := column + across) < columns:
            number = self._numbers.item(floor, row, column)
            if (met and number != met) or (number and self._solid.item(floor, row, column)):
                return met or number, line
            line.append(Square(row, column, floor))
            if self._beside.item(floor, row, column):
                return _THIN, line
            met = number
        return met or _EDGE, line

    def _are_big(self, numbers: Ints, built: Mask) -> Mask:
        """By number, given that of each square and whether it is wall."""
        squares, walls = np.bincount(numbers), np.bincount(numbers, built)
        big: Mask = ((squares >= _LEAST_OTHER) | (walls >= _LEAST_WALL)) & (squares >= self._least)
        return big


def _numbered(*masks: Mask) -> Ints:
    """From 1, for the squares of each mask that touch, if only at a corner."""
    numbers = np.zeros(masks[0].shape, np.intp)
    for mask in masks:
        corners = shifted(mask, 0, 1) & (shifted(mask, 1, 0) | shifted(mask, -1, 0))
        for floor, marked in enumerate(mask):
            numbers[floor][marked] = regions(marked | corners[floor])[marked] + numbers.max()
    return numbers
