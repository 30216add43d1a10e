"""Spelling any text at all in a format that has no quotes.

{U+002C} is the character with that code. {#2} is nothing: it stands for an empty name, or tells
two equal names apart.
"""

import re
import sys
import unicodedata

_ESCAPE = re.compile(r"\{(?:U\+([0-9A-F]{4,6})|#[0-9]*)\}")
# What would be read as an escape, a comment or a section, or be trimmed away.
_MISREAD = r"\{(?=U\+|#)|(?<![a-z]:)/(?=/)|(?<=/)/(?=/)|^\[|^ | $"
_MISREAD_IN_NAMES = _MISREAD + r"|[,:=\[\]]|/(?=/)|^#|^[-*\u2022](?= )|^\*(?=\*)"


def unescape(text: str) -> str:
    return _ESCAPE.sub(_character, text) if "{" in text else text


def escape_prose(line: str) -> str:
    """A title, or one line of notes."""
    return _escape(line, _MISREAD)


def escape(name: str) -> str:
    """A name, or an item's value."""
    return _escape(name, _MISREAD_IN_NAMES) or "{#}"


def _escape(text: str, misread: str) -> str:
    text = re.sub(misread, lambda match: _code(match[0]), text)
    composed = unicodedata.is_normalized("NFC", text)
    return "".join(c if c.isprintable() and (composed or c.isascii()) else _code(c) for c in text)


def _code(character: str) -> str:
    return f"{{U+{ord(character):04X}}}"


def _character(match: re.Match[str]) -> str:
    if not match[1]:
        return ""
    code = int(match[1], 16)
    return chr(code) if code <= sys.maxunicode else match[0]
