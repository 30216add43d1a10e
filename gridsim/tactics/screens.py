"""A kernel for the cover that solid things give: walls at a target's sides, and banks before it."""

from enum import IntEnum

from gridsim.base.jit import DONE, PAUSED, Array
from gridsim.world.sight.kernel import CLEAR, Point, Record, Spared, between, trace
from gridsim.world.sight.obstacles import Obstacles

# The lines to a target's centre that find a bank, and how far up it, or down it, each one ends.
_HEAD, _THIRD, _WHOLE, _MOST = range(4)
_SHARES = 1.0, 1 / 3, 1.0, 3 / 4


class CoverDegree(IntEnum):
    """The rule sets name them."""

    NONE = 0
    LESSER = 1
    HALF = 2
    THREE_QUARTERS = 3
    TOTAL = 4


_HALF, _THREE_QUARTERS = CoverDegree.HALF.value, CoverDegree.THREE_QUARTERS.value


def screen(
    things: Obstacles,
    ones: Array,
    others: Array,
    starts: Array,
    corners: Array,
    centres: Array,
    otherwise: Array,
    least: Array,
    degrees: Array,
    givers: Array,
    contacts: Array,
    done: Array,
    most: int,
) -> tuple[int, int]:
    """The cover on each line of attack, and what gives it; and from that the `least` of each pair.

    A line of attack runs from one of the `starts` to a square, with its `corners` and its centre.
    It is passed over if, with the cover that it has `otherwise`, it cannot be the least.
    """
    work = 0
    for pair in range(done[0], len(least)):
        if work >= most:
            done[0] = pair
            return PAUSED, work
        one, other = ones[pair], others[pair]
        for line in range(degrees.shape[1] * degrees.shape[2]):
            point, square = line // degrees.shape[2], line % degrees.shape[2]
            if otherwise[pair, point, square] >= least[pair]:
                continue
            here, blocked, giver = (starts[pair, point, 0], starts[pair, point, 1]), 0, CLEAR
            for corner in range(corners.shape[3]):
                x = corners[pair, point, square, corner, 0]
                y = corners[pair, point, square, corner, 1]
                met = between(things, one, here, other, (x, y), False, True, contacts)
                blocked, giver, work = blocked + (met != CLEAR), max(giver, met), work + 1
            # One or two lines of the four blocked is half, and more is three-quarters.
            degree = _THREE_QUARTERS if blocked > 2 else _HALF if blocked else 0
            if degree < min(least[pair], _THREE_QUARTERS):
                there = centres[pair, square, 0], centres[pair, square, 1]
                banked, bank = _bank(things, one, here, other, there, contacts)
                if banked > degree:
                    degree, giver = banked, bank
                work += 2
            degrees[pair, point, square], givers[pair, point, square] = degree, giver
            least[pair] = min(least[pair], max(degree, otherwise[pair, point, square]))
    return DONE, work


def _bank(
    things: Obstacles, one: Record, here: Point, other: Record, there: Point, contacts: Array
) -> tuple[int, int]:
    """Whatever hides a target from the feet up, or from the head down, but not all of it."""
    spared = Spared(one.span / 2, other.span / 2, True, 1.0)
    eye, height = (here[0], here[1], one.head, one.x, one.y), other.head - other.feet
    upwards, degree, giver = True, 0, CLEAR
    # Only a floor can hide its head, and leave its feet in view.
    for line in range(_HEAD if things.floors > 1 else _THIRD, _MOST + 1):
        z = other.feet + (_SHARES[line] if upwards else 1 - _SHARES[line]) * height
        met = trace(things, eye, (there[0], there[1], z, other.x, other.y), spared, contacts)[0]
        if line == _HEAD:
            upwards = met == CLEAR
        elif (met == CLEAR) != (line == _WHOLE):
            break
        elif line == _THIRD:
            giver = met
        else:
            degree = _HALF if line == _WHOLE else _THREE_QUARTERS
    return degree, giver
