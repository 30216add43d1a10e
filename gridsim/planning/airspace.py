"""How much of a great sky a flier's question needs.

It is asked first with little air. The answer bounds the feet of any better one, and stands if no
way that short could use the air that was left out. Otherwise it is asked again with more.
"""

from collections.abc import Callable
from functools import reduce
from math import ceil, inf
from typing import TypeVar

import numpy as np

from gridsim.base.arrays import Floats
from gridsim.graph.detours import ANYWHERE, ENDLESS, Box, Detours
from gridsim.graph.pace import HALF_THE_EXTRA
from gridsim.graph.sky import Air
from gridsim.planning.answers.route import Route
from gridsim.planning.journey import Journey, Target
from gridsim.planning.planner import Planner
from gridsim.rules.costing.moves import Kind
from gridsim.world.creature import Creature
from gridsim.world.melee import height_of
from gridsim.world.squares import SQUARE_FEET, Square
from gridsim.world.terrain import Surface

Answer = TypeVar("Answer")

_GROWTH = 1.25  # of the feet allowed, from one try to the next


class Airspace:
    """For one journey. With `rolls_fail`, a fall is a way too, and costs nothing."""

    def __init__(self, planner: Planner, journey: Journey, rolls_fail: bool = False) -> None:
        assert planner.sky
        self._planner, self._sky, self._journey = planner, planner.sky, journey
        self._low = low = planner.near_ground
        self._rates = rates = low.graphs.rates
        if rolls_fail:
            self._rates = rates._replace(down=0)
            site = self._sky.stances.site
            if site.where(lambda it: it.balance is not None or it.surface is Surface.CLIMB).any():
                self._rates = self._rates._replace(square=0, diagonal=0)  # it may fall far aside

        ground = self._ground(journey.start)
        top = ground.altitudes[1] + planner.creature.altitude
        self._start = ground._replace(altitudes=(ground.altitudes[0], top))
        self._goal = ANYWHERE if journey.goal is None else self._near(journey.goal)
        self._rolls_fail = rolls_fail
        self._saved = self._shortcuts()
        self.legs_a_turn = planner.legs_a_turn

    def feet_in(self, legs: int, dash: bool) -> float:
        """The most that so many legs can cover, as the rates count it."""
        me, low = self._planner.creature, self._low.failing if self._rolls_fail else self._low
        automaton = low.automaton(dash, rolls_fail=self._rolls_fail)
        leg = max(automaton.pace.leg, me.fly_speed * automaton.turns.speeds)
        return legs * leg + HALF_THE_EXTRA * ceil(legs / self.legs_a_turn)

    def feet_to_beat(self, route: Route) -> float:
        """The most of any route that ranks above this one."""
        if not _ranks_by_feet(route):
            return self.feet_in(route.legs, route.trip.may_dash)
        sooner = self.feet_in(route.legs - 1, route.trip.may_dash)
        return max(sooner, route.feet + HALF_THE_EXTRA * route.turns)

    def is_best_play(self, route: Route) -> bool:
        """Whether this best route is so plain and direct that no luck could better it."""
        least = self._rates.between(self._start, self._goal) - self._saved
        sooner = self.feet_in(route.legs - 1, route.trip.may_dash)
        return _ranks_by_feet(route) and not (route.damage or route.prone) and least > sooner

    def within(self, feet: float) -> Planner:
        """With all the air that a best way of so many feet could use."""
        return self._planner.flying_in(self._air(feet))

    def for_shots(self, feet: float, above: int) -> Planner:
        """With every altitude within so many feet, up to `above` the highest ground at least."""
        return self._planner.flying_in(self._sky.for_shots(self._detours(feet), above))

    def may_pass(self, clearances: Box, start: Box, goal: Target, feet: float) -> bool:
        """Whether a way of so many feet could, from somewhere else to a goal or a shot at it."""
        shot = self._planner.creature.range * isinstance(goal, Creature)
        there = self._near(goal).widened(shot // SQUARE_FEET, shot)
        return bool(
            Detours(start, there, feet + self._saved, self._rates).may_pass(clearances).any()
        )

    def settle(
        self, ask: Callable[[Planner], tuple[Answer, float]], exists: Callable[[Planner], bool]
    ) -> Answer:
        """`ask` gives an answer, and the most feet that a better one could have, or inf."""
        sky, tried, doubted = self._sky, None, True
        feet = float(self._rates.between(self._start, self._goal)) + 2 * SQUARE_FEET
        air = self._air(feet)
        while True:
            if air != tried:
                tried, (answer, most) = air, ask(self._planner.flying_in(air))
            if most <= feet or air == sky.whole:
                return answer
            feet = min(most, feet * _GROWTH + 4 * SQUARE_FEET)
            air = self._air(feet)
            if most == inf and doubted and sky.edges(air) > sky.edges(sky.sloped):
                if not exists(self._planner.flying_in(sky.sloped)):
                    return answer
                doubted = False

    def costs(self, ask: Callable[[Planner], Floats]) -> Floats:
        """Rising as late as it can, it gets everywhere. Rising sooner may suit a few cells."""
        sky, flying_in = self._sky, self._planner.flying_in
        if sky.whole in (sky.sloped, sky.near_ground):
            return ask(flying_in(sky.whole))
        costs = ask(sloped := flying_in(sky.sloped))
        start = sloped.graph.layout.place(sloped.start_node(self._journey.start))[1]
        airs = {air: None for band in sky.bands(start) if (air := self._over(*band, costs))}
        if sum(map(sky.edges, airs)) >= sky.edges(sky.whole):
            return ask(flying_in(sky.whole))
        return reduce(np.minimum, (ask(flying_in(air)) for air in airs), costs)

    def _over(self, top: int, clearances: Box, costs: Floats) -> Air | None:
        """For the ways whose highest clearance is one of these, if any could lower the costs."""
        between, layout = self._rates.between, self._low.graph.layout
        _, rows, columns = np.unravel_index(np.arange(len(costs)), self._sky.low.shape)
        cells = Box.at(rows, columns, layout.altitude).widened(0, (layout.span > 1) * ENDLESS)
        highest = np.where(np.asarray(layout.lands), cells.altitudes[1], ENDLESS)
        cells = cells._replace(altitudes=(cells.altitudes[0], highest))
        high = _around(clearances)
        least = between(self._start, high) + between(high, cells) - self._saved
        doubtful = (costs < inf) & (costs + HALF_THE_EXTRA > least)
        if not doubtful.any():
            return None
        goal = _around(Box._make((low[doubtful], high[doubtful]) for low, high in cells))
        detours = self._detours(costs[doubtful].max() + HALF_THE_EXTRA)._replace(goal=goal)
        return self._sky.for_journeys(detours, top)

    def _air(self, feet: float) -> Air:
        return self._sky.for_journeys(self._detours(feet))

    def _detours(self, feet: float) -> Detours:
        return Detours(self._start, self._goal, feet + self._saved, self._rates)

    def _shortcuts(self) -> float:
        """The most that links and a teleport can save. A link may serve both out and back."""
        between, saved = self._rates.between, 0.0
        for link in self._low.known.links:
            ends = [self._ground(end) for end in (link.start, link.end)]
            far = max(between(*ends), between(*ends[::-1]))
            saved += 2 * max(0, far - link.feet * (not self._rolls_fail))
        feet = self._planner.creature.teleport
        leaps = (Box.at(feet / SQUARE_FEET, feet / SQUARE_FEET, each) for each in (feet, -feet))
        return saved + float(max(between(Box.at(0, 0, 0), end) for end in leaps))

    def _ground(self, square: Square) -> Box:
        """The lowest that it can be there, at its full size or squeezed."""
        layout, cell = self._low.graph.layout, self._low.map.cell(square)
        places = map(layout.place, layout.nodes_in(cell))
        heights = [altitude for _, altitude, span in places if span < layout.span]
        heights.append(layout.altitude.item(cell) + self._sky.astride.item(cell))
        return Box.at(*square[:2], 0)._replace(altitudes=(min(heights), max(heights)))

    def _near(self, goal: Target) -> Box:
        """Where the journey can end."""
        me, map = self._planner.creature, self._low.known
        if isinstance(goal, Creature):
            squares = me.reach // SQUARE_FEET + me.span + goal.span - 1
            there = Box.at(*goal.squares[0][:2], height_of(map, goal))
            return there.widened(squares, SQUARE_FEET * squares)
        lands, ground = self._low.graph.layout.lands, self._ground(goal)
        if lands is not None and lands[map.cell(goal)] and not self._journey.aloft:
            return ground
        return ground._replace(altitudes=(ground.altitudes[0], ENDLESS))


def airspace(planner: Planner, journey: Journey, rolls_fail: bool = False) -> Airspace | None:
    """None unless it has a sky so great that it pays to use only a part."""
    if planner.sky is None or planner.sky.is_small or journey.midway:
        return None
    return Airspace(planner, journey, rolls_fail)


def _ranks_by_feet(route: Route) -> bool:
    """Whether it has none of what counts against a route before its feet do."""
    resorts = any(step.kind in (Kind.TELEPORT, Kind.DISENGAGE) for step in route.steps)
    return not (route.rolls or route.opportunity_attacks or resorts)


def _around(boxes: Box) -> Box:
    return Box._make((least.min().item(), most.max().item()) for least, most in boxes)
