"""Slippery ground, and the spells that do more than cost feet or hurt."""

import pytest

from gridsim import Creature, NoRoute, Pathfinder, compare, load_map, parse_map, with_area


def finder(picture, area, rules="house", jumps="none", **numbers):
    map = with_area(parse_map(picture), area)
    return Pathfinder(map, Creature(**numbers), rules=rules, jumps=jumps, damage=200)


@pytest.mark.parametrize(
    ("rules", "called", "chance"),
    [("5e-2014", "Dexterity save DC 11", 0.6), ("pf2e", "Reflex save DC 11", 0.85)],
)
def test_one_save_covers_a_stretch(rules, called, chance):
    slick = finder(".....", "polish: B1-D1, slippery 11", rules, dexterity=14, reflex=7)
    route = slick.route("A1", "E1", risk=1)
    assert (route.feet, route.chance) == (20, chance)
    assert str(route).count(called) == 1


def test_a_slip_leaves_it_prone_in_the_square_with_the_rest_of_its_feet():
    slick = finder(".....", "grease: C1, slippery 11", "5e-2014")
    route = slick.route("A1", "E1", risk=1)
    # After 15 ft and a slip, two squares of crawling are 5 ft too many.
    assert slick.odds(route).arrived_by == slick.plan("A1", "E1").arrived_by == (0.5, 1)
    assert slick.plan("A1", "E1").fallbacks[0].happens == "fall prone at C1"
    assert slick.simulate(route, runs=4000, seed=1).arrived_by[0] == pytest.approx(0.5, abs=0.03)


def test_no_one_saves_who_jumps_flies_or_crawls():
    with pytest.raises(NoRoute):
        finder("....", "grease: C1").route("A1", "D1")
    assert finder("....", "grease: C1", jumps="gaps").route("A1", "D1").feet == 15
    assert finder("....", "grease: C1", fly_speed=30).route("A1", "D1").feet == 15
    assert finder("....", "grease: C1", "5e-2014", prone=True).route("A1", "D1").feet == 35


def test_the_legend_takes_slippery_too():
    map = parse_map("[terrain]\n.i.\n[legend]\ni: ice, slippery DC 10")
    route = Pathfinder(map, jumps="none").route("A1", "C1", risk=1)
    assert (route.feet, route.chance, parse_map(map.to_text())) == (15, 0.55, map)


@pytest.mark.parametrize("numbers", [{}, {"ignores_difficult": True}])
def test_plant_growth_takes_four_feet_a_foot(numbers):
    assert finder("...", "plant growth: B1", **numbers).path("A1", "C1").feet == 25


def test_a_fire_is_jumped_but_a_wall_of_fire_is_not():
    def damage(name):
        map = with_area(parse_map("....."), f"{name}: D1")
        return Pathfinder(map).route("A1", "E1", damage=30).damage

    assert (damage("fire"), damage("wall of fire")) == (0, 22.5)


@pytest.mark.parametrize(
    ("area", "arrives"),
    [
        ("mud: B1", True),
        ("fog cloud: B1", False),
        ("darkness: E1", False),
        ("wall of force: B1", True),
    ],
)
def test_a_teleport_needs_sight(area, arrives):
    blinker = finder("..._.", area, teleport=30, speed=0)
    if arrives:
        assert blinker.route("A1", "E1").turns == 1
    else:
        with pytest.raises(NoRoute):
            blinker.route("A1", "E1")


def test_a_comparison_names_the_areas_tried():
    ravine = load_map("ravine")
    both = compare(ravine, with_area(ravine, "web: radius 20 at M8"), only="contact", rolls=False)
    assert both.labels == ("as it is", "with web") and both.changes
