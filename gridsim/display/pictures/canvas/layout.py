"""Where each floor goes in a picture.

A picture is one sheet of squares. The ground and each whole storey have a panel of it; a small
floor, such as a bridge, is a deck laid over the ground's panel.
"""

from collections.abc import Sequence
from math import ceil, log
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import ArrayLike, NDArray

from gridsim.base.arrays import Mask
from gridsim.display.pictures.canvas.stamps import Points
from gridsim.world.map import Map
from gridsim.world.squares import Square
from gridsim.world.terrain import Surface

_DECK_SHARE = 0.25  # of the map, at most
_ROOM = 4  # squares each way: a floor this broad would hide too much
_BEST_ASPECT = 1.7
_WHOLE_UP_TO = 64  # squares a side
_LEAST_VIEW = 24


class PanelLayout:
    """The sheet for a whole map, or for the one panel of the floor `only`.

    On a large map of one panel, the sheet closes in on the cells in `focus`. Given the `aspect`
    of the room that there is, its panels are set out to fill that.
    """

    def __init__(
        self, map: Map, only: int | None = None, focus: ArrayLike = (), aspect: float | None = None
    ) -> None:
        self.map = map
        self.solid: Mask = ~map.layer(lambda terrain: terrain.surface is Surface.AIR)
        self.decks = [] if only or map.stands_on_rock else _decks(map, self.solid)
        first = int(map.stands_on_rock)
        storeys = [floor for floor in range(first, len(map.floors)) if floor not in self.decks]
        self.panels = storeys if only is None else [only]
        count = len(self.panels)
        self.rows, self.columns = _view(map, focus if count == 1 else ())
        rows, columns = len(self.rows), len(self.columns)
        self.gap = max(1, round(max(rows, columns) / 14)) if count > 1 else 0
        wide, high = columns + self.gap, rows + self.gap

        def waste(across: int) -> float:
            width, height = across * wide, ceil(count / across) * high
            if aspect:
                return max(width / aspect, height)
            return abs(log(width / height / _BEST_ASPECT)) - 0.35 * across

        across = min(range(1, count + 1), key=waste)
        self.shape = (ceil(count / across) * high, across * wide - self.gap)
        # The x and y of each floor's panel; NaN if it is not shown.
        self.corners = np.full((len(map.floors), 2), np.nan)
        for place, floor in enumerate(self.panels):
            self.corners[floor] = place % across * wide, place // across * high
        self.corners[self.decks] = self.corners[0]
        self.origins = self.corners - (self.columns.start, self.rows.start)  # where A1 would be

    @property
    def partial(self) -> bool:
        """Whether only a part of the map is shown."""
        return (len(self.rows), len(self.columns)) != self.map.shape

    def spread(self, layers: NDArray[Any], between: Any = 0) -> NDArray[Any]:
        """Values indexed [floor, row, column], as seen on the sheet from above."""
        sheet = np.full(self.shape, between, layers.dtype)
        layers, solid = self._shown(layers), self._shown(self.solid)
        for floor in self.panels:
            self._panel(sheet, floor)[:] = layers[floor]
        for floor in self.decks:
            np.copyto(self._panel(sheet, floor), layers[floor], where=solid[floor])
        return sheet

    def beneath(self, layers: NDArray[Any]) -> NDArray[Any]:
        """The ground's values where a deck covers them, and zero elsewhere on the sheet."""
        sheet = np.zeros(self.shape, layers.dtype)
        layers, solid = self._shown(layers), self._shown(self.solid)
        for floor in self.decks:
            np.copyto(self._panel(sheet, 0), layers[0], where=solid[floor])
        return sheet

    def covered(self, squares: Sequence[Sequence[int]]) -> Mask:
        """Whether each square lies under a deck."""
        row, column, floor = np.reshape(squares, (-1, 3)).astype(int).T
        under: Mask = (floor == 0) & self.solid[:, row, column][self.decks].any(axis=0)
        return under

    def together(self, one: Square, other: Square) -> bool:
        """Whether two squares are drawn on the same panel."""
        return one.floor == other.floor or {one.floor, other.floor} <= {0, *self.decks}

    def centres(self, squares: ArrayLike, span: int = 1) -> Points:
        """The middle of each square, or of the block with it at its top left. NaN if not shown."""
        row, column, floor = np.reshape(squares, (-1, 3)).astype(int).T
        points: Points = np.column_stack([column, row]) + self.origins[floor] + span / 2
        points[((points < 0) | (points > self.shape[::-1])).any(axis=1)] = np.nan
        return points

    def _shown(self, layers: NDArray[Any]) -> NDArray[Any]:
        return layers[:, self.rows.start : self.rows.stop, self.columns.start : self.columns.stop]

    def _panel(self, sheet: NDArray[Any], floor: int) -> NDArray[Any]:
        x, y = self.corners[floor].astype(int)
        return sheet[y : y + len(self.rows), x : x + len(self.columns)]


def _view(map: Map, focus: ArrayLike) -> tuple[range, range]:
    """The rows and columns to show."""
    whole = range(map.shape[0]), range(map.shape[1])
    if max(map.shape) <= _WHOLE_UP_TO or not np.size(focus):
        return whole
    spans = np.unravel_index(np.asarray(focus), (len(map.floors), *map.shape))[1:]
    broadest = max(int(np.ptp(span)) for span in spans)
    view = []
    for span, side in zip(spans, map.shape, strict=True):
        size = min(side, max(_LEAST_VIEW, broadest // 2, int(np.ptp(span) * 1.15) + 9))
        first = int(np.clip((span.min() + span.max() + 1 - size) // 2, 0, side - size))
        view.append(range(first, first + size))
    return (view[0], view[1]) if max(len(each) for each in view) < 0.7 * max(map.shape) else whole


def _decks(map: Map, solid: Mask) -> list[int]:
    """The floors that are small and narrow, with no walls and nothing but the ground below."""
    if len(map.floors) == 1:
        return []
    walls = map.layer(lambda terrain: terrain.blocks)
    return [
        floor
        for floor in range(1, len(map.floors))
        if solid[floor].mean() <= _DECK_SHARE
        and not walls[floor].any()
        and not (solid[1:floor] & solid[floor]).any()
        and not _is_broad(solid[floor])
    ]


def _is_broad(solid: Mask) -> bool:
    if min(solid.shape) < _ROOM:
        return False
    for axis in (0, 1):
        solid = np.asarray(sliding_window_view(solid, _ROOM, axis).all(axis=-1))
    return bool(solid.any())
