"""Work that runs off the UI thread, tells its progress, and can be cancelled."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QThread, Signal

from grimsheet_ui.state import crash_log

if TYPE_CHECKING:  # a forecast need not wait for the code that prints
    from grimsheet.files.printouts import Progress


class _Cancelled(Exception):
    pass


class Job(QThread):
    """A background task. Once `finished`, it has a `result`, an `error` fit to show, or neither if cancelled."""

    progressed = Signal(int, int)

    def __init__(self, work: "Callable[[Progress], object]", parent: QObject) -> None:
        super().__init__(parent)
        self._work = work
        self.result: object = None
        self.error = ""

    def run(self) -> None:
        try:
            self.result = self._work(self._progress)
        except _Cancelled:
            pass
        except Exception as error:
            self.error = crash_log.report(error)

    def stop(self) -> None:
        self.requestInterruption()
        self.wait()

    def _progress(self, done: int, total: int) -> None:
        if self.isInterruptionRequested():
            raise _Cancelled
        self.progressed.emit(done, total)
