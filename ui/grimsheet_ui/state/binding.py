"""Ties a group of widgets to the open character. Each page has a binding; the header and the sidebar share one."""

from collections.abc import Callable
from copy import copy
from typing import Generic, Self

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QWidget

from grimsheet.core.sheets.sheet import C, C_co, Sheet
from grimsheet_ui.state.editor import Editor

# Places that the window leads to, besides those of problems.
MAIN = "main"  # takes the keyboard when its tab is clicked
PLAY = "play"  # the list of rolls

NamedEdit = tuple[str, Callable[[C], C]]  # with its name, so that it can be previewed as well as made

_BY_KEYBOARD = (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason, Qt.FocusReason.ShortcutFocusReason)


class CharacterBinding(Generic[C_co]):
    is_stand_in = False  # whether its character only stands in for a part of a document

    def __init__(self, editor: Editor, sheet: Sheet[C_co]) -> None:
        self.editor = editor
        self.sheet = sheet
        self.before: Sheet[C_co] | None = None  # the same character, one edit ago
        self.places: dict[str, QWidget] = {}  # where a problem's `place` leads
        self._watchers: list[Callable[[Sheet[C_co]], object]] = []

    @property
    def character(self) -> C_co:
        return self.sheet.character

    def twin(self) -> Self:
        """Returns a binding that makes the same edits, but has watchers of its own."""
        twin = copy(self)
        twin._watchers = []
        return twin

    def watch(self, watcher: Callable[[Sheet[C_co]], object]) -> None:
        """Calls `watcher` now, and again whenever the binding shows another sheet."""
        self._watchers.append(watcher)
        watcher(self.sheet)

    def show(self, sheet: Sheet[C_co], live: bool = True) -> None:
        """Passes the sheet to every watcher. Without `live`, as for a hidden page, no change is highlighted."""
        self.before = self.sheet if live and self.character.id == sheet.character.id else None
        self.sheet = sheet
        for watcher in self._watchers:
            watcher(sheet)

    def apply(self, label: str, edit: Callable[[C_co], C_co], merge: str = "") -> None:
        # A widget that loses focus late must not edit whoever is open by then.
        if self.editor.current == self.character.id:
            self.editor.apply(label, edit, merge)

    def preview(self, choice: NamedEdit[C_co] | None, is_listed: bool = False) -> None:
        if choice and self.editor.current == self.character.id:
            self.editor.preview(*choice, is_listed)
        else:
            self.editor.preview()

    def previews(self, widget: QWidget, choice: Callable[[], NamedEdit[C_co] | None]) -> None:
        """Makes the sidebar show what the choice would change while the widget is pointed at or has keyboard focus."""
        _HoverFilter(widget, lambda on: self.preview(choice() if on and widget.isEnabled() else None))


class _HoverFilter(QObject):
    def __init__(self, widget: QWidget, pointed: Callable[[bool], None]) -> None:
        super().__init__(widget)
        self._pointed = pointed
        self._is_on = False
        widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        focused = kind == QEvent.Type.FocusIn and isinstance(event, QFocusEvent) and event.reason() in _BY_KEYBOARD
        if focused or kind == QEvent.Type.Enter:
            self._is_on = True
            self._pointed(True)
        elif self._is_on and kind in (QEvent.Type.Leave, QEvent.Type.FocusOut, QEvent.Type.Hide):
            # Only once, since a widget also loses the focus while its window is destroyed, when the editor is gone.
            self._is_on = False
            self._pointed(False)
        return False
