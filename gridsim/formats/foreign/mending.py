"""Walls drawn freehand, made to mean on the grid what they mean to the eye.

A step is a line of no width, so it can slip through a crack that nobody meant, or miss a narrow
door altogether. Nothing is changed unless it changes a step.
"""

from dataclasses import replace
from math import dist

import numpy as np
import shapely
from numpy.typing import NDArray

from gridsim.formats.foreign.building import if_any
from gridsim.formats.foreign.drawn import DECIMALS
from gridsim.world.floor import Floor, Wall
from gridsim.world.terrain import Door
from gridsim.world.walls import SOLID, Floats, barriers, segments, steps_touched

CRACK = 0.1  # squares: six inches
_DOORWAY = 1.1  # squares: a door this wide always has a step through it
_BEND = 0.01  # squares
_LONGEST_DOOR = 20  # squares: longer than any real door, and a bound on the work
_MAX_PAIRS = 5_000_000  # of a loose end and a wall near it
_MAX_WIDENED = 500


def mended(floor: Floor) -> tuple[Floor, list[str]]:
    """The floor with its cracks sealed and its doors passable, and what to say of that."""
    if not floor.walls:
        return floor, []
    floor = replace(floor, walls=tuple(map(_off_centre, floor.walls)))
    seals = _seals(floor)
    floor = replace(floor, walls=floor.walls + (seals or ()))
    narrow = _impassable_doors(floor)
    blocked = narrow
    if 0 < len(narrow) <= _MAX_WIDENED:
        floor = replace(floor, walls=_widened(floor.walls, narrow))
        blocked = _impassable_doors(floor, narrow)
    return floor, [
        "the walls are too crowded to check for cracks" if seals is None else "",
        if_any(len(seals or ()), "crack", "of under 6 inches between walls sealed"),
        if_any(len(narrow) - len(blocked), "door", "widened to let a step through"),
        if_any(len(blocked), "door", "that no step can pass"),
    ]


def _is_real_door(wall: Wall) -> bool:
    return wall.door is not None and dist(wall.points[0], wall.points[-1]) <= _LONGEST_DOOR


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
    ends = segments(floor.walls)
    points, uses = np.unique(ends.view(complex), return_counts=True)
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
    cracks = _cracks(loose[tip], ends[near])
    if not len(cracks):
        return ()
    crossed = barriers(floor).crossed
    seals: dict[tuple[int, int, int], Wall] = {}
    for piece, (way, row, column) in steps_touched(cracks, *floor.terrain.shape):
        for at in np.flatnonzero(crossed[way, row, column] == 0):
            seals.setdefault((way, row[at], column[at]), _wall(cracks[piece[at]]))
    return tuple(dict.fromkeys(seals.values()))


def _cracks(tips: Floats, ends: Floats) -> Floats:
    """The shortest line from each tip to its segment, where that is short enough to be a crack."""
    start, run = ends[:, 0], ends[:, 1] - ends[:, 0]
    share = ((tips - start) * run).sum(axis=1) / (run**2).sum(axis=1)
    gap = start + share.clip(0, 1)[:, None] * run - tips
    width = np.hypot(*gap.T)
    crack = (width > 1e-10) & (width < CRACK)
    # A little too long, so that rounding cannot leave it short.
    across = gap[crack] * (1 + 2 * 10**-DECIMALS / width[crack, None])
    return np.stack([tips[crack], tips[crack] + across], axis=1).round(DECIMALS)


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
        blocked[piece[crossed[steps] != SOLID]] = False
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
        near = () if wall.door else np.sort(tree.query(line, "intersects"))
        for index in near:
            result += _pieces(line.intersection(zones[index]), doors[index].door)
            line = line.difference(zones[index])
        result += _pieces(line, None) if len(near) else [wall]
    return tuple(result)


def _pieces(shape: "shapely.Geometry", door: Door | None) -> list[Wall]:
    lines = (part for part in shapely.get_parts(shape) if part.length)
    return [_wall(shapely.get_coordinates(line).round(DECIMALS), door) for line in lines]


def _wall(points: NDArray[np.float64], door: Door | None = None) -> Wall:
    return Wall(tuple((x, y) for x, y in points.tolist()), door)
