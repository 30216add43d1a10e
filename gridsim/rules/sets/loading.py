"""Rule sets by name or from a table's own file, and the settings that override them."""

import os
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from gridsim.base.errors import LimitError, QueryError, RulesError
from gridsim.base.limits import MAX_ACTIONS, MAX_RULE_FILES
from gridsim.base.numbers import whole_number
from gridsim.base.words import did_you_mean, listed
from gridsim.rules.sets.schema import RuleSet
from gridsim.world.rule_names import DEFAULT_SET, RULE_SETS, rules_file, shipped_set

SETS_FOLDER = Path(__file__).parent

# A shipped set's name, a file, a loaded set, or None for the default.
Rules = str | Path | RuleSet | None


def load_rules(rules: Rules = DEFAULT_SET, folder: Path | None = None) -> RuleSet:
    """The rule set with this name, or in this TOML file, which is looked for from `folder`."""
    if isinstance(rules, RuleSet):
        return rules
    if not isinstance(rules, str | os.PathLike | None):
        raise RulesError(f"rules must be a rule set's name or a file, not {rules!r}.")
    return _load(DEFAULT_SET if rules is None else rules, Path(folder or ""), ())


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
    if actions is not None and not rules.turn.actions:
        raise QueryError(
            f"A turn under {rules.name} is a pool of feet, so actions does not apply. "
            "Use dash, or the rules pf2e."
        )
    if actions is not None:
        whole_number("actions", actions, 1, MAX_ACTIONS)
    for called, table, key, value in (
        ("diagonals", "steps", "diagonals", diagonals),
        ("jumps", "jumps", "over", jumps),
        ("actions", "turn", "actions", actions),
        ("slope", "steps", "slope", slope),
        ("cliff", "checks", "cliff", cliff),
    ):
        if value is not None:
            # Imported late, here and below: a shipped set taken as it is needs no checking.
            from gridsim.rules.sets.keys import checked_value

            rules = _changed(rules, {table: {key: checked_value(table, key, value, called)}})
    return rules


@cache
def _shipped(name: str) -> RuleSet:
    changes = tomllib.loads((SETS_FOLDER / f"{name}.toml").read_text("utf-8")) | {"name": name}
    if base := changes.pop("extends", None):
        return _changed(_shipped(base), changes)
    return msgspec.convert(changes, RuleSet)


def _changed(rules: RuleSet, changes: dict[str, Any]) -> RuleSet:
    for name, change in changes.items():
        if isinstance(change, dict):
            table = getattr(rules, name)
            change = msgspec.convert(msgspec.to_builtins(table) | change, type(table))
        rules = replace(rules, **{name: change})
    return rules


def _load(wanted: str | os.PathLike[str], folder: Path, extenders: tuple[Path, ...]) -> RuleSet:
    """Load a set for the chain of files that extend it. A table's files are read afresh."""
    if shipped := shipped_set(wanted, folder):
        return _shipped(shipped)
    from gridsim.rules.sets.reading import read_changes

    path = _find(os.fspath(wanted), folder, extenders)
    if any(path.samefile(other) for other in extenders):
        circle = " extends ".join(file.name for file in (*extenders, path))
        raise RulesError(f'{circle}, which goes in a circle. Let one extend "{DEFAULT_SET}".')
    if len(extenders) >= MAX_RULE_FILES:
        raise LimitError(f"{extenders[0]} starts a chain of more than {MAX_RULE_FILES} files.")
    changes = {"name": path.name, "title": path.stem} | read_changes(path)
    base = _load(changes.pop("extends", DEFAULT_SET), path.parent, (*extenders, path))
    return _changed(base, changes)


def _find(wanted: str, folder: Path, extenders: tuple[Path, ...]) -> Path:
    if file := rules_file(wanted, folder):
        return file
    path = folder / wanted.strip()
    files = path.parent.glob("*.toml") if os.path.isdir(path.parent) else ()  # noqa: PTH112
    hint = did_you_mean(path.name, [*RULE_SETS, *(file.name for file in files)])
    origin = f"{extenders[-1]}, extends: " if extenders else ""
    raise RulesError(
        f'{origin}There is no rule set or rules file "{wanted[:200]}".{hint} '
        f"The rule sets are {listed(RULE_SETS)}."
    )
