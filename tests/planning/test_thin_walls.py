"""Moving and reaching past each kind of thin wall."""

import pytest

from gridsim import Creature, NoRoute, Pathfinder, parse_map
from gridsim.world.melee import MeleeRange, height_of
from gridsim.world.players import for_players
from tests.planning.drawn import finder

NO_CLIMBING = "\n[map]\ncliff: impossible"


def feet(walls, start="A1", goal="D1", terrain="....", levels=None, **how):
    try:
        found = finder(terrain, levels, f"[walls]\n{walls}", **how)
        return found.route(start, goal, risk=1).feet
    except NoRoute:
        return None


@pytest.mark.parametrize(
    ("items", "how", "east", "west"),
    [
        ("window", {}, None, None),
        ("curtain", {}, 15, 15),
        ("one way", {}, 15, None),
        ("door, one way", {}, 15, None),
        ("height 5" + NO_CLIMBING, {"creature": {"no_hands": True}}, 20, 20),
        ("fence, gate", {}, 15, 15),
        ("fence, gate", {"creature": {"no_hands": True}}, 20, 20),
        ("height 10", {}, 70, 70),
        ("height 10, one way", {}, 15, 70),
        ("height 11", {"rules": "5e-2014"}, 70, 70),
        ("height 10", {"creature": {"climb_speed": 30}}, 30, 30),
        ("height 10", {"creature": {"no_hands": True}}, None, None),
        ("height 10, climb 5" + NO_CLIMBING, {}, 70, 70),
        ("height 10" + NO_CLIMBING, {"creature": {"fly_speed": 30}}, 20, 20),
        ("window", {"creature": {"fly_speed": 30}}, None, None),
    ],
)
def test_crossing_each_way(items, how, east, west):
    walls = f"B1: east, {items}"
    assert (feet(walls, **how), feet(walls, "D1", "A1", **how)) == (east, west)


def test_a_wall_rises_from_the_higher_ground():
    assert feet("B1: east, height 10", levels="0022", rules="5e-2014") == 5 + 40 + 20 + 5


def test_a_wall_that_meets_the_floor_above_is_not_climbed():
    loft = "\n[terrain loft]\n....\n[floors]\nloft: "
    assert feet("B1: east, height 10" + loft + "10") is None
    assert feet("B1: east, height 10" + loft + "15") == 70


def test_catching_the_top_and_dropping_from_it():
    walls = "[walls]\nB1: east, height 10" + NO_CLIMBING
    route = finder("....", None, walls, jumps="all", damage=4).route("A1", "C1")
    assert [step.kind for step in route.steps] == ["level", "ledge", "drop"]
    assert (route.squares, route.damage, route.prone) == (["A1", "B1", "C1"], 3.5, True)


def test_a_long_jump_over_a_railing_takes_a_roll():
    route = finder("._.", None, "[walls]\nA1: east, railing").route("A1", "C1", risk=1)
    assert [(check.skill, check.dc) for check in route.checks] == [("Athletics", 10)]
    assert feet("A1: east, height 6", goal="C1", terrain="._.") is None


def test_a_big_creature():
    def large(items, **more):
        creature = {"size": "large", **more}
        return feet(f"B1-B2: east, {items}", goal="C1", terrain=".... ....", creature=creature)

    assert large("one way") == 10
    assert large("fence") == 15
    assert large("height 10") == 60
    assert large("height 10" + NO_CLIMBING, fly_speed=30) == 20


def test_a_big_creature_does_not_spread_back_through_a_one_way_wall():
    how = {"terrain": "...... ##..##", "creature": {"size": "large"}}
    assert feet("C1-C2: east, one way", "A1", "F1", **how) == 45
    assert feet("C1-C2: east, one way", "F1", "A1", **how) is None


def test_a_big_creature_squeezes_through_a_gap_in_a_tall_wall():
    walls, creature = "C1: east, height 10" + NO_CLIMBING, {"size": "large"}
    assert feet(walls, goal="E1", terrain="...... ......", creature=creature) == 25


@pytest.mark.parametrize(
    ("items", "one", "other", "reaches"),
    [
        ("curtain", "", "", True),
        ("height 5", "", "", True),
        ("window", "", "", False),
        ("one way", "", "", False),
        ("height 8", "", "", False),
        ("height 8", "", "size large", False),
        ("height 8", "altitude 5, fly 30", "size large", True),
        ("height 10", "altitude 10, fly 30", "size large", True),
        ("height 11", "altitude 10, fly 30", "size large", False),
    ],
)
def test_reach_is_mutual(items, one, other, reaches):
    creatures = f"[creatures]\nPip: at A1, speed 30, {one}\nOdo: at B1, speed 30, {other}"
    map = parse_map(f"[terrain]\n...\n...\n[walls]\nA1-A2: east, {items}\n{creatures}")
    for attacker, target in (map.creatures, map.creatures[::-1]):
        there = map.cell(target.at), height_of(map, target), target.span
        assert MeleeRange(map, attacker, 5, "flat").holds(*there) == reaches


def test_the_top_of_a_wall_is_a_node_of_its_own():
    graph = finder("..", None, "[walls]\nA1: east, height 10").to_networkx()
    assert list(graph["A1"]) == ["A1 (on top of a wall)"]
    assert graph["A1 (on top of a wall)"]["B1"]["feet"] == 30


def shown(walls, row="...."):
    terrain = f"[terrain]\n....\n{row}\n....\n[creatures]\nPip: at A1, side party"
    return for_players(parse_map(f"{terrain}\n[walls]\n{walls}"))


@pytest.mark.parametrize("kind", ["fence", "palisade", "bars", "window"])
def test_a_secret_door_leaves_no_seam(kind):
    wall = f"B1-B3: east, {kind}\nA1-A3: east, one way\nA1: south, one way"
    assert shown(f"{wall}\nB2: east, secret door") == shown(wall)
    assert Pathfinder(shown(wall)).path("A1", "B1").feet == 5


@pytest.mark.parametrize(
    ("other", "is_shown"),
    [
        ("window", True),
        ("curtain", True),
        ("one way east", True),
        ("one way west", False),
        ("door, one way west", False),
        ("fence", True),
        ("palisade", False),
        ("wall", False),
    ],
)
def test_a_secret_room_with_another_opening(other, is_shown):
    map = shown(f"B1-B3: east\nB1: east, secret door\nB3: east, {other}", "..w.")
    assert (map.terrain_at(map.locate("C2")).name == "shallow water") == is_shown


@pytest.mark.parametrize(
    ("items", "extra", "rolls"),
    [
        ("door", 0, False),
        ("door locked", 0, True),
        ("fence", 5, False),
        ("fence, door locked", 5, False),
    ],
)
def test_spreading_out_of_a_squeeze_pays_for_the_wall_that_it_crosses(items, extra, rolls):
    def route(walls):
        hall = parse_map(f"[terrain]\n###....\n###....\n.......\n###....\n[walls]\n{walls}")
        ogre = Pathfinder(hall, Creature(size="large", speed=60))
        return ogre.route("A3", "F2", risk=1)

    past, bare = route(f"D1-D4: east, {items}"), route("")
    assert (past.feet, past.rolls) == (bare.feet + extra, rolls)
    assert any(step.kind == "door" for step in past.steps) == items.startswith("door")
