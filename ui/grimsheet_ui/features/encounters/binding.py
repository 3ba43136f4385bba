"""Ties the screen's widgets to the encounter in view."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from pydantic import ValidationError
from PySide6.QtCore import QObject, QSignalBlocker, Signal
from PySide6.QtWidgets import QLineEdit

from grimsheet.core.model.character import Character
from grimsheet.core.sheets.sheet import Game, Sheet
from grimsheet.encounters import preparing, rounds
from grimsheet.encounters.accounts import accounted, before_a_step
from grimsheet.encounters.campaign import Campaign
from grimsheet.encounters.encounter import Encounter
from grimsheet.encounters.lineup import EncounterChange, Lineup
from grimsheet.library.store import new_id
from grimsheet.play.rolls import sentences
from grimsheet.text.errors import GrimsheetError
from grimsheet.text.words import first_few, fold
from grimsheet_ui.fields.controls import WindowUndo, merge_key
from grimsheet_ui.state.editor import Editor
from grimsheet_ui.widgets.controls import TextBox


class EncounterBinding(QObject):
    changed = Signal()  # the encounter or one of its characters was edited, or another encounter is in view
    sheet_wanted = Signal(str)  # the id of a library character

    def __init__(self, editor: Editor, parent: QObject) -> None:
        super().__init__(parent)
        self.editor = editor
        self.encounter: Encounter | None = None
        self.is_in_view = False  # while it is not, it follows no edits
        self._known: dict[str, Encounter] = {}
        self._lineup: Lineup | None = None
        self._is_stale = True  # the lineup
        self._sheets: dict[str, Sheet] = {}
        # Each step ends with `undo_changed`, when its characters and its encounter are both in place.
        for signal in (editor.steps.changed, editor.in_view.changed, editor.reloaded):
            signal.connect(self.follow)
        editor.packs_changed.connect(self._sheets.clear)

    @property
    def in_view(self) -> list[Encounter]:
        campaign = self.editor.in_view.campaign
        return [
            encounter for encounter in self._known.values() if campaign is None or encounter.campaign == campaign.id
        ]

    @property
    def game(self) -> Game:
        """Returns the encounter's game, with the packs that are on offer."""
        assert self.encounter is not None
        return self.editor.in_view.games[self.encounter.game]

    @property
    def campaign(self) -> Campaign | None:
        """Returns the encounter's campaign, unless it has none or that is deleted."""
        campaign = self.editor.records.documents(Campaign).get(self.encounter.campaign) if self.encounter else None
        return campaign if campaign and self.encounter and campaign.game == self.encounter.game else None

    @property
    def lineup(self) -> Lineup:
        if self.encounter and (self._lineup is None or self._is_stale):
            self._lineup = Lineup(self.encounter, self.editor.records.readable, self.game, self._lineup)
            self._is_stale = False
        assert self._lineup is not None
        return self._lineup

    def open(self, id: str = "") -> None:
        """Shows the encounter with this id or, if that is not in view, another."""
        self.editor.flushing.emit()
        self._known = self.editor.records.documents(Encounter)
        self._turn_to(id)

    def follow(self) -> None:
        """Shows the result of the last step. If it changed another encounter, shows that one, so no Undo is hidden."""
        if not self.is_in_view:
            return
        before, self._known = self._known, self.editor.records.documents(Encounter)
        edited = [
            id
            for id, encounter in self._known.items()
            if before.get(id) is not encounter and before.get(id) != encounter
        ]
        current = self.encounter.id if self.encounter else ""
        self._turn_to(edited[0] if edited and current not in edited else current)

    def _turn_to(self, id: str) -> None:
        listed = {encounter.id: encounter for encounter in self.in_view}
        shown = self.encounter.id if self.encounter else ""
        self.encounter = listed.get(id) or listed.get(shown) or next(iter(listed.values()), None)
        self._is_stale = True
        self.changed.emit()

    def sheet_of(self, id: str) -> Sheet | None:
        """Returns a combatant's sheet by its source, or None if that is deleted, damaged or of another game."""
        character = (self.encounter and self.encounter.own_creatures.get(id)) or self.editor.records.readable(id)
        if character is None or self.encounter is None or character.game != self.encounter.game:
            return None
        if id not in self._sheets or self._sheets[id].character is not character:
            self._sheets[id] = self.editor.records.evaluate(character)
        return self._sheets[id]

    def add(self, label: str, encounter: Encounter) -> None:
        self.editor.flushing.emit()
        self.editor.apply_documents(label, {encounter.id: encounter})

    def edit(self, label: str, edit: Callable[[Encounter], Encounter], merge: str = "") -> None:
        """Edits the encounter as one named step. A refusal goes to the banner."""
        if encounter := self.encounter:
            self._attempt(label, lambda: self._joined(edit(encounter), {}), merge)

    def play(
        self, label: str, step: Callable[[Lineup], EncounterChange] | None, merge: str = "", remark: str = ""
    ) -> None:
        """Takes one step of the fight. The `remark` ends what it adds to the log."""
        if self.encounter and step:
            self._attempt(label, lambda: step(before_a_step(self.lineup)), merge, remark)

    def edit_creature(self, label: str, id: str, edit: Callable[[Character], Character], merge: str = "") -> None:
        """Edits a library character, or one of the encounter's own creatures, as one named step."""
        encounter, sheet = self.encounter, self.sheet_of(id)
        if encounter is None or sheet is None:
            return

        def change() -> EncounterChange:
            edited = edit(sheet.character)
            if id in encounter.own_creatures:
                return EncounterChange(encounter.holding(edited))
            return EncounterChange(encounter, {id: edited})

        self._attempt(label, change, merge)

    def keep(self, creature: str) -> str:
        """Moves one of the encounter's own creatures to the roster, and returns its id there."""
        assert self.encounter is not None
        id = new_id()
        encounter, kept = preparing.keeping(self.encounter, creature, id)
        change = EncounterChange(encounter, {id: preparing.as_gms(kept, self.campaign)})
        self._store(f"Keep {kept.title} in the roster", change)
        return id

    def _attempt(self, label: str, make: Callable[[], EncounterChange], merge: str = "", remark: str = "") -> None:
        try:
            change = make()
        except (ValidationError, GrimsheetError) as error:
            self.editor.refuse(error)
            self.changed.emit()  # puts the field back
        else:
            self._store(label, change, merge, remark)

    def _store(self, label: str, change: EncounterChange, merge: str = "", remark: str = "") -> None:
        lines = [*change.log[:-1], sentences(change.log[-1], remark)] if change.log else []
        encounter = change.encounter.logging(lines) if lines else change.encounter
        if encounter.fight and encounter.fight.accounts:
            self._lineup = self._lineup_of(encounter, change.characters)  # the next one keeps its sheets
            self._is_stale = True
            encounter = accounted(self._lineup)
        self.editor.apply_documents(label, {encounter.id: encounter}, change.characters, merge)

    def _joined(self, encounter: Encounter, new: dict[str, Character]) -> EncounterChange:
        """Returns the change that gives a turn to whoever was added in mid-fight.

        `new` holds the characters that the library does not have yet.
        """
        if encounter.fight is None:
            return EncounterChange(encounter, new)
        return replace(rounds.join(self._lineup_of(encounter, new), self.editor.random), characters=new)

    def _lineup_of(self, encounter: Encounter, new: dict[str, Character]) -> Lineup:
        return Lineup(encounter, lambda id: new.get(id) or self.editor.records.readable(id), self.game, self._lineup)

    def known(self, creature: Character, edited_too: bool) -> Character | None:
        """Returns the library's copy of a creature, or None. Another campaign's is not used, since its rules differ."""
        campaigns = ("", self.encounter.campaign if self.encounter else "")
        name, listings = fold(creature.title), self.editor.records.listings.values()
        ids = [listing.id for listing in listings if listing.campaign in campaigns and fold(listing.name) == name]
        return preparing.same_creature(creature, filter(None, map(self.editor.records.readable, ids)), edited_too)

    def add_foes(
        self, creatures: Sequence[Character], count: int, from_bestiary: bool = False, to_roster: bool = False
    ) -> None:
        """Adds `count` of each creature as one step. One that the roster has already is used from there.

        Only the encounter holds any other, unless `to_roster` is set.
        """
        if (encounter := self.encounter) is None:
            return
        campaign = self.editor.records.documents(Campaign).get(encounter.campaign)
        new: dict[str, Character] = {}
        for creature in creatures:
            stored = creature if creature.id else self.known(creature, from_bestiary)
            if not to_roster:
                stored = preparing.same_creature(creature, _namesakes(encounter, creature), from_bestiary) or stored
            added = stored or preparing.as_gms(creature, campaign).but(id=new_id())
            encounter = encounter.adding(added, count)
            if stored is None and not to_roster:
                encounter = encounter.holding(added)
            elif stored is None:
                new[added.id or ""] = added
        names = first_few([f"{count} × {creature.title}" for creature in creatures], 2)
        self._store(f"Add {names}", self._joined(encounter, new))

    def bind_text(self, field: QLineEdit | TextBox, key: str, name: str) -> None:
        """Saves each keystroke in the encounter's field `key`. The record may tidy it; the field keeps it as typed."""
        in_field, is_typing = "", False
        in_record = ("", "")

        def typed(text: str) -> None:
            nonlocal in_field, is_typing
            merge, in_field, is_typing = merge_key(name, in_field, text), text, True
            self.edit(f"Edit {name.lower()}", lambda encounter: encounter.but(**{key: text}), merge)
            is_typing = False

        def show() -> None:
            nonlocal in_field, in_record
            last, in_record = (
                in_record,
                (self.encounter.id, getattr(self.encounter, key)) if self.encounter else ("", ""),
            )
            if not is_typing and in_record != last:
                in_field = in_record[1]
                with QSignalBlocker(field):
                    if isinstance(field, QLineEdit):
                        field.setText(in_field)
                        field.setCursorPosition(0)
                    else:
                        field.setPlainText(in_field)

        field.setAccessibleName(name)
        WindowUndo(field)
        if isinstance(field, QLineEdit):
            field.textEdited.connect(typed)
        else:
            field.textChanged.connect(lambda: typed(field.toPlainText()))
        self.changed.connect(show)


def _namesakes(encounter: Encounter, creature: Character) -> list[Character]:
    """Returns the encounter's own creatures of this one's name. A character of the roster has none."""
    return [own for own in encounter.own_creatures.values() if not creature.id and own.title == creature.title]
