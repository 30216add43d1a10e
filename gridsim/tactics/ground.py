"""The squares where someone might stand."""

import numpy as np

from gridsim.base.arrays import Ints, Mask
from gridsim.world.creature import Creature
from gridsim.world.map import Map
from gridsim.world.sight.spaces import Spaces, spaces_of
from gridsim.world.squares import SQUARE_FEET


def standing_near(
    map: Map, ground: Mask, creature: Creature, cells: Ints, feet: int, span: int
) -> Spaces:
    """A creature in each square of ground that may be within so many feet of any of some blocks."""
    most = feet // SQUARE_FEET
    top, bottom, left, right = (
        edge
        for line in np.unravel_index(cells, ground.shape)[1:]
        for edge in (max(0, line.min(initial=2**30) - most), line.max(initial=0) + most + span)
    )
    floors, rows, columns = np.nonzero(ground[:, top:bottom, left:right])
    near = np.ravel_multi_index((floors, rows + top, columns + left), ground.shape)
    return spaces_of(creature, near, map.heights.take(near).astype(int))
