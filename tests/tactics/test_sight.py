"""The one rule of sight."""

from itertools import combinations

import pytest

from gridsim.world.sight import sees
from gridsim.world.spaces import space_of
from tests.brute.seeing import View
from tests.tactics.fields import body, field


@pytest.mark.parametrize("seed", range(25))
def test_sight_is_mutual_and_agrees_with_a_plain_solver(seed):
    map = field(seed)
    view = View(map)
    for one, other in combinations(map.creatures, 2):
        here, there = space_of(map, one), space_of(map, other)
        expected = view.sees(body(map, one), body(map, other))
        assert sees(map, here, there)[0] == sees(map, there, here)[0] == expected, (one, other)
