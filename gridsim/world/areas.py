"""Terrain laid over a map's picture by coordinates.

A map's floors have its areas already in them. A square under one gets an entry at the end of the
legend that remembers what lies `beneath`, so that the areas can be lifted and laid again.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from enum import StrEnum
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridsim.base.arrays import Mask
from gridsim.base.errors import LimitError
from gridsim.base.limits import MAX_AREA_SQUARES, MAX_SYMBOLS
from gridsim.world.heights import with_decks
from gridsim.world.map import Map, with_legend
from gridsim.world.shapes import Radius, Shape, Window, blocks_of, covered
from gridsim.world.squares import Square
from gridsim.world.terrain import Surface, Terrain

_COVERS = (None, "half", "three-quarters")


class Lies(StrEnum):
    """What an area does to the terrain beneath it."""

    ON_TOP = "on top"  # adds to it, as mud or a spell does
    INSTEAD = "round walls"  # takes its place, as water or a bridge does, but for walls and doors
    THROUGH = "through walls"  # takes the place of those too


class Area(NamedTuple):
    """A line of [areas]. Its terrain's symbol is of no account."""

    terrain: Terrain
    shapes: tuple[Shape, ...]
    lies: Lies = Lies.ON_TOP
    line: int = 0  # of the text that it was read from

    def parts(self, size: tuple[int, int]) -> Iterator[tuple[int, Window, Mask]]:
        """For each floor that it is on: a window round it, and its squares in that."""
        by_floor = defaultdict(list)
        for shape in self.shapes:
            by_floor[shape[0].floor].append(shape)
        for floor, shapes in by_floor.items():
            yield floor, *covered(shapes, size, closed=bool(self.terrain.damage))

    def less(self, squares: Iterable[Square], size: tuple[int, int]) -> "Area":
        """The area without these squares, drawn in blocks."""
        left_out, blocks = np.array(list(squares), int).reshape(-1, 3), list[Shape]()
        for floor, window, mask in self.parts(size):
            whole = np.zeros(size, bool)
            whole[window] = mask
            rows, columns, _ = left_out[left_out[:, 2] == floor].T
            whole[rows, columns] = False
            blocks += blocks_of(whole, floor)
        return self._replace(shapes=tuple(blocks))


def with_areas(map: Map, areas: Iterable[Area]) -> Map:
    """The map with just these areas, later ones over earlier ones."""
    map, areas = without_areas(map), tuple(areas)
    if not areas:
        return map
    laying = _Laying(map)
    for area in areas:
        laying.lay(area)
    return replace(laying.finished(), areas=areas)


def without_areas(map: Map) -> Map:
    """The map as its pictures draw it."""
    if not map.areas:
        return map
    legend = tuple(terrain for terrain in map.legend if not terrain.beneath)
    drawn = [legend.index(terrain.beneath or terrain) for terrain in map.legend]
    return replace(with_legend(map, legend, drawn), areas=())


def flattened(map: Map) -> Map:
    """The map with its areas made part of its pictures, in one form whatever they lay over."""
    if not map.areas:
        return map
    drawn = [terrain for terrain in map.legend if not terrain.beneath]
    laid = {replace(terrain, beneath=None) for terrain in map.legend if terrain.beneath}
    legend = (*drawn, *sorted(laid, key=repr))
    first, *upper = map.floors
    map = replace(map, floors=(with_decks(first, map.legend), *upper), areas=())
    return with_legend(map, legend, [legend.index(terrain) for terrain in map.legend])


def with_bursts(map: Map, burst: bool) -> Map:
    """The map with each radius as Pathfinder's burst, or as fifth edition's circle."""

    def reshaped(shape: Shape) -> Shape:
        return shape._replace(burst=burst) if isinstance(shape, Radius) else shape

    areas = tuple(
        area._replace(shapes=tuple(reshaped(s) for s in area.shapes)) for area in map.areas
    )
    if areas == map.areas:
        return map
    bare = Map(map.floors, map.legend, links=map.links, areas=map.areas, cache=map.cache)
    laid = map.cache.get((with_bursts, burst), lambda: with_areas(bare, areas))
    return replace(map, floors=laid.floors, legend=laid.legend, areas=areas, cache=laid.cache)


def has_effects(terrain: Terrain) -> bool:
    """Whether there is more to it than its surface."""
    bare = Terrain(terrain.symbol, terrain.name, terrain.surface, secret=terrain.secret)
    return terrain != replace(bare, door=terrain.door)


class _Laying:
    """A map with some of its areas laid. Only the finished legend must fit in a byte."""

    def __init__(self, map: Map) -> None:
        self._map, self._legend = map, list(map.legend)
        self._indexes: dict[tuple[Terrain, Terrain | None], int] = {}
        self._floors: dict[int, NDArray[np.uint16]] = {}
        self._blank: set[int] = set()  # the upper floors with nothing drawn on them
        self._squares = 0

    def lay(self, area: Area) -> None:
        terrain = replace(area.terrain, symbol="", by_name=True, unknown=False)
        for floor, window, mask in area.parts(self._map.shape):
            self._squares += mask.size
            if self._squares > MAX_AREA_SQUARES:
                raise LimitError("The areas overlap too much. Draw some of them in the picture.")
            part = self._floor(floor)[window]
            old = part[mask]
            present = _present(old)
            lies = self._lies(area.lies, floor, [self._legend[index] for index in present])
            table = np.zeros(len(self._legend), np.uint16)
            table[present] = [self._index(terrain, lies, index, floor) for index in present]
            part[mask] = table.take(old)

    def finished(self) -> Map:
        used = {index for floor in self._floors.values() for index in _present(floor)}
        kept = sorted(used.union(range(len(self._map.legend))))
        if len(kept) > MAX_SYMBOLS:
            raise _too_many()
        table = np.zeros(len(self._legend), np.uint8)
        table[kept] = range(len(kept))
        floors = list(self._map.floors)
        for index, terrain in self._floors.items():
            floors[index] = replace(floors[index], terrain=table.take(terrain))
        return replace(self._map, floors=(*floors,), legend=tuple(self._legend[n] for n in kept))

    def _floor(self, index: int) -> NDArray[np.uint16]:
        if index not in self._floors:
            terrain = self._floors[index] = self._map.floors[index].terrain.astype(np.uint16)
            if index and all(self._legend[n].surface is Surface.AIR for n in _present(terrain)):
                self._blank.add(index)
        return self._floors[index]

    def _lies(self, lies: Lies, floor: int, under: Sequence[Terrain]) -> Lies:
        """One that would otherwise come to nothing is meant for the walls or air it is in."""
        if lies is Lies.INSTEAD and all(t.surface is Surface.WALL or t.door for t in under):
            return Lies.THROUGH
        if floor in self._blank and all(t.surface is Surface.AIR for t in under):
            return Lies.THROUGH
        return lies

    def _index(self, top: Terrain, lies: Lies, index: int, floor: int) -> int:
        under = self._legend[index]
        if not (both := _combined(top, lies, under, floor > 0)):
            return index
        both = replace(both, beneath=under.beneath or under)
        if (both, both.beneath) not in self._indexes:
            if len(self._legend) > 16 * MAX_SYMBOLS:
                raise _too_many()
            self._indexes[both, both.beneath] = len(self._legend)
            self._legend.append(both)
        return self._indexes[both, both.beneath]


def _present(indexes: NDArray[Any]) -> list[int]:
    found: list[int] = np.flatnonzero(np.bincount(indexes.ravel())).tolist()
    return found


def _too_many() -> LimitError:
    return LimitError(
        f"The symbols, and the areas on each of them, make over {MAX_SYMBOLS} kinds of square. "
        "Give areas that play alike one name."
    )


def _combined(top: Terrain, lies: Lies, under: Terrain, upstairs: bool) -> Terrain | None:
    """What a square becomes under an area, or None if it stays as it was."""
    if lies is not Lies.THROUGH and under.surface is Surface.WALL:
        return None
    if lies is Lies.ON_TOP:
        floorless = under.surface is Surface.AIR and (upstairs or not under.is_pit)
        return None if floorless else _added(top, under)
    if lies is Lies.INSTEAD:
        if top.surface is under.surface is Surface.GROUND and has_effects(top):
            return _added(top, under)  # ice bears one over a lake, but clears no rubble away
        if under.door and not (top.door or top.surface is Surface.WALL):
            return None
    return replace(top, cliff=_stated(top.cliff, under.cliff))


def _added(top: Terrain, under: Terrain) -> Terrain:
    """Where both have an effect, the worse counts."""
    harm = max(top, under, key=lambda each: each.damage.average if each.damage else -1)
    footing = under.surface not in (Surface.WATER, Surface.CLIMB)
    saves = [each.slippery for each in (top, under) if footing and each.slippery is not None]
    plain = under.surface is Surface.GROUND and not (has_effects(under) or under.door)
    named = f"{top.name} on {under.name}" if not plain or under.secret else top.name
    return replace(
        under,
        symbol="",
        name=under.name if top.name in under.name.split(" on ") else named,
        difficult=max(top.difficult, under.difficult),
        slow=max(top.slow, under.slow),
        tricky=top.tricky or under.tricky,
        damage=harm.damage,
        damage_type=harm.damage_type,
        depth=_stated(top.depth, under.depth) if under.surface is Surface.GROUND else under.depth,
        balance=_stated(top.balance, under.balance),
        cliff=_stated(top.cliff, under.cliff),
        cover=max(top.cover, under.cover, key=_COVERS.index),
        slippery=max(saves, default=None),
        tall=top.tall or under.tall,
        obscured=top.obscured or under.obscured,
        secret=top.secret or under.secret,
        unknown=False,
    )


def _stated(value: Any, otherwise: Any) -> Any:
    return otherwise if value is None else value
