"""Real files made by others, from the folder that GRIDSIM_TEST_DATA names."""

import os
from pathlib import Path

import numpy as np
import pytest

from gridsim import Pathfinder, load_map, parse_map
from tests.formats.foreign_files import flood

DATA = Path(os.environ.get("GRIDSIM_TEST_DATA", ""))
TOOLS = ("donjon", "foundry", "movingai", "uvtt", "watabou")
FILES = sorted(file for tool in TOOLS for file in DATA.glob(f"{tool}/*.*")) if DATA.name else []

pytestmark = pytest.mark.skipif(not FILES, reason="GRIDSIM_TEST_DATA is not set")


@pytest.mark.parametrize("path", [f for f in FILES if f.suffix != ".scen"], ids=lambda f: f.name)
def test_it_opens_answers_and_converts(path):
    map = load_map(path)
    assert map.assumed.isprintable()
    ground = np.argwhere(map.floors[0].terrain == 0)
    start = tuple(ground[np.abs(ground - np.array(map.shape) / 2).sum(axis=1).argmin()])
    finder = Pathfinder(map)
    costs = finder.costs(start)
    within = np.where((costs <= 90) & (map.floors[0].terrain == 0), costs, 0)
    goal = np.unravel_index(within.argmax(), map.shape)
    assert finder.route(start, goal).feet >= costs[goal] > 0
    assert len(finder.reach(start)) > 1
    typed = parse_map(map.to_text())
    assert typed == map
    assert np.array_equal(Pathfinder(typed).costs(start), costs)


@pytest.mark.parametrize(
    ("name", "room", "beyond_a_door", "sealed_off"),
    [
        ("uvtt/academy-red-tower.dd2vtt", (5, 5), (3, 1), (10, 1)),
        ("uvtt/the-litch-and-his-tomb.dd2vtt", (11, 22), (11, 43), (22, 22)),
        ("uvtt/alchemist-sample-map.dd2vtt", (10, 16), (1, 19), None),
        ("uvtt/headmasters-quarters.dd2vtt", (5, 5), (0, 5), None),
        ("foundry/v12-orb-tavern-4.json", (4, 10), (8, 10), (1, 1)),
        ("foundry/alchemist-inn-02.json", (30, 26), (34, 26), None),
    ],
)
def test_rooms_do_not_leak_and_doors_open(name, room, beyond_a_door, sealed_off):
    map = load_map(DATA / name)
    assert beyond_a_door not in flood(map, room)
    through_doors = flood(map, room, doors=True)
    assert beyond_a_door in through_doors
    assert sealed_off not in through_doors


def test_the_guard_outpost_has_its_three_storeys():
    finder = Pathfinder(load_map(DATA / "foundry/fa-eastgate-guard-outpost-24x30.json"))
    assert finder.path("M16", "F8").feet == 50
    assert finder.path("M17", "N17@2 lvl").feet == 25
    assert "N20@3 lvl" in finder.path("M16", "J13@3 lvl").squares


def test_the_desert_cliffs_are_left_only_downwards():
    finder = Pathfinder(load_map(DATA / "foundry/fa-desert-rock-bridge-20x28.json"))
    assert finder.path("E23", "G23").feet == 10 < finder.path("G23", "E23").feet
