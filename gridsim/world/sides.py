"""Which side is the players', and who knows the secrets."""

import re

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


def knows_secrets(map: Map, creature: Creature, side: str | None, ruling: bool | None) -> bool:
    """Unless there is a ruling for all, everyone does but the players, whose side this is."""
    if ruling is not None:
        return ruling
    if not is_on(creature, side):
        return True
    # One that stands in a secret doorway, or on a hidden bridge, has evidently found it.
    at = (map.find_creature(creature.name) or Creature()).at
    return at is not None and guise(map.terrain_at(at)) in (Guise.WALL, Guise.OBSTACLE)
