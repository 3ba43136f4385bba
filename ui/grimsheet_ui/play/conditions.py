"""The turn counter, and the conditions that it counts down."""

from collections.abc import Iterable
from typing import Any

from PySide6.QtCore import QModelIndex, Qt

from grimsheet.content.catalog import offered
from grimsheet.core import gauges
from grimsheet.core.changes import stat_changes
from grimsheet.core.play import Condition
from grimsheet.core.rolls import sentences
from grimsheet.core.sheet import Sheet
from grimsheet.core.words import counted, fold
from grimsheet_ui.form import Choice, Form
from grimsheet_ui.models.rows import Column
from grimsheet_ui.widgets.controls import button, tool
from grimsheet_ui.widgets.entry_dialog import EntryDialog
from grimsheet_ui.widgets.fields import edit_button
from grimsheet_ui.widgets.inputs import Lines
from grimsheet_ui.widgets.layout import STRETCH, Card
from grimsheet_ui.widgets.picker import Offer, Picker, Shelf
from grimsheet_ui.widgets.table import Table

LINES: Lines = ["name", ["turns", "damage"], "text", "effects"]
TURNS = range(1000)
END = 3  # the column whose cross ends a condition


def _offers(sheet: Sheet[Any]) -> Iterable[Offer[Condition]]:
    held = {fold(one.name) for one in sheet.character.play.conditions}
    for one in offered(sheet.game, Condition):
        text = one.describe(sheet.infos) or "Marked only: it changes no number."
        lasts = f"Lasts {counted(one.turns, 'turn')}." if one.turns else "Lasts until it is ended."
        yield Offer(one, text, "You have it already. It does not stack." if fold(one.name) in held else "", text=lasts)


def _does(sheet: Sheet[Any], condition: Condition) -> str:
    """One that works through a switch has no effects of its own to tell, so the numbers that it moves come first."""
    moved, shown = [], (*sheet.key_stats, *sheet.attributes)
    if condition.name in sheet.switches:
        changes = stat_changes(sheet.game.evaluate(gauges.end(sheet.character, condition.name)), sheet)
        moved = [f"{one.after.label} {one.brief}" for key, one in changes.items() if key in shown]
    return sentences(", ".join(moved), condition.describe(sheet.infos))


def _begin(condition: Condition) -> Choice[Any]:
    return f"Add {condition.name}", lambda character: gauges.begin(character, condition)


SHELF = Shelf[Any, Condition]("a condition", Condition, _offers, _begin, LINES, many=False)


class Conditions(Card):
    def __init__(self, form: Form[Any]) -> None:
        self._form = form
        self.table = table = Table[Condition](
            "Conditions",
            [
                Column("", lambda one: one.name, 144, bold=True, tooltip=lambda one: one.name),
                Column("", lambda one: _does(form.sheet, one), tone=lambda _: "muted"),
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
        add = button("Condition…", lambda: Picker(form, SHELF, self).open(), "plus")
        end_turn = edit_button(form, button("End turn"), self._end_turn)
        restart = edit_button(form, tool("undo", "Count from turn 1 again"), self._restart)
        super().__init__("Turn", table, STRETCH, tools=(restart, add, end_turn))
        self.body.setSpacing(2)
        self.body.setContentsMargins(16, 10, 12, 4)
        table.clicked.connect(self._click)
        table.pointed.connect(lambda at, column: form.preview(self._end(at) if column == END else None))
        table.deleted.connect(lambda at: form.apply(*self._end(at)))
        table.chosen.connect(self._choose)
        form.editor.flushing.connect(table.finish_editing)
        form.watch(self._show)

    def _show(self, sheet: Sheet[Any]) -> None:
        self.title.setText(f"Turn {sheet.character.play.turn}")
        self.table.set_rows(sheet.character.play.conditions)

    def _end_turn(self) -> Choice[Any]:
        return f"End turn {self._form.character.play.turn}", gauges.end_turn

    def _restart(self) -> Choice[Any] | None:
        if self._form.character.play.turn == 1:
            return None
        return "Count from turn 1", lambda character: character.but(play=character.play.from_turn_one())

    def _end(self, at: int) -> Choice[Any]:
        name = self.table.rows[at].name
        return f"End {name}", lambda character: gauges.end(character, name)

    def _click(self, index: QModelIndex) -> None:
        if index.column() == END:
            self._form.apply(*self._end(index.row()))

    def _set_turns(self, at: int, turns: int) -> None:
        condition = self.table.rows[at].but(turns=int(turns))
        self._form.apply(f"Set the turns of {condition.name}", _begin(condition)[1])

    def _choose(self, at: int) -> None:
        if at >= len(self.table.rows):  # a double click on the cross has ended it
            return
        old = self.table.rows[at]
        if self.table.currentIndex().column() == END:
            self._form.apply(*self._end(at))
            return

        def replace(new: Condition) -> Choice[Any]:
            return f"Edit {old.name}", lambda c: gauges.begin(
                c if new.name == old.name else gauges.end(c, old.name), new
            )

        EntryDialog(self._form, f"Edit {old.name}", Condition, LINES, old, replace, self).open()


class _Turns(int):
    """A number to its editor, and words in the cell."""

    def __str__(self) -> str:
        return counted(int(self), "turn") if self else "lasting"
