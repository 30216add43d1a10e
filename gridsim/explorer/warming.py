"""Compiling the searches, or loading them, while the user is still looking at the map."""

from contextlib import AbstractContextManager
from functools import cache
from threading import Event, Thread

from gridsim.base.jit import INDEX, patience
from gridsim.formats.text import parse_map
from gridsim.planning.pathfinder import Pathfinder
from gridsim.tactics.cover import cover
from gridsim.tactics.threats import threats

_PRACTICE = """
[terrain]
......
.c.#..
[levels]
332100
300000
[legend]
c: crates, half cover
[creatures]
A: at A1
B: at F2, side b, range 30
"""
_routes, _all = Event(), Event()


@cache
def warm_up() -> Thread:
    thread = Thread(target=_practise, daemon=True)
    thread.start()
    return thread


def without_waiting(*, only_routes: bool) -> AbstractContextManager[None]:
    """Inside, a kernel that is still being compiled runs as plain Python."""
    return patience(0 if (_routes if only_routes else _all).is_set() else INDEX)


def _practise() -> None:
    with patience(0):
        finder = Pathfinder(map := parse_map(_PRACTICE), "A")
        finder.reach("A", 2, True, 1)
        str(finder.route("A", "F1", risk=1))
        finder.path("A", "F1")
        _routes.set()
        for answer in (cover(map, "A"), threats(map, "A"), finder.plan("A", "F1")):
            str(answer)
        _all.set()
