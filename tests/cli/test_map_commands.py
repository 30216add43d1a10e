"""`new`, `maps` and `show`, and the pictures that any drawing command saves."""

from pathlib import Path

import pytest
from PIL import Image

from gridsim import load_map
from gridsim.formats.loading import shipped_maps
from tests.cli.running import ask, refusal, run


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_new_map_has_the_size_asked_for():
    assert "gridsim show cave.txt" in run("new cave.txt --size 12X7").stdout
    assert ask("show cave.txt")["shape"] == [7, 12]


def test_new_overwrites_only_with_force():
    Path("mine.txt").write_text("...")
    assert "--force" in refusal("new mine.txt")
    assert Path("mine.txt").read_text() == "..."
    run("new mine.txt --force --like inn")
    assert load_map("mine.txt") == load_map("inn")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("new a.txt --size big", "like 20x15"),
        ("new a.txt --size 0x5", "at least 1x1"),
        ("new a.txt --size 5000x5", "limit"),
        ("new a.txt --like in", 'Did you mean "inn"'),
        ("new a.txt --like inn --size 5x5", "not both"),
        ("new a.json", ".txt"),
        ("new nowhere/a.txt", "cannot be written"),
        ("show ravin", 'Did you mean "ravine"'),
        ("show inn --pixels 50", "--plot map.png"),
        ("show inn --plot a.png --tiled", "--plot map.pdf"),
        ("show inn --plot a.pdf --paper a4", "Add --tiled"),
        ("show inn --plot a.png --overlay --tiled", "Choose one"),
        ("show inn --plot a.txt", "png"),
        ("show inn --around Z99", "off the map"),
        ("show inn --open-doors", "typed map"),
    ],
)
def test_bad_input_is_explained_and_writes_nothing(line, words):
    assert words.casefold() in refusal(line).casefold()
    assert not list(Path().iterdir())


def test_maps_lists_every_example():
    assert [each["name"] for each in ask("maps")] == list(shipped_maps())
    assert "ravine     Goblin Ravine (20x12)" in run("maps").stdout


def test_colour_only_when_asked_for_or_on_a_terminal():
    assert "\x1b" not in run("show inn", FORCE_COLOR=None).stdout
    assert "\x1b[" in run("show inn", FORCE_COLOR="1", NO_COLOR=None).stdout
    assert "\x1b" not in run("show inn", FORCE_COLOR="1", NO_COLOR="1").stdout


def test_players_see_no_enemy_and_no_secret():
    whole, theirs = run("show crypt").stdout, run("show crypt --players").stdout
    for secret in ("Ghoul", "priests'", "secret"):
        assert secret in whole
        assert secret not in theirs
    assert "Brakka" in theirs


def test_what_an_import_assumed_stays_out_of_the_answer():
    Path("a.map").write_text("type octile\nheight 1\nwidth 3\nmap\n..@\n")
    assert load_map("a.map").assumed in run("show a.map --json").stderr
    assert ask("show a.map")["shape"] == [1, 3]


def test_a_tabletop_picture_has_exactly_the_pixels_asked_for():
    run("show ravine --plot a.png --pixels 10")
    assert Image.open("a.png").size == (200, 120)


def test_an_overlay_is_clear_away_from_the_answer():
    run("reach ravine Pip --plot a.png --overlay --pixels 10")
    picture = Image.open("a.png")
    assert picture.getpixel((195, 115))[3] == 0
    assert picture.getpixel((35, 45))[3] > 0


@pytest.mark.parametrize(
    ("line", "file", "start"),
    [
        ("show inn --tiled --paper a4", "a.pdf", b"%PDF"),
        ("route ravine Brakka exit", "a.png", b"\x89PNG"),
        ("costs ravine Brakka", "a.svg", b"<?xml"),
    ],
)
def test_a_picture_is_saved_beside_clean_json(line, file, start):
    assert ask(f"{line} --plot {file}")
    assert Path(file).read_bytes().startswith(start)
