"""Asks for the figures of an action's text that were not read, or only reminds of them."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from grimsheet.content.offered_answers import offered_answers
from grimsheet.core.actions.action import ActionFields
from grimsheet.core.records.unread import PartlyRead
from grimsheet.core.sheets.sheet import C, Sheet
from grimsheet.play import unread
from grimsheet.play.unread import Answer
from grimsheet.play.unread_words import HARMS, RELIEFS, TEXT, says_sometimes
from grimsheet_ui.fields.controls import WindowUndo
from grimsheet_ui.widgets.controls import ComboBox, button, line_edit, tool
from grimsheet_ui.widgets.layout import STRETCH, column, panel, row
from grimsheet_ui.widgets.text import brief, label, tip

PHRASE_LIMIT = 280  # letters: the reader's longest phrase, with a label
NUMBER_HELP = "A number or dice. A stat goes in square brackets: 1d6+[level]."
SOMETIMES_HELP = "It is then kept as a situation with these words, which play offers as a tick or a row."


class UnreadFields(QWidget):
    """Shows one phrase at a time. With several, arrows lead to the others, and their answers are kept."""

    changed = Signal()
    turned = Signal()  # to another phrase
    remember_wanted = Signal()

    def __init__(self, is_at_table: bool = True) -> None:
        """At the table, a phrase that the roll does not need is only a reminder, until the user opens it."""
        super().__init__()
        self.source: PartlyRead | None = None
        self.answers: list[Answer] = []
        self._sheet: Sheet | None = None
        self.at, self._is_at_table, self._is_opened = 0, is_at_table, False
        self._title, self.phrase = label(), label(wrap=True)
        self.phrase.setStyleSheet("font-size: 13px")
        self._previous = tool("up", "Previous phrase", lambda: self.turn_to(self.at - 1))
        self._next = tool("down", "Next phrase", lambda: self.turn_to(self.at + 1))
        self._open = button("Fill in…", self._open_fields, role="quiet")
        self._open.setStyleSheet("padding: 1px 6px")
        for arrow in (self._previous, self._next):
            arrow.setFixedSize(22, 22)
            arrow.setStyleSheet("padding: 0")
        self.sometimes = QCheckBox("Only sometimes")
        self.sometimes.setToolTip(tip(SOMETIMES_HELP))
        self.amount: QLineEdit = line_edit("Its number")
        self.amount.setToolTip(tip(NUMBER_HELP))
        WindowUndo(self.amount)
        self.meaning = ComboBox("What it is", {})
        self.meaning.setMinimumWidth(128)
        self.remember = button("Remember", self.remember_wanted.emit)
        self.remember.setToolTip(tip("Keeps your answer to this phrase, so that it is not asked for again."))
        self._fields = panel(row((self.amount, 1), self.meaning, self.remember, gap=4))
        heading = row(self._title, self._previous, self._next, STRETCH, self._open, self.sometimes, gap=2)
        self.setLayout(column(heading, self.phrase, self._fields, gap=2))
        self.setContentsMargins(0, 4 * is_at_table, 0, 4)
        self.amount.textEdited.connect(lambda typed: self._take(typed=typed))
        self.sometimes.clicked.connect(lambda is_ticked: self._take(is_sometimes=is_ticked))
        self.meaning.activated.connect(self._take_meaning)
        self.hide()

    @property
    def answer(self) -> Answer:
        """The answer to the phrase that is shown."""
        return self.answers[self.at]

    @property
    def is_last(self) -> bool:
        return self.at == len(self.answers) - 1

    def ask(self, sheet: Sheet | None, source: PartlyRead | None) -> None:
        """Asks for the figures of this part. What was typed for a phrase stays for as long as the part is shown."""
        self._sheet = sheet
        if source != self.source:
            is_same = source and self.source and _identity(source) == _identity(self.source)
            kept = (
                {answer.phrase: replace(answer, source=source) for answer in self.answers} if source and is_same else {}
            )
            offered = offered_answers(sheet, source) if sheet and source else []
            if self._is_at_table:
                offered.sort(key=lambda answer: not answer.is_asked)
            self.source, self.answers = source, [kept.get(answer.phrase, answer) for answer in offered]
            self._is_opened = False
            self.meaning.offer(unread.meanings(sheet) if sheet else {})
            self.turn_to(min(self.at, len(self.answers) - 1) if kept else 0)
        self.setVisible(bool(self.answers))

    def turn_to(self, at: int) -> None:
        self.at = at % max(len(self.answers), 1)
        if self.answers:
            self.amount.setText(self.answer.typed)
            self._show()
            self.turned.emit()

    def focus_question(self) -> bool:
        """Goes to the first figure that the roll still needs, and returns whether there is one."""
        for at, answer in enumerate(self.answers):
            if unread.question([answer]):
                self.turn_to(at)
                self.amount.setFocus()
                return True
        return False

    def sheet_for_roll(self, sheet: Sheet[C]) -> Sheet[C]:
        """Returns the sheet with what was typed counting in it. Raises DiceError for a bad answer."""
        character = unread.for_one_roll(sheet, self.answers)
        return sheet if character is sheet.character else sheet.game.evaluate(character)

    def remembered(self, character: C) -> C:
        """Returns the character with the answer that is shown. Raises DiceError for a bad one."""
        assert self._sheet
        return unread.remembered(self._sheet, character, self.answer)

    def _open_fields(self) -> None:
        self._is_opened = True
        self._show()
        self.amount.setFocus()

    def _show(self) -> None:
        answer, count = self.answer, len(self.answers)
        can_open = unread.takes_answers(answer.source)
        is_open = can_open and (answer.is_asked or self._is_opened or not self._is_at_table)
        is_reminder = self._is_at_table and not is_open
        self._title.setText(("Reminder" if is_reminder else "Not read") + f", {self.at + 1} of {count}" * (count > 1))
        self.phrase.setText(brief(answer.words, PHRASE_LIMIT))
        self._title.setProperty("role", "strong" if is_reminder else "accent")
        self._title.style().polish(self._title)
        for arrow in (self._previous, self._next):
            arrow.setVisible(count > 1)
        self._open.setVisible(can_open and not is_open)
        self._fields.setVisible(is_open)
        self.meaning.choose(answer.meaning)
        self.amount.setPlaceholderText(self._example())
        self.sometimes.setVisible(is_open and answer.meaning != TEXT)
        self.sometimes.setEnabled(not answer.needs_situation)
        self.sometimes.setChecked(answer.situation is not None)
        is_typed = bool(answer.typed.strip())
        # The preview has a button of its own that leaves a phrase as text.
        self.remember.setEnabled(is_typed if answer.meaning != TEXT else self._is_at_table and not is_typed)

    def _example(self) -> str:
        meaning = self.answer.meaning
        if meaning in (*HARMS, *RELIEFS):
            return "2d6 or [sum]" if self._sheet and "magic_dice" in self._sheet.infos else "2d6 or [level]"
        return {"measures": "1d6 yards", "lasts": "3 or 1d6", TEXT: ""}.get(meaning, "A number")

    def _take_meaning(self) -> None:
        answer, meaning = self.answer, self.meaning.value
        assert isinstance(self.source, ActionFields)
        self._take(
            meaning=meaning, is_sometimes=answer.is_sometimes or says_sometimes(answer.phrase, meaning, self.source)
        )

    def _take(self, **changes: Any) -> None:
        self.answers[self.at] = replace(self.answer, **changes)
        self._is_opened = True
        self._show()
        self.changed.emit()


def _identity(part: PartlyRead) -> tuple[object, object]:
    return vars(part).get("name"), vars(part).get("text")
