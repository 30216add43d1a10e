"""The kinds of thin wall, as they are typed and written."""

import random
from dataclasses import replace
from itertools import product

import pytest

from gridsim import MapError, parse_map
from gridsim.world.floor import Wall
from gridsim.world.terrain import Door

FIELD = "[terrain]\n....\n....\n....\n[walls]\n"
DOWN, UP = ((1, 0), (1, 1)), ((1, 1), (1, 0))


def walls(lines):
    return list(parse_map(FIELD + lines).floors[0].walls)


@pytest.mark.parametrize(
    ("items", "fields"),
    [
        ("window", {"bars_sight": False}),
        ("Tapestry", {"bars_way": False}),
        ("height 10 ft", {"height": 10}),
        ("10 feet high", {"height": 10}),
        ("wall, 10', climb 15", {"height": 10, "climb": 15}),
        ("low wall", {"height": 3, "cover": "half"}),
        ("half cover", {"height": 3, "cover": "half", "bars_sight": False}),
        ("cover 3/4, height 6", {"height": 6, "cover": "three-quarters", "bars_sight": False}),
        ("6 ft fence", {"height": 6, "cover": "half", "bars_sight": False}),
        ("arrow-slit", {"cover": "three-quarters", "bars_sight": False}),
        ("bars, locked gate", {"cover": "half", "bars_sight": False, "door": Door("locked")}),
        ("railing, no cover", {"height": 3, "bars_sight": False}),
    ],
)
def test_kinds(items, fields):
    assert walls(f"A1: east, {items}") == [Wall(DOWN, **fields)]


@pytest.mark.parametrize(
    ("line", "points"),
    [
        ("A1: east, one way", UP),
        ("B1: west, one-way", DOWN),
        ("B1: west, one way in", UP),
        ("A1: east, one way westward", DOWN),
        ("line: 1 0, 1 1, one way", DOWN),
        ("line: 1 0, 1 1, one way to the east", UP),
        ("line: 0 0, 0 1, 1 1, 0 0, one way in", ((0, 0), (1, 1), (0, 1), (0, 0))),
    ],
)
def test_which_way_through(line, points):
    assert walls(line) == [Wall(points, one_way=True)]


@pytest.mark.parametrize(
    ("items", "message"),
    [
        ("windw", 'Did you mean "window"'),
        ("height 0", "at least 1 ft"),
        ("height", "needs a number"),
        ("cover lots", "half, three-quarters"),
        ("one way north", "No one crosses"),
        ("one way up", "the way through"),
        ("climb 15", "only if it has a height"),
        ("window, curtain", "a line of its own"),
    ],
)
def test_mistakes(items, message):
    with pytest.raises(MapError, match=message):
        walls(f"A1: east, {items}")


def test_a_window_is_cut_into_a_wall_and_a_wall_into_a_fence():
    top, middle, bottom = (((1, y), (1, y + 1)) for y in range(3))
    window = Wall(middle, bars_sight=False)
    assert walls("A1-A3: east\nA2: east, window") == [Wall(top), Wall(bottom), window]
    assert walls("A2: east, window\nA2: east") == [window]
    fence = [Wall(top, height=4), Wall(bottom, height=4)]
    assert walls("A1-A3: east, height 4\nA2: east") == [*fence, Wall(middle)]
    assert walls("A1-A3: east, height 4\nA2: east, gate")[2] == Wall(middle, Door(), height=4)


def test_a_curtain_hangs_over_a_door():
    assert walls("A1: east, curtain\nA1: east, door") == [
        Wall(DOWN, bars_way=False),
        Wall(DOWN, Door()),
    ]


def test_every_kind_reads_back_however_they_overlap():
    both = (True, False)
    kinds = list(product((None, Door()), both, both, both, (None, 7), (None, "half")))
    field, chance = parse_map(FIELD), random.Random(1)
    for kind in kinds:
        mixed = [kind, *chance.choices([*kinds, *[(None,), (Door(),)] * 20], k=3)]
        ends = ([(1, y) for y in chance.sample(range(4), 2)] for _ in mixed)
        laid = tuple(Wall(tuple(points), *each) for points, each in zip(ends, mixed, strict=True))
        map = replace(field, floors=(replace(field.floors[0], walls=laid),))
        assert parse_map(map.to_text()).floors[0].walls == laid
