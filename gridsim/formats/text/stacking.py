"""The rule that each floor lies above the ground beneath it."""

from collections.abc import Sequence

import numpy as np

from gridsim.formats.text.heights import UNSET
from gridsim.formats.text.legend import Legend
from gridsim.formats.text.pictures import first_true
from gridsim.formats.text.terrain import having, walkable
from gridsim.world.floor import Floor
from gridsim.world.squares import square_name
from gridsim.world.terrain import Surface


def first_clash(floors: Sequence[Floor], legend: Legend) -> tuple[str, str] | None:
    """The first floor that is not above the ground beneath it, and what to say of it."""
    beneath = np.full(floors[0].heights.shape, UNSET, np.int16)
    for floor in floors:
        sunk = (floor.heights <= beneath) & ~having(floor.terrain, legend.values(), Surface.AIR)
        if sunk.any():
            square = first_true(sunk)
            return floor.name, (
                f"{square_name(*square, floor.name)} is at {floor.heights[square]} ft, which is "
                f"not above the square under it, at {beneath[square]} ft. Heights count from the "
                'same zero on every floor. Raise it, or put "_" there for open air.'
            )
        beneath = np.where(walkable(floor.terrain, legend.values()), floor.heights, beneath)
    return None
