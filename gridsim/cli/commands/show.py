"""`gridsim show`."""

from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import click

from gridsim.cli.command import Command
from gridsim.cli.flags import Given, map_flags, rule_flags
from gridsim.cli.showing import Showing, open_shown, showing_flags
from gridsim.world.map import Map
from gridsim.world.rule_names import shipped_set
from gridsim.world.secrets.seeming import as_it_seems


@click.command(cls=Command, explains="Pictures")
@click.argument("map_name", metavar="MAP")
@showing_flags
@rule_flags("rules", "secret_doors")
@map_flags
def show(map_name: str, ruling: Given, opening: Given, showing: Showing) -> None:
    """Draw a map, or save it for the table.

    \b
      gridsim show inn
      gridsim show crypt --players --plot crypt.png --pixels 70
      gridsim show ravine --plot ravine.pdf --tiled --paper a4

    MAP is a file, or one of the examples that "gridsim maps" lists.
    """
    map, _, showing = open_shown(map_name, opening, ruling, showing)
    if ruling.get("secret_doors") is False and not showing.players:
        map = as_it_seems(map)
    if rules := ruling.get("rules"):  # whose words the key is in
        named = shipped_set(rules, Path()) or str(Path(rules).resolve())
        map = replace(map, settings=map.settings._replace(rules=named))
    showing.present(map, lambda: map.notes, data=lambda: _fields(map))


def _fields(map: Map) -> dict[str, Any]:
    return {
        "title": map.title,
        "notes": map.notes,
        "shape": map.shape,
        "floors": [floor.name for floor in map.floors],
        "places": {name: map.name(square) for name, square in map.places.items()},
        "known_places": [name for name in map.places if name in map.known_places],
        "secret_places": [name for name in map.places if name in map.secret_places],
        "creatures": [
            asdict(each) | {"at": map.name(each.at) if each.at else None} for each in map.creatures
        ],
        "links": [
            link._asdict() | {"start": map.name(link.start), "end": map.name(link.end)}
            for link in map.links
        ],
    }
