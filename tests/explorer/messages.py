"""The back end, with the browser's messages made by hand."""

import json

from gridsim import parse_map
from gridsim.explorer.editor import Editor
from gridsim.explorer.opening import open_work

FIELD = """\
The field
// Mind the ogre.
[terrain]
..........
........_.
.........#

[creatures]
Pip: at A1, side party, speed 15   // ours
Ogre: at G2, side foes, size large
"""


class Client:
    def __init__(self, what=FIELD, **settings):
        is_text = isinstance(what, str) and "\n" in what
        self.editor = Editor(open_work(parse_map(what) if is_text else what), **settings)

    def send(self, do, **fields):
        """Both ways through JSON, as they go."""
        reply = self.editor.handle(json.loads(json.dumps({"do": do, **fields})))
        assert "gridsim failed" not in reply.get("error", "")
        return json.loads(json.dumps(reply, allow_nan=False))

    def do(self, do, **fields):
        reply = self.send(do, **fields)
        assert "error" not in reply, reply["error"]
        return reply

    def at(self, name):
        return self.map.locate(name)

    def paint(self, symbol, *names):
        cells = [self.map.cell(self.at(name)._replace(floor=0)) for name in names]
        return self.send("paint", floor=self.at(names[0]).floor, cells=cells, symbol=symbol)

    @property
    def map(self):
        return self.editor.work.draft.map

    @property
    def text(self):
        return self.editor.work.draft.text

    @property
    def state(self):
        return self.do("state")["state"]

    @property
    def file(self):
        return self.state["file"]
