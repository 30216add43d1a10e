"""What each creature is out to do, from its keys or from the question."""

import re
from collections.abc import Sequence
from enum import auto
from typing import NamedTuple

from gridsim.base.errors import QueryError, SquareError
from gridsim.base.words import Word
from gridsim.world.creature import Creature
from gridsim.world.map import Map, Where
from gridsim.world.sides import creature_or_side
from gridsim.world.squares import Square


class Intent(Word):
    ATTACK = auto()
    CATCH = auto()  # end a move within reach
    GO = auto()  # and then leave the map
    FLEE = auto()  # the same, keeping out of reach where that costs no turn
    WAIT = auto()  # it takes no turns


class Aim(NamedTuple):
    intent: Intent
    targets: tuple[int, ...] = ()  # any one of these creatures...
    place: Square | None = None  # ...or else this
    holds: bool = False

    @property
    def stays(self) -> bool:
        return self.holds or self.intent is Intent.WAIT


WAITING = Aim(Intent.WAIT)


def on_the_map(map: Map) -> list[Creature]:
    """In an order that owes nothing to that of their lines. Their numbers are places in this."""
    if not isinstance(map, Map):
        raise QueryError(f"This needs a map from load_map or parse_map, not {map!r}.")
    placed = (each for each in map.creatures if each.at)
    return sorted(placed, key=lambda each: (each.side.casefold(), _in_order(each.name)))


def named(map: Map, creatures: Sequence[Creature], name: str) -> tuple[int, ...]:
    """The creature of this name, or else everyone on the side of this name."""
    return tuple(sorted(creatures.index(each) for each in creature_or_side(map, name)))


def going(map: Map, creatures: Sequence[Creature], where: Where, intent: Intent = Intent.GO) -> Aim:
    """To a square or a place, or to within reach of a creature."""
    square, other = map.locate(where), map.find_creature(where)
    if other and other.at == square:
        return Aim(intent, (creatures.index(other),))
    return Aim(intent, place=square)


def own_aim(map: Map, creatures: Sequence[Creature], creature: Creature) -> Aim:
    """The one that its keys give it."""
    if creature.go and (creature.hold or creature.attack):
        other = "hold" if creature.hold else "attack"
        raise QueryError(f'{creature.name} has both "go" and "{other}". Remove one of them.')
    enemies = [who for who, each in enumerate(creatures) if each.opposes(creature)]
    key, name = ("go", creature.go) if creature.go else ("attack", creature.attack)
    try:
        if creature.go:
            aim = going(map, creatures, _meant(map, name))
        else:
            targets = named(map, creatures, _meant(map, name)) if name else tuple(enemies)
            aim = Aim(Intent.ATTACK, targets, holds=creature.hold)
        if creatures.index(creature) in aim.targets and len(aim.targets) == 1:
            raise SquareError("That is its own name.")
        if creature.attack and not set(aim.targets) <= set(enemies):
            raise SquareError('They are not enemies. Give one of them another "side".')
    except SquareError as error:
        raise QueryError(f'{creature.name} has "{key} {name[:60]}". {error}') from None
    return aim if (aim.targets or aim.place) and not creature.incapacitated else WAITING


def _meant(map: Map, name: str) -> str:
    """Without the first words of "go to the gate", unless they are part of a name."""
    known = {each.casefold() for each in (*map.places, *map.sides)}
    while name.casefold() not in known and not map.find_creature(name):
        if (rest := re.sub(r"(?i)^(?:to|for|the) +", "", name)) == name:
            break
        name = rest
    return name


def _in_order(name: str) -> str:
    """So that "Goblin 2" comes before "Goblin 10"."""
    folded = name.casefold()
    return re.sub("[0-9]+", lambda digits: digits[0].zfill(9), folded) + f"\0{folded}"
