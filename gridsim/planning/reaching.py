"""Every square where a creature can end a turn, each by its best route."""

import numpy as np

from gridsim.base.arrays import Ints
from gridsim.planning.airspace import airspace
from gridsim.planning.answers.reach import Reach, Reached
from gridsim.planning.answers.route import MapTrip, Route
from gridsim.planning.journey import Journey
from gridsim.planning.planner import Planner
from gridsim.planning.retrace import route_to
from gridsim.rules.dice.risk import ANY_RISK, fewest_faces, risk_limit
from gridsim.search.labels.label import Labels
from gridsim.search.labels.search import Found
from gridsim.search.labels.searcher import Searcher
from gridsim.world.squares import Square


def reach_from(planner: Planner, start: Square, turns: int, dash: bool, risk: float) -> Reach:
    journey, most_risk = Journey(start), risk_limit(risk)
    if space := airspace(planner, journey):
        planner = space.within(space.feet_in(turns * space.legs_a_turn, dash))
    else:
        planner = planner.in_whole_sky
    graph, layout, position = planner.searched, planner.graph.layout, planner.position(journey)
    automaton = planner.automaton(dash, fewest_faces(most_risk))
    searcher, legs_a_turn = planner.kept(Searcher, graph, automaton), automaton.turns.legs_a_turn

    labels, rests = searcher.rests(position, turns * legs_a_turn, most_risk)
    nodes = labels["node"][rests] % len(layout)
    if layout.openings:
        passed = ~np.isin(nodes, list(layout.openings))
        rests, nodes = rests[passed], nodes[passed]
    reached, best = _best_in(layout.cell_of(nodes), labels, rests, legs_a_turn)
    covered = reached
    if layout.span > 1:
        firsts = np.sort(np.unique(nodes, return_index=True)[1])
        cells, owners = layout.cells_under(nodes[firsts])
        covered = _best_in(cells, labels, rests[firsts][owners], legs_a_turn)[0]

    trip = MapTrip(planner, journey, dash, most_risk == ANY_RISK)

    def route(index: int) -> Route:
        return route_to(graph, automaton, trip, position, Found(labels, best.item(index)), True)

    return Reach((trip,), turns, reached, covered, route)


def _best_in(cells: Ints, labels: Labels, ranked: Ints, legs_a_turn: int) -> tuple[Reached, Ints]:
    """The figures of each cell's first label, and those labels."""
    cells, firsts = np.unique(cells, return_index=True)
    best = ranked[firsts]
    legs, feet, chance, risk, dashes = (
        labels[field][best] for field in ("legs", "feet", "chance", "risk", "dashes")
    )
    legs = legs.astype(np.int64)
    return Reached(cells, -(-legs // legs_a_turn), legs, feet, chance, risk > 0, dashes > 0), best
