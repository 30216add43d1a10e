"""`gridsim convert`: another tool's map into text, or a map into Universal VTT."""

from dataclasses import replace
from pathlib import Path

import click

from gridsim.base.errors import FileError
from gridsim.base.files import write_file
from gridsim.base.words import listed
from gridsim.cli.flags import AREA, IMPORTING, Command, Given, gathered, open_map
from gridsim.cli.output import say
from gridsim.formats.foreign import UNIVERSAL_VTT, has_foreign_suffix
from gridsim.formats.saving import save_map
from gridsim.formats.text.backdrop import file_name
from gridsim.world.art import ArtFile, art_bytes
from gridsim.world.map import Map
from gridsim.world.secrets import as_it_seems

PIXELS = 70  # a square, as most tabletops have it
LONGEST_SIDE = 8192  # pixels: the largest texture that every graphics card takes
PICTURES = (".png", ".jpg", ".jpeg", ".webp", ".svg", ".pdf", ".html")


@click.command(cls=Command)
@click.argument("source", metavar="IN")
@click.argument("target", metavar="OUT", type=click.Path(path_type=Path))
@click.option("--force", is_flag=True, help="Replace OUT if it exists.")
@click.option("--players", is_flag=True, help="Write only what the players know, with no secrets.")
@gathered("importing", "Reading IN", IMPORTING | AREA)
def convert(source: str, target: Path, force: bool, players: bool, importing: Given) -> None:
    """Turn another tool's map into text, or text into a tabletop's map.

    IN is any map that gridsim opens: typed, Universal VTT, a Foundry scene, donjon, Watabou,
    Moving AI or a spreadsheet. OUT is text (.txt), where you can add heights, water and
    creatures, or Universal VTT (.uvtt, .dd2vtt, .df2vtt) for a virtual tabletop.
    """
    suffix = target.suffix.lower()
    for_tabletop = suffix in UNIVERSAL_VTT
    if not for_tabletop and (has_foreign_suffix(target) or suffix in (".map", *PICTURES)):
        raise FileError(
            f"{target}: convert does not write {suffix} files. End the name in .txt for text, or "
            f"in {listed(UNIVERSAL_VTT, 'or')} for a virtual tabletop."
        )
    if players:
        from gridsim.cli.players import players_view

        map = players_view(source, importing, {}).map
    else:
        map = open_map(source, importing)
    lost: list[str] = []
    if for_tabletop:
        content, lost = _universal_vtt(map)
        write_file(target, content, overwrite=force)
    else:
        map = save_map(map, target, overwrite=force)
    rows, columns = map.shape
    say(f"Wrote {target}: {columns}x{rows} squares.")
    if not for_tabletop and isinstance(map.backdrop, ArtFile) and not map.backdrop.fault():
        say(f"Its art is in {file_name(map.backdrop, target.parent)}. Keep the two together.")
    if lost:
        say(f"Universal VTT holds walls, doors and a picture, but no data for: {listed(lost)}.")


def _universal_vtt(map: Map) -> tuple[bytes, list[str]]:
    from gridsim.formats.foreign.uvtt_writer import lost_in_uvtt, write_uvtt

    art = map.backdrop
    picture = art if art is None or isinstance(art, bytes) else art_bytes(art, map.shape)
    if picture is None:
        from gridsim.display.table import table_png

        # The players will see it. The tabletop has tokens of its own, and fog for secret rooms.
        bare = replace(as_it_seems(map), creatures=(), places={}, links=(), backdrop=None)
        picture = table_png(bare, min(PIXELS, LONGEST_SIDE // max(map.shape)))
    return write_uvtt(map, picture), lost_in_uvtt(map)
