"""What a terrain's name says of it, where its line in the legend does not."""

from typing import Any

from gridsim.base.numbers import plain
from gridsim.formats.text import values
from gridsim.world.terrain import BUILT_IN, Terrain

BY_SYMBOL = {terrain.symbol: terrain for terrain in BUILT_IN}
BY_NAME = {terrain.name: terrain for terrain in BUILT_IN}

# The last words of a name that only retitle a built-in symbol, as in "~: river".
_KIN = {
    "#": "wall rock stone brick boulder pillar column tree hedge building house",
    ":": "rubble scree debris mud undergrowth bramble",
    "~": "water river lake sea ocean pond pool moat canal",
    "w": "water shallow ford stream puddle",
    "^": "ladder rigging rope net vine",
    "_": "chasm pit gorge ravine abyss void hole shaft",
    "+": "door gate portcullis",
    "/": "door gate",
}


def implied_base(symbol: str, stated: dict[str, Any]) -> Terrain:
    """What a line with no `like` starts from: open ground, unless it says otherwise."""
    if "climb" in stated:
        return BY_SYMBOL["^"]
    if "swim" in stated:
        return BY_SYMBOL["~"]
    if stated.keys() & values.DOOR_KEYS.keys():
        return BY_SYMBOL["."]
    name = plain(stated["name"])
    was = BY_SYMBOL.get(symbol, BY_SYMBOL["."])
    if ("depth" in stated and symbol in "~_") or _last_word(name) == _last_word(was.name):
        return was
    if name in BY_NAME or stated.keys() - {"name", "depth"}:
        return BY_NAME.get(name, BY_SYMBOL["."])
    return _named(symbol, name, deep="depth" in stated)


def _named(symbol: str, name: str, deep: bool) -> Terrain:
    """The terrain of a line that has only a name to go by, and perhaps a depth."""
    last = _last_word(name)
    for kind in "~_" if deep else (symbol,):
        if last in map(_last_word, _KIN.get(kind, "").split()):
            return BY_SYMBOL[kind]
    if last == "door":
        door = values.take_door({"door": set(name.split())})
        return Terrain(symbol, name, door=door)
    return BY_SYMBOL["#" if last == "wall" else "~" if name == "water" else "."]


def _last_word(name: str) -> str:
    return name.rpartition(" ")[2].removesuffix("s")
