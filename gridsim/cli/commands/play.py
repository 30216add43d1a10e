"""`gridsim play`."""

from collections.abc import Callable
from typing import Any

import click

from gridsim.cli.command import Command
from gridsim.cli.playing import playing_flags
from gridsim.rounds.answers import Play
from gridsim.rounds.play import play as play_on
from gridsim.world.map import Map


@click.command(cls=Command)
@click.argument("map_name", metavar="MAP")
@playing_flags
def play(map: Map, _: Callable[[str], str], **options: Any) -> Play:
    """Play the opening rounds, with everyone moving.

    \b
      gridsim play ravine
      gridsim play hillfort --runs 1000 --seed 7 --plot run.gif

    When and where the fight happens, who is stuck behind whom, which parts of the map get used,
    and who falls off what. A creature goes for the enemy that it can attack soonest, unless its
    line has "attack NAME", "go PLACE" or "hold". With "enters 3" it comes in round 3.
    """
    return play_on(map, **options)
