"""A creature's numbers."""

from collections.abc import Iterable, Mapping
from dataclasses import InitVar, dataclass, field, fields
from enum import auto
from operator import attrgetter
from typing import Any, NamedTuple

from gridsim.base.errors import CreatureError
from gridsim.base.limits import MAX_ALTITUDE, MAX_FEET, MAX_MODIFIER, MAX_TURNS
from gridsim.base.numbers import amount, whole_number
from gridsim.base.words import Word, did_you_mean, listed, printable
from gridsim.world.squares import Square

SIZES = ("tiny", "small", "medium", "large", "huge", "gargantuan")
SPEEDS = {"walk": "speed", "climb": "climb_speed", "swim": "swim_speed", "fly": "fly_speed"}
NEUTRAL = "neutral"  # the side of bystanders


class Holds(Word):
    """What a key's value is, which settles how it is checked, typed and written."""

    TEXT = auto()
    SQUARE = auto()
    SIZE = auto()
    FLAG = auto()
    FEET = auto()
    HEIGHT = auto()
    POUNDS = auto()
    SCORE = auto()
    COUNT = auto()
    MODIFIER = auto()
    ROUND = auto()


_RANGES = {
    Holds.FEET: (0, MAX_FEET),
    Holds.HEIGHT: (0, 1_000),
    Holds.POUNDS: (0, 1_000_000),
    Holds.COUNT: (0, 100_000),
    Holds.SCORE: (1, MAX_MODIFIER),
    Holds.MODIFIER: (-MAX_MODIFIER, MAX_MODIFIER),
    Holds.ROUND: (1, MAX_TURNS),
}


class Key(NamedTuple):
    """One of a creature's fields, as a map's text, the flags and the forms know it."""

    default: Any
    holds: Holds
    help: str  # a key with none has no flag
    spellings: tuple[str, ...]  # besides its name
    range: tuple[int, int] | None  # of a number


def _key(default: Any, holds: Holds, help: str = "", *spellings: str, most: int = 0) -> Any:
    key = Key(default, holds, help, spellings, (0, most) if most else _RANGES.get(holds))
    return field(default=default, metadata={"key": key})


class Shorthand(NamedTuple):
    """A trait's own name, which stands for some keys."""

    help: str
    means: Mapping[str, Any]


def _shorthand(help: str, **means: Any) -> Any:
    return field(default=None, metadata={"shorthand": Shorthand(help, means)})


@dataclass(frozen=True, kw_only=True, repr=False)
class Creature:
    """Whoever moves. Distances are feet, `load` is pounds, and skills are modifiers."""

    name: str = _key("", Holds.TEXT)
    at: Square | None = _key(None, Holds.SQUARE)  # its top left square, if it stands on a map
    side: str = _key(
        "", Holds.TEXT, "Whose side it is on, which makes allies and enemies.", "team", "faction"
    )
    secret: bool = _key(False, Holds.FLAG, "", "hidden")  # the players do not know it is there
    known: bool = _key(False, Holds.FLAG)  # the players' version shows it, whatever its side

    speed: int = _key(30, Holds.FEET, "Walking speed.", "walk", "move", "movement")
    climb_speed: int = _key(0, Holds.FEET, "Climb speed, if it has one.", "climb", "climbing")
    swim_speed: int = _key(0, Holds.FEET, "Swim speed, if it has one.", "swim", "swimming")
    fly_speed: int = _key(0, Holds.FEET, "Fly speed, if it has one.", "fly", "flying")
    strength: int = _key(10, Holds.SCORE, "Strength score, which sets jumps and load.", "str")
    dexterity: int = _key(10, Holds.SCORE, "Dexterity score.", "dex")
    acrobatics: int = _key(0, Holds.MODIFIER, "Acrobatics modifier.")
    athletics: int = _key(0, Holds.MODIFIER, "Athletics modifier.")
    load: float = _key(0, Holds.POUNDS, "Pounds carried.")
    encumbered: bool = _key(False, Holds.FLAG, "It is encumbered, whatever it carries.")
    height: float = _key(6, Holds.HEIGHT, "How tall it is.")
    size: str = _key("medium", Holds.SIZE, f"{listed(SIZES, 'or').capitalize()}.")
    prone: bool = _key(False, Holds.FLAG, "It starts lying down.")
    bonus_dash: bool = _key(False, Holds.FLAG, "It can Dash as a bonus action.")
    ignores_difficult: bool = _key(
        False, Holds.FLAG, "Difficult terrain does not slow it.", "ignores difficult terrain"
    )
    reach: int = _key(5, Holds.FEET, "Melee reach.", most=100)
    range: int = _key(0, Holds.FEET, "The range of its ranged attack.")
    proficiency: int = _key(2, Holds.MODIFIER, "Proficiency bonus.", "proficiency bonus")
    melee: bool = _key(False, Holds.FLAG, "It closes in, although it has a range.")

    altitude: int = _key(0, Holds.FEET, "How far above the ground it starts.", most=MAX_ALTITUDE)
    bonus_disengage: bool = _key(False, Holds.FLAG, "It can Disengage as a bonus action.")
    teleport: int = _key(0, Holds.FEET, "How far it can teleport, once.", most=500)
    aggressive: bool = _key(False, Holds.FLAG, "It has a bonus Dash when it makes for an enemy.")
    flyby: bool = _key(False, Holds.FLAG, "It provokes no attacks while it flies.")
    spider_climb: bool = _key(False, Holds.FLAG, "It climbs with no roll.")
    long_jump: int = _key(0, Holds.FEET, "The gap that it clears, if not its Strength.", most=200)
    high_jump: int = _key(0, Holds.FEET, "How high it jumps, if not by its Strength.", most=200)
    standing_leap: bool = _key(False, Holds.FLAG, "It jumps as far with no run-up.")
    no_hands: bool = _key(
        False, Holds.FLAG, "It opens no door, and needs a climb speed for a cliff."
    )
    dragging: bool = _key(False, Holds.FLAG, "It is dragging another creature.")
    incapacitated: bool = _key(False, Holds.FLAG, "It makes no opportunity attacks.")
    reacted: bool = _key(False, Holds.FLAG)  # its reaction is spent until its next turn
    swarm: bool = _key(False, Holds.FLAG, "It shares squares with others.")

    # Pathfinder's checks. A save's DC is 10 + its modifier.
    reflex: int = _key(0, Holds.MODIFIER, "Pathfinder: Reflex save.", "ref", "reflex save")
    fortitude: int = _key(
        0, Holds.MODIFIER, "Pathfinder: Fortitude save.", "fort", "fortitude save"
    )
    unarmed: int = _key(0, Holds.MODIFIER, "Pathfinder: unarmed attack modifier.")
    reaction: bool = _key(
        False,
        Holds.FLAG,
        "Pathfinder: it has Reactive Strike.",
        "attack of opportunity",
    )
    crowbar: bool = _key(False, Holds.FLAG, "Pathfinder: it has a crowbar.")

    # What it does when everyone moves. With none of these it attacks the enemy that it can soonest.
    attack: str = _key("", Holds.TEXT, "", "attacks")  # the one enemy, or side, that it goes for
    go: str = _key("", Holds.TEXT, "", "goes")  # the place that it makes for, and leaves by
    hold: bool = _key(False, Holds.FLAG, "", "holds")
    enters: int = _key(1, Holds.ROUND)

    # Kept for the GM, and not used.
    copied_from: str = _key("", Holds.TEXT)  # the stock creature that its numbers came from
    unmodelled: str = _key("", Holds.TEXT)  # ways of moving that it has and gridsim does not
    ac: int = _key(0, Holds.COUNT, "", "armor class", "armour class")
    hp: int = _key(0, Holds.COUNT, "", "hit points")
    level: int = _key(0, Holds.MODIFIER)
    note: str = _key("", Holds.TEXT)

    # Long-distance travel.
    role: str = _key("", Holds.TEXT)
    perception: int = _key(0, Holds.MODIFIER)
    history: int = _key(0, Holds.MODIFIER)
    initiative: int = _key(0, Holds.MODIFIER, "", "init")
    animal_handling: int = _key(0, Holds.MODIFIER)
    survival: int = _key(0, Holds.MODIFIER)
    nature: int = _key(0, Holds.MODIFIER)
    deception: int = _key(0, Holds.MODIFIER)
    investigation: int = _key(0, Holds.MODIFIER)
    intelligence: int = _key(0, Holds.MODIFIER, "", "int")

    # Arguments only: each sets its keys, and is not kept.
    cunning_action: InitVar[bool | None] = _shorthand(
        "It can Dash or Disengage as a bonus action.", bonus_dash=True, bonus_disengage=True
    )
    nimble_escape: InitVar[bool | None] = _shorthand(
        "The same as bonus disengage.", bonus_disengage=True
    )
    misty_step: InitVar[bool | None] = _shorthand("It can teleport 30 ft, once.", teleport=30)
    reactive_strike: InitVar[bool | None] = _shorthand("The same as reaction.", reaction=True)

    def __post_init__(self, *shorthands: bool | None) -> None:
        for (word, shorthand), given in zip(SHORTHANDS.items(), shorthands, strict=True):
            if given is not None and _checked(word, KEYS["prone"], given):
                for name, value in shorthand.means.items():
                    object.__setattr__(self, name, getattr(self, name) or value)
        for name, key in KEYS.items():
            if (value := getattr(self, name)) is not key.default:
                object.__setattr__(self, name, _checked(name, key, value))

    def __repr__(self) -> str:
        given = (f"{key}={value!r}" for key, value in self.unusual().items())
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
    def states(self) -> tuple[str, ...]:
        """What its token should say besides its name."""
        aloft = [f"{self.altitude} ft up"] * (self.altitude > 0)
        return (*aloft, *["prone"] * self.prone, *["incapacitated"] * self.incapacitated)

    @property
    def other_speeds(self) -> dict[str, int]:
        """Those that it has of "climb", "swim" and "fly"."""
        speeds = {gait: getattr(self, key) for gait, key in SPEEDS.items() if gait != "walk"}
        return {gait: feet for gait, feet in speeds.items() if feet}

    @property
    def strength_modifier(self) -> int:
        return modifier_of(self.strength)

    def unusual(self) -> dict[str, Any]:
        """The keys in which it differs from the default, with their values."""
        return {key: value for key, value in vars(self).items() if value != KEYS[key].default}

    def numbers(self) -> dict[str, Any]:
        """What a stat block gives: every key but its circumstances."""
        return {key: value for key, value in vars(self).items() if key not in _CIRCUMSTANCES}

    def sizes_above(self, other: "Creature") -> int:
        """How many sizes larger than the other it is; negative if smaller."""
        return SIZES.index(self.size) - SIZES.index(other.size)

    def opposes(self, other: "Creature") -> bool:
        """Those on different sides are enemies, unless one is neutral. No side counts as a side."""
        ours, theirs = self.side.casefold(), other.side.casefold()
        return ours != theirs and NEUTRAL not in (ours, theirs)


KEYS: dict[str, Key] = {each.name: each.metadata["key"] for each in fields(Creature)}
SHORTHANDS: dict[str, Shorthand] = {
    name: each.metadata["shorthand"]
    for name, each in Creature.__dataclass_fields__.items()
    if name not in KEYS
}
AIMS = ("attack", "go", "hold", "enters")
RECORDS = ("copied_from", "unmodelled", "ac", "hp", "level", "note")
_BESIDE_MOVEMENT = frozenset(
    {"name", "at", "side", "secret", "known", *AIMS, *RECORDS}
    | {"reach", "range", "melee", "reaction", "reacted", "incapacitated", "aggressive"}
    | {"proficiency", "fortitude", "unarmed", "initiative", "role", "perception", "history"}
    | {"animal_handling", "survival", "nature", "deception", "investigation", "intelligence"}
)
# The same for all creatures that move alike, which can share a graph.
movement_of = attrgetter(*(key for key in KEYS if key not in _BESIDE_MOVEMENT))
# All that matters to one who passes a creature or attacks it, besides where it is and `reacted`.
_FIGURE = ("side", "size", "height", "swarm", "reflex", "reach", "reaction", "incapacitated")
_CIRCUMSTANCES = frozenset(
    {"name", "at", "side", "secret", "known", "note", "role", "load", "encumbered", "crowbar"}
    | {"prone", "altitude", "dragging", "incapacitated", "reacted", *AIMS}
)


def figure_of(creature: Creature) -> Creature:
    """The same for all creatures that others cannot tell apart, wherever they stand."""
    return Creature(**{key: getattr(creature, key) for key in _FIGURE})


def modifier_of(score: int) -> int:
    return (score - 10) // 2


def spelt_out(given: Mapping[str, Any]) -> dict[str, Any]:
    """Keys in place of any shorthands. One that is off clears its keys, and a key beats both."""
    meant = {
        key: value if given[word] else KEYS[key].default
        for word in sorted(given.keys() & SHORTHANDS, key=given.__getitem__)
        for key, value in SHORTHANDS[word].means.items()
    }
    return meant | {key: value for key, value in given.items() if key not in SHORTHANDS}


def not_modelled(creatures: Iterable[Creature]) -> tuple[str, ...]:
    """For answers about these creatures: the ways of moving that are left out, a line each."""
    names: dict[str, dict[str, None]] = {}
    for each in creatures:
        if each.unmodelled:
            names.setdefault(each.unmodelled, {})[each.name or each.copied_from or "it"] = None
    return tuple(
        printable(f"Not modelled for {listed(who)}: {ways}.") for ways, who in names.items()
    )


def _checked(name: str, key: Key, value: Any) -> Any:
    if key.range:
        if type(value) is int and key.range[0] <= value <= key.range[1]:
            return value  # the usual case, kept quick
        check = amount if key.holds in (Holds.HEIGHT, Holds.POUNDS) else whole_number
        number = check(name.replace("_", " "), value, *key.range, CreatureError)
        return int(number) if number == int(number) else number
    if key.holds is Holds.FLAG and value not in (True, False):
        raise CreatureError(f"{name} must be True or False, not {value!r}.")
    if key.holds is Holds.TEXT and not isinstance(value, str):
        raise CreatureError(f"{name} must be text, not {value!r}.")
    if key.holds is not Holds.SIZE:
        return value
    if (size := str(value).strip().casefold()) not in SIZES:
        raise CreatureError(
            f'There is no size "{value!s:.60}".{did_you_mean(size, SIZES)} '
            f"The sizes are {listed(SIZES)}."
        )
    return size
