"""Starts a campaign, and moves characters into one or out of it."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from grimsheet.content.packs import MINE
from grimsheet.core.model.character import Character, likely_player
from grimsheet.encounters.campaign import Campaign
from grimsheet.games import GAMES
from grimsheet.text.errors import GrimsheetError
from grimsheet_ui.fields.rules_preview import BEFORE_RULES, RulesPreview, rules_preview_list
from grimsheet_ui.fields.whose import WHOSE
from grimsheet_ui.state.campaign_names import campaign_names
from grimsheet_ui.state.editor import Editor
from grimsheet_ui.widgets.controls import ComboBox, line_edit
from grimsheet_ui.widgets.dialog import Dialog
from grimsheet_ui.widgets.layout import labelled, row


class NewCampaignDialog(Dialog):
    help_page = "campaigns.md"

    def __init__(self, editor: Editor, parent: QWidget) -> None:
        super().__init__("New campaign", parent, "Start it")
        self._editor = editor
        self.name = line_edit("Campaign name")
        self.game = ComboBox("Game", {key: game.title for key, game in GAMES.items()})
        if editor.sheet:
            self.game.choose(editor.sheet.game.key)
        about = "It starts with the packs and house rules that new characters have now. Both can be changed."
        self.arrange(labelled("Name", self.name), labelled("Game", self.game), about=about)
        self.fit(440)
        self.name.setFocus()

    def carry_out(self) -> None:
        if not self.name.text().strip():
            raise GrimsheetError("Give it a name.")
        game, packs = self.game.value, self._editor.library.packs
        names = [pack.name for pack in packs.of(game) if pack.on and pack.kinds and pack.name != MINE]
        campaign = Campaign(game=game, name=self.name.text(), packs=tuple(names)).with_rules(packs.rules_for_new(game))
        self._editor.apply_documents(f"Start {campaign.title}", {campaign.id: campaign})
        self._editor.turn_to_campaign(campaign.id)


def move_characters(editor: Editor, changes: Sequence[RulesPreview], campaign: Campaign | None) -> None:
    moved = {change.before.id or "": change.after for change in changes}
    where = f"to {campaign.title}" if campaign else "out of the campaign"
    editor.apply_all(f"Move {editor.records.called(list(moved))} {where}", moved, checkpoint=BEFORE_RULES, follow=False)


class MoveToCampaignDialog(Dialog):
    """Moves characters and their companions, after showing what the campaign's house rules would do to each."""

    help_page = "campaigns.md"

    def __init__(self, editor: Editor, ids: Sequence[str], parent: QWidget, into: str = "") -> None:
        characters = editor.records.characters(editor.records.links.with_companions(ids))
        games = {character.game for character in characters}
        if len(games) != 1:
            raise GrimsheetError("A campaign has one game. Select characters of the same game.")
        (game,) = games
        if not (names := campaign_names(editor, game)):
            raise GrimsheetError(f"There is no campaign of {GAMES[game].title} yet. GM ▸ New campaign starts one.")
        super().__init__(f"Move {editor.records.called(ids)} to a campaign", parent, "Move")
        self._editor, self._characters = editor, characters
        self.campaign = ComboBox("Move to", names | {"": "No campaign"})
        self.campaign.choose(into or next((id for id in names if id != characters[0].campaign), ""))
        self.whose = ComboBox("Whose", WHOSE)
        if len({likely_player(character, editor.records.readable) for character in characters}) > 1:
            self.whose.offer({None: "As each is marked"} | WHOSE)
        else:
            self.whose.choose(likely_player(characters[0], editor.records.readable))
        self.list = rules_preview_list()
        fields = row((labelled("Campaign", self.campaign), 2), (labelled("Whose", self.whose), 1))
        self.arrange(fields, (self.list, 1), about="They take the campaign’s house rules in place of their own.")
        self.fit(640, 440)
        self.campaign.currentIndexChanged.connect(self._compare)
        self.whose.currentIndexChanged.connect(self._compare)
        self._compare()

    @property
    def _chosen(self) -> Campaign | None:
        return self._editor.records.documents(Campaign).get(self.campaign.value)

    def _moved(self, character: Character) -> Character:
        if campaign := self._chosen:
            return campaign.enrolled(
                character, self.whose.value or likely_player(character, self._editor.records.readable)
            )
        return character.but(campaign=None)

    def _compare(self) -> None:
        self.whose.setEnabled(self._chosen is not None)
        self.list.source.set_rows(RulesPreview(character, self._moved(character)) for character in self._characters)

    def carry_out(self) -> None:
        move_characters(self._editor, self.list.rows, self._chosen)
        if sheet := self._editor.sheet:
            self._editor.in_view.follow(sheet.character)
