"""Which labels at one node are worth keeping."""

from math import inf

from gridsim.graph.automaton import StateTable
from gridsim.search.jit import Array
from gridsim.search.labels.label import BEATEN, NONE, OPEN, WORK, Labels, Query, safer


def admit(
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
    likelier = safer(labels.risk[one], labels.risk[other])
    if shorter if query.feet_first else likelier:
        return True
    if riskier or labels.feet[one] > labels.feet[other]:
        return False
    if shorter or likelier or labels.dashes[one] < labels.dashes[other]:
        return True
    tied: bool = labels.dashes[one] == labels.dashes[other]
    return tied and labels.damage[one] <= labels.damage[other]
