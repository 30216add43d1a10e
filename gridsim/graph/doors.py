"""Opening a door in a thin wall without going through, to get at whoever stands behind it."""

from dataclasses import replace
from math import inf

import numpy as np

from gridsim.graph.graph import TerrainGraph
from gridsim.graph.network import Edges
from gridsim.rules.costing.moves import Gait, Kind, Move, Way
from gridsim.rules.costing.prices import STEP_KINDS


def with_openings(terrain: TerrainGraph) -> TerrainGraph:
    """Beside each step through such a door, a move to a node where the door stands open.

    Nothing leads on from that node, so it is of use only as a goal.
    """
    layout, network, moves = terrain.layout, terrain.network, terrain.moves
    if not any(wall.door for floor in layout.map.floors for wall in floor.walls):
        return terrain
    through = [
        bool(move.door) and move.kind in STEP_KINDS and move.kind is not Kind.CLIFF
        for move in moves.moves
    ]
    edges, _ = network.edges_of(np.array(through))
    here, there = layout.facts(edges.start), layout.facts(edges.end)
    # A door that fills a square is stood in, and a run-up's steps only repeat the plain ones.
    thin = ~layout.map.layer(lambda each: each.shut).take(there.cell)
    kept = thin & here.arrives & (there.arrives | (there.span < layout.span))
    start, beyond, steps = (column[kept] for column in edges)

    def opening(step: int) -> int:
        way = Way(Gait.DOOR, 0, inf, str(moves[step].door))
        move = Move(Kind.DOOR, (way,), door=moves[step].door, force=moves[step].force)
        return moves.number(move, lambda _: move)

    kinds, which = np.unique(steps, return_inverse=True)
    numbers = np.array([opening(step) for step in kinds.tolist()], int)[which]
    nodes = len(layout) + np.arange(len(start))
    added = layout.facts(start)._replace(arrives=np.zeros(len(start), bool))
    openings = dict(zip(nodes.tolist(), beyond.tolist(), strict=True))
    return replace(
        terrain,
        layout=replace(layout.extended(added), openings=openings),
        network=network.extended(added.cell, Edges(start, nodes, numbers)),
    )
