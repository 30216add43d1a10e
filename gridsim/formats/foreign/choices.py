"""What a file leaves open, and the user may decide."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, Self

from gridsim.base.errors import QueryError
from gridsim.base.limits import MAX_FEET
from gridsim.base.words import did_you_mean, listed
from gridsim.formats.creatures.editions import RulesName
from gridsim.world.squares import SQUARE_FEET

BLANKS = ("floor", "rock")
_NOT_OPTIONS = ("rules", "folder")


@dataclass(frozen=True)
class ImportChoices:
    """The options of an import. Each is also a flag of `gridsim convert`, but the last two."""

    open_doors: bool = False  # Universal VTT: portals that are not closed are doors, not windows
    props: bool = True  # Universal VTT: objects that block sight block movement too
    cell_feet: int | None = None  # the width of one of the file's cells
    stuck_doors: bool = False  # portcullises, and doors that a room key calls stuck, need forcing
    blank: str | None = None  # what a spreadsheet's empty cells are
    rules: RulesName = None  # that it will be played under, which choose the stock creatures
    folder: Path = Path()  # the file's, where its picture may be

    def __post_init__(self) -> None:
        for flag in ("open_doors", "props", "stuck_doors"):
            if not isinstance(getattr(self, flag), bool):
                raise QueryError(f"{flag} must be True or False, not {getattr(self, flag)!r}.")
        if self.cell_feet not in (None, *range(SQUARE_FEET, MAX_FEET + 1, SQUARE_FEET)):
            raise QueryError(
                f"A cell must be a whole number of squares across, such as 5, 10 or 15 feet, "
                f"not {self.cell_feet!r}."
            )
        if self.blank not in (None, *BLANKS):
            raise QueryError(f"blank must be {listed(BLANKS, 'or')}, not {self.blank!r}.")

    @classmethod
    def of(cls, options: Mapping[str, Any]) -> Self:
        """The choices that these keywords make. None leaves one at its default."""
        names = [field.name for field in fields(cls) if field.name not in _NOT_OPTIONS]
        for name in options:
            if name not in names:
                raise QueryError(
                    f'There is no import option "{name}".{did_you_mean(name, names)} '
                    f"The options are {listed(names)}."
                )
        return cls(**{name: value for name, value in options.items() if value is not None})

    def allow(self, kind: str, *names: str) -> None:
        """Refuse an option that means nothing to this kind of file, sooner than ignore it."""
        for field in fields(self):
            if (
                field.name not in (*names, *_NOT_OPTIONS)
                and getattr(self, field.name) != field.default
            ):
                others = f" It takes {listed(names)}." if names else ""
                raise QueryError(f"The option {field.name} does not apply to {kind}.{others}")

    def scale(self, usual: int = 1) -> int:
        """How many squares across one of the file's cells is."""
        return int(self.cell_feet) // SQUARE_FEET if self.cell_feet else usual
