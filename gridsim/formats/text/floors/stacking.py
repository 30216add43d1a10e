"""The rule that each floor lies above the ground beneath it."""

from collections.abc import Collection, Sequence

import numpy as np

from gridsim.formats.text.floors.heights import UNSET
from gridsim.formats.text.floors.pictures import first_true
from gridsim.formats.text.floors.terrain import having, walkable
from gridsim.world.floor import Floor
from gridsim.world.squares import square_name
from gridsim.world.terrain import Surface, Terrain

_OR_AIR = ', or put "_" there for open air'  # which only a picture can


def first_clash(
    floors: Sequence[Floor], legend: Collection[Terrain], drawn: bool = True
) -> tuple[str, str] | None:
    """The first floor that is not above the ground beneath it, and what to say of it."""
    beneath = np.full(floors[0].heights.shape, UNSET, np.int16)
    for floor in floors:
        sunk = (floor.heights <= beneath) & ~having(floor.terrain, legend, Surface.AIR)
        if sunk.any():
            square = first_true(sunk)
            return floor.name, (
                f"{square_name(*square, floor.name)} is at {floor.heights[square]} ft, which is "
                f"not above the square under it, at {beneath[square]} ft. Heights count from the "
                f"same zero on every floor. Raise it{_OR_AIR * drawn}."
            )
        beneath = np.where(walkable(floor.terrain, legend), floor.heights, beneath)
    return None


def by_height(floors: Sequence[Floor], legend: Collection[Terrain]) -> list[int]:
    """The floors' indexes: the first, and then the others from the lowest up."""

    def typical_height(index: int) -> float:
        solid = floors[index].heights[~having(floors[index].terrain, legend, Surface.AIR)]
        return float(solid.mean()) if solid.size else 0

    return [0, *sorted(range(1, len(floors)), key=typical_height)]
