"""Who is on a side, which side is the players', and who knows the secrets."""

import re

from gridsim.base.errors import SquareError
from gridsim.base.words import did_you_mean
from gridsim.world.creature import Creature
from gridsim.world.map import Map
from gridsim.world.secrets.disguises import Guise
from gridsim.world.secrets.seeming import guise

# The whole name, since a "raiding party" and "rival adventurers" are someone else.
_PLAYERS = re.compile(
    r"(?:(?:the|our|my) )?(?:(?:adventuring |player |players'? |pc )?party|players?|pc'?s?"
    r"|player[ -]characters?|hero(?:e?s)?|adventurers?)"
)


def players_side(map: Map, mover: Creature | None = None) -> str | None:
    """The side that the map names, else the one that is named like a party, else the mover's."""
    if map.settings.players is not None:
        return map.settings.players
    for secret in (False, True):  # a secret must not change what the players are shown
        sides = {each.side.casefold(): each.side for each in map.creatures if each.secret == secret}
        if named := [side for folded, side in sides.items() if _PLAYERS.fullmatch(folded)]:
            if len(named) == 1:
                return named[0]
            break
    return mover.side if mover else None


def is_on(creature: Creature, side: str | None) -> bool:
    return side is not None and creature.side.casefold() == side.casefold()


def members(map: Map, name: object) -> list[Creature]:
    """Those of the side with this name, unless a creature has it."""
    side = name.strip() if isinstance(name, str) and not map.find_creature(name) else ""
    return [each for each in map.creatures if side and is_on(each, side)]


def creature_or_side(map: Map, name: str) -> list[Creature]:
    """The creature with this name, or else those of the side. Each has a square."""
    if creature := map.find_creature(name):
        map.locate(creature.name)  # which refuses one that has none
        return [creature]
    name = str(name).strip()
    if placed := [each for each in members(map, name) if each.at]:
        return placed
    hint = did_you_mean(name, [*(each.name for each in map.creatures if each.at), *map.sides])
    raise SquareError(f'The map has no creature or side "{name[:60]}".{hint}')


def other_sides(map: Map, side: str) -> list[str]:
    return [each for each in map.sides if each.casefold() != side.casefold()]


def knows_secrets(map: Map, creature: Creature, side: str | None, ruling: bool | None) -> bool:
    """Unless there is a ruling for all, everyone does but the players, whose side this is."""
    if ruling is not None:
        return ruling
    if not is_on(creature, side):
        return True
    # One that stands in a secret doorway, or on a hidden bridge, has evidently found it.
    at = (map.find_creature(creature.name) or Creature()).at
    return at is not None and guise(map.terrain_at(at)) in (Guise.WALL, Guise.OBSTACLE)
