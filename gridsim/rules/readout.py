"""What an answer that needs no search can become: words, plain data or a table."""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from html import escape
from typing import Any

from gridsim.base.shown import html_row, without_maths
from gridsim.base.tabular import Tabular
from gridsim.base.words import figure, in_columns, percent
from gridsim.rules.dice.checks import Check
from gridsim.world.terrain import Dice


class Readout(Tabular):
    """A frozen dataclass that reads as a summary, a table and notes."""

    summary: str
    notes: tuple[str, ...]

    def to_dict(self) -> dict[str, Any]:
        """The answer's fields as plain data, ready for JSON."""
        data: dict[str, Any] = as_data(self)
        return data

    def _shown_rows(self) -> list[dict[str, Any]]:
        """The part of the table that is worth reading out."""
        return self.to_rows()

    def _cells(self) -> list[list[str]]:
        rows = self._shown_rows()
        body = [[_cell(column, value) for column, value in row.items()] for row in rows]
        return [[column.replace("_", " ") for column in rows[0]], *body] if rows else []

    @property
    def caveats(self) -> tuple[str, ...]:
        """Those of its map, if it has one."""
        return ()

    def __str__(self) -> str:
        return "\n".join((self.text, *self.caveats))

    @property
    def text(self) -> str:
        """The answer in words, without the caveats."""
        table = (f"  {line}" for line in in_columns(self._cells()))
        return "\n\n".join(filter(None, [self.summary, "\n".join(table), "\n".join(self.notes)]))

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.summary}>"

    def _repr_html_(self) -> str:
        rows = "".join(html_row("td" if n else "th", row) for n, row in enumerate(self._cells()))
        summary, notes = (
            escape(self.summary),
            "<br>".join(map(escape, (*self.notes, *self.caveats))),
        )
        return without_maths(f"<p><b>{summary}</b></p><table>{rows}</table><p>{notes}</p>")


def as_data(value: Any) -> Any:
    """A result, or any part of one, as lists, dictionaries, numbers and text."""
    if isinstance(value, Dice):
        return str(value)
    if isinstance(value, Check):
        return value._asdict() | {"chance": value.chance}
    if is_dataclass(value):
        names = (field.name for field in fields(value) if field.repr)
        return {name: as_data(getattr(value, name)) for name in names}
    if isinstance(value, Mapping):
        return {key: as_data(item) for key, item in value.items()}
    return [as_data(item) for item in value] if isinstance(value, tuple) else value


def _cell(column: str, value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        if column == "modifier":
            return f"{value:+}"
        return percent(value) if column == "chance" else figure(value)
    return "-" if value in (None, "") else str(value)
