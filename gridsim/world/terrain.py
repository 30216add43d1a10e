"""What a square is made of."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal, NamedTuple

# A DC, or a rank or sample task in lower case ("trained", "rope") that the rules turn into one.
Difficulty = int | str

DOOR_STATES = ("open", "closed", "stuck", "locked")  # easiest first
IMPOSSIBLE = "impossible"
RANKS = ("untrained", "trained", "expert", "master", "legendary")

CoverGiven = Literal["half", "three-quarters"]


class Surface(StrEnum):
    """How a square bears a creature."""

    GROUND = "ground"
    WALL = "wall"
    WATER = "water"  # deep enough to swim
    CLIMB = "climb"
    AIR = "air"  # a chasm on the first floor, open air on the others


class Door(NamedTuple):
    """A door, filling a square or set in a thin wall."""

    state: Literal["open", "closed", "stuck", "locked"] = "closed"
    secret: bool = False
    force: Difficulty | None = None

    @property
    def shut(self) -> bool:
        return self.state != "open"

    def __str__(self) -> str:
        return f"{self.state} {'secret ' if self.secret else ''}door"


class Dice(NamedTuple):
    """An amount such as 2d6+1. A flat amount has no dice."""

    number: int = 0
    sides: int = 0
    bonus: int = 0

    @property
    def average(self) -> float:
        return max(0.0, self.number * (self.sides + 1) / 2 + self.bonus)

    def __str__(self) -> str:
        if not self.number:
            return str(self.bonus)
        return f"{self.number}d{self.sides}{f'{self.bonus:+}' if self.bonus else ''}"


@dataclass(frozen=True)
class Terrain:
    """One symbol of a map's legend."""

    symbol: str
    name: str
    surface: Surface = Surface.GROUND
    difficult: int = 0  # 1 is difficult, 2 greater difficult
    tricky: bool = False
    damage: Dice | None = None
    depth: int | None = None  # of water, snow or a chasm; a chasm with none is bottomless
    climb: Difficulty | None = None
    swim: Difficulty | None = None
    balance: Difficulty | None = None
    cliff: Difficulty | None = None  # of the cliff under this square; may be IMPOSSIBLE
    door: Door | None = None
    damage_type: str = ""
    cover: CoverGiven | None = None
    # How a legend line came by its meaning, which is no part of that meaning.
    by_name: bool = field(default=False, compare=False, repr=False)
    unknown: bool = field(default=False, compare=False, repr=False)  # so taken for open ground
    secret: bool = False
    slippery: int | None = None  # the DC of a save on entering, or it falls prone
    slow: int = 1  # feet of movement for each foot, where difficult terrain is worse than usual
    tall: bool = False  # as a wall of fire is: not to be jumped over
    obscured: bool = False  # as by fog: it is walked through, but not seen into or through
    transparent: bool = False  # of a wall
    # What the picture has in this square, if an area lies over it.
    beneath: "Terrain | None" = field(default=None, compare=False, repr=False)

    @property
    def shut(self) -> bool:
        """Whether the square is a door that is not open."""
        return self.door is not None and self.door.shut

    @property
    def is_pit(self) -> bool:
        """Whether it is a chasm with a floor. On an upper floor it is only open air."""
        return self.surface is Surface.AIR and self.depth is not None

    @property
    def bears(self) -> bool:
        """Whether it is neither wall nor air."""
        return self.surface not in (Surface.WALL, Surface.AIR)

    @property
    def blocks(self) -> bool:
        """Whether the square stops sight, flight and the cutting of its corners."""
        return self.surface is Surface.WALL or self.shut


BUILT_IN = (
    Terrain(".", "open ground"),
    Terrain("#", "wall", Surface.WALL),
    Terrain(":", "difficult terrain", difficult=1),
    Terrain("~", "deep water", Surface.WATER, depth=10),
    Terrain("w", "shallow water", difficult=1),
    Terrain("^", "climbing surface", Surface.CLIMB),
    Terrain("_", "chasm", Surface.AIR),
    Terrain("+", "closed door", door=Door()),
    Terrain("/", "open door", door=Door("open")),
)
