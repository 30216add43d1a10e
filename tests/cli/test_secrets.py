"""Secrets at the command line: what the GM is told, and that the players are told nothing."""

import re
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

from gridsim import for_players, parse_map
from gridsim.cli import main
from gridsim.display.pictures.canvas.layout import PanelLayout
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


CELLAR = """
The cellar

The idol is behind the rack, and a square is 10 ft.
```
########   S = secret door
#.m#.z.#   m = glimmerweed
#..S...#   z = zorbium
########
```
Creatures
Brakka: B2, side party
Cultist: C3, side cultists
Priest: E2, side cultist
Ghoul: G3, side undead, hidden
"""


@pytest.mark.parametrize(
    ("mistake", "party", "line", "told"),
    [
        ("", "", "show map.txt", "glimmerweed"),
        ("", "", "route map.txt Brakka A1", "glimmerweed"),
        ("", "", "convert map.txt out.txt", "glimmerweed"),
        ("", "Zed:", "show map.txt --party party.txt", "Its creatures are Brakka."),
        ("", "Brakka:\nGhoul:\nCultist:\nBraka:", "show map.txt --party party.txt", '"Braka"'),
        ("", "Ghoul: speed 5", "show map.txt --party party.txt", "glimmerweed"),
        ("Imp: G3", "", "show map.txt", "leave out --players"),
        ("Imp: F3, size ghoulish", "", "convert map.txt out.txt", "leave out --players"),
    ],
)
def test_standard_error_quotes_only_what_the_players_can_see(mistake, party, line, told):
    Path("party.txt").write_text(party)
    errors = everything(CELLAR + mistake, line)[2]
    assert errors.count(told) == 1
    assert not re.search(r"(?i)idol|10 ft|zorbium|cultist|priest|ghoul|undead|imp\b", errors)


@pytest.mark.parametrize("command", ["plan", "odds --risk any", "odds --risk any --simulate 50"])
def test_what_a_failed_jump_falls_onto_is_told(command):
    Path("gap.txt").write_text(
        "[terrain]\n....x...\n[elevation]\n20 20 20 0 0 0 20 20\n[map]\ncliff: impossible\n"
        "[legend]\nx: hidden spikes\n[creatures]\nHero: at A1, side party, strength 12\n"
        "Imp: at F1, side imps, hidden\n[links]\nstair: from D1, to G1, feet 300, one way"
    )
    line = f"{command} gap.txt Hero H1"
    for told in ("may meet the hidden spikes at E1", "within reach of Imp"):
        assert run(line).stdout.count(told) == 1
        assert told in str(ask(line)["secrets"])
    assert "spikes" not in run(f"{line} --players").output


def test_a_secret_cellar_leaves_no_panel_of_rock():
    house = (
        "[terrain]\n....\n....\n[terrain hall]\n....\n....\n[floors]\nhall: 10\n[creatures]\n"
        "Pip: at A1@hall, side party\n[links]\nsecret stair: from D1@hall, to D1"
    )
    drawn = everything(house, "route map.txt Pip D2@hall --plot out.png")[1]
    assert drawn.splitlines()[2].startswith("@hall") and "#" not in drawn
    assert PanelLayout(for_players(parse_map(house))).panels == [1]
