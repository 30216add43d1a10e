"""Where a creature can teleport from and to: every pair of squares in range and in sight."""

from itertools import product

import numpy as np

from gridsim.base.arrays import Ints, distinct, shifted
from gridsim.base.errors import LimitError
from gridsim.base.limits import MAX_TELEPORTS
from gridsim.graph.graph import TerrainGraph
from gridsim.graph.network import Edges
from gridsim.rules.costing.airborne import teleport
from gridsim.world.geometry import distances_in_space
from gridsim.world.sight.spaces import spaces_of
from gridsim.world.squares import SQUARE_FEET


def teleports(terrain: TerrainGraph) -> Edges:
    """Sorted by start. They are no part of the graph, since a journey has only one."""
    layout, creature = terrain.layout, terrain.creature
    diagonals = terrain.prices.rules.steps.diagonals
    key = teleports, creature.teleport, creature.span, creature.fly_speed > 0, diagonals
    start, end = layout.map.cache.get(
        (*key, creature.height), lambda: _in_sight(terrain, diagonals)
    )

    stances = terrain.stances
    lands = (stances.standable & stances.open).take(end)
    which, kinds = distinct(stances.filled.take(end[lands]))
    moves = [terrain.moves.number(teleport(stances.sets[index])) for (index,) in kinds]
    return Edges(start[lands], end[lands], np.array(moves, np.uint16)[which])


def _in_sight(terrain: TerrainGraph, diagonals: str) -> tuple[Ints, Ints]:
    """Sight is mutual, so each pair is tried one way only."""
    from gridsim.world.sight.lines import has_line
    from gridsim.world.sight.obstacles import LineOf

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
    tried = np.column_stack([index[start], index[end]])
    seen = has_line(layout.map, LineOf.SIGHT, spaces, spaces, pairs=tried)
    start, end = np.hstack([(start[seen], end[seen]), (end[seen], start[seen])])
    order = np.argsort(start, kind="stable")
    return start[order], end[order]
