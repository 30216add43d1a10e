"""Opening a door in a thin wall without going through, to get at whoever stands behind it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from gridsim.graph.draft import GraphDraft
from gridsim.graph.nodes import NodeLayout
from gridsim.graph.site import THIN_WALL
from gridsim.graph.stances import Stances
from gridsim.graph.steps import between_floors, higher_end


def add_openings(draft: GraphDraft, layout: NodeLayout) -> NodeLayout:
    """From each node on foot beside such a door, a move to one where the door stands open.

    Nothing leads on from there, so it is of use only as a goal. Returns the layout with those.
    """
    stances, doors = draft.stances, draft.stances.site.doors
    if len(doors) == 1 or draft.prices.creature.no_hands:
        return layout
    ahead = defaultdict(list)
    for cell, beyond, door in _doorways(Stances(stances.site, 1) if layout.span > 1 else stances):
        ahead[cell].append((beyond, door))
    squeezed = np.flatnonzero(layout.extras.arrives & (layout.extras.span < layout.span))
    afoot = np.concatenate([np.flatnonzero(stances.standable), layout.cells + squeezed])
    cells, owners = layout.cells_under(afoot)
    beside = np.isin(cells, list(ahead))

    def opening(door: int) -> int:
        move = draft.prices.opening(doors[door])
        return draft.moves.number(move, lambda _: move)

    numbers = {door: opening(door) for door in range(1, len(doors))}
    starts, taken, openings = list[int](), list[int](), dict[int, tuple[int, int]]()
    for node, cell in zip(afoot[owners[beside]].tolist(), cells[beside].tolist(), strict=True):
        for beyond, door in ahead[cell]:
            openings[len(layout) + len(starts)] = cell, beyond
            starts.append(node)
            taken.append(numbers[door])
    start, end, moves = np.array([starts, list(openings), taken], np.intp)
    draft.add_edges(start, end, moves)
    added = layout.facts(start)._replace(arrives=np.zeros(len(starts), bool))
    return replace(layout.extended(added), openings=openings)


def _doorways(stances: Stances) -> Iterator[tuple[int, int, int]]:
    """Each straight step of one square through a shut door: its two cells, and which door."""
    for direction, crossed in list(enumerate(stances.crossed or ()))[::2]:
        start = np.flatnonzero((crossed > 0) & (crossed != THIN_WALL))
        inside, end = stances.neighbours(start, direction)
        stairs = between_floors(stances, direction)
        start, end = np.append(start[inside], stairs[0]), np.append(end[inside], stairs[1])
        met = stances.passage(start, end, direction, higher_end(stances, start, end))
        shut = (met > 0) & (met != THIN_WALL)
        yield from zip(*(each[shut].tolist() for each in (start, end, met)), strict=True)
