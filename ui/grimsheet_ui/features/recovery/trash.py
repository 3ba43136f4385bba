"""Deleted characters, encounters and campaigns, kept until the user deletes them for good."""

from collections import Counter
from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from grimsheet.core.model.character import UNNAMED
from grimsheet.games import GAMES
from grimsheet.library.errors import DamagedRecord
from grimsheet.library.history import Checkpoint
from grimsheet.library.keys import CHARACTER, Stored
from grimsheet.library.listing import level_text
from grimsheet.text.words import counted, dotted, listed
from grimsheet_ui.state.editor import Editor
from grimsheet_ui.widgets import ask
from grimsheet_ui.widgets.dates import when
from grimsheet_ui.widgets.dialog import Dialog
from grimsheet_ui.widgets.layout import column
from grimsheet_ui.widgets.lists import DrawnList, TwoLineList
from grimsheet_ui.widgets.progress import watched
from grimsheet_ui.widgets.text import label


def _counted(deleted: Sequence[Checkpoint]) -> str:
    kinds = Counter(checkpoint.kind for checkpoint in deleted)
    return listed([counted(count, kind) for kind, count in kinds.items()])


def _lines(deleted: Checkpoint) -> tuple[str, str]:
    game = GAMES[deleted.game].title if deleted.game in GAMES else deleted.game
    what = game if deleted.kind == CHARACTER else deleted.kind.capitalize()
    return deleted.name or UNNAMED, dotted(what, level_text(deleted.level), f"deleted {when(deleted.time)}")


class TrashDialog(Dialog):
    help_page = "your-data.md#getting-it-back"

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
        about = "What you delete stays here, with its history, until you delete it for good."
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
        for command in (self.restore, self.forget):
            command.setEnabled(self.list.selectionModel().hasSelection())

    def _last_readable(self, deleted: Checkpoint) -> Stored:
        if record := self._history.last_readable(deleted.key):
            return record
        raise DamagedRecord(f"No version of {deleted.name or UNNAMED} can be read. A backup may have one.")

    def _restore(self) -> None:
        selected = self._selected
        each = watched(self, "Reading the trash…", selected, len(selected))
        back = {deleted.key: self._last_readable(deleted) for deleted in each}
        self.editor.apply_changes(f"Restore {_counted(selected)} from the trash", back, over=self)
        self.accept()

    def _forget(self) -> None:
        text = f"Delete {_counted(self._selected)} and all history for good? This cannot be undone."
        if ask.confirm(self, "Trash", text, "Delete for good"):
            self._history.forget([deleted.key for deleted in self._selected])
            self.editor.steps.clear()  # or Undo would bring them back
            self._show()
