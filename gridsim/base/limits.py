"""The stated limits. Anything past one is refused before memory or time is spent on it."""

MAX_SIDE = 4096  # squares, across or down
MAX_SQUARES = MAX_SIDE * MAX_SIDE  # over all floors
MAX_FILE_BYTES = 256 * 1024 * 1024
MAX_WALL_SEGMENTS = 500_000
MAX_SYMBOLS = 255
MAX_HEIGHT = 10_000  # feet, above or below zero
MAX_ALTITUDE = 1_000  # feet above the ground
MAX_FEET = 10_000  # a speed, a range, a link, a price
MAX_MODIFIER = 100  # also a DC or an ability score
MAX_SLOWING = 10  # feet of movement for each foot
MAX_DICE = 100
MAX_DIE_SIDES = 100
MAX_TURNS = 1_000
MAX_ACTIONS = 10
MAX_MISTAKES = 50  # told of one file

# Limits on work.
MAX_NODES = 80_000_000
MAX_RARE_MOVES = 40_000_000
MAX_TELEPORTS = 12_000_000  # pairs of squares within a teleport's range
MAX_SIGHT_LINES = 150_000_000  # followed for one shooter or teleport
MAX_LABELS = 8_000_000  # partial routes in one search
MAX_WORK = 300_000_000  # comparisons of them, on the largest graphs
MAX_WORK_ON_A_SMALL_GRAPH = 20_000_000  # under a second...
MAX_WORK_A_NODE = 250  # ...and so many more for each node
MAX_WORK_FOR_ADVICE = 30_000_000  # for a search that only adds a remark to an answer
MAX_POSITIONS = 1_000_000  # in one search for best play
MAX_WORK_FOR_A_PLAN = 24_000_000  # choices listed or weighed: about a second
MAX_WORK_FOR_A_VERDICT = MAX_WORK_FOR_A_PLAN // 4  # on the odds of all the rows of `options`
MAX_EXPECTED_TURNS = 1_000_000
MAX_STATES = 2_000
MAX_EXPORTED_NODES = 1_100_000
MAX_WAYPOINTS = 20
MAX_RUNS = 1_000_000  # of a simulation
MAX_SIMULATED_TURNS = 10_000
MAX_WALL_LENGTH = 40_000_000  # squares of thin wall on a floor: more than every side of them all

# Rule files and trips.
MAX_RULE_FILE_CHARACTERS = 100_000
MAX_RULE_FILES = 20  # in one chain of "extends"
MAX_PARTY = 40  # characters on one trip
MAX_DAYS = 10_000  # of one trip
MAX_WEIGHT = 1_000  # of a role on a trip
MAX_SEED = 2**53

# Limits on a typed map.
MAX_LINES = 2_500_000
MAX_ENTRIES = 100_000  # places, creatures, links, areas or blocks of heights
MAX_FLOORS = 100
MAX_AREA_SQUARES = 8 * MAX_SQUARES  # in the blocks round all of a map's areas
MAX_TOKENS = 2_000  # that are read from a Foundry scene

# Creatures' sheets.
MAX_BLOCK_CHARACTERS = 1_000_000  # some hundreds of stat blocks
MAX_BLOCK_LINES = 40_000
MAX_EXPORT_CHARACTERS = 16_000_000  # a high-level character, with its spells, is a megabyte or two
MAX_JSON_VALUES = 500_000
MAX_YAML_VALUES = 100_000
MAX_EXPORT_DEPTH = 100
MAX_MEMBERS = 2_000  # of one list, such as an actor's items

# Pictures at an exact scale.
MAX_PAGES = 200
MAX_FRAMES = 500  # of an animation
MAX_PIXELS = 80_000_000
MAX_PIXELS_ACROSS = 16_384  # the largest texture that most virtual tabletops load

# A map's art.
MAX_ART_PIXELS = 150_000_000
MAX_ART_PIXELS_ACROSS = 32_768

# A report on an encounter.
MAX_REPORT_PAIRS = 2_000  # of a creature and an enemy
MAX_REPORT_WORK = 100_000_000  # squares, times the creatures and pairs searched over them
MAX_WORK_FOR_A_PAIR = MAX_WORK // 10  # in weighing the rolls between a creature and an enemy
MAX_WORK_FOR_A_CHANCE = MAX_WORK_FOR_A_PLAN // 16  # in weighing what one way's failures cost
MAX_SIGHT_WORK = 150_000_000  # squares crossed by all the lines of sight
MAX_CUT_SQUARES = 45_000  # of ground, in a search for chokepoints
MAX_CHOKEPOINT = 8  # squares: anything wider is open ground

# Everyone moving.
MAX_PLAYERS = 200  # creatures
MAX_PLAYED_SQUARES = 30_000_000  # squares, times creatures
MAX_WORK_FOR_A_TURN = 3_000_000  # of best play, past which a creature keeps to one way
MAX_PLAYED_TURNS = 20_000_000  # over all runs

# Cover and threats.
MAX_COVER_SQUARES = 100_000  # over all floors, for the cover of every square
MAX_ENEMIES = 500

# The editor.
MAX_EXPLORED_SQUARES = 512 * 512  # over all floors
MAX_UNDO = 100
MAX_UPLOAD_BYTES = 48 * 1024 * 1024  # a picture or an import, sent from the browser
