"""`gridsim report --watch`: a page that follows the map, and says when it does not."""

import signal
from collections.abc import Callable, Iterator, Set
from contextlib import contextmanager, suppress
from pathlib import Path
from time import sleep, time

from gridsim.base.errors import GridsimError
from gridsim.base.files import inputs, write_file
from gridsim.cli.output import warn
from gridsim.display.report.page import with_status

_POLL = 0.3  # seconds
_LEASE = 60  # seconds that the page goes on reloading with no word from here


def watch(redo: Callable[[], str], files: Set[Path], output: Path) -> None:
    """`redo` makes the page. A mistake in the map leaves the last good one, marked as stale."""
    seen = _stamps(files)
    page, mistake, until = redo(), "", 0.0
    seen = _stamps(files) | seen  # the work found more files, and may have missed a save
    warn(f"Open {output} in a browser. It follows the map until you press Ctrl-C.")
    with suppress(KeyboardInterrupt), _hanging_up():  # which are how watching ends
        while True:
            if until - time() < 0.75 * _LEASE:
                until = time() + _LEASE
                write_file(output, with_status(page, mistake, until))
            sleep(_POLL)
            if (now := _stamps(files)) != seen:
                try:
                    page, mistake = redo(), ""
                except GridsimError as error:
                    mistake = str(error)
                    warn(f"Error: {error}")
                seen, until = _stamps(files) | now, 0
    write_file(output, with_status(page, mistake, None))


@contextmanager
def _hanging_up() -> Iterator[None]:
    """Closing the terminal is as good as Ctrl-C."""
    ends = [each for each in signal.Signals if each.name in ("SIGHUP", "SIGTERM", "SIGBREAK")]
    handlers = {each: signal.signal(each, signal.default_int_handler) for each in ends}
    try:
        yield
    finally:
        for each, handler in handlers.items():
            signal.signal(each, handler)


def _stamps(files: Set[Path]) -> dict[Path, tuple[int, int]]:
    stamps = {}
    for file in files | inputs():  # with the party, and the sheets that the map names
        with suppress(OSError):  # an editor may remove a file while saving it
            status = file.stat()
            stamps[file] = status.st_mtime_ns, status.st_size
    return stamps
