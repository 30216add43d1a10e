"""`gridsim convert`: another tool's map into text, or a map into Universal VTT."""

import re
from dataclasses import replace
from pathlib import Path

import click

from gridsim.base.errors import FileError
from gridsim.base.files import check_writable, write_file
from gridsim.base.words import listed
from gridsim.cli.command import Command
from gridsim.cli.flags import AREA, IMPORTING, Given, gathered
from gridsim.cli.opening import open_map
from gridsim.cli.output import say
from gridsim.formats.foreign import UNIVERSAL_VTT, has_foreign_suffix
from gridsim.formats.saving import save_map
from gridsim.formats.text.backdrop import file_name
from gridsim.world.art import PICTURE_SUFFIXES, USUAL_PIXELS, ArtFile, art_bytes, art_image
from gridsim.world.map import Map
from gridsim.world.secrets.seeming import as_it_seems

LONGEST_SIDE = 8192  # pixels: the largest texture that every graphics card takes
_NOT_MAPS = (*PICTURE_SUFFIXES, ".svg", ".pdf", ".html")


@click.command(cls=Command)
@click.argument("source", metavar="IN")
@click.argument("target", metavar="OUT", type=click.Path(path_type=Path))
@click.option("--force", is_flag=True, help="Replace OUT if it exists.")
@click.option("--players", is_flag=True, help="Write only what the players know, with no secrets.")
@gathered("importing", "Reading IN", IMPORTING | AREA)
def convert(source: str, target: Path, force: bool, players: bool, importing: Given) -> None:
    """Turn another tool's map into text, or text into a tabletop's map.

    \b
      gridsim convert keep.dd2vtt keep.txt
      gridsim convert ravine ravine.uvtt --players

    IN is any map that gridsim opens: typed, Universal VTT, a Foundry scene, donjon, Watabou,
    Moving AI or a spreadsheet. OUT is text (.txt), where you can add heights, water and
    creatures, or Universal VTT (.uvtt, .dd2vtt, .df2vtt) for a virtual tabletop, a file a floor.
    """
    suffix = target.suffix.lower()
    for_tabletop = suffix in UNIVERSAL_VTT
    if not for_tabletop and (has_foreign_suffix(target) or suffix in (".map", *_NOT_MAPS)):
        raise FileError(
            f"{target}: convert does not write {suffix} files. End the name in .txt for text, or "
            f"in {listed(UNIVERSAL_VTT, 'or')} for a virtual tabletop."
        )
    if players:
        from gridsim.cli.players import players_view

        map = players_view(source, importing, {}).map
    else:
        map = open_map(source, importing)
    rows, columns = map.shape
    if for_tabletop:
        files, told = _write_universal_vtt(map, target, force)
        say(f"Wrote {listed(str(file) for file in files)}: {columns}x{rows} squares.")
        for sentence in told:
            say(sentence)
        return
    map = save_map(map, target, overwrite=force)
    say(f"Wrote {target}: {columns}x{rows} squares.")
    if isinstance(map.backdrop, ArtFile) and not map.backdrop.fault():
        say(f"Its art is in {file_name(map.backdrop, target.parent)}. Keep the two together.")


def _write_universal_vtt(map: Map, target: Path, force: bool) -> tuple[list[Path], list[str]]:
    """A file for each floor, and what the GM should know of them."""
    from gridsim.formats.foreign.uvtt_writer import changed_in_uvtt, lost_in_uvtt, write_uvtt

    files = [target]
    for index, floor in enumerate(map.floors[1:], 2):
        name = "-".join([str(index), *re.findall(r"\w+", floor.name[:40])])
        files.append(target.with_stem(f"{target.stem}-{name}"))
    for file in files:
        check_writable(file, overwrite=force)
    contents = [write_uvtt(map, _picture(map, floor), floor) for floor in range(len(files))]
    for file, content in zip(files, contents, strict=True):
        write_file(file, content, overwrite=force)
    told = changed_in_uvtt(map)
    if lost := lost_in_uvtt(map):
        told.append(
            f"Universal VTT holds walls, doors and a picture, but no data for: {listed(lost)}."
        )
    return files, told


def _picture(map: Map, floor: int) -> bytes:
    art = None if floor else map.backdrop
    if isinstance(art, bytes):
        if art_image(art, map.shape, 1):  # as it came, if it is sound
            return art
    elif art and (picture := art_bytes(art, map.shape)):
        return picture
    from gridsim.display.table import table_png

    # The players will see it. The tabletop has tokens of its own, and fog for secret rooms.
    bare = replace(as_it_seems(map), creatures=(), places={}, links=(), backdrop=None)
    return table_png(
        bare, min(USUAL_PIXELS, LONGEST_SIDE // max(map.shape)), floor=map.floors[floor].name
    )
