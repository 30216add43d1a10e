"""The commands `calc`, `travel`, `rules` and `shove`."""

import json
import shlex

import pytest
from click.testing import CliRunner
from matplotlib import rc_context

from gridsim.cli import main
from gridsim.rules.sets.loading import RULE_SETS

LEDGE = """[terrain]
...
[levels]
440
[creatures]
Brakka: at A1
Old Orc: at B1, fortitude +7
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "ledge.txt").write_text(LEDGE)


def run(line):
    return CliRunner().invoke(main, shlex.split(line), catch_exceptions=False)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("calc fall --feet 30 --soft 10 --rules pf2e", {"damage": 10, "prone": True}),
        ("calc fall --feet 30ft", {"damage": 10.5, "dice": "3d6"}),
        ("calc jump --strength 14 --athletics +3 --gap 15", {"chance": 0.7}),
        ("calc jump --strength 16 --standing", {"long": 8, "high": 3}),
        ("calc jump --party party --who brakka", {"long": 17}),
        ("calc grab-edge --dc 20 --reflex 9", {"chance": 0.5, "rules": "pf2e"}),
        ("calc shove --athletics 9 --target-fortitude 7 --rules pf2e --attack 2", {"chance": 0.4}),
        ("calc shove --target-size huge", {"chance": 0, "expected_actions": None}),
        ("calc force-open --dc 'iron portcullis' --rules pf2e-legacy", {"dc": 30}),
        ("calc escape --dc 15 --attack 3 --free-hand --rules pf2e", {"penalty": -8}),
        ("calc climb --feet 30 --dash", {"turns": 2}),
        ("calc swim --feet 30 --encumbered", {"turns": 3, "cost": 15}),
        ("calc prone --speed 25", {"stand_feet": 12}),
        ("travel party --dc 15 --days 5 --role Pip=guide", {"dc": 15, "fixed": ["Pip"]}),
        ("shove ledge.txt Brakka 'old orc'", {"chance": 0.475, "square": "C1", "fall": 20}),
        ("shove ledge.txt Brakka B1 --athletics 9 --rules pf2e", {"chance": 0.65}),
        ("shove ledge.txt Brakka B1 --party party", {"chance": 0.7}),
        ("shove ledge.txt B1 --direction E --feet 10", {"damage": 7, "shover": None}),
    ],
)
def test_json_and_words(line, expected):
    answer = json.loads(run(f"{line} --json").stdout)
    assert {key: answer[key] for key in expected} == expected
    assert answer["summary"] in run(line).stdout


def test_a_weighted_and_rolled_trip():
    line = "travel party --days 3 --weight guard=20,groom=0 --roll --seed 4"
    trip = json.loads(run(f"{line} --json").stdout)
    roles = {role["role"]: role["characters"] for role in trip["roles"]}
    assert len(roles["Guard"]) > 1 and not roles["Groom"]
    assert trip["log"]["summary"] in run(line).stdout
    assert len(trip["log"]["entries"]) == 9


def test_listing_the_rule_sets():
    assert [each["name"] for each in json.loads(run("rules --json").stdout)] == list(RULE_SETS)
    assert all(name in run("rules").stdout for name in RULE_SETS)
    assert json.loads(run("rules PF2E --json").stdout)["turn"]["actions"] == 3


def test_printing_editing_and_using_a_rules_file(tmp_path):
    assert run("rules 5e-2014 -o mine.toml").exit_code == 0
    file = tmp_path / "mine.toml"
    assert file.read_text() == run("rules 5e-2014").stdout
    file.write_text(file.read_text().replace("\ndie = 6", "\ndie = 8"))
    assert run("rules house -o mine.toml").exit_code == 2
    assert "3d8" in run("calc fall --feet 30 --rules mine.toml").stdout


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("calc fall", "--feet"),
        ("calc fall --feet -5", "feet must be"),
        ("calc escape --dc hard", "not a DC"),
        ("calc prone --rules pf2", 'Did you mean "pf2e"'),
        ("calc jump --who Pip", "go together"),
        ("calc jump --party party --who Pipp", 'Did you mean "Pip"'),
        ("travel nobody.txt", "no file"),
        ("travel party --role Pip", "Pip=scout"),
        ("travel party --weight guide=much", "not a number"),
        ("rules hous", 'Did you mean "house"'),
        ("shove ledge.txt Brakka", "--direction"),
        ("shove ledge.txt Brakka Old Orc", "Quote"),
        ("shove ledge.txt Brakka B1 --feet 10", "name no shover"),
    ],
)
def test_bad_input_is_status_2(line, message):
    result = run(line)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_a_shove_is_drawn_on_the_map():
    row = next(
        line for line in run("shove ledge.txt A1 B1").stdout.splitlines() if line[:2] == "1 "
    )
    assert row[8:10] == " !"  # column C, where the target may fall


def test_a_shove_is_plotted_with_its_odds(tmp_path):
    with rc_context({"svg.fonttype": "none"}):
        run("shove ledge.txt A1 B1 --plot shove.svg")
    picture = (tmp_path / "shove.svg").read_text()
    assert "47.5%, 7 damage" in picture and "falls here" in picture


def test_a_calculator_takes_the_actions_of_a_turn():
    climb = "calc climb --feet 30 --rules pf2e --json"
    assert [json.loads(run(climb + more).stdout)["turns"] for more in ("", " --actions 2")] == [
        2,
        3,
    ]
