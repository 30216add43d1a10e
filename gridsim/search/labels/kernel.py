"""The turn-aware search: expands labels best first, keeping each unless another beats it."""

from gridsim.graph.automaton import MoveTable, StateTable, TransitionTable
from gridsim.graph.network import RareMoves
from gridsim.search.jit import DONE, FULL, INDEX, PAUSED, Array
from gridsim.search.labels.dominance import admit
from gridsim.search.labels.heap import pop, push
from gridsim.search.labels.label import (
    ARRIVAL,
    BEATEN,
    COUNT,
    END_PIECE,
    EXPANDED,
    GO_ON,
    NONE,
    QUEUED,
    REST,
    STAND_PIECE,
    WORK,
    Guide,
    Labels,
    Query,
    added,
)
from gridsim.search.labels.ranking import appraise
from gridsim.search.labels.risk_kernel import Sheets

_LABEL_WORK = 4  # of making a label, where comparing two is 1
# Crookedness, in squares off the line. The small ones settle ties on the line itself, so that a
# flier with height to gain goes straight up and not to and fro.
_SIDESTEP, _SECOND_BEST, _BACKING = 0.01, 0.05, 1_000


def advance(
    steps: Array,
    strides: Array,
    rare: RareMoves | None,
    can_stop: Array,
    moves: MoveTable,
    states: StateTable,
    transitions: TransitionTable,
    query: Query,
    guide: Guide | None,
    sheets: Sheets | None,
    labels: Labels,
    newest: Array,
    counters: Array,
    allowance: int,
) -> tuple[int, int]:
    """Expand labels, best first, until one rests at the goal or none is left."""
    counters[ARRIVAL], began = NONE, counters[WORK]
    while counters[WORK] - began < allowance:
        work = counters[WORK] - began
        if not counters[QUEUED]:
            return DONE, work
        if counters[COUNT] + query.room >= len(labels.node):
            return FULL, work
        label = pop(labels, counters)
        node, state, pending = labels.node[label], labels.state[label], labels.pending[label]
        if labels.status[label] == BEATEN:
            continue
        if added(labels.risk[label], states.owed[state]) > query.most_risk:
            continue  # the cap has been tightened since
        labels.status[label] = EXPANDED
        if guide is not None and guide.is_goal[node] and states.resting[state] and not pending:
            counters[ARRIVAL] = label
            return DONE, work

        first = count = 0
        if rare is not None:
            first = rare.first[node]
            count = rare.first[node + 1] - first
        for choice in range(REST, 0 if pending else 8 + count):
            end, move, left = node, labels.move[label], pending
            if choice == REST:
                piece = END_PIECE if pending or can_stop[node] else 0
            elif choice == GO_ON and not pending:
                piece = STAND_PIECE
            else:
                if rare is not None and choice >= 8:
                    end, move = rare.end[first + choice - 8], rare.move[first + choice - 8]
                elif choice >= 0:
                    end, move = node + strides[choice], steps[node, choice]
                left = pending - 1 if pending else moves.leads[move]
                piece = moves.lead[move] if left else moves.last[move]

            for transition in range(
                transitions.first[state, piece], transitions.first[state, piece + 1]
            ):
                new = counters[COUNT] & INDEX
                counters[WORK] += _LABEL_WORK
                if not _follow(labels, label, new, transitions, transition, states, query):
                    continue
                labels.node[new], labels.move[new], labels.pending[new] = end, move, left
                labels.depth[new] = labels.depth[label] + (choice != REST)
                bend = _SIDESTEP * (0 <= choice < 8 and choice % 2)
                bend += _SECOND_BEST * transitions.second_best[transition]
                if guide is not None and end != node:
                    bend += _bend(guide, node, end)
                labels.crookedness[new] = labels.crookedness[label] + bend
                if appraise(labels, new, moves, states, query, guide, sheets) and admit(
                    labels, new, newest, states, query, counters
                ):
                    labels.parent[new], labels.transition[new] = label, transition
                    labels.chance[new] = labels.chance[label] * transitions.chance[transition]
                    counters[COUNT] += 1
                    push(labels, counters, new)
    return PAUSED, counters[WORK] - began


def _follow(
    labels: Labels,
    label: int,
    new: int,
    transitions: TransitionTable,
    transition: int,
    states: StateTable,
    query: Query,
) -> bool:
    """Write the figures after a transition into a new label, if they are within the limits."""
    legs, feet = transitions.legs[transition], transitions.feet[transition]
    spent = feet if legs else labels.spent[label] + feet
    if not transitions.beyond[transition] < spent <= transitions.limit[transition]:
        return False
    state = transitions.state[transition]
    risk = added(labels.risk[label], transitions.risk[transition])
    damage = labels.damage[label] + transitions.damage[transition]
    if added(risk, states.owed[state]) > query.most_risk or damage > query.most_damage:
        return False
    labels.state[new], labels.spent[new] = state, spent
    labels.risk[new], labels.damage[new] = risk, damage
    labels.feet[new] = labels.feet[label] + feet
    labels.legs[new] = labels.legs[label] + legs
    labels.dashes[new] = labels.dashes[label] + legs * states.dashes[labels.state[label]]
    return True


def _bend(guide: Guide, node: int, end: int) -> float:
    """How far a move strays from the straight line. Backing away from the goal is far worse."""
    places = guide.places
    down, across = places[end, 0] - guide.start_row, places[end, 1] - guide.start_column
    bend: float = abs(down * guide.across - across * guide.down)
    for axis, goal in enumerate((guide.goal_row, guide.goal_column)):
        if places[node, axis] != places[end, axis]:
            away = abs(places[end, axis] - goal) > abs(places[node, axis] - goal)
            bend += _BACKING if away else _SIDESTEP
    return bend
