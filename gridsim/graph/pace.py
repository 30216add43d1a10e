"""The best that the rules can ever allow, from which a search works out its lower bounds."""

from collections.abc import Sequence
from math import floor, gcd, inf
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridsim.rules.costing.moves import ATTACK, Move
from gridsim.rules.turns.model import Transition, Turns
from gridsim.world.squares import SQUARE_FEET

HALF_THE_EXTRA = SQUARE_FEET / 2


class Pace(NamedTuple):
    leg: float  # the most feet in any leg
    undashed_leg: float
    legs_a_turn: int
    # Where every second diagonal costs extra, bounds charge half of that for each. It overstates
    # a turn by at most this.
    slack: float
    unit: float  # then, what every cost is a multiple of


class Least(NamedTuple):
    """By piece, the least that it can take in any state; inf if it cannot be made."""

    feet: NDArray[np.float64]
    evened: NDArray[np.float64]  # feet, with the diagonals' extra spread evenly
    effort: NDArray[np.float64]  # the part of a leg that it fills, likewise
    # How much of the longest leg lies past the speed that it uses: a creature that swims 60 ft
    # and walks 30 cannot walk in the last 30.
    closed: NDArray[np.float64]


def pace_of(
    turns: Turns, pieces: Sequence[Move], found: Sequence[tuple[int, Transition]]
) -> tuple[Pace, Least]:
    """`found` is every transition, beside the index of its piece."""
    leg = max((each.limit for _, each in found if each.limit < inf), default=0) or 1
    rows = [[inf, inf, inf, leg] for _ in pieces]
    for index, each in found:
        piece = pieces[index]
        plain = effort = each.way.feet if each.way else 0
        closed = max(0, leg - each.limit)
        if turns.in_actions:  # a slow gait fills the whole leg sooner
            share = leg if piece == ATTACK else plain and floor(plain * leg / each.limit)
            effort, closed = max(plain, share), 0
        extra = piece.diagonals * HALF_THE_EXTRA
        rows[index] = list(
            map(min, rows[index], (each.feet, plain + extra, effort + extra, closed))
        )

    pace = Pace(
        leg=float(leg),
        undashed_leg=inf if turns.in_actions else float(turns.top_speed or 1),
        legs_a_turn=turns.legs_a_turn,
        slack=HALF_THE_EXTRA * any(piece.diagonals for piece in pieces),
        unit=(gcd(*{int(2 * each.feet) for _, each in found}) or 1) / 2,
    )
    return pace, Least(*np.array(rows, float).T.copy())
