"""Readers of single values: numbers with their units, flags, DCs, dice and doors."""

import re
from collections.abc import Sequence
from typing import Any

from gridsim.base.errors import LimitError, MapError
from gridsim.base.limits import MAX_DICE, MAX_DIE_SIDES, MAX_FEET, MAX_HEIGHT, MAX_MODIFIER
from gridsim.base.numbers import FEET_UNIT, plain, typed_number, whole_number
from gridsim.base.words import did_you_mean, listed
from gridsim.formats.text.syntax.errors import quoted, unknown
from gridsim.formats.text.syntax.escapes import unescape
from gridsim.formats.text.syntax.items import Reader, spoken
from gridsim.world.squares import COMPASS
from gridsim.world.tasks import RANK_OF, TASKS
from gridsim.world.terrain import DOOR_STATES, IMPOSSIBLE, RANKS, Dice, Difficulty, Door

SEMICOLONS = " Put commas between items, and not semicolons."
SIDES = COMPASS[::2]  # of a square

_YES, _NO = ("", "yes", "true", "on"), ("no", "false", "off", "none")

# A door may be written "door stuck", "stuck door" or "door, stuck".
DOOR_WORDS = (*DOOR_STATES, "secret")


def number(key: str, text: str, unit: str = "", example: str = "5") -> int | float:
    """A number, followed or not by a unit that matches the pattern."""
    value = typed_number(text, unit)
    if value is None:
        raise needs(key, text, f"a number, such as {example}")
    return value


def whole(key: str, value: float, least: int, most: int) -> int:
    error = LimitError if abs(value) > most else MapError
    return whole_number(spoken(key), value, least, most, error)


def feet(key: str, text: str) -> int:
    return whole(key, number(key, text, FEET_UNIT, "10 or 10 ft"), 0, MAX_FEET)


def height(text: str) -> int:
    key = "A height"
    return whole(key, number(key, text, FEET_UNIT, "10 or -5"), -MAX_HEIGHT, MAX_HEIGHT)


def spelt(key: str, text: str) -> str:
    """Any text, with its escapes still spelt out."""
    if not text:
        raise MapError(f"{spoken(key)} needs something after it.")
    return text


def words(key: str, text: str) -> str:
    return unescape(spelt(key, text))


def flag(key: str, text: str) -> bool:
    if plain(text) not in _YES + _NO:
        raise MapError(
            f"{spoken(key)} stands alone, or takes yes or no, not {quoted(text)}. "
            "Is a comma missing?"
        )
    return plain(text) in _YES


def one_of(noun: str, choices: Sequence[str]) -> Reader:
    def read(key: str, text: str) -> str:
        if plain(text) not in choices:
            raise unknown(noun, text, choices)
        return plain(text)

    return read


def difficulty(key: str, text: str) -> Difficulty:
    """A DC, a rank, or one of the sample tasks of the check that the key names."""
    word = plain(text)
    if match := re.fullmatch(r"(?:dc ?)?([+-]?[0-9]{1,15})", word):
        return whole(f"The {key} DC", int(match[1]), 0, MAX_MODIFIER)
    tasks = TASKS.get("climb" if key == "cliff" else key, RANK_OF)
    choices = [*RANKS, *tasks, "none", *([IMPOSSIBLE] if key == "cliff" else [])]
    word = word.replace("_", " ")
    if word in choices:
        return word
    error = needs(key, text, "a DC such as 15, a rank or a sample task")
    known = f" The ranks are {listed(RANKS)}."
    known += f" The tasks are {listed(tasks)}." * (key != "balance")
    raise MapError(f"{error}{did_you_mean(word, choices) or known}")


def dice(key: str, text: str) -> Dice:
    word = plain(text)
    if re.fullmatch(r"-?[0-9]{1,15}", word):
        return Dice(bonus=whole(key, int(word), 0, MAX_FEET))
    match = re.fullmatch(r"([0-9]{0,15}) ?d ?([0-9]{1,15})(?: ?([+-] ?[0-9]{1,15}))?", word)
    if not match:
        raise needs(key, text, "just dice or a number, such as 2d6+1 or 5")
    return Dice(
        whole("The number of dice", int(match[1] or 1), 1, MAX_DICE),
        whole("A die's sides", int(match[2]), 1, MAX_DIE_SIDES),
        whole("The bonus", int((match[3] or "0").replace(" ", "")), -MAX_FEET, MAX_FEET),
    )


def door_words(key: str, text: str) -> set[str]:
    """All that an item such as "door stuck secret" or "secret door" says of a door."""
    said = {key, *plain(text).split()}
    if strange := said - {"door", "and", *DOOR_WORDS}:
        if dc := next(filter(str.isdecimal, sorted(strange)), None):
            raise MapError(
                f'A door\'s DC is an item of its own, as in "door stuck, force {dc[:9]}".'
            )
        raise unknown("kind of door", min(strange), DOOR_WORDS)
    return said


DOOR_KEYS: dict[str, Reader] = {
    **dict.fromkeys(("door", *DOOR_WORDS), door_words),
    "force": difficulty,
}


def take_door(values: dict[str, Any], like: Door | None = None) -> Door | None:
    """Remove the DOOR_KEYS from a line's values, and give the door that they describe."""
    force = values.pop("force", None)
    said = {word for key in ("door", *DOOR_WORDS) for word in values.pop(key, ())}
    if not said and force is None:
        return like
    states: list[Any] = [state for state in DOOR_STATES if state in said]
    if "open" in states[:-1]:
        raise MapError(f"A door cannot be {listed(states)} at once. Keep one.")
    unsaid = (like or Door()).state if force is None else "stuck"
    return Door(states[-1] if states else unsaid, "secret" in said, force)


def needs(key: str, text: str, what: str) -> MapError:
    typed = f", not {quoted(text)}" if text else ""
    return MapError(f"{spoken(key)} needs {what}{typed}.{SEMICOLONS * (';' in text)}")
