"""The least risk from each node and state to the goal, and its feet, for each amount of time left.

Time is counted in slots: one for each unit of feet that a leg has left, and one for ending it.
A node has a cell on each layer. Layer 0 is for the time that its least feet take, and each further
layer for one slot more, so a move leads to no later layer. A cell may hold less than the truth,
but never more.
"""

from typing import Any, NamedTuple

from gridsim.base.jit import DONE, INDEX, PAUSED, Array
from gridsim.graph.automaton import MoveTable
from gridsim.graph.network import GO_ON, REST, RareMoves, choices_at, edge_at
from gridsim.rules.costing.moves import STAND_PIECE

HOPELESS = 2**62
_FEET_BITS = 16


class RiskLayers(NamedTuple):
    cost: Array  # [layer, node, state]
    soonest: Array  # by node: the slots of its first layer
    slots_a_leg: int
    unit: float


class Choices(NamedTuple):
    """The transitions that fit, from first[spent, piece] to first[spent, piece + 1]."""

    first: Array
    state: Array
    then: Array
    slots: Array
    cost: Array


def packed(risk: Any, units: Any) -> Any:
    """A cell is one number, so that one comparison ranks it: by risk, and then by feet."""
    return (risk >> 1 << _FEET_BITS) + units


def unpacked(cost: int) -> tuple[int, int]:
    risk = cost >> _FEET_BITS
    return risk << 1 | (risk > 0), cost - (risk << _FEET_BITS)


def fill(
    steps: Array,
    strides: Array,
    rare: RareMoves,
    stops: Array,
    is_goal: Array,
    moves: MoveTable,
    least_slots: Array,
    resting: Array,
    owed: Array,
    choices: Choices,
    order: Array,
    layers: RiskLayers,
    best: Array,
    counters: Array,
    allowance: int,
) -> tuple[int, int]:
    """Fill the cells from counters[0] up to counters[1], layer by layer and soonest node first."""
    table, soonest = layers.cost, layers.soonest
    began, stop = counters[0], min(counters[1], counters[0] + allowance)
    for cell in range(began, stop):
        layer, node = cell // len(order), order[cell % len(order)]
        left = soonest[node] + layer
        spent = -left % layers.slots_a_leg & INDEX
        # Once it could be safe with a whole leg less, more time is not worth following.
        settled, earlier = False, layer - layers.slots_a_leg
        for state in range(len(best)):
            settled |= earlier >= 0 and table[earlier & INDEX, node, state] >> _FEET_BITS == 0
            best[state] = 0 if is_goal[node] and resting[state] else HOPELESS

        for choice in range(REST, REST if settled or not left else choices_at(rare, node)):
            end, move = node, STAND_PIECE if choice == GO_ON else stops[node]
            if choice >= 0:
                end, move = edge_at(steps, strides, rare, node, choice)
            if not move:
                continue
            spare = left - soonest[end & INDEX]
            if spare < least_slots[move]:
                continue
            settled |= moves.leads[move] > 0  # what a move in pieces risks is not followed
            piece = moves.last[move] & INDEX
            for each in range(choices.first[spent, piece], choices.first[spent, piece + 1]):
                then, state = spare - choices.slots[each], choices.state[each]
                if then >= 0:
                    later = table[then & INDEX, end & INDEX, choices.then[each]]
                    best[state] = min(best[state], later + choices.cost[each])

        for state in range(len(best)):
            least = packed(owed[state], soonest[node]) if settled else HOPELESS
            table[layer, node, state] = min(best[state], least)
    counters[0] = stop
    return DONE if stop == counters[1] else PAUSED, stop - began
