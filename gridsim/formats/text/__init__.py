"""The map as a game master types it."""

from gridsim.formats.text.reader import parse_map

__all__ = ["parse_map"]
