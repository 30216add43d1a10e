"""A Foundry dnd5e actor, NPC or character."""

from collections.abc import Iterator

from gridsim.formats.creatures.attacks import Attack, is_thrown
from gridsim.formats.creatures.figures import SKILLS, Figures, lacking
from gridsim.formats.creatures.foundry.dnd5e_values import Values
from gridsim.formats.creatures.foundry.shared import SIZE_CODES, description, of_type
from gridsim.formats.creatures.traits import SheetFeature, Use
from gridsim.formats.creatures.tree import ExportTree
from gridsim.world.creature import SPEEDS

_SKILL_CODES = {
    **{"athletics": "ath", "acrobatics": "acr", "perception": "prc", "history": "his"},
    **{"nature": "nat", "investigation": "inv", "animal_handling": "ani", "survival": "sur"},
    "deception": "dec",
}
_USES = {use.value: use for use in Use} | {"mythic": Use.LEGENDARY, "lair": Use.LEGENDARY}
_ACTION_TYPES = {"mwak": "melee", "msak": "melee", "rwak": "ranged", "rsak": "ranged"}
# Armour class with no armour: its base, and the ability added besides Dexterity.
_UNARMOURED = {
    **{"mage": (13, ""), "draconic": (13, "")},
    **{"unarmoredMonk": (10, "wis"), "unarmoredBarb": (10, "con"), "unarmoredBard": (10, "cha")},
}


def read(actor: ExportTree, system: ExportTree, items: list[ExportTree]) -> Figures:
    values, name = Values(actor, system, items), actor["name"].text
    is_character = actor["type"].text == "character"
    size, speeds = SIZE_CODES.get(system["traits.size"].text), _speeds(values)
    needed = {
        "size (system.traits.size)": size,
        "speed (system.attributes.movement, or a race's)": speeds,
        "Strength (system.abilities.str.value)": values.get("abilities.str.value"),
        "Dexterity (system.abilities.dex.value)": values.get("abilities.dex.value"),
        "level (a class)": values.level or not is_character,
    }
    if not (size and all(needed.values())):
        raise lacking(name, needed)
    numbers = {
        "strength": values.whole("abilities.str.value"),
        "dexterity": values.whole("abilities.dex.value"),
        "intelligence": values.modifier("int"),
        "proficiency": values.proficiency,
        "level": values.level,
        "ac": _armour_class(values, items),
        "hp": _hit_points(values),
        **_checks(values, actor),
    }
    spells = of_type(items, "spell")
    cantrips = [spell for spell in spells if is_character and spell["system.level"].text == "0"]
    armed = (*of_type(items, "weapon", "feat"), *cantrips)
    # A character's feats hedge their wording with costs and levels, so only their names are read.
    features = [
        SheetFeature(feat["name"].text) if is_character else _feature(feat)
        for feat in of_type(items, "feat")
    ]
    if "all" in system["attributes.movement.ignoredDifficultTerrain"].words:
        features.append(SheetFeature("Freedom of Movement"))
    return Figures(
        name=name,
        size=size,
        kind=(system["details.type.value"] or system["details.type"]).text,
        speeds=speeds,
        numbers=numbers,
        attacks=[attack for item in armed for attack in _attacks(item, is_character)],
        features=[
            *features,
            SheetFeature("Spells", ", ".join(spell["name"].text for spell in spells)),
        ],
        unused=values.unused + ["the weight that it carries"] * is_character,
    )


def _feet(amount: float, units: ExportTree) -> int:
    return round(amount * 5 / 1.5 if units.text == "m" else amount)  # as the metric books have it


def _speeds(values: Values) -> dict[str, int]:
    found = {kind: values.get(f"attributes.movement.{kind}") for kind in (*SPEEDS, "burrow")}
    if found["walk"] is None and values.stored("attributes.movement.walk"):
        return {}
    units, bonus = (
        values.stored("attributes.movement.units"),
        values.whole("attributes.movement.bonus"),
    )
    return {
        kind: max(0, _feet(feet + bonus, units)) if feet else 0
        for kind, feet in found.items()
        if feet is not None
    }


def _checks(values: Values, actor: ExportTree) -> dict[str, int]:
    def flagged(flag: str) -> bool:
        return actor[f"flags.dnd5e.{flag}"].is_true or bool(
            values.changed_to(f"flags.dnd5e.{flag}")
        )

    modern = any(each["system.source.rules"].text == "2024" for each in values.classes)

    def check(path: str, usual: str, multiple: float, *bonuses: str) -> int:
        ability = values.system[f"{path}.ability"].text[:3] or usual
        trained = int(multiple * values.proficiency)
        if (
            not multiple
            and not modern
            and flagged("remarkableAthlete")
            and ability in ("str", "dex")
        ):
            trained = (values.proficiency + 1) // 2
        elif not multiple and flagged("jackOfAllTrades") and not (modern and "init" in path):
            trained = values.proficiency // 2
        general = ("bonuses.abilities.check", f"abilities.{ability}.bonuses.check")
        return values.modifier(ability) + trained + values.whole(*general, *bonuses)

    alert = flagged("initiativeAlert")
    initiative = check("attributes.init", "dex", alert and modern, "attributes.init.bonus")
    checks = {"initiative": initiative + 5 * (alert and not modern)}
    for key, code in _SKILL_CODES.items():
        path = f"skills.{code}"
        bonuses = (f"{path}.bonuses.check", "bonuses.abilities.skill")
        checks[key] = check(path, SKILLS[key], values.get(f"{path}.value") or 0, *bonuses)
    return checks


def _armour_class(values: Values, items: list[ExportTree]) -> int:
    way = values.changed_to("attributes.ac.calc") or values.system["attributes.ac.calc"].text
    if way == "flat" or (not way and values.system["attributes.ac.value"]):
        return values.whole("attributes.ac.flat") or values.whole("attributes.ac.value")
    worn = {
        (gear["system.type.value"] or gear["system.armor.type"]).text: gear["system.armor"]
        for gear in of_type(items, "equipment")
        if gear["system.equipped"].is_true
    }
    base = {kind: each["value"].whole + each["magicalBonus"].whole for kind, each in worn.items()}
    added, dexterity = (
        base.get("shield", 0) + values.whole("attributes.ac.bonus"),
        values.modifier("dex"),
    )
    if way == "natural":
        return values.whole("attributes.ac.flat") + added
    if way == "custom":
        values.unused.append("the formula of its armour class")
        return 0
    if way in _UNARMOURED:
        return _UNARMOURED[way][0] + dexterity + values.modifier(_UNARMOURED[way][1]) + added
    for kind in worn.keys() & {"light", "medium", "heavy"}:
        most = worn[kind]["dex"].whole if worn[kind]["dex"] else dexterity
        return base[kind] + (0 if kind == "heavy" else min(dexterity, most)) + added
    return 10 + dexterity + added


def _hit_points(values: Values) -> int:
    if most := values.whole("attributes.hp.max"):
        return most
    rolled = 0
    for each in values.classes:
        die = ExportTree((each["system.hd.denomination"] or each["system.hitDice"]).text[1:]).whole
        for step in of_type(each["system.advancement"].each(), "HitPoints"):
            fixed = {"max": die, "avg": die // 2 + 1}
            rolled += sum(fixed.get(roll.text, roll.whole) for roll in step["value"].each())
    if not rolled:
        return values.whole("attributes.hp.value")
    each_level = values.modifier("con") + values.whole("attributes.hp.bonuses.level")
    return rolled + values.level * each_level + values.whole("attributes.hp.bonuses.overall")


def _feature(feat: ExportTree) -> SheetFeature:
    # Activities came with dnd5e 4. Before that, an item had their fields itself.
    activity = next(iter(feat["system.activities"].each()), feat["system"])
    use = _USES.get(activity["activation.type"].text, Use.TRAIT)
    return SheetFeature(feat["name"].text, description(feat, activity["range.value"].text), use)


def _attacks(item: ExportTree, is_character: bool) -> Iterator[Attack]:
    system = item["system"]
    old = _ACTION_TYPES.get(system["actionType"].text)
    uses = [
        (each["attack.type.value"].text, each["range"])
        for each in of_type(system["activities"].each(), "attack")
    ]
    if not uses and (old or (item["type"].text == "weapon" and not system["activities"])):
        uses = [(old or "", ExportTree())]
    properties = system["properties"].words
    for how, its_range in uses:
        own = system["range"]
        far = (
            its_range
            if its_range["override"].is_true or not (own["value"] or own["reach"])
            else own
        )
        feet, reach = (_feet(far[key].number or 0, far["units"]) for key in ("value", "reach"))
        thrown = "thr" in properties
        shoots = how == "ranged" or system["type.value"].text in ("simpleR", "martialR")
        if not (shoots or thrown or far["long"].whole or reach) and (how or feet <= 15):
            feet, reach = 0, feet  # older versions keep a reach as a range
        if "rch" in properties and not far["reach"]:
            reach = max(reach, 10)
        melee = not (shoots or (feet and not how and not thrown))
        in_hand = not is_character or system["equipped"].is_true
        yield Attack(
            (reach or 5) if in_hand and (reach or melee) else None,
            feet if feet > max(reach, 5) else 0,
            thrown or is_thrown(item["name"].text),
        )
