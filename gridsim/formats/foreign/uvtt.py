"""Universal VTT, as Dungeondraft and Dungeon Alchemist export it: a picture, walls and portals."""

from math import cos, sin

import msgspec

from gridsim.formats.foreign.building import assumption, cell_size, if_any, level_floor
from gridsim.formats.foreign.choices import ImportChoices
from gridsim.formats.foreign.documents import Number, Point, decode
from gridsim.formats.foreign.drawn import canvas, check_segments, fitted
from gridsim.formats.foreign.mending import mended
from gridsim.formats.foreign.pictures import backdrop_from
from gridsim.world.floor import PLAIN_WALL, Wall
from gridsim.world.map import Map
from gridsim.world.terrain import Door

_OPENS_DOORS = "gridsim"  # in files with this `software`, portals that are not closed are doors
_WINDOW, _CURTAIN = Wall((), bars_sight=False), Wall((), bars_way=False)


class _Resolution(msgspec.Struct):
    map_size: Point
    map_origin: Point | None = None


class _Portal(msgspec.Struct, gc=False):
    bounds: list[Point] | None = None
    position: Point | None = None
    rotation: Number = 0  # radians
    closed: bool | None = None

    @property
    def ends(self) -> list[Point]:
        """Its bounds, or if it has none, those of a door one cell wide."""
        if self.bounds or not self.position:
            return self.bounds or []
        x, y, turn = self.position.x, self.position.y, self.rotation
        return [Point(x + half * cos(turn), y + half * sin(turn)) for half in (-0.5, 0.5)]


class _File(msgspec.Struct):
    resolution: _Resolution
    line_of_sight: list[list[Point]] | None = None
    objects_line_of_sight: list[list[Point]] | None = None
    portals: list[_Portal] | None = None
    image: str | None = None
    software: object = None


def parse(text: str, choices: ImportChoices) -> Map:
    choices.allow("Universal VTT", "cell_feet", "open_doors", "props")
    file = decode(text, _File, "Universal VTT")
    scale = choices.scale()
    size, origin = file.resolution.map_size, file.resolution.map_origin or Point(0, 0)
    terrain = canvas(size.y, size.x, scale)

    lines, props = file.line_of_sight or [], file.objects_line_of_sight or []
    portals = file.portals or []
    outlines = [*lines, *props, *(portal.ends for portal in portals)]
    check_segments(sum(len(outline[1:]) for outline in outlines))

    def drawn(lines: list[list[Point]], kind: Wall = PLAIN_WALL) -> tuple[Wall, ...]:
        walls = [Wall(tuple((point.x, point.y) for point in line), *kind[1:]) for line in lines]
        return fitted(walls, (origin.x, origin.y), scale, terrain.shape)

    open_doors = choices.open_doors or file.software == _OPENS_DOORS
    objects = drawn(props, PLAIN_WALL if choices.props else _CURTAIN)
    doors = drawn(
        [portal.ends for portal in portals if portal.closed is not False], Wall((), Door())
    )
    openings = drawn(
        [portal.ends for portal in portals if portal.closed is False],
        Wall((), Door("open")) if open_doors else _WINDOW,
    )
    walls = drawn(lines) + objects + doors + openings
    floors, mends = mended(level_floor(terrain, walls))
    backdrop, about_picture = backdrop_from(
        file.image or "", size.y * scale, size.x * scale, terrain.shape
    )
    taken_for = "an open door" if open_doors else "a window (see --open-doors)"
    blocking = (
        "taken to block the way (see --no-props)" if choices.props else "taken to block only sight"
    )
    assumed = assumption(
        "Universal VTT",
        cell_size(scale),
        "every square is level, open ground" + ("" if walls else ", and there are no walls"),
        if_any(len(openings), "portal", f"not marked closed, each taken for {taken_for}"),
        if_any(len(objects), "prop", blocking),
        *mends,
        about_picture,
    )
    return Map(floors, backdrop=backdrop, assumed=assumed)
