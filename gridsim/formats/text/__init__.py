"""The map as a game master types it."""

from gridsim.formats.text.reader import parse_map, parse_party
from gridsim.world.map import Map

__all__ = ["parse_map", "parse_party", "write_map"]


def write_map(map: Map) -> str:
    """The text that `parse_map` reads back as this map."""
    from gridsim.formats.text import writer  # late, as most commands only read

    return writer.write_map(map)
