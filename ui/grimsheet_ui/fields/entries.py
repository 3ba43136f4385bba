"""A card that lists one of the character's lists of entries, with Add, Edit and Remove."""

from collections.abc import Callable, Sequence
from typing import Generic

from grimsheet.content.catalog import E
from grimsheet.core import edits
from grimsheet.core.sheet import C, Sheet
from grimsheet_ui.fields.entry_dialog import EntryDialog
from grimsheet_ui.fields.picker import Picker, PickerSource
from grimsheet_ui.state.binding import CharacterBinding, NamedEdit
from grimsheet_ui.widgets.controls import button, tool
from grimsheet_ui.widgets.layout import Card
from grimsheet_ui.widgets.rows_model import Column
from grimsheet_ui.widgets.table import TableView


class EntryList(Card, Generic[C, E]):
    """`field` names the list in the character, and is also the place that To do leads to."""

    def __init__(
        self,
        binding: CharacterBinding[C],
        title: str,
        field: str,
        source: PickerSource[C, E],
        columns: Sequence[Column[E]],
        empty: str,
        wrap: bool = True,
    ) -> None:
        self._binding, self._field, self._source = binding, field, source
        table = TableView(title, columns, empty, wrap)
        add = button(f"Add {source.noun}…", picture="plus", role="primary")
        edit, remove = (
            tool("edit", f"Edit the selected {source.entry_type.kind}"),
            tool("remove", f"Remove the selected {source.entry_type.kind}"),
        )
        super().__init__(title, table, tools=(edit, remove, add))
        self.table, self.add, self.edit, self.remove = table, add, edit, remove
        self._owner = binding.character.id

        add.clicked.connect(self.pick)
        edit.clicked.connect(lambda: self.change(table.selected))
        remove.clicked.connect(lambda: self.drop(table.selected))
        table.chosen.connect(self.change)
        table.deleted.connect(self.drop)
        table.selectionModel().selectionChanged.connect(self._enable)
        binding.previews(remove, lambda: self._removal(table.selected))
        binding.editor.flushing.connect(table.finish_editing)
        binding.places[field] = add
        binding.watch(self._show)

    def previews(self, choice: Callable[[int], NamedEdit[C] | None]) -> None:
        """Pointing at a row previews this choice for it."""
        self.table.pointed.connect(lambda row, _: self._binding.preview(choice(row) if row >= 0 else None))

    def pick(self) -> None:
        Picker(self._binding, self._source, self).open()

    def change(self, row: int | None) -> None:
        if row is None:
            return
        entry, source = self.table.rows[row], self._source

        def choice(edited: E) -> NamedEdit[C]:
            return f"Edit {entry.name}", lambda character: edits.replace(character, self._field, row, edited)

        EntryDialog(
            self._binding, f"Edit {source.entry_type.kind}", source.entry_type, source.lines, entry, choice, self
        ).open()

    def drop(self, row: int | None) -> None:
        self.table.finish_editing()
        if removal := self._removal(row):
            self._binding.apply(*removal)

    def _removal(self, row: int | None) -> NamedEdit[C] | None:
        if row is None:
            return None
        return f"Remove {self.table.rows[row].name}", lambda character: edits.remove(character, self._field, row)

    def _show(self, sheet: Sheet[C]) -> None:
        if self._owner != sheet.character.id:
            self._owner = sheet.character.id
            self.table.selectionModel().clear()
        self.table.set_rows(getattr(sheet.character, self._field))
        # A column may show more than its row holds, such as whether the row's level is reached.
        self.table.viewport().update()
        self._enable()

    def _enable(self) -> None:
        for one in (self.edit, self.remove):
            one.setEnabled(self.table.selected is not None)
