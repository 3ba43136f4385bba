"""The dialog for a campaign's log, which is the GM's own journal."""

from PySide6.QtWidgets import QWidget

from grimsheet.encounters.campaign import Campaign
from grimsheet_ui.fields.journal import JournalCard, JournalWords
from grimsheet_ui.fields.undo_keys import add_undo_keys
from grimsheet_ui.state.editor import Editor
from grimsheet_ui.state.stand_in import StandInBinding
from grimsheet_ui.widgets.dialog import Dialog

WORDS = JournalWords("Log", "Players never get it.", "Nothing yet. Ending a fight offers to write it here.")


class CampaignLogDialog(Dialog):
    help_page = "campaigns.md#the-log"

    def __init__(self, editor: Editor, campaign: Campaign, parent: QWidget) -> None:
        super().__init__(campaign.title, parent)
        self._editor = editor
        self.setProperty("accent", campaign.game)
        self._binding = StandInBinding(
            editor, campaign, lambda held: {"journal": held.log}, lambda held, stand_in: held.but(log=stand_in.journal)
        )
        self.arrange((JournalCard(self._binding, WORDS), 1))
        self.fit(900, 600)
        add_undo_keys(self, editor)
        editor.documents_changed.connect(self._show)
        editor.status_message.connect(self.say)

    def _show(self) -> None:
        if campaign := self._editor.records.documents(Campaign).get(self._binding.sheet.id):
            self._binding.show_document(campaign)
        else:
            self.reject()
