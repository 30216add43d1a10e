"""Approaches: up to three routes to the enemy that really differ."""

from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from gridsim.base.words import counted, figure, listed
from gridsim.planning.answers.route import Route
from gridsim.reporting.detours import different_ways
from gridsim.reporting.encounter import Encounter
from gridsim.reporting.exposure import Fire
from gridsim.reporting.finding import Difference, Finding, Table, named
from gridsim.reporting.meeting import Meeting, OnTime, sensible, soonest
from gridsim.reporting.opening import SLOW
from gridsim.rounds.doors import Doors
from gridsim.rounds.features import Features
from gridsim.world.creature import Creature


class Approach(NamedTuple):
    route: Route  # its `turns` is the round of the attack
    by: str  # what tells it from the others
    on_time: OnTime
    under_fire: dict[int, list[str]]  # each turn that ends in enemies' sight, with their names

    @property
    def chance(self) -> float:
        """Of attacking by then."""
        return self.on_time.chance

    @property
    def when(self) -> str:
        return f"round {self.route.turns}{f' at {self.on_time.words}' * (self.chance < 1)}"

    @property
    def risks(self) -> list[str]:
        route = self.route
        risks = list(dict.fromkeys(check.called for check in route.checks if check.chance < 1))
        risks += [f"provokes {named(route.opportunity_attacks)}"] * bool(route.opportunity_attacks)
        risks += [f"{figure(route.damage)} damage"] * bool(route.damage)
        exposed = len(self.under_fire)
        return risks + [f"{counted(exposed, 'turn')} under fire"] * bool(exposed)

    @property
    def words(self) -> str:
        return f"{self.by} ({', '.join([self.when, *self.risks])})"


class Advance(NamedTuple):
    """One creature's ways to one enemy, soonest first."""

    creature: Creature
    enemy: Creature
    approaches: tuple[Approach, ...]
    blocked: bool  # by other creatures, until they move
    asked: bool  # for by name

    @property
    def matters(self) -> bool:
        """One short and safe way is no news."""
        first, *others = self.approaches
        return self.asked or bool(others) or first.chance < 1 or first.route.turns >= SLOW

    @property
    def called(self) -> str:
        return f"{self.creature.name} to {self.enemy.name}"

    @property
    def words(self) -> str:
        return listed((each.words for each in self.approaches), "or")

    @property
    def in_brief(self) -> str:
        return listed((f"{each.by} ({each.when})" for each in self.approaches), "or")

    @property
    def figures(self) -> list[tuple[float, ...]]:
        return sorted(
            (route.turns, chance, route.damage, len(route.opportunity_attacks), len(under_fire))
            for route, _, (chance, _), under_fire in self.approaches
        )


@dataclass(frozen=True, eq=False, repr=False)
class Approaches(Finding):
    key, title = "approaches", "Approaches"
    about = "To an enemy that stands still. The odds count making up for a failed roll."

    advances: tuple[Advance, ...]
    left_out: Mapping[Creature, str]  # why anyone who was asked for has none
    unweighed: tuple[str, ...]

    def __bool__(self) -> bool:
        return bool(self.advances)

    @property
    def matters(self) -> bool:
        return bool(self.left_out) or any(each.matters for each in self.advances)

    @property
    def worth_showing(self) -> Sequence[Advance]:
        return [each for each in self.advances if each.matters] or self.advances

    def lines(self) -> list[str]:
        if self or self.left_out:
            return [*self.left_out.values(), *self.unweighed]
        return ["No one has a way to an enemy that takes any moving."]

    def tables(self) -> list[Table]:
        return [
            Table(
                ("way", "attacks in", "risks"),
                [
                    (f"{number}. {each.by}", each.when, ", ".join(each.risks) or "none")
                    for number, each in enumerate(advance.approaches, 1)
                ],
                advance.called + ", once the way is clear" * advance.blocked,
            )
            for advance in self.worth_showing
        ]

    def differences(self, after: Self, both: Set[str]) -> Iterator[Difference]:
        old, new = ({one.creature.name: one for one in each.advances} for each in (self, after))
        for name in sorted(both & {*old, *(each.name for each in self.left_out)}):
            was, now = old.get(name), new.get(name)
            same_aim = not was or was.enemy.name in both
            if same_aim and (was and was.figures) != (now and now.figures):
                odds = [each and [one[:2] for one in each.figures] for each in (was, now)]
                slight = odds[0] == odds[1]
                before, later = (
                    "none" if not each else each.words if slight else each.in_brief
                    for each in (was, now)
                )
                told = f"{name} now gets to {now.enemy.name} {later}." if now else ""
                yield Difference(f"{name}'s ways", before, later, 0.05 * (not slight), told)

    def to_dict(self) -> dict[str, Any]:
        rows = [
            {"from": creature.name, "to": enemy.name, "by": by, "round": route.turns}
            | {"feet": route.feet, **on_time.to_dict(), "damage": route.damage}
            | {"checks": [check.called for check in route.checks], "squares": route.squares}
            | {"under_fire": len(under_fire), "provokes": list(route.opportunity_attacks)}
            for creature, enemy, approaches, *_ in self.advances
            for route, by, on_time, under_fire in approaches
        ]
        return {"approaches": rows, "approaches_note": " ".join(self.lines())}


def find_approaches(
    encounter: Encounter, pairs: Sequence[tuple[Creature, Creature | None]] = ()
) -> Approaches:
    """For these creatures and enemies. Any other side goes by a creature of its own."""
    fire, chosen, left_out = Fire(encounter), [], {}
    for creature, enemy in pairs:
        if meeting := _telling(encounter, [creature], enemy):
            chosen.append(meeting)
        else:
            left_out[creature] = _why_none(encounter, creature, enemy)
    for side in encounter.sides.values():
        if not any(creature in side for creature, _ in pairs):
            movers = [each for each in side if not each.hold and _is_there(each)]
            chosen += filter(None, [_telling(encounter, movers)])
    advances = []
    attackers = (encounter.attacker(each.creature) for each in chosen)
    graphs = dict.fromkeys(each.near_ground.graphs.while_rolls_pass.terrain for each in attackers)
    features = Features(encounter.map, Doors(encounter.map), graphs)
    for meeting in encounter.each(Approaches.title, chosen):
        tracks = different_ways(encounter, meeting, features)
        tracks.sort(key=lambda track: soonest(track.route))
        ways = (
            Approach(e.route, e.called(tracks), OnTime.of(e.route), fire.turns_under(e.route))
            for e in tracks
        )
        asked = any(creature == meeting.creature for creature, _ in pairs)
        advances.append(Advance(meeting.creature, meeting.enemy, (*ways,), meeting.blocked, asked))
    return Approaches(tuple(advances), left_out, tuple(encounter.unweighed))


def _telling(
    encounter: Encounter, creatures: Sequence[Creature], enemy: Creature | None = None
) -> Meeting | None:
    """The pair that says most about the ground: a fighter, and the nearest enemy a walk away."""
    close = None
    for creature in sorted(creatures, key=_shoots):
        if close and _shoots(creature) and not _shoots(close.creature):
            break
        enemies = [enemy] if enemy else encounter.enemies(creature)
        for target in list(filter(_is_there, enemies)) or enemies:
            if (meeting := encounter.meeting(creature, target)).routes:
                route = sensible(meeting.routes)
                if route.turns > 1 and not meeting.blocked:
                    return meeting
                if not close and (route.feet or route.squares[1:]):
                    close = meeting
    return close


def _shoots(creature: Creature) -> bool:
    return bool(creature.range) and not creature.melee


def _is_there(creature: Creature) -> bool:
    """From the start, and to stay."""
    return creature.enters == 1 and not creature.go


def _why_none(encounter: Encounter, creature: Creature, enemy: Creature | None) -> str:
    if not creature.at:
        return f"{creature.name} is not on the map."
    enemies = [enemy] if enemy else encounter.enemies(creature)
    if near := [each.name for each in enemies if encounter.meeting(creature, each).routes]:
        return f"{creature.name} starts within reach of {named(near)}."
    return encounter.why_stuck(creature, enemy) if enemies else f"{creature.name} has no enemy."
