"""Searches of one graph, for questions that have been checked and turned into squares."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, fields, replace
from functools import cached_property, partial
from math import inf
from typing import Any, Self, TypeVar

import numpy as np

from gridsim.base.arrays import Floats, Ints, Mask
from gridsim.base.errors import LimitError, SquareError
from gridsim.base.limits import MAX_WORK, MAX_WORK_FOR_ADVICE
from gridsim.graph.automaton import Automaton, compile_turns
from gridsim.graph.build import Graphs, graphs_for, sky_for
from gridsim.graph.graph import Graph
from gridsim.graph.pace import HALF_THE_EXTRA
from gridsim.graph.sky import Air, Sky
from gridsim.graph.turnless import Turnless
from gridsim.planning.airspace import Airspace
from gridsim.planning.answers.answer import tidy
from gridsim.planning.answers.path import Path
from gridsim.planning.answers.reach import Reach, Reached
from gridsim.planning.answers.route import Route, Trip
from gridsim.planning.journey import Journey, Target
from gridsim.planning.measuring import Measure
from gridsim.planning.retrace import route_to
from gridsim.rules.costing.creatures import presence
from gridsim.rules.costing.moves import PASS_WAYPOINT
from gridsim.rules.dice.risk import ANY_RISK, fewest_faces, risk_limit
from gridsim.rules.sets.schema import RuleSet
from gridsim.search.labels.search import Found
from gridsim.search.labels.searcher import Searcher
from gridsim.search.position import Position
from gridsim.search.shortest.flood import Flood
from gridsim.world.creature import Creature
from gridsim.world.map import Map
from gridsim.world.melee import MeleeRange
from gridsim.world.secrets.seeming import as_it_seems
from gridsim.world.sight.spaces import space_of
from gridsim.world.squares import Square

Kept = TypeVar("Kept")

_MOST_AIRS = 4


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
    air: Air | None = None  # all that a flier's graph has, if not the whole sky

    def __getstate__(self) -> dict[str, Any]:
        return {each.name: getattr(self, each.name) for each in fields(self)}

    def but(self, **changes: Any) -> Self:
        return replace(self, **changes)

    def among(self, others: tuple[Creature, ...]) -> Self:
        """The same among other creatures. A flier keeps its sky, and so its nodes their numbers."""
        planner = self.but(others=others)
        vars(planner).update(known=self.known, graphs=self.graphs, sky=None)
        return planner

    def flying_in(self, air: Air) -> Self:
        """The same with this air. The last few are kept, with what they have worked out."""
        if self.sky and air == (self.air or self.sky.whole):
            return self
        planner = self._in_air.pop(air, None) or self.but(air=air)
        self._in_air[air] = planner
        if len(self._in_air) > _MOST_AIRS:
            del self._in_air[next(iter(self._in_air))]
        return planner

    @cached_property
    def sky(self) -> Sky | None:
        """None for a walker, and where the graph is fixed."""
        flies = self.creature.fly_speed
        return sky_for(self.known, self.rules, self.creature, self.others) if flies else None

    @property
    def near_ground(self) -> Self:
        """For what takes little air, or none."""
        return self.flying_in(self.sky.near_ground) if self.sky else self

    @property
    def anywhere(self) -> Self:
        """For whether it can get somewhere, and not how soon."""
        return self.flying_in(self.sky.sloped) if self.sky else self

    @property
    def in_whole_sky(self) -> Self:
        return self.flying_in(self.sky.whole) if self.sky else self

    def airspace(self, journey: Journey, rolls_fail: bool = False) -> Airspace | None:
        """None unless it has a sky so great that it pays to use only a part."""
        if self.sky is None or self.sky.is_small or journey.midway:
            return None
        return Airspace(self, journey, rolls_fail)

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
        flight = (self.sky, self.air or self.sky.whole) if self.sky else None
        return graphs_for(self.known, self.rules, self.creature, self.damage > 0, flight)

    @cached_property
    def graph(self) -> Graph:
        # Where it may Disengage, the moves that provoke must stay in the graph.
        return self._among_others(self.avoid_attacks and not self._may_disengage)

    @cached_property
    def searched(self) -> Graph:
        """The graph, with the creature's teleport if it has one."""
        graph = self.graph
        return graph.teleporting(self.graphs.teleports) if self.creature.teleport else graph

    @property
    def failing(self) -> Self:
        return self if self.rolls_fail else self._failing

    @property
    def turnless(self) -> Turnless:
        return self._measure.turnless

    def towards(self, goal: Target) -> Self:
        """The same, but for an aggressive creature's bonus Dash at an enemy."""
        charges = (
            isinstance(goal, Creature) and self.creature.aggressive and self.creature.opposes(goal)
        )
        return self.charging if charges else self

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
        planner = self.in_whole_sky
        if space := self.airspace(Journey(start)):
            planner = space.within(space.feet_in(turns * space.legs_a_turn, dash))
        return planner._reach(start, turns, dash, risk)

    def _reach(self, start: Square, turns: int, dash: bool, risk: float) -> Reach:
        most_risk = risk_limit(risk)
        automaton, layout = self.automaton(dash, fewest_faces(most_risk)), self.graph.layout
        trip = Trip(self, Journey(start), dash, most_risk == ANY_RISK)
        searcher, position = (
            self.kept(Searcher, self.searched, automaton),
            self.position(trip.journey),
        )
        each_turn = automaton.turns.legs_a_turn
        labels, rests = searcher.rests(position, turns * each_turn, most_risk)
        if layout.openings:
            rests = rests[~np.isin(labels.node[rests] % len(layout), list(layout.openings))]
        nodes = labels.node[rests] % len(layout)

        def best_in(cells: Ints, ranked: Ints) -> tuple[Reached, Ints]:
            cells, firsts = np.unique(cells, return_index=True)
            best = ranked[firsts]
            legs = labels.legs[best].astype(np.int64)
            figures = labels.feet[best], labels.chance[best], labels.risk[best] > 0
            dashes = labels.dashes[best] > 0
            return Reached(cells, -(-legs // each_turn), legs, *figures, dashes), best

        reached, best = best_in(layout.cell_of(nodes), rests)
        covered = reached
        if layout.span > 1:
            firsts = np.sort(np.unique(nodes, return_index=True)[1])
            cells, owners = layout.cells_under(nodes[firsts])
            covered = best_in(cells, rests[firsts][owners])[0]
        return Reach(
            (trip,),
            turns,
            reached,
            covered,
            lambda index: route_to(
                self.searched, automaton, trip, position, Found(labels, int(best[index])), lazy=True
            ),
        )

    def path(self, journey: Journey) -> Path | None:
        found = self._path(journey, last_resort=False)
        return found or (self._path(journey, last_resort=True) if self._has_last_resort else None)

    def costs(self, start: Square) -> Floats:
        """The least feet to every cell."""
        costs = self._costs(start, last_resort=False)
        if self._has_last_resort:
            costs = np.where(costs < inf, costs, self._costs(start, last_resort=True))
        return costs.reshape(-1, *self.map.shape)

    def connects(self, journey: Journey) -> bool:
        """Whether the graph has a way at all, whatever its rolls, damage and length."""
        planner = self.anywhere
        moves = [bool(move.ways) or move == PASS_WAYPOINT for move in planner.graph.moves]
        return planner._connects(journey, np.array(moves))

    def staged(self, journey: Journey, stopping: bool = True) -> tuple[Graph, Ints]:
        """The graph with a copy for each waypoint, and the goal's nodes in the last of them."""
        graph = self.searched
        goals = graph.in_every_copy(self._goals(journey))
        goals = goals.compress(graph.can_stop(goals)) if stopping else goals
        waypoints = list(map(graph.in_every_copy, self._waypoints(journey)))
        return graph.through(waypoints), goals + len(waypoints) * len(graph.network)

    def automaton(
        self, dash: bool, faces: int = 1, journey: Journey | None = None, rolls_fail: bool = False
    ) -> Automaton:
        """For rolls that pass on so many faces at least. Its state 0 is the journey's first."""
        graph, start = self.graph, journey.midway[0] if journey and journey.midway else None
        key = dash, faces, self.damage, start, rolls_fail, self.avoid_attacks
        if key not in graph.compiled:
            graph.compiled[key] = compile_turns(self.rules, graph.creature, graph.moves, *key)
        automaton: Automaton = graph.compiled[key]
        return automaton

    def kept(self, search: Callable[..., Kept], graph: Graph, *arguments: Any) -> Kept:
        """A search of the graph. Those of its own are kept, with what they have worked out."""
        if graph is not self.searched:
            return search(graph, *arguments)
        if (search, arguments) not in self._searches:
            self._searches[search, arguments] = search(graph, *arguments)
        found: Kept = self._searches[search, arguments]
        return found

    def position(self, journey: Journey) -> Position:
        return journey.midway[1] if journey.midway else Position(self.start_node(journey.start))

    def fits(self, square: Square) -> bool:
        hovers = self.sky and self.sky.astride.item(self.map.cell(square))
        return bool(hovers or len(self.near_ground.graph.layout.arrivals(square)))

    def start_node(self, start: Square) -> int:
        layout, creature = self.graph.layout, self.creature
        nodes = layout.arrivals(start)
        if not creature.altitude or creature.at not in (None, start):
            return int(nodes[0])
        heights = layout.facts(nodes).altitude
        for node in nodes[heights == heights[0] + creature.altitude].tolist():
            return int(node)
        trouble = "has no room to be" if creature.fly_speed else "needs a fly speed to start"
        who = creature.name or "It"
        raise SquareError(f"{who} {trouble} {creature.altitude} ft above {self.map.name(start)}.")

    def nodes_at(self, target: Target) -> Ints:
        """The nodes that count as being there, in order."""
        layout, diagonals = self.graph.layout, self.rules.creatures.reach_diagonals
        if isinstance(target, Square):
            nodes = layout.arrivals(target)
            return nodes if layout.lands is None else nodes.compress(layout.ends(nodes))
        reach, doors = self.creature.reach, np.array(list(layout.openings), np.intp)
        inside = layout.within(MeleeRange(layout.map, target, reach, diagonals))
        nodes = np.array(list(inside), np.intp)
        opened = layout.through_doors(doors, reach, space_of(layout.map, target))[0]
        near = {*nodes[layout.facts(nodes).arrives].tolist(), *doors[opened].tolist()}
        if not presence(self.rules, self.creature, target).shares:
            near.difference_update(layout.overlapping(target))
        nodes = np.array(sorted(near), np.intp)
        return nodes.compress(self.graph.can_stop(nodes))

    def _connects(self, journey: Journey, moves: Mask) -> bool:
        graph, goals = self.staged(journey, stopping=False)
        start, flood = (
            self.start_node(journey.start),
            Flood(graph.network.reversed, np.where(moves, 1, inf)),
        )
        return bool(len(goals) and flood.bounds(goals, start, 0.0)[start] < inf)

    def _costs(self, start: Square, last_resort: bool) -> Floats:
        def ask(planner: Planner) -> Floats:
            measure = planner._last_resort if last_resort else planner._measure
            return measure.costs(planner.start_node(start))

        space = self.airspace(Journey(start))
        return space.costs(ask) if space else ask(self.in_whole_sky)

    def _path(self, journey: Journey, last_resort: bool) -> Path | None:
        def ask(planner: Planner) -> tuple[Path | None, float]:
            measure = planner._last_resort if last_resort else planner._measure
            start = planner.start_node(journey.start)
            found = measure.path(start, planner._goals(journey), planner._waypoints(journey))
            if not found:
                return None, inf
            feet, nodes = found
            means = "teleport" if measure.has_teleported(nodes[-1]) else "Disengage"
            trip = Trip(planner, journey, may_dash=False, any_risk=False)
            cells, note = partial(planner.graph.cells_along, nodes), f"It must {means} on the way."
            return Path(trip, tidy(feet), cells, note * last_resort), feet + HALF_THE_EXTRA

        if space := self.airspace(journey):
            return space.settle(ask, lambda planner: ask(planner)[0] is not None)
        return ask(self.in_whole_sky)[0]

    def _goals(self, journey: Journey) -> Ints:
        if journey.aloft and isinstance(journey.goal, Square):
            return self.graph.layout.arrivals(journey.goal)
        return self.nodes_at(journey.goal or journey.start)

    def _waypoints(self, journey: Journey) -> list[Ints]:
        return list(map(self._passing, journey.via))

    def _passing(self, target: Target) -> Ints:
        """A waypoint may also be passed in the middle of a run-up."""
        if isinstance(target, Creature):
            return self.nodes_at(target)
        layout = self.graph.layout
        nodes = np.array(layout.nodes_in(self.map.cell(target)), np.intp)
        facts = layout.facts(nodes)
        return nodes.compress(facts.arrives | (facts.span == layout.span))

    def _routes(
        self, journey: Journey, dash: bool, most_risk: int, most_work: int, **order: Any
    ) -> list[Route]:
        def search(planner: Planner) -> list[Route]:
            return planner._search(journey, dash, most_risk, most_work, order)

        if not (space := self.airspace(journey)):
            return search(self if journey.midway else self.in_whole_sky)
        if self._cannot_stop_at(journey.goal):
            return []

        def ask(planner: Planner) -> tuple[list[Route], float]:
            routes = search(planner)
            settled = routes and (routes[-1].chance == 1 or not order.get("ever_safer"))
            return routes, space.feet_to_beat(routes[-1]) if settled else inf

        def exists(planner: Planner) -> bool:
            automaton = planner.automaton(dash, fewest_faces(most_risk))
            return planner._connects(journey, automaton.by_move(automaton.least.feet) < inf)

        return space.settle(ask, exists)

    def _cannot_stop_at(self, goal: Target | None) -> bool:
        if not isinstance(goal, Square):
            return False
        low = self.near_ground
        nodes = low.nodes_at(goal)
        return not (low.graph.can_stop(nodes).any() if len(nodes) else self.fits(goal))

    def _search(
        self, journey: Journey, dash: bool, most_risk: int, most_work: int, order: dict[str, Any]
    ) -> list[Route]:
        graph, goals = self.staged(journey)
        automaton = self.automaton(dash, fewest_faces(most_risk), journey)
        start = self.position(journey)
        trip = Trip(self, journey, dash, most_risk == ANY_RISK, order.get("feet_first", False))
        searcher = self.kept(Searcher, graph, automaton)
        found = searcher.arrivals(start, goals, most_risk, most_work, **order) if len(goals) else []
        return [route_to(graph, automaton, trip, start, each) for each in found]

    @cached_property
    def _in_air(self) -> dict[Air, Self]:
        return {}

    @cached_property
    def _searches(self) -> dict[Hashable, Any]:
        return {}

    @cached_property
    def _failing(self) -> Self:
        return self.but(rolls_fail=True)

    @cached_property
    def charging(self) -> Self:
        return self.but(creature=replace(self.creature, bonus_dash=True, aggressive=False))

    @property
    def _may_disengage(self) -> bool:
        return self.avoid_attacks and not self.rules.turn.actions

    def _among_others(self, unprovoked: bool) -> Graph:
        if self.creature.teleport:
            _ = self.graphs.teleports  # whose moves must be listed first
        occupancy = self.graphs.when_rolls_fail if self.rolls_fail else self.graphs.while_rolls_pass
        return occupancy.graph(self.creature, self.others, unprovoked)

    @cached_property
    def _measure(self) -> Measure:
        graph = self._among_others(True) if self._may_disengage else self.graph
        return Measure(graph, self.damage, self.avoid_attacks)

    @property
    def _has_last_resort(self) -> bool:
        """With no turns to save, a teleport and Disengage are only for getting there at all."""
        return bool(self.creature.teleport or self._may_disengage)

    @cached_property
    def _last_resort(self) -> Measure:
        return Measure(self.searched, self.damage, self.avoid_attacks)
