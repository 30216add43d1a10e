"""The things on a map that are big enough for the ways round them to differ."""

from collections.abc import Iterable, Sequence, Set

import numpy as np

from gridsim.base.arrays import Ints, Mask, shifted
from gridsim.graph.site import THIN_WALL, site_of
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


class Obstructions:
    """Walls, water, chasms, hazards and cliffs, as they matter to a way of so many squares."""

    def __init__(self, map: Map, length: int) -> None:
        self._map, site = map, site_of(map)
        self._least = length // _WORTH_A_SQUARE
        self._solid, self._built = site.wall, site.where(lambda each: "wall" in each.name)
        bad = site.where(lambda each: each.surface is not Surface.GROUND or each.damage)
        numbers = _numbered(site.wall, (bad | site.pit | cliff_tops(map)) & ~site.wall)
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

    def gaps(self, way: Sequence[Square], crossed: Set[Square]) -> list[list[Square]]:
        """Where a way passes between two of them, as a line across each gap, narrowest first.

        One that the way crosses, on or over these squares, has no gap to speak of.
        """
        flat = len(self._map.floors) == 1 and not self._map.links
        rows, columns, _ = np.array([*crossed], int).reshape(-1, 3).T
        under = self._numbers[:, rows, columns] * ~self._solid[:, rows, columns]
        passable = {*under.ravel().tolist()}
        narrowest: dict[frozenset[int], tuple[int, Square, int, int]] = {}
        for before, square, after in zip(way, way[1:], way[2:], strict=False):
            for axis in (0, 1):
                turns = (before[axis] - square[axis]) * (after[axis] - square[axis]) >= 0
                if turns or square in crossed:
                    continue  # it only touches this line, or a feature is in the gap
                (one, back), (other, on) = (self._as_far_as(square, axis, by) for by in (-1, 1))
                ends, gap = frozenset((one, other)), (back + 1 + on, square, axis, back)
                seals = flat and (ends <= self._outer or one == other != _THIN)
                if not (seals or ends & passable):
                    narrowest[ends] = min(gap, narrowest.get(ends, gap))
        return [_line(*gap) for gap in sorted(narrowest.values())]

    def _as_far_as(self, start: Square, axis: int, by: int) -> tuple[int, int]:
        """The first obstacle beside a way along this axis, and the squares to its far side."""
        row, column, floor = start
        line = np.s_[floor, :, column] if axis else np.s_[floor, row, :]
        numbers, solid, beside = (
            each[line][start[1 - axis] :: by][1:]
            for each in (self._numbers, self._solid, self._beside)
        )
        near, thin = _first(numbers > 0), _first(beside)
        if thin < near:
            return _THIN, thin + 1
        if near == len(numbers):
            return _EDGE, near
        depth = 0 if solid[near] else _first(numbers[near:] != numbers[near])
        return int(numbers[near]), near + depth

    def _are_big(self, numbers: Ints, built: Mask) -> Mask:
        """By number, given that of each square and whether it is wall."""
        squares, walls = np.bincount(numbers), np.bincount(numbers, built)
        big: Mask = ((squares >= _LEAST_OTHER) | (walls >= _LEAST_WALL)) & (squares >= self._least)
        return big


def _first(mask: Mask) -> int:
    """Its length, if none is marked."""
    return int(mask.argmax()) if mask.any() else len(mask)


def _line(length: int, through: Square, axis: int, back: int) -> list[Square]:
    """That square first."""
    (row, column, floor), (down, across) = through, _AXES[axis]
    offsets = sorted(range(-back, length - back), key=abs)
    return [Square(row + n * down, column + n * across, floor) for n in offsets]


def _numbered(*masks: Mask) -> Ints:
    """From 1, for the squares of each mask that touch, if only at a corner."""
    numbers = np.zeros(masks[0].shape, np.intp)
    for mask in masks:
        corners = shifted(mask, 0, 1) & (shifted(mask, 1, 0) | shifted(mask, -1, 0))
        for floor, marked in enumerate(mask):
            numbers[floor][marked] = regions(marked | corners[floor])[marked] + numbers.max()
    return numbers
