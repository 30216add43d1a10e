"""Quick table questions that need no map, under any rule set.

Each function takes a `Creature`, or any of a creature's numbers as keywords, or both.
"""

from gridsim.calc.attacks import escape, force_open, shove
from gridsim.calc.attempts import Attempt
from gridsim.calc.crossing import Crossing, climb, swim
from gridsim.calc.falls import EdgeGrab, Landing, fall, grab_edge
from gridsim.calc.jumps import Jump, jump
from gridsim.calc.outcomes import Calculation, Outcome
from gridsim.calc.standing import Standing, prone

__all__ = [
    "Attempt",
    "Calculation",
    "Crossing",
    "EdgeGrab",
    "Jump",
    "Landing",
    "Outcome",
    "Standing",
    "climb",
    "escape",
    "fall",
    "force_open",
    "grab_edge",
    "jump",
    "prone",
    "shove",
    "swim",
]
