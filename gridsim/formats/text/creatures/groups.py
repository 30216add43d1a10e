"""Several creatures on one line: `Goblin x3: at S16 S17 K8`, or `3 goblins: ...`."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from gridsim.base.errors import MapError
from gridsim.base.words import counted
from gridsim.formats.text.syntax.errors import quoted
from gridsim.world.squares import Square, split_square_name

Locate = Callable[[str], Square | None]

_GROUP = re.compile(r"(.*\S)(?: \(?x|\s?\(?\u00d7) ?([0-9]{1,4})\)?", re.IGNORECASE)
_COUNT_FIRST = re.compile(r"([0-9]{1,4})(?: ?[x\u00d7] (.+)| (\D+(?:s|men)))", re.IGNORECASE)
_PLAIN_PLURAL = re.compile(r"(?<=[b-df-hj-np-rtv-z])s$")  # any other is left as it was typed


class Group(NamedTuple):
    name: str
    size: int


def group_of(name: str) -> Group | None:
    if match := _GROUP.fullmatch(name):
        return Group(match[1], int(match[2]))
    match = _COUNT_FIRST.fullmatch(name)
    return Group(match[2] or _PLAIN_PLURAL.sub("", match[3]), int(match[1])) if match else None


def with_squares_joined(items: list[str], is_key: Callable[[str], object]) -> list[str]:
    """A group's items, with "at A1, B1" as one, and "at" before squares that come first."""
    joined: list[str] = []
    for item in items:
        squares = not is_key(item) and all(map(split_square_name, _words(item)))
        if squares and joined and joined[-1].lower().startswith("at "):
            joined[-1] += f" {item}"
        else:
            joined.append(f"at {item}" if squares and not joined else item)
    return joined


def squares_of(group: Group, at: str, locate: Locate) -> list[Square | None] | None:
    """Where each one stands. None if the line has one square at most, and so is one creature."""
    words = _words(at)
    if len(words) < 2:
        return None
    with suppress(MapError):
        # A place's name may have spaces. A party file has no places to tell by.
        if locate(at) or not all(map(split_square_name, words)):
            return None
    if len(words) != group.size:
        raise MapError(
            f"{quoted(group.name)} x{group.size} needs {counted(group.size, 'square')} after "
            f'"at", with spaces between, and has {len(words)}.'
        )
    return list(map(locate, words))


def check_alone(items: list[str], is_key: Callable[[str], object], locate: Locate) -> None:
    """Refuse a line that has several squares, and no count."""
    for item in with_squares_joined(items, is_key):
        words = _words(item[3:]) if item.lower().startswith("at ") else []
        if len(words) > 1 and not any(map(is_key, words)) and all(map(split_square_name, words)):
            with suppress(MapError):  # unless they are a place's name
                locate(item[3:])
                return
            raise MapError(
                f'That is {len(words)} squares. For several alike, write a count, as in "Goblin '
                'x2: at B2 C2". For a big one, give only its top left square.'
            )


def _words(text: str) -> list[str]:
    return [word for word in text.split() if word.lower() not in ("and", "&")]
