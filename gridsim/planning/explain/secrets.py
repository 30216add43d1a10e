"""What an answer owes to a secret, for the GM. The players' map has none, so they hear nothing."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, product
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from gridsim.base.arrays import Ints
from gridsim.base.words import counted, few, figure
from gridsim.planning.answers.path import Path
from gridsim.planning.answers.reach import Reach
from gridsim.planning.answers.route import Route
from gridsim.planning.journey import Journey
from gridsim.planning.paths import costs_from, shortest_path
from gridsim.planning.planner import Planner
from gridsim.planning.reaching import reach_from
from gridsim.planning.routing import quick_route
from gridsim.rules.costing.moves import Kind
from gridsim.world.floor import Floor, Wall
from gridsim.world.map import Map
from gridsim.world.melee import MeleeRange
from gridsim.world.secrets.disguises import Guise
from gridsim.world.secrets.seeming import (
    as_it_seems,
    guise,
    is_hidden,
    is_trapped_door,
    says_secret,
    says_trap,
)
from gridsim.world.squares import Square
from gridsim.world.terrain import Surface, Terrain
from gridsim.world.walls.barriers import walled_off

if TYPE_CHECKING:
    from gridsim.playing.policy import Policy

_MOST_NAMED = 4


class _Hop(NamedTuple):
    start: Square
    end: Square
    span: int
    lands: bool  # whether it is on the ground at the end
    by_link: bool


def secrets_met(route: Route) -> tuple[str, ...]:
    """Only those that lie on the route, which takes no search."""
    return tuple(_met(route.trip.planner, _route_hops(route)))


def route_secrets(route: Route) -> tuple[str, ...]:
    trip, planner = route.trip, route.trip.planner
    if not _has_any(planner):
        return ()
    found = list(secrets_met(route))
    if trip.journey.goal and not trip.journey.midway and (other := _otherwise(planner, trip.start)):
        rival = quick_route(
            other, trip.journey, trip.may_dash, route.risk, feet_first=trip.feet_first
        )
        if rival and rival.squares != route.squares:
            gain = rival.summary * ((rival.turns, rival.feet) < (route.turns, route.feet))
            found += _passed_up(planner, _route_hops(route), _route_hops(rival), gain)
    return tuple(found)


def mishap_secrets(route: Route, policy: "Policy") -> tuple[str, ...]:
    """The traps and hidden enemies that it meets off the route, once a roll has failed."""
    planner = route.trip.planner
    if planner.secret_doors or not _has_any(planner):
        return ()
    map, span, on_route = planner.map, route.trip.creature.span, _route_hops(route)
    ends = dict.fromkeys(
        (
            policy.square(branch.then),
            branch.piece.kind is not Kind.FLY or bool(branch.result.failed),
        )
        for position in range(len(policy.worth))
        for branch in policy.branches(position)
        if not branch.landing.lost
    )
    hops = [_Hop(at, at, span, lands, False) for at, lands in ends if at != route.trip.start]
    found, met = [], set(_traps(map, on_route))
    if traps := _some(each for each in _traps(map, hops) if each not in met):
        found.append(f"After a failed roll it may meet {traps}")
    near = set(_lurkers(planner, {map.cell(hop.end) for hop in on_route}))
    lurking = _lurkers(planner, {map.cell(hop.end) for hop in hops})
    if lurkers := _some(each for each in lurking if each not in near):
        found.append(f"After a failed roll it may come within reach of {lurkers}")
    return tuple(f"{line}, unawares. The figures leave that out." for line in found)


def path_secrets(path: Path) -> tuple[str, ...]:
    trip, planner = path.trip, path.trip.planner
    if not _has_any(planner):
        return ()
    found = list(_met(planner, _path_hops(path)))
    if (other := _otherwise(planner, trip.start)) and (rival := shortest_path(other, trip.journey)):
        gain = f"{figure(rival.feet)} ft" * (rival.feet < path.feet)
        found += _passed_up(planner, _path_hops(path), _path_hops(rival), gain)
    return tuple(found)


def reach_secrets(reach: Reach) -> tuple[str, ...]:
    planner, cells = reach.trips[0].planner, reach.reached.cell
    if not _has_any(planner):
        return ()
    otherwise = [
        reach_from(other, trip.start, reach.turns, trip.may_dash, reach.risk).reached.cell
        if (other := _otherwise(trip.planner, trip.start))
        else cells
        for trip in reach.trips
    ]
    return tuple(_among(planner, cells, np.unique(np.concatenate(otherwise))))


def cost_secrets(planner: Planner, start: Square) -> tuple[str, ...]:
    if not _has_any(planner):
        return ()
    costs, other = costs_from(planner, start), _otherwise(planner, start)
    cells = np.flatnonzero(np.isfinite(costs))
    if other is None:
        return tuple(_among(planner, cells, cells))
    rival = costs_from(other, start)
    return tuple(_among(planner, cells, np.flatnonzero(np.isfinite(rival) & (rival <= costs))))


def unknown_way(planner: Planner, journey: Journey, dash: bool) -> str:
    """The secrets that would get it there, if it knew of them. Empty if none would."""
    other = None if planner.secret_doors else _otherwise(planner, journey.start)
    route = other and quick_route(other, journey, dash, 1)
    return _some(_ways(planner.map, _route_hops(route))) if route else ""


def called(terrain: Terrain, where: str) -> str:
    """As in "the pit trap at C1 (2d6 damage)", or "the bookcase at C1 (a secret door)"."""
    facts = [
        "a secret door" * (is_hidden(terrain.door) and not says_secret(terrain.name)),
        f"{terrain.damage} damage" * bool(terrain.damage),
        f"{terrain.depth} ft deep" * terrain.is_pit,
        f"slippery DC {terrain.slippery}" * (terrain.slippery is not None),
        "solid" * (terrain.surface is Surface.WALL),
    ]
    told = ", ".join(filter(None, facts))
    return f"the {terrain.name} at {where}{f' ({told})' * bool(told)}"


def _has_any(planner: Planner) -> bool:
    map = planner.map
    return bool(
        planner.unseen
        or as_it_seems(map) is not map
        or any(is_trapped_door(each) for each in map.legend)
    )


def _otherwise(planner: Planner, start: Square) -> Planner | None:
    """The same creature, knowing what it does not or not what it does, if it could start so."""
    other = planner.otherwise
    return other if other.known is not planner.known and other.fits(start) else None


def _route_hops(route: Route) -> list[_Hop]:
    ground = route.trip.planner.known
    return [
        _Hop(
            step.start,
            step.end,
            step.span,
            step.arrives
            and step.altitude <= ground.height_at(step.end)
            and (step.kind is not Kind.FLY or step is route.steps[-1]),
            step.kind is Kind.LINK,
        )
        for step in route.steps
        if step.start != step.end
    ]


def _path_hops(path: Path) -> list[_Hop]:
    def apart(start: Square, end: Square) -> bool:
        return (
            start.floor != end.floor or max(abs(a - b) for a, b in zip(start, end, strict=True)) > 1
        )

    squares, span = path.map.squares_at(path.cells), path.trip.creature.span
    return [_Hop(*ends, span, True, apart(*ends)) for ends in pairwise(squares)]


def _met(planner: Planner, hops: Sequence[_Hop]) -> Iterator[str]:
    map = planner.map
    if planner.secret_doors:
        if used := _some([*_ways(map, hops), *_traps(map, hops)]):
            yield f"It knows the secrets, and goes by {used}."
    elif traps := _some(_traps(map, hops)):
        yield f"It walks onto {traps}, unawares. The figures leave that out."
    if lurkers := _some(_lurkers(planner, {map.cell(hop.end) for hop in hops})):
        yield f"It comes within reach of {lurkers}, unawares. The figures leave that out."


def _passed_up(
    planner: Planner, hops: Sequence[_Hop], rival: Sequence[_Hop], gain: str
) -> Iterator[str]:
    """What the way would have been, were its knowledge otherwise."""
    map = planner.map
    if planner.secret_doors:
        met = set(_traps(map, hops))
        if traps := _some(each for each in _traps(map, rival) if each not in met):
            yield f"It knows the secrets, and keeps clear of {traps}."
    elif gain and (ways := _some(_ways(map, rival))):
        yield f"It does not know of {ways}, which would make it {gain}."


def _among(planner: Planner, cells: Ints, otherwise: Ints) -> Iterator[str]:
    """For the cells that it can get to, and those that it could if its knowledge were otherwise."""
    map = planner.map
    if planner.secret_doors:
        if owed := len(np.setdiff1d(cells, otherwise)):
            yield f"It knows the secrets, and owes {counted(owed, 'square')} to them."
        return
    hidden = np.intersect1d(cells, np.flatnonzero(map.layer(guise)))
    hops = [_Hop(square, square, 1, True, False) for square in map.squares_at(hidden)]
    if traps := _some(_traps(map, hops)):
        yield f"It could walk onto {traps}, unawares."
    if lurkers := _some(_lurkers(planner, set(cells.tolist()) if planner.unseen else set())):
        yield f"It could come within reach of {lurkers}, unawares."


def _ways(map: Map, hops: Sequence[_Hop]) -> Iterator[str]:
    """The secret doors, passages and links on the way."""
    links = {(link.start, link.end): link for link in map.links if link.secret}
    links |= {(link.end, link.start): link for link in links.values() if not link.one_way}
    doors = [_secret_doors(floor) for floor in map.floors]
    for hop in hops:
        if hop.by_link and (link := links.get((hop.start, hop.end))):
            kind = " (a secret link)" * (not says_secret(link.name))
            yield f"the {link.name} from {map.name(hop.start)}{kind}"
        elif not hop.by_link:
            ends = (np.array([(at.column, at.row)]) + 0.5 for at in (hop.start, hop.end))
            if walled_off(doors[hop.end.floor], *ends)[0]:
                yield f"the secret door between {map.name(hop.start)} and {map.name(hop.end)}"
        for square in _covered(map, hop):
            terrain = map.terrain_at(square)
            onward = terrain == map.terrain_at(hop.start) and hop is not hops[0] and hop.span == 1
            if guise(terrain) and _is_a_way(map, square) and not onward:  # a bridge is told once
                yield called(terrain, map.name(square))


def _traps(map: Map, hops: Sequence[_Hop]) -> Iterator[str]:
    """The secret squares on the way that seem fit to walk on."""
    chutes = {link.start: link for link in map.links if link.secret and says_trap(link.name)}
    for hop in hops:
        for square in _covered(map, hop):
            terrain = map.terrain_at(square)
            if guise(terrain) and (hop.lands or terrain.blocks) and not _is_a_way(map, square):
                yield called(terrain, map.name(square))
            if is_trapped_door(terrain):
                yield called(terrain, map.name(square))
            if hop.lands and square in chutes:
                yield f"the {chutes[square].name} at {map.name(square)}"


def _is_a_way(map: Map, square: Square) -> bool:
    kind, seems = guise(map.terrain_at(square)), as_it_seems(map).terrain_at(square)
    return kind is Guise.WALL or (kind is Guise.OBSTACLE and seems.surface is not Surface.GROUND)


def _lurkers(planner: Planner, cells: set[int]) -> Iterator[str]:
    for other in planner.unseen:
        layout, map = (planner if planner.air else planner.anywhere).graph.layout, planner.map
        nodes = [
            *layout.within(
                MeleeRange(layout.map, other, other.reach, planner.rules.creatures.reach_diagonals)
            ),
            *layout.overlapping(other),
        ]
        if cells.intersection(layout.cell_of(np.array(nodes, np.intp)).tolist()):
            yield f"{other.name} (hidden at {map.name(other.squares[0])})"


def _covered(map: Map, hop: _Hop) -> Iterator[Square]:
    (row, column, floor), (rows, columns) = hop.end, map.shape
    across = range(column, min(column + hop.span, columns))
    return (Square(*at, floor) for at in product(range(row, min(row + hop.span, rows)), across))


def _secret_doors(floor: Floor) -> Floor:
    doors = tuple(Wall(wall.points) for wall in floor.walls if is_hidden(wall.door))
    return Floor(floor.name, floor.terrain, floor.heights, doors)


def _some(things: Iterable[str]) -> str:
    return few(dict.fromkeys(things), _MOST_NAMED)
