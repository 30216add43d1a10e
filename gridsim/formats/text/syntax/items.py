"""The items of a line: `key value` or a lone flag, between commas."""

import re
from collections.abc import Callable, Iterable, Mapping
from itertools import islice, product
from typing import Any

from gridsim.base.errors import MapError
from gridsim.base.words import did_you_mean, listed
from gridsim.formats.text.syntax.errors import quoted

# Takes a key and the text after it, and gives the value.
Reader = Callable[[str, str], Any]

COMMA = re.compile(r"(?<![0-9]),|,(?![0-9]{3}\b)")  # but not the one in 1,200
_MOST_FAULTS = 8  # told of one line
_MOST_KEYS = 25  # that a message lists
_JOINT = re.compile(r"[\s_-]+")
_LETTERS = re.compile(r"[^\W\d]+")
_MOST_WORDS = 4  # in a key
_VALUE = re.compile(r"\s*+(?:[:=]\s*+(?=.))?(.*)")
_WORDS = re.compile(r"[^\W\d]++(?: [^\W\d]++)?")


def split_items(text: str) -> list[str]:
    return [item for piece in COMMA.split(text) if (item := piece.strip())]


class Keys:
    """The keys that one kind of line takes, and how to read each one's value."""

    def __init__(
        self, readers: Mapping[str, Reader], aliases: Mapping[str, str] | None = None
    ) -> None:
        """An alias is another spelling of a key, or of a whole item ("small": "size small")."""
        self.readers = readers
        spellings = {key: key for key in readers} | dict(aliases or {})
        self._meanings = {
            way: meaning for words, meaning in spellings.items() for way in _run_together(words)
        }

    def split(self, item: str) -> tuple[str, str] | None:
        """An item's key and the text of its value, if it starts with a key."""
        for word in reversed(list(islice(_LETTERS.finditer(item), _MOST_WORDS))):
            meaning = self._meanings.get(_JOINT.sub(" ", item[: word.end()]).lower())
            if meaning and (value := _VALUE.fullmatch(item, word.end())):
                key, _, implied = meaning.partition(" ")
                return key, f"{implied} {value[1]}".strip()
        return None

    def read(self, items: Iterable[str]) -> dict[str, Any]:
        """Each item's value, by its key."""
        values: dict[str, Any] = {}
        faults: list[str] = []
        for item in items:
            try:
                parts = self.split(item)
                if not parts:
                    raise self._unknown(item, first=not faults)
                key, text = parts
                if key in values:
                    raise MapError(f"{spoken(key)} is given twice. Remove one of them.")
                values[key] = self.readers[key](key, text)
            except MapError as error:
                faults.append(str(error))
                if len(faults) == _MOST_FAULTS:
                    break
        if faults:
            raise MapError("\n  ".join(faults))
        return values

    def _unknown(self, item: str, first: bool) -> MapError:
        known = [spoken(key) for key in self.readers]
        words = match[0] if (match := _WORDS.match(item)) else item
        shown = known[:_MOST_KEYS] + ["others in the manual"] * (len(known) > _MOST_KEYS)
        hint = (
            did_you_mean(words, known)
            or did_you_mean(words.split()[0], known)
            or f" The keys here are {listed(shown)}." * first
        )
        note = " A note of your own goes after //." * first
        return MapError(f"{quoted(item)} has no known key.{hint}{note}")


def spoken(key: str) -> str:
    return key.replace("_", " ")


def _run_together(key: str) -> list[str]:
    """A key's words with and without each space between them."""
    first, *rest = _JOINT.split(key.lower())
    return ["".join((first, *way)) for way in product(*((word, f" {word}") for word in rest))]
