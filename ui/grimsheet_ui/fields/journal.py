"""A character's journal or a campaign's log: the entries, newest first, and beside them the one being written."""

from datetime import date
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QLayout

from grimsheet.core.model import edits
from grimsheet.core.model.journal import JournalEntry
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.text.words import counted
from grimsheet_ui.fields.controls import WindowUndo, line_field, prose_field
from grimsheet_ui.state.binding import MAIN, CharacterBinding
from grimsheet_ui.theme.colors import Colors
from grimsheet_ui.widgets.controls import button, search_field, tool
from grimsheet_ui.widgets.layout import Card, column, panel, row
from grimsheet_ui.widgets.lists import DrawnList, draw_two_lines
from grimsheet_ui.widgets.rows_model import Column, RowsModel
from grimsheet_ui.widgets.text import brief, label

_NO_ENTRY = JournalEntry()

SHOWN = 80  # how many letters of an entry the list shows


class JournalRow(NamedTuple):
    """A row of the list. It holds only what is shown, so that typing further into an entry repaints nothing."""

    row: int  # the entry's position in the journal
    date: str
    start: str  # the beginning of the entry's text


class JournalWords(NamedTuple):
    title: str = "Journal"
    remark: str = "Printed only when you ask."
    empty: str = "Nothing yet. A new level is noted here."


def journal_page(binding: CharacterBinding) -> QLayout:
    return column((JournalCard(binding, JournalWords()), 1))


class JournalCard(Card):
    def __init__(self, binding: CharacterBinding, words: JournalWords) -> None:
        self.new = button("New entry", self._add, "plus", "primary")
        super().__init__(words.title, tools=(self.new,))
        self._binding, self._words, self._noun = binding, words, words.title.lower()
        self._row: int | None = None  # the position of the entry being written
        self._journal: tuple[JournalEntry, ...] | None = None
        self._id: str | None = None
        self._listing = False
        self._inner = binding.twin()  # the fields' binding; it also follows the choice of entry

        self.search = search_field(f"Search the {self._noun}")
        WindowUndo(self.search)
        spoken = Column[JournalRow](
            "", lambda listed: f"{listed.date}: {brief(listed.start, SHOWN)}", tooltip=lambda _: ""
        )
        self.list = DrawnList("Entries", RowsModel([spoken], key=lambda listed: listed.row), _draw, 48)
        self.date = line_field(self._inner, "the entry’s date", partial(self._get, "date"), partial(self._put, "date"))
        self.text = prose_field(
            self._inner, "the entry", partial(self._get, "text"), partial(self._put, "text"), "What happened?"
        )
        self.remove = tool("remove", "Remove the entry", self._remove)
        self._entry = panel(column(row(label("Date", "muted"), (self.date, 1), self.remove), (self.text, 1)))
        self._nothing = label(role="muted", wrap=True)
        left = panel(column(self.search, (self.list, 1)))
        left.setFixedWidth(248)
        self.body.addLayout(row(left, (self._entry, 1), (self._nothing, 1), gap=16), 1)

        binding.places[MAIN] = self.new
        self.search.textChanged.connect(self._search)
        self.list.selectionModel().currentChanged.connect(self._choose)
        self.list.chosen.connect(lambda: self.text.setFocus())
        binding.watch(self._show)

    def _get(self, field: str, character: Any) -> str:
        has_entry = self._row is not None and self._row < len(character.journal)
        return str(getattr(character.journal[self._row] if has_entry else _NO_ENTRY, field))

    def _put(self, field: str, character: Any, text: str) -> Any:
        if self._row is None:
            return character
        return edits.replace(character, "journal", self._row, character.journal[self._row].but(**{field: text}))

    def _show(self, sheet: Sheet) -> None:
        old, new = self._journal, sheet.character.journal
        if sheet.character.id != self._id or old is None:
            self._id, self._row = sheet.character.id, len(new) - 1 if new else None
            self.search.blockSignals(True)
            self.search.clear()
            self.search.blockSignals(False)
        elif old != new:  # show the entry that changed, so that no undo happens out of sight
            pairs = enumerate(zip(old, new, strict=False))
            changed = next((at for at, (was, now) in pairs if was is not now and was != now), len(new) - 1)
            self._row = changed if new else None
        self._journal = new
        self._list()

    def _search(self) -> None:
        self._row = None
        self._list()

    def _list(self) -> None:
        journal, typed = self._journal or (), self.search.text()
        rows = [
            JournalRow(at, entry.date, entry.text[: SHOWN + 1])
            for at, entry in enumerate(journal)
            if not typed or at == self._row or entry.has(typed)
        ]
        rows.reverse()
        if self._row is None and rows:
            self._row = rows[0].row
        self._listing = True
        self.list.source.set_rows(rows)
        at = next((at for at, listed in enumerate(rows) if listed.row == self._row), -1)
        self.list.setCurrentIndex(self.list.source.index(at, 0))
        self._listing = False
        count = counted(len(journal), "entry", "entries")
        self.note.setText(f"{len(rows)} of {count}" if typed else f"{count}. {self._words.remark}")
        self._nothing.setText("No entry has those words." if journal else self._words.empty)
        if not rows and self._entry.isAncestorOf(self.window().focusWidget() or self):
            self.new.setFocus()
        self._nothing.setVisible(not rows)
        self._entry.setVisible(bool(rows))
        self._inner.show(self._binding.sheet)

    def _choose(self) -> None:
        if not self._listing and (chosen := self.list.current):
            self._row = chosen.row
            self._inner.show(self._binding.sheet)

    def _add(self) -> None:
        self.search.clear()
        entry = JournalEntry(date=date.today().isoformat())
        self._binding.apply(f"Add a {self._noun} entry", lambda character: edits.append(character, "journal", entry))
        self.text.setFocus()

    def _remove(self) -> None:
        if (at := self._row) is not None:
            self._binding.apply(
                f"Remove a {self._noun} entry", lambda character: edits.remove(character, "journal", at)
            )


def _draw(painter: QPainter, box: QRect, listed: JournalRow, colors: Colors) -> None:
    first = brief(listed.start, SHOWN) or "Empty"
    draw_two_lines(painter, box.adjusted(12, 0, -8, 0), first, listed.date or "Undated", (colors.ink, colors.muted))
