"""Puts stat blocks on the clipboard."""

from collections.abc import Sequence

from PySide6.QtGui import QGuiApplication

from grimsheet.sharing.party import Party
from grimsheet.sharing.stat_blocks import players_stat_blocks
from grimsheet.text.words import counted
from grimsheet_ui.state.editor import Editor
from grimsheet_ui.widgets.progress import waiting


def copy_stat_blocks(editor: Editor, ids: Sequence[str], markdown: bool) -> None:
    with waiting():
        party = Party(editor.records.characters(ids))
        QGuiApplication.clipboard().setText(players_stat_blocks(party, markdown, sheet_of=editor.records.evaluate))
    copied = counted(len(party.in_full), "stat block")
    editor.status_message.emit(f"Copied {copied}. {party.remark}" if party.remark else f"Copied {copied}")
