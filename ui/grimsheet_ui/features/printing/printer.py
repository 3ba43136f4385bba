"""Sends a PDF to a printer."""

from PySide6.QtCore import QBuffer, QByteArray, QObject, QRectF, QSizeF, Qt
from PySide6.QtGui import QPageLayout, QPageSize, QPainter, QTransform
from PySide6.QtPdf import QPdfDocument
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QWidget

from grimsheet.files.printouts import Progress
from grimsheet.printing.options import Paper
from grimsheet.text.errors import GrimsheetError

DPI = 300


def opened(pdf: bytes, parent: QObject | None = None) -> QPdfDocument:
    document = QPdfDocument(parent) if parent else QPdfDocument()
    buffer = QBuffer(document)
    buffer.setData(QByteArray(pdf))
    buffer.open(QBuffer.OpenModeFlag.ReadOnly)
    document.load(buffer)
    return document


def choose_printer(parent: QWidget, paper: Paper) -> QPrinter | None:
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setDocName("Grimsheet")
    printer.setPageSize(QPageSize(QPageSize.PageSizeId.A4 if paper is Paper.A4 else QPageSize.PageSizeId.Letter))
    dialog = QPrintDialog(printer, parent)
    accepted = dialog.exec()
    dialog.deleteLater()
    return printer if accepted else None


def print_pdf(pdf: bytes, printer: QPrinter, progress: Progress) -> int:
    """Prints the PDF, and returns how many pages were sent. Raises GrimsheetError if none can be."""
    document = opened(pdf)
    ranges = printer.pageRanges()
    pages = [page for page in range(document.pageCount()) if ranges.isEmpty() or ranges.contains(page + 1)]
    if not pages:
        raise GrimsheetError(f"No such pages: the last is page {document.pageCount()}.")
    size = document.pagePointSize(0)
    wide = size.width() > size.height()
    printer.setPageOrientation(QPageLayout.Orientation.Landscape if wide else QPageLayout.Orientation.Portrait)
    printer.setFullPage(True)  # the pages have margins of their own
    painter = QPainter()
    if not painter.begin(printer):
        raise GrimsheetError("The printer did not take the job. Check that it is switched on, or export a PDF.")
    try:
        fitted = size.scaled(QSizeF(painter.viewport().size()), Qt.AspectRatioMode.KeepAspectRatio)
        for done, page in enumerate(pages):
            progress(done, len(pages))
            if done:
                printer.newPage()
            image = document.render(page, (document.pagePointSize(page) * (DPI / 72)).toSize())
            if (image.width() > image.height()) != wide:  # in large print, only the pages of cards lie sideways
                image = image.transformed(QTransform().rotate(-90))
            painter.drawImage(QRectF(0, 0, fitted.width(), fitted.height()), image)
    except BaseException:
        printer.abort()
        raise
    finally:
        painter.end()
    return len(pages)
