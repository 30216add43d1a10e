"""The `gridsim` process: how it starts, and how Ctrl-C or a crash ends it."""

import gc
import os
import signal
import sys
from contextlib import suppress
from io import StringIO

from gridsim.base.errors import Status

_GRACE = 1.0  # seconds in which to tidy up after Ctrl-C


def main() -> None:
    interrupted = False

    def interrupt(*_: object) -> None:
        # Libraries swallow KeyboardInterrupt, print it, or turn it into another error.
        nonlocal interrupted
        interrupted = True
        signal.signal(signal.SIGINT, _leave)
        sys.excepthook = sys.unraisablehook = _leave
        Timer(_GRACE, _leave).start()
        raise KeyboardInterrupt

    # A job in the background is started deaf to Ctrl-C, and stays so.
    listening = signal.getsignal(signal.SIGINT) is signal.default_int_handler
    if listening:
        signal.signal(signal.SIGINT, _leave)  # while importing, there is nothing to tidy up
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy would start one for each core
    # A tenth of a short command's time would go on sweeping its imports for garbage, both as
    # they are made and as Python leaves.
    gc.set_threshold(100_000, 50)
    from threading import Timer

    from gridsim.cli import main as command

    # A process may be started with either one closed.
    sys.stdout, sys.stderr = sys.stdout or StringIO(), sys.stderr or StringIO()

    try:
        if listening:
            signal.signal(signal.SIGINT, interrupt)
        command(prog_name="gridsim")
    except Exception:
        if not interrupted:
            with suppress(OSError):
                sys.excepthook(*sys.exc_info())
        sys.exit(Status.CRASHED)  # Python's own status would say that there is no route
    finally:
        gc.freeze()
        if interrupted:
            _leave()
        if listening:
            signal.signal(signal.SIGINT, _leave)


def _leave(*_: object) -> None:
    os._exit(Status.INTERRUPTED)


if __name__ == "__main__":
    main()
