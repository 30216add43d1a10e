"""Each key of a rules file changes the answer that it says it does, to a figure worked by hand."""

import pytest

from gridsim import Creature, NoRoute, Pathfinder, calc, cover, parse_map, travel
from gridsim.rules.sets.keys import KEYS
from gridsim.world.squares import square_name


def routed(field, picture, heights="", more="", **numbers):
    """A figure of the route from the top left square to the bottom right, or None for no route."""
    rows = picture.split()
    elevation = "[elevation]\n" + heights.replace("/", "\n") if heights else ""
    map = "\n".join(["[terrain]", *rows, elevation, more])
    risk, damage = numbers.pop("risk", 1), numbers.pop("damage", 0)
    avoid = numbers.pop("avoid", False)

    def ask(rules):
        creature = Creature(side="us", **numbers)
        finder = Pathfinder(parse_map(map), creature, rules=rules, avoid_attacks=avoid)
        goal = square_name(len(rows) - 1, len(rows[0]) - 1)
        try:
            return getattr(finder.route("A1", goal, risk=risk, damage=damage), field)
        except NoRoute:
            return None

    return ask


def feet(*question, **numbers):
    return routed("feet", *question, **numbers)


def attacks(*question, **numbers):
    return lambda rules: len(routed("opportunity_attacks", *question, **numbers)(rules))


def chance(*question, **numbers):
    return routed("chance", *question, **numbers)


def worked(function, field, *arguments, **numbers):
    return lambda rules: getattr(function(*arguments, rules=rules, **numbers), field)


def other(items):
    return f"[creatures]\nOther: at B1, {items}"


def covered(field, middle, target="E2"):
    """From one end of a lane to the other, past a pillar or a creature."""
    terrain, creature = ("#", "") if middle == "pillar" else (".", "Other: at C2")
    map = parse_map(f"[terrain]\n.....\n..{terrain}..\n.....\n[creatures]\n{creature}")
    return lambda rules: getattr(cover(map, "A2", target, rules=rules), field)


def fall(*arguments, **numbers):
    return worked(calc.fall, "damage", *arguments, **numbers)


def held(**numbers):
    return worked(calc.grab_edge, "damage", **numbers)


CAVE = "[terrain roof]\n__.\n[floors]\nroof: 10"
SLOPE = ".....", "20 15 10 5 0"
DROP = "..", "20 0", "[map]\ncliff: impossible"
GREATER = "[legend]\ng: bog, difficult greater"
PASSING = "... ...", "", "[creatures]\nOther: at A2, side them"
FOG = "\n[legend]\nF: fog"
GATE = "[legend]\nD: gate, door "
SQUARE = ".... .... .... ....", ""
FAR_REACH = "[creatures]\nOther: at A2, side them, reach 15"  # D4 is two diagonals and one more
ROPE = "[legend]\n^: rope, climb 11"

# The key, its new value, the question, and the answer before and after.
HOUSE = [
    ("cover.lines", '"centre"', covered("bonus", "pillar", "E1"), 0, 2),
    ("cover.sizes_larger", 1, covered("bonus", "creature"), 2, 1),
    ("cover.names", ["a", "b", "c", "d", "e"], covered("cover", "creature"), "half", "c"),
    ("cover.bonuses", [1, 3, 5], covered("bonus", "creature"), 2, 3),
    ("turn.actions", 2, routed("turns", "." * 13), 2, 1),
    ("turn.stand_share", 0.2, feet("." * 6, prone=True), 40, 31),
    ("turn.prone_effects", '"5e"', lambda rules: len(calc.prone(rules=rules).notes), 4, 3),
    ("steps.diagonals", '"alternating"', feet("... ... ..."), 10, 15),
    ("turn.stand_speed", '"walking"', worked(calc.prone, "stand_feet", fly_speed=60), 30, 15),
    ("load.dragging_share", 0.2, routed("turns", "." * 7, dragging=True), 2, 6),
    ("load.dragging_extra", 5, feet("...", dragging=True), 10, 20),
    ("creatures.tiny_shares", '"always"', feet("..", "", other("side them, tiny")), None, 10),
    (
        "creatures.incapacitated_is_passable",
        "true",
        feet("...", "", other("side them, incapacitated")),
        None,
        15,
    ),
    ("creatures.reach_diagonals", '"alternating"', attacks(*SQUARE, FAR_REACH), 0, 1),
    ("jumps.hazards", "false", feet(".F.", "", "[legend]\nF: fire"), 10, None),
    ("steps.slope", 4, feet("..", "0 3"), 10, 5),
    ("steps.level", 6, feet("..."), 10, 12),
    ("steps.uphill", 20, feet("..", "0 5"), 10, 20),
    ("steps.downhill", 20, feet("..", "5 0", risk=0), 10, 20),
    ("steps.climb", 10, feet(".^.", "0 0 10"), 45, 30),
    ("steps.swim", 20, feet(".~"), 10, 20),
    ("steps.swim_encumbered", 20, feet(".~", load=51), 15, 20),
    ("steps.own_speed", 7, feet(".~", swim_speed=30), 5, 7),
    ("steps.difficult", 10, feet(".:"), 10, 15),
    ("steps.greater_difficult", 10, feet(".g", "", GREATER), 10, 15),
    ("steps.squeeze", 10, feet("..", size="large"), 10, 15),
    ("steps.also_difficult", '["uphill"]', feet("..", "0 5"), 10, 15),
    ("steps.crawl_times", 3, feet("..", prone=True), 10, 15),
    ("steps.crawl_extra", 2, feet("..", prone=True), 10, 12),
    ("steps.diagonal_cliffs", "true", feet(".. ..", "0 10/10 10"), 35, 30),
    ("rush.allowed", "false", routed("turns", *SLOPE), 1, 2),
    ("rush.feet", 6, chance(*SLOPE), 0.65, 0.45),
    ("rush.dc_per_square", 2, chance(*SLOPE), 0.65, 0.85),
    ("rush.partly", "false", chance(*SLOPE), 0.65, 0.25),
    ("load.encumbered_over", 10, feet(".~", load=60), 15, 10),
    ("load.encumbered_slows", 10, routed("turns", "." * 7, load=60), 1, 2),
    ("load.heavy_slows", 20, routed("turns", "." * 7, load=101), 1, 3),
    ("creatures.sizes_apart", 1, feet("...", "", other("side them, size small")), None, 15),
    ("creatures.passing_is_difficult", "false", feet("...", "", other("size tiny")), 15, 10),
    ("creatures.tiny_is_free", "true", feet("...", "", other("side us, size tiny")), 15, 10),
    ("creatures.tumble_through", "true", chance("...", "", other("side them")), None, 0.55),
    (
        "creatures.provoked_by",
        '"moving in reach"',
        attacks(".. ..", *PASSING[1:]),
        0,
        1,
    ),
    ("creatures.needs_reaction", "true", attacks(*PASSING), 1, 0),
    ("creatures.needs_sight", "false", attacks("... F..", "", PASSING[2] + FOG), 0, 1),
    ("checks.degrees", "true", chance(".D", "", GATE + "stuck", athletics=20), 1, 0.95),
    ("checks.ranks", [1, 11, 20, 25, 30], chance(".^", "", ROPE.replace("11", "rope")), 0.3, 0.5),
    ("checks.climb", 11, chance(".^"), 1, 0.5),
    ("checks.cliff", '"impossible"', feet("..", "0 10"), 30, None),
    ("checks.swim", '"trained"', chance(".~"), 1, 0.3),
    ("checks.stuck_door", 11, chance(".D", "", GATE + "stuck"), 0.3, 0.5),
    ("checks.locked_door", 11, chance(".D", "", GATE + "locked"), 0.05, 0.5),
    ("checks.no_crowbar", -2, chance(".D", "", GATE + "stuck"), 0.3, 0.2),
    ("checks.own_speed_rolls", "false", chance(".^", "", ROPE, climb_speed=30), 0.5, 1),
    ("checks.fall_margin", 1, worked(calc.climb, "fall_chance", 20, dc=11), 0.375, 0.5),
    ("jumps.over", '"none"', feet("._."), 10, None),
    ("jumps.run_up", 5, feet("..__."), None, 20),
    ("jumps.standing_share", 1, feet(".__."), None, 15),
    ("jumps.high_base", 5, worked(calc.jump, "high"), 3, 5),
    ("jumps.arm_reach", 1, worked(calc.jump, "reach"), 12, 9),
    ("jumps.stretch_dcs", [11], chance("...___.", strength=14), 0.55, 0.5),
    ("jumps.tricky_dc", 16, chance("._:"), 0.55, 0.25),
    ("falling.feet_per_die", 5, routed("damage", *DROP, damage=99), 7, 14),
    ("falling.die", 10, routed("damage", *DROP, damage=99), 7, 11),
    ("falling.most_dice", 1, routed("damage", *DROP, damage=99), 7, 3.5),
    ("falling.safe", 20, routed("damage", *DROP, damage=99), 7, 0),
    ("falling.soft", 10, routed("damage", ".~", *DROP[1:], damage=99), 7, 3.5),
    ("falling.diving", 20, fall(30, soft=20, diving=True), 10.5, 3.5),
    ("falling.water_dc", 11, fall(10, soft=10), 3.5, 2.5),
    ("edge.allowed", "true", worked(calc.grab_edge, "chance", 11), 0, 0.5),
    ("shove.resisted_by", '"fortitude"', worked(calc.shove, "chance"), 0.475, 0.55),
    ("shove.sizes_larger", 2, worked(calc.shove, "chance", None, Creature(size="huge")), 0, 0.475),
    ("shove.feet", 10, lambda rules: calc.shove(rules=rules).outcomes[0].feet, 5, 10),
    ("travel.dc", 15, worked(travel, "dc", "party"), 12, 15),
]
PATHFINDER = [
    ("steps.fly_down", 5, feet("...", "40 0 0", CAVE, fly_speed=60), 27.5, 45),
    ("falling.share", 1, fall(30), 15, 30),
    ("falling.most_damage", 12, fall(30), 15, 12),
    ("edge.acrobatics", "false", worked(calc.grab_edge, "chance", 20, acrobatics=9), 0.5, 0.05),
    (
        "edge.shorter",
        30,
        held(
            dc=0,
            fallen=30,
        ),
        2,
        0,
    ),
    ("edge.critical_shorter", 20, held(dc=0, fallen=30, reflex=20), 0.25, 5),
    ("edge.damage", 20, held(dc=99, fallen=20), 9.5, 19),
    ("edge.damage_per_feet", 10, held(dc=99, fallen=20), 9.5, 19),
    ("shove.critical_feet", 15, lambda rules: calc.shove(rules=rules).outcomes[0].feet, 10, 15),
    ("actions.step", 0, feet(".. ..", "", PASSING[2] + ", reaction", avoid=True), 5, None),
    ("steps.difficult_diagonals", '"doubled"', feet(".:: ::: :::"), 25, 30),
    ("actions.least_speed", 35, worked(calc.prone, "crawls"), 15, 0),
    ("actions.crawl", 10, worked(calc.prone, "crawls"), 15, 30),
    ("actions.climb", [[5, 10, 15]], routed("actions", ".^^"), 2, 1),
    ("actions.swim", [[5, 5, 5]], routed("actions", ".~~~"), 1, 3),
    ("actions.calm_water", '"success"', routed("actions", ".~~~"), 1, 2),
    ("actions.leap", [[5, 20]], feet(".___."), None, 20),
    ("actions.long_jump_dc", 25, chance("...___.", athletics=10), 0.55, 0.3),
    ("actions.leap_up", [4, 5], worked(calc.jump, "actions", ledge=4), 2, 1),
    ("actions.high_jump_dc", 11, worked(calc.jump, "chance", ledge=5), 0, 0.5),
    ("actions.high_jump", [8, 5], worked(calc.jump, "chance", ledge=8, athletics=19), 0.05, 0.5),
    ("actions.high_jump_critical", [[9, 5]], worked(calc.jump, "actions", ledge=9), None, 2),
    ("actions.attack_penalty", 3, worked(calc.shove, "penalty", attack=3), -10, -6),
    (
        "actions.free_hand_penalty",
        1,
        worked(calc.shove, "penalty", attack=2, free_hand=True),
        -4,
        -1,
    ),
    ("actions.jam_penalty", 50, lambda r: bool(calc.force_open(rules=r).expected_actions), 1, 0),
    ("actions.escape_stride", 10, lambda r: calc.escape(5, rules=r).outcomes[0].feet, 5, 10),
]
CASES = [
    *(('extends = "house"', *case) for case in HOUSE),
    *(('extends = "pf2e"', *case) for case in PATHFINDER),
    ('extends = "5e-2024"', "shove.save_base", 10, worked(calc.shove, "dc"), 10, 12),
    ("load.heavy_slows = 20", "load.heavy_over", 20, routed("turns", "." * 7, load=101), 3, 1),
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case[1])
def test_a_key_changes_its_answer(tmp_path, case):
    start, key, value, ask, before, after = case
    (tmp_path / "old.toml").write_text(start)
    (tmp_path / "new.toml").write_text(f"{start}\n{key} = {value}")
    assert [ask(tmp_path / "old.toml"), ask(tmp_path / "new.toml")] == pytest.approx(
        [before, after]
    )


def test_no_key_is_left_out():
    assert {case[1] for case in CASES} == {
        f"{table}.{key}" for table in KEYS for key in KEYS[table]
    }
