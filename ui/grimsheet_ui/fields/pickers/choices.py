"""A choice among a few, as cards that preview their effect."""

from collections.abc import Callable, Sequence
from typing import Generic

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QGridLayout, QSizePolicy, QWidget

from grimsheet.core.sheets.sheet import C, Sheet
from grimsheet.frozen import frozen
from grimsheet_ui.state.binding import CharacterBinding, NamedEdit
from grimsheet_ui.theme.colors import colors_of
from grimsheet_ui.theme.fonts import sans, serif
from grimsheet_ui.theme.icons import draw_icon
from grimsheet_ui.widgets.emblem import draw_emblem
from grimsheet_ui.widgets.layout import GRID
from grimsheet_ui.widgets.lists import draw_box, draw_text

_PAD, _TITLE, _EMBLEM = 12, 32, 44


class ChoiceCard(QAbstractButton, Generic[C]):
    """A card with a title over a few lines. When chosen, it has a tick as well as the accent.

    The card of a big choice has an emblem, and a click takes nothing: it passes the title to `opens`.
    """

    def __init__(
        self,
        binding: CharacterBinding[C],
        title: str,
        about: Callable[[Sheet[C]], str],
        chosen: Callable[[C], bool],
        choice: NamedEdit[C],
        opens: Callable[[str], None] | None = None,
    ) -> None:
        super().__init__()
        self._left = _PAD + (_EMBLEM + GRID if opens else 0)  # where the words begin
        self._about, self._chosen = about, chosen
        self.offer(title, choice)
        self.setCheckable(True)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        policy = QSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        self.clicked.connect(lambda: opens(self._title) if opens else binding.apply(*self._choice))
        binding.previews(self, lambda: None if self.isChecked() else self._choice)
        binding.watch(self.follow)

    def follow(self, sheet: Sheet[C]) -> None:
        self.setChecked(self._chosen(sheet.character))
        if (text := self._about(sheet)) != self.accessibleDescription():
            self.setAccessibleDescription(text)
            self.updateGeometry()
            self.update()

    def offer(self, title: str, choice: NamedEdit[C]) -> None:
        self._title, self._choice = title, choice
        self.setAccessibleName(title)
        self.update()

    def nextCheckState(self) -> None:
        """Does nothing, since the character decides which card is ticked, not the click."""

    def heightForWidth(self, width: int) -> int:
        room = QRect(0, 0, width - self._left - _PAD, 1000)
        text = QFontMetrics(sans(12)).boundingRect(room, Qt.TextFlag.TextWordWrap, self.accessibleDescription())
        return max(_TITLE + text.height() + _PAD - 2, self._left)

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
            if self._left > _PAD:
                draw_emblem(painter, QRect(_PAD, 10, _EMBLEM, _EMBLEM), self._title, colors)
            title = QRect(self._left, 6, box.width() - self._left - (26 if chosen else 4), _TITLE - 6)
            draw_text(painter, title, self._title, serif(16), colors.accent if chosen else colors.ink)
            if chosen:
                draw_icon(painter, "done", QRect(box.right() - 24, 11, 16, 16), colors.accent)
            painter.setFont(sans(12))
            painter.setPen(QColor(colors.muted))
            painter.drawText(
                box.adjusted(self._left, _TITLE, -_PAD, 0), Qt.TextFlag.TextWordWrap, self.accessibleDescription()
            )


@frozen
class Option(Generic[C]):
    title: str
    about: str
    chosen: bool
    choice: NamedEdit[C]


class ChoiceGrid(QWidget, Generic[C]):
    """A grid of cards for options that come and go, such as a pack's."""

    def __init__(
        self,
        binding: CharacterBinding[C],
        options: Callable[[Sheet[C]], Sequence[Option[C]]],
        across: int,
        opens: Callable[[str], None] | None = None,
    ) -> None:
        super().__init__()
        self._binding, self._across, self._opens = binding, across, opens
        self._shown: dict[int, Option[C]] = {}  # a hidden card keeps its last option
        self.cards: list[ChoiceCard[C]] = []
        self._grid = QGridLayout(self)
        self._grid.setSpacing(GRID)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._add(Option("", "", False, ("", lambda character: character)))  # keeps the cards' place in the Tab order
        binding.watch(lambda sheet: self._show(options(sheet)))

    def _show(self, options: Sequence[Option[C]]) -> None:
        for option in options[len(self.cards) :]:
            self._add(option)
        for at, card in enumerate(self.cards):
            card.setVisible(at < len(options))
            if at < len(options):
                self._shown[at] = options[at]
                card.offer(options[at].title, options[at].choice)
                card.follow(self._binding.sheet)

    def _add(self, option: Option[C]) -> None:
        at, shown = len(self.cards), self._shown
        shown[at] = option
        card = ChoiceCard(
            self._binding, "", lambda _: shown[at].about, lambda _: shown[at].chosen, option.choice, self._opens
        )
        self._grid.addWidget(card, *divmod(at, self._across))
        if self.cards:
            QWidget.setTabOrder(self.cards[-1], card)
        self.cards.append(card)
