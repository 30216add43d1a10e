"""The [creatures] section of a map or a party file."""

import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from gridsim.base.errors import MapError
from gridsim.formats.text import values
from gridsim.formats.text.errors import blaming, quoted
from gridsim.formats.text.items import Keys, split_items, spoken
from gridsim.formats.text.sections import Names, Section
from gridsim.world.creature import FLAGS, MODIFIERS, RANGES, SIZES, Creature
from gridsim.world.squares import Square

_DISTANCES = ("speed", "climb_speed", "swim_speed", "fly_speed", "reach", "range")

# The space where a comma is missing, in "side party speed 25".
RUNS_ON = re.compile(
    rf" (?=(?:{'|'.join(map(spoken, RANGES))}) ?[+-]?[0-9]|at [a-z]{{1,3}}[0-9]"
    rf"|size (?:{'|'.join(SIZES)}))",
    re.IGNORECASE,
)

_FEET_AND_INCHES = re.compile(
    rf"(?:([0-9]{{1,9}}) ?{values.FEET}[ -]?)?([0-9]{{1,9}}(?:\.[0-9]{{1,9}})?) ?"
    r"(\"|''|in\.?|inch|inches)?"
)
_LEAST_SCORE = 8  # a bare Intelligence from here up is likelier a score than a modifier


class Stated(NamedTuple):
    """A creature, and what its line says outright."""

    line: int
    creature: Creature
    keys: frozenset[str]


def _label(key: str, text: str) -> str:
    if match := RUNS_ON.search(text):
        raise MapError(f"Put a comma before {quoted(text[match.end() :])}.")
    return values.words(key, text)


def _distance(key: str, text: str) -> float:
    return values.number(key, text, values.FEET, "30 or 30 ft")


def _pounds(key: str, text: str) -> float:
    return values.number(key, text, r"lbs?\.?|pounds?", "60 or 60 lb")


def _height(key: str, text: str) -> float:
    match = _FEET_AND_INCHES.fullmatch(values.plain(text))
    if match and (match[1] or match[3]):
        return int(match[1] or 0) + float(match[2]) / 12
    return values.number(key, text, values.FEET, "5.5 ft or 5'6\"")


def _score(key: str, text: str) -> float:
    if values.plain(text).startswith(("+", "-")):
        raise MapError(f"{key} is the score, such as 16, and not the modifier {text[:20]}.")
    return values.number(key, text, r"\([+-]?[0-9]+\)", "16")


def _modifier(key: str, text: str) -> float:
    word = values.plain(text)
    if key in ("reflex", "fortitude", "perception") and word.startswith("dc"):
        return values.number(key, word[2:].lstrip(" :="), example="dc 15") - 10
    modifier = values.number(key, text, example="+3")
    if key == "intelligence" and modifier >= _LEAST_SCORE and not word.startswith("+"):
        raise MapError(
            f'intelligence is the modifier. For a score of {modifier}, write "intelligence '
            f'{(modifier - 10) // 2:+}". If it is the modifier, write +{modifier}.'
        )
    return modifier


_KEYS = Keys(
    {
        "at": values.spelt,
        **dict.fromkeys(("side", "role", "size"), _label),
        **dict.fromkeys(_DISTANCES, _distance),
        **dict.fromkeys(("strength", "dexterity"), _score),
        **dict.fromkeys(MODIFIERS, _modifier),
        **dict.fromkeys(FLAGS, values.flag),
        "load": _pounds,
        "height": _height,
    },
    {
        **{size: f"size {size}" for size in SIZES},
        **{way: f"{way}_speed" for way in ("climb", "swim", "fly")},
        **{f"{save} save": save for save in ("reflex", "fortitude")},
        **{key[:3]: key for key in ("strength", "dexterity", "intelligence", "reflex")},
        "fort": "fortitude",
        "walk": "speed",
        "ignores difficult terrain": "ignores_difficult",
        "proficiency bonus": "proficiency",
    },
)


def read_creatures(
    section: Section, names: Names, locate: Callable[[str], Square | None]
) -> Iterator[Stated]:
    for entry in section.entries():
        with blaming(entry.line):
            name = names.claim(entry)
            stated: dict[str, Any] = _KEYS.read(split_items(entry.value))
            if "at" in stated:
                stated["at"] = locate(stated["at"])
            creature = Creature(name=name, **stated)
        yield Stated(entry.line, creature, frozenset(stated))


def creature_items(creature: Creature) -> Iterator[tuple[str, object]]:
    """The keys, as typed, and the values in which a creature differs from the default."""
    default = vars(Creature())
    for key, value in vars(creature).items():
        if key != "name" and value != default[key]:
            yield spoken(key), f"{value:+}" if key in MODIFIERS else value
