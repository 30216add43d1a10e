"""Why there is no route: found by giving way on one thing at a time until there is one."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import filterfalse
from math import ceil, inf

import numpy as np

from gridsim.base.errors import LimitError, NoRoute, SquareError
from gridsim.base.limits import MAX_WORK_FOR_ADVICE
from gridsim.base.words import figure
from gridsim.graph.automaton import compile_turns
from gridsim.planning.answers.route import Route
from gridsim.planning.explain.secrets import called, unknown_way
from gridsim.planning.journey import Journey, Target
from gridsim.planning.planner import Planner
from gridsim.planning.routing import connects, ever_safer, quick_route
from gridsim.rules.costing.abilities import top_speed
from gridsim.rules.costing.creatures import an_attack
from gridsim.rules.costing.moves import Move
from gridsim.rules.sets.loading import adjusted
from gridsim.rules.turns.model import dash_choices
from gridsim.search.shortest.flood import Flood
from gridsim.world.creature import Creature, not_modelled
from gridsim.world.floor import Wall
from gridsim.world.squares import Square
from gridsim.world.terrain import IMPOSSIBLE, Surface
from gridsim.world.walls.barriers import Which, is_tall

_MORE_JUMPING = {"none": ("gaps", "all"), "gaps": ("all",), "all": ()}
_MOST_LINKS_TRIED = 10

# Alone, or with its remedy and the argument that that changes.
Reason = str | tuple[str, str, str]


def check_footing(planner: Planner) -> None:
    """Refuse a creature that cannot be where the map puts it."""
    if reason := unfit(planner, planner.creature.squares[0]):
        raise SquareError(f"{planner.creature.name} cannot stand where it is: {reason}. Move it.")


def unfit(planner: Planner, square: Square) -> str:
    """Why the creature cannot be in this square at all; empty if it can."""
    if planner.fits(square):
        return ""
    name, terrain = planner.map.name(square), planner.known.terrain_at(square)
    if (real := planner.map.terrain_at(square)) != terrain and planner.otherwise.fits(square):
        return f"it does not know of {called(real, name)}"
    if planner.known.is_open_air(square):
        return f"{name} is {'open air' if square.floor else terrain.name}, with nothing to stand on"
    if terrain.surface is Surface.WALL or planner.creature.span == 1:
        return f"{name} is {'a wall' if terrain.name == 'wall' else f'solid ({terrain.name})'}"
    return (
        f"a {planner.creature.size.title()} creature is too large to fit with its top left "
        f"square at {name}"
    )


def no_route(planner: Planner, journey: Journey, dash: bool, risk: float | None) -> NoRoute:
    """The error for a journey that has no answer. `risk` is None for a path."""
    ends = f"{planner.map.name(journey.start)} to {_name(planner, journey.goal or journey.start)}"
    reason = next(_reasons(planner, journey, dash, risk))
    error = NoRoute(ends, *([reason] if isinstance(reason, str) else reason))
    for line in not_modelled([planner.creature]):
        error.add_note(line)
    return error


def can_hurt(planner: Planner) -> bool:
    """Whether accepting damage could open new ways."""
    return _has_hazards(planner) or bool(planner.known.heights.any()) or _has(planner, _is_climbed)


def _reasons(
    planner: Planner, journey: Journey, dash: bool, risk: float | None
) -> Iterator[Reason]:
    for target in (*journey.via, journey.goal):
        if isinstance(target, Square) and (reason := unfit(planner, target)):
            yield reason
        if isinstance(target, Creature) and not len(planner.anywhere.nodes_at(target)):
            up = f", {target.altitude} ft up," * (target.altitude > 0)
            yield f"there is no free square from which {target.name}{up} is within reach"
    if isinstance(journey.goal, Square) and risk is not None:
        yield from _occupants(planner, journey.goal)

    if not top_speed(planner.creature):
        yield "its speed is 0"

    connected = connects(planner, journey)
    if not connected and (way := unknown_way(planner, journey, dash_choices(planner.rules)[-1])):
        yield f"it does not know of {way}", "Allow secret doors.", "secret_doors"
    if connected:
        yield from _limits(planner, journey, dash, risk)
    if planner.damage < inf and can_hurt(planner) and (connected or _has_one_way_drops(planner)):
        reckless = planner.but(damage=inf)
        if route := _tried(reckless, journey, dash, 0) or _tried(reckless, journey, dash, 1):
            amount = figure(max(route.damage, 1))
            more = f", and {_risk_for(route)}" if route.chance < 1 - (risk or 0) else ""
            remedy = f"Allow damage of {amount}{more}."
            yield f"it takes a fall or damage ({route.summary})", remedy, "damage"
    yield from _blockers(planner, journey)
    if connected:
        yield _impossible_step(planner, journey)
    if _has_chasms(planner):
        yield "it is sealed off, by walls or by gaps too wide to jump"
    yield "it is sealed off"


def _occupants(planner: Planner, goal: Square) -> Iterator[Reason]:
    planner = planner.near_ground if len(planner.near_ground.nodes_at(goal)) else planner.anywhere
    nodes, layout = planner.nodes_at(goal), planner.graph.layout
    if not planner.graph.can_stop(nodes).any():
        for other in planner.others:
            if nodes[0] in layout.overlapping(other):
                remedy = f'Give "{other.name}" as the goal to get within reach.'
                yield f"{other.name} is in the way at {planner.map.name(goal)}", remedy, "goal"


def _limits(planner: Planner, journey: Journey, dash: bool, risk: float | None) -> Iterator[Reason]:
    """Reasons that lie in the question, where the graph itself has a way."""
    if risk != 1 and (route := _tried(planner, journey, dash, 1)) and route.rolls:
        if risk is None:
            yield (
                "it takes a roll, which a path never makes",
                f"Ask for a route ({route.summary}).",
                "risk",
            )
        with suppress(LimitError):
            route = ever_safer(planner, journey, dash, MAX_WORK_FOR_ADVICE)[-1]
        yield f"it takes a roll ({route.summary})", f"Allow {_risk_for(route)}.", "risk"
    may_dash = not dash and dash_choices(planner.rules)[-1]
    if may_dash and (route := _tried(planner, journey, True, 1)):
        remedy = f"Allow a Dash ({route.summary})."
        yield "it has a step that costs more than a whole turn", remedy, "dash"


def _blockers(planner: Planner, journey: Journey) -> Iterator[Reason]:
    """Reasons that lie in the graph."""

    def opens(other: Planner) -> bool:
        return _tried(other, journey, dash_choices(planner.rules)[-1], 1) is not None

    if planner.avoid_attacks and opens(planner.but(avoid_attacks=False)):
        yield f"every way provokes {an_attack(planner.rules)}"
    if planner.others and opens(planner.but(others=())):
        yield "other creatures bar the way"
    worth_jumping = _has_one_way_drops(planner) or _has_hazards(planner)
    for jumps in _MORE_JUMPING[planner.rules.jumps.over] if worth_jumping else ():
        if opens(planner.but(rules=adjusted(planner.rules, jumps=jumps))):
            yield "it takes a jump", f'Allow jumps "{jumps}".', "jumps"
    for link in (link for link in planner.known.links[:_MOST_LINKS_TRIED] if link.one_way):
        turned = link._replace(one_way=False)
        if opens(planner.but(map=replace(planner.map, links=(*planner.map.links, turned)))):
            yield f"the {link.name} goes only one way"
    if planner.creature.no_hands and opens(
        planner.but(creature=replace(planner.creature, no_hands=False))
    ):
        yield "it has no hands, for a door or a cliff on the way"
    if not planner.creature.speed and opens(
        planner.but(creature=replace(planner.creature, speed=Creature.speed))
    ):
        yield "part of the way must be made on foot, and its walking speed is 0"
    if planner.creature.span > 1 and opens(
        planner.but(creature=replace(planner.creature, size="medium"))
    ):
        yield f"a {planner.creature.size.title()} creature is too large to fit through"
    if _has(planner, _is_climbed) and opens(_without(planner, _is_climbed)):
        yield "a wall on the way is too high to step over, and it cannot climb it"
    if _has(planner, _is_one_way) and opens(_without(planner, _is_one_way)):
        yield "a one-way wall or door on the way lets no one through from this side"


def _risk_for(route: Route) -> str:
    return f"a risk of {ceil(round(100 * (1 - route.chance), 9))}%"


def _has_one_way_drops(planner: Planner) -> bool:
    """Whether a fall can lead anywhere that a climb cannot."""
    cliffs = {planner.rules.checks.cliff, *(terrain.cliff for terrain in planner.known.legend)}
    return IMPOSSIBLE in cliffs or _has_chasms(planner) or _has(planner, _is_climbed)


def _is_climbed(wall: Wall) -> bool:
    return is_tall(wall) and wall.height is not None


def _is_one_way(wall: Wall) -> bool:
    return wall.stops_movement and wall.one_way


def _has(planner: Planner, kind: Which) -> bool:
    return any(kind(wall) for floor in planner.known.floors for wall in floor.walls)


def _without(planner: Planner, kind: Which) -> Planner:
    """The same question with such walls taken down."""
    map = planner.known
    floors = (replace(each, walls=tuple(filterfalse(kind, each.walls))) for each in map.floors)
    return planner.but(
        map=replace(planner.map, floors=tuple(floors), legend=map.legend, links=map.links)
    )


def _has_hazards(planner: Planner) -> bool:
    return any(move.damage for move in planner.near_ground.graph.moves)


def _has_chasms(planner: Planner) -> bool:
    legend = enumerate(planner.known.legend)
    air = [symbol for symbol, terrain in legend if terrain.surface is Surface.AIR]
    return any((floor.terrain == symbol).any() for floor in planner.known.floors for symbol in air)


def _tried(planner: Planner, journey: Journey, dash: bool, risk: float) -> Route | None:
    return None if unfit(planner, journey.start) else quick_route(planner, journey, dash, risk)


def _name(planner: Planner, target: Target) -> str:
    return target.name if isinstance(target, Creature) else planner.map.name(target)


def _impossible_step(planner: Planner, journey: Journey) -> str:
    """Says which step on the way cannot be made with any Dash, risk or damage."""
    planner = planner.anywhere
    graph, network = planner.graph, planner.graph.network
    automaton = compile_turns(planner.rules, graph.creature, graph.moves, True, 1, inf)
    possible = automaton.by_move(automaton.least.feet) < inf
    exists = np.array([bool(move.ways) for move in graph.moves])

    start = np.array([planner.start_node(journey.start)])
    reached = Flood(network, np.where(possible, 1, inf)).field(start)
    to_go = Flood(network.reversed, np.where(exists, 1, inf)).field(
        planner.nodes_at(journey.goal or journey.start)
    )
    source, target, move = network.every_edge()
    stuck = (
        (reached[source] < inf) & (reached[target] == inf) & exists[move] & (to_go[target] < inf)
    )
    if not stuck.any():
        return (
            "every way has a run of steps, with nowhere to stop, that costs more than a whole turn"
        )
    edge = np.flatnonzero(stuck)[to_go[target[stuck]].argmin()]
    square = planner.map.name(graph.layout.squares(int(target[edge]))[0])
    return f"the step to {square} {_trouble(graph.moves[move[edge]])}"


def _trouble(move: Move) -> str:
    way = min(move.ways, key=lambda way: way.feet)
    for check in (move.force, *move.rolls, *way.stretch):
        if check and not check.chance:
            return f"takes {check._replace(least_total=None).called}, which it cannot pass"
    return f"({way.why}, {figure(way.feet)} ft) costs more than a whole turn"
