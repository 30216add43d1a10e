"""What if: two reports side by side, and what changed between them."""

from dataclasses import dataclass, replace
from functools import cached_property
from math import sqrt
from typing import Any, NamedTuple

from gridsim.base.errors import QueryError, SquareError
from gridsim.base.shown import Paged
from gridsim.base.words import counted, listed
from gridsim.reporting.edits import edits, with_names_of
from gridsim.reporting.finding import Difference, Finding
from gridsim.reporting.report import RUNS, Report, report
from gridsim.rules.sets.loading import Rules
from gridsim.world.creature import AIMS, Creature
from gridsim.world.map import Map

_MOST_EDITS, _MOST_EFFECTS = 4, 3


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
    def edits(self) -> list[str]:
        """What was changed, in sentences."""
        old, new = self.before.rules, self.after.rules
        rules = [f"The rules are {new.name} instead of {old.name}."] * (old.name != new.name)
        return rules + list(edits(self.before.map, self.after.map))

    @cached_property
    def differences(self) -> dict[str, list[Difference]]:
        """By the key of each finding that has any, the biggest first."""
        maps = self.before.map, self.after.map
        old, new = ({each.name for each in map.creatures if each.at} for map in maps)
        found = {was.key: list(was.differences(now, old & new)) for was, now in self.pairs}
        return {key: sorted(each, key=lambda one: -one.size) for key, each in found.items() if each}

    @cached_property
    def changes(self) -> list[Change]:
        return [Change(key, *one[:3]) for key, each in self.differences.items() for one in each]

    @cached_property
    def effects(self) -> list[str]:
        """The biggest, in sentences. A finding's later ones count for less, so that they differ."""
        ranked = []
        for differences in self.differences.values():
            sizes = {
                each.sentence: each.size for each in differences if each.size and each.sentence
            }
            ranked += [(sizes[words] / sqrt(rank), words) for rank, words in enumerate(sizes, 1)]
        return [words for _, words in sorted(ranked, key=lambda each: -each[0])[:_MOST_EFFECTS]]

    @cached_property
    def summary(self) -> list[str]:
        """What was changed, and then its biggest effects."""
        told, more = self.edits[:_MOST_EDITS], len(self.edits) - _MOST_EDITS
        told += [f"And {counted(more, 'more edit')}."] * (more > 0)
        if not self.changes:
            effects = ["Nothing changes by more than chance." if told else "Nothing changes."]
        else:
            effects = self.effects or ["Only details change."]
        return [" ".join(told)] * bool(told) + effects

    def to_rows(self) -> list[dict[str, Any]]:
        return [change._asdict() for change in self.changes]

    def to_dict(self) -> dict[str, Any]:
        """The changes and both reports as plain data, ready for JSON."""
        return {
            "labels": list(self.labels),
            "summary": self.summary,
            "edits": self.edits,
            "effects": self.effects,
            "changed": list(self.differences),
            "changes": self.to_rows(),
            "before": self.before.to_dict(),
            "after": self.after.to_dict(),
        }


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

    if options.get("runs") is None:  # the same for both, and enough to tell a change from chance
        options["runs"] = RUNS
    before = report(with_names_of(map, changed), first, **options)
    if before.approaches is not None:  # so that the same creatures' ways are compared
        pairs = [(each.creature.name, each.enemy.name) for each in before.approaches.advances]
        asked = [each.name for each in before.approaches.left_out]
        options["approach"] = [pair for pair in pairs if _are_enemies(changed, *pair)]
        options["approach"] += filter(changed.find_creature, asked)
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
    at = map.locate(old.name)  # which refuses one that has no square
    kept = ("name", "at", "side", "secret", "known", *AIMS)
    new = replace(numbers, **{key: getattr(old, key) for key in kept})
    others = [each for each in map.creatures if each is not old]
    rows, columns = map.shape
    filled = {square for each in others for square in each.squares} - {*old.squares}
    if any(at in filled or at.row >= rows or at.column >= columns for at in new.squares):
        raise SquareError(
            f"There is no room for a {new.size.title()} {old.name} at {map.name(at)}."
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
