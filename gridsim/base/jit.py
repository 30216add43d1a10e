"""Runs a kernel in slices: as plain Python at first, and compiled once the work repays it.

Numba takes longer to start than most questions on a table-sized map need in all, and far longer
to compile. Slices keep Ctrl-C working, and let a search change over part way.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    from gridsim.base.compiling import Compiled

# What a kernel returns, beside the work that it did.
DONE, PAUSED, FULL = range(3)

# Masking an index with this tells the compiler that it does not count from the end.
INDEX = 2**32 - 1

Array = Any  # a NumPy array, or a memoryview of one
Kernel = Callable[..., tuple[int, int]]

# Work is counted in nodes of a flood, which take some 5 microseconds each as plain Python.
_PLAIN_SLICE = 4_000
_COMPILED_SLICE = 4_000_000
_patience = ContextVar("patience", default=150_000)
_TO_LOAD = 1 / 5  # of the patience: what repays starting Numba, for kernels compiled before
# Compiling takes as long as the source is. A kernel must do this share of the patience for each of
# its lines, at which a dozen such questions repay it.
_FOR_A_LINE = 1 / 900

_work: dict[Kernel, int] = defaultdict(int)  # in this process: done, or due
_structure: Any = cache(np.ctypeslib.as_ctypes_type)


@contextmanager
def patience(work: int) -> Iterator[None]:
    """Put off compiling until this much work is done."""
    token = _patience.set(work)
    try:
        yield
    finally:
        _patience.reset(token)


def run(kernel: Kernel, *arguments: Any, **limits: Any) -> int:
    """The status of one `metered` slice."""
    return metered(kernel, *arguments, **limits)[0]


def metered(
    kernel: Kernel, *arguments: Any, weight: float = 1, expected: int = 0, most: int = INDEX
) -> tuple[int, int]:
    """Run one slice of the kernel, whose last parameter is the work that it may do.

    `weight` is what a unit of that work is worth, `expected` how much there will be in all, and
    `most` a cap on this slice.
    """
    enough, due = _patience.get(), int(expected * weight)
    own, in_all = _work[kernel] + due, sum(_work.copy().values()) + due
    if in_all >= _TO_LOAD * enough and (compiled := _compiled(kernel)).is_allowed:
        repays = in_all >= enough and own >= enough * _FOR_A_LINE * compiled.lines
        if compiled.is_ready or repays:
            status, work = compiled(*arguments, min(most, int(_COMPILED_SLICE / weight)))
            _work[kernel] = max(_work[kernel] + int(work * weight), due)
            return status, work
    status, work = kernel(*map(_plain, arguments), min(most, int(_PLAIN_SLICE / weight)))
    _work[kernel] += int(work * weight)
    return status, work


def record(**fields: type) -> Any:
    """The dtype of a table's rows. Each array that a kernel is given makes it slower to compile."""
    return np.dtype((np.record, np.dtype([*fields.items()], align=True)))


def records(dtype: Any, *columns: Any) -> Array:
    """A table of these columns, each as long as the first or a single value."""
    table = np.empty(len(columns[0]), dtype)
    for name, column in zip(dtype.names, columns, strict=True):
        table[name] = column
    return table


def _plain(argument: Any) -> Any:
    """Memoryviews give Python's own numbers, which are quicker and never wrap round."""
    if isinstance(argument, np.ndarray):
        if argument.dtype.names:  # records, which a memoryview cannot read
            return (_structure(argument.dtype) * len(argument)).from_buffer(argument)
        return argument.data
    return argument._make(map(_plain, argument)) if hasattr(argument, "_make") else argument


@cache
def _compiled(kernel: Kernel) -> "Compiled":
    from gridsim.base.compiling import Compiled

    return Compiled(kernel)
