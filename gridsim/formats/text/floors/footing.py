"""Where the rest of a map overrules a name: what is stood on, or has a floor drawn, is ground."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from gridsim.base.errors import MapError
from gridsim.formats.text.floors.heights import UNSET, Heights, unset_height
from gridsim.formats.text.floors.stacking import first_clash
from gridsim.formats.text.floors.terrain import walkable
from gridsim.formats.text.legend.reading import Legend, filler
from gridsim.world.floor import Floor
from gridsim.world.map import Map
from gridsim.world.squares import DIRECTIONS, Square
from gridsim.world.terrain import Surface, Terrain

_ENOUGH = 10_000  # squares of a pit to judge it by


def is_surely_solid(terrain: Terrain) -> bool:
    """Whether it is an error to put anything on it."""
    return terrain.surface is Surface.WALL and not terrain.by_name


def _is_named_gap(terrain: Terrain) -> bool:
    """Whether nothing but its name makes it a chasm."""
    return terrain.surface is Surface.AIR and terrain.by_name and terrain.symbol != "_"


def yields(terrain: Terrain) -> bool:
    """Whether a square of it may be made ground for what stands there."""
    return _is_named_gap(terrain) or (terrain.surface is Surface.WALL and terrain.by_name)


def with_footing(map: Map) -> Map:
    """The map with ground under whatever stands where a name alone puts rock or thin air."""
    if not any(terrain.by_name for terrain in map.legend):
        return map
    squares = list(lacking(map))
    if not squares:
        return map
    legend = {terrain.symbol: terrain for terrain in map.legend}
    ground = _plain_ground(legend)
    floors = [
        _grounded(map, index, [at for at in squares if at.floor == index], ground)
        for index in range(len(map.floors))
    ]
    if len(floors) > 1 and (clash := first_clash(floors, legend.values())):
        raise MapError(clash[1])
    return replace(map, floors=tuple(floors), legend=tuple(legend.values()))


def lacking(map: Map) -> Iterator[Square]:
    """The squares that something stands on, and that only a name makes solid or bottomless."""
    ends = (end for link in map.links for end in (link.start, link.end))
    standing = [(square, False) for square in (*map.places.values(), *ends)]
    standing += [
        (at, bool(each.fly_speed or each.altitude)) for each in map.creatures for at in each.squares
    ]
    for square, flies in standing:
        terrain = map.terrain_at(square)
        borne = flies or (terrain.is_pit and not square.floor)
        if yields(terrain) and not (terrain.surface is Surface.AIR and borne):
            yield square


def _plain_ground(legend: Legend) -> int:
    for index, terrain in enumerate(legend.values()):
        if terrain == Terrain(terrain.symbol, terrain.name):
            return index
    return filler(legend, Surface.GROUND)


def _grounded(map: Map, index: int, squares: list[Square], ground: int) -> Floor:
    floor = map.floors[index]
    if not squares:
        return floor
    terrain, heights = floor.terrain.copy(), floor.heights.copy()
    bears = walkable(terrain, map.legend)
    unset = unset_height(heights, bears, bool(floor.name))
    for row, column, _ in squares:
        terrain[row, column] = ground
        around = np.s_[max(row - 1, 0) : row + 2, max(column - 1, 0) : column + 2]
        beside = heights[around][bears[around]]
        # A pillar needs no height of its own, but a hole in its place would be no footing.
        if heights[row, column] == unset and len(beside) and beside.min() > unset:
            over = (Square(row, column, upper) for upper in range(index + 1, len(map.floors)))
            ceilings = (at for at in over if map.terrain_at(at).surface is not Surface.AIR)
            if all(map.height_at(at) > beside.min() for at in ceilings):
                heights[row, column] = beside.min()
    return replace(floor, terrain=terrain, heights=heights)


def floor_sunken_pits(floors: list[NDArray[np.uint8]], heights: Heights, legend: Legend) -> None:
    """Make ground of each pit whose floor the heights draw below its rim: it is not bottomless."""
    for index, (symbol, pit) in enumerate(legend.items()):
        floorless = (
            _is_named_gap(pit) and pit.depth is None and "bottomless" not in pit.name.lower()
        )
        if not floorless or any(index in upper for upper in floors[1:]):
            continue
        if _is_sunken(floors[0], heights, index, legend):
            legend[symbol] = replace(pit, surface=Surface.GROUND, by_name=False)


def _is_sunken(terrain: NDArray[np.uint8], heights: Heights, index: int, legend: Legend) -> bool:
    rows, columns = np.divmod(np.flatnonzero(terrain == index)[:_ENOUGH], terrain.shape[1])
    own = heights[rows, columns]
    if (own == UNSET).any():
        return False
    rims = drops = 0
    for down, across in DIRECTIONS[::2]:
        beside = (
            (rows + down).clip(0, terrain.shape[0] - 1),
            (columns + across).clip(0, terrain.shape[1] - 1),
        )
        rim = walkable(terrain[beside], legend.values())
        rims += int(rim.sum())
        drops += int((rim & (heights[beside] > own)).sum())
    return 2 * drops > rims  # a ramp may lead down into it
