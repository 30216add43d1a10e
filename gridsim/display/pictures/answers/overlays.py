"""What can be drawn over a map: `plot(map, overlays=[Shade(...), Marks(...), Routes(...)])`."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

import numpy as np
from matplotlib.colors import to_hex, to_rgb, to_rgba

from gridsim.base.arrays import Mask
from gridsim.base.errors import QueryError
from gridsim.display.pictures.answers.routes import draw_routes
from gridsim.display.pictures.canvas.board import Board
from gridsim.display.pictures.canvas.geometry import middles, outline
from gridsim.display.pictures.canvas.legend import Swatch
from gridsim.display.pictures.canvas.stamps import Stroke, box, discs, moved, polygon
from gridsim.display.pictures.maps import motifs
from gridsim.display.pictures.style import (
    ORANGE,
    PAPER,
    PARCHMENT,
    RED,
    TEXTURES_FROM,
    Layer,
)
from gridsim.planning.answers.path import Path
from gridsim.planning.answers.route import Route
from gridsim.world.map import Map, Where

_MOST_EDGES = 10_000  # a more ragged outline would be a smudge
_OVER_ART = 0.65  # of the opacity, so that a backdrop keeps its own colours
_SAVING_INK = 0.5
_WASH = 0.3
_SHAPES = {
    "ring": discs((0, 0, 0.36)),
    "square": box(-0.38, -0.38, 0.38, 0.38),
    "diamond": polygon(4, 0.44),
    "triangle": polygon(3, 0.44),
}


class Overlay(Protocol):
    def draw(self, board: Board) -> None: ...


@dataclass(frozen=True, eq=False)
class Shade:
    """A tinted area with an outline and a legend entry.

    `squares` are names or squares, or a boolean array indexed [row, column] or
    [floor, row, column]. Give each shade of a picture its own pattern, for greyscale.
    """

    squares: Iterable[Where] | Mask
    legend: str
    colour: str = ORANGE
    pattern: Literal["", "hatch", "dots", "cross"] = ""
    opacity: float = 0.5

    @property
    def ink(self) -> str:
        """The darker colour of its outline and its pattern."""
        return to_hex(tuple(np.multiply(to_rgb(self.colour), 0.45)))

    def on_parchment(self, opacity: float) -> str:
        return to_hex(np.dot([opacity, 1 - opacity], [to_rgb(self.colour), to_rgb(PARCHMENT)]))

    def draw(self, board: Board) -> None:
        layers = _as_layers(board.map, self.squares)
        seen, under = board.layout.spread(layers), board.layout.beneath(layers)
        if not (seen.any() or under.any()):
            return
        # From afar there is no pattern to go by, so the colour must be stronger.
        opacity = self.opacity if board.unit >= TEXTURES_FROM else self.opacity**0.5
        opacity *= _OVER_ART if board.map.backdrop else 1
        opacity *= _SAVING_INK if board.finish.save_ink else 1
        dark, swatch = self.ink, self.on_parchment(opacity)
        texture = motifs.pattern(self.pattern, dark + "80") * (board.unit >= TEXTURES_FROM)
        fill = [to_rgba(self.colour, opacity)]
        if board.map.backdrop and opacity:  # which may be dark, or of the shade's own colour
            board.paint("wash", seen.astype(np.uint8), [to_rgba(PAPER, _WASH)], Layer.SHADE)
        board.paint(f"shade: {self.legend}", seen.astype(np.uint8), fill, Layer.SHADE)
        if board.unit >= TEXTURES_FROM:
            corner = (Stroke(motifs.CORNER, swatch, dark), *moved(texture, 0, 0.25, 0.34, 0.34))
            board.stamp("pattern", [(texture, middles(seen))], Layer.SHADE)
            board.stamp("shade below", [(corner, middles(under))], Layer.RELIEF)
        if opacity and np.count_nonzero(np.diff(seen)) < _MOST_EDGES:
            board.line("outline", outline(seen), dark, max(0.06, 0.7 / board.unit), Layer.GRID)
        if self.legend:
            board.key(self.legend, Swatch(swatch, texture))
        if under.any():
            corner = (Stroke(motifs.CORNER, swatch, dark),)
            board.key("corner: the square below", Swatch(PARCHMENT, corner))


@dataclass(frozen=True, eq=False)
class Marks:
    """A symbol on each square, and its words beside it if `squares` maps it to any."""

    squares: Mapping[Where, str] | Iterable[Where]
    legend: str = ""
    colour: str = RED
    shape: Literal["ring", "square", "diamond", "triangle"] = "ring"

    def draw(self, board: Board) -> None:
        given = self.squares
        words = given if isinstance(given, Mapping) else dict.fromkeys(given, "")
        points = board.layout.centres([board.map.locate(where) for where in words])
        size, path = board.at_least(11), _SHAPES[self.shape]
        motif = (Stroke(path, None, PAPER, 0.2), Stroke(path, None, self.colour, 0.11))
        board.stamp(f"marks: {self.legend}", [(motif, points)], Layer.MARKS, size)
        board.reserve(points[:2000], 0.45 * size)
        for text, point in zip(words.values(), points, strict=True):
            board.label(text, point, 0.5 * size, self.colour)
        if self.legend and len(points):
            board.key(self.legend, Swatch(motif=motif))


@dataclass(frozen=True, eq=False)
class Routes:
    """Routes or paths, each in its own colour and dashes. `names` go in the legend."""

    routes: Sequence[Route | Path]
    names: Sequence[str] = ()

    def draw(self, board: Board) -> None:
        if self.names and len(self.names) != len(self.routes):
            raise QueryError(f"Give {len(self.routes)} names, one for each route, or none.")
        names = self.names or [
            f"route {number}: {route.summary if isinstance(route, Route) else f'{route.feet:g} ft'}"
            for number, route in enumerate(self.routes, 1)
        ]
        draw_routes(board, self.routes, names)


def _as_layers(map: Map, squares: Iterable[Where] | Mask) -> Mask:
    layers = np.zeros((len(map.floors), *map.shape), bool)
    if not isinstance(squares, np.ndarray):
        for row, column, floor in (map.locate(where) for where in squares):
            layers[floor, row, column] = True
    elif squares.shape == layers.shape:
        layers[:] = squares
    elif squares.shape == map.shape:
        layers[0] = squares
    else:
        raise QueryError(f"An array of shape {squares.shape} does not fit a map of {map.shape}.")
    return layers
