"""donjon, Watabou and Moving AI: maps made of whole cells."""

import pytest

from gridsim.base.errors import LimitError, MapError
from gridsim.formats.foreign import read_foreign
from gridsim.formats.foreign.movingai import Scenario, read_scenarios
from gridsim.world.terrain import Door
from tests.formats.foreign_files import DONJON_TSV, MOVING_AI, donjon, drawing, opened, watabou


def door_at(map, name):
    return map.terrain_at(map.locate(name)).door


@pytest.mark.parametrize("name", ["Crypt 01 (tsv).txt", "crypt.tsv"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_donjon_tsv(tmp_path, name, newline):
    map = opened(tmp_path, name, "\ufeff" + DONJON_TSV.replace("\n", newline), cell_feet=5)
    assert drawing(map) == ["######", "#.+..#", "###S##", "###.P."]
    assert {name: map.name(at) for name, at in map.places.items()} == {
        "stairs up": "B2",
        "stairs down": "F4",
    }
    assert (door_at(map, "D3"), door_at(map, "E4")) == (Door(secret=True), Door())


def test_a_ten_foot_door_is_one_square_thick(tmp_path):
    assert drawing(opened(tmp_path, "a.tsv", DONJON_TSV))[2:6] == [
        "##..+.....##",
        "##..+.....##",
        "######SS####",
        "######..####",
    ]


def test_donjon_json(tmp_path):
    map = opened(tmp_path, "a.json", donjon(), cell_feet=5)
    assert (map.title, drawing(map)) == ("The Pit", ["#######", "#.L.+.#", "#######"])
    assert [map.name(map.locate(name)) for name in ("room 1", "stairs up")] == ["D2", "B2"]
    assert door_at(map, "C2") == Door("locked", force=17)
    assert "--stuck-doors" in map.assumed
    keyed = opened(tmp_path, "a.json", donjon(), cell_feet=5, stuck_doors=True)
    assert door_at(keyed, "E2") == Door("stuck", force=14)


def test_donjon_masks_are_read_by_the_files_own_bits(tmp_path):
    file = {"cell_bit": {"room": 8, "corridor": 1, "door": 2}, "cells": [[8, 3, 1, 4]]}
    assert drawing(opened(tmp_path, "a.json", file, cell_feet=5)) == [".+.#"]


def test_watabou(tmp_path):
    map = opened(tmp_path, "a.json", watabou())
    assert drawing(map) == ["#w..######", ".....#####", ".....+.SP.", ".....#####", "#...######"]
    assert [map.name(map.locate(name)) for name in ("entrance", "note 1")] == ["J3", "C3"]
    assert (map.title, map.notes) == ("Owl Shrine", "Nobody has been here.\nNote 1. A key.")
    assert door_at(opened(tmp_path, "a.json", watabou(), stuck_doors=True), "I3") == Door("stuck")


def test_moving_ai_and_its_scenarios(tmp_path):
    map = opened(tmp_path, "a b.map", MOVING_AI.replace("\n", "\r\n"))
    assert drawing(map) == ["..##", ".~#."]
    rows = "version 1\r\n0\tmaps/a b.map\t4\t2\t1\t0\t0\t1\t1.41421\r\n\r\n3 a.map 4 2 0 0 1 0 1"
    assert opened(tmp_path, "a.scen", rows) == map
    assert read_scenarios(tmp_path / "a.scen") == (
        Scenario(0, "maps/a b.map", (0, 1), (1, 0), 1.41421),
        Scenario(3, "a.map", (0, 0), (0, 1), 1),
    )


@pytest.mark.parametrize("text", ["..#\n...", "F\tF\n.\t.", "{The Vault}\n[terrain]\n.", "", "F"])
@pytest.mark.parametrize("name", ["typed.txt", "typed.map"])
def test_typed_maps_are_left_alone(tmp_path, name, text):
    assert opened(tmp_path, name, text) is None
    assert read_foreign(tmp_path / name) is None


@pytest.mark.parametrize(
    ("name", "content", "error", "said"),
    [
        ("a.map", MOVING_AI.replace("height 2", "height 3"), MapError, "has 2 rows"),
        ("a.map", MOVING_AI.replace("O.", "O"), MapError, "row 2 has 3"),
        ("a.map", MOVING_AI.replace("W", "é"), MapError, "B2 is 'é'"),
        ("a.map", MOVING_AI.replace("4", "99999"), LimitError, "99999 x 2"),
        ("a.scen", "version 1\n0 a.map 1", MapError, "line 2"),
        ("a.txt", "F\t" * 2049, LimitError, "--cell-feet 5"),
        ("a.json", donjon() | {"cells": [[1], [1, 2]]}, MapError, "incomplete"),
        ("a.json", watabou() | {"rects": []}, MapError, "no rooms"),
        ("a.json", {"rects": [{"x": 0, "y": 0, "w": 10**9, "h": 9}]}, LimitError, "4096"),
    ],
    ids=range(9),
)
def test_refusals_name_the_file(tmp_path, name, content, error, said):
    with pytest.raises(error, match=f"{name}.*{said}"):
        opened(tmp_path, name, content)
