"""Import and export from the window."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from PySide6.QtWidgets import QWidget

from grimsheet.core.character import Character
from grimsheet.core.errors import GrimsheetError
from grimsheet.core.words import counted, listed, quoted
from grimsheet.files.characters import each_character, write_characters
from grimsheet.library.history import BEFORE_IMPORT
from grimsheet.library.importing import OnClash, plan_import
from grimsheet.library.location import not_the_library
from grimsheet_ui.editor import Editor
from grimsheet_ui.widgets import ask
from grimsheet_ui.widgets.progress import watched

ANSWERS = {"Keep both": OnClash.KEEP_BOTH, "Replace": OnClash.REPLACE}
SPREADSHEETS = "Spreadsheets (*.csv *.tsv *.txt *.xlsx)"
IMPORTED = "Characters and packs (*.json *.pdf *.csv *.tsv *.txt *.xlsx *.toml)"
NOBODY = "There is nobody to export."
TABLES = {"Excel workbook": "xlsx", "CSV": "csv"}


def import_files(editor: Editor, parent: QWidget, paths: Iterable[Path]) -> None:
    read = (character for path in paths for character in each_character(path, editor.library.packs.games))
    import_characters(editor, parent, list(watched(parent, "Reading characters…", read)))


def import_characters(editor: Editor, parent: QWidget, characters: Sequence[Character]) -> None:
    """One undoable step, which ends on the first of them."""
    editor.flushing.emit()
    trashed = editor.library.history.trashed()
    plan = plan_import(characters, editor.readable, OnClash.ASK, trashed)
    if plan.clashes:
        names = listed([quoted(character.title) for character in plan.clashes[:5]])
        answer = ask.choose(parent, "Import", f"The library has a different version of {names}.", list(ANSWERS))
        if answer is None:
            return
        plan = plan_import(characters, editor.readable, ANSWERS[answer], trashed)
    if plan.ids:
        editor.apply_all(
            f"Import {counted(len(plan.changes), 'character')}", plan.changes, checkpoint=BEFORE_IMPORT, over=parent
        )
        editor.open(plan.ids[0])
    editor.told.emit(plan.report)


def export(editor: Editor, parent: QWidget, ids: Iterable[str]) -> None:
    _export(editor, parent, list(ids), "json", "Character files")


def export_table(editor: Editor, parent: QWidget, ids: Sequence[str]) -> None:
    if not ids:
        raise GrimsheetError(NOBODY)
    text = f"Export {editor.called(ids)} as a table, GM notes included."
    if kind := ask.choose(parent, "Export a spreadsheet", text, list(TABLES)):
        _export(editor, parent, ids, TABLES[kind], kind)


def _export(editor: Editor, parent: QWidget, ids: Sequence[str], suffix: str, kind: str) -> None:
    characters = editor.characters(ids, parent)
    if not characters:
        raise GrimsheetError(NOBODY)
    name = characters[0].title if len(characters) == 1 else "Characters"
    path = ask.save_path(parent, "Export", f"{name}.{suffix}", f"{kind} (*.{suffix})")
    if path is None:
        return
    not_the_library(path)
    write_characters(characters, path)
    editor.told.emit(f"Exported {counted(len(characters), 'character')} to {path}")
