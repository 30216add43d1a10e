"""The symbols of a map's pictures that its legend lacks, and what to say of them."""

import re
from collections.abc import Container, Iterator
from typing import NamedTuple

import numpy as np

from gridsim.base.arrays import Mask
from gridsim.base.errors import GridsimError
from gridsim.base.limits import MAX_SYMBOLS
from gridsim.base.words import counted
from gridsim.formats.text.floors.pictures import CharacterGrid
from gridsim.formats.text.syntax.errors import on_line, quoted
from gridsim.formats.text.syntax.sections import Section
from gridsim.world.squares import square_name

_WORD = r"[^\W\d_]{3,}"
_SHOWN = 10  # rows that are no rows
_MOST_BESIDE_WORDS = 15  # unknown symbols: any more are the letters of other words


class Stray(NamedTuple):
    line: int
    square: str  # the first that holds it
    squares: int


class Strays:
    """Gathered over all floors, for one message."""

    def __init__(self, known: Container[str]) -> None:
        self._known = known
        self._symbols: dict[str, Stray] = {}
        self.not_rows: dict[int, str] = {}  # by line, why it is no row of squares

    def gather(self, section: Section, picture: CharacterGrid, strange: Mask) -> None:
        for row in np.flatnonzero(strange.any(axis=1)).tolist():
            line = picture.lines[row]
            columns = np.flatnonzero(strange[row])
            found = np.unique(picture.codes[row, columns], return_index=True, return_counts=True)
            strays = {
                chr(code): Stray(line, square_name(row, columns[first], section.floor), count)
                for code, first, count in zip(*(each.tolist() for each in found), strict=True)
            }
            if why := self._why_no_row(section.body[line - section.line - 1].strip(), strays):
                self.not_rows[line] = why
                continue
            for symbol, stray in strays.items():
                first = self._symbols.get(symbol, stray._replace(squares=0))
                self._symbols[symbol] = first._replace(squares=first.squares + stray.squares)
            if len(self._symbols) > MAX_SYMBOLS:
                return

    def errors(self) -> Iterator[GridsimError]:
        if self.not_rows and len(self._symbols) > _MOST_BESIDE_WORDS:
            yield on_line(
                min(self.not_rows),
                "This reads as a page of text, not as a map. If it has a picture, put that under "
                "[terrain] or in a code fence. The command gridsim new writes a map to start from.",
            )
            return
        for line, why in list(self.not_rows.items())[:_SHOWN]:
            yield on_line(line, why)
        if self._symbols:
            yield on_line(min(stray.line for stray in self._symbols.values()), self._message())

    def _why_no_row(self, text: str, strays: dict[str, Stray]) -> str:
        for symbol, stray in strays.items():
            if not symbol.isprintable():
                code = f"U+{ord(symbol):04X}"
                return f"{stray.square} holds the unseen character {code}. Type that row again."
        if re.fullmatch(r"\[\s*+[a-z]{4}.*|[a-z ]{4,}+\]", text, re.IGNORECASE):
            return f"{quoted(text)} is no heading. One goes on a line of its own, between [ and ]."
        if re.search(r"//(?<!\S//)[^\W\d]{3}", text):
            return "In a picture // is a double door, and a comment needs a space after it."
        if count_words(text, self._known) > 1 or re.fullmatch(r"[A-Z][a-z]{3,}+ ?[0-9]*:?", text):
            return (
                f"{quoted(text)} reads as words, not as a row of squares. Put // and a space "
                "before a note, [terrain] under a title, and a heading such as [terrain loft] "
                "over another floor. If it is a row, put its symbols under [legend]."
            )
        return ""

    def _message(self) -> str:
        if len(self._symbols) > MAX_SYMBOLS:
            return f"The picture has over {MAX_SYMBOLS} different symbols. Is this file a map?"
        symbol, stray = next(iter(self._symbols.items()))
        if len(self._symbols) == 1:
            return (
                f'{stray.square} holds "{symbol}", which is not in the legend. Under [legend], add '
                f'a line like "{symbol}: brambles, difficult" or "{symbol}: pillar, like #".'
                f"{self._hint(symbol)}"
            )
        lines = (
            f"{symbol}: floor  // {stray.square}"
            + (f" and {counted(stray.squares - 1, 'other')}." if stray.squares > 1 else ".")
            + self._hint(symbol)
            for symbol, stray in sorted(self._symbols.items())
        )
        return (
            f"{len(self._symbols)} symbols are not in the legend. Paste these lines "
            'at the end of the file, and change "floor" to what each one is, such as "pillar", '
            '"locked door" or "brambles, difficult".\n' + "\n".join(["[legend]", *lines])
        )

    def _hint(self, symbol: str) -> str:
        other = symbol.swapcase()
        return f' Did you mean "{other}"? Letter case matters.' if other in self._known else ""


def count_words(text: str, symbols: Container[str]) -> int:
    """How many words a line has, if it reads as prose and not as squares."""
    text = text[:500]
    real = (
        word
        for word in re.findall(_WORD, text)
        if (word[1:].islower() or word.isupper() or not word.isascii())
        and len(set(word.lower())) > 2
        and re.search(r"(?i)[aeiouy]|[^a-z]", word)
        and any(letter not in symbols for letter in word)
    )
    if not any(real) or 2 * sum(map(str.isalpha, text)) < len("".join(text.split())):
        return 0
    return sum(any(map(str.isalnum, token)) for token in text.split())
