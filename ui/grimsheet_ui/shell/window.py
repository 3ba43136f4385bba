"""Fills the frame: the roster, and beside it the start page or the open character's desk."""

from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any

from PySide6.QtGui import QDragEnterEvent, QDropEvent, QGuiApplication, QIcon, QResizeEvent
from PySide6.QtWidgets import QApplication, QStackedWidget, QWidget

from grimsheet.files.characters import is_pack, is_spreadsheet
from grimsheet.library.importing import Incoming
from grimsheet.library.location import not_the_library
from grimsheet.library.store import Library
from grimsheet.text.errors import GrimsheetError
from grimsheet_ui.features.homebrew.commands import UpdatesNotice, edit_content
from grimsheet_ui.features.recovery.backups import BackupKeeper, BackupsDialog
from grimsheet_ui.games import PAGES
from grimsheet_ui.shell import transfers
from grimsheet_ui.shell.character_view import CharacterView
from grimsheet_ui.shell.frame import SIZE, Frame
from grimsheet_ui.shell.gm_commands import GmCommands
from grimsheet_ui.shell.header import PICTURES
from grimsheet_ui.shell.menus import Menus
from grimsheet_ui.shell.roster import Roster
from grimsheet_ui.shell.roster_refresher import RosterRefresher
from grimsheet_ui.shell.start_page import StartPage
from grimsheet_ui.state.editor import LAST_OPENED, Editor, WhatIf
from grimsheet_ui.theme.icons import icon_path
from grimsheet_ui.theme.style import apply_theme
from grimsheet_ui.widgets import ask
from grimsheet_ui.widgets.banner import Banner
from grimsheet_ui.widgets.controls import button, tool
from grimsheet_ui.widgets.layout import column, row
from grimsheet_ui.widgets.progress import Cancelled
from grimsheet_ui.widgets.text import label

if TYPE_CHECKING:
    from grimsheet_ui.features.gm.roster_table import RosterTable

STATUS_MS = 8000


class Window(QWidget):
    def __init__(self, frame: Frame, library: Library, random: Random | None = None) -> None:
        super().__init__()
        self.frame = frame
        self.theme: str = library.setting("theme", "system")
        apply_theme(self.theme)
        self.editor = editor = Editor(library, random)
        editor.setParent(self)
        self.character_view: CharacterView[Any] | None = None
        self._character_views: dict[str, CharacterView[Any]] = {}
        self._start_page: StartPage | None = None
        self._table: RosterTable | None = None
        self.table: RosterTable | None = None  # while it is in front, in the place of the roster and the desk

        self.backups = BackupKeeper(editor)
        self.refresher = RosterRefresher(editor)
        self.roster = Roster(editor)
        self.gm = GmCommands(self)
        self.menus = Menus(self)
        self.notice: Banner = Banner("Message", tool("close", "Dismiss", lambda: self.notice.say()))
        self._restore = button("Restore a backup…", lambda: self.attempt(self.show_backups))
        remedies = button("Try again", editor.saver.retry), button("Export…", self._rescue), self._restore
        self.unsaved = Banner("Not saved", *remedies)
        self.saved = label("All changes saved")
        self.saved.setContentsMargins(0, 0, 8, 0)
        self._stack = QStackedWidget()
        self.setLayout(row(self.roster, (column(self.unsaved, self.notice, (self._stack, 1), gap=0), 1), gap=0))
        self.setAcceptDrops(True)

        self.roster.new.clicked.connect(self.offer_new)
        self.roster.generate.clicked.connect(lambda: self.attempt(self.gm.generate))
        self.roster.table.clicked.connect(self.toggle_table)
        editor.changed.connect(self._show)
        editor.previewed.connect(self._preview)
        editor.refused.connect(self.notice.say)
        self.backups.failed.connect(self.notice.say)
        frame.activated.connect(self._catch_up)
        editor.undo_changed.connect(frame.statusBar().clearMessage)
        editor.status_message.connect(lambda text: frame.statusBar().showMessage(text, STATUS_MS))
        editor.saver.reported.connect(self._report_saving)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._follow_system)
        frame.statusBar().setSizeGripEnabled(False)
        self.updates = UpdatesNotice(editor, self)
        frame.statusBar().addPermanentWidget(self.updates)
        frame.statusBar().addPermanentWidget(self.saved)
        frame.setWindowIcon(QIcon(str(icon_path("grimsheet"))))
        frame.may_close = self._may_close
        frame.setCentralWidget(self)

    def start(self, arriving: Sequence[Incoming] = ()) -> None:
        """Opens the first arriving character, or else the one that was open last."""
        lost = "" if self.editor.listings else self.editor.library.lost_notice()
        if arriving:
            self.attempt(lambda: transfers.import_characters(self.editor, self, arriving))
        if lost:
            self.notice.say(lost)
        if self.editor.sheet is None:
            self.editor.open(self.editor.library.setting(LAST_OPENED))
        if self.editor.sheet is None:
            self.offer_new()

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
        """The ids that commands act on."""
        return (self.table or self.roster).selected

    @property
    def has_selection(self) -> bool:
        if self.table:
            return self.table.grid.selectionModel().hasSelection()
        return self.editor.sheet is not None or self.roster.list.selectionModel().hasSelection()

    @property
    def listed(self) -> list[str]:
        """The ids that the search lets through."""
        return (self.table or self.roster).shown

    def select(self, ids: Sequence[str]) -> None:
        (self.table or self.roster).select(ids)

    def find_character(self) -> None:
        (self.table or self.roster).search.setFocus()

    def toggle_table(self) -> None:
        from grimsheet_ui.features.gm.roster_table import RosterTable

        if self.table:
            self.close_table()
            return
        if self._table is None:
            menus = self.menus
            self._table = RosterTable(self.editor, [*self.gm.on_selected, menus.print, self.gm.export, menus.delete])
            self._table.closed.connect(self.close_table)
            self._table.grid.selectionModel().selectionChanged.connect(menus.update)
            self._stack.addWidget(self._table)
        self.editor.flushing.emit()
        ids, self.table, self.character_view = self.selected, self._table, None
        self.roster.hide()
        self._stack.setCurrentWidget(self.table)
        self.table.start(ids)
        self.menus.update()

    def close_table(self) -> None:
        if self.table:
            self.table = None
            self.roster.show()
            self._show()
            self.roster.list.setFocus()
            self.menus.update()

    def import_files(self, paths: Sequence[Path]) -> None:
        """Spreadsheets are previewed, one after another, once the other files are in."""
        if packs := list(filter(is_pack, map(not_the_library, paths))):
            edit_content(self.editor, self, packs)
        if files := [path for path in paths if not is_spreadsheet(path) and not is_pack(path)]:
            transfers.import_files(self.editor, self, files)
        if tables := list(filter(is_spreadsheet, paths)):
            self.gm.import_rows(tables[0], tables[1:])

    def offer_new(self) -> None:
        game = self.editor.sheet.game.key if self.editor.sheet else next(iter(PAGES))
        self.editor.open(None)
        self.close_table()
        self._show()
        self.start_page.cards[game].new.setFocus()

    @property
    def start_page(self) -> StartPage:
        if self._start_page is None:
            self._start_page = StartPage(self.editor, PAGES.values())
            self._start_page.created.connect(lambda: self.character_view.start() if self.character_view else None)
            for card in self._start_page.cards.values():
                card.npcs_wanted.connect(self.gm.generate)
                card.quick_wanted.connect(self.gm.add_quick)
            self._stack.addWidget(self._start_page)
        return self._start_page

    def choose_theme(self, theme: str) -> None:
        self.theme = theme
        self.editor.saver.remember("theme", theme)
        apply_theme(theme)

    def _catch_up(self) -> None:
        if not QApplication.activeModalWidget():  # a dialog's edit is meant for the character that it shows
            self.editor.catch_up()

    def _follow_system(self) -> None:
        apply_theme(self.theme)

    def _show(self) -> None:
        sheet = self.editor.sheet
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
            actions = self.menus.undo, self.menus.redo, self.menus.print
            self._character_views[key] = CharacterView(self.editor, PAGES[key], sheet, actions, self._stack)
            self._character_views[key].header.finish.clicked.connect(self.gm.finish_open)
            self._stack.addWidget(self._character_views[key])
        self.character_view = self._character_views[key]
        self.character_view.follow(sheet)
        self._stack.setCurrentWidget(self.character_view)

    def _preview(self, what_if: WhatIf | None) -> None:
        if self.character_view:
            self.character_view.sidebar.preview(what_if)

    def _report_saving(self, trouble: str) -> None:
        self.saved.setText("Not saved" if trouble else "All changes saved")
        self._restore.setVisible(self.editor.saver.is_damaged)
        self.unsaved.say(
            trouble and f"Your last edits are not saved. Grimsheet keeps them and will try again. {trouble}"
        )

    def show_backups(self) -> None:
        BackupsDialog(self.editor, self.backups, self).open()

    def _rescue(self) -> None:
        self.attempt(lambda: transfers.export(self.editor, self, list(self.editor.saver.unsaved)))

    def _may_close(self) -> bool:
        self.editor.flushing.emit()
        self.editor.saver.retry()
        text = "Your last edits could not be saved. Cancel, and choose Export to keep them in a file."
        lost = bool(self.editor.saver.unsaved)
        if lost and not ask.choose(self, "Not saved", text, ["Quit and lose them"]):
            return False
        self.editor.saver.end_sitting()
        trouble = self.backups.back_up_before_quitting()
        if trouble and not lost:
            text = f"Your edits are saved, but no backup could be made. {trouble}"
            if not ask.choose(self, "No backup", text, ["Quit anyway"]):
                return False
        self.backups.stop()
        self.refresher.stop()
        return True

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.roster.give_way(SIZE.width() - self.width())

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        if self.character_view and len(paths) == 1 and paths[0].suffix.lower() in PICTURES:
            self.character_view.header.portrait.take(paths[0])
        else:
            self.attempt(lambda: self.import_files(paths))
