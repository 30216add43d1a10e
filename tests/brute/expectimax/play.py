"""What a creature may choose in each position, and every way that each choice can turn out."""

from functools import cache
from math import inf
from typing import NamedTuple

from tests.brute.board import Spot
from tests.brute.expectimax.falls import Falls
from tests.brute.game import BLUNDER, SUCCESS, TRIUMPH, results_of
from tests.brute.jumping import is_gap
from tests.brute.move import Move
from tests.brute.turns import Actions, Memory

ORDER = ("rush", "force", "jump", "landing", "balance", "climb", "swim", "tumble", "slip")
AIRBORNE = ("jump", "ledge", "drop")
ARRIVED, ARRIVED_PRONE, LOST = "arrived", "arrived prone", "lost"


class Position(NamedTuple):
    place: object  # a Spot or a Partway
    memory: Memory
    via: tuple = ()
    spent: float = 0  # in this turn, or this action
    actions: int = 0  # begun in this turn
    harm: float = 0  # chosen so far
    jammed: frozenset = frozenset()
    stranded: bool = False  # it may stay here, though no move could end here
    further: bool = False  # a critical success has lengthened this action
    braked: bool = False  # it has just passed a rush, so its next step is not downhill

    def remembering(self, **changes):
        return self._replace(memory=self.memory._replace(**changes))


class Branch(NamedTuple):
    """One way that a choice turns out."""

    chance: float
    to: Position | str
    damage: float = 0
    ends_turn: bool = False
    upsets: tuple = ()  # the purposes of the rolls that failed or went further
    softened: tuple = ()  # "edge" or "dive", if it rolled for that


class Choice(NamedTuple):
    what: Move | str  # or "stand", "disengage", "open", "end turn"
    branches: list
    feet: float = 0
    actions: int = 0
    rolls: tuple = ()


class Play:
    """One journey: a `Solver`'s creature making for a goal."""

    def __init__(self, solver, goal, dash=False, upright=False):
        self.solver, self.game, self.board = solver, solver.game, solver.board
        self.turn = solver.turn(dash, solver.is_enemy(goal))
        self.falls, self.upright = Falls(self.board), upright
        self.is_goal = cache(
            lambda place: (
                isinstance(place, Spot)
                and self.board.can_stop(place)
                and solver.is_goal(place, goal)
            )
        )
        self.takes_off = cache(self.takes_off)

    def start(self, where, via=()):
        spot, memory, via = self.solver.start(where, via)
        position = Position(spot, memory, via, stranded=not self.board.can_stop(spot))
        return self.settled(Branch(1, position)).to

    def at_goal(self, position):
        return not position.via and self.is_goal(position.place)

    def choices(self, position):
        return [
            choice._replace(branches=[self.settled(branch) for branch in choice.branches])
            for choice in self.unsettled_choices(position)
        ]

    def unsettled_choices(self, position):
        place, memory, spent = position.place, position.memory, position.spent
        footing = self.board.footing(place)
        if position.stranded:
            footing = footing._replace(can_stop=True, can_pause=True)
        if footing.can_stop:
            yield self.end_turn(position)
        if memory.rushed and self.at_goal(position):
            return  # it is there, and has only the rush to roll for
        for outcome, move in self.solver.choices(self.turn, place, memory, spent, footing):
            if move is None:
                if after := self.paid(position, outcome):
                    yield Choice(outcome.instead, [Branch(1, after)], outcome.feet, outcome.actions)
                continue
            too_soon = position.braked and move.kind == "downhill"
            allowed = not too_soon and position.harm + move.damage <= self.game.damage
            if allowed and (choice := self.attempt(position, move, outcome)):
                yield choice

    def end_turn(self, position):
        rolls = self.turn.closing_rolls(position.memory)
        chance = float(self.game.chance(rolls))
        branches = [Branch(chance, position.remembering(rushed=0), ends_turn=True)]
        if chance < 1:
            branches.append(Branch(1 - chance, knocked_down(position), upsets=("rush",)))
        return Choice("end turn", branches, rolls=rolls)

    def settled(self, branch):
        """The branch once waypoints, the goal and the end of the turn have had their say."""
        position = branch.to
        if position == LOST:
            return branch
        place, memory = position.place, position.memory
        if position.via:
            position = position._replace(via=self.solver.still_to_visit(position.via, place))
        if self.at_goal(position) and not memory.rushed and not (self.upright and memory.prone):
            return branch._replace(to=ARRIVED_PRONE if memory.prone else ARRIVED, ends_turn=False)
        if branch.upsets and not self.board.can_stop(place):
            position = position._replace(stranded=True)
        if branch.ends_turn:
            position = position._replace(
                memory=memory.next_turn(), spent=0, actions=0, further=False, braked=False
            )
        elif memory.run and not self.takes_off(place, memory.heading):
            position = position.remembering(heading=None, run=0)
        return branch._replace(to=position)

    def takes_off(self, spot, heading):
        """Whether a run-up could be of use here or a step on. Forgetting it saves positions."""
        if self.board.me.span > 1:
            return True
        ahead = [spot.shifted(heading)._replace(floor=floor) for floor in self.board.floors]
        return any(
            move.needs_run_up and move.direction == heading
            for each in filter(self.board.bears, [spot, *ahead])
            for move in self.solver.moves(each)
        )

    def paid(self, position, outcome):
        """The position with an outcome's feet and actions spent, if the turn has them."""
        actions = position.actions + outcome.actions
        if actions > self.game.actions:
            return None
        return position._replace(
            memory=outcome.memory,
            actions=actions,
            spent=outcome.feet + (0 if outcome.actions else position.spent),
            further=position.further and not outcome.actions,
        )

    def attempt(self, before, move, outcome):
        after = self.paid(before, outcome)
        if after is None:
            return None
        rolls = tuple(
            roll._replace(modifier=roll.modifier - 2)
            if roll.purpose == "force" and move.door in before.jammed
            else roll
            for roll in sorted(outcome.rolls, key=lambda r: (ORDER.index(r.purpose), r.dc))
        )
        if not self.game.chance(rolls):
            return None
        if outcome.moved:
            harm = before.harm + move.damage
            after = after._replace(place=move.to, stranded=False, braked=False, harm=harm)
            made = Branch(1, after, move.damage)
            if move.lands_prone:
                fall = self.falls.fall(self.board.height(before.place), move.to)
                if saved := self.falls.dive(fall):
                    made = Branch(1, after, move.damage - saved, softened=("dive",))
        else:
            made = Branch(1, after._replace(jammed=before.jammed - {move.door}))
        branches = list(self.roll_on(before, move, made, rolls))
        what = move if outcome.moved else "open"
        return Choice(what, branches, outcome.feet, outcome.actions, rolls)

    def roll_on(self, before, move, made, rolls):
        """The branches of a move that is `made` unless one of these rolls says otherwise."""
        if not rolls:
            yield made
            return
        roll, *later = rolls
        for result, chance in results_of(roll, self.game.pathfinder):
            so_far = made._replace(chance=made.chance * chance)
            if result >= SUCCESS:
                so_far = self.lengthened(so_far, roll) if result == TRIUMPH else so_far
                since = before
                if roll.purpose == "rush":  # the descent is over, whatever comes of later rolls
                    since = before.remembering(rushed=0)._replace(braked=True)
                yield from self.roll_on(since, move, so_far, later)
                continue
            so_far = so_far._replace(upsets=(*made.upsets, roll.purpose))
            blunder = result == BLUNDER
            if self.only_knocks_down(move, roll, blunder):
                yield from self.roll_on(before, move, at(so_far, knocked_down(made.to)), later)
            else:
                yield from self.failures(before, move, so_far, roll, blunder)

    def lengthened(self, branch, roll):
        after, feet = branch.to, self.game.critical_feet(roll.purpose)
        if not feet or after.further or after.memory.doing[0] != roll.purpose.title():
            return branch
        after = after._replace(spent=after.spent - feet, further=True)
        return branch._replace(to=after, upsets=(*branch.upsets, "critical"))

    def only_knocks_down(self, move, roll, blunder):
        if roll.purpose == "balance" and not self.game.pathfinder:
            return not (blunder and self.falls.off_balance(move.to, move.direction, roll)[1])
        return roll.purpose in ("landing", "slip")

    def failures(self, before, move, made, roll, blunder):
        """The branches of a failure that spoils the move."""
        game, after = self.game, made.to
        unmade = made._replace(damage=0, softened=())
        if roll.purpose == "rush":
            return [at(unmade, knocked_down(before))]
        if roll.purpose == "force":
            return [at(unmade, self.held_by_door(before, move, after, blunder))]
        if roll.purpose == "jump":
            short = self.leap_instead if game.pathfinder else self.jump_short
            return short(before, move, unmade, blunder)

        landed = move.kind in AIRBORNE  # so it is there, whatever comes of the ground's checks
        stalled = made if landed else at(unmade, before._replace(actions=after.actions))
        if not landed and "balance" in made.upsets[:-1]:
            stalled = at(stalled, stalled.to.remembering(prone=True))
        if game.pathfinder:
            stalled = at(stalled, action_lost(stalled.to))
        elif roll.purpose == "balance":
            stalled = at(stalled, after._replace(harm=stalled.to.harm))  # it costs the step
        else:
            stalled = stalled._replace(ends_turn=True)

        if blunder and roll.purpose == "climb":
            place = stalled.to.place
            if fall := self.falls.off_climb(place, None if landed else move):
                return self.fallen(stalled, fall, (place, roll.dc))
        if blunder and roll.purpose == "balance":
            edge, fall = self.falls.off_balance(move.to, move.direction, roll)
            if fall:
                return self.fallen(stalled, fall, self.falls.hang(edge, fall))
            return [at(stalled, knocked_down(stalled.to))]
        return [stalled]

    def held_by_door(self, before, move, after, blunder):
        if not self.game.pathfinder:
            return before.remembering(action_used=True)
        jammed = before.jammed | {move.door} if blunder else before.jammed
        return after.remembering(opened=None)._replace(place=before.place, jammed=jammed)

    def jump_short(self, before, move, failed, blunder):
        board, after = self.board, failed.to
        level = board.height(before.place)
        gaps = [spot for spot in move.over if is_gap(board, spot, level, level)]
        if not gaps:
            damage = self.falls.harm(self.falls.fall(level, move.over[-1]))[1] if move.over else 0
            memory = after.memory._replace(prone=False, stretch=before.memory.stretch)
            stays = before._replace(memory=memory, spent=after.spent)
            return [failed._replace(to=stays, damage=damage)]
        entered = move.over.index(gaps[-1]) + 1
        feet = (5 + self.game.dragging_feet) * entered
        part = move._replace(feet=feet, diagonals=entered * bool(move.diagonals))
        (outcome,) = self.turn.move(before.memory, before.spent, board.footing(before.place), part)
        flown = self.paid(before, outcome).remembering(prone=False)
        return self.fallen(at(failed, flown), self.falls.fall(level, gaps[-1]))

    def leap_instead(self, before, move, failed, blunder):
        game, diagonal = self.game, bool(move.diagonals)
        entered = sum(
            game.length(squares + 1, diagonal) <= game.leap_feet
            for squares in range(len(move.over))
        )
        odd = game.with_diagonals(0, entered * diagonal, before.memory.odd)[1]
        leapt = action_lost(before._replace(actions=failed.to.actions))
        failed = at(failed, leapt.remembering(odd=odd, prone=blunder))
        if not entered:
            return [failed]
        fall = self.falls.fall(self.board.height(before.place), move.over[entered - 1])
        edge = move.to if entered == len(move.over) else before.place if entered == 1 else None
        return self.fallen(failed, fall, edge and self.falls.hang(edge, fall))

    def fallen(self, branch, fall, hold=None):
        """The branches of a fall, which it may stop at `hold`: a place, and the DC to grab it."""
        position, caught = branch.to, 0
        if grab := hold and self.falls.grab_roll(fall, hold[1]):
            caught = float(self.game.chance([grab]))
            branch = branch._replace(softened=("edge",))
        if caught:
            held = position
            if hold[0] != position.place:
                held = displaced(position, hold[0], prone=False)
            yield branch._replace(chance=branch.chance * caught, to=held)
        if caught == 1:
            return
        branch = branch._replace(chance=branch.chance * (1 - caught))
        if fall.feet == inf:
            yield at(branch, LOST)
            return
        damage, hazard = self.falls.harm(fall)
        saved = self.falls.dive(fall)
        yield branch._replace(
            to=displaced(position, fall.to, prone=position.memory.prone or damage > 0),
            damage=branch.damage + damage - saved + hazard,
            softened=("dive",) if saved else branch.softened,
        )


def at(branch, position):
    return branch._replace(to=position)


def knocked_down(position):
    return position.remembering(prone=True, rushed=0, heading=None, run=0)


def displaced(position, place, prone):
    """Put somewhere by a failure, which ends any stretch, descent or run-up."""
    position = position._replace(place=place, stranded=False, braked=False)
    ended = {"stretch": frozenset(), "rushed": 0, "heading": None, "run": 0, "opened": None}
    return position.remembering(prone=prone, **ended)


def action_lost(position):
    memory = Actions.between_actions(position.memory)  # so a door just opened must be opened again
    return position._replace(memory=memory, spent=0, further=False)
