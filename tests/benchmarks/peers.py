"""The other libraries, each made ready so that only its search is timed."""

import dijkstra3d
import networkx
import numpy as np
import pyastar2d
import tcod.path
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra
from w9_pathfinding.envs import DiagonalMovement, Grid
from w9_pathfinding.pf import AStar

from gridsim import Creature
from gridsim.planning.planner import Planner
from gridsim.rules.sets.choosing import rules_for
from tests.benchmarks.scenes import FEET


def entry_costs(map):
    """The feet to enter each square, and 0 for a wall: all that the grid libraries can take."""
    return map.layer(lambda terrain: FEET.get(terrain.symbol, 0), np.int32)[0]


def scipy_field(map):
    """On the very same edges as gridsim's, for a map with no heights or chasms."""
    graph = Planner(map, rules_for(map), Creature(), (), 0, False, True).measure.turnless
    steps, size = graph.network.steps, len(graph.network)
    start, direction = np.nonzero(steps)
    end = start + graph.network.strides[direction]
    edges = start.astype(np.int32), end.astype(np.int32)
    matrix = csr_array((graph.cost[steps[start, direction]], edges), shape=(size, size))
    return lambda: dijkstra(matrix, indices=0).reshape(map.shape)


def grid_fields(map):
    """These two work straight from an array, with no graph to build."""
    cost = entry_costs(map)
    weights = np.asfortranarray(np.where(cost > 0, cost, np.inf), np.float32)

    def with_tcod():
        feet = tcod.path.maxarray(cost.shape, np.int32)
        feet[0, 0] = 0
        return tcod.path.dijkstra2d(feet, cost, 1, 1, out=feet)

    return {
        "tcod": with_tcod,
        "dijkstra3d": lambda: dijkstra3d.distance_field(weights, (0, 0), connectivity=8),
    }


def networkx_field(finder):
    graph = finder.to_networkx()
    return lambda: networkx.single_source_dijkstra_path_length(graph, "A1")


def path_finders(map):
    """Each takes a start and a goal as (row, column)."""
    is_open = entry_costs(map) > 0
    weights = np.where(is_open, 1, np.inf).astype(np.float32)
    grid = Grid(
        np.where(is_open, 1, -1).tolist(),
        diagonal_movement=DiagonalMovement.only_when_no_obstacle,
        diagonal_movement_cost_multiplier=1,
    )
    w9, libtcod = AStar(grid), tcod.path.AStar(is_open.astype(np.int8), diagonal=1)
    return {
        "pyastar2d": lambda a, b: pyastar2d.astar_path(weights, a, b, allow_diagonal=True),
        "w9-pathfinding": lambda a, b: w9.find_path(a[::-1], b[::-1]),
        "tcod": lambda a, b: libtcod.get_path(*a, *b),
    }
