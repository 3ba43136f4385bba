"""The frame that the dialogs for content and house rules share."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QDialog, QPushButton, QWidget

from grimsheet.games import GAMES
from grimsheet.text.errors import GrimsheetError
from grimsheet_ui.state.editor import Editor
from grimsheet_ui.widgets.controls import ComboBox, button
from grimsheet_ui.widgets.layout import Part, column, order_tabs, row
from grimsheet_ui.widgets.text import brief, label

LAST_GAME = "homebrew game"


class Workroom(QDialog):
    def __init__(self, editor: Editor, title: str, parent: QWidget) -> None:
        super().__init__(parent)
        self.editor = editor
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.message = label(role="muted", wrap=True)
        self.message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        if editor.sheet and not isinstance(parent, Workroom):
            self.setProperty("accent", editor.sheet.game.key)
        editor.flushing.emit()

    def arrange(self, about: str, body: Part, *buttons: Part, tools: tuple[Part, ...] = ()) -> None:
        words = column(label(brief(self.windowTitle(), 80), "heading"), label(about, "muted", wrap=True), gap=2)
        self.setLayout(column(row((words, 1), *tools), body, row((self.message, 1), *buttons), gap=12, margin=16))
        order_tabs(self)

    def fit(self, width: int, height: int) -> None:
        room = self.screen().availableSize()
        self.resize(min(width, room.width() - 32), min(height, room.height() - 72))

    def say(self, text: str, bad: bool = False) -> None:
        self.message.setText(text[:1500])
        self.message.setProperty("role", "bad" if bad else "muted")
        self.message.style().polish(self.message)

    def attempt(self, command: Callable[[], object]) -> bool:
        """If a file or the library refuses, the message shows beside the buttons."""
        self.say("")
        try:
            command()
        except GrimsheetError as error:
            self.say(str(error), bad=True)
            return False
        return True

    def share_undo(self) -> None:
        """The window's Undo and Redo keys work here too, and what they did shows beside the buttons."""
        QShortcut(QKeySequence.StandardKey.Undo, self, lambda: self.attempt(self.editor.undo))
        QShortcut(QKeySequence.StandardKey.Redo, self, lambda: self.attempt(self.editor.redo))
        self.editor.status_message.connect(self.say)

    def command(self, text: str, run: Callable[[], object], picture: str = "", role: str = "") -> QPushButton:
        return button(text, partial(self.attempt, run), picture, role)

    def game_box(self, game: str = "") -> ComboBox:
        """It starts on the open character's game, or the one last worked on, and gives the dialog its accent."""
        box = ComboBox("Game", {key: one.title for key, one in GAMES.items()})
        box.setMinimumWidth(232)
        sheet, last = self.editor.sheet, self.editor.library.setting(LAST_GAME)
        box.choose(game or (sheet.game.key if sheet else last if last in list(GAMES) else next(iter(GAMES))))
        box.currentIndexChanged.connect(lambda: self._turn_to(box.value))
        self.setProperty("accent", box.value)
        return box

    def _turn_to(self, game: str) -> None:
        self.editor.saver.remember(LAST_GAME, game)
        self.setProperty("accent", game)
        for widget in self.findChildren(QWidget):
            widget.style().unpolish(widget)
            widget.style().polish(widget)
