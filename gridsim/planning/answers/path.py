"""The shortest path of the weighted graph."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridsim.base.words import figure
from gridsim.planning.answers.answer import Answer, secret_fields
from gridsim.planning.answers.route import MapTrip
from gridsim.world.creature import Creature
from gridsim.world.map import Map


@dataclass(frozen=True, eq=False, repr=False)
class Path(Answer):
    """One unbroken move, with no turns and no rolls."""

    trip: MapTrip
    feet: float
    _retrace: Callable[[], NDArray[np.integer]]
    note: str = ""  # what it takes besides feet

    def __repr__(self) -> str:
        return f"<Path {self.squares[0]} to {self.squares[-1]}: {figure(self.feet)} ft>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Path, (self.trip, self.feet, partial(np.array, self.cells), self.note)

    @property
    def map(self) -> Map:
        return self.trip.map

    @property
    def movers(self) -> tuple[Creature, ...]:
        return (self.trip.creature,)

    @cached_property
    def secrets(self) -> tuple[str, ...]:
        from gridsim.planning.explain.secrets import path_secrets

        return path_secrets(self)

    @cached_property
    def cells(self) -> NDArray[np.integer]:
        """Its squares as flat indexes into [floor, row, column]."""
        return self._retrace()

    @cached_property
    def squares(self) -> list[str]:
        """The names of the squares passed through, both ends included."""
        return [self.map.name(square) for square in self.map.squares_at(self.cells)]

    def to_rows(self) -> list[dict[str, Any]]:
        return [{"square": name} for name in self.squares]

    def to_dict(self) -> dict[str, Any]:
        return {"feet": self.feet, "squares": self.squares} | secret_fields(self.secrets)
