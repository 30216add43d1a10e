"""The lines of routes and paths: straight on the ground, arched in a jump, dotted out of sight."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import cycle, pairwise
from typing import NamedTuple

import numpy as np
from matplotlib.path import Path

from gridsim.display.pictures.answers.route_marks import RouteMarks, disc, dot
from gridsim.display.pictures.canvas.board import Board
from gridsim.display.pictures.canvas.geometry import arc, chained, heading
from gridsim.display.pictures.canvas.legend import Swatch
from gridsim.display.pictures.canvas.stamps import Points, Stroke, discs, lines, moved
from gridsim.display.pictures.maps.fixtures import link_curve
from gridsim.display.pictures.style import (
    BLUE,
    DASH_DOT,
    DASHED,
    DOTTED,
    INK,
    PAPER,
    PURPLE,
    SOLID,
    Dashes,
    Layer,
)
from gridsim.planning.answers.path import Path as ShortestPath
from gridsim.planning.answers.route import Route, Step
from gridsim.rules.costing.moves import Gait, Kind
from gridsim.world.geometry import steps_apart
from gridsim.world.squares import Square


class LineStyle(NamedTuple):
    colour: str
    dashes: Dashes = SOLID

    @property
    def swatch(self) -> Swatch:
        return Swatch(line=self.colour, dashes=self.dashes)


PENS = (
    LineStyle(BLUE),
    LineStyle("#c24f00", DASHED),
    LineStyle("#00785a", DOTTED),
    LineStyle(PURPLE, DASH_DOT),
    LineStyle(INK, (5, 1.2)),
    LineStyle("#a8487f", (1.2, 0.6)),
)
_LEAPS = (Kind.JUMP, Kind.LEDGE, Kind.DROP)
_FAR = "jump or teleport"  # a path keeps only its squares
_THROUGH: dict[str, str] = {Kind.LINK: "by a link", Kind.TELEPORT: "teleport", _FAR: _FAR}
_LEAST_SIZE, _MOST_SIZE = 19, 46  # points, of the square that the marks are scaled to
_JUMP_BOW = 0.17
_FAINT = (0.6, 1.8)  # the dashes of a route that is out of sight
_CHEVRONS = lines((-0.16, -0.2, 0.02, 0, -0.16, 0.2), (0.04, -0.2, 0.22, 0, 0.04, 0.2))
_RUSH = (Stroke(_CHEVRONS, None, PAPER, 0.15), Stroke(_CHEVRONS, None, INK, 0.07))
_HOP = (Stroke(Path(arc(np.array([-0.6, 0.25]), np.array([0.6, 0.25]), 0.4)), None, INK, 0.12),)


def draw_routes(board: Board, routes: Sequence[Route | ShortestPath], names: Sequence[str]) -> None:
    """Routes side by side, each in its own pen. A lone route changes pen where it Dashes."""
    alone = len(routes) == 1
    size = _size_of_marks(board)
    marks = RouteMarks(board, size if alone else 0.8 * size)
    for name, pen in zip(names, cycle(PENS)):
        board.key(name, pen.swatch)
    for index, (route, pen) in enumerate(zip(routes, cycle(PENS))):
        # Each has its own lane, off the middle in a way that no straight or diagonal step follows.
        lane = (index - (len(routes) - 1) / 2) * min(0.3, 0.75 / len(routes)) * marks.size
        trace = _Trace(board, pen, lane * np.array([-0.6, 1]), marks.size)
        if isinstance(route, Route):
            dash_pen = PENS[1] if alone and size < 6 else pen  # from afar it would only flicker
            marks.draw(route, trace.route(route, dash_pen), pen.colour)
        else:
            trace.path(route)


def draw_line(board: Board, steps: Sequence[Step], pen: LineStyle) -> bool:
    """Some steps as a thin line with no marks. False if none of them goes anywhere."""
    size = 0.7 * _size_of_marks(board)
    return _Trace(board, pen, 0.2 * size * np.array([-0.6, 1]), size).steps(steps)


def _size_of_marks(board: Board) -> float:
    return min(board.at_least(_LEAST_SIZE), _MOST_SIZE / board.unit)


class _Trace:
    """The line of one route."""

    def __init__(self, board: Board, pen: LineStyle, lane: Points, size: float) -> None:
        self.board, self.pen, self.lane, self.size = board, pen, lane, size
        self.legs: dict[tuple[str, LineStyle], list[Points]] = defaultdict(list)

    def path(self, path: ShortestPath) -> None:
        layout, squares = self.board.layout, path.map.squares_at(path.cells)
        points, below = layout.centres(squares) + self.lane, layout.covered(squares)
        links = {frozenset((link.start, link.end)) for link in path.map.links}
        far = _FAR if path.trip.creature.teleport else Kind.JUMP
        for n, (start, end) in enumerate(pairwise(squares)):
            kind = "below" if any(below[n : n + 2]) else ""
            if steps_apart(start, end) > 1:
                kind = Kind.LINK if frozenset((start, end)) in links else far
            self._leg(start, end, points[n : n + 2], kind, self.pen)
        self._draw_legs()
        colour = self.pen.colour
        ends = [(moved(dot(colour), scale=1.6), points[0]), (disc(colour), points[-1])]
        self.board.stamp("path ends", ends, Layer.ROUTE, self.size)
        self.board.reserve(points[[0, -1]], 0.3 * self.size)

    def steps(self, steps: Sequence[Step]) -> bool:
        for step in steps:
            if step.arrives:
                ends = self.board.layout.centres([step.start, step.end], step.span) + self.lane
                self._leg(step.start, step.end, ends, step.kind, self.pen)
        self._draw_legs()
        return bool(self.legs)

    def route(self, route: Route, dash_pen: LineStyle) -> Points:
        """Draw it, and return where each step ends."""
        board, layout, span = self.board, self.board.layout, route.trip.creature.span
        squares = [route.trip.start, *(step.end for step in route.steps)]
        points, below = layout.centres(squares, span) + self.lane, layout.covered(squares)
        rushes = []
        for n, step in enumerate(route.steps):
            if step.span < span:  # squeezing
                points[n + 1] -= 0.5
            if not step.arrives and step.kind in (Kind.CLIFF, Kind.LINK):
                origin = layout.centres(step.start, span)[0] + self.lane
                cliff = step.kind == Kind.CLIFF and layout.together(step.start, step.end)
                points[n + 1] = (origin + points[n + 1]) / 2 if cliff else origin
            if step.dashes and dash_pen != self.pen:
                board.key("Dash", dash_pen.swatch)
            ends, hidden = points[n : n + 2], any(below[n : n + 2])
            kind = "below" if hidden and step.kind not in (*_LEAPS, *_THROUGH) else step.kind
            self._leg(step.start, step.end, ends, kind, dash_pen if step.dashes else self.pen)
            if step.gait == Gait.RUSH and layout.together(step.start, step.end) and ends.min() >= 0:
                rushes.append((moved(_RUSH, heading(*ends)), ends.mean(axis=0)))
        self._draw_legs()
        if rushes and self.size <= 3:
            board.stamp("rushes", rushes, Layer.ROUTE, 0.8 * min(1, self.size))
            board.key("rushing downhill", Swatch(motif=moved(_RUSH, scale=1.5)))
        return points[1:]

    def _leg(self, start: Square, end: Square, ends: Points, kind: str, pen: LineStyle) -> None:
        if np.isnan(ends).any() or (ends[0] == ends[1]).all():
            return
        faint = LineStyle(pen.colour, _FAINT)
        if kind in _THROUGH or not self.board.layout.together(start, end):
            self.legs["crossing", faint].append(link_curve(*ends))
            self.board.key(_THROUGH.get(kind, "to another floor"), faint.swatch)
        elif kind in _LEAPS:
            self.legs["jump", pen].append(arc(ends[0], ends[1], _JUMP_BOW))
            self.board.key("drop" if kind == Kind.DROP else "jump", Swatch(motif=_HOP))
        elif kind == "below":
            self.legs["below", faint].append(ends)
            self.board.key("passing below", faint.swatch)
        else:
            self.legs["route", pen].append(ends)

    def _draw_legs(self) -> None:
        board, width = self.board, 0.13 * self.size
        for (name, pen), legs in self.legs.items():
            path = chained(legs)
            if name != "below":
                board.line(
                    "casing", path, PAPER + "d0", 1.7 * width, Layer.ROUTE - 0.5, cap="round"
                )
            board.line(name, path, pen.colour, width, Layer.ROUTE, pen.dashes, "round")
            along = np.concatenate([*legs, [leg.mean(axis=0) for leg in legs]])
            board.reserve(along[:: 1 + len(along) // 2000], 0.25 * min(self.size, 2), 2)
            if name in ("jump", "crossing"):  # where it leaves the ground, and where it lands
                feet = (Stroke(discs((0, 0, 0.13)), pen.colour, PAPER),)
                ends = np.array([leg[[0, -1]] for leg in legs])
                board.stamp(f"ends of {name}", [(feet, ends)], Layer.ROUTE + 0.1, self.size)
