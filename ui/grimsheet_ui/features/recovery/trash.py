"""Deleted characters, encounters and campaigns, kept until the user deletes them for good."""

from collections import Counter
from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from grimsheet.core.character import UNNAMED, Character
from grimsheet.games import GAMES
from grimsheet.library.documents import DeletedDocument
from grimsheet.library.errors import DamagedRecord
from grimsheet.library.history import Checkpoint
from grimsheet.library.listing import level_text
from grimsheet.text.words import counted, dotted, listed
from grimsheet_ui.state.editor import Editor
from grimsheet_ui.widgets import ask
from grimsheet_ui.widgets.dates import when
from grimsheet_ui.widgets.dialog import Dialog
from grimsheet_ui.widgets.layout import column
from grimsheet_ui.widgets.lists import DrawnList, TwoLineList
from grimsheet_ui.widgets.text import label

Deleted = Checkpoint | DeletedDocument


def _counted(deleted: Sequence[Deleted]) -> str:
    kinds = Counter("character" if isinstance(one, Checkpoint) else one.kind for one in deleted)
    return listed([counted(count, kind) for kind, count in kinds.items()])


def _lines(one: Deleted) -> tuple[str, str]:
    if isinstance(one, DeletedDocument):
        return one.name, f"{one.kind.capitalize()} · deleted {when(one.time)}"
    game = GAMES[one.game].title if one.game in GAMES else one.game
    return one.name or UNNAMED, dotted(game, level_text(one.level), f"deleted {when(one.time)}")


class TrashDialog(Dialog):
    help_page = "your-data.md#getting-it-back"

    def __init__(self, editor: Editor, parent: QWidget) -> None:
        super().__init__("Trash", parent)
        self.editor = editor
        editor.flushing.emit()
        self.list = TwoLineList[Deleted]("Trash", _lines)
        self._history, self._documents = editor.library.history, editor.library.documents
        self.list.setSelectionMode(DrawnList.SelectionMode.ExtendedSelection)
        self.empty = label("The trash is empty.", "muted")
        self.restore = self.command("Restore", self._restore, role="primary")
        self.forget = self.command("Delete for good…", self._forget, "remove")
        about = "What you delete stays here, characters with their history, until you delete it for good."
        self.arrange((column(self.empty, self.list), 1), about=about, left=(self.forget,), right=(self.restore,))
        self.list.setFocus()
        self.resize(560, 480)
        self.list.selectionModel().selectionChanged.connect(self._enable)
        self.list.chosen.connect(lambda: self.restore.click())
        self._show()

    @property
    def _selected(self) -> list[Deleted]:
        return [self.list.rows[index.row()] for index in self.list.selectedIndexes()]

    @property
    def _selected_documents(self) -> list[str]:
        return [one.id for one in self._selected if isinstance(one, DeletedDocument)]

    def _show(self) -> None:
        self.attempt(lambda: self.list.fill(self._everything()))
        self.empty.setVisible(not self.list.rows)
        self._enable()

    def _everything(self) -> list[Deleted]:
        deleted: list[Deleted] = [*self._history.trash(), *self._documents.trash()]
        return sorted(deleted, key=lambda one: one.at, reverse=True)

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
        back = {one.character: self._last_readable(one) for one in self._selected if isinstance(one, Checkpoint)}
        documents = {id: self._documents.from_trash(id) for id in self._selected_documents}
        self.editor.apply_all(f"Restore {_counted(self._selected)} from the trash", back, documents=documents)
        self.accept()

    def _forget(self) -> None:
        text = f"Delete {_counted(self._selected)} and all history for good? This cannot be undone."
        if ask.choose(self, "Trash", text, ["Delete for good"]):
            self._history.forget([one.character for one in self._selected if isinstance(one, Checkpoint)])
            self._documents.forget(self._selected_documents)
            self.editor.clear_history()  # or Undo would bring them back
            self._show()
