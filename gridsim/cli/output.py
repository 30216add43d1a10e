"""Printing: words for people, JSON for programs, and asides on standard error."""

import json
import logging
import math
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, TextIO

import click

from gridsim.base.tabular import Tabular
from gridsim.base.words import printable


def say(text: object = "") -> None:
    """Print text that may quote the user's files, with no control code left in it."""
    say_styled(printable(str(text)))


def say_styled(text: str) -> None:
    """Print a drawing whose control codes are all our own."""
    click.echo(_encodable(text, sys.stdout), color=True)


def warn(text: object) -> None:
    """Print on standard error, where it cannot spoil an answer that is piped on."""
    with suppress(OSError):  # there is nowhere left to say so, and the status still tells
        click.echo(_encodable(printable(str(text)), sys.stderr), err=True)


def warn_once(text: str) -> None:
    """A warning that the library may log as well, as when it comes to draw missing art."""
    logging.getLogger("gridsim").warning("%s", text)


@contextmanager
def telling_news() -> Iterator[None]:
    """Put what gridsim logs, such as that it is compiling, on standard error."""
    logger, handler = logging.getLogger("gridsim"), _EachOnce()
    level = logger.level
    logger.setLevel(logging.INFO)
    logger.addHandler(handler)
    try:
        yield
    finally:
        logger.removeHandler(handler)
        logger.setLevel(level)


def drop_unwritten() -> None:
    """Python flushes once more as it leaves, and would complain again of a full disk or a pipe."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def print_json(data: object) -> None:
    """Print strict JSON: infinity and NaN, which it cannot hold, become null."""
    indent = 2 if sys.stdout.isatty() else None
    click.echo(json.dumps(_finite(data), indent=indent, allow_nan=False))


def print_answer(answer: Tabular, as_json: bool) -> None:
    if as_json:
        print_json(answer.to_dict())
    else:
        say(answer)


class _EachOnce(logging.Handler):
    def __init__(self) -> None:
        super().__init__()
        self._told: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        if (news := record.getMessage()) not in self._told:
            self._told.add(news)
            warn(news)


def _encodable(text: str, stream: TextIO) -> str:
    encoding = stream.encoding or "utf-8"
    return text.encode(encoding, "replace").decode(encoding)


def _finite(data: Any) -> Any:
    if isinstance(data, float):
        return data if math.isfinite(data) else None
    if isinstance(data, dict):
        return {key: _finite(value) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return [_finite(value) for value in data]
    if hasattr(data, "tolist"):  # NumPy's arrays and numbers
        return _finite(data.tolist())
    return data
