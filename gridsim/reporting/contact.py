"""Contact: the first round in which each creature can attack each enemy that stands still."""

from collections.abc import Iterator, Set
from dataclasses import dataclass
from functools import cached_property
from itertools import starmap
from math import inf
from typing import Any, Self

from gridsim.reporting.encounter import Encounter
from gridsim.reporting.finding import Difference, Finding, Table
from gridsim.reporting.meeting import Meeting
from gridsim.reporting.opening import SLOW

_MOST_REASONS = 3


@dataclass(frozen=True, eq=False, repr=False)
class Contact(Finding):
    """`contact["Brakka", "Wolf"]` is one meeting. None is worked out until it is asked for."""

    key, title = "contact", "Contact"
    about = (
        "The first round in which each creature can strike an enemy that stands still, with no "
        "roll that can fail. In brackets, its chance of doing so sooner by rolling."
    )

    encounter: Encounter

    def __bool__(self) -> bool:
        return len(self.encounter.sides) > 1

    def __getitem__(self, names: tuple[str, str]) -> Meeting:
        one, other = map(self.encounter.map.find_creature, names)
        if not (one and other and one.at and other.at and one.opposes(other)):
            raise KeyError(names)
        return self.encounter.meeting(one, other)

    @property
    def matters(self) -> bool:
        return False  # as enemies do not stand still

    @cached_property
    def meetings(self) -> tuple[Meeting, ...]:
        everyone = self.encounter.creatures
        pairs = [(one, other) for one in everyone for other in everyone if one.opposes(other)]
        return tuple(starmap(self.encounter.meeting, self.encounter.each(self.title, pairs)))

    @cached_property
    def reasons(self) -> tuple[str, ...]:
        """Why the first few who can reach no one cannot."""
        stuck = [row[0].creature for row in self._rows.values() if not any(m.routes for m in row)]
        return tuple(map(self.encounter.why_stuck, stuck[:_MOST_REASONS]))

    def lines(self) -> list[str]:
        if not self:
            return ["No one has an enemy."]
        first = min(filter(None, self._firsts.values()), default=None)
        soonest = [f"If its enemies stand still, the first to strike safely does in round {first}."]
        return [*soonest * bool(first), *self.reasons, *self.encounter.unweighed]

    def tables(self) -> list[Table]:
        tables = []
        for side, creatures in self.encounter.sides.items() if self else ():
            rows = [self._rows[each.name] for each in creatures]
            cells = [[row[0].creature.name, *(each.words for each in row)] for row in rows]
            tables.append(Table([side, *(each.enemy.name for each in rows[0])], cells))
        return tables

    def differences(self, after: Self, both: Set[str]) -> Iterator[Difference]:
        for name in sorted(self._firsts.keys() | after._firsts.keys()):
            was, now = (each._first_in_words(name) for each in (self, after))
            if was != now:
                words = f"If its enemies stand still, {name} first strikes {now} instead of {was}."
                size = 0.1 * (name in self._firsts and name in after._firsts)
                yield Difference(f"{name}'s first attack", was, now, size, words)
        for old in sorted(self.meetings, key=lambda each: (each.creature.name, each.enemy.name)):
            names = old.creature.name, old.enemy.name
            try:
                new = after[names]
            except KeyError:
                continue
            if (old.round, old.chances) != (new.round, new.chances):
                yield Difference(" on ".join(names), old.words, new.words)

    def to_dict(self) -> dict[str, Any]:
        return {
            "contact": [meeting.to_dict() for meeting in self.meetings],
            "rolls": self.encounter.rolls and not self.encounter.unweighed,
            "slow": [name for name, first in self._firsts.items() if (first or 0) >= SLOW],
            "never": [name for name, first in self._firsts.items() if first is None],
        }

    @cached_property
    def _rows(self) -> dict[str, list[Meeting]]:
        rows: dict[str, list[Meeting]] = {}
        for meeting in self.meetings:
            rows.setdefault(meeting.creature.name, []).append(meeting)
        return rows

    @cached_property
    def _firsts(self) -> dict[str, int | None]:
        rows = self._rows.items()
        return {name: min(row, key=lambda each: each.round or inf).round for name, row in rows}

    def _first_in_words(self, name: str) -> str:
        if name not in self._firsts:
            return "not there"
        return f"in round {self._firsts[name]}" if self._firsts[name] else "never safely"
