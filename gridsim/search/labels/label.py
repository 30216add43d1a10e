"""What the turn-aware search works on. A label is one way of reaching a node."""

from typing import NamedTuple

from gridsim.graph.pace import Pace
from gridsim.rules.costing.moves import END_LEG, RESERVED, STAND
from gridsim.search.jit import Array

NONE, FIRST = 0, 1  # label 0 is never used, so that zeroed memory means no label
COUNT, QUEUED, ARRIVAL, WORK = range(4)  # the counters
OPEN, EXPANDED, BEATEN = range(3)
# The choices at a node: end the leg; stand, or go on with the move under way; then, from 0, its
# eight steps and its rare moves.
REST, GO_ON = -2, -1
END_PIECE, STAND_PIECE = RESERVED.index(END_LEG), RESERVED.index(STAND)
# A rank's columns. The second and third are risk and feet, in the order that the query prefers.
LEGS, SECOND, THIRD, DASHES, DAMAGE, SHALLOWNESS, CROOKEDNESS, RANKS = range(8)


class Labels(NamedTuple):
    """By label."""

    node: Array
    state: Array
    move: Array  # the one that reached the node, or that is under way
    parent: Array
    transition: Array  # from the parent
    rival: Array  # the next label at the same node
    heap: Array  # by place in the queue, from 1
    pending: Array  # the pieces of `move` still to be paid
    legs: Array  # finished
    dashes: Array  # in those legs
    depth: Array
    status: Array
    risk: Array
    spent: Array  # feet, in this leg
    feet: Array
    damage: Array
    chance: Array
    crookedness: Array
    rank: Array  # [label, RANKS]: the best that it can still become, compared in order


class Query(NamedTuple):
    feet_first: bool  # whether fewer feet outrank a better chance
    risk_is_capped: bool
    most_risk: int
    most_damage: float
    most_legs: int
    room: int  # the most labels that one can give rise to


class Guide(NamedTuple):
    """Where the goal is, and the least that it takes to get there."""

    is_goal: Array
    feet: Array  # by node
    evened: Array  # by node: the feet with the diagonals' extra spread evenly
    effort: Array  # by node: whole legs and the part of one, counted backwards from the goal
    piece_feet: Array
    piece_effort: Array
    pace: Pace
    places: Array
    start_row: int
    start_column: int
    goal_row: int
    goal_column: int
    down: float  # the straight line's direction, of length 1
    across: float


def safer(risk: int, other: int) -> bool:
    """Whether it has a better chance. A roll that is sure makes no difference to that."""
    return risk >> 1 < other >> 1


def added(risk: int, more: int) -> int:
    """Risks add, but for the lowest bit, which only says that there is a roll."""
    return (risk + (more & ~1)) | (more & 1)
