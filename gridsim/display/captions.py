"""A terrain as a key names it."""

from gridsim.world.squares import SQUARE_FEET
from gridsim.world.terrain import Surface, Terrain


def caption(terrain: Terrain) -> str:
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
        f"{terrain.cover} cover" if terrain.cover else "",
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
