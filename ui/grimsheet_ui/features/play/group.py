"""The GM's screen for a group: everyone's health, conditions and turn order."""

from collections.abc import Iterable, Mapping
from typing import Any

from pydantic import ValidationError
from PySide6.QtCore import QItemSelectionModel, Qt
from PySide6.QtGui import QKeySequence, QPainter, QShortcut
from PySide6.QtWidgets import QDialog, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from grimsheet.content.catalog import offered
from grimsheet.core.character import Character
from grimsheet.core.play_state import Condition
from grimsheet.core.sheet import Sheet
from grimsheet.play import gauges, group
from grimsheet.play.group import Member
from grimsheet.text.words import counted, fold, number
from grimsheet_ui.features.play.bar import draw_gauge, play_rules, spoken
from grimsheet_ui.features.play.conditions import TURNS
from grimsheet_ui.features.play.tracks import HOW
from grimsheet_ui.fields.controls import WindowUndo
from grimsheet_ui.state.editor import Editor
from grimsheet_ui.theme.colors import Tone, colors_of
from grimsheet_ui.widgets.controls import ComboBox, SpinBox, button, line_edit, tool
from grimsheet_ui.widgets.layout import STRETCH, Scroll, column, labelled, order_tabs, panel, row
from grimsheet_ui.widgets.rows_model import Column, Index
from grimsheet_ui.widgets.table import TableView
from grimsheet_ui.widgets.text import brief, label, tip

ROW_HEIGHT = 44
HEALTH = 3  # the column
CENTER = Qt.AlignmentFlag.AlignCenter


class GroupScreen(QDialog):
    help_page = "play.md#a-group"

    def __init__(self, editor: Editor, ids: Iterable[str], parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._editor, self._ids = editor, list(dict.fromkeys(ids))
        self._members: dict[str, Member] = {}
        self._acting: Member | None = None
        self._conditions: dict[str, Condition] = {}
        self.setWindowTitle("Group at the table")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.title, self.status = label(role="title"), label(role="muted", wrap=True)
        self.table = self._table()
        self.next = button("Next turn", self._next, role="primary")
        self.undo = tool("undo", "Undo", editor.undo)
        order = button("Roll turn order", self._roll_order, "dice")
        heading = row(self.title, STRETCH, self.undo, tool("redo", "Redo", editor.redo), order, self.next)
        reset = button("Reset everyone", lambda: self._apply("Reset the group", group.reset(self.table.rows)))
        reset.setToolTip(tip("Full health, nothing spent, no conditions and no turn order."))
        rest = button("Everyone rests", lambda: self._apply("Rest the group", group.rest(self.table.rows)))
        rest.setToolTip(tip("Each by its own game’s rule."))
        foot = row((self.status, 1), rest, reset, button("Close", self.reject))
        self.setLayout(column(heading, (Scroll(self.table), 1), self._for_selected(), foot, gap=12, margin=16))
        self.resize(1120, 640)
        order_tabs(self)
        QShortcut(QKeySequence.StandardKey.Undo, self).activated.connect(editor.undo)
        QShortcut(QKeySequence.StandardKey.Redo, self).activated.connect(editor.redo)
        self.finished.connect(self.table.finish_editing)
        for signal in (editor.changed, editor.roster_changed, editor.undo_changed):
            signal.connect(self._show)
        editor.status_message.connect(self.status.setText)
        editor.saver.reported.connect(self._report)
        self._show()
        self.status.setText(editor.left_out(self._ids))
        self.table.selectRow(0)
        self.table.setFocus()

    def _table(self) -> TableView[Member]:
        table = TableView[Member](
            "Group",
            [
                Column("", lambda one: "▶" if one is self._acting else "", 28, tone=lambda _: "accent"),
                Column("Order", _order, 56, self._set_order, align=CENTER, tone=_order_tone),
                Column("Name", lambda one: one.name, 176, bold=True, tooltip=lambda one: one.sheet.subtitle),
                Column("Health", lambda one: spoken(one.health), 216, tooltip=lambda one: one.health.about),
                Column(
                    "Change",
                    lambda _: _Placeholder("±"),
                    72,
                    self._type_health,
                    tooltip=lambda _: HOW,
                    align=CENTER,
                    tone=lambda _: "muted",
                ),
                Column("Conditions", lambda one: ", ".join(each.label for each in one.play.conditions)),
                Column("Numbers", _numbers, 336, tooltip=_numbers, tone=lambda _: "muted"),
            ],
            empty="Nobody is in this group.",
        )
        table.verticalHeader().setDefaultSectionSize(ROW_HEIGHT)
        table.setSelectionMode(TableView.SelectionMode.ExtendedSelection)
        table.setItemDelegateForColumn(HEALTH, _HealthDelegate(table))
        table.chosen.connect(lambda at: self._editor.open(table.rows[at].id))
        table.selectionModel().selectionChanged.connect(self._follow_selection)
        return table

    def _for_selected(self) -> QWidget:
        self.who = label(role="strong", wrap=True)
        self.health = line_edit("Change health", "-7 or +3")
        WindowUndo(self.health)
        self.health.setFixedWidth(96)
        self.health.returnPressed.connect(self._change_health)
        self.condition = ComboBox("Condition", {})
        self.condition.setMinimumWidth(176)
        self.condition.currentIndexChanged.connect(self._follow_condition)
        self.turns = SpinBox("Turns", TURNS)
        self.turns.setSpecialValueText("lasting")
        self.turns.setMinimumWidth(96)
        buttons = row(button("Add condition", self._begin), button("End condition", self._end))
        fields = (labelled(one.accessibleName(), one) for one in (self.health, self.condition, self.turns))
        self._tools = panel(row((self.who, 1), *fields, column(STRETCH, buttons), gap=12, margin=12), "card")
        return self._tools

    @property
    def selected(self) -> list[Member]:
        return [self.table.rows[index.row()] for index in self.table.selectionModel().selectedRows()]

    def _show(self) -> None:
        chosen, members = {one.id for one in self.selected}, {}
        for id in self._ids:
            if character := self._editor.readable(id):
                known = self._members.get(id)
                members[id] = (
                    known if known and known.sheet.character is character else _member(self._editor.evaluate(character))
                )
        self._members, rows = members, group.in_order(members.values())
        self._acting = group.acting(rows)
        self.table.set_rows(rows)
        self.table.source.refresh()
        if chosen != {one.id for one in self.selected}:
            self._select(chosen)
        acting = self._acting
        self.title.setText(brief(f"Round {acting.play.turn} · {acting.name}", 48) if acting else "Nobody can act")
        self.next.setEnabled(acting is not None)
        self._follow_selection()

    def _select(self, ids: set[str]) -> None:
        model, flag = self.table.selectionModel(), QItemSelectionModel.SelectionFlag
        model.clearSelection()
        for at, one in enumerate(self.table.rows):
            if one.id in ids:
                model.setCurrentIndex(self.table.source.index(at, HEALTH + 1), flag.Select | flag.Rows)

    def _follow_selection(self) -> None:
        selected, before = self.selected, self.condition.value
        self._tools.setEnabled(bool(selected))
        self.who.setText(brief(self._who(), 60) if selected else "Select one or more.")
        known = [one for member in selected for one in member.play.conditions]
        known += [one for game in {member.sheet.game for member in selected} for one in offered(game, Condition)]
        self._conditions = {one.name: one for one in sorted(known, key=lambda one: fold(one.name))}
        self.condition.offer({name: brief(name, 40) for name in self._conditions})
        if before in self._conditions:
            self.condition.choose(before)
        if self.condition.value != before:
            self._follow_condition()

    def _follow_condition(self) -> None:
        if known := self._conditions.get(self.condition.value):
            self.turns.setValue(known.turns)

    def _who(self) -> str:
        selected = self.selected
        return selected[0].name if len(selected) == 1 else counted(len(selected), "character")

    def _report(self, trouble: str) -> None:
        if trouble:
            self.status.setText(f"Not saved yet: {trouble}")

    def _apply(self, label: str, changes: Mapping[str, Character]) -> None:
        self.status.setText(f"Done: {brief(label, 160)}")
        self._editor.apply_all(label, changes, follow=False)

    def _next(self) -> None:
        if acting := self._acting:
            self._apply(f"End the turn of {acting.name}", group.end_turn(self.table.rows, acting))

    def _roll_order(self) -> None:
        self._apply("Roll turn order", group.roll_order(self.table.rows, self._editor.random))

    def _set_order(self, at: int, typed: str) -> None:
        member = self.table.rows[at]
        try:
            changed = group.place(self.table.rows, member, typed.strip() or None)
        except ValidationError:
            self.status.setText("The order is a whole number, and the highest acts first.")
        else:
            self._apply(f"Set the order of {member.name}", changed)

    def _type_health(self, at: int, typed: str) -> None:
        self._apply_health([self.table.rows[at]], typed)

    def _change_health(self) -> None:
        if self._apply_health(self.selected, self.health.text()):
            self.health.clear()

    def _apply_health(self, members: list[Member], typed: str) -> bool:
        values = [(one, value) for one in members if (value := one.health.read(typed)) is not None]
        if values:
            step = ", ".join(f"{one.name} {one.health.change_text(typed)}" for one, _ in values)
            self._apply(step, {one.id: one.health.put(one.sheet.character, value) for one, value in values})
        elif typed.strip():
            self.status.setText(HOW)
        return bool(values)

    def _begin(self) -> None:
        if known := self._conditions.get(self.condition.value):
            changes = {
                one.id: group.afflict(one, known, self.turns.value(), offered(one.sheet.game, Condition))
                for one in self.selected
            }
            self._apply(f"Add {known.name} to {self._who()}", changes)

    def _end(self) -> None:
        if name := self.condition.value:
            changes = {one.id: gauges.end(one.sheet.character, name) for one in self.selected}
            self._apply(f"End {name} on {self._who()}", changes)


def _member(sheet: Sheet[Any]) -> Member:
    return Member(sheet, play_rules(sheet))


def _order(member: Member) -> str:
    return _Placeholder("—") if member.play.initiative is None else number(member.play.initiative)


def _order_tone(member: Member) -> Tone:
    return "muted" if member.play.initiative is None else "ink"


def _numbers(member: Member) -> str:
    """What an attack must beat, and what the member has left to spend."""
    stats = [member.sheet.stats[key] for key in member.sheet.vitals[1:3]]
    tracks = {gauge.label: gauge.text for gauge in member.rules.gauges(member.sheet)[1:2]}
    return " · ".join(f"{name} {text}" for name, text in ({stat.label: stat.text for stat in stats} | tracks).items())


class _Placeholder(str):
    """An empty string to a cell's editor, which the cell shows as a sign that it can be typed in."""

    _sign: str

    def __new__(cls, sign: str) -> "_Placeholder":
        made = super().__new__(cls)
        made._sign = sign
        return made

    def __str__(self) -> str:
        return self._sign


class _HealthDelegate(QStyledItemDelegate):
    def __init__(self, table: TableView[Any]) -> None:
        super().__init__(table)
        self._table = table

    def displayText(self, value: object, locale: object) -> str:
        return ""

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        painter.save()
        gauge = self._table.rows[index.row()].health
        draw_gauge(painter, option.rect.adjusted(8, 5, -8, -6), gauge, colors_of(self._table))
        painter.restore()
