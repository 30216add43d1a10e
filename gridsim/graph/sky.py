"""Which of a flier's altitudes are worth a node, and over which squares.

Take any flight and lower it as far as it will go. It costs no more, and each of its altitudes is
then a whole number of moves below a clearance on its way: a height that it has to reach, such as
the ground, a wall's top or the end of an enemy's reach. So no other air is needed.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from gridsim.base.arrays import Ints, Mask, greatest
from gridsim.graph.detours import ENDLESS, Box, Detours
from gridsim.graph.site import ABYSS, SKY
from gridsim.graph.stances import Stances
from gridsim.rules.costing.creatures import presence
from gridsim.rules.sets.schema import RuleSet
from gridsim.world.creature import Creature
from gridsim.world.squares import SQUARE_FEET

SMALL_SKY = 400_000  # edges: too few to be worth sparing
_SHARED_SKY = 20  # small ones: the most that is built to spare building it again
_GROUND = 10  # edges that take as long to build as a cell does
_BANDS = 12
_ROOFTOPS = 30  # feet of rise in the ground that a fight is likely to stray over
_TILE = 64  # squares


class Headroom(NamedTuple):
    """The clearances that other creatures set, by whole tiles so that a moved token keeps them."""

    tiles: tuple[tuple[int, int, int], ...] = ()  # a row and column, and feet above the ground
    squares: int = 0  # how far from a creature's top left square they can matter


def headroom(rules: RuleSet, flier: Creature, others: Sequence[Creature]) -> Headroom:
    tiles, widest = set[tuple[int, int, int]](), 0
    for other in others:
        head = other.altitude + SQUARE_FEET * other.span
        reach = other.reach * presence(rules, flier, other).attacks
        clear = head + reach, head + reach - (SQUARE_FEET - 1) * (reach > 0)
        within = other.altitude - reach, other.altitude - flier.reach
        widest = max(widest, other.span + max(reach, flier.reach) // SQUARE_FEET)
        tiles |= {
            (at.row // _TILE, at.column // _TILE, feet)
            for at in other.squares
            for feet in (head, *clear, *within)
        }
    return Headroom(tuple(sorted(tiles)), widest)


class Air(NamedTuple):
    """A part of the sky, which is all that one graph has."""

    altitudes: tuple[int, ...]  # rising
    sloped: bool = False  # only what a flier needs that rises as late as it can
    detours: Detours | None = None  # only where these pass


class Columns(NamedTuple):
    """By cell, the nodes above it: the index of the first one's altitude, and how many."""

    first: Ints
    levels: Ints
    inside: Mask  # whether any flight begins there


class Sky:
    """Over one map, for fliers of one size that start `aloft` feet above the ground.

    `low` is the altitude of each cell's own node, so landing and taking off are no moves at all.
    """

    def __init__(self, stances: Stances, rules: RuleSet, aloft: int, room: Headroom) -> None:
        self.stances, self._room, self._aloft = stances, room, aloft
        steps = rules.steps
        self._rises_freely = steps.diagonals == "flat" and "flying up" not in steps.also_difficult

        solid = stances.height[stances.standable]
        self._lowest = lowest = int(solid.min()) if solid.size else 0
        self.low = np.where(stances.footing, stances.height, lowest).astype(np.int32)
        # Its altitudes are whole moves from the ground somewhere, or from where it starts.
        odd_feet = np.flatnonzero(np.bincount(np.append(solid, lowest) % SQUARE_FEET))
        odd_feet = np.append(odd_feet, odd_feet + aloft)
        self._to_next = ((odd_feet - np.arange(SQUARE_FEET)[:, None]) % SQUARE_FEET).min(axis=1)

        # Over a wall that splits its space, a big flier's column begins at the top.
        self.astride = np.zeros(stances.shape, bool)
        if stances.site.wall_kinds:
            top = np.maximum(self.low, self._raised(stances.walls_inside))
            self.astride = stances.open_above & ~stances.fits & (top < stances.ceiling)
            self.low = np.where(self.astride, top - 1, self.low)

        grounded = stances.footing | (np.arange(stances.shape[0]) == 0)[:, None, None]
        self.feet = stances.fits & grounded  # of the columns that have a cell's own node
        self.open = (stances.open | self.astride) & grounded

    @cached_property
    def whole(self) -> Air:
        """Enough for any journey."""
        if self.is_small:
            return self._up_to(self.peak)
        return self.sloped._replace(sloped=self._rises_freely)

    @cached_property
    def sloped(self) -> Air:
        """Enough to get anywhere that it can, if not always by the best way."""
        return (
            self.whole if self.is_small else Air(self._below(self._clearances.altitudes[0]), True)
        )

    @cached_property
    def is_small(self) -> bool:
        return self.edges(self._up_to(self.peak)) <= SMALL_SKY

    @cached_property
    def near_ground(self) -> Air:
        """Enough for the lowest clearances, all over the map. Short journeys share it."""
        if self.is_small:
            return self.whole
        heights = np.unique(self._clearances.altitudes[0])

        def is_great(last: int) -> bool:
            return self.edges(Air(self._below(heights[: last + 1]))) > SMALL_SKY

        count = bisect_left(range(len(heights)), True, key=is_great)
        return self.whole if count == len(heights) else Air(self._below(heights[:count]))

    @cached_property
    def peak(self) -> int:
        return int(self._clearances.altitudes[0].max(initial=self._lowest))

    def bands(self, least: int) -> Iterator[tuple[int, Box]]:
        """The clearances of at least this height, in a few lots by height, each with its top."""
        heights = self._clearances.altitudes[0]
        for band in np.array_split(np.unique(heights[heights >= least]), _BANDS):
            if len(band):
                yield int(band[-1]), self._among((heights >= band[0]) & (heights <= band[-1]))

    def for_journeys(self, detours: Detours, top: int = SKY) -> Air:
        """Enough for the best of these ways that keep below `top`, in a form that may be shared."""
        heights = self._clearances.altitudes[0]
        heights = heights[detours.may_pass(self._among(slice(None))) & (heights <= top)]
        if heights.max(initial=ABYSS) <= self.near_ground.altitudes[-1]:
            return self.near_ground
        air = Air(self._below(heights), self._rises_freely)
        if self.edges(air) <= SMALL_SKY:
            return air
        # A graph for one journey has the ground built again, and must save enough to repay that.
        part = air._replace(detours=detours)
        edges, whole = self.edges(part), self._whole_edges
        repays = whole > min(_SHARED_SKY * SMALL_SKY, 3 * (edges + _GROUND * self.low.size))
        return part if repays and edges < whole else self.whole

    def for_fights(self, altitude: int) -> tuple[Air, Air]:
        """Enough near the ground for one that begins so high; and enough for any, which has it all.

        Where the whole sky is too great to share, it rises as late as it can in both.
        """
        upper = self.whole if self._whole_edges <= _SHARED_SKY * SMALL_SKY else self.sloped
        heights = self._clearances.altitudes[0]
        top = altitude + _ROOFTOPS + max((feet for *_, feet in self._room.tiles), default=0)
        lower = Air(self._below(heights[heights <= top]), upper.sloped)
        repays = not self.is_small and 2 * self.edges(lower) < self.edges(upper)
        return lower if repays else upper, upper

    def above(self, air: Air) -> Box:
        """Where the clearances that it leaves out can bear on the flier."""
        return self._among(self._clearances.altitudes[0] > air.altitudes[-1])

    def for_shots(self, detours: Detours, above: int) -> Air:
        """Every altitude that these ways pass, since a shot may be better from any.

        It goes up to the highest clearance, or to so many feet `above` the highest ground.
        """
        ground = self.low[self.stances.standable].max(initial=self._lowest)
        air = self._up_to(max(self.peak, int(self._raised(ground + above))))
        return air if self.edges(air) <= SMALL_SKY else air._replace(detours=detours)

    def columns(self, air: Air) -> Columns:
        altitudes, shape = np.array(air.altitudes), self.stances.shape
        high = self.stances.ceiling - 1
        first = np.searchsorted(altitudes, self.low, "right")
        stop = np.searchsorted(
            altitudes, np.minimum(high, self._slopes) if air.sloped else high, "right"
        )
        inside = np.ones(shape, bool)
        if air.detours:
            rows, columns = np.ogrid[: shape[1], : shape[2]]
            inside &= air.detours.may_pass(Box.at(rows, columns, 0).widened(0, ENDLESS))
            rows, columns = np.nonzero(inside[0])
            least, most = np.zeros((2, len(rows)), np.intp)
            for index, altitude in enumerate(air.altitudes):
                passed = air.detours.may_pass(Box.at(rows, columns, altitude))
                least[passed & (most == 0)], most[passed] = index, index + 1
            first[:, rows, columns] = np.maximum(first[:, rows, columns], least)
            stop[:, rows, columns] = np.minimum(stop[:, rows, columns], most)
        return Columns(first, np.maximum(stop - first, 0) * (self.open & inside), inside)

    def edges(self, air: Air) -> int:
        """About how many its nodes have."""
        kinds = len({altitude % SQUARE_FEET for altitude in air.altitudes})
        return int(self.columns(air).levels.sum()) * (18 * kinds + 8)

    @cached_property
    def _whole_edges(self) -> int:
        return self.edges(self.whole)

    @cached_property
    def _clearances(self) -> Box:
        """Each is a point. Those at the lowest ground, which take no air, are left out."""
        found = []
        for cells, heights in self._every_clearance():
            above = heights > self._lowest
            found.append([cells[above] % self.stances.plane, self._raised(heights[above])])
        squares, heights = np.concatenate(found, axis=1)
        rows, columns = np.divmod(squares, self.stances.shape[2])
        return Box.at(rows, columns, heights)

    def _every_clearance(self) -> Iterator[tuple[Ints, Ints]]:
        """Cells, and a height at each."""
        stances, site = self.stances, self.stances.site

        def of(mask: Mask, heights: Ints, feet: int = 0) -> tuple[Ints, Ints]:
            return np.flatnonzero(mask), heights[mask].astype(np.int32) + feet

        yield of(~site.wall & ~site.air, site.height)
        yield of(self.astride, self.low, 1)
        if self._aloft:
            yield of(self.feet | self.astride, self.low + self.astride, self._aloft)
        for tops in stances.tops if site.wall_kinds else ():
            yield of((tops > ABYSS) & (tops < SKY), tops)
            if self._room.tiles:  # where it stands just taller, and so can reach over
                yield of((tops > ABYSS) & (tops < SKY), tops, 1 - SQUARE_FEET)

        ground = np.where(site.air, site.map.heights, site.height)
        ground[0, site.air[0]] = self._lowest
        for feet in {feet for *_, feet in self._room.tiles}:
            near = np.zeros(site.shape, bool)
            for row, column, _ in (tile for tile in self._room.tiles if tile[2] == feet):
                near[:, row * _TILE : (row + 1) * _TILE, column * _TILE : (column + 1) * _TILE] = 1
            yield of(near & ~site.wall, ground, feet)

    def _among(self, some: Mask | slice) -> Box:
        """All the places where each of these clearances can bear on the flier."""
        span = self.stances.span
        rows, columns, heights = (least[some] for least, _ in self._clearances)
        return Box.at(rows, columns, heights).widened(span + self._room.squares, SQUARE_FEET * span)

    @cached_property
    def _slopes(self) -> Ints:
        """By square, the highest that it need be where rising is free: a move lower each square."""
        (rows, _), (columns, _), (heights, _) = self._clearances
        roof = np.full(self.stances.shape[1:], self._lowest, np.int16)
        np.maximum.at(roof, (rows, columns), heights.astype(np.int16))

        def spread(roof: Ints) -> Ints:
            across = greatest(roof, ((0, -1), (0, 0), (0, 1)), ABYSS)
            return greatest(across, ((-1, 0), (0, 0), (1, 0)), ABYSS)

        for _ in range(self.stances.span + self._room.squares):
            roof = spread(roof)
        while (roof < (slopes := spread(roof) - SQUARE_FEET)).any():
            roof = np.maximum(roof, slopes)
        return roof

    def _raised(self, heights: Ints) -> Ints:
        """The lowest of its altitudes that are at least this high."""
        raised: Ints = heights + self._to_next[heights % SQUARE_FEET]
        return raised

    def _below(self, clearances: Ints) -> tuple[int, ...]:
        """These, and each whole number of moves down from one."""
        tops = {top % SQUARE_FEET: top for top in np.unique(clearances).tolist()}.values()
        moves = (range(top, self._lowest, -SQUARE_FEET) for top in tops)
        return tuple(sorted({self._lowest}.union(*moves)))

    def _up_to(self, top: int) -> Air:
        heights = np.arange(self._lowest, top + 1)
        return Air(tuple(heights[self._raised(heights) == heights].tolist()))
