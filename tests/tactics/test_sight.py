"""The one rule of sight."""

from itertools import combinations

import numpy as np
import pytest

from gridsim import cover, parse_map
from gridsim.world.creature import SIZES, Creature
from gridsim.world.map import DIAGONALS
from gridsim.world.melee import height_of
from gridsim.world.sight.beams import OPEN, ROOTED, beam
from gridsim.world.sight.lines import has_line, shooters
from gridsim.world.sight.obstacles import LineOf, solids
from gridsim.world.sight.spaces import Spaces, space_of
from gridsim.world.sight.viewshed import scenery_of
from tests.brute.seeing import View
from tests.tactics.fields import body, field, has_room


@pytest.mark.parametrize("seed", range(25))
def test_sight_is_mutual_and_agrees_with_a_plain_solver(seed):
    map = field(seed)
    line = (LineOf.SIGHT, LineOf.EFFECT, LineOf.FIRE)[seed % 3]
    view = View(map, LineOf.SIGHT in line, LineOf.EFFECT in line)
    for one, other in combinations(map.creatures, 2):
        here, there = space_of(map, one), space_of(map, other)
        found = {has_line(map, line, *ends)[0] for ends in ((here, there), (there, here))}
        assert found == {view.sees(body(map, one), body(map, other))}, (one, other)


@pytest.mark.parametrize("seed", [9, 22, 29, 40])
def test_sight_is_mutual_between_all_the_squares_of_two_floors(seed):
    map = field(seed, 7, 8)
    cells = np.flatnonzero(map.standing_room())
    every = Spaces(cells, map.heights.take(cells))
    pairs = np.column_stack(np.triu_indices(len(cells), 1))
    one_way, other = (
        has_line(map, LineOf.FIRE, every, every, pairs=each)
        for each in (pairs, pairs[:, ::-1].copy())
    )
    assert len(map.floors) == 2
    assert one_way.tolist() == other.tolist()


@pytest.mark.parametrize("seed", range(12))
def test_many_lookouts_see_just_what_one_of_them_does(seed):
    map, dice = field(seed, 12, 14, creatures=2), np.random.default_rng(seed)
    within = int(dice.choice([20, 200])), str(dice.choice(DIAGONALS))
    cells = np.flatnonzero(~map.open_air)

    def standing(cells, span):
        every = (Creature(at=at, size=SIZES[span + 1]) for at in map.squares_at(cells))
        fitting = [each for each in every if has_room(map, each)]
        places = [(map.cell(each.at), height_of(map, each)) for each in fitting]
        return Spaces(*np.array(places, int).reshape(-1, 2).T, span, 5 * span + seed % 2)

    first = dice.integers(len(cells) - 30)
    lookouts = standing(dice.choice(cells[first : first + 30], 12), 1 + (seed % 3 == 2))
    targets = standing(cells, 1 + (seed % 5 == 4))
    each = [
        has_line(map, LineOf.FIRE, lookouts.take([n]), targets, within)
        for n in range(len(lookouts.cells))
    ]
    found = shooters(map, lookouts, targets, within)
    assert (found >= 0).tolist() == np.any([np.zeros(len(found)), *each], axis=0).tolist()
    assert all(each[one][target] for target, one in enumerate(found) if one >= 0)


@pytest.mark.parametrize(("middle", "fate"), [("...", OPEN), (".#.", ROOTED)])
def test_a_beam_along_a_diagonal_is_stopped_by_a_square_that_it_halves(middle, fate):
    map = parse_map(f"[terrain]\n...\n{middle}\n...")
    skyline = scenery_of(map, solids(map), big=False).skyline
    assert beam(skyline, (0, 0, 0, 5), (3, 3, 0, 3, 3, 5), (-np.inf, np.inf) * 2)[0] == fate


def test_from_a_doorway_one_sees_both_ways_but_not_through_its_floor():
    map = parse_map("[terrain]\n...\n[terrain up]\n.+.\n[floors]\nup: 10")
    assert cover(map, "B1@up").squares == {
        **dict.fromkeys(["A1", "B1", "C1"], "total"),
        **dict.fromkeys(["A1@up", "C1@up"], "none"),
    }
