"""Writes edits to the library at once. What cannot be written is kept, and tried again."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, Protocol

from PySide6.QtCore import QObject, QTimer, Signal

from grimsheet.core.sheet import Sheet
from grimsheet.encounters.document import Document
from grimsheet.library.documents import DocumentChanges
from grimsheet.library.errors import Conflict, DamagedLibrary, LibraryMoved
from grimsheet.library.store import Library
from grimsheet.text.errors import GrimsheetError

Sheets = Mapping[str, Sheet[Any] | None]  # by id; None for a character that does not exist
RETRY_MS = 10_000
MERGE_MS = 1_000  # after the last write; sooner than the user can reach the file in another program


class Resolver(Protocol):
    def follow_file(self) -> None:
        """Deals with a library that is no longer at its path."""

    def keep_both(self, mine: Sheets) -> None:
        """Deals with edits of characters that another program changed first."""

    def keep_both_documents(self, mine: DocumentChanges) -> None:
        """The same for encounters and campaigns."""


class Saver(QObject):
    reported = Signal(str)  # why edits are not saved; empty once they are
    resolver: Resolver  # set by whoever makes the editor, since it works through the editor

    def __init__(self, library: Library, parent: QObject) -> None:
        super().__init__(parent)
        self._library = library
        self.unsaved: dict[str, Sheet[Any] | None] = {}
        self.unsaved_documents: dict[str, Document | None] = {}
        self.is_damaged = False  # whether the last save failed because the library is damaged
        self._reasons: dict[str, str] = {}
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.retry)
        self._merge_timer = QTimer(self, singleShot=True, interval=MERGE_MS)
        self._merge_timer.timeout.connect(library.database.merge_journal)

    @property
    def has_unsaved(self) -> bool:
        return bool(self.unsaved or self.unsaved_documents)

    def discard(self) -> None:
        self.unsaved.clear()
        self.unsaved_documents.clear()

    def save(self, sheets: Sheets, checkpoint: str = "", documents: DocumentChanges | None = None) -> None:
        self.unsaved |= sheets
        self.unsaved_documents |= documents or {}
        self._reasons |= dict.fromkeys(sheets if checkpoint else (), checkpoint)
        # While the library is locked, each try takes seconds: too long to spend on every keystroke.
        if not self._timer.isActive():
            try:
                self._write()
            except (Conflict, LibraryMoved):
                self._timer.start(0)  # either may clear the undo history, which is in the middle of a step just now
            except GrimsheetError as error:
                self._report(error)

    def retry(self) -> None:
        self._timer.stop()
        try:
            self.check_file()
            self._write()
        except Conflict as conflict:
            self._resolve(conflict)
        except GrimsheetError as error:
            self._report(error)

    def _resolve(self, conflict: Conflict) -> None:
        """One kind at a time, so that the other's edits stay here until their turn."""
        if conflict.ids:
            self.resolver.keep_both({id: self.unsaved.pop(id) for id in conflict.ids})
        else:
            self.resolver.keep_both_documents({id: self.unsaved_documents.pop(id) for id in conflict.documents})
        self.retry()

    def check_file(self) -> None:
        """Calls the resolver if the library's file was deleted, renamed or replaced. Raises if that fails."""
        if self._library.database.has_moved:
            self.resolver.follow_file()

    def _report(self, error: GrimsheetError) -> None:
        self._timer.start(RETRY_MS)
        self.is_damaged = isinstance(error, DamagedLibrary)
        self.reported.emit(str(error))

    def note_write(self) -> None:
        self._merge_timer.start()

    def remember(self, key: str, value: object) -> None:
        """Stores a preference. Losing one is not worth an error."""
        if not self._timer.isActive():
            with suppress(GrimsheetError):
                self._library.remember(key, value)
                self.note_write()

    def end_sitting(self) -> None:
        if not self._timer.isActive():
            self._library.end_sitting()
            self.note_write()

    def _write(self) -> None:
        if self.has_unsaved:
            self._library.save(self.unsaved, self._reasons, self.unsaved_documents)
            self.note_write()
        self.discard()
        self._reasons.clear()
        self.reported.emit("")
