"""Rule sets read from TOML: the shipped ones, and a table's own."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from gridsim.rules.ruleset import RuleSet

SETS_FOLDER = Path(__file__).parent / "sets"
RULE_SETS = ("house", "5e-2014", "5e-2024", "pf2e", "pf2e-legacy")


def _tables(name: str) -> dict[str, Any]:
    tables = tomllib.loads((SETS_FOLDER / f"{name}.toml").read_text())
    base = _tables(tables.pop("extends")) if "extends" in tables else {}
    return base | {
        key: base.get(key, {}) | value if isinstance(value, dict) else value
        for key, value in tables.items()
    }


@cache
def load_rules(rules: str | Path | RuleSet = "house", folder: Path | None = None) -> RuleSet:
    """The rule set with this name, or in this TOML file, which is looked for from `folder`."""
    if isinstance(rules, RuleSet):
        return rules
    return msgspec.convert(_tables(str(rules)) | {"name": str(rules)}, RuleSet)


def adjusted(
    rules: RuleSet,
    *,
    diagonals: str | None = None,
    jumps: str | None = None,
    actions: int | None = None,
    slope: int | None = None,
    cliff: int | str | None = None,
) -> RuleSet:
    """The rules with the settings that a map or a query may override. None leaves one alone."""
    tables = msgspec.to_builtins(rules)
    for table, key, value in (
        ("steps", "diagonals", diagonals),
        ("jumps", "over", jumps),
        ("turn", "actions", actions),
        ("steps", "slope", slope),
        ("checks", "cliff", cliff),
    ):
        if value is not None:
            tables[table][key] = value
    return msgspec.convert(tables, RuleSet)
