"""Searches of one graph, for questions that have been checked and turned into squares."""

from dataclasses import dataclass, replace
from functools import cached_property, partial
from math import inf
from typing import Any, NamedTuple

import numpy as np

from gridsim.base.errors import LimitError
from gridsim.base.limits import MAX_WORK, MAX_WORK_FOR_ADVICE
from gridsim.graph.arrays import Ints
from gridsim.graph.automaton import compile_turns
from gridsim.graph.build import build_graph
from gridsim.graph.graph import Graph
from gridsim.graph.turnless import Unbroken, unbroken
from gridsim.planning.answers.answer import tidy
from gridsim.planning.answers.path import Path
from gridsim.planning.answers.reach import Reach, Reached
from gridsim.planning.answers.route import Route, Trip
from gridsim.planning.retrace import route_to
from gridsim.rules.dice.risk import ANY_RISK, fewest_faces, risk_limit
from gridsim.rules.sets.schema import RuleSet
from gridsim.search.labels.searcher import Searcher
from gridsim.search.shortest.astar import AStar
from gridsim.search.shortest.flood import Floats, Flood
from gridsim.world.creature import Creature
from gridsim.world.map import Map
from gridsim.world.squares import Square

# A square, or a creature to get within reach of.
Target = Square | Creature


class Journey(NamedTuple):
    start: Square
    goal: Target
    via: tuple[Target, ...] = ()


@dataclass(frozen=True, eq=False)
class Planner:
    """Builds the graph on first use. A search with no answer gives None."""

    map: Map
    rules: RuleSet
    creature: Creature
    others: tuple[Creature, ...]
    damage: float
    avoid_attacks: bool
    secret_doors: bool

    def but(self, **changes: Any) -> "Planner":
        return replace(self, **changes)

    @cached_property
    def graph(self) -> Graph:
        return build_graph(
            self.map,
            self.rules,
            self.creature,
            self.others,
            may_fall=self.damage > 0,
            avoid_attacks=self.avoid_attacks,
            secret_doors=self.secret_doors,
        )

    @cached_property
    def unbroken(self) -> Unbroken:
        return unbroken(self.graph, self.damage)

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
        searcher, layout = self._searcher(dash, most_risk), self.graph.layout
        automaton, trip = searcher.automaton, self._trip(start, dash, most_risk)
        each_turn = automaton.turns.legs_a_turn
        labels, rests = searcher.rests(self.start_node(start), turns * each_turn, most_risk)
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
                self.graph, automaton, trip, labels, int(best[index]), keep=True
            ),
        )

    def path(self, journey: Journey) -> Path | None:
        layers, astar = self.unbroken, self._astar
        goals = layers.in_every_layer(self.nodes_at(journey.goal))
        if journey.via:
            waypoints = [layers.in_every_layer(self._passing(target)) for target in journey.via]
            astar = AStar(
                Flood(layers.network.through(waypoints), layers.cost, layers.shift), *layers.pace
            )
            goals = goals + len(waypoints) * len(layers.network)
        found = astar.path(self.start_node(journey.start), goals) if len(goals) else None
        return found and Path(self.map, tidy(found[0]), partial(self.graph.cells_along, found[1]))

    def costs(self, start: Square) -> Floats:
        """The least feet to every cell."""
        layout = self.graph.layout
        feet = self._flood.field(np.array([self.start_node(start)]))
        if len(self.unbroken.conditions) > 1:
            feet = feet.reshape(-1, len(self.graph.network)).min(axis=0)
        costs, arrives = feet[: layout.cells], layout.extras.arrives
        if arrives.any():
            np.minimum.at(costs, layout.extras.cell[arrives], feet[layout.cells :][arrives])
        return costs.reshape(-1, *self.map.shape)

    def connects(self, journey: Journey) -> bool:
        """Whether the graph has a way at all, whatever its rolls, damage and length."""
        waypoints = [self._passing(target) for target in journey.via]
        network = self.graph.network.through(waypoints)
        goals = self.nodes_at(journey.goal) + len(waypoints) * len(self.graph.network)
        cost = np.array(
            [1 if move.ways or move.kind == "waypoint" else inf for move in self.graph.moves]
        )
        start = self.start_node(journey.start)
        return bool(
            len(goals) and Flood(network.reversed, cost).bounds(goals, start, 0.0)[start] < inf
        )

    def start_node(self, start: Square) -> int:
        return int(self.graph.layout.arrivals(start)[0])

    def nodes_at(self, target: Target) -> Ints:
        """The nodes that count as being there, in order."""
        layout = self.graph.layout
        if isinstance(target, Square):
            return layout.arrivals(target)
        nodes = layout.near(target, self.creature.reach)
        return np.setdiff1d(
            np.sort(nodes[layout.can_stop[nodes]]), layout.overlapping(target), assume_unique=True
        )

    def _passing(self, target: Target) -> Ints:
        """A waypoint may also be passed in the middle of a run-up."""
        if isinstance(target, Creature):
            return self.nodes_at(target)
        layout = self.graph.layout
        nodes = layout.nodes_in(np.array([self.map.cell(target)]))
        facts = layout.facts(nodes)
        return nodes.compress(facts.arrives | (facts.span == layout.span))

    def _routes(
        self, journey: Journey, dash: bool, most_risk: int, most_work: int, **order: bool
    ) -> list[Route]:
        searcher = self._searcher(dash, most_risk)
        goals = self.nodes_at(journey.goal) + len(journey.via) * len(searcher.network)
        if journey.via:
            network = searcher.network.through([self._passing(target) for target in journey.via])
            can_stop = np.tile(searcher.can_stop, len(journey.via) + 1)
            searcher = Searcher(network, can_stop, searcher.automaton)
        start, trip = self.start_node(journey.start), self._trip(journey.start, dash, most_risk)
        arrivals = (
            searcher.arrivals(start, goals, most_risk, most_work, **order) if len(goals) else ()
        )
        return [route_to(self.graph, searcher.automaton, trip, *each) for each in arrivals]

    def _searcher(self, dash: bool, most_risk: int) -> Searcher:
        faces, graph = fewest_faces(most_risk), self.graph
        if (dash, faces) not in self._searchers:
            automaton = compile_turns(
                self.rules,
                self.creature,
                graph.moves,
                dash=dash,
                fewest_faces=faces,
                most_damage=self.damage,
            )
            self._searchers[dash, faces] = Searcher(graph.network, graph.layout.can_stop, automaton)
        return self._searchers[dash, faces]

    def _trip(self, start: Square, dash: bool, most_risk: int) -> Trip:
        return Trip(self.map, self.creature, self.rules, start, dash, most_risk == ANY_RISK)

    @cached_property
    def _searchers(self) -> dict[tuple[bool, int], Searcher]:
        return {}

    @cached_property
    def _flood(self) -> Flood:
        return Flood(self.unbroken.network, self.unbroken.cost, self.unbroken.shift)

    @cached_property
    def _astar(self) -> AStar:
        return AStar(self._flood, *self.unbroken.pace)
