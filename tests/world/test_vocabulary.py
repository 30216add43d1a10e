"""What names mean. The expected kinds are model-labelled."""

import tomllib
from collections import Counter
from pathlib import Path

import pytest

from gridsim.world import vocabulary as module
from gridsim.world.vocabulary import meaning, vocabulary

NAMES = {
    "floor": "stone floor|solid ground|cliff edge|top of the wall|trap door|stone floor tiles",
    "earth": "river bank|riverbank|bank of the river|dry stream bed|path through the forest",
    "boards": "rope bridge|bridge over lava|Wooden Planks",
    "stairs": "stairs down|spiral stairs to the cellar",
    "mark": "NPC (village elder)|player start|torches",
    "rubble": "pile of rubble|heaped bones|rocky ground|boulder field|cave-in|collapsed pillar",
    "thicket": "thorn bushes|thornbush|brambles and nettles",
    "ice": "frozen lake|frozen mountain lake|patch of ice|ice patch",
    "shallows": "shallow river|knee-deep water|water (shallow)|pool of blood|babbling brook",
    "deep water": "river|deep pool|deep stream|black floodwater|lake 2|flooded pit|pond with fish",
    "furniture": "tables and chairs|fallen tree|tree stump|table with candles",
    "low wall": "low wall|low stone wall|low and mossy wall",
    "wall": "wall of ice|sea wall|fire temple wall|Wall - north side",
    "tree": "Trees|cherry trees|line of oaks|tree/bush|Old Gnarly (tree)",
    "statue": "statue of a fire god|fire giant statue",
    "shelves": "bookshelves|book case",
    "building": "impassable rubble|churches|iron bars",
    "chasm": "hole in the floor|bottomless pit|10 ft wide ravine",
    "spiked pit": "spiked pit|pit filled with spikes|spike pit trap",
    "lava": "pool of lava|lava river|lava tile|lava-filled pit|molten rock|molten slag",
    "steam": "boiling mud|scalding stream",
    "fire": "fire pit|campfire|burning oil|bed of hot coals|pillar of flame",
    "wall of fire": "wall of fire|flame wall",
    "spikes": "field of spikes|bed of nails|sharpened stakes",
    "door": "double doors|door leading north|gate to the secret garden",
    "locked door": "locked iron gate|barred door|gate locked|locked portcullis",
    "open door": "raised portcullis|door ajar",
    "secret door": "secret passage|hidden panel|illusory wall",
    "trap": "bear trap|trip wire|trapped floor",
}


@pytest.mark.parametrize(
    ("name", "kind"), [(name, kind) for kind, names in NAMES.items() for name in names.split("|")]
)
def test_the_head_noun_decides(name, kind):
    assert meaning(name).terrain.name == kind


@pytest.mark.parametrize("name", ["flumph", "tree spirit", "flumph area", "lava flumph", "", "42"])
def test_an_unknown_head_noun_is_not_guessed_at(name):
    assert meaning(name) is None


@pytest.mark.parametrize(
    ("name", "symbol", "kind", "otherwise"),
    [
        ("murky water", "w", "shallows", "deep water"),
        ("rocks", ":", "rubble", "rock"),
        ("stone", ".", "paving", "rock"),
        ("forest", "#", "tree", "forest"),
        ("gate", "/", "open door", "door"),
    ],
)
def test_a_built_in_symbol_chooses_between_senses(name, symbol, kind, otherwise):
    assert [meaning(name, each).terrain.name for each in (symbol, "X")] == [kind, otherwise]


def test_no_noun_is_listed_twice_and_every_kind_can_be_reached():
    kinds = tomllib.loads(Path(module.__file__).with_suffix(".toml").read_text("utf-8"))["kinds"]
    senses = Counter(
        (symbol, word.replace("-", ""))
        for kind in kinds.values()
        for symbol, words in {"": kind.get("words", ""), **kind.get("under", {})}.items()
        for word in words.split()
    )
    assert [sense for sense, count in senses.items() if count > 1] == []
    known = vocabulary()
    named = {kind for each in known.nouns.values() for kind in each.values()}
    assert named | {change.to for change in known.changes} == set(kinds)
    assert {kind for change in known.changes for kind in change.of} <= set(kinds)
