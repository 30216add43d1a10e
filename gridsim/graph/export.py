"""The graph as networkx knows one."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from math import inf
from typing import Any, NamedTuple

import numpy as np

from gridsim.base.errors import LimitError
from gridsim.base.limits import MAX_EXPORTED_NODES
from gridsim.base.words import figure
from gridsim.graph.turnless import Turnless
from gridsim.rules.dice.checks import Check
from gridsim.rules.dice.risk import chance_of
from gridsim.rules.turns.turnless import Condition


class _Edge(NamedTuple):
    end: int
    kind: str
    feet: float
    checks: tuple[Check, ...]


def to_networkx(turnless: Turnless) -> Any:
    """A DiGraph whose shortest paths are the `costs`."""
    import networkx

    if len(turnless.network) > MAX_EXPORTED_NODES:
        raise LimitError(
            f"This graph has {len(turnless.network):,} nodes, and networkx is only given up to "
            f"{MAX_EXPORTED_NODES:,}. Use a smaller map, or `costs` and `path`."
        )
    names, running, leaving = {}, set(), _edges(turnless)
    exported = networkx.DiGraph()
    for node, name, attributes in _nodes(turnless):
        if name is None:
            running.add(node)
        else:
            names[node] = name
            exported.add_node(name, **attributes)

    def whole(node: int) -> Iterator[_Edge]:
        """A running jump is one edge from the start of its run-up."""
        for edge in leaving[node]:
            if edge.end not in running:
                yield edge
                continue
            for rest in whole(edge.end):
                checks = tuple(dict.fromkeys(edge.checks + rest.checks))
                yield rest._replace(feet=edge.feet + rest.feet, checks=checks)

    for node, name in names.items():
        # Of two edges to one node, the better is added last.
        edges = sorted(whole(node), key=lambda edge: (bool(edge.checks), edge.feet), reverse=True)
        best = {names[edge.end]: edge for edge in edges if edge.end != node}
        exported.add_edges_from((name, end, _attributes(edge)) for end, edge in best.items())
    return exported


def _nodes(turnless: Turnless) -> Iterator[tuple[int, str | None, dict[str, Any]]]:
    """Each node's number, name and attributes. Run-ups and openings have no name."""
    layout, size = turnless.graph.layout, len(turnless.graph.network)
    nodes = np.concatenate([np.flatnonzero(layout.usable), np.arange(layout.cells, size)])
    cells, altitudes, spans, arrivals, stops = layout.facts(nodes)
    ends = dict(zip(nodes.tolist(), layout.ends(nodes).tolist(), strict=True))
    rows = zip(
        nodes.tolist(),
        layout.map.squares_at(cells),
        altitudes.tolist(),
        spans.tolist(),
        arrivals.tolist(),
        stops.tolist(),
        strict=True,
    )
    states = [list(_condition_words(each, turnless.conditions[0])) for each in turnless.conditions]
    walls: Counter[str] = Counter()
    for node, square, altitude, span, arrives, can_stop in rows:
        name, full_size = layout.map.name(square), span == layout.span
        own = [] if arrives else ["squeezing"]
        if node >= layout.cells and full_size and arrives:
            own = [f"at {altitude} ft"]
        nameless = (full_size and not can_stop) or node in layout.openings
        if can_stop and not (arrives or nameless):
            walls[name] += 1
            own = [f"on top of wall {walls[name]}" if walls[name] > 1 else "on top of a wall"]
        attributes = {
            "square": name,
            "row": square.row,
            "column": square.column,
            "height": altitude,
            "terrain": layout.map.terrain_at(square).name,
            "arrives": ends[node],
        }
        for layer, state in enumerate(states):
            label = f"{name} ({', '.join(own + state)})" if own or state else name
            yield node + layer * size, None if nameless else label, attributes


def _condition_words(condition: Condition, first: Condition) -> Iterator[str]:
    if condition.prone != first.prone:
        yield "prone" if condition.prone else "standing"
    if condition.odd:
        yield "odd diagonal"
    if condition.damage:
        yield f"{figure(condition.damage)} damage"


def _edges(turnless: Turnless) -> dict[int, list[_Edge]]:
    network, moves = turnless.network, turnless.graph.moves
    leaving = defaultdict(list)
    every = network.every_edge(turnless.shift)
    for source, target, number in zip(*(column.tolist() for column in every), strict=True):
        if price := turnless.prices[number]:
            kind = moves[number % len(moves)].kind
            leaving[source].append(_Edge(target, kind, price.feet, price.checks))
    return leaving


def _attributes(edge: _Edge) -> dict[str, Any]:
    if not edge.checks:
        return {"weight": edge.feet, "feet": edge.feet, "kind": edge.kind}
    # `costs` makes no roll, so to agree with it such an edge must be endless.
    check = ", ".join(f"{check.skill} DC {check.dc}" for check in edge.checks)
    chance = chance_of(edge.checks)
    return {"weight": inf, "feet": edge.feet, "kind": edge.kind, "check": check, "chance": chance}
