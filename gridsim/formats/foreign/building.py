"""What every reader needs to put a map together."""

from dataclasses import replace
from string import ascii_letters, digits

import numpy as np
from numpy.typing import NDArray

from gridsim.base.errors import LimitError, MapError
from gridsim.base.limits import MAX_SIDE
from gridsim.base.words import counted
from gridsim.world.floor import Floor, Wall
from gridsim.world.squares import SQUARE_FEET
from gridsim.world.terrain import BUILT_IN, Terrain

# Indexes into any legend.
INDEX = {terrain.symbol: index for index, terrain in enumerate(BUILT_IN)}
GROUND, ROCK = INDEX["."], INDEX["#"]

Indexes = NDArray[np.uint8]


class LegendBuilder:
    """The built-in terrains, and those that a reader adds as it meets them."""

    def __init__(self, terrains: tuple[Terrain, ...] = BUILT_IN) -> None:
        self.terrains = terrains

    def index(self, terrain: Terrain) -> int:
        """Where the terrain is in the legend. It keeps its symbol unless that is taken."""
        for index, known in enumerate(self.terrains):
            if replace(terrain, symbol=known.symbol) == known:
                return index
        taken = {known.symbol for known in self.terrains}
        free = [each for each in terrain.symbol + ascii_letters + digits if each not in taken]
        if not free:
            raise LimitError(f"It has more than {len(taken)} kinds of door and terrain.")
        self.terrains += (replace(terrain, symbol=free[0]),)
        return len(taken)


def check_size(rows: float, columns: float, scale: int = 1) -> None:
    """Refuse a map of this many cells if it is empty or too large."""
    if min(rows, columns) <= 0:
        raise MapError("The map has no squares. Export it again.")
    if max(rows, columns) * scale > MAX_SIDE:
        smaller = ", or convert it with --cell-feet 5" if scale > 1 else ""
        raise LimitError(
            f"The map is {columns * scale:.0f} x {rows * scale:.0f} squares, over the limit of "
            f"{MAX_SIDE} x {MAX_SIDE}. Export a part of it{smaller}."
        )


def level_floor(terrain: Indexes, walls: tuple[Wall, ...] = ()) -> Floor:
    """A first floor with no heights."""
    return Floor("", terrain, np.zeros(terrain.shape, np.int16), walls)


def doorways(jambs: NDArray[np.bool_]) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """Where a door would be passed only from west to east, and only from north to south."""
    edged = np.pad(jambs, 1, constant_values=True)
    north_and_south = edged[:-2, 1:-1] & edged[2:, 1:-1]
    west_and_east = edged[1:-1, :-2] & edged[1:-1, 2:]
    return north_and_south & ~west_and_east, west_and_east & ~north_and_south


def cell_size(scale: int) -> str:
    squares = "one square" if scale == 1 else f"{scale}x{scale} squares"
    return f"a cell is {scale * SQUARE_FEET} ft, {squares} (see --cell-feet)"


def if_any(number: int, noun: str, what: str) -> str:
    """A clause of an assumption, such as "2 tokens left out"; empty if there are none."""
    return f"{counted(number, noun)} {what}" if number else ""


def assumption(kind: str, *clauses: str) -> str:
    """The line that says what an import took for granted."""
    return f"Read as {kind}: {'; '.join(clause for clause in clauses if clause)}."
