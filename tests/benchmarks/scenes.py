"""Seeded maps to time."""

from dataclasses import replace
from itertools import product

import numpy as np

from gridsim import Creature, Pathfinder, parse_map
from gridsim.world.squares import square_name

FEET = {".": 5, ":": 10, "^": 15, "#": 0}


def picture(symbols):
    rows = np.concatenate([symbols, np.full((len(symbols), 1), b"\n")], axis=1)
    return rows.tobytes().decode()


def drawn(terrain, levels=None, more=""):
    text = "[terrain]\n" + picture(terrain)
    if levels is not None:
        text += "[levels]\n" + picture(levels.astype("S1"))
    return parse_map(text + more)


def mixed_terrain(side, rng, shares=(0.65, 0.2, 0.05, 0.1)):
    """Open, difficult, climbing and wall squares at random, with clear corners."""
    terrain = rng.choice(np.array(list(FEET), "S1"), (side, side), p=shares)
    terrain[:4, :4] = terrain[-4:, -4:] = b"."
    return terrain


def rolling_levels(side, rng):
    """Hills 0 to 45 ft high and some twenty squares across, with a cliff here and there."""
    row, column = np.ogrid[:side, :side]
    waves = rng.normal(0, 0.2, (8, 2))
    ground = sum(np.sin(a * row + b * column + rng.uniform(0, 7)) for a, b in waves)
    return np.clip(np.round(4.5 + 1.2 * ground), 0, 9).astype(np.uint8)


def mixed(side, rng):
    return drawn(mixed_terrain(side, rng))


def hills(side, rng, more=""):
    terrain = mixed_terrain(side, rng, (0.8, 0.15, 0, 0.05))
    return drawn(terrain, rolling_levels(side, rng), more)


def long_slope(side, rng):
    """Downhill all the way east."""
    terrain = mixed_terrain(side, rng, (0.8, 0.15, 0, 0.05))
    ramp = f"[heights]\nA1-{far_corner(side)}: {5 * (side - 1)} to 0 east\n"
    return drawn(terrain, more=ramp)


def encounter(side, creatures, rng):
    """Hills with two sides facing each other, and archers on one of them."""
    terrain = mixed_terrain(side, rng, (0.8, 0.15, 0, 0.05))
    lines = ["[creatures]"]
    for number, row in enumerate(rng.choice(side, creatures, replace=False)):
        party = number % 2
        column = int(rng.integers(5)) + (0 if party else side - 5)
        terrain[row, column] = b"."
        numbers = "side party, acrobatics +3" if party else "side foes, range 80"
        speed = rng.choice([25, 30, 40])
        lines.append(f"Fighter {number}: at {square_name(row, column)}, speed {speed}, {numbers}")
    return drawn(terrain, rolling_levels(side, rng), "\n".join(lines))


def rooms(side, rng):
    """Ten squares across, with thin walls between them and a door or a gap in each."""
    lines = ["[walls]"]
    for line, start in product(range(9, side - 1, 10), range(0, side, 10)):
        for way, name in (("south", square_name), ("east", lambda a, b: square_name(b, a))):
            gap, door = name(line, start + rng.integers(1, 9)), rng.choice(["door", "door open"])
            lines += [
                f"{name(line, start)}-{name(line, start + 9)}: {way}",
                f"{gap}: {way}, {door}",
            ]
    return drawn(mixed_terrain(side, rng, (0.88, 0.1, 0, 0.02)), more="\n".join(lines))


def beset(map, enemies, feet, rng):
    """With one hero and so many enemies of this range, anywhere on open ground."""
    free = np.flatnonzero(map.layer(lambda terrain: terrain.symbol == "."))
    hero, *others = map.squares_at(rng.choice(free, enemies + 1, replace=False))
    foes = (
        Creature(name=f"Foe {n}", at=at, side="foes", range=feet) for n, at in enumerate(others)
    )
    return replace(map, creatures=(Creature(name="Hero", at=hero, side="party"), *foes))


def peopled(map, creatures, rng):
    """A real map with the same two sides, anywhere in the largest of a few parts of it."""
    finder = Pathfinder(map)
    ground = map.squares_at(np.flatnonzero(map.layer(lambda terrain: terrain.symbol == ".")[0]))
    parts = (np.isfinite(finder.costs(ground[n])) for n in rng.choice(len(ground), 5))
    squares = map.squares_at(rng.choice(np.flatnonzero(max(parts, key=np.sum)), creatures, False))
    sides = {"side": "foes", "range": 80}, {"side": "party", "acrobatics": 3}
    fighters = (
        Creature(name=f"Fighter {n}", at=at, **sides[n % 2]) for n, at in enumerate(squares)
    )
    return replace(map, creatures=tuple(fighters))


def unbuilt(map):
    """A copy that shares none of the graphs that have been built for it."""
    return replace(map, floors=(*map.floors,))


def with_a_token_moved(map, count, rng):
    free = map.squares_at(np.flatnonzero(map.layer(lambda terrain: terrain.symbol == ".")))
    free = [at for at in free if all(at not in each.squares for each in map.creatures)]
    for _ in range(count):
        creatures, which = list(map.creatures), rng.integers(len(map.creatures))
        creatures[which] = replace(creatures[which], at=free[rng.integers(len(free))])
        yield replace(map, creatures=tuple(creatures))


def far_corner(side):
    return square_name(side - 1, side - 1)


def tower_text(side, more=""):
    """Level ground, with a 200-ft tower in the middle and a 3-ft dais at I9."""
    heights, middle = np.zeros((side, side), int), side // 2
    heights[middle - 2 : middle + 2, middle - 2 : middle + 2], heights[8:11, 8:11] = 200, 3
    rows = "".join(" ".join(map(str, row)) + "\n" for row in heights.tolist())
    return f"[terrain]\n{picture(np.full((side, side), b'.'))}[elevation]\n{rows}{more}"
