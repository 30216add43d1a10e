"""Where a creature can end this turn's move, and the ways there."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from gridsim.base.arrays import Floats, Ints, Mask, distinct
from gridsim.graph.automaton import TELEPORTING
from gridsim.planning.airspace import Airspace
from gridsim.planning.journey import Journey
from gridsim.planning.planner import Planner
from gridsim.rules.costing.moves import ATTACK, Gait
from gridsim.rules.dice.risk import fewest_faces, risk_limit
from gridsim.search.labels.label import FIRST
from gridsim.search.labels.searcher import Searcher
from gridsim.search.position import Position
from gridsim.tactics.attacks import Pairs, shots, strikes
from gridsim.world.sight.lines import in_fog
from gridsim.world.sight.spaces import Spaces
from gridsim.world.squares import SQUARE_FEET


class Effort(NamedTuple):
    """What it takes to get to each of some places."""

    feet: Floats
    dashes: Ints
    teleports: Ints
    attacks: Ints  # provoked; or for one that avoids them, whether it Disengages
    opens: Mask  # whether it ends by opening a thin door


class Moves:
    """Each place once, by its best way, and the best first.

    If `armed`, only those where it still has the action for an attack, and once more where it has
    also opened a thin door. A flier's graph has only the air that it needs, so `air` asks for that
    many feet of it.
    """

    def __init__(
        self, planner: Planner, *, armed: bool, risk: float = 0, dash: bool = False, air: int = 0
    ) -> None:
        self.creature = creature = planner.creature
        self._map = planner.known
        if planner.sky:
            space = Airspace(planner, Journey(creature.squares[0]))
            planner = space.for_shots(space.feet_in(space.legs_a_turn, dash), air)
        start = planner.start_node(creature.squares[0])
        self._graph, most_risk = planner.searched, risk_limit(risk)
        automaton = planner.automaton(dash, fewest_faces(most_risk))
        turns, searcher = automaton.turns, planner.kept(Searcher, self._graph, automaton)
        self._dashes = automaton.state_table["dashes"]
        legs, states = turns.legs_a_turn, None
        if armed:
            legs -= turns.in_actions
            states = np.array([any(turns.transitions(each, ATTACK)) for each in automaton.states])
        self._labels, found = searcher.rests(Position(start), legs, most_risk, states)
        if armed:
            found = found[self._labels.legs[found] < turns.legs_a_turn]
        nodes = self._labels.node[found] % len(self._graph.layout)
        settled = self._graph.layout.facts(nodes).arrives  # and not part way over a wall
        if armed and self._graph.layout.openings:
            settled |= np.isin(nodes, list(self._graph.layout.openings))
        found, nodes = found[settled], nodes[settled]
        firsts = np.sort(np.unique(nodes, return_index=True)[1])
        self._ends, self.nodes = found[firsts], nodes[firsts].astype(np.intp)
        self.places = self._graph.layout.facts(self.nodes)

    @property
    def heights(self) -> Ints:
        """How far each place is above the ground."""
        return np.asarray(self.places.altitude - self._graph.layout.altitude[self.places.cell])

    def among(self, others: "Moves") -> Ints:
        """For each of its places, the index of the same among theirs, or -1."""
        both = map(np.concatenate, zip(self.places[:3], others.places[:3], strict=True))
        which = distinct(*both)[0]
        theirs = np.full(which.max(initial=0) + 1, -1)
        theirs[which[len(self.nodes) :]] = np.arange(len(others.nodes))
        return theirs[which[: len(self.nodes)]]

    def blows(self, indexes: Ints, at: Spaces, targets: Spaces) -> Pairs:
        """As `strikes`, for what `by_size` gives; and through each door that it has opened."""
        graph, me = self._graph, self.creature
        plain = strikes(self._map, graph.rules, me, at, targets)
        opened = graph.layout.through_doors(self.nodes[indexes], me.reach, targets)
        return np.append(plain[0], opened[0]), np.append(plain[1], opened[1])

    def shots(self, indexes: Ints, at: Spaces, targets: Spaces) -> Pairs:
        """The same as `blows`, but that one shot at each target may stand for all."""
        graph, me = self._graph, self.creature
        plain = shots(self._map, graph.rules, me, at, targets)
        ones, others = graph.layout.through_doors(self.nodes[indexes], me.range, targets)
        if not len(ones):
            return plain
        clear = ~(in_fog(self._map, at.take(ones)) | in_fog(self._map, targets.take(others)))
        return np.append(plain[0], ones[clear]), np.append(plain[1], others[clear])

    def by_size(self) -> Iterator[tuple[Ints, Spaces]]:
        return self._graph.layout.by_size(self.creature, self.places)

    def effort_to(self, places: Ints) -> Effort:
        labels, ends = self._labels, self._ends[places]
        dashes = labels.dashes[ends] + self._dashes[labels.state[ends]]
        teleports, attacks = np.divmod(labels.attacks[ends], TELEPORTING)
        return Effort(labels.feet[ends], dashes, teleports, attacks, ~self.places.arrives[places])

    def meets(self, places: Ints, targets: Spaces) -> tuple[Mask, Mask]:
        """Whether each place is in its target's squares, and whether the way there may be."""
        ways, blocks, swept, lowest = self._trails
        corner = np.array(np.unravel_index(targets.cells, self._graph.layout.map.heights.shape))
        beyond = corner + np.array([[1], [targets.span], [targets.span]])

        # Most of a shooter's targets are nowhere near any of its ways.
        least, most = swept[0].min(axis=1, keepdims=True), swept[1].max(axis=1, keepdims=True)
        near = np.flatnonzero(((least < beyond) & (corner < most)).all(axis=0))
        first, last = (each[:, None, near].astype(np.int16) for each in (corner, beyond))

        def overlaps(boxes: Ints, labels: Ints) -> Mask:
            least, most = boxes.take(labels, axis=2)
            return np.asarray(((least < last) & (first < most)).all(axis=0))

        steps = ways.take(places[near], axis=1)
        low = lowest[steps] < targets.altitudes[near] + SQUARE_FEET * targets.span
        inside, hindered = np.zeros((2, len(places)), bool)
        inside[near] = overlaps(blocks, steps[:1])[0]
        hindered[near] = (overlaps(swept, steps) & low).any(axis=0)
        return inside, inside | hindered

    @cached_property
    def _trails(self) -> tuple[Ints, Ints, Ints, Floats]:
        """The labels from each place back to the start, and then facts by label.

        Those are the block that it fills and the box that its move passes through, indexed [least
        or most, floor row column, label]; and its altitude if it is flying.
        """
        labels, layout = self._labels, self._graph.layout
        count = int(self._ends.max(initial=FIRST)) + 1
        parents, nodes = labels.parent[:count].astype(np.intp), labels.node[:count] % len(layout)
        parents[: FIRST + 1], nodes[0] = FIRST, nodes[FIRST]
        ways = [self._ends]
        while (before := parents[ways[-1]]).max(initial=FIRST) > FIRST:
            ways.append(before)

        cells, altitudes, spans, *_ = layout.facts(nodes.astype(np.intp))
        corner = np.array(np.unravel_index(cells, layout.map.heights.shape))
        size = np.array([np.ones_like(spans), spans, spans])
        jumps = [any(way.gait is Gait.JUMP for way in move.ways) for move in self._graph.moves]
        leaps = np.take(jumps, labels.move[:count], mode="clip")
        since = np.where(leaps, corner[:, parents], corner)
        swept = np.array([np.minimum(corner, since), np.maximum(corner, since) + size])
        lowest = np.where(altitudes > layout.altitude[cells], altitudes, -np.inf)
        return (
            np.array(ways),
            np.array([corner, corner + size], np.int16),
            swept.astype(np.int16),
            lowest,
        )
