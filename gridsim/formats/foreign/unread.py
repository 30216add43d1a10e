"""Naming a file of a kind that gridsim does not read, and saying what to do instead."""

import re
from pathlib import Path

from gridsim.formats.foreign import head_of

_TYPE_IT = "Copy the map into a plain text file, and open that."
_EXPORT = "Export the map as Universal VTT (.uvtt or .dd2vtt), and open that."
_CSV = "Export a layer as CSV, put # for its walls and . for its floors, and open that."
FOUNDRY_PACK = (
    "a Foundry pack or module, which gridsim does not read. In Foundry, import the scene, "
    "right-click it, choose Export Data, and open that .json file."
)

# Each kind's name, the way forward, and how such a file begins. The first to match is taken.
_BY_CONTENT = (
    ("a Word or OpenDocument file", _TYPE_IT, rb"PK\x03\x04.*(?:word/|opendocument\.text)"),
    ("a MapTool file", _EXPORT, rb"PK\x03\x04.*(?:content|properties)\.xml"),
    ("a zip archive", "Unpack it, and open the map inside.", rb"PK(?:\x03\x04|\x05\x06)"),
    ("an archive", "Unpack it, and open the map inside.", rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a"),
    ("an old Word or Excel file", "Save it as .txt or .xlsx.", rb"\xd0\xcf\x11\xe0"),
    ("rich text (RTF)", "Save it as plain text (.txt).", rb"\{\\rtf"),
    ("a PDF", "Type the map as text: gridsim new map.txt starts one.", rb"%PDF-"),
    (
        "a picture",
        f"A picture does not say where its walls are. {_EXPORT} Or type it: gridsim new map.txt.",
        rb"\x89PNG|\xd8\xff|GIF8[79]a|RIFF.{0,4}WEBP|\s*(?:<\?xml[^>]*>\s*)?<svg",
    ),
    ("a web page (HTML)", _TYPE_IT, rb"(?i)\s*<(?:!doctype html|html)"),
    ("a Tiled map (XML)", _CSV, rb"\s*(?:<\?xml[^>]*>\s*)?<map\b[^>]*orientation"),
    ("XML", f"{_EXPORT} Or type it: gridsim new map.txt.", rb"\s*<(?:\?xml|\w+[ >].*</\w+>\s*\Z)"),
    ("a database", _EXPORT, rb"SQLite format 3"),
)
_BY_SUFFIX = {
    **dict.fromkeys((".yml", ".yaml"), ("YAML", f"{_TYPE_IT} From Foundry, use Export Data.")),
    ".toml": ("TOML", "If it is a rules file, give it after --rules."),
    ".dungeondraft_map": ("Dungeondraft's own file", _EXPORT),
    ".dam": ("Dungeon Alchemist's own file", _EXPORT),
    ".ds": ("Dungeon Scrawl's own file", _EXPORT),
    **dict.fromkeys((".tmj", ".tmx"), ("a Tiled map (XML or JSON)", _CSV)),
}
_YAML = re.compile(
    rb"(?:%YAML.*\n|---\s*\n|#.*\n)*(?:\w{2,}:.*\n)*\w{2,}: *[|>]?-?\r?\n +(?:- |\w+:|\S)"
)
_PARTY = (
    'A party file is plain text, with lines like "Brakka: speed 30, athletics +5". A stat block, '
    "a Foundry actor or a Pathbuilder export will also do."
)


def unread_kind(path: Path, party: bool = False) -> str | None:
    """What to say of a file that has failed to open, if its kind is the reason."""
    head = head_of(path)
    if (
        re.search(rb"(?im)^\s*(?:\[(?:terrain|creatures)\]\s*$|```)", head)
        and head[:1] not in b"P<"
    ):
        return None
    if not party and _is_foundry_pack(path, head):
        return f"{path} is {FOUNDRY_PACK}"
    kinds = [(kind, way) for kind, way, start in _BY_CONTENT if re.match(start, head, re.DOTALL)]
    if (named := _BY_SUFFIX.get(path.suffix.lower())) and head:
        kinds.insert(len(kinds) * (path.suffix.lower() == ".tmx"), named)
    if _YAML.match(head) and not re.match(rb"(?i)(?:key|legend):", head):
        kinds.append(_BY_SUFFIX[".yaml"])
    if party and re.match(rb'\s*\{\s*"', head):
        return f"{path} is JSON, and not a party file. {_PARTY}"
    if not kinds:
        return None
    kind, way = kinds[0]
    return f"{path} is {kind}, which gridsim does not read. {_PARTY if party else way}"


def _is_foundry_pack(path: Path, head: bytes) -> bool:
    """A LevelDB folder or one of its files, a module's folder, or the older lines of JSON."""
    try:
        if any((path / name).is_file() for name in ("CURRENT", "module.json", "world.json")):
            return True
    except OSError:
        return False
    lines_of_json = re.match(rb'\{[^\n]*"_id"[^\n]*\}\r?\n\{"', head)
    suffix = path.suffix.lower()
    return bool(lines_of_json or (head and suffix == ".ldb") or (suffix, head[:1]) == (".db", b"{"))
