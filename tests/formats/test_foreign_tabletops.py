"""Universal VTT and Foundry: walls drawn over a picture."""

from io import BytesIO

import numpy as np
import pytest
from PIL import Image

from gridsim.base.errors import LimitError, MapError, QueryError
from gridsim.world.floor import Wall
from gridsim.world.terrain import Door
from gridsim.world.walls.barriers import barriers
from tests.formats.foreign_files import (
    drawing,
    flood,
    foundry,
    opened,
    picture,
    points,
    slow_region,
    uvtt,
)

JAMBS = [[(2, 0), (2, 1)], [(2, 2), (2, 3)]]


def test_a_door_is_the_only_way_through(tmp_path):
    art = picture(40, 30, "WEBP")
    map = opened(tmp_path, "a.dd2vtt", uvtt(JAMBS, [((2, 1), (2, 2), True)], image=art))
    assert (map.shape, map.backdrop, map.source) == ((3, 4), art, tmp_path / "a.dd2vtt")
    assert (len(flood(map, (0, 0))), len(flood(map, (0, 0), doors=True))) == (6, 12)


def test_a_cropped_export_is_moved_and_clipped(tmp_path):
    walls = [[(12, 0), (12, 21), (30, 21), (30, 22), (13, 22)], [(50, 0), (50, 40)], [(11, 21)] * 2]
    map = opened(tmp_path, "a.uvtt", uvtt(walls, size=(4.0, 3.0), origin=(10, 20)))
    assert map.floors[0].walls == (Wall(((2, 0), (2, 1), (4, 1))), Wall(((4, 2), (3, 2))))


def test_portals_that_are_not_closed_are_windows_unless_asked(tmp_path):
    file = uvtt(JAMBS, [((2, 1), (2, 2), False)])
    windows = opened(tmp_path, "a.uvtt", file)
    assert len(flood(windows, (0, 0), doors=True)) == 6
    assert "1 portal not marked closed" in windows.assumed
    assert len(flood(opened(tmp_path, "a.uvtt", file, open_doors=True), (0, 0))) == 12


def test_a_window_is_seen_through_and_so_is_a_crack_beside_it(tmp_path):
    file = uvtt([[(2, 0), (2, 1.45)]], [((2, 1.52), (2, 3), False)])
    wall, window, seal = opened(tmp_path, "a.uvtt", file).floors[0].walls
    assert (wall.bars_sight, window.bars_sight, seal.bars_sight) == (True, False, False)


def test_the_first_releases_open_portals_are_still_doors(tmp_path):
    file = uvtt(JAMBS, [((2, 1), (2, 2), False)], software="gridsim")
    assert opened(tmp_path, "a.uvtt", file).floors[0].walls[-1].door == Door("open")


def test_props_block_unless_asked(tmp_path):
    file = uvtt(objects_line_of_sight=[points((1, 0), (1, 3))])
    assert len(flood(opened(tmp_path, "a.uvtt", file), (0, 0))) == 3
    map = opened(tmp_path, "a.uvtt", file, props=False)
    assert (len(flood(map, (0, 0))), map.floors[0].walls[0].bars_sight) == (12, True)


def test_a_part_square_is_no_way_round_and_the_picture_still_fits(tmp_path):
    map = opened(tmp_path, "a.uvtt", uvtt(size=(2.3, 1), image=picture(23, 10)))
    assert drawing(map) == ["..#"]
    assert Image.open(BytesIO(map.backdrop)).size == (30, 10)


def test_a_damaged_picture_does_not_cost_the_walls(tmp_path):
    map = opened(tmp_path, "a.uvtt", uvtt(JAMBS, image=b"no picture"))
    assert (map.backdrop, len(map.floors[0].walls)) == (None, 2)
    assert "picture is damaged" in map.assumed


def test_a_crack_is_sealed_but_a_gap_is_not(tmp_path):
    crack = opened(tmp_path, "a.uvtt", uvtt([[(2, 0), (2, 0.999)], [(2, 1.002), (2, 3)]]))
    assert len(flood(crack, (0, 0), doors=True)) == 6
    assert "1 crack" in crack.assumed
    gap = opened(tmp_path, "a.uvtt", uvtt([[(2, 0), (2, 1.3)], [(2, 1.7), (2, 3)]]))
    assert len(flood(gap, (0, 0))) == 12


def test_a_door_between_two_steps_is_widened(tmp_path):
    file = uvtt([[(2, 0), (2, 1.1)], [(2, 1.4), (2, 3)]], [((2, 1.1), (2, 1.4), True)])
    map = opened(tmp_path, "a.uvtt", file)
    assert (len(flood(map, (0, 0))), len(flood(map, (0, 0), doors=True))) == (6, 12)
    assert "1 door widened" in map.assumed


def test_a_door_through_a_centre_is_opened_once(tmp_path):
    file = uvtt([[(1.5, 0), (1.5, 1)], [(1.5, 2), (1.5, 3)]], [((1.5, 1), (1.5, 2), True)])
    eastward = barriers(opened(tmp_path, "a.uvtt", file).floors[0]).crossed[2, 1]
    assert np.count_nonzero(eastward) == 1


@pytest.mark.parametrize("seed", range(60))
def test_a_freehand_room_never_leaks_and_its_door_always_opens(tmp_path, seed):
    random = np.random.default_rng(seed)
    middle, radius = random.uniform(7, 8, 2), random.uniform(3, 5)
    angles = random.uniform(0, 7) + np.linspace(0, 2 * np.pi, random.integers(20, 45))
    ring = middle + radius * np.stack([np.cos(angles), np.sin(angles)], axis=1)
    pieces = np.stack([ring[:-1], ring[1:]], axis=1)
    door, *walls = (pieces + random.uniform(-0.03, 0.03, pieces.shape)).tolist()
    map = opened(tmp_path, "a.uvtt", uvtt(walls, [(*door, True)], size=(15, 15)))
    assert (0, 0) not in flood(map, (7, 7))
    assert (0, 0) in flood(map, (7, 7), doors=True)


def test_foundry_walls_and_doors(tmp_path):
    kinds = [{}, {"door": 1}, {"door": 1, "ds": 1}, {"door": 2, "ds": 2}, {"dir": 1}, {"move": 0}]
    walls = [{"c": [100 * x, 0, 100 * x, 300], "move": 20} | kind for x, kind in enumerate(kinds)]
    map = opened(tmp_path, "a.json", foundry(*walls, width=600, tokens=[{}]))
    doors = [wall.door for wall in map.floors[0].walls]
    assert doors == [None, Door(), Door("open"), Door("locked", secret=True), None, None]
    assert map.title == "Cellar"
    assert "1 wall with partial sight" in map.assumed
    assert "1 unreadable token" in map.assumed


def test_an_old_scene_has_the_default_padding(tmp_path):
    wall = {"c": [420, 140, 420, 560], "move": 1}
    scene = {"width": 700, "height": 420, "grid": 140, "gridType": 1, "walls": [wall]}
    map = opened(tmp_path, "a.json", scene)
    assert (map.shape, map.floors[0].walls) == ((3, 5), (Wall(((1, 0), (1, 3))),))


def test_padding_is_rounded_as_foundry_rounds_it(tmp_path):
    assert 0.25 * 2100 / 75 == 7 < 0.25 * 2100 * (1 / 75)
    scene = foundry({"c": [675, 600, 675, 675]}, width=2100, height=2100, padding=0.25, grid=75)
    assert opened(tmp_path, "a.json", scene).floors[0].walls == (Wall(((1, 0), (1, 1))),)


@pytest.mark.parametrize("shift", [{"shiftX": 90}, {"background": {"offsetX": 90}}])
def test_a_shifted_picture_keeps_foundrys_grid(tmp_path, shift):
    map = opened(tmp_path, "a.json", foundry({"c": [100, 100, 100, 200]}, padding=0.25, **shift))
    assert map.floors[0].walls == (Wall(((1, 0), (1, 1))),)


@pytest.mark.parametrize(
    ("distance", "units", "columns", "said"),
    [(10, "ft", 8, "2x2"), (1.5, "m", 4, "5 ft"), (3, "m", 8, "2x2"), (6, "mi", 4, "says 6 mi")],
)
def test_a_scenes_own_scale(tmp_path, distance, units, columns, said):
    grid = {"size": 100, "distance": distance, "units": units}
    map = opened(tmp_path, "a.json", foundry(grid=grid))
    assert (map.shape[1], said in map.assumed) == (columns, True)


def test_slow_regions(tmp_path):
    row = {"type": "rectangle", "x": 0, "y": 0, "width": 400, "height": 100}
    hole = {"type": "ellipse", "x": 150, "y": 50, "radiusX": 40, "radiusY": 40, "hole": True}
    wedge = {"type": "polygon", "points": [0, 180, 0, 300, 150, 300]}
    regions = [
        slow_region(row, hole),
        slow_region(wedge, walk=3),
        slow_region(row | {"y": 100}, disabled=True),
    ]
    assert drawing(opened(tmp_path, "a.json", foundry(regions=regions))) == [":.::", "....", ";..."]


@pytest.mark.parametrize(
    ("content", "error", "said"),
    [
        (foundry(grid={"type": 0}), MapError, "gridless"),
        (foundry(grid=100, gridType=4), MapError, "hex"),
        (foundry(width=None), MapError, "no width"),
        (foundry({"c": [1, 2]}), MapError, r"walls\[0\].c"),
        (uvtt(size=(4097, 1)), LimitError, "4097 x 1"),
        (uvtt(size=(0, 1)), MapError, "no squares"),
        ({"name": "an actor"}, MapError, "not a map that gridsim knows"),
        ('{"resolution": ', MapError, "damaged"),
        ('{"a": ' + "[" * 100_000, LimitError, "nested"),
    ],
    ids=range(9),
)
def test_refusals_name_the_file(tmp_path, content, error, said):
    with pytest.raises(error, match=f"a.json: .*{said}"):
        opened(tmp_path, "a.json", content)


def test_too_many_segments(tmp_path):
    with pytest.raises(LimitError, match="500,001 wall segments"):
        opened(tmp_path, "a.uvtt", uvtt([[(0, 0)] * 500_002]))


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"prop": False}, 'Did you mean "props"'),
        ({"cell_feet": 7}, "whole number of squares"),
        ({"props": "no"}, "True or False"),
        ({"blank": "rock"}, "does not apply to Universal VTT"),
    ],
)
def test_bad_options(tmp_path, options, said):
    with pytest.raises(QueryError, match=said):
        opened(tmp_path, "a.uvtt", uvtt(), **options)


def test_a_portal_with_only_a_position_is_a_door_one_cell_wide(tmp_path):
    portal = {"position": {"x": 2, "y": 1.5}, "rotation": 1.5707963, "closed": None}
    map = opened(tmp_path, "a.uvtt", uvtt(JAMBS) | {"portals": [portal]})
    assert map.floors[0].walls[-1] == Wall(((2, 1), (2, 2)), Door())


def test_foundry_walls_that_are_broken_or_off_the_picture_are_counted(tmp_path):
    walls = [{"c": c} for c in ([200, 0, 200, 300], [None] * 4, [900, 0, 900, 300])]
    map = opened(tmp_path, "a.json", foundry(*walls, grid=100, gridType=None))
    assert len(flood(map, (0, 0))) == 6
    assert "2 walls off the picture or of no length" in map.assumed
