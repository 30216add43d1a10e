import numpy as np
import pytest

from gridsim.base.errors import LimitError
from gridsim.world.floor import Floor, Wall
from gridsim.world.squares import COMPASS, DIRECTIONS
from gridsim.world.terrain import Door
from gridsim.world.walls.barriers import FIRST_DOOR, SOLID, barriers, walled_off


def floor_with(*walls, shape=(3, 3)):
    return Floor("", np.zeros(shape, np.uint8), np.zeros(shape, np.int16), walls)


def from_the_middle(*walls):
    codes = barriers(floor_with(*walls)).crossed[:, 1, 1]
    return {way: code for way, code in zip(COMPASS, codes, strict=True) if code}


def test_a_wall_on_one_side_also_bars_the_diagonals_through_its_ends():
    assert from_the_middle(Wall(((2, 1), (2, 2)))) == dict.fromkeys(
        ["northeast", "east", "southeast"], SOLID
    )


@pytest.mark.parametrize("points", [((1.5, 1.5),), ((1.5, 1.5), (1.5, 1.5)), ((0, 0), (3, 3))])
def test_a_wall_through_a_centre_bars_every_step(points):
    assert from_the_middle(Wall(points)) == dict.fromkeys(COMPASS, SOLID)


def test_a_wall_beats_a_door_at_their_joint():
    wall, door = Wall(((2, 0), (2, 1))), Wall(((2, 1), (2, 2)), Door())
    expected = {"northeast": SOLID, "east": FIRST_DOOR, "southeast": FIRST_DOOR}
    assert from_the_middle(wall, door) == from_the_middle(door, wall) == expected


def test_the_hardest_door_wins_and_an_open_one_is_nothing():
    doors = [Door("locked", force="master"), Door("locked", force=12), Door(), Door("open")]
    found = barriers(floor_with(*(Wall(((2, 1), (2, 2)), door) for door in doors)))
    assert found.doors == (doors[2], doors[1], doors[0])
    assert found.doors[found.crossed[2, 1, 1] - FIRST_DOOR] == doors[0]
    opened = floor_with(Wall(((2, 1), (2, 2)), Door("open")))
    assert not barriers(opened).crossed.any()
    assert not walled_off(opened, np.array([[1.5, 1.5]]), np.array([[2.5, 1.5]])).any()


@pytest.mark.parametrize("seed", range(120))
def test_steps_agree_with_shapely(seed):
    random = np.random.default_rng(seed)
    rows, columns = shape = tuple(random.integers(1, 9, 2))
    grain = random.choice([1, 2, 4, 10, 1000])
    lines = (random.integers(-grain, 9 * grain, (random.integers(1, 4), 2)) for _ in range(4))
    floor = floor_with(*(Wall(tuple(map(tuple, line / grain))) for line in lines), shape=shape)
    crossed = barriers(floor).crossed
    starts = np.argwhere(np.ones(shape))[:, ::-1] + 0.5
    for direction, (down, across) in enumerate(DIRECTIONS):
        ends = starts + np.array([across, down])
        on_map = ((ends > 0) & (ends < (columns, rows))).all(axis=1)
        expected = walled_off(floor, starts, ends) & on_map
        assert np.array_equal(crossed[direction].ravel(), expected)


def test_a_round_room_does_not_leak():
    angles = np.linspace(0, 2 * np.pi, 100_000)
    ring = np.stack([20 + 15.2 * np.cos(angles), 20 + 15.2 * np.sin(angles)], axis=1)
    crossed = barriers(floor_with(Wall(tuple(map(tuple, ring))), shape=(40, 40))).crossed
    inside = np.hypot(*(np.indices((40, 40)) - 19.5)) < 15.2
    for direction, (down, across) in enumerate(DIRECTIONS):
        leaving = inside & ~np.roll(inside, (-down, -across), (0, 1))
        assert crossed[direction][leaving].all()


def test_lines_of_any_length():
    floor = floor_with(Wall(((2, 0), (2, 2))))
    starts = np.array([[0.5, 0.5], [0.5, 2.5], [2, 1], [1, 1]])
    ends = np.array([[2.5, 2.5], [2.5, 2.5], [2, 1], [1, 1]])
    assert walled_off(floor, starts, ends).tolist() == [True, False, True, False]


def test_limits():
    doors = (Door("stuck", secret, dc) for dc in range(1, 129) for secret in (False, True))
    with pytest.raises(LimitError, match="256 kinds of door"):
        barriers(floor_with(*(Wall(((0, 0), (1, 0)), door) for door in doors)))
    with pytest.raises(LimitError, match="squares long"):
        barriers(floor_with(Wall(((0, 0), (4096, 1)) * 6000), shape=(1, 4096)))


def test_a_window_bars_steps_and_a_curtain_does_not():
    side = ((2, 1), (2, 2))
    assert from_the_middle(Wall(side, bars_sight=False)) == from_the_middle(Wall(side))
    assert from_the_middle(Wall(side, bars_way=False)) == {}


def test_a_one_way_wall_lets_through_those_on_its_left():
    up, east = ((2, 2), (2, 1)), ["northeast", "east", "southeast"]
    assert from_the_middle(Wall(up, one_way=True)) == {}
    assert from_the_middle(Wall(up, Door(), one_way=True)) == dict.fromkeys(east, FIRST_DOOR)
    for door in (None, Door()):
        assert from_the_middle(Wall(up[::-1], door, one_way=True)) == dict.fromkeys(east, SOLID)
