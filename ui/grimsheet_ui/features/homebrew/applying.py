"""Gives many characters the same house rules, after showing what that does to each."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from grimsheet.core.character import UNNAMED, Character
from grimsheet.core.record_differences import record_differences
from grimsheet.core.rule_set import RuleSet
from grimsheet.core.stat_changes import newly_broken, stat_changes
from grimsheet.games import GAMES, evaluate
from grimsheet.text.words import counted
from grimsheet_ui.features.homebrew.dialog import HomebrewDialog
from grimsheet_ui.state.editor import Editor
from grimsheet_ui.theme.colors import Colors
from grimsheet_ui.widgets.controls import ComboBox
from grimsheet_ui.widgets.layout import column, labelled
from grimsheet_ui.widgets.lists import DrawnList, draw_two_lines
from grimsheet_ui.widgets.rows_model import Column, RowsModel
from grimsheet_ui.widgets.text import brief

BEFORE_RULES = "Before other house rules"


@dataclass(frozen=True, eq=False)
class RulesPreview:
    """What the rules would do to one character. It is worked out only in view, since there may be thousands."""

    before: Character
    after: Character

    @cached_property
    def changes(self) -> tuple[list[str], list[str]]:
        """The numbers that would change, and the rules that would be broken."""
        old, new = evaluate(self.before), evaluate(self.after)
        changes = stat_changes(old, new)
        numbers = [changes[key].text for key in sorted(changes, key=lambda key: key not in new.key_stats)]
        return numbers, [problem.message for problem in newly_broken(old, new)]

    @property
    def words(self) -> str:
        if self.before == self.after:
            return "Has these rules already."
        lost = RuleSet.of(self.before).figures.keys() - RuleSet.of(self.after).figures.keys()
        figures = GAMES[self.before.game].figures
        losses = [f"Loses its house rule for {figures[key].label}" for key in sorted(lost) if key in figures]
        options = record_differences(self.before.options, self.after.options, {})
        return " · ".join([*self.changes[1], *options, *self.changes[0], *losses]) or "No number would change."


class ApplyDialog(HomebrewDialog):
    def __init__(
        self, editor: Editor, game: str, rules: RuleSet, name: str, report: Callable[[str], object], parent: QWidget
    ) -> None:
        super().__init__(editor, "Apply house rules", parent)
        self._rules, self._report = rules, report
        self._listings = listings = [one for one in editor.listings.values() if one.game == game]
        choices: dict[Any, str] = {
            ("id", one.id): brief(one.name, 40) or UNNAMED for one in listings if one.id == editor.current
        }
        choices |= {
            ("group", group): f"The group {brief(group, 40)}"
            for group in sorted({one.group for one in listings} - {""})
        }
        self.whom = ComboBox("Apply to", choices | {("game", game): f"Every character of {GAMES[game].title}"})
        group = editor.sheet.character.group if editor.sheet else ""
        self.whom.choose(("group", group) if ("group", group) in choices else next(iter(self.whom.choices)))
        spoken = Column[RulesPreview]("", lambda one: f"{one.before.title}: {one.words}")
        self.list = DrawnList("What would change", RowsModel([spoken], key=id), _draw, 48)
        self.take = self.command("Apply", self._apply, role="primary")
        about = f"{name}: these take the place of the house rules that each has now. One Undo takes it all back."
        self.cancel.setText("Cancel")
        self.arrange((column(labelled("Apply to", self.whom), self.list), 1), about=about, right=(self.take,))
        self.fit(760, 560)
        self.whom.currentIndexChanged.connect(lambda: self.attempt(self._compare))
        self.attempt(self._compare)

    def _compare(self) -> None:
        field, value = self.whom.value
        characters = (self.editor.readable(one.id) for one in self._listings if getattr(one, field) == value)
        self.list.source.set_rows(RulesPreview(one, self._rules.applied(one)) for one in characters if one)
        count = len(self._changes)
        self.take.setText(f"Apply to {counted(count, 'character')}")
        self.take.setEnabled(count > 0)

    @property
    def _changes(self) -> dict[str, Character]:
        return {one.before.id or "": one.after for one in self.list.rows if one.before != one.after}

    def _apply(self) -> None:
        changes, current = self._changes, self.editor.current
        self.editor.apply_all(f"House rules for {counted(len(changes), 'character')}", changes, checkpoint=BEFORE_RULES)
        self.editor.open(current)
        self._report(f"Applied to {counted(len(changes), 'character')}.")
        self.accept()


def _draw(painter: QPainter, box: QRect, one: RulesPreview, colors: Colors) -> None:
    same = one.before == one.after
    tones = colors.muted if same else colors.ink, colors.bad if not same and one.changes[1] else colors.muted
    draw_two_lines(painter, box.adjusted(12, 0, -8, 0), one.before.title, one.words, tones)
