"""What a picture of a map or an answer consists of, and the order it is drawn in."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from gridsim.base.errors import QueryError
from gridsim.base.words import figure
from gridsim.calc.push import Push
from gridsim.display.captions import rules_to_draw
from gridsim.display.pictures.answers.bands import CostBands, ReachBands
from gridsim.display.pictures.answers.fallbacks import Fallbacks
from gridsim.display.pictures.answers.heat import heat_overlays
from gridsim.display.pictures.answers.overlays import Marks, Overlay, Routes
from gridsim.display.pictures.answers.pushes import push_overlays
from gridsim.display.pictures.answers.tactics import ThreatBands, cover_overlays
from gridsim.display.pictures.canvas.board import Board
from gridsim.display.pictures.canvas.frame import draw_grid
from gridsim.display.pictures.maps.fixtures import draw_links, draw_places, draw_walls
from gridsim.display.pictures.maps.ground import GroundLayers
from gridsim.display.pictures.maps.relief import draw_relief
from gridsim.display.pictures.maps.tokens import draw_tokens
from gridsim.display.pictures.style import BLUE
from gridsim.planning.answers.odds import Odds
from gridsim.planning.answers.options import Options
from gridsim.planning.answers.path import Path
from gridsim.planning.answers.plan import Plan
from gridsim.planning.answers.reach import Reach
from gridsim.planning.answers.route import MapTrip, Route
from gridsim.rounds.answers import Played
from gridsim.rules.sets.loading import Rules
from gridsim.tactics.cover import Cover, CoverMap
from gridsim.tactics.threats import Threats
from gridsim.world.creature import Creature
from gridsim.world.floor import Floor
from gridsim.world.map import Map
from gridsim.world.squares import SQUARE_FEET, Square
from gridsim.world.terrain import BUILT_IN, Surface, Terrain


class Composition(NamedTuple):
    map: Map
    subtitle: str = ""
    overlays: tuple[Overlay, ...] = ()
    trips: tuple[MapTrip, ...] = ()
    focus: ArrayLike = ()  # the cells that the answer is about
    rules: Rules = None  # if not those of the trips, or of the map

    def with_overlays(self, overlays: Iterable[Overlay]) -> "Composition":
        """With more drawn on it, which may lie anywhere on the map."""
        more = tuple(overlays)
        return self._replace(overlays=self.overlays + more, focus=()) if more else self

    def draw(self, board: Board, overlay_only: bool = False, brief: bool = False) -> None:
        """Everything on the sheet but the labels. The answer comes first in the legend.

        A `brief` legend has only the answer and the sides.
        """
        for overlay in self.overlays:
            overlay.draw(board)
        if overlay_only:
            return
        if board.finish.tokens:
            draw_tokens(board, self.trips)
        told = len(board.keys)
        if board.finish.tokens:
            draw_places(board)
        rules = rules_to_draw(self.map, self.trips[0].rules if self.trips else self.rules)
        ground = GroundLayers(board, rules)
        ground.draw()
        draw_walls(ground)
        draw_links(board)
        draw_relief(ground)
        draw_grid(board, bool(ground.art.any()))
        if brief:
            del board.keys[told:]


def compose(thing: object, map: Map | None = None, floor: str = "") -> Composition:
    """The picture of a map or an answer. `map` and `floor` say where a cost field lies."""
    match thing:
        case Composition():
            return thing
        case Map():
            rows, columns = thing.shape
            return Composition(thing, f"{columns} × {rows} squares of {SQUARE_FEET} ft")  # noqa: RUF001
        case Route():
            subtitle, line = f"{_journey(thing)}: {thing.summary}", Routes([thing], ["route"])
            return Composition(thing.map, subtitle, (line,), (thing.trip,), _cells(thing))
        case Plan():
            return _of_plan(thing)
        case Odds():
            return compose(thing.route)
        case Path():
            subtitle = f"{thing.squares[0]} to {thing.squares[-1]}: {figure(thing.feet)} ft"
            line = Routes([thing], ["path"])
            return Composition(thing.map, subtitle, (line,), (), thing.cells, thing.trip.rules)
        case Options():
            subtitle, trip = f"{_journey(thing[0])}. {thing.verdict}", thing[0].trip
            return Composition(thing.map, subtitle, (Routes(thing),), (trip,), _cells(*thing))
        case Reach():
            bands = ReachBands(thing)
            return Composition(thing.map, thing.text, (bands,), thing.trips, thing.covered.cell)
        case Push():
            return Composition(thing.map, thing.summary, push_overlays(thing), rules=thing.rules)
        case Threats():
            subtitle = f"Threats to {thing.who}. {thing.headline}"
            cells = np.append(np.flatnonzero(thing.counts[-1]), _standing(thing.map, *thing.ours))
            return Composition(thing.map, subtitle, (ThreatBands(thing),), (), cells, thing.rules)
        case Cover():
            cells = _standing(thing.map, thing.shooter, thing.victim)
            return Composition(thing.map, thing.text, cover_overlays(thing), (), cells, thing.rules)
        case CoverMap():
            return Composition(thing.map, thing.headline, cover_overlays(thing), rules=thing.rules)
        case Played():
            return _of_runs(thing)
        case np.ndarray():
            return _of_costs(thing, map, floor)
    raise QueryError(
        f"A {type(thing).__name__} cannot be drawn. Give a map, a route, a path, a reach, "
        "options, a plan, odds, a play, a shove, cover, threats or an array of costs."
    )


def _of_plan(plan: Plan) -> Composition:
    route = plan.route
    overlays: tuple[Overlay, ...] = (Routes([route], ["route"]),)
    if plan.fallbacks:
        overlays = Routes([route], ["while every roll passes"]), Fallbacks(plan)
    cells = _cells(route, *(each.route for each in plan.fallbacks if each.route))
    subtitle = f"{_journey(route)}: {plan.headline}"
    return Composition(route.map, subtitle, overlays, (route.trip,), cells)


def _of_runs(played: Played) -> Composition:
    map = played.map
    used = [map.cell(map.locate(name)) for name in played.used_squares]
    used += [map.cell(each.at) for each in map.creatures if each.at]
    margin = f" From {played.runs:,} runs, to within {100 * played.margin:.0f} points."
    subtitle = played.headline + margin * played.rolled
    return Composition(map, subtitle, heat_overlays(played), (), used, played.rules)


def _cells(*routes: Route) -> list[int]:
    ends = [step.end for route in routes for step in route.steps]
    return [routes[0].map.cell(square) for square in (routes[0].trip.start, *ends)]


def _standing(map: Map, *creatures: Creature) -> Any:
    return np.array([map.cell(square) for each in creatures for square in each.squares])


def _journey(route: Route) -> str:
    name = route.trip.creature.name
    return f"{f'{name}, ' if name else ''}{route.squares[0]} to {route.squares[-1]}"


def _of_costs(costs: Any, map: Map | None, floor: str) -> Composition:
    if costs.ndim != 2 or not costs.size or costs.dtype.kind not in "iuf" or (costs < 0).any():
        raise QueryError("Costs are feet from 0 up, in an array indexed [row, column].")
    if map is None:
        map = _bare_map(costs)
    elif costs.shape != map.shape:
        raise QueryError(
            f"The costs have the shape {costs.shape} and the map {map.shape}. "
            "Give the map that they were worked out on."
        )
    index = map.floor_index(floor)
    starts = [Square(row, column, index) for row, column in np.argwhere(costs == 0)[:2].tolist()]
    overlays: tuple[Overlay, ...] = (CostBands(costs, index),)
    subtitle = "Feet of movement to each square"
    if len(starts) == 1:
        if all(each.at != starts[0] for each in map.creatures):
            overlays += (Marks(starts, "start", BLUE),)
        subtitle += f" from {map.name(starts[0])}"
    return Composition(map, subtitle, overlays)


def _bare_map(costs: Any) -> Map:
    """Ground wherever the costs are finite, and elsewhere something solid."""
    legend = (BUILT_IN[0], Terrain("#", "no way there", Surface.WALL), *BUILT_IN[2:])
    terrain = (~np.isfinite(costs)).astype(np.uint8)
    return Map((Floor("", terrain, np.zeros(costs.shape, np.int16)),), legend)
