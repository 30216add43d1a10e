"""A scene's regions (version 12 on), and what their behaviours mean for movement."""

import re
from math import inf
from typing import Any

import msgspec

from gridsim.formats.foreign.foundry.scene import Notice, Transform, dig, listing, number
from gridsim.formats.foreign.foundry.shapes import SceneShape

# The Levels module's stairs are scripts that call it.
LEVELS_SCRIPT = re.compile(r"RegionHandler\.(stair|stairUp|stairDown|elevator)\s*\(([^)]*)")

_SLOWING = ("modifyMovementCost", "dnd5e.difficultTerrain", "environmentFeature")
_READ = (*_SLOWING, "defineSurface", "changeLevel", "teleportToken")


class Behavior(msgspec.Struct):
    type: str = ""
    disabled: bool = False
    system: object = None

    @property
    def cost(self) -> float:
        """What it makes walking cost, as a multiple."""
        if self.type == "dnd5e.difficultTerrain":
            return 2
        if self.type == "environmentFeature":
            return 1 + (number(dig(self.system, "terrain", "difficult")) or 0)
        costs = dig(self.system, "difficulties")
        if self.type != "modifyMovementCost" or not isinstance(costs, dict):
            return 1
        return inf if costs.get("walk", 1) is None else number(costs.get("walk")) or 1

    @property
    def is_read(self) -> bool:
        if self.type in _SLOWING:
            return self.cost > 1
        if self.type == "defineSurface":
            return dig(self.system, "move") is not False
        if self.type == "changeLevel":
            actions = listing(dig(self.system, "movementActions"))
            return not actions or "walk" in actions or "climb" in actions
        return self.type in _READ or bool(LEVELS_SCRIPT.search(str(dig(self.system, "source"))))


class Region(msgspec.Struct):
    id: str | None = msgspec.field(default=None, name="_id")
    name: str | None = None
    shapes: tuple[SceneShape, ...] = ()
    behaviors: tuple[Behavior | str, ...] = ()  # a database's dump has only their ids
    elevation: object = None
    levels: object = None
    hidden: bool | None = None  # which turns its behaviours off

    @property
    def active(self) -> list[Behavior]:
        """The behaviours that are on, and that bear on the map."""
        on = (each for each in self.behaviors if isinstance(each, Behavior) and not each.disabled)
        return [] if self.hidden else [each for each in on if each.is_read]

    def systems(self, type: str) -> list[Any]:
        """The settings of each of its behaviours of this type."""
        return [each.system for each in self.active if each.type == type]

    def span(self, frame: Transform) -> tuple[float, float]:
        """Its bottom and top, in feet."""
        bottom, top = dig(self.elevation, "bottom"), dig(self.elevation, "top")
        return frame.feet(bottom, -inf), frame.feet(top, inf)


def read_regions(items: object, notice: Notice) -> list[Region]:
    regions = notice.read(items, Region, "region")
    for region in regions:
        off = sum(
            bool(region.hidden or (isinstance(each, Behavior) and each.disabled))
            for each in region.behaviors
        )
        notice.leave_out("region behaviour", "turned off", off)
        others = len(region.behaviors) - len(region.active) - off
        notice.leave_out("region behaviour", "of other kinds", others)
    return regions
