"""Answers as plain data: squares to shade, lines to draw, and words."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, partial
from typing import Any

import numpy as np
from matplotlib.colors import to_rgba
from numpy.typing import NDArray

from gridsim.base.words import figure, listed
from gridsim.display.pictures.answers.bands import ReachBands, feet_or_odds
from gridsim.display.pictures.answers.fallbacks import in_brief
from gridsim.display.pictures.answers.heat import HEAT, HEAT_BANDS, share_layers
from gridsim.display.pictures.answers.overlays import Shade
from gridsim.display.pictures.answers.route_marks import events_of
from gridsim.display.pictures.answers.tactics import ThreatBands, cover_overlays
from gridsim.display.pictures.maps import motifs
from gridsim.explorer.motifs import Data, Strokes, strokes
from gridsim.explorer.question import Question
from gridsim.planning.answers.answer import Answer
from gridsim.planning.answers.route import Route, Turn
from gridsim.rounds.answers import Play
from gridsim.tactics.cover import Cover
from gridsim.tactics.spots import MOST_SPOTS
from gridsim.tactics.threats import Threat
from gridsim.world.map import Map, Where

_MOST_LINES = 300  # of an explanation


def reach(question: Question) -> Data:
    if (found := question.reach) is None:
        return {"summary": question.summary}
    bands = ReachBands(found)
    return shading(bands.shades(), bands.figures().round(), feet_or_odds) | {
        "summary": question.summary
    }


def route(question: Question, goal: Where) -> Data:
    found = question.route(goal)
    text = words(found)
    brief = [
        text.partition("\n")[0],
        *map(partial(_in_a_line, found), found.by_turn),
        *found.notes,
    ]
    return _drawn(found) | {"words": text, "brief": "\n".join(brief[:_MOST_LINES])}


def plan(question: Question, goal: Where) -> Data:
    found = question.plan(goal)
    drawn = _drawn(found.route)
    for each in found.fallbacks:
        square = each.route.trip.start if each.route else found.route.map.locate(each.square)
        drawn["marks"].append({"at": [*square, 1], "kind": "failure", "words": in_brief(each)})
    ways_on = [_path(each.route) for each in found.fallbacks if each.route]
    text = words(found)
    return drawn | {"words": text, "brief": text.partition("\n\n")[0], "fallbacks": ways_on}


def threats(question: Question, side: bool) -> Data:
    found = question.threats(side)
    bands, most = ThreatBands(found), found.counts[2]
    summary, _, rest = words(found).partition("\n")
    best = enumerate(found.spots[:MOST_SPOTS] if most.any() else (), 1)
    marks = [
        {"at": [*found.map.locate(spot.square), 1], "kind": "rank", "words": str(rank)}
        for rank, spot in best
    ]
    figures = most if most.max() > 1 else None
    return shading(bands.shades(), figures) | {"summary": summary, "words": rest, "marks": marks}


def threat(question: Question, side: bool, where: Where) -> Data:
    """Who can attack one square."""
    found, square = question.threats(side), question.map.locate(where)
    name = found.map.name(square)
    if not found.ground.flat[found.map.cell(square)]:
        return {"words": ""}
    return {"words": f"Someone at {name} {found.squares.get(name, Threat([], [])).fate}."}


def cover_map(question: Question) -> Data:
    found = question.cover(None)
    summary, _, rest = words(found).partition("\n")
    shades = (each for each in cover_overlays(found) if isinstance(each, Shade))
    return shading(shades) | {"summary": summary, "words": rest}


def cover(question: Question, target: Where) -> Data:
    found = question.cover(target)
    assert isinstance(found, Cover)
    line = [(*each.squares[0], each.span) for each in (found.shooter, found.victim)]
    marks = [{"at": [*found.source[1], 1], "kind": "failure"}] if found.source else []
    return {"words": words(found), "sight": line, "marks": marks}


def played(found: Play) -> Data:
    """Its heat maps, its words, and one typical run to animate."""
    map = found.map
    turns = [
        {"round": turn.round, "who": turn.who, "words": turn.words, "span": turn.after.span}
        | {"path": [map.locate(each) for each in turn.path], "gone": turn.after.at is None}
        | {"target": turn.target, "ranged": turn.ranged}
        for each_round in found.story
        for turn in each_round
    ]
    said = [part for part in words(found).split("\n\n")[1:] if found.story_text not in part]
    heat = {"fight": found.melee_squares, "use": found.used_squares}
    return {
        "heat": {key: _heat(map, each) for key, each in heat.items()},
        "headline": found.headline,
        "words": "\n".join(said),
        "turns": turns,
        "later": [each.name for each in map.creatures if each.enters > 1],
    }


def shading(
    shades: Iterable[Shade],
    figures: NDArray[Any] | None = None,
    spelt: Callable[[Any], str] = str,
) -> Data:
    """Shades of masks, and for each square a figure unless that is 0 or NaN."""
    numbers = np.nan_to_num([] if figures is None else figures.ravel())
    cells = np.flatnonzero(numbers)
    texts = {number: spelt(number) for number in np.unique(numbers[cells]).tolist()}
    return {
        "shades": [_shade(each) for each in shades if np.any(np.asarray(each.squares))],
        "figures": {str(cell): texts[numbers[cell]] for cell in cells.tolist()},
    }


def words(answer: Answer) -> str:
    """Without the map's own caveats, which are on show all the time."""
    own = [line for line in answer.caveats if line not in answer.map.caveats]
    lines = [*answer.text.splitlines(), *answer.untold, *own]
    lines[_MOST_LINES:] = ["… The command line prints the rest."] * (len(lines) > _MOST_LINES)
    return "\n".join(lines)


def _heat(map: Map, shares: Mapping[str, float]) -> Data:
    layers = share_layers(map, shares)
    shades = [
        Shade((layers > least) & (layers <= most), name, colour[:7], opacity=to_rgba(colour)[3])
        for least, most, colour, name in HEAT_BANDS
    ]
    return shading(reversed(shades), layers * (layers > HEAT[1][0]), "{:.0%}".format)


def _shade(shade: Shade) -> Data:
    return {
        "name": shade.legend,
        "colour": shade.colour,
        "opacity": shade.opacity * 0.8,
        "ink": shade.ink,
        "motif": _pattern(shade.pattern, shade.ink + "60"),
        "swatch": shade.on_parchment(shade.opacity),
        "cells": np.flatnonzero(np.asarray(shade.squares)).tolist(),
    }


@cache
def _pattern(name: str, ink: str) -> Strokes:
    return strokes(motifs.pattern(name, ink))


def _in_a_line(route: Route, turn: Turn) -> str:
    events = dict.fromkeys(each for step in turn.steps for each in events_of(step).values())
    last = turn.steps[-1]
    goal, dashes = route.map.name(last.end), route.dashes_in(turn)
    move = f"{figure(turn.feet)} ft {'to' if last.arrives else 'towards'} {goal}"
    said = [f"{move}, with {listed(dashes)}" if dashes else move, *events]
    return f"Turn {turn.number}: {'; '.join(said)}".replace("\n", "; ")


def _path(route: Route) -> list[Sequence[int]]:
    """Its squares, each with how many squares across the creature is there."""
    steps = [(*step.end, step.span) for step in route.steps if step.arrives]
    return [(*route.trip.start, route.trip.creature.span), *steps]


def _drawn(route: Route) -> Data:
    marks, said = [], set[str]()
    for step in route.steps:
        for kind, event in events_of(step).items():
            marks.append(
                {"at": [*step.end, step.span], "kind": kind, "words": event * (event not in said)}
            )
            said.add(event)
    for number, steps in route.by_turn:
        last = steps[-1]
        at = [*(last.end if last.arrives else last.start), last.span]
        marks.insert(0, {"at": at, "kind": "turn", "words": str(number)})
    return {"path": _path(route), "marks": marks}
