"""The dialog for a campaign's party, NPCs, encounters, packs, house rules and notes. Each edit is saved at once."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from grimsheet.content.packs import MINE
from grimsheet.core.model.character import UNNAMED, PlayedBy
from grimsheet.encounters.campaign import Campaign
from grimsheet.encounters.encounter import Encounter
from grimsheet.games import GAMES
from grimsheet.library.keys import key_of
from grimsheet.library.listing import Listing, level_text
from grimsheet.text.errors import GrimsheetError
from grimsheet.text.words import counted, dotted, first_few, fold
from grimsheet_ui.features.campaigns.joining import MoveToCampaignDialog
from grimsheet_ui.fields.undo_keys import add_undo_keys
from grimsheet_ui.fields.whose import mark
from grimsheet_ui.state.editor import Editor
from grimsheet_ui.widgets.controls import TextBox, button, line_edit
from grimsheet_ui.widgets.dialog import Dialog
from grimsheet_ui.widgets.layout import STRETCH, Card, Scroll, column, labelled, panel, row
from grimsheet_ui.widgets.lists import DrawnList, TwoLineList
from grimsheet_ui.widgets.selection import selected_rows
from grimsheet_ui.widgets.text import brief, label, literal


def _character_lines(listing: Listing) -> tuple[str, str]:
    return listing.name or UNNAMED, dotted(listing.group, level_text(listing.level).capitalize(), listing.summary)


def _encounter_lines(encounter: Encounter) -> tuple[str, str]:
    foes = ", ".join(f"{len(group.members)} × {group.name}" for group in encounter.foes) or "No foes yet"
    return encounter.title, dotted(f"Round {encounter.fight.round}" if encounter.fight else "", foes)


def _character_list(name: str) -> TwoLineList[Listing]:
    made = TwoLineList[Listing](name, _character_lines)
    made.setSelectionMode(DrawnList.SelectionMode.ExtendedSelection)
    return made


def _selected(view: TwoLineList[Listing]) -> list[str]:
    if ids := [view.rows[at].id for at in selected_rows(view)]:
        return ids
    raise GrimsheetError("Select a character first.")


class AddCharactersDialog(Dialog):
    def __init__(self, editor: Editor, campaign: Campaign, parent: QWidget) -> None:
        others = [
            listing
            for listing in editor.records.listings.values()
            if listing.game == campaign.game and listing.campaign != campaign.id
        ]
        if not others:
            raise GrimsheetError(
                f"There is no other character of {GAMES[campaign.game].title}. New ones join by themselves."
            )
        super().__init__(f"Add to {campaign.title}", parent, "Next")
        self._move = partial(MoveToCampaignDialog, editor, parent=parent, into=campaign.id)
        self.list = _character_list("Other characters")
        self.list.fill(sorted(others, key=lambda listing: listing.order))
        self.list.chosen.connect(lambda: self.accept())
        self.arrange((self.list, 1), about="Hold Ctrl or Shift to select several.")
        self.fit(480, 520)

    def carry_out(self) -> None:
        self._move(_selected(self.list)).open()


class CampaignDialog(Dialog):
    help_page = "campaigns.md"
    rules_wanted = Signal()
    export_wanted = Signal()
    stash_wanted = Signal()
    log_wanted = Signal()
    encounter_wanted = Signal(str)  # the encounter's id, or "" for their screen
    generator_wanted = Signal(bool)  # whether for pregens

    def __init__(self, editor: Editor, campaign: Campaign, parent: QWidget) -> None:
        super().__init__(f"A campaign of {GAMES[campaign.game].title}", parent)
        self._editor, self.campaign = editor, campaign
        self.setProperty("accent", campaign.game)
        self.name = line_edit("Campaign name")
        self.party, self.npcs = _character_list("Party"), _character_list("NPCs")
        self.encounters = TwoLineList[Encounter]("Encounters", _encounter_lines)
        self.notes, self.gm_notes = TextBox(tabChangesFocus=True), TextBox(tabChangesFocus=True)
        for box, name in ((self.notes, "Campaign notes"), (self.gm_notes, "Campaign GM notes")):
            box.setAccessibleName(name)
        self.rules = label(wrap=True)
        self._packs = {
            pack.name: QCheckBox(literal(brief(pack.name, 36)))
            for pack in editor.library.packs.of(campaign.game)
            if pack.kinds and pack.name != MINE
        }
        to_gm = self.command("Make the GM’s", lambda: mark(editor, _selected(self.party), PlayedBy.GM))
        to_party = self.command("Make a player’s", lambda: mark(editor, _selected(self.npcs), PlayedBy.PLAYER))
        self._moves = {self.party: to_gm, self.npcs: to_party}
        pregens = button("Pregens…", lambda: self.generator_wanted.emit(True), "dice")
        generate = button("Generate…", lambda: self.generator_wanted.emit(False), "dice")
        prepare = button("Prepare…", lambda: self.encounter_wanted.emit(""), "swords")
        self._cards: dict[TwoLineList[Any], Card] = {
            self.party: Card("Party", (self.party, 1), row(pregens, STRETCH, to_gm)),
            self.npcs: Card("NPCs", (self.npcs, 1), row(generate, STRETCH, to_party)),
            self.encounters: Card("Encounters", (self.encounters, 1), row(prepare, STRETCH)),
        }
        about_packs = "Its characters pick from those ticked." if self._packs else "This game has no packs yet."
        packs = Scroll(panel(column(label(about_packs, "muted", wrap=True), *self._packs.values(), STRETCH, gap=4)))
        rules = Card("House rules", self.rules, tools=(button("Change…", self.rules_wanted.emit),))
        lower = row(
            (column(rules, (Card("Packs", packs), 1)), 1),
            (Card("Notes for all", self.notes), 1),
            (Card("GM notes", self.gm_notes), 1),
        )
        add = self.command("Add characters…", lambda: AddCharactersDialog(editor, self.campaign, self).open(), "plus")
        stash, log = button("Party stash…", self.stash_wanted.emit), button("Log…", self.log_wanted.emit)
        self.arrange(
            row((labelled("Name", self.name), 1), column(STRETCH, row(add, stash, log))),
            (row(*((card, 1) for card in self._cards.values())), 5),
            (lower, 4),
            left=(
                button("Export…", self.export_wanted.emit),
                button("History…", lambda: editor.history_requested.emit(key_of(self.campaign), self.campaign.title)),
                self.command("Delete campaign", self._delete, "remove"),
            ),
        )
        self.fit(1040, 690)
        self._connect()
        self._show()

    def _connect(self) -> None:
        editor = self._editor
        self.name.textEdited.connect(lambda text: self._edit("Rename the campaign", "name", text))
        self.notes.textChanged.connect(lambda: self._edit("Campaign notes", "notes", self.notes.toPlainText()))
        self.gm_notes.textChanged.connect(lambda: self._edit("GM notes", "gm_notes", self.gm_notes.toPlainText()))
        for name, box in self._packs.items():
            box.toggled.connect(partial(self._use_pack, name))
        for view in self._cards:
            view.doubleClicked.connect(view.choose)
        self.party.chosen.connect(lambda at: self._open(self.party.rows[at]))
        self.npcs.chosen.connect(lambda at: self._open(self.npcs.rows[at]))
        self.encounters.chosen.connect(lambda at: self.encounter_wanted.emit(self.encounters.rows[at].id))
        add_undo_keys(self, editor)
        editor.documents_changed.connect(self._show)
        editor.records.listings_changed.connect(self._show)
        editor.status_message.connect(self.say)

    def _edit(self, step: str, field: str, value: object) -> None:
        self._editor.edit_document(
            step, Campaign, self.campaign.id, lambda campaign: campaign.but(**{field: value}), field
        )

    def _use_pack(self, name: str, on: bool) -> None:
        others = [pack for pack in self.campaign.packs if fold(pack) != fold(name)]
        self._edit("Choose the campaign’s packs", "packs", [*others, name] if on else others)

    def _open(self, listing: Listing) -> None:
        self._editor.open(listing.id)
        self.reject()

    def _delete(self) -> None:
        title = self.campaign.title
        self._editor.apply_documents(f"Delete {title}", {self.campaign.id: None})
        self._editor.status_message.emit(f"Deleted {title}. Its characters stay. Undo or File ▸ Trash brings it back.")

    def _show(self) -> None:
        campaign = self._editor.records.documents(Campaign).get(self.campaign.id)
        if campaign is None:
            self.reject()
            return
        self.campaign = campaign
        if self.name.text().strip() != campaign.name:
            self.name.setText(campaign.name)
        for box, text in ((self.notes, campaign.notes), (self.gm_notes, campaign.gm_notes)):
            if box.toPlainText() != text:
                with QSignalBlocker(box):
                    box.setPlainText(text)
        for name, tick in self._packs.items():
            with QSignalBlocker(tick):
                tick.setChecked(fold(name) in map(fold, campaign.packs))
        members = sorted(
            (listing for listing in self._editor.records.listings.values() if listing.campaign == campaign.id),
            key=lambda listing: listing.order,
        )
        self.party.source.set_rows(member for member in members if member.is_players)
        self.npcs.source.set_rows(member for member in members if not member.is_players)
        encounters = self._editor.records.documents(Encounter).values()
        self.encounters.source.set_rows(encounter for encounter in encounters if encounter.campaign == campaign.id)
        for view, card in self._cards.items():
            card.note.setText(str(len(view.rows) or "None yet"))
        for members_view, move in self._moves.items():
            move.setVisible(bool(members_view.rows))
        self.rules.setText(_rules_in_brief(campaign))


def _rules_in_brief(campaign: Campaign) -> str:
    figures, rules = GAMES[campaign.game].figures, campaign.rules
    names: Sequence[str] = [
        *(word.label for word in rules.options.values()),
        *(figures[key].label for key in rules.figures),
    ]
    return f"{counted(len(names), 'rule')}: {first_few(names, 2)}." if names else "The game’s own."
