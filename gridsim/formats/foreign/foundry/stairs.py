"""What joins places: changes of level, teleports, and the Levels module's stairs and lifts."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import ceil, inf, isfinite
from typing import NamedTuple

import numpy as np

from gridsim.base.errors import LimitError
from gridsim.base.limits import MAX_ENTRIES, MAX_FEET
from gridsim.base.words import one_line
from gridsim.formats.foreign.foundry.levels import Level, nearest
from gridsim.formats.foreign.foundry.regions import LEVELS_SCRIPT, Region
from gridsim.formats.foreign.foundry.scene import Notice, Transform, dig, listing, number
from gridsim.formats.foreign.foundry.shapes import Canvas, Drawn, SceneShape
from gridsim.world.map import Link
from gridsim.world.secrets.seeming import says_secret
from gridsim.world.squares import SQUARE_FEET, Square

_DRAWING_MODES = {2: "stair", 3: "elevator", 21: "stairDown", 22: "stairUp"}
_STOP = re.compile(r"""(?:^|[|"'`])\s*(-?[0-9]+(?:\.[0-9]+)?)\s*,""")  # of "0,Hall|10,Loft"
_MOST_SQUARES = 64  # of one region that are given a link


class Flight(NamedTuple):
    """One of the Levels module's stairs or lifts."""

    name: str
    kind: str  # as the module names it
    shapes: Sequence[SceneShape]
    stops: Sequence[float]  # feet


def drawn_span(drawn: Drawn, frame: Transform) -> tuple[float, float]:
    """A drawing's or a tile's range by the Levels module. Its bottom moved in version 12."""
    bottom = frame.feet(
        dig(drawn.flags, "levels", "rangeBottom"), frame.feet(drawn.elevation, -inf)
    )
    return bottom, frame.feet(dig(drawn.flags, "levels", "rangeTop"), inf)


def drawing_mode(drawing: Drawn) -> int:
    return int(number(dig(drawing.flags, "levels", "drawingMode")) or 0)


def read_flights(
    regions: Sequence[Region], drawings: Sequence[Drawn], frame: Transform, notice: Notice
) -> list[Flight]:
    def flight(
        name: str, kind: str, shapes: Sequence[SceneShape], *span: float, listed: str
    ) -> Flight:
        stops = (
            [frame.feet(each, inf) for each in _STOP.findall(listed)] if kind == "elevator" else []
        )
        return Flight(name, kind, shapes, sorted(filter(isfinite, stops or span)))

    flights = [
        flight(region.name or "", call[1], region.shapes, *region.span(frame), listed=call[2])
        for region in regions
        for system in region.systems("executeScript")
        if (call := LEVELS_SCRIPT.search(str(dig(system, "source"))))
    ]
    for drawing in drawings:
        if kind := _DRAWING_MODES.get(drawing_mode(drawing)):
            if dig(drawing.flags, "levels", "stairLocked"):
                notice.leave_out("locked stair")
                continue
            bottom, top = drawn_span(drawing, frame)
            floors = str(dig(drawing.flags, "levels", "elevatorFloors"))
            # A drawing's range ends one unit short of the floor that it leads to.
            top += frame.unit
            flights.append(flight("", kind, [drawing.as_shape()], bottom, top, listed=floors))
    return flights


def read_links(
    regions: Sequence[Region],
    flights: Sequence[Flight],
    levels: Sequence[Level],
    canvas: Canvas,
    notice: Notice,
) -> tuple[Link, ...]:
    """A link from each square of a stair. One between floors costs its rise."""
    ways: dict[tuple[Square, Square], str] = {}
    for name, noun, pairs in _ways(regions, flights, levels, canvas):
        pairs = [(start, end) for start, end in pairs if start != end]
        notice.leave_out(noun, "to nowhere on this scene", not pairs)
        ways.update(dict.fromkeys(pairs, one_line(name)[:60].strip() or noun))
        if len(ways) > MAX_ENTRIES:
            raise LimitError(f"Its stairs need over {MAX_ENTRIES:,} links. Export a part of it.")
    links = []
    uses: Counter[str] = Counter()
    for (start, end), name in ways.items():
        one_way = (end, start) not in ways
        if one_way or (start.floor, start) < (end.floor, end):
            rise = abs(levels[end.floor].feet - levels[start.floor].feet)
            feet = min(max(ceil(rise / SQUARE_FEET), 1) * SQUARE_FEET, MAX_FEET)
            uses[name.casefold()] += 1
            numbered = f"{name} ({uses[name.casefold()]})" if uses[name.casefold()] > 1 else name
            links.append(Link(numbered, start, end, feet, one_way, secret=says_secret(name)))
    return tuple(links)


def _ways(
    regions: Sequence[Region], flights: Sequence[Flight], levels: Sequence[Level], canvas: Canvas
) -> Iterator[tuple[str, str, list[tuple[Square, Square]]]]:
    """Each stair and teleport: its name, what it is, and the moves that it allows."""

    def straight(
        shapes: Sequence[SceneShape], moves: list[tuple[int, int]]
    ) -> list[tuple[Square, Square]]:
        squares = _squares(shapes, canvas)
        return [(Square(*at, one), Square(*at, other)) for at in squares for one, other in moves]

    frame = canvas.frame
    for flight in flights:
        floors = {nearest(levels, stop) for stop in flight.stops}
        ups = list(pairwise(sorted(floor for floor in floors if floor is not None)))
        moves = ups * (flight.kind != "stairDown")
        moves += [(upper, lower) for lower, upper in ups] * (flight.kind != "stairUp")
        noun = "lift" if flight.kind == "elevator" else "stair"
        yield flight.name, noun, straight(flight.shapes, moves)
    by_id = {region.id: region for region in regions}
    for region in regions:
        if region.systems("changeLevel"):
            yield (
                region.name or "",
                "stair",
                straight(region.shapes, _changes(region, levels, frame)),
            )
        for system in region.systems("teleportToken"):
            for uuid in listing(dig(system, "destinations")) or [dig(system, "destination")]:
                other = by_id.get(str(uuid).rpartition(".")[2], region)
                pairs = [] if other is region else _teleports(region, other, levels, canvas)
                yield region.name or "", "teleport", pairs


def _floors_of(region: Region, levels: Sequence[Level], frame: Transform) -> list[int]:
    """The floors from which a token can walk into a region, its top included."""
    bottom, top = region.span(frame)
    return [
        floor
        for floor, level in enumerate(levels)
        if level.is_listed and level.is_among(region.levels) and bottom <= level.bottom <= top
    ]


def _changes(region: Region, levels: Sequence[Level], frame: Transform) -> list[tuple[int, int]]:
    """Foundry offers any of the region's levels to a token that is within its elevation."""
    entered = _floors_of(region, levels, frame)
    offered = [
        n for n, each in enumerate(levels) if each.is_listed and each.is_among(region.levels)
    ]
    if not listing(region.levels) and len(entered) > 1:
        offered = entered
    neighbours = [pair for each in pairwise(offered) for pair in (each, each[::-1])]
    return [(start, end) for start, end in neighbours if start in entered]


def _teleports(
    source: Region, target: Region, levels: Sequence[Level], canvas: Canvas
) -> list[tuple[Square, Square]]:
    def floors(region: Region) -> list[int]:
        reached = _floors_of(region, levels, canvas.frame)
        top = region.span(canvas.frame)[1]
        return [floor for floor in reached if levels[floor].bottom < top] or reached

    starts, ends = _squares(source.shapes, canvas), _squares(target.shapes, canvas)
    if not (ends and (arrivals := floors(target))):
        return []
    if len(ends) != len(starts):
        middle = np.linalg.norm(np.subtract(ends, np.mean(ends, axis=0)), axis=1).argmin()
        ends = [ends[middle]] * len(starts)
    # A token keeps its level if it can.
    return [
        (Square(*start, floor), Square(*end, floor if floor in arrivals else arrivals[0]))
        for floor in floors(source)
        for start, end in zip(starts, ends, strict=True)
    ]


def _squares(shapes: Sequence[SceneShape], canvas: Canvas) -> list[tuple[int, int]]:
    squares = np.argwhere(canvas.covered(shapes, at_least_one=True))
    spread = squares[:: max(1, ceil(len(squares) / _MOST_SQUARES))]
    return [(row, column) for row, column in spread.tolist()]
