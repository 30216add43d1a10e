"""`gridsim plan`."""

from typing import Any

import click

from gridsim.cli.asking import NAMES, goal_argument, mover_flags, start_arguments
from gridsim.cli.command import Command
from gridsim.cli.flags import dash_flag
from gridsim.cli.showing import Showing
from gridsim.cli.values import WHOLE
from gridsim.planning.pathfinder import Pathfinder


@click.command(cls=Command, epilog=NAMES)
@start_arguments
@goal_argument
@dash_flag
@click.option("--by", type=WHOLE, metavar="N", help="Have the best chance of arriving by turn N.")
@click.option("--upright", is_flag=True, help="It has not arrived until it stands there.")
@mover_flags
def plan(finder: Pathfinder, start: str, goal: str, showing: Showing, **wishes: Any) -> None:
    """The best way to play it, with what to do when a roll fails.

    \b
      gridsim plan hillfort Pip gate
      gridsim plan ravine Pip exit --dash --by 2

    It takes any roll that is worth it: first for the best chance of arriving at all, then for the
    fewest turns on average.
    """
    best = finder.plan(start, goal, **wishes)
    showing.present(best, lambda: "\n".join((best.text, *best.untold)))
