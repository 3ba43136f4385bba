"""The panel that lists how two versions of a character differ."""

from collections.abc import Sequence

from PySide6.QtWidgets import QFrame

from grimsheet_ui.widgets.layout import STRETCH, Part, Scroll, column, panel
from grimsheet_ui.widgets.rows_model import Column
from grimsheet_ui.widgets.table import TableView
from grimsheet_ui.widgets.text import brief

MOST_LINES = 200


class DifferencesPanel(QFrame):
    def __init__(self, above: Part) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._table = TableView[str]("Differences", [Column("", brief)], empty="No difference.", wrap=True)
        self.setLayout(column(above, (Scroll(panel(column(self._table, STRETCH))), 1), margin=12))

    def show_lines(self, lines: Sequence[str]) -> None:
        more = [f"and {len(lines) - MOST_LINES} more"] if len(lines) > MOST_LINES else []
        self._table.set_rows([*lines[:MOST_LINES], *more])
