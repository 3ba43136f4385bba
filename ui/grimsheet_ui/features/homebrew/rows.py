"""Imports a spreadsheet of content: match its columns, see what each row gives, then take it."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from PySide6.QtCore import QRect, QSignalBlocker
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from grimsheet.content.packs import MINE, Pack, pack_changes, plural
from grimsheet.core.entry import Entry
from grimsheet.core.record import LINE_LIMIT
from grimsheet.core.record_differences import record_differences
from grimsheet.files.content_lists import tables_to_match
from grimsheet.files.content_matching import (
    KEPT,
    MENTIONED,
    column_key,
    content_columns,
    fit,
    is_kept,
    likelihood,
    matched,
)
from grimsheet.files.content_rows import read_content
from grimsheet.files.row_import import Reading, RowResult, Source
from grimsheet.games import GAMES
from grimsheet.library.history import BEFORE_IMPORT
from grimsheet.spreadsheets.cells import column_letter
from grimsheet.spreadsheets.reading import Spreadsheet
from grimsheet.text.words import capitalized, counted, dotted, listed, quoted
from grimsheet_ui.features.homebrew.dialog import HomebrewDialog
from grimsheet_ui.features.homebrew.draft import blank_binding
from grimsheet_ui.features.homebrew.kinds import kinds
from grimsheet_ui.fields.encoding_box import EncodingBox
from grimsheet_ui.fields.game_pages import Pages
from grimsheet_ui.state.editor import Editor
from grimsheet_ui.theme.colors import Colors
from grimsheet_ui.theme.fonts import sans
from grimsheet_ui.widgets.controls import ComboBox
from grimsheet_ui.widgets.layout import STRETCH, Card, Scroll, column, labelled, panel, row
from grimsheet_ui.widgets.lists import RIGHT, DrawnList, draw_text, draw_two_lines
from grimsheet_ui.widgets.rows_model import Column, RowsModel
from grimsheet_ui.widgets.table import TableView
from grimsheet_ui.widgets.text import brief

NEW, CHANGED, SAME, WRONG = "new", "changed", "unchanged", "wrong"


@dataclass(frozen=True, slots=True)
class _Column:
    key: str
    heading: str
    sample: str
    field: str


def _state(line: RowResult[Entry]) -> str:
    if line.fault:
        return WRONG
    if line.old is None:
        return NEW
    return SAME if line.old == line.made else CHANGED


class RowsDialog(HomebrewDialog):
    def __init__(
        self,
        editor: Editor,
        pages: Pages,
        game: str,
        name: str,
        source: Source,
        on_imported: Callable[[Pack, str], object],
        parent: QWidget,
    ) -> None:
        tables = tables_to_match(source)
        super().__init__(editor, "Import rows", parent)
        self._source = source
        self.encoding = EncodingBox(tables[0].encoding)
        self._tables, self._on_imported, self._name = tables, on_imported, name.strip() or MINE
        self._pages = pages
        self._matching: dict[str, str] = {}
        self._reading = Reading[Entry]()
        # The game in view, unless the headings suit another better.
        best = {
            key: max(fit(layout, tables[0]) for layout in content_columns(one).values()) for key, one in GAMES.items()
        }
        self.game = self.game_box(max(best, key=lambda key: best[key] + (MENTIONED if key == game else 0)))
        self.kind, self.pack = ComboBox("Each row is", {}), ComboBox("Into the pack", {})
        self.sheet = ComboBox("Sheet", {at: brief(table.sheet, 40) for at, table in enumerate(tables)})
        self.pack.setEditable(True)
        self.pack.setInsertPolicy(ComboBox.InsertPolicy.NoInsert)
        self.columns = TableView[_Column](
            "Columns",
            [
                Column("Column", lambda one: one.heading, 116, bold=True),
                Column("For example", lambda one: one.sample, tone=lambda _: "muted"),
                Column(
                    "Is",
                    lambda one: one.field,
                    144,
                    self._match,
                    self._fields,
                    tone=lambda one: None if one.field else "muted",
                ),
            ],
        )
        spoken = Column[RowResult[Entry]]("", lambda one: f"{one.name}: {self._words(one)}")
        self.lines = DrawnList("Preview", RowsModel([spoken], key=id), self._draw, 48)
        self.preview = Card("What you get", (self.lines, 1))
        self.take = self.command("Import", self._import, role="primary")
        matching = Card("Columns", (Scroll(panel(column(self.columns, STRETCH))), 1))
        matching.note.setText("Click the last cell of a line to change it.")
        matching.setFixedWidth(440)
        boxes = [self.game, *([self.sheet] if len(tables) > 1 else []), self.kind, self.pack]
        if tables[0].encoding:
            boxes.append(self.encoding)
        choices = row(*((labelled(box.accessibleName(), box), 1) for box in boxes))
        body = column(choices, (row(matching, (self.preview, 1), gap=16), 1), gap=12)
        about = "A row that names an entry on offer adds to it. Nothing is stored until you import."
        self.cancel.setText("Cancel")
        self.arrange((body, 1), about=about, right=(self.take,))
        self.fit(1100, 660)
        for box in (self.game, self.sheet):
            box.currentIndexChanged.connect(self._guess_kind)
        self.kind.currentIndexChanged.connect(self._start_over)
        self.encoding.activated.connect(lambda: self.attempt(self._decode))
        self.pack.activated.connect(self._read)
        if line := self.pack.lineEdit():
            line.setMaxLength(LINE_LIMIT)
            line.editingFinished.connect(self._read)
        self._guess_kind()

    @property
    def _table(self) -> Spreadsheet:
        return self._tables[self.sheet.currentIndex()]

    @property
    def _pack(self) -> Pack:
        name = self.pack.currentText().strip() or self._name
        return self.editor.library.packs.find(self.game.value, name) or Pack(self.game.value, name)

    def _decode(self) -> None:
        self._tables = tables_to_match(self._source, self.encoding.value)
        self._read()

    def _fields(self) -> dict[Any, str]:
        return {"": "Passed over", KEPT: "Kept in the text"} | {
            key: one.heading for key, one in self._layout.fields.items()
        }

    def _guess_kind(self) -> None:
        game = self.editor.library.packs.games[self.game.value]
        known = content_columns(game)
        with QSignalBlocker(self.kind):
            self.kind.offer({kind: f"An {kind}" if kind[0] in "aeiou" else f"A {kind}" for kind in known})
            self.kind.choose(max(known, key=lambda kind: likelihood(game, known[kind], self._table, self._name, {})))
        typed = self.pack.currentText() or self._name
        self.attempt(
            lambda: self.pack.offer({one.name: one.name for one in self.editor.library.packs.of(self.game.value)})
        )
        self.pack.setEditText(typed)
        self._start_over()

    def _start_over(self) -> None:
        # Kept, since the table may be painted when the game has changed and the kind has not yet.
        self._layout = content_columns(GAMES[self.game.value])[self.kind.value]
        self._matching = {}
        self._read()

    def _match(self, position: int, field: str) -> None:
        others = {
            key: KEPT if one == field and field in self._layout.fields else one for key, one in self._matching.items()
        }
        self._matching = others | {self.columns.rows[position].key: field}
        self._read()

    def _read(self) -> None:
        table, layout = self._table, self._layout
        self._sheet = blank_binding(self.editor, self.game.value).sheet
        self._facts = kinds(self._pages[self.game.value])[self.kind.value].facts
        self.columns.set_rows(
            _Column(
                column_key(table, at),
                table.headings[at] or column_letter(at),
                brief(next((one[at] for one in table.rows[:100] if one[at]), ""), 60),
                field or (KEPT if is_kept(table, at, self._matching) else ""),
            )
            for at, field in enumerate(matched(layout, table, self._matching))
        )
        self._reading = Reading[Entry]()

        def read() -> None:
            self._reading = read_content(self._sheet.game, layout, [table], self._pack, self._matching)

        self.attempt(read)
        self.lines.source.set_rows(sorted(self._reading.results, key=lambda line: not line.fault))
        states, good = Counter(map(_state, self._reading.results)), len(self._reading.made)
        self.preview.note.setText(
            listed([f"{states[one]} {one}" for one in (NEW, CHANGED, SAME, WRONG) if states[one]])
        )
        noun = counted(good, self.kind.value, plural(self.kind.value))
        self.take.setText(f"Import {noun}" + (f" and skip {states[WRONG]}" if good and states[WRONG] else ""))
        self.take.setEnabled(good > 0)

    def _words(self, line: RowResult[Entry]) -> str:
        if line.made is None:
            return capitalized(line.fault)
        if line.old and line.old != line.made:
            return "; ".join(record_differences(line.old, line.made, self._sheet.infos))
        facts = self._facts(self._sheet, line.made) if isinstance(line.made, self._layout.entry_type) else ""
        return dotted(line.remark, facts, line.made.describe(self._sheet.infos)[:200])

    def _draw(self, painter: QPainter, box: QRect, line: RowResult[Entry], colors: Colors) -> None:
        state = _state(line)
        tone = {NEW: colors.good, CHANGED: colors.accent, SAME: colors.muted, WRONG: colors.bad}[state]
        second = colors.bad if line.fault or line.remark else colors.muted
        draw_two_lines(
            painter,
            box.adjusted(12, 0, -8, 0),
            brief(line.name, 44) or "No name",
            self._words(line) or " ",
            (colors.ink, second),
        )
        draw_text(painter, box.adjusted(0, 5, -12, -22), f"row {line.place.row} · {state}", sans(12), tone, RIGHT)

    def _import(self) -> None:
        self.columns.finish_editing()
        self._read()  # the pack's name may have been typed this moment
        before, entries = self._pack, self._reading.made
        if not entries:
            return
        label = f"Import {counted(len(entries), self.kind.value, plural(self.kind.value))}"
        after = self.editor.change_pack(
            label, before.game, before.name, lambda now: replace(now, on=True).adding(entries), BEFORE_IMPORT
        )
        if after:
            self._on_imported(after, f"Imported into {quoted(after.name)}: {pack_changes(before, after)}.")
        self.accept()
