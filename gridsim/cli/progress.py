"""How a long command shows that it is getting on."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from time import monotonic
from typing import Any

from gridsim.base.progress import Progress
from gridsim.cli.output import warn

_QUIET = 1.0  # seconds of work before progress shows in a terminal
_BETWEEN_LINES = 5.0  # seconds between lines of progress anywhere else


@contextmanager
def showing_progress() -> Iterator[Progress]:
    """On standard error, once the work has taken a while: a bar, or if piped, a line at times."""
    last = monotonic()
    bars: list[Any] = []

    def as_lines(task: str, done: int, parts: int) -> None:
        nonlocal last
        if monotonic() - last > _BETWEEN_LINES:
            last = monotonic()
            warn(f"{task}: {done} of {parts} done.")

    def as_bar(task: str, done: int, parts: int) -> None:
        if not bars and monotonic() - last > _QUIET:
            from rich.console import Console
            from rich.progress import Progress as Bar

            bars.append(stack.enter_context(Bar(console=Console(stderr=True), transient=True)))
            bars[0].add_task(task)
        for bar in bars:
            bar.update(bar.task_ids[0], description=task, completed=done, total=parts)

    with ExitStack() as stack:
        yield as_bar if sys.stderr.isatty() else as_lines
