"""TOML as people type it: with units, curly quotes, capitals, and spaces in its keys."""

import re

from gridsim.base.numbers import DASH

_UNIT = r"[ \t]*(?:feet\b|foot\b|ft\b\.?|['\u2019\u2032])"
# Strings and comments match whole, and stay.
_SLIPS = re.compile(
    rf"""(?<=[0-9])(?P<unit>{_UNIT})
    |(?P<kept>"(?:\\.|[^"\\\n])*"|'[^'\n]*'|\#.*)
    |[\u201c\u201d\u2018\u2019](?P<curly>[^"\u201c\u201d\u2018\u2019\n]*)["\u201c\u201d\u2018\u2019]
    |(?P<dash>{DASH})
    |(?P<truth>\b(?:true|false)\b)
    |(?P<key>^[ \t]*[a-z_]+(?:[ ][a-z_]+)+)(?=[ \t]*=)""",
    re.VERBOSE | re.IGNORECASE | re.MULTILINE,
)


def strict_toml(text: str) -> str:
    """The text as a TOML parser needs it, with each line where it was."""
    return _SLIPS.sub(_mended, re.sub(r"\r\n?", "\n", text).replace("\xa0", " "))


def key_name(typed: str) -> str:
    """A table's or key's name, however it was capitalised and spaced."""
    return re.sub(r"[\s_-]+", "_", typed.strip().casefold())


def _mended(slip: re.Match[str]) -> str:
    match slip.lastgroup:
        case "curly":
            return f'"{slip["curly"]}"'
        case "unit":
            return ""
        case "dash":
            return "-"
        case "truth" | "key":
            return key_name(slip[0])
    return slip[0]
