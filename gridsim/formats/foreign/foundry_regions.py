"""The regions of a Foundry scene (version 13 on) that slow a walker."""

from math import cos, radians, sin

import msgspec
import numpy as np
from numpy.typing import NDArray

from gridsim.base.errors import LimitError
from gridsim.base.limits import MAX_SQUARES
from gridsim.formats.foreign.building import INDEX, ROCK, Indexes, Legend
from gridsim.formats.foreign.documents import Number
from gridsim.world.terrain import Terrain
from gridsim.world.walls import Floats

_GREATER = Terrain(";", "greater difficult terrain", difficult=2)


class _Shape(msgspec.Struct, rename="camel"):
    type: str
    hole: bool = False
    x: Number = 0
    y: Number = 0
    width: Number = 0
    height: Number = 0
    radius: Number = 0
    radius_x: Number = 0
    radius_y: Number = 0
    rotation: Number | None = None
    points: tuple[Number, ...] = ()


class _System(msgspec.Struct):
    difficulties: dict[str, Number | None] = {}


class _Behavior(msgspec.Struct):
    type: str = ""
    disabled: bool = False
    system: _System | None = None


class Region(msgspec.Struct):
    shapes: tuple[_Shape, ...] = ()
    behaviors: tuple[_Behavior | str, ...] = ()  # a database's dump has only their ids

    @property
    def cost(self) -> float:
        """What walking here costs, as a multiple."""
        costs = (
            each.system.difficulties.get("walk") or 1
            for each in self.behaviors
            if isinstance(each, _Behavior) and each.type == "modifyMovementCost"
            if each.system and not each.disabled
        )
        return max(costs, default=1)


def paint_regions(
    regions: list[Region],
    terrain: Indexes,
    legend: Legend,
    origin: tuple[float, float],
    pixels: float,
) -> int:
    """Make difficult the squares whose centres lie in slow regions, and count those regions."""
    slow = sorted((each for each in regions if each.cost > 1), key=lambda each: each.cost)
    if sum(len(region.shapes) + 1 for region in slow) * terrain.size > 8 * MAX_SQUARES:
        raise LimitError("It has too many regions for a scene of its size. Export a part of it.")
    rows, columns = terrain.shape
    x = origin[0] + (np.arange(columns) + 0.5) * pixels
    y = origin[1] + (np.arange(rows)[:, None] + 0.5) * pixels
    for region in slow:
        inside = np.zeros(terrain.shape, bool)
        for shape in region.shapes:
            inside[_covers(shape, x, y)] = not shape.hole
        inside &= terrain != ROCK
        terrain[inside] = INDEX[":"] if region.cost < 3 else legend.index(_GREATER)
    return len(slow)


def _covers(shape: _Shape, x: Floats, y: Floats) -> NDArray[np.bool_]:
    covered = np.zeros((y.size, x.size), bool)
    if shape.type == "polygon" and len(shape.points) >= 6:
        import shapely

        corners = list(zip(shape.points[::2], shape.points[1::2], strict=False))
        covered = shapely.intersects_xy(shapely.Polygon(corners), x, y)
    elif shape.type == "rectangle":  # given by its corner, and turned about its middle
        half_width, half_height = shape.width / 2, shape.height / 2
        across, down = _unturned(x - shape.x - half_width, y - shape.y - half_height, shape)
        covered = (abs(across) <= abs(half_width)) & (abs(down) <= abs(half_height))
    elif shape.type in ("circle", "ellipse"):
        wide, tall = shape.radius_x or shape.radius, shape.radius_y or shape.radius
        across, down = _unturned(x - shape.x, y - shape.y, shape)
        covered = np.hypot(across * tall, down * wide) < wide * tall
    return covered


def _unturned(x: Floats, y: Floats, shape: _Shape) -> tuple[Floats, Floats]:
    turn = radians(shape.rotation or 0)
    return x * cos(turn) + y * sin(turn), y * cos(turn) - x * sin(turn)
