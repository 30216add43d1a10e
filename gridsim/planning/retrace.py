"""From the search's labels back to a route and its steps."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby
from math import ceil
from typing import NamedTuple

import numpy as np

from gridsim.graph.arrays import Ints
from gridsim.graph.automaton import Automaton
from gridsim.graph.graph import Graph
from gridsim.graph.network import Edges
from gridsim.graph.threats import attackers, kinds_of, provokes
from gridsim.planning.answers.answer import tidy
from gridsim.planning.answers.route import Route, Step, Trip
from gridsim.rules.costing.moves import STAND
from gridsim.rules.costing.prices import ON_FOOT
from gridsim.search.labels.label import FIRST, Labels
from gridsim.world.squares import SQUARE_FEET


class Trail(NamedTuple):
    """The labels of one route, in order from the start."""

    node: Ints
    move: Ints
    pending: Ints
    legs: Ints
    transition: Ints


def trail_to(labels: Labels, label: int) -> Trail:
    parent, chain = labels.parent.data, [label]
    while label != FIRST:
        chain.append(label := parent[label])
    order = np.array(chain[::-1])
    return Trail._make(getattr(labels, field)[order] for field in Trail._fields)


def route_to(
    graph: Graph,
    automaton: Automaton,
    trip: Trip,
    labels: Labels,
    label: int,
    *,
    keep: bool = False,
) -> Route:
    """The route that ends in this label. Unless asked to `keep` the labels, it lets them go."""
    legs = int(labels.legs[label])
    trail = partial(trail_to, labels, label) if keep else partial(Trail, *trail_to(labels, label))
    return Route(
        trip,
        turns=ceil(legs / automaton.turns.legs_a_turn),
        actions=legs if graph.rules.turn.actions else None,
        feet=tidy(labels.feet[label]),
        chance=float(f"{labels.chance[label]:.14g}"),  # drops the noise of multiplying twentieths
        rolls=bool(labels.risk[label]),
        dash=bool(labels.dashes[label]),
        damage=tidy(labels.damage[label]),
        prone=automaton.states[labels.state[label]].prone,
        _retrace=lambda: _steps(graph, automaton, trail()),
    )


def _steps(graph: Graph, automaton: Automaton, trail: Trail) -> tuple[Step, ...]:
    nodes = trail.node.astype(int) % len(graph.network)
    facts = graph.layout.facts(nodes)
    squares, altitudes = graph.map.squares_at(facts.cell), facts.altitude.tolist()
    provoked = _provoked(graph, Edges(nodes[:-1], nodes[1:], trail.move[1:]))
    in_actions = graph.rules.turn.actions > 0

    steps: list[Step] = []
    origin = 0  # where the move under way began
    for index in range(1, len(nodes)):
        taken = automaton.transitions[trail.transition[index]]
        if taken.closing:
            steps[-1] = steps[-1]._replace(checks=steps[-1].checks + taken.closing)
        if taken.way is None:
            continue
        if not trail.pending[index - 1]:
            origin = index - 1
        move, pending = graph.moves[trail.move[index]], int(trail.pending[index])
        altitude = altitudes[index]
        if pending:
            climbed = SQUARE_FEET * (move.leads + 1 - pending)
            altitude = altitudes[origin] + min(max(altitude - altitudes[origin], -climbed), climbed)
        piece = STAND if taken.way.gait == "stand" else move.lead if pending and move.lead else move
        turn, action = divmod(int(trail.legs[index]), automaton.turns.legs_a_turn)
        step = Step(
            square=graph.map.name(squares[index]),
            start=squares[origin],
            end=squares[index],
            arrives=not pending,
            kind=piece.kind,
            gait=taken.way.gait,
            feet=tidy(taken.feet),
            why=taken.way.why + ", second diagonal" * (taken.feet > taken.way.feet),
            turn=turn + 1,
            action=action + 1 if in_actions else None,
            dashes=taken.state.dashes,
            checks=taken.checks,
            damage=tidy(piece.damage),
            provokes=provoked[index - 1],
            altitude=altitude,
            span=int(facts.span[index]),
            can_stop=bool(pending or facts.can_stop[index]),
            move=piece,
            way=taken.way,
        )
        steps += _with_door(graph, step, altitudes[origin]) if piece.door else [step]
    return tuple(_attacks_once(_as_steps(graph, steps) if in_actions else steps))


def _with_door(graph: Graph, step: Step, altitude: int) -> list[Step]:
    """Opening a door is told as a step of its own, before the one through it."""
    force = step.checks[:1] if step.move.force else ()
    turn, action = step.turn, step.action
    if action is not None:  # it took the action before
        turn, action = (turn, action - 1) if action > 1 else (turn - 1, graph.rules.turn.actions)
    opening = step._replace(
        square=graph.map.name(step.start),
        end=step.start,
        kind="door",
        gait="door",
        feet=0,
        why=str(step.move.door),
        turn=turn,
        action=action,
        checks=force,
        damage=0,
        provokes=(),
        altitude=altitude,
        way=None,
    )
    return [opening, step._replace(checks=step.checks[len(force) :])]


def _provoked(graph: Graph, edges: Edges) -> list[tuple[str, ...]]:
    """The enemies that each edge provokes."""
    provoked: list[tuple[str, ...]] = [()] * len(edges.start)
    kinds = kinds_of(graph.moves)
    for enemy in attackers(graph.rules, graph.creature, graph.others):
        for index in np.flatnonzero(provokes(graph.rules, graph.layout, kinds, enemy, edges)):
            provoked[index] += (enemy.name,)
    return provoked


def _as_steps(graph: Graph, steps: list[Step]) -> list[Step]:
    """An action that walks a single plain square may as well be a Step, which provokes nothing."""
    told = []
    for _, action in groupby(steps, key=lambda step: (step.turn, step.action)):
        first, *rest = action
        plain = first.gait in ("walk", "step") and first.kind in ON_FOOT and not first.checks
        if plain and not rest and first.feet <= graph.rules.actions.step:
            first = first._replace(gait="step" if first.provokes else first.gait, provokes=())
        told += [first, *rest]
    return told


def _attacks_once(steps: list[Step]) -> Iterator[Step]:
    """An enemy has one reaction a turn."""
    spent: set[tuple[int, str]] = set()
    for step in steps:
        fresh = tuple(enemy for enemy in step.provokes if (step.turn, enemy) not in spent)
        spent.update((step.turn, enemy) for enemy in fresh)
        yield step._replace(provokes=fresh) if step.provokes else step
