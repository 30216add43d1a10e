"""What every question about movement starts from: a map, a mover and the rules."""

from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from typing import Any

import click

from gridsim.cli.flags import Given, creature_flags, map_flags, open_map, rule_flags
from gridsim.cli.showing import Showing, showing_flags
from gridsim.cli.values import OneOf
from gridsim.planning.pathfinder import Pathfinder
from gridsim.world.creature import Creature
from gridsim.world.map import Map

NAMES = (
    'MAP is a file, or one of the examples that "gridsim maps" lists. FROM and TO are each a '
    "square (B3, or B3@balcony on an upper floor), a place or a creature. Put quotes round a name "
    "with a space in it. When FROM is a creature, its own numbers are used."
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


def mover_flags(command: Callable[..., Any]) -> Callable[..., Any]:
    """Hands the command `finder`, `start` and `showing`. It goes below the command's own flags."""

    @click.option(
        "--creature",
        "name",
        metavar="NAME",
        help="Move this creature of the map, when FROM is not where it stands.",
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
        map = open_map(map_name, opening)
        movers = _movers(map, start, name)
        mover = replace(movers[0] if len(movers) == 1 else Creature(), **numbers)
        map = showing.visible(map, movers[0].side if movers else mover.side)
        # The map has the new numbers too, so that a side moves by them and is drawn at its size.
        creatures = (replace(each, **numbers) if each in movers else each for each in map.creatures)
        finder = Pathfinder(replace(map, creatures=tuple(creatures)), mover, **ruling)
        return command(finder=finder, start=start, showing=showing, **values)

    return with_finder


def _movers(map: Map, start: str, name: str | None) -> list[Creature]:
    """The map's creatures that the question is about: one, a whole side, or none."""
    if name is not None:
        return [map.creature(name)]
    if creature := map.find_creature(start):
        return [creature]
    side = start.strip().casefold()
    return [each for each in map.creatures if side and each.side.casefold() == side]
