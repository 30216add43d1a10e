"""A shove as overlays: `plot(push.map, overlays=push_overlays(push))`."""

from math import fsum

from gridsim.base.words import figure, percent
from gridsim.calc.push import Ending, Push
from gridsim.display.pictures.answers.overlays import Marks, Overlay, Shade
from gridsim.display.pictures.style import BLUE, PURPLE, RED, SKY
from gridsim.world.map import Where


def push_overlays(push: Push) -> tuple[Overlay, ...]:
    """The squares that the target may pass, and each place it may end, with the odds."""
    moved = [each for each in push.outcomes if each.feet]
    passed = {square for each in push.outcomes for square in each.squares}
    standing = [each for each in moved if not (each.falls or each.hanging)]
    return (
        Shade(passed, f"pushed {push.direction}", SKY),
        Marks(_odds(standing), "ends here", BLUE, "square"),
        Marks(_odds([each for each in moved if each.hanging]), "grabs the edge", PURPLE, "diamond"),
        Marks(_odds([each for each in moved if each.falls]), "falls here", RED),
    )


def _odds(endings: list[Ending]) -> dict[Where, str]:
    labels: dict[Where, str] = {}
    for square in dict.fromkeys(each.square for each in endings):
        here = [each for each in endings if each.square == square]
        chance = fsum(each.chance for each in here)
        damage = fsum(each.chance * each.damage for each in here) / chance
        labels[square] = percent(chance) + (f", {figure(damage)} damage" if damage else "")
    return labels
