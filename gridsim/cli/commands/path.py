"""`gridsim path`."""

import click

from gridsim.base.words import figure
from gridsim.cli.asking import NAMES, goal_argument, mover_flags, start_arguments, via_flag
from gridsim.cli.command import Command
from gridsim.cli.showing import Showing
from gridsim.planning.pathfinder import Pathfinder


@click.command(cls=Command, epilog=NAMES)
@start_arguments
@goal_argument
@via_flag
@mover_flags
def path(finder: Pathfinder, start: str, goal: str, via: tuple[str, ...], showing: Showing) -> None:
    """The fewest feet from here to there, as one unbroken move with no rolls.

    \b
      gridsim path crypt Odo reliquary
    """
    found = finder.path(start, goal, via=via)
    heading = f"{figure(found.feet)} ft: {' '.join(found.squares)}"
    showing.present(found, lambda: "\n".join(filter(None, (heading, found.note, *found.secrets))))
