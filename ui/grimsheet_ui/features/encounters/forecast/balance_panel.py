"""Balance: proposes how many of one foe the party can face, for a chosen risk."""

from PySide6.QtWidgets import QWidget

from grimsheet.encounters.encounter import Encounter
from grimsheet.encounters.forecast.summary import Proposal, balance
from grimsheet_ui.features.encounters.binding import EncounterBinding
from grimsheet_ui.features.encounters.forecast.background import Background
from grimsheet_ui.features.encounters.words import rough_percent
from grimsheet_ui.widgets.controls import ComboBox, button
from grimsheet_ui.widgets.layout import column, row
from grimsheet_ui.widgets.text import brief, label, say, tip

RISKS = (0.05, 0.1, 0.25, 0.5, 0.75)
USUAL_RISK = 0.25


class BalancePanel(QWidget):
    def __init__(self, binding: EncounterBinding) -> None:
        super().__init__()
        self._binding = binding
        self._proposed = 0
        self.background = Background(self)
        self.creature = ComboBox("Foe to balance", {})
        self.risk = ComboBox("Risk that anyone goes down", {risk: f"{risk:.0%} risk" for risk in RISKS})
        self.risk.choose(USUAL_RISK)
        self.risk.setToolTip(tip("The highest chance that anyone in the party goes down"))
        self.risk.setMinimumWidth(104)
        self.balance = button("Balance", self._start)
        self.balance.setToolTip(tip("Proposes how many of this foe the party can face at that risk."))
        self.words, self.take = label(wrap=True), button("Use it", self._take)
        choices = row((self.creature, 1), self.risk, self.balance, gap=4)
        heading = label("How many can the party face?", "strong")
        self.setLayout(column(heading, row((self.words, 1), self.take), choices, gap=4))
        self.setContentsMargins(0, 4, 0, 0)
        self.background.yielded.connect(self._show)
        self.background.failed.connect(self._say)
        for box in (self.creature, self.risk):
            box.currentIndexChanged.connect(self.put_away)
        self.put_away()

    def show_encounter(self, encounter: Encounter) -> None:
        before = self.creature.value
        sheets = {group.creature: self._binding.sheet_of(group.creature) for group in encounter.foes}
        self.creature.offer({id: brief(sheet.character.title, 40) for id, sheet in sheets.items() if sheet})
        if before in self.creature.choices:
            self.creature.choose(before)
        self.put_away()

    def put_away(self) -> None:
        self.background.cancel()
        self._say("")

    def _say(self, text: str, can_take: bool = False) -> None:
        say(self.words, text)
        self.take.setVisible(can_take)

    def _start(self) -> None:
        if sheet := self._binding.sheet_of(self.creature.value or ""):
            lineup, risk = self._binding.lineup, self.risk.value
            self._say("Trying…")
            self.background.start(lambda: balance(lineup, sheet.character, risk))

    def _show(self, proposal: Proposal) -> None:
        foes, figures = f"{proposal.foes} × {self.creature.currentText()}", proposal.forecast
        self._proposed = proposal.foes
        chances = f"someone goes down in {rough_percent(figures.anyone_down)}"
        if not proposal.is_done:
            self._say(f"Trying {foes}…")
        elif proposal.is_within:
            self._say(f"With {foes}, {chances} and the party wins {rough_percent(figures.win)}.", can_take=True)
        else:
            self._say(f"Even with {foes}, {chances}. Choose a weaker foe, or fewer of the others.", can_take=True)

    def _take(self) -> None:
        if sheet := self._binding.sheet_of(self.creature.value):
            count, creature = self._proposed, sheet.character
            self.balance.setFocus()
            self._binding.edit(f"{count} × {creature.title}", lambda encounter: encounter.with_count(creature, count))
            self.put_away()
