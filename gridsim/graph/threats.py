"""Opportunity attacks: who makes them, and which moves provoke them."""

from collections.abc import Iterator, Sequence

import numpy as np

from gridsim.graph.arrays import Ints, Mask
from gridsim.graph.draft import Draft, Nodes
from gridsim.graph.graph import Layout
from gridsim.graph.network import Edges
from gridsim.rules.costing.moves import Move
from gridsim.rules.sets.schema import RuleSet
from gridsim.world.creature import Creature
from gridsim.world.map import Map
from gridsim.world.melee import cells_near, height_of, within_reach
from gridsim.world.squares import SQUARE_FEET


def attackers(rules: RuleSet, mover: Creature, others: Sequence[Creature]) -> list[Creature]:
    return [
        other
        for other in others
        if mover.opposes(other)
        and other.reach
        and (other.reaction or not rules.creatures.needs_reaction)
    ]


def provokes(rules: RuleSet, layout: Layout, kinds: Ints, enemy: Creature, edges: Edges) -> Mask:
    """Which of these edges provoke this enemy. `kinds` is each move's kind."""

    def in_reach(cells: Ints, altitudes: Ints, spans: Ints) -> Mask:
        return within_reach(layout.map, enemy, enemy.reach, cells, altitudes, spans)

    start, end, kind = layout.facts(edges.start), layout.facts(edges.end), kinds[edges.move]
    provoking = in_reach(*start[:3])
    for which, cells, altitudes in _on_the_way(layout.map, enemy, start, end, kind):
        provoking[which] |= in_reach(cells, altitudes, start.span[which])
    if rules.creatures.provoked_by == "leaving reach":
        provoking &= ~in_reach(*end[:3])
    provoking &= edges.start != edges.end
    return provoking


def kinds_of(moves: Sequence[Move]) -> Ints:
    return np.array([move.kind for move in moves])


def avoid_attacks(draft: Draft, layout: Layout, edges: Edges, strides: Ints) -> Edges:
    """Take out every provoking way of moving, from the dense table and from these edges."""
    prices, map = draft.prices, layout.map

    def unprovoking(enemy: Creature, some: Edges) -> Ints:
        provoking = provokes(prices.rules, layout, kinds_of(draft.moves), enemy, some)
        moves = some.move.astype(np.uint16)
        moves[provoking] = draft.price(
            lambda move: prices.unprovoking(draft.moves[move]), moves[provoking]
        )
        return moves

    def places(cells: Ints) -> Ints:
        return np.stack(np.divmod(cells % draft.stances.plane, map.shape[1]), axis=-1)

    least, most = np.sort([places(layout.cell_of(nodes)) for nodes in edges[:2]], axis=0)
    for enemy in attackers(prices.rules, prices.creature, draft.stances.site.others):
        cells = cells_near(map, enemy, enemy.reach + SQUARE_FEET, layout.span)
        for direction, stride in enumerate(strides):
            start = cells[draft.steps[cells, direction] > 0]
            steps = Edges(start, start + stride, draft.steps[start, direction])
            draft.set_steps(start, direction, unprovoking(enemy, steps))
        top_left, bottom_right = places(cells[[0, -1]])
        near = ((top_left <= most) & (bottom_right >= least)).all(axis=1)
        edges.move[near] = unprovoking(enemy, Edges._make(column[near] for column in edges))
    return Edges._make(column[edges.move > 0] for column in edges)


def _on_the_way(
    map: Map, enemy: Creature, start: Nodes, end: Nodes, kind: Ints
) -> Iterator[tuple[Ints, Ints, Ints]]:
    """Where moves pass between their ends: which moves, and at what cell and altitude."""
    cliffs = np.flatnonzero(kind == "cliff")
    if len(cliffs):
        low, high = np.sort([start.altitude[cliffs], end.altitude[cliffs]], axis=0)
        face = np.where(start.altitude[cliffs] == low, start.cell[cliffs], end.cell[cliffs])
        yield cliffs, face, np.clip(height_of(map, enemy), low + SQUARE_FEET, high - SQUARE_FEET)

    jumps, (rows, columns) = np.flatnonzero(kind == "jump"), map.shape
    take_off, landing = (
        np.divmod(at.cell[jumps] % (rows * columns), columns) for at in (start, end)
    )
    down, across = np.subtract(landing, take_off)
    stride, length = np.sign(down) * columns + np.sign(across), np.maximum(abs(down), abs(across))
    for gone in range(1, int(length.max(initial=0))):
        which = jumps[length > gone]
        yield which, start.cell[which] + gone * stride[length > gone], start.altitude[which]
