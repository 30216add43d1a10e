"""A map put in one form, so that nothing shows where something was taken out of it."""

from dataclasses import replace

import numpy as np

from gridsim.world.floor import Floor, Wall
from gridsim.world.map import Map, with_legend
from gridsim.world.secrets.disguises import spare
from gridsim.world.terrain import BUILT_IN, Door, Surface, Terrain
from gridsim.world.walls.pieces import seamless

_OPEN_DOOR = next(terrain for terrain in BUILT_IN if terrain.door == Door("open"))


def trimmed(map: Map) -> Map:
    """The map with no spare rock to the east or south, no seams, and no symbol out of use."""
    solid = map.having(Surface.WALL)
    rows, columns = map.shape if map.backdrop else _extent(map)
    floors = []
    for floor, walls in zip(map.floors, solid, strict=True):
        heights = floor.heights if floor.name else np.where(walls, 0, floor.heights)
        thin = seamless([_unremarkable(wall) for wall in floor.walls])
        part = np.s_[:rows, :columns]
        floors.append(Floor(floor.name, floor.terrain[part].copy(), heights[part].copy(), thin))
    return _with_short_legend(replace(map, floors=tuple(floors)))


def _extent(map: Map) -> tuple[int, int]:
    """Rows and columns enough for all but rock, and one wall round it."""
    above = np.asarray(~map.having(Surface.AIR)[1:].all(axis=0))
    open_ = ~map.having(Surface.WALL)[0]
    rows, columns = (
        max(
            np.flatnonzero(open_.any(axis=axis)).max(initial=-1) + 2,
            np.flatnonzero(above.any(axis=axis)).max(initial=-1) + 1,
        )
        for axis in (1, 0)
    )
    return rows, columns


def _unremarkable(wall: Wall) -> Wall:
    """A secret door that stands open is an open door like any other."""
    return wall._replace(door=_OPEN_DOOR.door) if wall.door and wall.door.secret else wall


def _with_short_legend(map: Map) -> Map:
    counts = sum(np.bincount(each.terrain.ravel(), minlength=256) for each in map.floors)
    used = np.flatnonzero(counts).tolist()
    legend: list[Terrain] = list(BUILT_IN)
    indexes = np.zeros(len(map.legend), np.uint8)
    ajar = [n for n in used if map.legend[n].secret or (map.legend[n].door or Door()).secret]
    for index in (index for index in used if index not in ajar):
        if index < len(BUILT_IN) and map.legend[index].symbol == BUILT_IN[index].symbol:
            legend[index], indexes[index] = map.legend[index], index
        else:
            indexes[index] = len(legend)
            legend.append(map.legend[index])
    if ajar:
        if _OPEN_DOOR not in legend:
            legend.append(replace(_OPEN_DOOR, symbol=spare(legend, Surface.GROUND).symbol))
        indexes[ajar] = next(
            n for n, each in enumerate(legend) if replace(each, symbol="/") == _OPEN_DOOR
        )
    return with_legend(map, legend, indexes)
