"""What is drawn is what is played."""

import pytest

from gridsim import load_rules, parse_map
from gridsim.display.captions import caption
from gridsim.display.pictures.maps import motifs
from gridsim.display.pictures.maps.looks import PLAIN, looks_for
from gridsim.formats.text.legend.reading import read_terrain
from gridsim.world.vocabulary import vocabulary


def look(line):
    legend = parse_map(f"[terrain]\n.X\n[legend]\nX: {line}").legend
    return looks_for(legend, (0, len(legend) - 1), True)[len(legend) - 1]


@pytest.mark.parametrize(
    ("name", "texture"),
    [
        ("campfire", motifs.FLAMES),
        ("pool of lava", motifs.CRUST),
        ("old oaks", motifs.TREE),
        ("frozen lake", motifs.GLINTS),
        ("shallow river", motifs.RIPPLES),
        ("low stone wall", motifs.LOW_WALL),
        ("kegs", motifs.CRATE),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_name_is_drawn_only_while_it_is_played(name, texture):
    assert look(name).texture is texture
    assert look(f"{name}, like .").texture is not texture


def test_what_it_is_made_of_gives_a_plain_noun_its_look():
    assert look("wood floor").texture is motifs.PLANKS


def test_an_unknown_name_is_drawn_as_open_ground():
    assert look("fire flumph") == PLAIN


def test_every_look_of_the_vocabulary_is_drawn():
    looks = {kind.look: name for name, kind in vocabulary().kinds.items() if kind.look}
    nouns = {senses.get(""): noun for noun, senses in vocabulary().nouns.items()}
    spare = look("flumph, like .")
    assert [name for name in looks.values() if name in nouns and look(nouns[name]) == spare] == []


@pytest.mark.parametrize(
    ("line", "facts"),
    [
        ("lava", "10d10 fire damage"),
        ("crates", "difficult, half cover"),
        ("pillar", "solid"),
        ("river", "deep water"),
        ("ravine", "bottomless"),
        ("pit trap", "10 ft down, secret"),
        ("flumph", "open ground"),
    ],
)
def test_the_key_says_what_a_name_was_taken_for(line, facts):
    assert caption(read_terrain("X", line), load_rules()) == f"{line} ({facts})"


def test_a_stone_bridge_is_paved_and_a_plain_one_has_planks():
    for name, texture in (("stone bridge", motifs.SETTS), ("bridge", motifs.PLANKS)):
        map = parse_map(f"[terrain]\n.B\n[legend]\nB: {name}")
        index = int(map.floors[0].terrain[0, 1])
        assert looks_for(map.legend, [0, index], textured=True)[index].texture is texture
