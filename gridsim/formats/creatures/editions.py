"""Whose stock creatures go with a rule set."""

import os
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from gridsim.base.errors import GridsimError
from gridsim.base.files import read_text
from gridsim.base.limits import MAX_RULE_FILE_CHARACTERS, MAX_RULE_FILES
from gridsim.formats.creatures.stock import Edition, find_stock, stock_creature
from gridsim.world.creature import Creature
from gridsim.world.map import Map
from gridsim.world.rule_names import DEFAULT_SET, rules_file, shipped_set

RulesName = str | os.PathLike[str] | None


class Borrowed(NamedTuple):
    """A stock creature, and a line for the answer if it is not of the rules in play."""

    creature: Creature
    doubts: tuple[str, ...] = ()


class GameSystem:
    """The game that a rule set's name or file is a version of. Nothing is read until asked."""

    def __init__(self, rules: RulesName = None, folder: Path | None = None) -> None:
        self._rules, self._folder = rules or DEFAULT_SET, folder or Path()

    @classmethod
    def of(cls, map: Map, rules: RulesName = None) -> "GameSystem":
        """The map's, unless other rules are given."""
        return cls(rules) if rules else cls(map.settings.rules, map.source and map.source.parent)

    @property
    def is_pathfinder(self) -> bool:
        return self._root.startswith("pf2e")

    @property
    def edition(self) -> Edition:
        return "2024" if self._root == "5e-2024" else "2014"

    def like(self, name: str) -> Borrowed:
        """The stock creature of this edition, or else of the other."""
        other: Edition = "2014" if self.edition == "2024" else "2024"
        doubts = []
        if not find_stock(name, self.edition) and (found := find_stock(name, other)):
            doubts.append(f"The {self.edition} SRD has no {found.copied_from}, so it is {other}'s.")
        else:
            found = stock_creature(name, self.edition)
        if self.is_pathfinder:
            doubts = [
                "Stock creatures have fifth edition's numbers, with no saves or Reactive Strike. "
                'Give a Pathfinder stat block with "from FILE".'
            ]
        return Borrowed(found, tuple(doubts))

    @cached_property
    def _root(self) -> str:
        """The shipped set that it extends. A file at fault is told of when its rules are loaded."""
        wanted, folder = self._rules, self._folder
        for _ in range(MAX_RULE_FILES + 1):
            if shipped := shipped_set(wanted, folder):
                return shipped
            if not (file := rules_file(os.fspath(wanted), folder)):
                break
            wanted, folder = _extended(file), file.parent
        return DEFAULT_SET


def _extended(file: Path) -> str:
    import tomllib

    from gridsim.base.toml import key_name, strict_toml

    try:
        keys = tomllib.loads(strict_toml(read_text(file)[:MAX_RULE_FILE_CHARACTERS]))
    except (GridsimError, ValueError, RecursionError):
        return DEFAULT_SET
    return next((str(keys[key]) for key in keys if key_name(key) == "extends"), DEFAULT_SET)
