"""A card for some of the entries in one of the character's lists, such as the spells of one tradition."""

from collections.abc import Callable, Iterable, Sequence
from typing import Generic

from PySide6.QtWidgets import QWidget

from grimsheet.core import edits
from grimsheet.core.entry import Entry
from grimsheet.games.demon_lord.character import Hero
from grimsheet_ui.fields.entry_dialog import EntryDialog
from grimsheet_ui.fields.inputs import FormLines
from grimsheet_ui.state.binding import CharacterBinding, NamedEdit
from grimsheet_ui.widgets.controls import tool
from grimsheet_ui.widgets.layout import Card, Part
from grimsheet_ui.widgets.rows_model import Column, Row
from grimsheet_ui.widgets.table import TableView

LinesFor = Callable[[CharacterBinding[Hero], Entry], FormLines]


def edit_entry(binding: CharacterBinding[Hero], field: str, row: int, lines: LinesFor, parent: QWidget) -> None:
    entry: Entry = getattr(binding.character, field)[row]

    def choice(edited: Entry) -> NamedEdit[Hero]:
        return f"Edit {entry.name}", lambda character: edits.replace(character, field, row, edited)

    EntryDialog(binding, f"Edit {entry.kind}", type(entry), lines(binding, entry), entry, choice, parent).open()


def removal(binding: CharacterBinding[Hero], field: str, row: int) -> NamedEdit[Hero]:
    return f"Remove {getattr(binding.character, field)[row].name}", lambda character: edits.remove(
        character, field, row
    )


class HeldCard(Card, Generic[Row]):
    """`row_of` gives a line's row in `field`, or None for a line that is only shown."""

    def __init__(
        self,
        binding: CharacterBinding[Hero],
        field: str,
        lines: LinesFor,
        columns: Sequence[Column[Row]],
        row_of: Callable[[Row], int | None],
        tools: tuple[Part, ...] = (),
        empty: str = "",
    ) -> None:
        self._binding, self._field, self._lines, self._row_of = binding, field, lines, row_of
        table, edit, remove = TableView("", columns, empty, wrap=True), tool("edit", "Edit"), tool("remove", "Remove")
        super().__init__("", table, tools=(edit, remove, *tools))
        self.table, self.edit, self.remove = table, edit, remove
        self._owner = binding.character.id
        edit.clicked.connect(lambda: self._change(table.selected))
        remove.clicked.connect(lambda: self._drop(table.selected))
        table.chosen.connect(self._change)
        table.deleted.connect(self._drop)
        table.selectionModel().selectionChanged.connect(self._enable)
        binding.previews(remove, lambda: self._removal(table.selected))
        binding.editor.flushing.connect(table.finish_editing)

    def fill(self, title: str, noun: str, rows: Iterable[Row]) -> None:
        if (self._owner, self.title.text()) != (self._binding.character.id, title):
            self._owner = self._binding.character.id
            self.table.selectionModel().clear()
        self.title.setText(title)
        self.table.setAccessibleName(title)
        for button, verb in ((self.edit, "Edit"), (self.remove, "Remove")):
            button.setAccessibleName(f"{verb} the selected {noun}")
        self.table.set_rows(rows)
        self._enable()

    def _row(self, position: int | None) -> int | None:
        return None if position is None else self._row_of(self.table.rows[position])

    def _change(self, position: int | None) -> None:
        if (row := self._row(position)) is not None:
            edit_entry(self._binding, self._field, row, self._lines, self)

    def _removal(self, position: int | None) -> NamedEdit[Hero] | None:
        row = self._row(position)
        return None if row is None else removal(self._binding, self._field, row)

    def _drop(self, position: int | None) -> None:
        self.table.finish_editing()
        if choice := self._removal(position):
            self._binding.apply(*choice)

    def _enable(self) -> None:
        for button in (self.edit, self.remove):
            button.setEnabled(self._row(self.table.selected) is not None)
