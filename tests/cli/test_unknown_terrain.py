"""A name that is not known is open ground, and every answer says so, once."""

import json

import pytest

import gridsim
from gridsim import Pathfinder, parse_map
from tests.cli.running import run

MAP = """[terrain]
.X..
...Y
[legend]
X: flumph
Y: hidden grue
Z: unused wumpus
[creatures]
Ana: at A1, side party
Orc: at A2, side foes
"""
SAID = '"X: flumph"'


@pytest.fixture(autouse=True)
def saved(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "map.txt").write_text(MAP)


@pytest.mark.parametrize(
    "command",
    [
        *(f"{verb} map.txt Ana C1" for verb in ("route", "path", "options", "odds", "plan")),
        *("show map.txt", "reach map.txt Ana", "costs map.txt Ana", "shove map.txt Ana Orc"),
        *("report map.txt", "route map.txt Ana C1 --players"),
    ],
)
def test_a_command_says_so_on_standard_error(command):
    plain, data = run(command), run(f"{command} --json")
    assert (plain.stderr.count(SAID), plain.stdout.count(SAID)) == (1, 0)
    assert "like" in plain.stderr and "wumpus" not in plain.stderr
    assert SAID in data.stderr and json.loads(data.stdout)


def test_converting_says_so():
    assert SAID in run("convert map.txt out.txt").stderr


def test_players_hear_only_of_their_own_map(tmp_path):
    (tmp_path / "map.txt").write_text(
        "[terrain]\n.Z#..\n..S.X\n[legend]\nS: secret\nX: flumph\nZ: wumpus\n"
        "[creatures]\nAna: at A1, side party"
    )
    assert SAID in run("show map.txt").stderr
    said = run("show map.txt --players").stderr
    assert "wumpus" in said and "flumph" not in said


def test_python_says_so_in_print_and_in_notebooks():
    map = parse_map(MAP)
    finder = Pathfinder(map, "Ana")
    route = finder.route("Ana", "C1")
    answers = [map, route, finder.odds(route), finder.reach("Ana"), gridsim.report(map)]
    answers += [finder.path("Ana", "C1"), finder.options("Ana", "C1"), finder.plan("Ana", "C1")]
    answers += [gridsim.shove(map, "Ana", "Orc"), gridsim.compare(map, map)]
    for answer in answers:
        assert str(answer).count(SAID) == 1, repr(answer)
        assert answer._repr_html_().count("X: flumph") == 1, repr(answer)
    assert "X: flumph" in gridsim.report(map).to_html()


@pytest.mark.parametrize("items", ["like .", "difficult", "damage 1d4"])
def test_saying_what_it_is_ends_the_matter(items):
    assert parse_map(f"[terrain]\nX\n[legend]\nX: flumph, {items}").caveats == ()
