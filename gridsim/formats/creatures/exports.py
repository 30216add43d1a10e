"""Other tools' JSON and YAML: loading it safely, and which tool's it is."""

import re

import msgspec

from gridsim.base.errors import LimitError, MapError
from gridsim.base.limits import (
    MAX_EXPORT_CHARACTERS,
    MAX_EXPORT_DEPTH,
    MAX_JSON_VALUES,
    MAX_YAML_VALUES,
)
from gridsim.formats.creatures import pathbuilder
from gridsim.formats.creatures.figures import Figures
from gridsim.formats.creatures.foundry import dnd5e, pf2e
from gridsim.formats.creatures.tree import ExportTree

_JSON = r'\s{0,999}(?:\[\s{0,999})?\{\s{0,999}"'
_JSON_SHEET = r'"type" ?: ?"(?:npc|character|familiar|vehicle|hazard)"|"(?:build|abilities)" ?: ?\{'
_YAML_SHEET = (r"(?m)^(?:system|data):\s", r"(?m)^(?:type: |_id: |items:)")
_HEAD = 1_000_000  # characters enough to know a file by


def is_export(text: str) -> bool:
    return bool(re.match(_JSON, text)) or all(re.search(key, text[:_HEAD]) for key in _YAML_SHEET)


def read_exports(text: str) -> list[Figures]:
    """The figures of an export, or of a list of them; none if it is of something else."""
    is_json = re.match(_JSON, text)
    if is_json and not re.search(_JSON_SHEET, text[:MAX_EXPORT_CHARACTERS]):
        return []
    if len(text) > MAX_EXPORT_CHARACTERS:
        raise _too_large()
    document = ExportTree(_json(text) if is_json else _yaml(text))
    members = document.each() if isinstance(document.value, list) else [document]
    return [figures for member in members if (figures := _figures(member))]


def _figures(export: ExportTree) -> Figures | None:
    if export["build"] or export["proficiencies.classDC"]:
        return pathbuilder.read(export["build"] or export)
    system, kind = export["system"] or export["data"], export["type"].text
    kind = kind or ("npc" if system["abilities"] else "")
    if not kind or not (system or kind in ("npc", "character")):
        return None
    if kind not in ("npc", "character"):
        raise MapError(f'It is a Foundry "{kind[:40]}". Export an NPC or a character.')
    items = [
        ExportTree({"system": item["data"].value, **item.value})  # "data" until Foundry 10
        for item in export["items"].each()
        if isinstance(item.value, dict)
    ]
    pathfinder = any(
        system[key] for key in ("saves", "build", "details.keyability", "abilities.str.mod")
    )
    if pathfinder and not system["attributes.movement"]:
        return pf2e.read(export, system, items)
    return dnd5e.read(export, system, items)


def _json(text: str) -> object:
    if text.count(",") > MAX_JSON_VALUES:
        raise _too_large()
    try:
        return msgspec.json.decode(text)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise MapError(f"It is damaged or is not JSON: {error}. Export it again.") from None
    except RecursionError:
        raise _too_large() from None


def _yaml(text: str) -> object:
    import yaml

    # This loader makes nothing but text, lists and mappings, whatever tags the file has.
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    try:
        # Measured first: aliases can stand for billions of values, and depth overflows C's stack.
        size, anchored, opened = 0, {}, []
        for event in yaml.parse(text, loader):
            if isinstance(event, yaml.CollectionStartEvent):
                opened.append((event.anchor, size))
            elif isinstance(event, yaml.CollectionEndEvent):
                anchor, before = opened.pop()
                anchored[anchor] = size - before
            elif isinstance(event, yaml.ScalarEvent):
                anchored[event.anchor] = len(event.value) // 100
                size += anchored[event.anchor]
            elif isinstance(event, yaml.AliasEvent):
                size += anchored.get(event.anchor, 0)
            size += 1
            if size > MAX_YAML_VALUES or len(opened) > MAX_EXPORT_DEPTH:
                raise _too_large()
        return yaml.load(text, loader)
    except (yaml.YAMLError, UnicodeError) as error:
        reason = " ".join(str(error).split())[:200]
        raise MapError(f"It is damaged or is not YAML: {reason}. Export it again.") from None


def _too_large() -> LimitError:
    return LimitError("It holds more than any creature's sheet does. Export one actor alone.")
