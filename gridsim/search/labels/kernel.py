"""The turn-aware search: expands labels best first, keeping each unless another beats it."""

from gridsim.base.jit import DONE, FULL, INDEX, PAUSED, Array
from gridsim.graph.automaton import MoveTable, StateTable, TransitionTable
from gridsim.graph.network import (
    DISENGAGING,
    GO_ON,
    REST,
    STEPS,
    EdgeTable,
    RareMoves,
    choices_at,
    edge_at,
    value_at,
)
from gridsim.search.guide import SIDESTEP, Guide, bend
from gridsim.search.labels.dominance import admit
from gridsim.search.labels.heap import pop, push
from gridsim.search.labels.label import (
    ARRIVAL,
    BEATEN,
    COUNT,
    EXPANDED,
    NONE,
    QUEUED,
    WORK,
    Labels,
    Query,
    added,
    bits_in,
)
from gridsim.search.labels.ranking import appraise
from gridsim.search.labels.risk_kernel import RiskLayers
from gridsim.search.position import next_piece, piece_on_the_spot

_LABEL_WORK = 4  # of making a label, where comparing two is 1
_SECOND_BEST = 0.05  # crookedness of not keeping to the creature's best gait


def advance(
    steps: Array,
    strides: Array,
    rare: RareMoves,
    stops: Array,
    threats: EdgeTable,
    moves: MoveTable,
    states: StateTable,
    transitions: TransitionTable,
    query: Query,
    guide: Guide | None,
    layers: RiskLayers | None,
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

        for choice in range(DISENGAGING, 0 if pending else choices_at(rare, node)):
            end, move, left = node, labels.move[label], pending
            if choice < GO_ON or (choice == GO_ON and not pending):
                piece = piece_on_the_spot(stops, threats, node, choice, pending)
            else:
                if choice >= 0:
                    end, move = edge_at(steps, strides, rare, node, choice)
                piece, left = next_piece(moves, move, pending)
            enemies = 0 if pending else value_at(threats, node, choice)

            for transition in range(
                transitions.first[state, piece], transitions.first[state, piece + 1]
            ):
                if (
                    enemies
                    and query.avoid_attacks
                    and transitions.provokes[transition] | transitions.opens[transition]
                ):
                    continue
                new = counters[COUNT] & INDEX
                counters[WORK] += _LABEL_WORK
                if not _follow(labels, label, new, transitions, transition, states, query):
                    continue
                labels.node[new], labels.move[new], labels.pending[new] = end, move, left
                labels.depth[new] = labels.depth[label] + (choice != REST)
                _provoke(labels, label, new, enemies, transitions, transition, states)
                off = SIDESTEP * (0 <= choice < STEPS and choice % 2)
                off += _SECOND_BEST * transitions.second_best[transition]
                if guide is not None and end != node:
                    off += bend(guide, node, end)
                labels.crookedness[new] = labels.crookedness[label] + off
                if appraise(labels, new, moves, states, query, guide, layers) and admit(
                    labels, new, newest, query, counters
                ):
                    labels.parent[new], labels.choice[new] = label, choice
                    labels.transition[new] = transition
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


def _provoke(
    labels: Labels,
    label: int,
    new: int,
    enemies: int,
    transitions: TransitionTable,
    transition: int,
    states: StateTable,
) -> None:
    """Count the attacks of those of these enemies that still have their reaction in this turn."""
    provoked, attacks = labels.provoked[label], labels.attacks[label]
    attacks += transitions.reluctance[transition]
    if enemies and transitions.opens[transition]:
        provoked, attacks = provoked | enemies, attacks + bits_in(enemies & ~provoked)
    if provoked and transitions.legs[transition] and not states.action[labels.state[new]]:
        provoked = 0
    if enemies and transitions.provokes[transition]:
        provoked, attacks = provoked | enemies, attacks + bits_in(enemies & ~provoked)
    labels.provoked[new], labels.attacks[new] = provoked, attacks
