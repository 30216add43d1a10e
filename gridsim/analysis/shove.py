"""Shoves and forced movement on a map."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from math import copysign, fsum, sqrt

from gridsim.analysis.push import Ending, Push, endings
from gridsim.analysis.pushing import Pushing
from gridsim.base.errors import QueryError, SquareError
from gridsim.base.words import did_you_mean, figure, listed, percent
from gridsim.planning.setup import rules_for
from gridsim.rules import calc
from gridsim.rules.arguments import whole
from gridsim.rules.calc.outcomes import settled
from gridsim.rules.loading import Rules
from gridsim.rules.ruleset import RuleSet
from gridsim.world.creature import Creature
from gridsim.world.map import Map
from gridsim.world.squares import COMPASS, DIRECTIONS, SQUARE_FEET, Square
from gridsim.world.terrain import Surface

_INITIALS = ("n", "ne", "e", "se", "s", "sw", "w", "nw")


def shove(
    map: Map,
    shover: Creature | str,
    target: Creature | str,
    rules: Rules = None,
    direction: str | None = None,
    *,
    attack: int = 1,
    free_hand: bool = False,
    hands_full: bool = False,
) -> Push:
    """Shove the target straight away from the shover, or in a compass `direction`.

    A creature is a `Creature`, a name, or a square. `attack` and `free_hand` set the shover's
    multiple attack penalty, and `hands_full` hampers the target's Grab an Edge.
    """
    rules = rules_for(map, rules)
    shover, target = creature_on(map, shover), creature_on(map, target)
    if shover == target or (shover.at and shover.at == target.at):
        raise QueryError(f"{_called(map, target)} cannot shove itself. Name another target.")
    pushing = Pushing(map, target)
    start = _standing(map, target)
    away = _away(pushing, shover, start)
    apart = f"{_called(map, shover)} is not within reach of {_called(map, target)}"
    if direction is not None:
        heading = _direction(rules, direction)
    elif away is not None:
        heading = _direction(rules, COMPASS[away])
    else:
        raise QueryError(f"{apart}. Move one of them, or give the direction of the shove.")
    roll = calc.shove(shover, target, attack=attack, free_hand=free_hand, rules=rules)

    def pushed(feet: int) -> list[Ending]:
        slide = pushing.slide(start, heading, squares_pushed(rules, heading, feet))
        return list(endings(pushing, rules, slide, hands_full))

    outcomes = []
    for rolled in roll.outcomes:
        for ending in pushed(rolled.feet):
            outcomes.append(
                replace(
                    ending,
                    name=", ".join(filter(None, (rolled.name, ending.name))),
                    chance=settled(rolled.chance * ending.chance),
                    shover_prone=rolled.prone,
                    effect=ending.effect + (f" {rolled.effect}" if rolled.prone else ""),
                )
            )
    notes = [f"{apart}: this supposes that it gets there."] if away is None and shover.at else []
    summary = f"{_called(map, shover)} shoves {_called(map, target)} {COMPASS[heading]}."
    push = _push(map, rules, target, heading, pushed(rules.shove.feet)[-1], outcomes, summary)
    return replace(
        push,
        summary=f"{push.summary} {roll.summary}",
        shover=_called(map, shover),
        chance=roll.chance,
        notes=(*push.notes, *notes),
    )


def forced_move(
    map: Map,
    target: Creature | str,
    direction: str,
    feet: int = SQUARE_FEET,
    rules: Rules = None,
    *,
    hands_full: bool = False,
) -> Push:
    """Move the target `feet` in a compass `direction` with no roll, as a spell or a trap does."""
    rules = rules_for(map, rules)
    target, heading, feet = (
        creature_on(map, target),
        _direction(rules, direction),
        whole("feet", feet),
    )
    pushing = Pushing(map, target)
    slide = pushing.slide(_standing(map, target), heading, squares_pushed(rules, heading, feet))
    outcomes = list(endings(pushing, rules, slide, hands_full))
    summary = f"{_called(map, target)} is forced {feet} ft {COMPASS[heading]}."
    return _push(map, rules, target, heading, outcomes[-1], outcomes, summary)


def _push(
    map: Map,
    rules: RuleSet,
    target: Creature,
    heading: int,
    unsaved: Ending,
    outcomes: Sequence[Ending],
    summary: str,
) -> Push:
    outcomes = [each for each in outcomes if each.chance]
    fall_chance = settled(fsum(each.chance for each in outcomes if each.falls))
    damage = settled(fsum(each.chance * each.damage for each in outcomes))
    totals = [f"a {percent(fall_chance)} chance of a fall"] if fall_chance else []
    totals += [f"{figure(damage)} damage on average"] if damage else []
    notes = [f"In all: {listed(totals)}."] if totals else []
    return Push(
        map=map,
        summary=summary,
        rules=rules.name,
        shover=None,
        target=_called(map, target),
        direction=COMPASS[heading],
        start=unsaved.squares[0],
        square=unsaved.square,
        stopped_by=unsaved.stopped_by,
        fall=unsaved.fall,
        chance=1.0,
        fall_chance=fall_chance,
        damage=damage,
        outcomes=tuple(outcomes),
        notes=tuple(notes) if outcomes[1:] else (outcomes[0].effect,),
    )


def creature_on(map: Map, who: Creature | str) -> Creature:
    """The creature meant by a name or a square. An empty square holds the default creature."""
    if isinstance(who, Creature):
        return who
    if found := map.find_creature(who):
        return found
    square = map.locate(who)
    return next((each for each in map.creatures if square in each.squares), Creature(at=square))


def _called(map: Map, creature: Creature) -> str:
    """Its name, or failing that its square's."""
    return creature.name or (map.name(map.locate(creature.at)) if creature.at else "A creature")


def _standing(map: Map, target: Creature) -> Square:
    if target.at is None:
        raise SquareError(f'{_called(map, target)} is not on the map. Give it a square with "at".')
    start = map.locate(target.at)
    map.locate(replace(target, at=start).squares[-1])
    terrain = map.terrain_at(start)
    if target.span == 1 and (
        terrain.surface is Surface.WALL or (terrain.surface is Surface.AIR and not target.fly_speed)
    ):
        raise SquareError(f"No one can stand in the {terrain.name} at {map.name(start)}.")
    return start


def _direction(rules: RuleSet, typed: str) -> int:
    word = re.sub(r"[\s_-]", "", str(typed).casefold())
    if word not in COMPASS + _INITIALS:
        raise QueryError(
            f'"{typed}" is not a direction.{did_you_mean(word, COMPASS)} '
            f"The directions are {listed(COMPASS)}; north is the top of the map."
        )
    direction = (COMPASS + _INITIALS).index(word) % len(COMPASS)
    if direction % 2 and rules.steps.diagonals == "none":
        raise QueryError("These rules have no diagonals. Give north, east, south or west.")
    return direction


def squares_pushed(rules: RuleSet, direction: int, feet: int) -> int:
    """The squares in a push of so many feet. One of 5 ft is a square in any direction."""
    squares = feet // SQUARE_FEET
    rule = rules.steps.diagonals if direction % 2 else "flat"
    if rule == "alternating":
        return squares - (squares + 1) // 3
    return max(min(squares, 1), int(feet / SQUARE_FEET / sqrt(2))) if rule == "exact" else squares


def _away(pushing: Pushing, shover: Creature, start: Square) -> int | None:
    """The direction from the shover to the target, if that is within its reach."""
    if shover.at is None:
        return None
    map, target, at = pushing.map, pushing.creature, _standing(pushing.map, shover)

    def gap(own: int, other: int) -> int:
        """Squares from the shover's near side to the target's, along one axis; 0 if abreast."""
        return max(0, other - own - shover.span + 1) - max(0, own - other - target.span + 1)

    down, across = gap(at.row, start.row), gap(at.column, start.column)
    rise = map.height_at(pushing.support(start)) - map.height_at(Pushing(map, shover).support(at))
    taller = (shover if rise > 0 else target).span - 1
    squares = max(abs(down), abs(across))
    if (
        not 0 < squares * SQUARE_FEET <= shover.reach
        or abs(rise) - taller * SQUARE_FEET > shover.reach
    ):
        return None
    # The nearest squares of the two, and the line between them, a square at a time.
    row = min(max(at.row, start.row), start.row + target.span - 1)
    column = min(max(at.column, start.column), start.column + target.span - 1)
    line = [
        Square(row - _part(down, back, squares), column - _part(across, back, squares), start.floor)
        for back in range(squares, -1, -1)
    ]
    for near, far in pairwise(line):
        step = DIRECTIONS.index((far.row - near.row, far.column - near.column))
        if pushing.thin_wall(near, step) or (far != line[-1] and map.terrain_at(far).blocks):
            return None
    return DIRECTIONS.index((_part(down, 1, squares), _part(across, 1, squares)))


def _part(offset: int, steps: int, of: int) -> int:
    """So many steps' share of an offset, with halves rounded away from zero."""
    return int(offset * steps / of + copysign(0.5, offset))
