"""Up a tall thin wall, and down its far side."""

from math import inf

from tests.brute.board import STRAIGHT, is_low
from tests.brute.jumping import beneath, catches, landing
from tests.brute.move import Move, barred, hazard, terrain_rolls
from tests.brute.walking import cliff_dc, climbs, provoked_on_face


def crossing(board, foot, direction):
    """The top, the tallest wall and the spot beyond, if a tall wall can be crossed this way."""
    passed, met = [foot], []
    while len(passed) < 2 * foot.span:
        ahead = passed[-1].shifted(direction)
        if not all(square in board.terrain for square in ahead.squares):
            return None
        there = beneath(board, ahead, board.height(foot))
        if there.floor < ahead.floor and board.height(ahead) is not None:
            there = ahead  # it is a cliff on this floor
        met += board.walls_between(passed[-1], there)
        if all(is_low(wall) for wall, _ in met) or any(map(board.blocks, there.squares)):
            return None
        passed.append(there)
        if board.top_inside(there) == -inf:
            top = max(*(top for _, top in met), *map(board.top_inside, passed[1:]))
            grounds = [board.height(spot) for spot in passed if board.height(spot) is not None]
            if not board.bears(there) or not max(grounds) < top < min(map(board.ceiling, passed)):
                return None
            return top, max((wall for wall, _ in met), key=lambda wall: wall.height), there
    return None


def face_dc(board, wall, side, other_side):
    game = board.game
    dcs = [game.dc(wall.climb, game.map.settings.cliff, "expert" if game.pathfinder else None)]
    if board.height(other_side) - board.height(side) > 5:
        dcs.append(cliff_dc(board, side, other_side))
    if "impossible" in dcs:
        return "impossible"
    return max((dc for dc in dcs if dc is not None), default=None)


def up_walls(board, here):
    game = board.game
    for direction in STRAIGHT if here.span == board.me.span else ():
        if not (found := crossing(board, here, direction)):
            continue
        top, wall, beyond = found
        there = here._replace(altitude=top, crossing=direction)
        if barred(board, board.creatures_on(there)):
            continue
        move = Move(there, "climb", 0, 0, provokes=provoked_on_face(board, here, there))
        yield from climbs(board, here, move, [], face_dc(board, wall, here, beyond))
        if game.jumps == "all" and not game.pathfinder and game.can_grip and board.is_solid(here):
            for move in catches(game, there, direction, top - board.height(here)):
                yield move._replace(provokes=board.provokes(here, there))


def off_wall(board, here):
    game, foot = board.game, here._replace(altitude=None, crossing=None)
    top, wall, there = crossing(board, foot, here.crossing)
    if top - board.height(there) > 5:
        yield from landing(board, here, Move(there, "drop", 5 + game.dragging_feet, game.speed))
    overhang = there.floor != foot.floor and board.height(foot) - board.height(there) > 5
    if overhang or barred(board, board.creatures_on(there)):
        return
    new = board.underfoot(there, there.squares)
    move = Move(
        there,
        "climb",
        0,
        0,
        here.crossing,
        stretch=terrain_rolls(board, there, new),
        damage=hazard(board, new),
        provokes=provoked_on_face(board, here, there),
    )
    yield from climbs(board, here, move, new, face_dc(board, wall, there, foot))
