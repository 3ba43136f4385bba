"""The editor, through which every edit goes: it evaluates the edit, pushes one undo step, and saves."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import nullcontext
from random import Random
from typing import Any, TypeVar

from pydantic import ValidationError
from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from grimsheet.content.packs import Pack
from grimsheet.core.model.character import Character, PlayedBy
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.encounters.document import Document
from grimsheet.files.documents import KINDS
from grimsheet.frozen import frozen
from grimsheet.library.errors import Conflict
from grimsheet.library.keys import CHARACTER, PACK, ChangeSet, Key, Stored, character_key, key_of
from grimsheet.library.store import Library, new_id
from grimsheet.text.errors import GrimsheetError
from grimsheet.text.validation_messages import fault_of
from grimsheet_ui.state.in_view import InView
from grimsheet_ui.state.level_notes import LevelNotes
from grimsheet_ui.state.open_records import OpenRecords
from grimsheet_ui.state.roll_log import RollLog
from grimsheet_ui.state.saver import Saver
from grimsheet_ui.state.steps import Steps
from grimsheet_ui.state.undo_step import RecordChange
from grimsheet_ui.state.yardsticks import Yardsticks
from grimsheet_ui.widgets.progress import waiting, watched

D = TypeVar("D", bound=Document)
Edit = Callable[[Any], Character]
DocumentChanges = Mapping[str, Document | None]  # by id; None deletes
MANY = 100  # saving more takes long enough to notice
LAST_OPENED = "last opened"


@frozen(slots=True)
class WhatIf:
    label: str
    sheet: Sheet
    is_listed: bool = False  # a dialog lists its changes, so the sidebar only marks them beside its numbers


class Editor(QObject):
    """Holds the open character, and makes every edit. Its parts hold the other records, the campaign and Undo."""

    changed = Signal()  # the open character was edited, or another was opened
    packs_changed = Signal()
    documents_changed = Signal()  # an encounter or a campaign was added, edited or deleted
    reloaded = Signal()  # the library is now another file's contents
    previewed = Signal(object)  # a WhatIf, or None
    flushing = Signal()  # widgets that hold half-typed text must apply it now
    status_message = Signal(str)  # for the status bar
    refused = Signal(str)  # for the banner across the top
    # For widgets that lead to a page or a dialog which they cannot import. The window answers.
    roll_requested = Signal(str)  # the key of a rollable
    history_requested = Signal(object, str)  # a record's key and its title
    house_rules_requested = Signal()
    first_page_requested = Signal()  # for a character that was just made

    def __init__(self, library: Library, random: Random | None = None) -> None:
        super().__init__()
        self.library = library
        self.random = random or Random()
        self.saver = Saver(library, self)
        self.records = OpenRecords(library, self.flushing, self.refused, self)
        self.in_view = InView(library, self.records, self.saver, self)
        self.steps = Steps(self.saver, self._replay, self)
        self.roll_log = RollLog(library, self.saver, self)
        self.yardsticks = Yardsticks(library, self.records, self.saver, self)
        self.level_notes = LevelNotes()
        self.sheet: Sheet | None = None
        self._visited: dict[str, None] = {}  # ids, the latest last
        self.steps.starting.connect(self.flushing)
        self.steps.reported.connect(self.status_message)
        self.flushing.connect(self.roll_log.save)
        self.roll_log.reported.connect(self.status_message)

    @property
    def current(self) -> str | None:
        return self.sheet.id if self.sheet else None

    def open(self, id: str | None) -> None:
        """Opens a character. With no id, the window shows its start page."""
        if id == self.current:
            return
        self.flushing.emit()
        self.saver.end_sitting()
        self.reopen(id)

    def reopen(self, id: str | None) -> None:
        try:
            character = self.records.character(id) if id else None
        except GrimsheetError as error:
            self.refused.emit(str(error))
            character = self.records.readable(self.current) if self.current else None
        self._show(self.records.evaluate(character) if character else None)

    def turn_to_campaign(self, id: str) -> None:
        """Shows a campaign or, with no id, all characters. If the open one is not among them, opens another."""
        self.in_view.show(id)
        players_first = sorted(self.in_view.listings, key=lambda listing: (not listing.is_players, listing.order))
        in_view = [listing.id for listing in players_first]
        if self.current not in in_view:
            self.open(next(iter(in_view), None))

    def apply(self, label: str, edit: Edit, merge: str = "") -> None:
        """Edits the open character as one named step."""
        if self.sheet is None:
            return
        try:
            edited = self.level_notes.noted(self.sheet.character, edit(self.sheet.character))
        except (ValidationError, GrimsheetError) as error:
            self.refuse(error)
            self.changed.emit()  # puts the field back
        else:
            self.apply_all(label, {self.sheet.id: edited}, merge)

    def apply_all(
        self,
        label: str,
        changes: Mapping[str, Character | None],
        merge: str = "",
        checkpoint: str = "",
        follow: bool = True,
        over: QWidget | None = None,
        documents: DocumentChanges | None = None,
    ) -> None:
        """Changes, adds and (for None) deletes characters and documents by id, as `apply_changes` does."""
        records: dict[Key, Stored | None] = {character_key(id): after for id, after in changes.items()}
        for id, document in (documents or {}).items():
            if named := document or self.records.document(id):
                records[key_of(named)] = document
        self.apply_changes(label, records, merge, checkpoint, follow, over)

    def apply_documents(
        self,
        label: str,
        documents: DocumentChanges,
        characters: Mapping[str, Character | None] | None = None,
        merge: str = "",
    ) -> None:
        """Changes, adds and (for None) deletes encounters and campaigns by id, with characters, as one named step.

        Whoever is open stays open.
        """
        self.apply_all(label, characters or {}, merge, follow=False, documents=documents)

    def edit_document(self, label: str, kind: type[D], id: str, edit: Callable[[D], D], merge: str = "") -> None:
        """Edits one encounter or campaign as one named step. A refusal goes to the banner, as in `apply`."""
        if before := self.records.documents(kind).get(id):
            try:
                after = edit(before)
            except (ValidationError, GrimsheetError) as error:
                self.refuse(error)
                self.documents_changed.emit()  # puts the field back
            else:
                self.apply_documents(label, {id: after}, merge=merge)

    def apply_changes(
        self,
        label: str,
        records: Mapping[Key, Stored | None],
        merge: str = "",
        checkpoint: str = "",
        follow: bool = True,
        over: QWidget | None = None,
    ) -> None:
        """Changes, adds and (for None) deletes records of any kind, as one named step that is saved whole.

        With `checkpoint`, their histories first get one of that name. Without `follow`, whoever is open stays open.
        With `over`, long work shows its progress over that widget, and may raise Cancelled before any change.
        """
        changes = {key: RecordChange(self.records.record(key), after) for key, after in records.items()}
        damaged = set(map(character_key, self.records.damaged))
        changes = {key: change for key, change in changes.items() if key in damaged or not change.changes_nothing}
        if changes:
            evaluated = self._evaluated({key: change.after for key, change in changes.items()}, over)
            self._store_and_show(evaluated, checkpoint, label, follow)
            self.steps.push(label, changes, merge, checkpoint)

    def add(
        self,
        label: str,
        characters: Iterable[Character],
        over: QWidget | None = None,
        played_by: PlayedBy = PlayedBy.GM,
    ) -> list[str]:
        """Stores the characters under new ids, which it returns, and opens the first.

        A companion that is added along with its owner belongs to the added one.
        They join the campaign in view, as `played_by` unless they are marked.
        """
        self.flushing.emit()
        added = {new_id(): self.in_view.enrolled(character, played_by) for character in characters}
        ids = {character.id: id for id, character in added.items() if character.id}
        self.records.expect_new(added)
        self.apply_all(label, {id: character.but(id=id).relinked(ids) for id, character in added.items()}, over=over)
        return list(added)

    def refuse(self, error: ValidationError | GrimsheetError) -> None:
        self.refused.emit(fault_of(error))

    def what_if(self, edit: Edit) -> Sheet | None:
        """Returns the open character's sheet as the edit would leave it, or None if the edit would be refused."""
        try:
            return self.records.evaluate(edit(self.sheet.character)) if self.sheet else None
        except (ValidationError, GrimsheetError):
            return None

    def preview(self, label: str = "", edit: Edit | None = None, is_listed: bool = False) -> None:
        """Shows what an edit would change. With none, ends the preview."""
        sheet = self.what_if(edit) if edit else None
        self.previewed.emit(WhatIf(label, sheet, is_listed) if sheet else None)

    def reload_packs(self) -> None:
        """Evaluates the open character again after a change to the packs, so that the pages offer what is there now."""
        if self.sheet:
            self._show(self.records.evaluate(self.sheet.character))
        self.packs_changed.emit()

    def show_documents(self) -> None:
        if self.sheet and self.sheet.game is not self.records.game(self.sheet.game.key, self.sheet.character.campaign):
            self.reload_packs()
        self.documents_changed.emit()

    def reload(self, ids: list[str]) -> None:
        """Lists the library afresh, and reads these characters again when they are next needed."""
        if ids := self.records.read_again(ids):
            self.steps.clear()  # they would write over what is there now
        if self.current in ids:
            self.reopen(self.current)

    def _replay(self, changes: Mapping[Key, RecordChange], checkpoint: str, label: str) -> None:
        try:
            for key, (before, _) in changes.items():
                if key.kind == PACK:
                    self.library.packs.expect(key, before if isinstance(before, Pack) else None)
        except Conflict:
            self.steps.clear()  # they would write over the other program's change
            self.library.packs.catch_up()
            self.reload_packs()
            raise
        follow = not any(key.kind in KINDS for key in changes)
        with waiting() if len(changes) > MANY else nullcontext():
            evaluated = self._evaluated({key: change.after for key, change in changes.items()})
        self._store_and_show(evaluated, checkpoint, label, follow)

    def _evaluated(self, records: Mapping[Key, Stored | None], over: QWidget | None = None) -> ChangeSet:
        pairs = records.items()
        each = watched(over, "Working out the numbers…", pairs, len(pairs)) if over else pairs
        return {key: self.records.evaluate(record) if isinstance(record, Character) else record for key, record in each}

    def _store_and_show(self, changes: ChangeSet, checkpoint: str, label: str, follow: bool) -> None:
        """Stores the changes, and shows one of the changed characters, so that no undo happens out of sight."""
        sheets = {
            key.id: change if isinstance(change, Sheet) else None
            for key, change in changes.items()
            if key.kind == CHARACTER
        }
        self.records.take_characters(sheets)
        # It is one transaction, which a progress dialog's events must not interrupt.
        with waiting() if len(sheets) > MANY else nullcontext():
            self.saver.save(changes, checkpoint, label)
        self.records.update_listings(sheets)
        current = self.current or ""
        shown = sheets.get(current) or (next(filter(None, sheets.values()), None) if follow else None)
        if shown:
            self._show(shown)
        elif current in sheets:
            earlier = [character for id in self._visited if (character := self.records.loaded.get(id))]
            self._show(self.records.evaluate(earlier[-1]) if earlier else None)
        if any(key.kind == PACK for key in changes):
            self.reload_packs()
        if any(key.kind in KINDS for key in changes):
            self.show_documents()

    def _show(self, sheet: Sheet | None) -> None:
        is_another = sheet is not None and sheet.id != self.current
        if sheet and (id := sheet.id) != self.current:
            self._visited.pop(id, None)
            self._visited[id] = None
            self.saver.remember(LAST_OPENED, id)
        self.sheet = sheet
        if sheet and is_another:
            self.in_view.follow(sheet.character)
        self.previewed.emit(None)
        self.changed.emit()
