"""A Foundry pf2e character, worked out from its boosts, ranks, armour and items' rules."""

import re
from collections import Counter

from gridsim.formats.creatures import pathfinder
from gridsim.formats.creatures.attacks import Attack
from gridsim.formats.creatures.figures import Figures, lacking
from gridsim.formats.creatures.foundry.pf2e_rules import RuleElements
from gridsim.formats.creatures.foundry.shared import SIZE_CODES, of_type
from gridsim.formats.creatures.traits import SheetFeature
from gridsim.formats.creatures.tree import ExportTree, wholes
from gridsim.world.creature import SPEEDS, modifier_of

_SAVES = ("fortitude", "reflex")


def read(name: str, system: ExportTree, items: list[ExportTree]) -> Figures:
    ancestry, calling = (_only(items, kind) for kind in ("ancestry", "class"))
    level = system["details.level.value"].whole
    modifiers = _modifiers(system, items, level)
    needed = {
        "ancestry, for its size and speed": ancestry["speed"].whole
        and ancestry["size"].text in SIZE_CODES,
        "class": calling,
        "level": level,
        "attributes or boosts": "str" in modifiers and "dex" in modifiers,
    }
    if not all(needed.values()):
        raise lacking(name, needed)
    armours = (
        each["system"]
        for each in of_type(items, "armor")
        if each["system.category"].text != "shield"
    )
    armour = next((each for each in armours if each["equipped.inSlot"].is_true), ExportTree())
    rules = RuleElements(items, level, armoured=armour["category"].text not in ("", "unarmored"))
    # Before the remaster, an armour asked for a score.
    asked = _plain(armour["strength"])
    strong = modifiers["str"] >= (modifier_of(asked) if asked > 7 else asked)

    def bonus(statistic: str, *ranks: ExportTree) -> int:
        rank = max(rules.rank(statistic), *(each.whole for each in ranks))
        return pathfinder.trained(rank, level)

    checks = {}
    for check, by in pathfinder.CHECKS.items():
        group = (
            "saving-throw" if check in _SAVES else "" if check == "perception" else "skill-check"
        )
        skill = system["skills"][check] or system["skills"][check[:3]]
        rune = _plain(armour["runes.resilient"]) * (check in _SAVES)
        checks[check] = (
            modifiers.get(by, 0)
            + bonus(check, skill["rank"], calling["savingThrows"][check], calling[check])
            + rules.added(check, group, item_bonus=rune)
            + (
                _plain(armour["checkPenalty"])
                if check in ("athletics", "acrobatics") and not strong
                else 0
            )
        )
    category, dexterity = armour["category"].text or "unarmored", modifiers["dex"]
    worn = _plain(armour["acBonus"] or armour["armor"]) + _plain(
        armour["runes.potency"] or armour["potencyRune"]
    )
    numbers = pathfinder.numbers(modifiers, checks) | {
        "level": level,
        "unarmed": max(modifiers["str"], dexterity) + bonus("unarmed", calling["attacks.unarmed"]),
        "ac": 10
        + (min(dexterity, _plain(armour["dexCap"])) if armour["dexCap"] else dexterity)
        + bonus(category, calling["defenses"][category])
        + rules.added("ac", item_bonus=worn),
        "hp": ancestry["hp"].whole
        + level * (calling["hp"].whole + modifiers.get("con", 0))
        + rules.added("hp"),
        "crowbar": any("crowbar" in item["name"].text.lower() for item in items),
    }
    feats = [each["name"].text for each in of_type(items, "feat", "action")]
    slowed = (
        0 if "Unburdened Iron" in feats else min(0, _plain(armour["speedPenalty"]) + 5 * strong)
    )
    speeds = {}
    for kind in (*SPEEDS, "burrow"):
        word = kind.replace("walk", "land")
        if base := max(rules.base_speed(word), ancestry["speed"].whole * (kind == "walk")):
            speeds[kind] = max(
                5, base + slowed + rules.added(f"{word}-speed", "speed", "all-speeds")
            )
    return Figures(
        name=name,
        size=SIZE_CODES[ancestry["size"].text],
        kind="",
        speeds=speeds,
        numbers=numbers,
        attacks=[_weapon(each) for each in of_type(items, "weapon")],
        features=[
            *map(SheetFeature, feats),
            pathfinder.spells(s["name"].text for s in of_type(items, "spell")),
        ],
        unused=[*rules.unused, "the Bulk that it carries"],
    )


def _only(items: list[ExportTree], kind: str) -> ExportTree:
    return next(iter(of_type(items, kind)), ExportTree())["system"]


def _plain(number: ExportTree) -> int:
    """A number that older versions wrap in {"value": ...}."""
    return (number["value"] or number).whole


def _modifiers(system: ExportTree, items: list[ExportTree], level: int) -> dict[str, int]:
    typed = {each: system["abilities"][each] for each in pathfinder.ATTRIBUTES}
    if given := wholes({key: each["mod"] for key, each in typed.items()}):
        return given
    build = system["build.attributes"] or system["build.abilities"]
    if not build["boosts"]:
        scores = wholes({key: each["value"] for key, each in typed.items()})
        return {key: modifier_of(score) for key, score in scores.items()}
    ancestry = _only(items, "ancestry")
    if ancestry["alternateAncestryBoosts"]:
        boosts, flaws = ancestry["alternateAncestryBoosts"].words, []
    else:
        boosts, flaws = _chosen(ancestry["boosts"]), _chosen(ancestry["flaws"])
    boosts += [ancestry["voluntary.boost"].text, *_chosen(_only(items, "background")["boosts"])]
    boosts.append(
        (_only(items, "class")["keyAbility.selected"] or system["details.keyability.value"]).text
    )
    for at, chosen in build["boosts"].named().items():
        boosts += chosen.words if ExportTree(at).whole <= level else []
    net = Counter(boosts)
    net.subtract(flaws + ancestry["voluntary.flaws"].words)
    # Past +4, it takes two boosts to gain one.
    modifiers = {each: min(net[each], (net[each] + 4) // 2) for each in pathfinder.ATTRIBUTES}
    if (apex := build["apex"].text) in modifiers:
        modifiers[apex] = max(4, modifiers[apex] + 1)
    return modifiers


def _chosen(slots: ExportTree) -> list[str]:
    """The attribute in each slot for a boost or a flaw: the one selected, or its only option."""
    return [
        slot["selected"].text or (options[0] if len(options := slot["value"].words) == 1 else "")
        for slot in slots.each()
    ]


def _weapon(item: ExportTree) -> Attack:
    far = _plain(item["system.range"])
    traits = " ".join(item["system.traits.value"].words) + f" range {far}" * bool(far)
    if item["system.equipped.carryType"].text != "held":
        traits = re.sub(r"\breach\b", "", traits)
    return pathfinder.strike(item["name"].text, traits, ranged=bool(far))
