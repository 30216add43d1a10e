"""Dijkstra's search in rounds (delta-stepping): each expands the nodes up to one move further.

A node whose feet are lowered is simply expanded again, so no order of work can be wrong.
"""

from math import inf
from typing import NamedTuple

from gridsim.base.jit import DONE, FULL, INDEX, PAUSED, Array
from gridsim.search.shortest.relaxation import Weighted, relax

# A big map is cut into bands, and each in turn goes so many rounds on alone. That redoes a little
# along their borders, but keeps to memory that is at hand.
_ROUNDS = 32


class Frontier(NamedTuple):
    """The nodes waiting to be expanded, in no order."""

    nodes: Array
    count: Array  # one number
    near: Array  # those of one round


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
    nodes, waiting, near = frontier.nodes, frontier.count[0], frontier.near
    status, work, least, band = DONE, 0, 0.0, 0
    width = inf  # with rounds no wider than any move, the order within one wastes no work
    for cost in graph.cost:
        width = cost if 1 <= cost < width else width
    while status == DONE:
        if band == 0:
            least = inf
            for node in nodes[:waiting]:
                least = feet[node] if feet[node] < least else least
            if least >= feet[goal] + beyond:
                break

        parked = 0  # the nodes of other bands, which are moved to the front
        for index in range(waiting):
            if nodes[index] >> band_bits != band:
                nodes[index], nodes[parked] = nodes[parked], nodes[index]
                parked += 1
        band = band + 1 if band < len(feet) >> band_bits else 0

        for rounds in range(1, _ROUNDS + 1):
            radius, taken, left = least + rounds * width, 0, parked
            for node in nodes[parked:waiting]:
                is_near = feet[node] < radius
                near[taken & INDEX] = nodes[left & INDEX] = node
                taken, left = taken + is_near, left + (not is_near)
            waiting, work = left, work + taken

            first = 0  # as many at a time as there is sure to be room for
            while first < taken and waiting + taken + graph.most_edges < len(nodes):
                last = min(taken, first + (len(nodes) - waiting - taken) // graph.most_edges)
                waiting, first = relax(graph, feet, near[first:last], 0, nodes, waiting), last
            for node in near[first:taken]:
                nodes[waiting], waiting, status = node, waiting + 1, FULL
            if status == DONE and work >= allowance:
                status = PAUSED
            if status != DONE or waiting == parked or radius >= feet[goal] + beyond:
                break
    frontier.count[0] = waiting
    return status, work
