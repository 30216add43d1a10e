"""A map, a way of moving and the rules, built into a graph that is kept with the map."""

from collections.abc import Hashable, Sequence
from functools import cached_property, lru_cache, partial
from typing import TYPE_CHECKING

import numpy as np

from gridsim.graph.detours import Rates, rates_of
from gridsim.graph.doors import with_openings
from gridsim.graph.draft import Draft
from gridsim.graph.flight import add_flight
from gridsim.graph.graph import TerrainGraph
from gridsim.graph.jumps import Jumps, hops
from gridsim.graph.network import TABLE_SIZED, Edges, Network, Spots, joined
from gridsim.graph.nodes import NodeLayout, together
from gridsim.graph.occupancy import Occupancy
from gridsim.graph.site import ground_at
from gridsim.graph.sky import Air, Sky, headroom
from gridsim.graph.squeezing import add_squeezes
from gridsim.graph.stances import Stances, stances_for
from gridsim.graph.steps import add_stairs, add_steps
from gridsim.graph.wall_tops import add_vaults, add_wall_tops
from gridsim.rules.costing.moves import RESERVED
from gridsim.rules.costing.prices import Prices, hazard
from gridsim.rules.sets.schema import RuleSet
from gridsim.world.creature import Creature, movement_of
from gridsim.world.map import Map
from gridsim.world.squares import DIRECTIONS

if TYPE_CHECKING:
    from gridsim.graph.falls import Falls

_MOST_KEPT, _MOST_SIZE_KEPT = 32, 8_000_000  # of one map's graphs, besides the newest
_MOST_SKIES = 8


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
    map: Map, rules: RuleSet, creature: Creature, may_fall: bool, flight: tuple[Sky, Air] | None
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
        stances = stances_for(map, creature.span)
        found = kept[key] = Graphs(_build(stances, rules, creature, may_fall, flight))
    return found


def _build(
    stances: Stances,
    rules: RuleSet,
    creature: Creature,
    may_fall: bool,
    flight: tuple[Sky, Air] | None,
) -> TerrainGraph:
    map, prices = stances.site.map, Prices(rules, creature)
    draft = Draft(stances, prices)
    add_steps(draft)
    stairs = add_stairs(draft)
    uneven = stances.site.is_hilly or stances.site.air.any() or stances.site.pit.any()
    tops = {}
    if stances.site.wall_kinds:
        add_vaults(draft)
        tops = {direction: add_wall_tops(draft, direction, may_fall) for direction in (0, 2, 4, 6)}
    if (
        uneven
        or tops
        or any(hops(prices, stances.site.grounds[n].terrain) for n in stances.site.present)
    ):
        Jumps(draft, stairs, tops, may_fall).add()
    if creature.span > 1:
        add_squeezes(draft)

    altitude, usable, lands = stances.height.ravel(), stances.standable.flatten(), None
    if flight:
        harmless = np.array([not hazard(grounds).average for grounds in stances.sets])
        lands = (stances.firm & harmless[stances.filled]).ravel()
        add_flight(draft, *flight)
        altitude, usable = flight[0].low.ravel(), usable | flight[0].feet.ravel()

    layout = NodeLayout(map, creature.span, altitude, usable, together(*draft.extras), lands)
    _add_links(draft, layout)

    strides = np.array([down * map.shape[1] + across for down, across in DIRECTIONS])
    steps = draft.steps
    if extra := len(layout) - layout.cells:
        steps = np.concatenate([steps, np.zeros((extra, 8), steps.dtype)])
    spots = Spots(stances.shape, layout.extras.cell)
    network = Network.of(steps, strides, joined(*draft.edges), spots)
    if len(network) <= TABLE_SIZED:  # or compiling moves that no edge has is most of the work
        used = np.zeros(len(draft.moves), bool)
        used[network.steps] = used[network.rare_moves] = used[: len(RESERVED)] = True
        draft.moves.keep_only(used)
    return with_openings(TerrainGraph(creature, prices, stances, layout, network, draft.moves))


def _add_links(draft: Draft, layout: NodeLayout) -> None:
    for link in layout.map.links:
        pricing = partial(draft.prices.link, link)
        for start, end in ((link.start, link.end), (link.end, link.start))[: 2 - link.one_way]:
            leaving, entering = layout.arrivals(start)[:1], layout.arrivals(end)[:1]
            if len(leaving) and len(entering):
                entered = [ground_at(layout.map, at) for at in layout.squares(int(entering[0]))]
                move = draft.moves.number(pricing(entered), pricing)
                draft.add_edges(leaving, entering, np.array([move]))
