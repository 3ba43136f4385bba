"""Import and export from the window."""

from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from grimsheet.files.characters import gm_notes_warning
from grimsheet.files.formats import FORMATS, SPREADSHEET, ReadOptions, each_character, patterns, write_characters
from grimsheet.library.history import BEFORE_IMPORT
from grimsheet.library.importing import Incoming, OnClash, from_file, plan_import
from grimsheet.library.location import not_the_library
from grimsheet.text.errors import GrimsheetError
from grimsheet.text.words import counted, first_lines
from grimsheet_ui.state.editor import Editor
from grimsheet_ui.widgets import ask
from grimsheet_ui.widgets.progress import watched

SPREADSHEETS = f"Spreadsheets ({patterns(SPREADSHEET)})"
IMPORTED = f"Characters and packs ({patterns(*reversed(FORMATS))})"
NOBODY = "There is nobody to export."
TABLES = {"Excel workbook": "xlsx", "CSV": "csv"}


def import_files(editor: Editor, parent: QWidget, paths: Iterable[Path]) -> None:
    games = editor.library.packs.games
    unread: list[str] = []
    options = ReadOptions(on_unread=lambda _, text: unread.append(text))
    read = (one for path in paths for one in from_file(path, each_character(path, games, options)))
    import_characters(editor, parent, list(watched(parent, "Reading characters…", read)))
    if unread:
        editor.refused.emit(first_lines(unread, 4))


def import_characters(
    editor: Editor, parent: QWidget, incoming: Sequence[Incoming], on_clash: OnClash = OnClash.ASK
) -> None:
    """Imports the characters as one undo step, and opens the first."""
    editor.flushing.emit()
    plan = plan_import(incoming, editor.readable, on_clash, editor.library.history.trashed())
    if plan.clashes:
        from grimsheet_ui.features.recovery.clashes import ClashDialog

        ClashDialog(editor, plan.clashes, partial(import_characters, editor, parent, incoming), parent).open()
        return
    if plan.ids:
        editor.apply_all(
            f"Import {counted(len(plan.changes), 'character')}", plan.changes, checkpoint=BEFORE_IMPORT, over=parent
        )
        editor.open(plan.ids[0])
    editor.status_message.emit(plan.report)


def export(editor: Editor, parent: QWidget, ids: Iterable[str], for_player: bool = False) -> None:
    _export(editor, parent, list(ids), "json", "Character files", for_player)


def export_table(editor: Editor, parent: QWidget, ids: Sequence[str]) -> None:
    if not ids:
        raise GrimsheetError(NOBODY)
    text = f"Export {editor.called(ids)} as a table, GM notes included."
    if kind := ask.choose(parent, "Export a spreadsheet", text, list(TABLES)):
        _export(editor, parent, ids, TABLES[kind], kind)


def _export(
    editor: Editor, parent: QWidget, ids: Sequence[str], suffix: str, kind: str, for_player: bool = False
) -> None:
    links = editor.links
    ids = links.with_companions(ids)
    characters = editor.characters(ids, parent)
    if not characters:
        raise GrimsheetError(NOBODY)
    is_one = len(characters) == 1 or len(links.with_companions(ids[:1])) == len(ids)
    name = characters[0].title if is_one else "Characters"
    warning = "" if for_player else gm_notes_warning(characters)
    title = "Export, with GM notes" if warning else "Export"
    path = ask.save_path(parent, title, f"{name}.{suffix}", f"{kind} (*.{suffix})")
    if path is None:
        return
    not_the_library(path)
    write_characters(characters, path, for_player)
    without = ", without GM notes," if for_player else ""
    editor.status_message.emit(f"Exported {counted(len(characters), 'character')}{without} to {path}")
    if warning:
        editor.refused.emit(f"{warning} File ▸ Export for a player leaves them out. {editor.left_out(ids)}".strip())
