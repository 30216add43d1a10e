"""Any map is written as text that reads back equal."""

import random
from dataclasses import replace

import numpy as np
import pytest

from gridsim.base.errors import MapError
from gridsim.formats.text import parse_map
from gridsim.world.creature import SIZES, Creature
from gridsim.world.floor import Floor, Wall
from gridsim.world.map import Link, Map, Settings
from gridsim.world.squares import Square
from gridsim.world.terrain import BUILT_IN, Dice, Door, Surface, Terrain
from tests.formats.text_samples import KEEP

PIECES = [
    *" ,:=/[]{}@-_#\n\r\t\0\xa0é\u0301\u2126\ufeff🐉",
    *("//", "[map]", "{#}", "{U+0041}", "http://", "A1", "door", "difficult", "wall", " speed 5"),
    *("secret", "hidden ", " trap", "locked ", "lava", " (difficult)", " (open)", "half cover"),
]
SYMBOLS = [*" \t[]{,=x1é\u0301\u2026\u2126🐉.", "xy", ""]


def some_text(rng):
    return "".join(rng.choices(PIECES, k=rng.randint(0, 4)))


def some_door(rng):
    state = rng.choice(["open", "closed", "stuck", "locked"])
    return rng.choice([None, Door(state, rng.random() < 0.5, rng.choice([None, 0, "iron door"]))])


def some_terrain(rng, symbol):
    surface = rng.choice(list(Surface))
    facts = {
        "difficult": rng.randint(1, 2),
        "tricky": True,
        "damage": rng.choice([Dice(bonus=3), Dice(2, 6, -1)]),
        "depth": rng.choice([0, 10, 25]),
        "climb": rng.choice([0, "rope"]),
        "swim": "trained",
        "balance": 12,
        "cliff": "impossible",
        "cover": rng.choice(["half", "three-quarters"]),
        "door": None if surface is Surface.WALL else some_door(rng),
    }
    chosen = dict(rng.sample([*facts.items()], rng.randint(0, 3)))
    chosen["damage_type"] = rng.choice(["", "fire"]) if "damage" in chosen else ""
    chosen["secret"] = rng.random() < 0.2 and not chosen.get("door")
    return Terrain(symbol, some_text(rng), surface, **chosen)


def some_wall(rng):
    def coordinate():
        return rng.randint(0, 3) if rng.random() < 0.9 else rng.uniform(-9, 9) ** 7

    points = tuple((coordinate(), coordinate()) for _ in range(rng.choice([2, 2, 2, 4])))
    return Wall(points, some_door(rng))


def some_map(seed):
    rng, arrays = random.Random(seed), np.random.default_rng(seed)
    shape = rng.randint(1, 5), rng.randint(1, 5)
    legend = [
        some_terrain(rng, each.symbol) if rng.random() < 0.1 and each.symbol != "_" else each
        for each in BUILT_IN
    ] + [some_terrain(rng, rng.choice(SYMBOLS)) for _ in range(rng.randint(0, 5))]
    floors = []
    for index in range(rng.randint(1, 3)):
        rise = rng.choice([arrays.integers(0, 3, shape) * 5, arrays.integers(0, 15, shape), 0])
        base = rng.choice([0, -200]) if index == 0 else 15 * index
        floors.append(
            Floor(
                f"{some_text(rng)}{index}" if index else "",
                arrays.integers(0, len(legend), shape, np.uint8),
                np.full(shape, base + rise, np.int16),
                tuple(some_wall(rng) for _ in range(rng.randint(0, 8))),
            )
        )
    map = Map(tuple(floors), tuple(legend), some_text(rng), some_text(rng))
    free = np.argwhere(map.layer(lambda terrain: terrain.surface is not Surface.WALL)).tolist()
    squares = [Square(row, column, floor) for floor, row, column in rng.sample(free, len(free))[:3]]
    creatures = [
        Creature(name=some_text(rng), at=at, side=some_text(rng), height=rng.random() ** 9)
        for at in squares
    ] + [Creature(size=rng.choice(SIZES), intelligence=9, prone=True, role=some_text(rng))]
    return replace(
        map,
        settings=Settings(some_text(rng), rng.choice([None, "none"]), 0, rng.choice([None, 15])),
        places={some_text(rng): square for square in squares},
        creatures=tuple(creatures),
        links=tuple(
            Link(some_text(rng), squares[0], end, rng.choice([0, 60]), rng.random() < 0.5, 10)
            for end in squares[1:]
        ),
        backdrop=rng.choice([None, b"", b"\xff" * 200, rng.randbytes(300)]),
    )


def test_random_maps_read_back_equal():
    for seed in range(600):
        map = some_map(seed)
        assert parse_map(map.to_text()) == map, seed


def test_the_text_is_what_a_person_would_type():
    text = (
        "Cellar\nDamp.\n\n[terrain]\n.#b\n...\n\n[levels]\n0#1\n012\n\n[terrain loft]\n__.\n___\n\n"
        "[floors]\nloft: 15\n\n[legend]\nb: barrels, difficult\n\n"
        "[creatures]\nPip: at C1@loft, speed 25, acrobatics +5\n\n"
        "[walls]\nA1-B1: south\nC1: south, door locked, force 15\nline: 0 0, 0.5 1\n"
    )
    assert parse_map(text).to_text() == text


def test_heights_that_are_no_levels_are_written_as_elevation():
    assert "[elevation]\n15 15 10  5 -5 -5  0" in parse_map(KEEP).to_text()


def test_a_blank_stays_a_blank_where_it_can():
    text = "[terrain]\n####\n#  #\n####\n\n[legend]\nblank: floor, like .\n"
    assert parse_map(text).to_text() == text


def test_what_cannot_be_written_is_refused():
    map = parse_map("[terrain]\n..\n[terrain loft]\n_.\n[floors]\nloft: 10")
    rug = (*BUILT_IN[:6], Terrain("_", "rug"), *BUILT_IN[7:])
    with pytest.raises(MapError, match="another symbol"):
        replace(map, legend=rug).to_text()
