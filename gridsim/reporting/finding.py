"""What every part of a report can do."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from typing import Any, ClassVar, NamedTuple

from gridsim.base.words import listed, printable
from gridsim.reporting.area import Area

_MOST_NAMES = 5


class Weight(IntEnum):
    """How much a remark matters. The report leads with the first few in this order."""

    BROKEN = 0  # the fight cannot happen as drawn
    WARNING = 1
    PACE = 2
    GROUND = 3
    DANGER = 4
    DETAIL = 5


class Lead(NamedTuple):
    weight: Weight
    sentence: str


class Table(NamedTuple):
    """Words in rows, ready to show."""

    heads: Sequence[str]
    rows: Sequence[Sequence[str]]
    caption: str = ""


class Fact(NamedTuple):
    """One thing that a comparison can find changed."""

    words: str
    area: Area | None = None


class Finding(ABC):
    """One question about an encounter, answered."""

    key: ClassVar[str]
    title: ClassVar[str]
    about: ClassVar[str]  # what it measures, in a sentence

    def __repr__(self) -> str:
        return printable(f"<{type(self).__name__}: {' '.join(self.lines())}>")

    @abstractmethod
    def __bool__(self) -> bool:
        """Whether anything was found. If not, `lines` is one line."""

    @abstractmethod
    def lines(self) -> list[str]:
        """The answer in sentences."""

    def tables(self) -> list[Table]:
        return []

    @abstractmethod
    def leads(self) -> Iterator[Lead]:
        """What might deserve a place at the head of the report."""

    @abstractmethod
    def facts(self) -> dict[str, Fact]:
        """By what each is about."""

    @abstractmethod
    def to_dict(self) -> dict[str, Any]:
        """Its keys of the report's plain data."""


def named(names: Iterable[str]) -> str:
    """Names as in a sentence. Of a crowd, only the first few."""
    every = list(dict.fromkeys(names))
    if len(every) > _MOST_NAMES + 1:
        every[_MOST_NAMES:] = [f"{len(every) - _MOST_NAMES} others"]
    return listed(every)


def verb(subjects: Sequence[object], one: str, many: str) -> str:
    return one if len(subjects) == 1 else many


def odds(chance: float) -> str:
    """A chance in whole percent, never rounded into a certainty or an impossibility."""
    if chance < 0.005:
        return "under 1%"
    return f"{100 if chance == 1 else min(round(100 * chance), 99)}%"


def the_side(side: str) -> str:
    """A side as in a sentence: "the party", but "us", "Red" and "team 2" as they are."""
    common = side.isalpha() and side.islower() and len(side) > 1 and side not in ("us", "them")
    return f"the {side}" if common else side or "those with no side"


def sentence(words: str) -> str:
    return f"{words[:1].upper()}{words[1:]}."
