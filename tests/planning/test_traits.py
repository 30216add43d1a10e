"""Disengage, teleports and the other traits, on small drawn maps."""

from math import inf, sqrt

import pytest
from pytest import approx

from gridsim import LimitError, NoRoute, SquareError
from tests.planning.drawn import finder

HALL = "." * 16


def beside_a_foe(items="", **ruling):
    more = f"[creatures]\nFoe: at A1, side foes\nMe: at B1, side party{items}"
    return finder(HALL, more=more, creature="Me", avoid_attacks=True, **ruling)


def kinds(route):
    return [step.kind for step in route.steps if step.kind != "level"]


@pytest.mark.parametrize(
    ("items", "dash", "furthest"),
    [
        ("", True, "H1"),  # the action goes on Disengage
        (", bonus disengage", False, "H1"),
        (", bonus disengage", True, "N1"),
        (", bonus dash", False, "N1"),
        (", bonus dash, bonus disengage", True, "N1"),  # there is one bonus action
        (", teleport 30", False, "N1"),
        (", teleport 30, bonus dash", False, "N1"),
    ],
)
def test_a_turn_has_one_action_and_one_bonus_action(items, dash, furthest):
    assert list(beside_a_foe(items).reach("Me", dash=dash))[-1] == furthest


def test_it_disengages_only_when_it_must():
    more = "[creatures]\nMe: at A2, side a\nFoe: at C1, side b"
    scene = finder("..... ..... ..:..", more=more, creature="Me", avoid_attacks=True)
    assert (scene.route("Me", "E2").feet, kinds(scene.route("Me", "E2"))) == (25, [])
    assert "Disengage (action)" in str(beside_a_foe().route("Me", "F1"))


def test_a_teleport_saves_a_turn_or_a_roll_but_never_only_feet():
    mira = {"teleport": 30}
    assert kinds(finder(HALL, creature=mira).route("A1", "G1", prefer="feet")) == []
    assert kinds(finder(HALL, creature=mira).route("A1", "M1")) == ["teleport"]
    rapids = finder(".r.", more="[legend]\nr: rapids, swim 11", creature=mira, jumps="none")
    assert (kinds(rapids.route("A1", "C1", risk=1)), rapids.plan("A1", "C1").fallbacks) == (
        ["teleport"],
        (),
    )


def test_a_journey_has_one_teleport_even_through_waypoints():
    gaps = finder(".____.____.", creature={"teleport": 30})
    assert gaps.route("A1", "F1").feet == 0
    for via in ((), "F1"):
        with pytest.raises(NoRoute):
            gaps.route("A1", "K1", via=via)


def test_best_play_keeps_its_teleport_for_a_failed_roll():
    # The pit is too wide to teleport over, but not too deep to teleport out of.
    jumper = {"strength": 13, "teleport": 10}
    pit = finder(
        "...___.",
        more="[legend]\n_: pit, like _, depth 5, cliff impossible, damage 1",
        creature=jumper,
    )
    assert "teleport to G1" in str(pit.plan("A1", "G1")).splitlines()[2]


@pytest.mark.parametrize(
    ("levels", "more"),
    [(None, "[walls]\nline: 2 0, 2 1"), ("00400", ""), ("00009", "")],
    ids=["a thin wall", "a ridge", "too high"],
)
def test_a_teleport_needs_sight_and_range(levels, more):
    more += "\n[map]\ncliff: impossible"
    with pytest.raises(NoRoute):
        finder(".....", levels, more, creature={"teleport": 30}).route("A1", "E1")


def test_in_pathfinder_a_teleport_is_two_actions():
    assert finder(".____.", creature={"teleport": 30}, rules="pf2e").route("A1", "F1").actions == 2


def test_distance_takes_a_teleport_only_where_there_is_no_other_way():
    scene = finder("...____..", creature={"teleport": 25})
    assert scene.costs("A1").tolist() == [[0, 5, 10, inf, inf, inf, inf, 10, 15]]
    assert scene.path("A1", "I1").squares == ["A1", "B1", "C1", "H1", "I1"]
    assert [scene.path("A1", goal).note for goal in ("C1", "I1")] == [
        "",
        "It must teleport on the way.",
    ]


def test_too_many_teleports_are_refused():
    with pytest.raises(LimitError, match="shorter teleport"):
        finder(" ".join(["." * 100] * 100), creature={"teleport": 200}).route("A1", "B1")


def test_no_hands_stops_at_doors_and_cliffs():
    for scene in ((".+.",), ("...", "022")):
        with pytest.raises(NoRoute, match="no hands"):
            finder(*scene, creature={"no_hands": True}).route("A1", "C1")
    assert finder("...", "022", creature={"no_hands": True, "climb_speed": 20}).route("A1", "C1")


@pytest.mark.parametrize(("rules", "feet"), [("house", 15), ("5e-2024", 30)])
def test_dragging_halves_the_ground_covered(rules, feet):
    reach = finder(HALL, creature={"dragging": True}, rules=rules).reach("A1")
    assert (list(reach)[-1], reach["D1"].feet) == ("D1", feet)


def test_one_in_the_air_is_walked_under_and_starts_there():
    more = "[creatures]\nMe: at A1, side a\nBat: at B1, side b, fly speed 30, speed 0, altitude 20"
    scene = finder("...", more=more)
    assert (scene.route("Me", "B1").feet, scene.route("Me", "C1").opportunity_attacks) == (5, ())
    assert (scene.route("Bat", "C1").feet, scene.route("Bat", "Me").feet) == (20, 15)
    with pytest.raises(SquareError, match="needs a fly speed"):
        finder("..", creature={"altitude": 10}).route("A1", "B1")


def test_flight_on_a_slant_is_a_diagonal():
    rise = finder(".. ..", "00 01", creature={"fly_speed": 30, "speed": 0}, diagonals="exact")
    assert rise.path("A1", "B2").feet == approx(5 * sqrt(3))


def test_a_swarm_shares_a_square_and_bites_from_it():
    more = "[creatures]\nRats: at A1, side a, swarm, reach 0\nMe: at C1, side b"
    assert finder("...", more=more).route("Rats", "Me").squares[-1] == "C1"


@pytest.mark.parametrize(("more", "attacks"), [("", 1), (", reacted", 0)])
def test_leaving_a_swarm_provokes_though_it_has_no_reach(more, attacks):
    rats = f"[creatures]\nRats: at B1, side a, swarm, reach 0{more}\nMe: at A1, side b"
    assert len(finder("...", more=rats).route("Me", "C1").opportunity_attacks) == attacks
    assert finder("... ...", more=rats).route("Me", "C1").opportunity_attacks == ()


def test_a_bystander_is_passed_as_an_ally_is():
    more = "[creatures]\nCook: at B1, neutral\nMe: at A1, side b"
    route = finder("....", more=more).route("Me", "D1")
    assert (route.feet, route.opportunity_attacks) == (20, ())


def test_flyby_provokes_nothing_on_the_wing():
    more = "[creatures]\nFoe: at A1, side a\nOwl: at B1, side b, fly speed 60, flyby"
    assert finder(HALL, more=more).route("Owl", "F1").opportunity_attacks == ()


def test_spider_climb_needs_no_roll():
    assert finder("..", "02", "[map]\ncliff: 15", creature={"spider_climb": True}).route("A1", "B1")


def test_a_standing_leap_needs_no_run_up():
    frog = {"long_jump": 10, "standing_leap": True, "strength": 1}
    assert finder(".__.", creature=frog).route("A1", "D1").feet == 15


def test_aggressive_dashes_only_at_an_enemy():
    more = "[creatures]\nOrc: at A1, side a, aggressive, speed 30\nMe: at N1, side b"
    scene = finder(HALL, more=more)
    assert (scene.route("Orc", "Me").turns, scene.route("Orc", "M1").turns) == (1, 2)


def test_in_pathfinder_a_door_provokes_and_is_told_by_name():
    more = "[creatures]\nFoe: at A1, side a, reaction\nMe: at B1, side b"
    route = finder("..+", more=more, rules="pf2e").route("Me", "C1")
    assert (route.steps[0].kind, route.steps[0].provokes) == ("door", ("Foe",))
    assert "Foe gets a Reactive Strike" in str(route)


def test_in_pathfinder_a_turn_does_not_end_on_an_ally():
    more = "[creatures]\nMe: at A1, side a, speed 25\nPal: at F1, side a"
    assert "F1" not in finder(HALL, more=more, rules="pf2e").reach("Me")
    assert finder(HALL, more=more, rules="pf2e", actions=1).route("Me", "K1").turns == 3


@pytest.mark.parametrize(
    ("terrain", "levels", "loft", "more"),
    [("..", None, "._", "15\n[walls]\nA1@loft: east"), ("..", "11", "..", "10")],
    ids=["a wall on the loft's edge", "a floor with a crawlway beneath"],
)
def test_a_teleport_does_not_see_through(terrain, levels, loft, more):
    more = f"[terrain loft]\n{loft}\n[floors]\nloft: {more}"
    with pytest.raises(NoRoute):
        finder(terrain, levels, more, creature={"teleport": 30}).route("A1@loft", "B1")


def test_a_teleport_sees_into_a_crawlway_but_not_through_its_walls():
    more = "[terrain loft]\n...\n[floors]\nloft: 5"
    walled, gapped = (finder(row, more=more, creature={"teleport": 30}) for row in (".#.", "._."))
    assert gapped.route("A1", "C1", prefer="feet").feet == 0
    with pytest.raises(NoRoute):
        walled.route("A1", "C1")


def test_distance_neither_stands_nor_opens_a_door_under_a_reactive_strike():
    def scene(terrain, foe, me):
        more = f"[creatures]\nFoe: side foes, reaction, {foe}\nMe: side party, {me}"
        return finder(terrain, more=more, creature="Me", rules="pf2e", avoid_attacks=True)

    assert scene("..+.", "at A1", "at B1").costs("Me")[0, 2] == inf
    assert scene("....", "at A1", "at B1, prone").costs("Me")[0, 2] == inf
    assert scene("....", "at A1", "at B1").costs("Me")[0, 3] == 10


def test_a_wall_under_the_edge_of_a_roof_does_not_hide_the_roof():
    more = "[terrain roof]\n___.\n[floors]\nroof: 10\n[walls]\nC1: east"
    house = finder("....", more=more, creature={"teleport": 30})
    assert house.route("A1", "D1@roof", prefer="feet").feet == 0
    assert house.route("D1@roof", "A1", prefer="feet").feet == 0


def test_a_big_creature_forces_the_harder_of_two_doors():
    doors = "[legend]\na: door, force 9\nb: door, force 15"
    route = finder("..a.. ..b..", more=doors, creature={"size": "large"}).route("A1", "D1", risk=1)
    assert {check.dc for check in route.checks} == {15}
