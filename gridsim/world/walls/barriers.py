"""What thin walls and doors stand in the way of: steps between squares, and straight lines."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, product
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridsim.base.arrays import Floats, ranges
from gridsim.base.errors import LimitError
from gridsim.base.limits import MAX_WALL_LENGTH
from gridsim.world.floor import Floor, Wall
from gridsim.world.squares import DIRECTIONS
from gridsim.world.tasks import RANK_OF
from gridsim.world.terrain import DOOR_STATES, IMPOSSIBLE, RANKS, Difficulty, Door

NO_TOP = 1 << 30  # feet, for a wall with no height
SOLID = 1
FIRST_DOOR = 2
_DOOR_KINDS = 256 - FIRST_DOOR

_TOUCH = 1e-9  # squares: a wall this near a line touches it, so that rounding opens no gap
_BATCH = 1 << 16  # pairs of a wall and a line worked on at once

Indexes = NDArray[np.intp]
Steps = tuple[int, Indexes, Indexes]  # a direction, rows and columns
Which = Callable[[Wall], bool]

_stops_movement: Which = attrgetter("stops_movement")


class Barriers(NamedTuple):
    """What each step touches: 0 nothing, SOLID a wall, FIRST_DOOR + i the shut door `doors[i]`."""

    crossed: NDArray[np.uint8]  # [direction, row, column]; a step off the map touches nothing
    doors: tuple[Door, ...]  # easiest first


def barriers(floor: Floor) -> Barriers:
    """The hardest thing that each centre-to-centre step touches, joints and ends included.

    A low wall is nothing here, since it is stepped over. A one-way wall is there from one side.
    """
    rows, columns = floor.terrain.shape
    crossed = np.zeros((len(DIRECTIONS), rows, columns), np.uint8)
    kinds: dict[tuple[Door | None, bool], list[Wall]] = {}
    for wall in floor.walls:
        if wall.stops_movement:
            if wall.door and wall.one_way and wall.is_low:  # from behind, it is stepped over
                turned = wall._replace(points=wall.points[::-1])
                kinds.setdefault((wall.door, True), []).append(turned)
            elif wall.door:
                kinds.setdefault((wall.door, False), []).append(wall)
            if (wall.one_way or not wall.door) and not wall.is_low:
                kinds.setdefault((None, wall.one_way), []).append(wall)
    doors = tuple(sorted({door for door, _ in kinds if door}, key=_hardness))
    if len(doors) > _DOOR_KINDS:
        raise LimitError(
            f"A floor has {len(doors)} kinds of door in its thin walls, over the limit of "
            f"{_DOOR_KINDS}. Give more of them the same DC."
        )
    # Easiest first, so that the harder is written over it.
    codes = [*enumerate(doors, FIRST_DOOR), (SOLID, None)]
    layers = [
        (code, segments(kinds[door, one_way]), one_way)
        for (code, door), one_way in product(codes, (False, True))
        if (door, one_way) in kinds
    ]
    _check_length([ends for _, ends, _ in layers], rows, columns)
    for code, ends, one_way in layers:
        for _, steps in _steps_barred(ends, one_way, rows, columns):
            crossed[steps] = code
    crossed.setflags(write=False)
    return Barriers(crossed, doors)


def tallest(floor: Floor, rank: Callable[[Wall], int]) -> NDArray[np.uint16]:
    """The highest rank among the walls and shut doors that each step meets, or 0 for none."""
    rows, columns = floor.terrain.shape
    found = np.zeros((len(DIRECTIONS), rows, columns), np.uint16)
    sided: tuple[list[Wall], list[Wall]] = [], []
    for wall in filter(_stops_movement, floor.walls):
        sided[wall.one_way and not wall.door].append(wall)
    layers = [(walls, segments(walls), one_way) for one_way, walls in enumerate(sided) if walls]
    _check_length([ends for _, ends, _ in layers], rows, columns)
    for walls, ends, one_way in layers:
        ranks = _by_segment(walls, rank).astype(np.uint16)
        for piece, steps in _steps_barred(ends, bool(one_way), rows, columns):
            np.maximum.at(found[steps[0]], steps[1:], ranks[piece])
    return found


def walled_off(
    floor: Floor, starts: NDArray[Any], ends: NDArray[Any], *, by: Which = _stops_movement
) -> NDArray[np.bool_]:
    """Whether each line, from and to a point (x, y), touches a thin wall of those that count.

    Heights play no part, nor which way a wall faces. `by` must be the same function each time.
    """
    touched = np.zeros(len(starts), bool)
    for lines, _ in _touching(floor, starts, ends, by):
        touched[lines] = True
    return touched


def height_between(floor: Floor, starts: NDArray[Any], ends: NDArray[Any]) -> Indexes:
    """The height of the tallest wall or shut door between centres, or NO_TOP; 0 if all are low."""
    if (np.abs(ends - starts).max(axis=1) <= 1).all():  # steps, which are quicker looked up
        steps, heights = _heights_by_step(floor)
        asked = _step_numbers(floor, starts.astype(np.intp).T, ends.astype(np.intp).T)
        places = steps.searchsorted(asked)
        return np.where(steps[places] == asked, heights[places], 0)
    found = np.zeros(len(starts), np.intp)
    for lines, pieces in _touching(floor, starts, ends, is_tall):
        np.maximum.at(found, lines, _heights(floor)[pieces])
    return found


def is_tall(wall: Wall) -> bool:
    """Whether it is in the way, and too high to step or reach over."""
    return wall.stops_movement and not wall.is_low


def segments(walls: Sequence[Wall]) -> Floats:
    """The walls' straight pieces, indexed [piece, end, x or y]."""
    lines = [wall.points * 2 if len(wall.points) == 1 else wall.points for wall in walls]
    points = np.fromiter(chain.from_iterable(chain.from_iterable(lines)), float).reshape(-1, 2)
    owner = np.repeat(np.arange(len(lines)), [len(line) for line in lines])
    joined: Floats = np.stack([points[:-1], points[1:]], axis=1)[owner[:-1] == owner[1:]]
    return joined


def owners_of(walls: Sequence[Wall]) -> Indexes:
    """The index of the wall that each of its `segments` is part of."""
    return np.repeat(np.arange(len(walls)), [max(1, len(wall.points) - 1) for wall in walls])


def steps_touched(ends: Floats, rows: int, columns: int) -> Iterator[tuple[Indexes, Steps]]:
    """Indexes of segments beside the steps that touch them, one way only, in batches."""
    for direction in range(2, 6):  # east to southwest: the rest are these, backwards
        for piece, row, column in _meetings(ends, *DIRECTIONS[direction], rows, columns):
            yield piece, (direction, row, column)


def _steps_barred(
    ends: Floats, one_way: bool, rows: int, columns: int
) -> Iterator[tuple[Indexes, Steps]]:
    """The steps that touch these segments, less those that cross one-way ones from the left."""
    x, y = (ends[:, 1] - ends[:, 0]).T
    for piece, (direction, row, column) in steps_touched(ends, rows, columns):
        down, across = DIRECTIONS[direction]
        back = (direction + 4) % 8, row + down, column + across
        for sign, (way, at_row, at_column) in ((1, (direction, row, column)), (-1, back)):
            barred = sign * (x[piece] * down - y[piece] * across) <= _TOUCH if one_way else ...
            yield piece[barred], (way, at_row[barred], at_column[barred])


def _by_segment(walls: Sequence[Wall], fact: Callable[[Wall], int]) -> Indexes:
    return np.array([fact(wall) for wall in walls], np.intp)[owners_of(walls)]


def roughly(difficulty: Difficulty | None) -> int:
    """Only for ordering ranks among numbers: their real DCs are the rule set's."""
    if isinstance(difficulty, str):
        rank = RANK_OF.get(difficulty, RANKS[-1])
        return {"none": 0, IMPOSSIBLE: NO_TOP}.get(difficulty, 10 + 5 * RANKS.index(rank))
    return difficulty or 0


def _hardness(door: Door) -> tuple[int, int, bool, str]:
    return DOOR_STATES.index(door.state), roughly(door.force), door.secret, repr(door.force)


def _check_length(layers: list[Floats], rows: int, columns: int) -> None:
    length = sum(np.ptp(ends, axis=1).max(axis=1).clip(0, rows + columns).sum() for ends in layers)
    if length > MAX_WALL_LENGTH:
        raise LimitError(
            f"A floor's thin walls are {length:,.0f} squares long in all, over the limit of "
            f"{MAX_WALL_LENGTH:,}. Remove those that lie on top of each other."
        )


def _meetings(
    ends: Floats, down: int, across: int, rows: int, columns: int
) -> Iterator[tuple[Indexes, Indexes, Indexes]]:
    """Segments, and the rows and columns from which a step in this direction touches them.

    Steps in one direction join up into parallel tracks. Measured so that tracks and the centres
    on them are whole numbers, a segment meets each track between its two ends, at one point or
    along a stretch. So the work is in proportion to the length of the walls.
    """
    x, y = ends[:, :, 0] - 0.5, ends[:, :, 1] - 0.5
    if down:
        sideways, along = x - across * y, y
        tracks, last_step = (1 - rows, rows + columns), rows - 2
    else:
        sideways, along = y, x
        tracks, last_step = (0, rows - 1), columns - 2
    drift = sideways[:, 1] - sideways[:, 0]
    drift[np.abs(drift) < _TOUCH**2] = _TOUCH**2  # along a track: all of it is near, or none
    start, run = along[:, 0], along[:, 1] - along[:, 0]
    for piece, track in _whole_numbers(sideways.min(axis=1), sideways.max(axis=1), *tracks):
        gap = track - sideways[piece, 0]
        near, far = (
            start[piece] + run[piece] * ((gap + side) / drift[piece]).clip(0, 1)
            for side in (-_TOUCH, _TOUCH)
        )
        least, most = np.minimum(near, far) - 1, np.maximum(near, far)
        for meeting, step in _whole_numbers(least, most, 0, last_step):
            row, column = (step, track[meeting] + across * step) if down else (track[meeting], step)
            on_map = (column >= max(0, -across)) & (column < columns - max(0, across))
            yield piece[meeting[on_map]], row[on_map], column[on_map]


def _whole_numbers(
    least: Floats, most: Floats, lowest: int, highest: int
) -> Iterator[tuple[Indexes, Indexes]]:
    """Each whole number in each range, beside the index of its range, in batches."""
    first = np.ceil(least - _TOUCH).clip(lowest, highest + 1).astype(np.intp)
    last = np.floor(most + _TOUCH).clip(lowest - 1, highest).astype(np.intp)
    counts = np.maximum(last - first + 1, 0)
    before = counts.cumsum() - counts
    start = 0
    while start < len(counts):
        stop = int(np.searchsorted(before, before[start] + _BATCH))
        index, past = ranges(counts[start:stop])
        yield start + index, first[start + index] + past
        start = stop


def _touching(
    floor: Floor, starts: NDArray[Any], ends: NDArray[Any], by: Which
) -> Iterator[tuple[Indexes, Indexes]]:
    """Indexes of lines beside those of the segments that they touch, in batches."""
    if floor.walls and len(starts):
        lines = _shapes(np.stack([starts, ends], axis=1).astype(float))
        tree = _tree(floor, by)
        batch = max(1, 256 * _BATCH // max(1, len(tree)))
        for first in range(0, len(lines), batch):
            hits, pieces = tree.query(lines[first : first + batch], "dwithin", distance=_TOUCH)
            yield first + hits, pieces


@lru_cache(maxsize=8)
def _heights(floor: Floor) -> Indexes:
    return _by_segment(list(filter(is_tall, floor.walls)), lambda wall: wall.height or NO_TOP)


@lru_cache(maxsize=8)
def _heights_by_step(floor: Floor) -> tuple[Indexes, Indexes]:
    """The steps that touch a tall wall, in order and the tallest first, and its height."""
    found = [np.array([[np.iinfo(np.intp).max], [0]])]
    if tall := list(filter(is_tall, floor.walls)):
        for piece, (direction, row, column) in steps_touched(segments(tall), *floor.terrain.shape):
            down, across = DIRECTIONS[direction]
            numbers = _step_numbers(floor, (column, row), (column + across, row + down))
            found.append(np.array([numbers, _heights(floor)[piece]]))
    steps, heights = np.hstack(found)
    order = np.lexsort((-heights, steps))
    return steps[order], heights[order]


def _step_numbers(floor: Floor, *ends: Any) -> Indexes:
    """The same either way, from the columns and rows of their two ends."""
    one, other = (row * floor.terrain.shape[1] + column for column, row in ends)
    return np.asarray(np.minimum(one, other) * floor.terrain.size + np.maximum(one, other))


@lru_cache(maxsize=8)
def _tree(floor: Floor, by: Which) -> Any:
    import shapely

    return shapely.STRtree(_shapes(segments(list(filter(by, floor.walls)))))


def _shapes(ends: Floats) -> Any:
    import shapely

    shapes = shapely.linestrings(ends)
    dots = (ends[:, 0] == ends[:, 1]).all(axis=1)  # to shapely, a line of no length is invalid
    shapes[dots] = shapely.points(ends[dots, 0])
    return shapes
