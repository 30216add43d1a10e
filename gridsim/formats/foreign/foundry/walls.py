"""A scene's walls: what each one bars, from which side, and on which floors."""

from collections.abc import Sequence
from math import ceil, inf
from typing import NamedTuple

import numpy as np

from gridsim.base.arrays import Mask
from gridsim.base.limits import MAX_HEIGHT
from gridsim.formats.foreign.building import if_any
from gridsim.formats.foreign.drawn import check_segments, fitted
from gridsim.formats.foreign.foundry.scene import Notice, SceneWall, Transform, dig, number
from gridsim.world.floor import Wall
from gridsim.world.squares import DIRECTIONS, SQUARE_FEET
from gridsim.world.terrain import IMPOSSIBLE, Door
from gridsim.world.walls.barriers import segments, steps_touched

_DOORS = {0: Door(), 1: Door("open"), 2: Door("locked")}
_SECRET = 2
_SIDES = _RIGHT, _LEFT = 1, 2  # from which a one-sided wall is ignored, as the map is seen
_CLEAR = (0, 30)  # no bar to sight, and a window that is seen through from near by
_PARTIAL = (2, 10, 40)  # a terrain wall, old and new, and one that is seen through from afar


class Upright(NamedTuple):
    """A wall in the map's squares, before it is given to floors."""

    wall: Wall
    bottom: float  # feet
    top: float
    levels: object


def read_walls(walls: Sequence[SceneWall], frame: Transform, notice: Notice) -> list[Upright]:
    check_segments(len(walls))
    groups: dict[tuple[float, float, str], tuple[object, list[Wall]]] = {}
    inert = partial = 0
    for wall in walls:
        line = _line(wall)
        if not (line.bars_way or line.bars_sight):
            inert += 1
            continue
        partial += line.bars_sight and (_sight(wall) in _PARTIAL or wall.dir in _SIDES)
        heights = dig(wall.flags, "wall-height")
        old = dig(wall.flags, "wallHeight")  # before the module's version 4
        bottom = frame.feet(
            dig(heights, "bottom") if heights else dig(old, "wallHeightBottom"), -inf
        )
        top = frame.feet(dig(heights, "top") if heights else dig(old, "wallHeightTop"), inf)
        groups.setdefault((bottom, top, str(wall.levels)), (wall.levels, []))[1].append(line)
    uprights = [
        Upright(line, bottom, top, levels)
        for (bottom, top, _), (levels, lines) in groups.items()
        for line in fitted(lines, frame.origin, 1 / frame.square, frame.shape)
    ]
    notice.said.append(if_any(partial, "wall", "with partial sight taken to block it"))
    notice.leave_out("wall", "off the picture or of no length", len(walls) - inert - len(uprights))
    notice.leave_out("wall", "for light or sound alone", inert)
    return uprights


def standing_on(upright: Upright, floor: float, ceiling: float) -> Wall:
    """The wall as it is on a floor: with a height, unless it reaches the ceiling."""
    # Storeys are often given as 0 to 9 and 10 to 19.
    if upright.top >= ceiling - 1:
        return upright.wall
    return upright.wall._replace(height=min(max(ceil(upright.top - floor - 0.01), 1), MAX_HEIGHT))


def in_the_open(walls: list[Wall], above: list[Wall], roofed: Mask, storey: int) -> list[Wall]:
    """A floor's walls. One with no roof over it ends at the next level, where a flier clears it."""
    if storey <= SQUARE_FEET:  # it would be stepped over
        return walls
    exposed = np.zeros(len(walls), bool)
    for piece, (way, row, column) in steps_touched(segments(walls), *roofed.shape):
        down, across = DIRECTIONS[way]
        if not (down and across):  # a diagonal step touches a house's corner from outside
            exposed[piece[~roofed[row, column] & ~roofed[row + down, column + across]]] = True
    taller = {wall.points for wall in above}
    return [
        wall._replace(height=min(storey, MAX_HEIGHT), climb=IMPOSSIBLE if wall.bars_way else None)
        if is_exposed and wall.height is None and wall.points not in taller
        else wall
        for wall, is_exposed in zip(walls, exposed.tolist(), strict=True)
    ]


def _sight(wall: SceneWall) -> float | None:
    return number(wall.sense if wall.sight is None else wall.sight)


def _line(wall: SceneWall) -> Wall:
    known = [each for each in wall.c if each is not None]
    points = ((known[0], known[1]), (known[2], known[3])) if len(known) == 4 else ()
    door = _DOORS.get(wall.ds or 0, Door())._replace(secret=wall.door == _SECRET)
    line = Wall(points, door if wall.door else None, wall.move != 0, _sight(wall) not in _CLEAR)
    if wall.dir not in _SIDES:
        return line
    if line.door and door.state != "locked":  # it can be opened from the side that it bars
        return line
    return line._replace(
        points=points[::-1] if wall.dir == _RIGHT else points,
        one_way=line.bars_way,
        door=door._replace(state="closed") if line.door else None,
    )
