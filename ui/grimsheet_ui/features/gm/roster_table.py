"""The characters in view as a sortable table. Its rows come from listings, never from records."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from typing import Any

from PySide6.QtCore import QItemSelectionModel, Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QPushButton, QWidget

from grimsheet.core.model.character import UNNAMED
from grimsheet.core.sheets.sheet import Game
from grimsheet.core.stats.stat import StatInfo
from grimsheet.games import GAMES
from grimsheet.library.listing import NO_LEVEL, Listing, matching, natural
from grimsheet.text.words import counted
from grimsheet_ui.features.gm.stat_column import MIDDLE, stat_column
from grimsheet_ui.state.editor import Editor
from grimsheet_ui.widgets.controls import ComboBox, button, search_field
from grimsheet_ui.widgets.layout import column, order_tabs, panel, row
from grimsheet_ui.widgets.rows_model import Column
from grimsheet_ui.widgets.selection import select_rows, selected_rows
from grimsheet_ui.widgets.table import TableView
from grimsheet_ui.widgets.text import brief, label

Key = Callable[[Listing], Any]
NAME = "Name"
ASKED_FOR_WORDS = 5


@lru_cache(maxsize=50_000)
def _values(listing: Listing) -> dict[str, int]:
    return listing.values


_natural = lru_cache(maxsize=100_000)(natural)


class RosterTable(QWidget):
    help_page = "gm.md#groups-and-the-table"
    closed = Signal()

    def __init__(self, editor: Editor, actions: Sequence[QAction]) -> None:
        super().__init__()
        self._editor = editor
        self._sorted: list[Listing] = []
        self._sort_by, self._descending = NAME, False
        self.search = search_field("Search the table")
        self.search.setFixedWidth(240)
        self.games = ComboBox("Game", {None: "All games"} | {game: game.title for game in GAMES.values()})
        self.sorting = ComboBox("Sort by", {})
        self.games.setFixedWidth(224)
        self.sorting.setFixedWidth(160)
        self.reverse = button("Reverse", self._reverse)
        self.grid = TableView[Listing]("Table of characters", scrolls=True)
        self.grid.setSelectionMode(TableView.SelectionMode.ExtendedSelection)
        self.grid.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.grid.addActions(list(actions))
        self.grid.horizontalHeader().setSectionsClickable(True)
        self.count = label(role="muted")
        back = button("Close the table", self.closed.emit)
        back.setShortcut("Esc")
        sort = label("Sort by", "muted")
        self.heading = label(role="title")
        top = row(self.heading, None, self.search, self.games, sort, self.sorting, self.reverse, back)
        foot = row(*map(_button, actions), None, self.count)
        self.setLayout(column(top, (panel(column(self.grid, margin=8), "card"), 1), foot, margin=16))
        order_tabs(self)

        self.search.textChanged.connect(self._filter)
        self.search.returnPressed.connect(self._focus_first_row)
        self.games.activated.connect(self.refresh)
        self.sorting.activated.connect(lambda: self._sort(self.sorting.currentIndex(), toggle=False))
        self.grid.horizontalHeader().sectionClicked.connect(self._sort)
        self.grid.selectionModel().selectionChanged.connect(self._count)
        self.grid.chosen.connect(self._open)
        for changed in (editor.records.listings_changed, editor.steps.changed, editor.in_view.changed):
            changed.connect(lambda: self.refresh() if self.isVisible() else None)

    @property
    def selected(self) -> list[str]:
        return [self.grid.rows[at].id for at in selected_rows(self.grid)]

    @property
    def shown(self) -> list[str]:
        return [listing.id for listing in self.grid.rows]

    def start(self, ids: Sequence[str]) -> None:
        """Fills the table and selects `ids`. A library of one game opens on that game's columns."""
        games = {listing.game for listing in self._editor.in_view.listings}
        if len(games) == 1 or (self.games.value and self.games.value.key not in games):
            self.games.choose(GAMES.get(games.pop()) if len(games) == 1 else None)
        if campaign := self._editor.in_view.campaign:
            self.games.choose(GAMES[campaign.game])
        self.refresh()
        self.select(ids)
        self.grid.setFocus()

    def select(self, ids: Iterable[str]) -> None:
        wanted = set(ids)
        select_rows(self.grid, [at for at, listing in enumerate(self.grid.rows) if listing.id in wanted])

    def refresh(self) -> None:
        game, selected = self.games.value, self.selected
        campaign = self._editor.in_view.campaign
        self.heading.setText(brief(campaign.title, 28) if campaign else "Everyone")
        self.games.setVisible(campaign is None)
        listings = [listing for listing in self._editor.in_view.listings if game is None or listing.game == game.key]
        found = _columns(game, listings, self._stat_infos(game, listings) if game else {})
        columns, keys = [table_column for table_column, _ in found], [key for _, key in found]
        headings = [table_column.heading for table_column in columns]
        at = headings.index(self._sort_by if self._sort_by in headings else NAME)
        self.sorting.offer(dict(enumerate(headings)))
        self.sorting.choose(at)
        listings.sort(key=keys[0])
        self._sorted = sorted(listings, key=keys[at], reverse=self._descending)
        marked = f"{headings[at]} {'↓' if self._descending else '↑'}"
        columns[at] = replace(columns[at], heading=marked, width=columns[at].width and columns[at].width + 16)
        self.grid.set_columns(columns)
        self._filter(selected=selected)

    def _stat_infos(self, game: Game, listings: Sequence[Listing]) -> Mapping[str, StatInfo]:
        """Returns the stats' descriptions in the edition that most of the newest characters use."""
        newest = filter(
            None, (self._editor.records.readable(listing.id) for listing in islice(reversed(listings), ASKED_FOR_WORDS))
        )
        infos = [self._editor.records.evaluate(character).infos for character in newest]
        return max(infos, key=infos.count, default=game.stats)

    def _sort(self, at: int, toggle: bool = True) -> None:
        """Sorts by a column: at first, numbers from the highest and text from A."""
        heading, is_number = self.sorting.choices[at], self.grid.source.columns[at].align == MIDDLE
        self._descending = not self._descending if toggle and heading == self._sort_by else is_number
        self._sort_by = heading
        self.refresh()

    def _reverse(self) -> None:
        self._descending = not self._descending
        self.refresh()

    def _filter(self, _text: str = "", selected: Sequence[str] | None = None) -> None:
        selected = self.selected if selected is None else selected
        if self.grid.source.set_rows(matching(self._sorted, self.search.text())) and selected:
            self.select(selected)
        self._count()

    def _count(self) -> None:
        selected = len(selected_rows(self.grid))
        self.count.setText((f"{selected} selected of " if selected else "") + counted(len(self.grid.rows), "character"))

    def _focus_first_row(self) -> None:
        flags = QItemSelectionModel.SelectionFlag
        self.grid.selectionModel().setCurrentIndex(self.grid.source.index(0, 0), flags.ClearAndSelect | flags.Rows)
        self.grid.setFocus()

    def _open(self, at: int) -> None:
        self._editor.open(self.grid.rows[at].id)
        self.closed.emit()


def _columns(
    game: Game | None, listings: Sequence[Listing], infos: Mapping[str, StatInfo]
) -> list[tuple[Column[Listing], Key]]:
    """Returns the table's columns, each with its sort key."""

    def text(heading: str, get: Callable[[Listing], str], width: int = 0) -> tuple[Column[Listing], Key]:
        made = Column(heading, get, width, tooltip=get, bold=heading == NAME)
        return made, lambda listing: _natural(str(get(listing)))

    def stat(info: StatInfo, key: Callable[[Listing], str], short: bool = False) -> tuple[Column[Listing], Key]:
        return stat_column(info, lambda listing: _values(listing).get(key(listing)), short), lambda listing: _values(
            listing
        ).get(key(listing), -1e9)

    found = [
        text(NAME, lambda listing: listing.name or UNNAMED, 184 if game else 240),
        text("Group", lambda listing: listing.group, 96 if game else 160),
        (
            Column[Listing](
                "Level", lambda listing: "—" if listing.level == NO_LEVEL else listing.level, 56, align=MIDDLE
            ),
            lambda listing: listing.level,
        ),
        text("What", lambda listing: listing.summary),
    ]
    if game is None:
        return [
            *found,
            text("Game", lambda listing: GAMES[listing.game].title if listing.game in GAMES else "", 208),
            stat(StatInfo("Health"), _vital(0)),
            stat(StatInfo("Defense"), _vital(1)),
        ]
    for key in dict.fromkeys([*game.vitals.attributes, *(key for listing in listings for key in _values(listing))]):
        if key in infos and any(key in _values(listing) for listing in listings):
            found.append(stat(infos[key], _always(key), short=key in game.vitals.attributes))
    return found


def _always(key: str) -> Callable[[Listing], str]:
    return lambda _: key


def _vital(place: int) -> Callable[[Listing], str]:
    return lambda listing: GAMES[listing.game].vitals.stats[place] if listing.game in GAMES else ""


def _button(action: QAction) -> QPushButton:
    made = button(action.iconText(), action.trigger)
    made.setEnabled(action.isEnabled())
    action.enabledChanged.connect(made.setEnabled)
    return made
