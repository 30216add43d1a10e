"""Everyone moving: the time of a turn, and how time and memory grow."""

import subprocess
import sys

import networkx

from gridsim import Pathfinder, load_map, play
from tests.benchmarks import scenes
from tests.benchmarks.measuring import Row, timed

PEAK = """
import gridsim
gridsim.play(gridsim.load_map("hillfort"), {runs}, seed=1)
print(int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0]) / 1024)
"""


def rounds(rng):
    """Each starts from a map with no graph built, and with nothing remembered."""
    map, seed = load_map("hillfort"), int(rng.integers(10**6))

    def playing(map, runs):
        return lambda: play(scenes.unbuilt(map), runs, seed=seed)

    graph, turns = Pathfinder(map).to_networkx(), 1000 * 6 * len(map.creatures)

    def dijkstras():
        for _ in range(100):
            networkx.single_source_dijkstra_path_length(graph, "J17")

    ours, more, theirs = timed(playing(map, 1000), playing(map, 4000), dijkstras, runs=3)
    work = "a turn of `play`, 1,000 runs of `hillfort`"
    yield Row(work, ours / turns, "networkx", theirs / 100, 1 / 3)
    yield Row("`play`, 4,000 runs", more, "1,000", ours, 4)

    few, many = timed(*(playing(scenes.encounter(30, n, rng), 100) for n in (8, 24)), runs=1)
    yield Row(
        "`play`, 100 runs, 30x30 hills, 24 creatures", many, "3 times that with 8", 3 * few, 1.25
    )

    least, most = (
        float(subprocess.check_output([sys.executable, "-c", PEAK.format(runs=runs)]))
        for runs in (1000, 20_000)
    )
    yield Row("`play`, 20,000 runs of `hillfort`", most, "1,000", least, 1.1, "MB")
