"""The turn-aware search: expands labels best first, keeping each unless another dominates it.

Expansion is partial. Most choices would cost a further leg, so they are put off, and the label is
queued again for when the search has got to routes that long. Usually it never does.
"""

from math import ceil, inf
from typing import Any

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
from gridsim.search.labels.dominance import prevails
from gridsim.search.labels.heap import pop, push
from gridsim.search.labels.label import (
    ARRIVAL,
    COUNT,
    DOMINATED,
    EXPANDED,
    NONE,
    OPEN,
    QUEUED,
    WORK,
    Label,
    Query,
    added,
    bits_in,
)
from gridsim.search.labels.ranking import appraise
from gridsim.search.labels.risk_kernel import RiskLayers
from gridsim.search.position import next_piece, piece_on_the_spot

_LABEL_WORK = 4  # of making a label, where comparing two or looking at a choice is 1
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
    guide: Guide,
    layers: RiskLayers,
    query: Query,
    labels: Array,
    heap: Array,
    newest: Array,
    counters: Array,
    allowance: int,
) -> tuple[int, int]:
    """Expand labels, best first, until one rests at the goal or none is left."""
    counters[ARRIVAL], began = NONE, counters[WORK]
    guided, leg = len(guide.is_goal) > 0, guide.pace.leg + guide.pace.slack
    while counters[WORK] - began < allowance:
        work = counters[WORK] - began
        if not counters[QUEUED]:
            return DONE, work
        if counters[COUNT] + query.room >= len(labels):
            return FULL, work
        number = pop(heap, labels, counters)
        label = labels[number]
        node, state, pending = label.node, label.state, label.pending
        # The cap on risk may have been lowered since it was queued.
        if label.status == DOMINATED or added(label.risk, states[state].owed) > query.most_risk:
            continue
        label.status = EXPANDED
        if guided and guide.is_goal[node] and states[state].resting and not pending:
            counters[ARRIVAL] = number
            return DONE, work

        # Efforts, from the start of this leg to the goal.
        tried, allowed = (label.tried - label.legs) * leg, (label.least_legs - label.legs) * leg
        put_off, watched = inf, query.heeds_attacks and threats.row[node] and not pending
        for choice in range(DISENGAGING, 0 if pending else choices_at(rare, node)):
            end, move, left = node, label.move, pending
            if choice < GO_ON or (choice == GO_ON and not pending):
                piece = piece_on_the_spot(stops, threats, node, choice, pending)
            else:
                if choice >= 0:
                    end, move = edge_at(steps, strides, rare, node, choice)
                piece, left = next_piece(moves, move, pending)
            if not piece:
                continue
            if guided:
                counters[WORK] += 1
                spent = leg if choice == REST else label.spent + guide.piece_feet[piece]
                effort = spent + guide.effort[end & INDEX]
                if effort > allowed:
                    put_off = min(put_off, effort)
                if not tried < effort <= allowed:
                    continue

            enemies = value_at(threats, node, choice) if watched else 0
            crookedness = label.crookedness + SIDESTEP * (0 <= choice < STEPS and choice % 2)
            if guided and end != node:
                crookedness += bend(guide, node, end)
            for each in range(transitions.first[state, piece], transitions.first[state, piece + 1]):
                newcomer = counters[COUNT] & INDEX
                new = labels[newcomer]
                counters[WORK] += _LABEL_WORK
                transition = transitions.rows[each]
                if not _follow(label, new, enemies, transition, states, query):
                    continue
                new.node, new.move, new.pending = end, move, left
                new.crookedness = crookedness + _SECOND_BEST * transition.second_best
                if prevails(labels, new, newest, query, counters) and appraise(
                    new, 0, moves, states, query, guide, layers
                ):
                    new.parent, new.choice, new.transition = number, choice, each
                    new.depth = label.depth + (choice != REST)
                    new.chance = label.chance * transition.chance
                    new.number, new.status, new.tried = newcomer, OPEN, -1
                    new.rival, newest[end] = newest[end], newcomer
                    counters[COUNT] += 1
                    push(heap, labels, counters, newcomer)

        if put_off < inf:
            label.tried, legs = label.least_legs, label.legs + ceil(put_off / leg)
            if appraise(label, legs, moves, states, query, guide, layers):
                push(heap, labels, counters, number)
    return PAUSED, counters[WORK] - began


def _follow(
    label: Label,
    new: Label,
    enemies: int,
    transition: Any,
    states: StateTable,
    query: Query,
) -> bool:
    """Write the figures after a transition into a new label. False if they are past the limits.

    `enemies` are those that the edge can provoke.
    """
    legs, feet = transition.legs, transition.feet
    spent = feet if legs else label.spent + feet
    if not transition.beyond < spent <= transition.limit:
        return False
    state = transition.state
    new.state, new.spent, new.feet, new.legs = state, spent, label.feet + feet, label.legs + legs
    new.risk = added(label.risk, transition.risk)
    new.damage = label.damage + transition.damage
    new.dashes = label.dashes + legs * states[label.state].dashes

    # Each enemy has one reaction a turn, and a door is opened in the action before the step.
    provoked, attacks = label.provoked, label.attacks + transition.reluctance
    if enemies or provoked:
        at_the_door, on_the_move = (
            enemies * transition.opens,
            enemies * transition.provokes,
        )
        if query.avoid_attacks and at_the_door | on_the_move:
            return False
        attacks += bits_in(at_the_door & ~provoked)
        provoked = 0 if legs and not states[state].action else provoked | at_the_door
        attacks += bits_in(on_the_move & ~provoked)
        provoked |= on_the_move
    new.provoked, new.attacks = provoked, attacks
    risk = added(new.risk, states[state].owed)
    return bool(risk <= query.most_risk and new.damage <= query.most_damage)
