"""A searchable list of the roster, to choose from."""

from collections.abc import Collection
from operator import attrgetter

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from grimsheet.core.model.character import UNNAMED
from grimsheet.core.sheets.sheet import Game
from grimsheet.library.listing import Listing, level_text, matching
from grimsheet.text.words import capitalized, dotted
from grimsheet_ui.state.editor import Editor
from grimsheet_ui.widgets.controls import search_field
from grimsheet_ui.widgets.layout import column, row
from grimsheet_ui.widgets.rows_model import Column
from grimsheet_ui.widgets.selection import selected_rows
from grimsheet_ui.widgets.table import TableView
from grimsheet_ui.widgets.text import label


class RosterChoice(QWidget):
    """The library's characters of one game, with those of the campaign in view first."""

    changed = Signal()

    def __init__(self, editor: Editor, game: Game, without: Collection[str], several: bool = True) -> None:
        super().__init__()
        in_view = {listing.id for listing in editor.in_view.listings}
        offered = (
            listing
            for listing in editor.records.listings.values()
            if listing.game == game.key and listing.id not in without
        )
        self._offered = sorted(sorted(offered, key=attrgetter("order")), key=lambda listing: listing.id not in in_view)
        self.search = search_field("Search the roster")
        columns: list[Column[Listing]] = [
            Column("Name", lambda listing: listing.name or UNNAMED, bold=True),
            Column(
                "What",
                lambda listing: dotted(capitalized(level_text(listing.level)), listing.summary),
                tone=lambda _: "muted",
            ),
        ]
        if any(listing.group for listing in self._offered):
            columns.append(Column("Group", lambda listing: listing.group, 128, tone=lambda _: "muted"))
        empty = f"The roster has nobody else of {game.title}."
        self.table = TableView[Listing]("Characters to add", columns, empty, scrolls=True)
        top = row((self.search, 1))
        if several:
            self.table.setSelectionMode(TableView.SelectionMode.ExtendedSelection)
            top.addWidget(label("Ctrl or Shift selects several.", "muted"))
        self.setLayout(column(top, (self.table, 1)))
        self.search.textChanged.connect(self._filter)
        self.table.selectionModel().selectionChanged.connect(self.changed)
        self._filter()

    @property
    def ids(self) -> list[str]:
        return [self.table.rows[at].id for at in selected_rows(self.table)]

    def _filter(self) -> None:
        self.table.set_rows(matching(self._offered, self.search.text()))
        if not self.ids:
            self.table.selectRow(0)
        self.changed.emit()
