"""Flight: a column of nodes over each square, one for each altitude worth being at."""

from collections.abc import Sequence
from functools import partial
from itertools import product
from math import gcd

import numpy as np

from gridsim.graph.arrays import Ints, greatest
from gridsim.graph.draft import Draft
from gridsim.graph.site import ABYSS, SKY
from gridsim.rules.costing.airborne import flight
from gridsim.rules.costing.creatures import presence
from gridsim.rules.costing.prices import OPEN_GROUND
from gridsim.rules.sets.schema import RuleSet
from gridsim.world.creature import Creature
from gridsim.world.squares import SQUARE_FEET

_SMALL_SKY = 2_000_000  # edges
_WHOLE_CHANGES = (0, SQUARE_FEET, -SQUARE_FEET)
_AROUND = list(product((-1, 0, 1), repeat=2))
_TILE = 64  # squares

# For each tile of the map with a creature in it: its row and column, and the feet of air wanted.
Headroom = tuple[tuple[tuple[int, int], int], ...]


def headroom(rules: RuleSet, flier: Creature, others: Sequence[Creature]) -> Headroom:
    """The air that it takes to pass over the others, out of their reach.

    It goes by whole tiles, so that moving a token seldom calls for another graph.
    """
    tiles: dict[tuple[int, int], int] = {}
    for other in others:
        feet = other.altitude + SQUARE_FEET * other.span
        feet += other.reach * presence(rules, flier, other).attacks
        for tile in {(at.row // _TILE, at.column // _TILE) for at in other.squares}:
            tiles[tile] = max(feet, tiles.get(tile, 0))
    return tuple(sorted(tiles.items()))


class Sky:
    """A cell's own node is its lowest altitude, so landing and taking off are no moves at all."""

    def __init__(self, draft: Draft, room: Headroom) -> None:
        self._draft = draft
        self._stances = stances = draft.stances
        site = stances.site

        aloft = draft.prices.creature.altitude
        solid = stances.height[stances.standable]
        lowest = int(solid.min()) if solid.size else 0
        self.low = np.where(stances.footing, stances.height, lowest).astype(np.int32)
        self._grain = int(
            np.gcd.reduce(
                solid % SQUARE_FEET - lowest % SQUARE_FEET, initial=gcd(aloft, SQUARE_FEET)
            )
        )
        parts = range(self._grain, SQUARE_FEET, self._grain)
        self._changes = (*_WHOLE_CHANGES, *(sign * feet for feet in parts for sign in (1, -1)))
        self._edges_a_node = 8 * (len(self._changes) - 1)  # about

        wanted = np.where(stances.standable, self.low, lowest) + aloft
        for (row, column), feet in room:
            tile = np.s_[:, row * _TILE : (row + 1) * _TILE, column * _TILE : (column + 1) * _TILE]
            ground = np.where(site.wall[tile], lowest, np.maximum(site.height[tile], lowest))
            wanted[tile] = np.maximum(wanted[tile], ground + feet)

        # Over a wall that splits its space, a big flier's column begins at the top, a level up.
        self._astride = astride = np.zeros(site.shape, bool)
        if site.wall_kinds:
            for tops in stances.tops:
                wanted = np.maximum(wanted, self._raised(np.where(tops < SKY, tops, ABYSS), lowest))
            clearance = np.maximum(self.low, self._raised(stances.walls_inside, lowest))
            astride |= stances.open_above & ~stances.fits & (clearance < stances.ceiling)
            self.low = np.where(astride, clearance - self._grain, self.low)
            wanted = np.maximum(wanted, np.where(astride, clearance, ABYSS))

        grounded = stances.footing | (np.arange(site.shape[0]) == 0)[:, None, None]
        self.columns = np.flatnonzero(stances.fits & grounded)
        self._open = stances.open | astride
        high = np.minimum(self._highest_useful(wanted), stances.ceiling - 1)
        self._levels = np.maximum((high - self.low) // self._grain, 0) * (grounded & self._open)

    def add(self) -> None:
        draft, stances = self._draft, self._stances
        levels = self._levels.ravel()
        draft.expect_edges(8 * len(self.columns) + self._edges_a_node * int(levels.sum()))
        before = levels.cumsum() - levels
        self._first = draft.node_count + before
        aloft = np.repeat(np.arange(len(levels)), levels)
        heights = self.low.take(aloft) + self._grain * (np.arange(len(aloft)) - before[aloft] + 1)
        added = draft.add_nodes(aloft, heights, stances, arrives=True)

        nodes = np.concatenate([self.columns, added])
        cells = np.concatenate([self.columns, aloft])
        altitudes = np.concatenate([self.low.take(self.columns), heights])
        for direction in (*range(8), None):
            self._add_moves(nodes, cells, altitudes, direction)

    def _raised(self, heights: Ints, lowest: int) -> Ints:
        """The lowest altitudes that are at least this high."""
        raised: Ints = heights + (lowest - heights.astype(np.int32)) % self._grain
        return raised

    def _highest_useful(self, wanted: Ints) -> Ints:
        """How high it can pay to fly over each square.

        Where rising is free, a big sky need only slope down from whatever must be cleared.
        """
        peak = int(wanted.max())
        nodes = int((peak - self.low.take(self.columns)).sum()) // self._grain
        steps = self._draft.prices.rules.steps
        free = steps.diagonals == "flat" and "flying up" not in steps.also_difficult
        if nodes * self._edges_a_node < _SMALL_SKY or not free:
            return np.array(peak)
        roof = wanted.max(axis=0)
        while (roof < (slopes := greatest(roof, _AROUND, ABYSS) - SQUARE_FEET)).any():
            roof = np.maximum(roof, slopes)
            nodes = int((roof - self.low[0]).sum()) // self._grain
            self._draft.expect_edges(nodes * self._edges_a_node)
        highest: Ints = roof
        return highest

    def _add_moves(self, nodes: Ints, cells: Ints, altitudes: Ints, direction: int | None) -> None:
        """Level flight comes first, so that it wins ties."""
        stances = self._stances
        on_map, ahead = (True, cells) if direction is None else stances.neighbours(cells, direction)
        storeys = direction is not None and stances.shape[0] > 1
        # At the edge of a floor, it may go over or under.
        aims = product(self._changes, _WHOLE_CHANGES if storeys else (0,))
        tried = [nodes]
        for change, look in aims:
            wanted = altitudes + change
            under = stances.beneath(ahead, altitudes + look) if storeys else ahead
            low = self.low.take(under)
            level = ((wanted - low) // self._grain).clip(0, self._levels.take(under))
            if stances.span > 1:
                level = np.maximum(level, self._astride.take(under))
            end = np.where(level, self._first[under] + level - 1, under)
            altitude = low + level * self._grain

            possible = (
                on_map & self._open.take(under) & (np.abs(altitude - altitudes) <= SQUARE_FEET)
            )
            for earlier in tried:
                possible &= end != earlier
            tried.append(end)
            if direction is not None:
                higher = np.maximum(altitude, altitudes)
                possible &= stances.airway(cells, under, direction, higher)
            if storeys:  # no flying through a ceiling
                possible &= altitude < stances.ceiling.take(under)
                same_floor = cells // stances.plane == under // stances.plane
                possible &= same_floor | (higher < stances.ceiling.take(np.minimum(cells, under)))

            rise = np.sign(altitude - altitudes)[possible]
            pricing = partial(flight, self._draft.prices, direction)
            moves = self._draft.price(pricing, [(OPEN_GROUND,)], np.zeros_like(rise), rise)
            self._draft.add_edges(nodes[possible], end[possible], moves)
