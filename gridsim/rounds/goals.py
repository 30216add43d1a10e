"""Where a creature must get to: a place, or somewhere to attack from."""

from collections.abc import Iterator
from enum import auto
from math import inf
from typing import NamedTuple

import numpy as np

from gridsim.base.arrays import Ints
from gridsim.base.words import Word
from gridsim.graph.provoking import Place
from gridsim.rounds.mover import Mover
from gridsim.rounds.scene import Body
from gridsim.tactics.attacks import can_shoot, can_strike
from gridsim.tactics.covering import degrees
from gridsim.tactics.screens import CoverDegree
from gridsim.world.creature import Creature
from gridsim.world.melee import cells_near
from gridsim.world.sight.spaces import Spaces, space_of, spaces_of
from gridsim.world.squares import Square


class Need(Word):
    BE = auto()  # at a place, or within reach
    STRIKE = auto()
    SHOOT = auto()  # or strike


class Goal(NamedTuple):
    need: Need
    target: Body | Square | frozenset[int]  # the last are nodes
    most_turns: float = inf  # on average, past which it is of no interest


def nodes_for(mover: Mover, need: Need, target: Creature | Square) -> Ints:
    """With no one else about."""
    nodes = mover.alone.nodes_at(target)
    if isinstance(target, Square):  # a big creature may have no room for its top left square there
        return nodes if len(nodes) else mover.nodes_over(mover.map.cell(target))
    if need is not Need.SHOOT:
        return nodes
    layout = mover.alone.graph.layout
    near = np.zeros(layout.cells, bool)
    near[cells_near(mover.map, target, mover.creature.range, layout.span)] = True
    near = np.concatenate([near, near[layout.extras.cell]]) & layout.can_stop
    near[layout.overlapping(target)] = False
    return np.union1d(nodes, _shooting(mover, np.flatnonzero(near), target))


class FiringPositions:
    """Where one target can be shot from, with cover from it that is not a creature.

    It serves all shooters of one size and range, and works out each place once.
    """

    def __init__(self, target: Creature) -> None:
        self._target = target
        self._known: dict[tuple[int, ...], bool] = {}

    def among(self, mover: Mover, nodes: Ints) -> list[int]:
        """Those of these nodes that are such places."""
        facts = mover.alone.graph.layout.facts(nodes)
        columns = (
            each.tolist() for each in (facts.cell, facts.altitude, facts.span, facts.arrives)
        )
        places = dict(zip(nodes.tolist(), zip(*columns, strict=True), strict=True))
        if fresh := [node for node, place in places.items() if place not in self._known]:
            self._known |= {places[node]: False for node in fresh}
            there = space_of(mover.map, self._target)
            for some, at in _spaces(mover, _shooting(mover, np.array(fresh), self._target)):
                covered = some[degrees(mover.map, mover.rules, there, at) >= CoverDegree.HALF]
                self._known |= {places[node]: True for node in covered.tolist()}
        return [node for node, place in places.items() if self._known[place]]


def can_attack(mover: Mover, place: Place, target: Creature, ranged: bool) -> bool:
    cell, altitude, span = place
    at = spaces_of(mover.creature, np.array([cell]), np.array([altitude]))._replace(span=span)
    rule = can_shoot if ranged else can_strike
    return bool(rule(mover.map, mover.rules, mover.creature, at, target).item())


def _shooting(mover: Mover, nodes: Ints, target: Creature) -> Ints:
    question = mover.map, mover.rules, mover.creature
    found = (some[can_shoot(*question, at, target)] for some, at in _spaces(mover, nodes))
    return np.concatenate([nodes[:0], *found])


def _spaces(mover: Mover, nodes: Ints) -> Iterator[tuple[Ints, Spaces]]:
    """At its full size, and squeezed."""
    layout = mover.alone.graph.layout
    nodes = nodes[layout.facts(nodes).arrives]
    return ((nodes[some], at) for some, at in layout.by_size(mover.creature, layout.facts(nodes)))
