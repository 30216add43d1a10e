"""`gridsim threats`."""

import click

from gridsim.cli.asking import side_flags
from gridsim.cli.command import Command
from gridsim.cli.showing import Showing
from gridsim.cli.values import RISK
from gridsim.display.terminal.tactics import threats_overlay
from gridsim.planning.pathfinder import Pathfinder
from gridsim.tactics.threats import threats as find_threats

_PLAYERS = (
    'Of the players\' enemies, only those marked "known" count, each with a speed of 30 ft and no '
    "ranged attack."
)


@click.command(cls=Command)
@click.argument("map_name", metavar="MAP")
@click.argument("start", metavar="WHO")
@click.option(
    "--risk",
    type=RISK,
    default=0,
    help="Let the enemies roll, with up to this chance of failing: 25%, 0.25 or any.",
)
@click.option("--dash/--no-dash", help="Count the squares that WHO can get to with a Dash.")
@side_flags
def threats(finder: Pathfinder, start: str, showing: Showing, risk: float, dash: bool) -> None:
    """Which squares the enemies of WHO can attack next turn, after they move.

    \b
      gridsim threats hillfort party
      gridsim threats inn Pip --plot threats.png

    WHO is a creature or a side. For a creature, it also names the best squares to end a move on.
    The creature flags change WHO.
    """
    found = find_threats(
        finder.map,
        start,
        risk,
        dash,
        rules=finder.rules,
        diagonals=finder.rules.steps.diagonals,
        damage=finder.damage,
        avoid_attacks=finder.avoid_attacks,
        secret_doors=finder.secret_doors,
    )
    asides = (*found.notes, *found.secrets, *[_PLAYERS] * showing.players)
    showing.present(found, lambda: found.text, drawn=threats_overlay(found), asides=asides)
