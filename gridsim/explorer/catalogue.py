"""What there is to choose from: terrains, kinds of wall, stock creatures, and a creature's form."""

from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from typing import get_args

from gridsim.base.errors import GridsimError, MapError
from gridsim.base.files import read_text
from gridsim.base.limits import MAX_UPLOAD_BYTES
from gridsim.display.captions import cover_caption
from gridsim.display.pictures.canvas.stamps import Stroke, lines
from gridsim.display.pictures.maps.fixtures import ONE_WAY
from gridsim.display.pictures.style import INK
from gridsim.explorer.motifs import Data, fixed_motifs, strokes, terrain_look, wall_look
from gridsim.explorer.sheet import facts
from gridsim.formats.creatures.sheets import KINDS, Sheet, read_sheets
from gridsim.formats.creatures.stock import Edition, stock_creatures
from gridsim.formats.loading import shipped_maps
from gridsim.formats.text.legend.reading import read_terrain
from gridsim.formats.text.syntax.items import spoken
from gridsim.formats.text.walls.items import read_items
from gridsim.rules.sets.schema import RuleSet
from gridsim.world.art import PICTURE_SUFFIXES
from gridsim.world.creature import KEYS, SIZES, Holds
from gridsim.world.map import DIAGONALS
from gridsim.world.rule_names import RULE_SETS
from gridsim.world.vocabulary import vocabulary

# Offered before anything is typed. A search finds the rest of the vocabulary.
_TERRAINS = (
    *("grass", "road", "paving", "wood floor", "stairs", "bridge", "rope bridge, balance 10"),
    *("rubble", "brambles", "mud", "snow", "ice", "web", "crates", "table", "altar"),
    *("tree", "pillar", "boulder", "bookcase", "rapids", "ladder", "pit, depth 10", "spiked pit"),
    *("fire", "lava", "acid", "spikes", "trap", "pit trap", "locked door", "secret door"),
)
_AREAS = ("web", "fog", "darkness", "fire", "water", "ice")
# The items of a line of [walls], by what to call them.
_WALLS = {
    "wall": "",
    "door": "door",
    "open door": "door open",
    "locked door": "door locked",
    "stuck door": "door stuck",
    "secret door": "door secret",
    **{word: word for word in ("window", "bars", "arrow slit", "curtain", "low wall", "railing")},
    "fence": "fence",
    "palisade": "palisade",
    "one-way wall": "one way",
    "one-way door": "door, one way",
}
_FIRST = ("size", "speed", "reach", "range", "strength", "athletics", "acrobatics", "initiative")
_OWN_CONTROLS = ("name", "at", "side", "secret", "known", "attack", "go", "hold")
_RECORDS = ("copied_from", "unmodelled")
_GROUPS = {
    "Movement": (Holds.FEET, Holds.HEIGHT, Holds.POUNDS, Holds.ROUND),
    "Traits": (Holds.FLAG,),
    "Other numbers": (Holds.SCORE, Holds.MODIFIER, Holds.COUNT),
    "Notes": (Holds.TEXT,),
}
_LABELS = {"enters": "Enters in round", "ac": "AC", "hp": "HP"}
_MOST_FOUND = 30


@lru_cache(maxsize=8)
def catalogue(rules: RuleSet) -> Data:
    """All that is the same for every map. The rules name the degrees of cover."""
    rest = [key for key in KEYS if key not in (*_FIRST, *_OWN_CONTROLS, *_RECORDS)]
    groups = {title: [k for k in rest if KEYS[k].holds in held] for title, held in _GROUPS.items()}
    spells = [name for name, kind in vocabulary().kinds.items() if kind.spell]
    return {
        "coverNames": rules.cover.names,
        "motifs": fixed_motifs(),
        "terrains": _terrains(_TERRAINS, rules),
        "areas": _terrains(dict.fromkeys([*spells[:3], *_AREAS, *spells[3:]]), rules),
        "walls": [_wall(name, items, rules) for name, items in _WALLS.items()],
        "stock": {edition: _stock(edition) for edition in get_args(Edition)},
        "form": [
            (title, [_field(key) for key in keys])
            for title, keys in ({"": _FIRST} | groups).items()
        ],
        "rules": RULE_SETS,
        "diagonals": DIAGONALS,
        "pictures": PICTURE_SUFFIXES,
        "largestUpload": MAX_UPLOAD_BYTES,
        "examples": [
            (name, read_text(file).partition("\n")[0]) for name, file in shipped_maps().items()
        ],
    }


def terrains_like(words: str, rules: RuleSet) -> Data:
    """What the words themselves would mean in a legend, and the known names that contain them."""
    known, typed = vocabulary(), " ".join(words[:200].split())
    names = sorted(
        {name for name in (*known.nouns, *known.kinds) if typed.casefold() in name},
        key=lambda name: (not name.startswith(typed.casefold()), len(name), name),
    )
    found = _terrains(names[:_MOST_FOUND], rules)
    if typed.casefold() not in names:
        try:
            unknown = read_terrain("?", typed).unknown
        except GridsimError:
            if not found:
                raise
        else:
            found.insert(len(found) * unknown, *_terrains([typed], rules))
    return {"terrains": found}


def sheets_in(block: str) -> tuple[Sheet, ...]:
    if sheets := read_sheets(block, "What was pasted"):
        return sheets
    raise MapError(f"That is not {KINDS}. Paste all of it, from its name to its actions.")


def _terrains(lines: Iterable[str], rules: RuleSet) -> list[Data]:
    found = []
    for words in lines:
        with suppress(MapError):
            terrain = read_terrain("?", words)
            found.append(terrain_look(terrain, rules) | {"words": words})
    return found


def _wall(name: str, items: str, rules: RuleSet) -> Data:
    kind = read_items(items).kind
    look = wall_look(kind)
    line = look["motif"] or strokes((Stroke(lines((-0.5, 0, 0.5, 0)), None, INK, 0.14),))
    said = [
        "seen through" * (not kind.bars_sight),
        "walked through" * (not kind.bars_way),
        f"{kind.height} ft" if kind.height else "",
        cover_caption(kind, rules),
        "click again to turn it" * kind.one_way,
    ]
    picture = [*line, *look["badge"], *strokes(ONE_WAY * kind.one_way)]
    words = {"name": name, "items": items, "facts": ", ".join(filter(None, said))}
    return look | words | {"picture": picture}


def _stock(edition: Edition) -> list[Data]:
    return [
        {
            "name": each.copied_from,
            "like": each.copied_from,
            "facts": facts(each),
            "span": each.span,
        }
        for each in stock_creatures(edition)
    ]


def _field(name: str) -> Data:
    key = KEYS[name]
    return {
        "key": name,
        "label": _LABELS.get(name, spoken(name).capitalize()),
        "help": key.help,
        "holds": str(key.holds),
        "range": key.range,
        "usual": key.default,
        "choices": SIZES if key.holds is Holds.SIZE else None,
    }
