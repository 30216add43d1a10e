"""Seeded random scenes: a small map, a creature, and a question about them."""

from dataclasses import dataclass, field
from itertools import product
from random import Random

from msgspec.structs import replace

from gridsim import Creature, Pathfinder, load_rules, parse_map
from gridsim.world.squares import square_name

LEGEND = {
    "g": "bog, difficult greater",
    "h": "coals, damage 1d4",
    "t": "scree, tricky",
    "b": "beam, balance 8",
    "B": "wire, balance 12, difficult",
    "r": "rapids, like ~, swim 9",
    "v": "vines, like ^, climb 7",
    "V": "thorns, like ^, difficult",
    "c": "crag, cliff 11",
    "x": "overhang, cliff impossible",
    "p": "pit, like _, depth 10",
    "P": "spiked pit, like _, depth 15, damage 1d4",
    "q": "shaft, like _, depth 20, cliff 9",
    "u": "trench, like _, depth 4",
    "T": "gusty gorge, like _, tricky",
    "U": "gusty pit, like _, depth 10, tricky",
    "S": "swollen, door stuck",
    "L": "gate, door locked, force 12",
    "Z": "panel, door secret",
    "s": "polish, like ., slippery 9",
    "G": "grease",
    "W": "wall of thorns, damage 1d4",
    "O": "plant growth",
    "F": "fog",
}
# What each feature adds to the symbols that a map is drawn from.
SYMBOLS = {
    "rough": "::g",
    "water": "~~^",
    "gaps": "____t",
    "pits": "ppPqu",
    "hazards": "hh",
    "checks": "bBrvVcx",
    "doors": "+++/SLZ",
}
SPELLS = {"slippery": "ssG", "overgrown": "OOW"}
AIR = "_" + SYMBOLS["pits"]  # on an upper floor, a pit is only open air
FEATURES = (
    *SYMBOLS,
    *("heights", "diagonals", "thin walls", "prone", "speeds", "flight", "sizes", "creatures"),
    *("links", "waypoints", "floors"),
    *("disengage", "teleport", "traits", "leaps", "sharing", "altitude", "aggressive", "slow"),
    *("difficult diagonals", "kinds of wall"),
    *SPELLS,
)
WALL_KINDS = (
    *("", ", window", ", curtain", ", one way", ", one way in", ", door, one way"),
    *(", height 3", ", height 5", ", height 4, door", ", height 4, door stuck"),
    *(", height 4, one way", ", height 10, one way in", ", height 10, door locked"),
    *(", height 7", ", height 10", ", height 10", ", height 12, climb 9", ", height 15, climb 14"),
    ", height 8, climb impossible",
)
# What a feature has no use without.
NEEDS = {
    "disengage": ("creatures",),
    "fog": ("creatures",),
    "leaps": ("gaps",),
    "sharing": ("creatures",),
    "altitude": ("creatures",),
    "aggressive": ("creatures",),
    "difficult diagonals": ("rough",),
}
RULE_SETS = ("house", "5e-2014", "5e-2024", "pf2e", "pf2e-legacy")
SMALL = ((1, 9), (2, 7), (3, 5), (4, 4))  # rows and columns


@dataclass
class Scene:
    """Squares are (row, column, floor), and pictures are lists of rows."""

    terrain: list
    heights: list
    loft: list | None = None  # an upper floor
    loft_height: int = 10
    walls: list = field(default_factory=list)  # square, side, further items
    links: list = field(default_factory=list)  # start, end, further items
    others: list = field(default_factory=list)  # square, size, further items
    creature: dict = field(default_factory=dict)
    finder: dict = field(default_factory=dict)
    query: dict = field(default_factory=dict)
    aim: dict = field(default_factory=dict)  # what `plan` is asked, besides the query's Dash
    start: tuple = (0, 0, 0)
    goal: tuple | str = (0, 0, 0)
    via: list = field(default_factory=list)

    def text(self):
        drawn = {symbol for row in self.terrain + (self.loft or []) for symbol in row}
        sections = {
            "terrain": ["".join(row) for row in self.terrain],
            "elevation": [" ".join(map(str, row)) for row in self.heights],
            "terrain loft": ["".join(row) for row in self.loft or []],
            "floors": [f"loft: {self.loft_height}"] if self.loft else [],
            "legend": [f"{symbol}: {LEGEND[symbol]}" for symbol in LEGEND if symbol in drawn],
            "walls": [f"{name(at)}: {side}{more}" for at, side, more in self.walls],
            "links": [
                f"Way {number}: from {name(start)}, to {name(end)}{more}"
                for number, (start, end, more) in enumerate(self.links)
            ],
            "creatures": [
                f"Other {number}: at {name(at)}, size {size}{more}"
                for number, (at, size, more) in enumerate(self.others)
            ],
        }
        return "\n".join(f"[{key}]\n" + "\n".join(rows) for key, rows in sections.items() if rows)

    def build(self, solver):
        """A `Pathfinder` or a `Solver` for the scene."""
        choices = self.engine_choices() if solver is Pathfinder else self.finder
        return solver(parse_map(self.text()), Creature(**self.creature), **choices)

    def engine_choices(self):
        """The engine takes `difficult_diagonals` as a key of the rule set."""
        choices = {"secret_doors": True} | self.finder  # the plain solver has no players' side
        if key := choices.pop("difficult_diagonals", None):
            rules = load_rules(choices.get("rules", "house"))
            choices["rules"] = replace(rules, steps=replace(rules.steps, difficult_diagonals=key))
        return choices

    def __str__(self):
        ends = f"{name(self.start)} to {name(self.goal)} via {[*map(name, self.via)]}"
        return f"{self.text()}\n{self.creature}\n{self.finder}\n{ends} {self.query | self.aim}"


def name(square):
    if isinstance(square, str):
        return square
    return square_name(square[0], square[1], "loft" * square[2])


def span_of(size):
    return {"large": 2, "huge": 3}.get(size, 1)


def block(square, span):
    return {(square[0] + a, square[1] + b, square[2]) for a, b in product(range(span), repeat=2)}


def random_heights(dice, rows, columns, fine):
    """A slope, or lumpy ground with some cliffs."""
    if dice.random() < 0.4:
        drops = [dice.choice((0, 5, 5, 5, 3 if fine else 5)) for _ in range(columns)]
        line = [sum(drops[column:]) for column in range(columns)]
        return [[each + dice.choice((0, 0, 0, 0, 5)) for each in line] for _ in range(rows)]
    levels = (0, 0, 1, 3, 5, 7, 11, 13) if fine else (0, 0, 0, 5, 5, 10, 10, 20)
    return [dice.choices(levels, k=columns) for _ in range(rows)]


def random_creature(dice, features):
    creature = {
        "speed": dice.choice((10, 15, 20, 25, 30, 30, 40)),
        "strength": dice.choice((6, 8, 10, 13, 15, 18)),
        "acrobatics": dice.choice((-1, 2, 5, 11)),
        "athletics": dice.choice((-1, 3, 7, 14)),
    }
    extras = {"bonus_dash": True, "ignores_difficult": True, "load": 60, "encumbered": True}
    creature |= {key: value for key, value in extras.items() if dice.random() < 0.12}
    if "slippery" in features or "slip" in features:
        creature |= {"dexterity": dice.choice((7, 10, 18)), "reflex": dice.choice((0, 5, 12))}
    if "prone" in features:
        creature["prone"] = True
    if "speeds" in features:
        creature |= {key: dice.choice((0, 10, 20, 40)) for key in ("climb_speed", "swim_speed")}
    if "flight" in features:
        creature["fly_speed"] = dice.choice((10, 15, 30))
    if "creatures" in features:
        creature |= {"side": "us", "size": dice.choice(("tiny", "small", "medium", "medium"))}
        creature["reach"] = dice.choice((5, 5, 10))
    if "sizes" in features:
        creature["size"] = dice.choice(("large", "large", "large", "huge"))
    return creature | random_traits(dice, features, creature)


def random_traits(dice, features, creature):
    def some(chance, **keys):
        return {key: value for key, value in keys.items() if dice.random() < chance}

    traits = {}
    if "disengage" in features:
        traits |= some(0.5, bonus_disengage=True, bonus_dash=True)
    if "teleport" in features:
        traits |= {"teleport": dice.choice((10, 15, 20, 30))} | some(0.3, bonus_dash=True)
    if "traits" in features:
        traits |= some(0.45, no_hands=True, dragging=True, spider_climb=True)
    if "leaps" in features:
        lengths = {"long_jump": dice.choice((5, 14, 25)), "high_jump": dice.choice((2, 7, 15))}
        traits |= some(0.6, standing_leap=True, **lengths)
    if "sharing" in features:
        traits |= some(0.25, swarm=True, reach=0)
    if "aggressive" in features:
        traits["aggressive"] = True
    if "slow" in features:
        traits["speed"] = dice.choice((0, 5, 5, 5, 10))
    if "flight" in features and "creatures" in features:
        traits |= some(0.4, flyby=True)
    if "altitude" in features and "prone" not in creature and dice.random() < 0.4:
        traits |= {"fly_speed": dice.choice((15, 30)), "altitude": dice.choice((5, 10))}
    return traits


def with_needs(features):
    return [*features, *(need for feature in features for need in NEEDS.get(feature, ()))]


def random_question(dice, features, rules):
    finder = {"rules": rules, "jumps": dice.choice(("gaps", "gaps", "all", "none"))}
    query = {"risk": dice.choice((0, 0.3, 0.6, 1, 1)), "prefer": dice.choice(("odds", "feet"))}
    if rules.startswith("pf2e"):
        finder["actions"] = dice.choice((1, 2, 3, 3, 3))
    else:
        query["dash"] = dice.random() < 0.5
    if "diagonals" in features:
        finder["diagonals"] = dice.choice(("flat", "alternating", "exact", "none"))
    if "hazards" in features:
        finder["damage"] = dice.choice((0, 3, 5, 8))
    if "creatures" in features:
        finder["avoid_attacks"] = dice.random() < 0.4 or "disengage" in features
    if "difficult diagonals" in features:
        finder["diagonals"] = "alternating"
        finder["difficult_diagonals"] = dice.choice(("doubled", "fixed"))
    if "doors" in features:
        finder["secret_doors"] = dice.random() < 0.7
    return finder, query


def random_scene(seed, features=None, rules=None, shapes=SMALL):
    """A scene with these features, or with a random handful."""
    dice = Random(seed)
    features = with_needs(features or dice.sample(FEATURES, dice.randint(2, 8)))
    creature = random_creature(dice, features)
    finder, query = random_question(dice, features, rules or dice.choice(RULE_SETS))
    span = span_of(creature.get("size"))
    rows, columns = dice.choice(shapes)
    rows, columns = rows + span - 1, columns + span - 1
    drawn = SYMBOLS | SPELLS | {"fog": "FFF"}
    symbols = "......#" + "".join(drawn[each] + ".." for each in drawn if each in features)
    scene = Scene(
        terrain=[dice.choices(symbols, k=columns) for _ in range(rows)],
        heights=[[0] * columns for _ in range(rows)],
        creature=creature,
        finder=finder,
        query=query,
    )
    if "towers" in features:
        towers = (2 * columns + each for each in dice.sample(range(15), 2))
        levels = (*[0] * rows * 4, *dice.sample((1, 3, 5, 7, 10), 2), *towers)
        scene.heights = [dice.choices(levels, k=columns) for _ in range(rows)]
    elif "heights" in features or "floors" in features:
        scene.heights = random_heights(dice, rows, columns, fine=dice.random() < 0.3)
    if "floors" in features:
        add_loft(dice, scene, symbols)
    populate(dice, scene, features, span)
    return scene


def flying_scene(seed, features=None, rules=None, shapes=((1, 7), (2, 4))):
    """A flier on long, mostly level ground with a few odd heights, some of them towers."""
    dice = Random(seed)
    features = ["flight", "towers", *(features or dice.sample(FEATURES, dice.randint(1, 5)))]
    scene = random_scene(seed, features, rules, shapes)
    if scene.creature.get("altitude"):
        scene.creature["altitude"] = dice.choice((5, 7, 12))
    return scene


def add_loft(dice, scene, symbols):
    scene.loft_height = dice.choice((10, 15))
    scene.loft = [
        [
            dice.choice(symbols) if dice.random() < 0.5 and ground < scene.loft_height else "_"
            for ground in row
        ]
        for row in scene.heights
    ]


def populate(dice, scene, features, span, ends=None):
    """Clear room for the ends of the trip, and add walls, links and creatures."""
    pictures = [scene.terrain, scene.loft] if scene.loft else [scene.terrain]
    rows, columns = len(scene.terrain), len(scene.terrain[0])

    def anywhere(span=1):
        row, column = dice.randint(0, rows - span), dice.randint(0, columns - span)
        lofty = scene.loft and all(
            scene.loft[row][column] not in AIR for row, column, _ in block((row, column, 1), span)
        )
        return row, column, dice.randrange(2) if lofty else 0

    def cleared(square, span=1):
        for row, column, floor in block(square, span):
            if pictures[floor][row][column] in "#_+SLZ":
                pictures[floor][row][column] = "."
        return square

    ends = ends or sorted((anywhere(span) for _ in range(4)), key=lambda square: square[1])
    scene.start, scene.goal = cleared(ends[0], span), cleared(ends[-1], span)
    if "waypoints" in features:
        scene.via = [cleared(anywhere(span), span) for _ in range(dice.randint(1, 2))]
    if "thin walls" in features:
        kinds = ("", "", ", door", ", door stuck", ", door open") if "doors" in features else ("",)
        sides = {(anywhere(), dice.choice(("east", "south"))) for _ in range(dice.randint(1, 5))}
        scene.walls = [(at, side, dice.choice(kinds)) for at, side in sorted(sides)]
    for _ in range(dice.randint(1, 3) * ("kinds of wall" in features)):
        (row, column, floor), kind = anywhere(), dice.choice(WALL_KINDS)
        if dice.random() < 0.7:  # right across the way, and mostly of one kind
            kinds = dice.choices((kind, dice.choice(WALL_KINDS)), (4, 1), k=rows)
            scene.walls += [((at, column, floor), "east", each) for at, each in enumerate(kinds)]
        else:
            scene.walls.append(((row, column, floor), dice.choice(("east", "south")), kind))
    for _ in range(dice.randint(1, 2) * ("links" in features)):
        start, end = cleared(anywhere(span), span), cleared(anywhere(span), span)
        more = dice.choice(("", "", ", one way", ", climb 10"))
        if start != end:
            scene.links.append((start, end, f", feet {dice.choice((5, 12, 20, 35))}{more}"))
    taken = block(scene.start, span) | block(scene.goal, span)
    for _ in range(dice.randint(1, 4) * ("creatures" in features)):
        size = dice.choice(("tiny", "small", "medium", "medium", "large")[: 4 + (rows > 1)])
        at = anywhere(span_of(size))
        if not taken & block(at, span_of(size)):
            taken |= block(at, span_of(size))
            more = dice.choice((", side us", ", side them", ", side them, reaction, reflex 2"))
            if "disengage" in features and dice.random() < 0.6:
                more = f", side them, reaction, reach {dice.choice((5, 5, 10, 15))}"
            if "sharing" in features:
                more += dice.choice(("", ", swarm", ", incapacitated"))
                more += ", reach 0" * ("reach" not in more and at[0] % 2)
            roofed = scene.loft and not at[2]
            flying = "altitude" in features and not roofed and dice.random() < 0.7
            if flying:
                more += f", fly speed 30, altitude {dice.choice((5, 5, 10, 15))}"
            over_chasm = not scene.loft and scene.terrain[at[0]][at[1]] == "_" and size != "large"
            if not (flying and over_chasm):
                cleared(at, span_of(size))
            scene.others.append((at, size, more))
    if scene.others and dice.random() < (0.8 if "aggressive" in features else 0.25):
        scene.goal = "Other 0"
