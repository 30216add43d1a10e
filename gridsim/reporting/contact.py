"""Contact: the first round in which each creature can attack each enemy in melee."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import inf
from typing import Any, NamedTuple

from gridsim.base.errors import LimitError
from gridsim.base.words import counted
from gridsim.planning.answers.route import Route
from gridsim.reporting.encounter import Encounter
from gridsim.reporting.finding import Fact, Finding, Lead, Table, Weight, named, odds, verb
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
    return min(likely, key=soonest, default=max(routes, key=lambda route: route.chance))


class FirstAttack(NamedTuple):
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


def soonest(route: Route) -> tuple[int, float]:
    return route.turns, -route.chance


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
    def first_attacks(self) -> list[FirstAttack]:
        found = []
        for creature, meetings in self._by_creature.items():
            safely = min(filter(None, (meeting.round for meeting in meetings)), default=None)
            gambles = (route for meeting in meetings for route in meeting.gambles)
            sooner = [route for route in gambles if route.turns < (safely or inf)]
            found.append(FirstAttack(creature, safely, sensible(sooner) if sooner else None))
        return found

    def lines(self) -> list[str]:
        if not self:
            return ['No one has an enemy. Put creatures on the map, with "at" and two sides.']
        lines = [*(lead.sentence for lead in self._stranded()), *self.reasons]
        lines += [lead.sentence for lead in self._opening()]
        for late, attacks in sorted(self._late().items()):
            spend = f"{verb(attacks, 'spends', 'spend')} {counted(late - 1, 'round')} just walking"
            lines.append(f"{_names(attacks)} {spend}{_shooting(attacks)}.")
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
            yield Lead(Weight.WARNING, self.left_out)
        if not self._first:  # there is no fight, so nothing matters more than why
            yield from (Lead(Weight.BROKEN, reason) for reason in self.reasons[:1])
        yield from self._opening()
        # Whoever can shoot has something to do on the way.
        late = [a for each in self._late().values() for a in each if not a.creature.range]
        for last in sorted({attack.round or 0 for attack in late}, reverse=True)[:2]:
            if last != self._first:  # which the opening has told
                attacks = [attack for attack in late if attack.round == last]
                words = f"{_names(attacks)} cannot attack before round {last}"
                yield Lead(Weight.PACE, f"{words}{self._unless_rolling(attacks)}.")

    def facts(self) -> dict[str, Fact]:
        firsts = {f"{each.creature.name}'s first attack": each.words for each in self.first_attacks}
        pairs = {f"{m.creature.name} on {m.enemy.name}": m.words for m in self.meetings}
        return {subject: Fact(words) for subject, words in (firsts | pairs).items()}

    def to_dict(self) -> dict[str, Any]:
        return {
            "contact": [meeting.to_dict() for meeting in self.meetings],
            "rolls": self.rolls,
            "slow": [a.creature.name for a in self.first_attacks if (a.round or 0) >= SLOW],
            "never": [a.creature.name for a in self.first_attacks if a.round is None],
        }

    @cached_property
    def _by_creature(self) -> dict[Creature, list[Meeting]]:
        meetings = defaultdict(list)
        for meeting in self.meetings:
            meetings[meeting.creature].append(meeting)
        return meetings

    def _late(self) -> dict[int, list[FirstAttack]]:
        late = defaultdict(list)
        for attack in self.first_attacks:
            if attack.round and attack.round >= SLOW:
                late[attack.round].append(attack)
        return late

    def _stranded(self) -> Iterator[Lead]:
        stuck = [attack for attack in self.first_attacks if attack.round is None]
        if never := [attack for attack in stuck if not attack.gamble]:
            cannot, safely = ("can never", "") if self.rolls else ("cannot", " without rolling")
            who, but = f"{_names(never)} {cannot}", _shooting(never)
            if len(never) == len(self.first_attacks):
                who, but = "No one can", ""
            yield Lead(Weight.BROKEN, f"{who} reach an enemy{safely}{but}.")
        if rolling := {a.creature.name: a.gamble.chance for a in stuck if a.gamble}:
            who = (
                "No one can"
                if len(rolling) == len(self.first_attacks)
                else f"{named(rolling)} cannot"
            )
            worst = min(rolling, key=rolling.__getitem__)
            whose = f"{worst} has the worst odds, " * (len(set(rolling.values())) > 1)
            words = f"{who} reach an enemy without rolling ({whose}{odds(rolling[worst])})."
            yield Lead(Weight.PACE, words)

    @property
    def _first(self) -> int | None:
        return min(filter(None, (attack.round for attack in self.first_attacks)), default=None)

    def _opening(self) -> Iterator[Lead]:
        if not (first := self._first):
            return
        openers = [attack for attack in self.first_attacks if attack.round == first]
        gambles = [attack.gamble for attack in self.first_attacks if attack.gamble]
        sooner = [route for route in gambles if route.turns < first]
        if first >= SLOW:
            safely = " without rolling" * bool(sooner or not self.rolls)
            words = f"No one can attack in melee before round {first}{safely}"
        elif len(openers) == len(self.first_attacks):
            words = f"Everyone can attack in round {first}"
        else:
            words = f"Melee can start in round {first}, with {_names(openers)}"
        if sooner and (best := sensible(sooner)).chance >= WORTH_TRYING:
            who = best.trip.creature.name
            words += f" ({who} can in round {best.turns} at {odds(best.chance)})"
        yield Lead(Weight.PACE, f"{words}.")

    def _unless_rolling(self, attacks: Sequence[FirstAttack]) -> str:
        gamblers = [attack for attack in attacks if attack.gamble]
        if self.rolls and len(gamblers) < len(attacks):
            return f" ({_names(gamblers)} can by rolling)" if gamblers else ""
        gamble = attacks[0].gamble
        if gamble and len(attacks) == 1 and gamble.chance >= WORTH_TRYING:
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
    stuck = [each.creature for each in contact.first_attacks if not (each.round or each.gamble)]
    return replace(contact, reasons=tuple(map(encounter.why_stuck, stuck[:_MOST_REASONS])))


def _names(attacks: Sequence[FirstAttack]) -> str:
    return named(attack.creature.name for attack in attacks)


def _shooting(attacks: Sequence[FirstAttack]) -> str:
    """Who of these has something else to do."""
    shooters = [attack for attack in attacks if attack.creature.range]
    who = "but" if len(shooters) == len(attacks) else _names(shooters)
    return f" ({who} can shoot instead)" if shooters else ""
