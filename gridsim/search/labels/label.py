"""What the turn-aware search works on. A label is one way of reaching a node."""

from typing import Any, NamedTuple

import numpy as np

from gridsim.base.jit import Array, record

NONE, FIRST = 0, 1  # label 0 is never used, so that zeroed memory means no label
COUNT, QUEUED, ARRIVAL, WORK = range(4)  # the counters
OPEN, EXPANDED, DOMINATED = range(3)

LABEL = record(
    node=np.uint32,
    state=np.uint32,
    move=np.uint32,  # the one that reached the node, or that is under way
    pending=np.int32,  # the pieces of that move still to be paid
    rival=np.uint32,  # the next label at the same node
    legs=np.int32,  # finished
    spent=np.float64,  # feet, in this leg
    feet=np.float64,
    risk=np.int64,
    damage=np.float64,
    dashes=np.int32,  # in the finished legs
    attacks=np.int32,  # provoked, with the reluctance of each transition
    provoked=np.int64,  # a bit for each enemy that has used its reaction in this turn
    chance=np.float64,
    parent=np.uint32,
    choice=np.int32,  # from the parent...
    transition=np.uint32,  # ...and how it was made
    status=np.int32,
    tried=np.int32,  # the choices that might arrive within so many legs have been made
    # The best that it can still become. The three are risk, attacks and feet, in the query's order.
    least_legs=np.int32,
    least_dashes=np.int32,
    second=np.float64,
    third=np.float64,
    fourth=np.float64,
    crookedness=np.float64,
    depth=np.int32,
    number=np.uint32,
)
Label = Any  # a record of that kind
Labels = Any  # an array of them


class Query(NamedTuple):
    feet_first: bool  # whether fewer feet outrank a better chance
    risk_is_capped: bool
    most_risk: int
    most_damage: float
    most_legs: int
    avoid_attacks: bool
    heeds_attacks: bool  # whether they are barred or counted at all
    room: int  # the most labels that one can give rise to
    covers: Array  # [one state, another]: the one is no worse than the other


def rank(label: Label) -> tuple[Any, ...]:
    """Lower is better. Of equals, press on with the furthest and straightest: there may be many."""
    return (
        label.least_legs,
        label.second,
        label.third,
        label.fourth,
        label.least_dashes,
        label.damage,
        -label.depth,
        label.crookedness,
        label.number,
    )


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
