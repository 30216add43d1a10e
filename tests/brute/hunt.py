"""Hunt for disagreements, and shrink each to a small scene.

python -m tests.brute.hunt FIRST_SEED SCENES [RULE_SET] [FEATURE ...]
"""

import sys
from copy import deepcopy
from dataclasses import replace

from gridsim import GridsimError
from tests.brute.compare import QUESTIONS, disagreement, is_fair
from tests.brute.scenes import RULE_SETS, random_scene

MOST_SHOWN = 5


def simpler(scene):
    """Scenes that differ from this one by having one thing less."""
    for key in ("walls", "links", "others", "via"):
        items = getattr(scene, key)
        for index in range(len(items)):
            yield replace(scene, **{key: items[:index] + items[index + 1 :]})
    for key in ("creature", "finder", "query", "aim"):
        items = getattr(scene, key)
        for dropped in items:
            yield replace(scene, **{key: {each: items[each] for each in items if each != dropped}})
    if scene.loft:
        yield replace(scene, loft=None)
    for crop in (lambda rows: rows[:-1], lambda rows: [row[:-1] for row in rows]):
        terrain, heights, loft = crop(scene.terrain), crop(scene.heights), crop(scene.loft or [])
        if terrain and terrain[0]:
            yield replace(scene, terrain=terrain, heights=heights, loft=loft)
    for key, plain in (("terrain", "."), ("heights", 0), ("loft", "_")):
        for row, line in enumerate(getattr(scene, key) or []):
            for column in (column for column, each in enumerate(line) if each != plain):
                changed = deepcopy(scene)
                getattr(changed, key)[row][column] = plain
                yield changed


def shrunk(scene, question):
    def still_disagrees(scene):
        try:
            return is_fair(scene) and disagreement(scene, [question])
        except GridsimError:
            return False  # something was taken that the rest depends on

    while smaller := next(filter(still_disagrees, simpler(scene)), None):
        scene = smaller
    return scene


def hunt(draw, questions, first, count, *words):
    """Takes the way to draw a scene, the questions to ask of it, and the command's words."""
    rules = next((word for word in words if word in RULE_SETS), None)
    features = [word for word in words if word != rules]
    tried = wrong = 0
    for seed in range(int(first), int(first) + int(count)):
        scene = draw(seed, features, rules)
        if not is_fair(scene):
            continue
        tried += 1
        if found := disagreement(scene, questions):
            wrong += 1
            scene = shrunk(scene, found[0])
            question, engine, brute = disagreement(scene, found[:1])
            print(f"seed {seed}, {question.__name__}\n{scene}\nengine {engine}\nbrute  {brute}\n")
        if wrong == MOST_SHOWN:
            break
    print(f"{wrong} disagreements in {tried} scenes")
    return wrong > 0


if __name__ == "__main__":
    sys.exit(hunt(random_scene, QUESTIONS, *sys.argv[1:]))
