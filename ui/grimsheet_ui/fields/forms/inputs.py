"""The fields of a dialog that edits one record. Most are derived from the record's own field."""

from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Any, cast, get_args, get_origin

from pydantic.fields import FieldInfo
from PySide6.QtCore import Signal, SignalInstance
from PySide6.QtWidgets import QCheckBox, QFormLayout, QLineEdit, QTabWidget, QWidget

from grimsheet.content.catalog import action_reader
from grimsheet.core.actions.action import ACTION_FIELDS, Action
from grimsheet.core.model.entry import Item
from grimsheet.core.records.record import NUMBER_LIMIT, PROSE_LIMIT, Record, Whole, Word
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.core.stats.stat import StatInfo
from grimsheet.frozen import frozen
from grimsheet.text.lists import joined
from grimsheet_ui.fields.forms.effects import EffectsEditor
from grimsheet_ui.widgets.controls import ComboBox, SpinBox, TextBox, line_edit
from grimsheet_ui.widgets.layout import GRID, column, row
from grimsheet_ui.widgets.text import label

if TYPE_CHECKING:  # start-up does not need it
    from grimsheet_ui.fields.forms.action_editor import ActionEditor


@frozen
class Input:
    caption: str
    widget: QWidget
    get: Callable[[], object]
    changed: SignalInstance


# A field's name, or its name with a function that makes its input from its present value.
FieldSpec = str | tuple[str, Callable[[Any], Input]]
ACTION = "action"  # in place of a field's name: all the action fields
FormLine = FieldSpec | list[FieldSpec]  # the fields of a list stand side by side
FEATURE_LINES: Sequence[FormLine] = ["name", "text", ACTION, "effects", "immune", "untrained"]
ITEM_LINE: FormLine = ["price", "container", "mount"]  # of every game’s form for an item


@frozen
class Conditional:
    field: str
    values: Container[object]
    lines: Sequence[FormLine]


FormLines = Sequence[FormLine | Conditional]


def shown_when(field: str, values: Container[object], *lines: FormLine) -> Conditional:
    """Returns lines that show only while the record's `field` has one of `values`. Hidden fields are reset."""
    return Conditional(field, values, lines)


def _specs(line: FormLine) -> list[FieldSpec]:
    return line if isinstance(line, list) else [line]


def _key(spec: FieldSpec) -> str:
    return spec if isinstance(spec, str) else spec[0]


def without(lines: FormLines, fields: Container[str]) -> FormLines:
    def kept(line: FormLine) -> list[FieldSpec]:
        return [spec for spec in _specs(line) if _key(spec) not in fields]

    found: list[FormLine | Conditional] = []
    for line in lines:
        if isinstance(line, Conditional):
            found.append(replace(line, lines=[kept(inner) for inner in line.lines if kept(inner)]))
        elif kept(line):
            found.append(kept(line))
    return found


@frozen(eq=False)
class _Row:
    inputs: dict[str, Input]
    condition: Conditional | None


class RecordFields(QWidget):
    changed = Signal()

    def __init__(self, record_type: type[Record], lines: FormLines, values: Mapping[str, Any], sheet: Sheet) -> None:
        """Fields that `values` lacks start at their defaults."""
        super().__init__()
        self._type, self._sheet = record_type, sheet
        self._start = {key: _default(field) for key, field in record_type.model_fields.items()} | dict(values)
        self._rows: list[_Row] = []
        self._shown: list[_Row] = []
        self._layout = QFormLayout(self)
        self._layout.setContentsMargins(0, 0, 0, 0)
        self._layout.setSpacing(GRID)
        self._layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        for line in lines:
            if isinstance(line, Conditional):
                for inner in line.lines:
                    self._add_row(inner, line)
            else:
                self._add_row(line, None)
        self._follow_kind()
        if text := self.inputs.get("text"):
            self._text = str(text.get())
            text.changed.connect(self._follow_text)
            if duration := self.inputs.get("duration"):
                duration.changed.connect(self._follow_text)

    @property
    def inputs(self) -> dict[str, Input]:
        """Returns the inputs that are shown, by field name."""
        return {key: field_input for shown in self._shown for key, field_input in shown.inputs.items()}

    @property
    def keys(self) -> list[str]:
        """Returns the names of the fields that the form sets."""
        return list(self.values())

    def values(self) -> dict[str, object]:
        values: dict[str, object] = {}
        for hidden in self._rows:
            for key in hidden.inputs:
                values |= dict.fromkeys(ACTION_FIELDS if key == ACTION else (key,))
        if "damage" in values and issubclass(self._type, Action):
            values["damage"] = ""  # or it would be read from the text
        inputs = self.inputs
        if action := inputs.pop(ACTION, None):
            values |= cast(dict[str, object], action.get())
        return values | {key: field_input.get() for key, field_input in inputs.items()}

    def _add_row(self, line: FormLine, condition: Conditional | None) -> None:
        inputs = {_key(spec): self._input(spec) for spec in _specs(line)}
        first, *rest = inputs.values()
        beside = row((first.widget, 1))
        for field_input in rest:
            beside.addWidget(label(field_input.caption, "muted"))
            beside.addWidget(field_input.widget, 1)
        if isinstance(first.widget, QTabWidget):
            self._layout.addRow(beside)
        else:
            self._layout.addRow(label(first.caption, "muted"), beside)
        self._rows.append(_Row(inputs, condition))

    def _input(self, spec: FieldSpec) -> Input:
        if not isinstance(spec, str):
            made = spec[1](self._start[spec[0]])
        elif spec == ACTION:
            from grimsheet_ui.fields.forms.action_editor import ActionEditor
            from grimsheet_ui.fields.forms.action_parts import parts_for
            from grimsheet_ui.fields.forms.situations_editor import SITUATIONS

            parts = [*parts_for(self._sheet, issubclass(self._type, Item)), SITUATIONS]
            editor = ActionEditor(self._sheet, self._start, parts)
            made = Input("Action", editor, editor.values, editor.changed)
        else:
            made = default_input(spec, self._type.model_fields[spec], self._start[spec], self._sheet.infos)
        made.changed.connect(self._follow_kind)
        made.changed.connect(self.changed)
        return made

    def _follow_kind(self) -> None:
        suited = [form_row for form_row in self._rows if self._suits(form_row)]
        taken = {key for form_row in suited for key in form_row.inputs}
        self._shown = [form_row for form_row in self._rows if form_row in suited or self._must_stay(form_row, taken)]
        for at, form_row in enumerate(self._rows):
            self._layout.setRowVisible(at, form_row in self._shown)
        if editor := self._action_editor:
            editor.leave_out(self.inputs)

    def _kind(self, condition: Conditional) -> object:
        chosen = (
            form_row.inputs[condition.field].get() for form_row in self._rows if condition.field in form_row.inputs
        )
        return next(chosen, self._start[condition.field])

    def _suits(self, line: _Row) -> bool:
        return line.condition is None or self._kind(line.condition) in line.condition.values

    def _must_stay(self, line: _Row, taken: set[str]) -> bool:
        """Returns whether a row that does not suit the record's kind must show all the same.

        It must if the record came with a value in it and its kind is unchanged, since hiding the row would drop that
        value.
        """
        if line.condition is None or self._kind(line.condition) != self._start[line.condition.field]:
            return False
        keys = set(line.inputs) - taken
        if ACTION in keys:
            keys = keys - {ACTION} | set(ACTION_FIELDS) - taken
        elif ACTION in taken:
            keys -= set(ACTION_FIELDS)
        return any(self._start[key] != _default(self._type.model_fields[key]) for key in keys)

    @property
    def _action_editor(self) -> "ActionEditor | None":
        action = self.inputs.get(ACTION)
        return cast("ActionEditor", action.widget) if action else None

    def _follow_text(self) -> None:
        was, self._text = self._text, str(self.inputs["text"].get())
        if editor := self._action_editor:
            duration = self.inputs.get("duration")
            editor.follow_text(self._text, str(duration.get() if duration else self._start.get("duration") or ""))
        damage = self.inputs.get("damage")
        if damage and isinstance(damage.widget, QLineEdit):
            read = action_reader(self._sheet.game)
            if damage.get() == read(was).get("damage", ""):
                damage.widget.setText(read(self._text).get("damage", ""))


def _default(field: FieldInfo) -> Any:
    return None if field.is_required() else field.default


def _without_none(kind: Any) -> Any:
    """Returns the plain type of an optional field, or None for any other field."""
    if type(None) not in get_args(kind):
        return None
    given = get_args(kind)[0]
    return get_args(given)[0] if get_origin(given) is Annotated else given


def default_input(key: str, field: FieldInfo, value: Any, stats: Mapping[str, StatInfo], caption: str = "") -> Input:
    """Returns the input that suits a field's type."""
    caption, kind = caption or field.title or key.replace("_", " ").capitalize(), field.annotation
    given = _without_none(kind)

    def limit(name: str, default: int) -> int:
        return next(
            (getattr(rule, name) for rule in reversed(field.metadata) if getattr(rule, name, None) is not None), default
        )

    if key == "effects":
        effects = EffectsEditor(stats, value)
        return Input(caption, effects, effects.values, effects.changed)
    if get_origin(given) is tuple or isinstance(value, tuple):
        names = line_edit(caption, "Conditions, with commas between" if key == "immune" else "With commas between")
        names.setMaxLength(PROSE_LIMIT)  # many names may be longer than one line
        names.setText(joined(value or ()))
        names.setCursorPosition(0)
        return Input(caption, names, names.text, names.textChanged)
    if kind == bool | None:
        tick = QCheckBox(caption)
        tick.setChecked(bool(value))
        return Input("", tick, lambda: tick.isChecked() or None, tick.toggled)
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
    if given is int:
        count = SpinBox(
            caption, range(min(-999 if Whole in get_args(kind) else 0, value or 0), max(999, value or 0) + 1)
        )
        count.setValue(value or 0)
        return Input(caption, count, lambda: count.value() or None, count.valueChanged)
    if isinstance(given, type) and issubclass(given, Word):
        return choice_input(caption, {None: "As usual"} | {word: word.label for word in given})(value)
    if given is str:
        optional = line_edit(caption)
        optional.setText(value or "")
        optional.setCursorPosition(0)
        return Input(caption, optional, lambda: optional.text().strip() or None, optional.textChanged)
    assert kind is str, f"{key} needs an input of its own"
    if limit("max_length", 0) == PROSE_LIMIT:
        prose = TextBox(value, tabChangesFocus=True)
        prose.setAccessibleName(caption)
        prose.setFixedHeight(64)
        return Input(caption, prose, prose.toPlainText, prose.textChanged)
    line = line_edit(caption)
    line.setText(value or "")
    line.setCursorPosition(0)
    return Input(caption, line, line.text, line.textChanged)


def choice_input(caption: str, choices: Mapping[Any, str]) -> Callable[[Any], Input]:
    """Returns a maker of drop-downs. A present value that is not among the choices is offered too, so it is kept."""

    def make(value: Any) -> Input:
        box = ComboBox(caption, choices if value is None or value in choices else {value: str(value), **choices})
        if value is not None:
            box.choose(value)
        return Input(caption, box, lambda: box.value, box.currentIndexChanged)

    return make


class _Tabs(QTabWidget):
    changed = Signal()


def tabs_input(
    titles: Sequence[str], record_type: type[Record], lines: FormLines, sheet: Sheet, first: int = 0
) -> Callable[[Sequence[Record]], Input]:
    """Returns a maker of inputs for a fixed number of inner records, one on each tab."""

    def make(records: Sequence[Record]) -> Input:
        tabs = _Tabs()
        tabs.tabBar().setAccessibleName(", ".join(titles))
        forms = [RecordFields(record_type, lines, vars(record), sheet) for record in records]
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
