"""Teleports."""

from math import ceil, inf, sqrt

from tests.brute.board import Spot
from tests.brute.move import Move, hazard
from tests.brute.seeing import view_of


def teleports(board, here):
    me = board.me
    if not me.teleport or here.span < me.span or not is_lowest(board, here):
        return
    for there in (Spot(*square, me.span) for square in board.terrain):
        if there == here or not board.bears(there) or any(map(board.blocks, there.squares)):
            continue
        near = distance(board, here, there) <= me.teleport
        if near and board.can_stop(there) and sees(board, here, there):
            damage = hazard(board, board.underfoot(there, there.squares))
            yield Move(there, "teleport", 0, inf, damage=damage)


def is_lowest(board, spot):
    """Whether it is on the ground, or as low as a flier goes in a bottomless chasm."""
    return spot.altitude in (None, board.lowest)


def distance(board, here, there):
    rise = ceil(abs(board.height(here) - board.height(there)) / 5)
    least, middle, most = sorted((abs(here.row - there.row), abs(here.column - there.column), rise))
    squares = {
        "flat": most,
        "alternating": most + middle // 2,
        "exact": sqrt(most**2 + middle**2 + least**2),
        "none": most + middle + least,
    }
    return 5 * squares[board.game.diagonals]


def sees(board, here, there):
    return view_of(board.map).sees(*sorted(map(board.body, (here, there))))
