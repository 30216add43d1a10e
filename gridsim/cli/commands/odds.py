"""`gridsim odds`."""

from dataclasses import replace
from typing import Any

import click

from gridsim.base.errors import QueryError
from gridsim.base.words import counted, percent
from gridsim.cli.asking import NAMES, mover_flags, route_question
from gridsim.cli.command import Command
from gridsim.cli.showing import Showing
from gridsim.planning.answers.odds import Odds
from gridsim.planning.explain.routes import journey, turn_by_turn
from gridsim.planning.pathfinder import Pathfinder


@click.command(cls=Command, epilog=NAMES)
@route_question
@click.option("--simulate", "runs", type=int, metavar="N", help="Roll real dice, N times over.")
@click.option("--seed", type=int, metavar="S", help="Any number. The same one rolls the same dice.")
@click.option("--narrate", is_flag=True, help="Tell the story of one attempt, roll by roll.")
@mover_flags
def odds(
    finder: Pathfinder,
    start: str,
    goal: str,
    runs: int | None,
    seed: int | None,
    narrate: bool,
    showing: Showing,
    **wishes: Any,
) -> None:
    """How a route turns out once the dice are rolled.

    \b
      gridsim odds hillfort Pip gate --risk any
      gridsim odds ravine Ilsa exit --risk any --simulate 1000 --seed 7 --narrate

    The creature keeps to the route until a roll upsets it, and then plays its best: it stands up,
    tries again, or climbs out of the pit. The chances are exact, unless you ask to --simulate.
    """
    if seed is not None and runs is None and not narrate:
        raise QueryError("--seed is for real dice. Add --simulate 1000, or --narrate.")
    route = finder.route(start, goal, **wishes)
    found = finder.odds(route) if runs is None else finder.simulate(route, runs, seed)
    if narrate and runs is None:
        found = replace(found, story=finder.simulate(route, 1, seed).story)
    showing.present(found, lambda: _words(found, narrate))


def _words(found: Odds, narrate: bool) -> str:
    route = found.route
    turns, sure = found.expected_turns, route.chance == 1 and not found.runs
    how = f", over {counted(found.runs, 'simulated attempt')}" if found.runs else ""
    if turns is None:
        lead = f"it never arrives{how}"
    elif sure:
        lead = f"{route.summary}, with no roll that can fail"
    else:
        never = f" if it arrives, and never {percent(found.never)} of the time" * bool(found.never)
        lead = f"{counted(round(turns, 2), 'turn')} on average{never}{how}"
    passing = [] if sure else [f"While every roll passes: {route.summary}."]
    parts = [
        "\n".join((f"{journey(route)}: {lead}.", *found.details, *found.astray)),
        "\n".join((*passing, *turn_by_turn(route))),
    ]
    if narrate:
        parts.append("\n".join(("One attempt:", *found.story)))
    return "\n\n".join(parts)
