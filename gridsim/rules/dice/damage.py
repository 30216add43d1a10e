"""The exact odds of damage dice. The only module that uses icepool."""

from functools import cache
from math import fsum
from typing import NamedTuple

from gridsim.world.terrain import Dice


class Wound(NamedTuple):
    dice: Dice = Dice()
    halved: bool = False

    @property
    def average(self) -> float:
        return _average(self)


@cache
def _average(wound: Wound) -> float:
    if not wound.halved and wound.dice.bonus >= 0:
        return wound.dice.average
    chances = distribution(wound.dice, halved=wound.halved)
    return fsum(amount * chance for amount, chance in chances.items())


def distribution(dice: Dice, *, halved: bool = False) -> dict[int, float]:
    """The chance of each amount, least first. Halving rounds down, and nothing is below 0."""
    divisor = 2 if halved else 1
    if not dice.number:
        return {max(0, dice.bonus) // divisor: 1.0}
    import icepool

    rolled = dice.number @ icepool.d(dice.sides)
    amounts = rolled.map(lambda total: max(0, total + dice.bonus) // divisor)
    return {amount: ways / amounts.denominator() for amount, ways in amounts.items()}
