"""Which of its goals a creature can get to soonest, and its policy for that one.

Within two turns of a goal that is exact best play. From further off, an enemy will have moved by
then, so it plays its best for a point two turns along the way, and that is far quicker to find.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from heapq import heappop, heappush
from math import ceil, inf, prod
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from gridsim.base.errors import LimitError
from gridsim.base.limits import MAX_WORK_FOR_A_PLAN, MAX_WORK_FOR_A_TURN
from gridsim.rounds.cast import Cast
from gridsim.rounds.goals import Goal, Need
from gridsim.rounds.mover import Mover
from gridsim.rounds.policies import Policies
from gridsim.rounds.scene import Body, Whereabouts
from gridsim.rounds.solving import Start
from gridsim.rounds.turns import TurnPolicy, Worth
from gridsim.rounds.ways import AHEAD, Ways
from gridsim.world.squares import SQUARE_FEET

_MOST_KEPT, _MOST_SQUARES_KEPT = 16_384, 16_000_000
_CROWD = 8  # other creatures
_THRONG = 6  # squares of detour, within which a creature in a crowd is likely to be in the way
_FEW_POSITIONS = 20_000  # in a plan that is quick enough to make again and again
# A far enemy is taken to be up to a sixth of the distance from where it is, or a third on foot.
_ASTRAY, _ASTRAY_ON_FOOT = 6, 3


class Choice(NamedTuple):
    """With no policy it stays where it is, and attacks from there."""

    policy: TurnPolicy | None = None
    goal: Goal | None = None  # the policy's
    targets: tuple[Body, ...] = ()  # of which it attacks the first that it then can
    no_way: bool = False
    behind: tuple[Body, ...] = ()  # allies who keep it from attacking, the last on its way first
    far: bool = False  # its goal is only a point on the way
    turns: float = 0  # the longest that any better way could take, for a flier that keeps low


class Actor(NamedTuple):
    """The creature whose turn it is."""

    who: int
    body: Body
    start: Start
    last: Choice  # what is left of its last turn's

    def policy_left_for(self, goal: Goal) -> TurnPolicy | None:
        """The rest of its last turn's, if that was for this goal and no door has opened since."""
        policy = self.last.policy
        same = policy and policy.mover is self.start.mover and self.last.goal == goal
        return policy if same and not self.last.far else None


class _Option(NamedTuple):
    """The best choice for one goal. One that is blocked has its worth on the bare terrain."""

    blocked: bool
    worth: Worth
    choice: Choice

    def loses_to(self, worth: Worth, blocked: bool = False) -> bool:
        return (blocked, worth) < (self.blocked, self.worth)

    @property
    def turns_to_beat(self) -> float:
        """The longest that any better way could take."""
        if self.worth.never:
            return inf
        turns = self.worth.turns
        turns = ceil(turns) if turns <= AHEAD else max(AHEAD, turns - 1)
        return turns + AHEAD if self.blocked else turns


_NO_WAY = _Option(True, Worth(never=1), Choice(no_way=True))


class Targets:
    def __init__(self, cast: Cast, policies: Policies) -> None:
        self._cast, self._policies = cast, policies
        self._plane, self._columns = prod(cast.map.shape), cast.map.shape[1]
        self._links = [
            cast.map.cell(at) for link in cast.map.links for at in (link.start, link.end)
        ]
        fields = min(_MOST_KEPT, _MOST_SQUARES_KEPT // cast.map.heights.size + 2)
        self._crow = lru_cache(_MOST_KEPT)(self._as_the_crow_flies)
        self._afoot = lru_cache(_MOST_KEPT)(self._over_the_ground)
        self._effort = lru_cache(2)(Mover.effort_from)
        self._ways = lru_cache(fields)(self._ways_to)
        self._estimate = lru_cache(_MOST_KEPT)(self._estimated)
        self._waypoint = lru_cache(_MOST_KEPT)(self._further_on)
        self._first = lru_cache(_MOST_KEPT)(self._first_plan)

    def soonest(
        self, actor: Actor, goals: Sequence[Goal], others: Sequence[Body], within: float = inf
    ) -> Choice:
        """Goals are tried in order of the least that they could take, up to `within` turns.

        That least is first as the crow flies, and is refined over the ground when its turn comes.
        """
        start, best = actor.start, _NO_WAY
        mover, me, spot = start.mover, actor.body, start.token.heading or start.token.spot
        queue = sorted((self._crow(mover, me, goal), False, n) for n, goal in enumerate(goals))
        near = [goals[number] for least, _, number in queue if least.turns <= AHEAD]
        if len(others) > _CROWD and len(near) > 1 and near[0].need is Need.STRIKE:
            if self._crow(mover, me, near[0]).turns <= within:
                best = self._in_a_crowd(start, me, near, others) or best
            del queue[: len(near)]

        while queue:
            least, refined, number = heappop(queue)
            if least.turns > within or not best.loses_to(least):
                break
            goal, far = goals[number], least.turns > AHEAD
            if not (refined or far or len(goals) == 1 or start.token.pending):
                heappush(queue, (max(least, self._afoot(start, goal)), True, number))
                continue
            bare = self._from_afar(actor, goal, others) if far else actor.policy_left_for(goal)
            if far and not bare:
                worth, like = self._estimate(mover, me, spot, goal)
                if like and best.loses_to(worth):
                    best = _Option(False, worth, Choice(goal=like, far=True))
                if like or not start.may_teleport:  # which the estimate leaves out
                    continue
            bare = bare or self._policies.best(start, goal, ())
            if bare and best.loses_to(bare.worth):
                option = _option(self._policies.best(start, goal, others, bare), bare, goal, [goal])
                if best.loses_to(option.worth, option.blocked):
                    best = option

        choice = best.choice._replace(turns=best.turns_to_beat)
        if not (choice.far and choice.goal):
            return choice
        goal = self._waypoint(mover, spot, choice.goal)
        return choice._replace(policy=self._policies.best(start.on_foot, goal, others), goal=goal)

    def apart(self, one: Body, other: Body) -> int:
        return self._apart(one.cell, one.span, other.cell, other.span)

    def nearest_first(self, me: Body, bodies: Iterable[Body]) -> list[tuple[int, Body]]:
        """Each with how many squares off it is. Equals keep their order."""
        found = [(self._apart(me.cell, me.span, body.cell, body.span), body) for body in bodies]
        return sorted(found, key=itemgetter(0))

    def _in_a_crowd(
        self, start: Start, me: Body, goals: Sequence[Goal], others: Sequence[Body]
    ) -> _Option | None:
        """Few scenes come twice there, so one search for all the goals beats one for each."""
        policies, nearest = self._policies, goals[0].target
        assert isinstance(nearest, Body)
        twin = start.mover.twin
        nodes = np.concatenate([policies.nodes(twin, each.need, each.target) for each in goals])
        goal = Goal(Need.STRIKE, frozenset(nodes.tolist()))

        def by_way_of(body: Body) -> int:
            return self.apart(body, me) + self.apart(body, nearest)

        most = by_way_of(me) + _THRONG
        among = tuple(sorted(body for body in others if by_way_of(body) <= most))
        policy = policies.best(start, goal, others, among=among)
        bare = policy if policy and not policy.blocked else policies.best(start, goal, ())
        return _option(policy, bare, goal, goals) if bare else None

    def _from_afar(self, actor: Actor, goal: Goal, others: Sequence[Body]) -> TurnPolicy | None:
        """The exact policy on the bare terrain, for a goal that stays put, if it can be had."""
        cast, start = self._cast, actor.start
        if cast.moves(goal.target):
            return None
        first, positions = self._first(actor.who, goal)
        if first and first.mover is start.mover and start.token == cast.tokens[actor.who]:
            bare: TurnPolicy | None = first
        else:
            bare = actor.policy_left_for(goal)
        if positions <= _FEW_POSITIONS:
            return bare or self._policies.best(start, goal, ())
        return bare if bare and not any(self._policies.in_the_way(bare, others)) else None

    def _first_plan(self, who: int, goal: Goal) -> tuple[TurnPolicy | None, float]:
        """From where it starts; and the positions that it took."""
        cast, solving = self._cast, self._policies.solving
        mover, work = cast.movers(frozenset())[who], MAX_WORK_FOR_A_TURN
        if cast.aims[who].place:  # all who have one share the greater limit
            work = max(work, MAX_WORK_FOR_A_PLAN // sum(bool(aim.place) for aim in cast.aims))
        start = Start(mover, cast.tokens[who], frozenset(), mover.creature.teleport > 0)
        try:
            policy = solving.policy(start, self._policies.objective(mover, goal), most_work=work)
        except LimitError:
            solving.simplifications += 1
            return None, inf
        return policy, solving.positions if policy else inf

    def _as_the_crow_flies(self, mover: Mover, me: Body, goal: Goal) -> Worth:
        """Or to the nearest link."""
        creature, need, target = mover.creature, goal.need, goal.target
        if isinstance(target, Body):
            feet = SQUARE_FEET * self.apart(me, target)
            feet -= max(creature.reach, creature.range * (need is Need.SHOOT))
        else:
            assert not isinstance(target, frozenset)
            feet = SQUARE_FEET * self._apart(me.cell, me.span, mover.map.cell(target), 1)
        for cell in self._links:
            feet = min(feet, SQUARE_FEET * (self._apart(me.cell, me.span, cell, 1) - 1))
        return _least(mover, feet - creature.teleport, need)

    def _over_the_ground(self, start: Start, goal: Goal) -> Worth:
        """With every roll passed. It says nothing past two turns, nor of one that can teleport."""
        mover = start.mover
        nodes = self._policies.nodes(mover.twin, goal.need, goal.target)
        if not len(nodes):
            return Worth(never=1)
        if start.may_teleport:
            return Worth()
        feet = float(self._effort(mover, start.token.spot, AHEAD)[nodes].min())
        least = feet + mover.attack_effort * (goal.need is not Need.BE)
        turns = ceil(min(least / mover.turn_effort, AHEAD))
        return Worth(turns=turns, legs=turns, effort=0 if mover.turns.in_actions else feet)

    def _estimated(
        self, mover: Mover, me: Body, spot: Whereabouts, goal: Goal
    ) -> tuple[Worth, Goal | None]:
        """The turns that it will take; and a goal much like this one, unless there is no way."""
        need, target = goal.need, goal.target
        anchor, feet = goal, 0
        if isinstance(target, Body):
            stand_in = self._stand_in(mover, me, target)
            anchor = Goal(need, stand_in)
            real, taken = (self._apart(me.cell, 1, each.cell, 1) for each in (target, stand_in))
            feet = SQUARE_FEET * (real - taken)
        ways = self._ways(mover.twin, anchor)
        if not ways or (effort := ways.effort.item(mover.node(spot))) == inf:
            return Worth(never=1), None
        effort += feet + mover.attack_effort * (need is not Need.BE)
        return Worth(turns=max(AHEAD + 1, effort / ways.turn), effort=effort), anchor

    def _stand_in(self, mover: Mover, me: Body, target: Body) -> Body:
        """The middle of a tile, if that is near enough: there are few to find the ways to."""
        apart, layout = self._apart(me.cell, 1, target.cell, 1), mover.alone.graph.layout
        widest = max(1, 2 * apart // _ASTRAY)
        side = 1 << (widest.bit_length() - 1)  # a power of two, so that tiles are few
        row, column = divmod(target.cell % self._plane, self._columns)
        rows, columns = mover.map.shape
        down = min(row // side * side + side // 2, rows - 1) - row
        across = min(column // side * side + side // 2, columns - 1) - column
        cell = target.cell + down * columns + across
        if layout.usable[cell] and self._apart(cell, 1, target.cell, 1) * _ASTRAY <= apart:
            middle = Body(mover.twin.figure, cell, layout.altitude.item(cell), 1)
            ways = self._ways(mover.twin, Goal(Need.STRIKE, middle))
            if ways and ways.effort[target.cell] * _ASTRAY_ON_FOOT <= SQUARE_FEET * apart:
                return middle
        return target

    def _ways_to(self, mover: Mover, goal: Goal) -> Ways | None:
        nodes = self._policies.nodes(mover.twin, goal.need, goal.target)
        return Ways(self._policies.solving.on_foot(mover), nodes) if len(nodes) else None

    def _further_on(self, mover: Mover, spot: Whereabouts, goal: Goal) -> Goal:
        ways = self._ways(mover.twin, goal)
        assert ways
        return Goal(Need.BE, frozenset({ways.waypoint(mover.node(spot))}))

    def _apart(self, cell: int, span: int, other: int, theirs: int) -> int:
        """Between the nearest squares of two blocks, seen from above."""
        row, column = divmod(cell % self._plane, self._columns)
        down, across = divmod(other % self._plane, self._columns)
        down, across = down - row, across - column
        return 1 + max(down - span, across - span, -down - theirs, -across - theirs)


def _option(
    policy: TurnPolicy | None, bare: TurnPolicy, goal: Goal, goals: Sequence[Goal]
) -> _Option:
    """`goal` stands for all the `goals`, and `bare` is the policy with no one in the way."""
    if policy is None:
        return _Option(True, bare.worth, Choice(goal=goal))
    targets = tuple(each.target for each in goals if isinstance(each.target, Body))
    worth = bare.worth if policy.blocked else policy.worth
    return _Option(policy.blocked, worth, Choice(policy, goal, targets))


def _least(mover: Mover, feet: float, need: Need) -> Worth:
    """The best that so many feet could be, at its top speed."""
    model, feet = mover.turns, max(0, feet)
    moves = ceil(feet / max(1, model.top_speed)) + (need is not Need.BE)
    turns = max(1, ceil(moves / (model.legs_a_turn * model.speeds)))
    return Worth(turns=turns, legs=moves if model.in_actions else turns, effort=feet)
