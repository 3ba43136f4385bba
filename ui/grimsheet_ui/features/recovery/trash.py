"""Deleted characters, kept until the user deletes them for good."""

from PySide6.QtWidgets import QWidget

from grimsheet.core.character import UNNAMED, Character
from grimsheet.games import GAMES
from grimsheet.library.errors import DamagedRecord
from grimsheet.library.history import Checkpoint
from grimsheet.text.words import counted
from grimsheet_ui.state.editor import Editor
from grimsheet_ui.widgets import ask
from grimsheet_ui.widgets.dates import when
from grimsheet_ui.widgets.dialog import Dialog
from grimsheet_ui.widgets.layout import column
from grimsheet_ui.widgets.lists import DrawnList, TwoLineList
from grimsheet_ui.widgets.text import label


def _lines(one: Checkpoint) -> tuple[str, str]:
    game = GAMES[one.game].title if one.game in GAMES else one.game
    return one.name or UNNAMED, f"{game} · level {one.level} · deleted {when(one.time)}"


class TrashDialog(Dialog):
    def __init__(self, editor: Editor, parent: QWidget) -> None:
        super().__init__("Trash", parent)
        self.editor = editor
        editor.flushing.emit()
        self.list = TwoLineList[Checkpoint]("Trash", _lines)
        self._history = editor.library.history
        self.list.setSelectionMode(DrawnList.SelectionMode.ExtendedSelection)
        self.empty = label("The trash is empty.", "muted")
        self.restore = self.command("Restore", self._restore, role="primary")
        self.forget = self.command("Delete for good…", self._forget, "remove")
        about = "Deleted characters stay here, with their history, until you delete them for good."
        self.arrange((column(self.empty, self.list), 1), about=about, left=(self.forget,), right=(self.restore,))
        self.list.setFocus()
        self.resize(560, 480)
        self.list.selectionModel().selectionChanged.connect(self._enable)
        self.list.chosen.connect(lambda: self.restore.click())
        self._show()

    @property
    def _selected(self) -> list[Checkpoint]:
        return [self.list.rows[index.row()] for index in self.list.selectedIndexes()]

    def _show(self) -> None:
        self.attempt(lambda: self.list.fill(self._history.trash()))
        self.empty.setVisible(not self.list.rows)
        self._enable()

    def _enable(self) -> None:
        for one in (self.restore, self.forget):
            one.setEnabled(self.list.selectionModel().hasSelection())

    def _last_readable(self, deleted: Checkpoint) -> Character:
        for checkpoint in self._history.of(deleted.character):
            try:
                return self._history.load(checkpoint)
            except DamagedRecord:
                continue
        raise DamagedRecord(f"No version of {deleted.name or UNNAMED} can be read. A backup may have one.")

    def _restore(self) -> None:
        back = {one.character: self._last_readable(one) for one in self._selected}
        self.editor.apply_all(f"Restore {counted(len(back), 'character')} from the trash", back)
        self.accept()

    def _forget(self) -> None:
        text = f"Delete {counted(len(self._selected), 'character')} and all history for good? This cannot be undone."
        if ask.choose(self, "Trash", text, ["Delete for good"]):
            self._history.forget([one.character for one in self._selected])
            self.editor.clear_history()  # or Undo would bring them back
            self._show()
