"""The best that a label can still become, which sets the order of the search."""

from math import inf

from gridsim.graph.automaton import TELEPORTING, MoveTable, StateTable
from gridsim.search.guide import Guide, least_dashes, to_go
from gridsim.search.labels.label import (
    CROOKEDNESS,
    DAMAGE,
    DASHES,
    FOURTH,
    LEGS,
    SECOND,
    SHALLOWNESS,
    THIRD,
    Labels,
    Query,
    added,
    safer,
)
from gridsim.search.labels.risk_kernel import HOPELESS, RiskLayers, unpacked

_FAR = 2**16  # feet: even where feet come first, they are no reason to teleport


def appraise(
    labels: Labels,
    new: int,
    moves: MoveTable,
    states: StateTable,
    query: Query,
    guide: Guide | None,
    layers: RiskLayers | None,
) -> bool:
    """Work out the best that a label can still become; False if that is not good enough."""
    state = labels.state[new]
    legs, dashes, left = int(not states.resting[state]), states.dashes[state], 0.0
    finished, to_risk = states.resting[state], states.owed[state]
    if layers is not None:  # the journey is known to need all of its legs
        legs = query.most_legs - labels.legs[new]
        cost = _look_up(layers, labels, new, legs)
        if cost >= HOPELESS or legs < (not finished):
            return False
        least_risk, units = unpacked(cost)
        if not safer(least_risk, to_risk) and not query.feet_first:
            left = units * layers.unit  # if it is to risk no more than that
        to_risk = max(to_risk, least_risk)
    risk = added(labels.risk[new], to_risk)
    if guide is not None:
        node, spent = labels.node[new], labels.spent[new]
        move, pending = labels.move[new], labels.pending[new]
        legs, feet = to_go(guide, moves, states, node, state, spent, move, pending, legs)
        if feet == inf:
            return False
        left = max(left, feet)
        dashes = max(dashes, least_dashes(guide, spent, left, legs))
        finished = finished and guide.is_goal[node] and not pending
    if labels.legs[new] + legs > query.most_legs or risk > query.most_risk:
        return False
    rank = labels.rank
    rank[new, LEGS] = labels.legs[new] + legs
    feet, attacks = labels.feet[new] + left, labels.attacks[new]
    rank[new, SECOND] = feet + _FAR * (attacks >= TELEPORTING) if query.feet_first else risk
    rank[new, THIRD] = risk if query.feet_first else attacks
    rank[new, FOURTH] = attacks if query.feet_first else feet
    # Ending upright counts for less than any Dash.
    rank[new, DASHES] = 2 * (labels.dashes[new] + dashes) + (finished and states.prone[state])
    rank[new, DAMAGE] = labels.damage[new]
    # Among equals, press on with the furthest and straightest: an open field has very many.
    rank[new, SHALLOWNESS] = -labels.depth[new]
    rank[new, CROOKEDNESS] = labels.crookedness[new]
    return True


def _look_up(layers: RiskLayers, labels: Labels, new: int, legs: int) -> int:
    node = labels.node[new]
    left = legs * layers.slots_a_leg - int(labels.spent[new] / layers.unit)
    layer = left - layers.soonest[node]
    if layer < 0:
        return HOPELESS
    known = layer < len(layers.cost) and not labels.pending[new]
    cost: int = layers.cost[layer, node, labels.state[new]] if known else 0
    return cost
