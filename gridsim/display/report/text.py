"""A report or a comparison for a terminal."""

from collections.abc import Iterator
from itertools import zip_longest
from textwrap import wrap

from gridsim.base.shown import Paged
from gridsim.base.words import printable
from gridsim.display.report.outline import outline
from gridsim.display.terminal import draw
from gridsim.display.terminal.pen import Pen, columns_of
from gridsim.reporting.finding import Table

WIDTH = 100  # columns of text: longer lines are hard to read

_BOLD, _FAINT = "1", "38;5;244"
_NARROWEST = 8


def as_text(thing: Paged, pen: Pen | None = None) -> str:
    pen = pen or Pen(width=WIDTH)
    page, width = outline(thing), max(40, min(pen.width, WIDTH))

    def wrapped(text: str, first: str = "  ", rest: str = "  ") -> list[str]:
        return wrap(
            printable(text),
            width,
            initial_indent=first,
            subsequent_indent=rest,
            break_on_hyphens=False,
        )

    lines = [pen.inked(printable(page.title), _BOLD), *wrapped(page.subtitle, "", ""), ""]
    lines += [line for each in page.summary for line in wrapped(each, "* ")]
    lines += [line for each in page.secrets for line in wrapped(each, "", "")]
    if len(page.reports) == 1 and (play := page.reports[0].play):
        lines += ["", draw(play, pen)]
    for chapter in page.chapters:
        if not chapter.findings:
            first, *rest = wrapped(f"{chapter.title}: {' '.join(chapter.lines)}", "")
            lines += ["", first.replace(chapter.title, pen.inked(chapter.title, _BOLD), 1), *rest]
            continue
        lines += ["", pen.inked(chapter.title, _BOLD)]
        lines += [pen.inked(line, _FAINT) for line in wrapped(chapter.about)]
        lines += [line for each in chapter.lines for line in wrapped(each, "  - ", "    ")]
        for number, table in enumerate(chapter.tables):
            lines += [""] * bool(number or chapter.about or chapter.lines)
            lines += [*wrapped(table.caption), *_table(table, max(width, pen.width))]
    return "\n".join(lines)


def _table(table: Table, width: int) -> Iterator[str]:
    """Columns as wide as their words, the widest wrapped until all fit."""
    rows = [list(map(printable, row)) for row in (table.heads, *table.rows)]
    columns = list(zip(*rows, strict=True))
    widths = [max(1, *map(columns_of, column)) for column in columns]
    while sum(widths) + 2 * len(widths) > width and max(widths) > _NARROWEST:
        widths[widths.index(max(widths))] -= 1
    rows.insert(1, ["-" * each for each in widths])
    for row in rows:
        cells = (wrap(*each, break_on_hyphens=False) for each in zip(row, widths, strict=True))
        for parts in zip_longest(*cells, fillvalue=""):
            padded = (
                p + " " * (each - columns_of(p)) for p, each in zip(parts, widths, strict=True)
            )
            yield f"  {'  '.join(padded)}".rstrip()
