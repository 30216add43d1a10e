"""`gridsim race`."""

from collections.abc import Callable
from typing import Any

import click

from gridsim.cli.command import Command
from gridsim.cli.playing import playing_flags
from gridsim.rounds import races
from gridsim.rounds.answers import Race
from gridsim.world.map import Map
from gridsim.world.sides import members


@click.command(cls=Command)
@click.argument("map_name", metavar="MAP")
@click.argument("goal")
@click.argument("who", nargs=-1)
@playing_flags
def race(
    map: Map, where: Callable[[str], str], goal: str, who: tuple[str, ...], **options: Any
) -> Race:
    """Who gets there first?

    \b
      gridsim race ravine ford
      gridsim race hillfort gate Pip Chieftain

    GOAL is a square, a place or a creature. WHO are the creatures or sides that make for it; with
    none, everyone does.
    """
    runs = who and (map.find_creature(who[-1]) or members(map, who[-1]))
    if who and not runs and map.find_creature(where(goal)):
        goal, who = who[-1], (goal, *who[:-1])  # typed as for a route, with the goal last
    return races.race(map, where(goal), [where(name) for name in who], **options)
