"""What every answer can become: plain data, or a table."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import wraps
from typing import Any

from gridsim.base.words import printable

# What a spreadsheet would work out. A sign alone, or before a number, is harmless.
_FORMULA = re.compile(r"\s*(?:[=@]|[-+](?![0-9.]*\Z))")


class Tabular(ABC):
    def __init_subclass__(cls) -> None:
        """Answers quote names from users' files, so none prints a terminal's control codes."""
        for name in ("__str__", "__repr__"):
            if name in vars(cls):
                setattr(cls, name, _printing_safely(vars(cls)[name]))

    @abstractmethod
    def to_dict(self) -> dict[str, Any]:
        """The answer's fields as plain data, ready for JSON."""

    @abstractmethod
    def to_rows(self) -> list[dict[str, Any]]:
        """The answer as a table, a dictionary for each row."""

    def to_pandas(self) -> Any:
        """The rows as a pandas DataFrame. Text that looks like a formula gets a ' before it."""
        import pandas

        return pandas.DataFrame(
            [{_inert(key): _inert(cell) for key, cell in row.items()} for row in self.to_rows()]
        )


def _printing_safely(method: Callable[[Any], str]) -> Callable[[Any], str]:
    return wraps(method)(lambda self: printable(method(self)))


def _inert(cell: object) -> object:
    if not isinstance(cell, str):
        return cell
    text = printable(cell)
    return f"'{text}" if _FORMULA.match(text) else text
