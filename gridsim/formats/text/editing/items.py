"""Changing some items of a line, and leaving the others as they were typed."""

from collections.abc import Mapping

from gridsim.formats.text.creatures.reading import with_keys
from gridsim.formats.text.syntax.items import COMMA, Keys, spoken
from gridsim.formats.text.writer import entry_text
from gridsim.world.map import Map


def items_of(value: str, keys: Keys) -> dict[str, str]:
    """The text of each item's value, by its key."""
    return dict(filter(None, _parts(COMMA.split(value), keys)))


def restated(map: Map, value: str, keys: Keys, changes: Mapping[str, object]) -> str:
    """A line's items with some set. None removes one, and False says "no"."""
    pieces, left = COMMA.split(value), dict(changes)
    kept = []
    for piece, parts in zip(pieces, _parts(pieces, keys), strict=True):
        if not parts or parts[0] not in changes:
            kept += [piece] * bool(piece.strip())
        elif (new := left.pop(parts[0], None)) is not None:
            kept.append(piece[: len(piece) - len(piece.lstrip())] + _item(map, parts[0], new))
    kept += [f" {_item(map, key, new)}" for key, new in left.items() if new is not None]
    return ",".join(kept).strip()


def _parts(pieces: list[str], keys: Keys) -> list[tuple[str, str] | None]:
    items = [piece.strip() for piece in pieces]
    return [keys.split(item) for item in (with_keys(items) if "at" in keys.readers else items)]


def _item(map: Map, key: str, value: object) -> str:
    return entry_text(map, "", [(spoken(key), "no" if value is False else value)]).removeprefix(
        ": "
    )
