"""What one cell holds: numbers, lists, and text that must not become a formula."""

import re
import unicodedata
from collections.abc import Callable
from typing import Any

from grimsheet.core.records.record import NUMBER_LIMIT
from grimsheet.text.lists import split
from grimsheet.text.words import fold, quoted

_TIMES = (
    re.compile(r"(?P<name>.+?)(?: ?×| [xX*]) ?(?P<count>[0-9]{1,6})"),
    re.compile(r"(?P<name>.+?) ?\([x×]?(?P<count>[0-9]{1,6})\)"),
    re.compile(r"(?P<count>[0-9]{1,6})(?: ?[x×])? (?P<name>(?!(?i:ft|feet|foot|m)\b).+)"),
)
_NUMBER = re.compile(r"[-+]?[0-9]{1,7}(?:\.0{1,2}|(?:\.[0-9]+)?[eE]\+?[0-9]{1,2})?")
NOTHING = ("", "-", "–", "—", "n/a", "none")  # what people put in a cell that does not apply
CELL_LIMIT = 32_767  # characters; Excel's own
CUT_MARK = "[…the rest is too long for a cell]"
NO_VALUE = "#NO VALUE!"  # stands for a formula whose value the workbook does not store
_ERROR = re.compile(r"#(?:N/A|NAME\?|DIV/0!|(?:REF|VALUE|NUM|NULL|SPILL|CALC|ERROR|BEZUG|WERT)!)|Err:5[0-9]{2}")
_DATE = re.compile(
    r"[0-9]{1,4}[-./][0-9]{1,2}[-./][0-9]{1,4}(?:[ T][0-9:]+)?|[0-9]{1,2}\.[0-9]{1,2}\.|[3-5][0-9]{4}(?:\.0)?"
    r"|[0-9]{1,2}[-./ ]{1,2}(?:jan|feb|apr|aug)\w*\.?(?:[-./ ][0-9]{2,4})?|(?:jan|feb|apr|aug)\w*[-./ ]{1,2}[0-9]{1,4}"
    r"|[0-9]{1,2}[-.] ?[^\W\d]{3,4}\.?",
    re.IGNORECASE,
)


def size_text(cell: str) -> str:
    """Returns a Size. Refuses a date, or a date's serial number, since it may have been 1/2 or 2/1."""
    if _DATE.fullmatch(cell):
        raise ValueError(f"{quoted(cell)} is no Size. If it was 1/2, the spreadsheet made a date of it: write ½.")
    return cell


def why_no_value(cell: str) -> str:
    """Returns why a cell's formula gave nothing to read, or "" for any other cell."""
    if cell == NO_VALUE:
        return "is a formula with no stored value. Open the workbook in a spreadsheet program and save it again."
    return f"shows the error {cell}. Mend its formula, or type the value." if _ERROR.fullmatch(cell) else ""


def whole(cell: str) -> int:
    """Reads a whole number. Refuses "1.000", which is 1 in some countries and a thousand in others."""
    text = unicodedata.normalize("NFKC", cell[:40]).replace("−", "-").replace(",", ".")
    if not (_NUMBER.fullmatch(text) and float(text).is_integer() and abs(float(text)) <= NUMBER_LIMIT):
        raise ValueError(f"a whole number is needed, not {quoted(cell)}.")
    return int(float(text))


def counted_entry(text: str, field: str) -> dict[str, Any]:
    """Reads an entry in which "Arrows ×20", "Arrows (20)" or "20 Arrows" sets `field`."""
    found = next(filter(None, (pattern.fullmatch(text[:2000]) for pattern in _TIMES)), None)
    return {"name": found["name"], field: found["count"]} if found else {"name": text}


def counting(field: str) -> Callable[[str], list[dict[str, Any]]]:
    return lambda cell: [counted_entry(text, field) for text in split(cell)]


def shortened(text: str) -> str:
    """Returns the start of a text that is too long for a cell of Excel, which counts in units of UTF-16."""
    if len(text) <= CELL_LIMIT // 2 or len(text.encode("utf-16-le", "replace")) <= 2 * CELL_LIMIT:
        return text
    return f"{text[: CELL_LIMIT // 2 - len(CUT_MARK) - 1]} {CUT_MARK}"


FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def column_letter(column: int) -> str:
    """Returns a column's letter: A for 0, AA for 26."""
    rest, last = divmod(column, 26)
    return (column_letter(rest - 1) if rest else "") + chr(ord("A") + last)


def guarded(cell: str | int) -> str | int:
    risky = isinstance(cell, str) and (cell.lstrip("'").startswith(FORMULA_STARTS) or cell.lstrip().startswith("="))
    return f"'{cell}" if risky else cell


def heading_key(heading: str) -> str:
    """Folds a heading for matching. People end one with a colon or an asterisk, or begin the row with #."""
    return fold(heading[:200]).strip("#*: ")
