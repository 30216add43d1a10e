"""`gridsim convert`, and the Universal VTT that it writes."""

import base64
import json
from io import BytesIO

import numpy as np
import pytest
from click.testing import CliRunner
from PIL import Image

from gridsim import Pathfinder, load_map, parse_map
from gridsim.cli import main
from gridsim.formats.foreign.uvtt_writer import changed_in_uvtt, lost_in_uvtt, write_uvtt
from gridsim.world.floor import Wall
from gridsim.world.terrain import Door
from tests.formats.foreign_files import flood, opened, picture, uvtt


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def convert(*arguments):
    return CliRunner().invoke(main, ["convert", *arguments])


def test_to_text_keeps_walls_doors_and_the_backdrop(tmp_path):
    file = uvtt([[(2, 0), (2.25, 1)]], [((2.25, 1), (2, 2), False)], image=picture(40, 30))
    map = opened(tmp_path, "inn.dd2vtt", file, open_doors=True)
    result = convert("inn.dd2vtt", "inn.txt", "--open-doors")
    beside = "Its art is in inn.png. Keep the two together."
    assert result.output.splitlines() == [map.assumed, "Wrote inn.txt: 4x3 squares.", beside]
    assert load_map("inn.txt") == map


def test_to_a_tabletop_says_what_is_lost(tmp_path):
    (tmp_path / "a.txt").write_text("[terrain]\n.#.\n~+.\n.#.\n[creatures]\nBrakka: at A1")
    assert "deep water and 1 creature" in convert("a.txt", "a.uvtt").output
    file = json.loads((tmp_path / "a.uvtt").read_text())
    image = Image.open(BytesIO(base64.b64decode(file["image"])))
    assert (image.size, file["resolution"]["pixels_per_grid"]) == ((210, 210), 70)
    assert [portal["closed"] for portal in file["portals"]] == [True]


def test_the_tabletops_picture_gives_no_enemy_away(tmp_path):
    for name, more in {"a": "", "b": "[creatures]\nGhoul: at A1, side undead"}.items():
        (tmp_path / f"{name}.txt").write_text(f"[terrain]\n..\n{more}")
        convert(f"{name}.txt", f"{name}.uvtt")
    assert (tmp_path / "a.uvtt").read_bytes() == (tmp_path / "b.uvtt").read_bytes()


def test_nothing_is_replaced_without_force(tmp_path):
    (tmp_path / "a.csv").write_text(".,#")
    (tmp_path / "a.txt").write_text("mine")
    result = convert("a.csv", "a.txt")
    assert (result.exit_code, (tmp_path / "a.txt").read_text()) == (2, "mine")
    assert "--force" in result.output
    assert convert("a.csv", "a.txt", "--force").exit_code == 0
    assert load_map("a.txt").shape == (1, 2)


@pytest.mark.parametrize(
    "arguments",
    ["a.csv b.json", "a.csv b.png", "a.csv no/b.txt", "none.csv b.txt", "a.csv b.txt --no-props"],
)
def test_a_failure_leaves_no_file(tmp_path, arguments):
    (tmp_path / "a.csv").write_text(".,#")
    assert convert(*arguments.split()).exit_code == 2
    assert [path.name for path in tmp_path.iterdir()] == ["a.csv"]


def test_a_picture_is_fitted_to_whole_pixels():
    file = json.loads(write_uvtt(parse_map("...\n..."), picture(31, 21, "JPEG")))
    image = Image.open(BytesIO(base64.b64decode(file["image"])))
    assert (image.format, image.size, file["resolution"]["pixels_per_grid"]) == (
        "PNG",
        (30, 20),
        10,
    )


def test_what_is_lost():
    assert lost_in_uvtt(parse_map(".#+/")) == []
    map = parse_map("[terrain]\n.D\n[levels]\n10\n[legend]\nD: gate, door locked")
    assert lost_in_uvtt(map) == ["heights", "stuck and locked doors"]


def test_every_door_is_written_closed(tmp_path):
    map = parse_map(".#.#.\n./.+.\n./.+.\n.#.#.")
    back = opened(tmp_path, "a.uvtt", write_uvtt(map, picture(5, 4)))
    assert [wall.door for wall in back.floors[0].walls if wall.door] == [Door(), Door()]
    assert (0, 2) not in flood(back, (0, 0))
    assert (0, 4) in flood(back, (0, 0), doors=True)
    assert "1 open door as a closed door" in changed_in_uvtt(map)[0]


@pytest.mark.parametrize(
    ("items", "written", "said"),
    [
        ("window", Wall((), bars_sight=False), ""),
        ("door open", Wall((), Door()), "1 open door as a closed door"),
        ("curtain", Wall((), Door()), "1 curtain as a closed door"),
        ("one way", Wall((), Door()), "1 one-way wall as a closed door"),
        ("window, one way", Wall((), bars_sight=False), "1 one-way wall as a window"),
        ("low wall", Wall((), bars_sight=False), "1 low wall as a window"),
        ("height 10", Wall(()), "1 climbable wall as a wall"),
        ("door secret", Wall(()), "secret door of the wall at B1"),
    ],
)
def test_each_kind_of_wall_is_the_nearest_thing(tmp_path, items, written, said):
    map = parse_map(f"[terrain]\n..\n[walls]\nA1: east, {items}")
    back = opened(tmp_path, "a.uvtt", write_uvtt(map, picture(2, 1)))
    assert [wall.kind for wall in back.floors[0].walls] == [written]
    told = " ".join(changed_in_uvtt(map))
    assert said in told if said else not told


def test_a_secret_doors_square_shows_no_door_and_no_recess(tmp_path):
    map = parse_map("[terrain]\n.#.\n.S.\n.#.\n[legend]\nS: secret door")
    back = opened(tmp_path, "a.uvtt", write_uvtt(map, picture(3, 3)))
    assert flood(back, (0, 0), doors=True) == {(0, 0), (1, 0), (2, 0)}
    assert Wall(((1, 1), (1, 2))) in back.floors[0].walls


def test_each_floor_has_a_file(tmp_path):
    text = "[terrain]\n..\n[terrain hay/loft]\n..\n[floors]\nhay/loft: 10\n"
    (tmp_path / "a.txt").write_text(text + "[walls]\nA1@hay/loft: east")
    (tmp_path / "a-2-hay-loft.uvtt").write_text("mine")
    assert convert("a.txt", "a.uvtt").exit_code == 2
    assert not (tmp_path / "a.uvtt").exists()
    assert "a.uvtt and a-2-hay-loft.uvtt" in convert("a.txt", "a.uvtt", "--force").output
    walls = [load_map(name).floors[0].walls for name in ("a.uvtt", "a-2-hay-loft.uvtt")]
    assert walls == [(), (Wall(((1, 0), (1, 1))),)]


@pytest.mark.parametrize("seed", range(20))
def test_walls_cost_the_same_on_a_tabletop(tmp_path, seed):
    squares = np.random.default_rng(seed).choice(list("...#"), (7, 9))
    squares[3, 4] = "."
    map = parse_map("\n".join("".join(row) for row in squares))
    back = opened(tmp_path, "a.uvtt", write_uvtt(map, picture(9, 7)))
    assert np.array_equal(Pathfinder(back).costs("E4"), Pathfinder(map).costs("E4"))
