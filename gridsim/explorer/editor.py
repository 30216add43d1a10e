"""The back end. It takes a JSON message and gives a JSON reply, whatever carries them."""

import logging
import traceback
from collections.abc import Callable, Mapping
from contextlib import nullcontext, suppress
from dataclasses import replace
from functools import cache, partial
from inspect import signature
from pathlib import Path
from threading import Lock, RLock
from typing import Any, Literal, TypedDict, get_type_hints

import msgspec

from gridsim.base.errors import FileError, GridsimError, QueryError
from gridsim.explorer import answers, exports
from gridsim.explorer.catalogue import catalogue, sheets_in, terrains_like
from gridsim.explorer.edits import Edits
from gridsim.explorer.motifs import Data
from gridsim.explorer.question import Question, first_creature
from gridsim.explorer.sheet import facts, sheet, whole_art
from gridsim.explorer.standing import check_standing
from gridsim.explorer.state import file_state, question_state
from gridsim.explorer.warming import without_waiting
from gridsim.explorer.work import Work
from gridsim.formats.text.editing.draft import Draft
from gridsim.reporting.report import report
from gridsim.rounds.play import play
from gridsim.world.cache import TerrainCache
from gridsim.world.creature import Creature
from gridsim.world.squares import Square

View = Literal["move", "threats", "cover"]

# These hold up no edit. The slow ones take seconds, and hold up no question either.
_QUESTIONS, _SLOW = ("shade", "point"), ("play", "report", "export", "art")
ASIDE = ("shade", *_SLOW)
_EDITS = frozenset(name for name in vars(Edits) if not name.startswith("_"))
_ANYONE = f"anyone (speed {Creature().speed})"
_FRESH = ("blank", "example", "import_map", "picture")


class QuestionSettings(TypedDict, total=False):
    """Those of a question that the browser may set. None of them names a file."""

    creature: str
    start: Square | None
    goal: Square | str | None
    turns: int
    dash: bool
    risk: float
    damage: float
    floor: int | None


class _Stale(Exception):
    """The map has changed since some slow work was asked for, or no one is waiting for it."""


class Editor:
    """A message's `do` names a method of `Edits`, or one here that starts with `on_`."""

    def __init__(self, work: Work, creature: Creature | str | None = None, **settings: Any) -> None:
        if creature is None and settings.get("start") is None:
            creature = first_creature(work.draft.map)
        if creature is not None:
            settings["creature"] = creature
        self.work, self.question = work, Question(work.draft.map).but(**settings)
        self.version = self._edition = 1  # of all that is on show; of the map and its rules
        self.lock, self._slow = RLock(), Lock()
        self.searching = RLock()  # the question's Pathfinder makes one search at a time
        self._guest: Creature | None = None  # one that was given in Python stays on offer
        self._sheet: tuple[int, Data] = 0, {}
        self._errand = 0  # counts the times that the browser has turned to another answer

    def handle(self, message: object) -> Data:
        """Never raises: the browser asks one thing at a time, so it must get a reply."""
        try:
            if not isinstance(message, dict) or not isinstance(do := message.get("do"), str):
                raise QueryError('A message is an object with a "do".')
            fields = {key: value for key, value in message.items() if key != "do"}
            lock = self._slow if do in _SLOW else self.searching if do in _QUESTIONS else self.lock
            more = do in _SLOW or fields.get("plan") or fields.get("view", "move") != "move"
            with without_waiting(only_routes=not more), lock:
                if do in _EDITS:
                    return self._edit(do, fields)
                reply: Data = _called(getattr(self, f"on_{do}", None), fields)
                return reply
        except _Stale:
            return {"stale": True}
        except GridsimError as error:
            return {"error": str(error)}
        except OSError as error:
            return {"error": f"That cannot be done: {error.strerror}."}
        except Exception as error:
            logging.getLogger("gridsim").error("%s", traceback.format_exc())
            return {"error": f"gridsim failed at that, by a fault of its own: {error!r:.200}"}

    def ask(self, **settings: Any) -> None:
        """A new creature starts from its own token, and one with none from where the last did."""
        question = self.question
        if "creature" in settings and "start" not in settings:
            mover = settings["creature"]
            own = question.map.find_creature(getattr(mover, "name", mover))
            settings["start"] = None if own or getattr(mover, "at", None) else question.origin
        # With another creature there is another Pathfinder, and nothing to wait for.
        with nullcontext() if "creature" in settings else self.searching:
            self._show(question.but(**settings))

    def change(self, draft: Draft, *, by_hand: bool) -> None:
        check_standing(self.work.draft.map, draft.map, self.question.keywords.get("rules"))
        self.work.change(draft)
        self.follow(by_hand=by_hand)

    def follow(self, *, by_hand: bool) -> None:
        """After anything is done to the work."""
        self.work.keep(by_hand=by_hand)
        map = self.work.draft.map
        self._show(self.question if map is self.question.map else self.question.on(map))

    # Messages about the work

    def on_catalogue(self) -> Data:
        return catalogue(self.question.finder.rules)

    def on_state(self, since: int = 0) -> Data:
        if self.work.look_at_file():
            self.follow(by_hand=False)
            loaded = f"{self.work.file.name} was changed elsewhere, and has been loaded again."
            return self._state() | {"notice": loaded * (not self.work.conflict)}
        return {} if since == self.version else self._state()

    def on_undo(self) -> Data:
        return self._after(self.work.undo)

    def on_redo(self) -> Data:
        return self._after(self.work.redo)

    def on_keep(self) -> Data:
        return self._after(self.work.prefer_mine)

    def on_revert(self) -> Data:
        return self._after(self.work.revert)

    def on_save(self) -> Data:
        return self._after(self.work.save)

    def on_save_as(self, name: str) -> Data:
        """The browser may write only in the map's own folder, or under it."""
        folder = self.work.file.parent.resolve()
        file = folder / (name.strip() + ".txt" * (not Path(name).suffix))
        if not name.isprintable() or not file.resolve().is_relative_to(folder):
            raise FileError(f"From here a map can be saved only in {folder}.")
        if any(part.startswith(".") for part in file.relative_to(folder).parts):
            raise FileError("A name cannot start with a dot.")
        return self._after(partial(self.work.save_as, file))

    def on_art(self) -> Data:
        return whole_art(self.work.draft.map)

    def on_terrains(self, words: str) -> Data:
        return terrains_like(words, self.question.finder.rules)

    def on_read_block(self, block: str) -> Data:
        found = [each.creature for each in sheets_in(block)]
        return {
            "creatures": [
                {"name": each.name, "facts": facts(each), "span": each.span, "index": index}
                for index, each in enumerate(found)
            ]
        }

    # Questions

    def on_ask(self, settings: QuestionSettings) -> Data:
        self.ask(**settings)
        return self._state()

    def on_choose(self, index: int) -> Data:
        choices = list(self._choices().values())
        self.ask(creature=choices[index % len(choices)])
        return self._state()

    def on_shade(self, view: View, side: bool = False) -> Data:
        self._errand += 1
        if view == "threats":
            return answers.threats(self.question, side)
        return (answers.cover_map if view == "cover" else answers.reach)(self.question)

    def on_point(
        self, view: View, at: Square | str | None, plan: bool = False, side: bool = False
    ) -> Data:
        """About a square or a creature, or with none about the one that is pinned."""
        question = self.question
        if (goal := at or question.goal) is None or not question.origin:
            return {"words": ""}
        if view == "threats":
            return answers.threat(question, side, goal)
        if view == "cover":
            return answers.cover(question, goal)
        return (answers.plan if plan else answers.route)(question, goal)

    def on_play(self, runs: int) -> Data:
        """The dice are always the same, so that any change is an edit's doing."""
        progress, question = self._until_stale(), self._apart()
        return answers.played(
            play(question.map, runs, seed=0, progress=progress, **question.ruling)
        )

    def on_report(self) -> Data:
        progress, question = self._until_stale(), self._apart()
        found = report(question.map, progress=progress, **question.ruling)
        return {"sentences": found.summary, "played": found.play and answers.played(found.play)}

    def on_export(self, options: exports.ExportOptions) -> Data:
        return exports.export(self._apart(), self.work.file.stem, options)

    def _until_stale(self) -> Callable[[str, int, int], None]:
        asked = self._edition, self._errand

        def progress(*_: object) -> None:
            if asked != (self._edition, self._errand):
                raise _Stale

        return progress

    def _apart(self) -> Question:
        """The question on a copy of the map, whose graphs no other thread will search."""
        question = self.question
        return replace(question, map=replace(question.map, cache=TerrainCache()))

    def _edit(self, do: str, fields: Data) -> Data:
        work, question = self.work, self.question
        before = work.draft
        edits = Edits(before, question.keywords.get("rules"), own_file=bool(work.own))
        _called(getattr(edits, do), fields)
        self.change(edits.draft, by_hand=True)
        with suppress(GridsimError):  # the edit stands, whatever can be asked of it
            self._turn_to(do, fields, edits)
        if before.document.tidied and not edits.draft.document.tidied and do not in _FRESH:
            edits.notice = (
                "That could not be drawn in the file's own layout, so the text is now in plain "
                "sections. Undo takes it back."
            )
        return self._state() | {"notice": edits.notice, "picked": edits.picked}

    def _turn_to(self, do: str, fields: Data, edits: Edits) -> None:
        """Ask about what was just made or moved."""
        if do == "add_floor":
            self.ask(floor=fields["name"])
        elif do == "move":
            self.ask(creature=fields["name"])
        elif do == "setting" and fields["key"] in self.question.keywords:
            self.ask(**{fields["key"]: None})
        elif edits.picked and edits.picked["kind"] == "creature":
            self.ask(creature=edits.picked["name"])

    def _after(self, action: Callable[[], None]) -> Data:
        try:
            action()
        except GridsimError as error:  # a save that is refused may have found a conflict
            self.follow(by_hand=False)
            return self._state() | {"error": str(error)}
        self.follow(by_hand=True)
        return self._state()

    def _show(self, question: Question) -> None:
        old, self.question = self.question, question
        self._edition += question.map is not old.map or question.keywords != old.keywords
        self.version += 1

    def _choices(self) -> dict[str, Creature | str | None]:
        """Whom the question can be about, by what the menu calls them."""
        asked = self.question.creature
        self._guest = asked if isinstance(asked, Creature) else self._guest
        choices: dict[str, Creature | str | None] = {
            each.name: each.name for each in self.question.map.creatures
        }
        if guest := self._guest:
            choices[f"{guest.name or 'your creature'} (speed {guest.speed})"] = guest
        return choices | {_ANYONE: None}

    def _state(self) -> Data:
        work, question = self.work, self.question
        finder = question.finder
        if self._sheet[0] != self._edition:
            self._sheet = self._edition, sheet(work.draft, finder.map, finder.rules)
        state = {
            "version": self.version,
            "edition": self._edition,
            "map": self._sheet[1],
            "caveats": [each.replace(f"{work.file.name}: ", "") for each in finder.map.caveats],
            "canUndo": work.can_undo,
            "canRedo": work.can_redo,
            "file": file_state(work),
            "question": question_state(question, self._choices()),
        }
        return {"state": state}


def _called(method: Callable[..., Any] | None, fields: Mapping[str, Any]) -> Any:
    """A method's result, once the message's fields are what its annotations say."""
    if method is None:
        raise QueryError("The editor cannot do that. Load the page again.")
    types = _types(method.__func__)  # type: ignore[attr-defined]
    try:
        signature(method).bind(**fields)
        checked = {key: msgspec.convert(value, types[key]) for key, value in fields.items()}
    except (TypeError, msgspec.ValidationError) as error:
        raise QueryError(f"That message is not understood: {error}.") from None
    return method(**checked)


@cache
def _types(function: Callable[..., Any]) -> dict[str, Any]:
    return get_type_hints(function)
