"""The lines of the NPC that is selected in the generator."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from grimsheet.core.model.character import Character
from grimsheet.core.model.story import PERSON_LINES
from grimsheet.core.story_edits import line_of
from grimsheet.generating.lines import lines_for
from grimsheet_ui.fields.line_tools import LineTools
from grimsheet_ui.widgets.text import brief, label

MOST_LETTERS = 160


class DraftLines(QWidget):
    def __init__(self, roll: Callable[[str], object], lock: Callable[[str, bool], object]) -> None:
        super().__init__()
        self._rows = {
            line: (label(line, "muted"), label(wrap=True), LineTools(line, roll, lock)) for line in PERSON_LINES
        }
        grid = QGridLayout(self)
        grid.setContentsMargins(12, 0, 0, 0)
        grid.setVerticalSpacing(4)
        grid.setColumnStretch(1, 1)
        for at, (line, (caption, text, tools)) in enumerate(self._rows.items()):
            text.setAccessibleName(line)
            text.setMinimumHeight(2 * text.fontMetrics().lineSpacing())  # so that a die stays put between clicks
            grid.addWidget(caption, at, 0)
            grid.addWidget(text, at, 1)
            grid.addWidget(tools, at, 2, Qt.AlignmentFlag.AlignVCenter)

    def show_lines(self, character: Character | None) -> None:
        shown = lines_for(character) if character and character.is_npc else []
        for line, (caption, text, tools) in self._rows.items():
            for widget in (caption, text, tools):
                widget.setVisible(line in shown)
            if character:
                text.setText(brief(line_of(character, line), MOST_LETTERS))
                tools.show_lock(character)
