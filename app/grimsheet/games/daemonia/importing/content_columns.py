"""The content that can come from a spreadsheet."""

import re

from grimsheet.games.daemonia.entries import Gear, Metamorphosis, Part, Skill, Spell
from grimsheet.spreadsheets.content_columns import Cells, ContentColumn, ContentColumns
from grimsheet.text.lists import split


def _parts(cell: str) -> list[Cells]:
    """Reads a spell's parts, such as "Burn 2, Range". Without a number, the strength is 1."""
    found = (
        re.fullmatch(r"(.*?) ?[x×]?([0-9]{1,3})?", text[:100], re.DOTALL) for text in split(cell.replace("+", ","))
    )
    return [Part.from_word(match[1]) | {"strength": match[2]} for match in found if match]


CONTENT_COLUMNS = (
    ContentColumns(
        Skill,
        [ContentColumn("needs", "Needs", split, ("Prerequisites", "Prerequisite", "Requires"))],
        {"tree": ("Metamorphosis",), "branch": ("Attribute",), "most_ranks": ("Ranks", "Max ranks")},
    ),
    ContentColumns(Spell, [ContentColumn("parts", "Parts", _parts, ("Elements", "Uses"))]),
    ContentColumns(Metamorphosis),
    ContentColumns(Gear),
)
