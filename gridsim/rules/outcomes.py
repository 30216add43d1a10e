"""What each roll does to a move, for every way that it can turn out."""

from collections import defaultdict
from collections.abc import Mapping
from enum import auto
from functools import lru_cache
from typing import NamedTuple

from gridsim.base.words import Word
from gridsim.rules.dice.checks import FACES, Check, Degree, Purpose, Roll
from gridsim.rules.sets.schema import RuleSet


class Effect(Word):
    GO_FURTHER = auto()  # the action covers more ground than a plain success
    PROCEED = auto()
    STALL = auto()  # the move is not made, and the rest of the turn, or of the action, is lost
    FALL_SHORT = auto()
    HOLD = auto()  # the door stays shut, which costs the action and no movement
    JAM = auto()  # the same, and later tries at it are harder


class Consequence(NamedTuple):
    effect: Effect
    prone: bool = False
    falls: bool = False  # in place of the rest, where there is somewhere to fall


PASSED, FURTHER = Consequence(Effect.PROCEED), Consequence(Effect.GO_FURTHER)
_STALL, _HOLD = Consequence(Effect.STALL), Consequence(Effect.HOLD)
_PRONE, _SHORT = Consequence(Effect.PROCEED, prone=True), Consequence(Effect.FALL_SHORT)
_FALL = Consequence(Effect.STALL, falls=True)

# From a critical failure up to a critical success.
_PASS_OR_FAIL = {
    Purpose.RUSH: (_PRONE, _PRONE, PASSED, PASSED),
    Purpose.LANDING: (_PRONE, _PRONE, PASSED, PASSED),
    Purpose.SLIP: (_PRONE, _PRONE, PASSED, PASSED),
    Purpose.JUMP: (_SHORT, _SHORT, PASSED, PASSED),
    Purpose.CLIMB: (_FALL, _STALL, PASSED, PASSED),
    Purpose.SWIM: (_STALL, _STALL, PASSED, PASSED),
    Purpose.BALANCE: (_PRONE._replace(falls=True), _PRONE, PASSED, PASSED),
    Purpose.FORCE: (_HOLD, _HOLD, PASSED, PASSED),
    Purpose.TUMBLE: (_STALL, _STALL, PASSED, PASSED),
}
_FOUR_DEGREES = _PASS_OR_FAIL | {
    Purpose.JUMP: (_SHORT._replace(prone=True), _SHORT, PASSED, PASSED),
    Purpose.CLIMB: (_FALL, _STALL, PASSED, FURTHER),
    Purpose.SWIM: (_STALL, _STALL, PASSED, FURTHER),
    Purpose.BALANCE: (_FALL._replace(prone=True), _STALL, PASSED, FURTHER),
    Purpose.FORCE: (Consequence(Effect.JAM), _HOLD, PASSED, PASSED),
}


def outcome_of(rules: RuleSet, check: Check, face: int) -> Consequence:
    """What the check does when the die shows this face."""
    degree = check.degree(face)
    if not check.passes(face):  # a Long Jump may meet its DC and still be too short
        degree = min(degree, Degree.FAILURE)
        if not check.degrees and check.dc - face - check.modifier >= rules.checks.fall_margin:
            degree = Degree.CRITICAL_FAILURE
    return (_FOUR_DEGREES if check.degrees else _PASS_OR_FAIL)[check.purpose][degree]


@lru_cache(maxsize=1024)
def outcomes_of(rules: RuleSet, check: Check) -> Mapping[Consequence, Roll]:
    """Each thing that the check can do, best first, with the faces that do it."""
    faces = defaultdict(list)
    for face in reversed(FACES):
        faces[outcome_of(rules, check, face)].append(face)
    return {outcome: Roll(check, tuple(some)) for outcome, some in faces.items()}
