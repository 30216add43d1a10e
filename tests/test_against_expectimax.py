"""`plan` and `odds` give the plain expectimax solver's answers on random obstacle courses."""

from itertools import islice

import pytest

from gridsim import Pathfinder
from tests.brute.compare import disagreement, is_fair, or_none
from tests.brute.expectimax.compare import QUESTIONS, best_play, is_plain, journey, plain_routes
from tests.brute.expectimax.courses import EXTRAS, OBSTACLES, RULES_WITH, course
from tests.brute.scenes import RULE_SETS, random_scene
from tests.brute.solver import Solver

ROLLS = [(roll, rules) for roll in OBSTACLES for rules in RULES_WITH.get(roll, RULE_SETS)]


def fair(first_seed, features=None, rules=None, draw=course):
    """Fair scenes, from so few seeds that a search among them ends."""
    drawn = (draw(seed, features, rules) for seed in range(first_seed, first_seed + 200))
    return filter(is_fair, drawn)


def events(scene):
    """What the dice can do to a creature that plays the scene as well as it can be played."""
    return best_play(scene).events


def assert_agreement(scenes, wanted, questions=QUESTIONS):
    scenes = list(islice(scenes, wanted))
    assert len(scenes) == wanted
    for scene in scenes:
        assert disagreement(scene, questions) is None, str(scene)


@pytest.mark.parametrize(("roll", "rules"), ROLLS)
def test_each_roll_where_best_play_meets_it(roll, rules):
    scenes = fair(200 * ROLLS.index((roll, rules)), [roll], rules)
    assert_agreement((scene for scene in scenes if roll in events(scene)), 2)


@pytest.mark.parametrize("rules", RULES_WITH["edge"])
def test_critical_successes_that_go_further(rules):
    scenes = fair(10_000, ["swim", "balance"], rules)
    assert_agreement((scene for scene in scenes if "critical" in events(scene)), 2)


@pytest.mark.parametrize("feature", EXTRAS)
def test_each_feature_where_a_roll_can_fail(feature):
    obstacles = ["force"] if feature == "flight" else ["balance", "climb"]  # a door stops a flier
    scenes = fair(20_000 + 200 * EXTRAS.index(feature), [*obstacles, feature])
    assert_agreement(filter(events, scenes), 2)


@pytest.mark.parametrize(
    ("kind", "rules"), [("teleport", "house"), ("teleport", "pf2e"), ("disengage", "5e-2014")]
)
def test_plans_that_roll_and_teleport_or_disengage(kind, rules):
    def uses_it(scene):
        plan = or_none(scene.build(Pathfinder).plan, **journey(scene), **scene.aim)
        return plan and plan.fallbacks and any(step.kind == kind for step in plan.route.steps)

    assert_agreement(filter(uses_it, fair(25_000, ["swim", "force", kind], rules)), 2)


@pytest.mark.parametrize("rules", ["house", "pf2e"])
def test_a_creature_as_the_goal(rules):
    scenes = fair(30_000, ["swim", "force", "creatures"], rules)
    assert_agreement((each for each in scenes if each.goal == "Other 0" and events(each)), 2)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_courses_mixed_at_random(rules):
    assert_agreement(fair(40_000 + 200 * RULE_SETS.index(rules), rules=rules), 6)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_with_no_rolls_the_plan_is_the_route(rules):
    features = ["rough", "thin walls", "diagonals", "creatures"]
    scenes = fair(50_000 + 200 * RULE_SETS.index(rules), features, rules, random_scene)
    plain = (scene for scene in scenes if is_plain(scene, scene.build(Solver)))
    assert_agreement(plain, 6, [plain_routes])


@pytest.mark.parametrize("rules", ["house", "pf2e"])
def test_falls_from_a_tall_wall(rules):
    def climbs_one(scene):
        plan = or_none(scene.build(Pathfinder).plan, **journey(scene), **scene.aim)
        return plan and any(step.move.wall and step.checks for step in plan.route.steps)

    assert_agreement(filter(climbs_one, fair(60_000, ["swim", "kinds of wall"], rules)), 2)
