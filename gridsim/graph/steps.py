"""Steps to a neighbouring square: on one floor, and from one floor to another."""

from collections.abc import Sequence
from functools import partial, reduce
from itertools import permutations

import numpy as np

from gridsim.base.arrays import Ints, Mask, distinct, shifted
from gridsim.graph.draft import GraphDraft
from gridsim.graph.network import Edges, joined
from gridsim.graph.site import THIN_WALL
from gridsim.graph.stances import Stances
from gridsim.rules.costing.moves import BARRED, Ground, Move
from gridsim.rules.costing.prices import Prices, is_cliff
from gridsim.world.geometry import directions
from gridsim.world.squares import DIRECTIONS, SQUARE_FEET
from gridsim.world.terrain import Difficulty, Surface

_SLOPES = 3  # level, uphill, downhill


def add_steps(draft: GraphDraft) -> None:
    """Fill the dense table. Most steps are numbered by arithmetic on whole layers."""
    stances, rules = draft.stances, draft.prices.rules.steps
    hilly = stances.site.is_hilly
    first_moves = [_list_plain_steps(draft, diagonal) for diagonal in (False, True)]
    kind = np.min_scalar_type(len(draft.moves)).type
    for direction in directions(rules.diagonals):
        offset, diagonal = DIRECTIONS[direction], direction % 2
        allowed = shifted(stances.standable, *offset)
        allowed &= stances.standable
        moves = shifted(stances.entered[direction], *offset).astype(kind, copy=False)
        moves *= kind(_SLOPES)
        moves += kind(first_moves[diagonal])
        special = []  # masks of the steps that meet more than ground and a slope
        if hilly:
            rise = shifted(stances.height, *offset) - stances.height
            moves += rise >= rules.slope
            moves += (rise <= -rules.slope) * kind(2)
            cliffs = is_cliff(rise)
            if diagonal and not rules.diagonal_cliffs:
                allowed &= ~cliffs
            else:
                special.append(cliffs)
        if stances.crossed:
            allowed &= stances.crossed[direction] != THIN_WALL
            met = stances.tallest if stances.site.wall_kinds else stances.crossed
            special.append(met[direction] > 0)
        pinched = allowed & stances.pinched(direction) if diagonal and stances.span > 1 else None
        if diagonal:
            allowed &= stances.rounds_corners(direction)
        moves *= allowed.view(np.uint8)
        draft.set_steps(slice(None), direction, moves.ravel())
        if special:
            _set_special_steps(draft, allowed & reduce(np.logical_or, special), direction)
        if pinched is not None:
            _set_special_steps(draft, pinched, direction, squeezed=True)


def add_stairs(draft: GraphDraft) -> list[Edges]:
    """Add the steps between floors, and return them by direction."""
    stances = draft.stances
    if stances.shape[0] == 1:
        return [joined()] * 8
    stairs = []
    for direction in range(8):
        start, end = between_floors(stances, direction)
        doors = stances.passage(start, end, direction, higher_end(stances, start, end))
        moves = price_steps(draft, stances, start, stances, end, direction, doors)
        stairs.append(draft.add_edges(start, end, moves))
    return stairs


def between_floors(stances: Stances, direction: int) -> tuple[Ints, Ints]:
    """The steps from one floor to another that are near in height and under no ceiling."""
    starts, ends = [np.empty(0, np.intp)], [np.empty(0, np.intp)]
    offset = DIRECTIONS[direction]
    for leaving, entering in permutations(range(stances.shape[0]), 2):
        rise = shifted(stances.height[entering], *offset) - stances.height[leaving]
        near = stances.standable[leaving] & shifted(stances.standable[entering], *offset)
        near &= ~is_cliff(rise)
        lower, upper = sorted((leaving, entering))
        covered = np.logical_or.reduce(stances.footing[lower + 1 : upper + 1])
        near &= ~(covered if leaving == lower else shifted(covered, *offset))
        start = np.flatnonzero(near)
        starts.append(start + leaving * stances.plane)
        ends.append(stances.neighbours(start, direction)[1] + entering * stances.plane)
    return np.concatenate(starts), np.concatenate(ends)


def higher_end(stances: Stances, start: Ints, end: Ints) -> Ints:
    higher: Ints = np.maximum(stances.height.take(start), stances.height.take(end))
    return higher


def price_steps(
    draft: GraphDraft,
    leaving: Stances,
    start: Ints,
    entering: Stances,
    end: Ints,
    direction: int,
    doors: Ints,
    *,
    squeezed: bool = False,
    spreads: bool = False,
    vaults: bool = False,
) -> Ints:
    """The move for each of these steps, whatever it meets. `doors` is as `passage` gives it.

    One that `spreads` out of a squeeze is priced as straight, and is told whether it `vaults`.
    """
    if not len(start):
        return np.empty(0, np.uint16)
    prices = draft.prices
    low, high = leaving.height.take(start), entering.height.take(end)
    rise = high.astype(np.int32) - low
    cliff = is_cliff(rise)
    height = -(-np.abs(rise) // SQUARE_FEET) * SQUARE_FEET  # only its pieces tell cliffs apart
    dcs, dc = cliff_dcs(prices, leaving, start, entering, end)
    over = np.full(len(start), vaults)
    if entering.site.wall_kinds and not spreads:
        down, across = DIRECTIONS[direction]
        behind = end % entering.plane - down * entering.shape[2] - across
        behind += start // entering.plane * entering.plane  # `start`, or the block squeezed from it
        over = (doors == 0) & (entering.tallest_between(behind, end, direction) > 0)
    if entering.shape[0] > 1:  # no climbing through a floor
        overhead = np.where(rise > 0, leaving.ceiling.take(start), entering.ceiling.take(end))
        doors = np.where(cliff & (overhead < np.maximum(low, high)), THIN_WALL, doors)

    diagonal, kinds = direction % 2 == 1 and not spreads, entering.site.doors

    def pricing(rise: int, dc: int, door: int, vault: int, entered: Sequence[Ground]) -> Move:
        if door == THIN_WALL:
            return BARRED
        return prices.step(
            entered,
            rise,
            diagonal,
            door=kinds[door],
            cliff=dcs[dc],
            squeezed=squeezed,
            vault=vault > 0,
        )

    # Coming down a cliff, a big creature also meets the squares that it only overhung before.
    entered = np.where(
        cliff & (rise < 0), entering.filled.take(end), entering.entered[direction].take(end)
    )
    return draft.price(
        pricing, entering.sets, entered, np.where(cliff, height, rise), dc, doors, over
    )


def cliff_dcs(
    prices: Prices, leaving: Stances, start: Ints, entering: Stances, end: Ints
) -> tuple[list[Difficulty | None], Ints]:
    """Some DCs, and which of them each step has, if it is a cliff.

    The squares on top give it, unless a pit below has one for its sides.
    """
    rise = entering.height.take(end).astype(np.int32) - leaving.height.take(start)
    top = np.where(
        np.where(rise > 0, ~leaving.has_own_sides(start), entering.has_own_sides(end)),
        entering.filled.take(end),
        len(entering.sets) + leaving.filled.take(start).astype(np.int32),
    )
    which, tops = distinct(top * is_cliff(rise))
    every_set = entering.sets + leaving.sets
    dcs = [prices.cliff_under(every_set[index]) for (index,) in tops]
    return dcs, np.array([dcs.index(each) for each in dcs])[which]


def _set_special_steps(
    draft: GraphDraft, mask: Mask, direction: int, squeezed: bool = False
) -> None:
    stances = draft.stances
    if mask.any():
        start = np.flatnonzero(mask)
        down, across = DIRECTIONS[direction]
        end = start + down * stances.shape[2] + across
        doors = stances.crossed[direction].take(start) if stances.crossed else np.zeros_like(start)
        moves = price_steps(
            draft, stances, start, stances, end, direction, doors, squeezed=squeezed
        )
        draft.set_steps(start, direction, moves)


def _list_plain_steps(draft: GraphDraft, diagonal: bool) -> int:
    """List a move for each set of grounds and each slope, and return the first one's index."""
    stances = draft.stances
    first = len(draft.moves)
    met = set(stances.site.present)
    if stances.span > 1:
        met = {
            index for entered in stances.entered[diagonal::2] for (index,) in distinct(entered)[1]
        }
    slope = min(draft.prices.rules.steps.slope, SQUARE_FEET)
    for index, entered in enumerate(stances.sets):
        surfaces = {ground.terrain.surface for ground in entered}
        solid = Surface.WALL in surfaces or (stances.span == 1 and Surface.AIR in surfaces)
        for rise in (0, slope, -slope):
            used = index in met and not solid and (stances.site.is_hilly or not rise)
            pricing = partial(draft.prices.step, rise=rise, diagonal=diagonal)
            draft.moves.append(pricing(entered) if used else BARRED, pricing)
    return first
