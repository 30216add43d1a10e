"""The nine roles of a trip, and the chance that one passes its check."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from gridsim.base.errors import QueryError
from gridsim.base.words import did_you_mean, listed
from gridsim.rules.dice.checks import FACES, Check, Purpose
from gridsim.world.creature import Creature

EMPTY_DICE = 2  # an empty role takes the worst of this many


class Role(NamedTuple):
    name: str
    skill: str
    passed: str  # what to narrate
    failed: str

    def modifier(self, character: Creature) -> int:
        return int(getattr(character, self.skill.lower().replace(" ", "_")))


ROLES = (
    Role("Scout", "Perception", "A hazard is seen in time.", "The party walks into a hazard."),
    Role("Guide", "History", "The party keeps to its way.", "The party gets lost."),
    Role("Guard", "Initiative", "A threat finds them ready.", "A threat catches them off guard."),
    Role("Groom", "Animal Handling", "The animals stay sound.", "An animal goes lame or strays."),
    Role("Hunter", "Survival", "There is fresh food.", "They live on their rations."),
    Role("Gatherer", "Nature", "Useful materials turn up.", "Nothing worth carrying turns up."),
    Role("Trail hider", "Deception", "They leave no trail.", "They leave a trail to follow."),
    Role("Investigator", "Investigation", "A clue comes to light.", "A secret goes unnoticed."),
    Role("Quartermaster", "Intelligence", "Camp runs smoothly.", "Camp is cold and ill supplied."),
)


@dataclass(frozen=True)
class RoleOdds:
    """One role on one trip."""

    role: str
    skill: str
    characters: tuple[str, ...]
    modifier: int  # the best of its holders'
    chance: float
    weight: float


def _squashed(word: str) -> str:
    return re.sub(r"[\W_]", "", word.casefold())


_SPELLINGS = {_squashed(word): role for role in ROLES for word in (role.name, role.skill)}
_SPELLINGS |= dict.fromkeys(("investigater", "investigate"), _SPELLINGS["investigator"])


def role_named(word: object, whose: str = "") -> Role:
    """The role with this name or skill, however it is spaced and capitalised."""
    if role := _SPELLINGS.get(_squashed(str(word))):
        return role
    names = [role.name for role in ROLES]
    raise QueryError(
        f'There is no role "{word}"{whose and f" for {whose}"}.{did_you_mean(str(word), names)} '
        f"The roles are {listed(names)}."
    )


def role_chance(dc: int, modifier: int, holders: int = 1) -> float:
    """The chance that a role passes: its holders' best die plus their best modifier."""
    faces = len(FACES)
    passing = Check(Purpose.TRAVEL, "", dc, modifier if holders else 0).passing_faces
    if not holders:
        return float(passing**EMPTY_DICE / faces**EMPTY_DICE)
    return float((faces**holders - (faces - passing) ** holders) / faces**holders)
