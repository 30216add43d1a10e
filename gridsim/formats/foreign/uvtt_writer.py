"""A map as Universal VTT, which virtual tabletops import with its walls and doors."""

import base64
from collections.abc import Iterator
from math import atan2

import msgspec
import numpy as np
from numpy.typing import NDArray

from gridsim.base.words import counted
from gridsim.formats.foreign.building import doorways
from gridsim.formats.foreign.drawn import check_segments
from gridsim.formats.foreign.pictures import on_whole_pixels
from gridsim.formats.foreign.uvtt import SOFTWARE
from gridsim.world.floor import Wall
from gridsim.world.map import Map, Settings
from gridsim.world.terrain import Door, Surface, Terrain

Mask = NDArray[np.bool_]

_DOOR_AT = 0.45  # of the way through its square: on the centre, a token would stand in it


def write_uvtt(map: Map, picture: bytes) -> bytes:
    """The first floor's walls and doors, over a PNG, JPEG or WebP picture that covers it."""
    rows, columns = map.shape
    solid = map.layer(lambda terrain: terrain.surface is Surface.WALL)[0]
    walls = [*_outlines(solid), *_door_squares(map, solid), *map.floors[0].walls]
    picture, pixels = on_whole_pixels(picture, map.shape)
    return msgspec.json.encode(
        {
            "format": 0.3,
            "software": SOFTWARE,
            "resolution": {
                "map_origin": _point(0, 0),
                "map_size": _point(columns, rows),
                "pixels_per_grid": pixels,
            },
            "line_of_sight": [
                [_point(*point) for point in wall.points] for wall in walls if not wall.door
            ],
            "objects_line_of_sight": [],
            "portals": [portal for wall in walls for portal in _portals(wall)],
            "environment": {"baked_lighting": True, "ambient_light": "ffffffff"},
            "lights": [],
            "image": base64.b64encode(picture).decode(),
        }
    )


def lost_in_uvtt(map: Map) -> list[str]:
    """What this map has that Universal VTT cannot hold."""
    first = map.floors[0]
    used = [map.legend[index] for index in np.unique(first.terrain)]
    doors = [terrain.door for terrain in used] + [wall.door for wall in first.walls]
    facts = {
        "heights": first.heights.any(),
        "stuck and locked doors": any(door and door.state in ("stuck", "locked") for door in doors),
        "the secrecy of doors": any(door and door.secret for door in doors),
        "rule settings": map.settings != Settings(),
        "the title and notes": map.title or map.notes,
    }
    counts = {
        "upper floor": len(map.floors) - 1,
        "creature": len(map.creatures),
        "place": len(map.places),
        "link": len(map.links),
    }
    return [
        *dict.fromkeys(terrain.name for terrain in used if not _is_plain(terrain)),
        *(fact for fact, there in facts.items() if there),
        *(counted(count, noun) for noun, count in counts.items() if count),
    ]


def _is_plain(terrain: Terrain) -> bool:
    bare = Terrain(terrain.symbol, terrain.name, door=terrain.door)
    return terrain.surface is Surface.WALL or terrain == bare


def _outlines(inside: Mask, door: Door | None = None) -> list[Wall]:
    """The sides that part these squares from the others, joined into straight runs."""
    north, west = np.zeros_like(inside), np.zeros_like(inside)
    north[1:], west[:, 1:] = inside[1:] != inside[:-1], inside[:, 1:] != inside[:, :-1]
    return _lines(north, west, 0, door)


def _door_squares(map: Map, solid: Mask) -> Iterator[Wall]:
    """A line across each doorway. A door that stands in no wall is boxed in by doors."""
    west_east, north_south = doorways(solid | map.layer(lambda terrain: bool(terrain.door))[0])
    for shut in (True, False):
        door = Door("closed" if shut else "open")
        kinds = np.array([bool(each.door) and each.shut == shut for each in map.legend])
        there = kinds[map.floors[0].terrain]
        yield from _lines(there & north_south, there & west_east, _DOOR_AT, door)
        yield from _outlines(there & ~north_south & ~west_east, door)


def _lines(level: Mask, upright: Mask, offset: float, door: Door | None) -> list[Wall]:
    """Lines through runs of marked squares, this far from their north or their west sides."""
    across, down = _runs(level), _runs(upright.T)
    check_segments(len(across) + len(down))
    return [
        *(Wall(((a, y + offset), (b, y + offset)), door) for y, a, b in across.tolist()),
        *(Wall(((x + offset, a), (x + offset, b)), door) for x, a, b in down.tolist()),
    ]


def _runs(marked: Mask) -> NDArray[np.intp]:
    """The row, first column and column after the last of each run of marked squares."""
    rows, columns = np.nonzero(np.diff(marked, axis=1, prepend=False, append=False))
    return np.stack([rows[::2], columns[::2], columns[1::2]], axis=1)


def _portals(wall: Wall) -> Iterator[dict[str, object]]:
    if wall.door is None:
        return
    for (x, y), (to_x, to_y) in zip(wall.points, wall.points[1:], strict=False):
        yield {
            "position": _point((x + to_x) / 2, (y + to_y) / 2),
            "bounds": [_point(x, y), _point(to_x, to_y)],
            "rotation": atan2(to_y - y, to_x - x),
            "closed": wall.door.shut,
            "freestanding": False,
        }


def _point(x: float, y: float) -> dict[str, float]:
    return {"x": x, "y": y}
