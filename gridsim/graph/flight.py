"""Flight: a column of nodes over each square, one for each altitude worth being at."""

from functools import partial
from itertools import product

import numpy as np

from gridsim.graph.arrays import Ints, greatest
from gridsim.graph.draft import Draft
from gridsim.graph.site import ABYSS
from gridsim.rules.costing.airborne import flight
from gridsim.rules.costing.moves import Move
from gridsim.world.squares import SQUARE_FEET

_SMALL_SKY = 2_000_000  # edges
_WHOLE_CHANGES = (0, SQUARE_FEET, -SQUARE_FEET)
_AROUND = list(product((-1, 0, 1), repeat=2))


class Sky:
    """A cell's own node is its lowest altitude, so landing and taking off are no moves at all."""

    def __init__(self, draft: Draft, avoid_attacks: bool) -> None:
        self._draft = draft
        self._stances = stances = draft.stances
        site = stances.site
        self._open = stances.fits & ~stances.any(site.shut)
        self._barred = stances.any(site.barred)

        solid = stances.height[stances.standable]
        lowest = int(solid.min()) if solid.size else 0
        self.low = np.where(stances.footing, stances.height, lowest).astype(np.int32)
        self._grain = int(
            np.gcd.reduce(solid % SQUARE_FEET - lowest % SQUARE_FEET, initial=SQUARE_FEET)
        )
        parts = range(self._grain, SQUARE_FEET, self._grain)
        self._changes = (*_WHOLE_CHANGES, *(sign * feet for feet in parts for sign in (1, -1)))
        self._edges_a_node = 8 * (len(self._changes) - 1)  # about

        # A flier at this height or more passes over the creature there.
        heads = np.full(site.shape, ABYSS, np.int32)
        wanted = np.where(stances.standable, self.low, lowest)
        for other in site.others:
            top, left, floor = other.squares[0]
            at = np.s_[floor, top : top + other.span, left : left + other.span]
            heads[at] = max(lowest, site.height[at].max()) + SQUARE_FEET * other.span
            margin = 2 * (other.reach + SQUARE_FEET * stances.span) * avoid_attacks
            wanted[at] = np.maximum(wanted[at], heads[at] + margin)
        self._heads = greatest(heads, stances.block, ABYSS)

        has_column = stances.fits & (
            stances.footing | (np.arange(site.shape[0]) == 0)[:, None, None]
        )
        self.columns = np.flatnonzero(has_column)
        high = np.minimum(
            self._highest_useful(np.maximum(wanted, self._heads)), stances.ceiling - 1
        )
        self._levels = np.maximum((high - self.low) // self._grain, 0) * (has_column & self._open)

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

    def _highest_useful(self, wanted: Ints) -> Ints:
        """How high it can pay to fly over each square.

        Where rising is free, a big sky need only slope down from whatever must be cleared.
        """
        peak = int(wanted.max())
        nodes = int((peak - self.low.take(self.columns)).sum()) // self._grain
        if (
            nodes * self._edges_a_node < _SMALL_SKY
            or "flying up" in self._draft.prices.rules.steps.also_difficult
        ):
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
            end = np.where(level, self._first[under] + level - 1, under)
            altitude = low + level * self._grain

            possible = (
                on_map & self._open.take(under) & (np.abs(altitude - altitudes) <= SQUARE_FEET)
            )
            for earlier in tried:
                possible &= end != earlier
            tried.append(end)
            among = altitude < self._heads.take(under)
            possible &= ~(among & self._barred.take(under))
            if direction is not None:
                higher = np.maximum(altitude, altitudes)
                possible &= stances.passage(cells, under, direction, higher) == 0
            if storeys:  # no flying through a ceiling
                possible &= altitude < stances.ceiling.take(under)
                same_floor = cells // stances.plane == under // stances.plane
                possible &= same_floor | (higher < stances.ceiling.take(np.minimum(cells, under)))

            entered = stances.filled if direction is None else stances.entered[direction]
            grounds = np.where(among, entered.take(under).astype(np.int32), -1)[possible]
            rise = np.sign(altitude - altitudes)[possible]
            moves = self._draft.price(partial(self._flight, direction), rise, grounds)
            self._draft.add_edges(nodes[possible], end[possible], moves)

    def _flight(self, direction: int | None, rise: int, grounds: int) -> Move:
        among = self._stances.sets[grounds] if grounds >= 0 else ()
        return flight(self._draft.prices, rise, direction, among)
