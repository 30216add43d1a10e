"""A big creature in a narrow place, where it fills a block one size smaller."""

from itertools import product

import numpy as np

from gridsim.base.arrays import Ints, Mask, greatest, shifted
from gridsim.graph.draft import GraphDraft
from gridsim.graph.site import THIN_WALL
from gridsim.graph.stances import Stances
from gridsim.graph.steps import between_floors, higher_end, price_steps
from gridsim.world.squares import DIRECTIONS

# Where a full stance may lie, from a smaller block inside it.
_AROUND = list(product((0, -1), repeat=2))


def add_squeezes(draft: GraphDraft) -> None:
    """Add the steps that only the smaller block can make, and the ways into and out of them."""
    full = draft.stances
    small = Stances(full.site, full.span - 1)
    room = greatest(full.fits, _AROUND)
    narrow = [_narrow_steps(full, small, direction) for direction in range(8)]

    ends = [cells for steps in narrow for cells in steps[:2]]
    blocks = np.unique(np.concatenate([np.flatnonzero(small.standable & ~room), *ends]))
    nodes = draft.add_nodes(blocks, small.height.take(blocks), small, ~room.take(blocks))

    def node_of(cells: Ints) -> Ints:
        return nodes[np.searchsorted(blocks, cells)]

    for direction, (start, end, doors) in enumerate(narrow):
        moves = price_steps(draft, small, start, small, end, direction, doors, squeezed=True)
        draft.add_edges(node_of(start), node_of(end), moves)
        for offset in _AROUND:
            inside = shifted(full.standable, *offset).take(start)
            stance, to = start[inside] + _stride(full, offset), end[inside]
            moves = price_steps(
                draft, full, stance, small, to, direction, doors[inside], squeezed=True
            )
            draft.add_edges(stance, node_of(to), moves)

    for offset in _AROUND:
        start = blocks[shifted(full.standable, *offset).take(blocks)]
        _add_spreads(draft, small, start, node_of(start), offset)


def _add_spreads(
    draft: GraphDraft, small: Stances, start: Ints, nodes: Ints, offset: tuple[int, ...]
) -> None:
    """Spreading out pays for the new squares and all on the way, so a squeeze gains no ground."""
    full, direction = draft.stances, DIRECTIONS.index((offset[0] or 1, offset[1] or 1))

    def met(layers: list[Ints]) -> Ints:
        sides = (layers[way].take(start) for way in (direction - 1, (direction + 1) % 8))
        return np.asarray(np.maximum(*sides))

    def add(some: Mask, doors: Ints, vaults: bool) -> None:
        end = start[some] + _stride(full, offset)
        step = small, start[some], full, end, direction, doors[some]
        draft.add_edges(nodes[some], end, price_steps(draft, *step, spreads=True, vaults=vaults))

    doors = met(small.crossed) if small.crossed else np.zeros_like(start)
    low = full.site.low[met(small.tallest)] if full.site.wall_kinds else np.zeros(len(start), bool)
    add(~low | (doors > 0), doors, vaults=False)
    add(low & (doors != THIN_WALL), np.zeros_like(doors), vaults=True)


def _narrow_steps(full: Stances, small: Stances, direction: int) -> tuple[Ints, Ints, Ints]:
    """The small block's steps of which no full stance holds both ends, and their doors."""
    down, across = DIRECTIONS[direction]
    holding = [at for at in _AROUND if (at[0] - down, at[1] - across) in _AROUND]
    roomy = greatest(full.fits, holding)
    start = np.flatnonzero(small.standable & shifted(small.standable, down, across) & ~roomy)
    end = start + _stride(full, (down, across))

    up, onto = between_floors(small, direction)
    tight = ~(roomy.take(up) & roomy.take(onto - _stride(full, (down, across))))
    start, end = np.concatenate([start, up[tight]]), np.concatenate([end, onto[tight]])
    doors = small.passage(start, end, direction, higher_end(small, start, end))
    possible = doors != THIN_WALL
    return start[possible], end[possible], doors[possible]


def _stride(stances: Stances, offset: tuple[int, ...]) -> int:
    return offset[0] * stances.shape[2] + offset[1]
