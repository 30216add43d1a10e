"""Where a failed roll drops a creature, and what the landing does."""

from functools import cache
from math import inf
from typing import NamedTuple

from gridsim.world.terrain import Surface
from tests.brute.board import STRAIGHT, Board, Spot
from tests.brute.game import Roll
from tests.brute.jumping import beneath, unobstructed
from tests.brute.move import Move, Partway, athletics, directions, hazard, paces, tumbles
from tests.brute.walking import cliff_dc, steps


class Fall(NamedTuple):
    to: Spot  # over nothing, in a bottomless chasm
    feet: float


class Falls:
    def __init__(self, board):
        self.board, self.game = board, board.game
        self.empty = Board(board.game, alone=True)  # no one's being in the way stops a fall
        self.hanging_over = {}  # the fall that awaits a creature at each edge that it can hang from
        for name in ("drop_beside", "foot_of", "harm", "hang", "dive"):
            setattr(self, name, cache(getattr(self, name)))

    def fall(self, level, to):
        ground = self.board.height(to)
        return Fall(to, inf if ground is None else level - ground)

    def terrains(self, spot):
        return [self.board.met(at) for at in self.board.underfoot(spot, spot.squares)]

    def is_firm(self, spot):
        return all(terrain.surface is not Surface.CLIMB for terrain in self.terrains(spot))

    def drop_beside(self, spot):
        """The fall into the deepest drop next to a spot, if there is one."""
        board, level = self.board, self.board.height(spot)
        if spot.span < board.me.span:
            return None
        drops = []
        for side in STRAIGHT:
            here = spot
            for _ in range(spot.span):  # a big creature goes over until nothing holds it up
                there = beneath(board, here.shifted(side), level)
                if not unobstructed(board, here, there, level):
                    break
                if (fall := self.fall(level, there)).feet > 5:
                    drops.append(fall)
                    break
                here = there
        return max(drops, key=lambda fall: fall.feet, default=None)

    def foot_of(self, spot):
        """The lowest firm ground to climb to without going up, and the nearest of several.

        Ties go to the first in reading order. With none, it is the spot itself.
        """
        board, found, away = self.empty, [spot], {spot: 0}
        for here in found:
            for side in () if self.is_firm(here) else directions(self.game):
                for move in steps(board, here, here, side, squeezed=here.span < board.me.span):
                    if board.height(move.end) <= board.height(here) and move.end not in found:
                        found.append(move.end)
                        away[move.end] = away[here] + 1
        feet = [(board.height(each), away[each], each) for each in found if self.is_firm(each)]
        return min(feet)[-1] if feet else spot

    def off_climb(self, here, move):
        """The fall of a climber who was making this move, or with no move was just here."""
        board = self.board
        if here in self.hanging_over:
            return self.hanging_over[here]
        if move and move.face:
            lowest, level, leaving = move.face
            if leaving == lowest and self.is_firm(here):
                return None
            if move.end == lowest:
                return self.fall(level, self.foot_of(lowest))
        else:
            lowest, level = here, board.height(here)
            if self.is_firm(here):
                if not move or board.height(move.to) >= level:
                    return None
                return self.fall(level, self.foot_of(move.to))
        foot = self.foot_of(lowest)
        if not self.is_firm(lowest) and board.height(foot) == board.height(lowest):
            drop = self.drop_beside(lowest)  # it is level rigging
            foot = drop.to if drop else lowest
        return None if foot == here else self.fall(level, foot)

    def off_balance(self, entered, direction, roll):
        """The first spot of the stretch with a drop beside it, and the fall; or two Nones."""
        board, spot = self.board, entered
        for _ in range(max(1, self.game.speed // 5)):
            if fall := self.drop_beside(spot):
                return spot, fall
            if direction is None:
                break
            ahead = steps(board, spot, spot, direction, squeezed=spot.span < board.me.span)
            spot = next((move.to for move in ahead if roll in move.stretch), None)
            if spot is None:
                break
        return None, None

    def harm(self, fall):
        """The average damage of the fall itself, and of the hazard that it ends in."""
        if fall.feet == inf:
            return 0, 0
        depth = min(terrain.depth or 0 for terrain in self.terrains(fall.to))
        damage = self.game.fall_damage(fall.feet, depth) if fall.feet > 5 else 0
        return damage, hazard(self.board, self.board.underfoot(fall.to, fall.to.squares))

    def dive(self, fall):
        """The damage saved on average by the 2024 roll to halve a fall into water."""
        me, damage = self.game.me, self.harm(fall)[0]
        if self.game.name != "5e-2024" or not damage:
            return 0
        if any(terrain.surface is not Surface.WATER for terrain in self.terrains(fall.to)):
            return 0
        halved = (damage - 0.5) / 2  # half of all totals of d6s are odd, and round down
        roll = Roll("dive", 15, max(me.athletics, me.acrobatics))
        return float(self.game.chance([roll])) * (damage - halved)

    def grab_roll(self, fall, dc):
        """The roll to Grab an Edge, if the rules have one and the fall is worth stopping."""
        game, me = self.game, self.game.me
        if game.pathfinder and game.can_grip and (fall.feet == inf or any(self.harm(fall))):
            return Roll("edge", dc, me.reflex if game.legacy else max(me.reflex, me.acrobatics))
        return None

    def hang(self, edge, fall):
        """The place 5 ft of climbing below an edge, and its DC; None if there is no way up."""
        board, game = self.board, self.game
        if not game.pathfinder or edge.floor != fall.to.floor:
            return None  # an upper floor's edge is an overhang
        if self.fall(board.height(edge), fall.to).feet <= 5:
            return None
        if (dc := cliff_dc(board, fall.to, edge)) == "impossible":
            return None
        rolls = athletics(game, "climb", dc) | tumbles(board, board.creatures_on(edge))
        damage = hazard(board, board.underfoot(edge, edge.squares))
        ways_up = tuple(
            Move(edge, "climb", 5, speed, stretch=stretch, damage=damage)
            for _, speed, stretch in paces(game, "climb", rolls)
            if speed and game.chance(stretch)
        )
        if not ways_up:
            return None
        place = Partway(ways_up)
        self.hanging_over[place] = self.fall(board.height(edge) - 5, fall.to)
        return place, dc
