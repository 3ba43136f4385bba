"""The content that can come from a spreadsheet."""

import re

from grimsheet.content.shapes import Cells, Field, Shape
from grimsheet.core.columns import split
from grimsheet.games.daemonia.entries import Gear, Part, Skill, Spell


def _parts(cell: str) -> list[Cells]:
    """ "Burn 2, Range", where no number is a strength of 1."""
    found = (
        re.fullmatch(r"(.*?) ?[x×]?([0-9]{1,3})?", text[:100], re.DOTALL) for text in split(cell.replace("+", ","))
    )
    return [Part.from_word(one[1]) | {"strength": one[2]} for one in found if one]


SHAPES = (
    Shape(
        Skill,
        [Field("needs", "Needs", split, ("Prerequisites", "Prerequisite", "Requires"))],
        {"tree": ("Metamorphosis",), "branch": ("Attribute",), "most_ranks": ("Ranks", "Max ranks")},
    ),
    Shape(Spell, [Field("parts", "Parts", _parts, ("Elements", "Uses"))]),
    Shape(Gear),
)
