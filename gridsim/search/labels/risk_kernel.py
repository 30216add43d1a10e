"""The least risk from each node and state to the goal, and its feet, for each amount of time left.

Time is counted in slots: one for each unit of feet that a leg has left, and one for ending it.
A node has a cell on each layer. Layer 0 is for the time that its least feet take, and each further
layer for one slot more. A cell has a lane for each state that can occur so far into a leg.

A lane leaves out the risk that its state already owes. It may hold less than the truth but never
more, so a cell that is not worth filling is left at 0.
"""

from typing import Any, NamedTuple

import numpy as np

from gridsim.base.jit import DONE, INDEX, PAUSED, Array, record

HOPELESS = 2**62
_FEET_BITS = 16


class RiskLayers(NamedTuple):
    cost: Array  # [layer, node, lane], flattened
    soonest: Array  # by node: the slots of its first layer
    lane: Array  # [units spent, state]
    lanes: int
    unit: float


NO_LAYERS = RiskLayers(np.empty(0, int), np.empty(0, int), np.empty((0, 0), int), 0, 0.0)


EXIT = record(
    end=np.uint32,
    piece=np.uint32,
    units=np.int32,  # the least, if it is paid in several pieces, and otherwise 0
)
ARC = record(
    lane=np.uint32,  # that it is from; one past the last stands for all
    offset=np.int32,  # of the lane that it leads to, from the next node's cell for the same time
    cost=np.int64,
)


class Exits(NamedTuple):
    """All that can be done at a node, from first[node] to first[node + 1]."""

    first: Array
    rows: Array


class Arcs(NamedTuple):
    """The transitions that fit, from first[units spent, piece] to first[units spent, piece + 1]."""

    first: Array
    rows: Array


def packed(risk: Any, units: Any) -> Any:
    """A lane is one number, so that one comparison ranks it: by risk, and then by feet."""
    return (risk >> 1 << _FEET_BITS) + units


def unpacked(cost: int) -> tuple[int, int]:
    risk = cost >> _FEET_BITS
    return risk << 1 | (risk > 0), cost - (risk << _FEET_BITS)


def look_up(layers: RiskLayers, node: int, state: int, feet: float, legs: int) -> int:
    """With so many feet spent in the first of so many legs."""
    spent = int(feet / layers.unit)
    cell = _cell(layers, node, legs * len(layers.lane) - spent)
    if cell < 0:
        return HOPELESS
    return int(layers.cost[cell + layers.lane[spent, state]]) if cell < len(layers.cost) else 0


def fill(
    exits: Exits,
    arcs: Arcs,
    layers: RiskLayers,
    safe_from: Array,
    best: Array,
    order: Array,
    spans: Array,
    counters: Array,
    allowance: int,
) -> tuple[int, int]:
    """For each time left from counters[0] up, fill the cells of its span of the nodes in `order`.

    `safe_from` is, by node, the least time known to need no risk. `best` is one cell, all HOPELESS.
    """
    table, slots_a_leg, every, work = layers.cost, len(layers.lane), layers.lanes & INDEX, 0
    for left in range(counters[0], len(spans)):
        if work >= allowance:
            counters[0] = left
            return PAUSED, work
        spent = -left % slots_a_leg & INDEX
        for place in range(spans[left, 0], spans[left, 1]):
            node = order[place & INDEX]
            # Once it could be safe with a whole leg less, more time is not worth following.
            if not layers.soonest[node] <= left < safe_from[node] + slots_a_leg:
                continue
            work += 1
            for each in range(exits.first[node], exits.first[node + 1] if left else 0):
                out = exits.rows[each & INDEX]
                if out.units:
                    then = _least_by(layers, out.end, left - out.units)
                    best[every] = min(best[every], then + out.units)
                    continue
                cell, piece = _cell(layers, out.end, left), out.piece
                for index in range(arcs.first[spent, piece], arcs.first[spent, piece + 1]):
                    arc = arcs.rows[index & INDEX]
                    then, lane = cell + arc.offset, arc.lane
                    if then >= 0:
                        best[lane] = min(best[lane], table[then & INDEX] + arc.cost)

            cell, from_any = _cell(layers, node, left), best[every]
            for lane in range(every):
                table[cell + lane & INDEX], best[lane] = min(best[lane], from_any), HOPELESS
            best[every] = HOPELESS
            if not table[cell] >> _FEET_BITS:
                safe_from[node] = min(safe_from[node], left)
    return DONE, work


def _cell(layers: RiskLayers, node: int, left: int) -> int:
    """Where its first lane is. Negative if that is too little time."""
    cell: int = ((left - layers.soonest[node]) * len(layers.soonest) + node) * layers.lanes
    return cell


def _least_by(layers: RiskLayers, node: int, most_left: int) -> int:
    """In any state, with at most so much time left. A whole leg less is never better."""
    least = HOPELESS
    for left in range(max(layers.soonest[node], most_left + 1 - len(layers.lane)), most_left + 1):
        cell = _cell(layers, node, left)
        for lane in range(layers.lanes):
            least = min(least, layers.cost[cell + lane & INDEX])
    return least
