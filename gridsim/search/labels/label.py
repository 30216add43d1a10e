"""What the turn-aware search works on. A label is one way of reaching a node."""

from typing import NamedTuple

from gridsim.base.jit import Array, Counts, Indexes, Longs, Reals

NONE, FIRST = 0, 1  # label 0 is never used, so that zeroed memory means no label
COUNT, QUEUED, ARRIVAL, WORK = range(4)  # the counters
OPEN, EXPANDED, BEATEN = range(3)
# A rank's columns. The second to fourth are risk, attacks and feet, as the query orders them.
LEGS, SECOND, THIRD, FOURTH, DASHES, DAMAGE, SHALLOWNESS, CROOKEDNESS, RANKS = range(9)


class Labels(NamedTuple):
    """By label."""

    node: Indexes
    state: Indexes
    move: Indexes  # the one that reached the node, or that is under way
    parent: Indexes
    choice: Counts  # from the parent...
    transition: Indexes  # ...and how it was made
    rival: Indexes  # the next label at the same node
    heap: Indexes  # by place in the queue, from 1
    pending: Counts  # the pieces of `move` still to be paid
    legs: Counts  # finished
    dashes: Counts  # in those legs
    attacks: Counts  # provoked, with the reluctance of each transition
    provoked: Longs  # a bit for each enemy that has used its reaction in this turn
    depth: Counts
    status: Counts
    risk: Longs
    spent: Reals  # feet, in this leg
    feet: Reals
    damage: Reals
    chance: Reals
    crookedness: Reals
    rank: Reals  # [label, RANKS]: the best that it can still become, compared in order


class Query(NamedTuple):
    feet_first: bool  # whether fewer feet outrank a better chance
    risk_is_capped: bool
    most_risk: int
    most_damage: float
    most_legs: int
    avoid_attacks: bool
    room: int  # the most labels that one can give rise to
    covers: Array  # [one state, another]: the one is no worse than the other


def safer(risk: int, other: int) -> bool:
    """Whether it has a better chance. A roll that is sure makes no difference to that."""
    return risk >> 1 < other >> 1


def added(risk: int, more: int) -> int:
    """Risks add, but for the lowest bit, which only says that there is a roll."""
    return (risk + (more & ~1)) | (more & 1)


def bits_in(mask: int) -> int:
    count = 0
    while mask:
        mask, count = mask & (mask - 1), count + 1
    return count
