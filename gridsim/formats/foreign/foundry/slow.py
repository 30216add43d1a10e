"""Regions that slow a walker, or stop one."""

from collections.abc import Sequence
from math import inf

from gridsim.formats.foreign.building import INDEX, Indexes, LegendBuilder, if_any
from gridsim.formats.foreign.drawn import outlines
from gridsim.formats.foreign.foundry.levels import Level
from gridsim.formats.foreign.foundry.regions import Behavior, Region
from gridsim.formats.foreign.foundry.scene import Notice, Transform, dig
from gridsim.formats.foreign.foundry.shapes import Canvas
from gridsim.world.floor import Wall
from gridsim.world.terrain import BUILT_IN, Terrain

_IMPASSABLE = Terrain("x", "impassable ground")
_SLOWEST = 5  # times the cost: the most that Foundry allows


def paint_slow(
    regions: Sequence[Region],
    levels: Sequence[Level],
    terrains: Sequence[Indexes],
    legend: LegendBuilder,
    canvas: Canvas,
    notice: Notice,
) -> None:
    """Mark the ground in slow regions. Where they overlap, the slowest counts."""
    slow = [(each, region) for region in regions if (each := _slowest(region))]
    read = rough = 0
    for behavior, region in sorted(slow, key=lambda pair: pair[0].cost):
        inside = canvas.covered(region.shapes)
        floors = [terrains[floor] for floor in _floors_in(region, levels, canvas.frame)]
        grounds = [inside & (terrain != INDEX["_"]) for terrain in floors]
        if not any(ground.any() for ground in grounds):
            notice.leave_out("slow region", "off the ground")
            continue
        for terrain, ground in zip(floors, grounds, strict=True):
            terrain[ground] = legend.index(_terrain(behavior))
        read += 1
        rough += not _is_exact(behavior, region)
    roughly = f" ({rough} only roughly)" if rough else ""
    notice.said.append(if_any(read, "slow region", f"read{roughly}") or "all ground is open")


def round_impassable(terrain: Indexes, legend: LegendBuilder) -> list[Wall]:
    """Windows keep walkers out, where a solid would stop shots and a chasm could be jumped."""
    if _IMPASSABLE not in legend.terrains:
        return []
    return outlines(terrain == legend.index(_IMPASSABLE), Wall((), bars_sight=False))


def _slowest(region: Region) -> Behavior | None:
    slowing = [each for each in region.active if each.cost > 1]
    return max(slowing, key=lambda each: each.cost, default=None)


def _terrain(behavior: Behavior) -> Terrain:
    if behavior.cost == inf:
        return _IMPASSABLE
    times = min(int(behavior.cost + 0.5), _SLOWEST)
    if times <= 2:
        return BUILT_IN[INDEX[":"]]
    if behavior.type == "environmentFeature":
        return Terrain(";", "greater difficult terrain", difficult=2)
    return Terrain(";", "slow ground", difficult=2, slow=times)


def _is_exact(behavior: Behavior, region: Region) -> bool:
    """It is not if it spares some tokens, or its shape follows the world's rule for diagonals."""
    return (
        behavior.cost in (*range(_SLOWEST + 1), inf)
        and not dig(behavior.system, "ignoredDispositions")
        and not any(shape.grid_based for shape in region.shapes)
    )


def _floors_in(region: Region, levels: Sequence[Level], frame: Transform) -> list[int]:
    bottom, top = region.span(frame)
    reached = [
        floor
        for floor, level in enumerate(levels)
        if level.is_among(region.levels) and bottom <= level.bottom <= top
    ]
    under = [floor for floor in reached if levels[floor].bottom < top]
    # Where the file leaves it open, a region as tall as its storey does not reach the next.
    inclusive = dig(region.elevation, "topInclusive")
    return reached if inclusive or (inclusive is None and not under) else under
