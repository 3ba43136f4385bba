"""The conditions in force, and what each does."""

from collections.abc import Iterable
from typing import Any

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtWidgets import QFrame

from grimsheet.content.catalog import offered
from grimsheet.core.model.play_state import Condition
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.core.sheets.stat_changes import stat_changes
from grimsheet.play import gauges
from grimsheet.play.rolls import sentences
from grimsheet.text.words import counted, fold
from grimsheet_ui.fields.forms.entry_dialog import EntryDialog
from grimsheet_ui.fields.forms.inputs import FormLines
from grimsheet_ui.fields.pickers.offers import Offer, PickerSource
from grimsheet_ui.state.binding import CharacterBinding, NamedEdit
from grimsheet_ui.widgets.layout import column
from grimsheet_ui.widgets.rows_model import Column
from grimsheet_ui.widgets.table import TableView

LINES: FormLines = ["name", ["turns", "damage"], "text", "effects", "immune"]
TURNS = range(1000)
MARK_ONLY = "Marked only: it changes no number."
END = 3  # the column whose cross ends a condition


def _offers(sheet: Sheet) -> Iterable[Offer[Condition]]:
    held = {fold(condition.name) for condition in sheet.character.play.conditions}
    immunities = sheet.character.immunities
    for condition in offered(sheet.game, Condition):
        text = condition.describe(sheet.infos) or MARK_ONLY
        lasts = f"Lasts {counted(condition.turns, 'turn')}." if condition.turns else "Lasts until it is ended."
        why_not = "You have it already. It does not stack." if fold(condition.name) in held else ""
        yield Offer(
            condition, text, "You are immune to it." if fold(condition.name) in immunities else why_not, about=lasts
        )


def _effect_text(sheet: Sheet, condition: Condition) -> str:
    """Describes a condition. One that works through a switch has no effects, so the numbers it moves come first."""
    if fold(condition.name) in sheet.character.immunities:
        return "Immune: it has no effect."
    moved, shown = [], (*sheet.key_stats, *sheet.attributes)
    if condition.name in sheet.switches:
        changes = stat_changes(sheet.game.evaluate(gauges.end(sheet.character, condition.name)), sheet)
        moved = [f"{change.after.label} {change.brief}" for key, change in changes.items() if key in shown]
    return sentences(", ".join(moved), condition.describe(sheet.infos)) or MARK_ONLY


def _begin(condition: Condition) -> NamedEdit[Any]:
    return f"Add {condition.name}", lambda character: gauges.begin(character, condition)


CONDITIONS = PickerSource[Any, Condition]("a condition", Condition, _offers, _begin, LINES, many=False)


class Conditions(QFrame):
    def __init__(self, binding: CharacterBinding) -> None:
        super().__init__()
        self._binding = binding
        self.table = table = TableView[Condition](
            "Conditions",
            [
                Column("", lambda condition: condition.name, 100, bold=True, tooltip=lambda condition: condition.name),
                Column("", lambda condition: _effect_text(binding.sheet, condition), tone=lambda _: "muted"),
                Column(
                    "",
                    lambda condition: _Turns(condition.turns),
                    68,
                    self._set_turns,
                    span=TURNS,
                    tooltip=lambda _: "Turns left. With 0, it lasts until it is ended.",
                    align=Qt.AlignmentFlag.AlignRight,
                ),
                Column(
                    "",
                    lambda _: "×",
                    28,
                    bold=True,
                    tooltip=lambda condition: f"End {condition.name}",
                    align=Qt.AlignmentFlag.AlignCenter,
                ),
            ],
            wrap=True,
        )
        self.setLayout(column(table))
        table.clicked.connect(self._click)
        table.pointed.connect(lambda at, cell: binding.preview(self._end(at) if cell == END else None))
        table.deleted.connect(lambda at: binding.apply(*self._end(at)))
        table.chosen.connect(self._choose)
        binding.editor.flushing.connect(table.finish_editing)
        binding.watch(self._show)

    def _show(self, sheet: Sheet) -> None:
        # A new immunity changes a row's words but not its condition.
        self.table.set_rows(sheet.character.play.conditions)
        self.table.viewport().update()
        self.setVisible(bool(self.table.rows))

    def _end(self, at: int) -> NamedEdit[Any]:
        name = self.table.rows[at].name
        return f"End {name}", lambda character: gauges.end(character, name)

    def _click(self, index: QModelIndex) -> None:
        if index.column() == END:
            self._binding.apply(*self._end(index.row()))

    def _set_turns(self, at: int, turns: int) -> None:
        condition = self.table.rows[at].but(turns=int(turns))
        self._binding.apply(f"Set the turns of {condition.name}", _begin(condition)[1])

    def _choose(self, at: int) -> None:
        if at >= len(self.table.rows):  # a double click on the cross has ended it
            return
        old = self.table.rows[at]
        if self.table.currentIndex().column() == END:
            self._binding.apply(*self._end(at))
            return

        def replace(new: Condition) -> NamedEdit[Any]:
            return f"Edit {old.name}", lambda c: gauges.begin(
                c if new.name == old.name else gauges.end(c, old.name), new
            )

        EntryDialog(self._binding, f"Edit {old.name}", Condition, LINES, old, replace, self).open()


class _Turns(int):
    """A count of turns, which the cell shows in words and its editor as a number."""

    def __str__(self) -> str:
        return counted(int(self), "turn") if self else "lasting"
