"""Writing a floor's pictures."""

import unicodedata
from collections.abc import Sequence
from itertools import chain
from string import ascii_letters

import numpy as np
from numpy.typing import NDArray

from gridsim.base.arrays import Mask
from gridsim.base.errors import MapError
from gridsim.formats.text.floors.heights import Heights, unset_height
from gridsim.formats.text.floors.terrain import having, walkable
from gridsim.formats.text.legend.reading import BLANK
from gridsim.world.floor import Floor
from gridsim.world.squares import SQUARE_FEET
from gridsim.world.terrain import BUILT_IN, Surface, Terrain


def picture_symbols(legend: Sequence[Terrain], blank: bool) -> list[str]:
    """Each terrain's own symbol, or a stand-in for one that a picture cannot hold."""
    own = {terrain.symbol for terrain in (*BUILT_IN, *legend)}
    spare = (c for c in chain(ascii_letters, map(chr, range(0x100, 0x300))) if c not in own)
    symbols = [terrain.symbol for terrain in BUILT_IN[: len(legend)]]
    for terrain in legend[len(BUILT_IN) :]:
        symbol = terrain.symbol
        fit = blank if symbol == BLANK else _is_drawable(symbol, own)
        symbols.append(symbol if fit and symbol not in symbols else next(spare))
    return symbols


def draw_terrain(floor: Floor, legend: Sequence[Terrain], symbols: list[str]) -> list[str]:
    air = symbols.index("_")
    if floor.name and legend[air].surface is not Surface.AIR and air in floor.terrain:
        raise MapError(
            f'On an upper floor "_" is always open air, so {legend[air].name} cannot be written '
            f"on {floor.name}. Give it another symbol."
        )
    return _rows(np.array([ord(symbol) for symbol in symbols], np.uint32)[floor.terrain])


def draw_heights(floor: Floor, legend: Sequence[Terrain]) -> int | tuple[str, list[str]]:
    """One height if that says all; otherwise the kind of picture, and its rows."""
    heights = floor.heights
    least, most = int(heights.min()), int(heights.max())
    if least == most and (floor.name or least == 0):
        return least
    ground = walkable(floor.terrain, legend)
    kept = ~ground & (heights == unset_height(heights, ground, bool(floor.name)))
    kept &= bool(ground.any()) or not floor.name
    wall = having(floor.terrain, legend, Surface.WALL)
    return as_picture(heights, kept & wall, kept & ~wall)


def as_picture(
    heights: Heights, walls: Mask | bool = False, gaps: Mask | bool = False
) -> tuple[str, list[str]]:
    """The kind of picture that holds these heights, and its rows. `walls` and `gaps` get none."""
    if not is_level(heights).all():
        return "elevation", as_feet(heights, walls, gaps)
    codes = (heights // SQUARE_FEET).astype(np.uint32) + ord("0")
    codes[walls], codes[gaps] = ord("#"), ord("_")
    return "levels", _rows(codes)


def as_feet(heights: Heights, walls: Mask | bool = False, gaps: Mask | bool = False) -> list[str]:
    """The rows of an [elevation] picture."""
    least = int(heights.min())
    cells = [*map(str, range(least, int(heights.max()) + 1)), "_", "#"]
    width = max(map(len, cells)) + 1
    table = np.array([cell.rjust(width) for cell in cells], f"S{width}")
    indexes = heights.astype(np.int32) - least
    indexes[walls], indexes[gaps] = -1, -2
    return [table[row].tobytes()[1:].decode() for row in indexes]


def is_level(heights: Heights) -> Mask:
    """Where a digit of a [levels] picture can say the height."""
    return np.asarray((heights >= 0) & (heights <= 9 * SQUARE_FEET) & (heights % SQUARE_FEET == 0))


def _is_drawable(symbol: str, others: set[str]) -> bool:
    """Whether it is one visible character that neither starts a heading nor joins another."""
    return (
        len(symbol) == 1
        and symbol != "["
        and unicodedata.category(symbol)[0] not in "CMZ"
        and all(unicodedata.is_normalized("NFC", other[-1:] + symbol) for other in others)
    )


def _rows(codes: NDArray[np.uint32]) -> list[str]:
    rows: list[str] = np.ascontiguousarray(codes).view(f"U{codes.shape[1]}").ravel().tolist()
    return rows
