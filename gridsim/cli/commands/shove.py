"""`gridsim shove`: where a shoved creature ends up."""

from dataclasses import replace
from pathlib import Path

import click

from gridsim.calc.shoves import forced_move
from gridsim.calc.shoves import shove as shove_on
from gridsim.cli.command import OWN, Command
from gridsim.cli.flags import (
    ATTACKING,
    Given,
    creature_flags,
    gathered,
    json_flag,
    map_flags,
    rule_flags,
)
from gridsim.cli.opening import open_map, typed_keys, warn_of_traits
from gridsim.cli.showing import PICTURES, Showing
from gridsim.cli.values import FEET
from gridsim.display.terminal.pushes import push_overlay
from gridsim.formats.creatures.editions import GameSystem
from gridsim.rules.sets.choosing import rules_for
from gridsim.world.squares import SQUARE_FEET
from gridsim.world.tokens import creature_on


@click.command(cls=Command)
@click.argument("map_name", metavar="MAP")
@click.argument("names", metavar="[SHOVER] TARGET", nargs=-1, required=True)
@click.option(
    "--direction", metavar="WAY", help="North (the top), NE, east... Usually away from the shover."
)
@click.option("--feet", type=FEET, help="With no shover: how far the target is forced. Usually 5.")
@click.option("--hands-full", is_flag=True, help="The target has no hand free to grab an edge.")
@gathered("attacking", OWN, ATTACKING)
@click.option("--plot", type=PICTURES["plot"][0], metavar="FILE", help=PICTURES["plot"][1])
@json_flag
@creature_flags()
@rule_flags("rules", "diagonals", "secret_doors")
@map_flags
def shove(
    map_name: str,
    names: tuple[str, ...],
    direction: str | None,
    feet: int | None,
    hands_full: bool,
    attacking: Given,
    plot: Path | None,
    as_json: bool,
    numbers: Given,
    ruling: Given,
    opening: Given,
) -> None:
    """Where a shoved creature ends up, what it suffers, and the chance of each outcome.

    \b
      gridsim shove ravine Brakka Pip
      gridsim shove ravine "Goblin 1" --direction west --feet 15

    SHOVER and TARGET are creatures or squares. With only a TARGET and a --direction, it is
    forced to move with no roll, as by a spell. The creature flags change the first one named.
    """
    if len(names) > 2:
        raise click.UsageError('Name a shover and a target. Quote a name with a space: "Goblin 1".')
    map = open_map(map_name, opening, ruling.get("rules"))
    ruling.pop("secret_doors", None)  # a push ends where it does, whoever knows what
    rules = rules_for(map, **ruling)
    first = replace(
        creature_on(map, names[0]), **typed_keys(numbers, GameSystem.of(map, ruling.get("rules")))
    )
    if len(names) == 2:
        if feet is not None:
            raise click.UsageError("The rules set a shove's distance. For --feet, name no shover.")
        push = shove_on(map, first, names[1], rules, direction, hands_full=hands_full, **attacking)
    elif direction is None:
        raise click.UsageError("Name a shover and a target, or give one target a --direction.")
    else:
        feet = SQUARE_FEET if feet is None else feet
        push = forced_move(map, first, direction, feet, rules, hands_full=hands_full)
    warn_of_traits([first, *filter(None, (map.find_creature(name) for name in names[1:]))])
    # With only one outcome there is no table, and what comes of it belongs in the first line.
    words = push.text if push.outcomes[1:] else push.text.replace("\n\n", " ", 1)
    Showing(as_json, plot).present(push, lambda: words, drawn=push_overlay(push))
