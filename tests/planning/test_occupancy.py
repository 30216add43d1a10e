"""Other creatures are a mask over a graph that is kept, so moving a token builds nothing."""

import gc
import weakref
from dataclasses import replace

import numpy as np
import pytest

from gridsim import Creature, Pathfinder, Square, load_map, parse_map
from gridsim.graph import build
from tests.planning.drawn import finder


def moved(map, name, at):
    creatures = (replace(each, at=at) if each.name == name else each for each in map.creatures)
    return replace(map, creatures=tuple(creatures))


def test_creatures_that_move_alike_share_a_graph(monkeypatch):
    built, real = [], build._build
    monkeypatch.setattr(build, "_build", lambda *facts: built.append(1) or real(*facts))
    map = load_map("hillfort")
    alike = {"secret": True, "copied_from": "Orc", "level": 3, "perception": 4, "reaction": True}
    for creature in (Creature(), Creature(**alike)):
        Pathfinder(map, creature).costs("gate")
    assert len(built) == 1
    Pathfinder(map, Creature(athletics=4)).costs("gate")
    assert len(built) == 2


def test_a_moved_token_builds_no_graph_and_new_terrain_does(monkeypatch):
    built, real = [], build._build
    monkeypatch.setattr(build, "_build", lambda *facts: built.append(1) or real(*facts))
    map = load_map("hillfort")
    for each in (map, moved(map, "Pip", Square(4, 9)), moved(map, "Spearman", Square(5, 9))):
        Pathfinder(each, "Pip").reach("Pip")
    assert len(built) == 1
    flat = replace(map.floors[0], heights=np.zeros_like(map.floors[0].heights))
    assert Pathfinder(replace(map, floors=(flat,)), "Pip").route("Pip", "gate").feet == 50
    assert len(built) == 2


@pytest.mark.parametrize("name", ["ravine", "watermill"])
def test_what_was_kept_never_changes_an_answer(name):
    rng, map = np.random.default_rng(1), load_map(name)
    ground = map.squares_at(np.flatnonzero(map.layer(lambda each: each.symbol == ".")))
    for _ in range(6):
        mover, other = rng.choice([each.name for each in map.creatures if each.span == 1], 2)
        free = [at for at in ground if all(at not in each.squares for each in map.creatures)]
        map = moved(map, other, free[rng.integers(len(free))])
        kept, fresh = (
            Pathfinder(each, mover).reach(mover, risk=1) for each in (map, parse_map(map.to_text()))
        )
        assert kept.to_dict() == fresh.to_dict()


def test_the_graph_goes_when_its_map_does():
    gc.disable()
    try:
        scene = finder("....")
        scene.costs("A1")
        steps = weakref.ref(scene.planner_for(scene.creature, None).graph.network.steps)
        del scene
        assert steps() is None
    finally:
        gc.enable()


def test_it_takes_no_attack_that_it_can_avoid():
    # It starts in the reach of one, and keeps out of the reach of the other.
    more = "[creatures]\nMe: at A2, side a\nOne: at B1, side b\nTwo: at D1, side b"
    route = finder("..... ..... .....", more=more, creature="Me").route("Me", "E3")
    assert route.opportunity_attacks == ("One",)


def test_in_pathfinder_it_steps_away_where_that_costs_no_action():
    more = "[creatures]\nMe: at B1, side a\nFoe: at A1, side b, reaction"
    scene = finder("." * 10, more=more, creature="Me", rules="pf2e")
    stepping, striding = scene.route("Me", "I1"), scene.route("Me", "H1")
    assert (stepping.actions, stepping.opportunity_attacks) == (2, ())
    assert stepping.steps[0].gait == "step"
    assert (striding.actions, striding.opportunity_attacks) == (1, ("Foe",))


@pytest.mark.parametrize(
    ("terrain", "more", "seen"),
    [
        (".... ....", "", True),
        (".... F...", "", False),  # the guard is in the fog
        ("FFFF ....", "", False),
        ("F... ....", "", True),  # it comes out of the fog before it is out of reach
        (".... ....", "[walls]\nA2-D2: north, curtain", False),
    ],
)
def test_an_opportunity_attack_needs_sight_but_a_reactive_strike_does_not(terrain, more, seen):
    more += "\n[legend]\nF: fog\n[creatures]\nGuard: at A2, side them, reaction, reach 10"

    def provokes(**ruling):
        route = finder(terrain, more=more, creature={"side": "us"}, **ruling).route("A1", "D1")
        return bool(route.opportunity_attacks)

    assert provokes(rules="house") == provokes(rules="5e-2024") == seen
    assert provokes(rules="pf2e", actions=1)
