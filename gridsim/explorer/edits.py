"""The edits that the browser can ask for. A method's name is the message's `do`."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal, TypedDict

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import ArrayLike

from gridsim.base.arrays import Mask
from gridsim.base.errors import FileError, GridsimError, MapError, QueryError
from gridsim.base.files import read_text
from gridsim.base.words import few, listed
from gridsim.explorer.catalogue import sheets_in
from gridsim.explorer.opening import USUAL_SIZE, blank_text, picture_text
from gridsim.explorer.sheet import art_frame, shown
from gridsim.explorer.standing import in_the_way
from gridsim.explorer.work import check_size
from gridsim.formats.art_grid import fit_grid
from gridsim.formats.creatures.editions import GameSystem
from gridsim.formats.foreign import is_foreign
from gridsim.formats.loading import load_map, shipped_maps
from gridsim.formats.saving import with_art_beside
from gridsim.formats.text.editing import (
    areas,
    creatures,
    floors,
    heights,
    places,
    settings,
    terrain,
)
from gridsim.formats.text.editing.draft import Draft
from gridsim.formats.text.editing.resizing import Margins, resize
from gridsim.formats.text.editing.walls import draw_walls
from gridsim.rules.sets.loading import Rules
from gridsim.world.art import PICTURE_SUFFIXES, ArtFile, pixel_size
from gridsim.world.creature import KEYS, Creature
from gridsim.world.map import Link, Map
from gridsim.world.rule_names import RULE_SETS
from gridsim.world.shapes import Block, Line, Radius, Shape
from gridsim.world.squares import SQUARE_FEET, Square

Shown = Literal["", "known", "secret"]
Pair = tuple[float, float]

_MOST_NAMED = 4
_NEAR_WHOLE = 0.03  # of a picture's width: a box drawn by hand is about this far out


class PlaceChanges(TypedDict, total=False):
    name: str
    at: Square
    shown: Shown


class LinkChanges(TypedDict, total=False):
    name: str
    start: Square
    end: Square
    feet: int
    one_way: bool
    climb: int | None
    secret: bool


class Edits:
    """One message's work on a draft. It may leave a notice, and something to pick."""

    def __init__(self, draft: Draft, rules: Rules, *, own_file: bool) -> None:
        self.draft, self._rules, self._own_file = draft, rules, own_file
        self.notice = ""
        self.picked: dict[str, object] | None = None

    # The ground

    def paint(
        self, floor: int, cells: list[int], symbol: str = "", words: str = "", secret: bool = False
    ) -> None:
        """With a `symbol` of the legend, or a terrain in `words`. It spares who is there."""
        draft, stroke = self.draft, self._stroke(floor, cells)
        if secret or symbol not in draft.legend:
            draft, symbol = terrain.with_symbol(draft, words + ", secret" * secret)
        if spared := dict(in_the_way(draft, floor, stroke, symbol, self._rules)):
            stroke[tuple(np.transpose(list(spared))[:2])] = False
            names = few(dict.fromkeys(spared.values()), _MOST_NAMED)
            self.notice = f"The ground under {names} is left as it was."
        if stroke.any():
            self.draft = terrain.paint(draft, floor, stroke, symbol)
        under = self._map.layer(lambda each: each.beneath is not None)[floor] & stroke
        if under.any() and not self.notice:
            self.notice = "Some of that lies under an area. Erase the area to see it."

    def redefine(self, symbol: str, words: str) -> None:
        self.draft = terrain.redefine(self.draft, symbol, words)

    def height(self, floor: int, cells: list[int], feet: int, relative: bool) -> None:
        stroke = self._stroke(floor, cells)
        before = self.draft.pictured.floors[floor].heights.astype(float)
        self.draft = heights.set_heights(self.draft, floor, stroke, before * relative + feet)

    def ramp(self, start: Square, end: Square, low: int, high: int) -> None:
        ends = self._map.locate(start), self._map.locate(end._replace(floor=start.floor))
        self.draft = heights.lay_ramp(self.draft, *ends, low, high)

    def walls(
        self, floor: int, lines: list[tuple[float, float, float, float]], items: str | None
    ) -> None:
        ends = [(line[:2], line[2:]) for line in lines]
        self.draft = draw_walls(self.draft, self._map.floor_index(floor), ends, items)

    # Creatures

    def add_creature(
        self, name: str, side: str, at: Square, like: str = "", block: str = "", index: int = 0
    ) -> None:
        """One that is `like` a stock creature, or is one of those in a pasted `block`."""
        creature, told = GameSystem.of(self._map).like(like) if like else (Creature(), ())
        if block:
            sheet = sheets_in(block)[index]
            creature, told = sheet.creature, sheet.caveats
        name = creatures.free_name(self._map, name.strip())
        creature = replace(creature, name=name, side=side.strip(), at=self._map.locate(at))
        self.draft = creatures.add_creature(self.draft, creature, like)
        self.notice, self.picked = " ".join(told), {"kind": "creature", "name": name}

    def move(self, name: str, at: Square) -> None:
        self.draft = creatures.change_creature(self.draft, name, {"at": self._map.locate(at)})

    def change_creature(self, name: str, changes: dict[str, str | bool | int | float]) -> None:
        for key in changes.keys() - (KEYS.keys() - {"at"}):
            raise QueryError(f'A creature has no "{key}" to change.')
        changes = {key: v.strip() if isinstance(v, str) else v for key, v in changes.items()}
        self.draft = creatures.change_creature(self.draft, name, changes)
        self.picked = {"kind": "creature", "name": changes.get("name", name)}

    def copy_creature(self, name: str, at: Square | None = None) -> None:
        """With no square given, it goes in the nearest one that is free."""
        original = self._map.creature(name)
        at = self._map.locate(at) if at else _room_beside(self._map, original)
        self.picked = {"kind": "creature", "name": creatures.free_name(self._map, original.name)}
        self.draft = creatures.copy_creature(self.draft, name, at)

    def remove_creature(self, name: str) -> None:
        self.draft = creatures.remove_creature(self.draft, name)

    # Places, links and areas

    def add_place(self, name: str, at: Square, shown: Shown = "") -> None:
        name = creatures.free_name(self._map, name.strip())
        self.draft = places.put_place(self.draft, None, name, self._map.locate(at), shown)
        self.picked = {"kind": "place", "name": name}

    def change_place(self, name: str, changes: PlaceChanges) -> None:
        map, new = self._map, changes.get("name", name).strip()
        at, how = map.locate(changes.get("at", name)), changes.get("shown", shown(map, name))
        self.draft = places.put_place(self.draft, name, new, at, how)
        self.picked = {"kind": "place", "name": new}

    def remove_place(self, name: str) -> None:
        self.draft = places.remove_place(self.draft, name)

    def add_link(
        self,
        name: str,
        start: Square,
        end: Square,
        feet: int = SQUARE_FEET,
        climb: int | None = None,
        one_way: bool = False,
        secret: bool = False,
    ) -> None:
        map = self._map
        name = creatures.free_name(map, name.strip(), {link.name.casefold() for link in map.links})
        link = Link(name, map.locate(start), map.locate(end), feet, one_way, climb, secret)
        self._check_footing(start, end)
        self.draft = places.add_link(self.draft, link)
        self.picked = {"kind": "link", "name": name}

    def change_link(self, name: str, changes: LinkChanges) -> None:
        self._check_footing(*(changes[end] for end in ("start", "end") if end in changes))
        self.draft = places.change_link(self.draft, name, changes)
        self.picked = {"kind": "link", "name": changes.get("name", name)}

    def remove_link(self, name: str) -> None:
        self.draft = places.remove_link(self.draft, name)

    def add_area(
        self,
        words: str,
        shape: Literal["radius", "block", "line"],
        start: Square,
        end: Square,
        feet: int = 0,
        secret: bool = False,
    ) -> None:
        start, end = self._map.locate(start), self._map.locate(end._replace(floor=start.floor))
        block = Block(Square(*map(min, start, end)), Square(*map(max, start, end)))
        drawn: dict[str, Shape] = {"radius": Radius(start, feet), "line": Line(start, end)}
        self.draft = areas.add_area(
            self.draft, words + ", secret" * secret, [drawn.get(shape, block)]
        )
        self.picked = {"kind": "area", "name": len(areas.area_entries(self.draft)) - 1}

    def change_area(self, name: int, changes: dict[Literal["words"], str]) -> None:
        self.draft = areas.change_area(self.draft, name, changes.get("words", ""))

    def move_area(self, name: int, down: int, across: int) -> None:
        self.draft = areas.move_area(self.draft, name, down, across)

    def remove_area(self, name: int) -> None:
        self.draft = areas.change_area(self.draft, name, None)

    # The whole map

    def add_floor(self, name: str, feet: int) -> None:
        self.draft = floors.add_floor(self.draft, name.strip(), feet)

    def rename_floor(self, floor: int, name: str) -> None:
        self.draft = floors.rename_floor(self.draft, self._map.floor_index(floor), name.strip())

    def remove_floor(self, floor: int) -> None:
        self.draft = floors.remove_floor(self.draft, self._map.floor_index(floor))

    def resize(self, top: int = 0, right: int = 0, bottom: int = 0, left: int = 0) -> None:
        margins = Margins(top, right, bottom, left)
        rows, columns = margins.shape(self._map)
        check_size(max(rows, 0) * max(columns, 0) * len(self._map.floors))
        self._art_in_a_file()
        self.draft = resize(self.draft, margins)

    def title(self, title: str | None = None, notes: str | None = None) -> None:
        map = self._map
        words = map.title if title is None else title, map.notes if notes is None else notes
        self.draft = settings.set_title(self.draft, *words)

    def setting(
        self, key: Literal["rules", "diagonals", "slope", "cliff", "players"], value: str | None
    ) -> None:
        if key == "rules" and value not in (None, self._map.settings.rules, *RULE_SETS):
            raise QueryError("A rules file is named in the map's text, and not from here.")
        self.draft = settings.set_setting(self.draft, key, value)

    # Starting afresh

    def blank(self, columns: int, rows: int, solid: bool = False) -> None:
        self._start(blank_text(columns, rows, "#" if solid else "."))

    def example(self, name: str) -> None:
        if name not in shipped_maps():
            raise QueryError(f"The examples are {listed(shipped_maps())}.")
        self._start(read_text(shipped_maps()[name]))

    def import_map(self, name: str, content: bytes) -> None:
        with TemporaryDirectory() as folder:
            (file := Path(folder) / _plain_name(name)).write_bytes(content)
            if not is_foreign(file):
                raise FileError(f'To open a typed map in its own file, run "gridsim edit {name}".')
            try:
                map = load_map(file)
            except GridsimError as error:
                raise MapError(str(error).replace(str(file), name)) from None
        # Such a file may name any picture on the computer. Only one that it holds is taken.
        held = map.backdrop if isinstance(map.backdrop, bytes) else None
        self._start(replace(map, backdrop=held, title=map.title or file.stem).to_text())
        self.notice = map.assumed.replace(str(file), name)

    # Pictures

    def picture(self, name: str, content: bytes, afresh: bool = False) -> None:
        """It is stored beside the map, which takes the picture's size."""
        if (suffix := Path(name := _plain_name(name)).suffix.lower()) not in PICTURE_SUFFIXES:
            raise FileError("A picture is a PNG, JPEG or WebP file.")
        pixel_size(content)
        beside = self._folder / f"{name.removesuffix(suffix)}.txt"
        art = with_art_beside(replace(self._map, backdrop=content), beside).backdrop
        assert isinstance(art, ArtFile)
        fit = fit_grid(art.path)
        if afresh:
            self._start(picture_text(art.path, self._folder))
        else:
            self._lay(fit.art)
        self.notice = (
            f"It is {fit.columns} by {fit.rows} squares, going by {fit.going_by}."
            if fit.going_by
            else "Nothing in the picture tells its grid, so this one is a guess."
        )

    def remove_picture(self) -> None:
        self.draft = settings.set_art(self.draft, None)

    def set_grid(
        self, across: int | None = None, grid: Pair | None = None, offset: Pair | None = None
    ) -> None:
        size = None if across is None else (max(across, 1), None)
        self._lay(fit_grid(self._art_file().path, size, grid, offset).art)

    def line_up(self, x: float, y: float, side: float) -> None:
        """One of the picture's squares has its corner here, and this side, in the map's squares."""
        art = self._art_file()
        size, old = np.array(pixel_size(art)), np.array(art.grid)
        grid = max(side * old.mean(), 1)
        corner = art.offset + old * (x, y)
        # Most pictures are a whole number of squares, which is surer than any hand.
        counts = np.arange(1, size[0] + 1)
        fits = [
            each
            for each in size[0] / counts[np.abs(size[0] / counts / grid - 1) < _NEAR_WHOLE]
            if _off_grid(size[1], each) < 0.05 and _off_grid(corner, each) < 0.15
        ]
        if fits:
            grid, corner = min(fits, key=lambda each: abs(each - grid)), np.zeros(2)
        left, top = ((corner + grid / 2) % grid - grid / 2).tolist()
        self.set_grid(grid=(grid, grid), offset=(left, top))

    @property
    def _map(self) -> Map:
        return self.draft.map

    @property
    def _folder(self) -> Path:
        return self.draft.source.parent if self.draft.source else Path()

    def _stroke(self, floor: int, cells: Sequence[int]) -> Mask:
        self._map.floor_index(floor)
        return np.isin(np.arange(self._map.heights[0].size), cells).reshape(self._map.shape)

    def _check_footing(self, *squares: Square) -> None:
        for square in map(self._map.locate, squares):
            if self._map.is_open_air(square):
                raise MapError(f"{self._map.name(square)} has nothing to stand on. Paint it first.")

    def _start(self, text: str) -> None:
        if self._own_file and self.draft.text != blank_text(*USUAL_SIZE):
            raise FileError('This map has a file of its own. Start another with "gridsim edit".')
        self.draft = Draft(text, self.draft.source)

    def _art_in_a_file(self) -> None:
        """Art inside the text covers the map exactly, so it cannot be moved until it is out."""
        if isinstance(self._map.backdrop, bytes) and self.draft.source:
            art = with_art_beside(self._map, self.draft.source).backdrop
            if isinstance(art, ArtFile):
                self.draft = settings.set_art(self.draft, art)

    def _art_file(self) -> ArtFile:
        self._art_in_a_file()
        if art := art_frame(self._map):
            return art
        raise MapError("The map has no picture. Choose one first.")

    def _lay(self, art: ArtFile) -> None:
        """The map takes the picture's size, unless that would cut off what has been drawn."""
        _, columns, rows, _ = fit_grid(art.path, None, art.grid, art.offset)
        old = self._map
        bare = not any(floor.terrain.any() or floor.walls for floor in old.floors)
        right, bottom = (
            wanted - now if bare else max(wanted - now, 0)
            for wanted, now in ((columns, old.shape[1]), (rows, old.shape[0]))
        )
        self.draft = settings.set_art(self.draft, None)
        self.resize(right=right, bottom=bottom)
        self.draft = settings.set_art(self.draft, art)


def _plain_name(name: str) -> str:
    if (
        not name.isprintable()
        or name != Path(name.replace("\\", "/")).name
        or name[:1] in ("", ".")
    ):
        raise FileError("A file's name cannot lead to another folder, or start with a dot.")
    return name


def _off_grid(pixels: ArrayLike, grid: float) -> float:
    """How far the farthest of these is from a line, in squares."""
    return float(np.abs((np.divide(pixels, grid) + 0.5) % 1 - 0.5).max())


def _room_beside(map: Map, creature: Creature) -> Square | None:
    """The nearest square where another of its size has level ground to itself."""
    if not creature.at:
        return None
    (row, column, floor), span = creature.at, creature.span
    free = map.layer(lambda each: not each.blocks)[floor]
    free &= (map.open_air[floor] == map.is_open_air(creature.at)) & (
        map.heights[floor] == map.height_at(creature.at)
    )
    for square in (at for each in map.creatures for at in each.squares if at.floor == floor):
        free[square[:2]] = False
    corners = np.argwhere(sliding_window_view(free, (span, span)).all(axis=(2, 3)))
    if not len(corners):
        return None
    top, left = corners[np.square(corners - (row, column + 0.1)).sum(axis=1).argmin()].tolist()
    return Square(top, left, floor)
