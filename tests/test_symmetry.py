"""Turning or mirroring a map changes no cost."""

from dataclasses import replace
from itertools import count

import pytest

from gridsim import Pathfinder
from tests.brute.compare import costs_by_name, or_none, route_figures, trip
from tests.brute.scenes import name, random_scene, span_of
from tests.brute.solver import Solver


def moved(scene, picture, square, sides):
    """The scene with its pictures, its blocks of squares and its walls' sides rearranged."""
    span = span_of(scene.creature.get("size"))
    return replace(
        scene,
        terrain=picture(scene.terrain),
        heights=picture(scene.heights),
        loft=scene.loft and picture(scene.loft),
        walls=[(square(at, 1), sides.get(side, side), more) for at, side, more in scene.walls],
        links=[(square(a, span), square(b, span), more) for a, b, more in scene.links],
        others=[(square(at, span_of(size)), size, more) for at, size, more in scene.others],
        start=square(scene.start, span),
        goal=scene.goal if isinstance(scene.goal, str) else square(scene.goal, span),
        via=[square(at, span) for at in scene.via],
    )


def mirrored(scene):
    columns = len(scene.terrain[0])
    return moved(
        scene,
        lambda rows: [row[::-1] for row in rows],
        lambda at, span: (at[0], columns - span - at[1], at[2]),
        {"east": "west", "west": "east"},
    )


def transposed(scene):
    return moved(
        scene,
        lambda rows: [list(column) for column in zip(*rows, strict=True)],
        lambda at, span: (at[1], at[0], at[2]),
        {"east": "south", "south": "east", "west": "north", "north": "west"},
    )


def answers(scene):
    finder = scene.build(Pathfinder)
    path = or_none(finder.path, **trip(scene))
    return (
        route_figures(or_none(finder.route, **trip(scene), **scene.query)),
        path and round(path.feet, 6),
        sorted(costs_by_name(finder, name(scene.start)).values()),
    )


def at_full_size(scene):
    """A squeezed creature is named by a smaller block, which mirrors to another square."""
    board = scene.build(Solver).board
    spots = [board.spot_at(at) for at in (scene.start, scene.goal, *scene.via) if at != "Other 0"]
    ends = [board.spot_at(at) for link in scene.links for at in link[:2]]
    return all(spot and spot.span == board.me.span for spot in spots + ends)


@pytest.mark.parametrize("first_seed", range(30_000, 31_100, 100))
def test_turning_and_mirroring_change_nothing(first_seed):
    scene = next(filter(at_full_size, map(random_scene, count(first_seed))))
    expected = answers(scene)
    # Mirroring and transposing by turns visits the other seven ways that a map can lie.
    for change in (mirrored, transposed) * 3 + (mirrored,):
        scene = change(scene)
        assert answers(scene) == expected, str(scene)
