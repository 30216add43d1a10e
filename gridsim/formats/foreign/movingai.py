"""Moving AI benchmark maps (.map) and their scenarios (.scen)."""

import re
from pathlib import Path
from typing import NamedTuple

import numpy as np

from gridsim.base.errors import MapError
from gridsim.base.files import read_text
from gridsim.formats.foreign.building import INDEX, assumption, check_size, level_floor
from gridsim.formats.foreign.choices import ImportChoices
from gridsim.world.map import Map
from gridsim.world.squares import square_name

_MEANS = {".": ".", "G": ".", "S": ".", "@": "#", "O": "#", "T": "#", "W": "~"}
_UNKNOWN = 255
_HEADER = re.compile(r"\s*type\s+\w+\s+((?:(?:height|width)\s+[0-9]{1,12}\s+){2})map\s")
_SCENARIO = re.compile(r"\s*(\d{1,9})\s+(\S.{0,500}?)((?:\s++\d{1,9}){6})\s+(\d+\.?\d*)\s*")


class Scenario(NamedTuple):
    """A benchmark's question and its published answer."""

    bucket: int
    map: str
    start: tuple[int, int]  # (row, column)
    goal: tuple[int, int]
    length: float  # in squares, with exact diagonals


def read(path: Path, choices: ImportChoices) -> Map:
    choices.allow("a Moving AI map")
    if path.suffix.lower() == ".scen":
        path = _map_of(path)
    text = read_text(path)
    header = _HEADER.match(text)
    size = dict(re.findall(r"(\w+)\s+(\d+)", header[1])) if header else {}
    if not header or len(size) < 2:
        raise MapError('A Moving AI map begins with four lines: type, height, width and "map".')
    rows, columns = int(size["height"]), int(size["width"])
    check_size(rows, columns)
    lines = text[header.end() :].split(maxsplit=rows)
    if len(lines) != rows:
        found = "more" if len(lines) > rows else len(lines)
        raise MapError(f"Its header says height {rows}, but it has {found} rows.")
    for number, line in enumerate(lines, 1):
        if len(line) != columns:
            raise MapError(f"Its header says width {columns}, but row {number} has {len(line)}.")
    meanings = np.full(256, _UNKNOWN, np.uint8)
    meanings[[ord(symbol) for symbol in _MEANS]] = [INDEX[ours] for ours in _MEANS.values()]
    symbols = np.frombuffer("".join(lines).encode("ascii", "replace"), np.uint8)
    terrain = meanings[symbols].reshape(rows, columns)
    if terrain.max() == _UNKNOWN:
        row, column = divmod(int(terrain.argmax()), columns)
        raise MapError(
            f"{square_name(row, column)} is {lines[row][column]!r}, which a Moving AI map cannot "
            f"have. Use one of {' '.join(_MEANS)}"
        )
    assumed = assumption(
        "a Moving AI map", "a cell is 5 ft", "trees are walls, swamp is open ground, water is deep"
    )
    return Map((level_floor(terrain),), assumed=assumed)


def read_scenarios(path: Path | str) -> tuple[Scenario, ...]:
    """The rows of a .scen file."""
    scenarios = []
    for number, line in enumerate(read_text(Path(path)).splitlines(), 1):
        if not line.strip() or line.startswith("version"):
            continue
        row = _SCENARIO.fullmatch(line[:1000].replace(",", " "))
        if not row:
            raise MapError(
                f"{path}, line {number}: a scenario is a bucket, a map's name, its width and "
                "height, the start's x and y, the goal's x and y, and a length."
            )
        *_, x, y, goal_x, goal_y = map(int, row[3].split())
        scenarios.append(Scenario(int(row[1]), row[2], (y, x), (goal_y, goal_x), float(row[4])))
    return tuple(scenarios)


def _map_of(scenario_file: Path) -> Path:
    """The map that lies beside a scenario file."""
    scenarios = read_scenarios(scenario_file)
    if not scenarios:
        raise MapError("It lists no scenarios. Name the .map file instead.")
    return scenario_file.parent / re.split(r"[/\\]", scenarios[0].map)[-1]
