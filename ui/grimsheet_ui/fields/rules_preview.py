"""What other house rules would do to each of many characters."""

from functools import cached_property

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from grimsheet.core.model.character import Character
from grimsheet.core.model.rule_set import RuleSet
from grimsheet.core.record_differences import record_differences
from grimsheet.core.sheets.stat_changes import newly_broken, stat_changes
from grimsheet.frozen import frozen
from grimsheet.games import GAMES, evaluate
from grimsheet_ui.theme.colors import Colors
from grimsheet_ui.widgets.lists import DrawnList, draw_two_lines
from grimsheet_ui.widgets.rows_model import Column, RowsModel

BEFORE_RULES = "Before other house rules"


@frozen(eq=False)
class RulesPreview:
    """What the rules would do to one character. It is worked out only when shown, since there may be thousands."""

    before: Character
    after: Character

    @cached_property
    def changes(self) -> tuple[list[str], list[str]]:
        """Returns the numbers that would change, and the rules that would be broken."""
        old, new = evaluate(self.before), evaluate(self.after)
        changes = stat_changes(old, new)
        numbers = [changes[key].text for key in sorted(changes, key=lambda key: key not in new.key_stats)]
        return numbers, [problem.message for problem in newly_broken(old, new)]

    @property
    def words(self) -> str:
        if RuleSet.of(self.before) == RuleSet.of(self.after):
            return "Has these rules already."
        lost = RuleSet.of(self.before).figures.keys() - RuleSet.of(self.after).figures.keys()
        figures = GAMES[self.before.game].figures
        losses = [f"Loses its house rule for {figures[key].label}" for key in sorted(lost) if key in figures]
        options = record_differences(self.before.options, self.after.options, {})
        return " · ".join([*self.changes[1], *options, *self.changes[0], *losses]) or "No number would change."


def rules_preview_list() -> DrawnList[RulesPreview]:
    spoken = Column[RulesPreview]("", lambda preview: f"{preview.before.title}: {preview.words}")
    return DrawnList("What would change", RowsModel([spoken], key=id), _draw, 48)


def _draw(painter: QPainter, box: QRect, preview: RulesPreview, colors: Colors) -> None:
    same = preview.before == preview.after
    tones = colors.muted if same else colors.ink, colors.bad if not same and preview.changes[1] else colors.muted
    draw_two_lines(painter, box.adjusted(12, 0, -8, 0), preview.before.title, preview.words, tones)
