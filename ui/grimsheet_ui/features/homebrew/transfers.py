"""Packs and spreadsheets of content, in and out of the window."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QApplication, QWidget

from grimsheet.content.packs import Pack, pack_changes
from grimsheet.files.formats import PACK, SPREADSHEET, format_by_suffix, patterns
from grimsheet.files.packs import lacking, read_pack, remarks, write_pack
from grimsheet.library.history import BEFORE_IMPORT
from grimsheet.library.location import not_the_library
from grimsheet.text.errors import GrimsheetError
from grimsheet.text.words import quoted
from grimsheet_ui.features.homebrew.rows import RowsDialog
from grimsheet_ui.fields.game_pages import Pages
from grimsheet_ui.state.editor import Editor
from grimsheet_ui.widgets import ask

OnImported = Callable[[Pack, str], object]  # the pack, and what to tell the user

UPDATE, KEEP_BOTH = "Update it", "Keep both"


def choose_files(parent: QWidget) -> list[Path]:
    return ask.open_paths(parent, "Import content", f"Packs and lists ({patterns(PACK, SPREADSHEET)} *.json)")


def clipboard() -> str:
    if not (text := QApplication.clipboard().text()).strip():
        raise GrimsheetError("Copy the rows in your spreadsheet first, with their headings.")
    return text


def import_file(editor: Editor, pages: Pages, parent: QWidget, game: str, path: Path, on_imported: OnImported) -> None:
    if format_by_suffix(path) is not PACK:
        import_rows(editor, pages, parent, game, path, on_imported)
        return
    pack = read_pack(path, editor.library.packs.games)
    before = editor.library.packs.find(pack.game, pack.name)
    if before and before != pack:
        text = f"You have a pack called {quoted(pack.name)}. Updating it means: {pack_changes(before, pack)}."
        answer = ask.choose(parent, "Import", f"{text}\n\nEarlier versions will keep yours.", [UPDATE, KEEP_BOTH])
        if answer is None:
            return
        if answer == KEEP_BOTH:
            before, pack = None, pack.renamed(editor.library.packs.free_name(pack.game, pack.name))
    editor.change_pack(f"Import {pack.name}", pack.game, pack.name, lambda _: pack, BEFORE_IMPORT)
    report = f"Imported {quoted(pack.name)}: {pack_changes(before, pack) if before else pack.summary}."
    on_imported(pack, " ".join([report, *remarks(editor.library.packs.games[pack.game], pack)[:2]]))


def import_rows(
    editor: Editor, pages: Pages, parent: QWidget, game: str, source: Path | str, on_imported: OnImported
) -> None:
    name = source.stem if isinstance(source, Path) else ""
    RowsDialog(editor, pages, game, name, source, on_imported, parent).open()


def export_pack(editor: Editor, parent: QWidget, pack: Pack) -> str:
    """Asks for a path and writes the pack there. Returns what to tell the user."""
    path = ask.save_path(parent, "Export the pack", f"{pack.name}.toml", "Packs (*.toml)")
    if path is None:
        return ""
    not_the_library(path)
    write_pack(pack, path)
    return f"Exported {pack.summary} to {path}. {lacking(pack)}".strip()
