"""Edits to a map. Each gives a new map whose text loads again, or is refused."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from numbers import Integral

import numpy as np

from gridsim.base.errors import MapError
from gridsim.base.limits import MAX_HEIGHT
from gridsim.base.words import listed
from gridsim.display.pictures.geometry import beside
from gridsim.display.pictures.layout import Mask
from gridsim.formats.text import parse_map
from gridsim.formats.text.heights import unset_height
from gridsim.formats.text.terrain import walkable
from gridsim.world.floor import Floor
from gridsim.world.map import Map, Where
from gridsim.world.squares import Square
from gridsim.world.terrain import Surface

Squares = Iterable[Where] | str


def paint_terrain(map: Map, squares: Squares, symbol: str) -> Map:
    """The map with a symbol of its legend on these squares."""
    symbols = [terrain.symbol for terrain in map.legend]
    if symbol not in symbols:
        raise MapError(f'The legend has no symbol "{symbol}". It has {listed(symbols)}.')
    index, stroke = symbols.index(symbol), _stroke(map, squares)
    if map.legend[index].surface is Surface.WALL:
        for square, what in _standing(map):
            if stroke[square.floor, square.row, square.column]:
                raise MapError(f"A wall at {map.name(square)} would bury {what}. Paint round it.")
    floors = [
        _levelled(map, floor, replace(floor, terrain=np.where(mask, index, floor.terrain)))
        for floor, mask in zip(map.floors, stroke, strict=True)
    ]
    return _loadable(replace(map, floors=tuple(floors)))


def paint_heights(map: Map, squares: Squares, feet: int, relative: bool = False) -> Map:
    """The map with these squares at a height, or if `relative`, that much higher."""
    too_far = f"Heights are whole feet, within {MAX_HEIGHT:,} ft of zero."
    if isinstance(feet, bool) or not isinstance(feet, Integral) or abs(feet) > 2 * MAX_HEIGHT:
        raise MapError(f"{feet!r} is not a height. {too_far}")
    before = np.stack([floor.heights for floor in map.floors], dtype=np.int32)  # as typed: no pits
    heights = np.where(_stroke(map, squares), before * bool(relative) + feet, before)
    if np.abs(heights).max() > MAX_HEIGHT:
        raise MapError(f"That is too high or too low. {too_far}")
    floors = [
        replace(floor, heights=its.astype(np.int16))
        for floor, its in zip(map.floors, heights, strict=True)
    ]
    return _loadable(replace(map, floors=tuple(floors)))


def move_creature(map: Map, name: str, to: Where) -> Map:
    """The map with a creature's top left square somewhere else."""
    creature, square = map.creature(name), map.locate(to)
    moved = replace(creature, at=square)
    if map.terrain_at(square).surface is Surface.WALL:
        raise MapError(f"{map.name(square)} is solid. Put {creature.name} on another square.")
    creatures = tuple(moved if each is creature else each for each in map.creatures)
    edited = _loadable(replace(map, creatures=creatures))
    if all(map.is_open_air(each) for each in moved.squares):
        raise MapError(
            f"{map.name(square)} has nothing to stand on. Put {creature.name} on another square."
        )
    return edited


def _stroke(map: Map, squares: Squares) -> Mask:
    stroke = np.zeros(map.heights.shape, bool)
    for where in [squares] if isinstance(squares, str) else squares:
        stroke.flat[map.cell(map.locate(where))] = True
    return stroke


def _standing(map: Map) -> Iterator[tuple[Square, str]]:
    """The squares that must stay open, and what is in each."""
    for creature in map.creatures:
        yield from ((square, creature.name) for square in creature.squares)
    for name, square in map.places.items():
        yield square, f'the place "{name}"'
    for link in map.links:
        yield from ((end, f'an end of "{link.name}"') for end in (link.start, link.end))


def _levelled(map: Map, before: Floor, after: Floor) -> Floor:
    """A wall or a gap that was given no height opens at that of the ground beside it."""
    ground, heights = walkable(before.terrain, map.legend), before.heights
    opened = walkable(after.terrain, map.legend) & ~ground
    opened &= heights == unset_height(heights, ground, bool(before.name))
    around = np.sort(heights[ground & np.any([beside(opened, side) for side in range(4)], axis=0)])
    if not len(around):
        return after
    return replace(after, heights=np.where(opened, around[(len(around) - 1) // 2], heights))


def _loadable(map: Map) -> Map:
    """The reader is the one judge of what a map may be, so ask it."""
    # No edit touches thin walls or the backdrop, which are most of an imported map's text.
    floors = tuple(replace(floor, walls=()) for floor in map.floors)
    bare = replace(map, floors=floors, backdrop=None)
    try:
        read = parse_map(bare.to_text())
    except MapError as error:
        cause = re.sub(r"^[Ll]ine \d+: ", "", str(error))  # of a text that no one has seen
        raise MapError(f"That cannot be done, because then {cause}") from None
    if [floor.name for floor in read.floors] != [floor.name for floor in floors]:
        raise MapError("That would sink one floor below another. Keep each above the last.")
    return map
