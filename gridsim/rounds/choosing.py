"""What a creature does with its turn, given its aim."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import product
from math import inf
from typing import NamedTuple

import numpy as np

from gridsim.base.arrays import greatest
from gridsim.base.words import listed
from gridsim.graph.provoking import Place
from gridsim.planning.paths import costs_from
from gridsim.rounds.aims import Intent
from gridsim.rounds.cast import Cast
from gridsim.rounds.goals import FiringPositions, Goal, Need, can_attack
from gridsim.rounds.mover import Mover
from gridsim.rounds.policies import Policies
from gridsim.rounds.scene import UPPER_AIR, Body, Scene, Token
from gridsim.rounds.solving import Start
from gridsim.rounds.targets import Actor, Choice, Targets
from gridsim.rounds.turns import TurnPolicy
from gridsim.world.squares import SQUARE_FEET, Square

_MOST_KEPT, _MOST_FIELDS = 16_384, 512
_LIKELY_NOW = 1.5  # turns on average, under which it is likelier than not to attack in this one
_BESIDE = 2  # squares

STAY = Choice()

Near = Sequence[tuple[int, Body]]  # nearest first, each with how many squares off it is


class Held(NamedTuple):
    """Where a creature is kept from attacking by its own side, and by whom."""

    cell: int
    by: tuple[int, ...]


class AttackMade(NamedTuple):
    whom: int
    body: Body
    ranged: bool


class Chooser:
    """It serves every run, and remembers what it works out."""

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

    def attack(self, scene: Scene, who: int, choice: Choice) -> AttackMade | None:
        """The one that it makes once it has got to its goal."""
        mover, me, bodies = self._cast.movers(scene.opened)[who], scene.bodies[who], scene.bodies
        near = self._targets.nearest_first(me, choice.targets)
        struck = self._in_reach(mover, me, near, ranged=False)
        target = (struck or choice.targets[0]).as_target
        shoots = (choice.goal is None or choice.goal.need is Need.SHOOT) and not target.linked
        if not (struck or shoots):
            return None
        whom = next(each for each in self._seen(scene, who) if bodies[each].as_target == target)
        return AttackMade(whom, bodies[whom], ranged=not struck)

    def held_up(self, me: Body, allies: Mapping[int, Body]) -> Held:
        """Behind those of these that it has ended beside; or else where the first one stands."""
        near = sorted((self._targets.apart(me, body), who) for who, body in allies.items())
        if beside := tuple(who for squares, who in near if squares <= _BESIDE):
            return Held(me.cell, beside)
        first = next(iter(allies))
        return Held(allies[first].cell, (first,))

    def entry(self, scene: Scene, who: int) -> Token | None:
        """Where a latecomer comes on: its own square, or else the nearest that is free."""
        cast, token = self._cast, self._cast.tokens[who]
        mover, cell = cast.movers(scene.opened)[who], token.spot.cell % self._plane
        others = scene.others(who)
        if not any(cell in self._policies.around(mover.figure, body).filled for body in others):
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

    def _choice(self, scene: Scene, who: int, last: Choice) -> Choice:
        cast, token, me = self._cast, scene.tokens[who], scene.bodies[who]
        aim, mover, near = cast.aims[who], cast.movers(scene.opened)[who], self._near(scene, who)
        fights = aim.intent is Intent.ATTACK
        closes_in = cast.creatures[who].melee and not aim.holds
        shoots = fights and mover.creature.range > 0 and not closes_in

        # Whom it can attack from where it is.
        target = to_strike = None
        if token.is_settled:
            target = to_strike = self._in_reach(mover, me, near, ranged=False)
            if shoots and not to_strike:
                target = self._in_reach(mover, me, near, ranged=True)
        gets_up = fights and token.prone
        if aim.holds or not (near or aim.place) or (to_strike and not gets_up):
            return Choice(targets=(target,)) if target else STAY

        may_teleport = mover.creature.teleport > 0 and not token.teleported
        start, others = Start(mover, token, scene.jammed, may_teleport), scene.others(who)
        if target:
            choice = Choice(self._getting_up(start, others) if gets_up else None, targets=(target,))
            return choice if to_strike else self._into_cover(start, choice, others)

        actor = Actor(who, me, start, last)
        if shoots:
            choice = self._against(actor, _goals(Need.SHOOT, near), others)
            return self._into_cover(start, choice, others) if _is_now(choice) else choice
        if fights:
            return self._closing_in(actor, near, others)
        goals = [Goal(Need.BE, aim.place)] if aim.place else _goals(Need.BE, near)
        choice = self._targets.soonest(actor, goals, others)
        flees = aim.intent is Intent.FLEE
        return self._out_of_reach(scene, start, choice, others) if flees else choice

    def _getting_up(self, start: Start, others: Sequence[Body]) -> TurnPolicy | None:
        """To attack from where it lies."""
        here = frozenset({start.mover.node(start.token.spot)})
        return self._policies.best(start, Goal(Need.STRIKE, here), others)

    def _closing_in(self, actor: Actor, near: Near, others: Sequence[Body]) -> Choice:
        """For a blow. One with a range shoots instead if it is blocked, or has no way to."""
        closing = self._against(actor, _goals(Need.STRIKE, near), others)
        if not actor.start.mover.creature.range or (closing.policy and not closing.policy.blocked):
            return closing
        shooting = self._against(actor, _goals(Need.SHOOT, near), others)
        if _is_now(shooting) or closing.no_way:
            return shooting._replace(turns=max(shooting.turns, closing.turns))
        return closing

    def _needs_upper_air(self, scene: Scene, who: int, choice: Choice) -> bool:
        mover = self._cast.movers(scene.opened)[who]
        if not (mover.keeps_low and choice.turns):
            return False
        me, place = scene.bodies[who], self._cast.aims[who].place
        goals = [place] if place else [body for _, body in self._near(scene, who)]
        return any(self._gains(mover, me, goal, choice.turns) for goal in goals)

    def _gains_by_height(self, mover: Mover, me: Body, goal: Body | Square, turns: float) -> bool:
        there = self._cast.standing(goal, mover.knows) if isinstance(goal, Body) else goal
        return mover.may_gain_by_height(me, there, turns)

    def _into_cover(self, start: Start, choice: Choice, others: Sequence[Body]) -> Choice:
        """Where it can get there and shoot in this turn, with no roll, harm or attack to fear."""
        if nodes := self._cover(start.mover.twin, start.token, choice.targets[0].as_target):
            policy = self._policies.best(
                start.on_foot, Goal(Need.SHOOT, nodes, most_turns=1), others
            )
            if policy and policy.is_safe:
                return Choice(policy, targets=choice.targets)
        return choice

    def _covered_nodes(self, mover: Mover, token: Token, target: Body) -> frozenset[int]:
        """There are none if it is in cover already."""
        near = self._in_a_turn(mover, token, attacks=True)
        nodes = frozenset(self._cover_from(mover.peer, target).among(mover, near))
        here = token.is_settled and mover.node(token.spot) in nodes
        return frozenset() if here else nodes

    def _new_cover(self, mover: Mover, target: Body) -> FiringPositions:
        return FiringPositions(self._cast.standing(target, mover.knows))

    def _out_of_reach(
        self, scene: Scene, start: Start, choice: Choice, others: Sequence[Body]
    ) -> Choice:
        """Of where its enemies can get to, or failing that of where they are."""
        cast, plain = self._cast, choice.policy
        if not (plain and choice.goal) or plain.blocked:
            return choice
        hoped = plain.played(lambda: 0.0, cast.features, cast.map)  # with the best of every roll
        if hoped.done or not hoped.body:
            return choice
        movers, span = cast.movers(scene.opened), start.mover.creature.span
        chasers = [
            (movers[who], scene.tokens[who])
            for who, body in scene.bodies.items()
            if cast.aims[who].intent is Intent.CATCH and not body.linked
        ]
        for moving in (True, False):
            dangers = (self._danger(span, enemy, token, moving) for enemy, token in chasers)
            shunned = frozenset[int]().union(*dangers)
            if hoped.body.cell % self._plane not in shunned:
                break
            wary = self._policies.best(start, choice.goal, others, shunned=shunned)
            if wary and wary.worth.is_as_soon_as(plain.worth):
                return Choice(wary, far=choice.far, turns=choice.turns)
        return choice

    def _cells_in_danger(
        self, span: int, enemy: Mover, token: Token, moving: bool
    ) -> frozenset[int]:
        """Seen from above, where one so wide is within the enemy's reach, now or after a move."""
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
        if choice.no_way or _is_now(choice):
            return choice
        cast, policy = self._cast, choice.policy
        is_enemy = cast.creatures[actor.who].opposes
        enemies = [body for body in others if is_enemy(cast.figures[body.figure])]
        stuck = policy is None or (policy.blocked and not policy.worth.turns)
        without_allies = self._targets.soonest(actor, goals, enemies, inf if stuck else 1)
        free = without_allies.policy
        if not free or free.blocked or not (stuck or _is_now(without_allies)):
            return choice
        allies = [body for body in others if body not in enemies]
        there = actor.body._replace(cell=cast.map.cell(free.destination))
        ranked = self._targets.nearest_first(there, self._policies.in_the_way(free, allies))
        return choice._replace(behind=tuple(body for _, body in ranked))

    def _seen(self, scene: Scene, who: int) -> list[int]:
        """Those of its targets that are on the map, and that it knows to be."""
        cast, bodies = self._cast, scene.bodies
        aim = cast.aims[who]
        singled_out = cast.creatures[who].attack and len(aim.targets) == 1
        unaware = aim.intent is Intent.ATTACK and not (cast.knows[who] or singled_out)
        hidden = scene.hidden if unaware else ()
        return [each for each in aim.targets if each in bodies and each not in hidden]

    def _near(self, scene: Scene, who: int) -> Near:
        seen = [scene.bodies[each] for each in self._seen(scene, who)]
        return self._targets.nearest_first(scene.bodies[who], seen)

    def _in_reach(self, mover: Mover, me: Body, near: Near, ranged: bool) -> Body | None:
        """The nearest that it can attack from where it is."""
        most = (mover.creature.range if ranged else mover.creature.reach) // SQUARE_FEET
        attacker = mover.peer if ranged else mover.twin
        for apart, body in near:
            if apart > most:
                break
            if self._attacks(attacker, me.place, body.as_target, ranged):
                return body
        return None

    def _can_attack(self, mover: Mover, place: Place, body: Body, ranged: bool) -> bool:
        target = self._cast.standing(body, mover.knows)
        return not body.linked and can_attack(mover, place, target, ranged)


def _goals(need: Need, near: Near) -> list[Goal]:
    return [Goal(need, body.as_target) for _, body in near]


def _is_now(choice: Choice) -> bool:
    """Whether it is likelier than not to get to its goal in this turn."""
    policy = choice.policy
    if not policy or policy.blocked or choice.far:
        return False
    return policy.worth.turns < _LIKELY_NOW * (1 - policy.worth.never)
