"""The drop-down above the roster. It is hidden until there is a campaign."""

from PySide6.QtWidgets import QWidget

from grimsheet_ui.state.campaign_names import campaign_names
from grimsheet_ui.state.editor import Editor
from grimsheet_ui.widgets.controls import NameBox, tool
from grimsheet_ui.widgets.layout import row


class CampaignSwitcher(QWidget):
    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor = editor
        self.box = NameBox("Campaign")
        self.details = tool("edit", "Campaign details")
        self.setLayout(row((self.box, 1), self.details, gap=4))
        self.hide()
        self.box.activated.connect(lambda: editor.turn_to_campaign(self.box.value))
        editor.documents_changed.connect(self.refresh)
        editor.in_view.changed.connect(self.refresh)

    def refresh(self) -> None:
        names, campaign = campaign_names(self._editor), self._editor.in_view.campaign
        self.box.offer({"": "All characters"} | names)
        self.box.choose(campaign.id if campaign else "")
        self.details.setEnabled(campaign is not None)
        self.setVisible(bool(names))
