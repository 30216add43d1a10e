"""A report or a comparison as headings, sentences and tables, whatever it is shown in."""

from collections.abc import Sequence
from typing import NamedTuple

from gridsim.base.shown import Paged
from gridsim.base.words import counted
from gridsim.reporting.compare import Comparison
from gridsim.reporting.finding import Finding, Table
from gridsim.reporting.report import Report

_MOST_COLUMNS = 6  # besides the first: a wider table is split
_MOST_ROWS = 40


class Shown(NamedTuple):
    """A finding to be drawn."""

    report: Report
    finding: Finding
    label: str = ""


class Section(NamedTuple):
    title: str
    lines: Sequence[str]
    about: str = ""  # empty for a section of one line
    tables: Sequence[Table] = ()
    shown: Sequence[Shown] = ()


class Outline(NamedTuple):
    title: str
    subtitle: str
    summary: Sequence[str]
    sections: Sequence[Section]
    paired: bool = False  # whether its pictures go side by side
    caveats: Sequence[str] = ()


def outline(thing: Paged) -> Outline:
    if isinstance(thing, Comparison):
        before, after = thing.labels
        sections = [_changed(thing, *pair) for pair in thing.pairs]
        title = thing.before.map.title or "Comparison"
        subtitle = f"From {before} to {after}"
        summary = [*thing.summary, *dict.fromkeys(thing.before.secrets + thing.after.secrets)]
        return Outline(title, subtitle, summary, sections, True, thing.caveats)
    assert isinstance(thing, Report)
    rows, columns = thing.map.shape
    creatures = counted(sum(each.at is not None for each in thing.map.creatures), "creature")
    subtitle = f"{columns} x {rows} squares, {creatures}, {thing.rules.name} rules"
    sections = [_found(thing, finding) for finding in thing.findings]
    file = thing.map.source.name if thing.map.source else "Encounter report"
    summary = [*thing.summary, *thing.secrets]
    return Outline(thing.map.title or file, subtitle, summary, sections, False, thing.caveats)


def _found(report: Report, finding: Finding) -> Section:
    if not finding:
        return Section(finding.title, finding.lines())
    tables = [part for table in finding.tables() for part in _narrowed(table)]
    return Section(finding.title, finding.lines(), finding.about, tables, [Shown(report, finding)])


def _changed(comparison: Comparison, before: Finding, after: Finding) -> Section:
    table = comparison.table(before.key)
    if not table.rows:
        return Section(before.title, ["No change."])
    more = len(table.rows) - _MOST_ROWS
    lines = [f"The first {_MOST_ROWS} changes, of {len(table.rows):,}."] * (more > 0)
    reports = comparison.before, comparison.after
    shown = list(map(Shown, reports, (before, after), comparison.labels))
    table = table._replace(rows=table.rows[:_MOST_ROWS])
    return Section(before.title, lines, before.about, [table], shown)


def _narrowed(table: Table) -> list[Table]:
    """The table in parts that fit a page, each with the first column."""
    parts = []
    for first in range(1, len(table.heads), _MOST_COLUMNS):
        heads, *rows = (
            [row[0], *row[first : first + _MOST_COLUMNS]] for row in (table.heads, *table.rows)
        )
        parts.append(Table(heads, rows, table.caption))
    return parts
