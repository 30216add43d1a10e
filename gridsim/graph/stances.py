"""The places where a creature of some size can be, each named by its top left square."""

from functools import cached_property, reduce
from itertools import product

import numpy as np

from gridsim.base.arrays import Ints, Mask, distinct, greatest, shifted
from gridsim.graph.site import ABYSS, SKY, THIN_WALL, Site, is_far_below, site_of
from gridsim.rules.costing.moves import Ground
from gridsim.world.heights import ceilings
from gridsim.world.map import Map
from gridsim.world.squares import DIRECTIONS, SQUARE_FEET
from gridsim.world.terrain import Surface

EAST, SOUTH = DIRECTIONS.index((0, 1)), DIRECTIONS.index((1, 0))
Offsets = list[tuple[int, int]]
Sets = list[tuple[Ground, ...]]


class Stances:
    """Layers like the site's, for a block `span` squares across. A cell is a flat index."""

    def __init__(self, site: Site, span: int) -> None:
        self.site = site
        self.span = span
        self.shape = site.shape
        self.plane = self.shape[1] * self.shape[2]
        self.block: Offsets = list(product(range(span), range(span)))

        self.fits = ~greatest(site.wall, self.block, outside=True)
        if span > 1 and site.crossed is not None:
            self.fits &= ~self._split_by_walls(site.crossed)
        self.height = greatest(site.height, self.block, ABYSS)
        self.footing = self.height > ABYSS
        self.standable = self.fits & self.footing

        # Sets of grounds, of which `filled` and `entered` hold the indexes.
        self.sets: Sets = [(ground,) for ground in site.grounds]
        self._members = {frozenset([index]): index for index in range(len(site.grounds))}
        self.filled = self._grounds_at(self.block)
        self.entered = [self._grounds_at(self._front(direction)) for direction in range(8)]

    def any(self, mask: Mask) -> Mask:
        """Whether any square of the block is in this mask."""
        return greatest(mask, self.block)

    @cached_property
    def open(self) -> Mask:
        """Where the block meets no wall or shut door."""
        clear: Mask = self.fits & ~self.any(self.site.shut)
        return clear

    @cached_property
    def open_above(self) -> Mask:
        """The same, for one who is above whatever thin walls with a height are inside it."""
        if self.span == 1 or not self.site.wall_kinds:
            return self.open
        blocked = greatest(self.site.solid, self.block, outside=True)
        clear: Mask = ~blocked & (self.fits | (self.walls_inside < SKY))
        return clear

    @cached_property
    def walls_inside(self) -> Ints:
        """The top of the thin walls that bar any step within the block, or ABYSS."""
        found = np.full(self.shape, ABYSS, np.int16)
        for direction in range(8) if self.span > 1 else ():
            behind = set(self.block) - set(self._front(direction))
            found = np.maximum(
                found, greatest(self._if_solid(self.site.tops, direction, ABYSS), behind, ABYSS)
            )
        return found

    @cached_property
    def firm(self) -> Mask:
        """Where it stands on solid ground, and is neither swimming nor climbing."""
        ground = self.site.where(lambda terrain: terrain.surface is Surface.GROUND)
        firm: Mask = self.standable & self.any(ground)
        return firm

    @cached_property
    def pit(self) -> Mask:
        return self.any(self.site.pit)

    @cached_property
    def _height_but_for_pits(self) -> Ints:
        if not self.site.pit.any():
            return self.height
        return greatest(np.where(self.site.pit, ABYSS, self.site.height), self.block, ABYSS)

    @cached_property
    def ceiling(self) -> Ints:
        overhead = ceilings(self.site.map.heights, self.site.air)
        lowest: Ints = -greatest(-np.minimum(overhead, SKY), self.block, ABYSS)
        return lowest

    @cached_property
    def crossed(self) -> list[Ints] | None:
        """For each direction, the worst thin wall or door met. Only the front opens doors."""
        if self.site.crossed is None or self.span == 1:
            return None if self.site.crossed is None else list(self.site.crossed)
        return [
            np.maximum(
                greatest(crossed, self._front(direction)),
                self.any(crossed == THIN_WALL) * np.uint8(THIN_WALL),
            )
            for direction, crossed in enumerate(self.site.crossed)
        ]

    @cached_property
    def tallest(self) -> list[Ints]:
        """These two are as the site's, for the walls and doors that the block meets."""
        return self._met(self.site.tallest, 0)

    @cached_property
    def tops(self) -> list[Ints]:
        return self._met(self.site.tops, ABYSS)

    def tallest_between(self, start: Ints, end: Ints, direction: int) -> Ints:
        return self.tallest[direction].take(self._on_floor(start, np.maximum(start, end)))

    def top_between(self, start: Ints, end: Ints, direction: int) -> Ints:
        """How high it must be to clear the thin walls and doors between neighbouring cells."""
        return self.tops[direction].take(self._on_floor(start, np.maximum(start, end)))

    def corners(self, direction: int) -> Offsets:
        """The two squares whose corners a diagonal step brushes."""
        down, across = DIRECTIONS[direction]
        ahead = {1: self.span, -1: -1}
        behind = {1: 0, -1: self.span - 1}
        return [(ahead[down], behind[across]), (behind[down], ahead[across])]

    def rounds_corners(self, direction: int) -> Mask:
        """Where a diagonal step on one floor gets past both of its corners."""
        corners = self.corners(direction)
        if not self.site.is_hilly:
            return ~greatest(self.site.solid, corners)
        ahead = shifted(self.height, *DIRECTIONS[direction])
        return clears(greatest(self.site.obstacle, corners), np.maximum(self.height, ahead))

    def pinched(self, direction: int) -> Mask:
        """Where it has a wall or a shut door at both."""
        one, other = (shifted(self.site.solid, *at) for at in self.corners(direction))
        both: Mask = one & other
        return both

    def neighbours(self, cells: Ints, direction: int) -> tuple[Mask, Ints]:
        """Which of these cells have a neighbour on the map in this direction, and its cell."""
        down, across = DIRECTIONS[direction]
        _, rows, columns = self.shape
        row, column = np.divmod(cells % self.plane, columns)
        row, column = row + down, column + across
        on_map = (row >= 0) & (row + self.span <= rows)
        on_map &= (column >= 0) & (column + self.span <= columns)
        return on_map, np.where(on_map, cells + down * columns + across, cells)

    def beneath(self, cells: Ints, altitude: Ints) -> Ints:
        """At these rows and columns, the cell of the highest floor no higher than this."""
        found = lowest = cells % self.plane
        for floor in range(1, self.shape[0]):
            here = lowest + floor * self.plane
            bears = self.footing.take(here) & (self.height.take(here) <= altitude)
            found = np.where(bears, here, found)
        return found

    def onwards(
        self, cells: Ints, altitude: Ints, direction: int, hop: int = 0
    ) -> tuple[Mask, Ints]:
        """Whether a creature this high in the air can go a square on, and what is beneath it."""
        on_map, ahead = self.neighbours(cells, direction)
        ahead = self.beneath(ahead, altitude + SQUARE_FEET)
        clear = on_map & self.open.take(ahead) & (self.height.take(ahead) <= altitude)
        return clear & self.airway(cells, ahead, direction, altitude, hop), ahead

    def under_a_jump(self, cells: Ints, altitude: Ints) -> Ints:
        """The ground's height to a jumper so high. However shallow a pit is, it is no ground."""
        ground = self.height.take(cells)
        return np.where(ground < altitude, self._height_but_for_pits.take(cells), ground)

    def has_own_sides(self, cells: Ints) -> Mask:
        """Whether each is in a pit whose legend gives the DC of its sides."""
        site = self.site
        has_dc = np.array([ground.terrain.cliff is not None for ground in site.grounds])
        own: Mask = site.pit.take(cells) & has_dc[site.ground.take(cells)]
        return own

    def passage(self, start: Ints, end: Ints, direction: int, altitude: Ints) -> Ints:
        """What lies between neighbouring cells for a walker this high: 0, a door or THIN_WALL.

        Between floors, it is the upper one's walls that count.
        """
        between = np.zeros(len(start), np.uint8)
        if self.crossed:
            between = self.crossed[direction].take(self._on_floor(start, np.maximum(start, end)))
        if direction % 2:
            between[~self._clears_corners(start, end, direction, altitude)] = THIN_WALL
        return between

    def airway(self, start: Ints, end: Ints, direction: int, altitude: Ints, hop: int = 0) -> Mask:
        """Whether one who opens no door gets by, this high, and over walls up to `hop` higher."""
        if not self.site.wall_kinds:
            clear: Mask = self.passage(start, end, direction, altitude) == 0
            return clear
        clear = self.top_between(start, end, direction) <= altitude + hop
        return clear & self._clears_corners(start, end, direction, altitude)

    def _clears_corners(self, start: Ints, end: Ints, direction: int, altitude: Ints) -> Mask:
        upper, lower = (self._on_floor(start, at(start, end)) for at in (np.maximum, np.minimum))
        clear = np.ones(len(start), bool)
        for down, across in self.corners(direction) if direction % 2 else ():
            offset = down * self.shape[2] + across
            above, below = (
                self.site.obstacle.take(at + offset, mode="clip") for at in (upper, lower)
            )
            clear &= clears(np.where(above == ABYSS, below, above), altitude)
        return clear

    def _on_floor(self, cells: Ints, others: Ints) -> Ints:
        """These rows and columns, on the floors of the others."""
        if self.shape[0] == 1:
            return cells
        moved: Ints = cells % self.plane + others // self.plane * self.plane
        return moved

    def _met(self, layers: Ints, nothing: int) -> list[Ints]:
        """The greatest value of each direction's layer at the front, or at a wall further back."""
        if self.span == 1:
            return list(layers)
        return [
            np.maximum(
                greatest(layer, self._front(direction), nothing),
                greatest(self._if_solid(layers, direction, nothing), self.block, nothing),
            )
            for direction, layer in enumerate(layers)
        ]

    def _if_solid(self, layers: Ints, direction: int, nothing: int) -> Ints:
        assert self.site.crossed is not None
        return np.where(self.site.crossed[direction] == THIN_WALL, layers[direction], nothing)

    def _front(self, direction: int) -> Offsets:
        """The squares of the block that a step in this direction newly entered."""
        down, across = DIRECTIONS[direction]
        return [at for at in self.block if (at[0] + down, at[1] + across) not in self.block]

    def _split_by_walls(self, crossed: Ints) -> Mask:
        """What a big creature walks through splits nothing: a door, a low or one-way wall."""
        both_ways = {
            way: np.minimum(crossed[way], shifted(crossed[(way + 4) % 8], *DIRECTIONS[way]))
            == THIN_WALL
            for way in range(EAST, SOUTH + 2)
        }
        inside = (
            shifted(barred, row, column)
            for direction, barred in both_ways.items()
            for row, column in set(self.block) - set(self._front(direction))
        )
        return reduce(np.logical_or, inside)

    def _grounds_at(self, offsets: Offsets) -> Ints:
        return reduce(self._joined, map(self._ground_at, offsets))

    def _ground_at(self, offset: tuple[int, int]) -> Ints:
        """Ground far below a big creature's feet is only air to it."""
        ground = shifted(self.site.ground, *offset)
        if self.span == 1:
            return ground
        far_below = is_far_below(shifted(self.site.height, *offset), self.height)
        return np.where(far_below, self.site.overhung, ground)

    def _joined(self, one: Ints, other: Ints) -> Ints:
        which, pairs = distinct(one, other)
        members = list(self._members)
        joined = []
        for first, second in pairs:
            both = members[first] | members[second]
            if both not in self._members:
                self._members[both] = len(self.sets)
                self.sets.append(tuple(self.site.grounds[index] for index in sorted(both)))
            joined.append(self._members[both])
        return np.array(joined, np.min_scalar_type(len(self.sets)))[which]


def stances_for(map: Map, span: int) -> Stances:
    """Kept with the map's terrain, for every creature of the size."""
    return map.cache.get((Stances, span), lambda: Stances(site_of(map), span))


def clears(obstacle: Ints, altitude: Ints) -> Mask:
    """The corner rule: a diagonal passes what is at most a square higher than the creature."""
    return obstacle <= altitude + SQUARE_FEET
