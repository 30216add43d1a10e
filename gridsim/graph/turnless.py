"""The graph of movement with no turns. What must still be remembered becomes layers of nodes."""

from dataclasses import dataclass
from functools import cached_property
from math import floor, inf

import numpy as np
from numpy.typing import NDArray

from gridsim.base.arrays import Ints
from gridsim.graph.graph import Graph
from gridsim.graph.move_list import check_moves
from gridsim.graph.network import GO_ON, Edges, Network, check_size, joined
from gridsim.rules.costing.moves import RESERVED, STAND
from gridsim.rules.costing.prices import STEP_KINDS
from gridsim.rules.turns.turnless import Condition, Price, price_of
from gridsim.world.geometry import distance
from gridsim.world.squares import SQUARE_FEET


@dataclass(frozen=True, eq=False)
class Turnless:
    """A copy of the graph for each condition. A search starts in the first."""

    graph: Graph
    conditions: list[Condition]
    prices: list[Price | None]  # by move of `network`, as are the next two
    cost: NDArray[np.float64]  # inf if it takes a roll
    shift: Ints | None  # what it adds to a node's number by changing the condition
    network: Network

    def in_every_layer(self, nodes: Ints) -> Ints:
        if len(self.conditions) == 1:
            return nodes
        return (np.arange(len(self.conditions))[:, None] * len(self.graph.network) + nodes).ravel()

    @cached_property
    def pace(self) -> tuple[float, float]:
        """The least that a square can cost, and the least that a diagonal adds."""
        moves = self.graph.moves * len(self.conditions)
        least = self.cost[[move.kind in STEP_KINDS for move in moves]].min(initial=inf)
        slant = distance(1, 1, self.graph.rules.steps.diagonals) / SQUARE_FEET - 1
        start, end, move = self.network.edges
        if len(start):
            apart = np.abs(self.network.places[start] - self.network.places[end])
            squares = apart.max(axis=1) + slant * apart.min(axis=1)
            least = (self.cost[move[squares > 0]] / squares[squares > 0]).min(initial=least)
        straight = floor(least) if least < inf else 0
        return float(straight), straight * slant

    @property
    def is_even(self) -> bool:
        """Whether it has only cells and ordinary steps, each of which costs just its pace."""
        if len(self.network) > self.graph.layout.cells or len(self.network.rare_moves):
            return False
        straight, slant = self.pace
        costs = {cost for move, cost in zip(self.graph.moves, self.cost, strict=True) if move.ways}
        return costs <= {straight, straight + slant}


def turnless(graph: Graph, most_damage: float, avoid_attacks: bool) -> Turnless:
    """The graph laid out for `path` and `costs`."""
    size = len(graph.network)
    conditions = [Condition(prone=graph.creature.prone)]
    layer_of = {conditions[0]: 0}
    prices: list[Price | None] = []
    shifts = []
    for layer, condition in enumerate(conditions):  # which grows as new ones are met
        check_size(size * len(conditions))
        check_moves(len(graph.moves) * len(conditions))
        for move in graph.moves:
            price = price_of(graph.rules, graph.creature, condition, move, most_damage)
            after = price.condition if price else condition
            if layer_of.setdefault(after, len(conditions)) == len(conditions):
                conditions.append(after)
            prices.append(price)
            shifts.append((layer_of[after] - layer) * size)
    cost = np.array([each.feet if each and not each.checks else inf for each in prices], float)
    if len(conditions) == 1:
        return Turnless(graph, conditions, prices, cost, None, graph.network)

    shift = np.array(shifts)
    places = np.arange(size) % len(graph.layout)
    watched = [node for each in graph.attacks for node, choice in each.edges if choice == GO_ON]
    can_stand = graph.layout.facts(places).can_stop & ~(avoid_attacks & np.isin(places, watched))
    nodes = np.flatnonzero(can_stand)
    standing = [
        Edges(
            nodes + layer * size,
            nodes + layer * size,
            np.full(len(nodes), layer * len(graph.moves) + RESERVED.index(STAND)),
        )
        for layer, condition in enumerate(conditions)
        if condition.prone
    ]
    network = graph.network.stacked(len(conditions), joined(*standing), renumber=len(graph.moves))
    network.edges.end[:] += shift[network.edges.move]
    return Turnless(graph, conditions, prices, cost, shift, network)
