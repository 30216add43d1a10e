"""A [terrain] picture as indexes into the legend."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from gridsim.formats.text.blanks import flanked, inside
from gridsim.formats.text.legend import BLANK, Legend, filler
from gridsim.formats.text.pictures import PAST_END, CharacterGrid, first_true
from gridsim.formats.text.sections import Section
from gridsim.world.regions import Mask
from gridsim.world.squares import square_name
from gridsim.world.terrain import Surface, Terrain

_UNKNOWN = 255


def read_terrain_picture(
    section: Section, picture: CharacterGrid, legend: Legend
) -> NDArray[np.uint8]:
    codes = picture.codes
    indexes = np.full(max(int(codes.max()), *map(ord, legend)) + 1, _UNKNOWN, np.uint8)
    indexes[[ord(symbol) for symbol in legend]] = range(len(legend))
    terrain = indexes[codes]
    blank, past_end = codes == ord(BLANK), codes == PAST_END
    empty = blank | past_end
    if (strange := (terrain == _UNKNOWN) & ~empty).any():
        row, column = first_true(strange)
        raise picture.error_in_row(row, _unknown_symbol(section, picture, row, column, legend))
    if section.floor:
        if legend["_"].surface is not Surface.AIR:
            empty |= codes == ord("_")
        if empty.any():
            terrain[empty] = filler(legend, Surface.AIR)
        return terrain
    if blank.any():
        terrain[empty] = 0
        walls = np.array([_outlines(each, BLANK in legend) for each in legend.values()])
        within = inside(blank, past_end, walls[terrain] & ~empty)
        if BLANK in legend:
            within |= blank & flanked(~empty)
            terrain[within] = list(legend).index(BLANK)
            empty &= ~within
        elif within.any():
            row, column = first_true(within)
            raise picture.error_in_row(
                row,
                f"{square_name(row, column)} is a blank inside the picture. Put a symbol there, "
                'or add one of these lines under [legend]: "blank: floor" or '
                '"blank: rock, like #".',
            )
    if empty.any():
        terrain[empty] = filler(legend, Surface.WALL)
    return terrain


def _outlines(terrain: Terrain, blanks_defined: bool) -> bool:
    """Whether blanks beyond it may be outside the map. Those among trees are the legend's."""
    if blanks_defined and terrain.by_name and terrain.symbol != "#":
        return bool(terrain.door)
    return terrain.blocks or bool(terrain.door) or terrain.secret


def having(terrain: NDArray[np.uint8], legend: Iterable[Terrain], *surfaces: Surface) -> Mask:
    """The squares with any of these surfaces."""
    return np.array([each.surface in surfaces for each in legend])[terrain]


def walkable(terrain: NDArray[np.uint8], legend: Iterable[Terrain]) -> Mask:
    return ~having(terrain, legend, Surface.WALL, Surface.AIR)


def _unknown_symbol(
    section: Section, picture: CharacterGrid, row: int, column: int, legend: Legend
) -> str:
    symbol = chr(picture.codes[row, column])
    square = square_name(row, column, section.floor)
    if not symbol.isprintable():
        return f"{square} holds the unseen character U+{ord(symbol):04X}. Type that row again."
    message = (
        f'{square} holds "{symbol}", which is not in the legend. Under [legend], add a line like '
        f'"{symbol}: brambles, difficult" or "{symbol}: pillar, like #".'
    )
    line = section.body[picture.lines[row] - section.line - 1].strip()
    if symbol.swapcase() in legend:
        return f'{message} Did you mean "{symbol.swapcase()}"? Letter case matters in a picture.'
    if line.startswith("[") or line.endswith("]"):
        return f"{message} A heading goes on a line of its own, between [ and ]."
    if "//" in line:
        return f"{message} In a picture // is a double door, and a comment needs a space after it."
    if not section.line and row == 0 and symbol.isalpha():
        return f"{message} If this line is a title, put [terrain] between it and the picture."
    return message
