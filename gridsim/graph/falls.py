"""Where each edge's failed rolls lead: the foot of a climb, a drop beside a beam, a gap."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from gridsim.base.arrays import Ints, Mask, distinct, ranges
from gridsim.base.errors import LimitError
from gridsim.base.jit import Array, record, records
from gridsim.graph.graph import TerrainGraph
from gridsim.graph.network import STEPS, Edges, EdgeTable, joined
from gridsim.graph.nodes import Nodes, together
from gridsim.graph.site import ABYSS, is_far_below
from gridsim.rules.costing.abilities import leap_feet
from gridsim.rules.costing.airborne import landed_on
from gridsim.rules.costing.moves import PASS_WAYPOINT, RESERVED, Ground, Kind, Move
from gridsim.rules.costing.prices import STEP_KINDS
from gridsim.rules.dice.checks import Purpose
from gridsim.rules.dice.difficulty import NO_ROLL
from gridsim.rules.falling import FallEnding, land
from gridsim.rules.turns.results import AIRBORNE
from gridsim.world.geometry import squares_within
from gridsim.world.squares import SQUARE_FEET
from gridsim.world.terrain import IMPOSSIBLE, Surface

# An edge's entry holds a fall's number for each of these, in so many bits.
PURPOSES = (Purpose.BALANCE, Purpose.CLIMB, Purpose.JUMP)
FALL_BITS = 21
STAYS = -1  # in place of a node: where the creature was
BOTTOMLESS = -1  # in place of feet

_NO_EDGE, _SURE_EDGE = -2, -1  # in place of a DC to Grab an Edge
_NO_ROLL = _NO_EDGE  # in place of a move's DC; a climb's is also that of its edge
_DOOR_BITS = 52
_PER_SQUARE, _PER_FOOT = 1 << 26, 1 << 44  # in ranking the places where a climb could begin


_FALL = record(
    node=int,
    hanging=int,  # its node if it grabs the edge
    feet=int,
    squares=int,  # that a failed jump gets on
    first=int,  # of its landings
    last=int,
)


class FallTable(NamedTuple):
    """Fall 0 does nothing. A move in pieces has a fall for each, numbered in a row."""

    by_edge: EdgeTable
    doors: EdgeTable  # a bit for the door that an edge forces
    grounded: Ints  # by node: itself, but for a run-up's, which a failure brings to an end
    falls: Array


class Falls:
    """`graph` is the terrain graph with a node for each edge that a creature may hang from."""

    def __init__(self, terrain: TerrainGraph) -> None:
        self._terrain, self._layout, self._prices = terrain, terrain.layout, terrain.prices
        self._stances = terrain.stances
        self.landings = [FallEnding()]
        self._falls = [np.array([[STAYS], [STAYS], [0], [0], [0], [1]])]
        self._entries: list[Ints] = [np.empty((3, 0), np.int64)]
        self._shortcuts: list[Edges] = []
        self._hanging: list[Nodes] = []
        self._pull_ups: list[Edges] = []
        self._dcs = {each: self._by_move(_dc_for(each)) for each in (*PURPOSES, Purpose.FORCE)}
        self._kinds = terrain.moves.kinds()

        for purpose, add in zip(PURPOSES, (self._balances, self._climbs, self._jumps), strict=True):
            edges, choices = terrain.network.edges_of(self._dcs[purpose] > _NO_ROLL)
            if len(choices):
                self._enter(purpose, edges.start, choices, add(edges))

        hanging = together(*self._hanging)
        self.graph = terrain
        if len(hanging.cell):
            network = terrain.network.extended(hanging.cell, joined(*self._pull_ups))
            self.graph = replace(terrain, layout=self._layout.extended(hanging), network=network)
        # A fall can be a short cut, so lower bounds must count it as a way that costs nothing.
        self.shortcuts = joined(*self._shortcuts)
        by_edge = EdgeTable.of(len(self.graph.network), *np.concatenate(self._entries, axis=1))
        falls = records(_FALL, *np.concatenate(self._falls, axis=1))
        self.table = FallTable(by_edge, self._doors(), self._grounded(), falls)

    def _balances(self, edges: Edges) -> Ints:
        """One roll is for a whole stretch, so it looks along that for the first drop."""
        layout, stances, dcs = self._layout, self._stances, self._dcs[Purpose.BALANCE]
        start, end = layout.facts(edges.start), layout.facts(edges.end)
        direction = layout.direction(start.cell, end.cell)
        falls, cells = np.zeros(len(edges.end), np.int64), end.cell.copy()
        looking = np.flatnonzero(end.span == layout.span)
        for _ in range(max(1, self._prices.creature.speed // SQUARE_FEET)):
            found, below = self._drop_beside(cells[looking])
            here, heights = cells[looking[found]], stances.height.take(cells[looking[found]])
            falls[looking[found]] = self._past_an_edge(here, heights, below[found])
            looking = looking[~found & np.isin(self._kinds[edges.move[looking]], STEP_KINDS)]
            onward = self._terrain.network.steps[cells[looking], direction[looking]]
            looking = looking[dcs[onward] == dcs[edges.move[looking]]]
            cells[looking] += self._terrain.network.strides[direction[looking]]
            if not len(looking):
                break
        return falls

    def _climbs(self, edges: Edges) -> Ints:
        layout, kinds = self._layout, self._kinds[edges.move]
        start = np.where(np.isin(kinds, AIRBORNE), edges.end, edges.start)
        start = np.where(self._is_run_up(start), layout.cell_of(start), start)
        here, there = layout.facts(start), layout.facts(edges.end)
        rise = there.altitude.astype(int) - here.altitude
        clinging = self._climbing.take(here.cell)
        below = (rise < 0) & (~clinging | np.isin(kinds, (Kind.CLIFF, Kind.LINK)))
        foot = self._foot(np.where(below, edges.end, start))
        cell, ground, *_ = layout.facts(foot)

        level = clinging & (ground == here.altitude) & (here.span == layout.span)
        found, beside = self._drop_beside(here.cell[level])
        off = np.flatnonzero(level)[found]
        foot[level] = start[level]
        foot[off] = cell[off] = beside[found]
        ground[off] = self._stances.height.take(beside[found])

        pieces = self._by_move(lambda move: move.leads + 1)[edges.move]
        edge, piece = ranges(pieces)
        climbed = SQUARE_FEET * piece
        altitude = here.altitude[edge] + rise[edge].clip(-climbed, climbed)
        node = np.where((foot == start)[edge] & (climbed == 0), STAYS, foot[edge])
        dcs = self._dcs[Purpose.CLIMB][edges.move][edge]
        falls = self._add(node, cell[edge], altitude, ground[edge], dcs, harmless=node == STAYS)
        self._add_shortcuts(edges.start, foot)
        firsts: Ints = falls[piece == 0]
        return firsts

    def _jumps(self, edges: Edges) -> Ints:
        layout, stances, rules = self._layout, self._stances, self._prices.rules
        start, end = layout.cell_of(edges.start), layout.cell_of(edges.end)
        height, direction = stances.height.take(start), layout.direction(start, end)
        gap = self._by_move(lambda move: move.squares - 1)[edges.move]
        feet = leap_feet(rules, self._prices.creature.speed)
        leaps = [squares_within(feet, slant, rules.steps.diagonals) for slant in (False, True)]

        over, down, squares = start.copy(), start.copy(), np.zeros(len(start), np.int64)
        for gone in range(1, int(gap.max()) + 1):
            for way in np.unique(direction[gap >= gone]).tolist():
                some = np.flatnonzero((direction == way) & (gap >= gone))
                over[some] = stances.onwards(over[some], height[some], way)[1]
                if not rules.turn.actions:  # it comes down in the last gap that it is over
                    ground = stances.under_a_jump(over[some], height[some])
                    some = some[is_far_below(ground, height[some])]
                elif gone != leaps[way % 2]:  # it gets as far as a plain Leap
                    continue
                down[some], squares[some] = over[some], gone

        falls, short = np.zeros(len(start), np.int64), squares > 0
        edge = np.where(squares == gap, end, np.where(squares == 1, start, STAYS))
        falls[short] = self._past_an_edge(edge[short], height[short], down[short], squares[short])
        rough = ~short & (gap > 0) & (not rules.turn.actions)
        falls[rough] = self._add(np.full(rough.sum(), STAYS), over[rough], 0, 0, _NO_EDGE)
        return falls

    def _past_an_edge(self, edge: Ints, height: Ints, below: Ints, squares: Ints | int = 0) -> Ints:
        """Falls from these heights to these cells, past the `edge` cells where there are any."""
        stances = self._stances
        dcs, hanging = np.full((2, len(edge)), [[_NO_EDGE], [STAYS]])
        falls = is_far_below(stances.height.take(below), stances.height.take(edge))
        some = np.flatnonzero((edge != STAYS) & falls & self._prices.rules.edge.allowed)
        face = np.where(stances.has_own_sides(below), below, edge)
        which, kinds = distinct(stances.filled.take(edge[some]), stances.filled.take(face[some]))
        pull_ups = np.array([self._pull_up(*kind) for kind in kinds], int).reshape(-1, 2)[which]
        some, (move, dc) = some[pull_ups[:, 0] > 0], pull_ups[pull_ups[:, 0] > 0].T
        if len(some):
            pairs, once, which = np.unique(
                [edge[some], below[some]], axis=1, return_index=True, return_inverse=True
            )
            (top, foot), first = pairs, len(self._layout) + len(together(*self._hanging).cell)
            nodes, altitude = first + np.arange(len(top)), stances.height.take(top) - SQUARE_FEET
            span, yes = np.full(len(top), stances.span, np.int8), np.ones(len(top), bool)
            self._hanging.append(Nodes(top, altitude, span, ~yes, yes))
            self._pull_ups.append(Edges(nodes, top, move[once]))
            slips = self._add(foot, foot, altitude, stances.height.take(foot), dc[once])
            self._enter(Purpose.CLIMB, nodes, np.full(len(top), STEPS), slips)
            dcs[some], hanging[some] = dc, nodes[which.ravel()]
        return self._add(below, below, height, stances.height.take(below), dcs, hanging, squares)

    def _pull_up(self, grounds: int, face: int) -> tuple[int, int]:
        """The move from hanging to standing on these squares, or 0 if it has none; and its DC."""
        prices, top = self._prices, self._stances.sets[grounds]
        dc = prices.cliff_under(self._stances.sets[face])

        def pricing(entered: Sequence[Ground]) -> Move:
            cliff = prices.step(entered, 2 * SQUARE_FEET, False, cliff=dc)
            return cliff._replace(lead=None, leads=0, door=None, force=None)

        move = pricing(top)
        if not any(all(check.chance for check in way.stretch) for way in move.ways):
            return 0, _NO_EDGE
        return self._terrain.moves.number(move, pricing), dc if isinstance(dc, int) else _SURE_EDGE

    def _add(
        self,
        node: Ints,
        cell: Ints,
        altitude: Ints | int,
        ground: Ints | int,
        dc: Ints | int,
        hanging: Ints | int = STAYS,
        squares: Ints | int = 0,
        *,
        harmless: Mask | bool = False,
    ) -> Ints:
        """Number these falls. Each different kind of fall is landed once."""
        stances, prices = self._stances, self._prices
        drop = np.maximum(np.subtract(altitude, ground, dtype=int), 0)
        feet = np.broadcast_to(np.where(np.equal(ground, ABYSS), BOTTOMLESS, drop), node.shape)
        facts = np.broadcast_arrays(feet, stances.filled.take(cell), dc, harmless)
        which, kinds = distinct(*facts)
        spans = []
        for fallen, grounds, edge, nothing in kinds:
            landings = land(
                prices.rules,
                prices.creature,
                None if fallen == BOTTOMLESS else fallen,
                landed_on(stances.sets[grounds]),
                edge={_NO_EDGE: IMPOSSIBLE, _SURE_EDGE: NO_ROLL}.get(edge, edge),
            )
            listed = len(self.landings)
            spans.append((0, 1) if nothing else (listed, listed + len(landings)))
            self.landings += landings
        ends = np.array(spans, int).reshape(-1, 2)[which].T
        first = sum(falls.shape[1] for falls in self._falls)
        if first + len(node) >> FALL_BITS:
            raise LimitError("There are too many places to fall to follow them all. Crop the map.")
        self._falls.append(np.stack(np.broadcast_arrays(node, hanging, feet, squares, *ends)))
        return first + np.arange(len(node))

    def _enter(self, purpose: Purpose, start: Ints, choices: Ints, falls: Ints) -> None:
        start, choices, falls = (column[falls > 0] for column in (start, choices, falls))
        self._entries.append(
            np.stack([start, choices, falls << FALL_BITS * PURPOSES.index(purpose)])
        )
        node, hanging, feet, *_ = np.concatenate(self._falls, axis=1)[:, falls]
        self._add_shortcuts(start, np.where(feet == BOTTOMLESS, STAYS, node))
        self._add_shortcuts(start, hanging)

    def _add_shortcuts(self, start: Ints, end: Ints) -> None:
        moves = (end != STAYS) & (end != start)
        free = np.full(moves.sum(), RESERVED.index(PASS_WAYPOINT))
        self._shortcuts.append(Edges(start[moves], end[moves], free))

    def _drop_beside(self, cells: Ints) -> tuple[Mask, Ints]:
        """Which of these cells have a drop straight beside them, and the deepest's cell."""
        stances = self._stances
        height, below = stances.height.take(cells), cells.copy()
        for direction in range(0, 8, 2):
            clear, over = np.ones(len(cells), bool), cells
            for _ in range(stances.span):  # a big creature goes on until nothing holds it up
                onward, over = stances.onwards(over, height, direction)
                ground, clear = stances.height.take(over), clear & onward
                drops = is_far_below(ground, height)
                deeper = clear & drops & (ground < stances.height.take(below))
                below[deeper] = over[deeper]
                clear &= ~drops
        return below != cells, below

    def _foot(self, nodes: Ints) -> Ints:
        """The lowest firm ground that can be climbed to without going up, nearest first."""
        layout, network = self._layout, self._terrain.network
        edges, _ = network.edges_of(np.isin(self._kinds, STEP_KINDS), self._climbing_nodes)
        start, end = layout.facts(edges.start), layout.facts(edges.end)
        down = (end.altitude <= start.altitude) & ~self._is_run_up(edges.end)
        every, numbers = np.unique(
            [*nodes, *edges.start[down], *edges.end[down]], return_inverse=True
        )
        asked, higher, lower = np.split(numbers, [len(nodes), len(nodes) + down.sum()])
        # One number ranks by height, then by squares climbed, and says which node it is.
        facts, none = layout.facts(every), np.iinfo(np.int64).max // 2
        rank = facts.altitude.astype(np.int64) * _PER_FOOT + np.arange(len(every))
        rank[self._climbing.take(facts.cell)] = none
        while (rank[lower] + _PER_SQUARE < rank[higher]).any():
            np.minimum.at(rank, higher, rank[lower] + _PER_SQUARE)
        foot: Ints = every[np.where(rank[asked] == none, asked, rank[asked] % _PER_SQUARE)]
        return foot

    def _doors(self) -> EdgeTable:
        """A door is known by its square, or in a thin wall by the two that it is between."""
        edges, choices = self._terrain.network.edges_of(self._dcs[Purpose.FORCE] > _NO_ROLL)
        start, end = map(self._layout.cell_of, edges[:2])
        for index in np.flatnonzero(np.isin(edges.end, list(self._layout.openings))):
            start[index], end[index] = self._layout.openings[edges.end[index]]
        doors = np.where(self._stances.open.take(end), -start - end, end) if len(end) else end
        bits = 1 << np.unique(doors, return_inverse=True)[1] % _DOOR_BITS
        return EdgeTable.of(len(self.graph.network), edges.start, choices, bits)

    def _grounded(self) -> Ints:
        nodes, layout = np.arange(len(self.graph.network), dtype=np.int32), self._layout
        extras = nodes[layout.cells : len(layout)]
        extras[:] = np.where(self._is_run_up(extras), layout.extras.cell, extras)
        return nodes

    def _is_run_up(self, nodes: Ints) -> Mask:
        facts = self._layout.facts(nodes)
        running: Mask = ~facts.can_stop & ~facts.arrives & (facts.span == self._layout.span)
        return running

    def _by_move(self, fact: Callable[[Move], int]) -> Ints:
        return np.array(list(map(fact, self._terrain.moves.moves)))

    @cached_property
    def _climbing(self) -> Mask:
        site = self._stances.site
        return self._stances.any(site.where(lambda terrain: terrain.surface is Surface.CLIMB))

    @cached_property
    def _climbing_nodes(self) -> Mask:
        return np.concatenate(
            [self._climbing.ravel(), self._climbing.take(self._layout.extras.cell)]
        )


def _dc_for(purpose: Purpose) -> Callable[[Move], int]:
    """Gives a move's hardest roll of this kind."""

    def dc(move: Move) -> int:
        ways = (*move.ways, *(move.lead.ways if move.lead else ()))
        checks = (move.force, *move.rolls, *(check for way in ways for check in way.stretch))
        return max((c.dc for c in checks if c and c.purpose is purpose), default=_NO_ROLL)

    return dc
