"""Writes rows as an Excel workbook."""

import io
import re
from collections.abc import Iterable, Sequence
from typing import Any

from openpyxl import Workbook
from openpyxl.cell.cell import Cell, WriteOnlyCell
from openpyxl.styles import Font

from grimsheet.spreadsheets.cells import CELL_LIMIT, column_letter, guarded
from grimsheet.text.errors import GrimsheetError

WIDEST = 48

# Excel writes what XML cannot hold as _x000D_, and the underscore of such text as _x005F_.
# On Windows, openpyxl would turn a bare \r\n into two line breaks.
_TO_ESCAPE = re.compile(r"_(?=x[0-9a-fA-F]{4}_)|[\r\ufffe\uffff]")
_UNWRITABLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff]")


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
        sheet.column_dimensions[column_letter(column)].width = min(max(len(str(cell)) for cell in values) + 2, WIDEST)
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
    cell = WriteOnlyCell(sheet, _TO_ESCAPE.sub(lambda found: f"_x{ord(found[0]):04X}_", _UNWRITABLE.sub(" ", value)))
    cell.data_type = "s"
    # Excel keeps it text even when the cell is edited.
    cell.quotePrefix = value.startswith(("=", "+", "-", "@"))
    if bold:
        cell.font = Font(bold=True)
    return cell
