"""Prints the table in docs/performance.md. Name groups to run only those."""

import argparse
import os
import platform
import subprocess
import sys
import tempfile
from contextlib import suppress
from functools import partial
from itertools import product
from pathlib import Path
from statistics import mean, median
from time import perf_counter

import numpy as np
from matplotlib.figure import Figure
from PIL import Image

import gridsim
from gridsim import Creature, LimitError, NoRoute, Pathfinder, load_map
from gridsim.base.jit import patience
from gridsim.display.plotting import save_plot
from gridsim.formats.foreign.movingai import read_scenarios
from tests.benchmarks import peers, scenes
from tests.benchmarks.measuring import HEADER, Row, against_fastest, timed
from tests.benchmarks.rounds import rounds
from tests.benchmarks.storm import plans

ACROBAT = Creature(acrobatics=5)


def python(*words, **more):
    return subprocess.run([sys.executable, *words], check=True, capture_output=True, **more)


NUMPY = {"`import numpy`": partial(python, "-c", "import numpy")}


def costs(rng):
    for side in (200, 1000):
        map = scenes.mixed(side, rng)
        finder = Pathfinder(map)
        ours, scipy = partial(finder.costs, "A1"), peers.scipy_field(map)
        assert np.array_equal(ours(), scipy())
        work = f"`costs`, graph built, {side}x{side}"
        yield against_fastest(work, ours, {"SciPy": scipy} | peers.grid_fields(map), 1 / 6, 9)
        if side == 200:
            yield against_fastest(work, ours, {"networkx": peers.networkx_field(finder)}, 1 / 100)


def building(rng):
    terrain = scenes.mixed_terrain(1000, rng)
    flat, hilly = scenes.drawn(terrain), scenes.drawn(terrain, scenes.rolling_levels(1000, rng))
    for map, words, most in ((flat, "", 1 / 2), (hilly, ", with heights", 1)):
        work = f"build and `costs`, 1000x1000{words}"
        yield against_fastest(
            work,
            lambda m=map: Pathfinder(scenes.unbuilt(m)).costs("A1"),
            peers.grid_fields(flat),
            most,
        )


def paths(rng):
    files = sorted(Path(os.environ.get("GRIDSIM_TEST_DATA", "none")).glob("movingai/*.map"))
    if not files:
        print(
            "No Moving AI maps: set GRIDSIM_TEST_DATA to a folder with movingai/ in it.",
            file=sys.stderr,
        )
    rows, cold = [], []
    for file in files:
        map, every = load_map(file), read_scenarios(file.with_suffix(".map.scen"))
        chosen = [every[index] for index in rng.choice(len(every), 40, replace=False)]
        ends = [(tuple(each.start[:2]), tuple(each.goal[:2])) for each in chosen]

        def all_of(find, ends=ends):
            return lambda: [find(*pair) for pair in ends]

        others = {name: all_of(find) for name, find in peers.path_finders(map).items()}
        ours = all_of(Pathfinder(map, diagonals="flat").path)
        rows.append(against_fastest(f"40 `path`s, {file.stem}", ours, others, 1 / 3, runs=5))
        yield rows[-1]
        cold += timed(
            lambda m=map, ask=all_of: ask(Pathfinder(scenes.unbuilt(m), diagonals="flat").path)(),
            runs=1,
        )
    if rows:
        ours, theirs = sum(row.ours for row in rows), sum(row.theirs for row in rows)
        yield Row("all those `path`s", ours, "the fastest on each", theirs, 1 / 3)
        yield Row("the same, on new finders", sum(cold), "the same", theirs, None)
        ratio = mean(row.theirs / first for row, first in zip(rows, cold, strict=True))
        yield Row("the same, by the mean of the maps' ratios", 1 / ratio, "the same", 1, 1 / 3, "")


def routes(rng):
    goal = scenes.far_corner(60)

    def medians(scene, seeds):
        times = []
        for _ in range(seeds):
            finder = Pathfinder(scene(60, rng), ACROBAT)
            route = partial(finder.route, "A1", goal, dash=True, risk=1)
            times.append(
                timed(
                    route, partial(finder.options, "A1", goal), peers.networkx_field(finder), runs=3
                )
            )
        return map(median, zip(*times, strict=True))

    route, options, networkx = medians(scenes.hills, 20)
    yield Row("`route`, Dash, any risk, 60x60 hills", route, "networkx", networkx, 1 / 15)
    yield Row("`options`, 60x60 hills", options, "networkx", networkx, 1 / 3)
    _, options, networkx = medians(scenes.long_slope, 5)
    yield Row("`options`, 60x60, one long slope", options, "networkx", networkx, 3)


def tokens(rng):
    """Any one token is moved anywhere, and a new finder is asked twice."""
    for map, mover in ((load_map("hillfort"), "Pip"), (scenes.encounter(60, 12, rng), "Fighter 1")):
        times = []
        for moved in scenes.with_a_token_moved(map, 60, rng):
            began = perf_counter()
            finder = Pathfinder(moved, mover)
            finder.reach(mover)
            between = perf_counter()
            finder.reach(mover)
            times.append((between - began, perf_counter() - between))
        anew, alone = 1000 * np.median(times, axis=0)
        work = f"one turn's `reach` after a token moves, {map.title or '60x60, 12 creatures'}"
        yield Row(work, anew, "the search alone", alone, 3)


def refusal(rng):
    finder = Pathfinder(scenes.long_slope(200, rng), ACROBAT)

    def refused(question):
        with suppress(LimitError):
            question("A1", scenes.far_corner(200))
            raise AssertionError("It should be too large.")

    questions = {"a `plan`": partial(finder.plan, dash=True), "`options`": finder.options}
    for name, question in questions.items():
        work = f"refusing {name}, 200x200 slope"
        yield against_fastest(work, partial(refused, question), NUMPY, 20, runs=3)


def large(rng):
    terrain, goal = scenes.mixed_terrain(1000, rng), scenes.far_corner(1000)
    map = scenes.drawn(terrain)
    finder = Pathfinder(map)
    work = "`route`, no rolls, 1000x1000"
    yield against_fastest(
        work, partial(finder.route, "A1", goal), {"SciPy": peers.scipy_field(map)}, 1 / 2
    )

    small = Pathfinder(scenes.drawn(terrain[:40, :40]))
    big, table = timed(partial(finder.reach, "C3"), partial(small.reach, "C3"), runs=51)
    yield Row("one turn's `reach`, 1000x1000", big, "on 40x40", table, 2)

    terrain[8, :] = b"#"  # the goal's side is nearly the whole map, as is the way back's start
    sealed = Pathfinder(scenes.drawn(terrain))

    def refused(start, goal):
        with suppress(NoRoute):
            sealed.route(start, goal)
            raise AssertionError("The goal should be sealed off.")

    *ways, field = timed(
        partial(refused, "A1", goal), partial(refused, goal, "A1"), partial(finder.costs, "A1")
    )
    yield Row("an unreachable goal, with its reason", max(ways), "`costs`", field, 3)


def scaling(rng):
    def all_of(map):
        return lambda: Pathfinder(scenes.unbuilt(map)).route(
            "A1", scenes.far_corner(map.shape[0]), dash=True
        )

    more, fewer = timed(all_of(scenes.mixed(1000, rng)), all_of(scenes.mixed(316, rng)))
    yield Row("build and `route`, 1,000,000 squares", more, "100,000", fewer, 10)

    def walled(count):
        ends = rng.uniform(5, 295, (count, 2))
        lines = (f"line: {x:.2f} {y:.2f}, {x + 0.4:.2f} {y + 0.3:.2f}" for x, y in ends)
        return scenes.drawn(np.full((300, 300), b"."), more="[walls]\n" + "\n".join(lines))

    more, fewer = timed(all_of(walled(20_000)), all_of(walled(2_000)))
    yield Row("build and `route`, 20,000 thin walls", more, "2,000", fewer, 10)

    def crowd(count):
        map = scenes.encounter(200, count, rng)
        return lambda: (
            Pathfinder(scenes.unbuilt(map), "Fighter 1").route("Fighter 1", "Fighter 0").steps
        )

    more, fewer = timed(crowd(200), crowd(20))
    yield Row("build and `route`, 200 creatures", more, "20", fewer, 10)


def command(rng):
    def first_run(*words):
        with tempfile.TemporaryDirectory() as empty:  # so that nothing compiled can be reused
            environment = os.environ | {"NUMBA_CACHE_DIR": empty}
            python("-m", "gridsim", *words, env=environment)

    route = partial(first_run, "route", "ravine", "Brakka", "exit")
    yield against_fastest("`gridsim route`, first run", route, NUMPY, 4, runs=9)
    report = "report", "ravine"
    work = "`gridsim report ravine`, first run"
    yield against_fastest(work, partial(first_run, *report), NUMPY, 60, runs=1)
    again = partial(python, "-m", "gridsim", *report)
    yield against_fastest("the same after that", again, NUMPY, 25, runs=3)

    def megabytes(script, *words):
        peak = "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
        return int(python("-c", f"{script}; {peak}", *words).stdout.split()[-1]) / 1024

    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "tower.txt")
        file.write_text(scenes.tower_text(60))
        for rules in ("house", "pf2e"):
            work = f"a flier's 10-ft `route`, 60x60 with a tower and a dais, {rules}"
            words = "route", file, "A1", "C1", "--fly-speed", "60", "--rules", rules
            yield against_fastest(work, partial(python, "-m", "gridsim", *words), NUMPY, 6)
        used = megabytes("from gridsim.cli import main; main(standalone_mode=False)", *words)
        yield Row("the same", used, "the limit", 200, 1, "MB")

        file.write_text(scenes.encounter(200, 12, rng).to_text())
        work = "`gridsim report`, 200x200, 12 creatures"
        yield against_fastest(work, partial(python, "-m", "gridsim", "report", file), NUMPY, 60, 3)

        file.write_text(scenes.hills(4096, rng).to_text())
        costs = "import sys, gridsim; gridsim.Pathfinder(gridsim.load_map(sys.argv[1])).costs('A1')"
        used = megabytes(costs, file)
    yield Row("load, build and `costs`, 4096x4096 hills", used, "the limit", 2048, 1, "MB")


def pictures(rng):
    finder = Pathfinder(scenes.encounter(60, 12, rng), "Fighter 1")
    reach = finder.reach("Fighter 1", turns=2, dash=True, risk=1)
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "reach.png")
        save_plot(reach, file)
        with Image.open(file) as image:
            inches = image.width / 100, image.height / 100

        def bare():
            figure = Figure(figsize=inches, dpi=100)
            figure.subplots().imshow(finder.map.heights[0])
            figure.savefig(file)

        yield against_fastest(
            "saving a reach plot, 60x60", partial(save_plot, reach, file), {"`imshow`": bare}, 3
        )


def reports(rng):
    map = scenes.encounter(60, 12, rng)
    ours, theirs = timed(
        lambda: gridsim.report(scenes.unbuilt(map)).to_dict(), peers.networkx_field(Pathfinder(map))
    )
    yield Row("`report`, 60x60, 12 creatures", ours, "200 networkx searches", 200 * theirs, 1)


def threats(rng):
    """From a map with no graph built. The enemies are archers, scattered over it."""
    drawings = {"hills": scenes.hills, "scattered walls": scenes.mixed, "rooms": scenes.rooms}
    for (words, drawing), feet in product(drawings.items(), (80, 150)):
        ground = drawing(60, rng)
        few, many = (scenes.beset(ground, count, feet, rng) for count in (10, 40))
        ours, more, theirs = timed(
            lambda map=few: gridsim.threats(scenes.unbuilt(map), "party").squares,
            lambda map=many: gridsim.threats(scenes.unbuilt(map), "party").squares,
            peers.networkx_field(Pathfinder(ground)),
        )
        work = f"`threats`, 60x60 {words}, 10 enemies with range {feet}"
        yield Row(work, ours, "5 networkx searches", 5 * theirs, 1)
        yield Row("the same with 40", more, "4 times that with 10", 4 * ours, 1.25)


def main():
    every = (
        costs,
        building,
        paths,
        routes,
        plans,
        refusal,
        tokens,
        large,
        scaling,
        command,
        pictures,
        reports,
        rounds,
        threats,
    )
    groups = {group.__name__: group for group in every}
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=", ".join(groups))
    parser.add_argument("--seed", type=int, default=int(np.random.default_rng().integers(10**6)))
    arguments = parser.parse_args()
    machine = f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}"
    print(f"Seed {arguments.seed}; {machine}.\n\n{HEADER}")
    with patience(0):
        for name in arguments.groups or groups:
            for row in groups[name](np.random.default_rng(arguments.seed)):
                print(row, flush=True)


main()
