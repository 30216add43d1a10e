"""Which parts of a map a journey of so many feet can pass through, by the straight line."""

from collections.abc import Iterator
from math import inf
from typing import Any, NamedTuple

import numpy as np

from gridsim.graph.graph import TerrainGraph
from gridsim.graph.pace import HALF_THE_EXTRA
from gridsim.rules.costing.airborne import flight
from gridsim.rules.costing.moves import Kind, Move
from gridsim.rules.costing.prices import OPEN_GROUND
from gridsim.world.squares import DIRECTIONS, SQUARE_FEET


class Box(NamedTuple):
    """The least and the most of each. They may be arrays, for many boxes at once."""

    rows: tuple[Any, Any]
    columns: tuple[Any, Any]
    altitudes: tuple[Any, Any]

    @classmethod
    def at(cls, row: Any, column: Any, altitude: Any) -> "Box":
        return cls((row, row), (column, column), (altitude, altitude))

    def widened(self, squares: int, feet: float) -> "Box":
        margins = zip(self, (squares, squares, feet), strict=True)
        return Box._make((least - more, most + more) for (least, most), more in margins)


ENDLESS = 1e9  # finite, so that a rate of 0 times it is 0
ANYWHERE = Box._make([(-ENDLESS, ENDLESS)] * 3)


class Rates(NamedTuple):
    """Prices that no move beats, but for links and teleports. Every diagonal pays half an extra."""

    square: float
    diagonal: float  # on top of the square
    slope: float  # for each foot risen, on top of the squares
    up: float  # for each foot, in all
    down: float

    def between(self, one: Box, other: Box) -> Any:
        """The least feet from the one to the other."""
        gaps = [
            (np.maximum(there[0] - here[1], 0), np.maximum(here[0] - there[1], 0))
            for here, there in zip(one, other, strict=True)
        ]
        down, across, (rise, fall) = sum(gaps[0]), sum(gaps[1]), gaps[2]
        level = self.square * np.maximum(down, across) + self.diagonal * np.minimum(down, across)
        return np.maximum(level + self.slope * rise, np.maximum(self.up * rise, self.down * fall))


class Detours(NamedTuple):
    """Every way from the start to the goal that takes no more than these feet."""

    start: Box
    goal: Box
    feet: float
    rates: Rates

    def may_pass(self, box: Box) -> Any:
        least = self.rates.between(self.start, box) + self.rates.between(box, self.goal)
        return least <= self.feet + 1e-6


def rates_of(graph: TerrainGraph) -> Rates:
    """Read off the moves themselves, so that they hold for any rules and any creature."""
    start, end, move = graph.network.every_edge()
    kinds = graph.moves.kinds()
    feet = np.array([_least_feet(each) for each in graph.moves.moves])
    some = ((feet < inf) & (kinds != Kind.LINK) & (kinds != Kind.FLY))[move]
    start, end, layout = start[some], end[some], graph.layout
    altitudes = np.concatenate([layout.altitude, layout.extras.altitude]).astype(np.int32)
    apart = np.abs(graph.network.places[end] - graph.network.places[start]).T
    ground = *apart, altitudes[end] - altitudes[start], feet[move[some]]
    down, across, rise, paid = np.concatenate([ground, np.transpose(list(_flights(graph)))], axis=1)

    def least(paid: Any, gone: Any) -> float:
        return max(0.0, float((paid[gone > 0] / gone[gone > 0]).min(initial=inf)))

    longer, shorter = np.maximum(down, across), np.minimum(down, across)
    square = least(paid, longer)
    diagonal = min(square, least(paid - square * longer, shorter))
    slope = least(paid - square * longer - diagonal * shorter, rise)
    return Rates(square, diagonal, slope, least(paid, rise), least(paid, -rise))


def _flights(graph: TerrainGraph) -> Iterator[tuple[int, int, int, float]]:
    """Each kind of move in the air, whether or not this graph has the air for it."""
    for direction in (0, 1, None):
        down, across = (0, 0) if direction is None else DIRECTIONS[direction]
        for rise in (0, 1, -1):
            feet = _least_feet(flight(graph.prices, direction, rise, [OPEN_GROUND]))
            if feet < inf:
                yield abs(down), abs(across), SQUARE_FEET * rise, feet


def _least_feet(move: Move) -> float:
    feet = min((way.feet for way in move.ways), default=inf) + HALF_THE_EXTRA * move.diagonals
    return feet + (move.leads * _least_feet(move.lead) if move.lead and move.leads else 0)
