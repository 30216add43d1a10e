"""Runs a kernel in slices: as plain Python at first, and compiled once the work repays it.

Numba takes longer to start than most questions on a table-sized map need in all.
Slices keep Ctrl-C working, and let a search change over part way.
Compiled, a kernel pays nothing for the code under an argument that is None.
"""

import gc
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache, partial
from inspect import getfile, isfunction
from logging import getLogger
from pathlib import Path
from types import FunctionType
from typing import Any

import numpy as np

# What a kernel returns, beside the work that it did.
DONE, PAUSED, FULL = range(3)

# Masking an index with this tells the compiler that it does not count from the end.
INDEX = 2**32 - 1

Array = Any  # a NumPy array, or a memoryview of one
Kernel = Callable[..., tuple[int, int]]

# Kernels allocate nothing, so they can do without the runtime's reference counting. No C code
# calls them, and a wrapper for it would be a quarter of the time spent compiling.
_OPTIONS = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}

# Work is counted in nodes of a flood, which take some 5 microseconds each as plain Python.
_PLAIN_SLICE = 4_000
_COMPILED_SLICE = 4_000_000
_patience = ContextVar("patience", default=150_000)
# Shares of that: what repays loading a kernel that was compiled before, and what one must have had
# to itself to be worth compiling.
_TO_LOAD, _TO_ITSELF = 1 / 5, 1 / 5
_work: dict[Kernel, float] = defaultdict(float)  # in this process, done as plain Python or due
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
    enough, due = _patience.get(), expected * weight
    in_all = sum(_work.copy().values()) + due
    if in_all >= _TO_LOAD * enough:
        compiled, was_cached = _compiled(kernel)
        repaid = in_all >= enough and _work[kernel] + due >= _TO_ITSELF * enough
        if was_cached or repaid or compiled.overloads:
            _work[kernel] = max(_work[kernel], due)
            outcome: tuple[int, int] = compiled(
                *arguments, min(most, int(_COMPILED_SLICE / weight))
            )
            return outcome
    status, work = kernel(*map(_plain, arguments), min(most, int(_PLAIN_SLICE / weight)))
    _work[kernel] += work * weight
    return status, work


def record(**fields: type) -> Any:
    """The dtype of a table's rows. Each array that a kernel is given makes it slower to compile."""
    return np.dtype((np.record, np.dtype([*fields.items()], align=True)))


def _plain(argument: Any) -> Any:
    """Memoryviews give Python's own numbers, which are quicker and never wrap round."""
    if isinstance(argument, np.ndarray):
        if argument.dtype.names:  # records, which a memoryview cannot read
            return (_structure(argument.dtype) * len(argument)).from_buffer(argument)
        return argument.data
    return argument._make(map(_plain, argument)) if hasattr(argument, "_make") else argument


@cache
def _compiled(kernel: Kernel) -> Any:
    return _in_thread(_dispatcher, kernel)


def _dispatcher(kernel: Kernel) -> tuple[Any, bool]:
    """It compiles when first called, unless it is in the cache, which the second value says."""
    from numba import njit

    from gridsim.base.kernel_cache import KernelCache

    # Numba's cache watches only the kernel's own file, but files its entries under this name.
    kernel, files = _linked(kernel)
    changed = max(Path(file).stat().st_mtime_ns for file in files)
    kernel.__qualname__ = f"{kernel.__name__}_{changed}"
    dispatcher = njit(nogil=True, **_OPTIONS)(kernel)
    if dispatcher is kernel:  # as it is under NUMBA_DISABLE_JIT
        return lambda *arguments: kernel(*map(_plain, arguments)), True
    dispatcher.compile = partial(_in_thread, dispatcher.compile)
    dispatcher._compiler.compile = partial(_announced, dispatcher._compiler.compile)
    with suppress(RuntimeError, OSError):  # there is no folder to write the cache to
        dispatcher._cache = KernelCache(kernel)
        return dispatcher, dispatcher._cache.has_entries()
    return dispatcher, False


def _in_thread(work: Callable[..., Any], *arguments: Any) -> Any:
    """Ctrl-C goes to the main thread. Inside the compiler's callbacks it would be swallowed."""
    from concurrent.futures import ThreadPoolExecutor, wait

    pool = ThreadPoolExecutor(1)
    future = pool.submit(work, *arguments)
    pool.shutdown(wait=False)
    while not future.done():
        wait([future], timeout=0.1)  # on Windows, Ctrl-C does not end a wait
    return future.result()


def _announced(compile: Callable[..., Any], *arguments: Any) -> Any:
    getLogger(__name__).info("Compiling the search. It takes some seconds, the first time only.")
    collecting = gc.isenabled()
    gc.disable()  # which would be a tenth of the wait
    try:
        return compile(*arguments)
    finally:
        if collecting:
            gc.enable()


def _linked(function: Kernel) -> tuple[Kernel, frozenset[str]]:
    """A copy that calls our other functions in their compiled forms; and the files it rests on."""
    ours = {
        name: thing
        for name, thing in function.__globals__.items()
        if getattr(thing, "__module__", "").startswith("gridsim.") and callable(thing)
    }
    scope, files = dict(function.__globals__), frozenset(map(getfile, ours.values()))
    for name in function.__code__.co_names:
        if isfunction(ours.get(name)):
            scope[name], theirs = _inlined(ours[name])
            files |= theirs
    return FunctionType(function.__code__, scope, argdefs=function.__defaults__), files


@cache
def _inlined(function: Kernel) -> tuple[Kernel, frozenset[str]]:
    """Unlike `register_jitable`, this compiles it once, and not for each depth of call."""
    from numba import njit, types

    function, files = _linked(function)
    helper = njit(forceinline=True, no_cpython_wrapper=True, **_OPTIONS)(function)
    if helper is not function:  # nor for each constant that it is given
        typed = helper.get_call_template
        helper.get_call_template = lambda given, named: typed([*map(types.unliteral, given)], named)
    return helper, files
