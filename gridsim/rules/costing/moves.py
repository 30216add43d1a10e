"""A priced move: what the graph is made of, and what every explanation reads."""

from typing import NamedTuple

from gridsim.rules.dice.checks import Check
from gridsim.world.creature import Creature
from gridsim.world.terrain import Dice, Door, Terrain


class Ground(NamedTuple):
    """A square as the mover meets it."""

    terrain: Terrain
    crowded: bool = False  # made difficult by a creature in it
    guard: Creature | None = None  # an enemy to tumble through


class Way(NamedTuple):
    """One manner of making a move. A slope, say, can be walked, rushed or crawled."""

    gait: str  # walk, rush, crawl, climb, swim, balance, fly, jump, step or stand
    feet: float
    speed: float  # the most that a turn (or an action) allows at this gait, before any Dash
    why: str
    stretch: tuple[Check, ...] = ()  # rolled once for a run of steps that all ask for them


class Move(NamedTuple):
    """An edge of the graph. With no ways, it cannot be made."""

    kind: str
    ways: tuple[Way, ...] = ()
    diagonals: int = 0  # those that count towards every second diagonal's extra cost
    rolls: tuple[Check, ...] = ()
    hazard: Dice = Dice()
    fall: Dice = Dice()
    door: Door | None = None
    force: Check | None = None  # to get that door open
    running: bool = False  # a jump that follows its run-up
    # A cliff or a link is `leads` pieces like `lead` and then this one. A turn may end between.
    lead: "Move | None" = None
    leads: int = 0

    @property
    def damage(self) -> float:
        """On average."""
        return self.hazard.average + self.fall.average

    @property
    def fells(self) -> bool:
        """Whether it leaves the creature prone."""
        return self.fall.average > 0


# Every graph's list of moves begins with these. All but the first are made on the spot.
BARRED, END_LEG, STAND, PASS_WAYPOINT = RESERVED = (
    Move("barred"),
    Move("end"),
    Move("stand"),
    Move("waypoint"),
)

# Ends a journey by taking the turn's action, or one of its actions. No map's own graph has it.
ATTACK = Move("attack", (Way("attack", 0, 0, "attacking"),))
