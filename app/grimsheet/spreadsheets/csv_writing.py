"""Writes rows as CSV."""

import csv
import io
from collections.abc import Iterable, Sequence

from grimsheet.spreadsheets.cells import guarded


def format_text(rows: Iterable[Sequence[str | int]], delimiter: str = ",") -> bytes:
    """Returns the rows as CSV, with the mark by which Excel knows UTF-8. No text becomes a formula."""
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC).writerows(map(guarded, row) for row in rows)
    return out.getvalue().encode("utf-8-sig")
