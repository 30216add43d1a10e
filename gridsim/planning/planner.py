"""One creature among the others: its graph, and the nodes that a question's squares stand for."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self, TypeVar

import numpy as np

from gridsim.base.arrays import Ints
from gridsim.base.errors import SquareError
from gridsim.graph.automaton import Automaton, compile_turns
from gridsim.graph.build import Graphs, graphs_for, sky_for
from gridsim.graph.graph import Graph
from gridsim.graph.sky import Air, Sky
from gridsim.planning.journey import Journey, Target
from gridsim.rules.costing.creatures import presence
from gridsim.rules.sets.schema import RuleSet
from gridsim.rules.turns.model import turns_for
from gridsim.search.position import Position
from gridsim.world.creature import Creature
from gridsim.world.map import Map
from gridsim.world.melee import MeleeRange
from gridsim.world.secrets.seeming import as_it_seems
from gridsim.world.sight.spaces import space_of
from gridsim.world.squares import Square

if TYPE_CHECKING:
    from gridsim.planning.measuring import Measure

Kept = TypeVar("Kept")

_MOST_AIRS = 4


@dataclass(frozen=True, eq=False)
class Planner:
    """Builds the graph on first use, and keeps the searches of it."""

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

    def among(self, others: tuple[Creature, ...], **changes: Any) -> Self:
        """The same among other creatures. A flier keeps its sky, and so its nodes their numbers."""
        planner = self.but(others=others, **changes)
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
        return self._among_others(self.avoid_attacks and not self.may_disengage)

    @cached_property
    def searched(self) -> Graph:
        """The graph, with the creature's teleport if it has one."""
        graph = self.graph
        return graph.teleporting(self.graphs.teleports) if self.creature.teleport else graph

    @property
    def failing(self) -> Self:
        return self if self.rolls_fail else self._failing

    @cached_property
    def charging(self) -> Self:
        return self.but(creature=replace(self.creature, bonus_dash=True, aggressive=False))

    def towards(self, goal: Target) -> Self:
        """The same, but for an aggressive creature's bonus Dash at an enemy."""
        charges = (
            isinstance(goal, Creature) and self.creature.aggressive and self.creature.opposes(goal)
        )
        return self.charging if charges else self

    @cached_property
    def legs_a_turn(self) -> int:
        return turns_for(self.rules, self.creature).legs_a_turn

    @property
    def may_disengage(self) -> bool:
        return self.avoid_attacks and not self.rules.turn.actions

    @cached_property
    def measure(self) -> "Measure":
        """The searches with no turns, which use no teleport and do not Disengage."""
        from gridsim.planning.measuring import Measure

        graph = self._among_others(True) if self.may_disengage else self.graph
        return Measure(graph, self.damage, self.avoid_attacks)

    @cached_property
    def last_resort(self) -> "Measure":
        """The same, where they may."""
        from gridsim.planning.measuring import Measure

        return Measure(self.searched, self.damage, self.avoid_attacks)

    def staged(self, journey: Journey, stopping: bool = True) -> tuple[Graph, Ints]:
        """The graph with a copy for each waypoint, and the goal's nodes in the last of them."""
        graph = self.searched
        goals = graph.in_every_copy(self.goals(journey))
        goals = goals.compress(graph.can_stop(goals)) if stopping else goals
        if not journey.via:
            return graph, goals
        waypoints = list(map(graph.in_every_copy, self.waypoints(journey)))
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

    def goals(self, journey: Journey) -> Ints:
        if journey.aloft and isinstance(journey.goal, Square):
            return self.graph.layout.arrivals(journey.goal)
        return self.nodes_at(journey.goal or journey.start)

    def waypoints(self, journey: Journey) -> list[Ints]:
        return list(map(self._passing, journey.via))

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

    def _passing(self, target: Target) -> Ints:
        """A waypoint may also be passed in the middle of a run-up."""
        if isinstance(target, Creature):
            return self.nodes_at(target)
        layout = self.graph.layout
        nodes = np.array(layout.nodes_in(self.map.cell(target)), np.intp)
        facts = layout.facts(nodes)
        return nodes.compress(facts.arrives | (facts.span == layout.span))

    @cached_property
    def _in_air(self) -> dict[Air, Self]:
        return {}

    @cached_property
    def _searches(self) -> dict[Hashable, Any]:
        return {}

    @cached_property
    def _failing(self) -> Self:
        return self.but(rolls_fail=True)

    def _among_others(self, unprovoked: bool) -> Graph:
        if self.creature.teleport:
            _ = self.graphs.teleports  # whose moves must be listed first
        occupancy = self.graphs.when_rolls_fail if self.rolls_fail else self.graphs.while_rolls_pass
        return occupancy.graph(self.creature, self.others, unprovoked)
