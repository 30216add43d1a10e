"""Seeded obstacle courses: scenes small enough to solve, with rolls that are hard to avoid."""

from random import Random

from tests.brute.scenes import (
    RULE_SETS,
    SYMBOLS,
    Scene,
    add_loft,
    populate,
    random_creature,
    random_question,
    random_scene,
    span_of,
    with_needs,
)

GAPS = ("__", "___", "pp", "PPP", "qqq", "uuu", "hhh", "th", "Pt", "T", "U", "UU")
# Ways to call for each roll, from west to east: the symbols, and their heights in fives of feet.
OBSTACLES = {
    "rush": [("....", "3210"), (".:..", "3210"), ("...S", "2100"), (".b..", "3210")],
    "landing": [("._:", "000"), (".pt", "000"), (".ut.", "0000"), (".t", "02")],
    "jump": [
        *((f"...{gap}.", "0" * (4 + len(gap))) for gap in GAPS),
        *[(".......", "3330003"), ("....", "0003")],
    ],
    "climb": [(".c", "03"), ("c.", "30"), (".vv.", "0123"), (".vv.", "3210"), (".vv.", "2222")],
    "swim": [(".rr.", "0000"), (".r~r.", "00000"), (".rc", "002")],
    "balance": [(".bb.", "2222"), (".Bb.", "0000"), (".bB.", "3333"), ("._b.", "0000")],
    "force": [(".S.", "000"), (".LS.", "0000"), (".+L.", "0000")],
    "tumble": [("...", "000"), (".:.", "000")],
    "edge": [("...___.", "0000000"), ("...qqq.", "0000000"), (".bb.", "4444"), (".c", "04")],
    "slip": [
        (".ss.", "0000"),
        (".GGs.", "00000"),
        (".sG.", "3210"),
        (".s", "02"),
        ("._s.", "0000"),
        (".ss__.", "000000"),
    ],
    "dive": [(".~.", "400"), ("c~~.", "3000"), (".r.", "200")],
}
PATHFINDER = ("pf2e", "pf2e-legacy")
# The rule sets that have each roll, where not all do.
RULES_WITH = {
    "rush": ("house",),
    "landing": ("house", "5e-2014", "5e-2024"),
    "tumble": PATHFINDER,
    "edge": PATHFINDER,
    "dive": ("5e-2024",),
}
EXTRAS = ("diagonals", "prone", "speeds", "flight", "sizes", "creatures", "links", "waypoints")
EXTRAS += ("floors", "hazards", "thin walls", "disengage", "teleport", "traits", "leaps")
EXTRAS += ("sharing", "altitude", "aggressive", "slow", "difficult diagonals", "kinds of wall")
TINY = ((1, 7), (2, 4), (3, 3))


def course(seed, features=None, rules=None):
    """A scene with these obstacles and features, or with a random few."""
    dice = Random(seed)
    features = features or [
        *dice.sample(sorted(OBSTACLES), dice.choice((0, 1, 1, 1, 2))),
        *dice.sample(EXTRAS, dice.randint(0, 3)),
    ]
    features = with_needs(features)
    rules = rules or dice.choice(RULES_WITH.get(next(iter(features), ""), RULE_SETS))
    if obstacles := [dice.choice(OBSTACLES[each]) for each in features if each in OBSTACLES]:
        scene = laid_out(dice, obstacles, features, rules)
    else:
        ground = dice.sample(sorted(SYMBOLS), 2)
        scene = random_scene(seed, [*features, *ground, "heights", "checks"], rules, TINY)
    scene.query["risk"] = 1
    scene.aim = {"by": dice.choice((None, None, 1, 2, 3)), "upright": dice.random() < 0.3}
    return scene


def laid_out(dice, obstacles, features, rules):
    """The obstacles one after another, in a lane that may have a second one beside it."""
    creature = random_creature(dice, features)
    creature |= {"reflex": dice.choice((0, 6, 12)), "crowbar": dice.random() < 0.3}
    finder, query = random_question(dice, features, rules)
    finder["jumps"] = dice.choice(("gaps", "all"))
    if "jump" in features or "edge" in features:
        # Just too weak to clear the gaps without a roll, and quick enough for the run-up.
        creature |= {"strength": dice.choice((8, 13)), "speed": dice.choice((25, 30, 30, 40))}
    if "dive" in features:
        finder["damage"] = dice.choice((4, 7, 11))
    symbols, heights = [], []
    for drawn, levels in obstacles:
        base = heights[-1] - 5 * int(levels[0]) if heights else 0
        symbols += drawn[bool(heights) :]
        heights += [base + 5 * int(level) for level in levels[bool(heights) :]]
    span = span_of(creature.get("size"))
    symbols = ["."] * (span - 1) + symbols + ["."] * (span - 1)
    heights = heights[:1] * (span - 1) + heights + heights[-1:] * (span - 1)
    scene = Scene([[*symbols] for _ in range(span)], [[*heights] for _ in range(span)])
    scene.creature, scene.finder, scene.query = creature, finder, query
    if "balance" in features or dice.random() < 0.4:
        beside = dice.choice(("#_", "#pP", "#.~h", "##.:"))
        scene.terrain.append(dice.choices(beside, k=len(symbols)))
        scene.heights.append([dice.choice((min(heights), min(heights) - 10)) for _ in heights])
    if "floors" in features:
        add_loft(dice, scene, "...bv")
    populate(dice, scene, features, span, ends=[(0, 0, 0), (0, len(symbols) - span, 0)])
    if "tumble" in features and not scene.others and span == 1:
        creature["side"] = "us"
        scene.others.append(((0, 1, 0), "medium", f", side them, reflex {dice.choice((0, 5))}"))
        if scene.terrain[0][1] == "_":
            scene.terrain[0][1] = "."
    return scene
