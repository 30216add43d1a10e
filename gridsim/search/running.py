"""Runs a kernel in slices: as plain Python at first, and compiled once the work repays it.

Numba takes most of a second to start, which is more than a table-sized map needs in all.
Slices keep Ctrl-C working, and let a search change over part way.
"""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from inspect import getmembers, isfunction
from typing import Any

import numpy as np

# What a kernel returns, beside the work that it did.
DONE, PAUSED, FULL = range(3)

Kernel = Callable[..., tuple[int, int]]

# Work is counted in nodes of a flood.
_PLAIN_SLICE = 4_000
_COMPILED_SLICE = 4_000_000
_patience = ContextVar("patience", default=35_000)
_plain_work = 0  # in this process so far


@contextmanager
def patience(work: int) -> Iterator[None]:
    """Put off compiling until this much work is done. A command that soon exits wants more."""
    token = _patience.set(work)
    try:
        yield
    finally:
        _patience.reset(token)


def run(kernel: Kernel, *arguments: Any, weight: int = 1, expected: int = 0) -> int:
    """Run the kernel until it is DONE or FULL. Its last parameter is the work it may do."""
    global _plain_work
    status = PAUSED
    if _plain_work + expected >= _patience.get():
        _plain_work = max(_plain_work, _patience.get())
    while status == PAUSED and _plain_work < _patience.get():
        status, work = kernel(*map(_plain, arguments), _PLAIN_SLICE // weight)
        _plain_work += work * weight
    while status == PAUSED:
        status, _ = _compiled(kernel)(*arguments, _COMPILED_SLICE // weight)
    return status


def _plain(argument: Any) -> Any:
    """Memoryviews give Python's own numbers, which are quicker and never wrap round."""
    if isinstance(argument, np.ndarray):
        return argument.data
    if isinstance(argument, tuple):
        return type(argument)(*map(_plain, argument))
    return argument


@cache
def _compiled(kernel: Kernel) -> Kernel:
    from numba import njit
    from numba.extending import register_jitable

    # Kernels allocate nothing, so they can do without the runtime's reference counting.
    for _, helper in getmembers(sys.modules[kernel.__module__], isfunction):
        if helper.__module__ == kernel.__module__ and helper is not kernel:
            register_jitable(_nrt=False, forceinline=True)(helper)
    compiled: Kernel
    try:
        compiled = njit(cache=True, nogil=True, _nrt=False)(kernel)
    except RuntimeError:  # there is no folder that the cache can be written to
        compiled = njit(nogil=True, _nrt=False)(kernel)
    return compiled
