"""A report or a comparison as headings, sentences and tables, whatever it is shown in."""

from collections.abc import Sequence
from typing import NamedTuple

from gridsim.base.shown import Paged
from gridsim.base.words import counted
from gridsim.reporting.compare import Comparison
from gridsim.reporting.contact import Contact
from gridsim.reporting.finding import Finding, Table
from gridsim.reporting.report import Report

_MOST_COLUMNS = 6  # besides the first: a wider table is split
_MOST_ROWS = 12


class Chapter(NamedTuple):
    title: str
    lines: Sequence[str]
    about: str = ""
    tables: Sequence[Table] = ()
    findings: Sequence[Finding] = ()  # to draw, one from each report; none for one line


class Outline(NamedTuple):
    title: str
    subtitle: str
    summary: Sequence[str]
    secrets: Sequence[str]
    caveats: Sequence[str]
    chapters: Sequence[Chapter]
    reports: Sequence[Report]
    labels: Sequence[str] = ("",)


def outline(thing: Paged) -> Outline:
    if isinstance(thing, Comparison):
        reports = thing.before, thing.after
        changed = [pair for pair in thing.pairs if pair[0].key in thing.differences]
        if thing.before.is_whole:
            changed = [pair for pair in changed if _is_news(thing, pair[0])] or changed
        return Outline(
            thing.before.map.title or "Comparison",
            "Before: {}. After: {}".format(*thing.labels),
            thing.summary,
            list(dict.fromkeys(thing.before.secrets + thing.after.secrets)),
            thing.caveats,
            [_changed(thing, *pair) for pair in changed],
            reports,
            thing.labels,
        )
    assert isinstance(thing, Report)
    rows, columns = thing.map.shape
    shown = [each for each in thing.findings if each.matters or not thing.is_whole]
    creatures = counted(sum(each.at is not None for each in thing.map.creatures), "creature")
    return Outline(
        thing.map.title or (thing.map.source.name if thing.map.source else "Encounter report"),
        f"{columns} x {rows} squares, {creatures}, {thing.rules.name} rules",
        thing.summary,
        thing.secrets,
        thing.caveats,
        [_found(each, thing.summary) for each in shown],
        [thing],
    )


def _found(finding: Finding, said: Sequence[str]) -> Chapter:
    if not finding:
        return Chapter(finding.title, finding.lines())
    tables = [part for table in finding.tables() for part in _narrowed(table)]
    lines = [line for line in finding.lines() if line not in said]
    return Chapter(finding.title, lines, finding.about, tables, [finding])


def _is_news(comparison: Comparison, finding: Finding) -> bool:
    sizes = (each.size for each in comparison.differences[finding.key])
    return finding.key != Contact.key and any(sizes)


def _changed(comparison: Comparison, before: Finding, after: Finding) -> Chapter:
    rows = [each[:3] for each in comparison.differences[before.key]]
    lines = [f"The {_MOST_ROWS} biggest changes, of {len(rows):,}."] * (len(rows) > _MOST_ROWS)
    table = Table(("", *comparison.labels), rows[:_MOST_ROWS])
    return Chapter(before.title, lines, after.about, [table], [before, after])


def _narrowed(table: Table) -> list[Table]:
    """The table in parts that fit a page, each with the first column."""
    parts = []
    for first in range(1, len(table.heads), _MOST_COLUMNS):
        heads, *rows = (
            [row[0], *row[first : first + _MOST_COLUMNS]] for row in (table.heads, *table.rows)
        )
        parts.append(Table(heads, rows, table.caption))
    return parts
