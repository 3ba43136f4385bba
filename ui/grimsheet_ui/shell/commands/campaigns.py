"""The commands for campaigns. Each imports its dialog when it is first run."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from grimsheet.core.model.character import PlayedBy
from grimsheet.encounters.campaign import Campaign
from grimsheet.text.errors import GrimsheetError
from grimsheet_ui.fields.whose import mark
from grimsheet_ui.games import PAGES
from grimsheet_ui.shell.workspace import Workspace

if TYPE_CHECKING:
    from grimsheet_ui.features.campaigns.details import CampaignDialog


class CampaignCommands(QObject):
    encounter_wanted = Signal(str)  # the encounter's id
    generator_wanted = Signal(bool)  # whether for pregens

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace, self._editor = workspace, workspace.editor
        workspace.roster.switcher.details.clicked.connect(lambda: workspace.attempt(self.show_details))
        workspace.roster.night.clicked.connect(lambda: workspace.attempt(self.print_night))

    def _campaign(self) -> Campaign:
        """Returns the campaign in view. With none in view, it turns to the library's only campaign."""
        self._editor.flushing.emit()
        campaigns = self._editor.records.documents(Campaign)
        if self._editor.in_view.campaign is None and len(campaigns) == 1:
            self._editor.turn_to_campaign(next(iter(campaigns)))
        if campaign := self._editor.in_view.campaign:
            return campaign
        if campaigns:
            self._workspace.show_characters()  # the table and the encounters hide the roster
            raise GrimsheetError("Choose a campaign above the roster first.")
        raise GrimsheetError("There is no campaign yet. GM ▸ New campaign starts one.")

    def start(self) -> None:
        from grimsheet_ui.features.campaigns.joining import NewCampaignDialog

        dialog = NewCampaignDialog(self._editor, self._workspace)
        dialog.accepted.connect(lambda: self._workspace.attempt(self.show_details))
        dialog.open()

    def show_details(self) -> None:
        from grimsheet_ui.features.campaigns.details import CampaignDialog

        dialog = CampaignDialog(self._editor, self._campaign(), self._workspace)
        dialog.rules_wanted.connect(lambda: dialog.attempt(partial(self._edit_rules, dialog)))
        dialog.export_wanted.connect(lambda: dialog.attempt(partial(self._export, dialog)))
        dialog.stash_wanted.connect(lambda: dialog.attempt(partial(self.show_stash, dialog)))
        dialog.log_wanted.connect(lambda: dialog.attempt(partial(self.show_log, dialog)))
        dialog.encounter_wanted.connect(lambda: dialog.reject())
        dialog.encounter_wanted.connect(self.encounter_wanted)
        dialog.generator_wanted.connect(lambda: dialog.reject())
        dialog.generator_wanted.connect(self.generator_wanted)
        dialog.open()

    def show_stash(self, over: "CampaignDialog | None" = None) -> None:
        from grimsheet_ui.fields.loot.stash_dialog import StashDialog

        StashDialog(self._editor, PAGES, over.campaign if over else self._campaign(), over or self._workspace).open()

    def show_log(self, over: "CampaignDialog | None" = None) -> None:
        from grimsheet_ui.features.campaigns.log import CampaignLogDialog

        CampaignLogDialog(self._editor, over.campaign if over else self._campaign(), over or self._workspace).open()

    def print_night(self) -> None:
        from grimsheet_ui.features.printing.night import NightDialog

        NightDialog(self._editor, self._campaign(), self._workspace.dialog_parent).open()

    def _edit_rules(self, dialog: "CampaignDialog") -> None:
        from grimsheet_ui.features.homebrew.campaign_rules import CampaignRules

        CampaignRules(self._editor, dialog.campaign, dialog).open()

    def _export(self, dialog: "CampaignDialog") -> None:
        from grimsheet_ui.fields import export_subjects
        from grimsheet_ui.fields.export_dialog import ExportDialog

        export = ExportDialog(self._editor, [export_subjects.campaign(self._editor, dialog.campaign)], dialog)
        export.exported.connect(dialog.say)
        export.open()

    def move(self) -> None:
        from grimsheet_ui.features.campaigns.joining import MoveToCampaignDialog

        MoveToCampaignDialog(self._editor, self._workspace.selected, self._workspace.dialog_parent).open()

    def mark(self, played_by: PlayedBy) -> None:
        mark(self._editor, self._workspace.selected, played_by)

    def rename_group(self) -> None:
        from grimsheet_ui.features.campaigns.groups import RenameGroupDialog

        groups = [self._editor.records.listings[id].group for id in self._workspace.selected[:1]]
        RenameGroupDialog(self._editor, "".join(groups), self._workspace).open()
