"""The engine gives the brute-force solver's answers on random scenes."""

from itertools import count, islice

import pytest

from tests.brute.compare import disagreement, is_fair
from tests.brute.scenes import FEATURES, RULE_SETS, random_scene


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
