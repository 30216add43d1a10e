"""Marks laid out as lines of text: the grid with its axes, and the key."""

from collections.abc import Iterable, Mapping

from gridsim.display.terminal.edges import EdgeMarks
from gridsim.display.terminal.pen import SQUARE_WIDTH, KeyItem, Mark, Pen, columns_of
from gridsim.display.terminal.window import Window
from gridsim.world.squares import column_name

KEY_WIDTH = 100  # columns of text: longer lines are hard to read

_AXIS_INK = "38;5;244"
_FIRST_GROUPS = ("Answer", "Terrain", "Walls", "Heights", "Floors", "Places", "Links")
_AS_GIVEN = ("Heights", "Floors")  # the other groups are in alphabetical order


def grid_lines(
    cells: Mapping[tuple[int, int], Mark],
    walls: EdgeMarks,
    window: Window,
    gaps: set[int],
    pen: Pen,
) -> list[str]:
    """A floor's squares. `gaps` are the columns with room for a thin wall to their west."""
    margin = len(str(window.rows.stop)) + 1
    columns = range(window.columns.start, window.columns.stop + 1)

    def line(label: str, parts: Iterable[tuple[Mark, Mark]]) -> str:
        pieces = [pen.inked(label.rjust(margin - 1), _AXIS_INK), " "]
        for column, (gap, body) in zip(columns, parts, strict=True):
            pieces.append(pen.inked(gap.text, gap.ink) if column in gaps else "")
            pieces.append(pen.inked(body.text, body.ink) if column in window.columns else "")
        return "".join(pieces).rstrip()

    space, blank = Mark(" "), Mark(" " * SQUARE_WIDTH)
    letters = (Mark(column_name(column).center(SQUARE_WIDTH), _AXIS_INK) for column in columns)
    lines = [line("", ((space, letter) for letter in letters))]
    walled_rows = {row for row, _ in walls.north}
    for row in range(window.rows.start, window.rows.stop + 1):
        spots = [(row, column) for column in columns]
        if row in walled_rows:
            sides = ((Mark(walls.joint(*at, pen)), walls.north.get(at, blank)) for at in spots)
            lines.append(line("", sides))
        if row in window.rows:
            squares = ((walls.west.get(at, space), cells.get(at, blank)) for at in spots)
            lines.append(line(str(row + 1), squares))
    return lines


def key_lines(entries: Iterable[KeyItem], pen: Pen) -> list[str]:
    """Each entry once, a group to a line, wrapped between entries."""
    groups: dict[str, list[KeyItem]] = {group: [] for group in _FIRST_GROUPS}
    for entry in dict.fromkeys(entries):
        groups.setdefault(entry.group, []).append(entry)
    groups = {group: members for group, members in groups.items() if members}
    indent = min(max((columns_of(group) for group in groups), default=0), 16) + 1
    lines = []
    for group, members in groups.items():
        line = f"{group}:" + " " * (indent - columns_of(group) - 1)
        used = columns_of(line)
        if group not in _AS_GIVEN:
            members.sort(key=lambda entry: entry.meaning.casefold())
        for index, entry in enumerate(members):
            meaning = entry.meaning.removeprefix(f"{entry.sample} ")  # Pip's label is "Pip"
            length = columns_of(f"   {entry.sample} {meaning}")
            if index and used + length > min(pen.width, KEY_WIDTH):
                lines.append(line)
                line, used = " " * indent, indent
            elif index:
                line += "  "
            line += f" {pen.inked(entry.sample, entry.ink)} {meaning}"
            used += length
        lines.append(line)
    return lines
