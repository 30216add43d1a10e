"""The marks that put an answer on the map."""

from collections.abc import Callable
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridsim.display.terminal.pen import SQUARE_WIDTH, KeyItem, Mark, Pen, filled, keyed
from gridsim.display.terminal.window import Window, bounds
from gridsim.planning.answers.path import Path
from gridsim.planning.answers.reach import Reach
from gridsim.planning.answers.route import Route
from gridsim.rules.costing.moves import Gait, Kind
from gridsim.rules.sets.loading import Rules
from gridsim.world.geometry import squares_between
from gridsim.world.map import Map
from gridsim.world.squares import DIRECTIONS, Square

WALK, DASH, ROLL, STOP = filled(117), filled(222), filled(211), "1;38;5;231;48;5;25"
_BANDS = (WALK, filled(152), filled(110))  # turns or actions, in rotation
_START = keyed(" @ ", STOP, "Answer", "start")


class TextOverlay(NamedTuple):
    """An answer as the drawing needs it."""

    map: Map
    start: Square
    extent: Window
    marks: Callable[[Window, Pen], dict[Square, Mark]]
    spaced: bool = False  # whether its marks need a gap between them to be read
    rules: Rules = None  # if not the map's own


def route_overlay(route: Route) -> TextOverlay:
    start = route.trip.start
    squares = [start, *(step.end for step in route.steps)]
    extent, rules = extent_of(squares), route.trip.rules
    return TextOverlay(
        route.map, start, extent, lambda _, pen: _route_marks(route, pen), rules=rules
    )


def _route_marks(route: Route, pen: Pen) -> dict[Square, Mark]:
    """An arrow out of each square, coloured by how it was entered; then turn ends and rolls."""
    marks, rolled = {}, set()
    moves = [step for step in route.steps if step.arrives and step.start != step.end]
    for step, onward in pairwise(moves):
        marks[step.end] = _arrow(step.end, onward.end, pen, dashing=step.dashes > 0)
        if onward.kind == Kind.TELEPORT:
            marks[step.end] = keyed(" T>", WALK, "Answer", "teleports from here")
        elif step.kind == Kind.TELEPORT:
            marks[step.end] = keyed(">T ", WALK, "Answer", "teleports to here")
    airborne = keyed(f" {pen.glyphs.airborne}", WALK, "Answer", "jumped over")
    for step in moves:
        if step.gait == Gait.JUMP:
            marks |= dict.fromkeys(squares_between(step.start, step.end), airborne)

    here = route.trip.start
    marks[here] = _START
    for turn in route.by_turn:
        for step in turn.steps:
            here = step.end if step.arrives else here
            if step.risky_checks:
                rolled.add(step.end)
        # A turn that ends on a cliff face is marked at the square where the climb began.
        text = _numeral(f"@{turn.number}")
        marks[here] = Mark(text, STOP, (KeyItem("Answer", "@1", "end of turn 1, and so on", STOP),))
    for square in rolled & marks.keys():
        text, _, key = marks[square]
        text = _numeral(f"{text.rstrip()}!")
        marks[square] = Mark(text, ROLL, (*key, KeyItem("Answer", "!", "a roll", ROLL)))
    return marks


def path_overlay(path: Path) -> TextOverlay:
    squares = path.map.squares_at(path.cells)

    def marks(window: Window, pen: Pen) -> dict[Square, Mark]:
        legs = ((here, there) for here, there in pairwise(squares) if window.holds(here))
        arrows = {here: _arrow(here, there, pen) for here, there in legs}
        return arrows | {squares[-1]: keyed(" X ", STOP, "Answer", "goal"), squares[0]: _START}

    return TextOverlay(path.map, squares[0], extent_of(squares), marks, rules=path.trip.rules)


def reach_overlay(reach: Reach) -> TextOverlay:
    map, reached = reach.map, reach.covered
    _, rows, columns = np.unravel_index(reached.cell, (len(map.floors), *map.shape))
    by_action = reach.trips[0].rules.turn.actions > 0
    unit = "action" if by_action else "turn" if reach.turns > 1 else ""

    def marks(window: Window, pen: Pen) -> dict[Square, Mark]:
        inside = np.isin(rows, window.rows) & np.isin(columns, window.columns)
        found = {}
        for square, count, dash, rolls in zip(
            map.squares_at(reached.cell[inside]),
            (reached.actions if by_action else reached.turns)[inside].tolist(),
            reached.dash[inside].tolist(),
            (reached.chance[inside] < 1).tolist(),  # a roll that cannot fail counts as none
            strict=True,
        ):
            found[square] = _band(count, unit, reach.dash_in_brief * dash, rolls, pen)
        return found | {trip.start: _START for trip in reach.trips}

    start = reach.trips[0].start
    extent = bounds(np.append(rows, start.row), np.append(columns, start.column))
    return TextOverlay(map, start, extent, marks, rules=reach.trips[0].rules)


def _band(count: int, unit: str, dash: str, rolls: bool, pen: Pen) -> Mark:
    """A reached square: how many turns or actions it takes, if that varies, and what else."""
    if rolls:
        need = keyed(" !", ROLL, "Answer", "needs a roll")
    elif dash:
        need = keyed(f" {pen.glyphs.dash}", DASH, "Answer", f"needs {dash}")
    elif unit:
        need = Mark("", _BANDS[(count - 1) % len(_BANDS)])
    else:
        need = keyed(f" {pen.glyphs.walk}", WALK, "Answer", "in reach")
    if not unit:
        return need
    text = _numeral(f"{count:2}{need.text.strip()}")
    return Mark(text, need.ink, (KeyItem("Answer", "1, 2...", f"{unit}s to get there"), *need.key))


def costs_overlay(map: Map, start: Square, floors: list[NDArray[Any]]) -> TextOverlay:
    """`floors` has the feet to each square, an array for each floor."""
    reached = np.any([np.isfinite(feet) for feet in floors], axis=0)
    reached[start.row, start.column] = True
    key = (KeyItem("Answer", "5, 10...", "feet to get there"),)
    thousands = (KeyItem("Answer", "1k", "1,000 feet or so"),)

    def marks(window: Window, pen: Pen) -> dict[Square, Mark]:
        found = {}
        for floor, feet in enumerate(floors):
            costs = window.cut(feet).ravel().tolist()
            for square, cost in zip(window.squares(floor), costs, strict=True):
                if cost < 999.5:
                    found[square] = Mark(f"{cost:3.0f}", "", key)
                elif cost < np.inf:
                    found[square] = Mark(f"{min(cost / 1000, 99):2.0f}k", "", thousands)
        return found | {start: _START}

    extent = bounds(np.flatnonzero(reached.any(axis=1)), np.flatnonzero(reached.any(axis=0)))
    return TextOverlay(map, start, extent, marks, spaced=True)


def _arrow(here: Square, there: Square, pen: Pen, dashing: bool = False) -> Mark:
    ink, meaning = (DASH, "the way, on a Dash") if dashing and pen.colour else (WALK, "the way")
    heading = _heading(here, there)
    arrows = pen.glyphs.arrows
    # Straight up or down, to another floor, has no heading.
    arrow = arrows[DIRECTIONS.index(heading) if heading in DIRECTIONS else 0]
    return Mark(f" {arrow}", ink, (KeyItem("Answer", arrows[2], meaning, ink),))


def _numeral(text: str) -> str:
    """Text that fills its square, since a height digit after a number would read as part of it."""
    return text.ljust(SQUARE_WIDTH)[-SQUARE_WIDTH:]


def _heading(here: Square, there: Square) -> tuple[int, int]:
    return int(np.sign(there.row - here.row)), int(np.sign(there.column - here.column))


def extent_of(squares: list[Square]) -> Window:
    rows, columns, _ = np.array(squares).T
    return bounds(rows, columns)
