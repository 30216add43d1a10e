"""Putting the file and the line in front of an error's message."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from gridsim.base.errors import GridsimError, LimitError, MapError
from gridsim.base.words import did_you_mean, listed


class LineError(MapError):
    """The fault of one line, without which the rest may still be read."""

    line = 0


def quoted(text: str) -> str:
    """Users' text in a message, cut short if it is long."""
    return f'"{text if len(text) <= 60 else text[:57] + "..."}"'


def unknown(noun: str, word: str, choices: Iterable[str]) -> MapError:
    """The error for a word that is none of the choices."""
    choices = list(choices)
    hint = did_you_mean(word, choices) or f" Choose from {listed(choices, 'or')}."
    return MapError(f"There is no {noun} {quoted(word)}.{hint}")


def on_line(number: int, error: GridsimError | str) -> GridsimError:
    """An error, or just its message, as the fault of one line."""
    if isinstance(error, LimitError):
        return LimitError(f"line {number}: {error}")
    located = LineError(f"line {number}: {error}")
    located.line = number
    return located


@contextmanager
def errors_on_line(number: int) -> Iterator[None]:
    """Any error inside is the fault of this line."""
    try:
        yield
    except GridsimError as error:
        raise on_line(number, error) from None


@contextmanager
def in_file(source: Path | None) -> Iterator[None]:
    """Any error inside is the fault of this file."""
    try:
        yield
    except GridsimError as error:
        message = str(error)
        if source is not None:
            message = f"{source}{',' if message.startswith('line ') else ':'} {message}"
        raise (LimitError if isinstance(error, LimitError) else MapError)(message) from None
