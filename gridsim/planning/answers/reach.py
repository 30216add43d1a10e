"""Where a creature can get to."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridsim.base.errors import SquareError
from gridsim.base.words import counted, listed
from gridsim.planning.answers.answer import Answer, risk_of
from gridsim.planning.answers.route import MapTrip, Route
from gridsim.world.creature import Creature
from gridsim.world.map import Map, Where
from gridsim.world.squares import Square


class Reached(NamedTuple):
    """Parallel arrays, with an entry for each square reached, in reading order."""

    cell: NDArray[np.int64]  # the flat index into [floor, row, column]
    turns: NDArray[np.int64]
    actions: NDArray[np.int64]  # equal to `turns` where a turn is not a number of actions
    feet: NDArray[np.float64]
    chance: NDArray[np.float64]
    rolls: NDArray[np.bool_]
    dash: NDArray[np.bool_]


@dataclass(frozen=True, eq=False, repr=False)
class Reach(Answer, Mapping[str, Route]):
    """Each square where a turn can end, by name, with its best route."""

    trips: tuple[MapTrip, ...]  # one for a creature, several for a side
    turns: int
    reached: Reached  # by the top left square of a big creature
    covered: Reached  # every square that its space can cover, which is what is shaded
    _route: Callable[[int], Route]

    def __repr__(self) -> str:
        return f"<Reach: {self.text}>"

    @property
    def text(self) -> str:
        starts = listed(trip.creature.name or self.map.name(trip.start) for trip in self.trips)
        squares = counted(len(self.covered.cell), "square")
        return f"{squares} within {counted(self.turns, 'turn')} of {starts}"

    @property
    def dash_in_brief(self) -> str:
        """Unless a Dash was allowed, the squares that need one need only the bonus action."""
        return "a Dash" if self.trips[0].may_dash else "a bonus Dash"

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_route": list(map(self._route, range(len(self)))).__getitem__}

    def __len__(self) -> int:
        return len(self.reached.cell)

    def __iter__(self) -> Iterator[str]:
        return map(self.map.name, self.squares)

    def __getitem__(self, where: Where) -> Route:
        try:
            cell = self.map.cell(self.map.locate(where))
        except SquareError:
            raise KeyError(where) from None
        index = int(np.searchsorted(self.reached.cell, cell))
        if index == len(self) or self.reached.cell[index] != cell:
            raise KeyError(where)
        return self._route(index)

    @property
    def map(self) -> Map:
        return self.trips[0].map

    @property
    def movers(self) -> tuple[Creature, ...]:
        return tuple(trip.creature for trip in self.trips)

    @cached_property
    def squares(self) -> list[Square]:
        return self.map.squares_at(self.reached.cell)

    @property
    def risk(self) -> float:
        """The least that allows all its routes."""
        return 1 if self.trips[0].any_risk else risk_of(float(self.reached.chance.min(initial=1)))

    @cached_property
    def secrets(self) -> tuple[str, ...]:
        from gridsim.planning.explain.secrets import reach_secrets

        return reach_secrets(self)

    def to_rows(self) -> list[dict[str, Any]]:
        return [{"square": name} | figures for name, figures in self.to_dict().items()]

    def to_dict(self) -> dict[str, Any]:
        return {name: self._route(index).figures() for index, name in enumerate(self)}


def best_of(reaches: Sequence[Reach]) -> Reach:
    """Where any of several creatures can get to, each square with the best of their routes."""
    reached, best = _merged([each.reached for each in reaches])
    owner = np.repeat(np.arange(len(reaches)), [len(each) for each in reaches])
    place = np.concatenate([np.arange(len(each)) for each in reaches])
    alike = all(each.covered is each.reached for each in reaches)
    return Reach(
        tuple(trip for each in reaches for trip in each.trips),
        reaches[0].turns,
        reached,
        reached if alike else _merged([each.covered for each in reaches])[0],
        lambda index: reaches[int(owner[best[index]])]._route(int(place[best[index]])),
    )


def _merged(parts: Sequence[Reached]) -> tuple[Reached, NDArray[np.intp]]:
    """The best entry for each square, and where it is among all the parts' entries."""
    every = Reached(*map(np.concatenate, zip(*parts, strict=True)))
    order = np.lexsort(
        (every.dash, every.feet, every.rolls, -every.chance, every.actions, every.cell)
    )
    best = order[np.unique(every.cell[order], return_index=True)[1]]
    return Reached._make(column[best] for column in every), best
