"""Where a creature can teleport from and to: every pair of squares in range and in sight."""

from dataclasses import replace
from itertools import product

import numpy as np

from gridsim.base.errors import LimitError
from gridsim.base.limits import MAX_TELEPORTS
from gridsim.graph.arrays import Ints, distinct, shifted
from gridsim.graph.graph import TerrainGraph
from gridsim.graph.network import Edges
from gridsim.graph.site import Site
from gridsim.graph.stances import Stances
from gridsim.rules.costing.airborne import teleport
from gridsim.world.geometry import distances_in_space
from gridsim.world.map import Map
from gridsim.world.spaces import spaces_of
from gridsim.world.squares import SQUARE_FEET
from gridsim.world.terrain import Surface, Terrain


def teleports(terrain: TerrainGraph) -> Edges:
    """Sorted by start. They are no part of the graph, since a journey has only one."""
    layout, creature = terrain.layout, terrain.creature
    diagonals = terrain.prices.rules.steps.diagonals
    key = teleports, creature.teleport, creature.span, creature.fly_speed > 0, diagonals
    start, end = layout.map.cache.get(
        (*key, creature.height), lambda: _in_sight(terrain, diagonals)
    )

    stances = Stances(Site(layout.map), creature.span)
    lands = (stances.standable & stances.open).take(end)
    which, kinds = distinct(stances.filled.take(end[lands]))
    moves = [terrain.moves.number(teleport(stances.sets[index])) for (index,) in kinds]
    return Edges(start[lands], end[lands], np.array(moves, np.uint16)[which])


def _to_the_eye(map: Map) -> Map:
    """Fog as wall and a wall of force as none, which is not how either is to an arrow."""

    def seen(terrain: Terrain) -> Terrain:
        if terrain.obscured:
            return replace(terrain, surface=Surface.WALL)
        clear = terrain.transparent and terrain.surface is Surface.WALL
        return replace(terrain, surface=Surface.GROUND) if clear else terrain

    legend = tuple(seen(terrain) for terrain in map.legend)
    return map if legend == map.legend else replace(map, legend=legend)


def _in_sight(terrain: TerrainGraph, diagonals: str) -> tuple[Ints, Ints]:
    """Sight is mutual, so each pair is tried one way only."""
    from gridsim.world.sight import see_each_other

    layout, feet = terrain.layout, terrain.creature.teleport
    floors, rows, columns = shape = layout.map.heights.shape
    cells = np.flatnonzero(layout.usable)
    most_down, most_across = (min(feet // SQUARE_FEET, side - 1) for side in (rows, columns))
    if (2 * most_down + 1) * (2 * most_across + 1) * floors * len(cells) > MAX_TELEPORTS:
        raise LimitError(
            f"A teleport of {feet} ft has over {MAX_TELEPORTS:,} ways to go on this map. "
            "Narrow it: a shorter teleport, or a smaller map."
        )
    usable, altitude = layout.usable.reshape(shape), layout.altitude.astype(np.int32)
    pairs = [np.empty((2, 0), np.intp)]
    offsets = product(range(most_down + 1), range(-most_across, most_across + 1))
    for (down, across), leaving, entering in product(offsets, range(floors), range(floors)):
        if (down, across, entering) > (0, 0, leaving):
            at = np.flatnonzero(usable[leaving] & shifted(usable[entering], down, across))
            shift = (entering * rows + down) * columns + across
            pair = np.stack([at + leaving * rows * columns, at + shift])
            rise = -(-np.abs(altitude[pair[1]] - altitude[pair[0]]) // SQUARE_FEET)
            apart = np.stack(np.broadcast_arrays(down, abs(across), rise))
            pairs.append(pair[:, distances_in_space(apart, diagonals) <= feet])
    (start, end), index = np.hstack(pairs), layout.usable.cumsum() - 1
    spaces = spaces_of(terrain.creature, cells, altitude[cells])
    seen = see_each_other(_to_the_eye(layout.map), spaces, index[start], index[end])
    fog = layout.map.layer(lambda terrain: terrain.obscured).ravel()
    seen &= ~(fog[start] | fog[end])
    start, end = np.hstack([(start[seen], end[seen]), (end[seen], start[seen])])
    order = np.argsort(start, kind="stable")
    return start[order], end[order]
