"""The edges along which a creature provokes an enemy's opportunity attack."""

from collections.abc import Iterator
from itertools import compress

import numpy as np

from gridsim.graph.adjacency import Adjacency
from gridsim.graph.graph import TerrainGraph
from gridsim.graph.network import GO_ON, Edge
from gridsim.rules.costing.moves import Kind
from gridsim.world.creature import Creature
from gridsim.world.melee import MeleeRange
from gridsim.world.sight.spaces import has_fog_or_curtains, space_of, spaces_of

Place = tuple[int, int, int]  # a cell, an altitude and a span


def provoking(adjacency: Adjacency, enemy: Creature) -> set[Edge]:
    terrain = adjacency.terrain
    layout, rules = terrain.layout, terrain.prices.rules.creatures
    melee = MeleeRange(layout.map, enemy, enemy.reach, rules.reach_diagonals)
    inside = layout.within(melee)
    watched, passed = inside, list(_passing_within(adjacency, melee))
    if rules.needs_sight and has_fog_or_curtains(layout.map):
        places = {node: layout.place(node) for node in inside}
        seen = _seen(terrain, enemy, {*places.values(), *(place for _, _, place in passed)})
        watched = {node for node in inside if places[node] in seen}
        passed = [(edge, end, place) for edge, end, place in passed if place in seen]
    edges = adjacency.out_of(watched) + [(edge, end) for edge, end, _ in passed]
    if terrain.creature.flyby:
        edges = [(edge, end) for edge, end in edges if adjacency.kind(edge) is not Kind.FLY]
    if rules.provoked_by == "leaving reach":
        return {edge for edge, end in edges if end not in inside}
    return {edge for edge, _ in edges} | {(node, GO_ON) for node in watched}  # standing up


def _passing_within(adjacency: Adjacency, melee: MeleeRange) -> Iterator[tuple[Edge, int, Place]]:
    """Each edge that passes through a reach, with its end, once for each place there."""
    for span in adjacency.terrain.layout.spans:
        altitudes = melee.altitudes(span)
        for each in adjacency.passing(altitudes, span):
            within = altitudes[each.cell]
            for altitude in range(max(each.low, within.start), min(each.high + 1, within.stop)):
                yield (each.node, each.choice), each.end, (each.cell, altitude, span)


def _seen(terrain: TerrainGraph, enemy: Creature, places: set[Place]) -> set[Place]:
    """Those in which it would see the mover."""
    from gridsim.world.sight.lines import has_line  # which few maps have need of
    from gridsim.world.sight.obstacles import LineOf

    map, seen = terrain.layout.map, set[Place]()
    lookout = space_of(map, enemy)
    for span in {span for _, _, span in places}:
        some = [place for place in places if place[2] == span]
        spaces = spaces_of(terrain.creature, *np.transpose(some)[:2])._replace(span=span)
        seen.update(compress(some, has_line(map, LineOf.SIGHT, lookout, spaces)))
    return seen
