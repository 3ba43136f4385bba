"""Numbers on a page. Each is a button that explains itself, and lights up when it changes."""

from typing import Self

from PySide6.QtCore import QRect, QSize, Qt, QTimer
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy

from grimsheet.core.sheets.sheet import Sheet
from grimsheet_ui.fields.explain import explain
from grimsheet_ui.state.binding import CharacterBinding
from grimsheet_ui.theme.colors import colors_of
from grimsheet_ui.theme.fonts import sans, serif
from grimsheet_ui.widgets.lists import CENTER, draw_box, draw_text

HIGHLIGHT_MS = 1200


class StatButton(QAbstractButton):
    """A button that shows a stat's name over its value, in numerals of `size` px.

    With a `prefix`, it is one short line, such as "Perfect 3". It hides while the character has no such stat.
    """

    def __init__(self, binding: CharacterBinding, key: str, size: int = 28, prefix: str = "") -> None:
        super().__init__()
        self._binding, self.key, self._size, self._prefix = binding, key, size, prefix
        self._caption = ""
        self.highlight = QTimer(self, singleShot=True, interval=HIGHLIGHT_MS)
        self.highlight.timeout.connect(self.update)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(24 if prefix else size + 32)
        self.setMinimumWidth(40 if prefix else 72)
        self.clicked.connect(lambda: explain(binding.editor, key, self))
        binding.watch(self._show)

    def _show(self, sheet: Sheet) -> None:
        stat = sheet.stats.get(self.key)
        if self._binding.before is None and self.highlight.isActive():
            self.highlight.stop()
            self.update()
        if stat is None or self.parentWidget():  # showing a widget that has no parent yet would make it a window
            self.setVisible(stat is not None)
        if stat is None or (stat.text, stat.label) == (self.text(), self._caption):
            return
        if self._binding.before:
            self.highlight.start()
        self._caption = stat.label
        self.setText(stat.text)
        self.updateGeometry()
        self.setAccessibleName(stat.label)
        self.setAccessibleDescription(f"{stat.text}. Shows how it is worked out.")
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(QFontMetrics(sans()).horizontalAdvance(f"{self._prefix} {self.text()}") + 6, self.height())

    def snug(self) -> Self:
        """Makes it as wide as its words, so that it reads on from its neighbour."""
        self.setMinimumWidth(0)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        return self

    def paintEvent(self, event: QPaintEvent) -> None:
        colors, box, lit = colors_of(self), self.rect(), self.highlight.isActive()
        with QPainter(self) as painter:
            if lit or self.underMouse() or self.hasFocus():
                draw_box(painter, box, colors.soft, colors.accent if self.hasFocus() else None)
            ink = colors.accent if lit else colors.ink
            if self._prefix:
                draw_text(painter, box, f"{self._prefix} {self.text()}", sans(), ink, CENTER)
                return
            draw_text(
                painter, QRect(0, 4, box.width(), 18), self._caption.upper(), sans(11, True), colors.muted, CENTER
            )
            fits = QFontMetrics(serif(self._size)).horizontalAdvance(self.text()) <= box.width()
            draw_text(painter, box.adjusted(0, 20, 0, 0), self.text(), serif(self._size if fits else 16), ink, CENTER)
