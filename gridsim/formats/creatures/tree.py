"""Looking things up in an export, whose shape differs with every version of its tool."""

import re
from dataclasses import dataclass

from gridsim.base.errors import LimitError
from gridsim.base.limits import MAX_MEMBERS

_LONGEST = 2_000  # characters that are read of any text


@dataclass(frozen=True)
class ExportTree:
    """A part of a JSON or YAML document. What is absent, or of another shape, reads as nothing."""

    value: object = None

    def __getitem__(self, path: str) -> "ExportTree":
        value = self.value
        for key in path.split("."):
            value = value.get(key) if isinstance(value, dict) else None
        return ExportTree(value)

    def __bool__(self) -> bool:
        return self.value not in (None, "", "null", [], {})  # YAML's scalars all come as text

    def each(self) -> list["ExportTree"]:
        """The members of a list, or the values of a mapping."""
        if isinstance(self.value, list | dict) and len(self.value) > MAX_MEMBERS:
            raise LimitError(f"It has a list of over {MAX_MEMBERS:,} things, which no sheet has.")
        if isinstance(self.value, list):
            return [ExportTree(value) for value in self.value]
        return list(self.named().values())

    def named(self) -> dict[str, "ExportTree"]:
        pairs = self.value.items() if isinstance(self.value, dict) else ()
        return {key: ExportTree(value) for key, value in pairs}

    @property
    def text(self) -> str:
        return (
            str(self.value)[:_LONGEST] if self and isinstance(self.value, str | int | float) else ""
        )

    @property
    def words(self) -> list[str]:
        """The members of a list, or the keys that are true in a mapping, as older versions have."""
        if isinstance(self.value, dict):
            return [key for key, value in self.named().items() if value.is_true]
        return [member.text for member in self.each()]

    @property
    def is_true(self) -> bool:
        return self.value is True or self.value == "true"

    @property
    def number(self) -> float | None:
        text = self.text.strip()
        return float(text) if re.fullmatch(r"[+-]?\d{1,9}(?:\.\d{0,20})?", text) else None

    @property
    def whole(self) -> int:
        """Its number, or 0."""
        return int(self.number or 0)


def wholes(found: dict[str, ExportTree]) -> dict[str, int]:
    """Those that are numbers."""
    return {key: tree.whole for key, tree in found.items() if tree.number is not None}
