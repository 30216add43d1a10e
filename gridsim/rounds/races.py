"""Races and chases."""

from collections import Counter, defaultdict
from typing import Any

from gridsim.base.errors import QueryError
from gridsim.rounds.aims import WAITING, Aim, Intent, going, on_the_map
from gridsim.rounds.answers import Catch, Chase, Race
from gridsim.rounds.running import Taken
from gridsim.rounds.simulation import Names, Simulation, commonest_first, numbers_of
from gridsim.world.map import Map, Where

RACING = (
    "Each takes its best way, with a Dash, as if the others stood still, and leaves the map on "
    "arriving; no one stops to fight, and anyone else stays put."
)
CHASING = (
    "The quarry takes its best way, out of reach where that costs no turn; its enemies make for "
    "where it is now, and catch it by ending a move within reach; anyone else stays put."
)


def race(
    map: Map,
    goal: Where,
    who: Names = None,
    runs: int = 200,
    rounds: int | None = None,
    seed: int | None = None,
    order: Names = None,
    **options: Any,
) -> Race:
    """Who is first there, of these creatures or sides, or of all. The rest is as for `play`."""
    creatures = on_the_map(map)
    aim = going(map, creatures, goal)
    asked = numbers_of(map, creatures, who, "who") if who else range(len(creatures))
    runners = [n for n in sorted(asked) if n not in aim.targets]
    if not runners:
        raise QueryError('There is no one to race. Put a creature on the map, as in "Pip: at A1".')
    aims = [
        aim if n in runners and not each.incapacitated else WAITING
        for n, each in enumerate(creatures)
    ]
    simulation = Simulation(map, creatures, aims, runs, rounds, seed, order, **options)
    first: Counter[int | None] = Counter()
    arrivals: dict[int, Counter[int]] = defaultdict(Counter)
    for turns in simulation.each_run("Racing"):
        arrived = [taken for taken in turns if taken.leaves]
        first[arrived[0].who if arrived else None] += 1
        for taken in arrived:
            arrivals[taken.who][taken.round] += 1
    return Race(
        **simulation.fields(),
        tactics=RACING,
        goal=_called(map, goal),
        goal_square=map.name(map.locate(goal)),
        first={simulation.name(n): simulation.share(first[n]) for n in runners},
        nobody=simulation.share(first[None]),
        arrives_by={simulation.name(n): simulation.by_round(arrivals[n]) for n in runners},
    )


def chase(
    map: Map,
    quarry: str,
    to: Where,
    runs: int = 200,
    rounds: int | None = None,
    seed: int | None = None,
    order: Names = None,
    **options: Any,
) -> Chase:
    """Whether the quarry gets there before an enemy catches it. The rest is as for `play`."""
    creatures, fleeing = on_the_map(map), map.creature(quarry)
    map.locate(fleeing.name)  # which refuses one that has no square
    who, aim = creatures.index(fleeing), going(map, creatures, to, Intent.FLEE)
    if who in aim.targets:
        raise QueryError(f"{fleeing.name} cannot run to itself. Name a square or a place.")
    if fleeing.incapacitated:
        raise QueryError(f"{fleeing.name} is incapacitated, and cannot run.")
    aims = [
        Aim(Intent.CATCH, (who,), holds=each.hold)
        if each.opposes(fleeing) and not each.incapacitated
        else WAITING
        for each in creatures
    ]
    if set(aims) == {WAITING}:
        raise QueryError(f'{fleeing.name} has no enemy to chase it. Give someone another "side".')
    aims[who] = aim

    def settles(taken: Taken) -> bool:
        lost = taken.who == who and taken.turn and not taken.turn.body
        return bool(taken.leaves or taken.attack or lost)

    simulation = Simulation(map, creatures, aims, runs, rounds, seed, order, **options)
    escapes, caught, lost = Counter[int](), Counter[int](), 0
    catches: Counter[tuple[int, int]] = Counter()
    for turns in simulation.each_run("Chasing", settles):
        if not (turns and settles(last := turns[-1])):
            continue
        if last.attack:
            caught[last.round] += 1
            catches[last.who, last.attack.body.cell] += 1
        elif last.leaves:
            escapes[last.round] += 1
        else:
            lost += 1
    return Chase(
        **simulation.fields(),
        tactics=CHASING,
        quarry=fleeing.name,
        to=_called(map, to),
        goal_square=map.name(map.locate(to)),
        escapes=simulation.share(escapes.total()),
        escapes_by=simulation.by_round(escapes),
        caught_by=simulation.by_round(caught),
        lost=simulation.share(lost),
        unsettled=simulation.share(simulation.runs - escapes.total() - caught.total() - lost),
        catches=tuple(
            Catch(simulation.name(by), simulation.square(cell), simulation.share(count))
            for (by, cell), count in commonest_first(catches)
        ),
    )


def _called(map: Map, where: Where) -> str:
    """As the map spells it."""
    names = (*map.places, *(each.name for each in map.creatures))
    same = (name for name in names if name.casefold() == str(where).strip().casefold())
    return next(same, map.name(map.locate(where)))
