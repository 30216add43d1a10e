"""A map as it is to those who do not know its secret doors."""

from dataclasses import replace

from gridsim.world.floor import Wall
from gridsim.world.map import Map
from gridsim.world.players import is_hidden
from gridsim.world.terrain import Surface


def walled_up(map: Map) -> Map:
    """The map's bare terrain, with each shut secret door a wall."""

    def made() -> Map:
        legend = tuple(
            replace(each, surface=Surface.WALL, door=None) if is_hidden(each.door) else each
            for each in map.legend
        )
        floors = tuple(
            replace(
                floor, walls=tuple(Wall(w.points) if is_hidden(w.door) else w for w in floor.walls)
            )
            for floor in map.floors
        )
        return Map(floors, legend, links=map.links)

    return map.cache.get(walled_up, made)
