"""Shoves and forced movement on a map."""

from collections.abc import Sequence
from dataclasses import replace
from math import fsum

from gridsim import calc
from gridsim.base.errors import QueryError
from gridsim.base.numbers import whole_number
from gridsim.base.words import figure, listed, percent
from gridsim.calc.outcomes import settled
from gridsim.playing.aiming import away_from, called, heading_of, squares_pushed, standing
from gridsim.playing.push import Ending, Push, endings
from gridsim.playing.pushing import Pushing
from gridsim.rules.sets.choosing import rules_for
from gridsim.rules.sets.loading import Rules
from gridsim.rules.sets.schema import RuleSet
from gridsim.world.creature import Creature
from gridsim.world.map import Map
from gridsim.world.squares import COMPASS, SQUARE_FEET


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
        raise QueryError(f"{called(map, target)} cannot shove itself. Name another target.")
    pushing = Pushing(map, target)
    start = standing(map, target)
    away = away_from(pushing, shover, start)
    apart = f"{called(map, shover)} is not within reach of {called(map, target)}"
    if direction is not None:
        heading = heading_of(rules, direction)
    elif away is not None:
        heading = heading_of(rules, COMPASS[away])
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
    summary = f"{called(map, shover)} shoves {called(map, target)} {COMPASS[heading]}."
    push = _push(map, rules, target, heading, pushed(rules.shove.feet)[-1], outcomes, summary)
    return replace(
        push,
        summary=f"{push.summary} {roll.summary}",
        shover=called(map, shover),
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
    target, heading = creature_on(map, target), heading_of(rules, direction)
    feet = whole_number("feet", feet)
    pushing = Pushing(map, target)
    slide = pushing.slide(standing(map, target), heading, squares_pushed(rules, heading, feet))
    outcomes = list(endings(pushing, rules, slide, hands_full))
    summary = f"{called(map, target)} is forced {feet} ft {COMPASS[heading]}."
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
        target=called(map, target),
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
