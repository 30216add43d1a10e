"""Maps and answers as a notebook shows them: a small picture, then the words or a table."""

from collections.abc import Sequence
from dataclasses import replace
from html import escape

from gridsim.base.shown import html_row, without_maths
from gridsim.base.words import figure, percent_range
from gridsim.display.animation import as_player
from gridsim.display.html import NOTEBOOK, inline_picture
from gridsim.display.pictures.composition import compose
from gridsim.planning.answers.answer import Answer
from gridsim.planning.answers.odds import Odds
from gridsim.planning.answers.options import Options
from gridsim.planning.answers.path import Path
from gridsim.planning.answers.reach import Reach
from gridsim.planning.answers.route import Route
from gridsim.rounds.answers import Played
from gridsim.tactics.cover import Cover, CoverMap
from gridsim.tactics.threats import Threats
from gridsim.world.creature import Creature
from gridsim.world.map import Map

_DPI = 80
_MOST_ROWS = 30


def to_html(thing: Map | Answer) -> str:
    """A piece of HTML that needs nothing from outside itself."""
    return without_maths(_picture(thing) + _words(thing) + _paragraphs(*thing.caveats))


def _picture(thing: object) -> str:
    composition, source = compose(thing), inline_picture(thing, dpi=_DPI)
    described = escape(": ".join(filter(None, (composition.map.title, composition.subtitle))))
    return f'<img alt="{described}" style="max-width:100%" src="{source}">'


def _words(thing: object) -> str:
    match thing:
        case Map():
            rows = [_creature_row(thing, each) for each in thing.creatures]
            heads = ("creature", "side", "at", "size", "speed")
            return _paragraphs(thing.notes) + _table(heads, rows)
        case Route():
            return _lines(thing.text.splitlines())
        case Options():
            routes = [(n, route.summary, route.rolls_in_brief) for n, route in enumerate(thing, 1)]
            table = _table(("", "route", "checks"), routes)
            return table + _paragraphs(thing.verdict, *thing.hints, *thing.secrets)
        case Reach():
            return _reach_table(thing) + _paragraphs(*thing.secrets)
        case Odds():
            return _lines([*thing.text.splitlines(), *thing.story]) + _paragraphs(*thing.untold)
        case Played():
            words = _lines(replace(thing, story=()).text.splitlines())  # the player tells that
            return words + _paragraphs(*thing.untold) + as_player(thing, [NOTEBOOK])
        case Cover() | CoverMap() | Threats():
            return _lines(thing.text.splitlines()) + _paragraphs(*thing.secrets)
        case Path():
            return _paragraphs(*thing.secrets)  # its picture says the rest
    return ""


def _creature_row(map: Map, creature: Creature) -> tuple[str, ...]:
    others = creature.other_speeds.items()
    speeds = [f"{creature.speed} ft", *(f"{gait} {feet} ft" for gait, feet in others)]
    at = map.name(creature.at) if creature.at else ""
    at += f" ({', '.join(creature.states)})" * bool(creature.states)
    return creature.name, creature.side, at, creature.size, ", ".join(speeds)


def _reach_table(reach: Reach) -> str:
    found = reach.covered
    risky = found.chance < 1
    ways = {
        "walking": ~found.dash & ~risky,
        f"with {reach.dash_in_brief}": found.dash & ~risky,
        "with a roll": risky,
    }
    rows = []
    for way, squares in ways.items():
        if squares.any():
            chances = found.chance[squares]
            odds = percent_range(chances.min(), chances.max())
            rows.append((way, squares.sum(), f"{figure(found.feet[squares].max())} ft", odds))
    return _table(("", "squares", "at most", "chance"), rows)


def _paragraphs(*texts: str) -> str:
    return "".join(f"<p>{escape(text)}</p>" for text in texts if text)


def _lines(lines: Sequence[str]) -> str:
    """Text laid out as printed. Of a long one, the beginning and the end."""
    if len(lines) > 2 * _MOST_ROWS:
        left_out = f"… {len(lines) - 2 * _MOST_ROWS:,} more lines, which print() shows …"
        lines = [*lines[:_MOST_ROWS], left_out, *lines[-_MOST_ROWS:]]
    text = escape("\n".join(lines))
    return f'<pre style="white-space:pre-wrap;margin:0.5em 0">{text}</pre>'


def _table(heads: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    if not rows:
        return ""
    body = "".join(html_row("td", row) for row in rows[:_MOST_ROWS])
    more = f"And {len(rows) - _MOST_ROWS:,} more." if len(rows) > _MOST_ROWS else ""
    table = f"<table><thead>{html_row('th', heads)}</thead><tbody>{body}</tbody></table>"
    return table + _paragraphs(more)
