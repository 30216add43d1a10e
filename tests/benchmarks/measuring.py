"""Timing, and a row of the table."""

import gc
from statistics import median
from time import perf_counter
from typing import NamedTuple


class Row(NamedTuple):
    work: str
    ours: float
    against: str
    theirs: float
    most: float | None  # the target: ours / theirs may be at most this
    unit: str = "ms"  # with none, only the ratio means anything

    def __str__(self):
        ratio = self.ours / self.theirs
        found = (
            f"{1 / ratio:.1f}x faster"
            if ratio < 1 and self.unit != "MB"
            else f"{ratio:.2f}x as much"
        )
        target = met = ""
        if self.most:
            target = f"{1 / self.most:.0f}x faster" if self.most < 1 else f"at most {self.most:g}x"
            met = "met" if ratio <= self.most else "**missed**"
        ours, theirs = (
            f"{amount:,.{2 if amount < 10 else 0}f} {self.unit}" if self.unit else ""
            for amount in (self.ours, self.theirs)
        )
        return f"| {self.work} | {ours} | {self.against} | {theirs} | {found} | {target} | {met} |"


HEADER = "| work | gridsim | against | that | ratio | target | |\n" + "|---" * 7 + "|"


def timed(*works, runs=5):
    """The median milliseconds of each, taken in turns after a run to warm up."""
    times = [[] for _ in works]
    for _ in range(runs + 1):
        for work, taken in zip(works, times, strict=True):
            gc.disable()
            began = perf_counter()
            work()
            taken.append(1000 * (perf_counter() - began))
            gc.enable()
    return [median(taken[1:]) for taken in times]


def against_fastest(work, ours, peers, most, runs=5):
    mine, *others = timed(ours, *peers.values(), runs=runs)
    theirs, name = min(zip(others, peers, strict=True))
    return Row(work, mine, name, theirs, most)
