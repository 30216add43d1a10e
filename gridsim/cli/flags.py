"""The flags that several commands share.

Each decorator hands its command one argument, a dictionary of the flags that were typed:

    @click.command(cls=Command)
    @click.argument("map_name", metavar="MAP")
    @creature_flags()  # numbers: for replace(creature, **typed_keys(numbers, game))
    @rule_flags()      # ruling: for Pathfinder(map, creature, **ruling)
    @map_flags         # opening: for open_map(map_name, opening, rules)
    @json_flag         # as_json
    def example(map_name, numbers, ruling, opening, as_json): ...
"""

from collections.abc import Callable, Iterable
from functools import wraps
from typing import Any

import click

from gridsim.cli.command import Flag
from gridsim.cli.values import ANY_FEET, FEET, MODIFIER, NUMBER, POUNDS, RANGE, RISK, WHOLE, OneOf
from gridsim.world.creature import (
    KEYS,
    SHORTHANDS,
    SIZES,
    Holds,
    Key,
)
from gridsim.world.map import DIAGONALS

Given = dict[str, Any]
Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]
# For each flag, the type of its value and its help. A switch has the type `bool`.
Table = dict[str, tuple[Any, str]]

_TYPES = {
    Holds.TEXT: str,
    Holds.SIZE: OneOf(SIZES),
    Holds.FLAG: bool,
    Holds.FEET: FEET,
    Holds.HEIGHT: ANY_FEET,
    Holds.POUNDS: POUNDS,
    Holds.SCORE: WHOLE,
    Holds.MODIFIER: MODIFIER,
}


def _help(key: Key) -> str:
    sign = "+" if key.holds is Holds.MODIFIER else ""
    return f"{key.help} Usually {sign}{key.default}." if key.range and key.default else key.help


CREATURE: Table = {
    "like": (str, 'Take the numbers of a stock creature. "gridsim creatures" lists them.'),
    **{name: (_TYPES[key.holds], _help(key)) for name, key in KEYS.items() if key.help},
    **{name: (bool, shorthand.help) for name, shorthand in SHORTHANDS.items()},
}
CREATURE["range"] = RANGE, CREATURE["range"][1]
_RULES = "The rules"
RULES: Table = {
    "rules": (str, 'A rule set ("gridsim rules" lists them), or your own .toml file.'),
    "diagonals": (
        OneOf(DIAGONALS),
        "What a diagonal costs: flat (5 ft), alternating (5, 10, 5...), exact, or none allowed.",
    ),
    "jumps": (
        OneOf(("gaps", "all", "none")),
        "What to jump over. Usually gaps, which takes in hazards and rough water.",
    ),
    "actions": (WHOLE, "Pathfinder: the actions to spend each turn. Usually 3."),
    "damage": (NUMBER, "The average damage to accept from drops and hazards. Usually 0."),
    "avoid_attacks": (bool, "Never provoke an opportunity attack."),
    "secret_doors": (
        bool,
        "Everyone knows the secret doors and traps, or no one. Usually all but the players.",
    ),
}
ATTACKING: Table = {
    "attack": (WHOLE, "Pathfinder: which attack of the turn this is. Usually 1."),
    "free_hand": (bool, "Pathfinder remaster: a free hand makes the attack penalty -4 and -8."),
}

IMPORTING: Table = {
    "cell_feet": (FEET, "Another tool's map: how wide one of its cells is."),
    "open_doors": (bool, "Universal VTT: portals that are not closed are doors, not windows."),
    "props": (bool, "Universal VTT: with --no-props, props block only sight."),
    "stuck_doors": (bool, "donjon, Watabou: portcullises and stuck doors must be forced."),
    "blank": (OneOf(("floor", "rock")), "Spreadsheets: what an empty cell is."),
}
AREA: Table = {"area": (str, 'Lay terrain over it, as in "grease: C3-D4". Repeat it for more.')}
OPENING: Table = {
    **AREA,
    "party": (click.Path(), "A party file or a sheet, for the map's creatures of the same names."),
    **IMPORTING,
}
# What the help calls a value, where its type does not say.
_METAVARS = {
    "area": "TEXT",
    **dict.fromkeys(("only", "order"), "NAMES"),
    "dc": "DC",
    "around": "SQUARE",
    **dict.fromkeys(("floor", "like", "target_like", "paper", "rules", "side", "who"), "NAME"),
    **dict.fromkeys(("party", "plot"), "FILE"),
}


def gathered(argument: str, section: str, table: Table, only: Iterable[str] = ()) -> Decorator:
    """A table's flags, or `only` some, handed over as one dictionary of those that were typed."""
    keys = list(only or table)

    def decorate(command: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(command)
        def gather(*args: Any, **values: Any) -> Any:
            flags = {key: values.pop(key) for key in keys}
            given = {key: value for key, value in flags.items() if value not in (None, ())}
            return command(*args, **values, **{argument: given})

        for key in reversed(keys):
            kind, text = table[key]
            word = key.replace("_", "-")
            name = f"--{word}/--no-{word}" if kind is bool else f"--{word}"
            metavar = _METAVARS.get(key)
            flag = click.option(
                name,
                type=kind,
                default=None,
                multiple=key == "area",
                metavar=metavar,
                help=text,
                cls=Flag,
                section=_RULES if key in RULES else section,
            )
            flag(gather)
        return gather

    return decorate


def creature_flags(*only: str) -> Decorator:
    """`numbers`: the creature's fields that were typed."""
    return gathered("numbers", "The creature (these beat its line in the map)", CREATURE, only)


def rule_flags(*only: str) -> Decorator:
    """`ruling`: the keyword arguments of `Pathfinder` that were typed."""
    return gathered("ruling", _RULES, RULES, only)


map_flags = gathered("opening", "The map", OPENING)
json_flag = click.option("--json", "as_json", is_flag=True, help="Print JSON and nothing else.")
dash_flag = click.option("--dash/--no-dash", help="Allow a Dash on any turn.")
risk_flag = click.option(
    "--risk",
    type=RISK,
    default=0,
    help="The highest chance of failing a roll to accept: 25%, 0.25 or any. Usually none.",
)
