"""Asks for the figures of an action's text that were not read."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLabel, QLineEdit, QWidget

from grimsheet.core.actions.action import ActionFields
from grimsheet.play.unread import MEANINGS, Answer
from grimsheet.text.words import quoted
from grimsheet_ui.fields.controls import WindowUndo
from grimsheet_ui.widgets.controls import ComboBox, button, line_edit
from grimsheet_ui.widgets.layout import column, row
from grimsheet_ui.widgets.text import brief, label, tip


class UnreadFields(QWidget):
    """Shows one phrase at a time. With several, a drop-down leads to the others, and their answers are kept."""

    changed = Signal()
    remember_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.source: ActionFields | None = None
        self._answers: dict[str, Answer] = {}
        self._asked: QLabel = label(role="accent", wrap=True)
        self.phrase = ComboBox("Figure that was not read", {})
        self.amount: QLineEdit = line_edit("Its number", "7 or 2d6")
        WindowUndo(self.amount)
        self.meaning = ComboBox("What it is", MEANINGS)
        self.meaning.setMinimumWidth(104)
        self.remember = button("Remember", self.remember_wanted.emit)
        self.remember.setToolTip(tip("Writes it into the action, so that it is not asked for again."))
        fields = row((self.amount, 1), self.meaning, self.remember, gap=4)
        self.setLayout(column(self._asked, self.phrase, fields, gap=2))
        self.phrase.activated.connect(self._show_phrase)
        self.amount.textEdited.connect(self._take)
        self.meaning.activated.connect(self._take)
        self.hide()

    @property
    def answers(self) -> list[Answer]:
        return list(self._answers.values())

    def ask(self, source: ActionFields | None) -> None:
        """Asks for the figures of this action. What was typed stays for as long as the action is the same."""
        if source != self.source:
            self.source = source
            self._answers = {phrase: Answer(phrase, "damage", "") for phrase in (source.unread if source else ())}
            self.phrase.offer({phrase: brief(phrase, 60) for phrase in self._answers})
            self.phrase.setVisible(len(self._answers) > 1)
            self._show_phrase()
        self.setVisible(source is not None)

    def _show_phrase(self) -> None:
        if answer := self._answers.get(self.phrase.value):
            count = len(self._answers)
            self._asked.setText(f"Not read: {quoted(answer.phrase) if count == 1 else f'{count} figures'}")
            self.setToolTip(tip(answer.phrase))
            self.amount.setText(answer.typed)
            self.meaning.choose(answer.meaning)
        self.remember.setEnabled(any(answer.is_given for answer in self.answers))

    def _take(self) -> None:
        phrase = self.phrase.value
        self._answers[phrase] = Answer(phrase, self.meaning.value, self.amount.text())
        self.remember.setEnabled(any(answer.is_given for answer in self.answers))
        self.changed.emit()
