"""The best that a label can still become, which sets the order of the search."""

from math import inf

from gridsim.graph.automaton import TELEPORTING, MoveTable, StateTable
from gridsim.search.guide import Guide, least_dashes, to_go
from gridsim.search.labels.label import Label, Query, added, safer
from gridsim.search.labels.risk_kernel import HOPELESS, RiskLayers, look_up, unpacked

_FAR = 2**16  # feet: even where feet come first, they are no reason to teleport


def appraise(
    label: Label,
    least_legs: int,
    moves: MoveTable,
    states: StateTable,
    query: Query,
    guide: Guide,
    layers: RiskLayers,
) -> bool:
    """Rank a label that is known to take so many legs in all; False if it is past the limits."""
    node, state, spent, pending = label.node, label.state, label.spent, label.pending
    finished, dashes = states[state].resting, states[state].dashes
    legs = max(least_legs - label.legs, 0 if finished else 1)
    risk, left = added(label.risk, states[state].owed), 0.0
    if len(layers.cost):  # the journey is known to need all of its legs
        legs = max(legs, query.most_legs - label.legs)
        cost = 0 if pending else look_up(layers, node, state, spent, legs)
        if cost >= HOPELESS:
            return False
        more_risk, units = unpacked(cost)
        risk = added(risk, more_risk)
        left = 0.0 if query.feet_first else units * layers.unit  # if it risks no more than that
    if risk > query.most_risk:
        return False

    if len(guide.is_goal):
        legs, feet = to_go(guide, moves, states, node, state, spent, label.move, pending, legs)
        if feet == inf:
            return False
        if not risk and spent + guide.without_rolls[node] <= legs * guide.pace.leg:
            feet = max(feet, guide.without_rolls[node])
        elif not risk:  # it must roll, if it is to take so few legs
            risk, left = guide.least_roll, 0.0 if safer(0, guide.least_roll) else left
        left = max(left, feet)
        dashes = max(dashes, least_dashes(guide, spent, left, legs))
        finished = finished and guide.is_goal[node] and not pending

    feet, attacks = label.feet + left, label.attacks
    label.least_legs = label.legs + legs
    if query.feet_first:
        label.second, label.third = feet + _FAR * (attacks >= TELEPORTING), risk
        label.fourth = attacks
    else:
        label.second, label.third, label.fourth = risk, attacks, feet
    # Ending upright counts for less than any Dash.
    label.least_dashes = 2 * (label.dashes + dashes) + (finished and states[state].prone)
    return bool(label.least_legs <= query.most_legs)
