"""What a creature's traits, actions and spells mean for its movement."""

import re
from collections.abc import Iterable, Mapping
from enum import auto
from types import MappingProxyType
from typing import NamedTuple

from gridsim.base.words import Word
from gridsim.world.creature import modifier_of

KeyValues = Mapping[str, int]  # of a creature


class Use(Word):
    """What it takes to use a feature."""

    TRAIT = auto()
    ACTION = auto()
    BONUS = auto()
    REACTION = auto()
    LEGENDARY = auto()


class SheetFeature(NamedTuple):
    """A trait, action, feat or spell, with its wording if the sheet has it."""

    name: str
    text: str = ""
    use: Use = Use.TRAIT


class TraitEffect(NamedTuple):
    keys: KeyValues = MappingProxyType({})
    unmodelled: str = ""  # a few words for what the keys leave out


_ACTION_TELEPORT = TraitEffect(unmodelled="teleporting as an action")
_ONLY_NAMED = (
    *(
        "Abduct",
        "Amorphous",
        "Compression",
        "Deadly Leap",
        "Earth Glide",
    ),
    *("Ethereal Jaunt", "Ethereal Stride", "Etherealness", "Hasten"),
    *("Ice Walk", "Incorporeal Movement", "Land's Stride", "Mobile", "Rampage", "Speedy"),
    *("Second-Story Work", "Step of the Wind", "Tree Stride", "Tunneler", "Web Walker"),
    *("Halfling Nimbleness", "Feline Agility", "Adrenaline Rush", "Slow Fall", "Shadow Step"),
    # Pathfinder's.
    *("Cat Fall", "Mobility", "Powerful Leap", "Quick Climb", "Quick Jump", "Quick Squeeze"),
    *("Quick Swim", "Steady Balance", "Sudden Charge", "Woodland Stride"),
)
TRAITS: Mapping[str, TraitEffect] = {
    "aggressive": TraitEffect({"aggressive": True}),
    "cunning action": TraitEffect({"bonus_dash": True, "bonus_disengage": True}),
    "nimble escape": TraitEffect({"bonus_disengage": True}),
    "agile": TraitEffect({"bonus_disengage": True}, "Agile (played as a bonus Disengage)"),
    "flyby": TraitEffect({"flyby": True}),
    "spider climb": TraitEffect({"spider_climb": True}),
    "freedom of movement": TraitEffect({"ignores_difficult": True}),
    "swarm": TraitEffect({"swarm": True}),
    "air form": TraitEffect({"swarm": True}, "passing through cracks"),
    "fire form": TraitEffect({"swarm": True}, "passing through cracks"),
    "water form": TraitEffect({"swarm": True}, "passing through cracks"),
    "misty step": TraitEffect({"teleport": 30}),
    "fey step": TraitEffect({"teleport": 30}),
    "dimension door": _ACTION_TELEPORT,
    "translocate": TraitEffect({"teleport": 120}),
    "reactive strike": TraitEffect({"reaction": True}),
    "attack of opportunity": TraitEffect({"reaction": True}),
    "incorporeal": TraitEffect(unmodelled="Incorporeal Movement"),
    **{name.casefold(): TraitEffect(unmodelled=name) for name in _ONLY_NAMED},
}

_TELEPORTS = r"\bteleports?\b[^.]{0,120}?\bup to (\d{1,3}) (?:feet|ft)"
_MOVES = re.compile(
    r"\b(?:moves?|fly|flies|swims?|jumps?|burrows?) up to (?:half |twice )?(?:its|their|his|her|\d)"
    r"|\b(?:takes?|uses?) the (?:dash|disengage)|(?<!can't )\bteleports?\b"
    r"|\bas narrow as\b|\bignores? (?:\w+ )?difficult terrain|\b(?:speed|fly|climb|swim) \d+ ft"
    r"|\bexcept (?:for )?its (?:size and )?speed|\b(?:flying|swimming|climbing) speed of\b"
    r"|(?-i:\b(?:Strides?|Steps|Leaps|Flies|Swims|Burrows|Climbs)\b)",  # Pathfinder's move actions
    re.I,
)
# Of a victim, as in "the target must move up to its speed".
_MOVES_ANOTHER = r"\b(?:targets?|that creature|ally|allies|commands?)\b[^.]{0,80}\Z"


def effects(features: Iterable[SheetFeature], dexterity: int) -> tuple[KeyValues, tuple[str, ...]]:
    """The keys that the features set, and the names of what those leave out."""
    keys: dict[str, int] = {}
    unmodelled = []
    for feature in features:
        effect = _effect(feature, dexterity)
        keys |= {key: max(value, keys.get(key, value)) for key, value in effect.keys.items()}
        unmodelled.append(effect.unmodelled)
    return keys, tuple(filter(None, dict.fromkeys(unmodelled)))


def title(name: str) -> str:
    """A feature's name without its "Variant:" or "(Recharge 5-6)"."""
    return re.sub(r"^Variant: ", "", name.partition("(")[0]).replace("\u2019", "'").strip()


def _effect(feature: SheetFeature, dexterity: int) -> TraitEffect:
    name, text = title(feature.name), feature.text.replace("\u2019", "'")
    if feature.use is Use.LEGENDARY:
        moves = _moves(text) or name.casefold() == "teleport"
        return TraitEffect(unmodelled="legendary moves" if moves else "")
    if name.casefold() in TRAITS:
        return TRAITS[name.casefold()]
    if name.casefold() == "jumper":
        return TraitEffect(
            {"long_jump": dexterity, "high_jump": max(0, 3 + modifier_of(dexterity))}
        )
    if re.search(r"spellcasting|spells$", name, re.I):
        return _spells(text)
    if keys := _jumps(text) or _bonus_action(text, feature.use):
        return TraitEffect(keys)
    if name.casefold() == "teleport" and feature.use is not Use.BONUS:
        return _ACTION_TELEPORT
    return TraitEffect(unmodelled=name if _moves(text) or "leap" in name.casefold().split() else "")


def _moves(text: str) -> bool:
    return any(
        not re.search(_MOVES_ANOTHER, text[max(0, found.start() - 100) : found.start()], re.I)
        for found in _MOVES.finditer(text)
    )


def _spells(text: str) -> TraitEffect:
    """A list of spells, of which only the teleports count."""
    known = [name for name in ("misty step", "translocate") if name in text.casefold()]
    slow = re.search(r"\b(?:dimension door|teleport)\b", text, re.I)
    return TraitEffect(
        TRAITS[known[0]].keys if known else {}, _ACTION_TELEPORT.unmodelled * bool(slow)
    )


def _jumps(text: str) -> KeyValues:
    """Standing Leap, Running Leap and their like."""
    found = re.findall(r"\b(long|high) jump (?:is |of )?up to (\d{1,3})\b", text, re.I)
    keys = {f"{kind.lower()}_jump": int(feet) for kind, feet in found}
    return keys | {"standing_leap": True} if keys and "without a running" in text else keys


def _bonus_action(text: str, use: Use) -> KeyValues:
    """A bonus action under any name, where it is one that gridsim plays and has no condition."""
    if use is not Use.BONUS and not (use is Use.TRAIT and "bonus action" in text.casefold()):
        return {}
    if re.search(r"^(?:while|if|when|after|immediately)\b|dash and disengage", text, re.I):
        return {}
    if (far := re.search(_TELEPORTS, text, re.I)) and _moves(text):
        return {"teleport": min(int(far[1]), 500)}
    if re.search(r"\bup to its speed [^.]{0,40}?toward an? (?:enemy|hostile)", text, re.I):
        return {"aggressive": True}
    actions = re.search(r"\btakes? the ([\w ,]{4,40}?) action", text)
    named = actions[1].casefold() if actions and _moves(text) else ""
    return {f"bonus_{action}": True for action in ("dash", "disengage") if action in named}
