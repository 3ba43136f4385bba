"""Receives the files that macOS asks the program to open. Other systems pass them as arguments."""

import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QEvent, QTimer
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

GATHER_MS = 100  # files that were chosen together arrive one by one


class Application(QApplication):
    def __init__(self, arguments: Sequence[str]) -> None:
        self._files: list[Path] = []
        self._open: Callable[[list[Path]], object] | None = None
        super().__init__(arguments)
        self._timer = QTimer(self, singleShot=True, interval=GATHER_MS)
        self._timer.timeout.connect(self._open_files)

    def open_files_with(self, open_files: Callable[[list[Path]], object]) -> None:
        """Passes on the files that came while the window was starting, and all later ones."""
        # At the start, macOS sends the command line's arguments as files too, and those are handled already.
        arguments = {Path(argument).absolute() for argument in sys.argv}
        self._files = [file for file in self._files if file.absolute() not in arguments]
        self._open = open_files
        self._timer.start()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self._files.append(Path(event.file()))
            self._timer.start()
            return True
        return super().event(event)

    def _open_files(self) -> None:
        if not (self._open and self._files):
            return
        if self.activeModalWidget():  # a dialog's edit is meant for the character that it shows
            self._timer.start()
            return
        files, self._files = self._files, []
        self._open(files)
