"""A [terrain] picture as indexes into the legend."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from gridsim.base.arrays import Mask
from gridsim.formats.text.floors.blanks import flanked, inside
from gridsim.formats.text.floors.pictures import PAST_END, CharacterGrid, first_true
from gridsim.formats.text.floors.strays import Strays
from gridsim.formats.text.legend.reading import BLANK, Legend, filler
from gridsim.formats.text.syntax.mistakes import Mistakes
from gridsim.formats.text.syntax.sections import Section
from gridsim.world.squares import square_name
from gridsim.world.terrain import Surface, Terrain

_UNKNOWN = 255


def read_terrain_picture(
    section: Section, picture: CharacterGrid, legend: Legend, strays: Strays, mistakes: Mistakes
) -> NDArray[np.uint8]:
    """What cannot be read is noted, and stands as open air, which nothing else finds fault with."""
    codes = picture.codes
    indexes = np.full(max(int(codes.max()), *map(ord, legend)) + 1, _UNKNOWN, np.uint8)
    indexes[[ord(symbol) for symbol in legend]] = range(len(legend))
    terrain = np.stack([indexes.take(row) for row in codes])  # a row fits the processor's cache
    blank, past_end = codes == ord(BLANK), codes == PAST_END
    empty = blank | past_end
    if (strange := (terrain == _UNKNOWN) & ~empty).any():
        strays.gather(section, picture, strange)
        terrain[strange] = filler(legend, Surface.AIR)
    if section.floor:
        if legend["_"].surface is not Surface.AIR:
            empty |= codes == ord("_")
        if empty.any():
            terrain[empty] = filler(legend, Surface.AIR)
        return terrain
    if blank.any():
        terrain[empty] = 0
        walls = np.array([_outlines(each, BLANK in legend) for each in legend.values()])
        within = inside(blank, past_end, (walls[terrain] | strange) & ~empty)
        if BLANK in legend:
            within |= blank & flanked(~empty)
            terrain[within] = list(legend).index(BLANK)
            empty &= ~within
        elif within.any():
            row, column = first_true(within)
            message = (
                f"{square_name(row, column)} is a blank inside the picture. Put a symbol there, "
                'or add one of these lines under [legend]: "blank: floor" or '
                '"blank: rock, like #".'
            )
            if not strays.not_rows:  # whose spaces are no squares
                mistakes.add(picture.error_in_row(row, message))
            terrain[within] = filler(legend, Surface.AIR)
            empty &= ~within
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
    # Several times quicker than indexing, which first widens every byte to eight.
    table = bytes(each.surface in surfaces for each in legend).ljust(256, b"\0")
    return np.frombuffer(bytearray(terrain.data).translate(table), bool).reshape(terrain.shape)


def walkable(terrain: NDArray[np.uint8], legend: Iterable[Terrain]) -> Mask:
    return ~having(terrain, legend, Surface.WALL, Surface.AIR)
