"""A table that scrolls, for more rows than a page could hold."""

from collections.abc import Callable, Sequence
from typing import Any, Generic

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFontMetrics, QKeyEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from grimsheet.core.stat import StatInfo
from grimsheet.text.words import number, signed
from grimsheet_ui.theme.fonts import sans
from grimsheet_ui.widgets.rows_model import Column, Row, RowsModel
from grimsheet_ui.widgets.table import ROW_HEIGHT

MIDDLE = Qt.AlignmentFlag.AlignHCenter


class Grid(QTableView, Generic[Row]):
    chosen = Signal(int)  # by Enter or a double click

    def __init__(self, name: str, columns: Sequence[Column[Row]] = ()) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setWordWrap(False)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(ROW_HEIGHT - 2)
        self.verticalHeader().setDefaultSectionSize(ROW_HEIGHT - 2)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setSectionsClickable(False)
        self.source = RowsModel(columns, self)
        self._shown: list[tuple[str, int]] | None = None
        self.set_columns(columns)
        self.doubleClicked.connect(lambda index: self._choose(index.row(), index.column()))

    @property
    def rows(self) -> list[Row]:
        return self.source.rows

    @property
    def current(self) -> Row | None:
        return self.rows[self.currentIndex().row()] if self.currentIndex().isValid() else None

    def set_columns(self, columns: Sequence[Column[Row]]) -> None:
        """The same model and selection model stay, so that what is connected to them does too."""
        shown = [(column.heading, column.width) for column in columns]
        if shown == self._shown:
            self.source.columns = columns
            return
        self._shown = shown
        self.source.beginResetModel()
        self.source.columns, self.source.rows = columns, []
        self.source.endResetModel()
        self.setModel(self.source)
        header = self.horizontalHeader()
        for position, column in enumerate(columns):
            mode = QHeaderView.ResizeMode.Fixed if column.width else QHeaderView.ResizeMode.Stretch
            header.setSectionResizeMode(position, mode)
            header.resizeSection(position, column.width)

    def _choose(self, row: int, column: int) -> None:
        if row >= 0 and not self.source.columns[column].edit:
            self.chosen.emit(row)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        index, editing = self.currentIndex(), self.state() == QTableView.State.EditingState
        if (
            event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
            or event.modifiers() & Qt.KeyboardModifier.ControlModifier
        ):
            super().keyPressEvent(event)
        elif not editing and index.flags() & Qt.ItemFlag.ItemIsEditable:
            self.edit(index)
        elif not editing:
            self._choose(index.row(), index.column())


def stat_column(info: StatInfo, value: Callable[[Any], int | None], short: bool = False) -> Column[Any]:
    """`short` heads it with three letters, as attributes usually are."""
    heading = info.label[:3].upper() if short else info.label

    def text(row: Any) -> str:
        known = value(row)
        return "" if known is None else signed(known) if info.bonus else number(known)

    width = max(QFontMetrics(sans(12)).horizontalAdvance(heading) + 18, 44)
    return Column(heading, text, width, tooltip=lambda _: info.label, align=MIDDLE, bold=not short)
