"""Which squares the players can get to, and which only a secret leads to."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from gridsim.base.arrays import Mask
from gridsim.base.errors import QueryError
from gridsim.world.floor import Floor, Wall
from gridsim.world.map import Map
from gridsim.world.regions import Numbers, joined
from gridsim.world.shapes import Window
from gridsim.world.squares import DIRECTIONS, Square
from gridsim.world.terrain import Surface
from gridsim.world.walls.barriers import SOLID, barriers, is_tall


def seen_and_hidden(whole: Map, seeming: Map, starts: Sequence[Square]) -> tuple[Mask, Mask]:
    """The open squares that can be got to from the starts, and those that secrets shut off.

    `seeming` is the `whole` map as it seems. Only walls count, not doors, gaps or cliffs.
    """
    solid = seeming.having(Surface.WALL)
    walled_up = solid & ~whole.having(Surface.WALL)
    open_ = ~solid
    open_[1:] &= ~seeming.having(Surface.AIR)[1:]
    rooms = _rooms(seeming, solid)
    parted = set() if seeming is whole else _parted(whole, rooms, open_, solid & ~walled_up)
    cells = [whole.cell(square) for square in starts]
    if walled_up.flat[cells].any():
        raise QueryError(
            "One of the players is in a secret doorway. Move them to one side, or open the door."
        )
    if not starts:
        if parted:
            raise QueryError(
                "There is no telling which side of a secret door or link the players are on. Put "
                'one on the map with "side party", or add a place called start or entrance.'
            )
        return open_, np.zeros_like(open_)
    onward: dict[int, list[int]] = defaultdict(list)
    links = ((whole.cell(link.start), whole.cell(link.end)) for link in seeming.links)
    for start, end in (*links, *_one_way(seeming, solid)):
        onward[rooms.item(start)].append(rooms.item(end))
    seen = _following(rooms.flat[cells].tolist(), onward)
    hidden = _following(parted - seen, onward) - seen
    return np.isin(rooms, list(seen)) & open_, np.isin(rooms, list(hidden)) & open_


def steps(floor: Floor, solid: Mask) -> Iterator[tuple[Window, Window, Mask]]:
    """For each direction: where steps begin, where they end, and which of them no wall bars."""
    rows, columns = solid.shape
    walled = None
    if floor.walls:
        both_ways = tuple(Wall(wall.points) for wall in floor.walls if _parts(wall))
        walled = barriers(replace(floor, walls=both_ways)).crossed == SOLID
    # On plain ground, a diagonal leads nowhere that straight steps do not.
    for way in (2, 3, 4, 5) if floor.walls or floor.name else (2, 4):
        down, across = DIRECTIONS[way]
        west, east = max(0, -across), max(0, across)
        here = np.s_[: rows - down, west : columns - east]
        there = np.s_[down:, east : columns - west]
        barred = solid[here] | solid[there] | solid[here[0], there[1]] | solid[there[0], here[1]]
        yield here, there, ~barred if walled is None else ~barred & ~walled[way][here]


def _parts(wall: Wall) -> bool:
    """Whether it keeps those on one side from knowing the other: not if seen through or over."""
    if wall.door and (wall.door.secret or not wall.one_way):
        return False
    return is_tall(wall) and wall.bars_sight and not wall.cover


def _one_way(map: Map, solid: Mask) -> Iterator[tuple[int, int]]:
    """The cells that each straight step through a one-way wall or door leads from and to."""
    for index, floor in enumerate(map.floors):
        if not any(wall.one_way for wall in floor.walls):
            continue
        passed = barriers(replace(floor, walls=tuple(filter(_parts, floor.walls)))).crossed != SOLID
        for way in (0, 2, 4, 6):
            down, across = DIRECTIONS[way]
            back = np.roll(passed[(way + 4) % 8], (-down, -across), (0, 1))
            for row, column in np.argwhere(passed[way] & ~back & ~solid[index]).tolist():
                ahead = Square(row + down, column + across, index)
                yield map.cell(Square(row, column, index)), map.cell(ahead)


def _parted(whole: Map, rooms: Numbers, open_: Mask, solid: Mask) -> set[int]:
    """The rooms that a secret joins to some other."""
    firsts = np.flatnonzero(np.bincount(rooms[open_], minlength=1))
    wider = _rooms(whole, solid).flat[firsts]
    return set(firsts[np.bincount(wider, minlength=1)[wider] > 1].tolist())


def _rooms(map: Map, solid: Mask) -> Numbers:
    """For each square, the least cell that it is joined to. What goes one way joins nothing."""
    air = map.having(Surface.AIR)
    air[0] = False
    cells = np.arange(solid.size, dtype=np.int32).reshape(solid.shape)
    for index in range(1, len(cells)):  # open air is one with what lies beneath it
        np.copyto(cells[index], cells[index - 1], where=air[index])
    links = [link for link in map.links if link.secret or not link.one_way]
    ends = np.array([(map.cell(link.start), map.cell(link.end)) for link in links], int)
    pairs = [cells.ravel()[ends.reshape(-1, 2).T]]
    for floor, its, blocked, empty in zip(map.floors, cells, solid, air, strict=True):
        for here, there, free in steps(floor, blocked):
            free &= ~(empty[here] & empty[there])
            pairs.append(np.stack([its[here][free], its[there][free]]))
    both = np.concatenate(pairs, axis=1)
    return joined(solid.size, *both[:, ~solid.ravel()[both].any(axis=0)])[cells]


def _following(rooms: Iterable[int], onward: dict[int, list[int]]) -> set[int]:
    """These rooms, and all that links lead on to."""
    found = set(rooms)
    frontier = list(found)
    while frontier:
        new = set(onward.get(frontier.pop(), ())) - found
        found |= new
        frontier += new
    return found
