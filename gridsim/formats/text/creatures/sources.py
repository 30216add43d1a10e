"""Where a creature's line takes its numbers from: `like` a stock creature, or `from` a sheet."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from gridsim.base.errors import MapError
from gridsim.base.files import read_text
from gridsim.base.words import listed
from gridsim.formats.creatures.editions import GameSystem
from gridsim.formats.text.syntax.errors import quoted

if TYPE_CHECKING:
    from gridsim.formats.creatures.sheets import Sheet


class Sources:
    """The stock creatures and the sheets that one file's lines can name."""

    def __init__(self, game: GameSystem, file: Path | None) -> None:
        self.game = game
        self._folder = file.parent if file else Path()
        self._sheets: dict[str, tuple[Sheet, ...]] = {}

    def numbers(
        self, name: str, like: str | None, sheet: str | None
    ) -> tuple[dict[str, Any], tuple[str, ...]]:
        """The keys that a line borrows, and what the answer should say about them."""
        if like and sheet:
            raise MapError("like and from each give all its numbers. Keep one of them.")
        if like:
            creature, doubts = self.game.like(like)
            return creature.numbers(), doubts
        if sheet:
            chosen = self._sheet(name, sheet)
            return chosen.creature.numbers(), chosen.caveats
        return {}, ()

    def _sheet(self, name: str, file: str) -> "Sheet":
        from gridsim.formats.creatures.sheets import KINDS, read_sheets, sheet_for

        if file not in self._sheets:
            self._sheets[file] = read_sheets(read_text(self._folder / file), file) or ()
        sheets = self._sheets[file]
        if not sheets:
            raise MapError(f"{file} is not {KINDS}.")
        if found := sheets[0] if len(sheets) == 1 else sheet_for(name, sheets):
            return found
        names = listed(sheet.creature.name for sheet in sheets[:12])
        raise MapError(
            f"{file} holds {len(sheets)} creatures ({names}), and {quoted(name)} does not pick "
            "one. Use one of those names, or give it a file of its own."
        )
