"""One table's rules file, read into the changes that it makes."""

import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from gridsim.base.errors import LimitError, RulesError
from gridsim.base.files import read_text
from gridsim.base.limits import MAX_MISTAKES, MAX_RULE_FILE_CHARACTERS
from gridsim.base.toml import key_name, strict_toml
from gridsim.base.words import did_you_mean, listed
from gridsim.rules.sets.keys import KEYS, TOP_KEYS, checked_value, unknown_key


def read_changes(path: Path) -> dict[str, Any]:
    """A file's `extends`, `title` and tables, with every key and value checked."""
    text = read_text(path)
    if len(text) > MAX_RULE_FILE_CHARACTERS:
        raise LimitError(
            f"{path} is over the limit of {MAX_RULE_FILE_CHARACTERS:,} characters a rules file."
        )
    text = strict_toml(text)
    changes: dict[str, Any] = {}
    mistakes: list[str] = []
    for table, key, value in _entries(_parsed(path, text)):
        try:
            home = changes.setdefault(table, {}) if table else changes
            if key in home:
                raise RulesError(f'"{key}" is given twice. Keep one.')
            home[key] = checked_value(table, key, value) if table else _top_value(key, value)
        except RulesError as error:
            mistakes.append(f"{path}{_line_of(text, table, key)}: {error}")
            if len(mistakes) == MAX_MISTAKES:
                break
    if mistakes:
        raise RulesError("\n".join(mistakes))
    return changes


def _parsed(path: Path, text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise RulesError(
            f"{path} cannot be read as rules: {str(error)[:200]}. Each line is a [table] or a "
            'key = value, given once, and words go in quotes: diagonals = "alternating".'
        ) from None


def _entries(document: dict[str, Any]) -> Iterator[tuple[str, str, object]]:
    """Each table, key and value. Whatever is in no known table has "" for its table."""
    for typed, content in document.items():
        name = key_name(typed)
        if name in KEYS and isinstance(content, dict):
            yield from ((name, key_name(key), value) for key, value in content.items())
        else:
            yield "", name, content


def _top_value(key: str, value: object) -> str:
    if isinstance(value, dict):
        hint = did_you_mean(key, KEYS) or f" The tables are {listed(KEYS)}."
        raise RulesError(f"There is no table [{key}].{hint}")
    if key in KEYS:
        homes = "".join(f" The key {key} goes under [{t}]." for t in KEYS if key in KEYS[t])
        raise RulesError(f"Write the table as [{key}], with its keys on the lines below.{homes}")
    if key not in TOP_KEYS:
        raise unknown_key("", key)
    if not isinstance(value, str):
        raise RulesError(f'{key} must be text in quotes, as in {key} = "house".')
    return value


def _line_of(text: str, table: str, key: str) -> str:
    current = ""
    for number, line in enumerate(text.split("\n"), 1):
        if header := re.match(r"\s*\[+([^\[\],]+)\]", line):
            current = key_name(header[1])
            found = ("", current)
        else:
            found = (current, key_name(line.partition("=")[0]))
        if found == (table, key):
            return f", line {number}"
    return ""
