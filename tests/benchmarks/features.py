"""Prints how long each feature takes, from Python and from the command line.

The arguments are a seed, and any real maps to time besides the drawn ones.
"""

import subprocess
import sys
import tempfile
from pathlib import Path
from time import perf_counter

import numpy as np

import gridsim
from gridsim import GridsimError, Pathfinder, load_map
from gridsim.base.jit import patience
from gridsim.display.plotting import save_plot
from gridsim.formats.saving import save_map
from tests.benchmarks import scenes

SIDES = (40, 200)
ME, FOE = "Fighter 1", "Fighter 0"


def route(map, **ruling):
    return Pathfinder(map, ME, **ruling).route(ME, FOE)


def odds(map):
    finder = Pathfinder(map, ME)
    return finder.odds(finder.route(ME, FOE, risk=1))


def flight(map):
    return Pathfinder(map, gridsim.Creature(fly_speed=60)).route(map.locate(ME), FOE)


def reach(map):
    return Pathfinder(map, ME).reach(ME, 2, dash=True, risk=1)


# Each starts from a loaded map in Python, and from its file on the command line.
FEATURES = {
    "`route`": (route, ["route", ME, FOE]),
    "`route`, Pathfinder": (
        lambda map: route(map, rules="pf2e"),
        ["route", ME, FOE, "--rules=pf2e"],
    ),
    "`route`, flying": (flight, ["route", ME, FOE, "--fly-speed=60"]),
    "`options` and verdict": (
        lambda map: str(Pathfinder(map).options(ME, FOE)),
        ["options", ME, FOE],
    ),
    "`odds`": (odds, ["odds", ME, FOE, "--risk=any"]),
    "`plan`": (lambda map: str(Pathfinder(map).plan(ME, FOE)), ["plan", ME, FOE]),
    "`path`": (lambda map: Pathfinder(map).path(ME, FOE), ["path", ME, FOE]),
    "`reach`, 2 turns": (reach, ["reach", ME, "--turns=2", "--dash", "--risk=any"]),
    "the same, as a PNG": (
        lambda map: save_plot(reach(map), map.source.with_suffix(".png")),
        ["reach", ME, "--turns=2", "--dash", "--risk=any", "--plot=reach.png"],
    ),
    "`cover`": (lambda map: str(gridsim.cover(map, ME, FOE)), ["cover", ME, FOE]),
    "`threats`": (lambda map: str(gridsim.threats(map, ME)), ["threats", ME]),
    "`play`, 200 runs": (lambda map: str(gridsim.play(map, seed=1)), ["play", "--seed=1"]),
    "`report`, 6 creatures": (lambda map: gridsim.report(map).to_dict(), ["report"]),
}


def seconds(work, *arguments):
    began, note = perf_counter(), ""
    try:
        work(*arguments)
    except (GridsimError, subprocess.CalledProcessError):
        note = " (refused)"
    taken = perf_counter() - began
    return f"{taken:.{2 if taken < 1 else 1}f}{note}"


def command(file, name, *words):
    line = [sys.executable, "-m", "gridsim", name, file, *words]
    subprocess.run(line, cwd=file.parent, check=True, capture_output=True)


def main():
    rng = np.random.default_rng(int(sys.argv[1]) if sys.argv[1:] else None)
    with tempfile.TemporaryDirectory() as folder, patience(0):
        files = [Path(folder, f"{side}x{side}.txt") for side in SIDES]
        for file, side in zip(files, SIDES, strict=True):
            file.write_text(scenes.encounter(side, 6, rng).to_text())
        for real in sys.argv[2:]:
            files.append(Path(folder, f"{Path(real).stem}.txt"))
            save_map(scenes.peopled(load_map(real), 6, rng), files[-1])
        maps = [load_map(file) for file in files]
        print("| seconds: Python / command |", " | ".join(file.stem for file in files), "|")
        print("|---" * (len(files) + 1) + "|")
        for feature, (work, words) in FEATURES.items():
            work(maps[0])  # so that compiling is not counted
            cells = (
                f"{seconds(work, scenes.unbuilt(map))} / {seconds(command, map.source, *words)}"
                for map in maps
            )
            print(f"| {feature} |", " | ".join(cells), "|", flush=True)


main()
