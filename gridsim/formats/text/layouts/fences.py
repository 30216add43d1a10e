"""Parting what is in a markdown page's code fences from the text round them."""

import re
from typing import NamedTuple

from gridsim.base.words import listed
from gridsim.formats.text.floors.strays import count_words
from gridsim.formats.text.layouts.key import split_key
from gridsim.formats.text.syntax.errors import on_line
from gridsim.formats.text.syntax.sections import TextLine, heading_kind

_FENCE = re.compile(r"((?:\s*+>)*+)\s*+(`{3,}+|~{3,}+)\s*+([^`~]*+)")
_DRAWN = re.compile(r"[.#~\u2500-\u259f]")


class Fence(NamedTuple):
    """The indexes of its first and last lines."""

    start: int
    end: int


def unfenced(lines: tuple[str, ...], bare: str) -> tuple[tuple[str, ...], list[TextLine]]:
    """The lines with the fences and the text round them blanked, and that text.

    Where no heading marks the `bare` section, its fence becomes that heading.
    """
    kept = list(lines)
    around = _front_matter(kept)
    fences = _fences(kept, "`") or _fences(kept, "~")
    if not fences:
        return tuple(kept), around
    for start, end in fences:
        if ">" in kept[start].partition("`")[0]:  # in a quotation or a callout
            kept[start:end] = [re.sub(r"^(?:\s*>)+", "", line) for line in kept[start:end]]
    marked = any(heading_kind(line) == bare for line in kept)
    chosen = None if marked else _chosen(kept, fences, bare)
    starts, ends = {fence.start: fence for fence in fences}, {fence.end for fence in fences}
    in_section = False  # from a heading until a fence closes
    for index, line in enumerate(kept):
        if fence := starts.get(index):
            kept[index] = f"[{bare}]" if fence == chosen else ""
            in_section |= fence == chosen
        elif index in ends:
            kept[index], in_section = "", False
        elif heading_kind(line):
            in_section = True
        elif not in_section:
            around.append(TextLine(index + 1, line))
            kept[index] = ""
    return tuple(kept), around


def _front_matter(lines: list[str]) -> list[TextLine]:
    """Blank the properties that note-taking programs put first, but for the rules."""
    if lines[0] != "---" or "---" not in lines[1:] or not re.match(r"\w+:", lines[1]):
        return []
    end = lines.index("---", 1) + 1
    rules = [
        TextLine(n, text) for n, text in enumerate(lines[:end], 1) if text.startswith("rules:")
    ]
    lines[:end] = [""] * end
    return rules


def _fences(lines: list[str], mark: str) -> list[Fence]:
    fences, start, opening = [], 0, ""
    for index, line in enumerate(lines):
        match = _FENCE.fullmatch(line) if mark * 3 in line else None
        if not match or match[2][0] != mark:
            continue
        if not opening and (mark == "`" or re.fullmatch(r"(?:[a-z]{3,})?\s*", match[3])):
            start, opening = index, match[2]
        elif opening and not match[3] and len(match[2]) >= len(opening):
            fences.append(Fence(start, index))
            opening = ""
    if mark == "~":
        return [fence for fence in fences if not _is_water(lines, fence)]
    return [*fences, Fence(start, len(lines))] if opening else fences


def _is_water(lines: list[str], fence: Fence) -> bool:
    """A row of ~ is a fence only if it is shorter than every row within, with no row outside."""
    rows = [text for line in lines[fence.start + 1 : fence.end] if (text := line.strip())]
    length = lines[fence.start].count("~")
    outside = (*lines[fence.start - 1 : fence.start], *lines[fence.end + 1 : fence.end + 2])
    return (
        not rows
        or any(len(row) <= length for row in rows)
        or any(line.strip() and not count_words(line, "") for line in outside)
    )


def _chosen(lines: list[str], fences: list[Fence], bare: str) -> Fence | None:
    """The fence that holds the picture, or the party."""
    unmarked = {}
    for fence in fences:
        above = next((line for line in reversed(lines[: fence.start]) if line.strip()), "")
        body = [line for line in lines[fence.start + 1 : fence.end] if line.strip()]
        if body and not heading_kind(above) and not heading_kind(body[0]):
            unmarked[fence] = body
    likely = [fence for fence, body in unmarked.items() if bare != "terrain" or _is_picture(body)]
    if len(likely) > 1:
        starts = listed(str(fence.start + 1) for fence in likely[:10])
        raise on_line(
            likely[1].start + 1,
            f"The code fences on lines {starts} could each be the {bare}. Put [{bare}] on the "
            "first line inside the one to read"
            + (
                ", and [terrain loft] or [levels] in any that go with it." * (bare == "terrain")
                or "."
            ),
        )
    return next(iter(likely or unmarked), None)


def _is_picture(body: list[str]) -> bool:
    rows = [split_key(line, headed=False)[0] for line in body]
    drawn = sum(
        bool(_DRAWN.search(row) or row.replace(" ", "").isdigit()) and not count_words(row, "")
        for row in rows
    )
    return drawn > 1 or drawn == len(body)
