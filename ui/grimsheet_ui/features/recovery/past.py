"""The frame that History, Trash and Backups share: a list of things from the past, with buttons under it."""

from collections.abc import Callable, Iterable
from typing import Generic

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from grimsheet.text.errors import GrimsheetError
from grimsheet_ui.state.editor import Editor
from grimsheet_ui.widgets.controls import button
from grimsheet_ui.widgets.layout import Part, column, row
from grimsheet_ui.widgets.lists import DrawnList, draw_two_lines
from grimsheet_ui.widgets.rows_model import Column, Row, RowsModel
from grimsheet_ui.widgets.text import brief, label


class PastDialog(QDialog, Generic[Row]):
    def __init__(
        self, editor: Editor, title: str, lines: Callable[[Row], tuple[str, str]], parent: QWidget, close: str = "Close"
    ) -> None:
        super().__init__(parent)
        self.editor, self._close = editor, close
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.list = DrawnList[Row](
            title,
            RowsModel([Column("", lambda one: ", ".join(lines(one)), tooltip=lambda _: "")], key=lambda one: one),
            lambda painter, box, one, c: draw_two_lines(
                painter, box.adjusted(12, 0, -8, 0), *lines(one), (c.ink, c.muted)
            ),
            48,
        )
        self.message = label(role="bad", wrap=True)
        self.message.hide()
        editor.flushing.emit()

    def arrange(self, heading: str, about: str, body: Part, *buttons: Part) -> None:
        top = column(label(brief(heading, 80), "heading", wrap=True), label(about, "muted", wrap=True), gap=2)
        bottom = row(*buttons[:-1], button(self._close, self.reject), buttons[-1])
        self.setLayout(column(top, body, self.message, bottom, gap=12, margin=16))
        self.list.setFocus()

    def fill(self, rows: Callable[[], Iterable[Row]]) -> None:
        self.attempt(lambda: self.list.source.set_rows(rows()))
        self.list.setCurrentIndex(self.list.source.index(0, 0))

    def attempt(self, command: Callable[[], object]) -> bool:
        try:
            command()
        except GrimsheetError as error:
            self.message.setText(str(error))
            self.message.show()
            return False
        return True
