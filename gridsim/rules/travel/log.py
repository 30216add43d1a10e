"""A trip rolled with real dice, as a log to narrate from."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from gridsim.base.words import counted, listed
from gridsim.rules.dice.checks import FACES
from gridsim.rules.readout import Readout, as_data
from gridsim.rules.travel.roles import EMPTY_DICE, RoleOdds, role_named


@dataclass(frozen=True)
class RoleCheck:
    """One role's check."""

    day: int | None  # on which to tell of it, if the trip has a duration
    role: str
    characters: tuple[str, ...]
    dice: tuple[int, ...]
    modifier: int
    total: int
    passed: bool
    event: str


@dataclass(frozen=True, repr=False, kw_only=True)
class TripLog(Readout):
    summary: str
    seed: int
    dc: int
    days: int | None
    passes: int
    entries: tuple[RoleCheck, ...]
    notes: tuple[str, ...]

    def to_rows(self) -> list[dict[str, Any]]:
        return list(map(as_data, self.entries))

    def _shown_rows(self) -> list[dict[str, Any]]:
        return [
            ({"day": entry.day} if self.days else {})
            | {
                "role": entry.role,
                "who": listed(entry.characters) or "no one",
                "roll": f"{'/'.join(map(str, entry.dice))} {entry.modifier:+} = {entry.total}",
                "what happens": f"{'Pass' if entry.passed else 'Fail'}. {entry.event}",
            }
            for entry in self.entries
        ]


def roll_trip(roles: Sequence[RoleOdds], dc: int, days: int | None, seed: int) -> TripLog:
    """Roll every role's check. The duration changes the days in the log, and no die."""
    random = Random(seed)
    rolls = [
        tuple(random.choice(FACES) for _ in range(len(role.characters) or EMPTY_DICE))
        for role in roles
    ]
    entries = [
        _entry(role, dice, dc, random.randint(1, days) if days else None)
        for role, dice in zip(roles, rolls, strict=True)
    ]
    passes = sum(entry.passed for entry in entries)
    empty = not all(role.characters for role in roles)
    return TripLog(
        summary=f"{trip_words(dc, days)}, rolled with seed {seed}: "
        f"{passes} of {len(entries)} checks pass.",
        seed=seed,
        dc=dc,
        days=days,
        passes=passes,
        entries=tuple(sorted(entries, key=lambda entry: entry.day or 0)),
        notes=("Use an empty role's roll only if the trip calls for it.",) if empty else (),
    )


def trip_words(dc: int, days: int | None) -> str:
    duration = f" of {counted(days, 'day')}" if days else ""
    return f"A trip{duration} at DC {dc}"


def _entry(odds: RoleOdds, dice: tuple[int, ...], dc: int, day: int | None) -> RoleCheck:
    role = role_named(odds.role)
    total = (max(dice) if odds.characters else min(dice)) + odds.modifier
    event = role.passed if total >= dc else role.failed
    return RoleCheck(
        day, role.name, odds.characters, dice, odds.modifier, total, total >= dc, event
    )
