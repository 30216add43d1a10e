"""Over thin walls that have a height: a node on top of each tall one, and gates stepped over."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from gridsim.base.arrays import Ints
from gridsim.graph.draft import GraphDraft
from gridsim.graph.site import ABYSS, SKY, THIN_WALL, is_far_below
from gridsim.graph.stances import Stances
from gridsim.graph.steps import between_floors, cliff_dcs, higher_end, price_steps
from gridsim.rules.costing import airborne
from gridsim.rules.costing.moves import Ground, Move
from gridsim.rules.costing.prices import OPEN_GROUND
from gridsim.world.squares import SQUARE_FEET


class WallTops(NamedTuple):
    """Where tall walls are crossed in one direction, in parallel arrays."""

    start: Ints  # the cell at the foot
    end: Ints  # the first one wholly beyond
    top: Ints
    kind: Ints  # of the tallest wall, in the site's `wall_kinds`
    node: Ints


def add_vaults(draft: GraphDraft) -> None:
    """A shut gate in a low wall may be stepped over, as well as opened."""
    stances = draft.stances
    for direction in range(8):
        start = np.flatnonzero(stances.standable & (stances.tallest[direction] > 0))
        on_map, end = stances.neighbours(start, direction)
        level = on_map & stances.standable.take(end)
        up, onto = between_floors(stances, direction)
        start, end = np.concatenate([start[level], up]), np.concatenate([end[level], onto])
        doors = stances.passage(start, end, direction, higher_end(stances, start, end))
        low = stances.site.low[stances.tallest_between(start, end, direction)]
        gates = low & (doors > 0) & (doors != THIN_WALL)
        start, end = start[gates], end[gates]
        moves = price_steps(draft, stances, start, stances, end, direction, np.zeros_like(start))
        draft.add_edges(start, end, moves)


def add_wall_tops(draft: GraphDraft, direction: int, may_fall: bool) -> WallTops:
    """Add the climbs up and down, and the drops. The nodes are over the squares climbed from."""
    stances, prices = draft.stances, draft.prices
    start, end, top, kind = _crossings(stances, direction)
    nodes = draft.add_nodes(start, top, stances, arrives=False, can_stop=True)
    if not len(nodes):
        return WallTops(start, end, top, kind, nodes)
    near, far = stances.height.take(start), stances.height.take(end)
    dcs, cliff = cliff_dcs(prices, stances, start, stances, end)

    def face(rise: int, kind: int, cliff: int, entered: Sequence[Ground]) -> Move:
        """`cliff` is 0, or one more than the index of the DC of a cliff that the wall is on."""
        own = stances.site.wall_kinds[kind].climb
        return prices.wall(entered, rise, own, dcs[cliff - 1] if cliff else None)

    def up(rise: int, kind: int, cliff: int, _: Sequence[Ground]) -> Move:
        return face(rise, kind, cliff, [OPEN_GROUND])

    below = (cliff + 1) * is_far_below(near, far)
    moves = draft.price(up, [(OPEN_GROUND,)], np.zeros_like(start), top - near, kind, below)
    draft.add_edges(start, nodes, moves)

    sets, entered, steep = stances.sets, stances.filled.take(end), is_far_below(far, near)
    overhang = steep & (start // stances.plane != end // stances.plane)
    moves = draft.price(face, sets, entered, far - top, kind, (cliff + 1) * steep)
    draft.add_edges(nodes, end, moves * ~overhang)
    if may_fall:
        moves = draft.price(partial(airborne.drop, prices, False), sets, entered, top - far)
        draft.add_edges(nodes, end, moves * is_far_below(far, top))
    return WallTops(start, end, top, kind, nodes)


def _crossings(stances: Stances, direction: int) -> tuple[Ints, Ints, Ints, Ints]:
    """A big creature goes on until no part of it is over a tall wall."""
    here = start = np.flatnonzero(stances.standable & stances.tallest[direction].any(axis=0))
    top, kind = np.full(len(start), ABYSS), np.zeros(len(start), np.intp)
    ground, ceiling = stances.height.take(start), stances.ceiling.take(start)
    found = []
    for gone in range(2 * stances.span - 1):
        on_map, ahead = stances.neighbours(here, direction)
        beneath = stances.beneath(ahead, stances.height.take(start) + SQUARE_FEET)
        ahead = np.maximum(beneath, ahead * stances.footing.take(ahead))
        kind = np.maximum(kind, stances.tallest_between(here, ahead, direction))
        inside = stances.walls_inside.take(ahead)
        top = np.maximum.reduce([top, inside, stances.top_between(here, ahead, direction)])
        ground = np.maximum(ground, stances.height.take(ahead))
        ceiling = np.minimum(ceiling, stances.ceiling.take(ahead))
        clear = on_map & stances.open_above.take(ahead) & (top < np.minimum(ceiling, SKY))
        if not gone:
            clear &= (kind > 0) & ~stances.site.low[kind]
        over = clear & (inside == ABYSS) & stances.standable.take(ahead) & (ground < top)
        found.append((start[over], ahead[over], top[over], kind[over]))
        start, here, top, kind, ground, ceiling = (
            each[clear & (inside > ABYSS)] for each in (start, ahead, top, kind, ground, ceiling)
        )
    start, end, top, kind = map(np.concatenate, zip(*found, strict=True))
    return start, end, top, kind
