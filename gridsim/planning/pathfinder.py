"""The questions that can be asked about one creature on one map."""

from functools import partial
from pathlib import Path as FilePath
from typing import TYPE_CHECKING, Any

from gridsim.base.arrays import Floats
from gridsim.base.errors import CreatureError, QueryError, SquareError
from gridsim.base.limits import MAX_RUNS, MAX_TURNS
from gridsim.base.numbers import amount, whole_number
from gridsim.base.words import did_you_mean
from gridsim.planning.answers.odds import Odds
from gridsim.planning.answers.options import Options
from gridsim.planning.answers.path import Path
from gridsim.planning.answers.reach import Reach, best_of
from gridsim.planning.answers.route import Route
from gridsim.planning.arguments import Via, accepted_risk, checked_seed, switch, waypoints
from gridsim.planning.explain import advice
from gridsim.planning.explain.obstacles import no_route, unfit
from gridsim.planning.explain.secrets import cost_secrets
from gridsim.planning.journey import Journey, Target
from gridsim.planning.paths import costs_from, shortest_path
from gridsim.planning.planner import Planner
from gridsim.planning.reaching import reach_from
from gridsim.planning.routing import best_route, ever_safer
from gridsim.rules.sets.choosing import map_under, rules_for
from gridsim.rules.sets.schema import RuleSet
from gridsim.rules.turns.model import checked_dash, dash_choices
from gridsim.world.creature import Creature
from gridsim.world.map import Map, Where
from gridsim.world.sides import knows_secrets, members, players_side
from gridsim.world.squares import Square

if TYPE_CHECKING:
    from gridsim.planning.answers.plan import Plan

PREFERENCES = ("odds", "feet")


class Pathfinder:
    """Routes for a creature: one of the map's by name, or any `Creature`.

    With no creature, a query that starts from a creature's name uses that one's numbers, and
    any other uses the defaults. The graph is built on first use and then kept.

    The players' creatures do not know the map's secrets and everyone else does, unless
    `secret_doors` decides for all.
    """

    def __init__(
        self,
        map: Map,
        creature: Creature | str | None = None,
        *,
        rules: str | FilePath | RuleSet | None = None,
        diagonals: str | None = None,
        jumps: str | None = None,
        actions: int | None = None,
        damage: float = 0,
        avoid_attacks: bool = False,
        secret_doors: bool | None = None,
    ) -> None:
        if not isinstance(map, Map):
            raise QueryError(f"A Pathfinder needs a map from load_map or parse_map, not {map!r}.")
        if not isinstance(creature, Creature | str | None):
            raise CreatureError(f"The creature must be a Creature or a name, not {creature!r}.")
        self.rules = rules_for(map, rules, diagonals=diagonals, jumps=jumps, actions=actions)
        self.map = map_under(map, self.rules)
        self.creature = (
            map.creature(creature) if isinstance(creature, str) else creature or Creature()
        )
        self._anyone = creature is None
        self.damage = amount("damage", damage)
        self.avoid_attacks = switch("avoid_attacks", avoid_attacks)
        self.secret_doors = None if secret_doors is None else switch("secret_doors", secret_doors)
        self._planners: dict[tuple[str, float], Planner] = {}

    def __repr__(self) -> str:
        return f"<Pathfinder for {self.creature!r} on {self.map!r}, under {self.rules.name}>"

    def route(
        self,
        start: Where,
        goal: Where,
        dash: bool = False,
        risk: float = 0,
        prefer: str = "odds",
        *,
        via: Via = (),
        damage: float | None = None,
    ) -> Route:
        """The best route: fewest turns, then best chance, then least feet. Raises NoRoute.

        `risk` is the highest chance of failing any roll to accept, from 0 to 1. With
        `prefer="feet"`, least feet come before best chance.
        """
        if prefer not in PREFERENCES:
            hint = did_you_mean(str(prefer), PREFERENCES)
            raise QueryError(f'prefer must be "odds" or "feet", not {prefer!r}.{hint}')
        dash, risk = self._checked_dash(dash), accepted_risk(risk)
        planner, journey = self._journey(start, goal, via, damage)
        if route := best_route(planner, journey, dash, risk, feet_first=prefer == "feet"):
            return route
        raise no_route(planner, journey, dash, risk)

    def plan(
        self,
        start: Where,
        goal: Where,
        dash: bool = False,
        by: int | None = None,
        upright: bool = False,
        *,
        damage: float | None = None,
    ) -> "Plan":
        """Exact best play, choosing afresh after every roll. Raises NoRoute.

        It has the best chance of arriving, by turn `by` if that is given, and then the fewest
        turns on average. With `upright`, it has not arrived until it stands at the goal.
        """
        from gridsim.planning.chances import best_play  # slow to import, and no use to a route

        dash, by = (
            self._checked_dash(dash),
            None if by is None else whole_number("by", by, 1, MAX_TURNS),
        )
        planner, journey = self._journey(start, goal, (), damage)
        if plan := best_play(planner, journey, dash, by, switch("upright", upright)):
            return plan
        raise no_route(planner, journey, dash, 1)

    def options(
        self,
        start: Where,
        goal: Where,
        *,
        via: Via = (),
        damage: float | None = None,
    ) -> Options:
        """With and without a Dash, at any risk, the best route for each number of turns."""
        from gridsim.planning.explain.verdict import verdict

        planner, journey = self._journey(start, goal, via, damage)
        dashes = dash_choices(self.rules)
        routes = advice.unbeaten(
            [route for dash in dashes for route in ever_safer(planner, journey, dash)]
        )
        if not routes:
            raise no_route(planner, journey, dashes[-1], 1)
        question = planner, journey, routes
        return Options(routes, partial(verdict, *question), partial(advice.hints, *question))

    def reach(
        self,
        start: Where,
        turns: int = 1,
        dash: bool = False,
        risk: float = 0,
        *,
        damage: float | None = None,
    ) -> Reach:
        """Every square where it can end one of its turns. `start` may also name a side."""
        limits = (
            whole_number("turns", turns, 0, MAX_TURNS),
            self._checked_dash(dash),
            accepted_risk(risk),
        )
        if side := [each for each in members(self.map, start) if each.at]:
            side = [self.creature if each.name == self.creature.name else each for each in side]
            planners = [self.planner_for(each, damage) for each in side]
            return best_of(
                [
                    reach_from(each, self._start(each, each.creature.name), *limits)
                    for each in planners
                ]
            )
        planner = self._planner_from(start, damage)
        return reach_from(planner, self._start(planner, start), *limits)

    def path(
        self,
        start: Where,
        goal: Where,
        *,
        via: Via = (),
        damage: float | None = None,
    ) -> Path:
        """The least feet in one unbroken move, with no turns and no rolls. Raises NoRoute."""
        planner, journey = self._journey(start, goal, via, damage)
        if path := shortest_path(planner, journey):
            return path
        raise no_route(planner, journey, False, None)

    def costs(
        self, start: Where, *, floor: str | int | None = None, damage: float | None = None
    ) -> Floats:
        """The feet of the `path` to every square of a floor, by [row, column]; inf if none."""
        index, planner = self.map.floor_index(floor or 0), self._planner_from(start, damage)
        costs: Floats = costs_from(planner, self._start(planner, start))[index]
        return costs

    def cost_secrets(self, start: Where) -> tuple[str, ...]:
        """What the `costs` owe to a secret, and the traps among them. An array cannot say."""
        planner = self._planner_from(start, None)
        return cost_secrets(planner, self._start(planner, start))

    def to_networkx(self) -> Any:
        """The weighted graph, as a networkx DiGraph whose shortest paths are the `costs`."""
        from gridsim.graph.export import to_networkx

        return to_networkx(self.planner_for(self.creature, None).measure.turnless)

    def odds(self, route: Route) -> Odds:
        """The exact chances, keeping to the route until a roll upsets it and then playing best."""
        from gridsim.planning.chances import exact_odds

        return exact_odds(_a_route(route))

    def simulate(self, route: Route, runs: int = 10_000, seed: int | None = None) -> Odds:
        """The same as `odds`, found by playing the route with dice."""
        from gridsim.planning.chances import simulated_odds

        runs = whole_number("runs", runs, 1, MAX_RUNS)
        return simulated_odds(_a_route(route), runs, checked_seed(seed))

    def advice(self, route: Route, goal: Where, via: Via = ()) -> str:
        """A line on what a roll or a Dash would gain over this route; empty if nothing."""
        planner = _a_route(route).trip.planner
        journey = Journey(route.trip.start, *self._targets(planner, goal, via))
        return advice.closing_line(planner, journey, route)

    def planner_for(self, creature: Creature, damage: float | None) -> Planner:
        """For gridsim's own later layers: a creature among the others that it knows of."""
        key = creature.name, self.damage if damage is None else amount("damage", damage)
        if key not in self._planners:
            itself = self.map.find_creature(creature.name)
            noticed = self.map.creatures if itself or creature.side else ()
            side = players_side(self.map, creature)
            knows = knows_secrets(self.map, creature, side, self.secret_doors)
            others: list[Creature] = []
            unseen: list[Creature] = []
            for other in (each for each in noticed if each.at and each is not itself):
                hides = other.secret and not knows and other.opposes(creature)
                (unseen if hides else others).append(other)
            wishes = key[1], self.avoid_attacks, knows
            self._planners[key] = Planner(
                self.map, self.rules, creature, tuple(others), *wishes, unseen=tuple(unseen)
            )
        return self._planners[key]

    def _planner_from(self, start: Where, damage: float | None) -> Planner:
        named = self.map.find_creature(start) if self._anyone else None
        return self.planner_for(named or self.creature, damage)

    def _journey(
        self, start: Where, goal: Where, via: Via, damage: float | None
    ) -> tuple[Planner, Journey]:
        planner = self._planner_from(start, damage)
        targets = self._targets(planner, goal, via)
        planner = planner.towards(targets[0])
        return planner, Journey(self._start(planner, start), *targets)

    def _start(self, planner: Planner, start: Where) -> Square:
        square = self.map.locate(start)
        if reason := unfit(planner, square):
            raise SquareError(f"It cannot start there: {reason}. Choose another square.")
        return square

    def _targets(
        self, planner: Planner, goal: Where, via: Via
    ) -> tuple[Target, tuple[Target, ...]]:
        def target(where: Where) -> Target:
            square, other = self.map.locate(where), self.map.find_creature(where)
            if not other or other is self.map.find_creature(planner.creature.name):
                return square
            return other if other.at == square else square

        end, stops = target(goal), list(map(target, waypoints(via)))
        while stops[-1:] == [end]:  # which would only put off the moment that it arrives
            stops.pop()
        return end, tuple(stops)

    def _checked_dash(self, dash: bool) -> bool:
        return checked_dash(self.rules, switch("dash", dash))


def _a_route(route: object) -> Route:
    if not isinstance(route, Route):
        raise QueryError(f"This needs a route from Pathfinder.route, not {route!r}.")
    return route
