"""How soon the editor answers, measured in Chromium: `python -m tests.benchmarks.editor`.

The map is 60x60, with art, hills, buildings and 12 creatures. Each time runs from the pointer's
event until the canvas that shows the result has been drawn.
"""

import random
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import numpy as np
from PIL import Image

from gridsim.explorer.warming import warm_up
from gridsim.world.squares import square_name
from tests.explorer.browser import Hands, chromium, server

SIDE, TRIES = 60, 40
MONSTERS = ("Goblin", "Wolf", "Orc", "Bandit", "Giant bat", "Ogre", "Skeleton", "Harpy")
# Times each frame from the last press, release or move. A frame with nothing left to wait for
# has the answer in it.
WATCH = """(app) => {
    const watch = (window.watch = {});
    for (const kind of ["pointerdown", "pointerup", "pointermove"]) {
        const begin = ({ timeStamp }) =>
            Object.assign(watch, { from: timeStamp, shown: 0, answered: 0 });
        addEventListener(kind, begin, true);
    }
    const drawn = app.drawn.bind(app);
    app.drawn = () => {
        drawn();
        watch.shown ||= performance.now() - watch.from;
        if (!app.link.busy) watch.answered ||= performance.now() - watch.from;
    };
}"""


def write_map(folder, dice):
    """Returns the squares that are free."""
    noise = np.random.default_rng(1).integers(60, 200, (120, 120, 3), np.uint8)
    Image.fromarray(noise).resize((70 * SIDE,) * 2).save(folder / "art.jpg")
    rows = [dice.choices(".:#~T", [80, 8, 4, 3, 5], k=SIDE) for _ in range(SIDE)]
    y, x = np.mgrid[:SIDE, :SIDE]
    levels = (2.5 + 1.4 * np.sin(x / 7) + 1.1 * np.cos(y / 5)).astype(int)
    creatures = []
    for number in range(12):
        row, column = 6 + 4 * number, 8 if number < 4 else 50
        for down in (0, 1):
            rows[row + down][column : column + 2] = ".."
        levels[row : row + 2, column : column + 2] = levels[row, column]
        what = "side party" if number < 4 else f"side foes, like {MONSTERS[number - 4]}"
        creatures.append(f"Someone {number}: at {square_name(row, column)}, {what}")
    huts = [(row, column) for row in (5, 25, 45) for column in (15, 27, 39)]
    walls = [
        f"{square_name(row, column)}-{square_name(row + 5, column + 6)}: north, east, south, west\n"
        f"{square_name(row, column + 2)}: north, door"
        for row, column in huts
    ]
    sections = {
        "terrain": map("".join, rows),
        "levels": ("".join(map(str, row)) for row in levels),
        "legend": ["T: tree"],
        "map": ["backdrop: art.jpg, grid 70"],
        "creatures": creatures,
        "walls": walls,
    }
    text = "".join(f"[{name}]\n" + "\n".join(lines) + "\n" for name, lines in sections.items())
    (folder / "field.txt").write_text(text)
    inner = [(row, column) for row in range(1, SIDE - 1) for column in range(1, SIDE - 1)]
    return [
        square_name(*at) for at in inner if rows[at[0]][at[1]] == "." and at[1] not in (8, 50, 51)
    ]


def measure(hands, free, dice):
    def timed(key):
        hands.settle()
        return hands.page.evaluate(f"watch.{key}")

    def hover():
        hands.page.mouse.move(*hands.point(dice.choice(free)))
        return timed("answered")

    def click(key):
        hover()
        hands.page.mouse.down()
        shown = timed("shown")
        hands.page.mouse.up()
        return shown if key == "shown" else timed(key)

    def move_token():
        at = hands.app("(app) => app.sheet.name(app.state.question.origin)")
        hands.drag(at, dice.choice(free))
        return timed("answered")

    works = [
        ("hover: the route", "v1", hover),
        ("a token moved: its reach", "v1", move_token),
        ("a stroke shows", "t1", lambda: click("shown")),
        ("a stroke: the reach", "t1", lambda: click("answered")),
        ("a wall: the reach", "w1", lambda: click("answered")),
        ("hover: who threatens it", "v2", hover),
        ("hover: its cover", "v3", hover),
        ("a stroke: all threats", "t2", lambda: click("answered")),
        ("a stroke: all cover", "t3", lambda: click("answered")),
    ]
    for name, keys, work in works:
        hands.press(*keys)
        work()  # the first of a kind may load a kernel
        yield name, [work() for _ in range(TRIES)]


def main():
    warm_up().join()  # so that the server finds the kernels compiled
    dice = random.Random(1)
    with TemporaryDirectory() as folder:
        free = write_map(Path(folder), dice)
        with server(folder, "field.txt") as process, chromium() as browser:
            hands = Hands.at(browser, process.address)
            hands.app(WATCH)
            hands.page.wait_for_timeout(5000)  # as long as it takes to look at a map
            print(f"{'milliseconds':28} median  worst")
            for name, times in measure(hands, free, dice):
                print(f"{name:28} {median(times):6.0f} {max(times):6.0f}")


if __name__ == "__main__":
    main()
