"""Export for Foundry VTT: the selected characters, or all who are in an encounter."""

from collections.abc import Sequence

from PySide6.QtWidgets import QCheckBox, QComboBox, QWidget

from grimsheet.core.character import Character
from grimsheet.encounters.encounter import Encounter
from grimsheet.files import foundry
from grimsheet.games import GAMES, definition
from grimsheet.text.errors import GrimsheetError
from grimsheet.text.words import counted, first_few, first_lines
from grimsheet_ui.state.editor import Editor
from grimsheet_ui.widgets import ask
from grimsheet_ui.widgets.dialog import Dialog
from grimsheet_ui.widgets.text import label

ABOUT = (
    "Each character becomes one actor file. In Foundry, make an actor of the same type, "
    "right-click it and choose Import Data."
)


class FoundryExportDialog(Dialog):
    help_page = "foundry.md#exporting"

    def __init__(self, editor: Editor, ids: Sequence[str], parent: QWidget, encounter: str = "") -> None:
        """`encounter` is the id of the one to offer first."""
        super().__init__("Export for Foundry VTT", parent, "Export…")
        self._editor, self._ids = editor, editor.links.with_companions(ids)
        self._who = QComboBox()
        self._who.setAccessibleName("Who")
        self._who.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        if ids:
            self._who.addItem(f"Selected: {editor.called(ids)}", "")
        for id, one in editor.documents(Encounter).items():
            if definition(GAMES[one.game]).foundry:
                self._who.addItem(f"Encounter: {one.title}", id)
        self._who.setCurrentIndex(max(self._who.findData(encounter), 0))
        self._party, self._gm_notes = QCheckBox("With the &party"), QCheckBox("With &GM notes")
        self._party.setChecked(True)
        self._names = label(wrap=True)
        self._who.currentIndexChanged.connect(self._show_who)
        self._party.toggled.connect(self._show_who)
        self.arrange(self._who, self._party, self._gm_notes, self._names, about=ABOUT)
        self._show_who()
        self.fit(520)

    def _characters(self) -> tuple[list[Character], list[str]]:
        """Those who are chosen, and the names of those who are missing from the library."""
        encounter = self._editor.documents(Encounter).get(self._who.currentData())
        if encounter is None:
            return list(self._editor.characters(self._ids)), []
        chosen = [one for one in encounter.combatants(self._editor.readable) if one.is_foe or self._party.isChecked()]
        return [one.character for one in chosen if one.character], [one.name for one in chosen if not one.character]

    def _show_who(self) -> None:
        characters, missing = self._characters()
        names = [one.title for one in characters if foundry.can_export(one)]
        lines = [
            f"{counted(len(names), 'file')}: {first_few(names, 6)}." if names else "",
            f"Left out: {first_few(missing, 3)}." if missing else "",
            foundry.why_not_exported(characters),
        ]
        self._names.setText("\n".join(filter(None, lines)) or "Select characters in the roster, or make an encounter.")
        self._party.setEnabled(bool(self._who.currentData()))
        self.ok.setEnabled(bool(names))

    def accept(self) -> None:
        """Stays open if no folder is chosen, or it cannot be written."""
        folder, gm_notes = ask.folder(self, "Folder for the actor files"), self._gm_notes.isChecked()
        if folder is None:
            return
        try:
            exported = foundry.write_actors(self._characters()[0], folder, gm_notes, keep=True)
        except GrimsheetError as error:
            ask.tell(self, "Export for Foundry VTT", str(error))
            return
        super().accept()
        self._editor.status_message.emit(foundry.export_report(exported, folder, gm_notes))
        if exported.warnings:
            self._editor.refused.emit(first_lines(exported.warnings, 4))
