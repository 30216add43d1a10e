"""A map as Universal VTT, which virtual tabletops import with its walls and doors.

The format has three things: a wall, a closed portal, which tabletops make a door, and a portal that
is not closed, which they make a window that cannot be opened.
"""

import base64
from collections import Counter
from collections.abc import Iterator
from math import atan2

import msgspec
import numpy as np

from gridsim.base.arrays import Mask
from gridsim.base.words import counted, few, listed
from gridsim.formats.foreign.building import doorways
from gridsim.formats.foreign.drawn import lines, outlines
from gridsim.formats.foreign.pictures import on_whole_pixels
from gridsim.world.floor import Wall
from gridsim.world.map import Map, Settings
from gridsim.world.secrets.seeming import as_it_seems, is_hidden
from gridsim.world.squares import Square
from gridsim.world.terrain import IMPOSSIBLE, Door, Surface, Terrain

_DOOR_AT = 0.45  # of the way through its square: on the centre, a token would stand in it
_SECRET_DOOR = Wall((), Door(secret=True))
_MOST = 12  # secret doors whose squares are told


def write_uvtt(map: Map, picture: bytes, floor: int = 0) -> bytes:
    """One floor's walls and doors, over a PNG, JPEG or WebP picture that covers it."""
    rows, columns = map.shape
    written: dict[str, list[Wall]] = {"wall": [], "door": [], "window": []}
    for wall in _walls(map, floor):
        written[_written_as(wall)].append(wall)
    picture, pixels = on_whole_pixels(picture, map.shape)
    return msgspec.json.encode(
        {
            "format": 0.3,
            "resolution": {
                "map_origin": _point(0, 0),
                "map_size": _point(columns, rows),
                "pixels_per_grid": pixels,
            },
            "line_of_sight": [[_point(*at) for at in wall.points] for wall in written["wall"]],
            "objects_line_of_sight": [],
            "portals": [*_portals(written["door"], True), *_portals(written["window"], False)],
            "environment": {"baked_lighting": True, "ambient_light": "ffffffff"},
            "lights": [],
            "image": base64.b64encode(picture).decode(),
        }
    )


def changed_in_uvtt(map: Map) -> list[str]:
    """What is written as something else, and what the GM must do about it: a sentence each."""
    changes: Counter[tuple[str, str]] = Counter()
    secrets: dict[str, None] = {}
    for floor in range(len(map.floors)):
        for wall in _walls(map, floor):
            if is_hidden(wall.door):
                secrets[map.name(_square_of(wall, floor, map.shape))] = None
            elif noun := _lacked(wall):
                changes[noun, _written_as(wall)] += 1
    told = []
    if changes:
        spelt = (
            f"{counted(count, noun)} as {'a ' * (count == 1)}{'closed ' * (kind == 'door')}{kind}"
            + "s" * (count > 1)
            for (noun, kind), count in changes.items()
        )
        told.append(
            f"Universal VTT has only walls, closed doors and windows. Wrote {listed(spelt)}."
        )
    if secrets:
        told.append(
            "Secret doors are written as wall, so that the players see no door. In the tabletop, "
            f"make a secret door of the wall at {few(secrets, _MOST)}."
        )
    return told


def lost_in_uvtt(map: Map) -> list[str]:
    """What this map has that Universal VTT cannot hold."""
    indexes = np.unique(np.concatenate([np.unique(floor.terrain) for floor in map.floors]))
    used = [map.legend[index] for index in indexes]
    walls = [wall for floor in map.floors for wall in floor.walls]
    doors = [terrain.door for terrain in used] + [wall.door for wall in walls]
    in_first = {map.legend[index] for index in np.unique(map.floors[0].terrain)}
    names = (
        "the edges of floors" if each.symbol == "_" and each not in in_first else each.name
        for each in used
        if not _is_plain(each)
    )
    facts = {
        "heights": map.heights.any(),
        "stuck and locked doors": any(door and door.state in ("stuck", "locked") for door in doors),
        "the cover of walls": any(wall.cover for wall in walls),
        "rule settings": map.settings != Settings(),
        "the title and notes": map.title or map.notes,
    }
    counts = {"creature": len(map.creatures), "place": len(map.places), "link": len(map.links)}
    return [
        *dict.fromkeys(names),
        *(fact for fact, there in facts.items() if there),
        *(counted(count, noun) for noun, count in counts.items() if count),
    ]


def _is_plain(terrain: Terrain) -> bool:
    bare = Terrain(terrain.symbol, terrain.name, door=terrain.door)
    return terrain.surface is Surface.WALL or terrain == bare


def _written_as(wall: Wall) -> str:
    is_seen_past = not wall.bars_sight or wall.is_low
    # Only a door can be passed. It would hide what lies beyond a ledge, which matters more.
    can_be_passed = wall.door or not wall.bars_way or (wall.one_way and not is_seen_past)
    if can_be_passed and not is_hidden(wall.door):
        return "door"
    return "window" if is_seen_past else "wall"


def _lacked(wall: Wall) -> str:
    """What a wall is, if the format has no such thing."""
    if wall.door and not wall.door.shut:
        return "open door"
    if wall.one_way:
        return "one-way door" if wall.door else "one-way wall"
    if wall.door:
        return "" if wall.bars_sight else "see-through door"
    if not wall.bars_way:
        return "curtain"
    if wall.height is None or wall.climb == IMPOSSIBLE:
        return ""
    return "low wall" if wall.is_low else "climbable wall"


def _walls(map: Map, floor: int) -> Iterator[Wall]:
    """A floor's squares of wall and door as thin walls, and then its own."""
    solid, seems_solid = (
        _where(each, floor, [terrain.surface is Surface.WALL for terrain in each.legend])
        for each in (map, as_it_seems(map))
    )
    clear = solid & _where(map, floor, [terrain.transparent for terrain in map.legend])
    yield from outlines(solid & ~clear)
    yield from outlines(clear, Wall((), bars_sight=False))
    # A secret way is closed flush with the wall at each end, where a recess would show.
    secret = seems_solid & ~solid
    north, west = np.zeros_like(secret), np.zeros_like(secret)
    north[1:] = (secret[1:] | secret[:-1]) & (seems_solid[1:] != seems_solid[:-1])
    west[:, 1:] = (secret[:, 1:] | secret[:, :-1]) & (seems_solid[:, 1:] != seems_solid[:, :-1])
    yield from lines(north, west, 0, _SECRET_DOOR)
    doors = _where(map, floor, [bool(terrain.door) for terrain in map.legend]) & ~secret
    shut = _where(map, floor, [terrain.shut for terrain in map.legend])
    west_east, north_south = doorways(seems_solid | doors)
    for there, door in ((doors & shut, Door()), (doors & ~shut, Door("open"))):
        yield from lines(there & north_south, there & west_east, _DOOR_AT, Wall((), door))
        # A door that stands in no wall is boxed in by doors.
        yield from outlines(there & ~north_south & ~west_east, Wall((), door))
    yield from map.floors[floor].walls


def _where(map: Map, floor: int, by_terrain: list[bool]) -> Mask:
    found: Mask = np.array(by_terrain)[map.floors[floor].terrain]
    return found


def _square_of(wall: Wall, floor: int, shape: tuple[int, int]) -> Square:
    """A square that the middle of a wall borders."""
    column, row = np.mean([wall.points[0], wall.points[-1]], axis=0).astype(int).tolist()
    return Square(min(max(row, 0), shape[0] - 1), min(max(column, 0), shape[1] - 1), floor)


def _portals(walls: list[Wall], closed: bool) -> Iterator[dict[str, object]]:
    for wall in walls:
        for (x, y), (to_x, to_y) in zip(wall.points, wall.points[1:], strict=False):
            yield {
                "position": _point((x + to_x) / 2, (y + to_y) / 2),
                "bounds": [_point(x, y), _point(to_x, to_y)],
                "rotation": atan2(to_y - y, to_x - x),
                "closed": closed,
                "freestanding": False,
            }


def _point(x: float, y: float) -> dict[str, float]:
    return {"x": x, "y": y}
