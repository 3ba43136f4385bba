"""Lets the widgets that edit a character's items, coins or journal edit those of an encounter or a campaign."""

from collections.abc import Callable, Mapping
from typing import Any

from grimsheet.core.model.character import Character
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.encounters.campaign import Campaign
from grimsheet.encounters.document import Document
from grimsheet.encounters.encounter import Encounter
from grimsheet_ui.state.binding import CharacterBinding, NamedEdit
from grimsheet_ui.state.editor import Editor


class StandInBinding(CharacterBinding[Any]):
    """Its character is a blank one with the fields that `read` takes from the document. `write` puts them back."""

    is_stand_in = True

    def __init__(
        self,
        editor: Editor,
        document: Document,
        read: Callable[[Any], Mapping[str, object]],
        write: Callable[[Any, Character], Document],
    ) -> None:
        self.editor, self._kind, self._read, self._write = editor, type(document), read, write
        super().__init__(editor, self._sheet_of(document))

    def _sheet_of(self, document: Document) -> Sheet:
        id = document.campaign if isinstance(document, Encounter) else document.id
        campaign = self.editor.records.documents(Campaign).get(id)
        is_its_own = campaign is not None and campaign.game == document.game
        rules = campaign.rules if campaign and is_its_own else self.editor.library.packs.rules_for_new(document.game)
        game = self.editor.records.game(document.game, id)
        player = self._first_player(document)
        blank = game.new(id=document.id, options=player.options if player else None)
        return game.evaluate(rules.applied(blank).but(**self._read(document)))

    def _first_player(self, document: Document) -> Character | None:
        """Returns the character whose options, such as the edition, count where the rules set none."""
        records = self.editor.records
        players = (row.id for row in records.listings.values() if row.is_players and row.campaign == document.id)
        party = filter(None, map(records.readable, document.party if isinstance(document, Encounter) else players))
        return next((member for member in party if member.game == document.game), None)

    def show_document(self, document: Document) -> None:
        self.show(self._sheet_of(document))

    def apply(self, label: str, edit: Callable[[Any], Any], merge: str = "") -> None:
        def edited(document: Document) -> Document:
            return self._write(document, edit(self.character.but(**self._read(document))))

        self.editor.edit_document(label, self._kind, self.sheet.id, edited, merge)

    def preview(self, choice: NamedEdit[Any] | None, is_listed: bool = False) -> None:
        """Shows nothing, since the sidebar is another character's."""
