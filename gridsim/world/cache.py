"""What has been worked out from a map's terrain, kept for as long as only its tokens change."""

from collections.abc import Callable, Hashable
from operator import is_
from typing import Any, TypeVar

Value = TypeVar("Value")


class TerrainCache:
    """Shared by a map and its copies, while their floors, legend and links are the same objects.

    Nothing in it may hold one of those maps, so that it goes when they do.
    """

    def __init__(self, *terrain: object) -> None:
        self._terrain = terrain
        self._values: dict[Hashable, Any] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return TerrainCache, self._terrain

    def is_for(self, *terrain: object) -> bool:
        return bool(self._terrain) and all(map(is_, self._terrain, terrain))

    def get(self, key: Hashable, make: Callable[[], Value]) -> Value:
        if key not in self._values:
            self._values[key] = make()
        value: Value = self._values[key]
        return value
