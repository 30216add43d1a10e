"""Makes the stock table from Open5e's figures, in the folder srd/ of GRIDSIM_TEST_DATA.

GRIDSIM_TEST_DATA=... python -m tests.formats.make_stock
"""

import json
import os
import re
import tomllib
from dataclasses import replace
from pathlib import Path

from gridsim.formats.creatures import stock
from gridsim.formats.creatures.attacks import worded_attack
from gridsim.formats.creatures.figures import Figures, proficiency
from gridsim.formats.creatures.traits import SheetFeature, Use
from gridsim.world.creature import KEYS, SPEEDS, modifier_of

USES = {"BONUS_ACTION": Use.BONUS, "LEGENDARY_ACTION": Use.LEGENDARY}
MOVES = "It moves up to its speed."
LEGENDARY_MOVE = SheetFeature("Move", MOVES, Use.LEGENDARY)
OTHER_FORMS = SheetFeature("Shapechanger", "It is the same in each form, except for its speed.")
WEB_WALKERS = "Drider|Ettercap|(Giant |Phase )?Spider"

# What the SRD has and the data lacks, with a pattern for the names of those who have it.
ADDED = {
    "2014": {
        SheetFeature("Aggressive"): "Orc",
        SheetFeature("Flyby"): "Flying Snake|(Giant )?Owl",
        SheetFeature("Fire Form"): "Fire Elemental",
        SheetFeature("Misty Step"): "Mage|Archmage|Cloud Giant",
        SheetFeature("Dimension Door"): "Lich|Spirit Naga",
        SheetFeature("Teleport"): "Archmage",
        SheetFeature("Deadly Leap"): "Bulette",
        SheetFeature("Earth Glide"): "Earth Elemental|Xorn",
        SheetFeature("Engulf", MOVES): "Gelatinous Cube",
        SheetFeature("Ethereal Jaunt"): "Phase Spider",
        SheetFeature("Ethereal Stride"): "Nightmare",
        SheetFeature("Etherealness"): "Ghost|Night Hag|Succubus/Incubus",
        SheetFeature("Rampage"): "Gnoll|Giant Hyena",
        SheetFeature("Tree Stride"): "Dryad",
        SheetFeature("Tunneler"): "Purple Worm",
        SheetFeature("Web Walker"): f"{WEB_WALKERS}|Giant Wolf Spider|Swarm of Spiders",
        LEGENDARY_MOVE: "(Adult|Ancient) .* Dragon",
        OTHER_FORMS: "Vampire|Were(bear|boar|tiger|wolf)",
    },
    "2024": {
        SheetFeature("Agile"): "Rat",
        SheetFeature("Swoop", MOVES): "Roc",
        SheetFeature("Flyby"): "Owl",
        SheetFeature("Misty Step"): "Mage|Archmage|Cloud Giant",
        SheetFeature("Dimension Door"): "Lich|Spirit Naga",
        SheetFeature("Abduct"): "Bugbear .*",
        SheetFeature("Earth Glide"): "Earth Elemental|Xorn",
        SheetFeature("Engulf", MOVES): "Gelatinous Cube",
        SheetFeature("Etherealness"): "Ghost",
        SheetFeature("Rampage"): "Giant Hyena",
        SheetFeature("Tunneler"): "Purple Worm|Ankheg",
        SheetFeature("Web Walker"): WEB_WALKERS,
        LEGENDARY_MOVE: "(Adult|Ancient) .* Dragon",
        OTHER_FORMS._replace(name="Shape-Shift"): "Succubus|Vampire|Were(bear|boar|tiger|wolf)",
    },
}
CORRECTED = {("2014", "Chain Devil"): {"challenge_rating": 8}}
PERCEPTION = tomllib.loads(Path(__file__).with_name("stock_perception.toml").read_text("utf-8"))


def feature(name, entry):
    use, _, text = entry.partition(": ")
    return SheetFeature(name, text, USES.get(use) or Use[use])


def creature(record, edition):
    name = record["name"]
    record = record | CORRECTED.get((edition, name), {})
    strength, dexterity = record["ability_score_strength"], record["ability_score_dexterity"]
    # The data has 0, or nothing, where the ability's modifier applies.
    skills = {
        skill: record[f"skill_bonus_{skill}"]
        for skill in ("athletics", "acrobatics", "perception")
        if record.get(f"skill_bonus_{skill}")
    }
    untrained = (int(bonus) for bonus, who in PERCEPTION[edition].items() if name in who)
    skills.setdefault("perception", next(untrained, 0))
    features = [feature(*each) for each in record["movement_traits"].items()]
    features += [each for each, who in ADDED[edition].items() if re.fullmatch(who, name)]
    figures = Figures(
        name=name,
        size=record["size"],
        kind=record["type"],
        speeds={kind: int(record.get(kind, 0)) for kind in (*SPEEDS, "burrow")},
        numbers={
            "strength": strength,
            "dexterity": dexterity,
            "initiative": record.get("initiative_bonus") or modifier_of(dexterity),
            "proficiency": proficiency(float(record["challenge_rating"])),
            "ac": record["armor_class"],
            "hp": record["hit_points"],
            **skills,
        },
        attacks=[worded_attack(*each) for each in record["attack_text"].items()],
        features=features,
    )
    return replace(figures.creature(), name="", copied_from=name)


def table(data, edition):
    """A line of keys, then a creature a line. An empty cell is the key's default."""
    lines = (data / "srd" / f"{edition}.jsonl").read_text("utf-8").splitlines()
    rows = [creature(json.loads(line), edition).unusual() for line in lines]
    rows.sort(key=lambda row: row["copied_from"].casefold())
    keys = [key for key in KEYS if any(key in row for row in rows)]
    keys.sort(key=lambda key: (key != "copied_from", key == "unmodelled"))
    cells = [["yes" if row.get(k) is True else str(row.get(k, "")) for k in keys] for row in rows]
    return "".join("\t".join(row).rstrip() + "\n" for row in (keys, *cells))


if __name__ == "__main__":
    for edition in ADDED:
        made = table(Path(os.environ["GRIDSIM_TEST_DATA"]), edition)
        Path(stock.__file__).with_name(f"srd-{edition}.tsv").write_text(made, "utf-8")
