"""What the shipped rule sets are called. A map's reader needs the name, and none of the rules."""

import os
import re
from pathlib import Path

from gridsim.base.files import path_from
from gridsim.base.numbers import plain

RULE_SETS = ("house", "5e-2014", "5e-2024", "pf2e", "pf2e-legacy")
DEFAULT_SET = "house"
# What players call them, without spaces, dashes or brackets. A table's own file comes first.
_NICKNAMES = {
    "5e-2014": r"(?:d[&n]d)?(?:5e|5e?2014|2014|5thedition)",
    "5e-2024": r"(?:d[&n]d)?(?:5\.5e?|5e?2024|2024)",
    "pf2e": r"(?:pf2e|pathfinder2e?)(?:remaster(?:ed)?)?",
}


def shipped_set(wanted: str | os.PathLike[str], folder: Path) -> str | None:
    """The shipped set that is meant, if one is."""
    if not isinstance(wanted, str):
        return None
    name = plain(wanted).replace(" ", "-").replace("_", "-")
    if name in RULE_SETS:
        return name
    if rules_file(wanted, folder):
        return None
    bare = re.sub(r"[-()]", "", name)
    return next((each for each, called in _NICKNAMES.items() if re.fullmatch(called, bare)), None)


def rules_file(wanted: str, folder: Path) -> Path | None:
    """The table's own file of this name, whose ending may be left off."""
    path = folder / wanted.strip()
    # Unlike Path.is_file, this is simply false for a name that no file could have.
    return next(filter(os.path.isfile, (path, Path(f"{path}.toml"))), None)


def named_from(folder: Path, wanted: str, before: Path) -> str:
    """How a map that moves to this folder names the rules that it named from another."""
    stays = shipped_set(wanted, before) or Path(wanted).is_absolute()
    file = None if stays or before.resolve() == folder.resolve() else rules_file(wanted, before)
    return path_from(folder, file) if file else wanted
