"""A scene's levels: those of version 14, or of the Levels module, or else what its walls imply."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from math import inf
from typing import NamedTuple

import msgspec

from gridsim.base.errors import LimitError
from gridsim.base.limits import MAX_FLOORS, MAX_HEIGHT
from gridsim.base.words import figure, one_line
from gridsim.formats.foreign.building import if_any
from gridsim.formats.foreign.drawn import check_segments, enclosed
from gridsim.formats.foreign.foundry.regions import Region
from gridsim.formats.foreign.foundry.scene import Notice, SceneFile, Transform, dig, listing
from gridsim.formats.foreign.foundry.walls import Upright, standing_on
from gridsim.world.floor import Wall
from gridsim.world.map import check_floors
from gridsim.world.squares import SQUARE_FEET

_STOREY = 10  # feet, where the file gives no height
_MAX_NAME = 60


class _Level(msgspec.Struct):
    id: str | None = msgspec.field(default=None, name="_id")
    name: str | None = None
    elevation: object = None
    background: object = None


class Level(NamedTuple):
    """What becomes a floor."""

    name: str
    bottom: float  # feet, as the file has it
    top: float = inf
    id: str | None = None  # by which the walls, regions and tokens of version 14 name it
    is_listed: bool = True  # or else it is only a surface, such as a balcony in a tall level
    picture: object = None
    feet: int = 0  # of its floor: `bottom`, unless another level is there already

    def is_among(self, ids: object) -> bool:
        """Whether it is one of the `levels` of a wall or a region. None means all."""
        return self.id is None or not listing(ids) or self.id in listing(ids)


def read_levels(
    scene: SceneFile,
    regions: Sequence[Region],
    walls: Sequence[Upright],
    stops: Iterable[float],
    frame: Transform,
    notice: Notice,
) -> list[Level]:
    """From the lowest up. `stops` are the heights that the Levels module's stairs lead to."""
    levels = [_own(each, frame) for each in notice.read(scene.levels, _Level, "level")]
    if len(levels) < 2:
        ground = frame.feet(dig(scene.flags, "levels", "backgroundElevation"), 0)
        picture = scene.background.src if scene.background else scene.img
        only = levels[0] if levels else Level("", ground, picture=picture)
        module = _of_module(scene, only, frame, notice)
        levels = module or _implied(only, walls, stops, frame, notice) or [only._replace(top=inf)]
    check_floors(len(levels), frame.shape)
    levels.sort(key=lambda level: level.bottom)
    for height, region in sorted(surfaces(regions, levels, frame), key=lambda each: each[0]):
        if height > levels[0].bottom and nearest(levels, height) is None:
            holder = [each for each in levels if each.bottom < height < each.top][-1:]
            id, top = (holder[0].id, holder[0].top) if holder else ("", inf)
            levels.append(Level(region.name or "", height, top, id, is_listed=False))
            check_floors(len(levels), frame.shape)
    return _stacked(sorted(levels, key=lambda level: level.bottom), notice)


def surfaces(
    regions: Sequence[Region], levels: Sequence[Level], frame: Transform
) -> Iterator[tuple[float, Region]]:
    """Each surface that bears a token: its height, and its region."""
    for region in regions:
        for system in region.systems("defineSurface"):
            bottom, top = region.span(frame)
            own = [level for level in levels if level.is_among(region.levels)] or levels
            placement = dig(system, "placement")
            if placement != "top":
                yield (own[0].bottom if bottom == -inf else bottom), region
            if placement in ("top", "both") and top < inf:
                yield top, region


def nearest(levels: Sequence[Level], feet: float, ids: object = None) -> int | None:
    """The level whose floor is within a step of this height, if any is."""
    gap, _, floor = min(
        (abs(level.bottom - feet), not level.is_among(ids), floor)
        for floor, level in enumerate(levels)
    )
    return floor if gap <= SQUARE_FEET else None


def walls_by_floor(
    uprights: Sequence[Upright], levels: Sequence[Level], notice: Notice
) -> list[list[Wall]]:
    floors: list[list[Wall]] = [[] for _ in levels]
    total = 0
    for upright in uprights:
        on = [floor for floor, level in enumerate(levels) if _stands_on(upright, level)]
        for floor in on:
            floors[floor].append(standing_on(upright, levels[floor].bottom, levels[floor].top))
        notice.leave_out("wall", "on no floor", not on)
        check_segments(total := total + len(on))
    return floors


def _stands_on(upright: Upright, level: Level) -> bool:
    if level.id is not None and listing(upright.levels):
        return level.is_among(upright.levels)
    is_overhead = upright.bottom > level.bottom + SQUARE_FEET or upright.bottom >= level.top
    return upright.top > level.bottom and not is_overhead


def _own(level: _Level, frame: Transform) -> Level:
    top = frame.feet(dig(level.elevation, "top"), inf)
    bottom = frame.feet(dig(level.elevation, "bottom"), 0 if top > 0 else top - _STOREY)
    picture = dig(level.background, "src")
    return Level(level.name or "", bottom, top, level.id or "", picture=picture)


def _of_module(scene: SceneFile, ground: Level, frame: Transform, notice: Notice) -> list[Level]:
    """The module lists ranges to edit by: several may share a floor, and none be the ground."""
    levels: dict[float, Level] = {}
    for row in listing(dig(scene.flags, "levels", "sceneLevels")):
        bottom, top, name, *_ = *listing(row), None, None, None
        level = Level(str(name or ""), frame.feet(bottom, inf), frame.feet(top, inf))
        if level.bottom == inf:
            notice.leave_out("unreadable level")
        elif level.top <= levels.get(level.bottom, level).top:
            levels[level.bottom] = level
    found = list(levels.values())
    if not found:
        return []
    holders = (each for each in found if each.bottom <= ground.bottom < each.top)
    if (floor := nearest(found, ground.bottom)) is not None:
        found[floor] = found[floor]._replace(picture=ground.picture)
    elif not any(holders):
        found.append(Level("ground", ground.bottom, picture=ground.picture))
    return _ceiled(found)


def _implied(
    ground: Level,
    walls: Sequence[Upright],
    stops: Iterable[float],
    frame: Transform,
    notice: Notice,
) -> list[Level]:
    """Where no levels are listed, there is one where stairs lead, or where walls make a room."""
    tops: dict[float, float] = {}
    for each in walls:
        tops[each.bottom] = max(each.top, tops.get(each.bottom, -inf))

    def level_at(bottom: float) -> Level:
        return Level("", bottom, tops.get(bottom, inf))

    levels = [Level("ground", ground.bottom, picture=ground.picture)]
    for stop in sorted(set(stops))[: 2 * MAX_FLOORS]:
        if nearest(levels, stop) is None:
            levels.append(level_at(stop))
    for bottom, _ in Counter(each.bottom for each in walls).most_common(MAX_FLOORS):
        if bottom == -inf or nearest(levels, bottom) is not None:
            continue
        room = [each.wall for each in walls if each.bottom == bottom]
        # A wall may be sunk into the ground, with no cellar there.
        is_sunk = bottom < ground.bottom < tops[bottom]
        if not is_sunk and enclosed(room, frame.shape).any():
            levels.append(level_at(bottom))
    notice.said.append(if_any(len(levels) - 1, "level", "inferred from walls and stairs"))
    if len(levels) == 1:
        return []
    return _ceiled(levels)


def _ceiled(levels: list[Level]) -> list[Level]:
    """With each ending at the next."""
    levels = sorted(levels, key=lambda level: level.bottom)
    overs = [*(level.bottom for level in levels[1:]), inf]
    return [
        level._replace(top=min(level.top, over) if level.top > level.bottom else over)
        for level, over in zip(levels, overs, strict=True)
    ]


def _stacked(levels: Sequence[Level], notice: Notice) -> list[Level]:
    """With names of their own, and each above the last."""
    stack: list[Level] = []
    for level in levels:
        feet = max(round(level.bottom), -MAX_HEIGHT)
        if stack and feet <= stack[-1].feet:
            feet = stack[-1].feet + _STOREY
        if feet > MAX_HEIGHT:
            raise LimitError(f"Its levels rise past the limit of {MAX_HEIGHT:,} ft.")
        name = one_line(level.name)[:_MAX_NAME].strip() or f"{figure(feet)} ft"
        taken = {each.name.casefold() for each in stack}
        names = (f"{name} {number}" if number > 1 else name for number in count(1))
        name = next(each for each in names if each.casefold() not in taken)
        stack.append(level._replace(name=name, feet=feet))
    raised = sum(level.feet > round(level.bottom) for level in stack)
    notice.said.append(if_any(raised, "level", "raised, to lie above another at its height"))
    return stack
