"""`gridsim calc`: quick answers with no map."""

from collections.abc import Callable
from dataclasses import replace

import click

import gridsim.calc as calculators
from gridsim.base.errors import QueryError
from gridsim.base.words import did_you_mean
from gridsim.cli.command import OWN, Command
from gridsim.cli.flags import ATTACKING, CREATURE, RULES, Given, Table, gathered, json_flag
from gridsim.cli.opening import typed_keys, warn_of_traits
from gridsim.cli.output import print_answer
from gridsim.cli.values import ANY_FEET, FEET
from gridsim.formats.creatures.editions import GameSystem
from gridsim.rules.readout import Readout
from gridsim.rules.sets.loading import adjusted, load_rules
from gridsim.world.creature import Creature
from gridsim.world.rule_names import DEFAULT_SET

_DC = 'A number, a rank such as expert, or a sample task such as "{}".'
_SOFT: Table = {"soft": (FEET, "The depth of the water or snow landed in.")}
_PACE: Table = {
    "difficult": (bool, "It is difficult terrain too."),
    "dash": (bool, "Dash every turn."),
}
_TARGET: Table = {
    f"target_{key}": (CREATURE[key][0], f"The target's {words}.")
    for key, words in {
        "like": "numbers, from a stock creature",
        "athletics": "Athletics, in a contest",
        "acrobatics": "Acrobatics, in a contest",
        "strength": "Strength score, for a 2024 save",
        "dexterity": "Dexterity score, for a 2024 save",
        "fortitude": "Fortitude save, in Pathfinder",
        "size": "size",
    }.items()
}
_PARTY: Table = {
    "party": (click.Path(), "A party file or a sheet to take the creature from."),
    "who": (str, "The creature's name in that file, if it has several."),
}


@click.group()
def calc() -> None:
    """Quick answers on jumps, falls, climbs and the like, with no map.

    \b
      gridsim calc jump --strength 14 --athletics +3 --gap 15
      gridsim calc fall --feet 30
    """


def _calculator(
    name: str,
    calculate: Callable[..., Readout],
    text: str,
    example: str,
    table: Table,
    needs: str = "",
    usual: str = DEFAULT_SET,
) -> None:
    """Add a command whose flags are a calculator's keywords."""

    @calc.command(name, cls=Command, help=f"{text}\n\n\b\n  gridsim calc {name} {example}")
    @gathered("asked", OWN, table)
    @json_flag
    @gathered("ruling", OWN, RULES, ["rules", "actions"])
    @gathered("member", "The creature", _PARTY)
    @gathered("numbers", "The creature", CREATURE)
    def command(asked: Given, as_json: bool, ruling: Given, member: Given, numbers: Given) -> None:
        if needs and needs not in asked:
            raise click.UsageError(f"Missing option '--{needs}'. {table[needs][1]}")
        rules = adjusted(load_rules(ruling.get("rules", usual)), actions=ruling.get("actions"))
        game = GameSystem(ruling.get("rules", usual))
        creature = replace(_member(member, ruling.get("rules")), **typed_keys(numbers, game))
        if target := {
            key.removeprefix("target_"): asked.pop(key) for key in _TARGET if key in asked
        }:
            asked["target"] = Creature(**typed_keys(target, game))
        result = calculate(creature=creature, **asked, rules=rules)
        warn_of_traits([creature])
        print_answer(result, as_json)


def _member(member: Given, rules: str | None) -> Creature:
    if not member:
        return Creature()
    from gridsim.formats.loading import load_party

    party = load_party(member["party"], rules=rules) if "party" in member else ()
    if len(party) == 1 and "who" not in member:
        return party[0]
    if len(member) < len(_PARTY):
        raise click.UsageError("--party and --who go together: a party file, and a name in it.")
    for creature in party:
        if creature.name.casefold() == member["who"].strip().casefold():
            return creature
    hint = did_you_mean(member["who"], (creature.name for creature in party))
    raise QueryError(f'{member["party"]} has no creature "{member["who"]}".{hint}')


_calculator(
    "jump",
    calculators.jump,
    "How far and how high it jumps, or its odds on a gap or a ledge.",
    "--strength 14 --athletics +3 --gap 15",
    {
        "gap": (ANY_FEET, "The width of a gap to clear."),
        "ledge": (FEET, "The height of a ledge to catch; in Pathfinder, to land on."),
        "standing": (bool, "There is no run-up."),
        "tricky": (bool, "The jump is tricky, and takes an Athletics check."),
        "tricky_landing": (bool, "The landing is tricky, and takes an Acrobatics check."),
    },
)
_calculator(
    "fall",
    calculators.fall,
    "The damage of a fall.",
    "--feet 30 --soft 10",
    {
        "feet": (FEET, "How far it falls."),
        **_SOFT,
        "snow": (bool, "The soft landing is not water."),
        "diving": (bool, "Pathfinder: it dives on purpose."),
    },
    needs="feet",
)
_calculator(
    "grab-edge",
    calculators.grab_edge,
    "The chance of catching an edge in a fall. The rules are pf2e unless others are given.",
    "--dc 20 --reflex +7 --feet 40",
    {
        "dc": (str, f"The Climb DC. {_DC.format('rock wall')} Usually a cliff's."),
        "fallen": (FEET, "How far it has fallen when it passes the edge. Usually 0."),
        "feet": (FEET, "The whole fall, if nothing stops it."),
        **_SOFT,
        "hands_full": (bool, "It has no hand free."),
    },
    usual="pf2e",
)
_calculator(
    "shove",
    calculators.shove,
    "The chance of pushing a creature away.",
    "--athletics +5 --target-like orc",
    _TARGET | ATTACKING,
)
_calculator(
    "force-open",
    calculators.force_open,
    "The chance of forcing a door, and the actions that it takes.",
    "--dc 15 --athletics +5",
    {"dc": (str, f"{_DC.format('iron portcullis')} Usually a stuck door's."), **ATTACKING},
)
_calculator(
    "escape",
    calculators.escape,
    "The chance of getting free of a hold, and the actions that it takes.",
    "--dc 13 --acrobatics +4",
    {"dc": (str, "The DC of the hold: a number, or a rank such as expert."), **ATTACKING},
    needs="dc",
)
_calculator(
    "climb",
    calculators.climb,
    "How long a climb takes, and the chance of falling.",
    "--feet 30 --dc 12 --athletics +3",
    {"feet": (FEET, "How far to climb."), "dc": (str, _DC.format("rope")), **_PACE},
)
_calculator(
    "swim",
    calculators.swim,
    "How long a swim takes.",
    "--feet 60 --dash",
    {"feet": (FEET, "How far to swim."), "dc": (str, _DC.format("stormy sea")), **_PACE},
)
_calculator(
    "prone",
    calculators.prone,
    "What standing and crawling cost, and how attacks change.",
    "--speed 25",
    _PACE,
)
