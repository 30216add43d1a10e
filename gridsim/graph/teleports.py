"""Where a creature can teleport from and to: every pair of squares in range and in sight."""

from itertools import product

import numpy as np

from gridsim.base.errors import LimitError
from gridsim.base.limits import MAX_TELEPORTS
from gridsim.graph.arrays import Ints, distinct, shifted
from gridsim.graph.graph import TerrainGraph
from gridsim.graph.network import Edges, joined
from gridsim.graph.site import Site
from gridsim.graph.stances import Stances
from gridsim.rules.costing.airborne import teleport
from gridsim.world.geometry import distances_in_space
from gridsim.world.sight import EYE, Sight
from gridsim.world.squares import SQUARE_FEET


def teleports(terrain: TerrainGraph) -> Edges:
    """Sorted by start. They are no part of the graph, since a journey has only one."""
    layout, creature = terrain.layout, terrain.creature
    diagonals = terrain.prices.rules.steps.diagonals
    key = teleports, creature.teleport, creature.span, creature.fly_speed > 0, diagonals
    start, end = layout.map.cache.get(key, lambda: _in_sight(terrain, diagonals))

    stances = Stances(Site(layout.map), creature.span)
    lands = (stances.standable & stances.open).take(end)
    which, kinds = distinct(stances.filled.take(end[lands]))
    moves = [terrain.moves.number(teleport(stances.sets[index])) for (index,) in kinds]
    return Edges(start[lands], end[lands], np.array(moves, np.uint16)[which])


def _in_sight(terrain: TerrainGraph, diagonals: str) -> tuple[Ints, Ints]:
    """Sight is mutual, so each line is followed once, and all that are parallel together."""
    layout, feet = terrain.layout, terrain.creature.teleport
    map, sight = layout.map, Sight(layout.map)
    floors, rows, columns = shape = map.heights.shape
    usable, altitude = layout.usable.reshape(shape), layout.altitude.astype(np.int32)
    most_down, most_across = (min(feet // SQUARE_FEET, side - 1) for side in (rows, columns))
    if (2 * most_down + 1) * (2 * most_across + 1) * floors * int(usable.sum()) > MAX_TELEPORTS:
        raise LimitError(
            f"A teleport of {feet} ft has over {MAX_TELEPORTS:,} ways to go on this map. "
            "Narrow it: a shorter teleport, or a smaller map."
        )
    found = []
    offsets = product(range(most_down + 1), range(-most_across, most_across + 1))
    for (down, across), leaving, entering in product(offsets, range(floors), range(floors)):
        if (down, across, entering) <= (0, 0, leaving):
            continue
        start = np.flatnonzero(usable[leaving] & shifted(usable[entering], down, across))
        end = start + down * columns + across + entering * rows * columns
        start += leaving * rows * columns
        rise = np.abs(altitude[end] - altitude[start])
        apart = np.stack(np.broadcast_arrays(down, abs(across), -(-rise // SQUARE_FEET)))
        near = distances_in_space(apart, diagonals) <= feet
        start, end = start[near], end[near]
        seen = sight.along(start, altitude[start] + EYE, end, altitude[end] + EYE)
        found += [Edges(a[seen], b[seen], a[:0]) for a, b in ((start, end), (end, start))]
    start, end, _ = joined(*found)
    order = np.argsort(start, kind="stable")
    return start[order], end[order]
