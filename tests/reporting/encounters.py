"""Small drawn encounters for the tests of the report."""

from gridsim import parse_map
from gridsim.world.squares import square_name


def drawn(picture, more="", **numbers):
    """A map whose rows are separated by spaces. A, B and C stand for the side "us", and X, Y and Z
    for "them". `numbers` adds items to their lines, as in A="speed 20"."""
    rows, creatures = picture.split(), []
    for row, symbols in enumerate(rows):
        for column, symbol in enumerate(symbols):
            if symbol in "ABCXYZ":
                side = "us" if symbol in "ABC" else "them"
                items = [f"at {square_name(row, column)}", f"side {side}", numbers.get(symbol)]
                creatures.append(f"{symbol}: {', '.join(filter(None, items))}")
    terrain = "\n".join(rows).translate(str.maketrans("ABCXYZ", "......"))
    return parse_map("\n".join(["[terrain]", terrain, "[creatures]", *sorted(creatures), more]))


def levels(picture):
    return "\n".join(["[levels]", *picture.split(), ""])
