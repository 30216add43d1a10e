"""The items `secret`, `hidden` and `known` of a place, a link or a creature."""

import re
from typing import Any

from gridsim.formats.text.syntax import values
from gridsim.formats.text.syntax.items import Keys, Reader, split_items
from gridsim.world.secrets.seeming import says_secret, says_trap
from gridsim.world.squares import split_square_name

SECRECY_KEYS: dict[str, Reader] = dict.fromkeys(("secret", "known"), values.flag)

_KEYS = Keys(SECRECY_KEYS, {"hidden": "secret"})
# On an upper floor the items start at one that is known, as its name may have a comma.
_SQUARE_AND_ITEMS = re.compile(
    r"(?i)([^@,(]++)[,(](.*)|(.*?),( *+(?:secret|hidden|known)\b.*)|(.*)\(([^(]*+)"
)


def split_secrecy(text: str) -> tuple[str, dict[str, Any]]:
    """A place's square, and the items after it."""
    match = _SQUARE_AND_ITEMS.fullmatch(text)
    square, items = (part for part in match.groups() if part is not None) if match else (text, "")
    if not split_square_name(square):
        return text, {}
    return square.strip(), _KEYS.read(split_items(items.removesuffix(")")))


def with_secrecy(stated: dict[str, Any], by_name: bool) -> dict[str, Any]:
    """A line's values with `secret` settled: an item beats the name, and `known` beats both."""
    return stated | {"secret": stated.get("secret", by_name) and not stated.get("known")}


def secrecy_items(secret: bool, known: bool, name: str) -> list[str]:
    """The items that read back as this, whatever the name says."""
    if secret or known:
        return ["secret" if secret else "known"]
    return ["secret no"] if says_secret(name) or says_trap(name) else []
