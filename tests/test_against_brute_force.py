"""The engine gives the brute-force solver's answers on random scenes."""

import re
from dataclasses import replace
from itertools import count, islice

import pytest

from gridsim import Pathfinder
from tests.brute.compare import disagreement, is_fair, or_none, paths, route_figures, trip
from tests.brute.scenes import FEATURES, RULE_SETS, Scene, random_scene
from tests.brute.solver import Solver


def assert_agreement(first_seed, scenes, features=None, rules=None):
    drawn = (random_scene(seed, features, rules) for seed in count(first_seed))
    for scene in islice(filter(is_fair, drawn), scenes):
        assert disagreement(scene) is None, str(scene)


@pytest.mark.parametrize("feature", FEATURES)
def test_each_feature_on_uneven_ground(feature):
    assert_agreement(100 * FEATURES.index(feature), 2, (feature, "heights", "rough"))


@pytest.mark.parametrize("rules", RULE_SETS)
def test_features_mixed_at_random(rules):
    assert_agreement(10_000 + 100 * RULE_SETS.index(rules), 6, rules=rules)


def test_a_large_prone_swimmer_among_other_creatures():
    assert_agreement(20_000, 6, ("sizes", "prone", "speeds", "water", "creatures"))


def test_opportunity_attacks_in_fog():
    assert_agreement(0, 6, ("fog", "heights", "gaps"), "house")


def best_route(scene):
    return or_none(scene.build(Pathfinder).route, **trip(scene), **scene.query)


def assert_agreement_where(happens, features, rules):
    """Compare on the first two scenes of which something is true."""
    drawn = (random_scene(seed, features, rules) for seed in range(30_000, 30_600))
    scenes = list(islice(filter(happens, filter(is_fair, drawn)), 2))
    assert len(scenes) == 2
    for scene in scenes:
        assert disagreement(scene) is None, str(scene)


@pytest.mark.parametrize(
    ("kinds", "features", "rules"),
    [
        ({"disengage"}, ["disengage", "doors"], "house"),
        ({"teleport"}, ["teleport", "heights", "thin walls"], "5e-2014"),
        ({"teleport"}, ["teleport", "gaps", "diagonals"], "pf2e"),
        ({"teleport", "disengage"}, ["teleport", "disengage", "rough"], "5e-2024"),
    ],
)
def test_routes_that_teleport_or_disengage(kinds, features, rules):
    def happens(scene):
        route = best_route(scene)
        return route and kinds <= {step.kind for step in route.steps}

    assert_agreement_where(happens, features, rules)


@pytest.mark.parametrize(
    ("features", "rules"),
    [
        (["heights", "hazards"], "house"),
        (["creatures", "checks"], "pf2e"),
        (["floors"], "5e-2014"),
        (["sizes"], "5e-2024"),
    ],
)
def test_routes_over_a_tall_wall(features, rules):
    def happens(scene):
        route = best_route(scene)
        return route and any(step.move.wall for step in route.steps)

    assert_agreement_where(happens, ["kinds of wall", *features], rules)


def without(key, scene):
    """The scene with a key taken from the mover, the question and the other creatures."""
    creature, finder = (
        {k: v for k, v in each.items() if k != key} for each in (scene.creature, scene.finder)
    )
    others = [(at, size, re.sub(f", {key}[^,]*", "", more)) for at, size, more in scene.others]
    return replace(scene, creature=creature, finder=finder, others=others)


@pytest.mark.parametrize(
    ("key", "features", "rules"),
    [
        ("bonus_disengage", ["disengage", "rough"], "house"),
        ("no_hands", ["traits", "doors", "heights"], "house"),
        ("dragging", ["traits", "gaps"], "house"),
        ("dragging", ["traits", "heights", "links"], "5e-2024"),
        ("spider_climb", ["traits", "heights"], "pf2e"),
        ("flyby", ["flight", "disengage"], "house"),
        ("long_jump", ["leaps"], "house"),
        ("high_jump", ["leaps", "heights"], "house"),
        ("standing_leap", ["leaps"], "5e-2014"),
        ("aggressive", ["aggressive", "rough"], "house"),
        ("swarm", ["sharing"], "house"),
        ("incapacitated", ["sharing"], "5e-2024"),
        ("altitude", ["altitude"], "house"),
        ("difficult_diagonals", ["difficult diagonals"], "house"),
    ],
)
def test_each_key_where_it_changes_the_route(key, features, rules):
    def matters(scene):
        plain = without(key, scene)
        if plain == scene or not is_fair(plain):
            return False
        return route_figures(best_route(scene)) != route_figures(best_route(plain))

    assert_agreement_where(matters, features, rules)


def test_a_big_flier_clears_a_creature_by_that_creatures_own_height():
    scene = Scene(
        terrain=[".......", "...r..."],
        heights=[[0, 0, 0, 0, 5, 0, 0], [0, 13, 0, 13, 0, 0, 7]],
        loft=["____b__", "__.____"],
        others=[((1, 4, 0), "small", ", side them")],
        creature={"fly_speed": 10, "side": "us", "size": "large"},
        goal=(0, 5, 0),
        via=[(0, 4, 0)],  # over the enemy, where it cannot land
    )
    assert paths(scene, scene.build(Pathfinder), scene.build(Solver)) == (35, 35)
