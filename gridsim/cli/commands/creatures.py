"""`gridsim creatures`."""

import click

from gridsim.base.errors import QueryError
from gridsim.base.words import counted, did_you_mean, in_columns
from gridsim.cli.command import OWN, Command
from gridsim.cli.flags import CREATURE, RULES, Given, gathered, json_flag
from gridsim.cli.output import print_json, say, warn
from gridsim.formats.creatures.editions import GameSystem
from gridsim.formats.creatures.stock import Edition, find_stock, stock_creatures
from gridsim.formats.text.creatures.reading import creature_items
from gridsim.formats.text.syntax.items import spoken
from gridsim.rules.sets.loading import load_rules
from gridsim.world.creature import KEYS, Creature, Holds

_MOST_IN_FULL = 5  # creatures whose every number is printed


@click.command(cls=Command)
@click.argument("words", metavar="[WORD]", nargs=-1)
@click.option("--keys", is_flag=True, help="Explain the creature flags instead.")
@json_flag
@gathered("ruling", OWN, RULES, ["rules"])
def creatures(words: tuple[str, ...], keys: bool, as_json: bool, ruling: Given) -> None:
    """List the stock creatures, for "like goblin" in a map or --like goblin.

    \b
      gridsim creatures wolf
      gridsim creatures "spider climb" --rules 5e-2024

    WORD is part of a name, a size or a trait. They are the 2014 SRD's, or with --rules 5e-2024
    the 2024 one's.
    """
    if keys:
        _explain(as_json)
        return
    load_rules(ruling.get("rules"))  # which refuses a set that does not exist
    game = GameSystem(ruling.get("rules"))
    found = _matching(" ".join(words), game.edition)
    if game.is_pathfinder:
        warn('These are fifth edition\'s. For a Pathfinder creature, use "from FILE" in the map.')
    if as_json:
        print_json([{"name": each.copied_from} | each.numbers() for each in found])
        return
    width = max(len(each.copied_from) for each in found)
    for each in found:
        say(f"{each.copied_from:{width}}  {each.size:10}  {_movement(each)}")
        if len(found) <= _MOST_IN_FULL:
            figures = ", ".join(f"{key} {value}" for key, value in _figures(each))
            say(click.wrap_text(figures, 100, " " * 4, " " * 4))
    say(
        f"\n{counted(len(found), 'creature')} of the {game.edition} SRD, by Wizards of the Coast "
        f'(CC BY 4.0). Use one with "like {found[0].copied_from.lower()}".'
    )


def _matching(word: str, edition: Edition) -> list[Creature]:
    every, named, folded = stock_creatures(edition), find_stock(word, edition), word.casefold()
    parts = (folded, named.copied_from.casefold()) if named else (folded,)
    by_name = [each for each in every if any(part in each.copied_from.casefold() for part in parts)]
    found = by_name or [
        each for each in every if folded == each.size or folded in _movement(each).casefold()
    ]
    if not found:
        hint = did_you_mean(word, (each.copied_from for each in every))
        raise QueryError(f'No creature of the {edition} SRD matches "{word[:60]}".{hint}')
    return sorted(found, key=lambda each: each != named)


def _movement(creature: Creature) -> str:
    speeds = creature.other_speeds.items()
    items = [f"speed {creature.speed}", *(f"{gait} {feet}" for gait, feet in speeds)]
    items += [
        spoken(key) if value is True else f"{spoken(key)} {value}"
        for key, value in creature.unusual().items()
        if KEYS[key].holds in (Holds.FLAG, Holds.FEET) and not key.endswith("speed")
    ]
    return ", ".join(items) + f"; not modelled: {creature.unmodelled}" * bool(creature.unmodelled)


def _figures(creature: Creature) -> list[tuple[str, object]]:
    """What `_movement` leaves out."""
    kinds = (Holds.SCORE, Holds.MODIFIER, Holds.COUNT, Holds.HEIGHT)
    wanted = {spoken(name) for name, key in KEYS.items() if key.holds in kinds}
    return [item for item in creature_items(creature) if item[0] in wanted]


def _explain(as_json: bool) -> None:
    flags = {f"--{key.replace('_', '-')}": text for key, (_, text) in CREATURE.items()}
    if as_json:
        print_json(flags)
        return
    say("\n".join(in_columns(flags.items())))
    say('\nIn a map, leave out the dashes: "fly speed 40, cunning action".')
