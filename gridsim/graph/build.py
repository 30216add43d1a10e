"""A map, a way of moving and the rules, built into a graph that is kept with the map."""

from collections.abc import Hashable, Sequence
from functools import cached_property, lru_cache, partial
from typing import TYPE_CHECKING

import numpy as np

from gridsim.graph.detours import Rates, rates_of
from gridsim.graph.doors import add_openings
from gridsim.graph.draft import GraphDraft
from gridsim.graph.flight import add_flight
from gridsim.graph.graph import TerrainGraph
from gridsim.graph.jumps import Jumps, hops
from gridsim.graph.network import Edges
from gridsim.graph.nodes import NodeLayout, together
from gridsim.graph.occupancy import Occupancy
from gridsim.graph.site import ground_at
from gridsim.graph.sky import Air, Sky, headroom
from gridsim.graph.squeezing import add_squeezes
from gridsim.graph.stances import Stances, stances_for
from gridsim.graph.steps import add_stairs, add_steps
from gridsim.graph.wall_tops import add_vaults, add_wall_tops
from gridsim.rules.costing.prices import Prices, hazard
from gridsim.rules.sets.schema import RuleSet
from gridsim.world.creature import Creature, movement_of
from gridsim.world.map import Map

if TYPE_CHECKING:
    from gridsim.graph.falls import Falls

_MOST_KEPT, _MOST_SIZE_KEPT = 32, 8_000_000  # of one map's graphs, besides the newest
_MOST_SKIES = 8

Flight = tuple[Sky, Air]


class Graphs:
    """Those of one way of moving on one terrain, ready to have creatures laid over them."""

    def __init__(self, terrain: TerrainGraph) -> None:
        self.while_rolls_pass = Occupancy(terrain)
        self.size = len(terrain.network) + len(terrain.network.rare_moves)

    @cached_property
    def rates(self) -> Rates:
        return rates_of(self.while_rolls_pass.terrain)

    @cached_property
    def falls(self) -> "Falls":
        from gridsim.graph.falls import Falls  # which a plain route need not wait for

        return Falls(self.while_rolls_pass.terrain)

    @cached_property
    def teleports(self) -> Edges:
        from gridsim.graph.teleports import teleports

        return teleports(self.while_rolls_pass.terrain)

    @cached_property
    def when_rolls_fail(self) -> Occupancy:
        same = self.falls.graph is self.while_rolls_pass.terrain
        return self.while_rolls_pass if same else Occupancy(self.falls.graph)


def sky_for(map: Map, rules: RuleSet, flier: Creature, others: Sequence[Creature]) -> Sky:
    """Kept with the map, as its graphs are."""
    skies = map.cache.get(Sky, lambda: lru_cache(_MOST_SKIES)(Sky))
    sky: Sky = skies(
        stances_for(map, flier.span), rules, flier.altitude, headroom(rules, flier, others)
    )
    return sky


def graphs_for(
    map: Map, rules: RuleSet, creature: Creature, may_fall: bool, flight: Flight | None
) -> Graphs:
    """Built once, and found again from any copy of the map that has the same terrain."""
    kept: dict[Hashable, Graphs] = map.cache.get(Graphs, dict)
    sky, air = flight or (None, None)
    key = rules, movement_of(creature), may_fall, air, sky if air and air.sloped else None
    if (found := kept.get(key)) is None:
        while kept and (
            len(kept) >= _MOST_KEPT or sum(each.size for each in kept.values()) > _MOST_SIZE_KEPT
        ):
            del kept[next(iter(kept))]
        stances, prices = stances_for(map, creature.span), Prices(rules, creature)
        found = kept[key] = Graphs(_build(stances, prices, creature, may_fall, flight))
    return found


def _build(
    stances: Stances, prices: Prices, creature: Creature, may_fall: bool, flight: Flight | None
) -> TerrainGraph:
    site, draft = stances.site, GraphDraft(stances, prices)
    add_steps(draft)
    stairs, tops = add_stairs(draft), {}
    if site.wall_kinds:
        add_vaults(draft)
        tops = {direction: add_wall_tops(draft, direction, may_fall) for direction in (0, 2, 4, 6)}
    uneven = site.is_hilly or site.air.any() or site.pit.any()
    if uneven or tops or any(hops(prices, site.grounds[index].terrain) for index in site.present):
        Jumps(draft, stairs, tops, may_fall).add()
    if stances.span > 1:
        add_squeezes(draft)

    altitude, usable, lands = stances.height.ravel(), stances.standable.ravel(), None
    if flight:
        sky, air = flight
        add_flight(draft, sky, air)
        harmless = np.array([not hazard(grounds).average for grounds in stances.sets])
        lands = (stances.firm & harmless[stances.filled]).ravel()
        altitude, usable = sky.low.ravel(), usable | sky.feet.ravel()

    layout = NodeLayout(site.map, stances.span, altitude, usable, together(*draft.extras), lands)
    _add_links(draft, layout)
    layout = add_openings(draft, layout)
    return TerrainGraph(creature, prices, stances, layout, draft.network(layout), draft.moves)


def _add_links(draft: GraphDraft, layout: NodeLayout) -> None:
    for link in layout.map.links:
        pricing = partial(draft.prices.link, link)
        for start, end in ((link.start, link.end), (link.end, link.start))[: 2 - link.one_way]:
            leaving, entering = layout.arrivals(start)[:1], layout.arrivals(end)[:1]
            if len(leaving) and len(entering):
                entered = [ground_at(layout.map, at) for at in layout.squares(int(entering[0]))]
                move = draft.moves.number(pricing(entered), pricing)
                draft.add_edges(leaving, entering, np.array([move]))
