"""The map as a game master types it."""

from gridsim.formats.text.reader import parse_map, parse_party
from gridsim.formats.text.writer import write_map

__all__ = ["parse_map", "parse_party", "write_map"]
