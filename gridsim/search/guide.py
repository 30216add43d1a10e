"""Where the goal is, and the least that it can take to get there from a position."""

from math import ceil, inf
from typing import NamedTuple

import numpy as np

from gridsim.base.jit import Array
from gridsim.graph.automaton import MoveTable, StateTable
from gridsim.graph.pace import Pace

# Crookedness, in squares off the line. The small one settles ties on the line itself, so that a
# flier with height to gain goes straight up and not to and fro.
SIDESTEP, BACKING = 0.01, 1_000
_EMPTY = np.empty(0)


class Guide(NamedTuple):
    """The defaults are for a search with no goal, and have the types that a kernel is built for."""

    is_goal: Array = np.empty(0, bool)
    feet: Array = _EMPTY  # by node
    evened: Array = _EMPTY  # by node: the feet with the diagonals' extra spread evenly
    effort: Array = _EMPTY  # by node: whole legs and the part of one, counted back from the goal
    without_rolls: Array = _EMPTY  # by node: the feet of a way with no roll at all...
    least_roll: int = 0  # ...and the least risk of any other
    piece_feet: Array = _EMPTY
    piece_effort: Array = _EMPTY
    pace: Pace = Pace(0.0, 0.0, 0, 0.0, 0.0)
    places: Array = np.empty((0, 2), np.int16)
    start_row: int = 0
    start_column: int = 0
    goal_row: int = 0
    goal_column: int = 0
    down: float = 0.0  # the straight line's direction, of length 1
    across: float = 0.0


def to_go(
    guide: Guide,
    moves: MoveTable,
    states: StateTable,
    node: int,
    state: int,
    spent: float,
    move: int,
    pending: int,
    legs: int,
) -> tuple[int, float]:
    """The fewest legs left, this one included, and the least feet if they are to be so few.

    `pending` pieces of `move` are yet to be paid before `node`. It needs `legs` at least.
    """
    pace = guide.pace
    rest, effort = 0.0, guide.effort[node]
    if pending:
        last, lead = moves[move].last, moves[move].lead
        rest = guide.piece_feet[last] + (pending - 1) * guide.piece_feet[lead]
        effort += guide.piece_effort[last] + (pending - 1) * guide.piece_effort[lead]
    feet = guide.feet[node] + rest
    # Each bound is cut short on its own, so only one of them may know that there is no way.
    if not feet + effort + guide.evened[node] < inf:
        return legs, inf
    # An odd count has half of an extra due already, so this turn has no slack left.
    due = pace.slack * (states[state].odd and effort > 0)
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
            turns = ceil((states[state].action + legs) / each_turn)
            least = evened - turns * pace.slack
        feet = max(feet, ceil(least / pace.unit) * pace.unit)
    return legs, feet


def least_dashes(guide: Guide, spent: float, feet: float, legs: int) -> int:
    """That it takes to go so many more feet in so many legs, those of this leg included."""
    return ceil((spent + feet) / guide.pace.undashed_leg) - legs


def bend(guide: Guide, node: int, end: int) -> float:
    """How far a move strays from the straight line. Backing away from the goal is far worse."""
    places = guide.places
    down, across = places[end, 0] - guide.start_row, places[end, 1] - guide.start_column
    off: float = abs(down * guide.across - across * guide.down)
    for axis, goal in enumerate((guide.goal_row, guide.goal_column)):
        if places[node, axis] != places[end, axis]:
            away = abs(places[end, axis] - goal) > abs(places[node, axis] - goal)
            off += BACKING if away else SIDESTEP
    return off
