"""Lists what a choice would change."""

from collections.abc import Container, Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from grimsheet.core.sheets.sheet import Sheet
from grimsheet.core.sheets.stat_changes import newly_broken, planned_changes, stat_changes
from grimsheet_ui.state.editor import Editor
from grimsheet_ui.widgets.layout import column
from grimsheet_ui.widgets.text import brief, label, say

MOST_LINES = 7


class WhatIfPanel(QFrame):
    weighed = Signal(object)  # the `Worth` of the choice in view

    def __init__(self, editor: Editor, is_wide: bool = False) -> None:
        """A wide panel runs its changes together, to take less height."""
        super().__init__()
        self._between = " · " if is_wide else "\n"
        self._yardsticks = editor.yardsticks
        self.setProperty("role", "glow")
        self.setAccessibleName("What it would change")
        self.title = label(role="accent", wrap=True)
        self.changes, self.broken = label(wrap=True), label(role="bad", wrap=True)
        self.fight, self.remarks = label(role="strong", wrap=True), label(role="muted", wrap=True)
        self.setLayout(column(self.title, self.changes, self.fight, self.remarks, self.broken, gap=4, margin=12))

    def compare(
        self, title: str, before: Sheet, after: Sheet, last: Container[str] = (), also: Sequence[str] = ()
    ) -> None:
        """Lists the changes. Stats in `last` show theirs elsewhere too, so they are cut first from a long list.

        `also` are lines for changes other than of stats, such as damage taken.
        """
        changes = stat_changes(before, after)
        planned = None if changes or also else planned_changes(before, after)
        changes = planned[1] if planned else changes
        lines = [f"From level {planned[0]}:"] if planned else list(also)
        lines += [changes[key].text for key in sorted(changes, key=lambda key: key in last)]
        if len(lines) > MOST_LINES:
            lines[MOST_LINES - 1 :] = [f"and {len(lines) - MOST_LINES + 1} more"]
        broken = [brief(problem.message, 140) for problem in newly_broken(before, after)[:2]]
        self.title.setText(brief(title, 60))
        lead = f"{lines.pop(0)}\n" if planned else ""
        say(self.broken, "\n".join(broken))
        # A step of play, or a choice for a later level, is not told that it does nothing in a fight.
        self._show_worth(before, after, not planned and before.character.play == after.character.play)
        is_all_said = self.fight.text() or self.remarks.text()
        say(self.changes, lead + self._between.join(lines) or ("" if is_all_said else "No stat would change."))

    def _show_worth(self, before: Sheet, after: Sheet, is_choice: bool) -> None:
        from grimsheet.encounters.worth.choice import remarks

        worth = self._yardsticks.worth(before, after)
        say(self.fight, worth.brief and f"{'Worn instead' if worth.is_swapped else 'Damage a round'}: {worth.brief}")
        say(self.remarks, brief(" ".join(remarks(worth, before, after)), 200) if is_choice else "")
        self.weighed.emit(worth)
