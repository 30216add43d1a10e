"""A route: its line, its jumps, the end of each turn, and what is rolled on the way."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from matplotlib.path import Path

from gridsim.base.words import figure, listed
from gridsim.display.pictures import motifs
from gridsim.display.pictures.board import Board
from gridsim.display.pictures.fixtures import link_curve
from gridsim.display.pictures.geometry import arc, heading
from gridsim.display.pictures.legend import Swatch
from gridsim.display.pictures.stamps import Motif, Points, Stroke, discs, lettering, lines, moved
from gridsim.display.pictures.style import (
    BLUE,
    DASH_DOT,
    DASHED,
    DOTTED,
    INK,
    PAPER,
    PURPLE,
    RED,
    SOLID,
    Dashes,
    Layer,
)
from gridsim.planning.path import Path as ShortestPath
from gridsim.planning.route import Route, Step
from gridsim.world.squares import Square


class Pen(NamedTuple):
    colour: str
    dashes: Dashes = SOLID


PENS = (
    Pen(BLUE),
    Pen("#c24f00", DASHED),
    Pen("#00785a", DOTTED),
    Pen(PURPLE, DASH_DOT),
    Pen(INK, (5, 1.2)),
    Pen("#a8487f", (1.2, 0.6)),
)
_LEAPS = ("jump", "ledge", "drop")
_LEAST_SIZE = 19  # points, of the square that the marks are scaled to
_RUSH = (
    Stroke(
        lines((-0.16, -0.2, 0.02, 0, -0.16, 0.2), (0.04, -0.2, 0.22, 0, 0.04, 0.2)),
        None,
        PAPER,
        0.15,
    ),
)
_RUSH += (_RUSH[0]._replace(ink=INK, width=0.07),)


def draw_routes(board: Board, routes: Sequence[Route | ShortestPath], names: Sequence[str]) -> None:
    """Routes side by side, each in its own pen. A lone route changes pen where it Dashes."""
    size = board.at_least(_LEAST_SIZE) * (1 if len(routes) == 1 else 0.8)
    said: set[tuple[str, Square]] = set()
    for index, (route, name) in enumerate(zip(routes, names, strict=True)):
        pen = PENS[index % len(PENS)]
        board.key(name, Swatch(line=pen.colour, dashes=pen.dashes))
    for index, route in enumerate(routes):
        # Each has its own lane, off the middle in a way that no straight or diagonal step follows.
        lane = (index - (len(routes) - 1) / 2) * min(0.24, 0.7 / len(routes)) * size
        trace = _Trace(board, PENS[index % len(PENS)], lane * np.array([-0.6, 1]), size)
        if isinstance(route, Route):
            trace.route(route, len(routes) == 1, said)
        else:
            trace.path(route)


class _Trace:
    def __init__(self, board: Board, pen: Pen, lane: Points, size: float) -> None:
        self.board, self.pen, self.lane, self.size = board, pen, lane, size
        self.lines: dict[tuple[str, Pen], list[Points]] = defaultdict(list)

    def path(self, path: ShortestPath) -> None:
        squares = path.map.squares_at(path.cells)
        points = self.board.layout.centres(squares) + self.lane
        links = {frozenset((link.start, link.end)) for link in path.map.links}
        below = self.board.layout.covered(squares)
        for n in range(len(squares) - 1):
            start, end = squares[n : n + 2]
            far = max(abs(start.row - end.row), abs(start.column - end.column)) > 1
            kind = "link" if far and frozenset((start, end)) in links else "jump" if far else ""
            self._leg(start, end, points[n], points[n + 1], kind, self.pen, below[n : n + 2].any())
        self._draw_lines()
        ends = [
            (_disc("", PAPER, self.pen.colour), points[:1]),
            (_disc("", self.pen.colour), points[-1:]),
        ]
        self.board.stamp("path ends", ends, Layer.ROUTE, self.size)

    def route(self, route: Route, alone: bool, said: set[tuple[str, Square]]) -> None:
        board, steps, span = self.board, route.steps, route.trip.creature.span
        squares = [route.trip.start, *(step.end for step in steps)]
        points = board.layout.centres(squares, span) + self.lane
        below = board.layout.covered(squares)
        rushes = []
        for n, step in enumerate(steps):
            if not step.arrives:  # on a cliff face, or partway along a link
                origin = board.layout.centres(step.start, span)[0] + self.lane
                cliff = step.kind == "cliff" and self.board.layout.together(step.start, step.end)
                points[n + 1] = (origin + points[n + 1]) / 2 if cliff else origin
            pen = PENS[1] if alone and step.dashes else self.pen
            if pen is not self.pen:
                board.key("Dash", Swatch(line=pen.colour, dashes=pen.dashes))
            start, end = points[n : n + 2]
            self._leg(step.start, step.end, start, end, step.kind, pen, below[n : n + 2].any())
            if step.gait == "rush" and np.isfinite(start + end).all():
                rushes.append((moved(_RUSH, heading(start, end)), (start + end) / 2))
        self._draw_lines()
        if rushes and board.unit >= _LEAST_SIZE / 3:
            board.stamp("rushes", rushes, Layer.ROUTE, min(1, self.size))
            board.key("rushing downhill", Swatch(motif=_RUSH))
        self._turn_ends(steps, points[1:])
        self._events(steps, points[1:], said)

    def _leg(
        self,
        start: Square,
        end: Square,
        here: Points,
        there: Points,
        kind: str,
        pen: Pen,
        under: bool,
    ) -> None:
        faint = Pen(pen.colour, (0.6, 1.8))
        if not np.isfinite(here + there).all() or (here == there).all():
            return
        if kind == "link" or not self.board.layout.together(start, end):
            self.lines["crossing", faint].append(link_curve(here, there))
            name = "by a link" if kind == "link" else "to another floor"
            self.board.key(name, Swatch(line=faint.colour, dashes=faint.dashes))
        elif kind in _LEAPS:
            self.lines["jump", pen].append(arc(here, there, 0.22))
            hop = Stroke(
                Path(arc(np.array([-0.6, 0.25]), np.array([0.6, 0.25]), 0.4)), None, INK, 0.12
            )
            self.board.key("drop" if kind == "drop" else "jump", Swatch(motif=(hop,)))
        elif under:
            self.lines["below", faint].append(np.array([here, there]))
            self.board.key("passing below", Swatch(line=faint.colour, dashes=faint.dashes))
        else:
            self.lines["route", pen].append(np.array([here, there]))

    def _draw_lines(self) -> None:
        width = 0.13 * self.size
        for (name, pen), legs in self.lines.items():
            points = np.concatenate(legs)
            codes = np.full(len(points), Path.LINETO, np.uint8)
            firsts = np.cumsum([0, *map(len, legs[:-1])])
            continues = (points[firsts] == points[firsts - 1]).all(axis=1) & (firsts > 0)
            codes[firsts[~continues]] = Path.MOVETO
            path = Path(
                np.delete(points, firsts[continues], 0), np.delete(codes, firsts[continues])
            )
            self.board.line(
                "casing", path, PAPER + "e0", 1.7 * width, Layer.ROUTE - 0.5, cap="round"
            )
            self.board.line(name, path, pen.colour, width, Layer.ROUTE, pen.dashes, "round")
            along = np.concatenate([points, (points[1:] + points[:-1]) / 2])
            self.board.reserve(along[:: 1 + len(along) // 2000], 0.25 * min(self.size, 2), 2)

    def _turn_ends(self, steps: Sequence[Step], points: Points) -> None:
        """A numbered disc where each turn ends, thinned where they would touch; a dot after
        each action."""
        discs: list[tuple[Motif, Points]] = []
        dots = []
        room = 0.6 * self.size if self.size <= 1.3 else 1.5 * self.size
        for n in reversed(range(len(steps))):
            step, last = steps[n], n == len(steps) - 1
            if not np.isfinite(points[n]).all():
                continue
            if last or steps[n + 1].turn != step.turn:
                if not discs or np.hypot(*(points[n] - discs[-1][1])) >= min(room, room * 0.8):
                    discs.append((_disc(str(step.turn), self.pen.colour), points[n]))
            elif steps[n + 1].action != step.action and self.size <= 2:
                dots.append(points[n])
        dot = moved(_disc("", PAPER, self.pen.colour), scale=0.45)
        self.board.stamp("action ends", [(dot, np.array(dots))], Layer.ROUTE, self.size)
        self.board.stamp("turn ends", discs, Layer.MARKS, self.size)
        self.board.reserve(np.reshape([point for _, point in discs], (-1, 2)), 0.33 * self.size, 12)
        if discs:
            self.board.key("end of a turn", Swatch(motif=moved(_disc("1", BLUE), scale=1.3)))
        if dots:
            self.board.key("end of an action", Swatch(motif=moved(dot, scale=1.3)))

    def _events(self, steps: Sequence[Step], points: Points, said: set[tuple[str, Square]]) -> None:
        """Checks, opportunity attacks and damage: a badge beside the line, and words."""
        marks: dict[str, list[Points]] = defaultdict(list)
        badges = {
            "check": (motifs.DIE, (0.36, -0.36)),
            "opportunity attack": (motifs.ATTACK, (-0.36, -0.36)),
            "damage": (motifs.HARM, (0.36, 0.38)),
        }
        previous = ""
        for n, step in enumerate(steps):
            events = {
                "check": "\n".join(map(str, step.checks)),
                "opportunity attack": step.provokes and f"provokes {listed(step.provokes)}",
                "damage": step.damage and f"{figure(step.damage)} damage",
            }
            words = "\n".join(text for text in events.values() if text)
            if not words or (words, step.end) in said or not np.isfinite(points[n]).all():
                continue
            said.add((words, step.end))
            spots = [
                (name, points[n] + np.array(badges[name][1]) * self.size)
                for name in events
                if events[name]
            ]
            for name, spot in spots:
                marks[name].append(spot)
            # A climb rolls the same check square after square.
            if not (words == previous and steps[n - 1].checks == step.checks):
                colour = self.pen.colour if step.checks else RED
                self.board.label(words, spots[0][1], 0.3 * self.size, colour)
            previous = words
        for name, found in marks.items():
            self.board.stamp(name, [(badges[name][0], np.array(found))], Layer.MARKS, self.size)
            self.board.reserve(np.array(found), 0.25 * self.size, 12)
            self.board.key(name, Swatch(motif=moved(badges[name][0], scale=1.6)))


def _disc(text: str, fill: str, rim: str = PAPER) -> Motif:
    disc = Stroke(discs((0, 0, 0.3)), fill, rim, 0.06 if rim == PAPER else 0.12)
    return (disc, *lettering(text, 0.38, PAPER, room=0.46)) if text else (disc,)
