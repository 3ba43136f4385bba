"""Runs one long calculation at a time off the UI thread, and passes on its figures as they come."""

from collections.abc import Callable, Iterator

from PySide6.QtCore import QObject, Signal

from grimsheet_ui.state.job import Job

Work = Callable[[], Iterator[object]]


class Background(QObject):
    yielded = Signal(object)
    failed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._job: Job | None = None
        self._next: Work | None = None
        self._latest: object = None  # set by the thread
        self._is_wanted = False

    @property
    def is_busy(self) -> bool:
        return self._is_wanted or self._next is not None

    def start(self, work: Work) -> None:
        """Starts a calculation, and drops the one under way without waiting for it."""
        self.cancel()
        self._next = work
        if self._job is None:
            self._start_next()

    def cancel(self) -> None:
        self._next, self._is_wanted = None, False
        if self._job:
            self._job.requestInterruption()

    def stop(self) -> None:
        self.cancel()
        if self._job:
            self._job.wait()

    def _start_next(self) -> None:
        work, self._next = self._next, None
        if work is None:
            return

        def run(progress: Callable[[int, int], None]) -> None:
            for figures in work():
                self._latest = figures
                progress(0, 0)

        self._latest, self._is_wanted = None, True
        self._job = Job(run, self)
        self._job.progressed.connect(self._pass_on)
        self._job.finished.connect(self._finish)
        self._job.start(Job.Priority.LowPriority)

    def _pass_on(self) -> None:
        if self._is_wanted:
            self.yielded.emit(self._latest)

    def _finish(self) -> None:
        assert self._job is not None
        job, self._job = self._job, None
        job.wait()
        job.deleteLater()
        was_wanted, self._is_wanted = self._is_wanted, False
        if was_wanted and job.error:
            self.failed.emit(job.error)
        self._start_next()
