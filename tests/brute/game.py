"""The numbers of each rule set, as they bear on one creature."""

from collections import Counter
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from gridsim.world.tasks import RANK_OF
from gridsim.world.terrain import RANKS

# Cut to 36 binary places, so that sums are exact in floats and equal costs tie.
ROOT_TWO = round(2**0.5 * 2**36) / 2**36
ROOT_THREE = round(3**0.5 * 2**36) / 2**36

BLUNDER, FAILURE, SUCCESS, TRIUMPH = range(4)


class Roll(NamedTuple):
    purpose: str
    dc: int
    modifier: int
    least_total: int = -1000
    against: str = ""


@cache
def chance_of(roll, degrees):
    """Count the faces of the die that pass."""
    passes = 0
    for face in range(1, 21):
        total = face + roll.modifier
        needed = roll.dc
        if degrees and face == 20:
            needed = roll.dc - 9  # a failure becomes a success, a critical failure does not
        if degrees and face == 1:
            needed = roll.dc + 10  # only a critical success survives
        passes += total >= needed and total >= roll.least_total
    return Fraction(passes, 20)


@cache
def results_of(roll, degrees):
    """The chance of each way that a roll can go. Without degrees, missing by 5 is a blunder."""
    faces = Counter()
    for face in range(1, 21):
        total = face + roll.modifier
        margin = total - roll.dc
        if degrees:
            result = (margin > -10) + (margin >= 0) + (margin >= 10) + (face == 20) - (face == 1)
        else:
            result = (margin > -5) + (margin >= 0)
        faces[max(BLUNDER, min(result, TRIUMPH if total >= roll.least_total else FAILURE))] += 1
    return [(result, count / 20) for result, count in faces.items()]


class Game:
    """Takes the arguments of `Pathfinder`, and the one key of a rules file that it knows."""

    def __init__(
        self,
        map,
        creature,
        rules=None,
        diagonals=None,
        jumps="gaps",
        actions=3,
        damage=0,
        avoid_attacks=False,
        secret_doors=True,
        difficult_diagonals="added",
    ):
        self.map = map
        self.me = me = map.creature(creature) if isinstance(creature, str) else creature
        self.name = rules or map.settings.rules or "house"
        self.house = self.name == "house"
        self.fifth = self.name.startswith("5e")
        self.pathfinder = self.name.startswith("pf2e")
        self.legacy = self.name == "pf2e-legacy"
        usual = "alternating" if self.pathfinder else "flat"
        self.diagonals = diagonals or map.settings.diagonals or usual
        self.difficult_diagonals = difficult_diagonals
        self.slope = map.settings.slope or 2
        self.jumps, self.actions, self.damage = jumps, actions, damage
        self.avoid_attacks, self.secret_doors = avoid_attacks, secret_doors

        speeds = (me.speed, me.climb_speed, me.swim_speed, me.fly_speed)
        if self.pathfinder and me.encumbered:
            speeds = tuple(speed and max(5, speed - 10) for speed in speeds)
        self.dragging_feet = 5 * (me.dragging and self.name == "5e-2024")  # added to each square
        if me.dragging and not self.dragging_feet:
            speeds = tuple(speed // 2 for speed in speeds)
        self.speed, self.climb_speed, self.swim_speed, self.fly_speed = speeds
        self.standing_speed = self.speed if self.name == "5e-2024" else max(speeds)
        self.standing_feet = 0 if self.pathfinder else self.standing_speed // 2
        self.can_grip = not me.no_hands or self.climb_speed > 0  # a cliff, a ledge or an edge
        self.leap_feet = 15 if self.speed >= 30 else 10 if self.speed >= 15 else 0

    def base_feet(self, kind, own_speeds=False):
        """What a square costs before difficulty."""
        if own_speeds and {"climb": self.climb_speed, "swim": self.swim_speed}.get(kind):
            return 5
        if self.house:
            laden = self.me.encumbered or self.me.load > 5 * self.me.strength
            return {"level": 5, "climb": 15, "swim": 15 if laden else 10}.get(kind, 10)
        return 10 if self.fifth and kind in ("climb", "swim") else 5

    def difficult_feet(self, grade):
        """What difficult (1) or greater difficult (2) ground adds."""
        feet = 5 * grade if self.pathfinder else 5 * min(grade, 1)
        return max(0, feet - 5) if self.me.ignores_difficult else feet

    def crawling_feet(self, feet):
        return 2 * feet if self.house else feet + 5

    def with_diagonals(self, feet, diagonals, odd, difficult=False, root=ROOT_TWO):
        """A move's full cost, and whether the count of diagonals is odd after it."""
        if self.diagonals != "alternating":
            return feet * root if diagonals and self.diagonals == "exact" else feet, False
        if difficult and self.difficult_diagonals == "fixed":
            return feet + 5 * diagonals, odd
        extra = 10 if difficult and self.difficult_diagonals == "doubled" else 5
        return feet + extra * ((odd + diagonals) // 2), (odd + diagonals) % 2 == 1

    def length(self, squares, diagonal):
        """How long a line of squares is."""
        return self.with_diagonals(5 * squares, squares * diagonal, False)[0]

    def dc(self, *difficulties):
        """The first difficulty that is given, as a number."""
        given = next((each for each in difficulties if each is not None), None)
        if not isinstance(given, str) or given == "impossible":
            return given
        ladder = (10, 15, 20, 30, 40) if self.pathfinder else (10, 15, 20, 25, 30)
        return ladder[RANKS.index(RANK_OF[given])]

    def chance(self, rolls):
        chance = 1
        for roll in rolls:
            chance *= chance_of(roll, self.pathfinder)
        return chance

    def force_roll(self, door):
        dc = self.dc(door.force, 15 if door.state == "stuck" else 20)
        bare_handed = self.pathfinder and not self.me.crowbar
        return Roll("force", dc, self.me.athletics - 2 * bare_handed)

    def fall_damage(self, feet, depth):
        """The average damage of a fall onto a square with this much water or snow."""
        if not self.pathfinder:
            return 3.5 * min(feet // 10, 20)
        feet -= min(depth, 20)
        return min(feet // 2, 750) if feet > 5 else 0

    def critical_feet(self, purpose):
        """How much further a critical success takes one of Pathfinder's actions."""
        if purpose == "climb" and self.legacy and self.speed < 20:
            return 0
        return {"climb": 5, "swim": 5, "balance": self.speed}.get(purpose, 0)

    def action_feet(self, kind, calm):
        """How far one of Pathfinder's Climb or Swim actions goes, without a speed for it."""
        bonus = 10 if self.speed >= 60 else 5 if self.speed >= 40 else 0
        if self.speed < 5:
            return 0
        if kind == "climb":
            return 5 + bonus
        if self.legacy:
            return 5 if self.speed < 20 else 10 + bonus
        return (15 if calm else 10) + bonus
