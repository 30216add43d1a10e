"""Random maps, each typed twice: as it is, and with secrets added."""

import random
from copy import deepcopy
from dataclasses import dataclass, field
from itertools import product

import numpy as np

from gridsim.world.squares import square_name

SIDES = {"north": (-1, 0), "east": (0, 1), "south": (1, 0), "west": (0, -1)}
LEGEND = ["h: hedge, like #", "m: moss, like .", "O: pillar, like #"]
SECRET_LEGEND = [
    "S: bookcase, door secret",
    "T: dart trap, like ., damage 1d4, secret",
    "P: covered pit, like _, depth 10, secret",
    "V: secret passage, like .",
    "g: heaped gold, difficult",
    "I: idol, like #",
]


@dataclass
class Draft:
    terrain: np.ndarray
    heights: np.ndarray
    lines: dict[str, list[str]] = field(default_factory=dict)

    def add(self, section, *lines):
        self.lines.setdefault(section, []).extend(lines)

    def text(self):
        pictures = {
            "terrain": ["".join(row) for row in self.terrain],
            "elevation": [" ".join(map(str, row)) for row in self.heights],
        }
        sections = (pictures | self.lines).items()
        return "Lair\n" + "".join(f"[{name}]\n" + "\n".join(body) + "\n" for name, body in sections)


def block(top, left, bottom, right):
    return f"{square_name(top, left)}-{square_name(bottom, right)}"


def twins(seed):
    """The text of a map, and of the same with secrets.

    Halls lie in a row, 5 squares apart. Each has space above and below for a secret room. They are
    cut into rock, or for every third seed built of thin walls in the open.
    """
    dice = random.Random(seed)
    thin, halls = seed % 3 == 0, dice.randint(2, 3)
    rock = "." if thin else dice.choice("#h")
    plain = Draft(np.full((15, 5 * halls + 1), rock), np.zeros((15, 5 * halls + 1), int))
    plain.add("legend", *LEGEND)
    for left in range(1, 5 * halls, 5):
        plain.terrain[5:10, left : left + 4] = dice.choice(".m:w")
        plain.heights[5:10, left : left + 5] = dice.choice((0, 0, 5))
        plain.terrain[7, left + 4] = dice.choice(".+/") if left + 5 < 5 * halls else rock
    plain.terrain[6, 4] = dice.choice((plain.terrain[6, 3], "O"))
    if thin:
        plain.add("walls", f"{block(5, 1, 9, 5 * halls - 1)}: north, east, south, west")
    plain.add("places", "gate: B8, known", "altar: G8")
    plain.add("creatures", "Orc: at G7, side orcs", "Pip: at B7, side heroes")
    if dice.random() < 0.3:
        plain.add("terrain gallery", *["_"] * 7, "__..")
        plain.add("floors", "gallery: 20")
        plain.add("links", "ladder: from B10, to C8@gallery")

    secret = deepcopy(plain)
    secret.add("legend", *SECRET_LEGEND)
    spaces = list(product(range(1, 5 * halls, 5), ("north", "south")))
    for number, (left, side) in enumerate(dice.sample(spaces, dice.randint(1, 3))):
        _add_room(dice, plain, secret, thin, number, left, side)
    for left in range(1, 5 * halls, 5):
        square = dice.randint(7, 8), left + dice.randint(1, 2)
        secret.terrain[square] = dice.choice("TP")
        secret.heights[square] -= 10 * (secret.terrain[square] == "P")
    secret.add("places", "cache: C6, secret", "hidden lever: D6")
    secret.add("creatures", "Lurker: at H6, side shades, hidden", "Secret ally: at B6, side heroes")
    secret.add("links", "portal: from D10, to I10, secret", "hidden chute: from I6, to E8, one way")
    dice.shuffle(secret.lines["creatures"])
    secret.lines["creatures"].sort(key=lambda line: line.startswith("Pip"))
    if dice.random() < 0.3:
        secret.add("terrain attic", "####", "#gg#", "####")
        secret.add("floors", "attic: 15")
        secret.lines = dict(sorted(secret.lines.items()))  # so that it lies under the gallery
        secret.add("links", "hatch: from C10, to B2@attic, hidden")
        secret.add("creatures", "Ghost: at C2@attic, side shades, known")
    if not thin and dice.random() < 0.4:  # a vault that makes the map wider
        secret.terrain = np.pad(secret.terrain, ((0, 0), (0, 4)), constant_values=rock)
        secret.heights = np.pad(secret.heights, ((0, 0), (0, 4)))
        secret.terrain[7, -5:-1] = list("Sggg")
    return plain.text(), secret.text()


def _add_room(dice, plain, secret, thin, number, left, side):
    down, _ = SIDES[side]
    column, edge = left + dice.randint(0, 2), 7 + 2 * down
    way = "thin door" if thin else dice.choice(("thin door", "door", "passage", "link"))
    first = edge + down * (1 if way == "thin door" else 2)
    top, bottom = sorted((first, first + 2 * down))
    secret.terrain[top : bottom + 1, left : left + 3] = dice.choice(".g~")
    secret.heights[top : bottom + 1, left : left + 3] = dice.choice((-15, 0, 10))
    secret.terrain[top + 1, left + 1] = dice.choice("I.T")
    door, corner = square_name(edge, column), square_name(top, left)
    if way == "thin door":
        if thin:
            secret.add("walls", f"{block(top, left, bottom, left + 2)}: east, west, {side}")
        else:
            for draft in (plain, secret):
                draft.add("walls", f"{block(edge, left, edge, left + 3)}: {side}")
        secret.add("walls", f"{door}: {side}, {dice.choice(('secret door', 'door locked hidden'))}")
    elif way == "link":
        secret.add("links", f"secret stair {number}: from {door}, to {corner}")
    else:
        secret.terrain[edge + down, column] = "S" if way == "door" else "V"
    secret.add("walls", f"{corner}: east, door")
    secret.add("places", f"hoard {number}: {corner}{dice.choice(('', ', known'))}")
    secret.add("creatures", f"Guard {number}: at {square_name(bottom, left)}, side cult, known")
    if dice.random() < 0.3:
        secret.add("links", f"slide {number}: from {corner}, to C7, one way")
