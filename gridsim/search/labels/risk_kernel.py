"""The least risk from each node and state to the goal, and its feet, for each amount of time left.

Time is counted in ticks: one for each grain of feet that a leg has left, and one for ending it.
A node has a cell on each sheet. Sheet 0 is for the time that its least feet take, and each further
sheet for one tick more, so a move leads to no later sheet. A cell may hold less than the truth,
but never more.
"""

from typing import Any, NamedTuple

from gridsim.graph.automaton import MoveTable
from gridsim.graph.network import RareMoves
from gridsim.search.jit import DONE, INDEX, PAUSED, Array
from gridsim.search.labels.label import END_PIECE, GO_ON, REST, STAND_PIECE

HOPELESS = 2**62
_FEET_BITS = 16


class Sheets(NamedTuple):
    cost: Array  # [sheet, node, state]
    soonest: Array  # by node: the ticks of its first sheet
    ticks_a_leg: int
    grain: float


class Choices(NamedTuple):
    """The transitions that fit, from first[spent, piece] to first[spent, piece + 1]."""

    first: Array
    state: Array
    then: Array
    ticks: Array
    cost: Array


def packed(risk: Any, grains: Any) -> Any:
    """A cell is one number, so that one comparison ranks it: by risk, and then by feet."""
    return (risk >> 1 << _FEET_BITS) + grains


def unpacked(cost: int) -> tuple[int, int]:
    risk = cost >> _FEET_BITS
    return risk << 1 | (risk > 0), cost - (risk << _FEET_BITS)


def fill(
    steps: Array,
    strides: Array,
    rare: RareMoves | None,
    can_stop: Array,
    is_goal: Array,
    moves: MoveTable,
    least_ticks: Array,
    resting: Array,
    owed: Array,
    choices: Choices,
    order: Array,
    sheets: Sheets,
    best: Array,
    counters: Array,
    allowance: int,
) -> tuple[int, int]:
    """Fill the cells from counters[0] up to counters[1], sheet by sheet and soonest node first."""
    table, soonest = sheets.cost, sheets.soonest
    began, stop = counters[0], min(counters[1], counters[0] + allowance)
    for cell in range(began, stop):
        sheet, node = cell // len(order), order[cell % len(order)]
        left = soonest[node] + sheet
        spent = -left % sheets.ticks_a_leg & INDEX
        # Once it could be safe with a whole leg less, more time is not worth following.
        settled, earlier = False, sheet - sheets.ticks_a_leg
        for state in range(len(best)):
            settled |= earlier >= 0 and table[earlier & INDEX, node, state] >> _FEET_BITS == 0
            best[state] = 0 if is_goal[node] and resting[state] else HOPELESS

        first = count = 0
        if rare is not None:
            first = rare.first[node]
            count = rare.first[node + 1] - first
        for choice in range(REST, REST if settled or not left else 8 + count):
            end, move = node, STAND_PIECE if choice == GO_ON else END_PIECE * can_stop[node]
            if rare is not None and choice >= 8:
                end, move = rare.end[first + choice - 8], rare.move[first + choice - 8]
            elif choice >= 0:
                end, move = node + strides[choice], steps[node, choice]
            if not move:
                continue
            spare = left - soonest[end & INDEX]
            if spare < least_ticks[move]:
                continue
            settled |= moves.leads[move] > 0  # what a move in pieces risks is not followed
            piece = moves.last[move] & INDEX
            for each in range(choices.first[spent, piece], choices.first[spent, piece + 1]):
                then, state = spare - choices.ticks[each], choices.state[each]
                if then >= 0:
                    later = table[then & INDEX, end & INDEX, choices.then[each]]
                    best[state] = min(best[state], later + choices.cost[each])

        for state in range(len(best)):
            least = packed(owed[state], soonest[node]) if settled else HOPELESS
            table[sheet, node, state] = min(best[state], least)
    counters[0] = stop
    return DONE if stop == counters[1] else PAUSED, stop - began
