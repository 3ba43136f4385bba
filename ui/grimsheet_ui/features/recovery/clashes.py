"""Asks what an import should do with characters that the library has in another version."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QWidget

from grimsheet.library.importing import Clash, OnClash
from grimsheet.text.words import counted
from grimsheet_ui.features.recovery.differences_panel import DifferencesPanel
from grimsheet_ui.state.editor import Editor
from grimsheet_ui.widgets.controls import button
from grimsheet_ui.widgets.dates import when
from grimsheet_ui.widgets.dialog import Dialog
from grimsheet_ui.widgets.layout import column, row
from grimsheet_ui.widgets.lists import TwoLineList
from grimsheet_ui.widgets.text import brief, label


def _lines(clash: Clash) -> tuple[str, str]:
    stored, incoming = clash.stored, clash.incoming.character
    if stored.quick:
        return stored.title, "A quick NPC that differs in the file"
    return stored.title, f"Level {stored.level} here, {incoming.level} in the file"


class ClashDialog(Dialog):
    help_page = "your-data.md"

    def __init__(
        self, editor: Editor, clashes: Sequence[Clash], answered: Callable[[OnClash], object], parent: QWidget
    ) -> None:
        super().__init__("Import", parent)
        self.editor = editor
        editor.flushing.emit()
        self.list = TwoLineList[Clash]("Import", _lines)
        self.cancel.setText("Cancel")
        self._answered = answered
        self.stored_at, self.saved_at = label(wrap=True), label(wrap=True)
        dates = column(self.stored_at, self.saved_at, gap=2)
        self.differences = DifferencesPanel(column(dates, label("Replacing would change:", "muted"), gap=12))
        self.list.setFixedWidth(260)
        whom = clashes[0].stored.title if len(clashes) == 1 else counted(len(clashes), "character")
        self.heading.setText(brief(f"The library has another version of {whom}", 80))
        self.arrange(
            (row(self.list, (self.differences, 1), gap=16), 1),
            about="Replacing keeps yours in History, and can be undone. "
            "A file without GM notes leaves yours as they are.",
            left=(button("Keep both", lambda: self._answer(OnClash.KEEP_BOTH)),),
            right=(button("Replace", lambda: self._answer(OnClash.REPLACE), role="primary"),),
        )
        self.list.setFocus()
        self.resize(760, 480)
        self.list.selectionModel().currentChanged.connect(self._compare)
        self.list.fill(clashes)

    def _compare(self) -> None:
        if clash := self.list.current:
            stored, saved = self.editor.library.changed_at(clash.stored.id or ""), clash.incoming.saved
            self.stored_at.setText(f"Last changed here: {when(stored)}")
            self.saved_at.setText(f"File saved: {when(saved)}" if saved else "")
            self.differences.show_lines(clash.differences)

    def _answer(self, on_clash: OnClash) -> None:
        if self.attempt(lambda: self._answered(on_clash)):
            self.accept()
