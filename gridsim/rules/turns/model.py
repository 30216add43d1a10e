"""What a turn allows: the states that it passes through, and the moves between them.

A leg is the span in which spare feet are lost: a turn, or one action of a turn.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from itertools import permutations
from math import inf
from typing import NamedTuple

from gridsim.base.errors import QueryError
from gridsim.rules.costing.abilities import (
    climb_feet,
    skill_check,
    slowed,
    standing_feet,
    standing_speed,
    swim_feet,
    top_speed,
)
from gridsim.rules.costing.moves import (
    ATTACK,
    DISENGAGE,
    END_LEG,
    PASS_WAYPOINT,
    PAUSE,
    STAND,
    Gait,
    Kind,
    Move,
    Way,
)
from gridsim.rules.dice.checks import Check, Purpose
from gridsim.rules.sets.schema import RuleSet
from gridsim.world.creature import Creature
from gridsim.world.geometry import dear_diagonals

_MOST_PENALTIES = 2  # it grows for a turn's second and third attacks, and no further


class State(NamedTuple):
    """All that the rules remember between two moves, besides the feet spent."""

    prone: bool = False
    moving: bool = False  # False between legs
    odd: bool = False  # the next diagonal costs extra
    stretch: tuple[Check, ...] = ()  # passed already, for the ground underfoot

    # Where a turn is a pool of feet.
    dashes: int = 0
    rushed: int = 0  # squares of this descent
    careful: bool = False  # this descent may not be rushed any more
    opened: bool = False  # the turn's free door is used
    acted: bool = False  # the action went on something other than a Dash...
    bonus: bool = False  # ...and so did the bonus action
    disengaged: bool = False

    # Where a turn is a number of actions.
    action: int = 0  # those finished in this turn
    doing: tuple[Gait, float] | None = None  # this action's gait and speed
    further: float = 0  # feet that a critical success has added to this action
    tumbled: bool = False
    paused: bool = False  # in an ally's square, which the next action must move out of
    attacks: int = 0  # doors forced in this turn, as far as the penalty grows


class Transition(NamedTuple):
    """One way to make a move from a state."""

    state: State
    way: Way | None = None
    feet: float = 0
    limit: float = inf  # the feet spent in the leg, these included, must be at most this...
    beyond: float = -1  # ...and more than this, or else a Dash would be needless
    legs: int = 0  # finished before the feet are spent
    closing: tuple[Check, ...] = ()  # for the descent that ended with the last move
    checks: tuple[Check, ...] = ()

    @property
    def provokes(self) -> bool:
        """Whether it does, along an edge that can."""
        return bool(self.way and self.way.gait is not Gait.STEP and not self.state.disengaged)


def diagonal_extra(odd: bool, move: Move) -> tuple[int, bool]:
    """The feet that every second diagonal adds to this move, and the count after it."""
    count = odd + move.diagonals
    return dear_diagonals(count) * move.slant, count % 2 == 1


def ways_open(move: Move, prone: bool) -> Iterator[Way]:
    """A prone creature must crawl, and no other has reason to."""
    either = Gait.TELEPORT, Gait.DOOR
    return (way for way in move.ways if (way.gait is Gait.CRAWL) == prone or way.gait in either)


class Turns(ABC):
    """The rules of one creature's turns."""

    in_actions: bool  # whether a turn is a number of actions, each at one gait and speed
    legs_a_turn: int
    speeds: int  # how many times its speed a leg allows

    def __init__(self, rules: RuleSet, creature: Creature) -> None:
        self.rules = rules
        self.creature = slowed(rules, creature)
        self.start = State(prone=creature.prone)
        self.top_speed = top_speed(self.creature)

    def transitions(self, state: State, move: Move) -> Iterator[Transition]:
        """Every way to make one piece of a move."""
        if move == PASS_WAYPOINT:
            yield Transition(state)
        elif move == END_LEG:
            yield from self._end_leg(state)
        elif move == ATTACK:
            if self._can_act(state):
                # It cannot have gone further and kept its action. Saying so tightens the bounds.
                limit = inf if self.in_actions else self.top_speed * (1 + self.creature.bonus_dash)
                yield Transition(state._replace(moving=True), limit=limit)
        elif move == PAUSE:
            yield from self._pause(state)
        elif move == DISENGAGE:
            yield from self._disengage(state)
        elif move.kind is Kind.TELEPORT:
            yield from self._teleport(state, move)
        elif move == STAND:
            if state.prone and (feet := standing_feet(self.rules, self.creature)) is not None:
                speed = standing_speed(self.rules, self.creature)
                yield from self._stand(state, Way(Gait.STAND, feet, speed, "standing up"))
        else:
            for way in ways_open(move, state.prone):
                yield from self._take(state, move, way)

    def owed(self, state: State) -> tuple[Check, ...]:
        """The check that ends the descent under way, if it has been rushed."""
        if not state.rushed:
            return ()
        dc = state.rushed * self.rules.rush.dc_per_square
        return (skill_check(self.rules, self.creature, Purpose.RUSH, dc),)

    def most_squares(self, ways: Sequence[Way], spent: float = 0) -> int:
        """The most steps in one leg. One count of feet spent runs through every way used."""

        def in_order(order: tuple[Way, ...]) -> int:
            squares, feet = 0, spent
            for way in order:
                more = max(0, int((way.speed * self.speeds - feet) // way.feet))
                squares, feet = squares + more, feet + more * way.feet
            return squares

        return max(map(in_order, permutations(ways)))

    def attack_penalty(self, attacks_before: int, free_hand: bool = False) -> int:
        """What is added to an attack that follows so many in its turn."""
        return 0

    def further(self, check: Check) -> float:
        """The feet that a critical success adds to the leg."""
        return 0

    @abstractmethod
    def held(self, state: State, taken: Transition) -> Transition:
        """What is left of a move whose door stays shut."""

    @abstractmethod
    def stalled(self, state: State, taken: Transition) -> Transition:
        """What is left of a move that gets nowhere, and loses the rest of its leg."""

    def is_second_best(self, way: Way | None) -> bool:
        """Of equal routes, a flier takes one that keeps to its faster gait, or to its feet."""
        if way is None or not self.creature.fly_speed:
            return False
        return (way.gait is Gait.FLY) != (self.creature.fly_speed > self.creature.speed)

    def covers(self, one: State, other: State) -> bool:
        """Whether all that can be done from the other state can be done as well from this one."""
        return (
            one.prone <= other.prone
            and one.moving <= other.moving
            and all(check in one.stretch for check in other.stretch)
        )

    @staticmethod
    def _entered(state: State, move: Move, way: Way) -> Transition:
        """What a move does under any rules."""
        extra, odd = diagonal_extra(state.odd, move)
        fresh = (check for check in way.stretch if check not in state.stretch)
        checks = (*([move.force] if move.force else []), *move.rolls, *fresh)
        prone = state.prone or move.fells
        state = state._replace(prone=prone, moving=True, odd=odd, stretch=way.stretch, paused=False)
        return Transition(state, way, way.feet + extra, checks=checks)

    def _pause(self, state: State) -> Iterator[Transition]:
        return iter(())

    def _disengage(self, state: State) -> Iterator[Transition]:
        return iter(())

    @abstractmethod
    def _teleport(self, state: State, move: Move) -> Iterator[Transition]: ...

    @abstractmethod
    def _can_act(self, state: State) -> bool: ...

    @abstractmethod
    def _take(self, state: State, move: Move, way: Way) -> Iterator[Transition]: ...

    @abstractmethod
    def _stand(self, state: State, way: Way) -> Iterator[Transition]: ...

    @abstractmethod
    def _end_leg(self, state: State) -> Iterator[Transition]: ...


class PoolTurns(Turns):
    """Fifth edition: a turn is a pool of feet, which a Dash fills again."""

    in_actions = False
    legs_a_turn = 1

    def __init__(self, rules: RuleSet, creature: Creature, dash: bool, disengage: bool) -> None:
        super().__init__(rules, creature)
        self._may_dash, self._may_disengage = dash, disengage
        self.speeds = 1 + dash + creature.bonus_dash

    def covers(self, one: State, other: State) -> bool:
        # Where some diagonals are doubled, an even count may put the dear one on one of those.
        doubled = self.rules.steps.difficult_diagonals == "doubled"
        return (
            (one.odd == other.odd if doubled else one.odd <= other.odd)
            and one.dashes <= other.dashes
            and one.rushed <= other.rushed
            and one.careful <= other.careful
            and one.opened <= other.opened
            and one.acted <= other.acted
            and one.bonus <= other.bonus
            and one.disengaged >= other.disengaged
            and super().covers(one, other)
        )

    def held(self, state: State, taken: Transition) -> Transition:
        rushed = 0 if taken.closing else state.rushed
        return Transition(state._replace(moving=True, acted=True, rushed=rushed))

    def stalled(self, state: State, taken: Transition) -> Transition:
        return Transition(State(prone=state.prone), legs=1)

    def _can_act(self, state: State) -> bool:
        return not state.acted and state.dashes <= self._most_dashes(state._replace(acted=True))

    def _has_bonus(self, state: State) -> bool:
        return not state.bonus and state.dashes <= self._most_dashes(state._replace(bonus=True))

    def _most_dashes(self, state: State) -> int:
        """Which of the two a Dash took is left open, until one is wanted for something else."""
        return (self.creature.bonus_dash and not state.bonus) + (self._may_dash and not state.acted)

    def _disengage(self, state: State) -> Iterator[Transition]:
        if self._may_disengage and not state.disengaged:
            after, way = (
                state._replace(moving=True, disengaged=True),
                Way(Gait.DISENGAGE, 0, inf, ""),
            )
            if self.creature.bonus_disengage and self._has_bonus(state):
                yield Transition(after._replace(bonus=True), way._replace(why="bonus action"))
            if self._can_act(state):
                yield Transition(after._replace(acted=True), way._replace(why="action"))

    def _teleport(self, state: State, move: Move) -> Iterator[Transition]:
        if self._has_bonus(state):
            after = state._replace(bonus=True, rushed=0, careful=False)
            yield self._entered(after, move, move.ways[0])._replace(closing=self.owed(state))

    def _take(self, state: State, move: Move, way: Way) -> Iterator[Transition]:
        if move.door:
            if move.door.state == "closed" and not state.opened:
                state = state._replace(opened=True)
            elif self._can_act(state):
                state = state._replace(acted=True)
            else:
                return
        rushing, descending = way.gait is Gait.RUSH, move.kind is Kind.DOWNHILL
        all_or_none = descending and self.rules.rush.allowed and not self.rules.rush.partly
        if all_or_none and (state.careful if rushing else state.rushed):
            return
        taken = self._entered(state, move, way)
        after = taken.state._replace(
            rushed=state.rushed + rushing if descending else 0, careful=all_or_none and not rushing
        )
        closing = () if descending else self.owed(state)
        yield from self._with_dashes(taken._replace(state=after, closing=closing), way.speed)

    def _stand(self, state: State, way: Way) -> Iterator[Transition]:
        upright = state._replace(prone=False, moving=True)
        return self._with_dashes(Transition(upright, way, way.feet), way.speed)

    def _end_leg(self, state: State) -> Iterator[Transition]:
        if state.moving:
            yield Transition(State(prone=state.prone), legs=1, closing=self.owed(state))

    def _with_dashes(self, taken: Transition, speed: float) -> Iterator[Transition]:
        state = taken.state
        yield taken._replace(limit=speed * (1 + state.dashes))
        for dashes in range(state.dashes + 1, self._most_dashes(state) + 1):
            dashed = state._replace(dashes=dashes)
            yield taken._replace(state=dashed, beyond=speed * dashes, limit=speed * (1 + dashes))


class ActionTurns(Turns):
    """Pathfinder: a turn is a number of actions, each of one kind of movement."""

    in_actions = True
    speeds = 1

    def __init__(self, rules: RuleSet, creature: Creature) -> None:
        super().__init__(rules, creature)
        self.legs_a_turn = rules.turn.actions

    def covers(self, one: State, other: State) -> bool:
        # An even count is not always better: it may push the dear diagonal into a fuller action.
        return (
            (one.action, one.odd) == (other.action, other.odd)
            and one.doing in (None, other.doing)
            and one.further >= other.further
            and one.paused <= other.paused
            and one.tumbled <= other.tumbled
            and one.attacks <= other.attacks
            and super().covers(one, other)
        )

    def attack_penalty(self, attacks_before: int, free_hand: bool = False) -> int:
        actions = self.rules.actions
        each = actions.free_hand_penalty if free_hand else actions.attack_penalty
        return -each * min(attacks_before, _MOST_PENALTIES)

    def further(self, check: Check) -> float:
        speed = self.creature.speed
        if check.purpose is Purpose.BALANCE:
            return speed  # at full Speed, where a plain success pays double
        progress = climb_feet if check.purpose is Purpose.CLIMB else swim_feet
        success, critical = progress(self.rules, speed)
        return critical - success

    def held(self, state: State, taken: Transition) -> Transition:
        return Transition(self._next_action(self._after_attack(state)), legs=1)

    def stalled(self, state: State, taken: Transition) -> Transition:
        same_turn = not taken.legs or taken.state.action > 0
        before = taken.state._replace(prone=state.prone, odd=state.odd and same_turn)
        return Transition(self._next_action(before), legs=taken.legs + 1)

    @staticmethod
    def _after_attack(state: State) -> State:
        return state._replace(attacks=min(state.attacks + 1, _MOST_PENALTIES))

    def _can_act(self, state: State) -> bool:
        return not (state.moving or state.paused)

    def _pause(self, state: State) -> Iterator[Transition]:
        if state.moving and state.action + 1 < self.legs_a_turn:
            yield Transition(self._next_action(state)._replace(paused=True), legs=1)

    def _teleport(self, state: State, move: Move) -> Iterator[Transition]:
        if not state.moving and state.action + 1 < self.legs_a_turn:  # it takes two actions
            second = self._next_action(state)._replace(doing=(Gait.TELEPORT, 0))
            yield self._entered(second, move, move.ways[0])._replace(legs=1)

    def _take(self, state: State, move: Move, way: Way) -> Iterator[Transition]:
        doing = (way.gait, way.speed)
        if move.running:  # its run-up was the first of two actions in one turn
            if state.action + 1 == self.legs_a_turn:
                return
        elif state.moving and (way.gait is Gait.JUMP or state.doing != doing):
            return
        if move.door and not self._can_act(state):
            return
        legs = int(move.running or (move.door is not None and move.kind is not Kind.DOOR))
        if move.force:
            move = move._replace(force=move.force.adjusted(self.attack_penalty(state.attacks)))
            state = self._after_attack(state)
        if legs:
            state = self._next_action(state)
        taken = self._entered(state, move, way)
        tumbles = state.tumbled + sum(check.purpose is Purpose.TUMBLE for check in taken.checks)
        if way.gait is Gait.RUSH or tumbles > 1:
            return
        after = taken.state._replace(doing=doing, tumbled=tumbles > 0)
        # A jump's length is settled already, and it fills its action.
        limit = taken.feet if way.gait is Gait.JUMP else way.speed + state.further
        yield taken._replace(state=after, limit=limit, legs=legs)

    def _stand(self, state: State, way: Way) -> Iterator[Transition]:
        if self._can_act(state):
            upright = state._replace(prone=False, moving=True, doing=(way.gait, 0))
            yield Transition(upright, way, way.feet)

    def _end_leg(self, state: State) -> Iterator[Transition]:
        if state.moving or (
            state.action and not state.paused
        ):  # it can pay to let the rest of a turn go by
            yield Transition(self._next_action(state), legs=1)

    def _next_action(self, state: State) -> State:
        action = (state.action + 1) % self.legs_a_turn
        if not action:
            return State(prone=state.prone)
        return State(prone=state.prone, odd=state.odd, action=action, attacks=state.attacks)


def checked_dash(rules: RuleSet, dash: bool) -> bool:
    """Whether to Dash, if the rules have such a thing."""
    if dash and rules.turn.actions:
        raise QueryError(
            f"There is no Dash under {rules.name}: a turn is a number of actions. "
            "Set actions instead."
        )
    return dash


def dash_choices(rules: RuleSet) -> tuple[bool, ...]:
    """Without a Dash, and then with one if the rules have it."""
    return (False,) if rules.turn.actions else (False, True)


def turns_for(
    rules: RuleSet, creature: Creature, dash: bool = False, disengage: bool = False
) -> Turns:
    return (
        ActionTurns(rules, creature)
        if rules.turn.actions
        else PoolTurns(rules, creature, dash, disengage)
    )
