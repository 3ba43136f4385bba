"""The base of dialogs that lead to an edit. They stand clear of the rail, which previews that edit."""

from typing import Generic

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QDialog, QWidget

from grimsheet.core.sheet import C
from grimsheet_ui.state.binding import CharacterBinding

SIDEBAR_WIDTH = 256


class EditDialog(QDialog, Generic[C]):
    def __init__(self, binding: CharacterBinding[C], title: str, parent: QWidget) -> None:
        super().__init__(parent)
        self.binding = binding
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.finished.connect(lambda: binding.preview(None))

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        window: QWidget = self
        while parent := window.parentWidget():
            window = parent
        x, y = (window.width() - SIDEBAR_WIDTH - self.width()) * 2 // 3, (window.height() - self.height()) // 3
        self.move(window.mapToGlobal(QPoint(max(x, 0), max(y, 0))))
