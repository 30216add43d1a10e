"""Long jumps, jumps up to a ledge, and drops."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from gridsim.base.arrays import Ints, Mask, shifted
from gridsim.graph.draft import GraphDraft
from gridsim.graph.network import Edges
from gridsim.graph.site import ABYSS, is_far_below
from gridsim.graph.wall_tops import WallTops
from gridsim.rules.costing import airborne
from gridsim.rules.costing.moves import BARRED, Ground, Move
from gridsim.rules.costing.prices import Prices
from gridsim.rules.dice.checks import Purpose
from gridsim.world.geometry import directions
from gridsim.world.squares import DIRECTIONS, SQUARE_FEET
from gridsim.world.terrain import Surface, Terrain


class _Flights(NamedTuple):
    """Jumps in mid-air, in parallel arrays."""

    start: Ints
    over: Ints  # the cell now beneath
    highest: Ints  # of the ground passed over, leaving out what may be hopped
    tricky: Mask  # whether it has passed tricky ground, or had to hop a wall

    def only(self, mask: Mask) -> "_Flights":
        return _Flights._make(column[mask] for column in self)


class Jumps:
    """Adds the moves that leave the ground. `stairs` are the steps between floors."""

    def __init__(
        self, draft: GraphDraft, stairs: list[Edges], tops: dict[int, WallTops], may_fall: bool
    ) -> None:
        self._draft, self._stairs, self._tops, self._may_fall = draft, stairs, tops, may_fall
        self._stances = stances = draft.stances
        site = stances.site
        self._over = draft.prices.rules.jumps.over
        self._hoppable = ~stances.footing | stances.any(site.where(partial(hops, draft.prices)))
        self._tricky = stances.any(site.where(lambda terrain: terrain.tricky))

    def add(self) -> None:
        rules = self._draft.prices.rules
        for direction in directions(rules.steps.diagonals):
            runs = list(self._long_jumps(direction)) if self._over != "none" else []
            if direction % 2 == 0 and self._over == "all":
                runs.append(self._ledges(direction))
                if self._tops:
                    runs.append(self._wall_tops(self._tops[direction]))
            if direction % 2 == 0 and self._may_fall:
                self._drops(direction)
            if runs:
                self._run_up(Edges._make(map(np.concatenate, zip(*runs, strict=True))), direction)

    def _long_jumps(self, direction: int) -> Iterator[Edges]:
        """Add the standing jumps, and yield those that are better for a run-up."""
        stances, prices, diagonal = self._stances, self._draft.prices, direction % 2 == 1
        offset = DIRECTIONS[direction]
        brink = shifted(self._hoppable | stances.pit, *offset) | self._falls_away(direction)
        start = np.flatnonzero(stances.firm & brink)
        flights = _Flights(start, start, np.full(len(start), ABYSS), np.zeros(len(start), bool))
        gap = 0
        while len(flights.start):
            flights = self._onwards(flights, direction)
            altitude, ground = stances.height.take(flights.start), stances.height.take(flights.over)
            if gap:
                lands = stances.standable.take(flights.over) & is_far_below(flights.highest, ground)
                fall = (altitude - ground) * is_far_below(ground, altitude)
                lands &= self._may_fall | (fall == 0)
                start, end, _, tricky = flights.only(lands)
                pricing = partial(airborne.jump, prices, gap, diagonal)
                yield self._standing_or_running(pricing, start, end, fall[lands], tricky)

            gap += 1
            if airborne.jump_rolls(prices, gap, diagonal, running=True) is None:
                return
            ground = stances.under_a_jump(flights.over, altitude)
            highest = np.maximum(
                flights.highest, np.where(self._hoppable.take(flights.over), ABYSS, ground)
            )
            goes_on = is_far_below(highest, altitude)
            tricky = flights.tricky | self._tricky.take(flights.over)
            flights = flights._replace(highest=highest, tricky=tricky).only(goes_on)

    def _onwards(self, flights: _Flights, direction: int) -> _Flights:
        """The flights one square on, without those that hit something."""
        altitude = self._stances.height.take(flights.start)
        clear, ahead = self._stances.onwards(flights.over, altitude, direction, SQUARE_FEET)
        if self._tops:
            hopped = self._stances.top_between(flights.over, ahead, direction) > altitude
            flights = flights._replace(tricky=flights.tricky | hopped)
        return flights._replace(over=ahead).only(clear)

    def _ledges(self, direction: int) -> Edges:
        stances, offset = self._stances, DIRECTIONS[direction]
        top = shifted(stances.height, *offset)
        reachable = stances.firm & shifted(stances.standable & stances.open, *offset)
        start = np.flatnonzero(
            reachable & is_far_below(stances.height, top) & (top <= stances.ceiling)
        )
        end = stances.neighbours(start, direction)[1]
        clear = stances.airway(start, end, direction, top.take(start), SQUARE_FEET)
        start, end = start[clear], end[clear]
        height = top.take(start)
        if self._tops:  # it catches the top of a parapet
            height = np.maximum(height, stances.top_between(start, end, direction))
        height -= stances.height.take(start)
        pricing = partial(airborne.ledge, self._draft.prices)
        return self._standing_or_running(pricing, start, end, height)

    def _wall_tops(self, tops: WallTops) -> Edges:
        def pricing(running: bool, height: int, _: Sequence[Ground]) -> Move:
            return airborne.wall_top(self._draft.prices, running, height)

        firm = self._stances.firm.take(tops.start)
        start, height = tops.start[firm], (tops.top - self._stances.height.take(tops.start))[firm]
        return self._standing_or_running(pricing, start, tops.node[firm], height, cells=start)

    def _drops(self, direction: int) -> None:
        stances = self._stances
        start = np.flatnonzero(stances.standable & self._falls_away(direction))
        start, end, _, vaults = self._onwards(_Flights(start, start, start, start < 0), direction)
        top, foot = stances.height.take(start), stances.height.take(end)
        fall, lands = top - foot, stances.standable.take(end) & is_far_below(foot, top)
        pricing = partial(airborne.drop, self._draft.prices)
        moves = self._draft.price(
            pricing, stances.sets, stances.filled.take(end[lands]), vaults[lands], fall[lands]
        )
        self._draft.add_edges(start[lands], end[lands], moves)

    def _falls_away(self, direction: int) -> Mask:
        """Where the ground ahead is far lower, or an upper floor ahead makes a jump worth a try."""
        stances, offset = self._stances, DIRECTIONS[direction]
        lower: Mask = is_far_below(shifted(stances.height, *offset), stances.height)
        lower[:-1] |= shifted(stances.footing[1:], *offset).any(axis=0)
        return lower

    def _standing_or_running(
        self,
        pricing: Callable[..., Move],
        start: Ints,
        end: Ints,
        *facts: Ints,
        cells: Ints | None = None,
    ) -> Edges:
        """Add these jumps as made from standing, and return them as made after a run-up.

        `cells` are those of the ends, if they are no cells themselves.
        """

        def if_better(*facts: object) -> Move:
            standing, running = pricing(False, *facts), pricing(True, *facts)
            return BARRED if standing.ways and standing.rolls == running.rolls else running

        sets, entered = (
            self._stances.sets,
            self._stances.filled.take(end if cells is None else cells),
        )
        self._draft.add_edges(
            start, end, self._draft.price(partial(pricing, False), sets, entered, *facts)
        )
        moves = self._draft.price(if_better, sets, entered, *facts)
        return Edges(start[moves > 0], end[moves > 0], moves[moves > 0])

    def _run_up(self, edges: Edges, direction: int) -> None:
        """Lead up to these jumps through nodes of their own, at which no turn can end."""
        draft, stances = self._draft, self._stances
        for _ in range(draft.prices.rules.jumps.run_up // SQUARE_FEET):
            cells, which = np.unique(edges.start, return_inverse=True)
            nodes = draft.add_nodes(cells, stances.height.take(cells), stances, arrives=False)
            draft.add_edges(nodes[which], edges.end, edges.move)

            on_map, behind = stances.neighbours(cells, (direction + 4) % 8)
            stairs = self._stairs[direction]
            arriving = np.isin(stairs.end, cells, kind="table")
            start = np.concatenate([behind, stairs.start[arriving]])
            end = np.concatenate([nodes, nodes[np.searchsorted(cells, stairs.end[arriving])]])
            steps = np.concatenate([draft.steps[behind, direction] * on_map, stairs.move[arriving]])
            moves = draft.changed(airborne.run_up, steps)
            edges = Edges(start[moves > 0], end[moves > 0], moves[moves > 0])
        draft.add_edges(*edges)


def hops(prices: Prices, terrain: Terrain) -> bool:
    """Whether it may be jumped over although it is no gap."""
    jumps, water = prices.rules.jumps, terrain.surface is Surface.WATER
    if terrain.tall:
        return False
    hazard = bool(terrain.damage) or terrain.slippery is not None
    if jumps.over == "all":
        return bool(terrain.difficult or hazard or terrain.tricky or water)
    rolls = water and any(
        check.purpose is Purpose.SWIM for check in prices.terrain_checks([Ground(terrain)])
    )
    return jumps.hazards and (hazard or rolls)
