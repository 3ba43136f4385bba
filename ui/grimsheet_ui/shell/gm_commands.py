"""The GM menu. Each command imports its dialog when it is first run."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QGuiApplication
from PySide6.QtWidgets import QMenu, QWidget

from grimsheet.core.sheet import Game
from grimsheet.games import GAMES
from grimsheet.text.errors import GrimsheetError
from grimsheet_ui.games import PAGES
from grimsheet_ui.shell import transfers
from grimsheet_ui.shell.start_page import new_character
from grimsheet_ui.widgets import ask

if TYPE_CHECKING:
    from grimsheet_ui.features.gm.generator import GeneratorDialog
    from grimsheet_ui.shell.menus import Menus
    from grimsheet_ui.shell.window import Window


class GmCommands(QObject):
    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self._window, self._editor = window, window.editor
        self._generator: GeneratorDialog | None = None
        self.on_selected: list[QAction] = []

    def fill(self, menu: QMenu, menus: "Menus") -> None:
        def on_selected(text: str, run: Callable[[], object], keys: str = "") -> None:
            self.on_selected.append(menus.add(menu, text, run, keys, on_selected=True))

        menus.add(menu, "&Generate NPCs…", self.generate, "Ctrl+G")
        quick = menu.addMenu("New &quick NPC")

        def list_games() -> None:
            """Only now, since naming a game imports it."""
            for game in GAMES.values() if quick.isEmpty() else ():
                menus.add(quick, game.title, partial(self.add_quick, game))

        menu.aboutToShow.connect(list_games)
        menus.add(menu, "&Finish for me…", self.finish, "Ctrl+Shift+F", on_selected=True)
        menu.addSeparator()
        menus.add(menu, "Table of &everyone", self._window.toggle_table, "Ctrl+L")
        on_selected("&At the table…", self._at_the_table, "Ctrl+T")
        on_selected("C&ompare…", self._compare, "Ctrl+K")
        menu.addSeparator()
        on_selected("&Move to group…", lambda: self._batch("MoveDialog"), "Ctrl+Shift+M")
        on_selected("&Tag…", lambda: self._batch("TagDialog"), "Ctrl+Shift+T")
        on_selected("Change &level…", lambda: self._batch("LevelDialog"), "Ctrl+Shift+L")
        on_selected("Make &copies…", lambda: self._batch("CopiesDialog"), "Ctrl+Shift+D")
        menu.addSeparator()
        menus.add(menu, "&Import a spreadsheet…", self._choose_spreadsheet)
        menus.add(menu, "Import &pasted rows…", lambda: self.import_rows(QGuiApplication.clipboard().text()))
        self.export = menus.add(menu, "E&xport a spreadsheet…", self._export)

    @property
    def _parent(self) -> QWidget:
        """A dialog takes the accent of the desk."""
        return self._window.character_view or self._window

    def generate(self, game: Game[Any] | None = None) -> None:
        from grimsheet_ui.features.gm.generator import GeneratorDialog

        self._editor.flushing.emit()
        last = self._generator.fields.game if self._generator else None
        if self._generator is None:
            self._generator = GeneratorDialog(self._editor, self._window)
            self._generator.kept.connect(self._kept)
        unkept = last if last and self._generator.drafts else None
        opened = GAMES[self._editor.sheet.game.key] if self._editor.sheet else None
        self._generator.start(game or unkept or opened or last or next(iter(GAMES.values())))

    def _kept(self, ids: list[str], printing: bool) -> None:
        self._window.select(ids)
        if printing:
            from grimsheet.printing.options import Layout
            from grimsheet_ui.features.printing.dialog import PrintDialog

            dialog = PrintDialog(self._editor, ids, self._parent)
            dialog.choices.layouts[Layout.CARDS].setChecked(True)
            dialog.open()

    def add_quick(self, game: Game[Any]) -> None:
        self._window.close_table()
        self._editor.add("New quick NPC", [new_character(self._editor, PAGES[game.key], quick={})])
        if self._window.character_view:
            self._window.character_view.start()

    def finish(self) -> None:
        ids = self._window.selected
        if len(ids) > 1:
            self._finish_all(ids)
        else:
            self._window.close_table()
            self._editor.open(ids[0])
            self.finish_open()

    def finish_open(self) -> None:
        from grimsheet_ui.features.gm.finish import FinishDialog

        self._editor.flushing.emit()
        if self._editor.sheet:
            FinishDialog(self._editor, self._editor.sheet, self._parent).open()

    def _finish_all(self, ids: Sequence[str]) -> None:
        from grimsheet_ui.features.gm.batch import LevelDialog

        LevelDialog(self._editor, ids, self._parent, finishing=True).open()

    def _batch(self, name: str) -> None:
        from grimsheet_ui.features.gm import batch

        self._editor.flushing.emit()
        dialog = getattr(batch, name)(self._editor, self._window.selected, self._parent)
        dialog.accepted.connect(lambda: self._window.select(dialog.made or dialog.ids))
        dialog.open()

    def _compare(self) -> None:
        from grimsheet_ui.features.gm.compare import CompareDialog

        if len(self._editor.listings) < 2:
            raise GrimsheetError("There is only one character, so there is nobody to compare it with.")
        CompareDialog(self._editor, self._window.selected, self._parent).open()

    def _at_the_table(self) -> None:
        from grimsheet_ui.features.play.group import GroupScreen

        ids, listings = self._window.selected, self._editor.listings
        if len(ids) == 1 and (group := listings[ids[0]].group):
            ids = [one.id for one in sorted(listings.values(), key=lambda one: one.order) if one.group == group]
        GroupScreen(self._editor, ids, self._window).show()

    def _choose_spreadsheet(self) -> None:
        for path in ask.open_paths(self._window, "Import a spreadsheet", transfers.SPREADSHEETS, many=False):
            self.import_rows(path)

    def import_rows(self, source: Path | str, then: Sequence[Path] = ()) -> None:
        """Previews a spreadsheet or pasted text, and after it each of the files in `then`."""
        from grimsheet_ui.features.gm.importer import ImportDialog

        dialog = ImportDialog(self._editor, source, self._window)
        dialog.accepted.connect(lambda: self._window.select(dialog.made))
        if then:
            dialog.finished.connect(lambda: self._window.attempt(lambda: self.import_rows(then[0], then[1:])))
        dialog.open()

    def _export(self) -> None:
        """Those selected if they are several, or else all that are listed."""
        ids = self._window.selected
        transfers.export_table(self._editor, self._window, ids if len(ids) > 1 else self._window.listed)
