"""A map's creatures under one set of rules: what the findings of a report share."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import permutations
from math import dist, inf
from typing import Any, TypeVar

from gridsim.base.arrays import Mask
from gridsim.base.errors import LimitError
from gridsim.base.limits import MAX_REPORT_PAIRS, MAX_REPORT_WORK, MAX_WORK_FOR_A_PAIR
from gridsim.base.progress import Progress
from gridsim.planning.answers.route import Route
from gridsim.planning.attacking import Attacker
from gridsim.planning.explain.obstacles import check_footing, no_route
from gridsim.planning.journey import Journey
from gridsim.planning.pathfinder import Pathfinder
from gridsim.planning.planner import Planner
from gridsim.planning.routing import best_route, connects
from gridsim.reporting.meeting import Meeting
from gridsim.reporting.reachability import Reachability
from gridsim.rules.turns.model import dash_choices
from gridsim.world.creature import NEUTRAL, Creature, movement_of
from gridsim.world.map import Map
from gridsim.world.secrets.seeming import as_it_seems
from gridsim.world.sides import is_on, knows_secrets, players_side

Part = TypeVar("Part")


class Encounter:
    """Graphs are built on first use, and kept."""

    def __init__(self, map: Map, rolls: bool, progress: Progress | None, **ruling: Any) -> None:
        finder = Pathfinder(map, None, **ruling)  # which checks the ruling, and has its defaults
        self.map, self.rules = finder.map, finder.rules
        self.rolls, self.damage = rolls, finder.damage
        self._dash = dash_choices(self.rules)[-1]
        self._avoid_attacks, self._secret_doors = finder.avoid_attacks, finder.secret_doors
        placed = [creature for creature in map.creatures if creature.at]
        self.creatures = [each for each in placed if each.go or not is_on(each, NEUTRAL)]
        spellings = {side.casefold(): side for side in map.sides}
        self.sides: dict[str, list[Creature]] = {}
        for creature in (each for each in placed if not is_on(each, NEUTRAL)):
            self.sides.setdefault(spellings.get(creature.side.casefold(), ""), []).append(creature)
        self.players = players_side(map)
        self._progress = progress
        self._planners: dict[Creature, Planner] = {}
        self._alone: dict[tuple[Hashable, bool, float], Planner] = {}
        self._reachabilities: dict[tuple[Hashable, bool, float, bool], Reachability] = {}
        self._attackers: dict[Creature, Attacker] = {}
        self.met: dict[tuple[Creature, Creature], Meeting] = {}
        self.unweighed: list[str] = []  # why rolls were left out from some meeting on

    def each(self, task: str, parts: Sequence[Part]) -> Iterator[Part]:
        """The parts of a task, with progress told before each."""
        for done, part in enumerate(parts):
            if self._progress:
                self._progress(task, done, len(parts))
            yield part

    @cached_property
    def ground(self) -> Mask:
        """The squares that a creature could be in."""
        known = as_it_seems(self.map) if self._secret_doors is False else self.map
        return known.standing_room()

    def check_work(self, pairs: bool) -> None:
        """Refuse at once what would take minutes. `pairs`: each creature seeks each enemy."""
        count = pairs * sum(len(a) * len(b) for a, b in permutations(self.sides.values(), 2))
        searches, squares = count + len(self.creatures), self.map.heights.size
        if searches > MAX_REPORT_PAIRS or searches * squares > MAX_REPORT_WORK:
            most = min(MAX_REPORT_PAIRS, MAX_REPORT_WORK // squares)
            raise LimitError(
                f"This report needs {searches:,} searches of {squares:,} squares, over the limit "
                f"of {most:,} for a map of that size. Narrow it: fewer creatures, a smaller map, "
                "or only some of the findings, such as ledges."
            )

    def knows(self, creature: Creature) -> bool:
        """Whether it knows the secrets."""
        return knows_secrets(self.map, creature, self.players, self._secret_doors)

    def planner(self, creature: Creature) -> Planner:
        """The creature among the others, who stand still. Once it is a fight, none is hidden."""
        everyone = sorted(self.creatures, key=lambda each: each.name)
        others = tuple(other for other in everyone if other.name != creature.name)
        wishes = self.damage, self._avoid_attacks, self.knows(creature)
        return self._planners.setdefault(
            creature, Planner(self.map, self.rules, creature, others, *wishes)
        )

    def reachability(
        self, creature: Creature, damage: float = inf, safe: bool = False, *, at_all: bool = False
    ) -> Reachability:
        """Its moves with no one in the way, on one graph for all creatures that move alike.

        `at_all` is for once it has found whatever secrets it can.
        """
        kind = movement_of(creature)
        knows = self._secret_doors is not False if at_all else self.knows(creature)
        knows |= as_it_seems(self.map) is self.map
        if (kind, knows, damage, safe) not in self._reachabilities:
            # The graph that play has built will do, unless falls or the upper air lead somewhere.
            for harm, high in ((self.damage, False), (damage, False), (damage, True)):
                alone = Planner(self.map, self.rules, creature, (), harm, False, knows)
                alone = self._alone.setdefault((kind, knows, harm), alone)
                graph = (alone.anywhere if high else alone.near_ground).graph
                found = Reachability(graph, damage, safe)
                if high or (harm == damage and not alone.sky) or found.roams(self.ground):
                    break
            self._reachabilities[kind, knows, damage, safe] = found
        return self._reachabilities[kind, knows, damage, safe]

    def check_footing(self) -> None:
        for each in self.creatures:
            check_footing(self.planner(each).but(others=()))

    def attacker(self, creature: Creature) -> Attacker:
        if creature not in self._attackers:
            planner = self.planner(creature)
            self._attackers[creature] = Attacker.of(
                planner.charging if creature.aggressive else planner
            )
        return self._attackers[creature]

    def attacks(
        self, attacker: Attacker, enemy: Creature, least: float = 0, by: int | None = None
    ) -> list[Route]:
        """The soonest attack with this chance at `least`, then each soonest one that is safer."""
        journey = Journey(attacker.creature.squares[0], enemy)
        if self.rolls and not self.unweighed:
            return attacker.attacks(journey, self._dash, 1 - least, MAX_WORK_FOR_A_PAIR, by)
        return list(filter(None, [best_route(attacker, journey, self._dash)]))

    def enemies(self, creature: Creature) -> list[Creature]:
        """The nearest as the crow flies first."""
        enemies = filter(creature.opposes, self.creatures if creature.at else ())
        return sorted(enemies, key=lambda e: (dist(creature.squares[0], e.squares[0]), e.name))

    def meeting(self, creature: Creature, enemy: Creature) -> Meeting:
        """If the rolls are too many to weigh exactly, this and later ones go without them."""
        if (creature, enemy) not in self.met:
            try:
                self.met[creature, enemy] = self._meeting(creature, enemy)
            except LimitError:
                if self.unweighed or not self.rolls:
                    raise
                why = f"{creature.name} has too many ways to {enemy.name} to weigh them exactly"
                self.unweighed.append(f"Some rolls are left out: {why}.")
                return self.meeting(creature, enemy)
        return self.met[creature, enemy]

    def _meeting(self, creature: Creature, enemy: Creature) -> Meeting:
        attacker = self.attacker(creature)
        among = Meeting(creature, enemy, self.attacks(attacker, enemy))
        if among.round or len(attacker.others) == 1:
            return among
        # The others will not stand in the way for ever.
        clear = Meeting(creature, enemy, self.attacks(attacker.but(others=(enemy,)), enemy), True)
        return clear if clear.round or (clear.routes and not among.routes) else among

    def why_stuck(self, creature: Creature, enemy: Creature | None = None) -> str:
        """In a sentence. With no enemy given, it is about the nearest."""
        enemy = enemy or self.enemies(creature)[0]
        reason, remedy = self.obstacle(creature, enemy)
        return f"{creature.name} cannot get to {enemy.name}: {reason}. {remedy}".rstrip()

    def obstacle(self, creature: Creature, enemy: Creature) -> tuple[str, str]:
        """What, besides other creatures, keeps it from the enemy; and any option that helps."""
        if not (creature.reach or creature.swarm or creature.size == "tiny"):
            return "it has no melee reach", ""
        planner = self.planner(creature).but(others=(enemy,))
        journey = Journey(creature.squares[0], enemy)
        walking = planner.but(creature=replace(creature, speed=Creature.speed))
        if not (creature.speed or connects(planner, journey)) and connects(walking, journey):
            return "it has no walking speed", ""
        error = no_route(planner, journey, self._dash, float(self.rolls))
        return error.reason, error.remedy * (error.needs != "risk")  # a report has no risk to allow


def on_foot(creature: Creature) -> Creature:
    """It as the ground sees it. A big one has no way that a Medium one lacks."""
    size = "medium" if creature.span > 1 else creature.size
    return replace(creature, size=size, fly_speed=0, teleport=0)
