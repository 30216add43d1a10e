"""Ask the engine and the brute-force solver the same things."""

from math import isfinite

import networkx as nx
import numpy as np

from gridsim import NoRoute, Pathfinder
from gridsim.world.squares import Square
from tests.brute.scenes import name
from tests.brute.solver import Solver


def rounded(number):
    return None if number is None else round(float(f"{float(number):.12g}"), 6)


def or_none(question, *arguments, **choices):
    try:
        return question(*arguments, **choices)
    except NoRoute:
        return None


def how_many(kind, steps):
    return sum(step.kind == kind for step in steps)


def route_figures(route):
    return route and {
        "turns": route.turns,
        "actions": route.actions or 0,
        "chance": rounded(route.chance),
        "rolls": route.rolls,
        "teleported": how_many("teleport", route.steps),
        "attacks": len(route.opportunity_attacks) + how_many("disengage", route.steps),
        "feet": rounded(route.feet),
        "dashes": sum(turn.dashes for turn in route.by_turn),
        "prone": route.prone,
        "damage": route.damage,
    }


def result_figures(result):
    return result and {
        "turns": result.turns,
        "actions": result.actions,
        "chance": rounded(1 - result.risk),
        "rolls": result.rolled,
        "teleported": result.teleported,
        "attacks": result.attacks,
        "feet": rounded(result.feet),
        "dashes": result.dashes,
        "prone": result.prone,
        "damage": result.damage,
    }


def trip(scene):
    return {"start": name(scene.start), "goal": name(scene.goal), "via": [*map(name, scene.via)]}


def routes(scene, finder, solver):
    route = or_none(finder.route, **trip(scene), **scene.query)
    return route_figures(route), result_figures(solver.route(**trip(scene), **scene.query))


def steps(scene, finder, solver):
    """A route's steps add up to its figures."""
    route = or_none(finder.route, **trip(scene), **scene.query)
    if route is None:
        return None, None
    added = (
        sum(step.feet for step in route.steps),
        sum(step.damage for step in route.steps),
        np.prod([check.chance for check in route.checks]),
        len(route.by_turn),
        any(turn.dashes for turn in route.by_turn),
    )
    claimed = route.feet, route.damage, route.chance, route.turns, route.dash
    return [*map(rounded, claimed)], [*map(rounded, added)]


def reaches(scene, finder, solver):
    query = {key: value for key, value in scene.query.items() if key != "prefer"} | {"turns": 2}
    found, expected = (each.reach(name(scene.start), **query) for each in (finder, solver))
    return (
        {square: route_figures(route) for square, route in found.items()},
        {square: result_figures(result) for square, result in expected.items()},
    )


def options(scene, finder, solver):
    me = finder.creature
    bonus_dash = me.bonus_dash or (me.aggressive and solver.is_enemy(name(scene.goal)))

    def takes_bonus(step):
        return step.kind == "teleport" or (step.kind == "disengage" and step.why != "action")

    def takes_action(route):
        return any(
            turn.dashes > (bonus_dash and not any(map(takes_bonus, turn.steps)))
            for turn in route.by_turn
        )

    found = [
        (route.actions or route.turns, rounded(route.chance), takes_action(route))
        for route in or_none(finder.options, **trip(scene)) or ()
    ]
    rows = solver.options(**trip(scene))
    return sorted(found), sorted((turns, rounded(1 - risk), dash) for turns, risk, dash in rows)


def paths(scene, finder, solver):
    path = or_none(finder.path, **trip(scene))
    return path and rounded(path.feet), rounded(solver.path(**trip(scene)))


def costs_by_name(finder, start):
    return {
        finder.map.name(Square(*at, index)): rounded(feet)
        for index, floor in enumerate(finder.map.floors)
        for at, feet in np.ndenumerate(finder.costs(start, floor=floor.name))
        if isfinite(feet)
    }


def costs(scene, finder, solver):
    expected = {square: rounded(feet) for square, feet in solver.costs(name(scene.start)).items()}
    return costs_by_name(finder, name(scene.start)), expected


def graphs(scene, finder, solver):
    """Shortest paths on the exported graph are the costs with no teleport and no Disengage."""
    if finder.creature.altitude:
        return None, None  # the node that bears a square's name is on the ground
    graph, start = finder.to_networkx(), name(scene.start)
    found = {}
    for node, feet in nx.single_source_dijkstra_path_length(graph, start).items():
        if graph.nodes[node]["arrives"] and feet < float("inf"):
            found.setdefault(graph.nodes[node]["square"], rounded(feet))
    expected = solver.costs(start, last_resorts=[False])
    return found, {square: rounded(feet) for square, feet in expected.items()}


QUESTIONS = (costs, paths, routes, steps, reaches, options, graphs)


def disagreement(scene, questions=QUESTIONS):
    """The first question with two different answers, and those answers; None if all agree."""
    finder, solver = scene.build(Pathfinder), scene.build(Solver)
    for question in questions:
        found, expected = question(scene, finder, solver)
        if found != expected:
            if isinstance(found, dict) and isinstance(expected, dict):
                keys = sorted(
                    key for key in found | expected if found.get(key) != expected.get(key)
                )
                found, expected = (
                    {key: each.get(key) for key in keys} for each in (found, expected)
                )
            return question, found, expected
    return None


def is_fair(scene):
    """Whether the creature has room at both ends of the trip and at its waypoints."""
    solver = scene.build(Solver)
    if isinstance(scene.goal, str) and not solver.board.others:
        return False  # it would make for a creature that it ignores
    squares = [each for each in (scene.start, scene.goal, *scene.via) if not isinstance(each, str)]
    spots = [solver.board.spot_at(each) for each in squares]
    if solver.game.me.altitude:
        spots[0] = solver.starting_spot(Square(*scene.start))
        if not (solver.game.fly_speed and spots[0] and spots[0].square == scene.start):
            return False  # it cannot fly, or would start above the floor overhead
    return all(spot and solver.board.can_stop(spot) for spot in spots)
