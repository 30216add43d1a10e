"""Which labels at one node are worth keeping."""

from math import inf

from gridsim.base.jit import Array
from gridsim.search.labels.label import BEATEN, NONE, OPEN, WORK, Labels, Query, bits_in, safer


def admit(labels: Labels, new: int, newest: Array, query: Query, counters: Array) -> bool:
    """Enter a label among its rivals, dropping those that it beats; False if one beats it."""
    node = labels.node[new]
    before, rival = NONE, newest[node]
    while rival != NONE:
        counters[WORK] += 1
        wins = _beats(labels, new, rival, query)
        if _beats(labels, rival, new, query):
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


def _beats(labels: Labels, one: int, other: int, query: Query) -> bool:
    """Whether the one can follow the other anywhere, and end up ranked no lower."""
    if (
        labels.legs[one] > labels.legs[other]
        or labels.spent[one] > labels.spent[other]
        or not query.covers[labels.state[one], labels.state[other]]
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
    longer = labels.feet[one] > labels.feet[other]
    if riskier or (longer and query.feet_first):
        return False
    # An enemy that has struck the other in this turn may yet strike the one.
    attacks = labels.attacks[one] + bits_in(labels.provoked[other] & ~labels.provoked[one])
    if likelier or attacks != labels.attacks[other]:
        return bool(likelier or attacks < labels.attacks[other])
    if longer:
        return False
    if shorter or labels.dashes[one] < labels.dashes[other]:
        return True
    tied: bool = labels.dashes[one] == labels.dashes[other]
    return tied and labels.damage[one] <= labels.damage[other]
