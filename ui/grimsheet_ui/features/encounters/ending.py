"""The dialog that ends a fight: what happened, what was taken, and where it is written down."""

from datetime import date

from pydantic import ValidationError
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QLayout, QWidget

from grimsheet.encounters.encounter import Encounter
from grimsheet.encounters.ending import EndingChoices, ended, spoils_of
from grimsheet.encounters.foes_gear import treasure_notes
from grimsheet.encounters.outcome import CombatantOutcome, FightOutcome
from grimsheet.text.errors import GrimsheetError
from grimsheet.text.validation_messages import fault_of
from grimsheet.text.words import capitalized
from grimsheet_ui.features.encounters.binding import EncounterBinding
from grimsheet_ui.features.encounters.spoils_card import SpoilsCard
from grimsheet_ui.widgets.controls import TextBox
from grimsheet_ui.widgets.dialog import Dialog
from grimsheet_ui.widgets.layout import Card, column, row
from grimsheet_ui.widgets.rows_model import Column
from grimsheet_ui.widgets.table import TableView
from grimsheet_ui.widgets.text import brief, label

ABOUT_ENDING = (
    "The party keeps its wounds, and the foes are ready to be run again. What is ticked goes to the party stash."
)
PARTLY = "This fight began in an earlier release, so only what happened since is counted."


class TextChoice:
    """A text that is written somewhere if it is ticked."""

    def __init__(self, where: str, name: str, text: str, remark: str, is_ticked: bool) -> None:
        self.tick, self.box = QCheckBox(where), TextBox(text, tabChangesFocus=True)
        self.box.setAccessibleName(name)
        self.box.setFixedHeight(128)
        self.tick.setChecked(is_ticked)
        self.box.setEnabled(is_ticked)
        self.tick.toggled.connect(self.box.setEnabled)
        self.layout: QLayout = column(self.tick, (self.box, 1), label(remark, "muted"), gap=4)

    @property
    def text(self) -> str | None:
        return self.box.toPlainText() if self.tick.isChecked() else None


class EndingDialog(Dialog):
    """Outside a fight it only collects the loot, as when the foes gave it up without one."""

    help_page = "encounters.md#ending-a-fight"
    collected = Signal()

    def __init__(self, binding: EncounterBinding, parent: QWidget) -> None:
        lineup, campaign, encounter = binding.lineup, binding.campaign, binding.lineup.encounter
        self._binding, self._encounter = binding, encounter
        is_fought = encounter.fight is not None
        self._step = "End the fight" if is_fought else "Collect the loot"
        super().__init__(f"{'The end' if is_fought else 'The loot'} of {encounter.title}", parent, self._step)
        self.setProperty("accent", encounter.game)
        encounters = binding.editor.records.documents(Encounter).values()
        grouped = {foes.creature for other in encounters for foes in other.foes if len(foes.members) > 1}
        self.loot = SpoilsCard(spoils_of(lineup, campaign), treasure_notes(encounter, lineup.find), is_fought, grouped)
        self.log: TextChoice | None = None
        self.journals: TextChoice | None = None
        if not is_fought:
            self.arrange((self.loot, 1), about="What is ticked goes to the party stash.")
            self.fit(640, 560)
            return
        outcome = FightOutcome(lineup)
        where = "Write in the campaign’s log" if campaign else "Add to the encounter’s notes"
        remark = "For you alone. The loot is added to it."
        self.log = TextChoice(where, "Text for the GM", outcome.for_the_gm, remark, campaign is not None)
        remark = "Each also gets its own losses."
        self.journals = TextChoice(
            "Write in the players’ journals", "Text for the players", outcome.for_players, remark, bool(outcome.writers)
        )
        self.journals.tick.setEnabled(bool(outcome.writers))
        texts = row((self.log.layout, 1), (self.journals.layout, 1))
        left = column((_happened(outcome), 1), texts)
        self.arrange((row((left, 11), (self.loot, 9), gap=12), 1), about=ABOUT_ENDING)
        self.cancel.setText("Fight on")
        self.fit(1240, 690)
        self.ok.setFocus()

    def carry_out(self) -> None:
        if self._binding.encounter != self._encounter:
            raise GrimsheetError("Another program has changed the encounter meanwhile. Close this, and look again.")
        self.loot.table.finish_editing()
        log, journals = (choice.text if choice else None for choice in (self.log, self.journals))
        choices = EndingChoices(self.loot.counts, self.loot.robbed, log, journals)
        has_loot = any(choices.loot.values())
        if not (has_loot or self._encounter.fight):
            raise GrimsheetError("Nothing is ticked.")
        try:
            documents, characters = ended(self._binding.lineup, self._binding.campaign, choices, date.today())
        except ValidationError as error:
            raise GrimsheetError(fault_of(error)) from None
        self._binding.editor.apply_documents(self._step, documents, characters)
        if has_loot:
            self.accepted.connect(self.collected)


def _happened(outcome: FightOutcome) -> Card:
    columns: list[Column[CombatantOutcome]] = [
        Column("", lambda combatant: combatant.name, 136, bold=True, tooltip=lambda combatant: combatant.name),
        Column("", _told, tone=lambda combatant: "bad" if combatant.fall else None if combatant.costs else "muted"),
    ]
    table = TableView("What it cost the party", columns, "Nobody was in the party.", wrap=True, scrolls=True)
    table.horizontalHeader().hide()
    table.set_rows(outcome.party)
    words = [label(outcome.headline, "strong", wrap=True), label(brief(outcome.foes_text, 300), wrap=True)]
    if outcome.is_partly_counted:
        words.append(label(PARTLY, "muted", wrap=True))
    return Card("What happened", *words, (table, 1))


def _told(combatant: CombatantOutcome) -> str:
    return capitalized(combatant.told) or "Nothing lost or spent"
