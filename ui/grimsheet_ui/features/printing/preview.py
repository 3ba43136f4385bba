"""Shows the pages as they will print, and keeps up with the choices."""

from collections.abc import Callable

from PySide6.QtCore import QMargins, Qt, Signal
from PySide6.QtGui import QColor, QPalette
from PySide6.QtPdfWidgets import QPdfView
from PySide6.QtWidgets import QStackedWidget

from grimsheet.files.printouts import Progress
from grimsheet.printing.document import Pdf
from grimsheet_ui.features.printing.printer import opened
from grimsheet_ui.state.job import Job
from grimsheet_ui.theme.colors import colors_of
from grimsheet_ui.widgets.text import label


class Preview(QStackedWidget):
    shown = Signal(object)  # the Pdf, or None if there is nothing to print
    progressed = Signal(int, int)

    def __init__(self) -> None:
        super().__init__()
        self.pdf: Pdf | None = None
        self._job: Job | None = None
        self._next: Callable[[Progress], Pdf] | None = None
        self.message = label("Setting the pages…", wrap=True)
        self.message.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.view = QPdfView(self)
        self.view.setAccessibleName("Preview")
        self.view.setPageMode(QPdfView.PageMode.MultiPage)
        self.view.setDocumentMargins(QMargins())  # fitting a page takes no account of them
        self.view.setPageSpacing(12)
        self.view.setFrameShape(QPdfView.Shape.NoFrame)
        backdrop = self.view.palette()
        backdrop.setColor(QPalette.ColorRole.Dark, QColor(colors_of(self).line))
        self.view.setPalette(backdrop)
        self.setStyleSheet(f"Preview {{ background: {colors_of(self).line}; padding: 12px; border-radius: 8px; }}")
        self.addWidget(self.message)
        self.addWidget(self.view)
        self.zoom(False)

    @property
    def busy(self) -> bool:
        return self._job is not None

    def zoom(self, close: bool) -> None:
        self.view.setZoomMode(QPdfView.ZoomMode.FitToWidth if close else QPdfView.ZoomMode.FitInView)

    def make(self, work: Callable[[Progress], Pdf]) -> None:
        """Makes new pages in the background, and shows the old ones meanwhile. A new request cancels the last."""
        self._next = work
        if self._job:
            self._job.requestInterruption()
        else:
            self._start()

    def stop(self) -> None:
        self._next = None
        if self._job:
            self._job.stop()

    def _start(self) -> None:
        assert self._next
        self._job, self._next = Job(self._next, self), None
        self._job.progressed.connect(self.progressed)
        self._job.finished.connect(self._finish)
        self._job.start()

    def _finish(self) -> None:
        job, self._job = self._job, None
        assert job
        job.deleteLater()
        if self._next:
            self._start()
        elif isinstance(job.result, Pdf):
            self._show(job.result)
        elif job.error:
            self.pdf = None
            self.message.setText(job.error)
            self.setCurrentWidget(self.message)
            self.shown.emit(None)

    def _show(self, pdf: Pdf) -> None:
        self.pdf, old = pdf, self.view.document()
        self.view.setDocument(opened(pdf.data, self))
        if old:
            old.deleteLater()
        self.setCurrentWidget(self.view)
        self.shown.emit(pdf)
