"""A creature's reach and range, from its attacks."""

import re
from collections.abc import Sequence
from typing import NamedTuple

# A web is no more to be relied on than the one javelin.
_THROWN = (
    r"\b(?:rock|boulder|javelin|spear|dagger|dart|handaxe|harpoon|net|throw|thrown|lob|web)s?\b"
)


class Attack(NamedTuple):
    """One attack, in feet. It has no reach if it is not made in melee."""

    reach: int | None = None
    range: int = 0  # the normal range, or Pathfinder's first increment
    thrown: bool = False


def is_thrown(name: str) -> bool:
    """Whether an attack of this name is a thing thrown. A rock launched is a shot."""
    return bool(re.search(_THROWN, name, re.I)) and "launch" not in name.casefold()


def worded_attack(name: str, text: str) -> Attack:
    """A fifth-edition attack, from words such as "reach 5 ft. or range 20/60 ft."."""
    reach = re.search(r"\breach (\d{1,4}) ?(?:f|')", text, re.I)
    far = re.search(r"\branged? (\d{1,4})(?: ?(?:ft|feet)\.?)?( ?/ ?\d)?", text, re.I)
    # A weapon has a long range too, where a spell that is melee or ranged has not.
    thrown = bool(far and ((reach and far[2]) or is_thrown(name)))
    return Attack(int(reach[1]) if reach else None, int(far[1]) if far else 0, thrown)


def attack_keys(attacks: Sequence[Attack]) -> dict[str, int]:
    """The longest reach and range, and `melee` if it has nothing to shoot but what it throws."""
    reaches = [attack.reach for attack in attacks if attack.reach is not None]
    ranged = [attack for attack in attacks if attack.range]
    return {
        **({"reach": max(reaches)} if reaches else {}),
        "range": max((attack.range for attack in ranged), default=0),
        "melee": bool(ranged) and all(attack.thrown for attack in ranged),
    }
