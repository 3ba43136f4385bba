"""The main area, which shows the roster with the start page or a character, the table, or the encounters."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from grimsheet.text.errors import GrimsheetError
from grimsheet_ui.games import PAGES
from grimsheet_ui.shell.character_view import CharacterView
from grimsheet_ui.shell.frame import SIZE, Frame
from grimsheet_ui.shell.roster import Roster
from grimsheet_ui.shell.start_page import StartPage
from grimsheet_ui.state.editor import Editor, WhatIf
from grimsheet_ui.widgets.banner import Banner
from grimsheet_ui.widgets.controls import tool
from grimsheet_ui.widgets.layout import column, row
from grimsheet_ui.widgets.progress import Cancelled

if TYPE_CHECKING:
    from grimsheet_ui.features.encounters.screen import EncounterScreen
    from grimsheet_ui.features.gm.roster_table import RosterTable

LAST_ENCOUNTER = "last encounter"  # the setting that holds the id of the encounter in view


class Workspace(QWidget):
    selection_changed = Signal()
    npcs_wanted = Signal(object)  # the game
    bestiary_wanted = Signal(object)
    finish_wanted = Signal()
    import_wanted = Signal()

    def __init__(self, frame: Frame, editor: Editor) -> None:
        super().__init__()
        self.frame, self.editor = frame, editor
        editor.setParent(self)
        self.character_view: CharacterView | None = None
        self._character_views: dict[str, CharacterView] = {}
        self._start_page: StartPage | None = None
        self._table: RosterTable | None = None
        self.table: RosterTable | None = None  # while it is in front, in the place of the roster and the character
        self.encounters: EncounterScreen | None = None  # while it is in front, like `table`
        # Menu commands that also get a button, beside a character's tabs and under the table.
        self.tab_actions: Sequence[QAction] = ()
        self.table_actions: Sequence[QAction] = ()

        self.roster = Roster(editor)
        self.notice: Banner = Banner("Message", tool("close", "Dismiss", lambda: self.notice.say()))
        self.banners = column(self.notice, gap=0)
        self._stack = QStackedWidget()
        self.setLayout(row(self.roster, (column(self.banners, (self._stack, 1), gap=0), 1), gap=0))

        self.roster.new.clicked.connect(self.offer_new)
        self.roster.table.clicked.connect(self.toggle_table)
        self.roster.list.selectionModel().selectionChanged.connect(self.selection_changed)
        editor.changed.connect(self._show)
        editor.previewed.connect(self._preview)
        editor.refused.connect(self.notice.say)
        editor.roll_requested.connect(self._show_roll)
        editor.first_page_requested.connect(self._show_first_page)

    @property
    def dialog_parent(self) -> QWidget:
        """Returns the parent for dialogs about what is in view, which gives them its game's accent."""
        return self.character_view or self.encounters or self

    @property
    def in_view(self) -> QWidget | None:
        """Returns the open character's current page, or the screen that is in its place."""
        return self.character_view.page if self.character_view else self._stack.currentWidget()

    def _show_first_page(self) -> None:
        if self.character_view:
            self.character_view.start()

    def _show_roll(self, key: str) -> None:
        if self.character_view:
            self.character_view.show_roll(key)

    def attempt(self, command: Callable[[], object]) -> None:
        """Runs a command. If a file or the library refuses, the message goes across the top."""
        self.notice.say()
        try:
            command()
        except Cancelled as cancelled:
            self.editor.status_message.emit(str(cancelled))
        except GrimsheetError as error:
            self.notice.say(str(error))

    @property
    def selected(self) -> list[str]:
        """Returns the ids that commands act on."""
        return (self.encounters or self.table or self.roster).selected

    @property
    def has_selection(self) -> bool:
        if self.encounters:
            return True  # its selection follows the focus, so each command checks when it is run
        if self.table:
            return self.table.grid.selectionModel().hasSelection()
        return self.editor.sheet is not None or self.roster.list.selectionModel().hasSelection()

    @property
    def listed(self) -> list[str]:
        """Returns the ids that match the search."""
        return (self.table or self.roster).shown

    def select(self, ids: Sequence[str]) -> None:
        (self.table or self.roster).select(ids)

    def find_character(self) -> None:
        self._close_encounters()
        (self.table or self.roster).search.setFocus()

    def toggle_table(self) -> None:
        from grimsheet_ui.features.gm.roster_table import RosterTable

        if self.table:
            self.close_table()
            return
        self._close_encounters()
        if self._table is None:
            self._table = RosterTable(self.editor, self.table_actions)
            self._table.closed.connect(self.close_table)
            self._table.grid.selectionModel().selectionChanged.connect(self.selection_changed)
            self._stack.addWidget(self._table)
        self.editor.flushing.emit()
        ids, self.table, self.character_view = self.selected, self._table, None
        self.roster.hide()
        self._stack.setCurrentWidget(self.table)
        self.table.start(ids)
        self.selection_changed.emit()

    def close_table(self) -> None:
        if self.table:
            self.table = None
            self.roster.show()
            self._show()
            self.roster.list.setFocus()
            self.selection_changed.emit()

    def show_encounters(self, screen: "EncounterScreen") -> None:
        self.close_table()
        self.editor.flushing.emit()
        self.encounters, self.character_view = screen, None
        self.roster.hide()
        if self._stack.indexOf(screen) < 0:
            self._stack.addWidget(screen)
        self._stack.setCurrentWidget(screen)
        self._show()
        self.selection_changed.emit()

    def _close_encounters(self) -> None:
        if self.encounters:
            self.editor.flushing.emit()
            self.encounters.stop()
            self._stack.removeWidget(self.encounters)  # or its width would be added to the roster's
            self.encounters = None
            self.editor.saver.remember(LAST_ENCOUNTER, "")
            self.roster.show()
            self._show()
            self.roster.list.setFocus()
            self.selection_changed.emit()

    def show_characters(self) -> None:
        """Closes the table or the encounter screen, which brings back the roster and the character."""
        self.close_table()
        self._close_encounters()

    def offer_new(self) -> None:
        game = self.editor.sheet.game.key if self.editor.sheet else next(iter(PAGES))
        if campaign := self.editor.in_view.campaign:
            game = campaign.game
        self.editor.open(None)
        self.show_characters()
        self._show()
        self.start_page.cards[game].new.setFocus()

    @property
    def start_page(self) -> StartPage:
        if self._start_page is None:
            self._start_page = StartPage(self.editor, PAGES.values())
            self._start_page.created.connect(self._show_first_page)
            self._start_page.import_wanted.connect(self.import_wanted)
            for card in self._start_page.cards.values():
                card.npcs_wanted.connect(self.npcs_wanted)
                card.bestiary_wanted.connect(self.bestiary_wanted)
            self._stack.addWidget(self._start_page)
        return self._start_page

    def _show(self) -> None:
        sheet = self.editor.sheet
        if self.encounters:
            self.frame.setWindowTitle("Encounters — Grimsheet")
            return
        # Qt takes a single [*] for its mark of unsaved changes.
        self.frame.setWindowTitle(
            f"{sheet.character.title.replace('[*]', '[*][*]')} — Grimsheet" if sheet else "Grimsheet"
        )
        if self.table:
            return
        if sheet is None:
            self.character_view = None
            self._stack.setCurrentWidget(self.start_page)
            return
        key = sheet.game.key
        if key not in self._character_views:
            self._character_views[key] = CharacterView(self.editor, PAGES[key], sheet, self.tab_actions, self._stack)
            self._character_views[key].header.finish.clicked.connect(self.finish_wanted)
            self._stack.addWidget(self._character_views[key])
        self.character_view = self._character_views[key]
        self.character_view.follow(sheet)
        self._stack.setCurrentWidget(self.character_view)

    def _preview(self, what_if: WhatIf | None) -> None:
        if self.character_view:
            self.character_view.sidebar.preview(what_if)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.roster.narrow_by(SIZE.width() - self.width())
