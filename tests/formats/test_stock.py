"""The stock table of SRD creatures."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from gridsim import parse_map
from gridsim.formats.creatures import stock
from gridsim.formats.creatures.stock import find_stock, stock_creatures
from tests.formats.make_stock import ADDED, PERCEPTION, table

DATA = Path(os.environ.get("GRIDSIM_TEST_DATA", "none"))
each_edition = pytest.mark.parametrize("edition", ["2014", "2024"])


@each_edition
@pytest.mark.skipif(not (DATA / "srd").is_dir(), reason="GRIDSIM_TEST_DATA has no srd/")
def test_the_table_is_what_its_script_makes(edition):
    shipped = Path(stock.__file__).with_name(f"srd-{edition}.tsv").read_text("utf-8")
    assert shipped.splitlines() == table(DATA, edition).splitlines()


@each_edition
def test_the_script_adds_only_to_creatures_that_there_are(edition):
    names = {each.copied_from for each in stock_creatures(edition)}
    assert {name for who in PERCEPTION[edition].values() for name in who} <= names
    for who in ADDED[edition].values():
        assert any(re.fullmatch(who, name) for name in names), who


@pytest.mark.parametrize(("edition", "count"), [("2014", 325), ("2024", 331)])
def test_every_creature_is_found_by_its_own_name(edition, count):
    creatures = stock_creatures(edition)
    assert len(creatures) == count
    assert [find_stock(each.copied_from.upper(), edition) for each in creatures] == list(creatures)
    assert {each.name for each in creatures} == {""}


@pytest.mark.parametrize(
    ("typed", "edition", "like"),
    [
        ("goblins", "2014", "Goblin"),
        ("Goblins", "2024", "Goblin Warrior"),
        ("goblin warrior", "2014", "Goblin"),
        ("Dire Wolves", "2014", "Dire Wolf"),
        ("harpies", "2024", "Harpy"),
        ("zombies", "2024", "Zombie"),
        ("liches", "2014", "Lich"),
        ("violet fungi", "2014", "Violet Fungus"),
        ("swarms of rats", "2014", "Swarm of Rats"),
        ("will o wisp", "2024", "Will-o'-Wisp"),
        ("sea horse", "2024", "Seahorse"),
        ("thug", "2024", "Tough"),
        ("incubus", "2014", "Succubus/Incubus"),
        ("incubus", "2024", "Incubus"),
    ],
)
def test_a_name_is_forgiven(typed, edition, like):
    assert find_stock(typed, edition).copied_from == like


@pytest.mark.parametrize("name", ["", "s", "Brakka", "Cates", "dragon", "copied_from", "Orc"])
def test_other_names_are_not_guessed_at(name):
    assert find_stock(name, "2024") is None


@pytest.mark.parametrize(
    ("name", "edition", "keys"),
    [
        ("Owlbear", "2014", {"size": "large", "speed": 40, "strength": 20, "athletics": 5}),
        (
            "Goblin",
            "2014",
            {"bonus_disengage": True, "range": 80, "melee": False, "perception": -1},
        ),
        ("Orc", "2014", {"aggressive": True, "range": 30, "melee": True}),
        ("Hill Giant", "2014", {"reach": 10, "range": 60, "melee": True, "proficiency": 3}),
        ("Gnoll", "2014", {"range": 150, "melee": False}),
        ("Mage", "2024", {"range": 120, "melee": False, "teleport": 30}),
        ("Wolf", "2014", {"no_hands": True, "height": 3}),
        ("Winter Wolf", "2014", {"no_hands": True}),
        ("Werewolf", "2014", {"no_hands": False}),
        ("Giant Ape", "2014", {"no_hands": False, "athletics": 9, "climb_speed": 40}),
        ("Warhorse", "2014", {"athletics": 4, "acrobatics": 1}),
        ("Spy", "2024", {"bonus_dash": True, "bonus_disengage": True}),
        ("Vampire Spawn", "2024", {"bonus_dash": True, "spider_climb": True}),
        ("Clay Golem", "2024", {"bonus_dash": False, "unmodelled": "Hasten"}),
        ("Giant Frog", "2014", {"long_jump": 20, "high_jump": 10, "standing_leap": True}),
        ("Lion", "2024", {"long_jump": 25, "standing_leap": False}),
        ("Cat", "2024", {"long_jump": 15, "high_jump": 5}),
        ("Owl", "2014", {"flyby": True, "speed": 5, "fly_speed": 60}),
        ("Swarm of Rats", "2014", {"swarm": True, "reach": 0}),
        ("Fire Elemental", "2014", {"swarm": True}),
        ("Kraken", "2014", {"ignores_difficult": True, "reach": 30}),
        ("Balor", "2024", {"teleport": 60, "initiative": 14}),
        ("Balor", "2014", {"teleport": 0, "unmodelled": "teleporting as an action"}),
        ("Xorn", "2014", {"unmodelled": "burrowing and Earth Glide"}),
        ("Xorn", "2024", {"aggressive": True}),
        ("Troll", "2024", {"aggressive": False, "unmodelled": "Charge"}),
        ("Hunter Shark", "2014", {"speed": 0, "swim_speed": 40}),
    ],
)
def test_its_figures(name, edition, keys):
    creature = find_stock(name, edition)
    assert {key: getattr(creature, key) for key in keys} == keys


def test_a_look_up_loads_none_of_the_readers():
    code = (
        f"import sys, {stock.__name__} as stock; stock.find_stock('wolf', '2014');"
        f"print(*(name for name in sys.modules if name.startswith('{stock.__package__}.')))"
    )
    ran = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert ran.stdout.split() == [stock.__name__]


def test_a_rules_file_with_a_word_processors_slips_still_picks_its_edition(tmp_path):
    rules = tmp_path / "ours.toml"
    rules.write_text("Extends = \u201c5e-2024\u201d\n[steps]\nlevel = 5 ft", "utf-8")
    goblin = parse_map("[terrain]\n.\n[creatures]\nG: like goblin", rules=rules).creature("G")
    assert goblin.copied_from == "Goblin Warrior"
