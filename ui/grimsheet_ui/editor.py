"""The one gate for edits: evaluate, push one undo step, save."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from random import Random
from typing import Any

from pydantic import ValidationError
from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack
from PySide6.QtWidgets import QWidget

from grimsheet.core.character import UNNAMED, Character
from grimsheet.core.errors import GrimsheetError
from grimsheet.core.faults import faults
from grimsheet.core.sheet import Sheet
from grimsheet.core.words import counted, listed, quoted
from grimsheet.library.errors import DamagedRecord
from grimsheet.library.history import BEFORE_RESTORE
from grimsheet.library.listing import Listing
from grimsheet.library.store import Library, new_id
from grimsheet_ui.saver import Saver
from grimsheet_ui.widgets.progress import waiting, watched

Edit = Callable[[Any], Character]
Sheets = Mapping[str, Sheet[Any] | None]  # by id; None for a character that does not exist

MANY = 100  # saving more takes long enough to notice
LAST_OPENED = "last opened"
LABEL_LIMIT = 60


@dataclass(frozen=True, slots=True)
class WhatIf:
    label: str
    sheet: Sheet[Any]


class Step(QUndoCommand):
    """Changes, adds or deletes any number of characters. Steps in a row with the same `merge` become one."""

    def __init__(self, editor: "Editor", label: str, after: Sheets, merge: str, checkpoint: str, follow: bool) -> None:
        label = " ".join(label.split())
        super().__init__(label if len(label) <= LABEL_LIMIT else label[: LABEL_LIMIT - 1] + "…")
        self._editor, self._merge, self._checkpoint = editor, merge, checkpoint
        self._evaluated: Sheets | None = after
        self._follow = follow
        # Records only: a long history of sheets would hold every step of every stat.
        self.changes = {id: (editor.readable(id), sheet.character if sheet else None) for id, sheet in after.items()}

    def id(self) -> int:
        return 1 if self._merge else -1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, Step) or (other._merge, other.changes.keys()) != (self._merge, self.changes.keys()):
            return False
        self.changes = {id: (before, other.changes[id][1]) for id, (before, _) in self.changes.items()}
        self.setObsolete(all(before == after for before, after in self.changes.values()))
        return True

    def undo(self) -> None:
        self._editor.take(self._editor.evaluated({id: before for id, (before, _) in self.changes.items()}))

    def redo(self) -> None:
        sheets = self._evaluated or self._editor.evaluated({id: after for id, (_, after) in self.changes.items()})
        self._editor.take(sheets, self._checkpoint, self._follow)
        self._evaluated, self._follow = None, True


class Editor(QObject):
    changed = Signal()  # the open character was edited, or another was opened
    stepped = Signal()  # what Undo and Redo would do changed
    listed = Signal()  # `listings` changed in more than their stats
    previewed = Signal(object)  # a WhatIf, or None
    flushing = Signal()  # widgets that hold half-typed text must apply it now
    told = Signal(str)  # for the status bar
    refused = Signal(str)

    def __init__(self, library: Library, random: Random | None = None) -> None:
        super().__init__()
        self.library = library
        self.random = random or Random()
        self.history = QUndoStack(self)
        self.saver = Saver(library, self)
        self.saver.conflicted.connect(self._keep_both)
        self.listings = {listing.id: listing for listing in library.listings()}
        self.sheet: Sheet[Any] | None = None
        self.damaged: set[str] = set()  # found so far
        self._characters: dict[str, Character | None] = {}
        self._visited: dict[str, None] = {}

    @property
    def current(self) -> str | None:
        return self.sheet.character.id if self.sheet else None

    def evaluate(self, character: Character) -> Sheet[Any]:
        """Its game offers the library's packs."""
        return self.library.packs.evaluate(character)

    def evaluated(self, characters: Mapping[str, Character | None], over: QWidget | None = None) -> Sheets:
        pairs = characters.items()
        each = watched(over, "Working out the numbers…", pairs, len(pairs)) if over else pairs
        return {id: self.evaluate(character) if character else None for id, character in each}

    def restock(self) -> None:
        """After a change to the packs, so that the pages offer what is there now."""
        if self.sheet:
            self._show(self.evaluate(self.sheet.character))

    def character(self, id: str) -> Character | None:
        """As last edited here, saved or not. Raises DamagedRecord if it cannot be read."""
        if id not in self._characters:
            try:
                self._characters[id] = self.library.load(id)
            except DamagedRecord as error:
                self.damaged.add(id)
                raise DamagedRecord(f"{error} It is kept as it is; Edit ▸ History can restore it.") from None
        return self._characters[id]

    def readable(self, id: str) -> Character | None:
        """For steps that replace or delete a character, which a damaged record must not stop."""
        try:
            return self.character(id)
        except DamagedRecord:
            return None

    def called(self, ids: Sequence[str]) -> str:
        """What to call these characters in a step's name."""
        return self.listings[ids[0]].name or UNNAMED if len(ids) == 1 else counted(len(ids), "character")

    def characters(self, ids: Iterable[str], over: QWidget | None = None) -> list[Character]:
        """Says which are damaged and goes on without them, unless they all are. `over` is as in `apply_all`."""
        self.flushing.emit()
        ids, found, errors = list(ids), [], []
        for id in watched(over, "Reading characters…", ids, len(ids)) if over else ids:
            try:
                found.append(self.character(id))
            except DamagedRecord as error:
                errors.append(error)
        if errors and not found:
            raise errors[0]
        if errors:
            self.refused.emit(self.left_out(ids))
        return list(filter(None, found))

    def left_out(self, ids: Iterable[str]) -> str:
        """Names those of them that were found damaged, if any."""
        names = [quoted(self.called([id])) for id in ids if id in self.damaged and id in self.listings]
        if not names:
            return ""
        names[5:] = [f"{len(names) - 5} more"] * (len(names) > 5)
        return f"Left out, as damaged: {listed(names)}. Edit ▸ History can restore a damaged character."

    def sheets(self, ids: Iterable[str]) -> list[Sheet[Any]]:
        return list(map(self.evaluate, self.characters(ids)))

    def open(self, id: str | None) -> None:
        """With no id, the window shows its start page."""
        if id == self.current:
            return
        self.flushing.emit()
        self.saver.end_sitting()
        self._reopen(id)

    def _reopen(self, id: str | None) -> None:
        try:
            character = self.character(id) if id else None
        except GrimsheetError as error:
            self.refused.emit(str(error))
            character = self.readable(self.current) if self.current else None
        self._show(self.evaluate(character) if character else None)

    def apply(self, label: str, edit: Edit, merge: str = "") -> None:
        """Edits the open character as one named step."""
        if self.sheet is None:
            return
        try:
            edited = edit(self.sheet.character)
        except ValidationError as error:
            self.refused.emit(str(faults(error)[0]))
            self.changed.emit()  # puts the field back
        else:
            self.apply_all(label, {self.sheet.character.id: edited}, merge)

    def apply_all(
        self,
        label: str,
        changes: Mapping[str, Character | None],
        merge: str = "",
        checkpoint: str = "",
        follow: bool = True,
        over: QWidget | None = None,
    ) -> None:
        """Changes, adds and (for None) deletes characters by id, as one named step.

        With `checkpoint`, their histories first get one of that name. Without `follow`, whoever is open stays open.
        With `over`, long work shows its progress over that widget, and may raise Cancelled before any change.
        """
        real = {id: after for id, after in changes.items() if after != self.readable(id) or id in self.damaged}
        if real:
            # Evaluate first: a command whose redo raises would stay on the stack.
            self.history.push(Step(self, label, self.evaluated(real, over), merge, checkpoint, follow))
            self.stepped.emit()

    def add(self, label: str, characters: Iterable[Character], over: QWidget | None = None) -> list[str]:
        """Stores them under new ids, which it returns, and opens the first."""
        self.flushing.emit()
        added = {new_id(): character for character in characters}
        self._characters |= dict.fromkeys(added)
        self.apply_all(label, {id: character.but(id=id) for id, character in added.items()}, over=over)
        return list(added)

    def undo(self) -> None:
        self.flushing.emit()
        if label := self.history.undoText():
            self.history.undo()
            self.stepped.emit()
            self.told.emit(f"Undone: {label}")

    def redo(self) -> None:
        self.flushing.emit()
        if label := self.history.redoText():
            self.history.redo()
            self.stepped.emit()
            self.told.emit(f"Redone: {label}")

    def what_if(self, edit: Edit) -> Sheet[Any] | None:
        """The open character's sheet as the edit would leave it; None if the edit would be refused."""
        try:
            return self.evaluate(edit(self.sheet.character)) if self.sheet else None
        except ValidationError:
            return None

    def preview(self, label: str = "", edit: Edit | None = None) -> None:
        """Shows what an edit would change. With none, ends the preview."""
        sheet = self.what_if(edit) if edit else None
        self.previewed.emit(WhatIf(label, sheet) if sheet else None)

    def take(self, sheets: Sheets, checkpoint: str = "", follow: bool = True) -> None:
        """Only for `Step`: stores its sheets, and shows one of them, so that no undo happens out of sight."""
        self._characters |= {id: sheet.character if sheet else None for id, sheet in sheets.items()}
        self.damaged -= sheets.keys()
        # It is one transaction, which a progress dialog's events must not interrupt.
        with waiting() if len(sheets) > MANY else nullcontext():
            self.saver.save(sheets, checkpoint)
        self._relist(sheets)
        current = self.current or ""
        shown = sheets.get(current) or (next(filter(None, sheets.values()), None) if follow else None)
        if shown:
            self._show(shown)
        elif current in sheets:
            earlier = [character for id in self._visited if (character := self._characters.get(id))]
            self._show(self.evaluate(earlier[-1]) if earlier else None)

    def _relist(self, sheets: Sheets) -> None:
        changed = False
        for id, sheet in sheets.items():
            old = self.listings.get(id)
            if sheet:
                self.listings[id] = new = Listing.of(sheet)
                changed = changed or old is None or old.in_roster != new.in_roster
            elif old:
                del self.listings[id]
                changed = True
        if changed:
            self.listed.emit()

    def _show(self, sheet: Sheet[Any] | None) -> None:
        if sheet and (id := sheet.character.id) != self.current:
            self._visited.pop(id, None)
            self._visited[id] = None
            self.saver.remember(LAST_OPENED, id)
        self.sheet = sheet
        self.previewed.emit(None)
        self.changed.emit()

    def catch_up(self) -> None:
        """Takes in what another window or a command has done to the library meanwhile."""
        if not self.saver.unsaved:
            with suppress(GrimsheetError):
                self._forget(self.library.changed_elsewhere())
                if self.library.packs.catch_up():
                    self.restock()

    def start_over(self) -> None:
        """After the library was replaced by a backup. Edits that could not be saved are saved into it."""
        unsaved = [sheet.character for sheet in self.saver.unsaved.values() if sheet]
        self.saver.unsaved.clear()
        self.saver.retry()
        self.damaged.clear()
        self.library.packs.catch_up()
        self._forget(list(self._characters))
        self.apply_all("Keep unsaved edits", {one.id: one for one in unsaved}, checkpoint=BEFORE_RESTORE)

    def _forget(self, ids: list[str]) -> None:
        """Lists the library afresh, and reads these characters again when they are next needed."""
        listings = {listing.id: listing for listing in self.library.listings()}
        # One that was deleted here may have been restored there.
        ids = ids + [id for id in listings.keys() - self.listings.keys() if id in self._characters]
        for id in ids:
            self._characters.pop(id, None)
        if ids:
            self.history.clear()  # its steps would write over what is there now
            self.stepped.emit()
        if listings != self.listings:
            self.listings = listings
            self.listed.emit()
        if self.current in ids:
            self._reopen(self.current)

    def _keep_both(self, mine: Sheets) -> None:
        """Another program changed these first. Its versions stay, and this window's become copies."""
        self._forget(list(mine))
        copies = [
            sheet.character.but(name=f"{sheet.character.title[:200]} (my copy)") for sheet in mine.values() if sheet
        ]
        self.add("Keep both versions", copies)
        self.refused.emit(
            "Another window or command changed the same character. Its version is untouched"
            + (", and yours is kept as a copy." if copies else ".")
        )
