"""Shows what a spreadsheet would import, row by row, before anything is."""

from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QWidget

from grimsheet.core.character import Character
from grimsheet.files.npc_rows import checked, npc_tables, read_npcs
from grimsheet.files.row_import import Reading, RowResult
from grimsheet.games import GAMES, evaluate
from grimsheet.text.words import capitalized, counted
from grimsheet_ui.features.gm.batch import GroupField
from grimsheet_ui.fields.encoding_box import EncodingBox
from grimsheet_ui.state.editor import Editor
from grimsheet_ui.widgets.controls import ComboBox
from grimsheet_ui.widgets.dialog import Dialog
from grimsheet_ui.widgets.layout import column, labelled, panel, row
from grimsheet_ui.widgets.progress import watched
from grimsheet_ui.widgets.rows_model import Column
from grimsheet_ui.widgets.table import TableView
from grimsheet_ui.widgets.text import brief, label


class ImportDialog(Dialog):
    help_page = "gm.md#spreadsheets"

    def __init__(self, editor: Editor, source: Path | str, parent: QWidget) -> None:
        """`source` is a file, or pasted text. Raises GrimsheetError if it is no table at all."""
        self._tables, self._source = npc_tables(source), source
        super().__init__(f"Import {source.name if isinstance(source, Path) else 'pasted rows'}", parent, "Import")
        self._editor = editor
        self._reading = Reading[Character]()
        self.made: list[str] = []
        self.games = ComboBox("Game", {None: "None: each row says"} | {game: game.title for game in GAMES.values()})
        self.group = GroupField(editor)
        self.encoding = EncodingBox(self._tables[0].encoding)
        for field in (self.games, self.group, self.encoding):
            field.setFixedWidth(240)
        self.grid = TableView(
            "Rows",
            [
                Column[RowResult[Character]](
                    "Row",
                    lambda result: str(result.place if result.place.sheet else result.place.row),
                    160 if self._tables[0].sheet else 56,
                ),
                Column[RowResult[Character]]("Name", lambda result: result.name, 200, bold=True),
                Column[RowResult[Character]]("Would be", _verdict, tone=lambda result: "bad" if result.fault else None),
                Column[RowResult[Character]](
                    "Note", lambda result: result.remark, 260, tooltip=lambda result: result.remark
                ),
            ],
            scrolls=True,
        )
        self.detail, self.unknown = label(wrap=True), label(role="bad", wrap=True)
        self.skip_rows, self.skip_columns = QCheckBox("Skip the bad rows"), QCheckBox("Skip the unknown columns")
        self.count = label(role="muted")
        fields = [
            labelled("Game, for rows that name none", self.games),
            labelled("Group, for rows that name none", self.group),
        ]
        if self._tables[0].encoding:
            fields.append(labelled("Encoding, if letters look wrong", self.encoding))
        table = panel(column((self.grid, 1), self.detail, margin=8), "card")
        foot = row(self.skip_rows, self.skip_columns, None, self.count, gap=16)
        self.arrange(row(*fields, None), (table, 1), self.unknown, foot)
        self.fit(1180, 640)

        self.games.activated.connect(self._read)
        self.encoding.activated.connect(lambda: self.attempt(self._decode))
        self.skip_rows.toggled.connect(self._enable)
        self.skip_columns.toggled.connect(self._enable)
        self.grid.selectionModel().currentRowChanged.connect(self._show_detail)
        self._read()

    def _decode(self) -> None:
        self._tables = npc_tables(self._source, self.encoding.value)
        self._read()

    def _read(self) -> None:
        def read() -> None:
            games = self._editor.games
            self._reading = read_npcs(
                self._tables, self.games.value, games, lambda rows: watched(self, "Reading rows…", rows, len(rows))
            )

        self.attempt(read)
        found = self._reading
        # Bad rows first: among thousands, they are what has to be seen.
        self.grid.source.set_rows(sorted(found.results, key=lambda result: not result.fault))
        self.grid.setCurrentIndex(self.grid.source.index(0, 0))
        self.unknown.setText(brief(" ".join(map(capitalized, found.unused_columns)), 400))
        for widget in (self.unknown, self.skip_columns):
            widget.setVisible(bool(found.unused_columns))
        self.skip_rows.setVisible(bool(found.faults))
        bad = f", {counted(len(found.faults), 'bad row')}" if found.faults else ""
        self.count.setText(f"{counted(len(found.made), 'character')}{bad}")
        self._show_detail()
        self._enable()

    def _show_detail(self) -> None:
        """Shows the current row's fault or remark in full, which a cell may have no room for."""
        result = self.grid.current
        if result is None:
            text = ""
        elif result.fault:
            text = f"{result.place}, {result.fault}"
        else:
            text = result.remark
        self.detail.setText(brief(capitalized(text), 400))
        self.detail.setVisible(bool(text))

    def _enable(self) -> None:
        found = self._reading
        settled = (not found.faults or self.skip_rows.isChecked()) and (
            not found.unused_columns or self.skip_columns.isChecked()
        )
        self.ok.setEnabled(settled and bool(found.made))

    def carry_out(self) -> None:
        found = checked(self._source, self._reading, self.skip_rows.isChecked(), self.skip_columns.isChecked())
        group = self.group.name
        characters: list[Character] = [one.but(group=group) if group and not one.group else one for one in found]
        self.made = self._editor.add(f"Import {counted(len(characters), 'character')}", characters, over=self)
        skipped = f" Skipped {counted(len(self._reading.faults), 'row')}." if self._reading.faults else ""
        self._editor.status_message.emit(f"Added {counted(len(characters), 'character')}.{skipped}")


def _verdict(result: RowResult[Character]) -> str:
    if result.made is None:
        return capitalized(result.fault)
    sheet = evaluate(result.made)
    stats = [f"{sheet.stats[key].label} {sheet.stats[key].text}" for key in sheet.vitals[:2]]
    return " · ".join([sheet.subtitle, *stats])
