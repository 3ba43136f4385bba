"""The menu bar, and what its commands do."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu

from grimsheet import __version__
from grimsheet.games import GAMES
from grimsheet.text.words import counted
from grimsheet_ui.features.homebrew import commands as homebrew
from grimsheet_ui.shell import transfers
from grimsheet_ui.shell.character_view import CharacterView
from grimsheet_ui.theme.icons import icon
from grimsheet_ui.theme.style import THEMES
from grimsheet_ui.widgets import ask
from grimsheet_ui.widgets.text import literal, tip

if TYPE_CHECKING:
    from grimsheet_ui.shell.window import Window

Key = QKeySequence.StandardKey


class Menus(QObject):
    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self._window, self._editor = window, window.editor
        self._need_a_character: list[QAction] = []
        bar = window.frame.menuBar()
        self._file(bar.addMenu("&File"))
        self._edit(bar.addMenu("&Edit"))
        self._view(bar.addMenu("&View"))
        window.gm.fill(bar.addMenu("&GM"), self)
        window.roster.list.addActions(window.gm.on_selected)
        self._homebrew(bar.addMenu("Home&brew"))
        self.add(bar.addMenu("&Help"), "&About Grimsheet", self._about)
        self._editor.changed.connect(self.update)
        self._editor.undo_changed.connect(self.update)
        window.roster.list.selectionModel().selectionChanged.connect(self.update)
        self.update()

    def add(
        self, menu: QMenu, text: str, run: Callable[[], object], keys: Key | str = "", on_selected: bool = False
    ) -> QAction:
        action = menu.addAction(text)
        action.setShortcuts(QKeySequence.keyBindings(keys) if isinstance(keys, Key) else [QKeySequence(keys)])
        action.triggered.connect(lambda: self._window.attempt(partial(self._if_selected, run) if on_selected else run))
        if on_selected:
            self._need_a_character.append(action)
        return action

    def _if_selected(self, run: Callable[[], object]) -> None:
        """A search can empty the selection without Qt saying so."""
        if self._window.selected:
            run()
        else:
            self.update()
            self._editor.status_message.emit("Select a character first.")

    def _file(self, menu: QMenu) -> None:
        self.add(menu, "&New character…", self._window.offer_new, Key.New)
        self.add(menu, "&Import…", self._import, Key.Open)
        menu.addSeparator()
        self.export = self.add(menu, "&Export…", self._export, "Ctrl+E", on_selected=True)
        for_player = self.add(menu, "Export &for a player…", partial(self._export, for_player=True), on_selected=True)
        self.add(menu, "Export &all…", lambda: transfers.export(self._editor, self._window, self._editor.listings))
        self.print = self.add(menu, "&Print or PDF…", self._print, Key.Print)
        self.print.setIcon(icon("print"))
        self.print.setIconText("Print")
        self.print.setPriority(QAction.Priority.HighPriority)
        menu.addSeparator()
        self.add(menu, "&Trash…", self._trash)
        self.add(menu, "&Backups…", self._window.show_backups)
        menu.addSeparator()
        self.add(menu, "&Quit", self._window.frame.close, "Ctrl+Q").setMenuRole(QAction.MenuRole.QuitRole)
        self._window.roster.list.addActions([self.print, self.export, for_player])

    def _edit(self, menu: QMenu) -> None:
        self.undo = self.add(menu, "Undo", self._editor.undo, Key.Undo)
        self.redo = self.add(menu, "Redo", self._editor.redo, Key.Redo)
        for action, name in ((self.undo, "undo"), (self.redo, "redo")):
            action.setIcon(icon(name))
            action.setIconText(name.title())
        menu.addSeparator()
        on_roster = [
            self.add(menu, "&History…", self._history, "Ctrl+Shift+H", on_selected=True),
            self.add(menu, "Copy as &text", partial(self._copy, False), "Ctrl+Shift+C", on_selected=True),
            self.add(menu, "Copy as &Markdown", partial(self._copy, True), on_selected=True),
            menu.addSeparator(),
            self.add(menu, "D&uplicate character", self._duplicate, "Ctrl+D", on_selected=True),
            self.add(menu, "&Delete character", self._delete, on_selected=True),
        ]
        self.delete = on_roster[-1]
        self.delete.setIconText("Delete")
        # Only in the roster: elsewhere Delete means the row or the letter under the cursor.
        on_roster[-1].setShortcut(QKeySequence(Qt.Key.Key_Delete))
        on_roster[-1].setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        self._window.roster.list.addActions(on_roster)

    def _view(self, menu: QMenu) -> None:
        window = self._window
        self.add(menu, "&Find a character", window.find_character, Key.Find)
        self.add(
            menu,
            "&Next page",
            self._in_view(lambda character_view: character_view.turn(1)),
            "Ctrl+PgDown",
            on_selected=True,
        )
        self.add(
            menu,
            "&Previous page",
            self._in_view(lambda character_view: character_view.turn(-1)),
            "Ctrl+PgUp",
            on_selected=True,
        )
        self.add(
            menu,
            "Go to the &rail",
            self._in_view(lambda character_view: character_view.sidebar.stats.setFocus()),
            "F6",
            on_selected=True,
        )
        menu.addSeparator()
        themes = QActionGroup(self)
        for theme in THEMES:
            action = self.add(menu, f"&{theme.title()} theme", partial(window.choose_theme, theme))
            action.setCheckable(True)
            action.setChecked(theme == window.theme)
            themes.addAction(action)

    def _homebrew(self, menu: QMenu) -> None:
        on = self._editor, self._window
        self.add(menu, "&Content…", partial(homebrew.edit_content, *on), "Ctrl+B")
        self.add(menu, "&Import a pack or spreadsheet…", partial(homebrew.import_content, *on))
        self.add(menu, "&House rules…", partial(homebrew.edit_house_rules, *on), "Ctrl+Shift+B")
        self.add(menu, "&Updates…", partial(homebrew.review_updates, *on))

    def _in_view(self, command: Callable[[CharacterView[Any]], object]) -> Callable[[], object]:
        return lambda: command(self._window.character_view) if self._window.character_view else None

    def update(self) -> None:
        history = self._editor.history
        for action, step in ((self.undo, history.undoText()), (self.redo, history.redoText())):
            text = f"{action.iconText()} {step}".strip()
            action.setText(literal(text))
            action.setToolTip(tip(text))
            action.setEnabled(bool(step))
        anyone = self._window.has_selection
        for action in self._need_a_character:
            action.setEnabled(anyone)

    def _import(self) -> None:
        if paths := ask.open_paths(self._window, "Import", transfers.IMPORTED):
            self._window.import_files(paths)

    def _export(self, for_player: bool = False) -> None:
        transfers.export(self._editor, self._window, self._window.selected, for_player)

    def _history(self) -> None:
        from grimsheet_ui.features.recovery.history import HistoryDialog

        HistoryDialog(self._editor, self._window.selected[0], self._window.character_view or self._window).open()

    def _trash(self) -> None:
        from grimsheet_ui.features.recovery.trash import TrashDialog

        TrashDialog(self._editor, self._window).open()

    def _print(self) -> None:
        from grimsheet_ui.features.printing.dialog import PrintDialog

        PrintDialog(self._editor, self._window.selected, self._window.character_view or self._window).open()

    def _copy(self, markdown: bool) -> None:
        from grimsheet_ui.features.printing.copy import copy_stat_blocks

        sheets = self._editor.sheets(self._window.selected)
        copy_stat_blocks(sheets, markdown)
        self._editor.status_message.emit(f"Copied {counted(len(sheets), 'stat block')}")

    def _selection(self) -> tuple[list[str], str]:
        """The selected ids, and what to call them in a step's name."""
        self._editor.flushing.emit()
        ids = self._window.selected
        return ids, self._editor.called(ids)

    def _duplicate(self) -> None:
        ids, name = self._selection()
        originals = [sheet.character for sheet in self._editor.sheets(ids)]
        self._editor.add(f"Duplicate {name}", [one.but(name=f"{one.title[:200]} (copy)") for one in originals])

    def _delete(self) -> None:
        ids, name = self._selection()
        self._editor.apply_all(f"Delete {name}", dict.fromkeys(ids))
        self._editor.status_message.emit(f"Deleted {name}. Undo or File ▸ Trash brings it back.")

    def _about(self) -> None:
        credits = "\n".join(game.credit for game in GAMES.values())
        text = f"Grimsheet {__version__}\n\n{credits}\n\nYour characters are kept in\n{self._editor.library.path}"
        ask.tell(self._window, "About Grimsheet", text)
