"""The [walls] section: thin walls and doors, along squares' sides or from point to point."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from gridsim.base.errors import GridsimError, LimitError, MapError
from gridsim.base.limits import MAX_WALL_SEGMENTS
from gridsim.base.numbers import plain
from gridsim.formats.text import values
from gridsim.formats.text.errors import on_line, quoted
from gridsim.formats.text.items import Keys, split_items
from gridsim.formats.text.sections import Definition, Section
from gridsim.formats.text.squares import Grid
from gridsim.world.floor import Wall
from gridsim.world.terrain import Door

_FARTHEST = 1e9  # squares; imported walls may run off the map
_LINE = re.compile(r"line\s*+(?:@(.+))?", re.IGNORECASE)
_NUMBER = r"[-+]?+(?:[0-9]++\.?+[0-9]*+|\.[0-9]++)(?:[eE][-+]?+[0-9]++)?+"
_POINTS = re.compile(rf"(?:{_NUMBER}[ \t]++{_NUMBER}[ \t]*+(?:,[ \t]*+|$))*+")
_KEYS = Keys(
    {**dict.fromkeys((*values.COMPASS, "wall", "known"), values.flag), **values.DOOR_KEYS},
    {"top": "north", "right": "east", "bottom": "south", "left": "west"},
)


class Run(NamedTuple):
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

    def wall(self, door: Door | None) -> Wall:
        start, end, line = float(self.start), float(self.end), float(self.line)
        points = ((start, line), (end, line)) if self.level else ((line, start), (line, end))
        return Wall(points, door)


class Doorways:
    """Where doors lie along the grid, since a door typed over a wall is cut into it."""

    def __init__(self, doors: Iterable[Run]) -> None:
        self._edges: dict[tuple[int, bool, int], int] = defaultdict(int)
        for run in doors:
            self._edges[run[:3]] |= run.edges

    def cut(self, run: Run) -> list[Run]:
        """What is left of a wall."""
        doors = self._edges.get(run[:3], 0) & run.edges
        if not doors:
            return [run]
        bits = f"{run.edges & ~doors:b}"[::-1]
        return [Run(*run[:3], *stretch.span()) for stretch in re.finditer("1+", bits)]


def read_walls(section: Section, grid: Grid) -> list[list[Wall]]:
    """Each floor's walls, in the order written."""
    read: list[tuple[int, Run | None, Wall]] = []
    segments = 0
    for entry in section.entries(MAX_WALL_SEGMENTS):
        try:  # cheaper than errors_on_line(), over half a million lines
            for floor, run, wall in _read_entry(entry, grid):
                segments = _counted(segments + len(wall.points) - 1)
                read.append((floor, run, wall))
        except GridsimError as error:
            raise on_line(entry.line, error) from None
    doorways = Doorways(run for _, run, wall in read if run and wall.door)
    floors: list[list[Wall]] = [[] for _ in grid.floors]
    for floor, run, wall in read:
        if run and not wall.door and (pieces := doorways.cut(run)) != [run]:
            segments = _counted(segments + len(pieces) - 1)
            floors[floor] += [piece.wall(None) for piece in pieces]
        else:
            floors[floor].append(wall)
    return floors


def _counted(segments: int) -> int:
    if segments > MAX_WALL_SEGMENTS:
        raise LimitError(f"The walls are over the limit of {MAX_WALL_SEGMENTS:,} segments.")
    return segments


def _read_entry(entry: Definition, grid: Grid) -> Iterator[tuple[int, Run | None, Wall]]:
    if line := _LINE.fullmatch(entry.name):
        yield grid.floor(line[1]) if line[1] else 0, None, _free_wall(entry.value)
        return
    first, last = grid.block_of(entry)
    sides, door = _sides_and_door(entry.value)
    if not sides:
        raise MapError(
            f'The wall needs a side: north, east, south or west, as in "{entry.name[:60]}: south".'
        )
    lines = (first.row, last.column + 1, last.row + 1, first.column)
    for side in sides:
        level = side % 2 == 0
        start, end = (first.column, last.column) if level else (first.row, last.row)
        run = Run(first.floor, level, lines[side], start, end + 1)
        yield first.floor, run, run.wall(door)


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
    sides, door = _sides_and_door(rest)
    if sides:
        raise MapError("A line goes from point to point, and takes no side. Remove the side.")
    return Wall(tuple(zip(numbers[::2], numbers[1::2], strict=True)), door)


@lru_cache(maxsize=256)
def _sides_and_door(text: str) -> tuple[tuple[int, ...], Door | None]:
    """The sides, counted clockwise from north."""
    stated = _KEYS.read(split_items(re.sub(r"(?i)\bhidden\b", "secret", text)))
    sides = tuple(index for index, side in enumerate(values.COMPASS) if stated.get(side))
    door = values.take_door(stated)
    return sides, door._replace(secret=False) if door and stated.get("known") else door
