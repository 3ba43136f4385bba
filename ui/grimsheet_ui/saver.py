"""Writes edits to the library at once. What cannot be written is kept, and tried again."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from grimsheet.core.errors import GrimsheetError
from grimsheet.core.sheet import Sheet
from grimsheet.library.errors import Conflict, DamagedLibrary
from grimsheet.library.store import Library

RETRY_MS = 10_000


class Saver(QObject):
    reported = Signal(str)  # why edits are not saved; empty once they are
    conflicted = Signal(object)  # the unsaved sheets, by id, that another program got to first

    def __init__(self, library: Library, parent: QObject) -> None:
        super().__init__(parent)
        self._library = library
        self.unsaved: dict[str, Sheet[Any] | None] = {}
        self.is_damaged = False  # the library, when it last refused
        self._reasons: dict[str, str] = {}
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.retry)

    def save(self, sheets: Mapping[str, Sheet[Any] | None], checkpoint: str = "") -> None:
        self.unsaved |= sheets
        self._reasons |= dict.fromkeys(sheets if checkpoint else (), checkpoint)
        # While the library is locked, each try takes seconds: too long to spend on every keystroke.
        if not self._timer.isActive() and self._write():
            # A conflict clears the undo stack, which is in the middle of a step just now.
            self._timer.start(0)

    def retry(self) -> None:
        self._timer.stop()
        if stale := self._write():
            self.conflicted.emit({id: self.unsaved.pop(id) for id in stale})
            self.retry()

    def remember(self, key: str, value: object) -> None:
        """Stores a preference. Losing one is not worth an error."""
        if not self._timer.isActive():
            with suppress(GrimsheetError):
                self._library.remember(key, value)

    def end_sitting(self) -> None:
        if not self._timer.isActive():
            self._library.end_sitting()

    def _write(self) -> list[str]:
        """Returns the ids that are in conflict."""
        try:
            if self.unsaved:
                self._library.save(self.unsaved, self._reasons)
        except Conflict as conflict:
            return conflict.ids
        except GrimsheetError as error:
            self._timer.start(RETRY_MS)
            self.is_damaged = isinstance(error, DamagedLibrary)
            self.reported.emit(str(error))
        else:
            self.unsaved.clear()
            self._reasons.clear()
            self.reported.emit("")
        return []
