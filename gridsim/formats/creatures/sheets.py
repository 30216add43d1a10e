"""The sheets that people have: which kind a text is, and the creatures in it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import PurePath

from gridsim.base.errors import CreatureError, LimitError, MapError
from gridsim.base.words import listed, one_line, printable
from gridsim.formats.creatures.blocks.finding import read_blocks
from gridsim.formats.creatures.exports import is_export, read_exports
from gridsim.formats.creatures.figures import Figures
from gridsim.world.creature import Creature

KINDS = "a stat block, a Foundry actor or a Pathbuilder export"
_LONGEST_NAME = 100


@dataclass(frozen=True)
class Sheet:
    creature: Creature
    unused: tuple[str, ...]  # what could not be used, starting with the creature's `unmodelled`

    @property
    def caveats(self) -> tuple[str, ...]:
        """A line on what was not used, less what answers about the creature tell already."""
        rest = [each for each in self.unused if each not in self.creature.unmodelled]
        return (f"Not used from the sheet of {self.creature.name}: {'; '.join(rest)}.",) * bool(
            rest
        )


def read_sheets(text: str, source: str = "sheet") -> tuple[Sheet, ...] | None:
    """Every creature in a text, or None if it is no kind of sheet. `source` is its file's name."""
    if not isinstance(text, str):
        raise MapError(f"A sheet is text, not {type(text).__name__}. Open a file with load_party.")
    text = text.removeprefix("\ufeff")
    try:
        found = read_exports(text) if is_export(text) else read_blocks(text)
        return tuple(_sheet(figures, source) for figures in found) or None
    except LimitError as error:
        raise LimitError(printable(f"{source}: {error}")) from None
    except (MapError, CreatureError) as error:
        raise MapError(printable(f"{source}: {error}")) from None


def read_sheet(text: str, source: str = "sheet") -> Sheet | None:
    """The one creature in a text, or None if it is no kind of sheet."""
    sheets = read_sheets(text, source)
    if sheets and len(sheets) > 1:
        names = [sheet.creature.name for sheet in sheets[:3]] + ["more"] * (len(sheets) > 3)
        raise MapError(
            f"{source} holds {len(sheets)} creatures ({listed(names)}), where one is wanted. "
            "Give each a file of its own."
        )
    return sheets[0] if sheets else None


def sheet_for(name: str, sheets: Sequence[Sheet]) -> Sheet | None:
    """The sheet that a map's creature goes by: "Ogre" for "Ogre 2", "Mira Vale" for "Mira"."""
    folded = name.casefold()
    names = [(sheet.creature.name.casefold(), sheet) for sheet in sheets]
    for wanted in (folded, re.sub(r" [0-9]+$", "", folded)):
        if found := [sheet for own, sheet in names if own == wanted]:
            return found[0]
    found = [sheet for own, sheet in names if re.split("[ ,]", own)[0] == folded]
    return found[0] if len(found) == 1 else None


def _sheet(figures: Figures, source: str) -> Sheet:
    creature = figures.creature()
    name = one_line(figures.name or PurePath(source).stem)[:_LONGEST_NAME]
    unused = dict.fromkeys(map(one_line, (*figures.traits()[1], *figures.unused)))
    return Sheet(replace(creature, name=name, unmodelled=one_line(creature.unmodelled)), (*unused,))
