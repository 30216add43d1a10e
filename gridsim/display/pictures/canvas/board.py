"""The sheet that a picture is drawn on, and its few drawing tools."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.collections import PathCollection
from matplotlib.colors import to_rgba_array
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from numpy.typing import ArrayLike, NDArray
from PIL import Image

from gridsim.display.pictures.canvas.geometry import Segments, areas, as_path, middles
from gridsim.display.pictures.canvas.image import Stretched
from gridsim.display.pictures.canvas.labels import Label, Room, overlaps, place_labels, plain
from gridsim.display.pictures.canvas.layout import PanelLayout
from gridsim.display.pictures.canvas.legend import Swatch
from gridsim.display.pictures.canvas.stamps import Motif, Points, Stamps, boxes, lettering
from gridsim.display.pictures.style import INK, NUMBERS_FROM, SOLID, Dashes, Finish, Layer

_MOST_SHAPES = 200 * 200  # squares; a larger sheet is painted as an image
_LEAST_POINTS = 0.4  # to a pixel of an image: finer would only take memory


class _Fills(PathCollection):
    """Paths of rectangles. A page of a large map need not pay for the rest of it."""

    def get_paths(self) -> list[Path]:
        view = self.axes.viewLim  # type: ignore[union-attr]
        shown = []
        for path in super().get_paths():
            boxes = np.reshape(path.vertices, (-1, 5, 2))
            seen = ((boxes[:, 0] < view.max) & (boxes[:, 2] > view.min)).all(axis=1)
            shown.append(as_path(boxes[seen]))
        return shown


class _Lines(PathPatch):
    """Separate straight pieces, of which a page likewise has only its own."""

    def draw(self, renderer: RendererBase) -> None:
        whole, view = self.get_path(), self.axes.viewLim  # type: ignore[union-attr]
        ends = np.reshape(whole.vertices, (-1, 2, 2))
        seen = ((ends.min(axis=1) - 1 < view.max) & (ends.max(axis=1) + 1 > view.min)).all(axis=1)
        if seen.any():
            self.set_path(as_path(ends[seen]))
            super().draw(renderer)
            self.set_path(whole)


class Board:
    """Every tool adds one artist, whatever the number of squares, with its `name` as the gid.

    Coordinates are squares from the sheet's top left corner, and `unit` is points to a square.
    """

    def __init__(
        self, ax: Axes, layout: PanelLayout, unit: float, finish: Finish | None = None
    ) -> None:
        self.ax = ax
        self.finish = finish or Finish()
        self.layout = layout
        self.map = layout.map
        self.unit = float(unit)
        self.keys: list[tuple[str, Swatch]] = []
        self.labels: list[Label] = []
        self.numbered = np.zeros(layout.shape, bool)
        self._taken = [np.empty((0, 4))]
        self._figures: list[Stamps] = []

    def at_least(self, points: float) -> float:
        """The size in squares of a symbol that fills one, but must stay visible on a huge map."""
        return max(1.0, points / self.unit)

    def paint(self, name: str, sheet: NDArray[np.integer], colours: Any, layer: float) -> None:
        """Fill each square with the colour of its number, from 1. Zero is left clear."""
        palette = np.vstack([np.zeros(4), to_rgba_array(colours)])
        if sheet.size <= _MOST_SHAPES:
            paths = areas(sheet)
            fills = _Fills(list(paths.values()), facecolors=palette[list(paths)], linewidths=0)
            fills.set_antialiased(False)  # or seams show between the rows
            self._add(name, fills, layer)
            return
        image = Image.fromarray((palette * 255).round().astype(np.uint8)[sheet])
        image = image.reduce(max(1, int(_LEAST_POINTS / self.unit)))
        self.picture(name, image, layer, smooth=False)

    def picture(self, name: str, image: Image.Image, layer: float, smooth: bool) -> None:
        """Stretch an RGBA image over the sheet, or if it is `smooth` art, over the first panel."""
        shape = (len(self.layout.rows), len(self.layout.columns)) if smooth else self.layout.shape
        artist = Stretched(self.ax, image, shape, smooth)
        artist.set(gid=plain(name, 80), zorder=layer, clip_box=self.ax.bbox)
        self.ax.add_image(artist)

    def line(
        self,
        name: str,
        path: Path | Segments,
        colour: str,
        width: float,
        layer: float,
        dashes: Dashes = SOLID,
        cap: str = "projecting",
    ) -> PathPatch:
        """Draw a line whose width is given in squares."""
        kind = _Lines if not isinstance(path, Path) and path.shape[1] == 2 else PathPatch
        path = path if isinstance(path, Path) else as_path(path)
        patch = kind(path, fill=False, edgecolor=colour, linewidth=width * self.unit)
        patch.set(joinstyle="round", capstyle="butt" if dashes else cap)
        patch.set_linestyle((0, dashes) if dashes else "-")
        if len(path):
            self._add(name, patch, layer)
        return patch

    def stamp(
        self, name: str, stamps: Iterable[tuple[Motif, ArrayLike]], layer: float, size: float = 1
    ) -> None:
        """Draw each motif at its points."""
        artist = Stamps(stamps, size)
        if any(motif and len(points) for motif, points in artist.stamps):
            self._add(name, artist, layer)

    def number(self, name: str, sheet: NDArray[np.integer], texts: Sequence[str]) -> None:
        """Write in each square the text of its number, from 1, if the squares are large enough."""
        if self.unit < NUMBERS_FROM:
            return
        size = float(np.clip(8.5 / self.unit, 0.26, 0.44))
        stamps = (
            (lettering(texts[index - 1], size, INK, "#ffffffb8"), middles(sheet == index))
            for index in np.unique(sheet[sheet > 0])
        )
        self.figures(name, stamps)
        self.numbered |= sheet > 0

    def figures(self, name: str, stamps: Iterable[tuple[Motif, ArrayLike]]) -> None:
        """Stamp lettering that labels keep off. Any that a label must cover is taken away whole."""
        artist = Stamps(stamps)
        if artist.stamps:
            self._add(name, artist, Layer.NUMBERS)
            self._figures.append(artist)

    def key(self, name: str, swatch: Swatch) -> None:
        """Add to the legend, once. A side and a terrain may both be called "sea"."""
        if all((name, bool(swatch.fill)) != (other, bool(its.fill)) for other, its in self.keys):
            self.keys.append((name, swatch))

    def label(
        self, text: str, point: Points, clear: float, edge: str | None = None, spare: bool = False
    ) -> None:
        """Ask for words near a point. They are placed last, when all else is known."""
        if text and np.isfinite(point).all():
            self.labels.append(Label(text, point, clear, edge, spare))

    def reserve(self, points: Points, radius: float, weight: float = 6) -> None:
        """Keep labels off these points: the more firmly, the greater the weight."""
        points = points[np.isfinite(points).all(axis=1)]
        self._taken.append(np.column_stack([points, np.tile((radius, weight), (len(points), 1))]))

    def is_free(self, points: Points, weight: float = 3) -> NDArray[np.bool_]:
        """Whether nothing of at least this weight is reserved at each point."""
        taken = np.vstack(self._taken)
        taken = taken[taken[:, 3] >= weight]
        apart = np.abs(points[:, None] - taken[:, :2]).max(axis=2, initial=0)
        free: NDArray[np.bool_] = np.all(apart > taken[:, 2], axis=1)
        return free

    def write_labels(self) -> None:
        if not self.labels:
            return
        taken = np.vstack(self._taken)
        stamps = (each for artist in self._figures for each in artist.stamps)
        figures = np.vstack([np.empty((0, 4)), *(boxes(*each) for each in stamps)])
        marks = np.column_stack([taken[:, :2] - taken[:, 2:3], taken[:, :2] + taken[:, 2:3]])
        room = Room(self.layout.shape, marks, taken[:, 3], figures)
        written = place_labels(self.ax, self.labels, room, self.unit)
        for artist in self._figures:
            artist.stamps = [
                (motif, points[~overlaps(boxes(motif, points), written).any(axis=1)])
                for motif, points in artist.stamps
            ]

    def _add(self, name: str, artist: Artist, layer: float) -> None:
        artist.set(gid=plain(name, 80), zorder=layer, in_layout=False)
        self.ax.add_artist(artist)
