"""Printing: words for people, JSON for programs, and asides on standard error."""

import json
import math
import sys
from typing import Any, TextIO

import click

from gridsim.base.words import printable


def say(text: object = "") -> None:
    """Print text that may quote the user's files, with no control code left in it."""
    say_styled(printable(str(text)))


def say_styled(text: str) -> None:
    """Print a drawing whose control codes are all our own."""
    click.echo(_encodable(text, sys.stdout), color=True)


def warn(text: object) -> None:
    """Print on standard error, where it cannot spoil an answer that is piped on."""
    click.echo(_encodable(printable(str(text)), sys.stderr), err=True)


def print_json(data: object) -> None:
    """Print strict JSON: infinity and NaN, which it cannot hold, become null."""
    indent = 2 if sys.stdout.isatty() else None
    click.echo(json.dumps(_finite(data), indent=indent, allow_nan=False))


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
