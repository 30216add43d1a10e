"""Opportunity attacks: who makes them, and which moves provoke them."""

from collections.abc import Sequence

import numpy as np

from gridsim.graph.arrays import Ints, Mask
from gridsim.graph.draft import Draft
from gridsim.graph.graph import Layout
from gridsim.graph.network import Edges
from gridsim.rules.ruleset import RuleSet
from gridsim.world.creature import Creature


def attackers(rules: RuleSet, mover: Creature, others: Sequence[Creature]) -> list[Creature]:
    return [
        other
        for other in others
        if mover.opposes(other)
        and other.reach
        and (other.reaction or not rules.creatures.needs_reaction)
    ]


def provokes(rules: RuleSet, in_reach: Ints, start: Ints, end: Ints) -> Mask:
    """Which of these moves provoke the enemy that has these nodes within its reach."""
    provoking = np.isin(start, in_reach)
    if rules.creatures.provoked_by == "leaving reach":
        provoking[provoking] = ~np.isin(end[provoking], in_reach)
    return provoking


def avoid_attacks(draft: Draft, layout: Layout, edges: Edges, strides: Ints) -> Edges:
    """Take out every provoking way of moving, from the dense table and from these edges."""
    prices = draft.prices

    def unprovoking(moves: Ints) -> Ints:
        return draft.price(lambda move: prices.unprovoking(draft.moves[move]), moves)

    moves = edges.move.copy()
    for enemy in attackers(prices.rules, prices.creature, draft.stances.site.others):
        in_reach = layout.near(enemy, enemy.reach)
        cells = in_reach[in_reach < layout.cells]
        for direction, stride in enumerate(strides):
            start = cells[provokes(prices.rules, in_reach, cells, cells + stride)]
            draft.set_steps(start, direction, unprovoking(draft.steps[start, direction]))
        provoking = provokes(prices.rules, in_reach, edges.start, edges.end)
        moves[provoking] = unprovoking(moves[provoking])
    return Edges(edges.start[moves > 0], edges.end[moves > 0], moves[moves > 0])
