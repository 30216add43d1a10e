"""Stat blocks and exports. The monsters here are made up; the real files are other people's."""

import contextlib
import copy
import json
import os
import random
import re
import textwrap
from pathlib import Path

import pytest
import yaml

from gridsim.base.errors import LimitError, MapError
from gridsim.formats.creatures.sheets import read_sheet, read_sheets
from gridsim.formats.creatures.stock import find_stock

DATA = Path(os.environ.get("GRIDSIM_TEST_DATA", "none")) / "creatures"
real = pytest.mark.skipif(not DATA.is_dir(), reason="GRIDSIM_TEST_DATA has no creatures/")


def sheet(content):
    return read_sheet(content if isinstance(content, str) else json.dumps(content), "it.txt")


def check(content, **keys):
    creature = sheet(content).creature
    assert {key: getattr(creature, key) for key in keys} == keys


# Fifth edition's stat blocks.

FEATURES = """
Spider Climb. The lurker can climb difficult surfaces without needing to make an ability check.
Ooze Along. The lurker can move through a space as narrow as 1 inch wide without squeezing.
Actions
Hook. Melee Weapon Attack: +6 to hit, reach 10 ft., one target. Hit: 9 (2d4 + 4) piercing damage.
Quill. Ranged Weapon Attack: +4 to hit, range 40/120 ft., one target. Hit: 4 piercing damage, and \
the target must move up to its speed away.
Bonus Actions
Slip Away. The lurker takes the Disengage or Hide action.
"""
BOOK = f"""MIRE LURKER
Large monstrosity, neutral evil
Armor Class 15 (natural armor)
Hit Points 85 (10d10 + 30)
Speed 25 ft., burrow 10 ft., climb 20 ft., fly 35 ft. (hover), swim 40 ft.
STR DEX CON INT WIS CHA
18 (+4) 9 (\u22121) 16 (+3) 6 (\u22122) 12 (+1) 10 (+0)
Saving Throws Str +7, Dex +2
Skills Athletics +7, Stealth +2
Senses darkvision 60 ft., passive Perception 11
Challenge 5 (1,800 XP){FEATURES}"""
SPEEDS = "25 ft., Burrow 10 ft., Climb 20 ft., Fly 35 ft. (hover), Swim 40 ft."
SCORES = {"Str": 18, "Dex": 9, "Con": 16, "Int": 6, "Wis": 12, "Cha": 10}
MARKDOWN = re.sub(r"(?m)^([\w ]+\.) ", r"\n***\1*** ", FEATURES)
MARKDOWN = re.sub(r"(?m)^(?=.*Actions$)", "### ", MARKDOWN).replace("Hit:", "*Hit:*")


def scores(form):
    return "".join(form.format(name, n, (n - 10) // 2) for name, n in SCORES.items())


LAYOUTS = {
    "book": BOOK,
    "narrow column": "\r\n".join(textwrap.fill(line, 38) for line in BOOK.splitlines()),
    "ligatures": BOOK.replace("fly", "\ufb02y"),
    "one line": " ".join(BOOK.split()),
    "web page, 2014": "Mire Lurker\nLegacy\nLarge Monstrosity, Neutral Evil\n\nArmor Class\n15\n"
    f"Hit Points\n85\nSpeed\n{SPEEDS}\n"
    + scores("{}\n{} ({:+})\n")
    + f"Skills\nAthletics +7\nChallenge 5 (1,800 XP)\nProficiency Bonus +3\nTraits{FEATURES}",
    "web page, 2024": "Mire Lurker\nXMM\np12\nLarge or Huge Monstrosity, Neutral Evil\n"
    f"AC 15    Initiative \u22121 (9)\nHP 85\nSpeed\u00a0{SPEEDS}\nMod\tSave\n"
    + scores("{0}\t{1}\t{2:+}\t{2:+}\n").replace("Int", "Mod\tSave\nInt")
    + "Skills Athletics +7\nCR 5 (XP 1,800; PB +3)\nTraits"
    + FEATURES.replace("Weapon Attack", "Attack Roll").replace(" to hit", ""),
    "book, 2024": f"Mire Lurker\nLarge Monstrosity\nAC 15\nHP 85\nSpeed {SPEEDS}\nMOD SAVE\n"
    + scores("{0} {1} {2:+} {2:+} ").replace("Str", "S tr")
    + f"\nSkills Athletics +7\nCR 5{FEATURES}",
    "Homebrewery": "# Chapter 2\nSome lore.\n{{monster,frame,wide\n## Mire Lurker\n"
    "*Large monstrosity, neutral evil*\n___\n**Armor Class** :: 15\n**Hit Points** :: 85\n"
    f"**Speed**       :: {SPEEDS}\n___\n|{scores(' {} |')}\n|{':---:|' * 6}\n"
    f"|{scores('{1} ({2:+})|')}\n___\n**Skills** :: [Athletics](https://example.org/a_b) +7\n"
    f"**Challenge** :: 5 (1,800 XP)\n___{MARKDOWN}}}}}",
    "quoted markdown": textwrap.indent(
        "## Mire Lurker\n*Large monstrosity*\n___\n- **Armor Class:** 15\n- **Hit Points**85\n"
        f"- **Speed** {SPEEDS}\n{scores('**{}** {} ({:+}), ')}\n"
        f"- **Skills** Athletics&nbsp;+7\n- **Challenge** 5{MARKDOWN}",
        "> ",
    ),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_gives_the_same_creature(layout):
    check(
        LAYOUTS[layout],
        **{"name": "Mire Lurker", "size": "large", "ac": 15, "hp": 85, "proficiency": 3},
        **{"speed": 25, "climb_speed": 20, "fly_speed": 35, "swim_speed": 40},
        **{"strength": 18, "dexterity": 9, "athletics": 7, "acrobatics": -1, "perception": 1},
        **{"initiative": -1, "reach": 10, "range": 40, "melee": False, "no_hands": False},
        **{"spider_climb": True, "bonus_disengage": True, "bonus_dash": False},
    )
    assert sheet(LAYOUTS[layout]).unused == ("burrowing", "Ooze Along")


@pytest.mark.parametrize(
    ("added", "keys"),
    [
        ("Blink. It teleports up to 45 feet to a space it can see.", {"teleport": 45}),
        ("Dart. While underwater, it takes the Dash action.", {"bonus_dash": False}),
        ("Rush. It moves up to its Speed toward an enemy it can see.", {"aggressive": True}),
        ("Spellcasting. It casts:\nAt will: light\n1/day: misty step", {"teleport": 30}),
        ("Spellcasting. It casts:\nAt will: freedom of movement", {"ignores_difficult": False}),
        ("Actions\nTeleport. It teleports up to 45 feet.", {"teleport": 0}),
        (
            "Legendary Actions\nShift. It moves up to half its speed.",
            {"unmodelled": "burrowing, Ooze Along and legendary moves"},
        ),
        (
            "Traits\nHop. Its long jump is up to 35 feet and its high jump is up to 15 feet, "
            "with or without a running start.",
            {"long_jump": 35, "high_jump": 15, "standing_leap": True},
        ),
        ("Lair Actions\nVine. Melee Weapon Attack: +4 to hit, reach 60 ft.", {"reach": 10}),
    ],
)
def test_a_trait_is_known_by_its_wording(added, keys):
    check(BOOK + added, **keys)


def test_the_speed_of_another_form_is_not_its_own():
    text = re.sub("Speed 25.*", "Speed 30 ft., 40 ft. (eel form only), climb as it walks", BOOK)
    check(text, speed=30, climb_speed=0)
    assert sheet(text).unused[1:] == (
        'the terms of its speed "40 ft. (eel form only)"',
        '"climb as it walks" in its speed',
    )


def test_a_swarm_of_beasts_with_no_name():
    text = BOOK.replace("MIRE LURKER\nLarge monstrosity", "Medium swarm of Tiny beasts")
    check(text, name="it", size="medium", no_hands=True)


# Pathfinder's stat blocks.

NETHYS = """Fen Strider
Striders are large and shy.
Recall Knowledge - Animal (Nature): DC 19
Elite | Normal | Weak
Fen StriderCreature 4
UncommonNHugeAmphibiousAnimal
Source Small Ponds pg. 12
Perception +11; low-light vision
Skills Athletics +12 (+14 to Swim), Stealth +9
Str +5, Dex \u20131, Con +3, Int \u20134, Wis +2, Cha +0
AC 20; Fort +13, Ref +8, Will +9
HP 72
Reactive Strike [reaction] Beak only.
Speed 35 feet, swim 20 feet; swamp passage
Melee [one-action] beak +14 [+9/+4] (deadly d8, reach 15 feet), Damage 2d8+5 piercing
Ranged Single Action spit +9 [+4/-1] (range increment 30 feet), Damage 2d6 acid
Wade In [two-actions] The strider Strides twice.
Gulp [one-action] The strider swallows what it holds.
Eel Form size Large; Speed 20 feet; Melee tail +20 (reach 25 feet), Damage 1d8
Members
Fen Chick (Creature 0), Fen Strider (Creature 4)
"""
PATHFINDER = {
    "web page": NETHYS,
    "traits on their own lines": NETHYS.replace("UncommonNHugeAmphibious", "Rare\nHuge\n").replace(
        "StriderCreature", "Strider\nCreature"
    ),
    "narrow column": "\n".join(textwrap.fill(line, 44) for line in NETHYS.splitlines())
    .replace("Fen StriderCreature", "FEN STRIDER CREATURE")
    .replace("UncommonNHugeAmphibiousAnimal", "N HUGE ANIMAL"),
    "markdown": re.sub(r"\b(Str|Dex|AC|HP|Fort|Ref|Speed|Melee|Wade In)\b", r"**\1**", NETHYS)
    .replace("Fen StriderCreature", "# Fen Strider\n## Creature")
    .replace("UncommonNHugeAmphibiousAnimal", "==Huge== ==Animal==")
    .replace("(deadly d8, reach 15 feet),", "==Deadly, d8== ==Reach, 15 ft.=="),
}


@pytest.mark.parametrize("layout", PATHFINDER)
def test_each_pathfinder_layout_gives_the_same_creature(layout):
    check(
        PATHFINDER[layout],
        **{"name": "Fen Strider", "level": 4, "size": "huge", "speed": 35, "swim_speed": 20},
        **{"strength": 20, "dexterity": 8, "athletics": 12, "acrobatics": -1, "perception": 11},
        **{"fortitude": 13, "reflex": 8, "unarmed": 14, "ac": 20, "hp": 72, "initiative": 11},
        **{"reach": 15, "range": 30, "melee": False, "reaction": True, "no_hands": True},
    )
    assert sheet(PATHFINDER[layout]).unused == ("Wade In", "swamp passage")


def test_a_pathfinder_flier_with_no_legs():
    text = NETHYS.replace("Speed 35 feet, swim", "Speed fly").replace("Str +5", "Str -5")
    check(text, speed=0, fly_speed=20, strength=1, strength_modifier=-5)


def test_several_blocks_keep_their_own_figures():
    other = LAYOUTS["web page, 2024"].replace("Mire", "Bog").replace("reach 10", "reach 20")
    text = "\n".join((BOOK, other, NETHYS, BOOK))
    found = [(each.creature.name, each.creature.reach) for each in read_sheets(text, "it.txt")]
    assert found == [
        ("Mire Lurker", 10),
        ("Bog Lurker", 20),
        ("Fen Strider", 15),
        ("Mire Lurker", 10),
    ]
    with pytest.raises(MapError, match=r"it.txt holds 4 creatures \(Mire Lurker, Bog Lurker"):
        sheet(text)


# Exports.


def item(name, type, effects=(), **system):
    return {"name": name, "type": type, "system": system, "effects": list(effects)}


def effect(name, key, mode, value, **more):
    changes = [{"key": f"system.{key}", "mode": mode, "value": value}]
    return {"name": name, "transfer": True, "changes": changes, **more}


def changed(document, path, value):
    document = copy.deepcopy(document)
    *parents, last = path.split(".")
    part = document
    for key in parents:
        part = part[key]
    part[last] = value
    return document


ABILITIES = {name.lower(): {"value": score} for name, score in SCORES.items()}
BLINK = (
    "<p>The [[lookup @name]]{monster} teleports up to [[lookup @range.value activity=a]] feet.</p>"
)
NPC = {
    "name": "Mire Lurker",
    "type": "npc",
    "system": {
        "abilities": ABILITIES,
        "attributes": {"movement": {"walk": "25", "swim": 40, "fly": None}},
        "details": {"cr": 5},
        "traits": {"size": "lg"},
        "skills": {"ath": {"value": 2, "bonuses": {"check": "+1"}}, "acr": {"value": 0.5}},
    },
    "items": [
        item("Hook", "weapon", actionType="mwak", range={"value": 10}),
        item("Barb", "weapon", properties=["thr"], range={"value": 20, "long": 60}),
        item(
            "Blink",
            "feat",
            description={"value": BLINK},
            activities={"a": {"activation": {"type": "bonus"}, "range": {"value": "45"}}},
        ),
        item("Spider Climb", "spell"),
    ],
}
SCALE = {
    "identifier": "stride",
    "scale": {"2": {"value": 10}, "6": {"value": 15}, "10": {"value": 20}},
}
WALK = "attributes.movement.walk"
MONK = {
    "name": "Monk",
    "type": "character",
    "system": {
        "abilities": ABILITIES,
        "attributes": {"movement": {"walk": None}, "ac": {"calc": "unarmoredMonk"}},
        "traits": {"size": "sm"},
        "skills": {"acr": {"value": 1}},
    },
    "items": [
        item("Halfling", "race", movement={"walk": 25}),
        item(
            "Monk",
            "class",
            levels=7,
            identifier="monk",
            advancement=[{"type": "ScaleValue", "configuration": SCALE}],
        ),
        item("Rogue", "class", levels=2),
        item("Cunning Action", "feat"),
        item("Misty Step", "spell"),
        item("Stride", "feat", [effect("Stride", WALK, 2, "@scale.monk.stride")]),
        item(
            "Cloak",
            "equipment",
            [effect("Swim", "attributes.movement.swim", 4, f"@{WALK}")],
            equipped=True,
        ),
        item("Boots", "equipment", [effect("Boots", WALK, 1, "2")], equipped=False),
        item("Haste", "feat", [effect("Haste", WALK, 1, "2", disabled=True)]),
        item("Luck", "feat", [effect("Luck", "skills.ath.bonuses.check", 2, "1d4")]),
    ],
}
PF2E_NPC = {
    "name": "Fen Strider",
    "type": "npc",
    "system": {
        "abilities": {"str": {"mod": 5}, "dex": {"mod": -1}},
        "attributes": {
            "speed": {"value": 35, "otherSpeeds": [{"type": "swim", "value": 20}]},
            "hp": {"max": 72},
        },
        "details": {"level": {"value": 4}},
        "traits": {"size": {"value": "huge"}, "value": ["animal"]},
        "skills": {"athletics": {"base": 12}},
        "saves": {"fortitude": {"value": 13}, "reflex": {"value": 0}},
    },
    "items": [
        item("Beak", "melee", bonus={"value": 14}, traits={"value": ["reach-15"]}),
        item("Spit", "melee", traits={"value": ["range-increment-30"]}),
        item("Reactive Strike (Beak Only)", "action"),
        item("Wade In", "action", description={"value": "It @UUID[a.b.Stride]{Strides} twice."}),
    ],
}


def boosts(*names):
    return {
        str(n): {"value": ["str", "dex", "con"], "selected": name} for n, name in enumerate(names)
    }


def flat(selector, value, **more):
    return {"key": "FlatModifier", "selector": selector, "value": value, **more}


PF2E_CHARACTER = {
    "name": "Fighter",
    "type": "character",
    "system": {
        "build": {
            "attributes": {"boosts": {"1": ["str", "dex"], "5": ["str", "dex"], "10": ["str"]}}
        },
        "details": {"level": {"value": 5}},
        "skills": {"acrobatics": {"rank": 2}},
    },
    "items": [
        item(
            "Dwarf",
            "ancestry",
            speed=20,
            size="med",
            hp=10,
            boosts=boosts("str", "con"),
            flaws={"0": {"value": ["cha"]}},
        ),
        item(
            "Miner",
            "background",
            boosts=boosts("str", "con"),
            trainedSkills={"value": ["athletics"]},
        ),
        item(
            "Fighter",
            "class",
            hp=10,
            keyAbility={"selected": "str"},
            savingThrows={"fortitude": 2, "reflex": 1},
            defenses={"heavy": 1},
        ),
        item(
            "Plate",
            "armor",
            category="heavy",
            acBonus=6,
            dexCap=0,
            strength=4,
            checkPenalty=-3,
            speedPenalty=-10,
            equipped={"inSlot": True},
        ),
        item("Fleet", "feat", rules=[flat("land-speed", 5)]),
        item("Raging Legs", "feat", rules=[flat("land-speed", 10, predicate=["rage"])]),
        item(
            "Grip",
            "feat",
            rules=[flat("athletics", 1, type="item"), flat("athletics", 2, type="item")],
        ),
        item("Reflexes", "feat", rules=[{"path": "system.saves.reflex.rank", "value": 2}]),
        item("Bow", "weapon", range=60),
    ],
}
PATHBUILDER = {
    "build": {
        "name": "Scout",
        "level": 3,
        "size": 1,
        "abilities": {name.lower(): score for name, score in SCORES.items()},
        "attributes": {"speed": 25, "speedBonus": 5},
        "proficiencies": {"athletics": 4, "acrobatics": 0, "reflex": 2},
        "mods": {"Athletics": {"Item Bonus": 1}},
        "feats": [["Cat Fall", None], ["Reactive Strike", None]],
        "equipment": [["Crowbar", 1]],
        "weapons": [{"name": "Longspear"}, {"name": "Javelin"}, {"name": "Gaff"}],
    }
}


@pytest.mark.parametrize("write", [json.dumps, yaml.safe_dump])
def test_a_dnd5e_npc(write):
    check(
        write(NPC),
        **{"name": "Mire Lurker", "size": "large", "speed": 25, "swim_speed": 40, "fly_speed": 0},
        **{"proficiency": 3, "athletics": 11, "acrobatics": 0, "teleport": 45},
        **{"reach": 10, "range": 20, "melee": True, "spider_climb": False},
    )


def test_metres_become_feet():
    check(changed(NPC, "system.attributes.movement", {"walk": 7.5, "units": "m"}), speed=25)


def test_a_dnd5e_character_has_its_race_classes_and_effects():
    check(MONK, speed=40, swim_speed=40, level=9, acrobatics=3, ac=10, bonus_dash=True, teleport=30)
    assert sheet(MONK).unused == ("the effect Luck", "the weight that it carries")


def test_a_pf2e_npc():
    check(
        PF2E_NPC,
        **{"size": "huge", "speed": 35, "swim_speed": 20, "strength": 20, "athletics": 12},
        **{"acrobatics": -1, "reflex": 0, "reach": 15, "range": 30, "unarmed": 14},
        **{"reaction": True, "no_hands": True, "unmodelled": "Wade In"},
    )
    elite = changed(PF2E_NPC, "system.attributes.adjustment", "elite")
    check(elite, athletics=14, fortitude=15, level=5, hp=87, strength=20)


def test_a_pf2e_character_is_worked_out_from_its_build():
    check(
        PF2E_CHARACTER,
        **{"strength_modifier": 4, "dexterity": 14, "speed": 20, "athletics": 13, "range": 60},
        **{"acrobatics": 11, "fortitude": 11, "reflex": 11, "deception": -1, "ac": 23, "hp": 70},
    )
    assert sheet(PF2E_CHARACTER).unused == ("Raging Legs", "the Bulk that it carries")
    too_weak = changed(PF2E_CHARACTER, "system.build.attributes.boosts", {"1": ["dex"]})
    check(too_weak, strength_modifier=3, speed=15, athletics=9)


def test_a_pathbuilder_export():
    check(
        PATHBUILDER,
        **{"size": "small", "speed": 30, "athletics": 12, "acrobatics": -1, "reflex": 4},
        **{"reach": 10, "range": 30, "melee": True, "reaction": True, "crowbar": True},
    )
    assert sheet(PATHBUILDER).unused == ("Cat Fall", "the reach or range of its gaff")


def test_a_list_of_exports():
    sheets = read_sheets(json.dumps([MONK, PATHBUILDER]), "party.json")
    assert [each.creature.name for each in sheets] == ["Monk", "Scout"]


# What is refused.


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[creatures]\nLarge Beast: speed 30, ac 15\nAC 2: hit points 9, str 14, dex 12\n",
        "Brakka: speed 30, armor class 15, hp 20, strength 16, perception +3\n",
        "[terrain]\n....\n[creatures]\n// Speed 30 ft.\nOgre: at A1\n",
        '{"resolution": {"pixels_per_grid": 70}}',
        "....\n" * 500_000,
    ],
    ids=range(6),
)
def test_other_text_is_no_sheet(text):
    assert sheet(text) is None


@pytest.mark.parametrize(
    ("content", "says"),
    [
        (re.sub("Speed.*", "", BOOK), 'it.txt: The sheet of "Mire Lurker" gives no speed'),
        (re.sub("Speed.*", "Speed 7,5 m", BOOK), "no speed"),
        (re.sub("Large.*", "", BOOK), "no size"),
        (BOOK.replace("18 (+4) ", ""), "no Strength score .* or Dexterity score"),
        (BOOK.partition("Speed")[0], "no speed .*, Strength"),
        (BOOK + re.sub("Speed.*", "", BOOK.replace("MIRE", "BOG")), '"Bog Lurker" gives no speed'),
        (BOOK.replace("reach 10", "reach 900"), "it.txt: reach must be"),
        (NETHYS.replace("Huge", ""), "no size"),
        (NETHYS.replace("Ref +8, ", ""), "no Reflex save"),
        (NETHYS.replace("Str +5", "Str 21"), "no Strength modifier"),
        (changed(NPC, "system.attributes", {}), "no speed"),
        (changed(NPC, f"system.{WALK}", "2d6"), "no speed"),
        (changed(NPC, "system.abilities.str", {}), "no Strength"),
        (changed(NPC, "type", "vehicle"), 'Foundry "vehicle"'),
        (changed(MONK, "items", []), "no speed .* or level"),
        (changed(PF2E_NPC, "system.traits", []), "no size"),
        (changed(PF2E_CHARACTER, "items", []), "no ancestry"),
        (changed(PATHBUILDER, "build.attributes", {}), "no speed"),
        (json.dumps(NPC)[:-9], "damaged"),
        ("type: npc\nsystem: [", "damaged"),
        ("type: npc\nsystem: !!python/object/apply:builtins.dict [[[a, b]]]", "no size"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "export",
)
def test_what_is_missing_is_named(content, says):
    with pytest.raises(MapError, match=says):
        sheet(content)


LAUGHS = "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(12))


@pytest.mark.parametrize(
    "text",
    [
        BOOK * 2_000,
        json.dumps(changed(NPC, "items", [{}] * 2_001)),
        '{"type": "npc", "system": ' + "[" * 200_000,
        '{"type": "npc", "items": [' + "{}," * 600_000,
        "type: npc\nsystem:\n" + "- " * 200_000,
        f"type: npc\na0: &a0 ha\n{LAUGHS}system: *a12",
    ],
    ids=["long", "many items", "deep JSON", "wide JSON", "deep YAML", "aliases"],
)
def test_too_much_is_refused(text):
    with pytest.raises(LimitError, match=r"it\.txt"):
        sheet(text)


def paths(part, path=()):
    members = enumerate(part) if isinstance(part, list) else part.items()
    for key, member in members:
        yield (*path, key)
        if isinstance(member, list | dict):
            yield from paths(member, (*path, key))


@pytest.mark.parametrize("export", [NPC, MONK, PF2E_NPC, PF2E_CHARACTER, PATHBUILDER], ids=range(5))
def test_a_value_of_any_shape_gives_a_sheet_or_a_message(export):
    rng = random.Random(1)
    for *parents, last in paths(export):
        part = damaged = copy.deepcopy(export)
        for key in parents:
            part = part[key]
        part[last] = rng.choice([None, True, -7, 1e300, "x", "9" * 5000, [[]], {"value": {}}])
        with contextlib.suppress(MapError):
            sheet(damaged)


# Other people's files.

SPIDER = {"size": "large", "speed": 30, "climb_speed": 30, "strength": 14, "acrobatics": 3}
SPIDER |= {"spider_climb": True, "no_hands": True, "ac": 14, "hp": 26, "reach": 5}
SHOWN = {
    "giant-spider-2014.md": SPIDER | {"range": 30, "perception": 0},
    "giant-spider-2014.yml": SPIDER | {"range": 30, "perception": 0},
    "giant-spider-2024.yml": SPIDER | {"range": 0, "perception": 4},
    "harpy-2024.md": {
        "name": "Harpy",
        "speed": 20,
        "fly_speed": 40,
        "strength": 12,
        "dexterity": 13,
    },
    "ogre-2024.yml": {"size": "large", "speed": 40, "athletics": 4, "range": 30, "melee": True},
    "randal-fighter-2014.yml": {"speed": 30, "athletics": 5, "acrobatics": 4, "range": 150}
    | {"melee": False, "ac": 19, "hp": 12, "level": 1, "perception": 1},
    "human_fighter_5.json": {"speed": 25, "strength": 19, "athletics": 4, "acrobatics": 11}
    | {"reflex": 11, "fortitude": 12, "unarmed": 13, "reaction": True, "ac": 19, "hp": 73},
}


@real
@pytest.mark.parametrize("name", SHOWN)
def test_a_real_file_gives_what_its_sheet_shows(name):
    check((DATA / name).read_text("utf-8"), **SHOWN[name])


@real
@pytest.mark.parametrize("name", [name for name in SHOWN if re.search("spider|harpy|ogre", name)])
def test_a_real_monster_agrees_with_the_stock_table(name):
    text = (DATA / name).read_text("utf-8")
    keys = find_stock(sheet(text).creature.name, re.search(r"\d+", name)[0]).unusual()
    del keys["copied_from"]
    check(text, **keys)
