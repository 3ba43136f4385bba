"""What every print dialog has: choices beside a live preview, Export and Print."""

from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtCore import QCoreApplication
from PySide6.QtWidgets import QCheckBox, QProgressBar, QWidget

from grimsheet.files.printouts import (
    Printed,
    Progress,
    write_one,
)
from grimsheet.library.location import not_the_library
from grimsheet.printing.document import Pdf
from grimsheet.text.words import counted
from grimsheet_ui.features.printing import printer
from grimsheet_ui.features.printing.choices import PageChoices
from grimsheet_ui.features.printing.preview import Preview
from grimsheet_ui.state.editor import Editor
from grimsheet_ui.state.job import Job
from grimsheet_ui.widgets import ask
from grimsheet_ui.widgets.controls import button
from grimsheet_ui.widgets.dialog import Dialog
from grimsheet_ui.widgets.layout import GRID, column, order_tabs, row
from grimsheet_ui.widgets.text import brief, label, say

PREVIEWED = 24  # how many characters the preview shows; more would make every choice slow
SIZE = (1040, 900)

ChoicesT = TypeVar("ChoicesT", bound=PageChoices)


class PrintoutDialog(Dialog, Generic[ChoicesT]):
    help_page = "printing.md"

    def __init__(self, editor: Editor, title: str, heading: str, choices: ChoicesT, parent: QWidget) -> None:
        super().__init__(title, parent)
        self._editor, self.choices = editor, choices
        self._job: Job | None = None
        self.choices.setFixedWidth(30 * GRID)
        self.preview = Preview()
        self.zoom = QCheckBox("Zoom in")
        self.status = label(role="muted")
        self.warning = label(role="bad", wrap=True)
        self.remark = label(role="muted", wrap=True)
        self.message.setProperty("role", "bad")
        self.progress = QProgressBar(textVisible=False)
        self.progress.setAccessibleName("Progress")
        self.progress.setFixedSize(24 * GRID, GRID)
        self.print = button("Print…", self._print, "print")
        self.export = button("Export PDF…", self._export, role="primary")
        self.export.setDefault(True)
        self.heading.setText(brief(heading, 26))
        self.heading.setFixedWidth(30 * GRID)
        buttons = row(self.zoom, self.status, None, self.progress, self.cancel, self.print, self.export, gap=12)
        pages = column((self.preview, 1), self.remark, self.warning, self.message, buttons, gap=12)
        # Not `arrange`: the preview and the choices both need the whole height.
        self.setLayout(row(column(self.heading, (self.choices, 1)), (pages, 1), gap=2 * GRID, margin=2 * GRID))
        order_tabs(self)
        self.fit(*SIZE)
        self._set_working(False)
        say(self.warning, "")
        say(self.remark, "")
        say(self.message, "")

        if app := QCoreApplication.instance():
            app.aboutToQuit.connect(self.stop)
        self.zoom.toggled.connect(self.preview.zoom)
        self.choices.changed.connect(self._refresh)
        self.preview.shown.connect(self._describe)
        self.preview.progressed.connect(self._follow_preview)
        self._refresh()
        self.export.setFocus()

    def _pdf_task(self, for_file: bool, is_preview: bool = False) -> Callable[[Progress], Pdf]:
        """Returns a function that makes the PDF. It reads the widgets now, so that the thread need not."""
        raise NotImplementedError

    def _shortfall(self) -> str:
        """Says how much of the printout the preview shows, unless it shows all."""
        raise NotImplementedError

    def _file_name(self) -> str:
        raise NotImplementedError

    def _progress_text(self, done: int, total: int) -> str:
        return f"{done} of {total}"

    def reject(self) -> None:
        """Cancels the work under way if there is any, and otherwise closes the dialog."""
        if self._job:
            self._job.requestInterruption()
        else:
            super().reject()

    def done(self, result: int) -> None:
        self.stop()
        super().done(result)

    def stop(self) -> None:
        """Stops the threads, which must not outlive the dialog that owns them."""
        self.preview.stop()
        if self._job:
            self._job.stop()

    def _refresh(self) -> None:
        self.preview.make(self._pdf_task(for_file=False, is_preview=True))

    def _follow_preview(self, done: int, total: int) -> None:
        if not self._job:
            self.status.setText(f"Setting the pages: {self._progress_text(done, total)}")

    def _describe(self, pdf: Pdf | None) -> None:
        say(self.warning, "\n".join(pdf.warnings) if pdf else "")
        say(self.remark, pdf.remark if pdf else "")
        if not self._job:
            shortfall = self._shortfall()
            self.status.setText(shortfall or (counted(pdf.pages, "page") if pdf else ""))
            for command in (self.print, self.export):
                command.setEnabled(pdf is not None or bool(shortfall))

    def _export(self) -> None:
        if path := ask.save_path(self, "Export PDF", self._file_name(), "PDF (*.pdf)"):
            make = self._pdf_task(for_file=True)

            def write(progress: Progress) -> Printed:
                not_the_library(path)
                return write_one(make(progress), path)

            self._run(write)

    def _print(self) -> None:
        if device := printer.choose_printer(self, self.choices.options.paper):
            make = self._pdf_task(for_file=False)
            self._run(lambda progress: printer.print_pdf(make(progress).data, device, progress))

    def _run(self, work: Callable[[Progress], Printed | int]) -> None:
        self._job = Job(work, self)
        self._job.progressed.connect(self._advance)
        self._job.finished.connect(self._finish)
        say(self.message, "")
        self._set_working(True)
        self._job.start()

    def _set_working(self, working: bool) -> None:
        for widget in (self.choices, self.print, self.export):
            widget.setEnabled(not working)
        self.cancel.setText("Cancel" if working else "Close")
        self.progress.setRange(0, 0)
        self.progress.setVisible(working)
        if working:
            self.cancel.setFocus()

    def _advance(self, done: int, total: int) -> None:
        self.progress.setRange(0, total if total > 1 else 0)
        self.progress.setValue(done)
        self.status.setText(self._progress_text(done, total))

    def _finish(self) -> None:
        job, self._job = self._job, None
        assert job
        job.deleteLater()
        self._set_working(False)
        if isinstance(job.result, Printed):
            self._editor.status_message.emit(job.result.report)
            for warning in job.result.warnings:
                self._editor.refused.emit(warning)
            self.accept()
        elif isinstance(job.result, int):
            self._editor.status_message.emit(f"Sent {counted(job.result, 'page')} to the printer.")
            self.accept()
        else:
            self.status.setText("" if job.error else "Cancelled")
            say(self.message, job.error)
            self.export.setFocus()
