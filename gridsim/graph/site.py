"""The map as one creature meets it, square by square."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from gridsim.graph.arrays import Ints, Mask
from gridsim.rules.costing.moves import Ground
from gridsim.rules.sets.schema import RuleSet
from gridsim.world.creature import Creature
from gridsim.world.map import Map
from gridsim.world.terrain import BUILT_IN, Door, Surface, Terrain
from gridsim.world.walls import FIRST_DOOR, SOLID, barriers

# Heights beyond any real one.
SKY, ABYSS = 20_000, -20_000

THIN_WALL = 255  # in `Site.crossed`, above every door so that the greatest is the worst

_AIR = next(terrain for terrain in BUILT_IN if terrain.surface is Surface.AIR)


class Site:
    """Layers indexed [floor, row, column]."""

    def __init__(
        self,
        map: Map,
        rules: RuleSet,
        mover: Creature,
        others: Sequence[Creature],
        secret_doors: bool,
    ) -> None:
        self.map = map
        self.others = others
        self._secret_doors = secret_doors
        self._terrain = np.stack([floor.terrain for floor in map.floors])
        self.shape: tuple[int, ...] = self._terrain.shape

        self.grounds = [Ground(self._as_known(terrain)) for terrain in map.legend]
        self.present = {i for i in range(len(map.legend)) if (self._terrain == i).any()}
        self._symbols = tuple(self.present)
        self.ground: Ints = self._terrain  # indexes into `grounds`

        self.wall = self.where(lambda terrain: terrain.surface is Surface.WALL)
        self.air = self.where(lambda terrain: terrain.surface is Surface.AIR)
        self.shut = self.where(lambda terrain: terrain.shut)
        self.height = _overwritten(map.heights, self.air, ABYSS)
        # How high each square stands in the way of a diagonal past its corner.
        self.obstacle = _overwritten(self.height, self.wall | self.shut, SKY)

        self.occupied, self.hostile, self.barred = np.zeros((3, *self.shape), bool)
        if others:
            self.ground = self._terrain.astype(np.uint16)
        for other in others:
            self._place(rules, mover, other)

        # For each ground, the same with its terrain left out, but not the creature in it.
        self.overhung = np.array(
            [self._number(g._replace(terrain=_AIR)) for g in self.grounds[:]], np.uint16
        )

        # What each step crosses, [direction, floor, row, column]: 0, a door or THIN_WALL.
        self.doors: list[Door | None] = [None]
        self.crossed = self._thin_walls() if any(floor.walls for floor in map.floors) else None

    def where(self, fact: Callable[[Terrain], object]) -> Mask:
        """The squares whose terrain this is true of."""
        mask = np.zeros(self.shape, bool)
        for symbol in self._symbols:
            if fact(self.grounds[symbol].terrain):
                mask |= self._terrain == symbol
        return mask

    def _as_known(self, terrain: Terrain) -> Terrain:
        hidden = terrain.door is not None and self._hidden(terrain.door)
        return replace(terrain, surface=Surface.WALL, door=None) if hidden else terrain

    def _hidden(self, door: Door) -> bool:
        return door.secret and door.shut and not self._secret_doors

    def _place(self, rules: RuleSet, mover: Creature, other: Creature) -> None:
        passing = rules.creatures
        enemy = mover.opposes(other)
        slips_by = abs(mover.sizes_above(other)) >= passing.sizes_apart
        slips_by |= passing.tiny_is_free and other.size == "tiny"
        crowded = passing.passing_is_difficult if enemy else "ally" in rules.steps.also_difficult
        crowded &= not (passing.tiny_is_free and other.size == "tiny")
        stops = enemy and not slips_by
        guard = other if stops and passing.tumble_through else None
        for row, column, floor in other.squares:
            if row < self.shape[1] and column < self.shape[2]:
                at = floor, row, column
                self.occupied[at] = True
                self.hostile[at] |= enemy
                self.barred[at] |= stops and not guard
                ground = self.grounds[self._terrain[at]]._replace(crowded=crowded, guard=guard)
                self.ground[at] = self._number(ground)
                self.present.add(self._number(ground))

    def _number(self, ground: Ground) -> int:
        if ground not in self.grounds:
            self.grounds.append(ground)
        return self.grounds.index(ground)

    def _thin_walls(self) -> Ints:
        floors = [barriers(floor) for floor in self.map.floors]
        doors = dict.fromkeys(door for floor in floors for door in floor.doors)
        self.doors += sorted(doors, key=lambda door: door.state != "closed")
        crossed = np.empty((8, *self.shape), np.uint8)
        for index, floor in enumerate(floors):
            codes = np.zeros(FIRST_DOOR + len(floor.doors), np.uint8)
            codes[SOLID] = THIN_WALL
            codes[FIRST_DOOR:] = [
                THIN_WALL if self._hidden(door) else self.doors.index(door) for door in floor.doors
            ]
            for direction, plane in enumerate(floor.crossed):
                crossed[direction, index] = codes.take(plane)
        return crossed


def _overwritten(layer: Ints, mask: Mask, value: int) -> Ints:
    # Arithmetic, since choosing by a speckled mask is several times slower.
    return layer + (value - layer) * mask if mask.any() else layer
