"""Numbers as people type them, and the checks on their range."""

import re
from math import inf
from numbers import Real
from typing import Any

from gridsim.base.errors import GridsimError, QueryError
from gridsim.base.limits import MAX_FEET

DASH = r"[-\u2010-\u2015\u2212]"
FEET_UNIT = r"(?:feet|foot|ft\.?|')"
POUNDS_UNIT = r"(?:lbs?\.?|pounds?)"

# What a word processor makes of dashes and of the marks for feet and inches.
_PLAIN = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212", "-")
    | dict.fromkeys("\u2018\u2019\u2032", "'")
    | dict.fromkeys("\u201c\u201d\u2033", '"')
)
_NUMBER = r"([+-]?) ?((?:[0-9]{1,3}(?:,[0-9]{3})++|[0-9]++)(?:\.[0-9]*+)?(?:e-[0-9]++)?|\.[0-9]++)"

Error = type[GridsimError]


def plain(text: str) -> str:
    """Lower case, with single spaces and the dashes and marks of a keyboard."""
    return " ".join(text.translate(_PLAIN).lower().split())


def typed_number(text: str, unit: str = "") -> int | float | None:
    """The number in a text, followed or not by a unit that matches the pattern."""
    match = re.fullmatch(rf"{_NUMBER} ?(.*)", plain(text))
    if not match or (match[3] and not re.fullmatch(unit, match[3])):
        return None
    value = float(match[1] + match[2].replace(",", ""))
    return int(value) if value.is_integer() and abs(value) < 1e15 else value


def amount(
    name: str, value: Any, least: float = 0, most: float = inf, error: Error = QueryError
) -> float:
    """The value, if it is a number in this range."""
    if not _within(value, least, most):
        span = f", {least:,} or more" if most == inf else f" from {least:,} to {most:,}"
        raise error(f"{name} must be a number{span}, not {value!r}.")
    return float(value)


def whole_number(
    name: str, value: Any, least: int = 0, most: int = MAX_FEET, error: Error = QueryError
) -> int:
    """The value, if it is a whole number in this range. 2.0 is one."""
    if not _within(value, least, most):
        raise error(f"{name} must be a whole number from {least:,} to {most:,}, not {value!r}.")
    if value != int(value):
        raise error(f"{name} must be a whole number, not {value}. Round it.")
    return int(value)


def _within(value: Any, least: float, most: float) -> bool:
    is_number = isinstance(value, Real) and not isinstance(value, bool)
    return is_number and bool(least <= value <= most)


def in_full(number: float) -> str:
    """A number as text that reads back exactly: 70, 72.5."""
    return repr(float(number) + 0.0).removesuffix(".0")
