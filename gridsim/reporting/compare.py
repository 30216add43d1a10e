"""What if: two reports side by side, and what changed between them."""

from dataclasses import dataclass, replace
from functools import cached_property
from math import inf
from typing import Any, NamedTuple

import numpy as np

from gridsim.base.errors import QueryError, SquareError
from gridsim.base.shown import Paged
from gridsim.base.words import listed
from gridsim.reporting.area import Area
from gridsim.reporting.contact import FirstAttack
from gridsim.reporting.finding import Fact, Finding, Table, named, verb
from gridsim.reporting.report import Report, report
from gridsim.rules.sets.loading import Rules
from gridsim.world.creature import Creature
from gridsim.world.map import Map

_NOTHING = Fact("none")
_MOST_SENTENCES = 4  # on first attacks


class Change(NamedTuple):
    finding: str  # its key
    subject: str
    before: str
    after: str


@dataclass(frozen=True, eq=False, repr=False)
class Comparison(Paged):
    before: Report
    after: Report
    labels: tuple[str, str]

    @property
    def caveats(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.before.caveats + self.after.caveats))

    def __repr__(self) -> str:
        return f"<Comparison of {self.labels[0]!r} with {self.labels[1]!r}>"

    @property
    def pairs(self) -> list[tuple[Finding, Finding]]:
        """Each finding, before and after."""
        return list(zip(self.before.findings, self.after.findings, strict=True))

    @cached_property
    def changes(self) -> list[Change]:
        changes = []
        for before, after in self.pairs:
            old, new = before.facts(), after.facts()
            for subject in old | new:
                was, now = old.get(subject, _NOTHING), new.get(subject, _NOTHING)
                moved = _moved(was.area, now.area)
                if moved or was.words != now.words:
                    changes.append(Change(before.key, subject, was.words, now.words + moved))
        return changes

    def table(self, key: str) -> Table:
        """The changes in one finding."""
        return Table(("", *self.labels), [each[1:] for each in self.changes if each.finding == key])

    @cached_property
    def summary(self) -> list[str]:
        """Who gets into the fight sooner or later, and which findings changed."""
        if not self.changes:
            return ["Nothing changes."]
        keys = {change.finding for change in self.changes}
        changed = [each.title.lower() for each, _ in self.pairs if each.key in keys]
        same = [each.title.lower() for each, _ in self.pairs if each.key not in keys]
        rest = f" Unchanged: {', '.join(same)}." if same else ""
        return [*self._first_attacks()[:_MOST_SENTENCES], f"Changed: {', '.join(changed)}.{rest}"]

    def to_rows(self) -> list[dict[str, Any]]:
        return [change._asdict() for change in self.changes]

    def to_dict(self) -> dict[str, Any]:
        """The changes and both reports as plain data, ready for JSON."""
        return {
            "labels": list(self.labels),
            "summary": self.summary,
            "changed": list(dict.fromkeys(change.finding for change in self.changes)),
            "changes": self.to_rows(),
            "before": self.before.to_dict(),
            "after": self.after.to_dict(),
        }

    def _first_attacks(self) -> list[str]:
        if not (self.before.contact and self.after.contact):
            return []
        old = {each.creature.name: each for each in self.before.contact.first_attacks}
        groups: dict[tuple[int | None, int | None], list[FirstAttack]] = {}
        for new in self.after.contact.first_attacks:
            if (was := old.get(new.creature.name)) and was.round != new.round:
                groups.setdefault((was.round, new.round), []).append(new)
        sentences = []
        for was_, now in sorted(groups, key=lambda pair: -abs((pair[0] or inf) - (pair[1] or inf))):
            attacks = groups[was_, now]
            who = named(attack.creature.name for attack in attacks)
            if now is None:
                words = "can no longer reach an enemy safely"
            elif was_ is None:
                words = f"can now reach an enemy safely, in round {now}"
            else:
                does = verb(attacks, "attacks", "attack")
                words = f"first {does} in round {now} instead of round {was_}"
            sentences.append(f"{who} {words}.")
        return sentences


def compare(
    map: Map,
    other: Map | None = None,
    *,
    rules: Rules | tuple[Rules, Rules] = None,
    creatures: tuple[str, str | Creature] | None = None,
    labels: tuple[str, str] | None = None,
    **options: Any,
) -> Comparison:
    """Report on two maps, under a pair of `rules`, or with a pair of `creatures`.

    The second of the `creatures`, a name or a `Creature`, lends its numbers to the first.
    `labels` head the two columns, and `options` are those of `report`.
    """
    if not isinstance(map, Map) or not isinstance(other, Map | None):
        raise QueryError("A comparison needs maps from load_map or parse_map.")
    two_rules = isinstance(rules, tuple | list)
    if other is None and not two_rules and creatures is None:
        raise QueryError("There is nothing to compare. Give two maps, creatures or rule sets.")
    first, second = _pair("rules", rules if two_rules else (rules, rules))
    changed, names = other or map, [] if other is None else [_map_labels(map, other)]
    if creatures is not None:
        changed, called = _swapped(changed, *_pair("creatures", creatures))
        names.append(called)

    before = report(map, first, **options)
    if before.approaches is not None:  # so that the same creatures' ways are compared
        pairs = [(each.creature.name, each.enemy.name) for each in before.approaches.advances]
        options["approach"] = [pair for pair in pairs if _are_enemies(changed, *pair)]
    after = report(changed, second, **options)
    if two_rules:
        names.append((before.rules.name, after.rules.name))
    old, new = (
        _pair("labels", labels) if labels else (", ".join(n) for n in zip(*names, strict=True))
    )
    return Comparison(before, after, (str(old), str(new)))


def _pair(name: str, given: Any) -> tuple[Any, Any]:
    if not isinstance(given, tuple | list) or len(given) != 2:
        raise QueryError(f"Give two {name} to compare, as in {name}=(first, second).")
    return given[0], given[1]


def _map_labels(map: Map, other: Map) -> tuple[str, str]:
    files = [each.source.name if each.source else "" for each in (map, other)]
    for old, new in (files, (map.title, other.title)):
        if old and new and old != new:
            return old, new
    if other.areas[: len(map.areas)] == map.areas and (added := other.areas[len(map.areas) :]):
        return "as it is", f"with {listed(dict.fromkeys(area.terrain.name for area in added))}"
    return "before", "after"


def _swapped(map: Map, name: str, lender: str | Creature) -> tuple[Map, tuple[str, str]]:
    """The map with one creature given another's numbers, and what to call each version."""
    old = map.creature(name)
    numbers = lender if isinstance(lender, Creature) else map.creature(lender)
    if old.at is None:
        raise SquareError(f'{old.name} is not on the map. Add "at" and a square to its line.')
    new = replace(
        numbers, name=old.name, at=old.at, side=old.side, secret=old.secret, known=old.known
    )
    others = [each for each in map.creatures if each is not old]
    rows, columns = map.shape
    filled = {square for each in others for square in each.squares} - {*old.squares}
    if any(at in filled or at.row >= rows or at.column >= columns for at in new.squares):
        raise SquareError(
            f"There is no room for a {new.size.title()} {old.name} at {map.name(old.at)}."
        )
    if numbers.name and numbers.name != old.name:
        called = f"{old.name} with {numbers.name}'s numbers"
    elif new.copied_from and new.copied_from != old.copied_from:
        called = f"{old.name} like {new.copied_from}"
    else:
        fields = [(key, value) for key, value in vars(new).items() if value != getattr(old, key)]
        words = (f"{key.replace('_', ' ')} {value}".removesuffix(" True") for key, value in fields)
        called = f"{old.name} with {listed(words)}" if fields else old.name
    creatures = tuple(new if each is old else each for each in map.creatures)
    return replace(map, creatures=creatures), (old.name, called)


def _are_enemies(map: Map, name: str, enemy: str) -> bool:
    one, other = map.find_creature(name), map.find_creature(enemy)
    return bool(one and other and one.opposes(other))


def _moved(before: Area | None, after: Area | None) -> str:
    """The squares gained and lost, where both have some."""
    if not (before and after) or before.map.shape != after.map.shape:
        return ""
    gained = len(np.setdiff1d(after.cells, before.cells))
    lost = len(np.setdiff1d(before.cells, after.cells))
    parts = [f"{gained} new"] * bool(gained) + [f"{lost} gone"] * bool(lost)
    return f" ({', '.join(parts)})" if parts else ""
