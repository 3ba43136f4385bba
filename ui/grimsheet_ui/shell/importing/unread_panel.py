"""Shows an entry's text with its unread phrases and its situations marked, and beside it what corrects them."""

import re
from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QApplication, QTextEdit, QWidget

from grimsheet.core.actions.action import Action, Situation
from grimsheet.core.actions.dice import DiceError
from grimsheet.core.model.entry import Entry
from grimsheet.core.model.roll_table import RollTable
from grimsheet.core.records.unread import PartlyRead, read_parts, with_part
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.play.action_facts import situation_facts
from grimsheet.play.unread import answered, takes_answers, without_phrase
from grimsheet.play.unread_words import TEXT
from grimsheet.text.quotations import find_quoted, quotations, told_apart
from grimsheet_ui.fields.dice.unread_fields import UnreadFields
from grimsheet_ui.shell.importing.situations_dialog import SituationsDialog
from grimsheet_ui.widgets.controls import ComboBox, TextBox, button
from grimsheet_ui.widgets.layout import STRETCH, column, panel, row
from grimsheet_ui.widgets.text import brief, label, say, tip

MOST_LETTERS = 20_000
MOST_LISTED = 3  # situations


class UnreadPanel(QWidget):
    """Shows one part of the entry at a time, such as one talent of a path. It hides if there is nothing to mark."""

    filled = Signal(object)  # the entry, with the figures in it
    finished = Signal()  # with its last phrase

    def __init__(self) -> None:
        super().__init__()
        self._entry: Entry | None = None
        self._sheet: Sheet | None = None
        self._parts: list[tuple[tuple[str | int, ...], PartlyRead]] = []
        self.part = ComboBox("Part that was not read whole", {})
        self.text = TextBox(readOnly=True, tabChangesFocus=True)
        self.text.setAccessibleName("Its text, with what was not read marked")
        self.fields = UnreadFields(is_at_table=False)
        self.fields.phrase.hide()  # it is marked in the text
        self.fields.remember.setText("Fill in")
        self.leave = button("Leave as text", self._leave_as_text)
        self.leave.setToolTip(tip("The highlighted phrase stays in the text, and Play does not bring it up."))
        self.skip = button("Skip", self._skip)
        self.skip.setToolTip(tip("Goes to the next phrase, and leaves this one to Play."))
        self.message = label(role="bad", wrap=True)
        self.summary = label(role="muted", wrap=True)
        self.situations = button("Situations…", lambda: self._correct_situations(""))
        self.as_situation = button("As a situation…", lambda: self._correct_situations(self.fields.answer.phrase))
        self.as_situation.setToolTip(tip("Opens a form for the highlighted phrase, if it needs more than a number."))
        buttons = row(self.leave, self.skip, self.as_situation, self.situations, STRETCH, gap=4)
        beside = panel(column(self.part, self.fields, self.summary, self.message, STRETCH, buttons, gap=4))
        beside.setFixedWidth(372)
        self.setLayout(row((self.text, 1), beside, gap=12))
        self.setFixedHeight(176)
        self.part.activated.connect(self._show_part)
        self.fields.turned.connect(self._show_phrase)
        self.fields.changed.connect(self._show_hint)
        self.fields.remember_wanted.connect(self._fill)
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._follow_focus)
        self.hide()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter deals with the phrase and brings up the next. It must not go on to import."""
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter) or not self.fields.answers:
            super().keyPressEvent(event)
        elif self.fields.answer.typed.strip():
            self._fill()
        elif self.fields.answer.meaning == TEXT:
            self._leave_as_text()
        else:
            self._skip()

    def focus_phrase(self) -> None:
        (self.fields.amount if self.fields.amount.isVisible() else self.leave).setFocus()

    def show_entry(self, entry: Entry | None, sheet: Sheet | None) -> None:
        """`sheet` is any of the entry's game."""
        if entry is self._entry:
            return
        self._entry, self._sheet = entry, sheet
        self._parts = sorted(read_parts(entry), key=lambda found: not found[1].unread) if entry else []
        self.setVisible(bool(self._parts))
        if self._parts:
            self.part.offer({at: self._title(at) for at in range(len(self._parts))})
            self.part.choose(0)
            self.part.setVisible(self._parts[0][1] is not entry or len(self._parts) > 1)
            self._show_part()

    def _title(self, at: int) -> str:
        """Names a part. Those with unread phrases come first, and only they are counted."""
        part, unread = self._parts[at][1], sum(bool(other.unread) for _, other in self._parts)
        name = brief(vars(part).get("name") or vars(part).get("text", ""), 40)
        return f"{name} ({at + 1} of {unread})" if part.unread and unread > 1 else name

    @property
    def _part(self) -> PartlyRead:
        return self._parts[self.part.currentIndex()][1]

    def _show_part(self) -> None:
        part = self._part
        words = (vars(part).get(key) for key in ("roll_note", "plus", "text"))
        rows = [table_row.line for table_row in part.rows] if isinstance(part, RollTable) else []
        text = "\n".join(filter(None, (*words, *rows)))[:MOST_LETTERS]
        lacking = [phrase for phrase in part.unread if not find_quoted(phrase, text)]
        self.text.setPlainText("\n".join(filter(None, [text, *lacking])))
        self.fields.ask(self._sheet, part)
        self.leave.setVisible(bool(part.unread))
        self.skip.setVisible(bool(part.unread))
        self.as_situation.setVisible(bool(part.unread) and takes_answers(part))
        self.situations.setVisible(bool(_situations(part)) and not part.unread)
        self._show_phrase()

    def _show_phrase(self) -> None:
        """Highlights the phrase that the buttons act on, and underlines the others and the situations."""
        part, text = self._part, self.text.toPlainText()
        shown = [self.fields.answer.phrase] if part.unread else []
        quoted = [words for situation in _situations(part) for words in quotations(situation.words)]
        marks = [
            self._mark(text, found, phrase in shown)
            for phrase in dict.fromkeys((*shown, *part.unread, *quoted))
            if (found := find_quoted(phrase, text))
        ]
        self.text.setExtraSelections(marks)
        for at in (marks[0].cursor.selectionEnd(), marks[0].cursor.selectionStart()) if marks else ():
            cursor = self.text.textCursor()
            cursor.setPosition(at)
            self.text.setTextCursor(cursor)  # which scrolls to it
        self._show_hint()

    def _follow_focus(self) -> None:
        if self._parts and self.message.isHidden():
            self._show_hint()

    def _show_hint(self) -> None:
        part, focused = self._part, self.window().focusWidget()
        if not part.unread:
            hint = self._in_words(_situations(part))
        elif not (focused and self.isAncestorOf(focused)):  # where Enter imports
            hint = "You can also import it as it is." if takes_answers(part) else "No roll uses this text."
        elif self.fields.answer.typed.strip():
            is_text = self.fields.answer.meaning == TEXT
            hint = "Choose what it is for." if is_text else "Enter fills it in, and brings up the next."
        elif self.fields.answer.meaning == TEXT:
            hint = "Enter leaves it as text, and brings up the next."
        else:
            hint = f"Enter skips it. Play then {'asks' if self.fields.answer.is_asked else 'reminds you'}."
        say(self.summary, hint)
        say(self.message, "")

    def _in_words(self, situations: Sequence[Situation]) -> str:
        sheet, lines = self._sheet, []
        for at, situation in enumerate(situations[:MOST_LISTED] if sheet else ()):
            assert sheet
            words = told_apart(situation.words, [other.words for other in situations[:at]])
            lines.append(f"{brief(words, 48)}: {brief(situation_facts(sheet, situation), 60)}")
        more = len(situations) - MOST_LISTED
        return "\n".join([*lines, *([f"And {more} more"] if more > 0 else [])])

    def _correct_situations(self, phrase: str) -> None:
        part = self._part
        if self._sheet and isinstance(part, Action):
            SituationsDialog(self._sheet, part, phrase, self._put, self).open()

    def _mark(self, text: str, found: re.Match[str], is_shown: bool) -> QTextEdit.ExtraSelection:
        start, end = (len(text[:at].encode("utf-16-le")) // 2 for at in found.span())  # as Qt counts
        cursor, look = QTextCursor(self.text.document()), QTextCharFormat()
        cursor.setPosition(start)
        cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
        if is_shown:
            look.setBackground(self.palette().highlight())
            look.setForeground(self.palette().highlightedText())
        look.setFontUnderline(True)
        mark = QTextEdit.ExtraSelection()
        mark.cursor, mark.format = cursor, look
        return mark

    def _fill(self) -> None:
        part = self._part
        assert self._sheet and isinstance(part, Action)
        try:
            self._put(answered(self._sheet, part, self.fields.answer))
        except DiceError as error:
            self.summary.hide()
            say(self.message, str(error))

    def _leave_as_text(self) -> None:
        self._put(without_phrase(self._part, self.fields.answer.phrase))

    def _skip(self) -> None:
        if self.fields.is_last:
            self._go_to(self.part.value + 1)
        else:
            self.fields.turn_to(self.fields.at + 1)
            self.focus_phrase()

    def _put(self, part: PartlyRead) -> None:
        """Stores the part and, if that has dealt with a phrase, brings up the one after it."""
        at, phrase_at, was_last = self.part.value, self.fields.at, self.fields.is_last
        location, before = self._parts[at]
        entry = with_part(self._entry, location, part)
        self.filled.emit(entry.but(changed=False))  # it is still the pack's own entry
        if len(part.unread) == len(before.unread):
            return
        if was_last:
            self._go_to(at + bool(part.unread))  # a part with nothing left to read has moved to the end
        else:
            self._go_to(at, phrase_at)

    def _go_to(self, at: int, phrase_at: int = 0) -> None:
        if at >= len(self._parts) or not self._parts[at][1].unread:
            self.finished.emit()
            return
        self.part.choose(at)
        self._show_part()
        self.fields.turn_to(phrase_at)
        self.focus_phrase()


def _situations(part: PartlyRead) -> tuple[Situation, ...]:
    return part.situations or () if isinstance(part, Action) else ()
