"""Shoves and forced movement on a map."""

import re
from collections.abc import Sequence
from dataclasses import replace
from math import fsum

import numpy as np

from gridsim.base.errors import QueryError
from gridsim.base.numbers import whole_number
from gridsim.base.words import did_you_mean, figure, listed, percent
from gridsim.calc import attacks
from gridsim.calc.outcomes import settled
from gridsim.calc.push import Ending, Push, endings
from gridsim.playing.forced_movement import Pushing
from gridsim.rules.sets.choosing import map_under, rules_for
from gridsim.rules.sets.loading import Rules
from gridsim.rules.sets.schema import RuleSet
from gridsim.world.creature import Creature
from gridsim.world.geometry import directions
from gridsim.world.map import Map
from gridsim.world.melee import MeleeRange, height_of
from gridsim.world.squares import COMPASS, DIRECTIONS, SQUARE_FEET
from gridsim.world.tokens import called, creature_on, placed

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
    map = map_under(map, rules)
    shover, target = creature_on(map, shover), creature_on(map, target)
    if shover == target or (shover.at and shover.at == target.at):
        raise QueryError(f"{called(map, target)} cannot shove itself. Name another target.")
    pushing = Pushing(map, rules, placed(map, target))
    away = _away(map, rules, placed(map, shover), pushing.creature) if shover.at else None
    apart = f"{called(map, shover)} is not within reach of {called(map, target)}"
    if (direction := away if direction is None else direction) is None:
        raise QueryError(f"{apart}. Move one of them, or give the direction of the shove.")
    heading = _heading(rules, direction)
    roll = attacks.shove(shover, target, attack=attack, free_hand=free_hand, rules=rules)
    outcomes = [
        replace(
            ending,
            name=", ".join(filter(None, (rolled.name, ending.name))),
            chance=settled(rolled.chance * ending.chance),
            shover_prone=rolled.prone,
            effect=ending.effect + (f" {rolled.effect}" if rolled.prone else ""),
        )
        for rolled in roll.outcomes
        for ending in endings(pushing, pushing.slide(heading, rolled.feet), hands_full)
    ]
    notes = [f"{apart}: this supposes that it gets there."] if away is None and shover.at else []
    summary = f"{called(map, shover)} shoves {called(map, target)} {COMPASS[heading]}."
    unsaved = endings(pushing, pushing.slide(heading, rules.shove.feet), hands_full)[-1]
    push = _push(pushing, heading, unsaved, outcomes, f"{summary} {roll.summary}")
    return replace(
        push, shover=called(map, shover), chance=roll.chance, notes=(*push.notes, *notes)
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
    map = map_under(map, rules)
    target, heading = creature_on(map, target), _heading(rules, direction)
    feet, pushing = whole_number("feet", feet), Pushing(map, rules, placed(map, target))
    outcomes = endings(pushing, pushing.slide(heading, feet), hands_full)
    summary = f"{called(map, target)} is forced {feet} ft {COMPASS[heading]}."
    return _push(pushing, heading, outcomes[-1], outcomes, summary)


def _push(
    pushing: Pushing, heading: int, unsaved: Ending, outcomes: Sequence[Ending], summary: str
) -> Push:
    fall_chance = settled(fsum(each.chance for each in outcomes if each.falls))
    damage = settled(fsum(each.chance * each.damage for each in outcomes))
    totals = [f"a {percent(fall_chance)} chance of a fall"] if fall_chance else []
    totals += [f"{figure(damage)} damage on average"] if damage else []
    notes = [f"In all: {listed(totals)}."] if totals else []
    return Push(
        map=pushing.map,
        summary=summary,
        rules=pushing.rules.name,
        shover=None,
        target=called(pushing.map, pushing.creature),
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


def _heading(rules: RuleSet, typed: str) -> int:
    word = re.sub(r"[\s_-]", "", str(typed).casefold())
    if word not in COMPASS + _INITIALS:
        raise QueryError(
            f'"{typed}" is not a direction.{did_you_mean(word, COMPASS)} '
            f"The directions are {listed(COMPASS)}; north is the top of the map."
        )
    direction = (COMPASS + _INITIALS).index(word) % len(COMPASS)
    if direction not in directions(rules.steps.diagonals):
        raise QueryError("These rules have no diagonals. Give north, east, south or west.")
    return direction


def _away(map: Map, rules: RuleSet, shover: Creature, target: Creature) -> str | None:
    """The compass point from the shover to the target, if that is within its reach."""
    at, start = shover.squares[0], target.squares[0]
    # Squares from the shover's near side to the target's, down and across; 0 if abreast.
    gaps = [
        max(0, other - own - shover.span + 1) - max(0, own - other - target.span + 1)
        for own, other in zip(at[:2], start[:2], strict=True)
    ]
    melee, span = (
        MeleeRange(map, shover, shover.reach, rules.creatures.reach_diagonals),
        target.span,
    )
    near = melee.holds(map.cell(start), height_of(map, target), span)
    if not (any(gaps) and near):
        return None
    down, across = (np.sign(gap) * (2 * abs(gap) >= max(np.abs(gaps))) for gap in gaps)
    return COMPASS[DIRECTIONS.index((down, across))]
