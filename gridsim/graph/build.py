"""A map, a creature and the rules, built into a graph."""

from collections.abc import Sequence

import numpy as np

from gridsim.graph import threats
from gridsim.graph.draft import Draft, Nodes
from gridsim.graph.flight import Sky
from gridsim.graph.graph import Graph, Layout
from gridsim.graph.jumps import Jumps
from gridsim.graph.network import Network, Spots, joined
from gridsim.graph.site import Site
from gridsim.graph.squeezing import add_squeezes
from gridsim.graph.stances import Stances
from gridsim.graph.steps import add_stairs, add_steps
from gridsim.rules.costing.moves import BARRED, RESERVED, Move
from gridsim.rules.costing.prices import Prices
from gridsim.rules.sets.schema import RuleSet
from gridsim.world.creature import Creature
from gridsim.world.map import Map
from gridsim.world.squares import DIRECTIONS

_SMALL = 20_000  # nodes
_NO_NODES = Nodes._make(np.empty(0, kind) for kind in (np.int32, np.int16, np.int8, bool, bool))


def build_graph(
    map: Map,
    rules: RuleSet,
    creature: Creature,
    others: Sequence[Creature] = (),
    *,
    may_fall: bool = False,
    avoid_attacks: bool = False,
    secret_doors: bool = True,
) -> Graph:
    """The creature's graph, among these other creatures."""
    stances = Stances(Site(map, rules, creature, others, secret_doors), creature.span)
    draft = Draft(stances, Prices(rules, creature))
    add_steps(draft)
    stairs = add_stairs(draft)
    if map.heights.any() or stances.site.air.any() or rules.jumps.over == "all":
        Jumps(draft, stairs, may_fall).add()
    if creature.span > 1:
        add_squeezes(draft)

    altitude, usable = stances.height.ravel(), stances.standable.flatten()
    if creature.fly_speed:
        sky = Sky(draft, avoid_attacks)
        sky.add()
        altitude, usable[sky.columns] = sky.low.ravel(), True

    extras = Nodes._make(
        np.concatenate(part) for part in zip(_NO_NODES, *draft.extras, strict=True)
    )
    layout = Layout(map, creature.span, altitude, usable, stances.occupied.ravel(), extras)
    _add_links(draft, layout)

    strides = np.array([down * map.shape[1] + across for down, across in DIRECTIONS])
    edges = joined(*draft.edges)
    if avoid_attacks:
        edges = threats.avoid_attacks(draft, layout, edges, strides)
    steps = draft.steps
    if len(extras.cell):
        steps = np.concatenate([steps, np.zeros((len(extras.cell), 8), steps.dtype)])
    network = Network(steps, strides, edges, Spots(stances.shape, extras.cell))
    return Graph(rules, creature, others, layout, network, _moves_used(draft, network))


def _moves_used(draft: Draft, network: Network) -> tuple[Move, ...]:
    """On a small map, compiling the rules for moves that no edge has would be most of the work."""
    if len(network) > _SMALL:
        return tuple(draft.moves)
    used = np.zeros(len(draft.moves), bool)
    used[network.steps] = used[network.edges.move] = used[: len(RESERVED)] = True
    return tuple(move if wanted else BARRED for move, wanted in zip(draft.moves, used, strict=True))


def _add_links(draft: Draft, layout: Layout) -> None:
    site = draft.stances.site
    for link in layout.map.links:
        for start, end in ((link.start, link.end), (link.end, link.start))[: 2 - link.one_way]:
            leaving, entering = layout.arrivals(start)[:1], layout.arrivals(end)[:1]
            if not (len(leaving) and len(entering)):
                continue
            span = int(layout.facts(entering).span[0])
            block = np.s_[end.floor, end.row : end.row + span, end.column : end.column + span]
            if not site.barred[block].any():
                entered = [site.grounds[index] for index in sorted(set(site.ground[block].flat))]
                move = draft.number(draft.prices.link(link, entered))
                draft.add_edges(leaving, entering, np.array([move]))
