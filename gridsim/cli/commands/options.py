"""`gridsim options`."""

import click

from gridsim.base.errors import QueryError
from gridsim.base.words import counted, figure, in_columns, percent
from gridsim.cli.asking import NAMES, goal_argument, mover_flags, start_arguments, via_flag
from gridsim.cli.command import Command
from gridsim.cli.showing import Showing
from gridsim.planning.answers.options import Options
from gridsim.planning.answers.route import Route
from gridsim.planning.pathfinder import Pathfinder


@click.command(cls=Command, epilog=NAMES)
@start_arguments
@goal_argument
@via_flag
@click.option("--pick", type=int, metavar="N", help="Draw and explain this row of the table.")
@mover_flags
def options(
    finder: Pathfinder,
    start: str,
    goal: str,
    via: tuple[str, ...],
    pick: int | None,
    showing: Showing,
) -> None:
    """Is it worth a Dash, or a roll?

    \b
      gridsim options hillfort Pip gate
      gridsim options ravine Ilsa exit --pick 2

    Lists the routes worth choosing between, quickest first, with a verdict that weighs what a
    failed roll would cost.
    """
    found = finder.options(start, goal, via=via)
    if pick is None:
        drawn = "The map shows row 1. Add --pick 2 to see row 2." if len(found) > 1 else ""
        showing.present(found, lambda: f"{_verdict(found)}\n{drawn}".rstrip())
    elif 1 <= pick <= len(found):
        picked = found[pick - 1]
        showing.present(picked, lambda: f"{picked.text}\n\n{_verdict(found)}")
    else:
        raise QueryError(
            f"There is no row {pick} to pick: the table has {counted(len(found), 'row')}."
        )


def _verdict(found: Options) -> str:
    return "\n".join((found.verdict, *_table(found), *found.hints, *found.secrets))


def _dash(route: Route) -> str:
    return "no" if not route.dash else "bonus" if "bonus" in route.dash_in_brief else "yes"


def _table(found: Options) -> list[str]:
    columns = {"": [str(number) for number in range(1, len(found) + 1)]}
    columns["Turns"] = [str(route.turns) for route in found]
    if found[0].actions is not None:
        columns["Actions"] = [str(route.actions) for route in found]
    else:
        columns["Dash"] = [_dash(route) for route in found]
    columns["Feet"] = [figure(route.feet) for route in found]
    if any(route.damage for route in found):
        columns["Damage"] = [figure(route.damage) for route in found]
    columns["Chance"] = [percent(route.chance) for route in found]
    columns["Rolls"] = [route.rolls_in_brief for route in found]
    return in_columns([[*columns], *zip(*columns.values(), strict=True)], range(len(columns) - 1))
