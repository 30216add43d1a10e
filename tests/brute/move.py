"""One move, and what it means to enter some squares."""

from typing import NamedTuple

from gridsim.world.terrain import Door, Surface
from tests.brute.game import Roll

STRAIGHT = ((-1, 0), (0, 1), (1, 0), (0, -1))
DIAGONAL = ((-1, 1), (1, 1), (1, -1), (-1, -1))
WALKED = ("level", "uphill", "downhill")


class Partway(NamedTuple):
    """On a cliff face or in a link. All that matters there is what is left to do."""

    next_move: "Move"


class Move(NamedTuple):
    to: tuple  # a Spot or a Partway
    kind: str  # one of WALKED, or climb, swim, fly, link, drop, jump, ledge
    feet: float  # upright, before the diagonal rule
    speed: int  # how far a turn, or an action, goes at this kind of movement
    direction: tuple | None = None
    diagonals: int = 0
    stretch: frozenset = frozenset()  # rolls made once for an unbroken stretch
    rolls: tuple = ()  # rolls made every time
    door: Door | None = None
    damage: float = 0
    rushed: bool = False
    needs_run_up: bool = False
    lands_prone: bool = False
    provokes: bool = False
    tumbles: frozenset = frozenset()  # the enemies whose squares it enters


def directions(game):
    return STRAIGHT if game.diagonals == "none" else STRAIGHT + DIAGONAL


def in_pieces(moves):
    """Chain moves so that a turn may end between them, and give the first."""
    *earlier, move = moves
    for piece in reversed(earlier):
        move = piece._replace(to=Partway(move))
    return move


def grade(board, square):
    """How difficult a square is, with whoever is in it."""
    crowded = any(
        board.passing(other) in ("difficult", "tumble") for other in board.creatures_on([square])
    )
    return max(board.terrain[square].difficult, crowded)


def barred(board, others):
    return any(board.passing(other) == "barred" for other in others)


def tumbled(board, others):
    return frozenset(other for other in others if board.passing(other) == "tumble")


def hazard(board, squares):
    dice = [board.terrain[square].damage for square in squares]
    return max((each.average for each in dice if each), default=0)


def athletics(game, purpose, dc):
    """A climb or swim roll, as a set that is empty if there is none to make."""
    own_speed = game.climb_speed if purpose == "climb" else game.swim_speed
    if dc is None or (game.pathfinder and own_speed):
        return frozenset()
    return frozenset([Roll(purpose, dc, game.me.athletics)])


def terrain_rolls(board, squares):
    game, rolls = board.game, frozenset()
    for terrain in (board.terrain[square] for square in squares):
        if terrain.balance is not None:
            rolls |= {Roll("balance", game.dc(terrain.balance), game.me.acrobatics)}
        if terrain.surface is Surface.CLIMB:
            usual = "trained" if game.pathfinder else None
            rolls |= athletics(game, "climb", game.dc(terrain.climb, usual))
        if terrain.surface is Surface.WATER:
            rolls |= athletics(game, "swim", game.dc(terrain.swim))
    return rolls


def paces(game, kind, calm=True):
    """Each way to cross a square of this kind: its base cost, and the speed that it uses."""
    if kind in WALKED:
        return [(game.base_feet(kind), game.speed)]
    own = game.climb_speed if kind == "climb" else game.swim_speed
    if game.pathfinder:
        return [(5, own or game.action_feet(kind, calm))]
    return [(game.base_feet(kind), game.speed)] + ([(5, own)] if own else [])
