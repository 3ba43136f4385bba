"""The frame that the GM's dialogs share: a heading, a body, a line for errors, and the buttons."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from grimsheet.text.errors import GrimsheetError
from grimsheet_ui.widgets.controls import button
from grimsheet_ui.widgets.layout import GRID, Part, column, order_tabs, row
from grimsheet_ui.widgets.text import brief, label


class Prompt(QDialog):
    """A subclass calls `arrange`, and does its work in `carry_out`."""

    def __init__(self, title: str, verb: str, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(brief(title, 60))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.heading = label(brief(title, 60), "heading")
        self.error = label(role="bad", wrap=True)
        self.cancel = button("Cancel", self.reject)
        self.ok = button(verb, self.accept, role="primary")
        self.ok.setDefault(True)

    def arrange(self, size: tuple[int, int], *body: Part, buttons: tuple[Part, ...] = ()) -> None:
        """It takes `size`, or what the window has room for."""
        foot = row((self.error, 1), self.cancel, *buttons, self.ok)
        self.setLayout(column(self.heading, *body, foot, gap=12, margin=2 * GRID))
        order_tabs(self)
        parent = self.parentWidget()
        room = (parent.window() if parent else self).size()
        self.resize(min(size[0], room.width() - 4 * GRID), min(size[1], room.height() - 4 * GRID))

    def carry_out(self) -> None:
        """Raises GrimsheetError to keep the dialog open."""

    def attempt(self, work: Callable[[], object]) -> bool:
        self.error.clear()
        try:
            work()
        except GrimsheetError as error:
            self.error.setText(brief(str(error), 300))
        return not self.error.text()

    def accept(self) -> None:
        if self.ok.isEnabled() and self.attempt(self.carry_out):
            super().accept()
