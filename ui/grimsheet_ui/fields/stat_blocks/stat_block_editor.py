"""A stat block to type in. It serves a creature's page and the content editor."""

from collections.abc import Callable

from pydantic import ValidationError
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QLabel, QLayout, QLineEdit, QWidget

from grimsheet.core.model.quick import SECTIONS, Quick
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.statblock import edits as creature_edits
from grimsheet.statblock.creature_lines import modifier_text, stat_label, stat_lines, unplaced_notes
from grimsheet.statblock.grammar.entries import immune_text
from grimsheet.text.validation_messages import validation_messages
from grimsheet.text.words import capitalized, fold
from grimsheet_ui.fields.stat_blocks.stat_block_rows import SectionRows
from grimsheet_ui.state.binding import CharacterBinding
from grimsheet_ui.widgets.controls import line_edit
from grimsheet_ui.widgets.layout import STRETCH, Part, column, order_tabs, panel, row
from grimsheet_ui.widgets.text import label, tip

SCORE_HINT = "A gray number follows from the rules. Type a dash for a score that it lacks."
SCORE_WIDTH = 52
_NOTES = {"senses": "Senses", "armor": "Armor’s name", "speed_notes": "How it moves"}


class StatBlockEditor(QWidget):
    """It shows the sheet of its binding, and leaves storing an edit to its owner."""

    edited = Signal(str, object, str)  # an edit's name, the new `Quick`, and the key by which edits merge

    def __init__(self, binding: CharacterBinding) -> None:
        super().__init__()
        self._binding = binding
        self._lines: dict[QLineEdit, tuple[Callable[[Quick], str], Callable[[Quick, str], Quick]]] = {}
        self._scores: dict[str, tuple[QWidget, QLineEdit, QLabel]] = {}
        self._typing: QLineEdit | None = None
        self.message = label(role="bad", wrap=True)
        self.sections = {field: SectionRows(binding, field) for field in (*SECTIONS, "details")}
        self._rules = {field: _rule() for field in self.sections}
        block = binding.sheet.game.vitals.block
        parts: list[Part] = [self._first_line(), *self._stat_lines(), *self._word_lines(), self.message]
        for field, section in self.sections.items():
            section.requested.connect(self._change)
            parts += [self._rules[field], section]
            if field == "spells":
                parts += [row(self._score(key), STRETCH) for key in block.magic]
        self.setLayout(column(*parts, gap=6))
        binding.watch(self._show)
        order_tabs(self)

    @property
    def quick(self) -> Quick:
        """It is blank for a built character, which a page follows for a moment while the tabs change."""
        quick: Quick = self._binding.character.typed_in
        return quick

    def finish_editing(self) -> None:
        for line in self._lines:
            self._take(line)
        for section in self.sections.values():
            section.table.finish_editing()

    def _first_line(self) -> QLayout:
        size, kind = self._words("size", "Size"), self._words("kind", "Kind of creature", "Such as frightening undead")
        size.setFixedWidth(96)
        rating = self._binding.sheet.game.vitals.block.rating
        rated = [self._score(rating)] if rating in self._binding.sheet.stats else []
        return row(label("Size", "strong"), size, label("Descriptor", "strong"), (kind, 1), *rated)

    def _stat_lines(self) -> list[Part]:
        sheet, lines = self._binding.sheet, list[Part]()
        notes = sheet.game.vitals.block.notes
        for keys in stat_lines(sheet):
            parts: list[Part] = []
            # Another character of the game may have other attributes.
            for key in sheet.game.vitals.attributes if keys == sheet.attributes else keys:
                parts.append(self._score(key))
                if field := notes.get(key):
                    parts.append((self._words(field, _NOTES[field], _NOTES[field]), 1))
            lines.append(row(*parts, *([] if notes.keys() & set(keys) else [STRETCH]), gap=12))
        return lines

    def _word_lines(self) -> list[Part]:
        sheet = self._binding.sheet
        immune = self._line(
            "Immune",
            lambda quick: immune_text(quick.immune),
            lambda quick, text: quick.but(immune=text),
            "Such as damage from cold; blinded, prone",
        )
        fields = {name: self._words(field, name) for field, name in unplaced_notes(sheet).items()}
        fields |= {name: self._detail(name) for name in sheet.game.vitals.block.details} | {"Immune": immune}
        pairs = [row(_caption(name), (field, 1)) for name, field in fields.items()]
        return [row(*((pair, 1) for pair in pairs[at : at + 2]), gap=12) for at in range(0, len(pairs), 2)]

    def _line(
        self, name: str, get: Callable[[Quick], str], put: Callable[[Quick, str], Quick], hint: str = ""
    ) -> QLineEdit:
        line = line_edit(name, hint)
        self._lines[line] = get, put
        line.textEdited.connect(lambda: self._follow(line))
        line.editingFinished.connect(lambda: self._take(line))
        return line

    def _words(self, field: str, name: str, hint: str = "") -> QLineEdit:
        return self._line(
            name, lambda quick: getattr(quick, field), lambda quick, text: quick.but(**{field: text}), hint
        )

    def _detail(self, name: str) -> QLineEdit:
        return self._line(name, lambda quick: quick.detail(name), lambda quick, text: quick.with_detail(name, text))

    def _score(self, key: str) -> QWidget:
        name = stat_label(self._binding.sheet, key)
        line = self._line(
            name,
            lambda quick: creature_edits.typed_score(quick, key),
            lambda quick, text: creature_edits.with_score(quick, key, text),
        )
        line.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        line.setToolTip(tip(SCORE_HINT))
        modifier = label(role="muted")
        box = panel(row(label(name, "strong"), line, modifier, gap=4))
        self._scores[key] = box, line, modifier
        return box

    def _take(self, line: QLineEdit) -> None:
        """Once the user leaves a line, says what is wrong with it or else tidies it."""
        if line.isModified():
            line.setModified(False)
            self._change(f"Edit {line.accessibleName()}", lambda quick: self._lines[line][1](quick, line.text()))

    def _follow(self, line: QLineEdit) -> None:
        """Applies each key as it is typed. What is only half typed is no fault yet."""
        try:
            changed = self._lines[line][1](self.quick, line.text())
        except ValueError:
            return
        if changed != self.quick:
            self._typing = line
            self.edited.emit(f"Edit {line.accessibleName()}", changed, line.accessibleName())
            self._typing = None

    def _change(self, name: str, change: Callable[[Quick], Quick]) -> None:
        try:
            changed = change(self.quick)
        except ValueError as error:
            cause = validation_messages(error)[0].cause if isinstance(error, ValidationError) else str(error)
            self.message.setText(capitalized(cause))
            self.message.show()
            return
        if changed != self.quick:
            self.edited.emit(name, changed, "")
        self._show(self._binding.sheet)

    def _show(self, sheet: Sheet) -> None:
        quick = self.quick
        self.message.hide()
        for line, (get, _) in self._lines.items():
            if line.text() != get(quick) and line is not self._typing:
                line.setText(get(quick))
                line.setCursorPosition(0)
        for key, (box, line, modifier) in self._scores.items():
            box.setVisible(key in sheet.stats)
            if key in sheet.stats:
                line.setPlaceholderText(sheet.stats[key].text)
                line.setFixedWidth(min(max(line.fontMetrics().horizontalAdvance(line.text()) + 24, SCORE_WIDTH), 160))
                modifier.setText(modifier_text(sheet, key))
        for section in self.sections.values():
            section.show_quick(quick)
        # The game's usual details have lines of their own, and others come only by import.
        usual = set(map(fold, sheet.game.vitals.block.details))
        for part in (self._rules["details"], self.sections["details"]):
            part.setVisible(any(fold(detail.name) not in usual for detail in quick.details))


def _caption(name: str) -> QLabel:
    caption = label(name, "strong")
    caption.setMinimumWidth(84)
    return caption


def _rule() -> QFrame:
    rule = panel(row(), "card")
    rule.setFixedHeight(1)
    return rule
