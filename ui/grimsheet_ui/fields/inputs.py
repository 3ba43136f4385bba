"""The fields of a dialog that edits one record. Most are derived from the record's own field."""

from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from pydantic.fields import FieldInfo
from PySide6.QtCore import Signal, SignalInstance
from PySide6.QtWidgets import QCheckBox, QFormLayout, QPlainTextEdit, QTabWidget, QWidget

from grimsheet.core.record import NUMBER_LIMIT, PROSE_LIMIT, Record, Word
from grimsheet.core.stat import StatInfo
from grimsheet_ui.fields.effects import EffectsEditor
from grimsheet_ui.widgets.controls import ComboBox, SpinBox, line_edit
from grimsheet_ui.widgets.layout import GRID, column, row
from grimsheet_ui.widgets.text import label


@dataclass(frozen=True)
class Input:
    caption: str
    widget: QWidget
    get: Callable[[], object]
    changed: SignalInstance


# A field's name, or its name with a function that makes its input from its present value.
FieldSpec = str | tuple[str, Callable[[Any], Input]]
# The lines of a form. The fields of a list stand side by side.
FormLines = Sequence[FieldSpec | list[FieldSpec]]


def without(lines: FormLines, fields: Container[str]) -> FormLines:
    rows = (line if isinstance(line, list) else [line] for line in lines)
    kept = ([spec for spec in row if (spec if isinstance(spec, str) else spec[0]) not in fields] for row in rows)
    return [row for row in kept if row]


class RecordFields(QWidget):
    changed = Signal()

    def __init__(
        self, record_type: type[Record], lines: FormLines, values: Mapping[str, Any], stats: Mapping[str, StatInfo]
    ) -> None:
        """Fields that `values` lacks start at their defaults."""
        super().__init__()
        self.inputs: dict[str, Input] = {}
        layout = QFormLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(GRID)
        layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        for line in lines:
            first, *rest = [
                self._input(record_type, spec, values, stats) for spec in (line if isinstance(line, list) else [line])
            ]
            beside = row((first.widget, 1))
            for one in rest:
                beside.addWidget(label(one.caption, "muted"))
                beside.addWidget(one.widget, 1)
            if isinstance(first.widget, QTabWidget):
                layout.addRow(beside)
            else:
                layout.addRow(label(first.caption, "muted"), beside)

    def _input(
        self, record_type: type[Record], spec: FieldSpec, values: Mapping[str, Any], stats: Mapping[str, StatInfo]
    ) -> Input:
        key = spec if isinstance(spec, str) else spec[0]
        field = record_type.model_fields[key]
        value = values.get(key, None if field.is_required() else field.default)
        self.inputs[key] = made = _default_input(key, field, value, stats) if isinstance(spec, str) else spec[1](value)
        made.changed.connect(self.changed)
        return made

    def values(self) -> dict[str, object]:
        return {key: one.get() for key, one in self.inputs.items()}


def _default_input(key: str, field: FieldInfo, value: Any, stats: Mapping[str, StatInfo]) -> Input:
    caption, kind = field.title or key.replace("_", " ").capitalize(), field.annotation

    def limit(name: str, default: int) -> int:
        return next(
            (getattr(one, name) for one in reversed(field.metadata) if getattr(one, name, None) is not None), default
        )

    if key == "effects":
        effects = EffectsEditor(stats, value)
        return Input(caption, effects, effects.values, effects.changed)
    if kind is bool:
        box = QCheckBox(caption)
        box.setChecked(value)
        return Input("", box, box.isChecked, box.toggled)
    if kind is int:
        spin = SpinBox(caption, range(limit("ge", -NUMBER_LIMIT), limit("le", NUMBER_LIMIT) + 1))
        spin.setValue(value or 0)
        spin.setMinimumWidth(64)
        return Input(caption, spin, spin.value, spin.valueChanged)
    if isinstance(kind, type) and issubclass(kind, Word):
        return choice_input(caption, {word: word.label for word in kind})(value)
    assert kind is str, f"{key} needs an input of its own"
    if limit("max_length", 0) == PROSE_LIMIT:
        prose = QPlainTextEdit(value, tabChangesFocus=True)
        prose.setAccessibleName(caption)
        prose.setFixedHeight(64)
        return Input(caption, prose, prose.toPlainText, prose.textChanged)
    line = line_edit(caption)
    line.setText(value or "")
    return Input(caption, line, line.text, line.textChanged)


def choice_input(caption: str, choices: Mapping[Any, str]) -> Callable[[Any], Input]:
    """A drop-down. A present value that is not among the choices is offered too, so that it is not lost."""

    def make(value: Any) -> Input:
        box = ComboBox(caption, choices if value is None or value in choices else {value: str(value), **choices})
        if value is not None:
            box.choose(value)
        return Input(caption, box, lambda: box.value, box.currentIndexChanged)

    return make


class _Tabs(QTabWidget):
    changed = Signal()


def tabs_input(
    titles: Sequence[str], record_type: type[Record], lines: FormLines, stats: Mapping[str, StatInfo], first: int = 0
) -> Callable[[Sequence[Record]], Input]:
    """An input for a fixed number of inner records, one on each tab."""

    def make(records: Sequence[Record]) -> Input:
        tabs = _Tabs()
        tabs.tabBar().setAccessibleName(", ".join(titles))
        forms = [RecordFields(record_type, lines, vars(record), stats) for record in records]
        for title, form in zip(titles, forms, strict=True):
            page = QWidget()
            page.setLayout(column(form, None, margin=GRID))
            tabs.addTab(page, title)
            form.changed.connect(tabs.changed)
        tabs.setCurrentIndex(first)

        def get() -> list[dict[str, object]]:
            return [vars(record) | form.values() for record, form in zip(records, forms, strict=True)]

        return Input("", tabs, get, tabs.changed)

    return make
