"""The routes worth choosing between."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, overload

from gridsim.base.words import counted, listed
from gridsim.planning.answers.answer import Answer
from gridsim.planning.answers.route import Route
from gridsim.world.creature import Creature
from gridsim.world.map import Map


@dataclass(frozen=True, eq=False, repr=False)
class Options(Answer, Sequence[Route]):
    """Routes, quickest first, of which none is beaten in turns, chance and Dash at once."""

    routes: tuple[Route, ...]
    _judge: Callable[[], str]
    _hint: Callable[[], Iterable[str]]

    def __repr__(self) -> str:
        summaries = "; ".join(route.summary for route in self)
        return f"<Options, {counted(len(self), 'route')}: {summaries}>"

    @property
    def text(self) -> str:
        rows = (f"{number}. {route.summary}" for number, route in enumerate(self, 1))
        return "\n".join((*rows, self.verdict, *self.hints, *self.secrets))

    def __reduce__(self) -> tuple[Any, ...]:
        return Options, (self.routes, partial(str, self.verdict), partial(tuple, self.hints))

    def __len__(self) -> int:
        return len(self.routes)

    @overload
    def __getitem__(self, index: int) -> Route: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Route]: ...
    def __getitem__(self, index: int | slice) -> Route | Sequence[Route]:
        return self.routes[index]

    @property
    def map(self) -> Map:
        return self.routes[0].map

    @property
    def movers(self) -> tuple[Creature, ...]:
        return self.routes[0].movers

    @cached_property
    def verdict(self) -> str:
        """In a line, whether a Dash or a roll is worth it, given what failure costs."""
        return self._judge()

    @cached_property
    def hints(self) -> tuple[str, ...]:
        """What jumping over more, or taking a drop and its damage, would gain."""
        return tuple(self._hint())

    @property
    def secrets(self) -> tuple[str, ...]:
        """Those of its routes, each with the rows that it is true of."""
        rows: dict[str, list[str]] = {}
        for number, route in enumerate(self, 1):
            for line in route.secrets:
                rows.setdefault(line, []).append(str(number))
        return tuple(
            line if len(its) == len(self) else f"Row{'s' * bool(its[1:])} {listed(its)}: {line}"
            for line, its in rows.items()
        )

    def to_rows(self) -> list[dict[str, Any]]:
        return [route.figures() | {"checks": route.rolls_in_brief} for route in self]

    def to_dict(self) -> dict[str, Any]:
        routes = [route.to_dict() for route in self]
        return {"routes": routes, "verdict": self.verdict, "hints": list(self.hints)}
