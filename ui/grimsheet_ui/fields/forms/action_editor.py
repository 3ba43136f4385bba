"""Edits an action. It shows only the parts that the action has, and fills them in from the text as that is typed."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from grimsheet.content.catalog import action_reader
from grimsheet.core.actions.action import ACTION_FIELDS, as_stored
from grimsheet.core.sheets.sheet import Sheet
from grimsheet_ui.fields.forms.action_parts import ActionPart, Blank
from grimsheet_ui.widgets.controls import ComboBox, tool
from grimsheet_ui.widgets.layout import STRETCH, Part, column, order_tabs, row
from grimsheet_ui.widgets.text import label

Values = Mapping[str, Any]


def _given(values: Values, keys: Collection[str]) -> dict[str, Any]:
    return {key: values[key] for key in keys if values.get(key)}


class _Sentence(QWidget):
    edited = Signal()
    removed = Signal()

    def __init__(self, part: ActionPart, sheet: Sheet) -> None:
        super().__init__()
        self._part = part
        words = part.words(sheet)
        self.blanks = [word for word in words if isinstance(word, Blank)]
        pieces: list[Part] = [word.widget if isinstance(word, Blank) else label(word, "muted") for word in words]
        remove = column(tool("remove", f"Remove: {part.title}", self.removed.emit), STRETCH)
        fills_the_row = len(words) == 1 and bool(self.blanks)
        self.setLayout(
            row((self.blanks[0].widget, 1), remove) if fills_the_row else row(*pieces, STRETCH, remove, gap=6)
        )
        for blank in self.blanks:
            blank.changed.connect(self.edited)

    def put(self, values: Values) -> None:
        self.blockSignals(True)
        for blank in self.blanks:
            blank.put(values.get(blank.key))
        self.blockSignals(False)

    def values(self) -> dict[str, Any]:
        return {blank.key: blank.get() for blank in self.blanks} or dict(self._part.start)


class ActionEditor(QWidget):
    changed = Signal()

    def __init__(self, sheet: Sheet, values: Values, parts: Sequence[ActionPart]) -> None:
        super().__init__()
        self._sheet, self._read = sheet, action_reader(sheet.game)
        self._parts = {part.keys[0]: part for part in parts}
        self._start = {name: values.get(name) for name in ACTION_FIELDS}
        self._sentences: dict[str, _Sentence] = {}
        self._shown: set[str] = set()
        self._elsewhere: set[str] = set()  # parts for which the form has a field of its own
        # A part that differs from what the text says counts as corrected by the user, and no longer follows the text.
        read = as_stored(self._read(values.get("text") or "", duration=values.get("duration") or ""))
        self._corrected = {
            key for key, part in self._parts.items() if _given(values, part.keys) != _given(read, part.keys)
        }
        self._touched: set[str] = set()

        self._slots = {key: column(gap=0) for key in self._parts}
        self.more = ComboBox("Add to the action", {})
        self.more.setPlaceholderText("Add a roll, damage, uses…")
        self.more.setFixedWidth(232)
        self.more.activated.connect(lambda: self.add(self.more.value))
        self.note = label(role="muted")
        self.setLayout(column(*self._slots.values(), row(self.more, (self.note, 1)), gap=4))
        for key, part in self._parts.items():
            if _given(values, part.keys):
                self._show(key, values)
        self._offer()

    def leave_out(self, keys: Collection[str]) -> None:
        self._elsewhere = {key for key, part in self._parts.items() if set(part.keys) <= set(keys)}
        self._offer()

    def follow_text(self, text: str, duration: str = "") -> None:
        read, was = as_stored(self._read(text, duration=duration)), self.values()
        for key, part in self._parts.items():
            if key in self._corrected:
                continue
            self._touched.add(key)
            if _given(read, part.keys):
                self._show(key, read)
            else:
                self._shown.discard(key)
        self._offer()
        if self.values() != was:
            self.note.setText("Read from the text. Correct what is wrong." if self._shown - self._corrected else "")
            self.changed.emit()

    def add(self, key: str) -> None:
        self._show(key, self._parts[key].start)
        self._correct(key)
        if blanks := self._sentences[key].blanks:
            blanks[0].widget.setFocus()

    def values(self) -> dict[str, Any]:
        """Returns the action's fields. An untouched part keeps its values, so opening an entry never changes it."""
        values = dict(self._start)
        for key in self._touched:
            values |= dict.fromkeys(self._parts[key].keys)
            if sentence := self._sentences.get(key):
                values |= sentence.values() if key in self._shown else dict.fromkeys(sentence.values())
        if self._touched and not values["to_hit"] and not self._is_bare_roll(values):
            values["to_hit"] = None
        return values | {"damage": values["damage"] or ""}

    def _is_bare_roll(self, values: Values) -> bool:
        """Returns whether a roll is shown with nothing else set. Its +0 must then be kept, or the roll is lost."""
        has_roll = any("to_hit" in self._parts[key].keys for key in self._shown)
        return has_roll and not _given(values, ("roll", "against", "boons"))

    def _show(self, key: str, values: Values) -> None:
        if key not in self._sentences:
            self._sentences[key] = sentence = _Sentence(self._parts[key], self._sheet)
            sentence.edited.connect(lambda: self._correct(key))
            sentence.removed.connect(lambda: self.remove(key))
            self._slots[key].addWidget(sentence)
            order_tabs(self)
        self._sentences[key].put(values)
        self._shown.add(key)

    def remove(self, key: str) -> None:
        self.more.setFocus()
        self._shown.discard(key)
        self._correct(key)

    def _correct(self, key: str) -> None:
        self._corrected.add(key)
        self._touched.add(key)
        self._offer()
        self.changed.emit()

    def _offer(self) -> None:
        for key, sentence in self._sentences.items():
            sentence.setVisible(key in self._shown - self._elsewhere)
        placed = self._shown | self._elsewhere
        self.more.offer({key: part.title for key, part in self._parts.items() if key not in placed})
        self.more.setCurrentIndex(-1)
