"""What any source says of a creature, and the one way that it becomes a `Creature`."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from gridsim.base.errors import MapError
from gridsim.base.words import listed
from gridsim.formats.creatures.attacks import Attack, attack_keys
from gridsim.formats.creatures.traits import SheetFeature, effects
from gridsim.world.creature import SIZES, SPEEDS, Creature, modifier_of

# The keys that are an ability's modifier unless a sheet says more, by that ability.
SKILLS = {
    "athletics": "str",
    **dict.fromkeys(("acrobatics", "initiative"), "dex"),
    **dict.fromkeys(("history", "nature", "investigation", "intelligence"), "int"),
    **dict.fromkeys(("perception", "animal_handling", "survival"), "wis"),
    "deception": "cha",
}

# No source gives a height. These are feet, upright and on all fours.
_HEIGHTS = dict(zip(SIZES, ((1, 1), (3, 2), (6, 3), (10, 6), (18, 12), (30, 20)), strict=True))
_APES = r"\b(?:ape|baboon|chimpanzee|gorilla|monkey|orangutan|megaprimatus)s?\b"
# Animals in all but their type.
_ANIMALS = r"\b(?:axe beak|dog|eagle|elk|hound|owl|snake|spider|stirge|vulture|wolf|worg)$"


@dataclass(frozen=True, kw_only=True)
class Figures:
    name: str
    size: str
    kind: str  # its type, such as "beast"; Pathfinder's animals are beasts here
    speeds: Mapping[str, int]  # by "walk", "climb", "swim", "fly" and "burrow"
    numbers: Mapping[str, int]  # by a creature's keys, with both scores among them
    attacks: Sequence[Attack] = ()
    features: Sequence[SheetFeature] = ()
    unused: Sequence[str] = ()  # besides what is not modelled

    def traits(self) -> tuple[Mapping[str, int], tuple[str, ...]]:
        """The keys that its features set, and its ways of moving that are not modelled."""
        keys, unmodelled = effects(self.features, self.numbers["dexterity"])
        return keys, ("burrowing", *unmodelled) if self.speeds.get("burrow") else unmodelled

    def creature(self) -> Creature:
        traits, unmodelled = self.traits()
        no_hands = self._has_no_hands()
        keys: dict[str, Any] = {
            **{key: self.speeds.get(kind, 0) for kind, key in SPEEDS.items()},
            "athletics": modifier_of(self.numbers["strength"]),
            "acrobatics": modifier_of(self.numbers["dexterity"]),
            **attack_keys(self.attacks),
            **traits,
            **self.numbers,
        }
        return Creature(
            name=self.name,
            size=self.size,
            height=_HEIGHTS[self.size][no_hands],
            no_hands=no_hands,
            unmodelled=listed(unmodelled),
            **keys,
        )

    def _has_no_hands(self) -> bool:
        if self.kind == "beast":
            return not re.search(_APES, self.name, re.I)
        return self.kind in ("monstrosity", "celestial", "fey", "fiend") and bool(
            re.search(_ANIMALS, self.name, re.I)
        )


def proficiency(level: float) -> int:
    """Fifth edition's proficiency bonus, by level or challenge rating."""
    return int(max(level, 1) + 7) // 4


def lacking(name: str, needed: Mapping[str, object]) -> MapError:
    """The error for a sheet, given what is needed of it and what was found of each."""
    missing = listed((what for what, found in needed.items() if not found), "or")
    whose = f'The sheet of "{name[:60]}"' if name else "The sheet"
    return MapError(f"{whose} gives no {missing}. Add that, or copy or export the whole of it.")
