"""The rooms that only a secret door leads to, and a map with them filled in."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from gridsim.world.floor import Floor, Wall
from gridsim.world.map import Map
from gridsim.world.regions import Mask, joined, regions
from gridsim.world.squares import DIRECTIONS
from gridsim.world.terrain import Surface
from gridsim.world.walls import SOLID, barriers, segments, steps_touched

Part = tuple[slice, slice]  # of a floor


def without_secret_rooms(known: Map, whole: Map) -> Map:
    """`known`, less what its creatures could get to on the `whole` map and cannot on this one."""
    if not any(each.at for each in known.creatures):
        return known
    seen = _within_reach(known, known)
    solid = known.layer(lambda terrain: terrain.surface is Surface.WALL)
    hidden = _within_reach(whole, known) & ~seen & ~solid
    hidden[1:] &= ~known.layer(lambda terrain: terrain.surface is Surface.AIR)[1:]
    for floor, rooms, shown, blocked in zip(known.floors, hidden, seen, solid, strict=True):
        # Beside a slanting thin wall, a filled square would bar the diagonal past its corner.
        for here, there, free in _steps(floor, blocked):
            passed = free & shown[here] & shown[there]
            rooms[here[0], there[1]] &= ~passed
            rooms[there[0], here[1]] &= ~passed
    gone = (hidden | solid).ravel()
    kinds = np.array([terrain.surface is Surface.WALL for terrain in known.legend])
    return replace(
        known,
        floors=tuple(
            _filled(floor, rooms, kinds) if rooms.any() else floor
            for floor, rooms in zip(known.floors, hidden, strict=True)
        ),
        places={name: at for name, at in known.places.items() if not gone[known.cell(at)]},
        links=tuple(
            link
            for link in known.links
            if not (gone[known.cell(link.start)] or gone[known.cell(link.end)])
        ),
    )


def _within_reach(map: Map, peopled: Map) -> Mask:
    """The squares that no wall parts from the creatures, whatever the doors, gaps and cliffs."""
    starts = [map.cell(each.at) for each in peopled.creatures if each.at]
    solid = map.layer(lambda terrain: terrain.surface is Surface.WALL)
    solid.flat[starts] = False  # one may stand in the secret doorway
    air = map.layer(lambda terrain: terrain.surface is Surface.AIR)
    air[0] = False
    cells = np.arange(solid.size, dtype=np.int32).reshape(solid.shape)
    for index in range(1, len(cells)):  # open air is one with what lies beneath it
        np.copyto(cells[index], cells[index - 1], where=air[index])
    ends = np.array([(map.cell(link.start), map.cell(link.end)) for link in map.links], int)
    pairs = [cells.ravel()[ends.reshape(-1, 2).T]]
    for floor, its, blocked, empty in zip(map.floors, cells, solid, air, strict=True):
        for here, there, free in _steps(floor, blocked):
            free &= ~(empty[here] & empty[there])
            pairs.append(np.stack([its[here][free], its[there][free]]))
    both = np.concatenate(pairs, axis=1)
    areas = joined(solid.size, *both[:, ~solid.ravel()[both].any(axis=0)])[cells]
    reached: Mask = np.isin(areas, areas.flat[starts])
    return reached


def _steps(floor: Floor, solid: Mask) -> Iterator[tuple[Part, Part, Mask]]:
    """For each direction: where steps begin, where they end, and which of them no wall bars."""
    rows, columns = solid.shape
    walled = barriers(floor).crossed == SOLID if floor.walls else None
    # On plain ground, a diagonal leads nowhere that straight steps do not.
    for way in (2, 3, 4, 5) if floor.walls or floor.name else (2, 4):
        down, across = DIRECTIONS[way]
        west, east = max(0, -across), max(0, across)
        here = np.s_[: rows - down, west : columns - east]
        there = np.s_[down:, east : columns - west]
        barred = solid[here] | solid[there] | solid[here[0], there[1]] | solid[there[0], here[1]]
        yield here, there, ~barred if walled is None else ~barred & ~walled[way][here]


def _filled(floor: Floor, rooms: Mask, kinds: Mask) -> Floor:
    """The floor with these rooms, and all that stands in them, made of the wall round them."""
    solid = kinds[floor.terrain]
    unseen = rooms | (solid & ~_near(~solid & ~rooms))
    patches = regions(unseen)
    filled = unseen & np.isin(patches, patches[rooms])
    around = solid & _near(filled) & ~filled
    votes = np.bincount(floor.terrain[around], minlength=len(kinds)) + kinds
    terrain = np.where(filled, votes.argmax(), floor.terrain).astype(np.uint8)
    heights = np.where(
        filled, floor.heights[around if around.any() else rooms].max(), floor.heights
    )
    return Floor(floor.name, terrain, heights, _walls_in_sight(floor.walls, filled, solid))


def _near(mask: Mask) -> Mask:
    """The marked squares and their eight neighbours."""
    near = np.pad(mask, 1)
    for axis in (0, 1):
        near = np.asarray(sliding_window_view(near, 3, axis).any(axis=-1))
    return near


def _walls_in_sight(walls: tuple[Wall, ...], filled: Mask, solid: Mask) -> tuple[Wall, ...]:
    """The thin walls, less those that stand only among filled squares."""
    owners = np.repeat(np.arange(len(walls)), [max(1, len(wall.points) - 1) for wall in walls])
    within, seen = np.zeros((2, len(walls)), bool)
    for piece, (way, row, column) in steps_touched(segments(walls), *filled.shape) if walls else ():
        down, across = DIRECTIONS[way]
        ends = np.array([row, row + down]), np.array([column, column + across])
        shown = ~filled[ends] & ~solid[ends]
        within[owners[piece[filled[ends].any(axis=0)]]] = True
        # A diagonal from outside touches the very end of a wall that is wholly inside.
        seen[owners[piece[shown.all(axis=0) if way % 2 else shown.any(axis=0)]]] = True
    return tuple(wall for wall, kept in zip(walls, seen | ~within, strict=True) if kept)
