"""The left panel: the library's characters, with search."""

from PySide6.QtCore import QItemSelectionModel, QRect, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QFrame

from grimsheet.core.character import UNNAMED
from grimsheet.core.words import searchable
from grimsheet.library.listing import Listing
from grimsheet_ui.editor import Editor
from grimsheet_ui.games import PAGES
from grimsheet_ui.models.rows import Column, RowsModel
from grimsheet_ui.theme.colors import Colors, is_dark, palette
from grimsheet_ui.theme.icons import draw_icon
from grimsheet_ui.widgets.controls import button, search_field
from grimsheet_ui.widgets.layout import column
from grimsheet_ui.widgets.lists import DrawnList, draw_two_lines
from grimsheet_ui.widgets.text import label


class Roster(QFrame):
    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor = editor
        self._sorted: list[Listing] = []
        self._following = False
        self._shown: str | None = None
        self.setProperty("role", "panel")
        self.setFixedWidth(224)
        self.search = search_field("Search characters")
        model = RowsModel([Column[Listing]("", lambda one: one.name or UNNAMED)], key=lambda one: one.id)
        self.list = DrawnList("Characters", model, self._draw, 48)
        self.list.setSelectionMode(DrawnList.SelectionMode.ExtendedSelection)
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.nobody = label(role="muted", wrap=True)
        self.nobody.setMargin(8)
        self.new = button("New", picture="plus")
        self.setLayout(column(self.search, self.nobody, (self.list, 1), self.new, margin=8))

        self.search.textChanged.connect(self._filter)
        self.search.returnPressed.connect(lambda: self.list.choose(model.index(0, 0)))
        self.list.chosen.connect(lambda row: editor.open(self.list.rows[row].id))
        self.list.selectionModel().selectionChanged.connect(self._selected)
        editor.listed.connect(self._sort)
        editor.changed.connect(self._follow)
        self._sort()

    @property
    def selected(self) -> list[str]:
        """The ids that commands act on: those selected, or else the open character."""
        rows = sorted(index.row() for index in self.list.selectedIndexes())
        current = self._editor.current
        return [self.list.rows[row].id for row in rows] or ([current] if current else [])

    def _sort(self) -> None:
        self._sorted = sorted(self._editor.listings.values(), key=lambda one: (one.search, one.id))
        self._filter()

    def _filter(self) -> None:
        found = self._sorted
        for word in searchable(self.search.text()).split():
            found = [one for one in found if word in one.search]
        self._following = True
        self.list.source.set_rows(found)
        self._following = False
        self.nobody.setText("Nobody matches." if self._sorted else "Your characters will be listed here.")
        self.nobody.setVisible(not found)
        self._select_current()

    def _follow(self) -> None:
        if self._shown != self._editor.current:
            self._shown, sheet = self._editor.current, self._editor.sheet
            self.list.setProperty("accent", PAGES[sheet.game.key].accent if sheet else None)
            self._select_current()

    def _select_current(self) -> None:
        current, selection = self._editor.current, self.list.selectionModel()
        if any(self.list.rows[index.row()].id == current for index in selection.selectedIndexes()):
            return
        row = next((row for row, one in enumerate(self.list.rows) if one.id == current), -1)
        self._following = True
        selection.setCurrentIndex(self.list.source.index(row, 0), QItemSelectionModel.SelectionFlag.ClearAndSelect)
        self._following = False

    def _selected(self) -> None:
        ids = [] if self._following else self.selected
        if ids and self._editor.current not in ids:
            self._editor.open(ids[0])

    def _draw(self, painter: QPainter, box: QRect, listing: Listing, colors: Colors) -> None:
        emblem, text = QRect(box.left() + 6, box.center().y() - 13, 28, 28), box.adjusted(42, 0, -4, 0)
        if listing.id in self._editor.damaged or listing.game not in PAGES:
            draw_icon(painter, "warning", emblem, colors.bad)
            draw_two_lines(painter, text, listing.name or UNNAMED, "Damaged: see History", (colors.ink, colors.bad))
            return
        draw_icon(painter, listing.game, emblem, palette(is_dark(), PAGES[listing.game].accent).accent)
        about = " · ".join(filter(None, (f"Level {listing.level}", listing.summary)))
        draw_two_lines(painter, text, listing.name or UNNAMED, about, (colors.ink, colors.muted))
