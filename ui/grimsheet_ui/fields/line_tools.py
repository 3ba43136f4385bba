"""The die and the lock beside one of an NPC's lines."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from grimsheet.core.model.character import Character
from grimsheet_ui.theme.icons import icon
from grimsheet_ui.widgets.controls import tool
from grimsheet_ui.widgets.layout import row


class LineTools(QWidget):
    def __init__(self, line: str, roll: Callable[[str], object], lock: Callable[[str, bool], object]) -> None:
        super().__init__()
        self._line = line
        self._die = tool("dice", f"Roll the {line.lower()} again", lambda: roll(line))
        self._lock = tool("unlocked", f"Lock the {line.lower()}", lambda: lock(line, self._lock.isChecked()))
        self._lock.setCheckable(True)
        self.setLayout(row(self._die, self._lock, gap=0))

    def show_lock(self, character: Character) -> None:
        is_locked = self._line in character.locked_lines
        self._lock.setChecked(is_locked)
        self._lock.setIcon(icon("locked") if is_locked else icon("unlocked", "muted"))
        self._die.setEnabled(not is_locked)
