"""Brings the editor up to date when the library has changed outside it."""

from collections.abc import Sequence
from contextlib import suppress

from grimsheet.library.history import BEFORE_RESTORE
from grimsheet.text.errors import GrimsheetError
from grimsheet_ui.state.editor import Editor


def reload_documents(editor: Editor, ids: Sequence[str]) -> None:
    if ids:
        editor.library.documents.read_again(ids)
        editor.clear_history()  # its steps would write over what is there now
        editor.show_documents()


def catch_up(editor: Editor) -> None:
    """Takes in what another window or a command has done to the library meanwhile."""
    if not editor.saver.has_unsaved:
        editor.saver.retry()  # which notices a file that has moved
        with suppress(GrimsheetError):
            editor.reload(editor.library.changed_elsewhere())
            reload_documents(editor, editor.library.documents.changed_elsewhere())
            if editor.library.packs.catch_up():
                editor.reload_packs()


def start_over(editor: Editor) -> None:
    """Reloads after a backup has replaced the library, and saves into it the edits that could not be saved."""
    unsaved = [sheet.character for sheet in editor.saver.unsaved.values() if sheet]
    documents = {id: one for id, one in editor.saver.unsaved_documents.items() if one}
    editor.saver.discard()
    editor.saver.retry()
    reload_all(editor)
    if documents:
        editor.library.documents.all()  # so that they are saved over the restored ones
    characters = {one.id: one for one in unsaved}
    editor.apply_all("Keep unsaved edits", characters, checkpoint=BEFORE_RESTORE, documents=documents)


def reload_all(editor: Editor) -> None:
    editor.damaged.clear()
    editor.library.packs.catch_up()
    editor.clear_history()
    editor.library.documents.read_again(editor.library.documents.changed_elsewhere())
    editor.reload(list(editor.loaded))
    editor.documents_changed.emit()
    editor.reload_packs()
    editor.reloaded.emit()
