"""What `play`, `race` and `chase` share."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from gridsim.cli.command import OWN
from gridsim.cli.flags import Given, Table, gathered, map_flags, rule_flags
from gridsim.cli.opening import warn_of_traits
from gridsim.cli.output import warn
from gridsim.cli.progress import showing_progress
from gridsim.cli.showing import Showing, open_shown, showing_flags
from gridsim.cli.values import WHOLE
from gridsim.rounds.answers import Played

DICE: Table = {
    "runs": (WHOLE, "How many times to play it. Usually 200; more give surer chances."),
    "rounds": (WHOLE, "How many rounds. Usually 6 for play, and until it is settled otherwise."),
    "seed": (WHOLE, "Any number. The same one rolls the same dice."),
    "order": (
        str,
        "Who goes first, second and so on, with commas between. The rest roll initiative.",
    ),
    "rolls": (bool, "With --no-rolls, no one tries a move that needs a roll."),
}


def playing_flags(command: Callable[..., Played]) -> Callable[..., Any]:
    """Hands the command `map`, `where` for the names that were typed, and the rest as keywords."""

    @gathered("dice", OWN, DICE)
    @showing_flags
    @rule_flags()
    @map_flags
    @wraps(command)
    def played(
        map_name: str, dice: Given, ruling: Given, opening: Given, showing: Showing, **values: Any
    ) -> None:
        map, where, showing = open_shown(map_name, opening, ruling, showing)
        with showing_progress() as progress:
            answer = command(map, where, **values, **dice, **ruling, progress=progress)
        warn_of_traits(answer.movers)
        showing.present(answer, lambda: "\n".join((answer.text, *answer.untold)))
        for note in answer.notes:
            warn(note)

    return played
