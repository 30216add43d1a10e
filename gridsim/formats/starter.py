"""The commented map that `gridsim new` writes."""

from pathlib import Path

from gridsim.base.errors import LimitError, QueryError
from gridsim.base.limits import MAX_SIDE
from gridsim.formats.text.backdrop import backdrop_line
from gridsim.formats.text.syntax.escapes import escape_prose
from gridsim.world.art import ArtFile
from gridsim.world.squares import square_name

_TEMPLATE = """\
{title}
The first line is the title, and these are notes. Change anything here.

// A comment starts with two slashes and a space.
// A picture has one symbol for each 5 ft square. A1 is the top left one.
//    .  open ground          ~  deep water          _  chasm
//    #  wall                 w  shallow water       +  closed door
//    :  difficult terrain    ^  climbing surface    /  open door

[terrain]
{terrain}

// Heights: one digit a square, 5 ft each. Remove this section for a flat map.
[levels]
{levels}

[legend]
// Symbols of your own: a name, then what it does if the name does not say.
{off}b: brambles, difficult
// r: rope bridge, balance 12
// D: cell door, door stuck, force 15
// T: tree

[places]
// A place's name can stand for its square.
{off}start: A1
{off}exit: {exit}

[creatures]
// Anything left out has a default.
{off}Hero: at A1, side party, speed 30 ft, strength 14, athletics +4, acrobatics +2
{goblin}

[walls]
// Thin walls and doors, along one side of a run of squares.
// A2-C2: south
// D2: south, door

[links]
// Ladders, tunnels and portals.
// tunnel: from start, to exit, feet 60

[map]
// The rule sets are house, 5e-2014, 5e-2024, pf2e and pf2e-legacy.
rules: house
{art}"""
_ABOUT_ART = """\
// The picture under the map. Its grid is the pixels across one square. If the squares do not
// start at its corner, an offset gives the pixels across and down to A1, as in ", offset 12 8".
"""

# Scenery needs this many squares each way, so that it can leave the map's edges clear.
_ROOMY = 6


def starter_map(
    columns: int, rows: int, art: ArtFile | None = None, folder: Path | None = None
) -> str:
    """A map to edit, of any size, with a way from `start` to `exit`.

    Over art it is bare, and its examples are comments. `folder` is where it will be saved.
    """
    if min(columns, rows) < 1:
        raise QueryError(f"A map is at least 1x1 squares, not {columns}x{rows}.")
    if max(columns, rows) > MAX_SIDE:
        raise LimitError(f"{columns}x{rows} is over the limit of {MAX_SIDE} x {MAX_SIDE} squares.")
    terrain = [bytearray(b"." * columns) for _ in range(rows)]
    levels = [bytearray(b"0" * columns) for _ in range(rows)]
    if min(columns, rows) >= _ROOMY and not art:
        _paint(terrain, b"#", across=(0.3, 0.3), down=(0.1, 0.6))
        _paint(terrain, b"b", across=(0.05, 0.2), down=(0.7, 0.9))
        _paint(terrain, b"w", across=(0.5, 0.8), down=(0.55, 0.9))
        _paint(terrain, b"~", across=(0.6, 0.7), down=(0.65, 0.8))
        _paint(levels, b"1", across=(0.55, 0.95), down=(0.0, 0.35))
        _paint(levels, b"2", across=(0.65, 0.85), down=(0.1, 0.25))
    goblin = f"Goblin: at {square_name(0, columns - 1)}, side goblins, like goblin"
    return _TEMPLATE.format(
        title=escape_prose(art.path.stem) if art else "A new map",
        off="// " if art else "",
        art=f"{_ABOUT_ART}{backdrop_line(art, folder)}\n" if art else "",
        terrain=b"\n".join(terrain).decode(),
        levels=b"\n".join(levels).decode(),
        exit=square_name(rows - 1, columns - 1),
        # On a narrower map it would bar the way.
        goblin=goblin if min(columns, rows) > 1 and not art else f"// {goblin}",
    )


def _paint(
    picture: list[bytearray], symbol: bytes, across: tuple[float, float], down: tuple[float, float]
) -> None:
    """Fill a block, given in shares of the picture without its edges."""
    left, right = (1 + int(share * (len(picture[0]) - 2)) for share in across)
    top, bottom = (1 + int(share * (len(picture) - 2)) for share in down)
    for row in picture[top : bottom + 1]:
        row[left : right + 1] = symbol * (right + 1 - left)
