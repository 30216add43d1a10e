"""The turn-aware search. A label is one way of reaching a node, kept unless another beats it.

This runs both compiled and as plain Python. An argument that is None compiles to nothing.
"""

from math import ceil, inf
from typing import Any, NamedTuple

from gridsim.graph.network import RareMoves
from gridsim.rules.automaton import MoveTable, StateTable, TransitionTable
from gridsim.rules.moves import END_LEG, RESERVED, STAND
from gridsim.rules.pace import Pace
from gridsim.search.risk_kernel import FEET_BITS, HOPELESS, Sheets
from gridsim.search.running import DONE, FULL, INDEX, PAUSED

Array = Any  # a NumPy array, or a memoryview of one

NONE = 0  # label 0 is never used, so that zeroed memory means no label
COUNT, QUEUED, ARRIVAL, WORK = range(4)  # the counters
OPEN, EXPANDED, BEATEN = range(3)
RANKS = 7
_LABEL_WORK = 4  # of making a label, where comparing two is 1
_END_LEG, _STAND = RESERVED.index(END_LEG), RESERVED.index(STAND)


class Labels(NamedTuple):
    """By label."""

    node: Array
    state: Array
    move: Array  # the one that reached the node, or that is under way
    parent: Array
    transition: Array  # from the parent
    rival: Array  # the next label at the same node
    heap: Array  # by place in the queue, from 1
    pending: Array  # the pieces of `move` still to be paid
    legs: Array  # finished
    dashes: Array  # in those legs
    depth: Array
    status: Array
    risk: Array
    spent: Array  # feet, in this leg
    feet: Array
    damage: Array
    chance: Array
    crookedness: Array
    rank: Array  # [label, RANKS]: the best that it can still become, compared in order


class Query(NamedTuple):
    feet_first: bool  # whether fewer feet outrank a better chance
    risk_is_capped: bool
    most_risk: int
    most_damage: float
    most_legs: int
    room: int  # the most labels that one can give rise to


class Guide(NamedTuple):
    """Where the goal is, and the least that it takes to get there."""

    is_goal: Array
    feet: Array  # by node
    evened: Array  # by node: the feet with the diagonals' extra spread evenly
    effort: Array  # by node: whole legs and the part of one, counted backwards from the goal
    piece_feet: Array
    piece_effort: Array
    pace: Pace
    places: Array
    start_row: int
    start_column: int
    down: float  # the straight line's direction, of length 1
    across: float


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
        label = _pop(labels, counters)
        node, state, pending = labels.node[label], labels.state[label], labels.pending[label]
        if labels.status[label] == BEATEN:
            continue
        if _added(labels.risk[label], states.owed[state]) > query.most_risk:
            continue  # the cap has been tightened since
        labels.status[label] = EXPANDED
        if guide is not None and guide.is_goal[node] and states.resting[state] and not pending:
            counters[ARRIVAL] = label
            return DONE, work

        first = count = 0
        if rare is not None:
            first = rare.first[node]
            count = rare.first[node + 1] - first
        # The choices: end the leg, then stand (or go on with the move under way), then set off.
        for choice in range(-2, 0 if pending else 8 + count):
            end, move, left = node, labels.move[label], pending
            if choice == -2:
                piece = _END_LEG if pending or can_stop[node] else 0
            elif choice == -1 and not pending:
                piece = _STAND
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
                labels.depth[new] = labels.depth[label] + (choice != -2)
                bend = 0.01 * (0 <= choice < 8 and choice % 2)
                if guide is not None and end != node:
                    bend += _off_line(guide, end)
                labels.crookedness[new] = labels.crookedness[label] + bend
                if _rank(labels, new, moves, states, query, guide, sheets) and _admit(
                    labels, new, newest, states, query, counters
                ):
                    labels.parent[new], labels.transition[new] = label, transition
                    labels.chance[new] = labels.chance[label] * transitions.chance[transition]
                    counters[COUNT] += 1
                    _push(labels, counters, new)
    return PAUSED, counters[WORK] - began


def _added(risk: int, more: int) -> int:
    """Risks add, but for the lowest bit, which only says that there is a roll."""
    return (risk + (more & ~1)) | (more & 1)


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
    risk = _added(labels.risk[label], transitions.risk[transition])
    damage = labels.damage[label] + transitions.damage[transition]
    if _added(risk, states.owed[state]) > query.most_risk or damage > query.most_damage:
        return False
    labels.state[new], labels.spent[new] = state, spent
    labels.risk[new], labels.damage[new] = risk, damage
    labels.feet[new] = labels.feet[label] + feet
    labels.legs[new] = labels.legs[label] + legs
    labels.dashes[new] = labels.dashes[label] + legs * states.dashes[labels.state[label]]
    return True


def _rank(
    labels: Labels,
    new: int,
    moves: MoveTable,
    states: StateTable,
    query: Query,
    guide: Guide | None,
    sheets: Sheets | None,
) -> bool:
    """Work out the best that a label can still become; False if that is not good enough."""
    state = labels.state[new]
    legs, dashes, to_go = int(not states.resting[state]), states.dashes[state], 0.0
    finished, to_risk = states.resting[state], states.owed[state]
    if sheets is not None:  # the journey is known to need all of its legs
        legs = query.most_legs - labels.legs[new]
        left = legs * sheets.ticks_a_leg - int(labels.spent[new] / sheets.grain)
        sheet = left - sheets.soonest[labels.node[new]]
        if sheet < 0 or legs < (not finished):
            return False
        if sheet < len(sheets.cost) and not labels.pending[new]:
            cost = sheets.cost[sheet, labels.node[new], state]
            if cost >= HOPELESS:
                return False
            if cost >> FEET_BITS >= to_risk >> 1 and not query.feet_first:
                to_go = (cost & (1 << FEET_BITS) - 1) * sheets.grain
            to_risk = max(to_risk, cost >> FEET_BITS << 1 | (cost >> FEET_BITS > 0))
    risk = _added(labels.risk[new], to_risk)
    if guide is not None:
        node = labels.node[new]
        legs, feet = _to_go(labels, new, legs, moves, states, guide)
        if feet == inf:
            return False
        to_go = max(to_go, feet)
        dashes = max(dashes, ceil((labels.spent[new] + to_go) / guide.pace.undashed_leg) - legs)
        finished = finished and guide.is_goal[node] and not labels.pending[new]
    if labels.legs[new] + legs > query.most_legs or risk > query.most_risk:
        return False
    rank = labels.rank
    rank[new, 0] = labels.legs[new] + legs
    rank[new, 1 + query.feet_first] = risk
    rank[new, 2 - query.feet_first] = labels.feet[new] + to_go
    rank[new, 3] = 2 * (labels.dashes[new] + dashes) + (finished and states.prone[state])
    rank[new, 4] = labels.damage[new]
    # Among equals, press on with the furthest and straightest: an open field has very many.
    rank[new, 5] = -labels.depth[new]
    rank[new, 6] = labels.crookedness[new]
    return True


def _to_go(
    labels: Labels, new: int, legs: int, moves: MoveTable, states: StateTable, guide: Guide
) -> tuple[int, float]:
    """The fewest legs left, this one included, and the least feet if they are to be so few."""
    node, spent, pace = labels.node[new], labels.spent[new], guide.pace
    rest, effort = 0.0, guide.effort[node]
    pending = labels.pending[new]
    if pending:
        last, lead = moves.last[labels.move[new]], moves.lead[labels.move[new]]
        rest = guide.piece_feet[last] + (pending - 1) * guide.piece_feet[lead]
        effort += guide.piece_effort[last] + (pending - 1) * guide.piece_effort[lead]
    feet = guide.feet[node] + rest
    if not feet + effort < inf:
        return legs, inf
    due = pace.slack * (states.odd[labels.state[new]] and effort > 0)
    legs = max(legs, ceil((spent + due + effort) / (pace.leg + pace.slack)))
    if pace.slack and feet:
        evened, each_turn = guide.evened[node] + rest + due, pace.legs_a_turn
        enough = (spent + evened - 2 * pace.slack) / (pace.leg + pace.slack / each_turn)
        legs = max(legs, int(enough)) - 1
        least = inf
        while spent + least > legs * pace.leg:
            legs += 1
            turns = ceil((labels.legs[new] % each_turn + legs) / each_turn)
            least = evened - turns * pace.slack
        feet = max(feet, ceil(least / pace.grain) * pace.grain)
    return legs, feet


def _admit(
    labels: Labels, new: int, newest: Array, states: StateTable, query: Query, counters: Array
) -> bool:
    """Enter a label among its rivals, dropping those that it beats; False if one beats it."""
    node = labels.node[new]
    before, rival = NONE, newest[node]
    while rival != NONE:
        counters[WORK] += 1
        wins = _beats(labels, new, rival, states, query)
        if _beats(labels, rival, new, states, query):
            straighter = labels.crookedness[new] < labels.crookedness[rival]
            if not (wins and straighter and labels.status[rival] == OPEN):
                return False
        if not wins:
            before = rival
        else:
            labels.status[rival] = BEATEN
            if before == NONE:
                newest[node] = labels.rival[rival]
            else:
                labels.rival[before] = labels.rival[rival]
        rival = labels.rival[rival]
    labels.rival[new], labels.status[new] = newest[node], OPEN
    newest[node] = new
    return True


def _beats(labels: Labels, one: int, other: int, states: StateTable, query: Query) -> bool:
    """Whether the one can follow the other anywhere, and end up ranked no lower."""
    if (
        labels.legs[one] > labels.legs[other]
        or labels.spent[one] > labels.spent[other]
        or not states.covers[labels.state[one], labels.state[other]]
        or labels.pending[one] != labels.pending[other]
        or (labels.pending[one] and labels.move[one] != labels.move[other])
        or (labels.damage[one] > labels.damage[other] and query.most_damage < inf)
    ):
        return False
    riskier = labels.risk[one] > labels.risk[other]
    if riskier and query.risk_is_capped:
        return False
    if labels.legs[one] < labels.legs[other]:
        return True
    shorter: bool = labels.feet[one] < labels.feet[other]
    safer = labels.risk[one] | 1 < labels.risk[other] | 1
    if shorter if query.feet_first else safer:
        return True
    if riskier or labels.feet[one] > labels.feet[other]:
        return False
    if shorter or safer or labels.dashes[one] < labels.dashes[other]:
        return True
    tied: bool = labels.dashes[one] == labels.dashes[other]
    return tied and labels.damage[one] <= labels.damage[other]


def _off_line(guide: Guide, node: int) -> float:
    down = guide.places[node, 0] - guide.start_row
    across = guide.places[node, 1] - guide.start_column
    distance: float = abs(down * guide.across - across * guide.down)
    return distance


def _before(rank: Array, one: int, other: int) -> bool:
    for place in range(RANKS):
        if rank[one, place] != rank[other, place]:
            return bool(rank[one, place] < rank[other, place])
    return one < other


def _push(labels: Labels, counters: Array, label: int) -> None:
    heap = labels.heap
    counters[QUEUED] += 1
    place = counters[QUEUED]
    while place > 1 and _before(labels.rank, label, heap[place // 2]):
        heap[place] = heap[place // 2]
        place //= 2
    heap[place] = label


def _pop(labels: Labels, counters: Array) -> int:
    heap = labels.heap
    best: int = heap[1]
    last = heap[counters[QUEUED]]
    counters[QUEUED] -= 1
    place, size = 1, counters[QUEUED]
    while 2 * place <= size:
        child = 2 * place
        if child < size and _before(labels.rank, heap[child + 1], heap[child]):
            child += 1
        if not _before(labels.rank, heap[child], last):
            break
        heap[place] = heap[child]
        place = child
    heap[place] = last
    return best
