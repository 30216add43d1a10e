"""The creature that a name or a square means, where it stands on a map."""

from dataclasses import replace

from gridsim.base.errors import SquareError
from gridsim.world.creature import Creature
from gridsim.world.map import Map, Where
from gridsim.world.terrain import Surface


def creature_on(map: Map, who: Creature | Where) -> Creature:
    """The creature meant by a name or a square. An empty square holds the default creature."""
    if isinstance(who, Creature):
        return who
    if found := map.find_creature(who):
        return found
    square = map.locate(who)
    return next((each for each in map.creatures if square in each.squares), Creature(at=square))


def called(map: Map, creature: Creature) -> str:
    """Its name, or failing that its square's."""
    return creature.name or (map.name(map.locate(creature.at)) if creature.at else "A creature")


def placed(map: Map, creature: Creature) -> Creature:
    """The creature, if it is somewhere on the map that it can be."""
    if creature.at is None:
        raise SquareError(f'{called(map, creature)} is not on the map. Give it a square with "at".')
    creature = replace(creature, at=(at := map.locate(creature.at)))
    map.locate(creature.squares[-1])
    terrain, unheld = map.terrain_at(at), map.is_open_air(at) and not creature.fly_speed
    if creature.span == 1 and (terrain.surface is Surface.WALL or unheld):
        raise SquareError(f"No one can stand in the {terrain.name} at {map.name(at)}.")
    return creature
