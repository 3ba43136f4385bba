"""Puts stat blocks on the clipboard."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtGui import QGuiApplication

from grimsheet.core.sheet import Sheet
from grimsheet.printing.statblock import stat_blocks


def copy_stat_blocks(sheets: Sequence[Sheet[Any]], markdown: bool) -> None:
    QGuiApplication.clipboard().setText(stat_blocks(sheets, markdown))
