"""A choice among a few, as cards that preview their effect."""

from collections.abc import Callable
from typing import Generic

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy

from grimsheet.core.sheet import C, Sheet
from grimsheet_ui.state.binding import CharacterBinding, NamedEdit
from grimsheet_ui.theme.colors import colors_of
from grimsheet_ui.theme.fonts import sans, serif
from grimsheet_ui.theme.icons import draw_icon
from grimsheet_ui.widgets.lists import draw_box, draw_text

_PAD, _TITLE = 12, 32


class ChoiceCard(QAbstractButton, Generic[C]):
    """A title over a few lines. The chosen one has a tick as well as the accent."""

    def __init__(
        self,
        binding: CharacterBinding[C],
        title: str,
        about: Callable[[Sheet[C]], str],
        chosen: Callable[[C], bool],
        choice: NamedEdit[C],
    ) -> None:
        super().__init__()
        self._title = title
        self.setAccessibleName(title)
        self.setCheckable(True)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        policy = QSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

        def show(sheet: Sheet[C]) -> None:
            self.setChecked(chosen(sheet.character))
            if (text := about(sheet)) != self.accessibleDescription():
                self.setAccessibleDescription(text)
                self.updateGeometry()
                self.update()

        self.clicked.connect(lambda: binding.apply(*choice))
        binding.previews(self, lambda: None if self.isChecked() else choice)
        binding.watch(show)

    def nextCheckState(self) -> None:
        """The character decides which card is ticked, not the click."""

    def heightForWidth(self, width: int) -> int:
        room = QRect(0, 0, width - 2 * _PAD, 1000)
        text = QFontMetrics(sans(12)).boundingRect(room, Qt.TextFlag.TextWordWrap, self.accessibleDescription())
        return _TITLE + text.height() + _PAD - 2

    def sizeHint(self) -> QSize:
        return QSize(120, self.heightForWidth(120))

    def paintEvent(self, event: QPaintEvent) -> None:
        colors, box, chosen = colors_of(self), self.rect(), self.isChecked()
        if self.hasFocus():
            edge = colors.ink
        elif chosen or self.underMouse():
            edge = colors.accent
        else:
            edge = colors.line
        with QPainter(self) as painter:
            draw_box(painter, box, colors.soft if chosen else colors.card, edge)
            title = QRect(_PAD, 6, box.width() - _PAD - (26 if chosen else 4), _TITLE - 6)
            draw_text(painter, title, self._title, serif(16), colors.accent if chosen else colors.ink)
            if chosen:
                draw_icon(painter, "done", QRect(box.right() - 24, 11, 16, 16), colors.accent)
            painter.setFont(sans(12))
            painter.setPen(QColor(colors.muted))
            painter.drawText(
                box.adjusted(_PAD, _TITLE, -_PAD, 0), Qt.TextFlag.TextWordWrap, self.accessibleDescription()
            )
