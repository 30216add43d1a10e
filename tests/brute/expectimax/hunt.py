"""Hunt for disagreements about best play, and shrink each to a small scene.

python -m tests.brute.expectimax.hunt FIRST_SEED SCENES [RULE_SET] [OBSTACLE or FEATURE ...]
"""

import sys

from tests.brute.expectimax.compare import QUESTIONS
from tests.brute.expectimax.courses import course
from tests.brute.hunt import hunt

if __name__ == "__main__":
    sys.exit(hunt(course, QUESTIONS, *sys.argv[1:]))
