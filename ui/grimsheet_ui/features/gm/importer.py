"""Shows what a spreadsheet would import, row by row, before anything is."""

from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QWidget

from grimsheet.core.character import Character
from grimsheet.files.npc_rows import Line, Reading, npc_tables, reading, source_name
from grimsheet.games import GAMES, evaluate
from grimsheet.text.words import counted
from grimsheet_ui.features.gm.batch import GroupField
from grimsheet_ui.features.gm.grid import Grid
from grimsheet_ui.features.gm.prompt import Prompt
from grimsheet_ui.state.editor import Editor
from grimsheet_ui.widgets.controls import ComboBox
from grimsheet_ui.widgets.layout import column, labelled, panel, row
from grimsheet_ui.widgets.progress import watched
from grimsheet_ui.widgets.rows_model import Column
from grimsheet_ui.widgets.text import brief, label


class ImportDialog(Prompt):
    def __init__(self, editor: Editor, source: Path | str, parent: QWidget) -> None:
        """`source` is a file, or pasted text. Raises GrimsheetError if it is no table at all."""
        self._tables, self._source = npc_tables(source), source_name(source)
        super().__init__(f"Import {source.name if isinstance(source, Path) else 'pasted rows'}", "Import", parent)
        self._editor = editor
        self._reading = Reading(self._source, (), ())
        self.made: list[str] = []
        self.games = ComboBox("Game", {None: "None: each row says"} | {game: game.title for game in GAMES.values()})
        self.group = GroupField(editor)
        for field in (self.games, self.group):
            field.setFixedWidth(240)
        self.grid = Grid(
            "Rows",
            [
                Column[Line]("Row", lambda line: line.place.removeprefix("row "), 160 if self._tables[0].sheet else 56),
                Column[Line]("Name", lambda line: line.name, 200, bold=True),
                Column[Line]("Would be", _verdict, tone=lambda line: "bad" if line.fault else None),
                Column[Line]("Note", lambda line: line.remark, 260, tooltip=lambda line: line.remark),
            ],
        )
        self.detail, self.unknown = label(wrap=True), label(role="bad", wrap=True)
        self.skip_rows, self.skip_columns = QCheckBox("Skip the bad rows"), QCheckBox("Skip the unknown columns")
        self.count = label(role="muted")
        fields = (
            labelled("Game, for rows that name none", self.games),
            labelled("Group, for rows that name none", self.group),
        )
        table = panel(column((self.grid, 1), self.detail, margin=8), "card")
        foot = row(self.skip_rows, self.skip_columns, None, self.count, gap=16)
        self.arrange((1180, 640), row(*fields, None), (table, 1), self.unknown, foot)

        self.games.activated.connect(self._read)
        self.skip_rows.toggled.connect(self._enable)
        self.skip_columns.toggled.connect(self._enable)
        self.grid.selectionModel().currentRowChanged.connect(self._detail)
        self._read()

    def _read(self) -> None:
        def read() -> None:
            self._reading = reading(
                self._source,
                self._tables,
                self.games.value,
                lambda rows: watched(self, "Reading rows…", rows, len(rows)),
                self._editor.library.packs.games,
            )

        self.attempt(read)
        found = self._reading
        # Bad rows first: among thousands, they are what has to be seen.
        self.grid.source.set_rows(sorted(found.lines, key=lambda line: not line.fault))
        self.grid.setCurrentIndex(self.grid.source.index(0, 0))
        self.unknown.setText(brief(" ".join(message[0].upper() + message[1:] for message in found.unknown), 400))
        for widget in (self.unknown, self.skip_columns):
            widget.setVisible(bool(found.unknown))
        self.skip_rows.setVisible(bool(found.faults))
        bad = f", {counted(len(found.faults), 'bad row')}" if found.faults else ""
        self.count.setText(f"{counted(len(found.characters), 'character')}{bad}")
        self._detail()
        self._enable()

    def _detail(self) -> None:
        """In full, which a cell may have no room for."""
        line = self.grid.current
        text = (f"{line.place}, {line.fault}" if line.fault else line.remark) if line else ""
        self.detail.setText(brief(text[:1].upper() + text[1:], 400))
        self.detail.setVisible(bool(text))

    def _enable(self) -> None:
        found = self._reading
        settled = (not found.faults or self.skip_rows.isChecked()) and (
            not found.unknown or self.skip_columns.isChecked()
        )
        self.ok.setEnabled(settled and bool(found.characters))

    def carry_out(self) -> None:
        found, group = self._reading.checked(self.skip_rows.isChecked(), self.skip_columns.isChecked()), self.group.name
        characters: list[Character] = [one.but(group=group) if group and not one.group else one for one in found]
        self.made = self._editor.add(f"Import {counted(len(characters), 'character')}", characters, over=self)
        skipped = f" Skipped {counted(len(self._reading.faults), 'row')}." if self._reading.faults else ""
        self._editor.status_message.emit(f"Added {counted(len(characters), 'character')}.{skipped}")


def _verdict(line: Line) -> str:
    if line.character is None:
        return line.fault[0].upper() + line.fault[1:]
    sheet = evaluate(line.character)
    stats = [f"{sheet.stats[key].label} {sheet.stats[key].text}" for key in sheet.vitals[:2]]
    return " · ".join([sheet.subtitle, *stats])
