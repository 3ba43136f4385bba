"""A picker's offers, as lines or as tiles."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QRect, QSize, Qt
from PySide6.QtGui import QColor, QFontMetrics, QKeyEvent, QPainter
from PySide6.QtWidgets import QApplication, QLineEdit

from grimsheet.content.catalog import E
from grimsheet_ui.fields.pickers.offers import Offer
from grimsheet_ui.theme.colors import Colors
from grimsheet_ui.theme.fonts import sans, serif
from grimsheet_ui.theme.icons import draw_icon
from grimsheet_ui.widgets.emblem import draw_emblem
from grimsheet_ui.widgets.lists import CENTER, RIGHT, ArrowKeysToList, DrawnList, draw_box, draw_text, draw_two_lines
from grimsheet_ui.widgets.rows_model import Column, RowsModel
from grimsheet_ui.widgets.text import brief

TILE, EMBLEM, SCROLL_BAR = QSize(160, 124), 48, 12
NO_BREAK = "\N{NO-BREAK SPACE}"


class OfferList(DrawnList[Offer[E]]):
    """The list of offers. The arrow keys move through it while the cursor stays in `search`."""

    def __init__(self, search: QLineEdit, tiles: bool) -> None:
        model = RowsModel[Offer[E]]([Column("", _title, tooltip=lambda _: "")], key=_title)
        draw = self._draw_tile if tiles else self._draw_marked_line
        super().__init__("On offer", model, draw, TILE.height() if tiles else 48)
        self.mark: Callable[[Offer[E]], tuple[str, float]] = lambda _: ("", 0)  # its worth, and how much better it is
        self.held: Offer[E] | None = None  # the one that others are compared with
        search.installEventFilter(_ArrowKeysToTiles(self) if tiles else ArrowKeysToList(self))
        self.setBatchSize(250)
        if tiles:
            self.setFlow(self.Flow.LeftToRight)
            self.setWrapping(True)
            self.setGridSize(TILE)

    def fill(self, offers: list[Offer[E]], current: int) -> None:
        # From the top, thousands of rows can be laid out between key presses. A row further down needs them at once.
        self.setLayoutMode(self.LayoutMode.SinglePass if current else self.LayoutMode.Batched)
        self.source.set_rows(offers)
        self.setCurrentIndex(self.source.index(min(current, len(offers) - 1), 0))

    def show_across(self, count: int) -> None:
        self.setFixedWidth(count * TILE.width() + SCROLL_BAR)

    def _draw_worth(self, painter: QPainter, box: QRect, offer: Offer[E], colors: Colors) -> bool:
        """Says whether it has any to draw."""
        text, gain = self.mark(offer)
        draw_text(painter, box, text, sans(bold=True), colors.good if gain > 0 else colors.bad, RIGHT)
        return bool(text)

    def _draw_marked_line(self, painter: QPainter, box: QRect, offer: Offer[E], colors: Colors) -> None:
        is_marked = self._draw_worth(painter, box.adjusted(0, 0, -10, 0), offer, colors)
        _draw_line(painter, box.adjusted(0, 0, -52 if is_marked else 0, 0), offer, colors)

    def _draw_tile(self, painter: QPainter, cell: QRect, offer: Offer[E], colors: Colors) -> None:
        box, is_current = cell.adjusted(3, 2, -3, -2), offer is self.current
        if not is_current:
            draw_box(painter, box, colors.card, colors.accent if offer is self.held else colors.line)
        emblem = QRect(box.center().x() - EMBLEM // 2, box.top() + 8, EMBLEM, EMBLEM)
        draw_emblem(painter, emblem, offer.entry.name, colors)
        name = QRect(box.left() + 4, emblem.bottom() + 3, box.width() - 8, 22)
        fits = QFontMetrics(serif(16)).horizontalAdvance(offer.title) <= name.width()
        ink = colors.muted if offer.why_not else colors.ink
        draw_text(painter, name, offer.title, serif(16 if fits else 13), ink, CENTER)
        painter.setFont(sans(12))
        painter.setPen(QColor(colors.bad if offer.why_not else colors.muted))
        under = QRect(name.left(), name.bottom() + 1, name.width(), 2 * painter.fontMetrics().height() + 4)
        words = _fitted(offer.why_not or offer.facts, painter.fontMetrics(), under)
        painter.drawText(under, Qt.AlignmentFlag.AlignHCenter | Qt.TextFlag.TextWordWrap, words)
        corners = box.adjusted(8, 4, -6, 18 - box.height())
        self._draw_worth(painter, corners.translated(0, 28), offer, colors)
        if offer is self.held:
            draw_text(painter, corners, "Pinned", sans(11, bold=True), colors.accent)
        if offer.entry.is_starter:
            draw_text(painter, corners, "Starter", sans(11), colors.muted, RIGHT)


class _ArrowKeysToTiles(ArrowKeysToList):
    """Also passes on Left and Right, unless the search field has a use for them."""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and isinstance(watched, QLineEdit):
            at_end = watched.cursorPosition() == len(watched.text()) and not watched.hasSelectedText()
            if (event.key() == Qt.Key.Key_Right and at_end) or (event.key() == Qt.Key.Key_Left and not watched.text()):
                return QApplication.sendEvent(self._view, event)
        return super().eventFilter(watched, event)


def _fitted(text: str, metrics: QFontMetrics, box: QRect) -> str:
    """Drops words from the end until the text fits the box. A fact that fits a line, as "Will 9", is never split."""
    words = []
    for fact in brief(text, 120).replace(" · ", " ·\n").splitlines():
        is_short = metrics.horizontalAdvance(fact) <= box.width()
        words += [fact.replace(" ", NO_BREAK)] if is_short else fact.split()
    shown = " ".join(words)
    while words and metrics.boundingRect(box, Qt.TextFlag.TextWordWrap, shown).height() > box.height():
        words.pop()
        shown = " ".join(words).rstrip(f" ·,{NO_BREAK}") + "…"
    return shown


def _title(offer: Offer[E]) -> str:
    return offer.title


def _draw_line(painter: QPainter, box: QRect, offer: Offer[E], colors: Colors) -> None:
    tones = (colors.muted, colors.bad) if offer.why_not else (colors.ink, colors.muted)
    box = box.adjusted(12, 0, -8, 0)
    if offer.entry.is_starter:
        draw_text(painter, box, "Starter", sans(11), colors.muted, RIGHT)
        draw_icon(painter, "starter", QRect(box.right() - 52, box.center().y() - 5, 12, 12), colors.muted)
        box.adjust(0, 0, -60, 0)
    draw_two_lines(painter, box, offer.title, offer.why_not or offer.facts or offer.entry.text, tones)
