"""Try every move from every situation, and keep whatever nothing else beats."""

from collections import defaultdict
from fractions import Fraction
from functools import cache
from heapq import heappop, heappush
from itertools import count
from operator import le
from typing import NamedTuple

from tests.brute.board import Board, Spot
from tests.brute.flying import aloft, flights
from tests.brute.game import Game
from tests.brute.jumping import leaps
from tests.brute.move import Partway
from tests.brute.teleporting import teleports
from tests.brute.turns import Actions, Endless, Memory, Pool
from tests.brute.walking import openings, walks
from tests.brute.wall_tops import off_wall, up_walls


class Tally(NamedTuple):
    """What a way has cost so far. In every field, less is better."""

    turns: int = 0  # that are over
    actions: int = 0  # begun in this turn
    spent: float = 0  # in this turn, or this action
    risk: Fraction = 0
    rolled: bool = False
    attacks: int = 0  # and Disengages
    feet: float = 0
    dashes: int = 0
    action_dashes: int = 0
    damage: float = 0


class Result(NamedTuple):
    """A finished route's figures, in the order that ranks them."""

    turns: int
    actions: int
    risk: Fraction
    rolled: bool
    teleported: bool
    attacks: int  # and Disengages
    feet: float
    dashes: int
    prone: bool
    damage: float
    action_dashes: int

    def by_feet(self):
        return self.turns, self.actions, self.teleported, self.feet, self


def keep_unbeaten(first, successors):
    """Every (situation, tally) that can be reached and is not beaten in that situation."""
    kept, order = defaultdict(list), count(1)
    queue = [(first[1], 0, first[0])]

    def beaten(situation, tally):
        return any(all(map(le, other, tally)) for other in kept[situation])

    while queue:
        tally, _, situation = heappop(queue)
        if not beaten(situation, tally):
            kept[situation].append(tally)
            yield situation, tally
            for after, cost in successors(situation, tally):
                if not beaten(after, cost):
                    heappush(queue, (cost, next(order), after))


class Solver:
    """Takes the arguments of `Pathfinder`, and answers its queries with bare figures."""

    def __init__(self, map, creature, **choices):
        self.map = map
        self.game = Game(map, creature, **choices)
        self.board = Board(self.game)
        self.moves = cache(self.moves)
        self.endings = cache(self.endings)
        self.least_feet = cache(self.least_feet)
        # Remembering a run-up multiplies the work, so it is done only where one has a use.
        spots = filter(None, (self.board.spot_at(square) for square in self.board.terrain))
        self.game.run_ups = {
            move.direction for spot in spots for move in self.moves(spot) if move.needs_run_up
        }

    def moves(self, here):
        if isinstance(here, Partway):
            return here.moves
        if here.ajar:
            return []
        if here.crossing:
            return list(off_wall(self.board, here))
        on_foot = (walks, leaps, up_walls, openings) if here.altitude is None else ()
        moves = [move for way in on_foot for move in way(self.board, here)]
        moves += [*flights(self.board, here), *teleports(self.board, here)]
        return list(dict.fromkeys(moves))

    def still_to_visit(self, via, spot):
        while via and isinstance(spot, Spot) and spot.square == via[0] and self.board.arrives(spot):
            via = via[1:]
        return via

    def starting_spot(self, square):
        board, me = self.board, self.game.me
        if not me.altitude or me.at not in (None, square):
            return board.spot_at(square)
        spot = Spot(*square, me.span)
        return aloft(board, spot, board.ground_under(spot) + me.altitude)

    def start(self, where, via):
        spot = self.starting_spot(self.map.locate(where))
        via = self.still_to_visit(tuple(map(self.map.locate, via)), spot)
        return spot, Memory(prone=self.game.me.prone), via

    def is_goal(self, spot, goal):
        other = self.map.find_creature(goal)
        if spot.crossing:
            return False
        if other in self.board.others:
            return self.board.can_stop(spot) and self.board.can_reach(spot, other)
        there = spot.square == self.map.locate(goal) and not spot.ajar
        return there and self.board.has_landed(spot)

    def is_enemy(self, goal):
        other = self.map.find_creature(goal)
        return other in self.board.others and other.side != self.game.me.side

    def turn(self, dash, at_enemy):
        return Actions(self.game) if self.game.pathfinder else Pool(self.game, dash, at_enemy)

    def choices(self, turn, place, memory, spent, footing):
        """Everything that it can do next in a turn: the outcome, and the move if there is one."""
        moves = self.moves(place)
        for outcome in turn.on_the_spot(memory, spent, footing, moves):
            yield outcome, None
        for move in moves:
            for outcome in turn.move(memory, spent, footing, move):
                yield outcome, move

    def endings(self, start, dash, risk, via=(), turns=float("inf"), at_enemy=False):
        """Each spot where a turn can end, with the figures of every way worth taking there."""
        game, board, turn = self.game, self.board, self.turn(dash, at_enemy)
        limit = Fraction(str(risk))
        first = self.start(start, via)
        endings = defaultdict(list)
        if not first[2]:
            endings[first[0]].append(Result(0, 0, 0, False, False, 0, 0, 0, game.me.prone, 0, 0))

        def rolling(tally, rolls):
            if not rolls:
                return tally
            risk = 1 - (1 - tally.risk) * game.chance(rolls)
            return tally._replace(risk=risk, rolled=True) if risk <= limit and risk < 1 else None

        def after(tally, outcome, damage, attacks):
            tally = tally._replace(
                actions=tally.actions + outcome.actions,
                spent=outcome.feet + (0 if outcome.actions else tally.spent),
                attacks=tally.attacks + attacks,
                feet=tally.feet + outcome.feet,
                damage=tally.damage + damage,
            )
            allowed = tally.actions <= game.actions and tally.damage <= game.damage
            return rolling(tally, outcome.rolls) if allowed else None

        def end_turn(spot, memory, via, tally):
            tally = rolling(tally, turn.closing_rolls(memory))
            if tally is None:
                return
            dashes = tally.dashes + memory.dashes
            by_action = tally.action_dashes + turn.dashes_by_action(memory)
            actions = tally.turns * game.actions + tally.actions if game.pathfinder else 0
            if isinstance(spot, Spot) and not via:
                figures = (
                    tally.risk,
                    tally.rolled,
                    memory.teleported,
                    tally.attacks,
                    tally.feet,
                    dashes,
                    memory.prone,
                )
                result = Result(tally.turns + 1, actions, *figures, tally.damage, by_action)
                endings[spot].append(result)
            if tally.turns + 1 < turns:
                tally = tally._replace(turns=tally.turns + 1, actions=0, spent=0, dashes=dashes)
                fresh = memory.next_turn()
                yield (spot, fresh, via, frozenset()), tally._replace(action_dashes=by_action)

        def successors(situation, tally):
            spot, memory, via, provoked = situation  # an enemy attacks only once a turn
            footing = board.footing(spot)
            if spot == first[0] and not tally.feet:
                footing = footing._replace(can_stop=True, can_pause=True)
            if footing.can_stop:
                yield from end_turn(spot, memory, via, tally)
            for outcome, move in self.choices(turn, spot, memory, tally.spent, footing):
                there, damage = (move.to, move.damage) if outcome.moved else (spot, 0)
                attacks = len(outcome.provokes - provoked) + (outcome.instead == "disengage")
                if cost := after(tally, outcome, damage, attacks):
                    left = self.still_to_visit(via, there)
                    yield (there, outcome.memory, left, provoked | outcome.provokes), cost

        for _ in keep_unbeaten(((*first, frozenset()), Tally()), successors):
            pass
        return endings

    def arrivals(self, start, goal, dash, risk, via):
        endings = self.endings(start, dash, risk, tuple(via), at_enemy=self.is_enemy(goal))
        return [each for spot in endings if self.is_goal(spot, goal) for each in endings[spot]]

    def route(self, start, goal, dash=False, risk=0, prefer="odds", via=()):
        rank = Result.by_feet if prefer == "feet" else None
        return min(self.arrivals(start, goal, dash, risk, via), key=rank, default=None)

    def reach(self, start, turns=1, dash=False, risk=0):
        best = {}
        for spot, results in self.endings(start, dash, risk, (), turns).items():
            name = self.map.name(spot.square)
            if not spot.ajar:
                best[name] = min(best.get(name, results[0]), *results)
        return best

    def options(self, start, goal, via=()):
        """The rows worth a look, each as its time, its risk and whether an action Dashes."""
        dash = not self.game.pathfinder
        rows = {
            (each.actions or each.turns, each.risk, each.action_dashes > 0)
            for each in self.arrivals(start, goal, dash, 1, via)
        }
        return {row for row in rows if not any(all(map(le, other, row)) for other in rows - {row})}

    def least_feet(self, start, via, last_resort):
        """The feet to each spot, occupied or not, in one endless turn."""
        turn, first, feet_to = Endless(self.game, last_resort), self.start(start, via), {}

        def successors(situation, tally):
            spot, memory, via = situation
            feet, damage = tally
            footing = self.board.footing(spot)
            if outcome := turn.stand(memory, footing):
                yield (spot, outcome.memory, via), (feet + outcome.feet, damage)
            for move in self.moves(spot):
                outcome = turn.move(memory, footing, move)
                if outcome and damage + move.damage <= self.game.damage:
                    there = move.to, outcome.memory, self.still_to_visit(via, move.to)
                    yield there, (feet + outcome.feet, damage + move.damage)

        for (spot, _, left), (feet, _) in keep_unbeaten((first, (0, 0)), successors):
            if isinstance(spot, Spot) and self.board.arrives(spot) and not (left or spot.crossing):
                feet_to.setdefault(spot, feet)
        return feet_to

    def costs(self, start, last_resorts=(False, True)):
        best = {}
        for last_resort in last_resorts:
            for spot, feet in self.least_feet(start, (), last_resort).items():
                if self.board.has_landed(spot) and not spot.ajar:
                    best.setdefault(self.map.name(spot.square), feet)
        return best

    def path(self, start, goal, via=()):
        for last_resort in (False, True):
            feet_to = self.least_feet(start, tuple(via), last_resort)
            if feet := [feet_to[spot] for spot in feet_to if self.is_goal(spot, goal)]:
                return min(feet)
        return None
