"""Whether each creature has room where it is put."""

import numpy as np

from gridsim.base.errors import MapError
from gridsim.formats.creatures.editions import GameSystem
from gridsim.formats.text.floors.footing import is_surely_solid
from gridsim.formats.text.syntax.errors import quoted
from gridsim.world.creature import Creature
from gridsim.world.map import Map
from gridsim.world.melee import height_of, is_beneath
from gridsim.world.squares import SQUARE_FEET, Square
from gridsim.world.walls.barriers import is_tall, walled_off


class Crowd:
    """The creatures put on a map so far."""

    def __init__(self, map: Map) -> None:
        self._map = map
        self._taken: dict[Square, list[Creature]] = {}
        self._game = GameSystem.of(map)

    def add(self, creature: Creature) -> None:
        """Refuse a creature that is partly off the map, in a wall or on top of another."""
        rows, columns = self._map.shape
        who = quoted(creature.name)
        if creature.span > 1:
            who += f", {creature.span}x{creature.span} squares from its top left one,"
        for square in creature.squares:
            name = self._map.name(square)
            if square.row >= rows or square.column >= columns:
                raise MapError(f"{who} sticks out of the map at {name}. Move it.")
            if is_surely_solid(self._map.terrain_at(square)):
                raise MapError(f"{who} is in the wall at {name}. Move it.")
            if other := self._in_the_way(creature, square):
                raise MapError(f"{who} shares {name} with {quoted(other.name)}. Move one of them.")
        self._place(creature)

    def grow(self, placed: Creature, larger: Creature) -> bool:
        """Make one that is here larger, if it has room and footing at that size."""
        if not self.has_room(larger):
            return False
        if any(self._in_the_way(larger, square, but=placed) for square in larger.squares):
            return False
        for square in self._filled(placed):
            self._taken[square].remove(placed)
        self._place(larger)
        return True

    def _place(self, creature: Creature) -> None:
        for square in self._filled(creature):
            self._taken.setdefault(square, []).append(creature)

    def _filled(self, creature: Creature) -> tuple[Square, ...]:
        return () if self._shares(creature) else creature.squares

    def _shares(self, creature: Creature) -> bool:
        return creature.swarm or (creature.size == "tiny" and self._game.is_pathfinder)

    def _in_the_way(
        self, creature: Creature, square: Square, but: Creature | None = None
    ) -> Creature | None:
        if self._shares(creature):
            return None
        others = (each for each in self._taken.get(square, ()) if each is not but)
        return next((each for each in others if not self._are_stacked(creature, each)), None)

    def _are_stacked(self, one: Creature, other: Creature) -> bool:
        return any(
            upper.altitude and is_beneath(self._map, upper, height_of(self._map, lower), lower.span)
            for upper, lower in ((one, other), (other, one))
        )

    def has_room(self, creature: Creature) -> bool:
        """Whether it fits between the walls at its full size, with footing."""
        map, squares = self._map, creature.squares
        if not squares:
            return True
        if squares[-1].row >= map.shape[0] or squares[-1].column >= map.shape[1]:
            return False
        if any(map.terrain_at(square).blocks for square in squares):
            return False
        ground = [map.height_at(square) for square in squares if not map.is_open_air(square)]
        level = len(ground) == len(squares) and max(ground) - min(ground) <= SQUARE_FEET * (
            creature.span - 1
        )
        if not (level or creature.altitude):
            return False
        floor = map.floors[squares[0].floor]
        centres = np.array([(square.column, square.row) for square in squares]) + 0.5
        starts, ends = np.repeat(centres, len(centres), 0), np.tile(centres, (len(centres), 1))
        apart = (starts != ends).any(axis=1)
        return not (floor.walls and walled_off(floor, starts[apart], ends[apart], by=is_tall).any())
