"""The turn counter, and the conditions that it counts down."""

from collections.abc import Iterable
from typing import Any

from PySide6.QtCore import QModelIndex, Qt

from grimsheet.content.catalog import offered
from grimsheet.core.play_state import Condition
from grimsheet.core.sheet import Sheet
from grimsheet.core.stat_changes import stat_changes
from grimsheet.play import gauges
from grimsheet.play.rolls import sentences
from grimsheet.text.words import counted, fold
from grimsheet_ui.fields.controls import edit_button
from grimsheet_ui.fields.entry_dialog import EntryDialog
from grimsheet_ui.fields.inputs import FormLines
from grimsheet_ui.fields.picker import Offer, Picker, PickerSource
from grimsheet_ui.state.binding import CharacterBinding, NamedEdit
from grimsheet_ui.widgets.controls import button, tool
from grimsheet_ui.widgets.layout import STRETCH, Card
from grimsheet_ui.widgets.rows_model import Column
from grimsheet_ui.widgets.table import TableView

LINES: FormLines = ["name", ["turns", "damage"], "text", "effects"]
TURNS = range(1000)
END = 3  # the column whose cross ends a condition


def _offers(sheet: Sheet[Any]) -> Iterable[Offer[Condition]]:
    held = {fold(one.name) for one in sheet.character.play.conditions}
    for one in offered(sheet.game, Condition):
        text = one.describe(sheet.infos) or "Marked only: it changes no number."
        lasts = f"Lasts {counted(one.turns, 'turn')}." if one.turns else "Lasts until it is ended."
        yield Offer(one, text, "You have it already. It does not stack." if fold(one.name) in held else "", text=lasts)


def _effect_text(sheet: Sheet[Any], condition: Condition) -> str:
    """Describes a condition. One that works through a switch has no effects, so the numbers it moves come first."""
    moved, shown = [], (*sheet.key_stats, *sheet.attributes)
    if condition.name in sheet.switches:
        changes = stat_changes(sheet.game.evaluate(gauges.end(sheet.character, condition.name)), sheet)
        moved = [f"{one.after.label} {one.brief}" for key, one in changes.items() if key in shown]
    return sentences(", ".join(moved), condition.describe(sheet.infos))


def _begin(condition: Condition) -> NamedEdit[Any]:
    return f"Add {condition.name}", lambda character: gauges.begin(character, condition)


CONDITIONS = PickerSource[Any, Condition]("a condition", Condition, _offers, _begin, LINES, many=False)


class Conditions(Card):
    def __init__(self, binding: CharacterBinding[Any]) -> None:
        self._binding = binding
        self.table = table = TableView[Condition](
            "Conditions",
            [
                Column("", lambda one: one.name, 144, bold=True, tooltip=lambda one: one.name),
                Column("", lambda one: _effect_text(binding.sheet, one), tone=lambda _: "muted"),
                Column(
                    "",
                    lambda one: _Turns(one.turns),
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
                    tooltip=lambda one: f"End {one.name}",
                    align=Qt.AlignmentFlag.AlignCenter,
                ),
            ],
            empty="No conditions.",
        )
        add = button("Condition…", lambda: Picker(binding, CONDITIONS, self).open(), "plus")
        end_turn = edit_button(binding, button("End turn"), self._end_turn)
        restart = edit_button(binding, tool("undo", "Count from turn 1 again"), self._restart)
        super().__init__("Turn", table, STRETCH, tools=(restart, add, end_turn))
        self.body.setSpacing(2)
        self.body.setContentsMargins(16, 10, 12, 4)
        table.clicked.connect(self._click)
        table.pointed.connect(lambda at, column: binding.preview(self._end(at) if column == END else None))
        table.deleted.connect(lambda at: binding.apply(*self._end(at)))
        table.chosen.connect(self._choose)
        binding.editor.flushing.connect(table.finish_editing)
        binding.watch(self._show)

    def _show(self, sheet: Sheet[Any]) -> None:
        self.title.setText(f"Turn {sheet.character.play.turn}")
        self.table.set_rows(sheet.character.play.conditions)

    def _end_turn(self) -> NamedEdit[Any]:
        return f"End turn {self._binding.character.play.turn}", gauges.end_turn

    def _restart(self) -> NamedEdit[Any] | None:
        if self._binding.character.play.turn == 1:
            return None
        return "Count from turn 1", lambda character: character.but(play=character.play.from_turn_one())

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
