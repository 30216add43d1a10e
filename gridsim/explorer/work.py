"""The map that is being edited: its earlier texts, its file, and the edits that are not saved."""

from contextlib import suppress
from hashlib import sha256
from itertools import count
from pathlib import Path
from typing import NamedTuple

from gridsim.base.errors import FileError, GridsimError, LimitError
from gridsim.base.files import keeping_inputs, read_bytes, read_text, write_file
from gridsim.base.limits import MAX_EXPLORED_SQUARES, MAX_UNDO
from gridsim.explorer.recovery import Recovery, Unsaved, stamp_of
from gridsim.formats.foreign import has_foreign_suffix
from gridsim.formats.saving import with_art_beside
from gridsim.formats.text.editing.draft import Draft
from gridsim.formats.text.editing.settings import moved_to, set_art
from gridsim.rules.sets.choosing import rules_for
from gridsim.world.art import ArtFile

_ENCODINGS = ("utf-8", "utf-16-le", "utf-16-be", "cp1252")


class Stored(NamedTuple):
    """A file's text, and how to write another as that one was written."""

    text: str
    encoding: str = "utf-8"
    mark: str = ""  # a byte-order mark

    @classmethod
    def read(cls, file: Path) -> "Stored":
        with keeping_inputs():  # apart from the command's, which could then not replace it
            text, data = read_text(file).removeprefix("\ufeff"), read_bytes(file)
        ways = (cls(text, encoding, mark) for encoding in _ENCODINGS for mark in ("", "\ufeff"))
        return next((way for way in ways if way.content == data), cls(text))

    @property
    def content(self) -> bytes:
        with suppress(UnicodeEncodeError):
            return (self.mark + self.text).encode(self.encoding)
        return self.text.encode()  # an old encoding lacks one of its letters


class Work:
    """`own` says that the draft's source is the map's file. Otherwise it is only a name to offer.

    `origin` names the recovery file, which holds the text while it has unsaved edits.
    """

    def __init__(self, draft: Draft, origin: str, *, own: Stored | None = None) -> None:
        self.draft = _within_limit(draft)
        self.origin, self.own, self._opened = origin, own, draft.text
        self._past: list[tuple[str, str]] = []
        self._future: list[tuple[str, str]] = []
        self._recovery = Recovery(self.file.parent, origin)
        self._stamp = stamp_of(self.file)
        self.conflict = self.trouble = ""
        self.loadable = True  # whether what is in the file can take the draft's place
        self.restored = False
        self.calls: list[str] = []  # the edits in the text that came from Python
        self._restore()

    @property
    def file(self) -> Path:
        assert self.draft.source
        return self.draft.source

    @property
    def unsaved(self) -> bool:
        return self.draft.text != self._opened

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def change(self, draft: Draft) -> None:
        if draft.text != self.draft.text:
            old, self.draft = self.draft, _within_limit(draft)
            self._past = [*self._past, (old.body, old.art)][-MAX_UNDO:]
            self._future, self.restored = [], False

    def undo(self) -> None:
        self._step(self._past, self._future)

    def redo(self) -> None:
        self._step(self._future, self._past)

    def keep(self, *, by_hand: bool) -> None:
        """Bring the recovery file up to date. What a program does, it can do again without one."""
        if not (by_hand or self._recovery.in_use):
            return
        self.trouble = ""
        try:
            if self.unsaved:
                of = "" if self.conflict else _digest(self._opened)
                self._recovery.write(Unsaved(self.draft.text, of, self.calls))
            else:
                self._recovery.remove()
        except (FileError, OSError) as error:
            self.trouble = f"Unsaved edits cannot be kept safe, so save them soon. {error}"

    def look_at_file(self, *, closely: bool = False) -> bool:
        """Whether the file was changed elsewhere. It is followed, unless that would lose edits."""
        before, self._stamp = self._stamp, stamp_of(self.file)
        if not self.own or not self._stamp or (before == self._stamp and not closely):
            return False
        try:
            found = Stored.read(self.file)
            if found.text == self._opened:
                return False
            edited, self.own, self._opened = self.unsaved, found, found.text
            draft = _within_limit(Draft(found.text, self.file, self.draft))
            rules_for(draft.map, None)
        except GridsimError as error:
            self.loadable = False
            self.conflict = f"{self.file.name} was changed elsewhere, and does not open. {error}"
            return True
        # A text that was good is no edit of one's own, just because the file then went bad.
        edited &= self.loadable or self._recovery.in_use
        self.loadable, self.conflict = True, ""
        if edited and self.unsaved:
            self.conflict = self._changed_elsewhere
        else:
            self.change(draft)
        return True

    def prefer_mine(self) -> None:
        """Settle a conflict, so that saving replaces the file. Undo then gives the file's text."""
        if self.conflict and self.loadable:
            self._past.append((self._opened, ""))
        self.conflict, self.restored, self.loadable = "", False, True

    def revert(self) -> None:
        self.change(Draft(self._opened, self.file, self.draft))
        self.conflict, self.restored, self.calls = "", False, []

    def save(self) -> None:
        if not self.own:
            raise FileError("This map has no file of its own yet. Save it under a new name.")
        self.look_at_file(closely=True)
        if self.conflict:
            raise FileError(f"{self.file.name} was changed elsewhere. Choose which to keep first.")
        if self.unsaved or not self._stamp:
            self._write(self.draft, self.own, overwrite=True)

    def save_as(self, file: Path) -> None:
        """No other map is ever replaced, so that running a notebook again cannot undo a save."""
        if self.own and file.resolve() == self.file.resolve():
            return self.save()
        if has_foreign_suffix(file) or file.suffix.lower() not in (".txt", ".md"):
            raise FileError(f"A map is text. End its name in .txt, as in {file.stem}.txt.")
        taken = FileError(
            f"{file.name} exists already, and is left as it is. Choose another name, or open it "
            "to go on with it."
        )
        draft = moved_to(self.draft, file)
        if file.exists() and (draft.art or Stored.read(file).text != draft.text):
            raise taken
        if isinstance(draft.map.backdrop, bytes):
            with keeping_inputs():
                art = with_art_beside(draft.map, file).backdrop
            draft = set_art(draft, art) if isinstance(art, ArtFile) else draft
        if file.parent.resolve() != self.file.parent.resolve():  # they name files from the old one
            self._past, self._future = [], []
        self._write(draft, self.own or Stored(""), overwrite=file.exists())
        self._recovery, self.conflict = Recovery(file.parent, file.name), ""
        return None

    @property
    def _changed_elsewhere(self) -> str:
        return f"{self.file.name} was changed elsewhere, and there are unsaved edits here."

    def _write(self, draft: Draft, like: Stored, overwrite: bool) -> None:
        assert draft.source
        stored = like._replace(text=draft.text)
        with keeping_inputs():
            write_file(draft.source, stored.content, overwrite=overwrite)
        self.draft, self.own, self._opened = draft, stored, draft.text
        self._stamp, self.restored, self.loadable, self.calls = stamp_of(self.file), False, True, []
        self.keep(by_hand=False)

    def _step(self, source: list[tuple[str, str]], target: list[tuple[str, str]]) -> None:
        if source:
            old, self.draft = self.draft, Draft("".join(source[-1]), self.file, self.draft)
            source.pop()
            target.append((old.body, old.art))

    def _restore(self) -> None:
        if not (found := self._recovery.read()):
            return
        try:
            self.draft = _within_limit(Draft(found.text, self.file, self.draft))
        except GridsimError as error:
            aside = free_file(self.file.with_stem(f"{self.file.stem}-unsaved"))
            write_file(aside, found.text, overwrite=False)
            self._recovery.remove()
            self.trouble = f"Last time's unsaved edits do not open, and are in {aside}. {error}"
            return
        self.restored, self.calls = self.unsaved, found.calls
        if self.unsaved and self.own and found.of != _digest(self._opened):
            self.conflict = self._changed_elsewhere


def free_file(file: Path) -> Path:
    """The file if there is none of that name, and otherwise one with a number."""
    numbered = (file.with_stem(f"{file.stem}-{number}") for number in count(2))
    return next(each for each in numbered if not each.exists()) if file.exists() else file


def check_size(squares: int) -> None:
    if squares > MAX_EXPLORED_SQUARES:
        raise LimitError(
            f"The editor takes up to {MAX_EXPLORED_SQUARES:,} squares over all floors, and "
            f"this map has {squares:,}. Use Pathfinder and plot, which take any map."
        )


def _within_limit(draft: Draft) -> Draft:
    check_size(draft.map.heights.size)
    return draft


def _digest(text: str) -> str:
    return sha256(text.encode(errors="surrogatepass")).hexdigest()
