"""Doors that would tell the players something, even once they pass for wall or are shut."""

from dataclasses import replace

import numpy as np

from gridsim.base.limits import MAX_SYMBOLS
from gridsim.world.map import Map, with_legend
from gridsim.world.regions import near, regions
from gridsim.world.secrets.disguises import spare
from gridsim.world.secrets.seeming import is_hidden, is_trapped_door
from gridsim.world.squares import Square
from gridsim.world.terrain import BUILT_IN, Surface, Terrain
from gridsim.world.walls.barriers import barriers


def with_hatches(map: Map) -> Map:
    """A secret door with open floor all round is set in that floor, since a wall would mark it."""
    doors = np.array([is_hidden(each.door) for each in map.legend])
    if not doors.any() or len(map.legend) >= MAX_SYMBOLS:
        return map
    bounds = np.array([each.blocks or each.surface is Surface.AIR for each in map.legend])
    floors, squares = [], []
    for index, floor in enumerate(map.floors):
        marked = doors[floor.terrain]
        edges = np.pad(bounds[floor.terrain] & ~marked, 1, constant_values=True)
        fixed = marked & near(edges)[1:-1, 1:-1]
        if floor.walls:
            fixed |= marked & barriers(floor).crossed.any(axis=0)
        # Doors side by side are one thing, which is in a wall if any part of it is.
        group = regions(near(marked))
        hatches = marked & ~np.isin(group, group[fixed])
        squares += [Square(row, column, index) for row, column in np.argwhere(hatches).tolist()]
        floors.append(
            replace(floor, terrain=np.where(hatches, np.uint8(len(doors)), floor.terrain))
        )
    hatch = replace(spare(map.legend, Surface.GROUND), secret=True)
    areas = (a.less(squares, map.shape) if is_hidden(a.terrain.door) else a for a in map.areas)
    return replace(map, floors=tuple(floors), legend=(*map.legend, hatch), areas=tuple(areas))


def without_door_traps(map: Map) -> Map:
    """Each trapped door as another door of the map that opens the same way, or as a plain one."""
    if not any(trapped := [is_trapped_door(each) for each in map.legend]):
        return map
    legend, indexes = list(map.legend), np.arange(len(map.legend), dtype=np.uint8)
    used = np.unique([floor.terrain for floor in map.floors]).tolist()
    for index in np.flatnonzero(trapped).tolist():
        door = legend[index].door
        twins = (n for n in (*used, *range(len(BUILT_IN))) if legend[n].door == door)
        indexes[index] = next((n for n in twins if not is_trapped_door(legend[n])), index)
        legend[index] = Terrain(legend[index].symbol, str(door), door=door)
    return with_legend(map, legend, indexes)
