"""Applies the chosen theme, and follows the system's light or dark mode if that is the choice."""

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QGuiApplication

from grimsheet_ui.theme.style import apply_theme


class ThemeChoice(QObject):
    chosen = Signal(str)

    def __init__(self, name: str) -> None:
        super().__init__()
        self.name = name
        self._apply()
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply)

    def choose(self, name: str) -> None:
        self.name = name
        self.chosen.emit(name)
        self._apply()

    def _apply(self) -> None:
        apply_theme(self.name)
