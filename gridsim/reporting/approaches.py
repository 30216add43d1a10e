"""Approaches: up to three routes to the enemy that really differ."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from gridsim.base.words import counted, figure, listed
from gridsim.planning.answers.route import Route
from gridsim.reporting.contact import SLOW, WORTH_TRYING, Contact, Meeting, sensible, soonest
from gridsim.reporting.detours import different_ways
from gridsim.reporting.encounter import Encounter
from gridsim.reporting.exposure import Fire
from gridsim.reporting.finding import Fact, Finding, Lead, Table, Weight, named, odds
from gridsim.world.creature import Creature


class Approach(NamedTuple):
    route: Route  # its `turns` is the round of the attack
    by: str  # what tells it from the others
    under_fire: dict[int, list[str]]  # each turn that ends in enemies' sight, with their names

    @property
    def words(self) -> str:
        chance = f" at {odds(self.route.chance)}" if self.route.chance < 1 else ""
        damage = f", {figure(self.route.damage)} damage" if self.route.damage else ""
        return f"{self.by} (round {self.route.turns}{chance}{damage})"


class Advance(NamedTuple):
    """One creature's ways to one enemy, soonest first."""

    creature: Creature
    enemy: Creature
    approaches: tuple[Approach, ...]

    @property
    def called(self) -> str:
        return f"{self.creature.name} to {self.enemy.name}"


@dataclass(frozen=True, eq=False, repr=False)
class Approaches(Finding):
    key, title = "approaches", "Approaches"
    about = (
        "Ways to the enemy that really differ, for one creature of each side. Under fire counts "
        "the turns before the attack that end in a shooter's sight."
    )

    advances: tuple[Advance, ...]
    nothing: str  # what to say if there are none

    def __bool__(self) -> bool:
        return bool(self.advances)

    def lines(self) -> list[str]:
        return [_choices(each) for each in self.advances] or [self.nothing]

    def tables(self) -> list[Table]:
        heads = ("way", "attacks in", "feet", "odds", "rolls", "under fire")
        return [
            Table(heads, [_row(n, each) for n, each in enumerate(a.approaches, 1)], a.called)
            for a in self.advances
        ]

    def leads(self) -> Iterator[Lead]:
        for advance in self.advances[:1]:
            if len(advance.approaches) > 1:
                yield Lead(Weight.GROUND, _choices(advance))
        for creature, enemy, approaches in self.advances:
            if (turns := min(len(each.under_fire) for each in approaches)) >= SLOW - 1:
                least = "at least " * (len(approaches) > 1)
                words = f"{creature.name} ends {least}{turns} turns under fire on the way to"
                yield Lead(Weight.DANGER, f"{words} {enemy.name}.")

    def facts(self) -> dict[str, Fact]:
        return {
            f"{advance.called}, way {number}": Fact(
                f"{each.words}, {counted(len(each.under_fire), 'turn')} under fire"
            )
            for advance in self.advances
            for number, each in enumerate(advance.approaches, 1)
        }

    def to_dict(self) -> dict[str, Any]:
        rows = [
            {"from": creature.name, "to": enemy.name, "by": by, "round": route.turns}
            | {"feet": route.feet, "chance": route.chance, "damage": route.damage}
            | {"checks": [check.called for check in route.checks], "squares": route.squares}
            | {"under_fire": len(under_fire)}
            for creature, enemy, approaches in self.advances
            for route, by, under_fire in approaches
        ]
        return {"approaches": rows}


def find_approaches(
    encounter: Encounter, contact: Contact, pairs: Sequence[tuple[str, str | None]] = ()
) -> Approaches:
    """For these creatures and enemies, by name. Any other side goes by a creature of its own."""
    fire = Fire(encounter)
    open_ = [meeting for meeting in contact.meetings if meeting.routes]
    chosen: list[Meeting] = []
    for name, enemy in pairs:
        own = [meeting for meeting in open_ if meeting.creature.name == name]
        chosen += _telling([each for each in own if each.enemy.name == enemy] or own)
    for side in encounter.sides.values():
        if not any(meeting.creature in side for meeting in chosen):
            chosen += _telling([meeting for meeting in open_ if meeting.creature in side])
    advances = []
    for meeting in encounter.each(Approaches.title, chosen):
        tracks = sorted(different_ways(encounter, meeting), key=lambda track: soonest(track.route))
        approaches = (
            Approach(track.route, track.called(tracks), fire.turns_under(track.route))
            for track in tracks
        )
        advances.append(Advance(meeting.creature, meeting.enemy, tuple(approaches)))
    nothing = (
        "Whoever can attack starts within reach." if open_ else "No one has a way to an enemy."
    )
    return Approaches(tuple(advances), nothing)


def _telling(meetings: Sequence[Meeting]) -> list[Meeting]:
    """The pair that says most about the ground: a fighter, and the nearest enemy a walk away."""

    def rank(meeting: Meeting) -> tuple[bool, bool, int, int]:
        route, creature = sensible(meeting.routes), meeting.creature
        return route.turns == 1, bool(creature.range), order.index(creature), route.turns

    order = list(dict.fromkeys(meeting.creature for meeting in meetings))
    apart = (
        each for each in meetings if sensible(each.routes).feet or sensible(each.routes).squares[1:]
    )
    return sorted(apart, key=rank)[:1]


def _choices(advance: Advance) -> str:
    creature, enemy, approaches = advance
    ways = listed((approach.words for approach in approaches), "or")
    count = ("one good way", "two ways", "three ways")[len(approaches) - 1]
    if all(approach.route.chance < WORTH_TRYING for approach in approaches):
        count = "only poor odds of getting"
    return f"{creature.name} has {count} to {enemy.name}: {ways}."


def _row(number: int, approach: Approach) -> tuple[str, ...]:
    route, by, under_fire = approach
    shooters = named(name for names in under_fire.values() for name in names)
    risks = [odds(route.chance)] * (route.chance < 1)
    risks += [f"{figure(route.damage)} damage"] * bool(route.damage)
    return (
        f"{number}. {by}",
        f"round {route.turns}",
        figure(route.feet),
        ", ".join(risks) or "safe",
        named(check.called for check in route.checks if check.chance < 1) or "none",
        f"{counted(len(under_fire), 'turn')} ({shooters})" if under_fire else "never",
    )
