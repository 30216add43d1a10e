"""A creature's numbers."""

from dataclasses import dataclass
from numbers import Real

from gridsim.base.errors import CreatureError
from gridsim.base.limits import MAX_FEET, MAX_MODIFIER
from gridsim.base.words import did_you_mean, listed
from gridsim.world.squares import Square

SIZES = ("tiny", "small", "medium", "large", "huge", "gargantuan")

TRAVEL_SKILLS = (
    "perception",
    "history",
    "initiative",
    "animal_handling",
    "survival",
    "nature",
    "deception",
    "investigation",
    "intelligence",
)
MODIFIERS = (
    "acrobatics",
    "athletics",
    "reflex",
    "fortitude",
    "unarmed",
    "proficiency",
    *TRAVEL_SKILLS,
)
FLAGS = ("encumbered", "prone", "bonus_dash", "ignores_difficult", "reaction", "crowbar")

# The least and the most that each number may be.
RANGES = {
    **dict.fromkeys(("speed", "climb_speed", "swim_speed", "fly_speed", "range"), (0, MAX_FEET)),
    **dict.fromkeys(("strength", "dexterity"), (1, MAX_MODIFIER)),
    **dict.fromkeys(MODIFIERS, (-MAX_MODIFIER, MAX_MODIFIER)),
    "load": (0, 1_000_000),
    "height": (0, 1_000),
    "reach": (0, 100),
}
FRACTIONAL = ("load", "height")


@dataclass(frozen=True, kw_only=True, repr=False)
class Creature:
    """Whoever moves. Distances are feet, `load` is pounds, and skills are modifiers."""

    name: str = ""
    at: Square | None = None  # its top left square, if it stands on a map
    side: str = ""

    speed: int = 30
    climb_speed: int = 0
    swim_speed: int = 0
    fly_speed: int = 0
    strength: int = 10
    dexterity: int = 10
    acrobatics: int = 0
    athletics: int = 0
    load: float = 0
    encumbered: bool = False
    height: float = 6
    size: str = "medium"
    prone: bool = False
    bonus_dash: bool = False
    ignores_difficult: bool = False
    reach: int = 5
    range: int = 0  # of its ranged attack, if it has one
    proficiency: int = 2

    # Pathfinder's checks. A save's DC is 10 + its modifier.
    reflex: int = 0
    fortitude: int = 0
    unarmed: int = 0
    reaction: bool = False  # it makes opportunity attacks
    crowbar: bool = False

    # Long-distance travel.
    role: str = ""
    perception: int = 0
    history: int = 0
    initiative: int = 0
    animal_handling: int = 0
    survival: int = 0
    nature: int = 0
    deception: int = 0
    investigation: int = 0
    intelligence: int = 0

    def __post_init__(self) -> None:
        for key in RANGES:
            object.__setattr__(self, key, _checked_number(key, getattr(self, key)))
        for key in FLAGS:
            if getattr(self, key) not in (True, False):
                raise CreatureError(f"{key} must be True or False, not {getattr(self, key)!r}.")
        for key in ("name", "side", "role"):
            if not isinstance(getattr(self, key), str):
                raise CreatureError(f"{key} must be text, not {getattr(self, key)!r}.")
        size = str(self.size).strip().casefold()
        if size not in SIZES:
            raise CreatureError(
                f'There is no size "{self.size}".{did_you_mean(size, SIZES)} '
                f"The sizes are {listed(SIZES)}."
            )
        object.__setattr__(self, "size", size)

    def __repr__(self) -> str:
        defaults = vars(Creature())
        given = (f"{key}={value!r}" for key, value in vars(self).items() if value != defaults[key])
        return f"Creature({', '.join(given)})"

    @property
    def span(self) -> int:
        """How many squares across it is."""
        return max(1, SIZES.index(self.size) - 1)

    @property
    def squares(self) -> tuple[Square, ...]:
        """The squares it fills on its map."""
        if self.at is None:
            return ()
        row, column, floor = self.at
        across = range(self.span)
        return tuple(
            Square(row + down, column + right, floor) for down in across for right in across
        )

    @property
    def strength_modifier(self) -> int:
        return (self.strength - 10) // 2

    def sizes_above(self, other: "Creature") -> int:
        """How many sizes larger than the other it is; negative if smaller."""
        return SIZES.index(self.size) - SIZES.index(other.size)

    def opposes(self, other: "Creature") -> bool:
        """Creatures on different sides are enemies. Those with no side are a side of their own."""
        return self.side.casefold() != other.side.casefold()


def _checked_number(key: str, value: object) -> float:
    least, most = RANGES[key]
    word = key.replace("_", " ")
    if isinstance(value, bool) or not isinstance(value, Real):
        raise CreatureError(f"{word} must be a number, not {value!r}.")
    if not (value <= most and not value < least):
        raise CreatureError(f"{word} must be from {least} to {most:,}, not {value}.")
    number = float(value)
    if number.is_integer():
        return int(number)
    if key not in FRACTIONAL:
        raise CreatureError(f"{word} must be a whole number, not {value}.")
    return number
