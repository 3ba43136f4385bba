"""The content that can come from a list."""

import re
import unicodedata
from collections.abc import Callable, Sequence

from grimsheet.core.model.entry import Entry
from grimsheet.games.demon_lord.entries import Ancestry, Profession, Starting, Talent, number_or_dice
from grimsheet.games.demon_lord.importing.book.ancestries import form_from
from grimsheet.games.demon_lord.importing.book.spells import opening_values
from grimsheet.games.demon_lord.importing.gear_columns import GEAR_COLUMNS
from grimsheet.games.demon_lord.importing.path_columns import PATH_COLUMNS, TALENTS, talents_in, with_talents
from grimsheet.games.demon_lord.spells import Spell, SpellType
from grimsheet.games.demon_lord.traditions import TraditionEntry
from grimsheet.spreadsheets.cells import split, whole
from grimsheet.spreadsheets.content_columns import Cells, ContentColumn, ContentColumns, Several, one_of
from grimsheet.text.words import fold, quoted

_FRACTIONS = {"1/2": "½", "0.5": "½", "0,5": "½", "1/4": "¼", "0.25": "¼", "0,25": "¼", "1/8": "⅛"}
MOST_BONUS = 6  # a bare number above this is rather a whole score


def _size(cell: str) -> Several:
    sizes = unicodedata.normalize("NFKC", cell[:40]).replace("⁄", "/").lower().split(" or ")
    if len(sizes) > 2 or not all(size in _FRACTIONS or re.fullmatch(r"[0-9]{1,2}(?:[.,]0+)?", size) for size in sizes):
        hint = "If the spreadsheet made a date of it, format the column as text."
        raise ValueError(f"a Size such as 1, 1/2 or “1/2 or 1” is needed, not {quoted(cell)}. {hint}")
    written = [_FRACTIONS.get(size) or str(whole(size)) for size in sizes]
    return Several(dict(zip(("size", "other_size"), written, strict=False)))


def _over(attribute: str) -> Callable[[str], int]:
    """Reads what an ancestry adds to an attribute: "+1", or "equals your Intellect score + 1"."""

    def read(cell: str) -> int:
        if found := re.fullmatch(rf"(?i)(?:equals )?(?:your )?{attribute}(?: score)? ?(?:([-+−–]) ?(\d+))?", cell[:80]):
            return whole(found[1].replace("–", "-") + found[2]) if found[1] else 0
        if whole(cell) > MOST_BONUS and not cell.startswith("+"):
            raise ValueError(f"this is what is added to {attribute}, not the whole score. Write it as +1, or 0.")
        return whole(cell)

    return read


def _defense(cell: str) -> int:
    return 0 if re.fullmatch(r"(?:equals )?(?:your )?agility(?: score)?", fold(cell[:80])) else whole(cell)


def _starting(cell: str) -> int | str:
    return number_or_dice(cell) if re.search(r"(?i)d[0-9]", cell) else whole(cell)


def _forms(cell: str) -> list[Cells]:
    return [
        form_from(form["name"], form["text"]) for form in talents_in(cell if ":" in cell else cell.replace(",", ";"))
    ]


def _traditions(cell: str) -> list[str]:
    return [name for part in split(cell) for name in re.split(r"(?:^| )or ", part) if name]


def _type(cell: str) -> object:
    short = {"a": SpellType.ATTACK, "atk": SpellType.ATTACK, "u": SpellType.UTILITY, "util": SpellType.UTILITY}
    return short.get(fold(cell)) or one_of(SpellType)(cell)


class _SpellColumns(ContentColumns):
    def gathered(self, rows: Sequence[Cells], old: Entry | None) -> Cells:
        """Returns the entry's fields, including "Target: …" and the like where they open the description."""
        text = rows[0].get("text") or ""
        if re.match(r"\w+: ", text):
            values, effect, guessed = opening_values(text)
            if effect and not guessed and not values.keys() & rows[0].keys():
                values = {key: value.removesuffix(".") for key, value in values.items()}
                return super().gathered(rows, old) | values | {"text": effect}
        return super().gathered(rows, old)


class _AncestryColumns(ContentColumns):
    def gathered(self, rows: Sequence[Cells], old: Entry | None) -> Cells:
        lists = {key: with_talents(getattr(old, key, ()), rows[0].get(key) or ()) for key in ("talents", "forms")}
        return super().gathered(rows, old) | lists


CONTENT_COLUMNS = (
    _SpellColumns(
        Spell,
        [ContentColumn("type", "Type", _type, ("Utility or attack", "Attack/utility", "Kind"))],
        {"tradition": ("School",), "rank": ("Level", "Lvl")},
        expected=("rank", "type"),
    ),
    GEAR_COLUMNS,
    PATH_COLUMNS,
    _AncestryColumns(
        Ancestry,
        [
            ContentColumn("size", "Size", _size),
            ContentColumn("perception", "Perception", _over("Intellect")),
            ContentColumn("health", "Health", _over("Strength")),
            ContentColumn("defense", "Defense", _defense, ("Defence",)),
            *(ContentColumn(key.value, key.label, _starting) for key in Starting),
            ContentColumn("traditions", "Tradition", _traditions, ("Traditions", "Starting tradition")),
            ContentColumn("forms", "Forms", _forms, ("Form", "Castes", "Caste", "Castes or forms")),
            TALENTS,
        ],
        {
            "name": ("Race",),
            "strength": ("Str",),
            "agility": ("Agi",),
            "intellect": ("Int",),
            "will": ("Wil",),
            "unarmed_damage": ("Unarmed", "Unarmed strike"),
            "half_path_health": ("Half Health",),
        },
        expected=("strength", "agility", "intellect", "will"),
        no_sign=("traditions",),
    ),
    ContentColumns(TraditionEntry, also={"dark": ("Dark magic",)}, expected=("attribute",)),
    ContentColumns(Talent),
    ContentColumns(Profession),
)
