"""A map: floors of squares, and what stands on them."""

import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, get_args

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from gridsim.base.errors import LimitError, SquareError
from gridsim.base.limits import MAX_FLOORS, MAX_SQUARES
from gridsim.base.shown import Pictured
from gridsim.base.words import counted, did_you_mean, listed, printable
from gridsim.world.art import Art, art_caveat
from gridsim.world.cache import TerrainCache
from gridsim.world.creature import Creature
from gridsim.world.floor import Floor
from gridsim.world.heights import with_decks, with_pit_floors
from gridsim.world.squares import SQUARE_FEET, Square, split_square_name, square_name
from gridsim.world.terrain import BUILT_IN, Difficulty, Surface, Terrain

if TYPE_CHECKING:
    from gridsim.world.areas import Area

Diagonals = Literal["flat", "alternating", "exact", "none"]
DIAGONALS = get_args(Diagonals)

# A square's name, a place, a creature's name, or zero-based (row, column).
Where = str | tuple[int, int] | Square
_SEQUENCES = (tuple, list, np.ndarray)


class Link(NamedTuple):
    """A way between two squares that are not neighbours: a ladder, a tunnel, a portal."""

    name: str
    start: Square
    end: Square
    feet: int = SQUARE_FEET
    one_way: bool = False
    climb: Difficulty | None = None
    secret: bool = False


class Settings(NamedTuple):
    """What a map's own file says about the rules. None leaves it to the rule set."""

    rules: str | None = None
    diagonals: str | None = None
    slope: int | None = None
    cliff: Difficulty | None = None
    players: str | None = None  # their side


@dataclass(frozen=True, repr=False)
class Map(Pictured):
    """An immutable map. Make a changed copy with `dataclasses.replace`."""

    floors: tuple[Floor, ...]
    # The built-in symbols come first and in their order, redefined or not.
    legend: tuple[Terrain, ...] = BUILT_IN
    title: str = ""
    notes: str = ""
    settings: Settings = field(default_factory=Settings)
    places: Mapping[str, Square] = field(default_factory=dict, hash=False)
    creatures: tuple[Creature, ...] = ()
    links: tuple[Link, ...] = ()
    backdrop: Art | None = field(default=None, hash=False)  # a picture under the first floor
    source: Path | None = field(default=None, compare=False)
    assumed: str = field(default="", compare=False)  # what an import took for granted, in a line
    # Names among `places`. One that is in neither is no secret, but only the GM's label.
    known_places: frozenset[str] = frozenset()
    secret_places: frozenset[str] = frozenset()
    cache: TerrainCache = field(default_factory=TerrainCache, compare=False)
    # They are in the floors already. Change them with `world.areas.with_areas`.
    areas: tuple["Area", ...] = field(default=(), compare=False)

    def __post_init__(self) -> None:
        if not self.cache.is_for(self.floors, self.legend, self.links):
            object.__setattr__(self, "cache", TerrainCache(self.floors, self.legend, self.links))

    def __repr__(self) -> str:
        rows, columns = self.shape
        floors = f", {len(self.floors)} floors" if len(self.floors) > 1 else ""
        creatures = counted(len(self.creatures), "creature")
        return f"<Map {self.title or 'untitled'!r}: {columns}x{rows}{floors}, {creatures}>"

    def __str__(self) -> str:
        return "\n".join((repr(self), *self.caveats))

    @cached_property
    def caveats(self) -> tuple[str, ...]:
        """What reading the map took for granted, a line each. Every answer repeats them."""
        unknown = [
            f'"{terrain.symbol.strip() or "blank"}: {printable(terrain.name[:60])}"'
            for terrain in self._in_use(lambda terrain: terrain.unknown)
        ]
        guess = (
            f"Unknown terrain, read as open ground: {listed(unknown)}. "
            'Add "like ." to agree, or "like #" for a wall.'
        )
        lines = self.assumed, guess * bool(unknown), art_caveat(self.backdrop)
        return tuple(filter(None, lines))

    @cached_property
    def stands_on_rock(self) -> bool:
        """Whether the first floor is only rock under the others, as a secret cellar leaves it."""
        solid = np.array([terrain.surface is Surface.WALL for terrain in self.legend])
        return len(self.floors) > 1 and bool(solid[self.floors[0].terrain].all())

    @cached_property
    def shape(self) -> tuple[int, int]:
        """Rows and columns."""
        rows, columns = self.floors[0].terrain.shape
        return rows, columns

    @cached_property
    def heights(self) -> NDArray[np.int16]:
        """The feet of what a creature would stand on, indexed [floor, row, column]."""
        first, upper = with_decks(self.floors[0], self.legend), self.floors[1:]
        heights = np.stack([with_pit_floors(first, self.legend), *(each.heights for each in upper)])
        heights.setflags(write=False)
        return heights

    @cached_property
    def open_air(self) -> NDArray[np.bool_]:
        """The squares with nothing to stand on, indexed [floor, row, column]. A pit is not one."""
        air = self.having(Surface.AIR)
        if any(terrain.is_pit for terrain in self.legend):
            air[0] &= ~self.layer(lambda terrain: terrain.is_pit)[0]
        air.setflags(write=False)
        return air

    @property
    def sides(self) -> tuple[str, ...]:
        """The creatures' sides, each once, in order of appearance."""
        spellings: dict[str, str] = {}
        for creature in self.creatures:
            spellings.setdefault(creature.side.casefold(), creature.side)
        return tuple(side for side in spellings.values() if side)

    def layer(self, fact: Callable[[Terrain], object], dtype: DTypeLike = bool) -> NDArray[Any]:
        """One fact about every square's terrain, indexed [floor, row, column]."""
        facts = np.array([fact(terrain) for terrain in self.legend], dtype)
        return np.stack([facts.take(floor.terrain) for floor in self.floors])

    def having(self, surface: Surface) -> NDArray[np.bool_]:
        """The squares with this surface, indexed [floor, row, column]."""
        return self.layer(lambda terrain: terrain.surface is surface)

    def standing_room(self) -> NDArray[np.bool_]:
        """The squares that are neither wall nor open air, indexed [floor, row, column]."""
        return np.asarray(~(self.open_air | self.having(Surface.WALL)))

    def terrain_at(self, square: Square) -> Terrain:
        return self.legend[int(self.floors[square.floor].terrain[square.row, square.column])]

    def height_at(self, square: Square) -> int:
        return int(self.heights[square.floor, square.row, square.column])

    def is_open_air(self, square: Square) -> bool:
        return bool(self.open_air[square.floor, square.row, square.column])

    def name(self, square: Square) -> str:
        """A square's name: "B3", or "B3@balcony"."""
        return square_name(square.row, square.column, self.floors[square.floor].name)

    def cell(self, square: Square) -> int:
        """A square's flat index into [floor, row, column] arrays."""
        rows, columns = self.shape
        return (square.floor * rows + square.row) * columns + square.column

    def squares_at(self, cells: ArrayLike) -> list[Square]:
        """The squares with these flat indexes."""
        shape = (len(self.floors), *self.shape)
        floors, rows, columns = np.unravel_index(np.asarray(cells, np.intp), shape)
        return list(map(Square, rows.tolist(), columns.tolist(), floors.tolist()))

    def names_at(self, cells: ArrayLike) -> list[str]:
        """Their names."""
        floors, rows, columns = np.unravel_index(np.asarray(cells, np.intp), self.heights.shape)
        names = np.array([floor.name for floor in self.floors], object)[floors]
        return list(map(square_name, rows.tolist(), columns.tolist(), names))

    def floor_index(self, floor: str | int) -> int:
        """The index of the floor with this name. The first floor's name is empty."""
        names = [each.name for each in self.floors]
        for index, name in enumerate(names):
            if floor == index or str(floor).strip().casefold() == name.casefold():
                return index
        others = f"Its upper floors are {listed(names[1:])}." if names[1:] else "It has only one."
        raise SquareError(
            f'The map has no floor "{floor}".{did_you_mean(str(floor), names)} {others}'
        )

    def find_creature(self, name: object) -> Creature | None:
        """The creature with this name in any letter case, if there is one."""
        return self._creatures.get(name.strip().casefold()) if isinstance(name, str) else None

    def creature(self, name: str) -> Creature:
        """The creature with this name in any letter case."""
        if found := self.find_creature(name):
            return found
        hint = did_you_mean(str(name), (creature.name for creature in self.creatures))
        raise SquareError(f'The map has no creature "{name}".{hint}')

    def locate(self, where: Where) -> Square:
        """The square meant by a name, a place, a creature or (row, column)."""
        if isinstance(where, str):
            return self._locate_name(where)
        if isinstance(where, _SEQUENCES):
            with suppress(TypeError):
                return self._on_map(Square(*map(operator.index, where)), where)
        raise SquareError(f'{where!r} is not a square. Give a name like "B3", or (row, column).')

    def to_text(self, folder: str | Path | None = None) -> str:
        """The map as text that `parse_map` reads back equal.

        Art in a file is named by its full path, or by the way from the `folder` that this is for.
        """
        from gridsim.formats.text.writer import write_map

        return write_map(self, None if folder is None else Path(folder))

    @cached_property
    def _creatures(self) -> dict[str, Creature]:
        return {creature.name.casefold(): creature for creature in self.creatures}

    @cached_property
    def _named_squares(self) -> dict[str, Square]:
        standing = {name: each.at for name, each in self._creatures.items() if each.at}
        return standing | {name.casefold(): square for name, square in self.places.items()}

    def _in_use(self, fact: Callable[[Terrain], bool]) -> Iterator[Terrain]:
        for index, terrain in enumerate(self.legend):
            if fact(terrain) and any(index in floor.terrain for floor in self.floors):
                yield terrain

    def _locate_name(self, name: str) -> Square:
        if square := self._named_squares.get(name.strip().casefold()):
            return square
        if parts := split_square_name(name):
            row, column, floor = parts
            return self._on_map(Square(row, column, self.floor_index(floor)), name)
        if self.find_creature(name):
            raise SquareError(f'{name} is not on the map. Add "at" and a square to its line.')
        known = [*self.places, *(creature.name for creature in self.creatures)]
        raise SquareError(
            f'"{name}" is not a square, a place or a creature of this map.'
            f"{did_you_mean(name, known)}"
        )

    def _on_map(self, square: Square, typed: Where) -> Square:
        rows, columns = self.shape
        if not (0 <= square.row < rows and 0 <= square.column < columns):
            last = square_name(rows - 1, columns - 1)
            raise SquareError(f"{typed} is off the map, which runs from A1 to {last}.")
        if square.floor:
            self.floor_index(square.floor)
        return square


def check_floors(count: int, shape: tuple[int, int]) -> None:
    """Refuse a map that is to have so many floors of this shape, if that is too many."""
    if count > MAX_FLOORS or count * shape[0] * shape[1] > MAX_SQUARES:
        raise LimitError(
            f"The map is over the limit of {MAX_FLOORS} floors and {MAX_SQUARES:,} squares in all."
        )


def with_floors(map: Map, kept: Sequence[int]) -> Map:
    """The map with only these floors. Nothing may stand on the others."""

    def moved(square: Square) -> Square:
        return square._replace(floor=kept.index(square.floor))

    return replace(
        map,
        floors=tuple(map.floors[index] for index in kept),
        places={name: moved(square) for name, square in map.places.items()},
        creatures=tuple(replace(each, at=each.at and moved(each.at)) for each in map.creatures),
        links=tuple(
            link._replace(start=moved(link.start), end=moved(link.end)) for link in map.links
        ),
    )


def with_legend(map: Map, legend: Sequence[Terrain], indexes: ArrayLike) -> Map:
    """The map with another legend, given the index in it for each entry of its own."""
    table = np.asarray(indexes, np.uint8)
    floors = tuple(replace(floor, terrain=table.take(floor.terrain)) for floor in map.floors)
    return replace(map, floors=floors, legend=tuple(legend))
