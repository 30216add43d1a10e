"""`gridsim cover`."""

from dataclasses import replace

import click

from gridsim.cli.asking import start_arguments
from gridsim.cli.command import Command
from gridsim.cli.flags import Given, creature_flags, map_flags, rule_flags
from gridsim.cli.opening import Asked
from gridsim.cli.showing import Showing, open_shown, showing_flags
from gridsim.display.terminal.tactics import cover_overlay
from gridsim.tactics.cover import cover as find_cover
from gridsim.world.tokens import creature_on


@click.command(cls=Command)
@start_arguments
@click.argument("target", metavar="[TO]", required=False)
@showing_flags
@creature_flags("size", "height", "altitude", "range")
@rule_flags("rules", "diagonals", "secret_doors")
@map_flags
def cover(
    map_name: str,
    start: str,
    target: str | None,
    showing: Showing,
    numbers: Given,
    ruling: Given,
    opening: Given,
) -> None:
    """What cover TO has from an attacker at FROM, and what gives it.

    \b
      gridsim cover hillfort "Archer 1" Pip
      gridsim cover inn Pip --plot cover.png

    Each is a creature, a place or a square. With no TO, it shades every square. The creature flags
    change the attacker.
    """
    map, where, showing = open_shown(map_name, opening, ruling, showing, Asked(start))
    start, target = where(start), target and where(target)
    found = find_cover(map, replace(creature_on(map, start), **numbers), target, **ruling)
    showing.present(found, lambda: found.text, drawn=cover_overlay(found), asides=found.secrets)
