"""A pack's name and description, and its earlier versions."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from grimsheet.content.packs import Pack, pack_changes
from grimsheet.library.history import BEFORE_RESTORE
from grimsheet.library.packs import Version
from grimsheet.text.errors import GrimsheetError
from grimsheet.text.words import fold, quoted
from grimsheet_ui.features.homebrew.game_box import Workroom
from grimsheet_ui.features.recovery.past import PastDialog
from grimsheet_ui.state.editor import Editor
from grimsheet_ui.widgets.controls import button, line_edit
from grimsheet_ui.widgets.dates import when
from grimsheet_ui.widgets.layout import STRETCH, column, labelled
from grimsheet_ui.widgets.text import label

ABOUT_LIMIT = 10_000


class PackDetails(Workroom):
    def __init__(
        self,
        editor: Editor,
        game: str,
        pack: Pack | None,
        saved: Callable[[str], object],
        parent: QWidget,
        start: Pack | None = None,
    ) -> None:
        """With no `pack`, it makes a new one, which holds what `start` does."""
        title = "This pack" if pack else "New set of house rules" if start else "New pack"
        super().__init__(editor, title, parent)
        self._pack, self._start, self._saved = pack, pack or start or Pack(game, ""), saved
        self.name, self.author = line_edit("Name"), line_edit("Author")
        self.about = QPlainTextEdit(self._start.about, tabChangesFocus=True)
        self.about.setAccessibleName("About")
        self.name.setText(self._start.name)
        self.author.setText(self._start.author)
        save = self.command("Save", self._save, role="primary")
        save.setDefault(True)
        fields = column(*(labelled(one.accessibleName(), one) for one in (self.name, self.author, self.about)))
        self.arrange("These go with it when you export it.", (fields, 1), button("Cancel", self.reject), save)
        self.resize(480, 360)
        self.name.setFocus()
        self.name.selectAll()

    def _save(self) -> None:
        name, old, game = self.name.text().strip(), self._pack, self._start.game
        if not fold(name):
            raise GrimsheetError("It needs a name.")
        if not (old and fold(old.name) == fold(name)) and self.editor.library.packs.find(game, name):
            raise GrimsheetError(f"There is a pack called {quoted(name)} already.")
        author, about = self.author.text().strip(), self.about.toPlainText()[:ABOUT_LIMIT]

        def edit(now: Pack) -> Pack:
            return replace(now if old else self._start, author=author, about=about).renamed(name)

        self.editor.change_pack(f"Describe {name}" if old else f"Start {name}", game, old.name if old else name, edit)
        self._saved(name)
        self.accept()


class VersionsDialog(PastDialog[Version]):
    def __init__(self, editor: Editor, game: str, parent: QWidget) -> None:
        def lines(one: Version) -> tuple[str, str]:
            return f"{one.name} · {one.reason}", f"{when(one.time)} · {one.summary}"

        super().__init__(editor, "Earlier versions", lines, parent)
        self._game = game
        self.would = label(role="accent", wrap=True)
        self.restore = button("Restore", lambda: self.attempt(self._restore), role="primary")
        about = (
            "Packs as they were before an edit, an import or their removal. Restoring keeps the present one here too."
        )
        self.arrange("Earlier versions", about, (column(self.list, self.would), 1), STRETCH, self.restore)
        self.resize(600, 500)
        self.list.selectionModel().currentChanged.connect(lambda: self.attempt(self._compare))
        self.fill(lambda: editor.library.packs.versions(game))
        self.attempt(self._compare)

    def _compare(self) -> None:
        self.restore.setEnabled(False)
        self.would.setText("" if self.list.rows else "There are none yet.")
        if version := self.list.current:
            old, now = self.editor.library.packs.load(version), self.editor.library.packs.find(self._game, version.name)
            self.would.setText(f"If you restore it: {pack_changes(now, old)}.")
            self.restore.setEnabled(True)

    def _restore(self) -> None:
        if version := self.list.current:
            old = self.editor.library.packs.load(version)
            self.editor.change_pack(f"Restore {old.name}", self._game, old.name, lambda _: old, BEFORE_RESTORE)
            self.accept()
