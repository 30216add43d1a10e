"""The room that creatures take up, which is what sees and is seen."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridsim.world.creature import Creature
from gridsim.world.map import Map
from gridsim.world.melee import height_of
from gridsim.world.squares import SQUARE_FEET


class Spaces(NamedTuple):
    """Some places where one creature is, or might be."""

    cells: NDArray[Any]  # of each one's top left square
    altitudes: NDArray[Any]  # of its feet there, from the map's zero
    span: int = 1
    height: float = SQUARE_FEET

    def take(self, chosen: NDArray[Any]) -> "Spaces":
        """Some of them, by index or by mask."""
        return self._replace(cells=self.cells[chosen], altitudes=self.altitudes[chosen])


def spaces_of(creature: Creature, cells: NDArray[Any], altitudes: NDArray[Any]) -> Spaces:
    """It is 5 ft high for each square across, or its own height if that is more."""
    return Spaces(
        cells, altitudes, creature.span, max(SQUARE_FEET * creature.span, creature.height)
    )


def space_of(map: Map, creature: Creature) -> Spaces:
    """The one place where it stands."""
    cell, altitude = map.cell(creature.squares[0]), height_of(map, creature)
    return spaces_of(creature, np.array([cell]), np.array([altitude]))


def has_fog_or_curtains(map: Map) -> bool:
    """Whether anything on it stops sight, and yet not a blow."""

    def find() -> bool:
        walls = (wall for floor in map.floors for wall in floor.walls)
        curtains = (wall.stops_sight and not wall.stops_movement for wall in walls)
        return bool(map.layer(lambda terrain: terrain.obscured).any()) or any(curtains)

    return map.cache.get(has_fog_or_curtains, find)
