"""Contact: the first round in which each creature can attack each enemy in melee."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import inf
from typing import Any

from gridsim.base.errors import LimitError
from gridsim.base.words import counted
from gridsim.reporting.encounter import Encounter
from gridsim.reporting.finding import Fact, Finding, Lead, Table, Weight, named, odds, verb
from gridsim.reporting.meeting import SLOW, WORTH_TRYING, Arrival, Meeting, sensible
from gridsim.world.creature import Creature

_MOST_REASONS = 2


@dataclass(frozen=True, eq=False, repr=False)
class Contact(Finding):
    """`contact["Brakka", "Wolf"]` is one meeting."""

    key, title = "contact", "Contact"
    about = (
        "The first round in which each creature can attack an enemy that stands still, keeping its "
        "action for the blow. In brackets: a sooner round, and the odds of passing its rolls. "
        "A dash: only by rolling."
    )

    meetings: tuple[Meeting, ...]
    rolls: bool  # whether rolls were weighed
    reasons: tuple[str, ...] = ()  # why the first few who can reach no one cannot
    left_out: str = ""  # why rolls were not weighed, if they were asked for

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
            spend = f"{verb(arrivals, 'spends', 'spend')} {counted(late - 1, 'round')} just walking"
            lines.append(f"{_names(arrivals)} {spend}{_shooting(arrivals)}.")
        return lines + [self.left_out] * bool(self.left_out)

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
        if self.left_out:
            yield Lead(Weight.SLIP, self.left_out)
        if not self._first:  # there is no fight, so nothing matters more than why
            yield from (Lead(Weight.BROKEN, reason) for reason in self.reasons[:1])
        yield from self._opening()
        # Whoever can shoot has something to do on the way.
        late = [a for each in self._late().values() for a in each if not a.creature.range]
        for last in sorted({arrival.round or 0 for arrival in late}, reverse=True)[:2]:
            if last != self._first:  # which the opening has told
                arrivals = [arrival for arrival in late if arrival.round == last]
                words = f"{_names(arrivals)} cannot attack before round {last}"
                yield Lead(Weight.PACE, f"{words}{self._unless_rolling(arrivals)}.")

    def facts(self) -> dict[str, Fact]:
        firsts = {f"{each.creature.name}'s first attack": each.words for each in self.arrivals}
        pairs = {f"{m.creature.name} on {m.enemy.name}": m.words for m in self.meetings}
        return {subject: Fact(words) for subject, words in (firsts | pairs).items()}

    def to_dict(self) -> dict[str, Any]:
        return {
            "contact": [meeting.to_dict() for meeting in self.meetings],
            "rolls": self.rolls,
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
        if never := [arrival for arrival in stuck if not arrival.gamble]:
            cannot, safely = ("can never", "") if self.rolls else ("cannot", " without rolling")
            who, but = f"{_names(never)} {cannot}", _shooting(never)
            if len(never) == len(self.arrivals):
                who, but = "No one can", ""
            yield Lead(Weight.BROKEN, f"{who} reach an enemy{safely}{but}.")
        if rolling := {a.creature.name: a.gamble.chance for a in stuck if a.gamble}:
            who = "No one can" if len(rolling) == len(self.arrivals) else f"{named(rolling)} cannot"
            worst = min(rolling, key=rolling.__getitem__)
            whose = f"{worst} has the worst odds, " * (len(set(rolling.values())) > 1)
            words = f"{who} reach an enemy without rolling ({whose}{odds(rolling[worst])})."
            yield Lead(Weight.PACE, words)

    @property
    def _first(self) -> int | None:
        return min(filter(None, (arrival.round for arrival in self.arrivals)), default=None)

    def _opening(self) -> Iterator[Lead]:
        if not (first := self._first):
            return
        openers = [arrival for arrival in self.arrivals if arrival.round == first]
        gambles = [arrival.gamble for arrival in self.arrivals if arrival.gamble]
        sooner = [route for route in gambles if route.turns < first]
        if first >= SLOW:
            safely = " without rolling" * bool(sooner or not self.rolls)
            words = f"No one can attack in melee before round {first}{safely}"
        elif len(openers) == len(self.arrivals):
            words = f"Everyone can attack in round {first}"
        else:
            words = f"Melee can start in round {first}, with {_names(openers)}"
        if sooner and (best := sensible(sooner)).chance >= WORTH_TRYING:
            who = best.trip.creature.name
            words += f" ({who} can in round {best.turns} at {odds(best.chance)})"
        yield Lead(Weight.PACE, f"{words}.")

    def _unless_rolling(self, arrivals: Sequence[Arrival]) -> str:
        gamblers = [arrival for arrival in arrivals if arrival.gamble]
        if self.rolls and len(gamblers) < len(arrivals):
            return f" ({_names(gamblers)} can by rolling)" if gamblers else ""
        gamble = arrivals[0].gamble
        if gamble and len(arrivals) == 1 and gamble.chance >= WORTH_TRYING:
            return f" without rolling (round {gamble.turns} at {odds(gamble.chance)})"
        return " without rolling"


def find_contact(encounter: Encounter) -> Contact:
    """If the rolls are too many to weigh exactly, the whole encounter goes on without them."""
    creatures, meetings = encounter.creatures, []
    pairs = [(one, other) for one in creatures for other in creatures if one.opposes(other)]
    for creature, enemy in encounter.each(Contact.title, pairs):
        attacker = encounter.attacker(creature)
        try:
            meetings.append(Meeting(creature, enemy, encounter.attacks(attacker, enemy)))
        except LimitError:
            if not encounter.rolls:
                raise
            encounter.rolls = False
            why = f"{creature.name} has too many ways to {enemy.name} to weigh them exactly"
            return replace(find_contact(encounter), left_out=f"Rolls are left out: {why}.")
    contact = Contact(tuple(meetings), encounter.rolls)
    stuck = [each.creature for each in contact.arrivals if not (each.round or each.gamble)]
    return replace(contact, reasons=tuple(map(encounter.why_stuck, stuck[:_MOST_REASONS])))


def _names(arrivals: Sequence[Arrival]) -> str:
    return named(arrival.creature.name for arrival in arrivals)


def _shooting(arrivals: Sequence[Arrival]) -> str:
    """Who of these has something else to do."""
    shooters = [arrival for arrival in arrivals if arrival.creature.range]
    who = "but" if len(shooters) == len(arrivals) else _names(shooters)
    return f" ({who} can shoot instead)" if shooters else ""
