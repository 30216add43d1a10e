"""A line with no numbers of its own, whose name is a stock creature's, is like that creature."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from gridsim.base.words import few
from gridsim.formats.creatures.editions import GameSystem
from gridsim.formats.creatures.stock import find_stock
from gridsim.formats.text.creatures.crowd import Crowd
from gridsim.formats.text.creatures.reading import Stated, has_numbers
from gridsim.formats.text.syntax.errors import errors_on_line
from gridsim.world.creature import Creature
from gridsim.world.map import Map
from gridsim.world.sides import is_on, players_side

_COUNT = re.compile(r"(?:[ #_-]{0,2}[0-9]{1,4}| [A-Za-z])$")  # of "Goblin 2" or "Goblin B"
_MOST = 8  # names that are told


def with_namesakes(
    lines: Sequence[Stated], map: Map, game: GameSystem
) -> tuple[list[Stated], list[str]]:
    """The lines, checked against the map if it has floors, and what was taken for granted."""
    players = players_side(replace(map, creatures=tuple(each.creature for each in lines)))
    taken = {
        index: stock
        for index, line in enumerate(lines)
        if not is_on(line.creature, players) and (stock := _as_stock(line, game))
    }
    cramped = []
    if map.floors:
        crowd = Crowd(map)
        # A big one takes its room last, so that no line is refused for what a name implies.
        big = {index: each.creature for index, each in taken.items() if each.creature.span > 1}
        for index, line in enumerate(lines):
            with errors_on_line(line.line):
                crowd.add((line if index in big else taken.get(index, line)).creature)
        for index, creature in big.items():
            if not crowd.grow(lines[index].creature, creature):
                cramped.append(taken.pop(index))
    read = [taken.get(index, line) for index, line in enumerate(lines)]
    return read, list(_told(list(taken.values()), cramped, game))


def namesake(name: str, game: GameSystem) -> Creature | None:
    """The stock creature that one of this name is taken for."""
    return None if game.is_pathfinder else find_stock(_COUNT.sub("", name), game.edition)


def _as_stock(line: Stated, game: GameSystem) -> Stated | None:
    stock = None if has_numbers(line.keys) else namesake(line.creature.name, game)
    if not stock:
        return None
    numbers = {key: value for key, value in stock.numbers().items() if key not in line.keys}
    return line._replace(creature=replace(line.creature, **numbers), keys=line.keys.union(numbers))


def _told(taken: list[Stated], cramped: list[Stated], game: GameSystem) -> Iterator[str]:
    if taken:
        yield (
            f"Taken by name from the {game.edition} SRD: {_names(taken)}. "
            f'Add "like {taken[0].creature.copied_from.lower()}" to agree, or a speed.'
        )
    if cramped:
        yield (
            f"Left Medium with speed 30, as the SRD's size would not fit there: {_names(cramped)}. "
            "Move it, or give it numbers of its own. A creature's square is its top left one."
        )


def _names(lines: list[Stated]) -> str:
    return few((line.creature.name for line in lines), _MOST)
