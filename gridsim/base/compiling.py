"""A kernel and the functions that it calls, compiled by Numba."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from functools import cache, partial
from inspect import getfile, isfunction
from logging import getLogger
from pathlib import Path
from types import FunctionType
from typing import Any, NamedTuple

from gridsim.base.garbage import uncollected

# Kernels allocate nothing, so they can do without the runtime's reference counting. No C code
# calls them, and a wrapper for it would be a quarter of the time spent compiling.
_OPTIONS = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


class _Linked(NamedTuple):
    function: Any  # which calls our other functions in their compiled forms
    sources: frozenset[Any]  # it, and those
    files: frozenset[str]  # that they rest on


class Compiled:
    """It compiles when first called, unless it `is_ready`: then that costs next to nothing."""

    def __init__(self, kernel: Callable[..., tuple[int, int]]) -> None:
        self.is_ready = False
        _in_thread(self._set_up, kernel)

    def __call__(self, *arguments: Any) -> tuple[int, int]:
        outcome: tuple[int, int] = self._dispatcher(*arguments)
        self.is_ready = True
        return outcome

    def _set_up(self, kernel: Any) -> None:
        from numba import config, njit

        from gridsim.base.kernel_cache import KernelCache

        self.is_allowed = not config.DISABLE_JIT
        if not self.is_allowed:
            return
        function, sources, files = _linked(kernel)
        self.lines = sum(len({line for *_, line in each.__code__.co_lines()}) for each in sources)
        # Numba's cache watches only the kernel's own file, but files its entries under this name.
        changed = max(Path(file).stat().st_mtime_ns for file in files)
        function.__qualname__ = f"{function.__name__}_{changed}"
        self._dispatcher = dispatcher = njit(nogil=True, **_OPTIONS)(function)
        dispatcher.compile = partial(_in_thread, dispatcher.compile)
        dispatcher._compiler.compile = partial(_announced, dispatcher._compiler.compile)
        with suppress(RuntimeError, OSError):  # there is no folder to write the cache to
            dispatcher._cache = KernelCache(function)
            self.is_ready = dispatcher._cache.has_entries()


def _linked(function: Any) -> _Linked:
    from numba import int64

    ours = {
        name: thing
        for name, thing in function.__globals__.items()
        if getattr(thing, "__module__", "").startswith("gridsim.") and callable(thing)
    }
    scope, sources, files = dict(function.__globals__), {function}, set(map(getfile, ours.values()))
    scope["int"] = int64  # a plain cast, where `int` is compiled anew for each type
    for name in function.__code__.co_names:
        if isfunction(ours.get(name)):
            helper = _inlined(ours[name])
            scope[name] = helper.function
            sources |= helper.sources
            files |= helper.files
    copy = FunctionType(function.__code__, scope, argdefs=function.__defaults__)
    return _Linked(copy, frozenset(sources), frozenset(files))


@cache
def _inlined(function: Any) -> _Linked:
    """`register_jitable` would compile it again for each depth of call."""
    from numba import njit, types

    linked = _linked(function)
    helper = njit(forceinline=True, no_cpython_wrapper=True, **_OPTIONS)(linked.function)
    typed = helper.get_call_template  # which would, for each constant that it is given
    helper.get_call_template = lambda given, named: typed([*map(types.unliteral, given)], named)
    return linked._replace(function=helper)


def _in_thread(work: Callable[..., Any], *arguments: Any) -> Any:
    """Ctrl-C goes to the main thread. Inside the compiler's callbacks it would be swallowed."""
    pool = ThreadPoolExecutor(1)
    future = pool.submit(work, *arguments)
    pool.shutdown(wait=False)
    while not future.done():
        wait([future], timeout=0.1)  # on Windows, Ctrl-C does not end a wait
    return future.result()


def _announced(compile: Callable[..., Any], *arguments: Any) -> Any:
    getLogger(__name__).info("Compiling the search. It takes some seconds, the first time only.")
    with uncollected():
        return compile(*arguments)
