"""Moves through the air."""

from functools import cache

from tests.brute.move import STRAIGHT, Move, barred, directions, tumbled


@cache
def altitudes(board):
    """Every height of ground, and each 5 ft from one, up to well over every head."""
    grounds = {height for square, height in board.heights.items() if not board.is_air(square)}
    headroom = 5 * max((other.span for other in board.others), default=0)
    heights = range(min(grounds) - 5, max(grounds) + headroom + 6)
    return [height for height in heights if any((height - each) % 5 == 0 for each in grounds)]


def aloft(board, spot, altitude):
    """The flier over these squares, on the highest floor beneath it; None if there is no room."""
    for floor in reversed(board.floors):
        there = spot._replace(floor=floor, altitude=None)
        if not all(square in board.terrain for square in there.squares):
            return None
        ground = board.height(there)
        if floor and (ground is None or ground > altitude):
            continue
        if not board.fits(there) or (ground is not None and ground > altitude):
            return None
        return there if ground == altitude else there._replace(altitude=altitude)
    return None


def flights(board, here):
    game, level = board.game, board.height(here)
    if not game.fly_speed or here.span < board.me.span:
        return
    near = [altitude for altitude in altitudes(board) if abs(altitude - level) <= 5]
    for direction in ((0, 0), *directions(game)):
        for altitude in near:
            there = aloft(board, here.shifted(direction), altitude)
            if there is not None and there != here and board.open_between(here, there):
                yield from flight(board, here, there, direction)


def in_the_way(board, spot):
    """The squares of the spot where the flier is not clear above someone, and who that is."""
    return {
        (square, other)
        for square in spot.squares
        for other in board.creatures_on([square])
        if board.height(spot) < board.ground_of(other) + 5 * other.span
    }


def flight(board, here, there, direction):
    game = board.game
    start, end = board.height(here), board.height(there)
    diagonal = direction != (0, 0) and direction not in STRAIGHT
    if any(map(board.blocks, set(there.squares) - set(here.squares))):
        return
    if board.thin_between(here, there):
        return
    if diagonal and board.corner_barred(here, there, max(start, end)):
        return
    others = [other for _, other in in_the_way(board, there) - in_the_way(board, here)]
    if barred(board, others):
        return
    crowded = any(board.passing(other) != "free" for other in others)
    feet = 5 + game.difficult_feet(crowded or (game.pathfinder and end > start))
    if game.pathfinder and direction == (0, 0) and end < start:
        feet -= 2.5
    yield Move(
        there,
        "fly",
        feet,
        game.fly_speed,
        diagonals=int(diagonal),
        provokes=board.provokes(here, there),
        tumbles=tumbled(board, others),
    )
