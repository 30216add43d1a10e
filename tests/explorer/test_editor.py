"""The back end's edits and answers."""

import random
from base64 import b64decode
from io import BytesIO

import pytest
from PIL import Image

from gridsim import Creature, Pathfinder, cover, load_map, parse_map, play, report, threats
from gridsim.explorer.edits import Edits
from gridsim.world.creature import KEYS
from tests.explorer.messages import FIELD, Client

BLOCK = "Mira\nMedium humanoid\nArmor Class 12\nSpeed 45 ft., fly 20 ft.\nSTR 9 DEX 16"


def test_pointing_gives_the_pathfinders_own_words():
    client = Client("ravine", risk=0.5)
    finder, exit = Pathfinder(client.map), client.at("exit")
    route = client.do("point", view="move", at=exit)
    assert route["words"] == str(found := finder.route("Brakka", "exit", risk=0.5))
    assert [client.map.name(client.at(each[:3])) for each in route["path"]] == found.squares
    assert len(route["brief"].splitlines()) == 1 + found.turns + len(found.notes)
    plan = client.do("point", view="move", at=exit, plan=True)
    assert plan["words"] == str(best := finder.plan("Brakka", "exit"))
    assert len(plan["fallbacks"]) == len(best.fallbacks) > 0
    assert "is solid" in client.send("point", view="move", at=client.at("A1"))["error"]


def test_the_shaded_squares_are_the_engines():
    client = Client("ravine")
    map = client.map

    def shaded(view, *names):
        shades = client.do("shade", view=view)["shades"]
        cells = [cell for each in shades if each["name"] in names for cell in each["cells"]]
        return {map.name(square) for square in map.squares_at(cells)}

    assert shaded("move", "walk") == set(Pathfinder(map).reach("Brakka"))
    assert shaded("threats", "within a charge", "under fire") == set(threats(map, "Brakka").squares)
    hidden = {name for name, kind in cover(map, "Brakka").squares.items() if kind == "total"}
    assert shaded("cover", "total cover") == hidden
    assert client.do("point", view="cover", at="Wolf")["words"] == str(cover(map, "Brakka", "Wolf"))
    assert "Goblin 1" in client.do("point", view="threats", at=client.at("H3"))["words"]


def test_the_rounds_and_the_sentences_are_the_engines():
    client = Client()
    played, expected = client.do("play", runs=5), play(client.map, 5, seed=0)
    assert played["headline"] == expected.headline
    assert [turn["words"] for turn in played["turns"]] == [
        turn.words for each in expected.story for turn in each
    ]
    heated = {cell for each in played["heat"]["fight"]["shades"] for cell in each["cells"]}
    assert heated == {client.map.cell(client.at(name)) for name in expected.melee_squares}
    assert client.do("report")["sentences"] == report(client.map).summary


def test_slow_work_gives_up_when_the_map_changes(monkeypatch):
    client = Client()

    def editing_meanwhile(map, runs, **options):
        client.paint("~", "C3")
        return play(map, runs, **options)

    monkeypatch.setattr("gridsim.explorer.editor.play", editing_meanwhile)
    assert client.send("play", runs=50) == {"stale": True}


def test_who_can_stand_where_is_the_engines_own_rule():
    client = Client(FIELD + "Owl: at C3, fly 60\n[walls]\nD1-D3: east\n")
    assert "nothing to stand on" in client.send("move", name="Pip", at=client.at("I2"))["error"]
    client.do("move", name="Owl", at=client.at("I2"))
    assert "too large" in client.send("move", name="Ogre", at=client.at("D1"))["error"]
    assert "too large" in client.send("walls", floor=0, lines=[[7, 0, 7, 3]], items="")["error"]
    assert "under Pip" in client.paint("_", "A1", "B1")["notice"]
    assert "._........" in client.text
    grounded = client.send("change_creature", name="Owl", changes={"fly_speed": 0})
    assert "nothing to stand on" in grounded["error"]


def test_a_terrain_is_painted_by_name_and_gets_one_line():
    client = Client()
    [lava, *_] = client.do("terrains", words="pool of lava")["terrains"]
    for cell in (2, 3):
        client.do("paint", floor=0, cells=[cell], words=lava["words"])
    client.do("paint", floor=0, cells=[4], words="spikes", secret=True)
    assert "..lls....." in client.text and client.text.count("lava") == 1
    assert client.map.terrain_at(client.at("C1")).damage and "10d10" in lava["facts"]
    assert client.map.terrain_at(client.at("E1")).secret


def test_all_that_is_on_offer_is_understood():
    client = Client()
    offered = client.do("catalogue")
    for terrain in offered["terrains"]:
        client.do("paint", floor=0, cells=[2], words=terrain["words"])
        assert not client.map.terrain_at(client.at("C1")).unknown
    for wall in offered["walls"]:
        client.do("walls", floor=0, lines=[[2, 0, 2, 1]], items=wall["items"])
        assert len(client.map.floors[0].walls) == 1
    for area in offered["areas"]:
        client.do("add_area", words=area["words"], shape="line", start=[0, 3, 0], end=[2, 3, 0])
        assert "does not know" not in " ".join(client.map.caveats)
        client.do("remove_area", name=0)


def test_the_form_can_set_every_key_of_a_creature():
    client = Client("[terrain]\n...\n...\n[creatures]\nPip: at A1, fly 30\n")
    fields = [field for _, group in client.do("catalogue")["form"] for field in group]
    own_controls = {"name", "at", "side", "secret", "known", "attack", "go", "hold"}
    assert KEYS.keys() - {each["key"] for each in fields} == own_controls | {
        "copied_from",
        "unmodelled",
    }
    for field in fields:
        value = {"flag": True, "text": "a, b", "size": "large"}.get(field["holds"], 5)
        client.do("change_creature", name="Pip", changes={field["key"]: value})
        assert getattr(parse_map(client.text).creature("Pip"), field["key"]) == value
        client.do("undo")


def test_creatures_are_added_from_the_srd_or_a_block_and_copied():
    client = Client()
    for square in ("C1", "D1"):
        client.do("add_creature", name="Goblin", like="Goblin", side="foes", at=client.at(square))
    assert client.do("copy_creature", name="Goblin 2")["picked"]["name"] == "Goblin 3"
    assert client.text.endswith("Goblin 3: like goblin, at E1, side foes\n")
    [mira] = client.do("read_block", block=BLOCK)["creatures"]
    client.do("add_creature", name=mira["name"], block=BLOCK, side="party", at=client.at("A3"))
    assert (client.map.creature("Mira").speed, client.map.creature("Mira").fly_speed) == (45, 20)
    assert "not a stat block" in client.send("read_block", block="hello")["error"]


def test_a_creature_with_no_square_has_no_reach_until_it_is_placed():
    client = Client(FIELD + "Rat: speed 20\n")
    client.do("choose", index=2)
    assert client.do("shade", view="move") == {"summary": "Rat is not on the map."}
    client.do("move", name="Rat", at=client.at("C2"))
    assert client.do("shade", view="move")["summary"].endswith("of Rat")


def test_the_question_outlives_whatever_it_was_about():
    client = Client(creature="Ogre", goal="J1")
    client.do("add_floor", name="loft", feet=20)
    client.do("undo")
    client.do("remove_creature", name="Ogre")
    client.do("resize", right=-2)
    question = client.state["question"]
    assert (question["name"], question["goal"], question["floor"]) == ("Pip", None, None)


def test_a_creature_from_python_stays_on_offer():
    client = Client(creature=Creature(name="Hare", speed=50), start="B1")
    client.do("choose", index=0)
    client.do("choose", index=client.state["question"]["creatures"].index("Hare (speed 50)"))
    assert client.editor.question.finder.creature.speed == 50


def test_the_exports_keep_the_secrets():
    secret = FIELD.replace("..........", "...t......") + "Spy: at C3, secret\n[legend]\nt: trap\n"

    def exported(text, kind, **options):
        return b64decode(Client(text).do("export", options={"kind": kind, **options})["content"])

    for kind in ("picture", "players"):
        assert exported(secret, kind, pixels=10) == exported(FIELD, kind, pixels=10)
    whole = exported(secret, "picture", pixels=10, players=False)
    assert whole != exported(FIELD, "picture", pixels=10)
    assert Image.open(BytesIO(whole)).size == (100, 30)
    assert exported(secret, "print").startswith(b"%PDF")
    assert b"The field" in exported(secret, "report")


def test_no_message_does_harm():
    """Fields of the right kinds with wild values are done or refused, and are all undone."""
    dice, client = random.Random(1), Client("inn")
    numbers = [0, 0, 1, 1, 2, 5, 10, -1, 40, 10**30]
    words = ["", " ", "Pip", "kitchen", "yard ladder", "mud", "a: b, c // d", "[x]", "x\ny", "#"]

    def square():
        return [dice.choice(numbers[:7]), dice.choice(numbers), dice.choice(numbers[:5])]

    def value(key):
        if key in ("at", "start", "end"):
            return square()
        if key in ("name", "words", "symbol", "side", "items", "title", "notes", "value", "like"):
            return dice.choice([*words, 0])
        return {
            "cells": dice.sample(numbers, 3),
            "lines": [dice.choices(numbers, k=4)],
            "changes": {
                dice.choice(["name", "feet", "speed", "size"]): dice.choice(words + numbers)
            },
            "shape": dice.choice(["radius", "line", "block"]),
            "key": dice.choice(["slope", "cliff", "players", "diagonals"]),
        }.get(key, dice.random() < 0.5 if key in ("relative", "secret") else dice.choice(numbers))

    edits = [(name, each) for name, each in vars(Edits).items() if not name.startswith("_")]
    done = 0
    for name, method in edits * 8:
        keys = method.__code__.co_varnames[1 : method.__code__.co_argcount]
        needed = len(keys) - len(method.__defaults__ or ())
        keys = [key for index, key in enumerate(keys) if index < needed or dice.random() < 0.3]
        done += "error" not in client.send(name, **{key: value(key) for key in keys})
    assert done > 20
    while client.state["canUndo"]:
        client.do("undo")
    assert client.map == load_map("inn")


@pytest.mark.parametrize(
    "message",
    [None, [], {}, {"do": 1}, {"do": "handle"}, {"do": "_start"}, {"do": "move", "at": 1}],
)
def test_a_message_that_makes_no_sense_is_answered(message):
    assert "failed" not in Client().editor.handle(message)["error"]


def test_a_turn_in_brief_tells_a_bonus_dash_from_a_dash():
    client = Client(FIELD.replace("speed 15", "speed 15, bonus dash"))
    brief = client.do("point", view="move", at=[0, 5, 0])["brief"]
    assert "Turn 1: 25 ft to F1, with a bonus Dash" in brief


def test_what_is_on_offer_names_cover_as_the_rules_do():
    client = Client()
    client.do("setting", key="rules", value="pf2e")
    offered = str([client.do("catalogue")[key] for key in ("terrains", "walls")])
    assert "greater cover" in offered and "half cover" not in offered
