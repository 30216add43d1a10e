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
    """Both searches of one graph, each made ready when it is first needed."""

    def __init__(self, graph: Graph, most_damage: float, avoid_attacks: bool) -> None:
        self.graph, self.turnless = graph, turnless(graph, most_damage, avoid_attacks)

    def path(self, start: int, goals: Ints, via: Sequence[Ints]) -> tuple[float, Ints] | None:
        """The feet to any goal through a node of each waypoint, and the nodes on the way."""
        if not len(goals):
            return None
        layers, goals = self.turnless, self._everywhere(goals)
        if not via:
            return self._astar.path(start, goals)
        stages = layers.network.through(list(map(self._everywhere, via)))
        astar = AStar(stages, layers.cost, layers.shift, *layers.pace)
        return astar.path(start, goals + len(via) * len(layers.network))

    def costs(self, start: int) -> Floats:
        """To every cell."""
        layout = self.graph.layout
        feet, cells = self._flood.field(np.array([start])), layout.cells
        if len(feet) == cells:
            return feet
        feet = feet.reshape(-1, len(layout)).min(axis=0) if len(feet) > len(layout) else feet
        ends = layout.ends(np.arange(cells, len(layout)))
        np.minimum.at(feet, layout.extras.cell[ends], feet[cells:][ends])
        return feet[:cells]

    def has_teleported(self, node: int) -> bool:
        return node % len(self.graph.network) >= len(self.graph.layout)

    def _everywhere(self, nodes: Ints) -> Ints:
        return self.turnless.in_every_layer(self.graph.in_every_copy(nodes))

    @cached_property
    def _flood(self) -> Flood:
        return Flood(self.turnless.network, self.turnless.cost, self.turnless.shift)

    @cached_property
    def _astar(self) -> AStar:
        layers = self.turnless
        return AStar(layers.network, layers.cost, layers.shift, *layers.pace, layers.is_even)
