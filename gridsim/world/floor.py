"""One storey of a map: its terrain, heights and thin walls."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridsim.world.squares import SQUARE_FEET
from gridsim.world.terrain import CoverGiven, Difficulty, Door

_WAIST = 3  # feet


class Wall(NamedTuple):
    """A thin wall or door: a line through points (x, y), in squares from the top left corner."""

    points: tuple[tuple[float, float], ...]
    door: Door | None = None
    bars_way: bool = True  # a curtain does not
    bars_sight: bool = True  # a window does not
    one_way: bool = False  # it lets through only those on its left, facing from its first point
    height: int | None = None  # feet above the higher ground beside it; with none, to the ceiling
    cover: CoverGiven | None = None  # for whoever is behind it
    climb: Difficulty | None = None  # of one with a height, in place of the map's `cliff`
    transparent: bool = False  # a wall of force: it stops attacks, though not sight

    @property
    def kind(self) -> "Wall":
        """All about it but where it is."""
        return Wall((), *self[1:])

    @property
    def stops_movement(self) -> bool:
        return self.bars_way and (self.door is None or self.door.shut)

    @property
    def stops_sight(self) -> bool:
        return self.bars_sight and (self.door is None or self.door.shut)

    @property
    def stops_attacks(self) -> bool:
        return self.stops_sight or (self.transparent and self.stops_movement)

    @property
    def is_solid(self) -> bool:
        """Whether it bars the way and sight up to the ceiling, were it no door."""
        return self.bars_way and self.bars_sight and self.height is None

    @property
    def is_low(self) -> bool:
        """Whether it is stepped over, and not climbed."""
        return self.height is not None and self.height <= SQUARE_FEET

    @property
    def noun(self) -> str:
        """What it would be called, were it no door and the same from both sides."""
        if not self.bars_way:
            return "curtain" if self.bars_sight else "screen"
        if self.transparent:
            return "wall of force"
        if self.height is None and not self.bars_sight:
            return {None: "window", "half": "bars", "three-quarters": "arrow slit"}[self.cover]
        if self.height is None:
            return "thin wall"
        if self.height > _WAIST and not self.bars_sight:
            return "fence"
        return "low wall" if self.is_low else "wall"

    def __str__(self) -> str:
        said = self.noun + (f", {self.height} ft high" if self.height else "")
        return f"one-way {said.removeprefix('thin ')}" if self.one_way else said


PLAIN_WALL = Wall(())


def by_kind(walls: Iterable[Wall]) -> dict[Wall, list[Wall]]:
    kinds: dict[Wall, list[Wall]] = {}
    for wall in walls:
        kinds.setdefault(wall.kind, []).append(wall)
    return kinds


@dataclass(frozen=True, eq=False)
class Floor:
    """Arrays are indexed [row, column], and are made read-only."""

    name: str  # empty for the first floor
    terrain: NDArray[np.uint8]  # indexes into the map's legend
    heights: NDArray[np.int16]  # feet, absolute
    walls: tuple[Wall, ...] = ()

    def __post_init__(self) -> None:
        self.terrain.setflags(write=False)
        self.heights.setflags(write=False)

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Floor)
            and (self.name, self.walls) == (other.name, other.walls)
            and np.array_equal(self.terrain, other.terrain)
            and np.array_equal(self.heights, other.heights)
        )

    def __hash__(self) -> int:
        return hash((self.name, self.terrain.shape))
