"""Walls drawn freehand, made to mean on the grid what they mean to the eye.

A step is a line of no width, so it can slip through a crack that nobody meant, or miss a narrow
door altogether. Nothing is changed unless it changes a step.
"""

from dataclasses import replace
from math import dist, inf

import numpy as np
import shapely
from numpy.typing import NDArray

from gridsim.base.arrays import Floats
from gridsim.formats.foreign.building import if_any
from gridsim.formats.foreign.drawn import DECIMALS
from gridsim.world.floor import Floor, Wall
from gridsim.world.squares import DIRECTIONS
from gridsim.world.walls.barriers import SOLID, barriers, owners_of, segments, steps_touched

CRACK = 0.1  # squares: six inches
_DOORWAY = 1.1  # squares: a door this wide always has a step through it
_BEND = 0.01  # squares
_LONGEST_DOOR = 20  # squares: longer than any real door, and a bound on the work
_MAX_PAIRS = 5_000_000  # of a loose end and a wall near it
_MAX_WIDENED = 500


def mended(*floors: Floor) -> tuple[tuple[Floor, ...], list[str]]:
    """The floors with their cracks sealed and their doors passable, and what to say of that."""
    floors, counts = zip(*map(_mended, floors), strict=True)
    crowded, sealed, widened, blocked = map(sum, zip(*counts, strict=True))
    return floors, [
        "the walls are too crowded to check for cracks" if crowded else "",
        if_any(sealed, "crack", "of under 6 inches between walls sealed"),
        if_any(widened, "door", "widened to let a step through"),
        if_any(blocked, "door", "that no step can pass"),
    ]


def _mended(floor: Floor) -> tuple[Floor, tuple[int, int, int, int]]:
    if not any(wall.bars_way for wall in floor.walls):
        return floor, (0, 0, 0, 0)
    floor = replace(floor, walls=tuple(map(_off_centre, floor.walls)))
    seals = _seals(floor)
    floor = replace(floor, walls=floor.walls + (seals or ()))
    narrow = _impassable_doors(floor)
    blocked = narrow
    if 0 < len(narrow) <= _MAX_WIDENED:
        floor = replace(floor, walls=_widened(floor.walls, narrow))
        blocked = _impassable_doors(floor, narrow)
    return floor, (seals is None, len(seals or ()), len(narrow) - len(blocked), len(blocked))


def _is_real_door(wall: Wall) -> bool:
    is_door = wall.door is not None and wall.bars_way
    return is_door and dist(wall.points[0], wall.points[-1]) <= _LONGEST_DOOR


def _off_centre(wall: Wall) -> Wall:
    """A door through a square's centre would be opened twice, so it is bent a hair aside."""
    if not _is_real_door(wall) or len(wall.points) != 2:
        return wall
    start, end = (complex(*point) for point in wall.points)
    run = end - start
    for share in np.linspace(0, 1, 2 * int(abs(run)) + 3)[1:-1].tolist():
        near = start + share * run
        centre = complex(int(near.real) + 0.5, int(near.imag) + 0.5)
        along = (centre - start) / run
        if 0 < along.real < 1 and abs(along.imag * run) < 10**-DECIMALS:
            bend = (start + end) / 2 + 1j * _BEND * run / abs(run)
            middle = round(bend.real, DECIMALS), round(bend.imag, DECIMALS)
            return wall._replace(points=(wall.points[0], middle, wall.points[1]))
    return wall


def _seals(floor: Floor) -> tuple[Wall, ...] | None:
    """Short walls across the cracks that a step passes through; None if it is too much work."""
    walls = [wall for wall in floor.walls if wall.bars_way]
    ends = segments(walls)
    owners = owners_of(walls)
    points, firsts, uses = np.unique(ends.view(complex), return_index=True, return_counts=True)
    loose = points[uses == 1].view(float).reshape(-1, 2)
    tree = shapely.STRtree(shapely.linestrings(ends))
    boxes = shapely.box(*(loose - CRACK).T, *(loose + CRACK).T)
    # Each end may be near every wall, so few are asked about at a time.
    batch, found, pairs = max(8, _MAX_PAIRS // len(ends)), [np.empty((2, 0), np.intp)], 0
    for first in range(0, len(loose), batch):
        found.append(tree.query(boxes[first : first + batch]))
        found[-1][0] += first
        pairs += found[-1].shape[1]
        if pairs > _MAX_PAIRS:
            return None
    tip, near = np.concatenate(found, axis=1)
    cracks, kept = _cracks(loose[tip], ends[near])
    beside = owners[np.stack([firsts[uses == 1][tip] // 2, near], axis=1)[kept]]
    if not len(cracks):
        return ()
    crossed = barriers(floor).crossed
    seals: dict[tuple[int, int, int], Wall] = {}
    for piece, (way, row, column) in steps_touched(cracks, *floor.terrain.shape):
        for at in np.flatnonzero(crossed[way, row, column] == 0):
            down, across = DIRECTIONS[way]
            if not crossed[(way + 4) % 8, row[at] + down, column[at] + across]:
                seal = _seal(cracks[piece[at]], *(walls[n] for n in beside[piece[at]]))
                seals.setdefault((way, row[at], column[at]), seal)
    return tuple(dict.fromkeys(seals.values()))


def _seal(crack: Floats, one: Wall, other: Wall) -> Wall:
    """A wall across a crack, which bars no more than the two beside it."""
    lower = min(one, other, key=lambda wall: wall.height or inf)
    sight = one.bars_sight and other.bars_sight
    return _wall(crack, lower._replace(door=None, one_way=False, bars_sight=sight))


def _cracks(tips: Floats, ends: Floats) -> tuple[Floats, NDArray[np.bool_]]:
    """The shortest lines from tips to their segments that are cracks, and which tips have one."""
    start, run = ends[:, 0], ends[:, 1] - ends[:, 0]
    share = ((tips - start) * run).sum(axis=1) / (run**2).sum(axis=1)
    gap = start + share.clip(0, 1)[:, None] * run - tips
    width = np.hypot(*gap.T)
    crack = (width > 1e-10) & (width < CRACK)
    # A little too long, so that rounding cannot leave it short.
    across = gap[crack] * (1 + 2 * 10**-DECIMALS / width[crack, None])
    return np.stack([tips[crack], tips[crack] + across], axis=1).round(DECIMALS), crack


def _impassable_doors(floor: Floor, among: list[Wall] | None = None) -> list[Wall]:
    """The doors that no step goes through. Given some, those that widening has not helped."""
    rows, columns = floor.terrain.shape
    doors = among or list(filter(_is_real_door, floor.walls))
    if not doors:
        return []
    spans = np.array([(door.points[0], door.points[-1]) for door in doors])
    middles = spans.mean(axis=1)
    # A door in the map's own edge leads nowhere.
    blocked = ((middles > 0.5) & (middles < (columns - 0.5, rows - 0.5))).all(axis=1)
    crossed = barriers(floor).crossed
    for piece, steps in steps_touched(_doorways(spans) if among else spans, rows, columns):
        way, row, column = steps
        down, across = DIRECTIONS[way]
        back = crossed[(way + 4) % 8, row + down, column + across]  # a door may be one way
        blocked[piece[(crossed[steps] != SOLID) | (back != SOLID)]] = False
    return [doors[index] for index in np.flatnonzero(blocked)]


def _doorways(spans: Floats) -> Floats:
    """Doors' lines, lengthened about their middles until a step must cross them."""
    middles = spans.mean(axis=1, keepdims=True)
    widths = np.ptp(spans, axis=1).max(axis=1).clip(10**-DECIMALS)
    longer: Floats = middles + (spans - middles) * np.maximum(1, _DOORWAY / widths)[:, None, None]
    return longer


def _widened(walls: tuple[Wall, ...], doors: list[Wall]) -> tuple[Wall, ...]:
    """The walls, with the stretch on each side of these doors made part of the door."""
    spans = _doorways(np.array([(door.points[0], door.points[-1]) for door in doors]))
    zones = shapely.buffer(shapely.linestrings(spans), CRACK, cap_style="flat")
    tree = shapely.STRtree(zones)
    result: list[Wall] = []
    for wall in walls:
        line = shapely.LineString(wall.points)
        near = () if wall.door or not wall.bars_way else np.sort(tree.query(line, "intersects"))
        for index in near:
            result += _pieces(line.intersection(zones[index]), doors[index]._replace(one_way=False))
            line = line.difference(zones[index])
        result += _pieces(line, wall) if len(near) else [wall]
    return tuple(result)


def _pieces(shape: "shapely.Geometry", kind: Wall) -> list[Wall]:
    lines = (part for part in shapely.get_parts(shape) if part.length)
    return [_wall(shapely.get_coordinates(line).round(DECIMALS), kind) for line in lines]


def _wall(points: NDArray[np.float64], kind: Wall) -> Wall:
    return kind._replace(points=tuple((x, y) for x, y in points.tolist()))
