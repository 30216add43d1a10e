"""d20 checks and their exact odds."""

from collections import defaultdict
from enum import IntEnum, auto
from typing import NamedTuple

from gridsim.base.words import Word, percent

FACES = range(1, 21)
CRITICAL_MARGIN = 10
SAVE_DC_BASE = 10  # a Fortitude or Reflex DC is this plus the modifier


class Degree(IntEnum):
    CRITICAL_FAILURE = 0
    FAILURE = 1
    SUCCESS = 2
    CRITICAL_SUCCESS = 3


class Purpose(Word):
    RUSH = auto()
    LANDING = auto()
    JUMP = auto()
    CLIMB = auto()
    SWIM = auto()
    BALANCE = auto()
    FORCE = auto()
    TUMBLE = auto()
    SLIP = auto()  # a save on slippery ground
    EDGE = auto()  # Grab an Edge
    DIVE = auto()  # entering water well
    SHOVE = auto()
    ESCAPE = auto()
    TRAVEL = auto()


class Check(NamedTuple):
    """One roll of a d20."""

    purpose: Purpose
    skill: str
    dc: int
    modifier: int
    degrees: bool = False  # whether criticals and natural 1s and 20s count
    least_total: int | None = None  # a total needed besides, where it sets the distance jumped
    against: str = ""  # the creature that sets the DC, if one does

    def degree(self, face: int) -> Degree:
        """How the check turns out when the die shows this face."""
        margin = face + self.modifier - self.dc
        if not self.degrees:
            return Degree.SUCCESS if margin >= 0 else Degree.FAILURE
        degree = (margin > -CRITICAL_MARGIN) + (margin >= 0) + (margin >= CRITICAL_MARGIN)
        degree += (face == FACES[-1]) - (face == FACES[0])
        return Degree(min(max(degree, Degree.CRITICAL_FAILURE), Degree.CRITICAL_SUCCESS))

    def adjusted(self, added: int) -> "Check":
        """The same check with a bonus or a penalty."""
        return self._replace(modifier=self.modifier + added)

    def passes(self, face: int) -> bool:
        far_enough = self.least_total is None or face + self.modifier >= self.least_total
        return far_enough and self.degree(face) >= Degree.SUCCESS

    def by_degree(self) -> dict[Degree, "Roll"]:
        """The degrees that it can have, best first."""
        faces = defaultdict(list)
        for face in reversed(FACES):
            faces[self.degree(face)].append(face)
        return {degree: Roll(self, tuple(some)) for degree, some in faces.items()}

    @property
    def passing_faces(self) -> int:
        return sum(map(self.passes, FACES))

    @property
    def chance(self) -> float:
        return self.passing_faces / len(FACES)

    @property
    def called(self) -> str:
        """The roll as a GM calls for it: "Athletics DC 15"."""
        total = f" and a total of {self.least_total}" if (self.least_total or 0) > self.dc else ""
        return f"{self.skill}{' save' * (self.purpose is Purpose.SLIP)} DC {self.dc}{total}"

    def __str__(self) -> str:
        return f"{self.called} ({percent(self.chance)})"


class Roll(NamedTuple):
    """A check, and the faces of the die on which it turns out one way."""

    check: Check
    faces: tuple[int, ...]

    @property
    def chance(self) -> float:
        return len(self.faces) / len(FACES)

    @property
    def passes(self) -> bool:
        return self.check.passes(self.faces[0])
