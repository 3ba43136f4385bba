"""Health, the game's other tracks, and the player's own counters."""

from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from grimsheet.core.actions import dice
from grimsheet.core.actions.dice import DiceError
from grimsheet.core.model.play_state import Counter
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.play import counters, gauges
from grimsheet.play.actions import healing_roll
from grimsheet.play.faces import throw
from grimsheet.play.gauges import Gauge
from grimsheet.play.health import hit_roll
from grimsheet.play.rolls import Roll
from grimsheet.text.words import signed
from grimsheet_ui.features.play.bar import Bar, gauges_of
from grimsheet_ui.features.play.log import Log
from grimsheet_ui.fields.controls import WindowUndo
from grimsheet_ui.fields.forms.entry_dialog import EntryDialog
from grimsheet_ui.fields.forms.inputs import FormLines
from grimsheet_ui.state.binding import CharacterBinding, NamedEdit
from grimsheet_ui.widgets.controls import button, line_edit, tool
from grimsheet_ui.widgets.layout import STRETCH, column, order_tabs, row
from grimsheet_ui.widgets.text import brief, label, tip

HOW = "Type -7 or +3, or the new value, then Enter."
HOW_HEALTH = "Type a number or dice, such as 3d6, then choose Damage or Heal."
COUNTER_LINES: FormLines = ["name", ["most", "per"]]


def setting(gauge: Gauge, value: int | None) -> NamedEdit[Any] | None:
    if value is None or value == gauge.value:
        return None
    return f"{gauge.label} {signed(value - gauge.value)}", lambda character: gauge.put(character, value)


def _amount_field(placeholder: str, width: int) -> QLineEdit:
    field = line_edit("", placeholder)
    WindowUndo(field)
    field.setFixedWidth(width)
    field.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return field


class _TrackRow(QWidget):
    hinted = Signal(str)

    def __init__(self, binding: CharacterBinding, field: QLineEdit) -> None:
        super().__init__()
        self._binding, self.bar, self.field = binding, Bar(), field
        self.bar.setMinimumWidth(104)

    @property
    def gauge(self) -> Gauge:
        assert self.bar.gauge is not None
        return self.bar.gauge

    def show_gauge(self, gauge: Gauge) -> None:
        self.bar.show_gauge(gauge)
        self.bar.setToolTip(tip(gauge.about))
        if self._binding.before is None:
            self.field.clear()  # it was meant for another character
        self.field.setAccessibleName(f"Change {gauge.label}")

    def _preview(self, text: str) -> None:
        gauge = self.gauge
        value = gauge.read(text)
        self.bar.show_gauge(gauge, value)
        self._binding.preview(setting(gauge, value))
        if value is None:
            self.hinted.emit(HOW if text else "")
        else:
            self.hinted.emit(f"{gauge.label} {gauge.change_text(text)}.")

    def _set(self, value: int | None) -> None:
        if value is not None:
            self.field.clear()
        if choice := setting(self.gauge, value):
            self._binding.apply(*choice)


class GaugeRow(_TrackRow):
    def __init__(self, binding: CharacterBinding, *tools: QWidget) -> None:
        super().__init__(binding, _amount_field("±", 44))
        self.field.setToolTip(tip(HOW))
        self.field.textChanged.connect(self._preview)
        self.field.returnPressed.connect(lambda: self._set(self.gauge.read(self.field.text())))
        self.less = tool("minus", "", lambda: self._set(self._by(-1)))
        self.more = tool("plus", "", lambda: self._set(self._by(1)))
        binding.previews(self.less, lambda: setting(self.gauge, self._by(-1)))
        binding.previews(self.more, lambda: setting(self.gauge, self._by(1)))
        for stepper in (self.less, self.more):
            stepper.setFixedWidth(24)
        self.setLayout(row((self.bar, 1), row(*tools, self.less, self.field, self.more, gap=0), gap=4))

    def show_gauge(self, gauge: Gauge) -> None:
        super().show_gauge(gauge)
        for stepper, way in ((self.less, "less"), (self.more, "more")):
            stepper.setAccessibleName(f"{gauge.label}: 1 {way}")
            stepper.setToolTip(tip(stepper.accessibleName()))

    def _by(self, amount: int) -> int:
        return self.gauge.bounded(self.gauge.value + amount)


class CounterRow(GaugeRow):
    def __init__(self, binding: CharacterBinding) -> None:
        self._edit, self._remove = tool("edit", ""), tool("remove", "")
        super().__init__(binding, self._edit, self._remove)
        self._edit.clicked.connect(self._open)
        self._remove.clicked.connect(self._take_away)

    def show_gauge(self, gauge: Gauge) -> None:
        super().show_gauge(gauge)
        for tool_button, verb in ((self._edit, "Edit"), (self._remove, "Remove")):
            tool_button.setAccessibleName(f"{verb} {gauge.label}")
            tool_button.setToolTip(tip(tool_button.accessibleName()))

    def _open(self) -> None:
        counter = next(counter for counter in self._binding.character.counters if counter.name == self.gauge.key)
        open_counter(self._binding, self, counter)

    def _take_away(self) -> None:
        name = self.gauge.key
        self._binding.apply(f"Remove {name}", lambda character: counters.remove(character, name))


def open_counter(binding: CharacterBinding, parent: QWidget, old: Counter | None = None) -> None:
    def keep(new: Counter) -> NamedEdit[Any]:
        verb, old_name = ("Edit", old.name) if old else ("Add", "")
        return f"{verb} {new.name}", lambda character: counters.keep(character, new, old_name)

    title = f"Edit {old.name}" if old else "Add a counter"
    EntryDialog(binding, title, Counter, COUNTER_LINES, old or {}, keep, parent).open()


class HealthRow(_TrackRow):
    """The row for health. A typed amount applies when Damage or Heal is chosen, or if it has a sign: -7, +1d6, =12."""

    def __init__(self, binding: CharacterBinding, log: Log, is_narrow: bool) -> None:
        super().__init__(binding, _amount_field("7 or 3d6", 72))
        self._log = log
        self.field.setToolTip(tip(f"{HOW_HEALTH} Or type -7, +3 or =12, then Enter."))
        self.field.textChanged.connect(self._typed)
        self.field.returnPressed.connect(self._enter)
        self.damage = button("Damage", lambda: self._carry_out(heals=False))
        self.heal = button("Heal", lambda: self._carry_out(heals=True))
        self.ignore_dr = QCheckBox()
        self.ignore_dr.toggled.connect(lambda: self._typed(self.field.text()))
        binding.previews(self.damage, lambda: setting(self.gauge, self.gauge.read(self._signed("-"))))
        binding.previews(self.heal, lambda: setting(self.gauge, self.gauge.read(self._signed("+"))))
        controls = row(self.field, self.damage, self.heal, gap=4)
        if is_narrow:
            self.setLayout(column(self.bar, row(controls, STRETCH), self.ignore_dr, gap=2))
        else:
            self.setLayout(row((self.bar, 1), controls, self.ignore_dr))

    def show_gauge(self, gauge: Gauge) -> None:
        super().show_gauge(gauge)
        self.damage.setAccessibleName(f"Damage {gauge.label}")
        self.heal.setAccessibleName(f"Heal {gauge.label}")
        self.ignore_dr.setText(f"Ignore DR {gauge.dr}")
        self.ignore_dr.setVisible(gauge.dr > 0)

    @property
    def _sign(self) -> str:
        first = self.field.text().strip().replace("−", "-")[:1]
        return first if first in ("-", "+", "=") else ""

    @property
    def _amount(self) -> str:
        return self.field.text().strip()[len(self._sign) :].removesuffix("!")

    @property
    def _ignores_dr(self) -> bool:
        return self.ignore_dr.isChecked() or self.field.text().strip().endswith("!")

    def _signed(self, sign: str) -> str:
        return sign + self._amount + ("!" if self._ignores_dr else "")

    def _typed(self, text: str) -> None:
        if self._sign and self.gauge.read(text) is not None:
            self._preview(self._signed(self._sign))
        else:
            self._preview("")
            self.hinted.emit(HOW_HEALTH if text else "")

    def _enter(self) -> None:
        if self._sign == "=":
            self._set(self.gauge.read(self.field.text()))
        elif self._sign:
            self._carry_out(heals=self._sign == "+")
        elif self.field.text():
            self.damage.setFocus(Qt.FocusReason.TabFocusReason)

    def _roll(self, heals: bool) -> Roll:
        if not self._amount.strip():
            raise DiceError(HOW_HEALTH)
        rolled = dice.parse(self._amount)
        return healing_roll("Healing", rolled, self.gauge) if heals else hit_roll(self.gauge, rolled, self._ignores_dr)

    def _carry_out(self, heals: bool) -> None:
        try:
            roll = self._roll(heals)
        except DiceError as error:
            self.hinted.emit(str(error))
            self.field.setFocus()
            return
        result = roll.resolve(throw(roll.sides, self._binding.editor.random))
        assert result.edit is not None
        self._log.add(roll.title, result)
        self.field.clear()
        self._binding.apply(f"{self.gauge.label}: {result.outcome}", result.edit)
        self.ignore_dr.setChecked(False)
        if roll.sides:
            self.hinted.emit(result.detail)


class TracksPanel(QWidget):
    """The row of the character's health or, without `is_health`, those of all its other tracks."""

    def __init__(self, binding: CharacterBinding, log: Log, is_health: bool) -> None:
        super().__init__()
        self._binding, self._log, self._is_health = binding, log, is_health
        self.tracks: list[_TrackRow] = []
        self.hint = label(role="muted", wrap=True)
        self._rows = column(gap=4)
        # Health stands at the foot of the page, where a hint below it would lift Damage from under the pointer.
        self.setLayout(column(self.hint, self._rows, gap=2) if is_health else column(self._rows, self.hint, gap=2))
        binding.watch(self._show)

    def _show(self, sheet: Sheet) -> None:
        health, *others = gauges_of(sheet)
        wanted: list[tuple[type[_TrackRow], Gauge]] = [(HealthRow, health)]
        if not self._is_health:
            wanted = [(HealthRow if gauge.is_health else GaugeRow, gauge) for gauge in others]
            wanted += [(CounterRow, gauge) for gauge in gauges.counters(sheet)]
        if [type(track) for track in self.tracks] != [kind for kind, _ in wanted]:
            self._make_rows([kind for kind, _ in wanted])
        for track, (_, gauge) in zip(self.tracks, wanted, strict=True):
            track.show_gauge(gauge)
        self._hint("")

    def _make_rows(self, kinds: list[type[_TrackRow]]) -> None:
        """Makes the tracks' rows. Leading rows of the right kind are reused, so that they keep the focus."""
        while [type(track) for track in self.tracks] != kinds[: len(self.tracks)]:
            old = self.tracks.pop()
            self._rows.removeWidget(old)
            old.hide()
            old.deleteLater()
        for kind in kinds[len(self.tracks) :]:
            self.tracks.append(track := self._make_row(kind))
            track.hinted.connect(self._hint)
            self._rows.addWidget(track)
        order_tabs(self)

    def _make_row(self, kind: type[_TrackRow]) -> _TrackRow:
        if kind is HealthRow:
            return HealthRow(self._binding, self._log, is_narrow=not self._is_health)
        return CounterRow(self._binding) if kind is CounterRow else GaugeRow(self._binding)

    def _hint(self, text: str) -> None:
        self.hint.setText(brief(text))
        self.hint.setVisible(bool(text))
