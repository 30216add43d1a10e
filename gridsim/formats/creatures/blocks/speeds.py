"""A stat block's line of speeds."""

import re
from typing import NamedTuple

_KIND = r"(?:walk|land|climb|swim|fly|burrow)"
_SPEED = re.compile(
    rf"[\s,;.]*(?:and )?(?:(?P<kind>{_KIND})(?:m?ing)?(?P<other> or {_KIND})?(?: speed)?:?\s)?"
    r"(?P<feet>\d{1,5})(?:\s?(?:ft\b\.?|feet\b|')|(?=,\s|\.?\n|\.?\Z| \())"
    r"(?P<remark>\s?\([^()]{0,200}\))?",
    re.I,
)
_LONGEST = 600  # characters


class Speeds(NamedTuple):
    feet: dict[str, int]  # by "walk", "climb", "swim", "fly" and "burrow"
    unused: list[str]
    rest: str  # of the line


def read_speeds(text: str) -> Speeds | None:
    """The speeds after the first "Speed" that starts a line, if they are in feet."""
    label = re.search(r"^Speed:? ?", text, re.I | re.M)
    if not label:
        return None
    line, at = text[label.end() : label.end() + _LONGEST], 0
    feet: dict[str, int] = {}
    unused = []
    while found := _SPEED.match(line, at):
        at = found.end()
        kind = (found["kind"] or "walk").lower().replace("land", "walk")
        remark = re.sub(r"(?i)\s?\((?:hover|\d+ (?:spaces|squares))\)", "", found["remark"] or "")
        if kind in feet or remark or found["other"]:
            unused.append(f'the terms of its speed "{found[0].strip(" ,;.")}"')
        feet.setdefault(kind, int(found["feet"]))
    rest = line[at:].partition("\n")[0].strip(" ,;.")
    return Speeds(feet, unused, rest) if feet else None
