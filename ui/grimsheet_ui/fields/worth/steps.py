"""The steps of a first round's two figures."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from grimsheet.encounters.worth.first_round import FirstRound
from grimsheet.play.planning.means import Mean
from grimsheet.text.words import first_few, tenths
from grimsheet_ui.fields.worth.common import DEALT, TAKEN
from grimsheet_ui.widgets.layout import STRETCH, Card, column, row
from grimsheet_ui.widgets.text import brief, label, say


class MeanCard(Card):
    def __init__(self, title: str, empty: str) -> None:
        self.value, self.unread, self._steps = label(role="title"), label(role="accent", wrap=True), QWidget()
        self._empty, self._place = empty, column(self._steps)
        super().__init__(title, self._place, self.unread, STRETCH, tools=(self.value,))

    def show_mean(self, mean: Mean, unread: tuple[str, ...]) -> None:
        self.value.setText(tenths(mean.value))
        say(self.unread, brief(f"Left to the table, and not counted: {first_few(unread, 4)}.") if unread else "")
        steps = QWidget()
        grid = QGridLayout(steps)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setColumnStretch(0, 1)
        for at, step in enumerate(mean.steps):
            words = label(brief(step.label, 120), "strong", wrap=True), label(brief(step.working), "muted", wrap=True)
            grid.addLayout(column(*words, gap=0), at, 0)
            grid.addWidget(
                label(tenths(step.amount) if step.amount else ""),
                at,
                1,
                Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignRight,
            )
        if not mean.steps:
            grid.addWidget(label(self._empty, "muted", wrap=True))
        self._place.replaceWidget(self._steps, steps)
        self._steps.hide()
        self._steps.deleteLater()
        self._steps = steps


class RoundSteps(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.dealt = MeanCard(DEALT, "No action with damage that can be rolled hurts this foe.")
        self.taken = MeanCard(TAKEN, "The foe has no action with damage that gets through.")
        self.setLayout(row((self.dealt, 1), (self.taken, 1), gap=12))

    def show_round(self, first_round: FirstRound) -> None:
        self.dealt.show_mean(first_round.dealt, first_round.unread_dealt)
        self.taken.show_mean(first_round.taken, first_round.unread_taken)
