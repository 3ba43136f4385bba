"""The top-level window. It imports nothing heavy, so that it can paint while the rest still loads."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtGui import QCloseEvent, QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QMainWindow

from grimsheet_ui.theme.colors import palette, system_is_dark

SIZE = QSize(1366, 820)


class Frame(QMainWindow):
    painted = Signal()
    activated = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.may_close: Callable[[], bool] = lambda: True
        self.setWindowTitle("Grimsheet")
        room = self.screen().availableSize()
        self.resize(SIZE.boundedTo(room))
        if room.width() < SIZE.width() + 32 or room.height() < SIZE.height() + 64:  # with its title bar and borders
            self.setWindowState(Qt.WindowState.WindowMaximized)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.centralWidget() is None:
            with QPainter(self) as painter:
                painter.fillRect(self.rect(), QColor(palette(system_is_dark()).window))
            self.painted.emit()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self.activated.emit()
        super().changeEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self.may_close())
