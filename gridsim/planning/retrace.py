"""From a search's labels, or a policy's positions, back to a route and its steps."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from math import ceil
from typing import TYPE_CHECKING

import numpy as np

from gridsim.graph.automaton import Automaton
from gridsim.graph.graph import Graph
from gridsim.graph.network import GO_ON, choices_at
from gridsim.planning.answers.answer import tidy
from gridsim.planning.answers.route import Act, MapTrip, Route, Step
from gridsim.planning.planner import Planner
from gridsim.rules.costing.moves import Gait, Kind
from gridsim.rules.dice.risk import chance_of
from gridsim.search.labels.search import Found, Trail
from gridsim.search.position import Position, next_piece
from gridsim.world.squares import SQUARE_FEET

if TYPE_CHECKING:
    from gridsim.playing.policy import Policy


def route_to(
    graph: Graph,
    automaton: Automaton,
    trip: MapTrip,
    start: Position,
    found: Found,
    lazy: bool = False,
) -> Route:
    """The route that a search has found. Unless it is `lazy`, it lets the search's labels go."""
    last, trail = found.last, found.trail if lazy else partial(Trail, *found.trail())
    return Route(
        trip,
        *_length(automaton, start, last["legs"]),
        feet=tidy(last["feet"]),
        chance=float(f"{last['chance']:.14g}"),  # drops the noise of multiplying twentieths
        rolls=bool(last["risk"]),
        dash=bool(last["dashes"]),
        damage=tidy(last["damage"]),
        prone=automaton.states[last["state"]].prone,
        _retrace=_retracer(graph, automaton, start, trail),
    )


def route_along(policy: "Policy", line: Sequence[int], trip: MapTrip) -> Route:
    """The route through these positions of a policy."""
    automaton, start = policy.automaton, policy.position(line[0])
    trail = Trail(policy.choice[line[:-1]].tolist(), policy.transition[line[:-1]].tolist())
    taken = [automaton.transitions[each] for each in trail.transition]
    checks = [check for each in taken for check in each.closing + each.checks]
    last = automaton.states[policy.position(line[-1]).state]
    return Route(
        trip,
        *_length(automaton, start, sum(each.legs for each in taken) + last.moving),
        feet=tidy(sum(each.feet for each in taken)),
        chance=chance_of(checks),
        rolls=bool(checks),
        dash=any(each.state.dashes for each in taken),
        damage=tidy(automaton.transition_table.rows["damage"][trail.transition].sum()),
        prone=last.prone,
        _retrace=_retracer(policy.graph, automaton, start, lambda: trail),
    )


def acts_in(planner: Planner, route: Route) -> tuple[Act, ...]:
    """The route's acts, with their choices as they are numbered in a graph with more air."""
    journey, acts = route.trip.journey, []
    old, new = (each.staged(journey)[0] for each in (route.trip.planner, planner))
    here, there = (each.start_node(journey.start) for each in (route.trip.planner, planner))

    def edge(graph: Graph, node: int, choice: int) -> tuple[object, ...]:
        end, move = graph.network.edge(node, choice)
        copy, end = divmod(end, len(graph.layout))
        return graph.moves[move], copy, *np.ravel(graph.layout.facts(np.array([end]))).tolist()

    for act in route.acts:
        if act.choice > GO_ON:
            taken, choices = edge(old, here, act.choice), range(choices_at(new.network.rare, there))
            choice = next(each for each in choices if edge(new, there, each) == taken)
            here, there = old.network.edge(here, act.choice)[0], new.network.edge(there, choice)[0]
            act = act._replace(choice=choice)
        acts.append(act)
    return tuple(acts)


def _length(automaton: Automaton, start: Position, legs: int) -> tuple[int, int | None]:
    """In turns, the one under way included, and in actions."""
    turns = ceil((automaton.states[start.state].action + legs) / automaton.turns.legs_a_turn)
    return turns, legs if automaton.turns.in_actions else None


def _retracer(
    graph: Graph, automaton: Automaton, start: Position, trail: Callable[[], Trail]
) -> Callable[[], tuple[tuple[Step, ...], tuple[Act, ...]]]:
    def retrace() -> tuple[tuple[Step, ...], tuple[Act, ...]]:
        acts = tuple(
            Act(choice, automaton.pieces[automaton.piece_of[each]], automaton.transitions[each])
            for choice, each in zip(*trail(), strict=True)
        )
        return tuple(_attacks_once(_steps(graph, automaton, start, acts))), acts

    return retrace


def _steps(graph: Graph, automaton: Automaton, start: Position, acts: Sequence[Act]) -> list[Step]:
    layout, turns, steps = graph.layout, automaton.turns, list[Step]()
    node, edge, pending = start.node, start.choice, start.pending
    legs, size = automaton.states[start.state].action, len(layout)
    square_of = cache(lambda node: layout.squares(node)[0])
    for choice, piece, taken in acts:
        legs += taken.legs
        if taken.closing and steps:
            steps[-1] = steps[-1]._replace(checks=steps[-1].checks + taken.closing)
        origin, end, climbed = node % size, node, 0
        enemies = [
            each.enemy for each in graph.attacks if not pending and (origin, choice) in each.edges
        ]
        if choice > GO_ON or (pending and choice == GO_ON):
            edge = edge if pending else choice
            end, move = graph.network.edge(node, edge)
            pending = int(next_piece(automaton.move_table, move, pending)[1])
            climbed = SQUARE_FEET * (graph.moves[move].leads + 1 - pending)
            node = node if pending else end
        if taken.way is None:
            continue
        (_, before, _), (_, altitude, span) = layout.place(origin), layout.place(end % size)
        if pending:
            altitude = before + min(max(altitude - before, -climbed), climbed)
        turn, action = divmod(legs, turns.legs_a_turn)
        step = Step(
            square=layout.map.name(square_of(end % size)),
            start=square_of(origin),
            end=square_of(end % size),
            arrives=not pending,
            kind=piece.kind,
            gait=taken.way.gait,
            feet=tidy(taken.feet),
            why=taken.way.why + ", second diagonal" * (taken.feet > taken.way.feet),
            turn=turn + 1,
            action=action + 1 if turns.in_actions else None,
            dashes=taken.state.dashes,
            checks=taken.checks,
            damage=tidy(piece.damage),
            provokes=tuple(enemies) if taken.provokes else (),
            altitude=altitude,
            span=span,
            move=piece,
            way=taken.way,
            bonus_spent=taken.state.bonus,
        )
        passes = piece.door and piece.kind is not Kind.DOOR
        steps += _with_door(graph, step, before, enemies) if passes else [step]
    return steps


def _with_door(graph: Graph, step: Step, altitude: int, enemies: list[str]) -> list[Step]:
    """Opening a door is told as a step of its own, before the one through it."""
    force = step.checks[:1] if step.move.force else ()
    turn, action = step.turn, step.action
    if action is not None:  # it took the action before
        turn, action = (turn, action - 1) if action > 1 else (turn - 1, graph.rules.turn.actions)
    opening = step._replace(
        square=graph.layout.map.name(step.start),
        end=step.start,
        kind=Kind.DOOR,
        gait=Gait.DOOR,
        feet=0,
        why=str(step.move.door),
        turn=turn,
        action=action,
        checks=force,
        damage=0,
        provokes=tuple(enemies) if action else (),
        altitude=altitude,
        way=None,
    )
    return [opening, step._replace(checks=step.checks[len(force) :])]


def _attacks_once(steps: list[Step]) -> Iterator[Step]:
    """An enemy has one reaction a turn."""
    spent: set[tuple[int, str]] = set()
    for step in steps:
        fresh = tuple(enemy for enemy in step.provokes if (step.turn, enemy) not in spent)
        spent.update((step.turn, enemy) for enemy in fresh)
        yield step._replace(provokes=fresh) if step.provokes else step
