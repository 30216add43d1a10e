"""Terrains and walls as a key names them, in the words of the rules in play."""

from gridsim.base.errors import GridsimError
from gridsim.rules.sets.choosing import rules_for
from gridsim.rules.sets.loading import Rules
from gridsim.rules.sets.schema import RuleSet
from gridsim.world.floor import Wall
from gridsim.world.map import Map
from gridsim.world.rule_names import DEFAULT_SET
from gridsim.world.squares import SQUARE_FEET
from gridsim.world.terrain import Surface, Terrain


def rules_to_draw(map: Map, rules: Rules = None) -> RuleSet:
    """An answer's rules, or else the map's. A map can be drawn without its rules file."""
    try:
        return rules if isinstance(rules, RuleSet) else rules_for(map, rules)
    except GridsimError:
        return rules_for(map, DEFAULT_SET)


def cover_caption(thing: Terrain | Wall, rules: RuleSet) -> str:
    """Empty if it gives none."""
    return f"{rules.cover.name_of(thing.cover)} cover" if thing.cover else ""


def wall_caption(kind: Wall, rules: RuleSet) -> str:
    return ", ".join(filter(None, (str(kind), cover_caption(kind, rules))))


def caption(terrain: Terrain, rules: RuleSet) -> str:
    """A terrain's name, with what matters about it that the name does not say."""
    door, name = str(terrain.door or ""), terrain.name.casefold()
    facts = [
        _surface(terrain, name),
        f"{terrain.slow * SQUARE_FEET} ft a square"
        if terrain.slow > 1
        else ("", "difficult", "greater difficult")[terrain.difficult],
        "tricky" if terrain.tricky else "",
        " ".join(filter(None, (str(terrain.damage), terrain.damage_type, "damage")))
        if terrain.damage
        else "",
        cover_caption(terrain, rules),
        "blocks sight" if terrain.obscured else "",
        "transparent" if terrain.transparent else "",
        "secret" if terrain.secret else "",
        "" if door == f"closed {name}" else door,
    ]
    checks = {
        key: getattr(terrain, key) for key in ("climb", "swim", "balance", "cliff", "slippery")
    }
    checks["force"] = terrain.door.force if terrain.door else None
    for check, difficulty in checks.items():
        if difficulty is not None:
            facts.append(f"{check}{' DC' if isinstance(difficulty, int) else ':'} {difficulty}")
    news = [fact for fact in facts if fact not in name]
    return f"{terrain.name} ({', '.join(news)})" if news else terrain.name


def _surface(terrain: Terrain, name: str) -> str:
    match terrain.surface:
        case Surface.WALL if terrain.by_name or ("wall" not in name and terrain.symbol != "#"):
            return "solid"
        case Surface.AIR if terrain.depth:
            return f"{terrain.depth} ft down"
        case Surface.AIR if terrain.depth is None and name != "chasm":
            return "bottomless"
        case Surface.WATER if terrain.swim is None:
            return "deep water"
        case Surface.CLIMB if terrain.climb is None:
            return "climb"
    return "open ground" if terrain.unknown else ""
