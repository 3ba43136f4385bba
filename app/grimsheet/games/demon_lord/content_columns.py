"""The content that can come from a spreadsheet."""

import re
from collections.abc import Sequence

from grimsheet.core.entry import Entry
from grimsheet.games.demon_lord.entries import Gear, Path, PathLevel, Profession, Spell, Talent, Tier
from grimsheet.spreadsheets.content_columns import Cells, ContentColumn, ContentColumns, fields_of, one_of

_PAGE = ContentColumn(
    "page", "Page", lambda cell: re.sub(r"^(?:p\.? ?)?([0-9]+)(?:[.,]0+)?$", r"\1", cell), ("Pg", "Page number")
)


def _talents(cell: str) -> list[str]:
    """Splits a cell of talents into its lines or, if there is only one, at semicolons before a name and a colon."""
    if "\n" in cell:
        between = "\n"
    elif ":" in cell:
        between = r";(?=[^;:]{1,60}:)"
    else:
        between = ";"
    return [talent.strip() for talent in re.split(between, cell) if talent.strip()]


class _PathColumns(ContentColumns):
    """A row for each level of a path; or, for a bare index, one row that gives its tier."""

    several_rows = True

    def gathered(self, rows: Sequence[Cells], old: Entry | None) -> Cells:
        inner = PathLevel.model_fields.keys()
        # The first row that gives one of the path's own fields decides it.
        own = {key: next(filter(None, (row[key] for row in rows)), None) for key in rows[0] if key not in inner}
        tier = own.pop("tier", None)
        held = {one.level: vars(one) for one in old.levels} if isinstance(old, Path) else {}
        first = tier.levels[0] if tier else next(iter(held), None)
        if first is None and not any(row.get("level") for row in rows):
            raise ValueError("a path needs a Level in each row, or a Tier: novice, expert or master.")
        levels = []
        for row in rows:
            level = row.get("level") or first
            if tier and level not in tier.levels:
                raise ValueError(f"{tier} paths give no benefits at level {level}.")
            levels.append(held.pop(level or 0, {}) | {key: row[key] for key in row if key in inner} | {"level": level})
        kept = [one for level, one in held.items() if Tier.at(level) is Tier.at(levels[0]["level"] or 0)]
        return super().gathered([own | {"levels": levels + kept}], old)


CONTENT_COLUMNS = (
    ContentColumns(Spell, [_PAGE], {"tradition": ("School",), "rank": ("Level",)}, expected=("rank",)),
    ContentColumns(Gear, also={"strength": ("Requirement",)}),
    _PathColumns(
        Path,
        [
            ContentColumn("tier", "Tier", one_of(Tier), ("Type",)),
            *fields_of(PathLevel),
            ContentColumn("talents", "Talents", _talents, ("Talent",)),
            _PAGE,
        ],
        {"level": ("Lvl",), "spell_picks": ("Spells",)},
    ),
    ContentColumns(Talent),
    ContentColumns(Profession),
)
