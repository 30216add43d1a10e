"""One move, and what it means to enter some squares."""

from dataclasses import dataclass
from typing import NamedTuple

from gridsim.world.terrain import Surface
from tests.brute.board import STRAIGHT, Doorway, Spot
from tests.brute.game import ROOT_TWO, Roll

DIAGONAL = ((-1, 1), (1, 1), (1, -1), (-1, -1))
WALKED = ("level", "uphill", "downhill")


@dataclass(frozen=True, eq=False)
class Partway:
    """On a cliff face or in a link. All that matters there is what is left to do."""

    moves: tuple


class Face(NamedTuple):
    """Where a piece of a cliff or link begins."""

    foot: Spot  # the lower end
    height: int
    leaving: Spot | None = None  # the end that the first piece sets out from


class Move(NamedTuple):
    to: tuple  # a Spot or a Partway
    kind: str  # one of WALKED, or climb, swim, fly, link, drop, jump, ledge, teleport, door
    feet: float  # upright, before the diagonal rule
    speed: int  # how far a turn, or an action, goes at this kind of movement
    direction: tuple | None = None
    diagonals: int = 0
    stretch: frozenset = frozenset()  # rolls made once for an unbroken stretch
    rolls: tuple = ()  # rolls made every time
    door: Doorway | None = None
    damage: float = 0
    rushed: bool = False
    needs_run_up: bool = False
    vaults_gate: bool = False
    lands_prone: bool = False
    provokes: frozenset = frozenset()  # the names of enemies
    face: Face | None = None
    over: tuple = ()  # the spots that a long jump clears
    difficult: bool = False  # whether difficulty adds to its feet
    root: float = ROOT_TWO  # what the exact diagonal rule multiplies them by

    @property
    def end(self):
        """The spot that it leads to, once any further pieces are done."""
        return self.to.moves[0].end if isinstance(self.to, Partway) else self.to


def directions(game):
    return STRAIGHT if game.diagonals == "none" else STRAIGHT + DIAGONAL


def in_pieces(board, here, leading, count, last):
    """The first moves of a chain: any of `leading`, so many times, and then any of `last`."""
    there = last[0].to
    start, end = board.height(here), board.height(there)

    def face(done):
        height = min(start + 5 * done, end) if start < end else max(start - 5 * done, end)
        return Face(there if end < start else here, height, None if done else here)

    moves = [piece._replace(face=face(count), provokes=frozenset()) for piece in last]
    for done in reversed(range(count)):
        rest = Partway(tuple(moves))
        moves = [piece._replace(to=rest, face=face(done)) for piece in leading]
    # Whatever the whole of it provokes, it does as it is begun.
    return [move._replace(provokes=last[0].provokes) for move in moves]


def fresh(here, there):
    """The squares that a move newly enters."""
    behind = {square[:2] for square in here.squares}
    return [square for square in there.squares if square[:2] not in behind]


def grade(board, spot, square):
    """How difficult one of a spot's squares is, with whoever is in it."""
    crowded = any(
        board.passing(other) in ("difficult", "tumble")
        for other in board.creatures_on(spot, [square])
    )
    return max(board.met(square).difficult, crowded)


def barred(board, others):
    return any(board.passing(other) == "barred" for other in others)


def tumbles(board, others):
    return frozenset(
        Roll("tumble", 10 + other.reflex, board.me.acrobatics, against=other.name)
        for other in others
        if board.passing(other) == "tumble"
    )


def hazard(board, squares):
    dice = [board.met(square).damage for square in squares]
    return max((each.average for each in dice if each), default=0)


def athletics(game, purpose, dc):
    """A climb or swim roll, as a set that is empty if there is none to make."""
    if dc is None or (purpose == "climb" and game.me.spider_climb):
        return frozenset()
    return frozenset([Roll(purpose, dc, game.me.athletics)])


def unless_native(game, rolls):
    """In Pathfinder, a climb or swim Speed does away with the roll."""
    native = {"climb": game.climb_speed, "swim": game.swim_speed} if game.pathfinder else {}
    return frozenset(roll for roll in rolls if not native.get(roll.purpose))


def when_down(rolls):
    """A creature that is prone, or is about to be, cannot slip."""
    return frozenset(roll for roll in rolls if roll.purpose != "slip")


def slowing(board, square):
    return 5 * board.met(square).slow - 5


def terrain_rolls(board, spot, squares):
    game, rolls = board.game, tumbles(board, board.creatures_on(spot, squares))
    for terrain in (board.met(square) for square in squares):
        if terrain.balance is not None:
            rolls |= {Roll("balance", game.dc(terrain.balance), game.me.acrobatics)}
        if terrain.slippery is not None:
            save = game.me.reflex if game.pathfinder else game.me.dexterity // 2 - 5
            rolls |= {Roll("slip", terrain.slippery, save)}
        if terrain.surface is Surface.CLIMB:
            usual = "trained" if game.pathfinder else None
            rolls |= athletics(game, "climb", game.dc(terrain.climb, usual))
        if terrain.surface is Surface.WATER:
            rolls |= athletics(game, "swim", game.dc(terrain.swim))
    return rolls


def paces(game, kind, rolls):
    """Each way to cross a square of this kind: whether on a speed for it, the speed, the rolls."""
    speed, own = game.speed, {"climb": game.climb_speed, "swim": game.swim_speed}.get(kind)
    if game.pathfinder and kind not in WALKED:
        speed = game.action_feet(kind, calm=all(roll.purpose != "swim" for roll in rolls))
    yield False, speed, rolls
    if own:
        yield True, own, unless_native(game, rolls)
