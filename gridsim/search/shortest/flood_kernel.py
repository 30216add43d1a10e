"""Dijkstra's search in rounds (delta-stepping): each expands the nodes up to a square further.

A node whose feet are lowered is simply expanded again, so no order of work can be wrong.
"""

from math import inf
from typing import NamedTuple

from gridsim.base.jit import DONE, FULL, INDEX, PAUSED, Array
from gridsim.search.shortest.relaxation import BATCH, Weighted, relax
from gridsim.world.squares import SQUARE_FEET

# A big map is cut into bands of rows, and the one with the nearest node goes so many rounds on
# alone. That redoes a little along their borders, but keeps to memory that is at hand.
_ROUNDS = 32


class Frontier(NamedTuple):
    """The nodes waiting to be expanded, in no order."""

    nodes: Array
    count: Array  # of one number
    batch: Array  # those of one round


def flood(
    graph: Weighted,
    goal: int,
    beyond: float,
    band_bits: int,
    feet: Array,
    frontier: Frontier,
    allowance: int,
) -> tuple[int, int]:
    """Lower `feet` outwards from the frontier, until `beyond` feet past the goal."""
    nodes, waiting, batch = frontier.nodes, frontier.count[0], frontier.batch
    status, work = DONE, 0
    while status == DONE:
        radius, band = inf, 0
        for index in range(waiting):
            if feet[nodes[index]] < radius:
                radius, band = feet[nodes[index]], nodes[index] >> band_bits
        if radius >= feet[goal] + beyond:
            break

        parked = 0  # the nodes of other bands, which are moved to the front
        for index in range(waiting):
            if nodes[index] >> band_bits != band:
                nodes[index], nodes[parked] = nodes[parked], nodes[index]
                parked += 1

        for _ in range(_ROUNDS):
            radius += SQUARE_FEET
            taken, left = 0, parked
            for index in range(parked, waiting):
                node = nodes[index & INDEX]
                near = feet[node] < radius
                batch[taken & INDEX] = nodes[left & INDEX] = node
                taken, left = taken + near, left + (not near)
            waiting, work = left, work + taken

            for first in range(0, taken, BATCH):
                some = batch[first : min(first + BATCH, taken)]
                if waiting + taken + graph.room < len(nodes):
                    waiting = relax(graph, feet, some, 0, nodes, waiting)
                    continue
                for node in some:
                    nodes[waiting], waiting, status = node, waiting + 1, FULL
            if status == DONE and work >= allowance:
                status = PAUSED
            if status != DONE or radius >= feet[goal] + beyond:
                break
    frontier.count[0] = waiting
    return status, work
