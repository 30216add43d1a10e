"""Small drawings repeated over many squares by one artist."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.colors import to_rgba
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.path import Path
from matplotlib.textpath import TextPath, text_to_path
from matplotlib.transforms import Affine2D
from numpy.typing import ArrayLike, NDArray

from gridsim.display.pictures.style import INK

Points = NDArray[np.float64]  # [point, x or y], in squares, y downwards

_FONT = FontProperties(family="DejaVu Sans", weight="bold", size=100)  # it ships with matplotlib
_SVG_COMMANDS = {Path.MOVETO: "M", Path.LINETO: "L", Path.CURVE3: "Q", Path.CURVE4: "C"}


class Stroke(NamedTuple):
    """A shape round (0, 0), measured in squares."""

    path: Path
    fill: str | None = None
    ink: str | None = None
    width: float = 0.04


Motif = tuple[Stroke, ...]


class Stamps(Artist):
    """Motifs, each at many points. They grow and shrink with the map.

    Drawn as markers, which every backend renders once and then copies.
    """

    def __init__(self, stamps: Iterable[tuple[Motif, ArrayLike]], size: float = 1) -> None:
        super().__init__()
        self.stamps = [(motif, np.reshape(points, (-1, 2))) for motif, points in stamps]
        self.size = size
        self.set_in_layout(False)

    def draw(self, renderer: RendererBase) -> None:
        if not self.get_visible():
            return
        transform = self.get_transform()
        across, down = np.diff(transform.transform([(0, 0), (self.size, self.size)]), axis=0)[0]
        scale = Affine2D().scale(across, down)
        points_across = abs(across) / np.asarray(renderer.points_to_pixels(1.0))
        clip, view = self.get_clip_box() if self.get_clip_on() else None, None
        if clip is not None:
            view = np.sort(transform.inverted().transform(clip.get_points()), axis=0)
        renderer.open_group("stamps", self.get_gid())
        for motif, everywhere in self.stamps:
            points = everywhere
            if view is not None and motif:
                reach = 1 + max(np.abs(each.path.vertices).max(initial=0) for each in motif)
                points = self._in_view(points, view, reach)
            for stroke in motif if len(points) else ():
                pen: Any = renderer.new_gc()
                if self.get_clip_on():
                    pen.set_clip_rectangle(self.get_clip_box())
                pen.set_foreground(to_rgba(stroke.ink or "none"), isRGBA=True)
                pen.set_linewidth(float(stroke.width * points_across) if stroke.ink else 0)
                pen.set_capstyle("round")
                pen.set_joinstyle("round")
                pen.set_snap(False)
                fill = to_rgba(stroke.fill) if stroke.fill else None
                renderer.draw_markers(pen, stroke.path, scale, Path(points), transform, fill)
                pen.restore()
        renderer.close_group("stamps")

    def _in_view(self, points: Points, view: NDArray[np.float64], reach: float) -> Points:
        """A page of a large map need not pay for the rest of it."""
        near = np.abs(points - points.clip(*view)) <= self.size * reach
        return points.compress(np.all(near, axis=1), axis=0)


def lines(*runs: Sequence[float]) -> Path:
    """Open lines, each given as x, y, x, y..."""
    return Path.make_compound_path(*(Path(np.reshape(run, (-1, 2))) for run in runs))


def shapes(*runs: Sequence[float]) -> Path:
    """Closed shapes, each given as x, y, x, y..."""
    closed = (Path(np.reshape([*run, 0, 0], (-1, 2)), closed=True) for run in runs)
    return Path.make_compound_path(*closed)


def discs(*circles: tuple[float, float, float]) -> Path:
    """Circles, each given as x, y and radius."""
    return Path.make_compound_path(*(Path.circle((x, y), radius) for x, y, radius in circles))


def box(left: float, top: float, right: float, bottom: float) -> Path:
    return shapes((left, top, right, top, right, bottom, left, bottom))


def polygon(sides: int, radius: float, turn: float = 0) -> Path:
    """A regular polygon with a corner at the top, then turned by so many degrees."""
    turned = Affine2D().scale(radius, -radius).rotate_deg(turn)
    return Path.unit_regular_polygon(sides).transformed(turned)


def moved(motif: Motif, turn: float = 0, scale: float = 1, x: float = 0, y: float = 0) -> Motif:
    """The motif turned clockwise by so many degrees, scaled and shifted."""
    change = Affine2D().rotate_deg(turn).scale(scale).translate(x, y)
    return tuple(
        each._replace(path=each.path.transformed(change), width=each.width * scale)
        for each in motif
    )


@lru_cache(maxsize=2048)
def lettering(
    text: str, size: float, colour: str = INK, halo: str | None = None, room: float = 0.84
) -> Motif:
    """A few centred characters, made smaller if they would be wider than `room`."""
    pieces, width = [], 0.0
    for character in text:
        outline, advance = _glyph(character)
        pieces.append(outline.transformed(Affine2D().translate(width, 0)))
        width += advance
    size = min(size, room / max(width, 0.1))
    centred = Affine2D().translate(-width / 2, -0.365).scale(size, -size)
    path = Path.make_compound_path(*pieces).transformed(centred)
    letters = Stroke(path, colour)
    return (Stroke(path, None, halo, size * 0.26), letters) if halo else (letters,)


def boxes(motif: Motif, points: Points) -> NDArray[np.float64]:
    """The left, top, right and bottom of the motif at each point."""
    corners = np.concatenate([np.reshape(stroke.path.vertices, (-1, 2)) for stroke in motif])
    return np.hstack([points + corners.min(axis=0), points + corners.max(axis=0)])


@lru_cache(maxsize=2048)
def svg_path(path: Path) -> str:
    """As a browser takes it."""
    return "".join(
        _SVG_COMMANDS[code] + " ".join(f"{number:g}" for number in points.round(3))
        if code in _SVG_COMMANDS
        else "Z"
        for points, code in path.iter_segments(simplify=False)
    )


@lru_cache(maxsize=2048)
def has_glyph(character: str) -> bool:
    """Whether `lettering` can write this character."""
    return bool(get_font(findfont(_FONT)).get_char_index(ord(character)))


@cache
def _glyph(character: str) -> tuple[Path, float]:
    """A character's outline and width, at a size of 1."""
    width = text_to_path.get_text_width_height_descent(character, _FONT, ismath=False)[0]
    if character.isspace():
        return Path(np.empty((0, 2))), 0.3
    return TextPath((0, 0), character, size=1, prop=_FONT, usetex=False), width / 100
