"""Damaged files give a map that survives conversion, or a GridsimError, and nothing else."""

import copy
import json
import os
from random import Random

import pytest

from gridsim.base.errors import GridsimError
from gridsim.formats.text import parse_map
from gridsim.world.walls.barriers import barriers
from tests.formats import foreign_files as files

pytestmark = pytest.mark.filterwarnings("error")

RUNS = int(os.environ.get("GRIDSIM_FUZZ_RUNS", "150"))
ODD_VALUES = (
    *(None, True, 0, 1, 2, -1, 0.5, 1.5, -7.25, 33, 1e-300, 1e9, -1e9, 1e300, 10**30),
    *("", "nan", "5", "\x1b[2J", "[terrain]", "é: //", "²", "\ud800", [], [[]], [None], {}),
)
ODD_BYTES = (b"\t", b"\n", b"\r", b",", b'"', b"\0", b"\xff", b"9", b"-", b"F", b" ", b"\x0c", b"[")
SHAPES = (
    {"type": "polygon", "points": [0, 0, 300, 0, 0, 300]},
    {"type": "ellipse", "x": 99, "y": 99, "radiusX": 80, "radiusY": 9, "rotation": 30},
)
NEW_SHAPES = (
    {"type": "cone", "x": 0, "y": 0, "radius": 300, "angle": 60, "curvature": "flat"},
    {"type": "ring", "x": 0, "y": 0, "radius": 200, "innerWidth": 50, "hole": True},
    {"type": "grid", "offsets": [{"i": 1, "j": 2}]},
    {"type": "emanation", "radius": 99, "base": {"type": "line", "length": 99, "width": 9}},
)
SAMPLES = {
    "a.uvtt": files.uvtt(
        [[(2, 0), (2, 1.1)], [(2, 1.4), (2, 2.5), (4, 3)]],
        [((2, 1.1), (2, 1.4), True), ((1, 1), (2, 2), False)],
        size=(4.5, 3),
        image=files.picture(9, 6),
    ),
    "foundry.json": files.foundry(
        {"c": [0, 150, 300, 150], "move": 20, "door": 2, "ds": 2, "dir": 0},
        {"c": [305, 150, 400, 250]},
        regions=[files.slow_region(*SHAPES)],
        shiftX=10,
    ),
    "levels.json": files.foundry(
        {"c": [100, 0, 100, 300], "sight": 0, "dir": 2, "levels": ["a"]},
        {"c": [200, 0, 200, 300], "move": 0, "door": 1, "ds": 2, "dir": 1, "levels": []},
        levels=[files.level("a", 0, 10), files.level("b", 10, 20)],
        regions=[
            files.region("defineSurface", files.box(2, 0, 2, 3), span=(10, 20), placement="both"),
            files.region("changeLevel", files.box(3, 0), on=["a", "b"]),
            files.region("teleportToken", files.box(0, 2), destinations=["Region.far"]),
            files.region("dnd5e.difficultTerrain", *NEW_SHAPES) | {"_id": "far"},
        ],
        tokens=[
            files.token("Ogre", 2, 1, width=2, level="b"),
            files.token("Ogre", 0, 0, hidden=True),
        ],
    ),
    "module.json": files.foundry(
        {"c": [100, 0, 100, 300], "flags": {"wall-height": {"bottom": 0, "top": 4}}},
        *files.room(2, 0, 2, 2, flags={"wall-height": {"bottom": 10, "top": 19}}),
        flags={"levels": {"sceneLevels": [["0", "9", "Hall"], [10, 19, "Loft"]]}},
        drawings=[files.stair(3, 0, 2), files.stair(2, 1, 3, elevatorFloors="0,Hall|10,Loft")],
        tiles=[{"x": 0, "y": 0, "width": 100, "height": 100, "elevation": 10}],
        regions=[files.slow_region(files.box(0, 2), walk=None)],
        tokens=[files.token("Bat", 0, 1, elevation=15), files.token("Ann", 0, 1, disposition=1)],
    ),
    "donjon.json": files.donjon(),
    "watabou.json": files.watabou(),
    "donjon.tsv": files.DONJON_TSV.encode(),
    "a.map": files.MOVING_AI.encode(),
    "a.scen": b"version 1\n0\ta.map\t4\t2\t1\t0\t0\t1\t1.41421\n",
    "a.csv": b'#,.,~\n: 5,"+",10\n,wall,-5',
    "a.xlsx": files.workbook(terrain=[[".", "#"]], heights=[[5]], places=[["well", "A1"]]),
}


def slots(value):
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from slots(value[key])


def damaged(sample, random):
    if isinstance(sample, dict):
        sample = copy.deepcopy(sample)
        for _ in range(random.randint(1, 2)):
            holder, key = random.choice(list(slots(sample)) or [([0], 0)])
            holder[key] = copy.deepcopy(random.choice(ODD_VALUES))
            if random.random() < 0.2:
                del holder[key]
        sample = json.dumps(sample).encode()
        if random.random() < 0.9:
            return sample
    for _ in range(random.randint(1, 3)):
        at = random.randrange(len(sample) + 1)
        sample = sample[:at] + random.choice(ODD_BYTES) + sample[at + random.choice((0, 1, 9)) :]
    return sample


@pytest.mark.parametrize("name", SAMPLES)
def test_damaged_files(tmp_path, name):
    (tmp_path / "a.map").write_text(files.MOVING_AI)
    random, read, refused = Random(name), 0, 0
    for _ in range(RUNS):
        try:
            map = files.opened(tmp_path, name, damaged(SAMPLES[name], random))
        except GridsimError:
            refused += 1
            continue
        if map:
            read += 1
            for floor in map.floors:
                barriers(floor)
            assert map.assumed.isprintable()
            assert parse_map(map.to_text()) == map
    assert read and refused
