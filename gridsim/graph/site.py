"""The map as a mover meets it, square by square."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from gridsim.base.arrays import Ints, Mask
from gridsim.rules.costing.moves import Ground
from gridsim.world.floor import PLAIN_WALL, Wall
from gridsim.world.map import Map
from gridsim.world.squares import DIRECTIONS, SQUARE_FEET, Square
from gridsim.world.terrain import BUILT_IN, Door, Surface, Terrain
from gridsim.world.walls.barriers import FIRST_DOOR, SOLID, barriers, roughly, tallest

# Heights beyond any real one.
SKY, ABYSS = 20_000, -20_000

THIN_WALL = 255  # in `Site.crossed`, above every door so that the greatest is the worst

_AIR = Ground(next(terrain for terrain in BUILT_IN if terrain.surface is Surface.AIR))


class Site:
    """Layers indexed [floor, row, column]."""

    def __init__(self, map: Map) -> None:
        self.map = map
        self.ground: Ints = np.stack([floor.terrain for floor in map.floors])  # into `grounds`
        self.shape: tuple[int, ...] = self.ground.shape
        self.grounds = [*(Ground(terrain) for terrain in map.legend), _AIR]
        self.overhung = len(map.legend)  # what ground far below a big creature's feet is to it

        self.pit = np.zeros(self.shape, bool)
        for symbol, terrain in enumerate(map.legend):
            if terrain.is_pit and (squares := map.floors[0].terrain == symbol).any():
                self.ground = self.ground.astype(np.uint16, copy=False)
                self.ground[0, squares], self.pit[0, squares] = len(self.grounds), True
                self.grounds.append(Ground(_pit_floor(terrain)))
        self.present = [i for i in range(len(self.grounds)) if (self.ground == i).any()]

        self.wall = self.where(lambda terrain: terrain.surface is Surface.WALL)
        self.air = self.where(lambda terrain: terrain.surface is Surface.AIR)
        self.shut = self.where(lambda terrain: terrain.shut)
        self.solid = self.wall | self.shut
        self.height = _overwritten(map.heights, self.air, ABYSS)
        self.is_hilly = bool(np.count_nonzero(map.heights))

        # What each step crosses, [direction, floor, row, column]: 0, a door or THIN_WALL.
        self.doors: list[Door | None] = [None]
        self.crossed = self._thin_walls() if any(floor.walls for floor in map.floors) else None

        self.wall_kinds = _wall_kinds(map)
        self.low = np.array([kind.is_low for kind in self.wall_kinds])

    def where(self, fact: Callable[[Terrain], object]) -> Mask:
        """The squares whose terrain this is true of."""
        mask = np.zeros(self.shape, bool)
        for index in self.present:
            if fact(self.grounds[index].terrain):
                mask |= self.ground == index
        return mask

    @cached_property
    def obstacle(self) -> Ints:
        """How high each square stands in the way of a diagonal past its corner."""
        return _overwritten(self.height, self.solid, SKY)

    @cached_property
    def tallest(self) -> Ints:
        """As `crossed`, with low walls too: the tallest wall or door, in `wall_kinds`, or 0."""
        ranks = {(kind.height, kind.climb): rank for rank, kind in enumerate(self.wall_kinds)}
        floors = (
            tallest(floor, lambda wall: ranks[wall.height, wall.height and wall.climb])
            for floor in self.map.floors
        )
        return np.stack(list(floors), axis=1)

    @cached_property
    def tops(self) -> Ints:
        """The altitude that clears it: ABYSS for nothing, and SKY for what has no height."""
        feet = np.array([kind.height or 2 * SKY for kind in self.wall_kinds], np.int32)
        tops = np.full(self.tallest.shape, ABYSS, np.int16)
        for direction, (down, across) in enumerate(DIRECTIONS):
            cells = np.flatnonzero(self.tallest[direction])
            ends = np.stack([cells, cells + down * self.shape[2] + across])
            ground = self.height.take(ends).max(axis=0)
            ground = np.where(ground == ABYSS, self.map.heights.take(ends).max(axis=0), ground)
            top = ground + feet[self.tallest[direction].take(cells)]
            tops[direction].flat[cells] = np.minimum(top, SKY)
        return tops

    def _thin_walls(self) -> Ints:
        floors = [barriers(floor) for floor in self.map.floors]
        doors = dict.fromkeys(door for floor in floors for door in floor.doors)
        self.doors += sorted(doors, key=lambda door: door.state != "closed")
        crossed = np.empty((8, *self.shape), np.uint8)
        for index, floor in enumerate(floors):
            codes = np.zeros(FIRST_DOOR + len(floor.doors), np.uint8)
            codes[SOLID] = THIN_WALL
            codes[FIRST_DOOR:] = [self.doors.index(door) for door in floor.doors]
            for direction, plane in enumerate(floor.crossed):
                crossed[direction, index] = codes.take(plane)
        return crossed


def site_of(map: Map) -> Site:
    """Kept with the map's terrain, and so made from a copy that has nothing else."""
    return map.cache.get(Site, lambda: Site(Map(map.floors, map.legend, links=map.links)))


def ground_at(map: Map, square: Square, altitude: int | None = None) -> Ground:
    """One square, to a creature whose feet are this high."""
    if altitude is not None and is_far_below(map.height_at(square), altitude):
        return _AIR
    terrain = map.terrain_at(square)
    return Ground(_pit_floor(terrain) if terrain.is_pit and not square.floor else terrain)


def is_far_below(ground: Ints | int, altitude: Ints | int) -> Any:
    """Whether ground is more than a step down: a drop, or only overhung by a big creature."""
    return ground < altitude - SQUARE_FEET


def _wall_kinds(map: Map) -> list[Wall]:
    """By height, from a stand-in for none to those with no top. Empty if no wall has a height."""
    walls = (wall for floor in map.floors for wall in floor.walls if wall.height)
    kinds = {(wall.height or 0, wall.climb) for wall in walls if wall.stops_movement}
    ordered = sorted(kinds, key=lambda kind: (kind[0], roughly(kind[1]), repr(kind[1])))
    found = [PLAIN_WALL._replace(height=height, climb=climb) for height, climb in ordered]
    return found and [PLAIN_WALL, *found, PLAIN_WALL]


def _pit_floor(terrain: Terrain) -> Terrain:
    return replace(terrain, surface=Surface.GROUND, depth=None)


def _overwritten(layer: Ints, mask: Mask, value: int) -> Ints:
    # Arithmetic, since choosing by a speckled mask is several times slower.
    return layer + (value - layer) * mask if mask.any() else layer
