"""Secrets at the command line: what the GM is told, and that the players are told nothing."""

import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

from gridsim.cli import main
from tests.cli.running import ask, refusal, run
from tests.world.lairs import twins

HALL = """
[terrain]
..S..
.###.
..T..
####.
####.
[legend]
S: bookcase, door secret
T: pit trap, damage 2d6, secret
[creatures]
Hero: at A1, side party
Lich: side undead
Imp: at E5, side undead
"""


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("hall.txt").write_text(HALL)


def everything(text, line):
    """All that comes of a command about this map: its status, both streams, and any file."""
    Path("map.txt").write_text(text)
    result = CliRunner().invoke(main, [*shlex.split(line), "--players"], catch_exceptions=False)
    files = [(file.read_bytes(), file.unlink()) for file in Path().glob("out.*")]
    return result.exit_code, result.stdout, result.stderr, files


ANSWERED = [
    "show map.txt",
    "show map.txt --json",
    "route map.txt Pip altar --risk any",
    "path map.txt gate altar --json",
    "reach map.txt heroes --json",
    "costs map.txt Pip",
    "convert map.txt out.txt",
]
REFUSED = [
    "route map.txt Pip 'hoard 0'",
    "route map.txt Pip cach",
    "route map.txt Lurker B7",
    "route map.txt B7 C7 --creature 'Guard 0'",
    "reach map.txt shades",
    "route map.txt Pip C3",
    "route map.txt Pip ZZ99",
    "show map.txt --floor attic",
]
PICTURED = [
    "show map.txt --plot out.png",
    "reach map.txt Pip --plot out.png --pixels 12",
    "show map.txt --plot out.pdf --tiled",
    "convert map.txt out.uvtt",
]


@pytest.mark.parametrize("seed", range(8))
def test_random_secrets_change_nothing_that_the_players_get(seed):
    plain, secret = twins(seed)
    for line in (*ANSWERED, *REFUSED, PICTURED[seed % len(PICTURED)]):
        got = everything(secret, line)
        assert got == everything(plain, line), line
        assert (got[0] != 0) == (line in REFUSED), line


def test_a_party_file_that_matches_no_one_names_no_secret():
    Path("others.txt").write_text("[creatures]\nZed: speed 20")
    plain, secret = (everything(text, "show map.txt --party others.txt") for text in twins(1))
    assert plain == secret and "Pip" in plain[2]


def test_a_place_that_is_not_known_can_be_asked_for_but_is_not_named():
    _, drawn, _, _ = everything(twins(1)[1], "route map.txt Pip altar --risk any")
    assert "to G8" in drawn and "gate" in drawn and "altar" not in drawn


@pytest.mark.parametrize("command", ["route", "path", "options", "odds", "plan"])
def test_a_way_onto_a_trap_says_so(command):
    told = "walks onto the pit trap at C3 (2d6 damage)"
    assert run(f"{command} hall.txt Hero E1").stdout.count(told) == 1
    assert told in str(ask(f"{command} hall.txt Hero E1"))
    assert "trap" not in run(f"{command} hall.txt Hero E1 --players").output


@pytest.mark.parametrize("command", ["reach", "costs"])
def test_a_trap_within_reach_is_told_even_beside_json(command):
    assert "could walk onto the pit trap" in run(f"{command} hall.txt Hero").stdout
    assert "could walk onto the pit trap" in run(f"{command} hall.txt Hero --json").stderr


def test_the_flag_decides_for_all():
    assert ask("route hall.txt Hero E1")["feet"] == 40
    assert ask("route hall.txt Hero E1 --secret-doors")["feet"] == 20
    assert ask("route hall.txt A1 E1 --creature Lich")["feet"] == 20
    assert ask("route hall.txt A1 E1 --creature Lich --no-secret-doors")["feet"] == 40
    assert "bookcase" not in run("show hall.txt --no-secret-doors").stdout
    assert "known" in refusal("show hall.txt --players --secret-doors")
    assert ask("shove hall.txt Imp --direction north --secret-doors")["square"] == "E4"


def test_the_report_says_who_knows():
    told = ask("report hall.txt")["secrets"]
    assert told[0] == "The map's secrets are known to all but the party."
    assert told[1].startswith("Hero on Imp: It walks onto the pit trap")
    assert "known to all but the party" in run("report hall.txt").stdout
    assert "No one is taken" in ask("report hall.txt --no-secret-doors")["secrets"][0]
