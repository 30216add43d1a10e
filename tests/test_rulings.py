"""Each number in docs/rulings.md, on a map small enough to check by eye."""

import networkx
import pytest
from msgspec.structs import replace

from gridsim import Creature, GridsimError, NoRoute, Pathfinder, load_rules, parse_map
from gridsim.world.squares import square_name

FINDER = ("rules", "diagonals", "jumps", "actions", "damage", "avoid_attacks", "secret_doors")
QUERY = ("dash", "risk", "prefer", "via")
OPEN = "..... ..... ..... ..... ....."


def go(picture, heights="", more="", start="A1", to=None, **choices):
    """The route across a map whose rows are parted by spaces, by default to its last square."""
    rows = picture.split()
    text = "\n".join(["[terrain]", *rows, more])
    if heights:
        text += "\n[elevation]\n" + heights.replace("/", "\n")
    finder = {key: choices.pop(key) for key in FINDER if key in choices}
    query = {key: choices.pop(key) for key in QUERY if key in choices}
    goal = to or square_name(len(rows) - 1, len(rows[0]) - 1)
    try:
        return Pathfinder(parse_map(text), Creature(**choices), **finder).route(
            start, goal, **query
        )
    except NoRoute:
        return None


def legend(items):
    return f"[legend]\nx: odd patch, {items}"


def other(items):
    return f"[creatures]\nOther: {items}"


def dcs(route):
    return [check.dc for check in route.checks]


@pytest.mark.parametrize(
    ("items", "rise", "house", "fifth", "pathfinder"),
    [
        ("like .", 0, 5, 5, 5),
        ("like .", 1, 5, 5, 5),
        ("like .", 2, 10, 10, 10),
        ("like .", 5, 10, 10, 10),
        ("like .", -1, 5, 5, 5),
        ("like .", -2, 10, 10, 5),
        ("like .", 6, 30, 20, 10),
        ("like .", -11, 45, 30, 15),
        ("difficult", 0, 10, 10, 10),
        ("difficult", 5, 15, 10, 10),
        ("difficult", -5, 15, 10, 10),
        ("difficult", 10, 35, 25, 10),
        ("difficult greater", 0, 10, 10, 15),
        ("difficult greater", 5, 15, 10, 15),
        ("like ^", 5, 15, 10, 5),
        ("like ^, difficult", 0, 20, 15, 5),
        ("like ~", -5, 10, 10, 5),
        ("like ~, difficult", 0, 15, 15, 10),
    ],
)
def test_the_price_of_a_step(items, rise, house, fifth, pathfinder):
    feet = {"house": house, "5e-2014": fifth, "5e-2024": fifth}
    feet |= {"pf2e": pathfinder, "pf2e-legacy": pathfinder}
    found = {
        rules: go(".x", f"0 {rise}", legend(items), rules=rules, risk=1).feet for rules in feet
    }
    assert found == feet


@pytest.mark.parametrize(
    ("picture", "choices", "feet"),
    [
        (".~", {"load": 50}, 10),
        (".~", {"load": 51}, 15),
        (".~", {"encumbered": True}, 15),
        (".~", {"load": 51, "rules": "5e-2014"}, 10),
        (".~", {"swim_speed": 30}, 5),
        (".^", {"climb_speed": 30}, 5),
        (".:", {"fly_speed": 30}, 5),
        (".:", {"ignores_difficult": True}, 5),
        (".^", {"prone": True, "speed": 40}, 30),
        (".^", {"prone": True, "rules": "5e-2014"}, 15),
        ("....", {"prone": True, "speed": 25, "dash": True}, 12 + 15),
        ("......", {"prone": True, "swim_speed": 40, "dash": True}, 20 + 25),
        (OPEN, {"diagonals": "flat"}, 20),
        (OPEN, {"diagonals": "alternating"}, 30),
        (OPEN, {"diagonals": "exact"}, 20 * 2**0.5),
        (OPEN, {"diagonals": "none"}, 40),
        (".+ ..", {}, 10),
        ("._ _.", {}, 5),
    ],
)
def test_feet(picture, choices, feet):
    assert go(picture, **choices).feet == pytest.approx(feet)


@pytest.mark.parametrize(
    ("name", "picture", "heights", "choices", "feet"),
    [
        ("pf2e", ".~ ~x", "", {}, 15),  # a Balance
        ("pf2e", ".~ ~V", "", {}, 5),  # nothing slows a Climb
        ("5e-2024", "..# ... #..", "", {"size": "large", "to": "B2"}, 15),  # a squeeze
        ("5e-2014", "... ... ..~", "0 0 0/0 0 5/0 5 5", {"size": "large", "to": "B2"}, 15),
        ("house", ".. .:", "5 5/5 0", {"speed": 10}, 10),  # rushed
    ],
)
def test_a_diagonal_is_difficult_whatever_makes_it_so(name, picture, heights, choices, feet):
    rules = load_rules(name)
    steps = replace(rules.steps, diagonals="alternating", difficult_diagonals="fixed")
    more = legend("balance 8") + "\nV: thorns, like ^, difficult"
    route = go(
        picture, heights, more, rules=replace(rules, steps=steps), risk=1, prefer="feet", **choices
    )
    assert (len(route.steps), route.feet) == (1, feet)


def test_a_big_swimmer_pays_for_a_beam_that_it_also_enters():
    more = legend("balance 8")
    assert go("..x ..~", more=more, to="B1", size="large", rules="pf2e", risk=1).feet == 10


def test_the_slope_setting():
    assert go("..", "0 3", "[map]\nslope: 4").feet == 5


def test_high_ground_bars_a_corner():
    assert go(".. ..", "0 5/0 0").feet == 5
    assert go(".. ..", "0 6/0 0").feet == 10


def test_a_cliff_is_not_climbed_on_a_diagonal():
    assert go("._ _.", "0 0/0 10") is None


def test_a_rush_is_dc_4_a_square():
    route = go("....", "15 10 5 0", speed=15, risk=1)
    assert (route.feet, dcs(route)) == (15, [12])


def test_a_route_exactly_at_the_risk_limit_is_accepted():
    more = "[legend]\nx: plank, balance 7\ny: beam, balance 5"
    assert go(".xy", more=more, risk=0.44).chance == pytest.approx(0.7 * 0.8)
    assert go(".xy", more=more, risk=0.43) is None


@pytest.mark.parametrize(
    ("rules", "ladder"), [("house", [10, 15, 20, 25, 30]), ("pf2e", [10, 15, 20, 30, 40])]
)
def test_ranks(rules, ladder):
    ranks = ("untrained", "trained", "expert", "master", "legendary")
    routes = [
        go(".x", more=legend(f"balance {rank}"), rules=rules, acrobatics=25, risk=1)
        for rank in ranks
    ]
    assert [dcs(route) for route in routes] == [[dc] for dc in ladder]


def test_a_stretch_is_rolled_again_each_turn():
    assert dcs(go(".xxxx", more=legend("balance 5"), speed=10, risk=1)) == [5, 5]


def test_doors_in_a_turn():
    assert go(".+.+.").turns == 1
    assert go(".+.+.+.").turns == 2
    assert go(".+.+.....", bonus_dash=True).turns == 1


@pytest.mark.parametrize("rules", ["house", "pf2e"])
@pytest.mark.parametrize(("state", "dc"), [("stuck", 15), ("locked", 20)])
def test_forcing_a_door(rules, state, dc):
    assert dcs(go(".x.", more=legend(f"door {state}"), rules=rules, risk=1)) == [dc]


def test_forcing_leaves_the_free_door():
    assert go(".x+.", more=legend("door stuck"), risk=1).turns == 1


def test_a_secret_door_can_be_a_wall():
    assert go(".x.", more=legend("door secret"), secret_doors=True).feet == 10
    assert go(".x.", more=legend("door secret"), secret_doors=False) is None


def test_a_turn_may_end_in_a_link():
    route = go(".#.", more="[links]\ntunnel: from A1, to C1, feet 62")
    assert (route.turns, route.feet) == (3, 62)


def test_damage_adds_up_over_the_route():
    choices = {"more": legend("damage 1d6"), "jumps": "none"}
    assert go(".xx.", damage=7, **choices).damage == 7
    assert go(".xx.", damage=6, **choices) is None


def test_a_flier_rises_5_ft_a_move():
    assert go("..", "0 20", fly_speed=30).feet == 20


@pytest.mark.parametrize(("size", "span"), [("large", 2), ("huge", 3), ("gargantuan", 4)])
def test_a_creature_squeezes_through_one_size_less(size, span):
    def corridor(width):
        rows = ["." * span + ("." if row < width else "#") + "." * span for row in range(span)]
        return go(" ".join(rows), to=square_name(0, span + 1), size=size, dash=True)

    assert corridor(span).feet == 5 * (span + 1)
    assert corridor(span - 1).feet > 5 * (span + 1)
    assert corridor(span - 2) is None


@pytest.mark.parametrize(
    ("rules", "feet"), [("house", 15), ("5e-2014", 15), ("5e-2024", 10), ("pf2e", 10)]
)
def test_squeezing_into_difficult_terrain(rules, feet):
    assert go("..: ..#", to="C1", size="large", rules=rules).feet == feet


@pytest.mark.parametrize(
    ("rules", "mover", "items", "feet"),
    [
        ("house", "medium", "side us", 15),
        ("house", "medium", "side them, size small", None),
        ("house", "medium", "side them, size tiny", 15),
        ("5e-2014", "medium", "side us", 15),
        ("5e-2024", "medium", "side them, size tiny", 10),
        ("pf2e", "medium", "side us", 10),
        ("pf2e", "medium", "side them, size tiny", 10),
        ("pf2e-legacy", "medium", "side them, size tiny", None),
    ],
)
def test_passing_a_creature(rules, mover, items, feet):
    route = go("...", more=other(f"at B1, {items}"), side="us", size=mover, rules=rules)
    assert (route and route.feet) == feet


def test_pathfinder_passes_a_creature_three_sizes_apart():
    more = other("at B1, side them, size large")
    assert go(".... ....", more=more, side="us", size="tiny", rules="pf2e").feet == 15
    assert go(".... ....", more=more, side="us", size="small", rules="pf2e") is None


@pytest.mark.parametrize(("reach", "feet"), [(5, 15), (10, 10)])
def test_a_creature_as_the_goal(reach, feet):
    assert (
        go(".....", more=other("at E1, side them"), to="Other", side="us", reach=reach).feet == feet
    )


def test_leaving_reach_provokes():
    choices = {"more": other("at C2, side them"), "to": "E1", "side": "us"}
    assert go("..... ##.##", **choices).opportunity_attacks == ("Other",)
    careful = go("..... ##.##", avoid_attacks=True, **choices)
    assert (careful.opportunity_attacks, [s.kind for s in careful.steps].count("disengage")) == (
        (),
        1,
    )


@pytest.mark.parametrize(
    ("strength", "expected"), [(15, []), (14, [10]), (13, [15]), (12, [20]), (11, None)]
)
def test_stretching_a_long_jump(strength, expected):
    route = go("...___.", strength=strength, risk=1)
    assert (route and dcs(route)) == expected


def test_a_standing_jump_is_halved_and_then_stretched():
    assert dcs(go(".__.", strength=20)) == []
    assert dcs(go(".__.", strength=16, risk=1)) == [15]


def test_fifth_edition_has_no_stretching():
    assert go("...___.", strength=14, risk=1, rules="5e-2014") is None


def test_a_run_up_is_two_steps():
    assert go("..__.") is None


def test_tricky_jumps_and_landings_are_dc_10():
    landing = go("._x", more=legend("tricky"), risk=1)
    jump = go(".x.", more=legend("like _, tricky"), risk=1)
    assert [(check.skill.lower(), check.dc) for check in landing.checks] == [("acrobatics", 10)]
    assert [(check.skill.lower(), check.dc) for check in jump.checks] == [("athletics", 10)]


@pytest.mark.parametrize(
    ("ledge", "choices", "feet"),
    [(12, {}, 10 + 5 + 15), (13, {}, 10 + 45), (15, {"strength": 16, "dash": True}, 10 + 10 + 15)],
)
def test_catching_a_ledge(ledge, choices, feet):
    assert go("....", f"0 0 0 {ledge}", jumps="all", **choices).feet == feet


@pytest.mark.parametrize(
    ("rules", "symbol", "drop", "damage"),
    [
        ("house", ".", 9, 0),
        ("house", ".", 29, 7),
        ("house", ".", 300, 70),
        ("5e-2024", "~", 20, 7),
        ("pf2e", ".", 15, 7),
        ("pf2e", ".", 2000, 750),
        ("pf2e", "~", 30, 10),
        ("pf2e", "~", 15, 0),
        ("pf2e", "x", 40, 10),
    ],
)
def test_a_drop(rules, symbol, drop, damage):
    more = legend("like ~, depth 50")
    route = go(f".{symbol}", f"{drop} 0", more, rules=rules, damage=1000, prefer="feet")
    assert (route.feet, route.damage, route.prone) == (5, damage, damage > 0)


def test_no_fall_without_leave_to_take_damage():
    assert go("..", "9 0").feet == 30


@pytest.mark.parametrize(
    ("rules", "speed", "climb", "swim", "calm"),
    [
        ("pf2e-legacy", 15, 5, 5, 5),
        ("pf2e", 15, 5, 10, 15),
        ("pf2e-legacy", 20, 5, 10, 10),
        ("pf2e", 35, 5, 10, 15),
        ("pf2e-legacy", 40, 10, 15, 15),
        ("pf2e", 55, 10, 15, 20),
        ("pf2e-legacy", 60, 15, 20, 20),
        ("pf2e", 65, 15, 20, 25),
    ],
)
def test_how_far_a_climb_or_swim_goes(rules, speed, climb, swim, calm):
    for symbol, feet in (("^", climb), ("x", swim), ("~", calm)):
        choices = {"more": legend("like ~, swim 10"), "rules": rules, "speed": speed, "risk": 1}
        choices["jumps"] = "none"
        assert go("." + symbol * (feet // 5), **choices).actions == 1
        assert go("." + symbol * (feet // 5 + 1), **choices).actions == 2


@pytest.mark.parametrize(
    ("picture", "choices", "turns", "actions"),
    [
        ("." * 16, {"speed": 25}, 1, 3),
        ("." * 17, {"speed": 25}, 2, 4),
        ("." * 16, {"speed": 25, "actions": 2}, 2, 3),
        (".....", {"speed": 25, "encumbered": True}, 1, 2),
        ("...", {"speed": 10, "encumbered": True}, 1, 2),
        ("..", {"prone": True}, 1, 1),
        (".:", {"prone": True}, 1, 2),
        ("....", {"prone": True}, 1, 2),
        ("..+.", {}, 1, 3),
        ("..~.", {}, 1, 3),
        (".^^^^", {"climb_speed": 20}, 1, 1),
        ("._.", {"speed": 15}, 1, 1),
    ],
)
def test_actions(picture, choices, turns, actions):
    route = go(picture, rules="pf2e", **choices)
    assert (route.turns, route.actions) == (turns, actions)


def test_pathfinder_has_no_dash():
    with pytest.raises(GridsimError, match="actions"):
        go("..", rules="pf2e", dash=True)


def test_no_leap_below_speed_15():
    assert go("._.", rules="pf2e", speed=10) is None


@pytest.mark.parametrize(
    ("athletics", "chance"), [(-6, 0.05), (-14, 0.05), (-15, None), (14, 0.95), (24, 1)]
)
def test_natural_ones_and_twenties(athletics, chance):
    route = go(".^", rules="pf2e", athletics=athletics, risk=1)
    assert (route and route.chance) == chance


def test_a_remaster_long_jump_needs_its_distance_as_the_total():
    assert go("...__.", rules="pf2e", speed=25, athletics=7, risk=1).chance == 0.65
    assert go("...___.", rules="pf2e", speed=25, athletics=7, risk=1).chance == 0.4
    assert go("...___.", rules="pf2e", speed=15, athletics=7, risk=1) is None


def test_forcing_is_harder_without_a_crowbar():
    choices = {"more": legend("door stuck"), "rules": "pf2e", "risk": 1}
    assert (go(".x", **choices).chance, go(".x", crowbar=True, **choices).chance) == (0.2, 0.3)


def test_balance_is_difficult_terrain():
    assert go(".xx", more=legend("balance 10"), rules="pf2e", risk=1).feet == 20


def test_tumbling_through():
    route = go("...", more=other("at B1, side them, reflex 4"), side="us", rules="pf2e", risk=1)
    assert (route.actions, route.feet, dcs(route)) == (1, 15, [14])


def test_a_step_provokes_nothing():
    choices = {"start": "B1", "side": "us", "rules": "pf2e", "avoid_attacks": True}
    assert go(".....", more=other("at A1, side them, reaction"), **choices).actions == 2
    assert go(".....", more=other("at A1, side them"), **choices).actions == 1


def test_flying_up_is_difficult_and_straight_down_is_half():
    assert go("..", "0 10", rules="pf2e", fly_speed=30).feet == 20
    shaft = "[terrain upper]\n._.\n[elevation upper]\n20 0 5"
    assert go("...", more=shaft, start="A1@upper", rules="pf2e", fly_speed=30).feet == 17.5


def test_a_step_gets_away_from_two_enemies_at_once():
    more = other("at A1, side them, reaction") + "\nThird: at A2, side them, reaction"
    choices = {"start": "B1", "side": "us", "rules": "pf2e", "avoid_attacks": True}
    assert go(".... ....", more=more, **choices).actions == 2


def test_no_path_steps_into_difficult_terrain():
    map = parse_map("[terrain]\n..:\n" + other("at A1, side them, reaction"))
    finder = Pathfinder(map, Creature(side="us"), rules="pf2e", avoid_attacks=True)
    with pytest.raises(NoRoute):
        finder.path("B1", "C1")


def test_a_big_creature_tumbles_through_one_enemy_at_a_time():
    more = other("at C1, side them") + "\nThird: at C2, side them"
    choices = {"side": "us", "size": "large", "rules": "pf2e", "risk": 1, "speed": 60}
    assert go("..... .....", more=more, to="D1", **choices) is None


def test_a_link_does_not_slip_past_an_enemy():
    more = other("at C1, side them, reflex 4") + "\n[links]\ntunnel: from A1, to C1"
    assert dcs(go(".#..", more=more, side="us", rules="pf2e", risk=1)) == [14]


def test_a_speed_for_it_spares_the_roll_on_a_link_and_on_landing():
    ladder = "[links]\nladder: from A1, to C1, feet 20, climb 15"
    assert go(".#.", more=ladder, rules="pf2e", climb_speed=20).actions == 1
    assert go("._x", more=legend("like ~, swim 15"), rules="pf2e", swim_speed=20).actions == 1


def test_a_flier_clears_a_big_creature_from_its_highest_square():
    more = other("at B1, side them, size large")
    route = go(".... ....", "0 0 0 0/0 0 5 0", more, side="us", fly_speed=60)
    assert max(step.altitude for step in route.steps) == 5 + 10


def test_a_flier_dives_under_the_edge_of_a_floor():
    more = "[terrain loft]\n_.\n[floors]\nloft: 10"
    route = go("..", "10 0", more, fly_speed=30)
    assert [(step.square, step.altitude) for step in route.steps] == [("B1", 5), ("B1", 0)]


def test_a_flier_does_not_rise_through_a_ceiling():
    more = "[terrain loft]\n...\n[floors]\nloft: 10"
    assert go("...", more=more, to="C1@loft", fly_speed=30) is None


def test_a_flier_may_rise_by_less_than_5_ft():
    text = "[terrain]\n....\n....\n....\n[heights]\nD1: 13\n" + other("at D1, side them")
    finder = Pathfinder(parse_map(text), Creature(side="us", fly_speed=10), avoid_attacks=True)
    feet = networkx.single_source_dijkstra_path_length(finder.to_networkx(), "A3")
    assert feet["D1 (at 18 ft)"] == 20


def test_a_hop_from_the_ground_on_to_an_upper_floor():
    more = "[terrain loft]\n_~.\n[floors]\nloft: 10"
    assert go("...", "10 5 0", more, to="C1@loft", jumps="all").feet == 10


def test_forcing_a_second_door_in_a_turn_is_at_minus_5():
    route = go(".xx", more=legend("door stuck"), rules="pf2e", athletics=6, actions=4, risk=1)
    assert route.chance == pytest.approx(0.5 * 0.25)


@pytest.mark.parametrize(
    ("items", "choices", "gait"),
    [
        ("damage 2d6", {}, "jump"),
        ("like ~, swim 10", {}, "jump"),
        ("like ~", {"speed": 15}, "swim"),
        ("like ~, swim 10", {"rules": "pf2e", "swim_speed": 5}, "swim"),
    ],
)
def test_hazards_and_water_that_takes_a_roll_are_jumped(items, choices, gait):
    assert go(".x.", more=legend(items), **choices).steps[0].gait == gait
