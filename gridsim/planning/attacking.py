"""Routes that end in a melee attack, and so must keep the action of their last turn."""

from dataclasses import dataclass, fields, replace
from functools import cached_property

import numpy as np

from gridsim.base.arrays import Ints, Mask
from gridsim.graph.graph import Graph
from gridsim.graph.network import Edges, joined
from gridsim.graph.nodes import Nodes
from gridsim.planning.answers.route import Route
from gridsim.planning.journey import Journey, Target
from gridsim.planning.planner import Planner
from gridsim.planning.routing import routes
from gridsim.rules.costing.moves import ATTACK, Kind
from gridsim.rules.dice.risk import risk_limit
from gridsim.search.labels.searcher import ANY_LEGS, Criteria
from gridsim.world.creature import Creature

_OFF_A_BRINK = (Kind.JUMP, Kind.LEDGE, Kind.DROP, Kind.CLIFF, Kind.CLIMB)


@dataclass(frozen=True, eq=False)
class Attacker(Planner):
    """A planner whose goals are enemies. A route's `turns` is the round of the attack.

    Each enemy is one more node, entered only by attacking from within reach. So the ordinary
    search answers exactly, under any rules.
    """

    @classmethod
    def of(cls, planner: Planner) -> "Attacker":
        return cls(*(getattr(planner, each.name) for each in fields(Planner)))

    @cached_property
    def graph(self) -> Graph:
        plain = Planner(*(getattr(self, each.name) for each in fields(Planner)))
        graph = plain.graph
        cells = np.array([self.map.cell(enemy.squares[0]) for enemy in self.enemies], np.int32)
        yes = np.ones(len(cells), bool)
        added = Nodes(cells, graph.layout.altitude[cells], yes.astype(np.int8), ~yes, yes)
        attacks = (
            Edges(nodes, np.full(len(nodes), node), np.full(len(nodes), len(graph.moves)))
            for node, nodes in enumerate(map(plain.nodes_at, self.enemies), len(graph.network))
        )
        armed = graph.extended(added, joined(*attacks))
        return replace(armed, moves=(*graph.moves, ATTACK), compiled={})

    @property
    def enemies(self) -> list[Creature]:
        return [other for other in self.others if self.creature.opposes(other)]

    def nodes_at(self, target: Target) -> Ints:
        if not isinstance(target, Creature):
            return super().nodes_at(target)
        enemies = self.enemies
        return np.array([len(self.graph.network) - len(enemies) + enemies.index(target)])

    def attacks(
        self, journey: Journey, dash: bool, risk: float, most_work: int, by: int | None = None
    ) -> list[Route]:
        """The soonest attack within the risk, and each soonest one that is safer, `by` a round."""
        most_legs = by * self.legs_a_turn if by else ANY_LEGS
        criteria = Criteria(risk_limit(risk), most_legs, most_work, ever_safer=True)
        found = routes(self, journey, dash, criteria)
        # Where a turn is several actions, a safer route may attack in the same round.
        return list({route.turns: route for route in found}.values())

    def avoiding(self, cells: Mask, brinks: Mask) -> "Attacker":
        """The same, but that it never moves on from these cells, nor jumps or climbs from those."""
        old, detour = self.graph.network, self.but()
        cell = self.graph.layout.cell_of(np.arange(len(old)))
        on_foot = np.array([move.kind not in _OFF_A_BRINK for move in self.graph.moves])
        steps, (start, _, moves) = old.steps * ~cells[cell, None], old.edges
        steps[brinks[cell]] *= on_foot[steps[brinks[cell]]]
        moves = moves * ~cells[cell[start]] * (on_foot[moves] | ~brinks[cell[start]])
        graph = replace(self.graph, network=replace(old, steps=steps, rare_moves=moves))
        vars(detour).update(graph=graph, graphs=self.graphs, sky=None)
        return detour
