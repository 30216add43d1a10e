"""Pasted stat blocks: whether a text has any, where each begins, and whose rules it is for."""

import re
from itertools import pairwise

from gridsim.base.errors import LimitError
from gridsim.base.limits import MAX_BLOCK_CHARACTERS, MAX_BLOCK_LINES
from gridsim.formats.creatures.blocks import dnd5e, pf2e
from gridsim.formats.creatures.figures import Figures
from gridsim.formats.creatures.markup import plain_lines
from gridsim.formats.creatures.traits import TRAITS

_HEAD = 50_000  # characters enough to know a text by

_SECTION = r"(?im)^[ \t]*\[(?:map|terrain|creatures|party)\][ \t]*(?://.*|\r)?$"  # gridsim's own
_LABELS = r"Armou?r Class|AC|Hit Points|HP|Speed|Challenge(?: Rating)?|CR|Perception|Skills"
# A party file's lines start with a name, so it has none of these. A stat block has two at least.
_SIGNS = (
    *(rf"(?im)^(?:{label}):? [+-]?\d" for label in _LABELS.split("|")),
    rf"(?im)^{dnd5e.SIZE_AND_TYPE}[^:\n]*$",
    r"(?is)\bcon\b.{1,60}\bwis\b.{1,30}\bcha\b",
    r"(?i)\battack(?: roll)?:? \+\d",
    r"(?i)\bcreature -?\d+\s",
)


def read_blocks(text: str) -> list[Figures]:
    """The figures of each stat block; none if the text is something else."""
    if re.search(_SECTION, text[:_HEAD]) or not _has_a_block(text[:_HEAD]):
        return []
    if len(text) > MAX_BLOCK_CHARACTERS or text.count("\n") > MAX_BLOCK_LINES:
        raise LimitError(
            f"It is over the limit of {MAX_BLOCK_CHARACTERS:,} characters or "
            f"{MAX_BLOCK_LINES:,} lines of stat blocks. Paste only those that you need."
        )
    lines = _lines(text)
    starts = sorted({*dnd5e.starts(lines), *pf2e.starts(lines)}) or [0]
    blocks = (lines[start:end] for start, end in pairwise((*starts, len(lines))))
    return [(pf2e if pf2e.is_one(block) else dnd5e).read(block) for block in blocks]


def _has_a_block(text: str) -> bool:
    plain = "\n".join(_lines(text))
    return sum(bool(re.search(sign, plain)) for sign in _SIGNS) >= 2


def _lines(text: str) -> list[str]:
    plain = "\n".join(plain_lines(text))
    if plain.count("\n") < 3:
        plain = _broken(plain)
    # Web pages put a label and its value on separate lines.
    return re.sub(rf"(?im)^({_LABELS}):?\n", r"\1 ", plain).split("\n")


def _broken(text: str) -> str:
    """A stat block that lost its line breaks, with enough of them put back."""
    if not re.search(r"(?i)\bwis\b.{1,30}\bcha\b", text):
        return text
    labels = r"Armou?r Class|AC|Hit Points|HP|Speed|Challenge|CR|Str|STR"
    text = re.sub(
        rf" (?=(?:{labels}):? [+-]?(?:\d|DEX|fly|swim)|(?:Melee|Ranged) [\[a-z])", "\n", text
    )
    text = re.sub(rf"(?i) (?={dnd5e.SIZE_AND_TYPE})", "\n", text, count=1)
    text = re.sub(r"(?<=Creature )(-?\d+) ", "\\1\n", text)
    text = re.sub(r"(?<=[.)]) (Traits|(?:Bonus |Legendary )?Actions|Reactions) ", r"\n\1\n", text)
    text = re.sub(rf" (?=[A-Z])(?=(?i:{'|'.join(TRAITS)})\. )", "\n", text)
    return re.sub(r"(?<=[.)]) (?=[A-Z][a-z]{1,20}(?: of| [A-Z(][\w/)-]{1,20}){0,4}\. )", "\n", text)
