"""Secret squares made to look like those round them, so that a hedge shows no patch of stone."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from enum import Enum, auto
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridsim.base.arrays import Mask
from gridsim.world.floor import Floor
from gridsim.world.terrain import BUILT_IN, Surface, Terrain

Indexes = NDArray[np.intp]

_OFF_MAP = 255  # no index of a legend
_VOTES = np.array([3, 3, 3, 3, 1, 1, 1, 1], np.int8)[:, None]  # sides, then corners


class Guise(Enum):
    """What a secret square passes for. One that finds no such thing beside it passes for ground."""

    WALL = auto()  # a door, which is a wall even with none beside it
    WALL_BESIDE = auto()  # something solid
    OBSTACLE = auto()  # a hidden way: what it leads through or over
    GROUND = auto()  # a trap


def disguised(
    legend: tuple[Terrain, ...], floors: tuple[Floor, ...], guises: Sequence[Guise | None]
) -> tuple[tuple[Terrain, ...], tuple[Floor, ...]]:
    """The legend and floors with no secret square. `guises` has one for each of the legend."""
    # The secret symbols fall out of use, so each can stand in for a plain terrain that is missing.
    plain = list(legend)
    for index, guise in enumerate(guises):
        if guise:
            plain[index] = spare(plain, Surface.WALL if guise is Guise.WALL else Surface.GROUND)
    wardrobe = _Wardrobe(legend, plain, guises)
    return tuple(plain), tuple(map(wardrobe.dressed, floors))


def spare(legend: Sequence[Terrain], surface: Surface) -> Terrain:
    """The built-in terrain with this surface, under a symbol that the legend does not have."""
    taken = {terrain.symbol for terrain in legend}
    symbol = next(each for each in map(chr, count(0x2588)) if each not in taken)
    return replace(next(each for each in BUILT_IN if each.surface is surface), symbol=symbol)


def is_plain(terrain: Terrain) -> bool:
    """Whether it is ground that plays as open ground does."""
    return terrain.surface is Surface.GROUND and not (_is_obstacle(terrain) or terrain.door)


def _is_obstacle(terrain: Terrain) -> bool:
    hinders = (
        terrain.damage or terrain.difficult or terrain.slippery is not None or terrain.obscured
    )
    return terrain.surface is not Surface.GROUND or bool(hinders)


def _is_wall(terrain: Terrain) -> bool:
    return terrain.surface is Surface.WALL


class _Around:
    """For each marked square: the first unmarked one west, east, north and south; its corners."""

    def __init__(self, marked: Mask, terrain: NDArray[np.uint8], heights: NDArray[np.int16]):
        self.rows, self.columns = rows, columns = marked.nonzero()
        west, east = _past_run(rows, columns)
        north, south = np.empty((2, len(rows)), np.intp)
        order = np.lexsort((rows, columns))
        north[order], south[order] = _past_run(columns[order], rows[order])
        up, down, left, right = rows - 1, rows + 1, columns - 1, columns + 1
        squares = (
            np.stack([rows, rows, north, south, up, up, down, down]) + 1,
            np.stack([west, east, columns, columns, left, right, left, right]) + 1,
        )
        self.terrain = np.pad(terrain, 1, constant_values=_OFF_MAP)[squares]
        self.heights = np.pad(heights, 1)[squares]

    def flanked(self, kinds: Mask) -> Mask:
        """Which squares have such terrain on two opposite sides."""
        west, east, north, south = kinds[self.terrain[:4]]
        flanked: Mask = (west & east) | (north & south)
        return flanked

    def commonest(self, fit: Mask, favoured: Mask) -> tuple[NDArray[Any], NDArray[Any]]:
        """The terrain and height of the commonest of the neighbours that are fit."""
        votes = np.stack([((self.terrain == each) * _VOTES).sum(axis=0) for each in self.terrain])
        # Ties go by the legend, so that it makes no difference which way the map is turned.
        scores = (2 * votes + favoured[self.terrain]) * 256 + _OFF_MAP - self.terrain
        best = (scores * fit).argmax(axis=0), np.arange(len(self.rows))
        return self.terrain[best], self.heights[best]


class _Wardrobe:
    """The terrains that a secret square can pass for."""

    def __init__(
        self, legend: Sequence[Terrain], plain: Sequence[Terrain], guises: Sequence[Guise | None]
    ) -> None:
        self._legend, self._plain, self._guises = legend, plain, guises

    def dressed(self, floor: Floor) -> Floor:
        if not np.array([bool(guise) for guise in self._guises])[floor.terrain].any():
            return floor
        terrain, heights = floor.terrain.copy(), floor.heights.copy()
        left = np.zeros(terrain.shape, bool)
        for guise in Guise:
            marked = np.array([each is guise for each in self._guises])[floor.terrain]
            marked |= left & (guise is Guise.GROUND)
            if not marked.any():
                continue
            around = _Around(marked, terrain, heights)
            fit = self._fit(guise, around)
            found = fit.any(axis=0)
            kinds, feet = around.commonest(fit, self._open(is_plain))
            if guise is Guise.GROUND:
                feet = self._level(around, terrain[marked], heights[marked])
            else:
                feet = np.where(found, feet, heights[marked])
            if guise in (Guise.WALL, Guise.GROUND):
                usual = self._first(_is_wall if guise is Guise.WALL else is_plain)
            else:
                usual, left[marked] = terrain[marked], ~found
            terrain[marked], heights[marked] = np.where(found, kinds, usual), feet
        return replace(floor, terrain=terrain, heights=heights)

    def _fit(self, guise: Guise, around: _Around) -> Mask:
        """Which of its neighbours each square could pass for."""
        fit: Mask = self._open(_is_wall)[around.terrain]
        if guise is Guise.WALL_BESIDE:
            fit &= fit[:4].any(axis=0)
        elif guise is Guise.OBSTACLE:
            obstacles = self._open(_is_obstacle)
            fit = obstacles[around.terrain]
            obstacles[_OFF_MAP] = True
            fit &= around.flanked(obstacles)
        elif guise is Guise.GROUND:
            safe = self._open(lambda each: each.bears and not (each.door or each.damage))
            dry = safe & self._open(lambda each: each.surface is Surface.GROUND)
            # On a bridge it is more bridge, however much water there is on either hand.
            fit = np.where(around.flanked(dry), dry[around.terrain], safe[around.terrain])
        return fit

    def _level(self, around: _Around, kinds: NDArray[Any], own: NDArray[Any]) -> NDArray[Any]:
        """The heights of traps. A pit is covered level with its rim, and the rest keep theirs."""
        bears = self._open(lambda each: each.bears)[around.terrain[:4]]
        rims, sides = around.heights[:4].astype(np.int32), bears.sum(axis=0)
        ordered = np.sort(np.where(bears, rims, np.iinfo(np.int16).max), axis=0)
        low, high = np.take_along_axis(ordered, np.stack([(sides - 1) // 2, sides // 2]), 0)
        on_slope = (bears & (rims < own)).any(axis=0) & (bears & (rims > own)).any(axis=0)
        in_keeping = on_slope | (2 * (bears & (rims == own)).sum(axis=0) >= sides)
        hollow = np.array([each.surface is not Surface.GROUND for each in self._legend])[kinds]
        harms = np.array([bool(each.damage) or "pit" in each.name for each in self._legend])[kinds]
        sunk = harms & (own < ordered[0])
        return np.where((hollow | sunk) & ~in_keeping, (low + high) // 2, own)

    def _open(self, fact: Callable[[Terrain], object]) -> Mask:
        """By index, the terrains that are no secret and of which this is true."""
        table = np.zeros(_OFF_MAP + 1, bool)
        for index, terrain in enumerate(self._legend):
            table[index] = not self._guises[index] and fact(terrain)
        return table

    def _first(self, fact: Callable[[Terrain], bool]) -> Any:
        fit = [index for index, terrain in enumerate(self._plain) if fact(terrain)]
        return min(fit, key=lambda index: bool(self._guises[index]), default=0)


def _past_run(line: Indexes, along: Indexes) -> tuple[Indexes, Indexes]:
    """For squares in order along their lines, the place just before and after each one's run."""
    starts = np.append(True, (np.diff(line) != 0) | (np.diff(along) != 1))
    run = starts.cumsum() - 1
    return along[starts][run] - 1, along[np.roll(starts, -1)][run] + 1
