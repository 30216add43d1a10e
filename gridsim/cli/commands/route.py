"""`gridsim route`."""

from typing import Any

import click

from gridsim.cli.asking import NAMES, mover_flags, route_question
from gridsim.cli.command import Command
from gridsim.cli.showing import Showing
from gridsim.planning.pathfinder import Pathfinder


@click.command(cls=Command, epilog=NAMES)
@route_question
@mover_flags
def route(finder: Pathfinder, start: str, goal: str, showing: Showing, **wishes: Any) -> None:
    """The best way from here to there, turn by turn.

    \b
      gridsim route ravine Brakka exit
      gridsim route hillfort Pip gate --risk 30%
      gridsim route ravine A9 T9 --speed 40 --dash --via ford

    It takes the fewest turns. It makes no Dash and no roll that could fail unless you
    allow them, and ends by saying what they would gain.
    """
    best = finder.route(start, goal, **wishes)
    showing.present(
        best, lambda: f"{best.text}\n{finder.advice(best, goal, wishes['via'])}".rstrip()
    )
