"""A map's art in its text: a line of [map] that names a file, or the picture under [backdrop]."""

import os
import re
import unicodedata
from base64 import b64decode, b64encode
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from gridsim.base.errors import MapError
from gridsim.base.files import keep, path_from
from gridsim.base.limits import MAX_ART_PIXELS_ACROSS
from gridsim.base.numbers import in_full
from gridsim.formats.text.syntax.errors import errors_on_line, on_line, quoted
from gridsim.formats.text.syntax.escapes import escape_prose, unescape
from gridsim.formats.text.syntax.sections import Document, Section, TextLine
from gridsim.world.art import ArtFile

_WIDTH = 120  # of a line of base64
_KEY = r"(backdrop|grid(?:[ _]size)?|(?:grid[ _])?offset|pixels)\b\s*+[:=]?\s*+"
_LINE = re.compile(f"(?i){_KEY}(.*)")
# A file's name may have commas of its own.
_NEXT_ITEM = r"(?i),\s*+(?=(?:grid|offset|pixels)\b[a-z _:=]*+(?:[-+.0-9]|$))"
_NUMBER = r"([-+]?(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:e[-+]?[0-9]++)?)(?:\s*+(?:px|pixels))?"
_PAIR = rf"(?i){_NUMBER}(?:\s*+(?:[x,\u00d7]|by|(?<=\s))\s*+{_NUMBER})?"
_QUOTES = "\"'\u201c\u201d\u2018\u2019"


def art_lines(section: Section) -> list[TextLine]:
    """The lines of [map] that are about the art."""
    return [line for line in section.lines() if _LINE.fullmatch(line.text)]


def read_backdrop(document: Document, source: Path | None) -> bytes | ArtFile | None:
    lines, inside = art_lines(document.section("map")), document.find("backdrop")
    if not lines:
        return _decoded(inside) if inside else None
    stated: dict[str, str] = {}
    pairs: dict[str, tuple[float, float]] = {}
    for number, text in lines:
        with errors_on_line(number):
            for item in filter(None, map(_LINE.fullmatch, re.split(_NEXT_ITEM, text))):
                word = item[1].lower()
                key = "offset" if "offset" in word else word if word == "backdrop" else "grid"
                if key in stated:
                    raise MapError(f"{key} is given twice. Remove one of them.")
                stated[key] = item[2].strip().rstrip(",")
                if key != "backdrop":
                    pairs[key] = pixel_pair(key, stated[key])
    name = stated.get("backdrop", "")
    name = unescape(name[1:-1] if name[1:] and {name[0], name[-1]} <= set(_QUOTES) else name)
    with errors_on_line(lines[0].number):
        if not name or "\0" in name:
            raise MapError('Name the picture\'s file, as in "backdrop: cave.png, grid 70".')
        if inside:
            raise MapError(
                f"The map has art under [backdrop] too, on line {inside.line}. Keep one."
            )
    path = find_picture(name, source.parent if source else Path())
    return ArtFile(path, pairs.get("grid"), pairs.get("offset", (0, 0)))


def pixel_pair(key: str, text: str) -> tuple[float, float]:
    """A grid or an offset, across and down. One number stands for both."""
    match = re.fullmatch(_PAIR, text.strip())
    least = 1 if key == "grid" else -MAX_ART_PIXELS_ACROSS * 100
    if match and not (
        key == "grid" and re.fullmatch("[0-9]+,[0-9]+", match[0])
    ):  # 70,5 may be 70.5
        pair = float(match[1]), float(match[2] or match[1])
        if all(least <= each <= MAX_ART_PIXELS_ACROSS * 100 for each in pair):
            return pair
    if key == "grid":
        raise MapError(
            f"{quoted(text)} is not a grid. Give the pixels across one square, like 70 or 72.5."
        )
    raise MapError(
        f"{quoted(text)} is not an offset. Give the pixels across and down to the top left corner "
        "of A1, like 12 8."
    )


def find_picture(name: str, folder: Path) -> Path:
    """The file meant by a path from any system, or else one of that name in the folder."""
    typed = Path(name.replace("\\", "/"))
    with suppress(RuntimeError):  # ~ and no one's name
        typed = typed.expanduser()
    paths = [
        Path(os.path.realpath(folder / each)) for each in (Path(name), typed, Path(typed.name))
    ]
    return keep(next(filter(None, map(_found, paths)), paths[1]))


def file_name(art: ArtFile, folder: Path | None) -> str:
    """How a map that is saved in this folder names its art. With none, how any map can."""
    name = re.sub(
        _NEXT_ITEM,
        lambda match: "{U+002C}" + match[0][1:],
        escape_prose(path_from(folder, art.path)),
    )
    return f'"{name}"' if name[0] in _QUOTES or name[-1] == "," else name


def backdrop_line(art: ArtFile, folder: Path | None) -> str:
    items = [f"backdrop: {file_name(art, folder)}"]
    if art.grid:
        items.append(f"grid {' x '.join(map(in_full, dict.fromkeys(art.grid)))}")
    if any(art.offset):
        items.append(f"offset {' '.join(map(in_full, art.offset))}")
    return ", ".join(items)


def encoded_lines(picture: bytes) -> Iterator[str]:
    yield "// The map's own picture. Leave it as it is, or remove the whole section."
    text = b64encode(picture).decode()
    for start in range(0, len(text), _WIDTH):
        yield text[start : start + _WIDTH]


def _decoded(section: Section) -> bytes:
    # Base64 has slashes of its own, so only "// " starts a comment here.
    lines = (line.partition("// ")[0].strip() for line in section.body)
    text = "".join(lines)
    try:
        # A picture that was cut short is told when it is drawn, and the map still answers.
        return b64decode(text + "A" * (-len(text) % 4), validate=True)
    except ValueError:
        raise on_line(
            section.line,
            "The picture under [backdrop] is damaged. Remove the section, or convert the map "
            "again.",
        ) from None


def _found(path: Path) -> Path | None:
    """The file, or else one that Windows or macOS would take for it."""
    with suppress(OSError):
        if path.is_file():
            return path
        for other in sorted(path.parent.iterdir()):
            if _folded(other.name) == _folded(path.name) and other.is_file():
                return other.resolve()
    return None


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()
