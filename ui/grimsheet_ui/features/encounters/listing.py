"""The left panel: the encounters of the campaign in view, or all of them."""

from operator import attrgetter

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QPainter, QShortcut
from PySide6.QtWidgets import QFrame

from grimsheet.core.model.character import PlayedBy, likely_player
from grimsheet.encounters import preparing
from grimsheet.encounters.encounter import Encounter
from grimsheet.games import GAMES
from grimsheet.library.keys import key_of
from grimsheet.library.listing import natural
from grimsheet.text.words import counted, dotted
from grimsheet_ui.features.encounters.binding import EncounterBinding
from grimsheet_ui.theme.colors import Colors, is_dark, palette
from grimsheet_ui.theme.icons import draw_icon
from grimsheet_ui.widgets.controls import button, tool
from grimsheet_ui.widgets.layout import column, row
from grimsheet_ui.widgets.lists import DrawnList, draw_two_lines
from grimsheet_ui.widgets.rows_model import Column, RowsModel
from grimsheet_ui.widgets.selection import select_rows, selected_rows
from grimsheet_ui.widgets.text import brief, label

WIDTH = 224
USUAL_PARTY = 8  # more characters than these are hardly one party


class EncounterList(QFrame):
    made = Signal()

    def __init__(self, binding: EncounterBinding) -> None:
        super().__init__()
        self._binding, self._editor = binding, binding.editor
        self._is_following = False
        self.setProperty("role", "panel")
        self.setFixedWidth(WIDTH)
        self.campaign = label(role="muted", wrap=True)
        spoken = Column[Encounter]("", lambda encounter: encounter.title)
        self.list = DrawnList("Encounter list", RowsModel([spoken], key=attrgetter("id")), _draw, 48)
        self.new = button("New", self.make, "plus")
        self.new.setAccessibleName("New encounter")
        self.copy = button("Copy", self._copy)
        self.copy.setAccessibleName("Copy the encounter")
        self.history = tool("history", "History of the encounter", self._show_history)
        self.delete = tool("remove", "Delete the encounter", self._delete)
        heading = column(row((label("Encounters", "heading"), 1), self.history), self.campaign, gap=0, margin=4)
        self.setLayout(column(heading, (self.list, 1), row((self.new, 1), self.copy, self.delete, gap=4), margin=8))
        self.list.selectionModel().selectionChanged.connect(self._open_selected)
        for key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            QShortcut(key, self.list, self._delete).setContext(Qt.ShortcutContext.WidgetShortcut)

    def refresh(self) -> None:
        campaign, encounter = self._editor.in_view.campaign, self._binding.encounter
        self.campaign.setText(brief(campaign.title, 60) if campaign else "")
        self.campaign.setVisible(campaign is not None)
        rows = sorted(self._binding.in_view, key=lambda encounter: (natural(encounter.title), encounter.id))
        self._is_following = True
        self.list.source.set_rows(rows)
        select_rows(self.list, [at for at, row in enumerate(rows) if encounter and row.id == encounter.id])
        self._is_following = False
        for command in (self.copy, self.delete, self.history):
            command.setEnabled(encounter is not None)

    def _open_selected(self) -> None:
        if not self._is_following and (rows := selected_rows(self.list)):
            self._binding.open(self.list.rows[rows[0]].id)

    def make(self) -> None:
        campaign, near = self._editor.in_view.campaign, self._binding.encounter
        opened = self._editor.sheet.game.key if self._editor.sheet else next(iter(GAMES))
        source = campaign or near
        game = source.game if source else opened
        name = preparing.unused_name({encounter.title for encounter in self.list.rows})
        made = Encounter(game=game, name=name, campaign=campaign.id if campaign else "", party=self._usual_party(game))
        self._binding.add("New encounter", made)
        self.made.emit()

    def _usual_party(self, game: str) -> tuple[str, ...]:
        """Returns the ids of a new encounter's party.

        They are the campaign's players, or else the party of the encounter in view, or else a small library's players.
        """
        listings = sorted(
            (listing for listing in self._editor.in_view.listings if listing.game == game), key=attrgetter("order")
        )
        near = self._binding.encounter
        if self._editor.in_view.campaign:
            return tuple(listing.id for listing in listings if listing.is_players)
        if near and near.party:
            return tuple(id for id in near.party if id in self._editor.records.listings)
        if len(listings) > USUAL_PARTY:
            return ()
        characters = filter(None, (self._editor.records.readable(listing.id) for listing in listings))
        return tuple(
            character.id or ""
            for character in characters
            if likely_player(character, self._editor.records.readable) is PlayedBy.PLAYER
        )

    def _copy(self) -> None:
        if encounter := self._binding.encounter:
            self._binding.add(f"Copy {encounter.title}", preparing.fresh_copy(encounter))
            self.made.emit()

    def _show_history(self) -> None:
        if encounter := self._binding.encounter:
            self._editor.history_requested.emit(key_of(encounter), encounter.title)

    def _delete(self) -> None:
        if encounter := self._binding.encounter:
            self._editor.apply_documents(f"Delete {encounter.title}", {encounter.id: None})
            stash = "" if encounter.stash.is_empty else ", with its party stash"
            self._editor.status_message.emit(f"Deleted {encounter.title}{stash}. Undo or File ▸ Trash brings it back.")


def _draw(painter: QPainter, box: QRect, encounter: Encounter, colors: Colors) -> None:
    emblem = QRect(box.left() + 6, box.center().y() - 13, 28, 28)
    draw_icon(painter, encounter.game, emblem, palette(is_dark(), encounter.game).accent)
    foes = counted(sum(len(group.members) for group in encounter.foes), "foe")
    about = dotted(f"Round {encounter.fight.round}" if encounter.fight else "", foes)
    tone = colors.accent if encounter.fight else colors.muted
    draw_two_lines(painter, box.adjusted(42, 0, -4, 0), encounter.title, about, (colors.ink, tone))
