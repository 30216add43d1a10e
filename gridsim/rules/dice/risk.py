"""Chances as integers that add, so that equal chances tie exactly.

A risk is -log(chance), built from the rounded logarithms of primes: in floating point,
0.7 x 0.8 falls short of 1 - 0.44. It is kept even, and its lowest bit marks any roll at all.
"""

from collections.abc import Iterable
from functools import lru_cache
from math import log

from gridsim.rules.dice.checks import FACES, Check

ANY_RISK = 2**62

_SCALE = 2**32
_ROUNDING = 64  # allowed for at a limit, so that a route exactly at it is accepted


def _log(number: int) -> int:
    factor = next((factor for factor in range(2, number) if number % factor == 0), None)
    return _log(factor) + _log(number // factor) if factor else round(log(number) * _SCALE)


_RISK_OF_FACES = {faces: 2 * (_log(len(FACES)) - _log(faces)) for faces in FACES}


def risk_of(passing_faces: Iterable[int]) -> int:
    """The risk of rolls that each pass on this many faces of the die."""
    risks = [_RISK_OF_FACES[faces] for faces in passing_faces]
    return sum(risks) | bool(risks)


def risk_limit(failure: float) -> int:
    """The most risk that keeps the chance of any failure within this."""
    if failure >= 1:
        return ANY_RISK
    return 2 * (round(-log(1 - failure) * _SCALE) + _ROUNDING * (failure > 0)) | 1


def limit_below(risk: int) -> int:
    """The limit that allows only a better chance than this; negative if there is none."""
    return (risk & ~1) - 1


@lru_cache
def fewest_faces(limit: int) -> int:
    """How many faces must pass for a single roll to be within this limit."""
    return min(faces for faces, risk in _RISK_OF_FACES.items() if risk <= limit)


def chance_of(checks: Iterable[Check]) -> float:
    """The chance that all of these pass, exact to the last place."""
    passing = total = 1
    for check in checks:
        passing, total = passing * check.passing_faces, total * len(FACES)
    return passing / total
