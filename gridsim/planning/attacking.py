"""Routes that end in a melee attack, and so must keep the action of their last turn."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from gridsim.graph.arrays import Ints, Mask
from gridsim.graph.draft import Nodes
from gridsim.graph.graph import Graph
from gridsim.graph.network import Edges, Network, joined
from gridsim.planning.answers.route import Route
from gridsim.planning.planner import Journey, Planner, Target
from gridsim.rules.costing.moves import ATTACK
from gridsim.rules.dice.risk import risk_limit
from gridsim.world.creature import Creature


@dataclass(frozen=True, eq=False)
class Attacker(Planner):
    """A planner whose goals are enemies. A route's `turns` is the round of the attack.

    Each enemy is one more node, entered only by attacking from within reach. So the ordinary
    search answers exactly, under any rules.
    """

    armed: Graph

    @classmethod
    def of(cls, planner: Planner) -> "Attacker":
        graph = planner.graph
        enemies = _enemies(planner)
        cells = np.array([planner.map.cell(enemy.squares[0]) for enemy in enemies], np.int32)
        yes = np.ones(len(cells), bool)
        added = Nodes(cells, graph.layout.altitude[cells], yes.astype(np.int8), ~yes, yes)
        extras = Nodes._make(map(np.concatenate, zip(graph.layout.extras, added, strict=True)))
        old = graph.network
        attacks = (
            Edges(nodes, np.full(len(nodes), node), np.full(len(nodes), len(graph.moves)))
            for node, nodes in enumerate(map(planner.nodes_at, enemies), len(old))
        )
        network = Network(
            np.pad(old.steps, ((0, len(cells)), (0, 0))),
            old.strides,
            joined(old.edges, *attacks),
            old.spots._replace(extra_cells=extras.cell),
        )
        layout = replace(graph.layout, extras=extras)
        armed = replace(graph, layout=layout, network=network, moves=(*graph.moves, ATTACK))
        settings = {name: getattr(planner, name) for name in Planner.__dataclass_fields__}
        return cls(**settings, armed=armed)

    @cached_property
    def graph(self) -> Graph:
        return self.armed

    @property
    def enemies(self) -> list[Creature]:
        return _enemies(self)

    def nodes_at(self, target: Target) -> Ints:
        if not isinstance(target, Creature):
            return super().nodes_at(target)
        enemies = self.enemies
        return np.array([len(self.graph.network) - len(enemies) + enemies.index(target)])

    def attacks(self, journey: Journey, dash: bool, risk: float, most_work: int) -> list[Route]:
        """The soonest attack within the risk, and then each soonest one that is safer."""
        routes = self._routes(journey, dash, risk_limit(risk), most_work, ever_safer=True)
        # Where a turn is several actions, a safer route may attack in the same round.
        return list({route.turns: route for route in routes}.values())

    def avoiding(self, cells: Mask) -> "Attacker":
        """The same, but that it never moves on from these cells."""
        old = self.graph.network
        open_ = ~cells[self.graph.layout.cell_of(np.arange(len(old)))]
        edges = Edges._make(column[open_[old.edges.start]] for column in old.edges)
        network = Network(old.steps * open_[:, None], old.strides, edges, old.spots)
        return replace(self, armed=replace(self.graph, network=network))


def _enemies(planner: Planner) -> list[Creature]:
    return [other for other in planner.others if planner.creature.opposes(other)]
