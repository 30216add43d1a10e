"""Flight: a column of nodes over each square, and the moves between them."""

from functools import partial
from itertools import product

import numpy as np

from gridsim.graph.draft import GraphDraft
from gridsim.graph.sky import Air, Sky
from gridsim.rules.costing.airborne import flight
from gridsim.rules.costing.prices import OPEN_GROUND
from gridsim.world.squares import SQUARE_FEET


def add_flight(draft: GraphDraft, sky: Sky, air: Air) -> None:
    stances, altitudes = draft.stances, np.array(air.altitudes, np.int32)
    first, count, inside = (each.ravel() for each in sky.columns(air))
    grounds = np.flatnonzero(sky.feet.ravel() & inside & np.isin(sky.low, altitudes).ravel())
    draft.expect_edges(8 * len(grounds) + sky.edges(air))

    # A node's level is the index of its altitude, and its number is `base` of its cell more.
    base = draft.node_count + count.cumsum() - count - first
    aloft = np.repeat(np.arange(len(count)), count)
    levels = draft.node_count + np.arange(len(aloft)) - base[aloft]
    added = draft.add_nodes(aloft, altitudes[levels], stances, arrives=True)
    nodes, cells = np.concatenate([grounds, added]), np.concatenate([grounds, aloft])
    levels = np.concatenate([np.searchsorted(altitudes, sky.low.take(grounds)), levels])

    most = max(np.searchsorted(altitudes, altitudes + SQUARE_FEET, "right") - range(len(altitudes)))
    # Level flight comes first, so that it wins ties, and then the steepest.
    changes = [0, *(sign * each for each, sign in product(range(most - 1, 0, -1), (1, -1)))]
    storeys, landings = stances.shape[0] > 1, sky.open & sky.feet
    for direction in (*range(8), None):
        on_map, ahead = (True, cells) if direction is None else stances.neighbours(cells, direction)
        for change in changes[direction is None :]:
            aim = np.arange(len(altitudes)) + change
            rise = altitudes.take(aim, mode="clip") - altitudes
            within = (aim >= 0) & (aim < len(altitudes)) & (np.abs(rise) <= SQUARE_FEET)
            some = np.flatnonzero(on_map & within[levels])
            here, under, level = cells[some], ahead[some], levels[some] + change
            altitude = altitudes[level]
            higher = altitudes[level - change] if change < 0 else altitude
            if storeys and direction is not None:  # at the edge of a floor, it goes over or under
                under = stances.beneath(under, altitude)

            lands = landings.take(under) & (altitude == sky.low.take(under))
            above = level - first[under]
            possible = lands | ((above >= 0) & (above < count[under]))
            if direction is not None:
                possible &= stances.airway(here, under, direction, higher)
            if storeys:  # no flying through a ceiling
                possible &= altitude < stances.ceiling.take(under)
                same_floor = here // stances.plane == under // stances.plane
                possible &= same_floor | (higher < stances.ceiling.take(np.minimum(here, under)))

            if possible.any():
                pricing = partial(flight, draft.prices, direction, int(np.sign(change)))
                move = draft.price(pricing, [(OPEN_GROUND,)], np.zeros(1, np.intp))
                end = np.where(lands, under, base[under] + level)[possible]
                draft.add_edges(nodes[some[possible]], end, move.repeat(len(end)))
