"""What Foundry's game systems share: their sizes, and the markup of their descriptions."""

import re

from gridsim.formats.creatures.markup import plain_lines
from gridsim.formats.creatures.tree import ExportTree
from gridsim.world.creature import SIZES

SIZE_CODES = dict(zip(("tiny", "sm", "med", "lg", "huge", "grg"), SIZES, strict=True))

_LINKS = (
    (r"(?:\[\[[^\[\]]{0,200}\]\]|[@&][\w;]{1,20}\[[^\[\]]{0,200}\])\{([^{}]{0,99})\}", r"\1"),
    (r"&(?:amp;)?Reference\[(\w{1,40})[^\[\]]{0,99}\]", r"\1"),
    (r"@UUID\[[^\[\]]{0,200}\.([^.\[\]]{1,99})\]", r"\1"),
    (r"\[\[[^\[\]]{0,200}\]\]", ""),
)


def description(item: ExportTree, far: str = "") -> str:
    """An item's description as plain words. `far` is the range that it may look up."""
    text = item["system.description.value"].text
    text = re.sub(r"\[\[lookup @range\.value[^\[\]]{0,99}\]\]", lambda _: far[:9], text)
    for link, words in _LINKS:
        text = re.sub(link, words, text)
    return " ".join(plain_lines(text))


def of_type(items: list[ExportTree], *types: str) -> list[ExportTree]:
    return [item for item in items if item["type"].text in types]
