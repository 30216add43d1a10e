"""A Foundry pf2e actor. An NPC's export has its totals, where a character's has only its build."""

from gridsim.formats.creatures import pathfinder
from gridsim.formats.creatures.attacks import Attack
from gridsim.formats.creatures.figures import Figures, lacking
from gridsim.formats.creatures.foundry import pf2e_character
from gridsim.formats.creatures.foundry.shared import SIZE_CODES, description, of_type
from gridsim.formats.creatures.traits import SheetFeature
from gridsim.formats.creatures.tree import ExportTree, wholes


def read(actor: ExportTree, system: ExportTree, items: list[ExportTree]) -> Figures:
    name = actor["name"].text
    if actor["type"].text == "character":
        return pf2e_character.read(name, system, items)
    size, speed = SIZE_CODES.get(system["traits.size.value"].text), system["attributes.speed"]
    others = {other["type"].text: other["value"] for other in speed["otherSpeeds"].each()}
    speeds = wholes({"walk": speed["value"], **others})
    modifiers = wholes({each: system[f"abilities.{each}.mod"] for each in pathfinder.ATTRIBUTES})
    checks = _checks(system, items)
    needed = {
        "size (system.traits.size.value)": size,
        "speed (system.attributes.speed.value)": speeds,
        "Strength (system.abilities.str.mod)": "str" in modifiers,
        "Dexterity (system.abilities.dex.mod)": "dex" in modifiers,
        "Fortitude save (system.saves.fortitude.value)": "fortitude" in checks,
        "Reflex save (system.saves.reflex.value)": "reflex" in checks,
    }
    if not (size and all(needed.values())):
        raise lacking(name, needed)
    strikes = of_type(items, "melee")
    numbers = pathfinder.numbers(modifiers, checks) | pathfinder.unarmed(
        (f"{each['name'].text} {_traits(each)}", each["system.bonus.value"].whole)
        for each in strikes
    )
    numbers |= wholes({"ac": system["attributes.ac.value"], "hp": system["attributes.hp.max"]})
    numbers["level"] = system["details.level.value"].whole
    traits = " ".join((system["traits.value"] or system["traits.traits.value"]).words)
    return Figures(
        name=name,
        size=size,
        kind=pathfinder.kind(traits),
        speeds=speeds,
        numbers=_adjusted(numbers, system["attributes.adjustment"].text),
        attacks=[_strike(each) for each in strikes],
        features=[
            *pathfinder.body_features(traits),
            *(
                SheetFeature(each["name"].text, description(each))
                for each in of_type(items, "action")
            ),
            pathfinder.spells(spell["name"].text for spell in of_type(items, "spell")),
        ],
        unused=[speed["details"].text[:100]] if speed["details"].text else [],
    )


def _checks(system: ExportTree, items: list[ExportTree]) -> dict[str, int]:
    # Older versions keep each skill as an item, and Perception among the attributes.
    lores = {each["name"].text.lower(): each["system.mod.value"] for each in of_type(items, "lore")}
    checks = {
        check: system[f"skills.{check}.base"]
        or system[f"saves.{check}.value"]
        or lores.get(check, ExportTree())
        for check in pathfinder.CHECKS
    }
    perception = system["perception.mod"] or system["attributes.perception.value"]
    return wholes(checks | {"perception": perception})


def _traits(item: ExportTree) -> str:
    return " ".join(item["system.traits.value"].words)


def _strike(item: ExportTree) -> Attack:
    far = (item["system.range.increment"] or item["system.range.max"]).whole
    traits = _traits(item) + f" range {far}" * bool(far)
    ranged = item["system.weaponType.value"].text == "ranged" or "range" in traits
    return pathfinder.strike(item["name"].text, traits, ranged=ranged)


def _adjusted(numbers: dict[str, int], adjustment: str) -> dict[str, int]:
    """With the elite or weak adjustment, which the sheet shows and the export only names."""
    level = numbers["level"]
    if adjustment == "elite":
        step, hp = 2, 10 if level < 2 else 15 if level < 5 else 20 if level < 20 else 30
        level += 2 if level < 1 else 1
    elif adjustment == "weak":
        step, hp = -2, -10 if level < 3 else -15 if level < 6 else -20 if level < 21 else -30
        level -= 2 if level == 1 else 1
    else:
        return numbers
    rolled = numbers.keys() & {*pathfinder.CHECKS, "initiative", "unarmed", "ac"}
    changed = {"level": level, "hp": max(1, numbers.get("hp", 0) + hp)}
    return numbers | {key: numbers[key] + step for key in rolled} | changed
