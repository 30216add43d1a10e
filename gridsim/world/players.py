"""A map as the players know it."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from gridsim.world.floor import Floor, Wall
from gridsim.world.map import Map
from gridsim.world.secret_rooms import without_secret_rooms
from gridsim.world.squares import DIRECTIONS
from gridsim.world.terrain import BUILT_IN, Door, Surface, Terrain

PARTY = "party"


def for_players(map: Map, side: str | None = None) -> Map:
    """The map without enemies or notes, and with secret doors and their rooms turned into wall.

    The players are `side`, else the side named "party", else the first side.
    """
    ours = players_side(map, side).casefold()
    hidden = np.array([is_hidden(terrain.door) for terrain in map.legend])
    legend, renumbered = _known_legend(map.legend)
    walls = np.array([terrain.surface is Surface.WALL for terrain in legend])
    floors = []
    for floor in map.floors:
        terrain, secret = renumbered[floor.terrain], hidden[floor.terrain]
        heights = floor.heights
        if secret.any():
            terrain, heights = _walled_up(terrain, heights, secret, walls)
        floors.append(Floor(floor.name, terrain, heights, tuple(_known(w) for w in floor.walls)))
    known = replace(
        map,
        floors=tuple(floors),
        legend=legend,
        creatures=tuple(each for each in map.creatures if each.side.casefold() == ours),
        notes="",
        assumed="",
    )
    return without_secret_rooms(known, map) if has_secret_doors(map) else known


def has_secret_doors(map: Map) -> bool:
    thin = any(is_hidden(wall.door) for floor in map.floors for wall in floor.walls)
    return thin or bool(map.layer(lambda terrain: is_hidden(terrain.door)).any())


def players_side(map: Map, side: str | None = None) -> str:
    """The side that the players are on; empty if the map has no sides."""
    party = (each for each in map.sides if each.casefold() == PARTY)
    return side or next(party, "") or next(iter(map.sides), "")


def is_hidden(door: Door | None) -> bool:
    """Whether this is a secret door. One that stands open is no secret."""
    return door is not None and door.secret and door.shut


def _known(wall: Wall) -> Wall:
    if wall.door is None or not wall.door.secret:
        return wall
    return Wall(wall.points, None if wall.door.shut else Door("open"))


def _known_legend(legend: tuple[Terrain, ...]) -> tuple[tuple[Terrain, ...], NDArray[np.uint8]]:
    """The legend without its secret doors, and each old symbol's index in it."""
    known: list[Terrain] = []
    indexes = []
    for index, terrain in enumerate(legend):
        indexes.append(len(known))
        if not (terrain.door and terrain.door.secret):
            known.append(terrain)
        elif not terrain.shut:
            known.append(replace(terrain, name="open door", door=Door("open")))
        elif index < len(BUILT_IN):
            known.append(BUILT_IN[index])
    if not any(terrain.surface is Surface.WALL for terrain in known):  # "#" was redefined
        doors = [terrain for terrain in legend[len(BUILT_IN) :] if is_hidden(terrain.door)]
        known += [Terrain(door.symbol, "wall", Surface.WALL) for door in doors[:1]]
    return tuple(known), np.array(indexes, np.uint8).clip(0, len(known) - 1)


def _walled_up(
    terrain: NDArray[np.uint8],
    heights: NDArray[np.int16],
    secret: NDArray[np.bool_],
    walls: NDArray[np.bool_],
) -> tuple[NDArray[np.uint8], NDArray[np.int16]]:
    """Each secret door made of the wall beside it, so that a hedge shows no patch of stone."""
    terrain, heights = terrain.copy(), heights.copy()
    beside = np.pad(walls[terrain] & ~secret, 1)
    terrain[secret] = walls.argmax()
    rows, columns = secret.nonzero()
    for down, across in DIRECTIONS[1::2] + DIRECTIONS[::2]:  # straight neighbours last, so they win
        found = beside[rows + down + 1, columns + across + 1]
        row, column = rows[found], columns[found]
        terrain[row, column] = terrain[row + down, column + across]
        heights[row, column] = heights[row + down, column + across]
    return terrain, heights
