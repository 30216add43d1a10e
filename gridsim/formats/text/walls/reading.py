"""Where each line's wall runs, and what becomes of one that is typed over another."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from gridsim.base.errors import GridsimError, LimitError, MapError
from gridsim.base.limits import MAX_WALL_SEGMENTS
from gridsim.base.numbers import plain
from gridsim.formats.text.syntax import values
from gridsim.formats.text.syntax.errors import on_line, quoted
from gridsim.formats.text.syntax.sections import Definition, Section
from gridsim.formats.text.syntax.squares import Grid
from gridsim.formats.text.walls.items import read_items
from gridsim.world.floor import PLAIN_WALL, Wall
from gridsim.world.squares import DIRECTIONS

_FARTHEST = 1e9  # squares; imported walls may run off the map
FREE_LINE = re.compile(r"line\s*+(?:@(.+))?", re.IGNORECASE)
_NUMBER = r"[-+]?+(?:[0-9]++\.?+[0-9]*+|\.[0-9]++)(?:[eE][-+]?+[0-9]++)?+"
_POINTS = re.compile(rf"(?:{_NUMBER}[ \t]++{_NUMBER}[ \t]*+(?:,[ \t]*+|$))*+")


class Stretch(NamedTuple):
    """A stretch of one grid line."""

    floor: int
    level: bool  # whether it runs from west to east
    line: int
    start: int
    end: int

    @property
    def edges(self) -> int:
        """A bit for each square that it runs along."""
        return (1 << self.end) - (1 << self.start)

    def wall(self, kind: Wall, backwards: bool = False) -> Wall:
        start, end, line = float(self.start), float(self.end), float(self.line)
        points = ((start, line), (end, line)) if self.level else ((line, start), (line, end))
        return Wall(points[::-1] if backwards else points, *kind[1:])


def cut_in(runs: Sequence[tuple[Stretch | None, Wall]]) -> dict[int, list[Wall]]:
    """What becomes of those walls that others are typed over, by their indexes.

    A door is cut into any run, and takes after it. Any other run is cut into a longer one, unless
    both are plain. A curtain is left hanging over whatever else is there.
    """
    lines: dict[tuple[int, bool, int], list[tuple[tuple[int, bool], int, Stretch]]] = defaultdict(
        list
    )
    for index, (run, wall) in enumerate(runs):
        if run:
            rank = (0, False) if wall.door else (run.end - run.start, wall[1:] == PLAIN_WALL[1:])
            lines[run[:3]].append((rank, index, run))
    changed: dict[int, list[Wall]] = {}
    for line in lines.values():
        doors = by_any = by_unusual = 0
        hosts: dict[Wall, int] = defaultdict(int)
        for (length, is_plain), equals in groupby(sorted(line), key=lambda each: each[0]):
            over = by_unusual if is_plain else by_any
            for _, index, run in equals:
                wall = runs[index][1]
                if over & run.edges and wall.bars_way:
                    changed[index] = _left_of(run, wall, over)
                    if doors & run.edges and not (is_plain or wall.one_way):
                        hosts[wall.kind] |= run.edges
                doors |= 0 if length else run.edges
                by_any |= run.edges
                by_unusual |= 0 if is_plain else run.edges
        for _, index, run in line if hosts else ():
            door = runs[index][1]
            host = next((kind for kind, edges in hosts.items() if edges & run.edges), None)
            own: dict[str, Any] = {
                "points": door.points,
                "door": door.door,
                "one_way": door.one_way,
            }
            if host and door.door and door == PLAIN_WALL._replace(**own):
                changed[index] = [host._replace(**own)]
    return changed


def _left_of(run: Stretch, wall: Wall, taken: int) -> list[Wall]:
    bits = f"{run.edges & ~taken:b}"[::-1]
    backwards = wall.points[0] > wall.points[1]
    return [
        Stretch(*run[:3], *each.span()).wall(wall, backwards) for each in re.finditer("1+", bits)
    ]


def read_walls(section: Section, grid: Grid) -> list[list[Wall]]:
    """Each floor's walls, in the order written."""
    read: list[tuple[int, Stretch | None, Wall]] = []
    segments = 0
    for entry in section.entries(MAX_WALL_SEGMENTS):
        try:  # cheaper than errors_on_line(), over half a million lines
            for floor, run, wall in read_entry(entry, grid):
                segments = _counted(segments + len(wall.points) - 1)
                read.append((floor, run, wall))
        except GridsimError as error:
            raise on_line(entry.line, error) from None
    changed = cut_in([(run, wall) for _, run, wall in read])
    _counted(segments + sum(len(pieces) - 1 for pieces in changed.values()))
    floors: list[list[Wall]] = [[] for _ in grid.floors]
    for index, (floor, _, wall) in enumerate(read):
        floors[floor] += changed.get(index, (wall,))
    return floors


def _counted(segments: int) -> int:
    if segments > MAX_WALL_SEGMENTS:
        raise LimitError(f"The walls are over the limit of {MAX_WALL_SEGMENTS:,} segments.")
    return segments


def read_entry(entry: Definition, grid: Grid) -> Iterator[tuple[int, Stretch | None, Wall]]:
    if line := FREE_LINE.fullmatch(entry.name):
        yield grid.floor(line[1]) if line[1] else 0, None, _free_wall(entry.value)
        return
    first, last = grid.block_of(entry)
    sides, kind, heading = read_items(entry.value)
    if not sides:
        raise MapError(
            f'The wall needs a side: north, east, south or west, as in "{entry.name[:60]}: south".'
        )
    lines = (first.row, last.column + 1, last.row + 1, first.column)
    for side in sides:
        level = side % 2 == 0
        start, end = (first.column, last.column) if level else (first.row, last.row)
        run = Stretch(first.floor, level, lines[side], start, end + 1)
        wall = run.wall(kind)
        if kind.one_way:
            way = {"": side, "out": side, "in": (side + 2) % 4}.get(heading)
            wall = _facing(wall, heading if way is None else values.SIDES[way])
        yield first.floor, run, wall


def _free_wall(text: str) -> Wall:
    if text.count(",") > 2 * MAX_WALL_SEGMENTS:
        _counted(text.count(","))
    text = text if text.isascii() else plain(text)
    end = match.end() if (match := _POINTS.match(text)) else 0
    numbers = list(map(float, text[:end].replace(",", " ").split()))
    rest = text[end:]
    if len(numbers) < 4 or (rest and not rest[0].isalpha()):
        raise MapError(
            f"A line needs two or more points, each x then y, not {quoted(rest or text)}. "
            'Write it like "line: 0 2, 3.5 4".'
        )
    if max(map(abs, numbers)) > _FARTHEST:
        raise LimitError("A point is far off the map. Points count squares from its top left.")
    sides, kind, heading = read_items(rest)
    if sides:
        raise MapError("A line goes from point to point, and takes no side. Remove the side.")
    wall = Wall(tuple(zip(numbers[::2], numbers[1::2], strict=True)), *kind[1:])
    return _facing(wall, heading) if heading else wall


def _facing(wall: Wall, heading: str) -> Wall:
    """A one-way wall, turned so as to let through those who head this way."""
    points = wall.points
    if heading in values.SIDES:
        down, across = DIRECTIONS[2 * values.SIDES.index(heading)]
        to_the_right = (points[-1][0] - points[0][0]) * down
        to_the_right -= (points[-1][1] - points[0][1]) * across
    else:  # its right is its inside if it goes round clockwise
        area = sum(x * to_y - y * to_x for (x, y), (to_x, to_y) in pairwise((*points, points[0])))
        to_the_right = area if heading == "in" else -area
    if not to_the_right:
        raise MapError(
            f"No one crosses this wall by going {heading}. Give the way through it, or leave "
            '"one way" alone.'
        )
    return wall if to_the_right > 0 else wall._replace(points=points[::-1])
