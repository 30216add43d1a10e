"""What is secret on a map, and the map as it seems to someone who knows none of it."""

import re
from dataclasses import replace

from gridsim.world.floor import Floor
from gridsim.world.map import Map
from gridsim.world.secrets.disguises import Guise, disguised
from gridsim.world.terrain import Door, Surface, Terrain

_SECRET = re.compile(r"\b(?:secret|hidden|concealed)\b", re.IGNORECASE)
_TRAP = re.compile(r"(?<!s)traps?\b(?![ -]doors?\b)|\btrapped\b", re.IGNORECASE)
_WAY = (
    r"(?i)\b(?:passage(?:way)?|tunnel|corridor|crawl(?:way|space)?|path|trail|way|bridge|walkway|ford"
    r"|causeway|stepping stone|ledge|stair(?:way|case)?|step|opening|gap|entrance|exit|wall|room"
    r"|chamber|vault|alcove|niche)s?\b"
)


def says_secret(name: str) -> bool:
    return bool(_SECRET.search(name))


def says_trap(name: str) -> bool:
    return bool(_TRAP.search(name))


def marked(name: str, secret: bool) -> str:
    """A name for the GM, which says so if the thing is secret."""
    return f"{name} (secret)" if secret and not says_secret(name) else name


def is_hidden(door: Door | None) -> bool:
    """Whether this is a secret door. One that stands open is no secret."""
    return door is not None and door.secret and door.shut


def is_trapped_door(terrain: Terrain) -> bool:
    """Whether it is a door in plain view, whose trap is not."""
    return bool(terrain.door and not is_hidden(terrain.door) and says_trap(terrain.name))


def guise(terrain: Terrain) -> Guise | None:
    """What secret terrain passes for. None if it is no secret."""
    if is_hidden(terrain.door) or (terrain.secret and terrain.shut):
        return Guise.WALL
    if not terrain.secret or terrain.door:
        return None
    if terrain.surface is Surface.WALL:
        return Guise.WALL_BESIDE
    harmless = terrain.surface is not Surface.AIR and not terrain.damage
    if harmless and re.search(_WAY, terrain.name) and not says_trap(terrain.name):
        return Guise.OBSTACLE
    return Guise.GROUND


def as_it_seems(map: Map) -> Map:
    """The map with secret doors as wall, traps as the ground round them, and no secret links.

    Its creatures and places stay, and so do the rooms behind the doors.
    """
    bare = map.cache.get(as_it_seems, lambda: _disguised(map))
    if bare is None:
        return map
    return replace(
        map, floors=bare.floors, legend=bare.legend, links=bare.links, cache=bare.cache, areas=()
    )


def _disguised(map: Map) -> Map | None:
    """Bare terrain, as the cache may hold no more. None if there is nothing to disguise."""
    seeming, links = _dressed(map), tuple(link for link in map.links if not link.secret)
    if (
        len(links) == len(map.links)
        and all(_walled_up(a) is b for a, b in zip(seeming.floors, map.floors, strict=True))
        and not any(area.terrain.secret for area in map.areas)
    ):
        return None
    seeming = _without_secret_areas(map) if map.areas else seeming
    return Map(tuple(_walled_up(floor) for floor in seeming.floors), seeming.legend, links=links)


def _dressed(map: Map) -> Map:
    guises = [guise(terrain) for terrain in map.legend]
    if not any(guises):
        return map
    legend, floors = disguised(map.legend, map.floors, guises)
    return Map(floors, legend)


def _without_secret_areas(map: Map) -> Map:
    """The others lie on the picture as it seems. A secret door among them passes for wall."""
    from gridsim.world.areas import flattened, with_areas, without_areas

    areas = [area for area in map.areas if not area.terrain.secret]
    return _dressed(flattened(with_areas(_dressed(without_areas(map)), areas)))


def _walled_up(floor: Floor) -> Floor:
    if not any(is_hidden(wall.door) for wall in floor.walls):
        return floor
    walls = (
        wall._replace(door=None, bars_way=True, one_way=False) if is_hidden(wall.door) else wall
        for wall in floor.walls
    )
    return replace(floor, walls=tuple(walls))
