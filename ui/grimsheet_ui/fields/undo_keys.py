"""The Undo and Redo keys, for a dialog that edits the library while it is open."""

from PySide6.QtGui import QKeySequence, QShortcut

from grimsheet_ui.state.editor import Editor
from grimsheet_ui.widgets.dialog import Dialog


def add_undo_keys(dialog: Dialog, editor: Editor) -> None:
    QShortcut(QKeySequence.StandardKey.Undo, dialog, lambda: dialog.attempt(editor.steps.undo))
    QShortcut(QKeySequence.StandardKey.Redo, dialog, lambda: dialog.attempt(editor.steps.redo))
