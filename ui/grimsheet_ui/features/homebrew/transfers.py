"""Exports a pack from the window."""

from PySide6.QtWidgets import QWidget

from grimsheet.content.packs import Pack
from grimsheet.files.packs import lacking, write_pack
from grimsheet.library.location import not_the_library
from grimsheet_ui.state.editor import Editor
from grimsheet_ui.widgets import ask


def export_pack(editor: Editor, parent: QWidget, pack: Pack) -> str:
    """Asks for a path and writes the pack there. Returns what to tell the user."""
    path = ask.save_path(parent, "Export the pack", f"{pack.name}.toml", "Packs (*.toml)")
    if path is None:
        return ""
    not_the_library(path)
    write_pack(pack, path)
    return f"Exported {pack.summary} to {path}. {lacking(pack)}".strip()
