"""What Pathfinder's sheets share: modifiers for scores, ranks, and the traits of Strikes."""

import re
from collections.abc import Iterable, Mapping

from gridsim.formats.creatures.attacks import Attack, is_thrown
from gridsim.formats.creatures.traits import SheetFeature

ATTRIBUTES = ("str", "dex", "con", "int", "wis", "cha")
# The checks that a creature has keys for, by their attributes.
CHECKS = {
    "athletics": "str",
    "fortitude": "con",
    "deception": "cha",
    **dict.fromkeys(("acrobatics", "reflex"), "dex"),
    **dict.fromkeys(("perception", "nature", "survival"), "wis"),
}
_UNARMED = (
    r"(?i)\b(?:unarmed|fist|jaw|claw|fang|beak|talon|tail|horn|hoof|tusk|tentacle|mandible)s?\b"
)


def numbers(modifiers: Mapping[str, int], checks: Mapping[str, int]) -> dict[str, int]:
    """A creature's keys. A check that is not given is untrained, and so its attribute's."""
    keys = {check: modifiers[by] for check, by in CHECKS.items() if by in modifiers} | dict(checks)
    return {
        "strength": max(1, 10 + 2 * modifiers["str"]),
        "dexterity": max(1, 10 + 2 * modifiers["dex"]),
        "intelligence": modifiers.get("int", 0),
        "initiative": keys.get("perception", 0),
        **keys,
    }


def trained(rank: int, level: int) -> int:
    """The proficiency bonus, from rank 0 (untrained) to 4 (legendary)."""
    return 2 * rank + level if rank > 0 else 0


def strike(name: str, traits: str, *, ranged: bool) -> Attack:
    """A Strike, from traits such as "reach 10 feet" or "range-increment-60"."""
    reach = re.search(r"(?i)\breach\b(?:,?[ -](\d{1,3}))?", traits)
    far = re.search(r"(?i)\b(range[ -]increment|range|thrown),?[ -](\d{1,4})", traits)
    thrown = "thrown" in traits.lower() or is_thrown(name)
    feet = int(reach[1] or 10) if reach else 5
    return Attack(None if ranged else feet, int(far[2]) if far else 0, thrown)


def unarmed(strikes: Iterable[tuple[str, int]]) -> dict[str, int]:
    """The best modifier of the unarmed among Strikes, each given by its name and traits."""
    bonuses = [bonus for words, bonus in strikes if re.search(_UNARMED, words)]
    return {"unarmed": max(bonuses)} if bonuses else {}


def body_features(traits: str) -> list[SheetFeature]:
    """Those of a creature's own traits that bear on movement."""
    return [SheetFeature(trait) for trait in ("swarm", "incorporeal") if trait in traits.lower()]


def kind(traits: str) -> str:
    """Its type as fifth edition has it, where Pathfinder's beasts are monstrosities."""
    traits = traits.lower()
    return "beast" if "animal" in traits else "monstrosity" if "beast" in traits else ""


def spells(names: Iterable[str]) -> SheetFeature:
    """A list of spells. Dimension Door is Translocate's old name, and not fifth edition's spell."""
    return SheetFeature("Spells", re.sub(r"(?i)dimension door", "translocate", ", ".join(names)))
