"""Searches of one graph, for questions that have been checked and turned into squares."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, fields, replace
from functools import cached_property, partial
from math import inf
from typing import Any, Self, TypeVar

import numpy as np

from gridsim.base.errors import LimitError
from gridsim.base.limits import MAX_WORK, MAX_WORK_FOR_ADVICE
from gridsim.graph.arrays import Ints
from gridsim.graph.automaton import Automaton, compile_turns
from gridsim.graph.build import Graphs, graphs_for
from gridsim.graph.graph import Graph
from gridsim.graph.turnless import Turnless, turnless
from gridsim.planning.answers.answer import tidy
from gridsim.planning.answers.path import Path
from gridsim.planning.answers.reach import Reach, Reached
from gridsim.planning.answers.route import Route, Trip
from gridsim.planning.journey import Journey, Target
from gridsim.planning.retrace import route_to
from gridsim.rules.costing.moves import PASS_WAYPOINT
from gridsim.rules.dice.risk import ANY_RISK, fewest_faces, risk_limit
from gridsim.rules.sets.schema import RuleSet
from gridsim.search.labels.searcher import Searcher
from gridsim.search.position import Position
from gridsim.search.shortest.astar import AStar
from gridsim.search.shortest.flood import Floats, Flood
from gridsim.world.creature import Creature
from gridsim.world.map import Map
from gridsim.world.melee import MeleeRange
from gridsim.world.secrets import as_it_seems
from gridsim.world.squares import Square

Kept = TypeVar("Kept")


@dataclass(frozen=True, eq=False)
class Planner:
    """Builds the graph on first use. A search with no answer gives None."""

    map: Map
    rules: RuleSet
    creature: Creature
    others: tuple[Creature, ...]
    damage: float
    avoid_attacks: bool
    secret_doors: bool  # whether it knows the secrets
    rolls_fail: bool = False  # whether its graph has the places that only a failure leads to
    unseen: tuple[Creature, ...] = ()  # hidden from it, and so not among the others

    def __getstate__(self) -> dict[str, Any]:
        return {each.name: getattr(self, each.name) for each in fields(self)}

    def but(self, **changes: Any) -> Self:
        return replace(self, **changes)

    @cached_property
    def known(self) -> Map:
        """The map as the creature takes it to be."""
        return self.map if self.secret_doors else as_it_seems(self.map)

    @cached_property
    def otherwise(self) -> Self:
        """The same, if it knew the secrets that it does not, or did not know those that it does."""
        return self.but(secret_doors=not self.secret_doors)

    @cached_property
    def graphs(self) -> Graphs:
        return graphs_for(self.known, self.rules, self.creature, self.others, self.damage > 0)

    @cached_property
    def graph(self) -> Graph:
        occupancy = self.graphs.when_rolls_fail if self.rolls_fail else self.graphs.while_rolls_pass
        return occupancy.graph(self.creature, self.others, self.avoid_attacks)

    @property
    def failing(self) -> Self:
        return self if self.rolls_fail else self._failing

    @cached_property
    def turnless(self) -> Turnless:
        return turnless(self.graph, self.damage)

    def route(
        self,
        journey: Journey,
        dash: bool = False,
        risk: float = 0,
        feet_first: bool = False,
        most_work: int = MAX_WORK,
    ) -> Route | None:
        routes = self._routes(journey, dash, risk_limit(risk), most_work, feet_first=feet_first)
        return routes[0] if routes else None

    def quick_route(
        self, journey: Journey, dash: bool, risk: float, *, feet_first: bool = False
    ) -> Route | None:
        """For a remark or a reason, which is not worth a long wait: None if it would take one."""
        try:
            return self.route(journey, dash, risk, feet_first, MAX_WORK_FOR_ADVICE)
        except LimitError:
            return None

    def ever_safer(self, journey: Journey, dash: bool, most_work: int = MAX_WORK) -> list[Route]:
        """The quickest route at any risk, and then each quickest one that is safer."""
        return self._routes(journey, dash, ANY_RISK, most_work, ever_safer=True)

    def reach(self, start: Square, turns: int, dash: bool, risk: float) -> Reach:
        most_risk = risk_limit(risk)
        automaton, layout = self.automaton(dash, fewest_faces(most_risk)), self.graph.layout
        trip = Trip(self, Journey(start), dash, most_risk == ANY_RISK)
        searcher, position = self.kept(Searcher, self.graph, automaton), self.position(trip.journey)
        each_turn = automaton.turns.legs_a_turn
        labels, rests = searcher.rests(position, turns * each_turn, most_risk)
        cells, firsts = np.unique(layout.cell_of(labels.node[rests]), return_index=True)
        best = rests[firsts]
        legs = labels.legs[best].astype(np.int64)
        figures = (
            labels.feet[best],
            labels.chance[best],
            labels.risk[best] > 0,
            labels.dashes[best] > 0,
        )
        return Reach(
            (trip,),
            turns,
            Reached(cells, -(-legs // each_turn), legs, *figures),
            lambda index: route_to(
                self.graph, automaton, trip, position, labels, int(best[index]), keep=True
            ),
        )

    def path(self, journey: Journey) -> Path | None:
        layers, astar = self.turnless, self._astar
        goals = layers.in_every_layer(self._goals(journey))
        if journey.via:
            waypoints = [layers.in_every_layer(self._passing(target)) for target in journey.via]
            astar = AStar(
                Flood(layers.network.through(waypoints), layers.cost, layers.shift), *layers.pace
            )
            goals = goals + len(waypoints) * len(layers.network)
        found = astar.path(self.start_node(journey.start), goals) if len(goals) else None
        trip = Trip(self, journey, may_dash=False, any_risk=False)
        return found and Path(trip, tidy(found[0]), partial(self.graph.cells_along, found[1]))

    def costs(self, start: Square) -> Floats:
        """The least feet to every cell."""
        layout = self.graph.layout
        feet = self._flood.field(np.array([self.start_node(start)]))
        if len(self.turnless.conditions) > 1:
            feet = feet.reshape(-1, len(self.graph.network)).min(axis=0)
        costs, arrives = feet[: layout.cells], layout.extras.arrives
        if arrives.any():
            np.minimum.at(costs, layout.extras.cell[arrives], feet[layout.cells :][arrives])
        return costs.reshape(-1, *self.map.shape)

    def connects(self, journey: Journey) -> bool:
        """Whether the graph has a way at all, whatever its rolls, damage and length."""
        graph, goals = self.staged(journey)
        cost = np.array(
            [1 if move.ways or move == PASS_WAYPOINT else inf for move in self.graph.moves]
        )
        start = self.start_node(journey.start)
        return bool(
            len(goals)
            and Flood(graph.network.reversed, cost).bounds(goals, start, 0.0)[start] < inf
        )

    def staged(self, journey: Journey) -> tuple[Graph, Ints]:
        """The graph with a copy for each waypoint, and the goal's nodes in the last of them."""
        graph = self.graph.through([self._passing(target) for target in journey.via])
        return graph, self._goals(journey) + len(journey.via) * len(self.graph.network)

    def automaton(
        self, dash: bool, faces: int = 1, journey: Journey | None = None, rolls_fail: bool = False
    ) -> Automaton:
        """For rolls that pass on so many faces at least. Its state 0 is the journey's first."""
        graph, start = self.graph, journey.midway[0] if journey and journey.midway else None
        key = dash, faces, self.damage, start, rolls_fail
        if key not in graph.compiled:
            graph.compiled[key] = compile_turns(self.rules, graph.creature, graph.moves, *key)
        automaton: Automaton = graph.compiled[key]
        return automaton

    def kept(self, search: Callable[..., Kept], graph: Graph, *arguments: Any) -> Kept:
        """A search of the graph. Those of its own are kept, with what they have worked out."""
        if graph is not self.graph:
            return search(graph, *arguments)
        if (search, arguments) not in self._searches:
            self._searches[search, arguments] = search(graph, *arguments)
        found: Kept = self._searches[search, arguments]
        return found

    def position(self, journey: Journey) -> Position:
        return journey.midway[1] if journey.midway else Position(self.start_node(journey.start))

    def fits(self, square: Square) -> bool:
        return bool(len(self.graph.layout.arrivals(square)))

    def start_node(self, start: Square) -> int:
        return int(self.graph.layout.arrivals(start)[0])

    def nodes_at(self, target: Target) -> Ints:
        """The nodes that count as being there, in order."""
        layout = self.graph.layout
        if isinstance(target, Square):
            return layout.arrivals(target)
        near = layout.within(MeleeRange(layout.map, target, self.creature.reach))
        nodes = np.array(sorted(near.difference(layout.overlapping(target))), np.intp)
        return nodes.compress(self.graph.can_stop[nodes] & layout.facts(nodes).arrives)

    def _goals(self, journey: Journey) -> Ints:
        return self.nodes_at(journey.goal or journey.start)

    def _passing(self, target: Target) -> Ints:
        """A waypoint may also be passed in the middle of a run-up."""
        if isinstance(target, Creature):
            return self.nodes_at(target)
        layout = self.graph.layout
        nodes = np.array(layout.nodes_in(self.map.cell(target)), np.intp)
        facts = layout.facts(nodes)
        return nodes.compress(facts.arrives | (facts.span == layout.span))

    def _routes(
        self, journey: Journey, dash: bool, most_risk: int, most_work: int, **order: bool
    ) -> list[Route]:
        graph, goals = self.staged(journey)
        automaton = self.automaton(dash, fewest_faces(most_risk), journey)
        start = self.position(journey)
        trip = Trip(self, journey, dash, most_risk == ANY_RISK, order.get("feet_first", False))
        searcher = self.kept(Searcher, graph, automaton)
        found = searcher.arrivals(start, goals, most_risk, most_work, **order) if len(goals) else ()
        return [route_to(graph, automaton, trip, start, *each) for each in found]

    @cached_property
    def _searches(self) -> dict[Hashable, Any]:
        return {}

    @cached_property
    def _failing(self) -> Self:
        return self.but(rolls_fail=True)

    @cached_property
    def _flood(self) -> Flood:
        return Flood(self.turnless.network, self.turnless.cost, self.turnless.shift)

    @cached_property
    def _astar(self) -> AStar:
        return AStar(self._flood, *self.turnless.pace)
