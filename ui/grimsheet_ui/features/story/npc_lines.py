"""The lines that a GM plays an NPC from, at the top of its Story page."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout

from grimsheet.core.model.character import Character
from grimsheet.core.model.story import PERSON_LINES
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.core.story_edits import STORY, line_of, write_line
from grimsheet.generating.lines import rolled_again, unlocked_rolled_again, with_lock
from grimsheet.text.errors import GrimsheetError
from grimsheet_ui.features.story.growing_field import growing_field
from grimsheet_ui.features.story.roll_dialog import RollDialog
from grimsheet_ui.fields.line_tools import LineTools
from grimsheet_ui.state.binding import MAIN, CharacterBinding
from grimsheet_ui.widgets.controls import button, tool
from grimsheet_ui.widgets.layout import GRID, Card, row, show_once_placed
from grimsheet_ui.widgets.text import label


class NpcLinesCard(Card):
    def __init__(self, binding: CharacterBinding) -> None:
        grid = QGridLayout()
        again = button("Roll the unlocked ones", self._roll_unlocked, "dice", "quiet")
        super().__init__("At the table", grid, tools=(again,))
        self.note.setText("Players never get the want, or the secret, which is the GM notes.")
        self._binding = binding
        self._used: set[str] = set()  # what has been rolled here, which comes again only after all the rest
        self._tools = {line: LineTools(line, self._roll, self._lock) for line in PERSON_LINES}
        self._tables = {
            line: tool("table", f"Choose the {line.lower()} from a table", partial(self._open_table, line))
            for line in PERSON_LINES
        }
        self._fields = {
            line: growing_field(binding, line.lower(), partial(line_of, name=line), partial(_typed, line))
            for line in PERSON_LINES
        }
        grid.setSpacing(GRID)
        grid.setColumnStretch(1, 1)
        top = Qt.AlignmentFlag.AlignTop
        for at, line in enumerate(PERSON_LINES):
            caption = label(line, "muted")
            caption.setFixedWidth(112)
            caption.setContentsMargins(0, 6, 0, 0)
            grid.addWidget(caption, at, 0, top)
            grid.addWidget(self._fields[line], at, 1)
            grid.addLayout(row(self._tools[line], self._tables[line], gap=0), at, 2, top)
        binding.watch(self._show)

    def _show(self, sheet: Sheet) -> None:
        character = sheet.character
        show_once_placed(self, character.is_npc)
        if character.is_npc:
            self._binding.places[MAIN] = self._fields[PERSON_LINES[0]]
            for line in PERSON_LINES:
                self._binding.places[f"{STORY} {line}"] = self._fields[line]
                self._tools[line].show_lock(character)
                self._tables[line].setEnabled(line not in character.locked_lines)

    def _lock(self, line: str, on: bool) -> None:
        verb = "Lock" if on else "Unlock"
        self._binding.apply(f"{verb} the {line.lower()}", lambda character: with_lock(character, line, on))

    def _roll(self, line: str) -> None:
        random = self._binding.editor.random
        self._apply(f"Roll the {line.lower()}", lambda sheet: rolled_again(sheet, line, random, self._used))

    def _roll_unlocked(self) -> None:
        random = self._binding.editor.random
        self._apply("Roll the unlocked lines", lambda sheet: unlocked_rolled_again(sheet, random, self._used))

    def _apply(self, name: str, roll: Callable[[Sheet], Character]) -> None:
        try:
            rolled = roll(self._binding.sheet)
        except GrimsheetError as error:
            self._binding.editor.refused.emit(str(error))
        else:
            self._binding.apply(name, lambda _: rolled)

    def _open_table(self, line: str) -> None:
        RollDialog(self._binding, line, self).open()


def _typed(line: str, character: Character, text: str) -> Character:
    return write_line(character, line, text)
