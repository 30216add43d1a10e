"""The best that a label can still become, which sets the order of the search."""

from math import ceil, inf

from gridsim.graph.automaton import MoveTable, StateTable
from gridsim.search.labels.label import (
    CROOKEDNESS,
    DAMAGE,
    DASHES,
    LEGS,
    SECOND,
    SHALLOWNESS,
    THIRD,
    Guide,
    Labels,
    Query,
    added,
    safer,
)
from gridsim.search.labels.risk_kernel import HOPELESS, Sheets, unpacked


def appraise(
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
        cost = _look_up(sheets, labels, new, legs)
        if cost >= HOPELESS or legs < (not finished):
            return False
        least_risk, grains = unpacked(cost)
        if not safer(least_risk, to_risk) and not query.feet_first:
            to_go = grains * sheets.grain  # if it is to risk no more than that
        to_risk = max(to_risk, least_risk)
    risk = added(labels.risk[new], to_risk)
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
    rank[new, LEGS] = labels.legs[new] + legs
    rank[new, THIRD if query.feet_first else SECOND] = risk
    rank[new, SECOND if query.feet_first else THIRD] = labels.feet[new] + to_go
    # Ending upright counts for less than any Dash.
    rank[new, DASHES] = 2 * (labels.dashes[new] + dashes) + (finished and states.prone[state])
    rank[new, DAMAGE] = labels.damage[new]
    # Among equals, press on with the furthest and straightest: an open field has very many.
    rank[new, SHALLOWNESS] = -labels.depth[new]
    rank[new, CROOKEDNESS] = labels.crookedness[new]
    return True


def _look_up(sheets: Sheets, labels: Labels, new: int, legs: int) -> int:
    node = labels.node[new]
    left = legs * sheets.ticks_a_leg - int(labels.spent[new] / sheets.grain)
    sheet = left - sheets.soonest[node]
    if sheet < 0:
        return HOPELESS
    known = sheet < len(sheets.cost) and not labels.pending[new]
    cost: int = sheets.cost[sheet, node, labels.state[new]] if known else 0
    return cost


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
    # An odd count has half of an extra due already, so this turn has no slack left.
    due = pace.slack * (states.odd[labels.state[new]] and effort > 0)
    legs = max(legs, ceil((spent + due + effort) / (pace.leg + pace.slack)))
    if pace.slack and feet:
        # The real feet are at least the evened ones less the slack of each turn touched. Find the
        # fewest legs that can hold so many, counting up from a guess that is sure to be too low.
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
