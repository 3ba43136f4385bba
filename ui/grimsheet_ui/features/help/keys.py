"""The list of keys. Those of the menus are read from the menus, so that they are right for this system."""

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar

from grimsheet_ui.features.help.manual import ManualPage, manual_folder, under_heading

KEYS = "keys"


def keys_page(bar: QMenuBar) -> ManualPage:
    lines = ["# All keys", "", "## In the menus", "", "| Keys | Menu | Command |", "|---|---|---|"]
    for menu in bar.findChildren(QMenu):
        for action in menu.actions():
            if keys := action.shortcut().toString(QKeySequence.SequenceFormat.NativeText):
                lines.append(f"| `{keys}` | {menu.menuAction().iconText()} | {action.iconText()} |")
    docs = manual_folder()
    lines += ["", "## Getting around", *under_heading((docs / "window.md").read_text("utf-8"), "keys")]
    return ManualPage(KEYS, "\n".join(lines), docs)
