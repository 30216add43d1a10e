"""Which labels at one node are worth keeping."""

from math import inf

from gridsim.base.jit import Array
from gridsim.search.labels.label import DOMINATED, NONE, OPEN, WORK, Label, Query, bits_in, safer


def prevails(labels: Array, new: Label, newest: Array, query: Query, counters: Array) -> bool:
    """False if a rival dominates the new label. Those that it dominates are dropped."""
    before, number = NONE, newest[new.node]
    while number != NONE:
        counters[WORK] += 1
        rival = labels[number]
        loses = _dominates(rival, new, query)
        # Of equals, the straighter is kept, unless the other has been built on.
        may_win = not loses or (new.crookedness < rival.crookedness and rival.status == OPEN)
        if not (may_win and _dominates(new, rival, query)):
            if loses:
                return False
            before = number
        else:
            rival.status = DOMINATED
            if before == NONE:
                newest[new.node] = rival.rival
            else:
                labels[before].rival = rival.rival
        number = rival.rival
    return True


def _dominates(one: Label, other: Label, query: Query) -> bool:
    """Whether the one can follow the other anywhere, and end up ranked no lower."""
    if (
        one.legs > other.legs
        or one.spent > other.spent
        or not query.covers[one.state, other.state]
        or one.pending != other.pending
        or (one.pending and one.move != other.move)
        or (one.damage > other.damage and query.most_damage < inf)
    ):
        return False
    riskier = one.risk > other.risk
    if riskier and query.risk_is_capped:
        return False
    if one.legs < other.legs:
        return True
    shorter, longer = one.feet < other.feet, one.feet > other.feet
    likelier = safer(one.risk, other.risk)
    if shorter if query.feet_first else likelier:
        return True
    if riskier or (longer and query.feet_first):
        return False
    # An enemy that has struck the other in this turn may yet strike the one.
    attacks = one.attacks + bits_in(other.provoked & ~one.provoked)
    if likelier or attacks != other.attacks:
        return bool(likelier or attacks < other.attacks)
    if shorter or longer:
        return bool(shorter)
    return bool((one.dashes, one.damage) <= (other.dashes, other.damage))
