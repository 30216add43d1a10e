"""What every question about movement starts from: a map, a mover and the rules."""

from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from typing import Any

import click

from gridsim.base.errors import QueryError
from gridsim.cli.flags import Given, creature_flags, dash_flag, map_flags, risk_flag, rule_flags
from gridsim.cli.opening import Asked, typed_keys, warn_of_traits
from gridsim.cli.showing import Showing, open_shown, showing_flags
from gridsim.cli.values import OneOf
from gridsim.formats.creatures.editions import GameSystem
from gridsim.planning.pathfinder import Pathfinder
from gridsim.world.creature import Creature
from gridsim.world.map import Map
from gridsim.world.sides import members

NAMES = (
    'MAP is a file, or one of the examples that "gridsim maps" lists. FROM and TO are each a '
    "square (B3, or B3@balcony on an upper floor), a place or a creature. Put quotes round a name "
    "with a space in it."
)

goal_argument = click.argument("goal", metavar="TO")
via_flag = click.option(
    "--via", multiple=True, metavar="SQUARE", help="Pass through here. Repeat it for more stops."
)
prefer_flag = click.option(
    "--prefer",
    type=OneOf(("odds", "feet")),
    default="odds",
    help="Between equally quick routes: the safest (as usual), or the shortest.",
)


def start_arguments(command: Callable[..., Any]) -> Callable[..., Any]:
    """MAP and FROM, which go above the command's own arguments."""
    start = click.argument("start", metavar="FROM")
    return click.argument("map_name", metavar="MAP")(start(command))


def route_question(command: Callable[..., Any]) -> Callable[..., Any]:
    """MAP, FROM and TO, and the flags that are keyword arguments of `Pathfinder.route`."""
    for flag in (via_flag, prefer_flag, risk_flag, dash_flag, goal_argument):
        command = flag(command)
    return start_arguments(command)


def mover_flags(command: Callable[..., Any], *, sides: bool = False) -> Callable[..., Any]:
    """Hands the command `finder`, `start` and `showing`. It goes below the command's own flags."""

    @click.option(
        "--creature",
        "name",
        metavar="NAME",
        help="Move this creature of the map, from a square other than its own.",
    )
    @showing_flags
    @creature_flags()
    @rule_flags()
    @map_flags
    @wraps(command)
    def with_finder(
        map_name: str,
        start: str,
        name: str | None,
        numbers: Given,
        ruling: Given,
        opening: Given,
        showing: Showing,
        **values: Any,
    ) -> Any:
        asked = Asked(start, name, numbers.get("side"))
        map, where, showing = open_shown(map_name, opening, ruling, showing, asked)
        start, name = where(start), name and where(name)
        if "goal" in values:
            values["goal"] = where(values["goal"])
        if "via" in values:
            values["via"] = tuple(where(stop) for stop in values["via"])
        numbers = typed_keys(numbers, GameSystem.of(map, ruling.get("rules")))
        if movers := _side(map, start, sides):
            if name is not None or "side" in numbers:
                raise QueryError(f"{start} is a side already, so leave out --creature and --side.")
        elif named := map.find_creature(start) if name is None else map.creature(name):
            movers = [named]
        mover = replace(movers[0] if movers else Creature(), **numbers)
        # The map has the new numbers too, so that a side moves by them and is drawn at its size.
        creatures = (replace(each, **numbers) if each in movers else each for each in map.creatures)
        finder = Pathfinder(replace(map, creatures=tuple(creatures)), mover, **ruling)
        warn_of_traits([replace(each, **numbers) for each in movers] or [mover])
        return command(finder=finder, start=start, showing=showing, **values)

    return with_finder


def side_flags(command: Callable[..., Any]) -> Callable[..., Any]:
    """The `mover_flags`, for a command whose FROM may be a whole side."""
    return mover_flags(command, sides=True)


def _side(map: Map, start: str, allowed: bool) -> list[Creature]:
    """The creatures of the side that FROM names, if it names one."""
    side = members(map, start)
    is_place = start.strip().casefold() in (place.casefold() for place in map.places)
    if side and not (allowed or is_place):
        raise QueryError(f"{start} is a side. Name one of its creatures, like {side[0].name}.")
    return side if allowed else []
