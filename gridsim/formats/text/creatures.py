"""The [creatures] section of a map or a party file."""

import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from gridsim.base.errors import MapError
from gridsim.base.numbers import FEET_UNIT, POUNDS_UNIT, plain
from gridsim.formats.text import values
from gridsim.formats.text.errors import errors_on_line, quoted
from gridsim.formats.text.items import Keys, split_items, spoken
from gridsim.formats.text.secrecy import with_secrecy
from gridsim.formats.text.sections import Names, Section
from gridsim.world.creature import KEYS, SIZES, Creature, Holds
from gridsim.world.secrets import says_secret
from gridsim.world.squares import Square, split_square_name

_NUMBERS = [spoken(name) for name, key in KEYS.items() if key.range]

# The space where a comma is missing, in "side party speed 25".
RUNS_ON = re.compile(
    rf" (?=(?:{'|'.join(_NUMBERS)}) ?[+-]?[0-9]|at [a-z]{{1,3}}[0-9]"
    rf"|size (?:{'|'.join(SIZES)}))",
    re.IGNORECASE,
)

_FEET_AND_INCHES = re.compile(
    rf"(?:([0-9]{{1,9}}) ?{FEET_UNIT}[ -]?)?([0-9]{{1,9}}(?:\.[0-9]{{1,9}})?) ?"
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
    return values.number(key, text, FEET_UNIT, "30 or 30 ft")


def _pounds(key: str, text: str) -> float:
    return values.number(key, text, POUNDS_UNIT, "60 or 60 lb")


def _height(key: str, text: str) -> float:
    match = _FEET_AND_INCHES.fullmatch(plain(text))
    if match and (match[1] or match[3]):
        return int(match[1] or 0) + float(match[2]) / 12
    return values.number(key, text, FEET_UNIT, "5.5 ft or 5'6\"")


def _score(key: str, text: str) -> float:
    if plain(text).startswith(("+", "-")):
        raise MapError(f"{key} is the score, such as 16, and not the modifier {text[:20]}.")
    return values.number(key, text, r"\([+-]?[0-9]+\)", "16")


def _modifier(key: str, text: str) -> float:
    word = plain(text)
    if key in ("reflex", "fortitude", "perception") and word.startswith("dc"):
        return values.number(key, word[2:].lstrip(" :="), example="dc 15") - 10
    modifier = values.number(key, text, example="+3")
    if key == "intelligence" and modifier >= _LEAST_SCORE and not word.startswith("+"):
        raise MapError(
            f'intelligence is the modifier. For a score of {modifier}, write "intelligence '
            f'{(modifier - 10) // 2:+}". If it is the modifier, write +{modifier}.'
        )
    return modifier


_READERS = {
    Holds.TEXT: _label,
    Holds.SQUARE: values.spelt,
    Holds.SIZE: _label,
    Holds.FLAG: values.flag,
    Holds.FEET: _distance,
    Holds.HEIGHT: _height,
    Holds.POUNDS: _pounds,
    Holds.SCORE: _score,
    Holds.COUNT: _score,
    Holds.MODIFIER: _modifier,
}
_KEYS = Keys(
    {name: _READERS[key.holds] for name, key in KEYS.items() if name != "name"},
    {spelling: name for name, key in KEYS.items() for spelling in key.spellings}
    | {size: f"size {size}" for size in SIZES},
)


def read_creatures(
    section: Section, names: Names, locate: Callable[[str], Square | None]
) -> Iterator[Stated]:
    for entry in section.entries():
        with errors_on_line(entry.line):
            name = names.claim(entry)
            stated: dict[str, Any] = _KEYS.read(_with_at(split_items(entry.value)))
            if "at" in stated:
                stated["at"] = locate(stated["at"])
            creature = Creature(name=name, **with_secrecy(stated, says_secret(name)))
        yield Stated(entry.line, creature, frozenset(stated))


def _with_at(items: list[str]) -> list[str]:
    """A square that comes first needs no key, as in "Goblin: A1"."""
    if items and split_square_name(items[0]) and not _KEYS.split(items[0]):
        return [f"at {items[0]}", *items[1:]]
    return items


def creature_items(creature: Creature) -> Iterator[tuple[str, object]]:
    """The keys, as typed, and the values in which a creature differs from the default."""
    for key, value in creature.unusual().items():
        if key != "name":
            yield spoken(key), f"{value:+}" if KEYS[key].holds is Holds.MODIFIER else value
