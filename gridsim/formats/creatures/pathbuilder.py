"""A Pathbuilder 2e export."""

from gridsim.formats.creatures import pathfinder
from gridsim.formats.creatures.attacks import Attack
from gridsim.formats.creatures.figures import Figures, lacking
from gridsim.formats.creatures.traits import SheetFeature
from gridsim.formats.creatures.tree import ExportTree, wholes
from gridsim.world.creature import SIZES, modifier_of

# The export names a weapon and no more, so these are the common ones.
_WEAPONS = {
    name: attack
    for attack, names in {
        Attack(5): "bastard sword, battle axe, falchion, fist, flail, gauntlet, greataxe, "
        "greatclub, greatsword, katana, longsword, mace, maul, morningstar, pick, rapier, "
        "scimitar, scythe, shortsword, sickle, staff, warhammer",
        Attack(10): "bo staff, gnome flickmace, glaive, guisarme, halberd, lance, longspear, "
        "ranseur, whip",
        Attack(5, 10, thrown=True): "club, dagger, hatchet",
        Attack(5, 20, thrown=True): "light hammer, spear, starknife, trident",
        Attack(None, 20, thrown=True): "dart, shuriken",
        Attack(None, 30, thrown=True): "javelin",
        Attack(None, 20): "blowgun",
        Attack(None, 50): "sling",
        Attack(None, 60): "composite shortbow, hand crossbow, shortbow",
        Attack(None, 80): "halfling sling staff",
        Attack(None, 100): "composite longbow, longbow",
        Attack(None, 120): "crossbow, heavy crossbow",
    }.items()
    for name in names.split(", ")
}


def read(build: ExportTree) -> Figures:
    name, level, size = build["name"].text.strip(), build["level"].whole, build["size"].number
    scores = wholes({each: build["abilities"][each] for each in pathfinder.ATTRIBUTES})
    needed = {
        "level (build.level)": level,
        "size (build.size)": size in range(len(SIZES)),
        "speed (build.attributes.speed)": build["attributes.speed"].whole,
        "abilities (build.abilities)": len(scores) == len(pathfinder.ATTRIBUTES),
        "proficiencies (build.proficiencies)": build["proficiencies"].named(),
    }
    if not all(needed.values()):
        raise lacking(name, needed)
    modifiers = {each: modifier_of(score) for each, score in scores.items()}
    attributes = wholes(build["attributes"].named())

    def bonus(check: str) -> int:
        added = sum(each.whole for each in build["mods"][check.title()].each())
        return pathfinder.trained(build["proficiencies"][check].whole // 2, level) + added

    checks = {check: modifiers[by] + bonus(check) for check, by in pathfinder.CHECKS.items()}
    each_level = modifiers["con"] + sum(
        attributes.get(key, 0) for key in ("classhp", "bonushpPerLevel")
    )
    weapons = [weapon["name"].text.lower() for weapon in build["weapons"].each()]
    spells = [
        spell
        for caster in build["spellCasters"].each()
        for rank in caster["spells"].each()
        for spell in rank["list"].words
    ]
    return Figures(
        name=name,
        size=SIZES[build["size"].whole],
        kind="",
        speeds={"walk": attributes["speed"] + attributes.get("speedBonus", 0)},
        numbers={
            **pathfinder.numbers(modifiers, checks),
            "strength": scores["str"],
            "dexterity": scores["dex"],
            "unarmed": max(modifiers["str"], modifiers["dex"]) + bonus("unarmed"),
            "level": level,
            "ac": build["acTotal.acTotal"].whole,
            "hp": level * each_level
            + sum(attributes.get(key, 0) for key in ("ancestryhp", "bonushp")),
            "crowbar": any("crowbar" in each.lower() for each in _names(build["equipment"])),
        },
        attacks=[_WEAPONS[weapon] for weapon in weapons if weapon in _WEAPONS],
        features=[
            *map(SheetFeature, build["specials"].words + _names(build["feats"])),
            pathfinder.spells(spells),
        ],
        unused=[
            f"the reach or range of its {each[:60]}" for each in weapons if each not in _WEAPONS
        ],
    )


def _names(rows: ExportTree) -> list[str]:
    """The first member of each row, which is its name."""
    return [name for row in rows.each() for name in row.words[:1]]
