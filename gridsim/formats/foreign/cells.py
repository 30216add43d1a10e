"""Dungeons made of whole cells, as generators make them, turned into squares."""

from collections.abc import Mapping
from itertools import islice

import numpy as np

from gridsim.base.limits import MAX_ENTRIES
from gridsim.formats.foreign.building import (
    GROUND,
    ROCK,
    Indexes,
    LegendBuilder,
    doorways,
    level_floor,
)
from gridsim.formats.foreign.choices import ImportChoices
from gridsim.world.map import Map
from gridsim.world.squares import Square
from gridsim.world.terrain import Door, Terrain

Cell = tuple[int, int]  # row and column


def door_terrain(door: Door, name: str = "") -> Terrain:
    """A door that fills a square, with a symbol that hints at its kind."""
    symbol = "S" if door.secret else name[:1].upper() or {"locked": "L"}.get(door.state, "D")
    return Terrain(symbol, name or str(door), door=door)


def portcullis(choices: ImportChoices) -> Terrain:
    return door_terrain(Door("stuck" if choices.stuck_doors else "closed"), "portcullis")


def portcullises_assumed(any_there: bool, choices: ImportChoices) -> str:
    if not any_there:
        return ""
    if choices.stuck_doors:
        return "portcullises are stuck doors"
    return "portcullises are closed doors (see --stuck-doors)"


def dungeon(cells: Indexes, legend: LegendBuilder, scale: int, places: Mapping[str, Cell]) -> Map:
    """The map with each cell `scale` squares across. Places that are not on its floor go."""
    terrain = cells.repeat(scale, axis=0).repeat(scale, axis=1)
    # A door stays one square thick, or it would have to be opened twice.
    doors = np.array([each.door is not None for each in legend.terrains])[cells]
    blocks = terrain.reshape(len(cells), scale, -1, scale)
    west_east, north_south = (np.nonzero(doors & way) for way in doorways(cells == ROCK))
    blocks[west_east[0], :, west_east[1], 1:] = GROUND
    blocks[north_south[0], 1:, north_south[1], :] = GROUND
    rows, columns = cells.shape
    squares = {
        name: Square(row * scale + scale // 2, column * scale + scale // 2)
        for name, (row, column) in islice(places.items(), MAX_ENTRIES)
        if 0 <= row < rows and 0 <= column < columns and cells[row, column] != ROCK
    }
    return Map((level_floor(terrain),), legend.terrains, places=squares)


def numbered(name: str, cells: list[Cell]) -> dict[str, Cell]:
    """Places that share a name: "stairs up", "stairs up 2"."""
    return {name if at == 1 else f"{name} {at}": cell for at, cell in enumerate(cells, 1)}
