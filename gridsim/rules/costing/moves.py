"""A priced move: what the graph is made of, and what every explanation reads."""

from enum import auto
from typing import NamedTuple

from gridsim.base.words import Word
from gridsim.rules.dice.checks import Check, Purpose
from gridsim.rules.dice.damage import Wound
from gridsim.rules.falling import FallEnding
from gridsim.world.squares import SQUARE_FEET
from gridsim.world.terrain import Dice, Door, Terrain


class Kind(Word):
    """What a move is."""

    LEVEL = auto()
    UPHILL = auto()
    DOWNHILL = auto()
    CLIMB = auto()  # across a climbing surface
    CLIFF = auto()
    SWIM = auto()
    JUMP = auto()
    LEDGE = auto()
    DROP = auto()
    FLY = auto()
    LINK = auto()
    TELEPORT = auto()
    DISENGAGE = auto()
    DOOR = auto()  # opening one, apart from any step through it
    STAND = auto()
    ATTACK = auto()
    WAYPOINT = auto()
    END = auto()  # of a turn, or of an action
    PAUSE = auto()  # the end of an action in an ally's square
    BARRED = auto()


class Gait(Word):
    """How a move is made."""

    WALK = auto()
    RUSH = auto()
    CRAWL = auto()
    CLIMB = auto()
    SWIM = auto()
    BALANCE = auto()
    FLY = auto()
    JUMP = auto()
    STEP = auto()  # Pathfinder's careful 5 ft
    STAND = auto()
    TELEPORT = auto()
    DISENGAGE = auto()
    DOOR = auto()
    ATTACK = auto()


class Guard(NamedTuple):
    """An enemy to tumble through."""

    name: str
    dc: int


class Ground(NamedTuple):
    """A square as the mover meets it."""

    terrain: Terrain
    crowded: bool = False  # made difficult by a creature in it
    guard: Guard | None = None


class Way(NamedTuple):
    """One manner of making a move. A slope, say, can be walked, rushed or crawled."""

    gait: Gait
    feet: float
    speed: float  # the most that a turn (or an action) allows at this gait, before any Dash
    why: str
    stretch: tuple[Check, ...] = ()  # rolled once for a run of steps that all ask for them

    def without_saves(self) -> "Way":
        """For a creature that is down already, and so cannot slip."""
        return self._replace(stretch=(*(c for c in self.stretch if c.purpose is not Purpose.SLIP),))


class Move(NamedTuple):
    """An edge of the graph. With no ways, it cannot be made."""

    kind: Kind
    ways: tuple[Way, ...] = ()
    diagonals: int = 0  # those that count towards every second diagonal's extra cost...
    slant: int = SQUARE_FEET  # ...which is this
    rolls: tuple[Check, ...] = ()
    hazard: Dice = Dice()
    fall: Dice = Dice()
    landings: tuple[FallEnding, ...] = ()  # the ways that the fall can end
    door: Door | None = None
    force: Check | None = None  # to get that door open
    squares: int = 1  # of a jump, its landing included
    running: bool = False  # a jump that follows its run-up
    # A cliff or a link is `leads` pieces like `lead` and then this one. A turn may end between.
    lead: "Move | None" = None
    leads: int = 0
    wall: int = 0  # the feet of a thin wall that it goes up in all, or if negative down
    squeezed: bool = False

    @property
    def damage(self) -> float:
        """On average."""
        return self.hazard.average + self.fall.average

    @property
    def endings(self) -> tuple[FallEnding, ...]:
        """The ways that making it can hurt, with their chances."""
        hazard = Wound(self.hazard)
        return tuple(each._replace(hazard=hazard) for each in self.landings or (FallEnding(),))

    @property
    def expected_damage(self) -> float:
        """Less than `damage` where a roll may soften the fall."""
        return sum(each.chance * each.damage for each in self.endings)

    @property
    def fells(self) -> bool:
        """Whether it leaves the creature prone."""
        return self.fall.average > 0


# Every graph's list of moves begins with these. All but the first are made on the spot.
BARRED, END_LEG, PAUSE, STAND, DISENGAGE, PASS_WAYPOINT = RESERVED = (
    Move(Kind.BARRED),
    Move(Kind.END),
    Move(Kind.PAUSE),
    Move(Kind.STAND),
    Move(Kind.DISENGAGE),
    Move(Kind.WAYPOINT),
)
END_PIECE, PAUSE_PIECE, STAND_PIECE, DISENGAGE_PIECE = range(1, 5)  # their numbers

# Ends a journey by taking the turn's action, or one of its actions. No map's own graph has it.
ATTACK = Move(Kind.ATTACK, (Way(Gait.ATTACK, 0, 0, "attacking"),))
