"""The explorer: its methods for Python, and its replies to the browser."""

from dataclasses import replace
from pathlib import Path
from threading import RLock
from typing import Any

from anywidget import AnyWidget
from traitlets import Dict

from gridsim.base.errors import GridsimError
from gridsim.base.limits import MAX_UNDO
from gridsim.display.captions import caption
from gridsim.explorer import editing
from gridsim.explorer.controls import Menus, controls, menus_for
from gridsim.explorer.question import Question
from gridsim.explorer.sheet import Rendering, Sheet, View
from gridsim.planning.answers.reach import Reach
from gridsim.planning.answers.route import Route
from gridsim.world.creature import Creature
from gridsim.world.map import Map, Where

_HERE = Path(__file__).parent
_MOST_LINES = 300  # of an explanation


class Explorer(AnyWidget):  # type: ignore[misc]
    """Made by `explore`. Whatever can be done with the pointer can be done from Python too."""

    _esm = (_HERE / "explorer.js").read_text("utf-8")
    _css = (_HERE / "explorer.css").read_text("utf-8")
    _controls: Any = Dict().tag(sync=True)
    _sheet: Sheet
    _history: tuple[Map, ...]
    _now: int  # the map on show, within the history

    def __init__(self, map: Map, creature: Creature | str | None = None, **settings: Any) -> None:
        if creature is None and settings.get("start") is None:
            creature = next((each.name for each in map.creatures if each.at), None)
        if creature is not None:
            settings["creature"] = creature
        question = Question(map).but(**settings)
        super().__init__()
        # Jupyter may answer the browser in one thread while a cell runs in another, and a
        # Pathfinder makes one search at a time.
        self._searching = RLock()
        self._menus: Menus = {}
        self._show(question, (map,), 0)
        self.on_msg(self._reply)

    def __repr__(self) -> str:
        return f"<Explorer of {self.map!r}>"

    @property
    def map(self) -> Map:
        """The map with every edit so far."""
        return self._sheet.map

    @property
    def text(self) -> str:
        """The edited map as text, to save as a map file."""
        return self.map.to_text()

    @property
    def reach(self) -> Reach | None:
        """The reach on show, if there is a start."""
        return self._question.reach

    @property
    def route(self) -> Route | None:
        """The route to the pinned goal, if there is one. Raises NoRoute."""
        goal = self._question.goal
        with self._searching:
            return None if goal is None else self._question.route(goal)

    def ask(self, **settings: Any) -> None:
        """Change any of the settings of `explore`. A new creature starts from its own token."""
        if "creature" in settings and "start" not in settings:
            mover = settings["creature"]
            mover = self.map.find_creature(getattr(mover, "name", mover)) or mover
            settings["start"] = None if getattr(mover, "at", None) else self._question.origin
        with self._searching:
            self._show(self._question.but(**settings), self._history, self._now)

    def paint(self, squares: editing.Squares, symbol: str) -> None:
        """Put a symbol of the map's legend on a square, or on a list of them."""
        self._edit(editing.paint_terrain(self.map, squares, symbol))

    def paint_height(self, squares: editing.Squares, feet: int, *, relative: bool = False) -> None:
        """Set squares to a height, or if `relative`, raise them by it."""
        self._edit(editing.paint_heights(self.map, squares, feet, relative))

    def move(self, creature: str, to: Where) -> None:
        """Put a creature's token on another square."""
        self._edit(editing.move_creature(self.map, creature, to))

    def undo(self) -> None:
        """Take back the last edit, if there is one."""
        self._turn_to(self._history, max(self._now - 1, 0))

    def redo(self) -> None:
        """Make the last undone edit again, if there is one."""
        self._turn_to(self._history, min(self._now + 1, len(self._history) - 1))

    @property
    def _question(self) -> Question:
        return self._sheet.question

    def _edit(self, map: Map) -> None:
        if map != self.map:
            kept = self._history[: self._now + 1][-MAX_UNDO:]
            self._turn_to((*kept, map), len(kept))

    def _turn_to(self, history: tuple[Map, ...], now: int) -> None:
        with self._searching:
            self._show(replace(self._question, map=history[now]), history, now)

    def _show(self, question: Question, history: tuple[Map, ...], now: int) -> None:
        """Nothing changes until all is worked out, so an error loses nothing."""
        sheet, menus = Sheet(question), menus_for(question, self._menus)
        shown = controls(sheet, menus) | {
            "version": self._controls.get("version", 0) + 1,
            "canUndo": now > 0,
            "canRedo": now < len(history) - 1,
        }
        self._sheet, self._menus, self._history, self._now = sheet, menus, history, now
        self._controls = shown

    def _reply(self, _widget: object, request: dict[str, Any], _buffers: object) -> None:
        """The browser asks one thing at a time, so it must get a reply whatever happens."""
        reply: dict[str, Any] = {"error": "Python was interrupted, or failed. See Jupyter's log."}
        picture = None
        try:
            with self._searching:
                reply, picture = self._answer(request)
        except GridsimError as error:
            reply = {"error": str(error)}
        finally:
            if picture:
                reply |= {"type": picture.type, "legend": picture.legend}
            self.send(reply | {"id": request.get("id")}, [picture.content] if picture else [])

    def _answer(self, request: dict[str, Any]) -> tuple[dict[str, Any], Rendering | None]:
        sheet = self._sheet
        match request:
            case {"do": "draw", "view": view}:
                return {}, sheet.ground(View(**view))
            case {"do": "hover", "at": point, "view": view, "painting": painting}:
                return self._hover(point, View(**view), painting)
            case {"do": "set", "key": key, "value": value}:
                self.ask(**{key: self._menus[key][value].value if key in self._menus else value})
            case {"do": "start", "at": point}:
                self.ask(start=sheet.named_at(point))
            case {"do": "goal", "at": point}:
                self.ask(goal=point and sheet.named_at(point))
            case {"do": "move", "name": name, "to": point}:
                self.move(name, sheet.square_at(point))
                if name == self._question.finder.creature.name:
                    self.ask(start=None)
            case {"do": "terrain", "points": points, "symbol": symbol}:
                self.paint(sheet.squares_at(points), symbol)
            case {"do": "height", "points": points, "feet": feet, "relative": relative}:
                self.paint_height(sheet.squares_at(points), feet, relative=relative)
            case {"do": "undo"}:
                self.undo()
            case {"do": "redo"}:
                self.redo()
        return {}, None

    def _hover(
        self, point: Any, view: View, painting: bool
    ) -> tuple[dict[str, Any], Rendering | None]:
        """The route to the point. While painting, off the map or at the start, to the goal."""
        sheet = self._sheet
        under = sheet.named_at(point) if point and sheet.squares_at(point) else None
        elsewhere = under and self.map.locate(under) != sheet.question.origin
        goal = under if elsewhere and not painting else sheet.question.goal
        subject = under or goal
        about = {"square": self._described(subject)} if subject else {}
        if goal is None:
            return about, None
        try:
            route = sheet.question.route(goal)
        except GridsimError as error:
            return about | {"summary": "no route", "words": str(error)}, None
        lines = route.text.splitlines()
        if len(lines) > _MOST_LINES:
            lines[_MOST_LINES:] = ["… Pin this goal and print the explorer's route for the rest."]
        words = {"summary": route.summary, "words": "\n".join(lines)}
        return about | words, sheet.overlay(route, view) if route.steps else None

    def _described(self, where: Where) -> str:
        square = self.map.locate(where)
        terrain = self.map.terrain_at(square)
        facts = [self.map.name(square), *[where] * isinstance(where, str)]
        if self.map.is_open_air(square):
            facts.append("open air" if square.floor else caption(terrain))
        else:
            facts += [caption(terrain), f"height {self.map.height_at(square)} ft"]
        return " · ".join(map(str, facts))
