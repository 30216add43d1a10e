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
from gridsim.world.creature import Creature
from gridsim.world.map import Map
from gridsim.world.melee import height_of
from gridsim.world.squares import SQUARE_FEET

_SIZE_BY_SPAN = {1: "medium", 2: "large", 3: "huge"}


class Mover:
    """It serves them all, so its `creature` is good only for movement, reach, range and figure.

    A name, a square, an aim or `melee` must be read from the cast's own creature.
    """

    def __init__(self, figure: int, planner: Planner, doors: Doors, compiler: Compiler) -> None:
        self.figure = figure
        self.creature, self.rules = planner.creature, planner.rules
        self.planner, self._doors, self._compiler = planner, doors, compiler
        self.map, self.knows = planner.known, planner.secret_doors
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
        start, moves = State(prone=prone), self._moves_changed_in(graph)
        if self._automaton is None:
            bare = self.alone.searched.network
            for numbers in (bare.steps, bare.rare_moves):
                moves.update(np.flatnonzero(np.bincount(numbers.ravel())).tolist())
        elif moves <= self._moves and start in self._automaton.states:
            return self._automaton
        self._moves |= moves
        every = enumerate(self.alone.graphs.when_rolls_fail.terrain.moves.moves)
        met = [move if number in self._moves else BARRED for number, move in every]
        self._automaton = self._compiler.automaton([*met, ATTACK], start)
        return self._automaton

    def spot(self, node: int) -> Whereabouts:
        layout = self.alone.graph.layout
        # In a doorway it has arrived, since by its next turn the door is open on the map.
        if node in layout.openings or self._arrives(node):
            return Whereabouts(*layout.place(node), arrives=True)
        spot = Whereabouts(*layout.place(node), arrives=False)
        return spot._replace(ordinal=self._nodes_like(spot).index(node))

    def node(self, spot: Whereabouts) -> int:
        """Or the nearest like it, where an open door has left it no need to squeeze."""
        if like := self._nodes_like(spot):
            return like[min(spot.ordinal, len(like) - 1)]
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
        """Where best play starts from."""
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
        """What is left when a turn ends there."""
        graph = self.alone.graph
        copy, node = divmod(at.node, len(graph.network))  # a teleport leads to a second copy
        return Token(
            self.spot(node),
            prone,
            heading=self.spot(graph.network.edge(node, at.choice)[0]) if at.pending else None,
            pending=at.pending,
            displaced=bool(at.displaced),
            teleported=teleported or copy > 0,
            damage=at.damage,
        )

    def body(self, token: Token) -> Body:
        here, there = token.spot, token.heading
        if there is None:
            return Body(self.figure, here.cell, here.altitude, here.span)
        graph, node = self.alone.graph, self.node(here)
        _, number = graph.network.edge(node, self._choice(node, token))
        move = graph.moves[number]
        if move.kind is Kind.LINK:
            return Body(self.figure, there.cell, there.altitude, there.span, linked=True)
        climbed = SQUARE_FEET * (move.leads + 1 - token.pending)
        foot = there if there.altitude < here.altitude else here
        altitude = here.altitude + (climbed if there.altitude > here.altitude else -climbed)
        return Body(self.figure, foot.cell, altitude, foot.span)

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
        feet = turns * self.turn_effort
        return space.may_pass(above, Box.at(row, column, me.altitude), goal, feet)

    def effort_from(self, spot: Whereabouts, turns: int) -> Floats:
        """The least that it takes to get to each node alone.

        Past so many turns it is only known to be more.
        """
        start = self.node(spot)
        return self._flood.bounds(np.array([start]), start, turns * self.turn_effort + SQUARE_FEET)

    def within_a_turn(self, token: Token, attacks: bool) -> Ints:
        """The nodes where it might stop, with no one about and every roll passed."""
        effort = self.effort_from(token.heading or token.spot, 1)
        near = effort <= self.turn_effort - self.attack_effort * attacks
        return np.flatnonzero(near & self.alone.graph.layout.can_stop)

    @property
    def turn_effort(self) -> float:
        """The most that one turn has to spend."""
        pace = self.automaton(self.alone.graph).pace
        return pace.legs_a_turn * (pace.leg + pace.slack)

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

    def _moves_changed_in(self, graph: Graph) -> set[int]:
        """The numbers of those that other creatures have put on its edges."""
        network, bare = graph.network, self.alone.searched.network
        if len(network) < len(bare):  # it has no copy for a teleport
            bare = self.alone.graph.network
        moves = set[int]()
        for mine, plain in ((network.steps, bare.steps), (network.rare_moves, bare.rare_moves)):
            if mine is not plain:
                moves.update(mine[mine != plain].tolist())
        return moves

    def _arrives(self, node: int) -> bool:
        layout = self.alone.graph.layout
        return node < layout.cells or bool(layout.extras.arrives[node - layout.cells])

    def _nodes_like(self, spot: Whereabouts) -> list[int]:
        layout = self.alone.graph.layout
        return [
            node
            for node in layout.nodes_in(spot.cell)
            if layout.place(node) == (spot.cell, spot.altitude, spot.span)
            and node not in layout.openings
            and self._arrives(node) == spot.arrives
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
    size = creature.size if body.span == creature.span else _SIZE_BY_SPAN[body.span]
    at = map.squares_at([body.cell])[0]
    there = replace(creature, at=at, altitude=0, size=size, reacted=not body.reacts)
    above = min(body.altitude - height_of(map, there), MAX_ALTITUDE)
    return replace(there, altitude=above) if above > 0 else there
