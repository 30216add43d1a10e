"""A party's plan for a trip."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import islice
from math import fsum
from random import randrange
from types import MappingProxyType
from typing import Any

import numpy as np

from gridsim.base.errors import LimitError, QueryError
from gridsim.base.limits import MAX_DAYS, MAX_MODIFIER, MAX_PARTY, MAX_SEED, MAX_WEIGHT
from gridsim.base.numbers import amount, whole_number
from gridsim.base.words import did_you_mean, figure, listed, percent
from gridsim.rules.arguments import given_creature
from gridsim.rules.readout import Readout, as_data
from gridsim.rules.sets.loading import Rules, load_rules
from gridsim.rules.travel.assigning import best_assignment
from gridsim.rules.travel.log import TripLog, roll_trip, trip_words
from gridsim.rules.travel.roles import ROLES, Role, RoleOdds, role_chance, role_named
from gridsim.world.creature import Creature

ANY_ROLE = ("", "any")

# Characters, or the party file that holds them.
Party = Iterable[Creature] | str | os.PathLike[str]


@dataclass(frozen=True, repr=False, kw_only=True)
class Trip(Readout):
    """Who takes which role, and the exact odds. `trip["Scout"]` is one role."""

    summary: str
    dc: int
    days: int | None
    roles: tuple[RoleOdds, ...]
    assignment: Mapping[str, str] = field(hash=False)  # each character's role
    fixed: tuple[str, ...]  # the characters whose role was not gridsim's to choose
    expected_passes: float
    score: float  # the expected passes, weighted: what the assignment makes as high as it can
    passes: tuple[float, ...]  # the chance that exactly 0, 1, ... 9 checks pass
    notes: tuple[str, ...]

    def __getitem__(self, role: str) -> RoleOdds:
        return self.roles[ROLES.index(role_named(role))]

    def roll(self, seed: int | None = None) -> TripLog:
        """Roll the trip. The same seed gives the same log; with none, one is picked and told."""
        seed = randrange(1_000_000) if seed is None else whole_number("seed", seed, 0, MAX_SEED)
        return roll_trip(self.roles, self.dc, self.days, seed)

    def to_rows(self) -> list[dict[str, Any]]:
        return [as_data(role) | {"characters": ", ".join(role.characters)} for role in self.roles]

    def _shown_rows(self) -> list[dict[str, Any]]:
        weighted = any(role.weight != 1 for role in self.roles)
        return [
            {
                "role": role.role,
                "skill": role.skill,
                "who": listed(role.characters) or "no one",
                "modifier": role.modifier,
                "chance": role.chance,
            }
            | ({"weight": role.weight} if weighted else {})
            for role in self.roles
        ]


def travel(
    party: Party,
    dc: int | None = None,
    days: int | None = None,
    *,
    weights: Mapping[str, float] | None = None,
    fixed: Mapping[str, str] | None = None,
    rules: Rules = None,
) -> Trip:
    """Give each character the role that passes the most checks on average.

    `weights` says how much a role counts, 1 by default. A character keeps its own `role`, or
    the one that `fixed` gives its name; "any" there frees it.
    """
    dc = load_rules(rules).travel.dc if dc is None else whole_number("dc", dc, 0, MAX_MODIFIER)
    days = None if days is None else whole_number("days", days, 1, MAX_DAYS)
    characters = _characters(party, rules)
    chosen = _fixed_roles(characters, _mapping("fixed", fixed))
    worth = dict.fromkeys(ROLES, 1.0) | {
        role_named(role): amount(f"The weight of {role}", weight, 0, MAX_WEIGHT)
        for role, weight in _mapping("weights", weights).items()
    }
    best = best_assignment(characters, chosen, list(worth.values()), dc)
    pairs = list(zip(characters, best, strict=True))
    roles = tuple(
        _odds(role, [each for each, own in pairs if own is role], dc, worth[role]) for role in ROLES
    )
    passes = np.ones(1)
    for role in roles:
        passes = np.convolve(passes, [1 - role.chance, role.chance])
    expected = fsum(role.chance for role in roles)
    kept = tuple(each.name for each, role in zip(characters, chosen, strict=True) if role)
    notes = [f"Roles kept as chosen: {listed(kept)}."] if kept else []
    if len(set(best)) < len(ROLES):
        empty = percent(role_chance(dc, 0, holders=0))
        notes.append(f"An empty role, if it is needed, takes the worse of two dice: {empty}.")
    if len(set(best)) < len(best):
        notes.append("A shared role takes the best of its holders' dice and of their modifiers.")
    return Trip(
        summary=f"{trip_words(dc, days)}: "
        f"{figure(expected)} of {len(ROLES)} checks pass on average.",
        dc=dc,
        days=days,
        roles=roles,
        assignment=MappingProxyType({each.name: role.name for each, role in pairs}),
        fixed=kept,
        expected_passes=expected,
        score=fsum(role.weight * role.chance for role in roles),
        passes=tuple(passes.tolist()),
        notes=tuple(notes),
    )


def _odds(role: Role, holders: list[Creature], dc: int, weight: float) -> RoleOdds:
    modifier = max(map(role.modifier, holders), default=0)
    chance = role_chance(dc, modifier, len(holders))
    names = tuple(holder.name for holder in holders)
    return RoleOdds(role.name, role.skill, names, modifier, chance, weight)


def _characters(party: Party, rules: Rules) -> list[Creature]:
    if isinstance(party, str | os.PathLike):
        from gridsim.formats.loading import load_party

        party = load_party(party, rules=rules if isinstance(rules, str | os.PathLike) else None)
    if not isinstance(party, Iterable):
        raise QueryError(f"party must be a list of creatures or a party file, not {party!r}.")
    members = [given_creature(each, {}) for each in islice(party, MAX_PARTY + 1)]
    if not members:
        raise QueryError("The party is empty. Give it at least one character.")
    if len(members) > MAX_PARTY:
        raise LimitError(f"The party is over the limit of {MAX_PARTY} characters on one trip.")
    members = [
        each if each.name else replace(each, name=f"Character {number}")
        for number, each in enumerate(members, 1)
    ]
    names = [each.name.casefold() for each in members]
    for each in members:
        if names.count(each.name.casefold()) > 1:
            raise QueryError(f'Two characters are named "{each.name}". Rename one.')
    return members


def _fixed_roles(party: list[Creature], fixed: Mapping[str, Any]) -> list[Role | None]:
    words = {each.name.casefold(): each.role for each in party}
    names = [each.name for each in party]
    for name, role in fixed.items():
        if (key := str(name).strip().casefold()) not in words:
            hint = did_you_mean(str(name), names)
            raise QueryError(f'The party has no character "{name}".{hint} It has {listed(names)}.')
        words[key] = str(role or "")
    return [
        None if word.strip().casefold() in ANY_ROLE else role_named(word, each.name)
        for each, word in zip(party, words.values(), strict=True)
    ]


def _mapping(name: str, given: Mapping[str, Any] | None) -> Mapping[str, Any]:
    if not isinstance(given, Mapping | None):
        raise QueryError(f"{name} must be a dictionary, not {given!r}.")
    return given or {}
