"""What a report takes each side to know of the secrets, and what rests on that."""

from collections.abc import Iterable, Iterator
from itertools import islice

from gridsim.base.words import listed
from gridsim.planning.explain.secrets import secrets_met
from gridsim.reporting.encounter import Encounter
from gridsim.reporting.finding import named, sentence, the_side, verb
from gridsim.reporting.meeting import Meeting, sensible
from gridsim.world.secrets.seeming import as_it_seems

_MOST_TOLD = 2


def secrets_in(encounter: Encounter) -> Iterator[str]:
    if hidden := [each.name for each in encounter.creatures if each.secret]:
        yield f"{named(hidden)} {verb(hidden, 'is', 'are')} hidden, but counted here as if seen."
    if as_it_seems(encounter.map) is encounter.map:
        return
    sides = encounter.sides.items()
    unaware = [side for side, its in sides if not all(map(encounter.knows, its))]
    if not unaware:
        yield "Everyone is taken to know the map's secrets."
    elif len(unaware) == len(sides):
        yield "No one is taken to know the map's secrets."
    else:
        yield sentence(f"the map's secrets are known to all but {listed(map(the_side, unaware))}")
    yield from islice(_on_the_way(encounter.met.values()), _MOST_TOLD)


def _on_the_way(meetings: Iterable[Meeting]) -> Iterator[str]:
    """Each secret once, on the first way to an enemy that meets it."""
    told: set[str] = set()
    for each in meetings:
        for line in secrets_met(sensible(each.routes)) if each.routes else ():
            if line not in told:
                told.add(line)
                yield f"{each.creature.name} on {each.enemy.name}: {line}"
