"""`gridsim chase`."""

from collections.abc import Callable
from typing import Any

import click

from gridsim.cli.command import Command
from gridsim.cli.playing import playing_flags
from gridsim.rounds import races
from gridsim.rounds.answers import Chase
from gridsim.world.map import Map


@click.command(cls=Command)
@click.argument("map_name", metavar="MAP")
@click.argument("quarry")
@click.argument("to")
@playing_flags
def chase(map: Map, where: Callable[[str], str], quarry: str, to: str, **options: Any) -> Chase:
    """Does it get away?

    \b
      gridsim chase rooftops Thief barge
      gridsim chase hillfort Pip gate --runs 1000

    QUARRY makes for TO, a square or a place, and its enemies make for it. It is caught when one
    of them ends a move within reach.
    """
    return races.chase(map, where(quarry), where(to), **options)
