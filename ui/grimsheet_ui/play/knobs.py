"""The fields that set up a roll."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QGridLayout, QLineEdit, QSizePolicy, QWidget

from grimsheet.core.rolls import Knob
from grimsheet_ui.widgets.controls import ComboBox, SpinBox, line_edit
from grimsheet_ui.widgets.layout import labelled, panel
from grimsheet_ui.widgets.text import literal, tip

ACROSS = 4
LONG_TICK = 28  # letters; such a tick has a row to itself
FIELD_WIDTH, CHOICE_WIDTH, FIELD_HEIGHT = 64, 104, 34
BOTTOM = Qt.AlignmentFlag.AlignBottom


class Knobs(QWidget):
    """A field keeps its value while its knob stays the same, and its place while any does."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._knobs: Sequence[Knob] = ()
        self.fields: dict[str, QWidget] = {}
        self._cells: dict[str, QWidget] = {}
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setVerticalSpacing(4)
        self._grid.setAlignment(Qt.AlignmentFlag.AlignTop)
        for at in range(ACROSS):
            self._grid.setColumnStretch(at, 1)

    def offer(self, knobs: Sequence[Knob], afresh: bool = False) -> bool:
        """Returns whether the fields changed."""
        kept = set() if afresh else {knob.key for knob in knobs if knob in self._knobs}
        if len(kept) == len(knobs) == len(self._knobs):
            return False
        self._knobs = knobs
        for key, cell in list(self._cells.items()):
            self._grid.removeWidget(cell)
            if key not in kept:
                del self.fields[key], self._cells[key]
                cell.hide()
                cell.deleteLater()
        place = 0
        for knob in sorted(knobs, key=lambda knob: isinstance(knob.value, bool)):
            if knob.key not in kept:
                self.fields[knob.key] = field = self._field(knob)
                self._cells[knob.key] = field if isinstance(field, QCheckBox) else panel(labelled(knob.label, field))
            is_tick = isinstance(knob.value, bool)
            if is_tick and place % ACROSS > (len(knob.label) < LONG_TICK):  # too little of the row is left
                place += -place % ACROSS
            wide = ACROSS - place % ACROSS if is_tick else 2 if knob.choices and place % ACROSS in (1, 2) else 1
            self._grid.addWidget(self._cells[knob.key], place // ACROSS, place % ACROSS, 1, wide, BOTTOM)
            self._cells[knob.key].show()
            place += wide
        return True

    def in_order(self) -> list[QWidget]:
        return [self.fields[knob.key] for knob in sorted(self._knobs, key=lambda knob: isinstance(knob.value, bool))]

    def _field(self, knob: Knob) -> QWidget:
        if knob.choices:
            box = ComboBox(knob.label, knob.choices)
            box.choose(knob.value)
            box.setFixedHeight(FIELD_HEIGHT)
            box.setMinimumWidth(CHOICE_WIDTH)
            box.currentIndexChanged.connect(self.changed)
            return box
        if isinstance(knob.value, bool):
            tick = QCheckBox(literal(knob.label))
            tick.setChecked(knob.value)
            tick.setToolTip(tip(knob.label) if len(knob.label) >= LONG_TICK else "")
            tick.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)  # a long name widens nothing
            tick.toggled.connect(self.changed)
            return tick
        if isinstance(knob.value, int):
            spin = SpinBox(knob.label, knob.span)
            spin.setValue(knob.value)
            spin.setMinimumWidth(FIELD_WIDTH)
            spin.valueChanged.connect(self.changed)
            return spin
        line = line_edit(knob.label)
        line.setText(str(knob.value))
        line.textChanged.connect(self.changed)
        return line

    def values(self) -> dict[str, Any]:
        return {key: _value(field) for key, field in self.fields.items()}

    def untick(self) -> None:
        """After a roll, ticks go back to how they were offered."""
        for knob in self._knobs:
            if isinstance(field := self.fields[knob.key], QCheckBox):
                field.setChecked(bool(knob.value))


def _value(field: QWidget) -> object:
    if isinstance(field, ComboBox):
        return field.value
    if isinstance(field, SpinBox):
        return field.value()
    return field.text() if isinstance(field, QLineEdit) else field.property("checked")
