"""One creature on the map as it knows it, with some doors open: its nodes, and its graphs."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from gridsim.graph.arrays import Ints
from gridsim.graph.automaton import Automaton, compile_turns
from gridsim.graph.graph import Graph
from gridsim.graph.network import choices_at
from gridsim.planning.planner import Planner
from gridsim.rounds.doors import Doors, Numbers
from gridsim.rounds.scene import Body, Spot, Token
from gridsim.rules.costing.abilities import slowed, top_speed
from gridsim.rules.costing.moves import ATTACK, END_PIECE, Kind
from gridsim.rules.turns.model import State, dash_choices
from gridsim.search.position import Position
from gridsim.search.shortest.flood import Flood
from gridsim.world.creature import KEYS, SIZES, Creature
from gridsim.world.map import Map
from gridsim.world.melee import height_of
from gridsim.world.squares import SQUARE_FEET


class Mover:
    """`faces` is the fewest on which a roll must pass for it to try."""

    def __init__(self, who: int, planner: Planner, doors: Doors, faces: int) -> None:
        self.who, self.creature, self.rules = who, planner.creature, planner.rules
        self.planner, self._doors, self._faces = planner, doors, faces
        self.map = planner.known
        self.top_speed = max(1, top_speed(slowed(self.rules, self.creature)))

    @cached_property
    def alone(self) -> Planner:
        return self.planner.among(())

    def graph(self, others: Sequence[Creature], teleported: bool) -> Graph:
        planner = self.planner.among(tuple(others)) if others else self.alone
        return planner.graph if teleported else planner.searched

    def automaton(self, graph: Graph, prone: bool) -> Automaton:
        """One that may Dash and attack, and has a turn that starts so."""
        planner = self.planner
        for start in (None, State(prone=prone)):
            key = dash_choices(self.rules)[-1], self._faces, planner.damage, start, True
            key_here = ATTACK, *key, planner.avoid_attacks
            if key_here not in graph.compiled:
                moves = (*graph.moves, ATTACK)
                graph.compiled[key_here] = compile_turns(
                    self.rules, graph.creature, moves, *key, planner.avoid_attacks
                )
            automaton: Automaton = graph.compiled[key_here]
            if State(prone=prone) in automaton.states:
                break
        return automaton

    def spot(self, node: int) -> Spot:
        layout = self.alone.graph.layout
        place = layout.place(node)
        arrives = node < layout.cells or bool(layout.extras.arrives[node - layout.cells])
        spot = Spot(*place, arrives, 0)
        return spot if arrives else spot._replace(twins=self._nodes_like(spot).index(node))

    def node(self, spot: Spot) -> int:
        """Or the nearest like it, where an open door has left it no need to squeeze."""
        if like := self._nodes_like(spot):
            return like[min(spot.twins, len(like) - 1)]
        layout = self.alone.graph.layout
        nodes = np.flatnonzero(layout.can_stop)
        facts = layout.facts(nodes)
        apart = layout.squares_apart(np.full(len(nodes), spot.cell), facts.cell)
        return int(nodes[np.argmin(SQUARE_FEET * apart + np.abs(facts.altitude - spot.altitude))])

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
            return Body(self.who, here.cell, here.altitude, here.span)
        graph, node = self.alone.graph, self.node(here)
        move = graph.moves[graph.network.edge(node, self._choice(node, token))[1]]
        if move.kind is Kind.LINK:
            return Body(self.who, there.cell, there.altitude, there.span, linked=True)
        foot, rise = min(here, there, key=lambda end: end.altitude), there.altitude - here.altitude
        climbed = SQUARE_FEET * (move.leads + 1 - token.pending)
        return Body(
            self.who, foot.cell, here.altitude + climbed * (1 if rise > 0 else -1), foot.span
        )

    def doors_passed(self, start: int, end: int) -> list[int]:
        layout = self.alone.graph.layout
        return list(self._doors.passed(layout.squares(start)[0], layout.squares(end)))

    def within_a_turn(self, token: Token, attacks: bool) -> Ints:
        """The nodes where it might stop, with no one about and every roll passed."""
        flood, automaton = self._flood
        pace, start = automaton.pace, self.node(token.heading or token.spot)
        most = pace.legs_a_turn * (pace.leg + pace.slack)
        most -= automaton.effort_of(automaton.pieces.index(ATTACK)) * attacks
        feet = flood.bounds(np.array([start]), start, most + SQUARE_FEET)
        return np.flatnonzero((feet <= most) & self.alone.graph.layout.can_stop)

    def nodes_over(self, cell: int) -> Ints:
        """Those at which it fills this cell, wherever its top left square is."""
        layout = self.alone.graph.layout
        nodes = np.flatnonzero(layout.can_stop)
        cells, owners = layout.cells_under(nodes)
        over: Ints = nodes[owners[cells == cell]]
        return over.compress(layout.ends(over))

    def _nodes_like(self, spot: Spot) -> list[int]:
        layout = self.alone.graph.layout
        return [
            node
            for node in layout.nodes_in(spot.cell)
            if layout.place(node) == spot[:3]
            and spot.arrives == (node < layout.cells or layout.extras.arrives[node - layout.cells])
        ]

    def _choice(self, node: int, token: Token) -> int:
        """The one that began the cliff or link that it is on."""
        graph = self.alone.graph
        edges = (graph.network.edge(node, n) for n in range(choices_at(graph.network.rare, node)))
        return next(
            choice
            for choice, (end, move) in enumerate(edges)
            if graph.moves[move].leads >= token.pending and self.spot(end) == token.heading
        )

    @cached_property
    def _flood(self) -> tuple[Flood, Automaton]:
        graph = self.alone.graph
        automaton = self.automaton(graph, prone=False)
        return Flood(graph.network, automaton.by_move(automaton.least.effort)), automaton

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
    at, reach = map.squares_at([body.cell])[0], creature.reach * body.reacts
    there = replace(creature, at=at, altitude=0, size=size, reach=reach)
    above = min(body.altitude - height_of(map, there), _HIGHEST)
    return replace(there, altitude=above) if above > 0 else there


_HIGHEST = (KEYS["altitude"].range or (0, 0))[1]
