"""The fields that set up a roll."""

from collections.abc import Collection, Sequence
from typing import Any

from PySide6.QtCore import QPoint, QSize, Qt, Signal
from PySide6.QtWidgets import QCheckBox, QGridLayout, QLineEdit, QSizePolicy, QWidget

from grimsheet.play.rolls import RollOption
from grimsheet.text.words import counted
from grimsheet_ui.widgets.controls import ComboBox, NameBox, SpinBox, line_edit
from grimsheet_ui.widgets.layout import column, labelled, panel, row
from grimsheet_ui.widgets.text import brief, label, literal, tip

ACROSS = 4
LONG_TICK = 28  # letters; such a tick has a row to itself
SHORT_TICK = 16  # letters; two such ticks share a row
FIELD_WIDTH, CHOICE_WIDTH, PICK_WIDTH, FIELD_HEIGHT = 64, 104, 176, 32
BOTTOM = Qt.AlignmentFlag.AlignBottom
MOST_SITUATIONS = 3  # that show at once, besides those that were picked from the drop-down
SITUATION_LIMIT = 240  # letters


class WrappedTick(QCheckBox):
    """A tick whose words take as many lines as they need."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self.words = label(brief(text, SITUATION_LIMIT), wrap=True)
        self.words.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setAccessibleName(brief(text))
        self.setToolTip(tip(text))
        layout = row((self.words, 1))
        layout.setContentsMargins(25, 1, 0, 1)
        self.setLayout(layout)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def hitButton(self, point: QPoint) -> bool:
        return self.rect().contains(point)

    def minimumSizeHint(self) -> QSize:
        return super().sizeHint()


class RollOptionFields(QWidget):
    """A field for each option of a roll. A field keeps its value for as long as its option stays the same."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._options: Sequence[RollOption] = ()
        self.fields: dict[str, QWidget] = {}
        self._cells: dict[str, QWidget] = {}
        self._grid = QGridLayout()
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setVerticalSpacing(4)
        self._grid.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._folded: list[RollOption] = []
        self.more = ComboBox("More situations", {})
        self.more.activated.connect(lambda at: self._unfold(self.more.value_at(at)))
        self.more.hide()
        self._situations = column(gap=4)
        self.setLayout(column(self._grid, self._situations, self.more, gap=4))

    def offer(self, options: Sequence[RollOption], afresh: bool = False) -> bool:
        """Shows a field for each option. Returns whether the fields changed."""
        kept = set() if afresh else {option.key for option in options if option in self._options}
        if len(kept) == len(options) == len(self._options):
            return False
        self._options = options
        for key, cell in list(self._cells.items()):
            self._grid.removeWidget(cell)
            self._situations.removeWidget(cell)
            if key not in kept:
                del self.fields[key], self._cells[key]
                cell.hide()
                cell.deleteLater()
        place = 0
        # A fifth field joins the row, rather than take one of its own from the tracks above.
        across = ACROSS + (sum(not _is_tick(option) and not option.is_situation for option in options) == ACROSS + 1)
        for at in range(ACROSS + 1):
            self._grid.setColumnStretch(at, int(at < across))
        situations = [option for option in options if option.is_situation and _is_tick(option)]
        room = max(MOST_SITUATIONS - sum(option.is_situation and bool(option.choices) for option in options), 1)
        self._folded = situations[room - 1 :] if len(situations) > room else []
        for option in _in_order(options):
            if option.key not in kept:
                self.fields[option.key] = field = self._field(option)
                self._cells[option.key] = _cell(option, field)
                if option.about:
                    self._cells[option.key].setToolTip(tip(option.about))
            if option.is_situation:
                self._situations.addWidget(self._cells[option.key])
                self._cells[option.key].show()
                continue
            if isinstance(option.value, bool) and len(option.label) <= SHORT_TICK:
                place += place % 2
                wide = 2
            elif isinstance(option.value, bool):
                last_column = 1 if len(option.label) < LONG_TICK else 0
                if place % across > last_column:  # too little of the row is left
                    place += -place % across
                wide = across - place % across
            elif option.choices and place % across in (1, 2):
                wide = 2
            else:
                wide = 1
            self._grid.addWidget(self._cells[option.key], place // across, place % across, 1, wide, BOTTOM)
            self._cells[option.key].show()
            place += wide
        self._fold()
        return True

    def _fold(self) -> None:
        """Puts the further situations into the drop-down, apart from those that are ticked."""
        hidden = [option for option in self._folded if not _value(self.fields[option.key])]
        for option in self._folded:
            self._cells[option.key].setVisible(option not in hidden)
        self.more.offer({option.key: brief(option.label, SITUATION_LIMIT) for option in hidden})
        self.more.setPlaceholderText(f"{counted(len(hidden), 'more situation')}…")
        self.more.setCurrentIndex(-1)
        self.more.setVisible(bool(hidden))

    def _unfold(self, key: str) -> None:
        self.fields[key].setProperty("checked", True)
        self._fold()
        self.fields[key].setFocus()

    def in_order(self) -> list[QWidget]:
        return [*(self.fields[option.key] for option in _in_order(self._options)), self.more]

    def _field(self, option: RollOption) -> QWidget:
        if option.choices:
            box = NameBox(option.label) if option.is_situation else ComboBox(option.label, {})
            box.offer(option.choices)
            box.choose(option.value)
            box.setFixedHeight(FIELD_HEIGHT)
            box.setMinimumWidth(CHOICE_WIDTH)
            box.currentIndexChanged.connect(self.changed)
            return box
        if option.is_situation and _is_tick(option):
            wrapped = WrappedTick(option.label)
            wrapped.toggled.connect(self.changed)
            return wrapped
        if isinstance(option.value, bool):
            tick = QCheckBox(literal(option.label))
            tick.setChecked(option.value)
            tick.setToolTip(tip(option.label) if len(option.label) >= LONG_TICK else "")
            tick.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)  # a long name widens nothing
            tick.toggled.connect(self.changed)
            return tick
        if isinstance(option.value, int):
            spin = SpinBox(option.label, option.span)
            spin.setValue(option.value)
            spin.setMinimumWidth(FIELD_WIDTH)
            spin.valueChanged.connect(self.changed)
            return spin
        line = line_edit(option.label)
        line.setText(str(option.value))
        line.textChanged.connect(self.changed)
        return line

    def values(self) -> dict[str, Any]:
        return {key: _value(field) for key, field in self.fields.items()}

    def is_as_offered(self, options: Sequence[RollOption]) -> bool:
        """Returns whether the fields show these options, with no tick changed."""
        values = self.values()
        ticks = [option for option in options if isinstance(option.value, bool)]
        return list(options) == list(self._options) and all(values[tick.key] == tick.value for tick in ticks)

    def tick(self, keys: Collection[str]) -> None:
        """Ticks these, and no others."""
        for key, field in self.fields.items():
            if isinstance(field, QCheckBox):
                field.setChecked(key in keys)
        self._fold()

    def untick(self) -> None:
        """Puts every tick, and every situation's count, back to how it was offered."""
        for option in self._options:
            if isinstance(field := self.fields[option.key], QCheckBox):
                field.setChecked(bool(option.value))
            elif option.is_situation and isinstance(field, ComboBox):
                field.choose(option.value)
            elif option.is_situation:
                field.setProperty("value", option.value)
        self._fold()


def _is_tick(option: RollOption) -> bool:
    return isinstance(option.value, bool)


def _cell(option: RollOption, field: QWidget) -> QWidget:
    """Returns the field with its label. A situation's count has its sentence beside it."""
    if isinstance(field, QCheckBox):
        return field
    if not option.is_situation:
        return panel(labelled(option.label, field))
    field.setFixedSize(PICK_WIDTH if option.choices else FIELD_WIDTH, FIELD_HEIGHT)
    return panel(row(field, (label(brief(option.label, SITUATION_LIMIT), wrap=True), 1)))


def _in_order(options: Sequence[RollOption]) -> list[RollOption]:
    return sorted(options, key=lambda option: (_is_tick(option) or option.is_situation, option.is_situation))


def _value(field: QWidget) -> object:
    if isinstance(field, ComboBox):
        return field.value
    if isinstance(field, SpinBox):
        return field.value()
    return field.text() if isinstance(field, QLineEdit) else field.property("checked")
