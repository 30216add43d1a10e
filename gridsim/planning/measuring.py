"""Least feet with no turns: the searches behind `path` and `costs`."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from gridsim.base.arrays import Floats, Ints
from gridsim.graph.graph import Graph
from gridsim.graph.turnless import turnless
from gridsim.search.shortest.astar import AStar
from gridsim.search.shortest.flood import Flood


class Measure:
    def __init__(self, graph: Graph, most_damage: float, avoid_attacks: bool) -> None:
        self.graph, self.turnless = graph, turnless(graph, most_damage, avoid_attacks)

    def path(self, start: int, goals: Ints, via: Sequence[Ints]) -> tuple[float, Ints] | None:
        """The feet to any goal through a node of each waypoint, and the nodes on the way."""
        layers, astar = self.turnless, self._astar
        goals = self._everywhere(goals)
        if via:
            network = layers.network.through(list(map(self._everywhere, via)))
            astar = AStar(Flood(network, layers.cost, layers.shift), *layers.pace)
            goals = goals + len(via) * len(layers.network)
        return astar.path(start, goals) if len(goals) else None

    def costs(self, start: int) -> Floats:
        """To every cell."""
        layout = self.graph.layout
        feet = self._flood.field(np.array([start]))
        if len(feet) > len(layout):
            feet = feet.reshape(-1, len(layout)).min(axis=0)
        costs = feet[: layout.cells]
        if len(layout) > layout.cells:
            ends = layout.ends(np.arange(layout.cells, len(layout)))
            np.minimum.at(costs, layout.extras.cell[ends], feet[layout.cells :][ends])
        return costs

    def has_teleported(self, node: int) -> bool:
        return node % len(self.graph.network) >= len(self.graph.layout)

    def _everywhere(self, nodes: Ints) -> Ints:
        return self.turnless.in_every_layer(self.graph.in_every_copy(nodes))

    @cached_property
    def _flood(self) -> Flood:
        return Flood(self.turnless.network, self.turnless.cost, self.turnless.shift)

    @cached_property
    def _astar(self) -> AStar:
        return AStar(self._flood, *self.turnless.pace, self.turnless.is_even)
