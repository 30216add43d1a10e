"""A creature keeping to a route's squares and living with its rolls, one act at a time.

It follows the plan until a roll upsets it. From then on it stands if it has fallen, and goes as
far as it can each turn.
"""

from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

from gridsim.planning import perils
from gridsim.planning.answers.route import Route, Step
from gridsim.rules.costing.abilities import climb_feet, swim_feet
from gridsim.rules.costing.moves import END_LEG, STAND, Move
from gridsim.rules.dice.checks import Check, Degree
from gridsim.rules.falling import fall_damage, water_check
from gridsim.rules.turns.model import State, Transition, turns_for
from gridsim.world.columns import Fall
from gridsim.world.squares import SQUARE_FEET, Square
from gridsim.world.terrain import Dice, Surface

Roll = Callable[[Check], int]  # gives the face of the die


class Position(NamedTuple):
    done: int  # steps of the route
    state: State
    spent: float = 0
    leg: int | None = 0  # counted only while all goes to plan
    extra: float = 0  # feet that a critical success has added to this leg
    jammed: bool = False
    opened: bool = False  # the door ahead, by an action of its own


class Wound(NamedTuple):
    dice: Dice
    halved: bool = False


class Act(NamedTuple):
    """What came of one act."""

    position: Position
    ending: Literal["", "turn", "arrived", "lost"] = ""
    wounds: tuple[Wound, ...] = ()
    words: str = ""


class Attempt:
    def __init__(self, route: Route) -> None:
        self._trip = trip = route.trip
        self._rules = trip.rules
        self._turns = turns_for(trip.rules, trip.creature, trip.may_dash)
        self._steps = [step for step in route.steps if step.way]
        rushes = [check.dc for check in route.checks if check.purpose == "rush"]
        self._hardest_rush = max(rushes, default=0)
        self.start = Position(0, self._turns.start)

    def act(self, at: Position, roll: Roll) -> Act:
        """The creature's next step, standing up, or end of a leg."""
        if at.done == len(self._steps):
            return Act(self._after_descent(at, roll), "arrived")
        step = self._steps[at.done]
        if step.kind == "stand" and not at.state.prone:
            return Act(at._replace(done=at.done + 1))
        taken = self._planned(at, step) if at.leg is not None else self._improvised(at)
        if taken is None:
            if at.state == State(prone=at.state.prone) and at.leg is None:
                return Act(at, "lost", words="can go no further")
            return self._end_leg(self._after_descent(at, roll))
        if taken.way and taken.way.gait == "stand":
            done = at.done + (step.kind == "stand")
            after = self._moved(at, taken)._replace(done=done, opened=at.opened)
            return Act(after, words="stands up")
        if taken.closing and (fallen := self._after_descent(at, roll)).state.prone:
            return Act(self._before_run_up(fallen), words="falls prone")
        if taken.legs and step.move.door:
            return self._open_door(at, taken.checks[0] if step.move.force else None, roll)
        return self._step(at, step, taken, roll)

    def outlook(self, check: Check, face: int) -> tuple[bool, bool, bool]:
        """All that matters about a roll: whether it passes, and how well or badly."""
        if check.degrees:
            degree = check.degree(face)
            return (
                check.passes(face),
                degree is Degree.CRITICAL_SUCCESS,
                degree is Degree.CRITICAL_FAILURE,
            )
        return (
            check.passes(face),
            False,
            check.dc - face - check.modifier >= self._rules.checks.fall_margin,
        )

    def _planned(self, at: Position, step: Step) -> Transition | None:
        leg = (step.turn - 1) * self._turns.legs_a_turn + (step.action or 1) - 1
        choices = (each for each in self._fitting(at, step.move) if each.way == step.way)
        return next((each for each in choices if (at.leg or 0) + each.legs == leg), None)

    def _improvised(self, at: Position) -> Transition | None:
        """The next move, unless it would leave the creature where it may not stop."""
        if at.state.prone and self._steps[at.done].gait != "crawl":
            return next(self._fitting(at, STAND), None)
        first = None
        while taken := self._cheapest(at):
            first, at = first or taken, self._moved(at, taken)
            if self._steps[at.done - 1].can_stop:
                return first
        return None

    def _cheapest(self, at: Position) -> Transition | None:
        """It rushes only squares that it meant to, and never for a harder roll than it meant to."""
        step = self._steps[at.done]
        choices = (
            each
            for each in self._fitting(at, step.move)
            if (step.gait == "rush" or each.state.rushed <= at.state.rushed)
            and all(check.dc <= self._hardest_rush for check in self._turns.owed(each.state))
        )
        return min(
            choices, key=lambda each: (len(each.checks), each.feet, -each.limit), default=None
        )

    def _fitting(self, at: Position, move: Move) -> Iterator[Transition]:
        move = move._replace(door=None, force=None) if at.opened else move
        for each in self._turns.transitions(at.state, move):
            if each.beyond < self._spent(at, each) <= each.limit + at.extra:
                yield each

    @staticmethod
    def _spent(at: Position, taken: Transition) -> float:
        return taken.feet if taken.legs else at.spent + taken.feet

    def _moved(self, at: Position, taken: Transition) -> Position:
        leg = None if at.leg is None else at.leg + taken.legs
        return Position(at.done + 1, taken.state, self._spent(at, taken), leg, at.extra)

    def _open_door(self, at: Position, force: Check | None, roll: Roll) -> Act:
        if force:
            penalty = self._rules.actions.jam_penalty * at.jammed
            force = force._replace(modifier=force.modifier - penalty)
            at = at._replace(state=at.state._replace(attacks=min(2, at.state.attacks + 1)))
            passes, _, badly = self.outlook(force, roll(force))
            if not passes:
                at = at._replace(leg=None, jammed=at.jammed or badly)
                return self._end_leg(at)._replace(
                    words="jams the door" if badly else "gets no further"
                )
        return self._end_leg(at._replace(opened=True))._replace(words="opens the door")

    def _step(self, at: Position, step: Step, taken: Transition, roll: Roll) -> Act:
        after = self._moved(at, taken)
        words = f"reaches {step.square}" if step.arrives else ""
        for check in taken.checks:
            passes, well, badly = self.outlook(check, roll(check))
            if passes:
                extra = self._critical_feet(check) if well else 0
                after = after._replace(extra=extra, leg=None) if extra else after
            elif failed := self._failure(at._replace(leg=None), step, taken, check, badly, roll):
                return failed
            else:
                after, words = _prone(after), f"falls prone at {step.square}"
                after = after if step.can_stop else self._before_run_up(after)
        wounds = (Wound(step.move.hazard), self._wound(step.move.fall, step.end, roll))
        return Act(after, "", wounds, words)

    def _failure(
        self, at: Position, step: Step, taken: Transition, check: Check, badly: bool, roll: Roll
    ) -> Act | None:
        """What a failed roll does. None if the step is still made, but ends prone."""
        trip = self._trip
        height = perils.altitude(trip, self._steps, at.done)
        if check.purpose == "landing":
            return None
        if check.purpose == "jump":
            if fall := perils.fall_short(trip, step, height):
                return self._lost(at, fall, roll)
            after = self._before_run_up(self._moved(at, taken)._replace(done=at.done))
            hazards = (
                trip.map.terrain_at(square).damage for square in perils.jumped_over(step)[-1:]
            )
            after = _prone(after) if badly and check.degrees else after
            return Act(after, "", tuple(map(Wound, filter(None, hazards))), "falls short")
        if check.purpose == "balance":
            drops = (perils.drop_beside(trip, s.end, s.altitude) for s in self._stretch(at, check))
            if badly and (fall := next(filter(None, drops), None)):
                return self._lost(at, fall, roll)
            if not check.degrees:
                return None
            at = _prone(at) if badly else at
        if check.purpose == "climb" and badly:
            return self._fall_from_climb(at, step, roll)
        return self._end_leg(self._before_run_up(at))._replace(words="gets no further")

    def _stretch(self, at: Position, check: Check) -> Iterator[Step]:
        """The steps that one roll is for: from this one on, as far as the leg goes."""
        while at.done < len(self._steps) and (taken := self._cheapest(at)):
            if check not in taken.state.stretch:
                return
            yield self._steps[at.done]
            at = self._moved(at, taken)

    def _fall_from_climb(self, at: Position, step: Step, roll: Roll) -> Act:
        foot, fall = perils.foot_of_climb(self._trip, self._steps, at.done)
        if not fall.feet and step.kind == "climb" and foot < at.done:
            # Level rigging: there is nothing to fall to but what lies beside it.
            beside = perils.drop_beside(self._trip, step.start, step.altitude)
            if beside:
                return self._lost(at, beside, roll)
        dice = fall_damage(self._rules, fall.feet or 0)
        at = at._replace(
            done=foot, state=at.state._replace(prone=at.state.prone or dice.average > 0)
        )
        act = Act(at) if foot == len(self._steps) else self._end_leg(at)
        words = (
            f"falls {fall.feet} ft to {self._trip.map.name(fall.square)}" if fall.feet else "slips"
        )
        return act._replace(wounds=(self._wound(dice, fall.square, roll),), words=words)

    def _lost(self, at: Position, fall: Fall, roll: Roll) -> Act:
        dice = fall_damage(self._rules, fall.feet or 0)
        depth = "out of sight" if fall.feet is None else f"{fall.feet} ft"
        words = f"falls {depth} at {self._trip.map.name(fall.square)}, and is off the route"
        return Act(at, "lost", (self._wound(dice, fall.square, roll),), words)

    def _wound(self, dice: Dice, square: Square, roll: Roll) -> Wound:
        """A fall's damage, which some rules let a creature halve by entering water well."""
        wet = dice.average > 0 and self._trip.map.terrain_at(square).surface is Surface.WATER
        check = water_check(self._rules, self._trip.creature) if wet else None
        return Wound(dice, check is not None and check.passes(roll(check)))

    def _critical_feet(self, check: Check) -> float:
        speed = self._turns.creature.speed
        if check.purpose == "balance":
            return speed  # at full Speed, where the plan pays double
        progress = {"climb": climb_feet, "swim": swim_feet}.get(check.purpose)
        success, critical = progress(self._rules, speed) if progress else (0, 0)
        return critical - success

    def _after_descent(self, at: Position, roll: Roll) -> Position:
        """Roll for the squares just rushed."""
        passed = all(check.passes(roll(check)) for check in self._turns.owed(at.state))
        at = at._replace(state=at.state._replace(rushed=0))
        return at if passed else _prone(at)

    def _before_run_up(self, at: Position) -> Position:
        """A creature stopped in a run-up has to begin it again."""
        length = self._rules.jumps.run_up // SQUARE_FEET
        for ahead, step in enumerate(self._steps[at.done : at.done + length]):
            if step.move.running:
                return at._replace(done=at.done + ahead - length)
        return at

    def _end_leg(self, at: Position) -> Act:
        state = next(self._turns.transitions(at.state._replace(moving=True), END_LEG)).state
        leg = None if at.leg is None else at.leg + 1
        after = at._replace(state=state, spent=0, leg=leg, extra=0)
        return Act(after, "" if state.action else "turn")


def _prone(at: Position) -> Position:
    return at._replace(state=at.state._replace(prone=True, rushed=0), leg=None)
