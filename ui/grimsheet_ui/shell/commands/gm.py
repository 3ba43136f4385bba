"""The commands for NPCs, and for many characters at once. Each imports its dialog when it is first run."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from grimsheet.core.sheets.sheet import Game
from grimsheet.games import GAMES
from grimsheet_ui.fields.new_character import new_character
from grimsheet_ui.games import PAGES
from grimsheet_ui.shell.workspace import Workspace
from grimsheet_ui.state.editor import Editor

if TYPE_CHECKING:
    from grimsheet_ui.features.gm.batch import Batch
    from grimsheet_ui.features.gm.generator import GeneratorDialog


class GmCommands(QObject):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace, self._editor = workspace, workspace.editor
        self._generator: GeneratorDialog | None = None
        workspace.npcs_wanted.connect(self.generate)
        workspace.bestiary_wanted.connect(self.bestiary)
        workspace.finish_wanted.connect(self.finish_open)

    def generate(self, game: Game | None = None, pregens: bool = False) -> None:
        from grimsheet_ui.features.gm.generator import GeneratorDialog

        self._editor.flushing.emit()
        last = self._generator.fields.game if self._generator else None
        if self._generator is None:
            self._generator = GeneratorDialog(self._editor, PAGES, self._workspace)
            self._generator.kept.connect(self._kept)
        unkept = last if last and self._generator.drafts else None
        opened = GAMES[self._editor.sheet.game.key] if self._editor.sheet else None
        campaign = self._editor.in_view.campaign
        in_view = GAMES[campaign.game] if campaign else None
        self._generator.start(game or in_view or unkept or opened or last or next(iter(GAMES.values())))
        if pregens:
            self._generator.fields.choose_pregens()

    def _kept(self, ids: list[str], printing: bool) -> None:
        self._workspace.select(ids)
        if printing:
            from grimsheet.printing.options import Layout
            from grimsheet_ui.features.printing.dialog import PrintDialog

            dialog = PrintDialog(self._editor, ids, self._workspace.dialog_parent)
            are_npcs = all(character.is_npc for character in self._editor.records.characters(ids))
            dialog.choices.layouts[Layout.CARDS if are_npcs else Layout.SHEET].setChecked(True)
            dialog.open()

    def _add_creature(self, game: Game) -> None:
        self._workspace.show_characters()
        self._editor.add("New creature", [new_character(self._editor, PAGES[game.key], quick={})])
        if self._workspace.character_view:
            self._workspace.character_view.start()

    def bestiary(self, game: Game | None = None) -> None:
        from grimsheet_ui.features.gm.bestiary import BestiaryDialog

        self._editor.flushing.emit()
        opened = self._editor.sheet.game if self._editor.sheet else next(iter(GAMES.values()))
        dialog = BestiaryDialog(self._editor, (game or opened).key, self._workspace.dialog_parent)
        dialog.accepted.connect(lambda: self._workspace.select(dialog.made))
        dialog.own_wanted.connect(self._add_creature)
        dialog.open()

    def finish(self) -> None:
        ids = self._workspace.selected
        if len(ids) > 1:
            self._finish_all(ids)
        else:
            self._workspace.show_characters()
            self._editor.open(ids[0])
            self.finish_open()

    def finish_open(self) -> None:
        from grimsheet_ui.features.gm.finish import FinishDialog

        self._editor.flushing.emit()
        if self._editor.sheet:
            FinishDialog(self._editor, self._editor.sheet, self._workspace.dialog_parent).open()

    def _finish_all(self, ids: Sequence[str]) -> None:
        from grimsheet_ui.features.gm.batch import LevelDialog

        LevelDialog(self._editor, ids, self._workspace.dialog_parent, finishing=True).open()

    def move(self) -> None:
        from grimsheet_ui.features.gm.batch import MoveToGroupDialog

        self._batch(MoveToGroupDialog)

    def change_level(self) -> None:
        from grimsheet_ui.features.gm.batch import LevelDialog

        self._batch(LevelDialog)

    def make_copies(self) -> None:
        from grimsheet_ui.features.gm.batch import CopiesDialog

        self._batch(CopiesDialog)

    def _batch(self, dialog_type: "Callable[[Editor, Sequence[str], QWidget], Batch]") -> None:
        self._editor.flushing.emit()
        dialog = dialog_type(self._editor, self._workspace.selected, self._workspace.dialog_parent)
        dialog.accepted.connect(lambda: self._workspace.select(dialog.made or dialog.ids))
        dialog.open()

    def compare(self) -> None:
        from grimsheet_ui.features.gm.compare import CompareDialog

        CompareDialog(self._editor, self._workspace.selected, self._workspace.dialog_parent).open()
