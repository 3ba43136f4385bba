"""The menu bar, and what its commands do."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QActionGroup, QKeySequence, QShortcut
from PySide6.QtWidgets import QApplication, QMenu

from grimsheet import __version__
from grimsheet.core.model.character import PlayedBy
from grimsheet.games import GAMES
from grimsheet.library.keys import Key as RecordKey
from grimsheet.library.keys import character_key
from grimsheet_ui.features.homebrew import commands as homebrew
from grimsheet_ui.features.recovery.backups import BackupKeeper, BackupsDialog
from grimsheet_ui.games import PAGES
from grimsheet_ui.shell.character_view import CharacterView
from grimsheet_ui.shell.commands.campaigns import CampaignCommands
from grimsheet_ui.shell.commands.encounters import EncounterCommands
from grimsheet_ui.shell.commands.gm import GmCommands
from grimsheet_ui.shell.commands.imports import ImportCommands
from grimsheet_ui.shell.commands.shared import SharedCommands
from grimsheet_ui.shell.shortcuts import ShortcutsFirst
from grimsheet_ui.shell.workspace import Workspace
from grimsheet_ui.theme.choice import ThemeChoice
from grimsheet_ui.theme.icons import icon
from grimsheet_ui.theme.style import THEMES
from grimsheet_ui.widgets import ask
from grimsheet_ui.widgets.text import literal, tip

Key = QKeySequence.StandardKey


class Menus(QObject):
    def __init__(self, workspace: Workspace, gm: GmCommands, backups: BackupKeeper, theme: ThemeChoice) -> None:
        super().__init__(workspace)
        self._workspace, self._editor = workspace, workspace.editor
        self._gm, self._backups, self._theme = gm, backups, theme
        self.shared = SharedCommands(workspace)
        self.encounters = EncounterCommands(workspace)
        self._need_a_character: list[QAction] = []
        self._all: list[QAction] = []
        self.campaigns = CampaignCommands(workspace)
        self.campaigns.encounter_wanted.connect(self.encounters.show)
        self.campaigns.generator_wanted.connect(lambda pregens: workspace.attempt(lambda: gm.generate(pregens=pregens)))
        bar = workspace.frame.menuBar()
        self._imports = ImportCommands(self._editor, self._workspace)
        self._file(bar.addMenu("&File"))
        self._edit(bar.addMenu("&Edit"))
        self._character(bar.addMenu("&Character"))
        self._view(bar.addMenu("&View"))
        self._gm_menu(bar.addMenu("&GM"))
        self._homebrew(bar.addMenu("Home&brew"))
        self._help(bar.addMenu("&Help"))
        # A table's cell that is being edited keeps its own Undo.
        first = [action for action in self._all if action not in (self.undo, self.redo)]
        ShortcutsFirst(workspace.frame, first, self.look_up)
        self._editor.history_requested.connect(self._show_history)
        self._editor.changed.connect(self.update)
        self._editor.steps.changed.connect(self.update)
        workspace.selection_changed.connect(self.update)
        workspace.tab_actions = self.undo, self.redo, self.print
        self.update()

    def add(
        self, menu: QMenu, text: str, run: Callable[[], object], keys: Key | str = "", on_selected: bool = False
    ) -> QAction:
        action = menu.addAction(text)
        action.setShortcuts(QKeySequence.keyBindings(keys) if isinstance(keys, Key) else [QKeySequence(keys)])
        action.triggered.connect(
            lambda: self._workspace.attempt(partial(self._if_selected, run) if on_selected else run)
        )
        self._all.append(action)
        if on_selected:
            self._need_a_character.append(action)
        return action

    def _if_selected(self, run: Callable[[], object]) -> None:
        """Runs the command if anyone is selected. A search can empty the selection without Qt saying so."""
        if self._workspace.selected:
            run()
        else:
            self.update()
            self._editor.status_message.emit("Select a character first.")

    def _file(self, menu: QMenu) -> None:
        self.add(menu, "&New character…", self._workspace.offer_new, Key.New)
        self.add(menu, "&Import…", self._imports.ask_what, Key.Open)
        # This key goes straight to what Import's Paste does, and needs no line in the menu.
        paste = self.add(menu, "Import pasted text", self._imports.paste, "Ctrl+Shift+V")
        menu.removeAction(paste)
        self._workspace.frame.addAction(paste)
        menu.addSeparator()
        self.export = self.add(menu, "&Export…", self._export, "Ctrl+E")
        self.print = self.add(menu, "&Print or PDF…", self._print, Key.Print)
        self.print.setIcon(icon("print"))
        self.print.setIconText("Print")
        self.print.setPriority(QAction.Priority.HighPriority)
        menu.addSeparator()
        self.add(menu, "&Trash…", self._trash)
        self.add(menu, "&Backups…", self.show_backups)
        menu.addSeparator()
        self.add(menu, "&Quit", self._workspace.frame.close, "Ctrl+Q").setMenuRole(QAction.MenuRole.QuitRole)

    def _edit(self, menu: QMenu) -> None:
        self.undo = self.add(menu, "Undo", self._editor.steps.undo, Key.Undo)
        self.redo = self.add(menu, "Redo", self._editor.steps.redo, Key.Redo)
        for action, name in ((self.undo, "undo"), (self.redo, "redo")):
            action.setIcon(icon(name))
            action.setIconText(name.title())
        menu.addSeparator()
        self.add(menu, "&Find a character", self._workspace.find_character, Key.Find)
        self.look_up = self.add(menu, "&Look it up…", self._look_up, "Ctrl+J")

    def _character(self, menu: QMenu) -> None:
        """Adds all that acts on the selected characters. The roster's context menu has the same commands."""
        gm, campaigns, add = self._gm, self.campaigns, partial(self.add, on_selected=True)
        add(menu, "&Finish for me…", gm.finish, "Ctrl+Shift+F")
        level = add(menu, "Change &level…", gm.change_level, "Ctrl+Shift+L")
        add(menu, "&History…", self._history, "Ctrl+Shift+H")
        menu.addSeparator()
        at_the_table = add(menu, "&At the table…", self.encounters.at_the_table, "Ctrl+T")
        compare = add(menu, "Co&mpare…", gm.compare, "Ctrl+K")
        menu.addSeparator()
        organize = menu.addMenu("&Organize")
        move = add(organize, "Move to &group…", gm.move, "Ctrl+Shift+M")
        self.add(organize, "&Rename a group…", campaigns.rename_group)
        organize.addSeparator()
        add(organize, "Move to &campaign…", campaigns.move)
        add(organize, "Mark as a &player’s", partial(campaigns.mark, PlayedBy.PLAYER))
        add(organize, "Mark as the G&M’s", partial(campaigns.mark, PlayedBy.GM))
        copy = menu.addMenu("&Copy")
        add(copy, "&Duplicate character", self._duplicate, "Ctrl+D")
        copies = add(copy, "Make &copies…", gm.make_copies, "Ctrl+Shift+D")
        copy.addSeparator()
        add(copy, "Copy as &text", partial(self._copy, False), "Ctrl+Shift+C")
        add(copy, "Copy as &Markdown", partial(self._copy, True))
        self.delete = add(menu, "&Delete character", self._delete)
        self.delete.setIconText("Delete")
        # These keys belong to the roster, not to the menu: macOS fires a menu's keys wherever the focus is.
        for key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            shortcut = QShortcut(key, self._workspace.roster.list, self.delete.trigger)
            shortcut.setContext(Qt.ShortcutContext.WidgetShortcut)
        separator = QAction(self)
        separator.setSeparator(True)
        self._workspace.roster.list.addActions([self.print, self.export, separator, *menu.actions()])
        under_table = [at_the_table, compare, move, level, copies]
        self._workspace.table_actions = [*under_table, self.print, self.export, self.delete]

    def _view(self, menu: QMenu) -> None:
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
            "Go to the sideba&r",
            self._in_view(lambda character_view: character_view.sidebar.stats.setFocus()),
            "F6",
            on_selected=True,
        )
        menu.addSeparator()
        menu.addActions(self.shared.zooms)
        menu.addSeparator()
        themes = QActionGroup(self)
        for theme in THEMES:
            action = self.add(menu, f"&{theme.title()} theme", partial(self._theme.choose, theme))
            action.setCheckable(True)
            action.setChecked(theme == self._theme.name)
            themes.addAction(action)

    def _gm_menu(self, menu: QMenu) -> None:
        gm = self._gm
        self.add(menu, "&Generate NPCs…", gm.generate, "Ctrl+G")
        self.add(menu, "&Bestiary…", gm.bestiary, "Ctrl+Shift+G")
        menu.addSeparator()
        self.add(menu, "Table of &everyone", self._workspace.toggle_table, "Ctrl+L")
        self.add(menu, "Enco&unters", self.encounters.toggle, "Ctrl+Shift+E")
        menu.addSeparator()
        self.add(menu, "&New campaign…", self.campaigns.start)
        self.add(menu, "Campaign &details…", self.campaigns.show_details, "Ctrl+Shift+A")
        self.add(menu, "Party &stash…", self.campaigns.show_stash)
        self.add(menu, "Campaign &log…", self.campaigns.show_log)
        self.add(menu, "The night’s &packet…", self.campaigns.print_night, "Ctrl+Shift+P")

    def _homebrew(self, menu: QMenu) -> None:
        on, with_pages = (self._editor, self._workspace), (self._editor, PAGES, self._workspace)
        self.add(menu, "&Content…", partial(homebrew.edit_content, *with_pages, self._imports.into_content), "Ctrl+B")
        self.add(menu, "&House rules…", partial(homebrew.edit_house_rules, *on), "Ctrl+Shift+B")
        self.add(menu, "&Updates…", partial(homebrew.review_updates, *on))

    def _help(self, menu: QMenu) -> None:
        menu.addActions([self.shared.manual, self.shared.keys])
        menu.addSeparator()
        self.add(menu, "&About Grimsheet", self._about)

    def _in_view(self, command: Callable[[CharacterView], object]) -> Callable[[], object]:
        return lambda: command(self._workspace.character_view) if self._workspace.character_view else None

    def update(self) -> None:
        history = self._editor.steps.stack
        for action, step in ((self.undo, history.undoText()), (self.redo, history.redoText())):
            text = f"{action.iconText()} {step}".strip()
            action.setText(literal(text))
            action.setToolTip(tip(text))
            action.setEnabled(bool(step))
        anyone = self._workspace.has_selection
        for action in self._need_a_character:
            action.setEnabled(anyone)

    def import_files(self, paths: Sequence[Path]) -> None:
        self._imports.import_files(paths)

    def show_backups(self) -> None:
        BackupsDialog(self._editor, self._backups, self._workspace).open()

    def _export(self) -> None:
        from grimsheet_ui.fields.export_dialog import ExportDialog
        from grimsheet_ui.fields.export_subjects import everything

        self._editor.flushing.emit()
        workspace = self._workspace
        encounter = workspace.encounters.binding.encounter if workspace.encounters else None
        subjects = everything(self._editor, workspace.selected, workspace.listed, encounter)
        ExportDialog(self._editor, subjects, workspace.dialog_parent).open()

    def _history(self) -> None:
        ids = self._workspace.selected[:1]
        self._show_history(character_key(ids[0]), self._editor.records.called(ids))

    def _show_history(self, key: RecordKey, title: str) -> None:
        from grimsheet_ui.features.recovery.history import HistoryDialog

        HistoryDialog(
            self._editor, key, title, QApplication.activeModalWidget() or self._workspace.dialog_parent
        ).open()

    def _look_up(self) -> None:
        from grimsheet_ui.features.pages.lookup import LookupDialog

        front = QApplication.activeModalWidget()
        if isinstance(front, LookupDialog):
            front.search.setFocus()
            front.search.selectAll()
        else:
            LookupDialog(self._editor, PAGES, front or self._workspace.dialog_parent).open()

    def _trash(self) -> None:
        from grimsheet_ui.features.recovery.trash import TrashDialog

        TrashDialog(self._editor, self._workspace).open()

    def _print(self) -> None:
        from grimsheet_ui.features.printing.dialog import PrintDialog

        if self._workspace.encounters:
            self.encounters.print()
            return
        ids = self._editor.records.links.with_companions(self._workspace.selected)
        PrintDialog(self._editor, ids, self._workspace.dialog_parent).open()

    def _copy(self, markdown: bool) -> None:
        from grimsheet_ui.features.printing.copy import copy_stat_blocks

        copy_stat_blocks(self._editor, self._workspace.selected, markdown)

    def _selection(self) -> tuple[list[str], str]:
        """Returns the selected ids, and what to call them in an undo step's name."""
        self._editor.flushing.emit()
        ids = self._workspace.selected
        return ids, self._editor.records.called(ids)

    def _duplicate(self) -> None:
        ids, name = self._selection()
        originals = self._editor.records.characters(self._editor.records.links.with_companions(ids), self._workspace)
        copies = [original.but(name=f"{original.title[:200]} (copy)") for original in originals]
        self._editor.add(f"Duplicate {name}", copies, self._workspace)

    def _delete(self) -> None:
        ids, name = self._selection()
        self._editor.apply_all(f"Delete {name}", dict.fromkeys(ids))
        self._editor.status_message.emit(f"Deleted {name}. Undo or File ▸ Trash brings it back.")

    def _about(self) -> None:
        credits = "\n".join(game.credit for game in GAMES.values())
        text = f"Grimsheet {__version__}\n\n{credits}\n\nYour characters are kept in\n{self._editor.library.path}"
        ask.tell(self._workspace, "About Grimsheet", text)
