"""What every part of a report can do."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence, Set
from enum import IntEnum, auto
from typing import Any, ClassVar, NamedTuple, Self

from gridsim.base.words import few, printable


class Weight(IntEnum):
    """How much a remark matters. The report opens with the first few in this order."""

    BROKEN = auto()  # the fight cannot happen as drawn
    PACE = auto()
    IDLE = auto()
    DANGER = auto()
    GROUND = auto()
    DETAIL = auto()


class Lead(NamedTuple):
    """Something that a GM would act on, and that is true when both sides move."""

    weight: Weight
    sentence: str


class Table(NamedTuple):
    """Words in rows, ready to show."""

    heads: Sequence[str]
    rows: Sequence[Sequence[str]]
    caption: str = ""


class Difference(NamedTuple):
    """One fact that is not the same in two reports."""

    subject: str
    before: str
    after: str
    size: float = 0  # how much it matters, where 1 is a round of one creature's play
    sentence: str = ""


class Finding(ABC):
    """One question about an encounter, answered."""

    key: ClassVar[str]
    title: ClassVar[str]
    about: ClassVar[str] = ""  # what it takes for granted, if its words do not say

    def __repr__(self) -> str:
        return printable(f"<{type(self).__name__}: {' '.join(self.lines())}>")

    @abstractmethod
    def __bool__(self) -> bool:
        """Whether anything was found. If not, `lines` says so."""

    @property
    def matters(self) -> bool:
        """Whether it is shown without being asked for by name."""
        return bool(self)

    @abstractmethod
    def lines(self) -> list[str]:
        """The answer in sentences."""

    def tables(self) -> list[Table]:
        return []

    def leads(self) -> Iterable[Lead]:
        """What might deserve a place at the head of the report."""
        return ()

    @abstractmethod
    def differences(self, after: Self, both: Set[str]) -> Iterator[Difference]:
        """In its figures and squares, never its words. `both` names those who are on both maps."""

    @abstractmethod
    def to_dict(self) -> dict[str, Any]:
        """Its keys of the report's plain data."""


def named(names: Iterable[str], last: str = "and", most: int = 5) -> str:
    """Names as in a sentence. Of a crowd, only the first few."""
    return few(dict.fromkeys(names), most, last, "others")


def verb(subjects: Sequence[object], one: str, many: str) -> str:
    return one if len(subjects) == 1 else many


def the_side(side: str) -> str:
    """A side as in a sentence: "the party", but "us", "Red" and "team 2" as they are."""
    common = side.isalpha() and side.islower() and len(side) > 1 and side not in ("us", "them")
    return f"the {side}" if common else side or "those with no side"


def sentence(words: str) -> str:
    return f"{words[:1].upper()}{words[1:]}."
