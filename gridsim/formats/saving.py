"""Saving a map as a short text, with its art in a file beside it."""

import os
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path

from gridsim.base.errors import LimitError, MapError
from gridsim.base.files import check_writable, write_file
from gridsim.world.art import ArtFile, PaintedOver, pixel_size, suffix_of
from gridsim.world.map import Map
from gridsim.world.rule_names import named_from


def save_map(map: Map, path: Path, *, overwrite: bool = True) -> Map:
    """Write the map and its art. Gives the map as it was saved."""
    check_writable(path, overwrite=overwrite)  # or a refusal would leave a picture behind
    saved, before = with_art_beside(map, path), map.source.parent if map.source else Path()
    if rules := map.settings.rules:
        rules = named_from(path.parent, rules, before)
        saved = replace(saved, settings=map.settings._replace(rules=rules))
    write_file(path, saved.to_text(path.parent), overwrite=overwrite)
    return replace(saved, source=path)


def with_art_beside(map: Map, path: Path) -> Map:
    """The map with its art in a file in or under this one's folder. No file is ever replaced."""
    art, folder = map.backdrop, path.parent.resolve()
    if isinstance(art, PaintedOver):
        art = art.content
    if isinstance(art, ArtFile):
        if art.path.is_relative_to(folder) or art.fault():
            return map
        copy = _stored(bytes(art), folder / art.path.name, path)
        return replace(map, backdrop=replace(art, path=copy))
    if not art or not (suffix := suffix_of(art)):
        return replace(map, backdrop=art)
    grid = None
    with suppress(LimitError, MapError):  # which drawing it will tell
        across, down = pixel_size(art)
        grid = across / map.shape[1], down / map.shape[0]
    return replace(map, backdrop=ArtFile(_stored(art, folder / (path.stem + suffix), path), grid))


def _stored(picture: bytes, wanted: Path, text: Path) -> Path:
    """A file that holds the picture: one that does already, or else a new one."""
    numbered = (wanted.with_stem(f"{wanted.stem}-{number}") for number in count(2))
    file = wanted
    while os.path.lexists(file) or file.name == text.name:
        with suppress(OSError):
            if file.stat().st_size == len(picture) and file.read_bytes() == picture:
                return file.resolve()
        file = next(numbered)
    write_file(file, picture, overwrite=False)
    return file
