"""Scrolling lists whose rows are drawn by a function: the roster, the sidebar, To do and the pickers."""

from collections.abc import Callable, Iterable
from typing import Generic

from PySide6.QtCore import QEvent, QModelIndex, QObject, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontMetrics, QKeyEvent, QPainter, QPen, QResizeEvent
from PySide6.QtWidgets import QApplication, QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from grimsheet_ui.theme.colors import Colors, colors_of
from grimsheet_ui.theme.fonts import sans
from grimsheet_ui.widgets.rows_model import Column, Index, Row, RowsModel
from grimsheet_ui.widgets.text import brief

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTER = Qt.AlignmentFlag.AlignCenter

Draw = Callable[[QPainter, QRect, Row, Colors], None]


def draw_text(
    painter: QPainter, box: QRect, text: str, font: QFont, color: str, align: Qt.AlignmentFlag = LEFT
) -> None:
    """Draws one line, with an ellipsis if it does not fit."""
    painter.setFont(font)
    painter.setPen(QColor(color))
    painter.drawText(
        box, align, QFontMetrics(font).elidedText(brief(text, 200), Qt.TextElideMode.ElideRight, box.width())
    )


def draw_box(painter: QPainter, box: QRect, fill: str | None, edge: str | None = None, dashed: bool = False) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    if edge is None:
        painter.setPen(Qt.PenStyle.NoPen)
    else:
        painter.setPen(QPen(QColor(edge), 1, Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine))
    painter.setBrush(QColor(fill) if fill else Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(QRectF(box).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)


def draw_two_lines(painter: QPainter, box: QRect, first: str, second: str, colors: tuple[str, str]) -> None:
    middle = box.height() // 2
    draw_text(painter, box.adjusted(0, 5, 0, -middle + 2) if second else box, first, sans(), colors[0])
    draw_text(painter, box.adjusted(0, middle, 0, -4), second, sans(12), colors[1])


class _RowDelegate(QStyledItemDelegate):
    def __init__(self, view: "DrawnList[Row]", draw: Draw[Row], height: Callable[[Row, int], int]) -> None:
        super().__init__(view)
        self._view, self._draw, self._height = view, draw, height

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        width = self._view.gridSize().width() if self._view.isWrapping() else self._view.viewport().width()
        return QSize(width, self._height(self._view.source.rows[index.row()], width))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        colors, state, box = colors_of(self._view), option.state, option.rect.adjusted(0, 1, 0, -1)
        painter.save()
        if state & QStyle.StateFlag.State_Selected:
            draw_box(painter, box, colors.soft, colors.edge)
        elif state & QStyle.StateFlag.State_MouseOver:
            draw_box(painter, box, colors.card)
        self._draw(painter, box, self._view.source.rows[index.row()], colors)
        if state & QStyle.StateFlag.State_HasFocus:
            draw_box(painter, box, None, colors.accent)
        painter.restore()


class DrawnList(QListView, Generic[Row]):
    """A list whose rows `draw` paints. Screen readers say the model's first column, and typing searches it."""

    chosen = Signal(int)  # by Enter or Space; connect `clicked` or `doubleClicked` to `choose` for the mouse

    def __init__(
        self, name: str, source: RowsModel[Row], draw: Draw[Row], height: int | Callable[[Row, int], int]
    ) -> None:
        super().__init__()
        self.setViewport(QWidget())  # to wrap Qt's own, PySide would first load every widget class
        self.source = source
        source.setParent(self)
        self.setAccessibleName(name)
        self.setModel(source)
        self.setItemDelegate(
            _RowDelegate(self, draw, (lambda _row, _width: height) if isinstance(height, int) else height)
        )
        self.setUniformItemSizes(isinstance(height, int))
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setMouseTracking(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)

    @property
    def rows(self) -> list[Row]:
        return self.source.rows

    @property
    def current(self) -> Row | None:
        index = self.currentIndex()
        return self.rows[index.row()] if index.isValid() else None

    def choose(self, index: QModelIndex) -> None:
        if index.isValid():
            self.chosen.emit(index.row())

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Keeps the current row in view when what stands below the list takes more room."""
        super().resizeEvent(event)
        if event.size().height() <= self.visualRect(self.currentIndex()).bottom() <= event.oldSize().height():
            self.scrollTo(self.currentIndex())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (
            event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space)
            and not event.modifiers() & Qt.KeyboardModifier.ControlModifier
        ):
            self.choose(self.currentIndex())
        else:
            super().keyPressEvent(event)


class TwoLineList(DrawnList[Row]):
    """A list in which each row has a name, and a muted line under it."""

    def __init__(self, name: str, lines: Callable[[Row], tuple[str, str]]) -> None:
        def draw(painter: QPainter, box: QRect, row: Row, colors: Colors) -> None:
            draw_two_lines(painter, box.adjusted(12, 0, -8, 0), *lines(row), (colors.ink, colors.muted))

        spoken = Column[Row]("", lambda row: ", ".join(lines(row)), tooltip=lambda _: "")
        super().__init__(name, RowsModel([spoken], key=lambda row: row), draw, 48)

    def fill(self, rows: Iterable[Row]) -> None:
        """Shows these rows, and makes the first one current."""
        self.source.set_rows(rows)
        self.setCurrentIndex(self.source.index(0, 0))


class ArrowKeysToList(QObject):
    """An event filter that lets the arrow keys move through a list while the cursor stays in a search field."""

    def __init__(self, view: QWidget) -> None:
        super().__init__(view)
        self._view = view

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        keys = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key() in keys:
            return QApplication.sendEvent(self._view, event)
        return False
