"""Anywhere that a creature can be, which is where any search can start."""

from typing import NamedTuple

from gridsim.base.jit import Array
from gridsim.graph.automaton import MoveTable
from gridsim.graph.network import DISENGAGING, REST, EdgeTable
from gridsim.rules.costing.moves import DISENGAGE_PIECE, END_PIECE, STAND_PIECE

PAST = -1  # a deadline that has gone by, or none


class Position(NamedTuple):
    """Mid-turn, aloft and on a cliff face all count. With the defaults, a turn is yet to begin."""

    node: int
    state: int = 0  # of the automaton
    spent: float = 0.0  # feet, in this leg
    # Part way along a cliff or a link: the choice that began it at `node`, and the pieces left.
    choice: int = 0
    pending: int = 0
    # What best play must remember besides.
    displaced: int = 0  # a failed roll left it here, so it may stay although it could not stop
    damage: float = 0.0  # chosen so far, if there is a limit
    jams: int = 0  # a bit for each door
    turns: int = PAST  # left before the deadline
    step: int = 0  # of a route that it is keeping to, from 1; 0 once it is free
    attacked: int = 0  # where that is its aim; all that is left is to end the turn


def next_piece(moves: MoveTable, move: int, pending: int) -> tuple[int, int]:
    """The piece that begins a move, or goes on with it, and how many are then left."""
    left = pending - 1 if pending else moves[move].leads
    return moves[move].lead if left else moves[move].last, left


def piece_on_the_spot(
    stops: Array, threats: EdgeTable, node: int, choice: int, pending: int
) -> int:
    """For a choice that goes nowhere; 0 if it is not open here."""
    if choice == REST:
        return END_PIECE if pending else int(stops[node])
    if choice == DISENGAGING:
        return DISENGAGE_PIECE if threats.row[node] and not pending else 0
    return STAND_PIECE
