"""Keeps this window's work when another program has changed, moved or replaced the library."""

from collections.abc import Mapping
from dataclasses import replace
from random import Random

from grimsheet.content.packs import Pack
from grimsheet.core.character import Character
from grimsheet.encounters.document import Document
from grimsheet.library.documents import DocumentChanges
from grimsheet.library.store import Library, new_id
from grimsheet.text.words import first_few, quoted
from grimsheet_ui.state import reloading
from grimsheet_ui.state.editor import Editor
from grimsheet_ui.state.saver import Sheets


class ConflictResolver:
    def __init__(self, editor: Editor) -> None:
        self._editor = editor

    def keep_both(self, mine: Sheets) -> None:
        """Another program changed these first. Its versions stay, and this window's become copies."""
        self._editor.reload(list(mine))
        copies = [_as_copy(sheet.character) for sheet in mine.values() if sheet]
        self._editor.add("Keep both versions", copies)
        self._editor.refused.emit(
            "Another window or command changed the same character. Its version is untouched"
            + (", and yours is kept as a copy." if copies else ".")
        )

    def keep_both_documents(self, mine: DocumentChanges) -> None:
        reloading.reload_documents(self._editor, list(mine))
        copies = [one.copied("my copy") for id, one in mine.items() if one and one != self._editor.document(id)]
        self._editor.apply_documents("Keep both versions", {one.id: one for one in copies})
        message = "Another window or command changed the same encounter or campaign. Its version is untouched"
        names = first_few([quoted(one.title) for one in copies], 3) if copies else ""
        self._editor.refused.emit(f"{message}, and yours is kept as {names}." if copies else f"{message}.")

    def follow_file(self) -> None:
        path = self._editor.library.path
        if path.exists():
            self._take_replacement()
        else:
            self._editor.library.database.write_back()
            self._editor.refused.emit(
                f"The library was deleted or moved, so Grimsheet has written all of it back to {path}"
            )

    def _take_replacement(self) -> None:
        """Another file has taken the library's place. Opens it, and adds to it what differed here."""
        displaced = self._editor.library.take_replacement()
        changed = set(self._editor.library.changed_elsewhere())
        # What is open here may be newer than the earlier file, or all that is left of a damaged one.
        mine = displaced.characters | {id: one for id, one in self._editor.loaded.items() if id in changed}
        edits = {id: sheet.character if sheet else None for id, sheet in self._editor.saver.unsaved.items()}
        mine |= {id: one for id, one in edits.items() if id in mine}
        changes = {id: one for id, one in edits.items() if id not in mine}
        was_open = self._editor.current
        my_documents, document_edits = self._documents_at_risk(displaced.documents)
        self._editor.saver.discard()
        reloading.reload_all(self._editor)

        kept = []
        copied: dict[str, str] = {}
        for id, character in mine.items():
            stored = self._editor.readable(id)
            if character and character != stored:
                copy = _as_copy(character).but(id=new_id()) if stored else character
                changes[copy.id or id] = copy
                copied[id] = copy.id or id
                kept.append(quoted(copy.title))
                was_open = copy.id if id == was_open else was_open
        documents = self._documents_to_keep(my_documents, copied)
        kept += [f"the {one.kind} {quoted(one.title)}" for one in documents.values()]
        with self._editor.one_step():
            self._editor.apply_documents("Keep both libraries", {**document_edits, **documents}, changes)
            kept += [f"the pack {quoted(self._keep_pack(pack))}" for pack in displaced.packs]
        self._editor.reopen(was_open)

        message = "Another file has taken the library’s place, and is open now."
        if kept:
            message += f" What differed here is kept in it: {first_few(kept, 5)}."
        if displaced.backup:
            message += " File ▸ Backups has all of the earlier one."
        self._editor.refused.emit(message)

    def _documents_at_risk(self, displaced: Mapping[str, Document]) -> tuple[DocumentChanges, DocumentChanges]:
        """This window's versions of those that the new file has otherwise, and its unsaved edits of the others."""
        stored, edits = self._editor.library.documents, self._editor.saver.unsaved_documents
        mine = {**displaced, **{id: stored.read[id] for id in stored.changed_elsewhere() if id in stored.read}}
        return {id: edits.get(id, one) for id, one in mine.items()}, {id: edits[id] for id in edits if id not in mine}

    def _documents_to_keep(self, mine: DocumentChanges, copied: Mapping[str, str]) -> dict[str, Document]:
        """Those whose id is taken become copies. All follow their characters to this window's versions."""
        stored = self._editor.library.documents.all()
        differing = [one for id, one in mine.items() if one and one != stored.get(id)]
        kept = [one.copied("my copy") if one.id in stored else one for one in differing]
        return {one.id: one.relinked(copied) for one in kept}

    def _keep_pack(self, pack: Pack) -> str:
        """Stores the pack and returns its name. If the name is taken, it becomes a copy, off so as to hide nothing."""
        packs = self._editor.library.packs
        if packs.find(pack.game, pack.name):
            pack = replace(pack.renamed(packs.free_name(pack.game, f"{pack.name[:200]} (my copy)")), on=False)
        self._editor.change_pack("Keep both libraries", pack.game, pack.name, lambda _: pack)
        return pack.name


def _as_copy(character: Character) -> Character:
    return character.but(name=f"{character.title[:200]} (my copy)")


def open_editor(library: Library, random: Random | None = None) -> Editor:
    editor = Editor(library, random)
    editor.saver.resolver = ConflictResolver(editor)
    return editor
