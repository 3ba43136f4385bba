"""Excel's .xlsx, read and written as plain rows. The only user of openpyxl."""

import io
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, time
from typing import Any

from openpyxl import Workbook, load_workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, Cell, WriteOnlyCell
from openpyxl.styles import Font

from grimsheet.spreadsheets.cells import column_letter, guarded
from grimsheet.spreadsheets.limits import COLUMN_LIMIT, ROW_LIMIT, SIZE_LIMIT_MB
from grimsheet.text.errors import GrimsheetError

CELL_LIMIT = 32_767  # characters; Excel's own
SHEET_LIMIT = 100
WIDEST = 48


@contextmanager
def _refusing_damage() -> Iterator[None]:
    """Turns any error into one message: zipfile, the XML parser and openpyxl raise every kind for a damaged file."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except GrimsheetError:
        raise
    except Exception:
        raise GrimsheetError("this is not an .xlsx workbook, or it is damaged. Save it as .xlsx or CSV.") from None


def sheets(data: bytes) -> Iterator[tuple[str, Iterator[Sequence[str]]]]:
    """The lines of each sheet that is not hidden, with its name if there are several. A formula gives its value."""
    with _refusing_damage():
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > SIZE_LIMIT_MB * 10**6:
                raise GrimsheetError(f"unpacked, the workbook is larger than the limit of {SIZE_LIMIT_MB} MB.")
        book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
        shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    if len(shown) > SHEET_LIMIT:
        raise GrimsheetError(f"the workbook has more sheets than the limit of {SHEET_LIMIT}.")
    for sheet in shown:
        yield sheet.title if len(shown) > 1 else "", _lines(sheet)


def _lines(sheet: Any) -> Iterator[Sequence[str]]:
    sheet.reset_dimensions()  # some programs state them wrongly
    rows = sheet.iter_rows(values_only=True)
    while True:
        with _refusing_damage():
            # In batches, since catching warnings costs more than reading a row.
            batch = [row for _, row in zip(range(ROW_LIMIT // 100), rows, strict=False)]
        if not batch:
            return
        for row in batch:
            cells = [_text(value) for value in row[:COLUMN_LIMIT]]
            if any(value is not None for value in row[COLUMN_LIMIT:]):
                cells.append("…")  # one past the limit, so that the reader refuses the row
            yield cells


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    return "" if value is None else str(value)


def format_workbook(title: str, rows: Iterable[Sequence[str | int]]) -> bytes:
    """Returns the rows as an .xlsx workbook, with the first as its headings. No text becomes a formula."""
    lines = list(rows)
    for number, line in enumerate(lines, 1):
        for heading, value in zip(lines[0], line, strict=True):
            if isinstance(value, str) and len(value) > CELL_LIMIT:
                raise GrimsheetError(f"row {number}, {heading}: this is too long for Excel. Export to CSV instead.")
    book = Workbook(write_only=True)
    sheet = book.create_sheet(title)
    sheet.freeze_panes = "A2"
    for column, values in enumerate(zip(*lines, strict=True)):
        sheet.column_dimensions[column_letter(column)].width = min(max(len(str(one)) for one in values) + 2, WIDEST)
    for number, line in enumerate(lines):
        sheet.append([_cell(sheet, value, bold=not number) if value != "" else None for value in line])
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def _cell(sheet: Any, value: str | int, bold: bool) -> Cell | int:
    if isinstance(value, int):
        return value
    # Reading takes such an apostrophe for a guard that came from a CSV file.
    value = str(guarded(value)) if value.startswith("'") else value
    cell = WriteOnlyCell(sheet, ILLEGAL_CHARACTERS_RE.sub(" ", value))
    cell.data_type = "s"
    # Excel keeps it text even when the cell is edited.
    cell.quotePrefix = value.startswith(("=", "+", "-", "@"))
    if bold:
        cell.font = Font(bold=True)
    return cell
