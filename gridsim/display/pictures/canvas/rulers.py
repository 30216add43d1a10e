"""The letters above a map and the numbers beside it."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.font_manager import FontProperties
from matplotlib.transforms import Bbox
from numpy.typing import ArrayLike

from gridsim.display.pictures.canvas.board import Board
from gridsim.display.pictures.canvas.labels import widths
from gridsim.display.pictures.canvas.layout import PanelLayout
from gridsim.display.pictures.style import FAINT_INK
from gridsim.world.squares import column_name, square_name

# In points.
_USUAL_SIZE = 8
LEAST_SIZE = 5.5
_GAP = 3.5

_CAPITALS = 0.73  # their height, at a size of 1


class Ruler(Artist):
    """Names along the top or the left of the axes, for the part of the sheet that is in view.

    As matplotlib's ticks, which are five artists each, they would take longer than the map.
    """

    def __init__(
        self, top: bool, places: ArrayLike, names: Sequence[str], size: float, lifts: ArrayLike = 0
    ) -> None:
        """`places` are in squares along it, and `lifts` in lines away from the axes."""
        super().__init__()
        self.top, self.places, self.names, self.size = top, np.asarray(places), names, size
        self._lifts = np.broadcast_to(lifts, self.places.shape)
        self.set(gid="letters" if top else "numbers", clip_on=False)

    def boxes(self) -> Iterator[tuple[str, Bbox]]:
        """Each name in view, and where its capitals go in pixels."""
        ax: Any = self.axes
        point, along = ax.figure.dpi / 72, 0 if self.top else 1
        size, gap, (left, bottom, right, top) = self.size * point, _GAP * point, ax.bbox.extents
        pixels = ax.transData.transform(np.column_stack([self.places] * 2))[:, along]
        lengths, high = size * np.array(widths(self.names)), size * _CAPITALS
        for name, at, wide, lift in zip(self.names, pixels, lengths, self._lifts, strict=True):
            if self.top and left <= at <= right:
                yield name, Bbox.from_bounds(at - wide / 2, top + gap + lift * size, wide, high)
            elif not self.top and bottom <= at <= top:
                yield name, Bbox.from_bounds(left - gap - wide, at - high / 2, wide, high)

    def draw(self, renderer: RendererBase) -> None:
        if not self.get_visible():
            return
        font, pen = FontProperties(size=self.size), renderer.new_gc()
        pen.set_foreground(FAINT_INK)
        height = renderer.get_canvas_width_height()[1]
        renderer.open_group("ruler", self.get_gid())
        for name, box in self.boxes():
            x, y = box.p0
            renderer.draw_text(pen, x, height - y if renderer.flipy() else y, name, font, 0)
        renderer.close_group("ruler")
        pen.restore()

    def get_window_extent(self, renderer: RendererBase | None = None) -> Bbox:
        boxes = [box for _, box in self.boxes()]
        return Bbox.union(boxes) if boxes else super().get_window_extent(renderer)


def add_rulers(board: Board) -> None:
    """Letters above and numbers to the left, for each panel: every one, if they can be read."""
    ax, layout = board.ax, board.layout
    lefts, tops = (np.unique(side) for side in layout.origins[layout.panels].T)
    ax.add_artist(_letters(lefts, layout.columns, board.unit))
    ax.add_artist(_numbers(tops, layout.rows, board.unit))
    ax.format_coord = lambda x, y: _square_at(layout, x, y)  # type: ignore[method-assign]


def _letters(lefts: ArrayLike, columns: range, unit: float) -> Ruler:
    longest = len(column_name(columns[-1]))
    fitting = unit / (0.8 * longest + 0.25)  # the size at which all fit in one line
    staggered = LEAST_SIZE / 2 <= fitting < LEAST_SIZE
    if staggered:
        size = min(2 * fitting, LEAST_SIZE + 0.5)
    elif fitting >= LEAST_SIZE:
        size = min(fitting, _USUAL_SIZE)
    else:
        size, columns = _USUAL_SIZE, columns[:: _stride(unit, 5 + 6.5 * longest, len(columns))]
    places, named = np.add.outer(lefts, columns).ravel(), list(columns) * np.size(lefts)
    lifts = np.remainder(named, 2) * 1.15 * staggered
    return Ruler(True, places + 0.5, [column_name(n) for n in named], size, lifts)


def _numbers(tops: ArrayLike, rows: range, unit: float) -> Ruler:
    size, each = min(unit, _USUAL_SIZE), 1
    if size < LEAST_SIZE:
        size, each = _USUAL_SIZE, _stride(unit, 12, len(rows))
    named = [row for row in rows if (row + 1) % each == 0 or (row == 0 and each > 2)]
    names = [str(row + 1) for row in named] * np.size(tops)
    return Ruler(False, np.add.outer(tops, named).ravel() + 0.5, names, size)


def _stride(unit: float, room: float, squares: int) -> int:
    """The least of 1, 2, 5, 10, 20... squares that leaves room for a label, and not too many."""
    strides: Iterator[int] = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return next(n for n in strides if n * unit >= room and (n == 1 or squares / n <= 24))


def _square_at(layout: PanelLayout, x: float, y: float) -> str:
    rows, columns = layout.map.shape
    for floor in layout.panels:
        column, row = (x, y) - layout.origins[floor]
        if 0 <= row < rows and 0 <= column < columns:
            return square_name(int(row), int(column), layout.map.floors[floor].name)
    return ""
