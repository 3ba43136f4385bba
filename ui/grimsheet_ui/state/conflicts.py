"""Keeps this window's work when another program has changed, moved or replaced the library."""

from dataclasses import replace
from random import Random

from grimsheet.content.packs import Pack
from grimsheet.core.character import Character
from grimsheet.library.store import Library, new_id
from grimsheet.text.words import first_few, quoted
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
        self._editor.saver.unsaved.clear()
        self._editor.reload_all()

        kept = []
        for id, character in mine.items():
            stored = self._editor.readable(id)
            if character and character != stored:
                copy = _as_copy(character).but(id=new_id()) if stored else character
                changes[copy.id or id] = copy
                kept.append(quoted(copy.title))
                was_open = copy.id if id == was_open else was_open
        with self._editor.one_step():
            self._editor.apply_all("Keep both libraries", changes, follow=False)
            kept += [f"the pack {quoted(self._keep_pack(pack))}" for pack in displaced.packs]
        self._editor.reopen(was_open)

        message = "Another file has taken the library’s place, and is open now."
        if kept:
            message += f" What differed here is kept in it: {first_few(kept, 5)}."
        if displaced.backup:
            message += " File ▸ Backups has all of the earlier one."
        self._editor.refused.emit(message)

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
