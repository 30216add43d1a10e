"""What `play`, `race` and `chase` share."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from gridsim.base.jit import patience
from gridsim.cli.asking import PATIENCE
from gridsim.cli.flags import (
    Given,
    Table,
    gathered,
    map_flags,
    open_map,
    rule_flags,
    warn_of_traits,
)
from gridsim.cli.output import warn
from gridsim.cli.players import players_view
from gridsim.cli.progress import showing_progress
from gridsim.cli.showing import Showing, showing_flags
from gridsim.cli.values import WHOLE
from gridsim.rounds.answers import Played

DICE: Table = {
    "runs": (WHOLE, "How many times to play it. Usually 200; four times as many halve the margin."),
    "rounds": (WHOLE, "How many rounds. Usually 6 for play, and until it is settled otherwise."),
    "seed": (WHOLE, "Any number. The same one rolls the same dice."),
    "order": (str, "Who goes first, second and so on, with commas between. Any others roll."),
    "rolls": (bool, "Try moves that need a roll too. They usually do."),
}


def playing_flags(command: Callable[..., Played]) -> Callable[..., Any]:
    """Hands the command `map`, `where` for the names that were typed, and the rest as keywords."""

    @gathered("dice", "Options", DICE)
    @showing_flags
    @rule_flags()
    @map_flags
    @wraps(command)
    def played(
        map_name: str, dice: Given, ruling: Given, opening: Given, showing: Showing, **values: Any
    ) -> None:
        view = players_view(map_name, opening, ruling) if showing.players else None
        map = view.map if view else open_map(map_name, opening, ruling.get("rules"))
        map.floor_index(showing.floor)  # a misspelt floor is refused before any work is done
        with patience(PATIENCE), showing_progress() as progress:
            where = view.where if view else str
            answer = command(map, where, **values, **dice, **ruling, progress=progress)
        warn_of_traits(answer.movers)
        showing.present(answer, lambda: "\n".join((answer.text, *answer.untold)))
        for note in answer.notes:
            warn(note)

    return played
