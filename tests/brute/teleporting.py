"""Teleports, and the lines of sight that they need."""

from fractions import Fraction
from itertools import pairwise
from math import ceil, inf, sqrt
from typing import NamedTuple

from gridsim.world.squares import Square
from tests.brute.board import Spot
from tests.brute.move import Move, hazard


class Passage(NamedTuple):
    """A line of sight's way over one square."""

    square: Square
    height: Fraction  # where it comes in
    clear: bool = True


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
    if here[:2] == there[:2]:
        return board.open_between(here._replace(span=1), there._replace(span=1))
    lines = [list(passed(board, here, there, rows_first)) for rows_first in (True, False)]
    # Even the tip of a thin wall stops a line, as it does a step.
    if any(meets_thin_wall(board, a, b) for line in lines for a, b in pairwise(line)):
        return False
    return any(
        all(each.clear for each in line)
        and not any(through_floor(board, a.square, b.square) for a, b in pairwise(line))
        for line in lines
    )


def meets_thin_wall(board, a, b):
    """Between floors, a line meets the upper's thin walls, and the lower's once it is that low."""
    lower, upper = sorted((a.square, b.square), key=lambda square: square.floor)
    beneath = b.height < board.heights[upper]
    under = upper._replace(floor=lower.floor) if beneath else upper
    return board.thin(lower, upper) or board.thin(lower, under)


def crossed(here, there, rows_first):
    """Each row and column that a line crosses, with how far along it goes in and comes out.

    At a corner it brushes the square on one side: the next row's, or the next column's.
    """
    edges = []
    for axis in (0, 1):
        apart = abs(there[axis] - here[axis])
        edges += [(Fraction(2 * edge + 1, 2 * apart), axis) for edge in range(apart)]
    at, entered = [here.row, here.column], 0
    for along, axis in sorted(edges, key=lambda edge: (edge[0], edge[1] == rows_first)):
        yield tuple(at), entered, along
        at[axis] += 1 if there[axis] > here[axis] else -1
        entered = along
    yield tuple(at), entered, 1


def square_under(board, at, height):
    """The square on the highest floor beneath a point, or else on the first floor."""
    for square in (Square(*at, floor) for floor in reversed(board.floors)):
        if not board.is_air(square) and board.heights[square] <= height:
            break
    return square


def passed(board, here, there, rows_first):
    """A line of sight, square by square."""
    start, end = (
        min(board.height(spot) + 5, ceiling(board, spot) - Fraction(1, 2)) for spot in (here, there)
    )
    rise = end - start
    # Either end may lean out, so the ground of its own square is never in the way.
    (_, _, first), *between, (_, last, _) = crossed(here, there, rows_first)
    yield Passage(here.square, start, start + rise * first < ceiling(board, here))
    for at, *stretch in between:
        low, high = sorted(start + rise * along for along in stretch)
        square = square_under(board, at, low)
        buried = not board.is_air(square) and low < board.heights[square]
        one_floor = square == square_under(board, at, high)
        clear = one_floor and not buried and not board.blocks(square)
        yield Passage(square, start + rise * stretch[0], clear)
    yield Passage(there.square, start + rise * last, start + rise * last < ceiling(board, there))


def ceiling(board, spot):
    return board.ceiling(spot._replace(span=1))


def through_floor(board, a, b):
    """Whether a line is above a floor in one square, and beneath that floor in the next."""
    lower, upper = sorted((a, b), key=lambda square: square.floor)
    beside = lower._replace(floor=upper.floor)
    return lower.floor != upper.floor and not board.is_air(upper) and not board.is_air(beside)
