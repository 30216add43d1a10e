"""The Python side, with the browser's requests made by hand."""

import json
import sys
from dataclasses import replace
from io import BytesIO

import pytest
from PIL import Image

from gridsim import Creature, GridsimError, Pathfinder, explore, parse_map
from gridsim.base.limits import MAX_UNDO
from gridsim.world.squares import Square

FIELD = parse_map("""
[terrain]
..........
..........
.........#
[creatures]
Pip: at A1, side party, speed 15
Ogre: at G2, side foes, size large
""")
BRIDGED = parse_map("""
[terrain]
.~~.
.~~.
[levels]
2002
2002
[terrain bridge]
_..
[floors]
bridge: 10
""")
STOREYS = parse_map("[terrain]\n...\n...\n[terrain loft]\n...\n...\n[floors]\nloft: 10")


@pytest.fixture(autouse=True)
def _needs_anywidget():
    pytest.importorskip("anywidget")


def request(explorer, do, **fields):
    """The one reply to a request, and its picture."""
    sent = []
    explorer.send = lambda *message: sent.append(message)
    explorer._handle_custom_msg({"do": do, "id": "7", **fields}, [])
    [(reply, buffers)] = sent
    assert reply.pop("id") == "7"
    json.dumps([reply, explorer._controls], allow_nan=False)
    return reply, b"".join(buffers)


def view(explorer, **changes):
    size = {"right": explorer._controls["columns"], "bottom": explorer._controls["rows"]}
    return {"left": 0, "top": 0, "scale": 40} | size | changes


def hover(explorer, at, painting=False):
    return request(explorer, "hover", at=at, view=view(explorer), painting=painting)


def picture(explorer, **changes):
    return Image.open(BytesIO(request(explorer, "draw", view=view(explorer, **changes))[1]))


def choose(explorer, key, label):
    return request(explorer, "set", key=key, value=explorer._controls["menus"][key].index(label))


def test_it_opens_on_the_first_creature():
    explorer = explore(FIELD)
    assert explorer.reach.to_dict() == Pathfinder(FIELD).reach("Pip").to_dict()
    assert (explorer.map, explorer.route) == (FIELD, None)
    assert explore("ravine").map.title == "Goblin Ravine"


def test_with_no_creature_it_asks_for_a_start():
    explorer = explore(BRIDGED)
    assert explorer.reach is None
    assert "Click a square" in hover(explorer, [3, 0])[0]["words"]
    request(explorer, "start", at=[0, 0])
    assert hover(explorer, [3, 0])[0]["summary"] == "1 turn, 15 ft"


def test_a_click_picks_a_token_or_a_start_and_moves_nothing():
    explorer = explore(FIELD)
    request(explorer, "start", at=[7, 2])
    assert str(explorer.reach).endswith("of Ogre")
    request(explorer, "start", at=[2, 0])
    assert (explorer.reach.trips[0].creature.name, explorer.reach["C1"].feet) == ("Ogre", 0)
    assert "cannot start there" in request(explorer, "start", at=[9, 2])[0]["error"]
    assert (explorer.reach["C1"].feet, explorer.map) == (0, FIELD)
    choose(explorer, "creature", "Pip")
    assert explorer.reach["A1"].feet == 0


def test_hovering_gives_the_pathfinders_own_words():
    explorer = explore(FIELD, dash=True)
    reply, drawing = hover(explorer, [4, 0])
    assert reply["words"] == str(Pathfinder(FIELD).route("Pip", "E1", dash=True))
    assert reply["square"] == "E1 · open ground · height 0 ft"
    assert b"<svg" in drawing
    assert "Dash" in [key["name"] for key in reply["legend"]]
    assert hover(explorer, [7, 2])[0]["words"].startswith("Pip, A1 to F")
    assert "J3 is a wall" in hover(explorer, [9, 2])[0]["words"]
    assert hover(explorer, [-1, 0]) == hover(explorer, None) == ({}, b"")


def test_a_pinned_goal_stays_while_painting():
    explorer = explore(FIELD)
    request(explorer, "goal", at=[2, 0])
    request(explorer, "terrain", points=[[2, 0], [99, 0]], symbol=":")
    assert explorer.route.feet == 15
    assert hover(explorer, [0, 1], painting=True)[0]["summary"] == "1 turn, 15 ft"
    request(explorer, "goal", at=None)
    assert explorer.route is None


def test_pathfinder_has_no_dash_and_the_wish_is_kept():
    explorer = explore(FIELD, goal="F1", dash=True, actions=2)
    choose(explorer, "rules", "pf2e")
    assert (explorer.route.actions, explorer.route.dash) == (2, False)
    assert not explorer._controls["canDash"]
    choose(explorer, "rules", "house")
    assert explorer.route.dash


def test_a_creature_and_rules_from_python_stay_on_offer(tmp_path):
    (rules := tmp_path / "ours.toml").write_text('[steps]\ndiagonals = "none"')
    explorer = explore(FIELD, Creature(name="Hare", speed=50), start="B1", goal="C2", rules=rules)
    choose(explorer, "creature", "Pip")
    choose(explorer, "rules", "house")
    choose(explorer, "creature", "Hare (speed 50)")
    choose(explorer, "rules", "ours.toml")
    assert (explorer.route.trip.creature.speed, explorer.route.feet) == (50, 15)


def test_the_reach_follows_a_dragged_token():
    explorer = explore(FIELD, start="E1", creature="Pip")
    request(explorer, "move", name="Pip", to=[1, 2])
    assert "Pip: at B3" in explorer.text
    assert explorer.reach["B3"].feet == 0
    assert "off the map" in request(explorer, "move", name="Pip", to=[-1, 0])[0]["error"]


def test_undo_and_redo():
    explorer = explore(FIELD)
    explorer.paint("B1", "~")
    explorer.paint("B1", "~")  # no change, so nothing to undo
    wet = explorer.map
    explorer.paint_height("C1", 5)
    for step, expected in [("undo", wet), ("undo", FIELD), ("undo", FIELD), ("redo", wet)]:
        request(explorer, step)
        assert explorer.map == expected
    explorer.move("Pip", "A2")
    explorer.redo()
    assert not explorer.map.heights.any()


def test_the_oldest_edits_are_forgotten():
    explorer = explore(parse_map(".."))
    for feet in range(1, MAX_UNDO + 3):
        explorer.paint_height("A1", feet)
    while explorer._controls["canUndo"]:
        explorer.undo()
    assert explorer.map.height_at(Square(0, 0)) == 2


def test_an_edit_may_take_the_ground_from_under_the_start():
    explorer = explore(FIELD, start="C2")
    explorer.paint("C2", "#")
    explorer.ask(dash=True)
    assert explorer.reach is None
    assert "C2 is a wall" in explorer._controls["summary"]
    assert picture(explorer).size == (400, 120)


def test_a_bridge_is_painted_from_above_and_the_river_on_its_own_floor():
    explorer = explore(BRIDGED)
    request(explorer, "terrain", points=[[1, 0]], symbol=":")
    choose(explorer, "floor", "ground floor")
    request(explorer, "terrain", points=[[1, 0]], symbol="w")
    choose(explorer, "floor", "bridge")
    request(explorer, "terrain", points=[[1, 1]], symbol=".")
    assert ".w~.\n.~~." in explorer.text
    assert "_:._\n_.__" in explorer.text


def test_storeys_lie_side_by_side():
    explorer = explore(STOREYS)
    _, loft = explorer._controls["panels"]
    x, y = int(loft["x"]), int(loft["y"])
    request(explorer, "height", points=[[x - 1, y], [x + 1, y]], feet=5, relative=True)
    assert explorer.map.heights[:, 0].tolist() == [[0, 0, 0], [10, 15, 10]]


def test_the_picture_lines_up_with_the_squares():
    explorer = explore(FIELD)

    def tint(image, x, y):
        red, green, blue, _ = image.getpixel((x, y))
        return "reach" if green > red + 30 else "wall" if blue < 130 else "ground"

    whole = picture(explorer)
    assert [tint(whole, 40 * x + 7, 7) for x in (3, 4)] == ["reach", "ground"]
    part = picture(explorer, left=8, top=1, density=2)
    assert part.size == (160, 160)
    assert [tint(part, 120, y) for y in (40, 120)] == ["ground", "wall"]


def test_the_backdrop_is_shown_and_survives_edits():
    art = BytesIO()
    Image.new("RGB", (20, 6), (200, 0, 200)).save(art, "PNG")
    explorer = explore(replace(FIELD, backdrop=art.getvalue()))
    explorer.paint("B2", "~")
    assert picture(explorer).getpixel((380, 20))[:3] == (200, 0, 200)
    assert parse_map(explorer.text).backdrop == art.getvalue()


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"creature": "Pipp"}, 'Did you mean "Pip"'),
        ({"dahs": True}, 'Did you mean "dash"'),
        ({"risk": 25}, "from 0 to 1"),
        ({"turns": -1}, "whole number"),
        ({"start": "J3"}, "is a wall"),
        ({"goal": "Z9"}, "off the map"),
        ({"floor": "attic"}, "no floor"),
        ({"rules": "pf3e"}, "no rule set"),
    ],
)
def test_bad_settings_are_refused_and_change_nothing(settings, message):
    with pytest.raises(GridsimError, match=message):
        explore(FIELD, **settings)
    explorer = explore(FIELD)
    before = explorer._controls
    with pytest.raises(GridsimError, match=message):
        explorer.ask(**settings)
    assert explorer._controls == before


def test_the_browser_gets_a_reply_even_to_a_fault():
    assert "failed" in request(explore(FIELD), "draw", view={})[0]["error"]


def test_a_huge_map_is_refused():
    with pytest.raises(GridsimError, match=r"up to 262,144 squares.*Use Pathfinder"):
        explore(parse_map(("." * 600 + "\n") * 600))


def test_without_anywidget_it_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "anywidget", None)
    with pytest.raises(GridsimError, match="pip install anywidget"):
        explore(FIELD)
