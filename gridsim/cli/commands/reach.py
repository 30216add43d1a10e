"""`gridsim reach`."""

from typing import Any

import click

from gridsim.base.words import counted, percent_range
from gridsim.cli.asking import NAMES, side_flags, start_arguments
from gridsim.cli.command import Command
from gridsim.cli.flags import dash_flag, risk_flag
from gridsim.cli.showing import Showing
from gridsim.planning.answers.reach import Reach
from gridsim.planning.pathfinder import Pathfinder

MOST_PLACES = 12  # that are listed


@click.command(cls=Command, epilog=NAMES)
@start_arguments
@click.option("--turns", type=int, default=1, metavar="N", help="How many turns. Usually 1.")
@dash_flag
@risk_flag
@side_flags
def reach(finder: Pathfinder, start: str, showing: Showing, **wishes: Any) -> None:
    """Everywhere a creature or a side can get to.

    \b
      gridsim reach ravine Pip --dash --risk any
      gridsim reach inn gang --turns 2

    FROM may also be a side, for all its creatures at once.
    """
    found = finder.reach(start, **wishes)
    showing.present(found, lambda: _words(found), asides=found.secrets)


def _words(found: Reach) -> str:
    rolls = found.covered.chance < 1
    dash = found.covered.dash & ~rolls
    lines = [f"{found.text}."]
    if dash.any():
        lines.append(f"It takes {found.dash_in_brief} to reach {int(dash.sum())} of them.")
    if rolls.any():
        chances = found.covered.chance[rolls]
        spread = percent_range(chances.min(), chances.max())
        lines.append(f"A roll is needed for {counted(int(rolls.sum()), 'square')}, at {spread}.")
    places = [name for name in found.map.places if name in found and found[name].turns]
    lines += [f"{name}: {found[name].summary}" for name in places[:MOST_PLACES]]
    if places[MOST_PLACES:]:
        lines.append(f"And {counted(len(places) - MOST_PLACES, 'more place')}.")
    return "\n".join(lines)
