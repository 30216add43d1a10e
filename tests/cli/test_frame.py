"""The command group, its exit statuses, and the values that flags take."""

import dataclasses
import os
import subprocess
import sys

import click
import pytest

from gridsim import Creature
from gridsim.cli import COMMANDS
from gridsim.cli.flags import CREATURE, IMPORTING
from gridsim.cli.output import print_json, say
from gridsim.cli.values import ANY_FEET, FEET, MODIFIER, POUNDS, RISK
from gridsim.formats.foreign.choices import ImportChoices
from tests.cli.running import refusal, run
from tests.rules.test_travel import TRAVEL_SKILLS

GRIDSIM = [sys.executable, "-m", "gridsim"]


@pytest.mark.parametrize("command", COMMANDS)
def test_every_listed_command_has_help(command):
    assert f"\n  {command} " in run("--help").stdout
    assert run(f"{command} --help").stdout.startswith(f"Usage: gridsim {command}")


def test_help_leads_with_examples_and_only_names_the_shared_flags():
    brief, whole = run("route --help").stdout, run("route --help-all").stdout
    assert brief.splitlines()[4].strip() == "gridsim route ravine Brakka exit"
    assert "--speed" in brief and "Walking speed" not in brief
    assert [key for key in CREATURE if f"\n  --{key.replace('_', '-')}" not in whole] == []


def test_a_missing_argument_is_told_with_an_example():
    assert "For example: gridsim chase rooftops Thief barge" in refusal("chase rooftops")


def test_the_version_is_told_whether_or_not_it_is_installed():
    assert run("--version").stdout.startswith("gridsim ")


def test_a_misspelt_command_or_flag_gets_a_suggestion():
    assert 'Did you mean "route"?' in refusal("rout")
    assert "--speed" in refusal("route ravine A9 B9 --sped 30")


def test_every_field_that_bears_on_a_map_is_a_flag():
    fields = {field.name for field in dataclasses.fields(Creature)}
    unused = {"ac", "hp", "level", "note", "copied_from", "unmodelled", *TRAVEL_SKILLS}
    aims = {"attack", "go", "hold", "enters", "reacted"}
    assert fields - set(CREATURE) == {"name", "at", "secret", "known", "role", *aims, *unused}
    choices = {field.name for field in dataclasses.fields(ImportChoices)}
    assert {*IMPORTING, "folder", "rules"} == choices  # the loader itself gives those two


@pytest.mark.parametrize(
    ("kind", "typed", "value"),
    [
        *((FEET, typed, 30) for typed in ("30", "30ft", "30 FT.", "30'", "30 feet")),
        (ANY_FEET, "5.5ft", 5.5),
        (POUNDS, "80 lbs", 80),
        (MODIFIER, "+5", 5),
        (MODIFIER, "\N{EN DASH}1", -1),
        (RISK, "25%", 0.25),
        (RISK, ".25", 0.25),
        (RISK, "1%", 0.01),
        (RISK, "Any", 1),
        (RISK, "none", 0),
    ],
)
def test_values_as_people_type_them(kind, typed, value):
    assert kind.convert(typed, None, None) == value


@pytest.mark.parametrize(
    ("kind", "typed", "words"),
    [
        (FEET, "9m", "like 30"),
        (FEET, "7.5", "whole number"),
        (POUNDS, "inf", "not a number"),
        (RISK, "25", 'Did you mean "25%"'),
        *((RISK, typed, "not a chance") for typed in ("nan", "101%", "-0.1", "")),
    ],
)
def test_values_that_make_no_sense(kind, typed, words):
    with pytest.raises(click.BadParameter, match=words):
        kind.convert(typed, None, None)


def test_output_holds_no_control_codes_and_no_infinity(capsys):
    say("\x1b[31mred")
    print_json({"feet": [float("inf"), float("nan"), 5.0]})
    assert capsys.readouterr().out == ' [31mred\n{"feet": [null, null, 5.0]}\n'


def test_ctrl_c_is_quiet(monkeypatch):
    def interrupted(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("gridsim.cli.showing.open_map", interrupted)
    assert run("show inn", 130).output == ""


def test_a_closed_pipe_is_quiet():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*GRIDSIM, "show", "inn"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


def test_an_ascii_terminal_gets_an_answer(tmp_path):
    file = tmp_path / "map.txt"
    file.write_text("Forêt\n[terrain]\n..🌲\n[legend]\n🌲: fir\n[creatures]\nZoë: at A1", "utf-8")
    env = os.environ | {"PYTHONIOENCODING": "ascii"}
    done = subprocess.run([*GRIDSIM, "route", file, "A1", "B1"], env=env, capture_output=True)
    assert done.returncode == 0, done.stderr
    assert b"1 Zo?@1  f" in done.stdout


def test_route_imports_nothing_heavy():
    command = [
        sys.executable,
        "-X",
        "importtime",
        "-m",
        "gridsim",
        "route",
        "ravine",
        "Pip",
        "exit",
    ]
    done = subprocess.run(command, capture_output=True, check=True)
    imported = {line.split("|")[-1].strip() for line in done.stderr.decode().splitlines()}
    assert "numpy" in imported and "gridsim.formats.text.writer" not in imported
    assert not imported & {"numba", "matplotlib", "networkx", "shapely", "icepool", "jinja2", "PIL"}
