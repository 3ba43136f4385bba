"""Edits the situations of an action. Each has its words, how it applies, and the parts of an action."""

from collections.abc import Mapping, Sequence
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QWidget

from grimsheet.core.actions.action import MOST_SITUATIONS, Applies, Situation, Whom
from grimsheet.core.sheets.sheet import Sheet
from grimsheet_ui.fields.forms.action_editor import ActionEditor
from grimsheet_ui.fields.forms.action_parts import ActionPart, Blank, situation_parts
from grimsheet_ui.widgets.controls import ComboBox, button, line_edit, tool
from grimsheet_ui.widgets.layout import STRETCH, column, order_tabs, row
from grimsheet_ui.widgets.text import label

APPLIES = {
    Applies.ALONE: "is used by itself",
    Applies.ADDED: "adds to a roll",
    Applies.INSTEAD: "takes the usual’s place",
    Applies.DEFENDING: "counts when attacked",
}
WHOM = {Whom.TARGET: "the target", Whom.USER: "its user", Whom.OTHERS: "others"}
NO_WORDS = "Sometimes"


class SituationFields(QFrame):
    changed = Signal()
    removed = Signal()

    def __init__(self, sheet: Sheet, values: Mapping[str, Any]) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._start = values
        self.words = line_edit("When the situation applies", "If the target is already poisoned")
        self.words.setText(values.get("words", ""))
        self.words.setCursorPosition(0)
        self.applies, self.whom = ComboBox("How it applies", APPLIES), ComboBox("Whom it concerns", WHOM)
        self.applies.choose(values.get("applies", Applies.ALONE))
        self.whom.choose(values.get("whom", Whom.TARGET))
        self.applies.setFixedWidth(196)
        self.whom.setFixedWidth(120)
        self.action = ActionEditor(sheet, values, situation_parts(sheet))
        self.action.more.setAccessibleName("Add to the situation")
        self.remove = tool("remove", "Remove this situation", self.removed.emit)
        how = row(label("It", "muted"), self.applies, label("and concerns", "muted"), self.whom, STRETCH, gap=6)
        self.setLayout(column(row((self.words, 1), self.remove), how, self.action, gap=4, margin=8))
        self.applies.currentIndexChanged.connect(self._follow_applies)
        self.action.changed.connect(self._follow_action)
        for edited in (self.words.textChanged, self.whom.currentIndexChanged):
            edited.connect(self.changed)

    def _follow_applies(self) -> None:
        if self.applies.value is not Applies.ADDED and self.action.values()["adds_to"]:
            self.action.remove("adds_to")
        self.changed.emit()

    def _follow_action(self) -> None:
        if self.action.values()["adds_to"]:
            self.applies.choose(Applies.ADDED)
        self.changed.emit()

    def values(self) -> dict[str, Any]:
        own = {"words": self.words.text().strip() or NO_WORDS, "applies": self.applies.value, "whom": self.whom.value}
        values = {**self._start, **self.action.values(), **own}
        return {key: value for key, value in values.items() if key in Situation.model_fields}


class SituationsEditor(QWidget):
    changed = Signal()

    def __init__(self, sheet: Sheet) -> None:
        super().__init__()
        self._sheet = sheet
        self._given: Sequence[object] | None = None
        self.rows: list[SituationFields] = []
        self._column = column(gap=4)
        self.more = button("Add a situation", self.add, "plus", "quiet")
        about = label("Play offers each situation with its words. None applies by itself.", "muted", wrap=True)
        self.setLayout(column(self._column, row(self.more, (about, 1)), gap=4))

    def set_situations(self, situations: Sequence[Situation | Mapping[str, Any]]) -> None:
        if situations == self._given:  # the text is read again at each letter
            return
        self._given = situations
        for fields in list(self.rows):
            self._drop(fields)
        for situation in situations:
            self._show(vars(situation) if isinstance(situation, Situation) else situation)

    def add(self, words: str = "") -> None:
        self._show({"words": words}).words.setFocus()
        self._edited()

    def values(self) -> list[dict[str, Any]]:
        return [fields.values() for fields in self.rows]

    def _show(self, values: Mapping[str, Any]) -> SituationFields:
        fields = SituationFields(self._sheet, values)
        fields.changed.connect(self._edited)
        fields.removed.connect(lambda: self._remove(fields))
        self.rows.append(fields)
        self._column.addWidget(fields)
        self.more.setEnabled(len(self.rows) < MOST_SITUATIONS)
        order_tabs(self)
        return fields

    def _remove(self, fields: SituationFields) -> None:
        self._drop(fields)
        self.more.setFocus()
        self._edited()

    def _drop(self, fields: SituationFields) -> None:
        self.rows.remove(fields)
        self.more.setEnabled(True)
        fields.hide()
        fields.deleteLater()

    def _edited(self) -> None:
        self._given = None
        self.changed.emit()


def _situations(sheet: Sheet) -> list[str | Blank]:
    editor = SituationsEditor(sheet)
    return [
        Blank("situations", editor, editor.values, lambda given: editor.set_situations(given or ()), editor.changed)
    ]


SITUATIONS = ActionPart("A situation: if, when, or an option", ("situations",), _situations, {"situations": [{}]})
