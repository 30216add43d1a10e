"""Random small maps with everything that bears on sight, which can be turned and mirrored."""

from dataclasses import replace
from random import Random

import numpy as np

from gridsim import Creature, Map
from gridsim.world.floor import Floor, Wall
from gridsim.world.melee import height_of
from gridsim.world.squares import Square
from gridsim.world.terrain import BUILT_IN, Door, Surface, Terrain
from tests.brute.seeing import Body

LEGEND = (
    *BUILT_IN,
    Terrain("c", "crates", cover="half"),
    Terrain("s", "sandbags", cover="three-quarters"),
    Terrain("f", "fog", obscured=True),
    Terrain("g", "wall of force", Surface.WALL, transparent=True),
)
SYMBOLS = [terrain.symbol for terrain in LEGEND]
KINDS = [
    *[{}] * 4,
    {"door": Door()},
    {"door": Door("open")},
    {"bars_sight": False},
    {"bars_sight": False, "transparent": True},
    {"bars_way": False},
    {"height": 3},
    {"height": 5},
    {"height": 10},
    {"bars_sight": False, "height": 3, "cover": "half"},
    {"bars_sight": False, "cover": "three-quarters"},
]


def field(seed, rows=5, columns=6, creatures=5):
    dice = Random(seed)
    spells = dice.choice(["", "ffg"])

    def floor(name, symbols, heights):
        cells = rows * columns
        terrain = [SYMBOLS.index(each) for each in dice.choices(symbols + spells, k=cells)]
        return Floor(
            name,
            np.array(terrain, np.uint8).reshape(rows, columns),
            np.array(dice.choices(heights, k=cells), np.int16).reshape(rows, columns),
            tuple(wall() for _ in range(dice.choice([0, 3, 6]))),
        )

    def wall():
        x, y, length = dice.randrange(columns), dice.randrange(rows), dice.randint(1, 3)
        right, down = dice.choice([(1, 0), (0, 1)])
        if dice.random() < 0.2:  # off the grid, and through the middle of no square
            x, y, (right, down) = x + 0.25, y, dice.choice([(0, 1), (1, 1)])
        length = min(length, (columns - x) if right else length, (rows - y) if down else length)
        return Wall(((x, y), (x + right * length, y + down * length)), **dice.choice(KINDS))

    floors = [floor("", "..........###+_cs", dice.choice([[0], [0], [0, 0, 0, 2, 4, 5, 10, 15]]))]
    if dice.random() < 0.4:
        floors.append(
            floor(
                "up",
                dice.choice(["______....#c", "_.........#+"]),
                dice.choice([[10], [20], [10, 10, 15]]),
            )
        )
    map, placed = Map(tuple(floors), LEGEND), []
    for _ in range(200):
        size = dice.choice(["small", "medium", "medium", "medium", "large", "huge"])
        at = Square(dice.randrange(rows), dice.randrange(columns), dice.randrange(len(floors)))
        name, aloft = "VWXYZ"[len(placed)] + "ex", dice.choice([0] * 7 + [10])
        new = Creature(name=name, at=at, size=size, height=dice.choice([3, 6]), altitude=aloft)
        if has_room(map, new) and not any({*new.squares} & {*old.squares} for old in placed):
            placed.append(new)
        if len(placed) == creatures:
            break
    return replace(map, creatures=tuple(placed))


def has_room(map, creature):
    (row, column, floor), span = creature.at, creature.span
    if row + span > map.shape[0] or column + span > map.shape[1]:
        return False
    if any(map.terrain_at(at).blocks or map.is_open_air(at) for at in creature.squares):
        return False
    if len(map.floors) > 1 and any(
        map.heights[0, at.row, at.column] >= 10 for at in creature.squares
    ):
        return False  # the ground there may be above the upper floor
    return span == 1 or not any(
        min(xs) < column + span and max(xs) > column and min(ys) < row + span and max(ys) > row
        for wall in map.floors[floor].walls
        for xs, ys in [zip(*wall.points, strict=True)]
    )


def body(map, creature):
    tall = max(5 * creature.span, creature.height)
    return Body(creature.at.column, creature.at.row, creature.span, height_of(map, creature), tall)


def turned(map, mirror):
    """Flipped about its diagonal, and then left to right unless it is only to be mirrored."""
    width = map.shape[0]

    def grid(array):
        return (array.T if mirror else array.T[:, ::-1]).copy()

    def wall(old):
        return old._replace(points=tuple((y if mirror else width - y, x) for x, y in old.points))

    def creature(old):
        row, column, floor = old.at
        return replace(old, at=Square(column, row if mirror else width - row - old.span, floor))

    floors = tuple(
        Floor(old.name, grid(old.terrain), grid(old.heights), tuple(wall(w) for w in old.walls))
        for old in map.floors
    )
    return replace(map, floors=floors, creatures=tuple(creature(old) for old in map.creatures))
