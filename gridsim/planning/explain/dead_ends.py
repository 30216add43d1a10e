"""Where a graph has a way but a creature cannot take it, the step that stops it."""

from math import inf

import numpy as np

from gridsim.base.words import figure
from gridsim.graph.automaton import compile_turns
from gridsim.planning.planner import Journey, Planner
from gridsim.rules.costing.moves import Move
from gridsim.search.shortest.flood import Flood


def impossible_step(planner: Planner, journey: Journey) -> str:
    """Says which step on the way cannot be made with any Dash, risk or damage."""
    graph, network = planner.graph, planner.graph.network
    automaton = compile_turns(
        planner.rules, planner.creature, graph.moves, dash=True, fewest_faces=1, most_damage=inf
    )
    last, lead, leads = automaton.move_table
    possible = automaton.least.feet < inf
    possible = possible[last] & (possible[lead] | (leads == 0))
    exists = np.array([bool(move.ways) for move in graph.moves])

    start = np.array([planner.start_node(journey.start)])
    reached = Flood(network, np.where(possible, 1, inf)).field(start)
    to_go = Flood(network.reversed, np.where(exists, 1, inf)).field(planner.nodes_at(journey.goal))
    source, target, move = network.every_edge()
    stuck = (
        (reached[source] < inf) & (reached[target] == inf) & exists[move] & (to_go[target] < inf)
    )
    if not stuck.any():
        return (
            "every way has a run of steps, with nowhere to stop, that costs more than a whole turn"
        )
    edge = np.flatnonzero(stuck)[to_go[target[stuck]].argmin()]
    square = graph.map.name(graph.map.squares_at(graph.layout.cell_of(target[[edge]]))[0])
    return f"the step to {square} {_trouble(graph.moves[move[edge]])}"


def _trouble(move: Move) -> str:
    way = min(move.ways, key=lambda way: way.feet)
    for check in (move.force, *move.rolls, *way.stretch):
        if check and not check.chance:
            return f"takes {check.skill} DC {check.dc}, which it cannot pass"
    return f"({way.why}, {figure(way.feet)} ft) costs more than a whole turn"
