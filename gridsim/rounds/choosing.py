"""What a creature does with its turn, given its aim."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import product
from math import inf
from typing import Any, NamedTuple

import numpy as np

from gridsim.base.arrays import greatest
from gridsim.base.words import listed
from gridsim.planning.paths import costs_from
from gridsim.rounds.aims import Intent
from gridsim.rounds.cast import Cast
from gridsim.rounds.goals import FiringPositions, Goal, Need, can_attack
from gridsim.rounds.mover import Mover
from gridsim.rounds.policies import Policies
from gridsim.rounds.scene import UPPER_AIR, Body, Scene, Token
from gridsim.rounds.solving import Start
from gridsim.rounds.targets import Actor, Choice, Targets
from gridsim.world.squares import SQUARE_FEET, Square

_MOST_KEPT, _MOST_FIELDS = 16_384, 512
_LIKELY_NOW = 1.5  # turns on average, under which it is likelier than not to attack in this one
_BESIDE = 2  # squares

STAY = Choice()


class Held(NamedTuple):
    """Where a creature is kept from attacking by its own side, and by whom."""

    cell: int
    by: tuple[int, ...]


class Attack(NamedTuple):
    whom: int
    body: Body
    ranged: bool


class Chooser:
    def __init__(self, cast: Cast) -> None:
        self._cast, self._policies = cast, Policies(cast)
        self._targets, self._plane = Targets(cast, self._policies), cast.map.heights[0].size
        self._attacks = lru_cache(_MOST_KEPT)(self._can_attack)
        self._cover = lru_cache(_MOST_KEPT)(self._covered_nodes)
        self._cover_from = lru_cache(_MOST_FIELDS)(self._new_cover)
        self._in_a_turn = lru_cache(_MOST_FIELDS)(Mover.within_a_turn)
        self._gains = lru_cache(_MOST_KEPT)(self._gains_by_height)
        self._danger = lru_cache(_MOST_FIELDS)(self._cells_in_danger)
        self._simplified: set[int] = set()  # those for whom best play was too much work

    def choice(self, scene: Scene, who: int, last: Choice) -> Choice:
        """`last` is what is left of its last turn's. A flier that needs the upper air opens it."""
        solving = self._policies.solving
        simplifications = solving.simplifications
        choice = self._choice(scene, who, last)
        if self._needs_upper_air(scene, who, choice):
            scene.opened |= {UPPER_AIR}
            choice = self._choice(scene, who, STAY)
        if solving.simplifications > simplifications or (choice.policy and choice.policy.simpler):
            self._simplified.add(who)
        return choice

    def _needs_upper_air(self, scene: Scene, who: int, choice: Choice) -> bool:
        mover = self._cast.movers(scene.opened)[who]
        if not (mover.keeps_low and choice.turns):
            return False
        me, place = scene.bodies[who], self._cast.aims[who].place
        goals = [place] if place else [body for _, body in self._near(scene, who)]
        return any(self._gains(mover, me, goal, choice.turns) for goal in goals)

    def _gains_by_height(self, mover: Mover, me: Body, goal: Body | Square, turns: float) -> bool:
        knows = mover.planner.secret_doors
        there = self._cast.standing(goal, knows) if isinstance(goal, Body) else goal
        return mover.may_gain_by_height(me, there, turns)

    def _choice(self, scene: Scene, who: int, last: Choice) -> Choice:
        cast, token, me = self._cast, scene.tokens[who], scene.bodies[who]
        aim, mover, near = cast.aims[who], cast.movers(scene.opened)[who], self._near(scene, who)
        fights = aim.intent is Intent.ATTACK
        shoots = (
            fights and mover.creature.range > 0 and (aim.holds or not cast.creatures[who].melee)
        )
        blow = self._in_reach(mover, me, near, ranged=False) if token.is_settled else None
        target = blow or (
            self._in_reach(mover, me, near, True) if token.is_settled and shoots else None
        )
        if aim.holds or not (near or aim.place) or (blow and not (fights and token.prone)):
            return Choice(targets=(target,)) if target else STAY

        start = Start(
            mover, token, scene.jammed, mover.creature.teleport > 0 and not token.teleported
        )
        others = [body for each, body in scene.bodies.items() if each != who and not body.linked]
        actor = Actor(who, me, start, last)
        if target:
            here = Goal(Need.STRIKE, frozenset({mover.node(token.spot)})) if token.prone else None
            choice = Choice(here and self._policies.best(start, here, others), targets=(target,))
            return choice if blow else self._into_cover(start, choice, others)
        if not fights:
            goals = [Goal(Need.BE, aim.place)] if aim.place else _goals(Need.BE, near)
            choice = self._targets.soonest(actor, goals, others)
            flees = aim.intent is Intent.FLEE
            return self._out_of_reach(scene, start, choice, others) if flees else choice
        closing = None if shoots else self._against(actor, _goals(Need.STRIKE, near), others)
        if closing and not (
            mover.creature.range and (not closing.policy or closing.policy.blocked)
        ):
            return closing
        choice = self._against(actor, _goals(Need.SHOOT, near), others)
        if closing:
            choice = choice._replace(turns=max(choice.turns, closing.turns))
        if _is_now(choice):
            return self._into_cover(start, choice, others) if shoots else choice
        return closing if closing and not closing.no_way else choice

    def attack(self, scene: Scene, who: int, choice: Choice) -> Attack | None:
        """The one that it makes once it has got to its goal."""
        mover, me, targets = self._cast.movers(scene.opened)[who], scene.bodies[who], choice.targets
        struck = self._in_reach(mover, me, self._targets.nearest_first(me, targets), ranged=False)
        shoots = (choice.goal is None or choice.goal.need is Need.SHOOT) and not targets[0].linked
        if not (struck or shoots):
            return None
        place, bodies = (struck or targets[0])[:-1], scene.bodies  # it may have reacted since
        whom = next(n for n in self._seen(scene, who) if bodies[n][:-1] == place)
        return Attack(whom, bodies[whom], not struck)

    def held_up(self, me: Body, allies: Mapping[int, Body]) -> Held:
        """Behind those of these that it has ended beside; or else where the first one stands."""
        near = sorted((self._targets.apart(me, body), who) for who, body in allies.items())
        beside, first = (
            tuple(who for squares, who in near if squares <= _BESIDE),
            next(iter(allies)),
        )
        return Held(me.cell, beside) if beside else Held(allies[first].cell, (first,))

    def entry(self, scene: Scene, who: int) -> Token | None:
        """Where a latecomer comes on: its own square, or else the nearest that is free."""
        cast, token = self._cast, self._cast.tokens[who]
        mover, cell = cast.movers(scene.opened)[who], token.spot.cell % self._plane
        others = [body for body in scene.bodies.values() if not body.linked]
        if not any(cell in self._policies.around(mover.figure, body)[0] for body in others):
            return token
        graph = mover.graph([cast.standing(body, cast.knows[who]) for body in others])
        if graph.can_stop(np.array([mover.node(token.spot)]))[0]:
            return token
        creature = cast.creatures[who]
        feet = costs_from(mover.planner_of(creature), creature.squares[0]).ravel()
        feet = np.where(graph.can_stop(np.arange(len(feet))), feet, inf)
        return token._replace(spot=mover.spot(int(feet.argmin()))) if feet.min() < inf else None

    @property
    def searches(self) -> int:
        return self._policies.solving.searches

    def notes(self) -> tuple[str, ...]:
        if not self._simplified:
            return ()
        names = listed(self._cast.creatures[who].name for who in sorted(self._simplified))
        return (f"Best play was past the limit on work for {names}, so a simpler way stood in.",)

    def _into_cover(self, start: Start, choice: Choice, others: Sequence[Body]) -> Choice:
        """Where it can get there and shoot in this turn, with no roll, harm or attack to fear."""
        if nodes := self._cover(start.mover.twin, start.token, _as_target(choice.targets[0])):
            policy = self._policies.best(start.on_foot, Goal(Need.SHOOT, nodes, 1), others)
            if policy and policy.is_safe:
                return Choice(policy, targets=choice.targets)
        return choice

    def _covered_nodes(self, mover: Mover, token: Token, target: Body) -> frozenset[int]:
        """None if it is in cover already."""
        near = self._in_a_turn(mover, token, attacks=True)
        nodes = frozenset(self._cover_from(mover.peer, target).among(mover, near))
        here = token.is_settled and mover.node(token.spot) in nodes
        return frozenset() if here else nodes

    def _new_cover(self, mover: Mover, target: Body) -> FiringPositions:
        return FiringPositions(self._cast.standing(target, mover.planner.secret_doors))

    def _out_of_reach(
        self, scene: Scene, start: Start, choice: Choice, others: Sequence[Body]
    ) -> Choice:
        """Of where its enemies can get to, or failing that of where they are."""
        cast, plain = self._cast, choice.policy
        if not (plain and choice.goal) or plain.blocked:
            return choice
        hoped = plain.played(lambda: 0.0, cast.features, cast.map)
        chasing = (who for who in scene.bodies if cast.aims[who].intent is Intent.CATCH)
        enemies = [who for who in chasing if not scene.bodies[who].linked]
        movers = cast.movers(scene.opened)
        for moving in (True, False) if hoped.body and not hoped.done else ():
            shunned = frozenset[int]().union(
                *(
                    self._danger(
                        start.mover.creature.span, movers[each], scene.tokens[each], moving
                    )
                    for each in enemies
                )
            )
            if hoped.body and hoped.body.cell % self._plane not in shunned:
                break
            wary = self._policies.best(start, choice.goal, others, shunned=shunned)
            if wary and (wary.worth.never, wary.worth.turns) <= (
                plain.worth.never,
                plain.worth.turns,
            ):
                return Choice(wary, far=choice.far, turns=choice.turns)
        return choice

    def _cells_in_danger(
        self, span: int, enemy: Mover, token: Token, moving: bool
    ) -> frozenset[int]:
        """Seen from above, where it would be within the enemy's reach, now or after a move."""
        cast, layout = self._cast, enemy.alone.graph.layout
        cells = np.array([enemy.body(token).cell])
        if moving and not cast.aims[enemy.figure].stays:
            cells = layout.cell_of(enemy.within_a_turn(token, attacks=False))
        there = np.zeros(cast.map.shape, bool)
        there.flat[cells % self._plane] = True
        reach = enemy.creature.reach // SQUARE_FEET
        apart = range(1 - reach - layout.span, reach + span)
        return frozenset(np.flatnonzero(greatest(there, product(apart, repeat=2))).tolist())

    def _against(self, actor: Actor, goals: Sequence[Goal], others: Sequence[Body]) -> Choice:
        """Its soonest target; and any allies but for whom it would attack, or get nearer."""
        choice = self._targets.soonest(actor, goals, others)
        policy, creatures = choice.policy, self._cast.creatures
        if choice.no_way or _is_now(choice):
            return choice
        enemies = [body for body in others if creatures[body.figure].opposes(creatures[actor.who])]
        stuck = policy is None or (policy.blocked and not policy.worth.turns)
        free = self._targets.soonest(actor, goals, enemies, inf if stuck else 1)
        if free.policy and not free.policy.blocked and (stuck or _is_now(free)):
            allies = [body for body in others if body not in enemies]
            end = free.policy.policy.square(free.policy.policy.line(free.policy.first)[-1])
            there = actor.body._replace(cell=self._cast.map.cell(end))
            ranked = self._targets.nearest_first(
                there, self._policies.in_the_way(free.policy, allies)
            )
            return choice._replace(behind=tuple(body for _, body in ranked))
        return choice

    def _seen(self, scene: Scene, who: int) -> list[int]:
        """Those of its targets that are on the map, and that it knows to be."""
        cast, bodies = self._cast, scene.bodies
        aim = cast.aims[who]
        singled_out = cast.creatures[who].attack and len(aim.targets) == 1
        unaware = aim.intent is Intent.ATTACK and not (cast.knows[who] or singled_out)
        hidden = scene.hidden if unaware else ()
        return [each for each in aim.targets if each in bodies and each not in hidden]

    def _near(self, scene: Scene, who: int) -> list[tuple[int, Body]]:
        bodies = scene.bodies
        return self._targets.nearest_first(
            bodies[who], map(bodies.__getitem__, self._seen(scene, who))
        )

    def _in_reach(
        self, mover: Mover, me: Body, near: Sequence[tuple[int, Body]], ranged: bool
    ) -> Body | None:
        most = (mover.creature.range if ranged else mover.creature.reach) // SQUARE_FEET
        for apart, body in near:
            if apart > most:
                break
            if self._attacks(mover.peer if ranged else mover.twin, me[1:4], body[:5], ranged):
                return body
        return None

    def _can_attack(
        self, mover: Mover, place: tuple[int, int, int], whom: tuple[Any, ...], ranged: bool
    ) -> bool:
        me, other = Body(mover.figure, *place), Body(*whom)
        target = self._cast.standing(other, mover.planner.secret_doors)
        return not other.linked and can_attack(mover, me, target, ranged)


def _goals(need: Need, near: Sequence[tuple[int, Body]]) -> list[Goal]:
    return [Goal(need, _as_target(body)) for _, body in near]


def _as_target(body: Body) -> Body:
    return body if body.reacts else body._replace(reacts=True)


def _is_now(choice: Choice) -> bool:
    """Whether it is likelier than not to get to its goal in this turn."""
    policy = choice.policy
    soon = (
        policy
        and not policy.blocked
        and policy.worth.turns < _LIKELY_NOW * (1 - policy.worth.never)
    )
    return bool(soon and not choice.far)
