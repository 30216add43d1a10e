"""Foundry scenes: their levels, kinds of wall, regions and tokens."""

from dataclasses import replace

import pytest

from gridsim import Creature, Pathfinder, load_map, parse_map
from gridsim.base.errors import LimitError, NoRoute
from gridsim.world.floor import Wall
from gridsim.world.players import for_players
from gridsim.world.terrain import Door
from tests.formats.foreign_files import (
    box,
    drawing,
    flood,
    foundry,
    level,
    opened,
    picture,
    region,
    room,
    slow_region,
    stair,
    token,
)

TWO = [level("hall", 0, 10), level("loft", 10, 20)]
MODULE = {"levels": {"sceneLevels": [["0", "9", "hall"], ["10", "19", "loft"]]}}
ACROSS = [200, 0, 200, 300]


@pytest.fixture
def scene(tmp_path):
    """Opens a scene of 4 by 3 cells, and checks that it survives being written as text."""

    def read(*walls, rules=None, **more):
        map = opened(tmp_path, "a.json", foundry(*walls, **more), rules=rules)
        assert parse_map(map.to_text()) == map
        return map

    return read


def span(bottom, top):
    return {"wall-height": {"bottom": bottom, "top": top}}


def ways(map):
    return [
        f"{map.name(link.start)} {'>' if link.one_way else '='} {map.name(link.end)} {link.feet}"
        for link in map.links
    ]


def where(map):
    return {each.name: map.name(each.at) for each in map.creatures}


@pytest.mark.parametrize(
    ("fields", "kind"),
    [
        ({"sight": 0}, {"bars_sight": False}),
        ({"sense": 0, "move": 1}, {"bars_sight": False}),
        ({"sight": 30}, {"bars_sight": False}),
        ({"sight": 10}, {}),
        ({"move": 0, "dir": 1}, {"bars_way": False}),
        ({"door": 1, "sight": 0}, {"door": Door(), "bars_sight": False}),
        ({"door": 1, "dir": 1}, {"door": Door()}),
        ({"door": 1, "ds": 2, "dir": 2}, {"door": Door(), "one_way": True}),
        ({"flags": span(None, "3")}, {"height": 3}),
        ({"flags": span("-Infinity", "Infinity")}, {}),
        ({"flags": {"wallHeight": {"wallHeightTop": 8}}}, {"height": 8}),
    ],
)
def test_kinds_of_wall(scene, fields, kind):
    (wall,) = scene({"c": ACROSS} | fields).floors[0].walls
    assert wall.kind == Wall((), **kind)


@pytest.mark.parametrize("side", [1, 2])
@pytest.mark.parametrize("c", [ACROSS, [200, 300, 200, 0], [0, 100, 400, 100], [400, 0, 0, 290]])
def test_a_one_sided_wall_is_ignored_from_its_side(scene, c, side):
    map = scene({"c": c, "dir": side})
    for row, column in ((0, 0), (2, 3)):
        (ax, ay, bx, by), x, y = c, 100 * column + 50, 100 * row + 50
        own = 1 if (ay - y) * (bx - x) - (ax - x) * (by - y) < 0 else 2
        assert ((2 - row, 3 - column) in flood(map, (row, column))) == (own == side)


def test_walls_go_to_the_levels_that_they_name_or_span(scene):
    named = [
        {"c": [100 * x, 0, 100 * x, 300], "levels": on}
        for x, on in enumerate((["loft"], [], ["gone"]), 1)
    ]
    spans = ((10, 19), (0, 19), (30, 39))
    spanning = [
        wall | {"levels": [], "flags": span(*each)} for wall, each in zip(named, spans, strict=True)
    ]
    for map in (scene(*named, levels=TWO[::-1]), scene(*spanning, flags=MODULE)):
        assert [[wall.points[0][0] for wall in floor.walls] for floor in map.floors] == [
            [2],
            [1, 2],
        ]
        assert [wall.height for floor in map.floors for wall in floor.walls] == [None] * 3
        assert (map.floors[1].name, map.heights[:, 0, 0].tolist()) == ("loft", [0, 10])
        assert "1 wall on no floor" in map.assumed


def test_a_wall_with_no_roof_is_flown_over_but_not_climbed(scene):
    loft = region("defineSurface", box(3, 0), span=(10, 20))
    map = scene({"c": ACROSS, "levels": ["hall"]}, levels=TWO, regions=[loft])
    with pytest.raises(NoRoute):
        Pathfinder(map).route("A3", "D3", risk=1)
    assert Pathfinder(map, Creature(fly_speed=30)).route("A3", "D3")


def test_surfaces_give_floors_their_ground(scene):
    regions = [
        region("defineSurface", box(0, 0, 3, 2), box(1, 0) | {"hole": True}, span=(10, 20)),
        region("defineSurface", box(3, 2), span=(0, 10), placement="top"),
        region("defineSurface", box(0, 2), span=(10, 20), move=False),
        region("defineSurface", box(2, 2), span=(4, 5)),
        region("defineSurface", box(0, 0), span=(30, 40)) | {"name": "Roof"},
    ]
    map = scene(levels=TWO, regions=regions)
    assert drawing(map, 1) == ["._._", "..._", "___."]
    assert (map.height_at(map.locate("C3")), map.height_at(map.locate("A1@roof"))) == (4, 30)
    assert "the floor of" not in map.assumed


def test_a_floor_that_is_not_given_is_guessed_and_told(scene):
    walls = room(2, 0, 2, 2, flags=span(10, 19)) + room(0, 0, 4, 3)
    map = scene(*walls, flags=MODULE)
    assert (drawing(map, 1), "its walls enclose" in map.assumed) == (["__..", "__..", "____"], True)
    tile = {"x": 0, "y": 0, "width": 100, "height": 100, "flags": {"levels": {"rangeBottom": 10}}}
    hole = stair(3, 1, 1, rangeTop=19)
    map = scene(
        *walls, flags=MODULE, tiles=[tile, tile | {"width": 400, "height": 300}], drawings=[hole]
    )
    assert drawing(map, 1) == ["._..", "__._", "____"]
    map = scene(*walls, flags=MODULE, drawings=[stair(0, 2, 2)])
    assert (drawing(map, 1), "the whole picture" in map.assumed) == (["...."] * 3, True)


def test_a_level_with_no_rooms_is_the_roof_of_the_one_beneath(scene):
    map = scene(*room(2, 0, 2, 2, levels=["loft"]), levels=[*TWO, level("roof", 20, 30)])
    assert drawing(map, 2) == drawing(map, 1) == ["__..", "__..", "____"]


def test_the_street_covers_a_cellar(scene):
    map = scene(*room(2, 0, 2, 2, levels=["hall"]), levels=[*TWO, level("cellar", -10, 0)])
    assert (map.height_at(map.locate("A1")), drawing(map, 1)) == (-10, ["...."] * 3)
    assert 'plain squares are on "cellar"' in map.assumed


def test_a_street_is_more_than_its_surface_if_its_houses_stand_elsewhere(scene):
    parts = {
        "levels": [level("river", -10, 0), TWO[0]],
        "regions": [region("defineSurface", box(0, 0), span=(0, 10))],
    }
    assert drawing(scene(**parts), 1) == [".___", "____", "____"]
    assert drawing(scene(*room(2, 1, 2, 2, levels=["hall"]), **parts), 1) == ["...."] * 3


def test_levels_that_are_not_listed_come_from_rooms(scene):
    arch = {"c": [0, 100, 100, 100], "flags": span(25, 30)}
    map = scene(*room(2, 0, 2, 2, flags=span(10, 19)), arch)
    assert [(floor.name, len(floor.walls)) for floor in map.floors] == [("", 0), ("10 ft", 4)]
    assert map.floors[1].walls[0].height is None


def test_levels_at_one_height_are_kept_apart(scene):
    map = scene(levels=[level("day", 0, 20), level("day", 0, 20) | {"_id": "b"}])
    assert (map.height_at(map.locate("A1@day 2")), "1 level raised" in map.assumed) == (10, True)


def test_heights_in_metres(scene):
    grid = {"size": 100, "distance": 1.5, "units": "m"}
    map = scene(grid=grid, levels=[level("a", 0, 3), level("b", 3, 6)])
    assert map.height_at(map.locate("A1@b")) == 10


def test_too_many_levels(scene):
    with pytest.raises(LimitError, match="100 floors"):
        scene(levels=[level(str(n), 10 * n, None) for n in range(101)])


def script(call):
    source = f"CONFIG.Levels.handlers.RegionHandler.{call};"
    return {
        "flags": MODULE,
        "regions": [region("executeScript", box(1, 0), span=(0, 10), source=source)],
    }


def change(*shapes, **more):
    return {"levels": TWO, "regions": [region("changeLevel", *shapes, on=["hall", "loft"], **more)]}


@pytest.mark.parametrize(
    ("parts", "way"),
    [
        (change(box(1, 0), span=(0, 20)), "B1 = B1@loft 10"),
        (change(box(1.1, 0.1, 0.2, 0.2)), "B1 = B1@loft 10"),
        (change(box(1, 0), span=(0, 9)), "B1 > B1@loft 10"),
        (change(box(1, 0), movementActions=["fly"]), None),
        (script("stair(region,event)"), "B1 = B1@loft 10"),
        (script("stairDown(region,event)"), "B1@loft > B1 10"),
        (script('elevator(region,event,"0,Hall|10,Loft")'), "B1 = B1@loft 10"),
        ({"flags": MODULE, "drawings": [stair(1, 0, 2)]}, "B1 = B1@loft 10"),
        ({"flags": MODULE, "drawings": [stair(1, 0, 22)]}, "B1 > B1@loft 10"),
        ({"flags": MODULE, "drawings": [stair(1, 0, 2, stairLocked=True)]}, None),
        ({"drawings": [stair(1, 0, 2)]}, "B1 = B1@10 ft 10"),
    ],
)
def test_stairs(scene, parts, way):
    map = scene(**parts)
    assert ways(map) == [way] * bool(way)
    assert ("left out" in map.assumed) == (way is None)


def test_a_stairwell_is_stood_in(scene):
    parts = change(box(1, 0))
    parts["regions"].append(region("defineSurface", box(2, 0, 2), span=(10, 20)))
    assert Pathfinder(scene(**parts)).path("A1", "D1@loft").feet == 25


def test_teleports(scene):
    regions = [
        region("teleportToken", box(0, 0), on=["hall"], destination="Scene.s.Region.b")
        | {"_id": "a"},
        region("teleportToken", box(3, 2), on=["hall"], destinations=["Region.a", "Region.c"])
        | {"_id": "b"},
        region("teleportToken", box(0, 1, 3), span=(10, 20), destination="Scene.t.Region.d")
        | {"_id": "c"},
    ]
    map = scene(levels=TWO, regions=regions)
    assert ways(map) == ["A1 = D3 5", "D3 > B2@loft 10"]
    assert "1 teleport to nowhere on this scene" in map.assumed


@pytest.mark.parametrize(
    ("shape", "rows"),
    [
        (box(1, 0, 3, 1) | {"rotation": 90, "anchorX": 0, "anchorY": 0}, ":... :... :..."),
        (box(1.5, 1.5, 3, 1) | {"anchorX": 0.5, "anchorY": 0.5}, ".... :::. ...."),
        (box(0, 1, 3, 1) | {"rotation": 90}, ".:.. .:.. .:.."),
        ({"type": "circle", "radius": 110}, ".:.. :::. .:.."),
        ({"type": "ellipse", "radiusX": 160, "radiusY": 20, "rotation": 45}, ":... .:.. ..:."),
        ({"type": "ring", "radius": 120, "innerWidth": 30, "outerWidth": 30}, ":::. :.:. :::."),
        ({"type": "line", "x": 0, "length": 300, "width": 90}, ".... :::. ...."),
        ({"type": "cone", "x": 100, "radius": 260, "angle": 60}, ".... .::: ...."),
        (
            {"type": "cone", "x": 100, "radius": 260, "angle": 60, "curvature": "flat"},
            "...: .::: ...:",
        ),
        ({"type": "cone", "y": 200, "radius": 200, "angle": 90, "rotation": 270}, ":::. .:.. ...."),
        ({"type": "grid", "offsets": [{"i": 0, "j": 3}, {"i": 2, "j": 1}]}, "...: .... .:.."),
        ({"type": "token", "x": 200, "y": 100, "width": 2, "height": 2}, ".... ..:: ..::"),
        (
            {
                "type": "emanation",
                "radius": 100,
                "base": box(0, 0, 1, 1) | {"type": "token", "width": 1, "height": 1},
            },
            "::.. ::.. ....",
        ),
    ],
)
def test_shapes(scene, shape, rows):
    assert drawing(scene(regions=[slow_region({"x": 150, "y": 150} | shape)])) == rows.split()


def test_a_region_slows_only_its_own_floor(scene):
    regions = [
        region("dnd5e.difficultTerrain", box(0, 0), span=(0, 10)),
        region("environmentFeature", box(1, 0), span=(10, 20), terrain={"difficult": 2}),
        region("dnd5e.difficultTerrain", box(2, 0), on=["loft"]),
        region("dnd5e.difficultTerrain", box(3, 0), span=(30, 40)),
        region("dnd5e.difficultTerrain", box(3, 0)) | {"hidden": True},
    ]
    map = scene(levels=TWO, regions=regions)
    assert (drawing(map)[0], drawing(map, 1)[0]) == (":...", ".;:.")
    assert "1 slow region off the ground" in map.assumed
    assert "1 region behaviour turned off" in map.assumed


def test_impassable_ground_is_not_crossed(scene):
    map = scene(regions=[slow_region(box(2, 0, 1, 3), walk=None)])
    with pytest.raises(NoRoute):
        Pathfinder(map, Creature(strength=20)).route("A1", "D1")
    assert {wall.kind for wall in map.floors[0].walls} == {Wall((), bars_sight=False)}


@pytest.mark.parametrize("rules", ["house", "5e-2024", "pf2e"])
@pytest.mark.parametrize("times", [2, 3, 5])
def test_a_multiple_of_the_cost_is_kept(scene, rules, times):
    map = scene(regions=[slow_region(box(1, 0), walk=times)])
    assert Pathfinder(map, rules=rules).path("A1", "B1").feet == 5 * times


def test_what_is_not_read_is_counted(scene):
    regions = [
        region("executeMacro"),
        slow_region({"type": "star"}, box(0, 0), walk=1.5),
        {"shapes": 3},
    ]
    inert = {"c": ACROSS, "move": 0, "sight": 0}
    map = scene(inert, regions=regions, drawings=[{}], notes=[{}, {}], tokens=[token("Far", 9, 9)])
    for said in (
        *("1 region behaviour of other kinds", "1 shape of an unknown kind", "1 only roughly"),
        *(
            "1 unreadable region",
            "1 wall for light",
            "1 drawing",
            "2 notes",
            "1 token off the picture",
        ),
    ):
        assert said in map.assumed


def test_tokens_are_creatures(scene):
    tokens = [
        token("Ogre (1)", 2, 1, width=2),
        token("Goblin", 0, 0),
        token("Goblin", 1, 0, elevation=10),
        token("Wolf", 0, 2, disposition=1),
        token("Tiddles", 1, 2, disposition=0, width=0.5),
    ]
    map = scene(tokens=tokens)
    assert [
        (each.name, each.side, each.size, each.speed, each.altitude) for each in map.creatures
    ] == [
        ("Ogre (1)", "hostile", "large", 40, 0),
        ("Goblin 1", "hostile", "small", 30, 0),
        ("Goblin 2", "hostile", "small", 30, 10),
        ("Wolf", "party", "medium", 30, 0),
        ("Tiddles", "neutral", "tiny", 30, 0),
    ]
    assert "3 tokens taken by name from the 2014 SRD (Ogre and Goblin)" in map.assumed


@pytest.mark.parametrize(
    ("more", "stock"),
    [
        ({"rules": "5e-2024"}, "Goblin Warrior"),
        ({"rules": "pf2e"}, ""),
        ({"_stats": {"systemId": "pf2e"}}, ""),
    ],
)
def test_stock_numbers_follow_the_game(scene, more, stock):
    assert scene(tokens=[token("Goblin", 0, 0)], **more).creatures[0].copied_from == stock


def test_numbers_never_clash(scene):
    names = ("Rat", "rat 1", "RAT", "Rat 3", "Rat", "")
    map = scene(tokens=[token(name, n % 4, n // 4) for n, name in enumerate(names)])
    assert list(where(map)) == ["Rat 2", "rat 1", "RAT 4", "Rat 3", "Rat 5", "Token"]


def test_a_hidden_token_leaves_no_trace_for_the_players(scene):
    ann = token("Ann", 1, 1, disposition=1)
    map = scene(tokens=[ann | {"hidden": True}, ann])
    assert [(each.name, each.secret) for each in map.creatures] == [("Ann", False), ("Ann 2", True)]
    assert for_players(map) == for_players(scene(tokens=[ann]))


def test_tokens_stand_on_their_floor_or_fly_over_the_one_beneath(scene):
    tokens = [
        token("A", 0, 0, level="loft"),
        token("B", 1, 0, elevation=20),
        token("C", 3, 2, elevation=10),
    ]
    map = scene(
        levels=TWO, tokens=tokens, regions=[region("defineSurface", box(0, 0, 2), span=(10, 20))]
    )
    assert where(map) == {"A": "A1@loft", "B": "B1@loft", "C": "D3"}
    assert [each.altitude for each in map.creatures] == [0, 10, 10]


def test_every_token_can_move_from_where_it_is_put(scene):
    tokens = [
        token("Archer", 0, 0, elevation=40),
        token("Owl", 1, 0, elevation=8),
        token("Drunk", 0, 1, elevation=5),
        token("Mole", 0, 2, elevation=-5),
        token("Treant", 3, 0, width=3),
        token("Ogre", 1.6, 1, width=2),
    ]
    loft = region("defineSurface", box(1, 0), span=(10, 20))
    walls = [{"c": [x, 0, x, 300]} for x in (200, 300, 400)]
    map = scene(*walls, width=700, levels=TWO, regions=[loft], tokens=tokens)
    assert [each.altitude for each in map.creatures] == [40, 5, 0, 0, 0, 0]
    assert (where(map)["Treant"], where(map)["Ogre"]) == ("E1", "C2")
    assert all(Pathfinder(map, each).reach(each.name) for each in map.creatures)
    assert "1 token in the air taken to fly" in map.assumed
    assert "2 tokens put at another height" in map.assumed


def test_tokens_that_stand_badly_are_moved_but_never_through_a_wall(scene):
    tokens = [*(token("Rat", 0, 0) for _ in range(3)), token("Ogre", 2.9, 1, width=2)]
    map = scene(*room(0, 0, 1, 2), tokens=tokens)
    assert where(map) == {"Rat 1": "A1", "Rat 2": "A2", "Ogre": "C2"}
    assert "2 tokens moved" in map.assumed
    assert "1 token with no room" in map.assumed


def test_a_picture_beside_the_scene_is_its_art(tmp_path):
    file = foundry(background={"src": "worlds/x/My%20Cave.png"})
    assert "put My Cave.png beside it" in opened(tmp_path, "a.json", file).assumed
    (tmp_path / "My Cave.png").write_bytes(picture(40, 30))
    art = load_map(tmp_path / "a.json").backdrop
    assert art == replace(art, path=tmp_path / "My Cave.png", grid=(10, 10), offset=(0, 0))
