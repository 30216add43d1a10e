"""Straight lines across a map, and what blocks the view along them."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridsim.world.columns import ceilings
from gridsim.world.map import Map
from gridsim.world.squares import SQUARE_FEET, Square
from gridsim.world.walls import walled_off

Ints = NDArray[Any]
Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]

EYE = SQUARE_FEET  # how high above a square a line of sight ends
_JUST_PAST = 1e-6  # as a share of a line
_BATCH = 1 << 19  # squares crossed, worked on at once


class Crossings(NamedTuple):
    """The squares on some lines, indexed [line, square]. A short line repeats its last."""

    rows: Ints
    columns: Ints
    enters: Floats  # how far along the line, from 0 to 1
    leaves: Floats

    @property
    def between(self) -> Mask:
        """All but the squares at the two ends."""
        return (self.enters > 0) & (self.leaves < 1)


def crossings(start: Square, rows: Ints, columns: Ints) -> tuple[Crossings, Crossings]:
    """The lines from one square's centre to others', once on each side of any corner they hit."""
    down, across = rows - start.row, columns - start.column

    def borders(squares: Ints) -> Floats:
        apart = np.abs(squares)[:, None]
        shares: Floats = (np.arange(apart.max(initial=0)) + 0.5) / np.maximum(apart, 0.5)
        return shares.clip(max=1)

    by_row, by_column = borders(down), borders(across)

    def side(rows_first: bool) -> Crossings:
        one, other = (by_row, by_column) if rows_first else (by_column, by_row)
        shares = np.hstack([np.zeros((len(rows), 1)), one, other])
        order = shares.argsort(axis=1, kind="stable")
        enters = np.take_along_axis(shares, order, axis=1)
        real = (enters > 0) & (enters < 1)
        in_row = (order <= one.shape[1]) == rows_first
        return Crossings(
            start.row + np.sign(down)[:, None] * (real & in_row).cumsum(axis=1),
            start.column + np.sign(across)[:, None] * (real & ~in_row).cumsum(axis=1),
            enters,
            np.hstack([enters[:, 1:], np.ones((len(rows), 1))]),
        )

    return side(True), side(False)


class Sight:
    """Walls, shut doors, floors and higher ground block a line. Creatures do not."""

    def __init__(self, map: Map) -> None:
        self.map = map
        self._blocks = map.layer(lambda terrain: terrain.blocks)
        self._solid = ~map.open_air
        self._ceilings = ceilings(map.heights, ~self._solid)

    def clear(self, start: Square, eye: float, cells: Ints, heights: NDArray[Any]) -> Mask:
        """Whether an eye this high over a square can see a point so high over each cell."""
        floors, rows, columns = np.unravel_index(cells, self._solid.shape)
        lengths = np.abs(rows - start.row) + np.abs(columns - start.column)
        batch = max(1, _BATCH // (1 + int(lengths.max(initial=0))))
        seen = np.zeros(len(cells), bool)
        for floor in np.unique(floors).tolist():
            here = np.flatnonzero(floors == floor)
            for some in np.split(here, range(batch, len(here), batch)):
                lines = crossings(start, rows[some], columns[some])
                origin = np.array([[start.column, start.row]])
                run = np.stack([columns[some], rows[some]], axis=1) - origin
                eyes, rise = np.full(len(some), eye, float), heights[some] - float(eye)
                seen[some] = self._clear(lines, (start.floor, floor), origin, run, eyes, rise)
        return seen

    def along(self, starts: Ints, eyes: NDArray[Any], ends: Ints, heights: NDArray[Any]) -> Mask:
        """The same for pairs of cells that are all the same way apart, on the same two floors."""
        if not len(starts):
            return np.zeros(0, bool)
        floors, rows, columns = np.unravel_index(starts, self._solid.shape)
        floor, row, column = np.unravel_index(ends[0], self._solid.shape)
        down, across = row - rows[:1], column - columns[:1]
        one, other = crossings(Square(0, 0), down, across)
        lines = [
            line._replace(rows=line.rows + rows[:, None], columns=line.columns + columns[:, None])
            for line in ([one] if np.array_equal(one.rows, other.rows) else [one, other])
        ]
        origin = np.stack([columns, rows], axis=1)
        run = np.broadcast_to([across[0], down[0]], origin.shape)
        return self._clear(lines, (int(floors[0]), int(floor)), origin, run, eyes, heights - eyes)

    def _clear(
        self,
        lines: Sequence[Crossings],
        floors: tuple[int, int],
        origin: Ints,
        run: Ints,
        eye: Floats,
        rise: Floats,
    ) -> Mask:
        # Under a low ceiling, an end of the line stoops.
        down, across = lines[0].rows, lines[0].columns
        far = np.minimum(eye + rise, self._ceilings[floors[1], down[:, -1], across[:, -1]] - 0.5)
        eye = np.minimum(eye, self._ceilings[floors[0], down[:, 0], across[:, 0]] - 0.5)
        rise, seen = far - eye, np.zeros(len(rise), bool)
        for line in lines:
            seen |= ~self._meets_squares(line, eye, rise, floors).any(axis=1)
        for storey in range(min(floors), max(floors) + 1):
            if self.map.floors[storey].walls:
                first, last = self._within(storey, line, eye, rise, *floors)
                some = np.flatnonzero(seen & (first < last))
                ends = ((origin + 0.5 + share[:, None] * run)[some] for share in (first, last))
                seen[some] = ~walled_off(self.map.floors[storey], *ends)
        return seen

    def _meets_squares(
        self, line: Crossings, eye: Floats, rise: Floats, ends: tuple[int, int]
    ) -> Mask:
        near, far = (eye[:, None] + share * rise[:, None] for share in (line.enters, line.leaves))
        low, high = np.minimum(near, far), np.maximum(near, far)
        at, between = line.rows * self.map.shape[1] + line.columns, line.between
        first, last = line.enters == 0, line.leaves == 1
        met = np.zeros(at.shape, bool)
        for floor, heights in enumerate(self.map.heights):
            height, solid = heights.take(at), self._solid[floor].take(at)
            # Either end may lean out from its own square, but not look through a floor.
            leaning = np.zeros_like(solid)
            for end, own, beside in ((ends[0], first, -1), (ends[1], last, 1)):
                if floor == end:
                    leaning |= own & ~np.roll(solid, beside, axis=1) if floor else own
            reaches = high >= height if floor else True  # a line may pass under an upper floor
            met |= solid & ~leaning & (low < height) & reaches
            wall = self._blocks[floor].take(at) & between
            met |= wall & reaches & (low < self._ceilings[floor].take(at))
        return met

    def _within(
        self, storey: int, line: Crossings, eye: Floats, rise: Floats, start: int, end: int
    ) -> tuple[Floats, Floats]:
        """The part of each line that a floor's thin walls can block: over it, under no other."""
        at = line.rows * self.map.shape[1] + line.columns
        first, last = np.zeros(len(at)), np.ones(len(at))
        ceiling = self._ceilings[storey].take(at)
        near, far = (eye[:, None] + share * rise[:, None] for share in (line.enters, line.leaves))
        above = (near + far) / 2 >= ceiling
        # A wall under the edge of a floor ends at that floor.
        if storey < start:
            first = ((line.leaves + _JUST_PAST * (far >= ceiling)) * above).max(axis=1)
        if storey < end:
            last = np.where(above, line.enters - _JUST_PAST * (near >= ceiling), 1).min(axis=1)
        if storey > min(start, end):
            base = self.map.heights[storey][self._solid[storey]].min(initial=np.iinfo(np.int16).max)
            level = ((base - eye) / np.where(rise, rise, 1e-9)).clip(0, 1)
            first = np.where(rise >= 0, np.maximum(first, level), first)
            last = np.where(rise < 0, np.minimum(last, level), last)
            # However steep the line, no one leans out through the wall of their own square.
            if storey == start:
                last = np.maximum(last, line.leaves[:, 0] + _JUST_PAST)
            if storey == end:
                first = np.minimum(first, (line.enters % 1).max(axis=1) - _JUST_PAST)
        return first, last
