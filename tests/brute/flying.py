"""Moves through the air."""

from functools import cache

from tests.brute.board import Spot
from tests.brute.game import ROOT_THREE, ROOT_TWO
from tests.brute.move import STRAIGHT, Move, barred, directions, fresh, tumbles


@cache
def altitudes(board):
    """Each 5 ft from some ground, or from its start above that, up to over every wall and reach."""
    spots = (Spot(*square, board.me.span) for square in board.terrain)
    grounds = {board.lowest, *(board.height(spot) for spot in spots if board.bears(spot))}
    grounds |= {each + board.me.altitude for each in grounds}
    tops = [other.altitude + 5 * other.span + other.reach for other in board.others]
    tops += [wall.height + 4 for floor in board.map.floors for wall in floor.walls if wall.height]
    heights = range(board.lowest, max(board.heights.values()) + max([board.me.altitude, *tops]) + 1)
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
        if any(map(board.is_wall, there.squares)) or (ground is not None and ground > altitude):
            return None
        if not board.fits(there) and board.top_inside(there) > altitude:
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
            if there is not None and there != here:
                yield from flight(board, here, there, direction)


def in_the_way(board, spot, squares):
    """The creatures in these squares that a flier at this spot is not clear above."""
    return [
        other
        for other in board.creatures_on(spot, squares)
        if board.height(spot) < board.level_of(other) + 5 * other.span
    ]


def flight(board, here, there, direction):
    game = board.game
    start, end = board.height(here), board.height(there)
    diagonal = direction != (0, 0) and direction not in STRAIGHT
    slanting = direction != (0, 0) and start != end
    if any(map(board.blocks, there.squares)) or (slanting and game.diagonals == "none"):
        return
    lower, upper = sorted((here, there), key=lambda spot: spot.floor)
    if lower.floor != upper.floor and max(start, end) >= board.ceiling(lower):
        return
    if direction != (0, 0) and board.top_between(here, there) > max(start, end):
        return
    if diagonal and board.corner_barred(here, there, max(start, end)):
        return
    if barred(board, in_the_way(board, there, there.squares)):
        return
    others = in_the_way(board, there, fresh(here, there) or there.squares)
    crowded = any(board.passing(other) != "free" for other in others)
    rough = game.difficult_feet(crowded or (game.pathfinder and end > start))
    feet = 5 + rough + game.dragging_feet
    if game.pathfinder and direction == (0, 0) and end < start:
        feet -= 2.5
    yield Move(
        there,
        "fly",
        feet,
        game.fly_speed,
        diagonals=int(diagonal or slanting),
        root=ROOT_THREE if diagonal and slanting else ROOT_TWO,
        difficult=rough > 0,
        provokes=frozenset() if game.me.flyby else board.provokes(here, there),
        stretch=tumbles(board, others),
    )
