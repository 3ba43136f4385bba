"""Takes the tables for a character's story out of a book's text: "Otterkin Age", above "3d6 Age" and its rows."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from grimsheet.content.book_text import Found, TextLine
from grimsheet.content.text_lines import body, ends_sentence, one_line, titled
from grimsheet.core.model.roll_table import RollTable
from grimsheet.games.demon_lord.importing.book.blocks import Block
from grimsheet.games.demon_lord.importing.book.names import is_heading

_DIE = re.compile(r"(?P<count>[1-4]?)[dD](?P<sides>[0-9]{1,3}) [A-Z][\w ]{0,40}")
_ROW = re.compile(r"(?P<low>[0-9]{1,3})(?: ?[-–—] ?(?P<high>[0-9]{1,3}))?\.? (?P<text>[^\sa-z].*)")
# Any other table may belong to the rules of the entry above it, and stays in that text.
_OF_A_STORY = re.compile(
    r".* (?:Age|Appearance|Background|Build|Origin|Personality|Purpose|Quirk|Religion|Story Development|Training)s?",
    re.IGNORECASE,
)
_LONGEST_ROW = 12  # lines


def take_story_tables(block: Block) -> list[Found]:
    """Removes from the block each such table that has a row for every result of its dice, and returns them."""
    lines, tables, others, at = block.lines, [], [], 0
    while at < len(lines):
        die = _DIE.fullmatch(lines[at + 1].text) if at + 1 < len(lines) else None
        is_titled = die and is_heading(lines[at]) and _OF_A_STORY.fullmatch(lines[at].text)
        rows, end = _rows(lines, at + 2, int(die["count"] or 1), int(die["sides"])) if die and is_titled else ([], 0)
        if die and is_titled and not rows and not die["count"]:
            rows, end = _unnumbered_rows(lines, at + 2, int(die["sides"]))
        if die and rows:
            fields = {"name": titled(lines[at].text), "dice": f"{die['count'] or 1}d{die['sides']}", "story": True}
            tables.append(Found(RollTable, lines[at].number, fields | {"rows": rows}, shows_game=False))
        else:
            others.append(lines[at])
        at = end if rows else at + 1
    block.lines = others
    return tables


def _rows(lines: Sequence[TextLine], at: int, count: int, sides: int) -> tuple[list[dict[str, Any]], int]:
    """Returns the rows and where they end, or none unless their numbers run from the least result to the most."""
    rows: list[dict[str, Any]] = []
    low, most = count, count * sides
    while low <= most:
        row = _row_for(lines[at], low) if at < len(lines) else None
        high = int(row["high"] or low) if row else 0
        if row is None or not low <= high <= most:
            return [], 0
        later = range(at + 1, min(at + _LONGEST_ROW, len(lines)))
        if high < most:
            end = next((line for line in later if _row_for(lines[line], high + 1)), 0)
            if not end:
                return [], 0
        elif rows and not ends_sentence(rows[-1]["text"]):
            end = at + 1
        else:
            end = next((line for line in later if _follows_table(lines[line - 1], lines[line])), later.stop)
        rows.append({"low": low, "high": high, "text": one_line(body(lines[at:end]))[row.start("text") :]})
        low, at = high + 1, end
    return rows, at


def _unnumbered_rows(lines: Sequence[TextLine], at: int, sides: int) -> tuple[list[dict[str, Any]], int]:
    """Returns rows that have lost their numbers, if just as many lines end a sentence as the die has sides."""
    later = range(at, min(at + sides * _LONGEST_ROW, len(lines)))
    end = next((line for line in later if is_heading(lines[line])), later.stop)
    cuts = [at, *(line + 1 for line in range(at, end) if ends_sentence(lines[line].text))]
    if len(cuts) != sides + 1 or cuts[-1] != end or not all(lines[cut].text[0].isupper() for cut in cuts[:-1]):
        return [], 0
    texts = (one_line(body(lines[start:stop])) for start, stop in pairwise(cuts))
    return [{"low": number, "high": number, "text": text} for number, text in enumerate(texts, 1)], end


def _row_for(line: TextLine, low: int) -> re.Match[str] | None:
    row = _ROW.fullmatch(line.text)
    return row if row and int(row["low"]) == low else None


def _follows_table(before: TextLine, line: TextLine) -> bool:
    return ends_sentence(before.text) and (line.opens_paragraph or not line.text.startswith("You"))
