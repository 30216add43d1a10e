"""Lines that take their numbers from the stock table or a sheet, groups, and shorthands."""

import subprocess
import sys
from dataclasses import replace

import pytest

from gridsim import (
    Creature,
    CreatureError,
    MapError,
    for_players,
    load_map,
    load_party,
    parse_map,
    stock_creature,
    with_party,
)
from gridsim.world.creature import SHORTHANDS

LURKER = """Mire Lurker
Large monstrosity, unaligned
Armor Class 15
Hit Points 85
Speed 25 ft., burrow 10 ft., swim 40 ft.
STR DEX CON INT WIS CHA
18 (+4) 9 (-1) 16 (+3) 6 (-2) 12 (+1) 10 (+0)
Challenge 5 (1,800 XP)
"""


def text(lines, more="", terrain="......\n......\n......"):
    return f"[terrain]\n{terrain}\n{more}\n[creatures]\n{lines}\n"


def read(lines, more="", **keywords):
    map = parse_map(text(lines, more, **keywords))
    assert parse_map(map.to_text()) == map
    return map


def test_the_lines_own_items_beat_the_stock_creatures():
    (grik,) = read("Grik: speed 40, like goblin, nimble escape no, at A1").creatures
    assert (grik.speed, grik.size, grik.range, grik.bonus_disengage) == (40, "small", 80, False)


@pytest.mark.parametrize(
    ("rules", "copied"),
    [
        ("house", "Goblin"),
        ("5.5e", "Goblin Warrior"),
        ("pf2e", "Goblin"),
        ("ours", "Goblin Warrior"),
    ],
)
def test_the_rules_choose_the_edition(rules, copied, tmp_path):
    (tmp_path / "ours.toml").write_text('extends = "theirs.toml"')
    (tmp_path / "theirs.toml").write_text('extends = "5e-2024"')
    map = parse_map(text("Grik: like goblin", f"[map]\nrules: {rules}"), tmp_path / "map.txt")
    assert map.creatures[0].copied_from == copied
    assert ("fifth edition's numbers" in map.assumed) == (rules == "pf2e")


def test_a_creature_of_the_other_edition_is_told():
    assert "2024 SRD has no Orc" in read("Grum: like orc", "[map]\nrules: 5e-2024").assumed


def test_an_unknown_stock_creature_gets_a_hint():
    with pytest.raises(MapError, match=r'line 7: .*Did you mean "Goblin"'):
        read("Grik: like gobiln")
    with pytest.raises(CreatureError, match="edition"):
        stock_creature("goblin", "pf2e")


@pytest.mark.parametrize("line", ["Owlbear: A1", "owlbear 2: A1, hp 3, prone", "Owlbear B: A1"])
def test_a_name_alone_is_enough(line):
    map = read(line)
    assert (map.creatures[0].size, map.creatures[0].speed) == ("large", 40)
    assert "by name from the 2014 SRD" in map.assumed


@pytest.mark.parametrize(
    ("lines", "more", "told"),
    [
        ("Owlbear: A1, athletics +1", "", False),
        ("Owlbear: A1, medium", "", False),
        ("Owlbear: A1, side party", "", False),
        ("Owlbear: A1, side us", "[map]\nplayers: us", False),
        ("Owlbear: A1", "[map]\nrules: pf2e", False),
        ("Owlbear: F1", "", True),
        ("Owlbear: A1\nHero: B2", "", True),
        ("Owlbear: A1", "[walls]\nA1-A2: east", True),
        ("Owlbear: A1", "[heights]\nB1-B2: 20", True),
    ],
)
def test_a_name_that_changes_nothing(lines, more, told):
    map = read(lines, more)
    assert (map.creatures[0].size, map.creatures[0].speed) == ("medium", 30)
    assert ("would not fit" in map.assumed) == told


def test_a_name_fells_no_tree():
    assert read("Ogre: A1", "[legend]\nT: tree", terrain=".T\n..").creatures[0].size == "medium"


def test_two_names_do_not_grow_into_each_other():
    assert [each.span for each in read("Ogre 1: A2\nOgre 2: B1").creatures] == [2, 1]


def test_written_text_needs_neither_the_table_nor_the_sheet(tmp_path, monkeypatch):
    (tmp_path / "lurker.txt").write_text(LURKER)
    lines = "Ogre: A1\nGrik: like goblin, at C1\nMo: from lurker.txt, at D1\nWolf: F3, speed 30"
    map = parse_map(text(lines), tmp_path / "map.txt")
    monkeypatch.delattr("gridsim.formats.creatures.stock._rows")
    assert parse_map(map.to_text()) == map


def test_groups_count_on():
    map = read("Goblin 2: F1\nGoblin x2: at A1, B1, side foes\nGoblin \u00d72: C1 and D1")
    placed = {each.name[-1]: map.name(each.at) for each in map.creatures}
    assert placed == {"2": "F1", "1": "A1", "3": "B1", "4": "C1", "5": "D1"}
    assert {each.size for each in map.creatures} == {"small"}


def test_a_group_needs_a_square_for_each():
    with pytest.raises(MapError, match="needs 3 squares"):
        read("Goblin x3: at A1 B1")


def test_what_the_first_release_read_means_the_same():
    lines = "Goblin x3: at north gate\nFar: AC1\nGuide: A1, side dungeon level 2"
    map = read(lines, "[places]\nnorth gate: B1", terrain="." * 30)
    squares = [(each.name, map.name(each.at)) for each in map.creatures]
    assert squares == [("Goblin x3", "B1"), ("Far", "AC1"), ("Guide", "A1")]
    assert "is one creature" in map.assumed
    assert 'comma missing before "level 2"' in map.assumed


@pytest.mark.parametrize("word", SHORTHANDS)
def test_a_shorthand_is_the_same_in_text_and_in_python(word):
    meant = Creature(name="Vex", **SHORTHANDS[word].means)
    assert read(f"Vex: {word.replace('_', ' ')}").creatures == (meant,)
    assert Creature(name="Vex", **{word: True}) == meant != Creature(name="Vex")


def test_items_as_a_sheet_has_them():
    line = "Vex: teleport 60, misty step, range 80/320 ft, hp 7 (2d6), note waits at B3"
    assert read(line).creatures[0] == Creature(
        name="Vex", teleport=60, range=80, hp=7, note="waits at B3"
    )


@pytest.mark.parametrize(
    ("other", "more", "shares"),
    [
        ("swarm", "", True),
        ("altitude 5, fly speed 30", "", True),
        ("tiny", "[map]\nrules: pf2e", True),
        ("tiny", "", False),
        ("fly speed 30", "", False),
    ],
)
def test_who_may_share_a_square(other, more, shares):
    lines = f"Hero: A1\nOther: A1, {other}"
    if shares:
        assert len(read(lines, more).creatures) == 2
    else:
        with pytest.raises(MapError, match="shares A1"):
            read(lines, more)


def test_a_sheet_is_found_beside_the_map(tmp_path):
    (tmp_path / "lurker.txt").write_text(LURKER)
    (tmp_path / "map.txt").write_text(text("Mo: from lurker.txt, at A1, speed 10"))
    (mo,) = load_map(tmp_path / "map.txt").creatures
    assert (mo.name, mo.speed, mo.swim_speed, mo.unmodelled) == ("Mo", 10, 40, "burrowing")


@pytest.mark.parametrize(
    ("sheet", "message"),
    [("Dear diary", "is not a stat block"), (LURKER.replace("Speed", "Pace"), "no speed")],
)
def test_a_sheet_that_cannot_be_read_gives_no_numbers(sheet, message, tmp_path):
    (tmp_path / "mo.txt").write_text(sheet)
    with pytest.raises(MapError, match=f"(?i){message}"):
        parse_map(text("Mo: from mo.txt"), tmp_path / "map.txt")


def test_a_sheet_as_a_party(tmp_path):
    (file := tmp_path / "lurker.txt").write_text(LURKER)
    map = with_party(read("Mire Lurker 1: A1, side foes, prone, fly speed 30"), file)
    at = map.locate("A1")
    assert map.creatures == (
        replace(load_party(file)[0], name="Mire Lurker 1", side="foes", prone=True, at=at),
    )


def test_the_players_learn_only_what_they_see_of_an_enemy():
    hero = "Hero: A1, side party, misty step"
    plain = read(f"{hero}\nOld man: C1, side foes, known")
    mage = read(
        f"{hero}, note a spy\nGoblin: F1, side foes\n"
        "Old man: C1, side foes, known, like archmage, misty step, reactive strike, level 18"
    )
    assert for_players(mage) == for_players(plain)
    assert not for_players(mage).caveats


def test_the_table_and_the_readers_load_only_when_used():
    code = (
        f"import sys, gridsim; gridsim.parse_map({text('Ogre: A1, speed 20')!r});"
        "from gridsim.formats.creatures.stock import _lines;"
        "assert not _lines.cache_info().currsize;"
        "assert 'gridsim.formats.creatures.sheets' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("2 Goblins: at A1, B1", "Goblin x2: at A1 B1"),
        ("2x Wolf: A1 B1", "Wolf x2: at A1 B1"),
        ("Mira: A1, PC\nOrc: B1, enemy", "Mira: A1, side party\nOrc: B1, side enemies"),
    ],
)
def test_a_line_as_a_gm_would_type_it(typed, plain):
    one, other = (parse_map(f"[terrain]\n..\n[creatures]\n{lines}") for lines in (typed, plain))
    assert one.creatures == other.creatures


def test_a_section_for_a_side_is_told_how_to_say_so():
    with pytest.raises(MapError, match=r'under \[creatures\].*"side monsters"'):
        parse_map("[terrain]\n..\n[monsters]\nOrc: A1")
