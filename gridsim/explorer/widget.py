"""The editor in a notebook, and its methods for Python."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from numbers import Integral
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
from anywidget import AnyWidget
from traitlets import Dict, Int

from gridsim.base.arrays import Mask
from gridsim.base.errors import MapError
from gridsim.base.limits import MAX_HEIGHT
from gridsim.explorer.editor import ASIDE, Editor
from gridsim.explorer.standing import in_the_way
from gridsim.explorer.warming import warm_up
from gridsim.formats.text.editing import creatures, heights, terrain
from gridsim.formats.text.editing.draft import Draft
from gridsim.planning.answers.reach import Reach
from gridsim.planning.answers.route import Route
from gridsim.world.map import Map, Where
from gridsim.world.terrain import Surface

Squares = Iterable[Where] | str

_WEB = Path(__file__).with_name("web")


class Explorer(AnyWidget):  # type: ignore[misc]
    """Made by `explore`."""

    _esm = (_WEB / "widget.js").read_text("utf-8")
    _files: Any = Dict().tag(sync=True)
    _version: Any = Int().tag(sync=True)  # a change tells the browser to look again

    def __init__(self, editor: Editor) -> None:
        files = (file for file in _WEB.iterdir() if file.suffix in (".js", ".css"))
        super().__init__(_files={file.name: file.read_text("utf-8") for file in files})
        self._editor, self._work = editor, editor.work
        # Edits that were recovered already hold these, which a notebook is about to make again.
        self._made = list(self._work.calls)
        self._aside = ThreadPoolExecutor(3)
        self.on_msg(self._reply)

    def __repr__(self) -> str:
        return f"<Explorer of {self.map!r}>"

    @property
    def map(self) -> Map:
        """The map with every edit so far."""
        return self._work.draft.map

    @property
    def text(self) -> str:
        """The edited map as text, with the comments and the layout of its file."""
        return self._work.draft.text.replace("\r\n", "\n").replace("\r", "\n")

    @property
    def unsaved(self) -> bool:
        """Whether it has been edited since it was opened or saved."""
        return self._work.unsaved

    @property
    def reach(self) -> Reach | None:
        """The reach on show, if there is a start."""
        with self._editor.searching:
            return self._editor.question.reach

    @property
    def route(self) -> Route | None:
        """The route to the pinned goal, if there is one. Raises NoRoute."""
        with self._editor.searching:
            question = self._editor.question
            return None if question.goal is None else question.route(question.goal)

    def ask(self, **settings: Any) -> None:
        """Change any of the settings of `explore`. A new creature starts from its own token."""
        with self._editor.lock:
            self._editor.ask(**settings)
        self._version = self._editor.version

    def paint(self, squares: Squares, symbol: str) -> None:
        """Put a symbol of the map's legend on a square, or on a list of them."""
        strokes = list(self._strokes(squares))

        def edit(draft: Draft) -> Draft:
            rules = self._editor.question.keywords.get("rules")
            for floor, stroke in strokes:
                if symbol in draft.legend and draft.legend[symbol].surface is Surface.AIR:
                    for square, what in in_the_way(draft, floor, stroke, symbol, rules):
                        name = draft.map.name(square)
                        raise MapError(f"{what} would have nothing to stand on at {name}.")
                draft = terrain.paint(draft, floor, stroke, symbol)
            return draft

        self._edit(edit, "paint", _cells(strokes), symbol)

    def paint_height(self, squares: Squares, feet: int, relative: bool = False) -> None:
        """Set squares to a height, or if `relative`, raise them by it."""
        if isinstance(feet, bool) or not isinstance(feet, Integral) or abs(feet) > 2 * MAX_HEIGHT:
            raise MapError(
                f"{feet!r} is not a height. Give whole feet, within {MAX_HEIGHT:,} ft of zero."
            )
        # Each floor must stay above the one below it all the while.
        strokes = list(self._strokes(squares))[:: -1 if feet > 0 else 1]

        def edit(draft: Draft) -> Draft:
            for floor, stroke in strokes:
                before = draft.pictured.floors[floor].heights.astype(int)
                draft = heights.set_heights(draft, floor, stroke, before * bool(relative) + feet)
            return draft

        self._edit(edit, "height", _cells(strokes), int(feet), bool(relative))

    def move(self, creature: str, to: Where) -> None:
        """Put a creature's token on another square."""

        def edit(draft: Draft) -> Draft:
            return creatures.change_creature(draft, creature, {"at": draft.map.locate(to)})

        self._edit(edit, "move", creature, to)

    def undo(self) -> None:
        """Take back the last edit, if there is one."""
        self._do(self._work.undo, "undo")

    def redo(self) -> None:
        """Make the last undone edit again, if there is one."""
        self._do(self._work.redo, "redo")

    def save(self, file: str | PathLike[str] | None = None) -> None:
        """Write the map to its own file, or to a new one. No other map is ever replaced."""
        with self._editor.lock:
            try:
                if file is None:
                    self._work.save()
                else:
                    self._work.save_as(Path(file).expanduser().absolute())
            finally:
                self._editor.follow(by_hand=False)
                self._version = self._editor.version

    def _strokes(self, squares: Squares) -> Iterator[tuple[int, Mask]]:
        stroke = np.zeros(self.map.heights.shape, bool)
        for where in [squares] if isinstance(squares, str) else squares:
            stroke.flat[self.map.cell(self.map.locate(where))] = True
        return ((floor, mask) for floor, mask in enumerate(stroke) if mask.any())

    def _edit(self, edit: Callable[[Draft], Draft], *call: object) -> None:
        self._do(lambda: self._editor.change(edit(self._work.draft), by_hand=False), *call)

    def _do(self, action: Callable[[], None], *call: object) -> None:
        if self._made[:1] == [repr(call)] and self._work.calls:
            del self._made[0]
            return
        self._made = []
        with self._editor.lock:
            action()
            self._work.calls.append(repr(call))
            self._editor.follow(by_hand=False)
        self._version = self._editor.version

    def _reply(self, _widget: object, request: dict[str, Any], _buffers: object) -> None:
        id, message = request.get("id"), request.get("message")
        self.send({"id": id})
        warm_up()

        def answer() -> None:
            reply = {"error": "Python was interrupted."}
            try:
                reply = self._editor.handle(message)
            finally:
                self.send({"id": id, "reply": reply})

        if isinstance(message, dict) and message.get("do") in ASIDE:
            self._aside.submit(answer)
        else:
            answer()


def _cells(strokes: list[tuple[int, Mask]]) -> list[tuple[int, list[int]]]:
    return [(floor, np.flatnonzero(stroke).tolist()) for floor, stroke in strokes]
