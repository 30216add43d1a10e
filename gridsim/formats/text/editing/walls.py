"""Drawing and rubbing out thin walls, doors and windows."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from math import ceil, floor

from gridsim.base.limits import MAX_SIDE
from gridsim.formats.text.editing.draft import Draft, Patch, alike, checked_line, edited
from gridsim.formats.text.syntax.sections import Definition
from gridsim.formats.text.walls.items import read_items
from gridsim.formats.text.walls.reading import read_entry
from gridsim.formats.text.writer import wall_lines
from gridsim.world.floor import Wall
from gridsim.world.map import Map

Point = tuple[float, float]


def pieces(walls: Iterable[Wall]) -> list[Wall]:
    """Each straight stretch, cut at every square if it runs along the grid."""
    return [
        wall._replace(points=ends)
        for wall in walls
        for start, end in pairwise(wall.points)
        for ends in pairwise(_stops(start, end))
    ]


def draw_walls(
    draft: Draft, level: int, lines: Iterable[Sequence[Point]], items: str | None
) -> Draft:
    """Put walls along some lines of a floor, in the place of any there. With no `items`, none."""
    kind = Wall(()) if items is None else read_items(checked_line(items))[1]
    drawn = pieces(
        kind._replace(points=tuple((float(x), float(y)) for x, y in line)) for line in lines
    )
    stroke = set(map(_place, drawn))
    drawn = [] if items is None else list({_place(each): each for each in drawn}.values())
    before = _standing(draft.map, level)
    wanted = {each for each in before if _place(each) not in stroke} | set(map(_turned, drawn))
    if wanted == before:
        return draft

    def spared(on: int, piece: Wall) -> Wall | None:
        return None if on == level and _place(piece) in stroke else piece

    def patches(draft: Draft) -> Iterator[Patch]:
        if drawn:  # the reader itself cuts a door or a window into a wall
            patch = Patch(draft)
            new = [each for each in drawn if _turned(each) not in before]
            patch.add("walls", *_lines(draft.map, level, new))
            yield patch
        patch = Patch(draft)
        for entry in draft.entries("walls"):
            cut(patch, entry, spared)
        patch.add("walls", *_lines(draft.map, level, drawn))
        yield patch

    def meant(after: Draft) -> bool:
        return alike(draft.map, after.map, "floors") and _standing(after.map, level) == wanted

    return edited(draft, patches, meant)


def cut(
    patch: Patch,
    entry: Definition,
    change: Callable[[int, Wall], Wall | None],
    map: Map | None = None,
) -> None:
    """Change or drop each piece of a line's walls, given its floor. `map` is the one to come."""
    read = list(read_entry(entry, patch.draft.grid))
    level, old = read[0][0], pieces(wall for _, _, wall in read)
    new = [changed for piece in old if (changed := change(level, piece))]
    if new != old:
        patch.replace(entry, *_lines(map or patch.draft.map, level, new))


def _stops(start: Point, end: Point) -> list[Point]:
    if (start[0] == end[0]) == (start[1] == end[1]):
        return [start, end] * (start != end)
    axis = int(start[0] == end[0])
    low, high = sorted((start[axis], end[axis]))
    marks = list(map(float, range(max(floor(low) + 1, 0), min(ceil(high), MAX_SIDE + 1))))
    between = [(start[0], mark) if axis else (mark, start[1]) for mark in marks]
    return [start, *between[:: 1 if start < end else -1], end]


def _place(piece: Wall) -> frozenset[Point]:
    return frozenset(piece.points)


def _turned(piece: Wall) -> Wall:
    """Running east or south, unless its direction matters."""
    return piece if piece.one_way else piece._replace(points=tuple(sorted(piece.points)))


def _standing(map: Map, level: int) -> set[Wall]:
    return {_turned(piece) for piece in pieces(map.floors[level].walls)}


def _lines(map: Map, level: int, parts: Iterable[Wall]) -> list[str]:
    """The writer's lines for these pieces."""
    walls = tuple(_turned(wall) if len(wall.points) == 2 else wall for wall in _joined(parts))
    floors = (replace(each, walls=walls * (n == level)) for n, each in enumerate(map.floors))
    return list(wall_lines(replace(map, floors=tuple(floors))))


def _joined(parts: Iterable[Wall]) -> list[Wall]:
    """Pieces along the grid as straight runs, and any others as lines through their points."""
    walls: list[Wall] = []
    for piece in parts:
        last, end = walls[-1] if walls else None, piece.points[1]
        if not (last and last.kind == piece.kind and last.points[-1] == piece.points[0]):
            walls.append(piece)
        elif _is_straight(*last.points[-2:], end):
            walls[-1] = last._replace(points=(*last.points[:-1], end))
        elif _is_run(last) or _is_run(piece):
            walls.append(piece)
        else:
            walls[-1] = last._replace(points=(*last.points, end))
    return walls


def _is_run(wall: Wall) -> bool:
    return _is_straight(*wall.points) and not any(x % 1 or y % 1 for x, y in wall.points)


def _is_straight(*points: Point) -> bool:
    """Whether the points follow one another due north, east, south or west."""
    in_order = sorted(points) in (list(points), list(points[::-1]))
    return in_order and any(len({point[axis] for point in points}) == 1 for axis in (0, 1))
