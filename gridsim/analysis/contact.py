"""Contact: the first round in which each creature can attack each enemy in melee."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import inf
from typing import Any, NamedTuple

from gridsim.analysis.encounter import Encounter
from gridsim.analysis.finding import Fact, Finding, Lead, Table, Weight, named, odds, sentence, verb
from gridsim.base.words import counted
from gridsim.planning.route import Route
from gridsim.world.creature import Creature

SLOW = 3  # a first attack in this round means two rounds of only walking
LIKELY = 0.5  # the least chance that a player would plan on
WORTH_TRYING = 0.2  # and the least that one would chance

_MOST_GAMBLES = 2  # that a table shows for a pair
_MOST_REASONS = 2


class Meeting(NamedTuple):
    """One creature going for one enemy."""

    creature: Creature
    enemy: Creature
    routes: Sequence[Route]  # each later and safer than the last; `turns` is the attack's round

    @property
    def round(self) -> int | None:
        """With no roll that can fail; None for never."""
        return next((route.turns for route in self.routes if route.chance == 1), None)

    @property
    def gambles(self) -> list[Route]:
        """The best odds of attacking in each earlier round."""
        return [route for route in self.routes if route.chance < 1]

    @property
    def words(self) -> str:
        gambles = self.gambles[-_MOST_GAMBLES:]
        rolled = ", ".join(f"{route.turns} at {odds(route.chance)}" for route in gambles)
        return f"{self.round or '-'} ({rolled})" if rolled else str(self.round or "never")

    def to_dict(self) -> dict[str, Any]:
        rolls = [{"round": route.turns, "chance": route.chance} for route in self.gambles]
        names = {"from": self.creature.name, "to": self.enemy.name}
        return names | {"round": self.round, "with_rolls": rolls}


def sensible(routes: Sequence[Route]) -> Route:
    """The route that a player would take: the soonest that is likely to work, else the safest."""
    likely = (route for route in routes if route.chance >= LIKELY)
    return min(likely, key=_soon, default=max(routes, key=lambda route: route.chance))


class Arrival(NamedTuple):
    """A creature's first attack, on whichever enemy is nearest."""

    creature: Creature
    round: int | None  # with no roll that can fail
    gamble: Route | None  # the sensible way to attack sooner than that

    @property
    def words(self) -> str:
        safely = f"round {self.round}" if self.round else "never"
        if not self.gamble:
            return safely
        rolled = f"round {self.gamble.turns} at {odds(self.gamble.chance)}"
        return f"{safely}, or {rolled}" if self.round else f"only by rolling: {rolled}"


@dataclass(frozen=True, eq=False, repr=False)
class Contact(Finding):
    """`contact["Brakka", "Wolf"]` is one meeting."""

    key, title = "contact", "Contact"
    about = (
        "The first round in which each creature can attack an enemy that stands still, keeping its "
        "action for the blow. In brackets: a sooner round, and the odds of passing its rolls."
    )

    meetings: tuple[Meeting, ...]
    rolls: bool  # whether rolls were weighed
    reasons: tuple[str, ...] = ()  # why the first few who can reach no one cannot

    def __bool__(self) -> bool:
        return bool(self.meetings)

    def __getitem__(self, names: tuple[str, str]) -> Meeting:
        for meeting in self.meetings:
            pair = meeting.creature.name, meeting.enemy.name
            if list(map(str.casefold, pair)) == list(map(str.casefold, names)):
                return meeting
        raise KeyError(names)

    @cached_property
    def arrivals(self) -> list[Arrival]:
        found = []
        for creature, meetings in self._by_creature.items():
            safely = min(filter(None, (meeting.round for meeting in meetings)), default=None)
            gambles = (route for meeting in meetings for route in meeting.gambles)
            sooner = [route for route in gambles if route.turns < (safely or inf)]
            found.append(Arrival(creature, safely, sensible(sooner) if sooner else None))
        return found

    def lines(self) -> list[str]:
        if not self:
            return ['No one has an enemy. Put creatures on the map, with "at" and two sides.']
        lines = [*(lead.sentence for lead in self._stranded()), *self.reasons]
        lines += [lead.sentence for lead in self._opening()]
        for late, arrivals in sorted(self._late().items()):
            names = named(arrival.creature.name for arrival in arrivals)
            spend = f"{verb(arrivals, 'spends', 'spend')} {counted(late - 1, 'round')} just walking"
            shoots = [each.creature.name for each in arrivals if each.creature.range]
            unless = f" ({named(shoots)} can shoot instead)" if shoots else ""
            lines.append(f"{names} {spend}{unless}.")
        return lines

    def tables(self) -> list[Table]:
        sides = defaultdict(list)
        for creature, meetings in self._by_creature.items():
            sides[creature.side.casefold()].append([creature.name, *(m.words for m in meetings)])
        firsts = {creature.side.casefold(): each for creature, each in self._by_creature.items()}
        return [
            Table([each[0].creature.side, *(meeting.enemy.name for meeting in each)], sides[side])
            for side, each in firsts.items()
        ]

    def leads(self) -> Iterator[Lead]:
        yield from self._stranded()
        yield from self._opening()
        # Whoever can shoot has something to do on the way.
        late = [a for each in self._late().values() for a in each if not a.creature.range]
        for last in sorted({arrival.round or 0 for arrival in late}, reverse=True)[:2]:
            arrivals = [arrival for arrival in late if arrival.round == last]
            words = f"{named(a.creature.name for a in arrivals)} cannot attack before round {last}"
            gambles = [arrival.gamble for arrival in arrivals if arrival.gamble]
            if gambles and len(arrivals) == 1 and gambles[0].chance >= WORTH_TRYING:
                words += f" without rolling (round {gambles[0].turns} at {odds(gambles[0].chance)})"
            elif gambles or not self.rolls:
                words += " without rolling"
            yield Lead(Weight.PACE, f"{words}.")

    def facts(self) -> dict[str, Fact]:
        firsts = {f"{each.creature.name}'s first attack": each.words for each in self.arrivals}
        pairs = {f"{m.creature.name} on {m.enemy.name}": m.words for m in self.meetings}
        return {subject: Fact(words) for subject, words in (firsts | pairs).items()}

    def to_dict(self) -> dict[str, Any]:
        return {
            "contact": [meeting.to_dict() for meeting in self.meetings],
            "slow": [a.creature.name for a in self.arrivals if (a.round or 0) >= SLOW],
            "never": [a.creature.name for a in self.arrivals if a.round is None],
        }

    @cached_property
    def _by_creature(self) -> dict[Creature, list[Meeting]]:
        meetings = defaultdict(list)
        for meeting in self.meetings:
            meetings[meeting.creature].append(meeting)
        return meetings

    def _late(self) -> dict[int, list[Arrival]]:
        late = defaultdict(list)
        for arrival in self.arrivals:
            if arrival.round and arrival.round >= SLOW:
                late[arrival.round].append(arrival)
        return late

    def _stranded(self) -> Iterator[Lead]:
        stuck = [arrival for arrival in self.arrivals if arrival.round is None]
        if never := [arrival.creature.name for arrival in stuck if not arrival.gamble]:
            who = "No one can" if len(never) == len(self.arrivals) else f"{named(never)} can never"
            safely = "" if self.rolls else " without rolling"
            yield Lead(Weight.BROKEN, f"{who} reach an enemy{safely}.")
        if rolling := {a.creature.name: a.gamble.chance for a in stuck if a.gamble}:
            who = "No one can" if len(rolling) == len(self.arrivals) else f"{named(rolling)} cannot"
            worst = min(rolling, key=rolling.__getitem__)
            whose = f"{worst} has the worst odds, " * (len(rolling) > 1)
            words = f"{who} reach an enemy without rolling ({whose}{odds(rolling[worst])})."
            yield Lead(Weight.PACE, words)

    def _opening(self) -> Iterator[Lead]:
        first = min(filter(None, (arrival.round for arrival in self.arrivals)), default=None)
        names = [arrival.creature.name for arrival in self.arrivals if arrival.round == first]
        if first and len(names) == len(self.arrivals):
            yield Lead(Weight.PACE, f"Everyone can attack in round {first}.")
        elif first:
            yield Lead(
                Weight.PACE, sentence(f"melee can start in round {first}, with {named(names)}")
            )


def find_contact(encounter: Encounter) -> Contact:
    creatures = encounter.creatures
    pairs = [(one, other) for one in creatures for other in creatures if one.opposes(other)]
    meetings = (
        Meeting(creature, enemy, encounter.attacks(encounter.attacker(creature), enemy))
        for creature, enemy in encounter.each(Contact.title, pairs)
    )
    contact = Contact(tuple(meetings), encounter.rolls)
    stuck = [each.creature for each in contact.arrivals if not (each.round or each.gamble)]
    return replace(contact, reasons=tuple(map(encounter.why_stuck, stuck[:_MOST_REASONS])))


def _soon(route: Route) -> tuple[int, float]:
    return route.turns, -route.chance
