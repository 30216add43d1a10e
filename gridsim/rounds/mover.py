"""Creatures that move and fight alike, with some doors open: their nodes, and their graphs."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from gridsim.base.arrays import Floats, Ints
from gridsim.base.limits import MAX_ALTITUDE
from gridsim.graph.automaton import Automaton, Compiler
from gridsim.graph.detours import Box
from gridsim.graph.graph import Graph
from gridsim.graph.network import choices_at
from gridsim.planning.airspace import Airspace
from gridsim.planning.journey import Journey, Target
from gridsim.planning.planner import Planner
from gridsim.rounds.doors import Doors, Numbers
from gridsim.rounds.scene import Body, Token, Whereabouts
from gridsim.rules.costing.moves import ATTACK, BARRED, END_PIECE, Kind
from gridsim.rules.turns.model import State
from gridsim.search.position import Position
from gridsim.search.shortest.flood import Flood
from gridsim.world.creature import SIZES, Creature
from gridsim.world.map import Map
from gridsim.world.melee import height_of
from gridsim.world.squares import SQUARE_FEET


class Mover:
    """It serves them all, so its `creature` is good only for movement, reach, range and figure.

    A name, a square, an aim or `melee` must be read from the cast's own creature.
    """

    def __init__(self, figure: int, planner: Planner, doors: Doors, compiler: Compiler) -> None:
        self.figure = figure
        self.creature, self.rules = planner.creature, planner.rules
        self.planner, self._doors, self._compiler = planner, doors, compiler
        self.map = planner.known
        self.turns = compiler.turns
        self.twin = self  # the first that moves and attacks as it does, and so has the same goals
        self.peer = self  # the first of its size and range, and so with the same shots and cover
        self.keeps_low = False  # whether it is a flier with only the air near the ground
        self._moves: set[int] = set()  # that its automaton has
        self._automaton: Automaton | None = None

    @cached_property
    def alone(self) -> Planner:
        return self.planner.among(())

    def planner_of(self, creature: Creature) -> Planner:
        """For one of those that it serves, with no one about."""
        return self.planner.among((), creature=creature)

    def graph(self, others: Sequence[Creature], may_teleport: bool = False) -> Graph:
        graph = self.planner.among(tuple(others)).graph if others else self.alone.graph
        if not may_teleport:
            return graph
        bare = self.alone.searched
        return graph.teleporting(self.alone.graphs.teleports, bare.network) if others else bare

    def automaton(self, graph: Graph, prone: bool = False) -> Automaton:
        """One for this graph that may Dash and attack, and has a turn that starts so.

        It has only the moves that it has met. Every other question's would make it far slower.
        """
        start, moves = State(prone=prone), set[int]()
        bare = self.alone.searched.network
        if len(graph.network) < len(bare):
            bare = self.alone.graph.network
        for mine, plain in (
            (graph.network.steps, bare.steps),
            (graph.network.rare_moves, bare.rare_moves),
        ):
            moves.update(mine[mine != plain].tolist() if mine is not plain else ())
        if self._automaton is None:
            whole = self.alone.searched.network
            moves.update(
                *(
                    np.flatnonzero(np.bincount(each.ravel())).tolist()
                    for each in (whole.steps, whole.rare_moves)
                )
            )
        if not (self._automaton and moves <= self._moves and start in self._automaton.states):
            self._moves |= moves
            every = enumerate(self.alone.graphs.when_rolls_fail.terrain.moves.moves)
            met = [move if number in self._moves else BARRED for number, move in every]
            self._automaton = self._compiler.automaton([*met, ATTACK], start)
        return self._automaton

    def spot(self, node: int) -> Whereabouts:
        layout = self.alone.graph.layout
        place = layout.place(node)
        if node in layout.openings:  # by its next turn the door is open on the map
            return Whereabouts(*place, True, 0)
        arrives = node < layout.cells or bool(layout.extras.arrives[node - layout.cells])
        spot = Whereabouts(*place, arrives, 0)
        return spot if arrives else spot._replace(twins=self._nodes_like(spot).index(node))

    def node(self, spot: Whereabouts) -> int:
        """Or the nearest like it, where an open door has left it no need to squeeze."""
        if like := self._nodes_like(spot):
            return like[min(spot.twins, len(like) - 1)]
        layout = self.alone.graph.layout
        nodes = np.flatnonzero(layout.can_stop)
        facts = layout.facts(nodes)
        apart = layout.squares_apart(np.full(len(nodes), spot.cell), facts.cell)
        return int(nodes[np.argmin(SQUARE_FEET * apart + np.abs(facts.altitude - spot.altitude))])

    def footed(self, token: Token) -> Token:
        """The same, unless it was climbing a gate or squeezing by a door that now stands open."""
        node = self.node(token.spot)
        if self.spot(node) == token.spot and (not token.pending or self._choice(node, token) >= 0):
            return token
        return token._replace(spot=self.spot(node), heading=None, pending=0, displaced=True)

    def position(
        self, token: Token, jammed: Numbers, graph: Graph, states: Sequence[State]
    ) -> Position:
        node = self.node(token.spot)
        return Position(
            node,
            states.index(State(prone=token.prone)),
            choice=self._choice(node, token) if token.heading else 0,
            pending=token.pending,
            displaced=int(not token.pending and graph.stops[node] != END_PIECE),
            damage=token.damage,
            jams=sum({self._door_bits.get(door, 0) for door in jammed}),
        )

    def token(self, at: Position, prone: bool, teleported: bool) -> Token:
        graph = self.alone.graph
        copy, node = divmod(at.node, len(graph.network))
        heading = self.spot(graph.network.edge(node, at.choice)[0]) if at.pending else None
        rest = bool(at.displaced), teleported or copy > 0, at.damage
        return Token(self.spot(node), prone, heading, at.pending, *rest)

    def body(self, token: Token) -> Body:
        here, there = token.spot, token.heading
        if there is None:
            return Body(self.figure, here.cell, here.altitude, here.span)
        graph, node = self.alone.graph, self.node(here)
        move = graph.moves[graph.network.edge(node, self._choice(node, token))[1]]
        if move.kind is Kind.LINK:
            return Body(self.figure, there.cell, there.altitude, there.span, linked=True)
        foot, rise = min(here, there, key=lambda end: end.altitude), there.altitude - here.altitude
        climbed = SQUARE_FEET * (move.leads + 1 - token.pending)
        return Body(
            self.figure, foot.cell, here.altitude + climbed * (1 if rise > 0 else -1), foot.span
        )

    def doors_passed(self, start: int, end: int) -> list[int]:
        layout = self.alone.graph.layout
        if start == end or not self._doors.every:
            return []
        if end in layout.openings:
            here, beyond = self.map.squares_at(layout.openings[end])
            return list(self._doors.passed([here], [beyond]))
        return list(self._doors.passed(layout.squares(start), layout.squares(end)))

    def may_gain_by_height(self, me: Body, goal: Target, turns: float) -> bool:
        """Whether a way of so many turns could use the air that it has been left without."""
        space, above = self._upper_air
        row, column, _ = self.map.squares_at([me.cell])[0]
        pace = self.automaton(self.alone.graph).pace
        feet = turns * pace.legs_a_turn * (pace.leg + pace.slack)
        return space.may_pass(above, Box.at(row, column, me.altitude), goal, feet)

    def effort_from(self, spot: Whereabouts, turns: int) -> tuple[Floats, float]:
        """The least that it takes to get to each node alone; and what one turn has to spend.

        Past so many turns it is only known to be more.
        """
        flood, pace = self._flood, self.automaton(self.alone.graph).pace
        start, turn = self.node(spot), pace.legs_a_turn * (pace.leg + pace.slack)
        return flood.bounds(np.array([start]), start, turns * turn + SQUARE_FEET), turn

    def within_a_turn(self, token: Token, attacks: bool) -> Ints:
        """The nodes where it might stop, with no one about and every roll passed."""
        effort, turn = self.effort_from(token.heading or token.spot, 1)
        near = effort <= turn - self.attack_effort * attacks
        return np.flatnonzero(near & self.alone.graph.layout.can_stop)

    @cached_property
    def attack_effort(self) -> float:
        automaton = self.automaton(self.alone.graph)
        return automaton.effort_of(automaton.pieces.index(ATTACK))

    def nodes_over(self, cell: int) -> Ints:
        """Those at which it fills this cell, wherever its top left square is."""
        layout = self.alone.graph.layout
        nodes = np.flatnonzero(layout.can_stop)
        cells, owners = layout.cells_under(nodes)
        over: Ints = nodes[owners[cells == cell]]
        return over.compress(layout.ends(over))

    def _nodes_like(self, spot: Whereabouts) -> list[int]:
        layout = self.alone.graph.layout
        return [
            node
            for node in layout.nodes_in(spot.cell)
            if layout.place(node) == spot[:3]
            and node not in layout.openings
            and spot.arrives == (node < layout.cells or layout.extras.arrives[node - layout.cells])
        ]

    def _choice(self, node: int, token: Token) -> int:
        """The one that began the cliff or link that it is on; -1 if there is none now."""
        graph = self.alone.graph
        edges = (graph.network.edge(node, n) for n in range(choices_at(graph.network.rare, node)))
        found = (
            choice
            for choice, (end, move) in enumerate(edges)
            if graph.moves[move].leads >= token.pending and self.spot(end) == token.heading
        )
        return next(found, -1)

    @cached_property
    def _upper_air(self) -> tuple[Airspace, Box]:
        planner = self.planner
        assert planner.sky and planner.air
        return Airspace(planner, Journey(self.creature.squares[0])), planner.sky.above(planner.air)

    @cached_property
    def _flood(self) -> Flood:
        graph = self.alone.graph
        automaton = self.automaton(graph)
        return Flood(graph.network, automaton.by_move(automaton.least.effort))

    @cached_property
    def _door_bits(self) -> dict[int, int]:
        """How best play tells apart the doors that can jam."""
        graph, table = self.alone.graph, self.alone.graphs.falls.table.doors
        edges, choices = graph.network.edges_of(np.array([bool(m.force) for m in graph.moves]))
        bits = table.values[table.row[edges.start], choices + 1].tolist()
        return {
            door: bit
            for start, end, bit in zip(edges.start.tolist(), edges.end.tolist(), bits, strict=True)
            for door in self.doors_passed(start, end)
        }


def standing(map: Map, creature: Creature, body: Body) -> Creature:
    """The creature with that body, as a map would have it. Squeezed, it is a size smaller."""
    size = creature.size if body.span == creature.span else SIZES[body.span + 1]
    at = map.squares_at([body.cell])[0]
    there = replace(creature, at=at, altitude=0, size=size, reacted=not body.reacts)
    above = min(body.altitude - height_of(map, there), MAX_ALTITUDE)
    return replace(there, altitude=above) if above > 0 else there
