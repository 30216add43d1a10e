"""Rule sets by name, a table's own files, overrides, and printing."""

import random
import re
import tomllib

import numpy as np
import pytest

from gridsim.base.errors import FileError, GridsimError, LimitError, QueryError, RulesError
from gridsim.rules.sets.keys import KEYS, checked_value
from gridsim.rules.sets.loading import RULE_SETS, SETS_FOLDER, adjusted, load_rules
from gridsim.rules.sets.printing import rules_text


@pytest.fixture
def saved(tmp_path):
    def save(text, name="table.toml"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(text.encode())
        return path

    return save


@pytest.mark.parametrize("typed", ["5e-2024", "5E-2024", " 5e 2024 ", "5e_2024", "5e\u20132024"])
def test_a_name_is_taken_however_it_is_typed(typed):
    assert load_rules(typed) is load_rules("5e-2024")


def test_the_default_is_the_house_sheet():
    assert load_rules().name == load_rules(None).name == "house"


def test_a_file_changes_only_what_it_names(saved):
    rules, base = load_rules(saved('extends = "pf2e"\n[steps]\nuphill = 15')), load_rules("pf2e")
    assert (rules.name, rules.steps.uphill) == ("table.toml", 15)
    changed = set(rules_text(rules).splitlines()) - set(rules_text(base).splitlines())
    assert {line.split()[0] for line in changed} == {"extends", "title", "uphill"}
    assert rules != base


def test_a_file_extends_a_file_beside_it(saved, tmp_path):
    saved("[steps]\nclimb = 20\nswim = 20", "rules/base.toml")
    saved('extends = "base"\n[steps]\nswim = 25', "rules/mine.toml")
    steps = load_rules("rules/mine.toml", tmp_path).steps
    assert (steps.climb, steps.swim, steps.uphill) == (20, 25, 10)


def test_an_edited_file_is_read_again(saved):
    assert load_rules(saved("[steps]\nclimb = 20")).steps.climb == 20
    assert load_rules(saved("[steps]\nclimb = 25")).steps.climb == 25


CLEAN = """extends = "5e-2014"
title = "Zoë's 10 ft \u2013 True table"
[steps]
diagonals = "exact"
climb = 20
also_difficult = ["flying up"]
[checks]
no_crowbar = -3
cliff = "rock wall"
[rush]
allowed = true
dc_per_square = 3
"""


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", " \t\n\n    ").rstrip(),
        CLEAN.replace("[steps]", "[Steps]").replace("climb", "CLIMB").replace("ext", "Ext"),
        CLEAN.replace("= true", "= TRUE").replace("exact", "Exact").replace("rock", "Rock"),
        CLEAN.replace("= 20", "= 20 ft"),
        CLEAN.replace("= 20", "= 20'  # it's 'steep'"),
        CLEAN.replace("= 20", '= "20 feet"'),
        CLEAN.replace("= 20", "=\xa020.0"),
        CLEAN.replace("-3", "\u20133").replace("5e-", "5e\u2014"),
        CLEAN.replace('"exact"', "\u201cexact\u201d"),
        CLEAN.replace("dc_per_square", "DC per square").replace("no_crowbar", "no-crowbar"),
    ],
)
def test_a_file_as_people_save_it_is_the_clean_file(saved, text):
    clean = load_rules(saved(CLEAN))
    assert clean.title == "Zoë's 10 ft \u2013 True table"
    assert load_rules(saved(text)) == clean


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n[steps]\nclimbb = 3", 'line 3: [steps] has no key "climbb". Did you mean "climb"?'),
        ("[step]\nclimb = 3", 'line 1: There is no table [step]. Did you mean "steps"?'),
        ('extend = "pf2e"', 'Did you mean "extends"?'),
        ('diagonals = "flat"', "belongs under [steps]"),
        ('[steps]\nextends = "pf2e"', "belongs at the top"),
        ("actions = 3", "goes under [turn]"),
        ('[steps]\ndiagonals = "flta"', 'Did you mean "flat"?'),
        ('[steps]\nalso_difficult = ["aly"]', 'Did you mean "ally"?'),
        ('[checks]\ncliff = "trianed"', 'Did you mean "trained"?'),
        ('[checks]\nswim = "impossible"', "must be a DC"),
        ("[steps]\nlevel = 0", "a whole number from 1 to 10000, not 0"),
        ("[steps]\nlevel = 2.5", "a whole number"),
        ("[steps]\nlevel = true", "a whole number"),
        ("[turn]\nstand_share = nan", "a number from 0 to 1"),
        ("[jumps]\nrun_up = 7", "in steps of 5"),
        ("[rush]\nallowed = 1", "true or false"),
        ("[checks]\nranks = [1, 2]", "a list of 5"),
        ("[steps]\nclimb = 5\nClimb = 6", "given twice"),
        ("[steps]\ndiagonals = flat", "line 2"),
        ("extends = 5", "text in quotes"),
        ('extends = "pf2"', 'Did you mean "pf2e"?'),
        ('extends = "table.toml"', "goes in a circle"),
        ("a = " + "[" * 5000, "cannot be read as rules"),
    ],
)
def test_a_wrong_file_says_where_and_why(saved, text, message):
    with pytest.raises(RulesError, match=re.escape(message)) as raised:
        load_rules(saved(text))
    assert "table.toml" in str(raised.value)


def test_a_circle_through_other_files(saved):
    saved('extends = "a.toml"', "b.toml")
    with pytest.raises(RulesError, match=r"a\.toml extends b\.toml extends a\.toml"):
        load_rules(saved('extends = "b.toml"', "a.toml"))


def test_limits(saved):
    with pytest.raises(LimitError, match="characters"):
        load_rules(saved("#" * 100_001))
    for number in range(25):
        last = saved(f'extends = "{number - 1}.toml"' if number else "", f"{number}.toml")
    with pytest.raises(LimitError, match="chain"):
        load_rules(last)


def test_every_mistake_is_told_in_one_run(tmp_path):
    (tmp_path / "ours.toml").write_text("[steps]\nclimbb = 5\nswim = -5")
    with pytest.raises(RulesError, match=r"line 2: .*climbb.*\n.*line 3: .*swim"):
        load_rules(tmp_path / "ours.toml")


def test_another_encoding(tmp_path):
    (tmp_path / "wide.toml").write_text("[steps]\nclimb = 5", "utf-16")
    assert load_rules(tmp_path / "wide.toml").steps.climb == 5
    (tmp_path / "wide.toml").write_text("[steps]\nclimb = 5", "utf-32")
    with pytest.raises(FileError, match="UTF-8"):
        load_rules(tmp_path / "wide.toml")


@pytest.mark.parametrize("wanted", ["", "hose", "no/such.toml", "x" * 5000, "a\0b", 5])
def test_no_such_rules(wanted):
    with pytest.raises(RulesError):
        load_rules(wanted)


def test_a_damaged_file_loads_or_is_refused(saved):
    dice, text = random.Random(1), rules_text("pf2e")
    refused = 0
    for _ in range(150):
        at = dice.choice([match.start() for match in re.finditer(r"(?m)= |^", text)])
        slip = dice.choice(["", "-", "[", '"', "9" * 30, "x.y ", "= {a=1}#", "= []#", "= inf#"])
        try:
            load_rules(saved(text[:at] + slip + text[at + dice.randrange(4) :]))
        except GridsimError:
            refused += 1
    assert 0 < refused < 150


@pytest.mark.parametrize("name", RULE_SETS)
def test_a_printed_set_is_complete_commented_and_loads_back(saved, name):
    text = rules_text(name)
    assert load_rules(saved(text)) == load_rules(name)
    assert hash(load_rules(saved(text))) == hash(load_rules(name))
    tables = tomllib.loads(text)
    assert {table: set(tables[table]) for table in KEYS} == {t: set(k) for t, k in KEYS.items()}
    settings = [line for line in text[text.index("\n[") :].splitlines() if " = " in line]
    assert all("# " in line for line in settings)


def test_a_printed_file_of_ones_own_loads_back(saved):
    own = load_rules(saved(CLEAN.replace("Zoë's", r"\"Zoë\" \\ #")))
    assert load_rules(saved(rules_text(own), "again.toml")) == own


@pytest.mark.parametrize("name", RULE_SETS)
def test_the_shipped_files_pass_the_checks_that_loading_spares_them(name):
    for table, keys in tomllib.loads((SETS_FOLDER / f"{name}.toml").read_text()).items():
        for key, value in keys.items() if isinstance(keys, dict) else ():
            assert checked_value(table, key, value) == getattr(
                getattr(load_rules(name), table), key
            )


def test_overrides():
    base = load_rules("pf2e")
    assert adjusted(base) is base
    rules = adjusted(
        base, diagonals="Flat", jumps="all", actions=np.int64(2), slope=3, cliff="impossible"
    )
    assert (rules.steps.diagonals, rules.jumps.over, rules.turn.actions) == ("flat", "all", 2)
    assert (rules.steps.slope, rules.checks.cliff, rules.name) == (3, "impossible", "pf2e")


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"diagonals": "exat"}, 'diagonals must be .*Did you mean "exact"'),
        ({"jumps": True}, "jumps must be"),
        ({"actions": 0}, "from 1 to 10"),
        ({"actions": "3"}, "from 1 to 10"),
        ({"slope": -1}, "slope must be"),
        ({"cliff": "ropes"}, 'Did you mean "rope"'),
    ],
)
def test_a_wrong_override(given, message):
    with pytest.raises(GridsimError, match=message):
        adjusted(load_rules("pf2e"), **given)


def test_a_pool_of_feet_has_no_actions():
    with pytest.raises(QueryError, match="pool of feet"):
        adjusted(load_rules("house"), actions=2)
