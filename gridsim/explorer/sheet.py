"""The explorer's pictures, drawn by the code that draws the plots, and what lies where in them."""

from dataclasses import replace
from io import BytesIO
from typing import Any, NamedTuple

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from gridsim.base.errors import SquareError
from gridsim.display.pictures.bands import ReachBands
from gridsim.display.pictures.board import Board
from gridsim.display.pictures.layout import PanelLayout
from gridsim.display.pictures.overlays import Routes
from gridsim.display.pictures.scene import Scene
from gridsim.display.pictures.tokens import draw_tokens
from gridsim.display.plotting import rendered
from gridsim.explorer.question import Question
from gridsim.explorer.swatches import swatch_url
from gridsim.planning.answers.route import Route, Trip
from gridsim.world.squares import Square

_POINTS_A_PIXEL = 0.8
_MOST_PIXELS = 3072  # along a picture's side


class View(NamedTuple):
    """A part of the sheet, in squares, and how large the browser shows it."""

    left: int
    top: int
    right: int
    bottom: int
    scale: float  # CSS pixels a square
    density: float = 1  # of the screen's pixels to one of those


class Rendering(NamedTuple):
    content: bytes
    type: str
    legend: list[dict[str, str]]


class Sheet:
    """The floors laid out as in a plot, or one of them alone."""

    def __init__(self, question: Question) -> None:
        self.question, self.map = question, question.map
        self.layout = layout = PanelLayout(self.map, only=question.floor)
        if question.floor == 0:  # lift the bridges off, to get at what is under them
            layout.corners[layout.decks] = np.nan
            layout.decks = []
        cells = np.arange(self.map.heights.size).reshape(self.map.heights.shape)
        self._cells = layout.spread(cells, -1)

    def squares_at(self, points: Any) -> list[Square]:
        """The squares seen at these points (x, y). Between panels there are none."""
        x, y = np.reshape(points, (-1, 2)).astype(int).T
        rows, columns = self.layout.shape
        inside = (x >= 0) & (x < columns) & (y >= 0) & (y < rows)
        cells = self._cells[y[inside], x[inside]]
        return self.map.squares_at(cells[cells >= 0])

    def square_at(self, point: Any) -> Square:
        for square in self.squares_at(point):
            return square
        raise SquareError("That is off the map. Choose one of its squares.")

    def point_of(self, square: Square) -> list[int] | None:
        """Where a square is drawn, if its floor is on show."""
        corner = self.layout.centres(square, 0)[0]
        return list(map(int, corner)) if np.isfinite(corner).all() else None

    def tokens(self) -> list[dict[str, Any]]:
        """Where each creature in sight is drawn, the lowest floor first."""
        placed = [(each.at, each) for each in self.map.creatures if each.at]
        return [
            {"name": creature.name, "x": point[0], "y": point[1], "span": creature.span}
            for at, creature in sorted(placed, key=lambda pair: pair[0].floor)
            if (point := self.point_of(at))
        ]

    def named_at(self, point: Any) -> str | Square:
        """The creature whose token covers a point, or else the square."""
        x, y = point
        for token in reversed(self.tokens()):
            if 0 <= x - token["x"] < token["span"] and 0 <= y - token["y"] < token["span"]:
                return str(token["name"])
        return self.square_at(point)

    def ground(self, view: View) -> Rendering:
        """The map with the reach on it."""
        figure, board = self._board(view)
        reach = self.question.reach
        Scene(self.map, "", "", (ReachBands(reach),) if reach else (), self._start()).draw(board)
        self._finish(board, view)
        canvas, content = FigureCanvasAgg(figure), BytesIO()
        canvas.draw()  # type: ignore[no-untyped-call]
        image = Image.fromarray(np.asarray(canvas.buffer_rgba()))  # type: ignore[no-untyped-call]
        image.save(content, "PNG", compress_level=1)  # it is not kept, so speed beats size
        return Rendering(content.getvalue(), "image/png", _legend(board))

    def overlay(self, route: Route, view: View) -> Rendering:
        """A route on a clear ground, as lines: much quicker than pixels."""
        figure, board = self._board(view)
        draw_tokens(board, self._start())  # again, so that the route passes beneath them
        board.labels.clear()
        board.keys.clear()
        Routes([route], ["route"]).draw(board)
        self._finish(board, view)
        return Rendering(rendered(figure, "svg", "none"), "image/svg+xml", _legend(board))

    def _start(self) -> tuple[Trip, ...]:
        """A start that was clicked is a nameless token, as the creature's own stays put."""
        trips = self.question.reach.trips if self.question.reach else ()
        return tuple(
            replace(trip, planner=trip.planner.but(creature=replace(trip.creature, name="")))
            if self.map.find_creature(trip.creature.name)
            else trip
            for trip in trips
        )

    def _board(self, view: View) -> tuple[Figure, Board]:
        across, down = view.right - view.left, view.bottom - view.top
        pixels = min(view.scale * view.density, _MOST_PIXELS / max(across, down))
        unit = view.scale * _POINTS_A_PIXEL
        figure = Figure((across * unit / 72, down * unit / 72), 72 * pixels / unit)
        figure.set_layout_engine("none")
        figure.set_facecolor("none")
        return figure, Board(figure.add_axes((0, 0, 1, 1)), self.layout, unit)

    def _finish(self, board: Board, view: View) -> None:
        board.write_labels()
        board.ax.set(xlim=(view.left, view.right), ylim=(view.bottom, view.top), aspect="auto")
        board.ax.set_axis_off()


def _legend(board: Board) -> list[dict[str, str]]:
    return [{"name": name, "swatch": swatch_url(swatch)} for name, swatch in board.keys]
