"""The content that can come from a list."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import partial

from grimsheet.content.prose.figures import LONGEST_PHRASE, MOST_UNREAD
from grimsheet.core.model.entry import Entry
from grimsheet.games.demon_lord.entries import ANCESTRY_LEVEL, Ancestry, Profession, Starting, Talent, number_or_dice
from grimsheet.games.demon_lord.importing.book.ancestries import ancestry_languages, form_from
from grimsheet.games.demon_lord.importing.book.spells import opening_values
from grimsheet.games.demon_lord.importing.gear_columns import GEAR_COLUMNS
from grimsheet.games.demon_lord.importing.path_columns import (
    PATH_COLUMNS,
    TALENTS,
    characteristics,
    languages_in,
    talents_in,
    with_talents,
)
from grimsheet.games.demon_lord.spells import Spell, SpellType
from grimsheet.games.demon_lord.traditions import TraditionEntry
from grimsheet.spreadsheets.cells import whole
from grimsheet.spreadsheets.content_columns import (
    Cells,
    ContentColumn,
    ContentColumns,
    RowError,
    Several,
    one_of,
    shared_by,
)
from grimsheet.statblock.grammar.entries import named_text
from grimsheet.text.lists import split
from grimsheet.text.words import fold, quoted

_FRACTIONS = {"1/2": "½", "0.5": "½", "0,5": "½", "1/4": "¼", "0.25": "¼", "0,25": "¼", "1/8": "⅛"}
_LATER_PARTS = ("Attack Roll 20+", "Triggered", "Sacrifice", "Permanence", "Aftereffect")  # of a spell's text
_OF_A_LEVEL = ("name", "level", "gains", "talents")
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


def _spoken(cell: str) -> Several:
    return Several(ancestry_languages(cell), cell, is_read=True)


def _type(cell: str) -> object:
    short = {"a": SpellType.ATTACK, "atk": SpellType.ATTACK, "u": SpellType.UTILITY, "util": SpellType.UTILITY}
    return short.get(fold(cell)) or one_of(SpellType)(cell)


class _SpellColumns(ContentColumns):
    def gathered(self, rows: Sequence[Cells], old: Entry | None) -> Cells:
        """Returns the entry's fields, including "Target: …" and the like where they open the description."""
        row = dict(rows[0])
        later = [f"{label}: {words}" for label in _LATER_PARTS if (words := row.pop(label, ""))]
        text = "\n".join(filter(None, (row.get("text") or (old.text if old and later else ""), *later)))
        rows = [row | {"text": text} if later else row]
        if re.match(r"\w+: ", text):
            values, effect, guessed = opening_values(text)
            if effect and not guessed and not values.keys() & rows[0].keys():
                values = {key: value.removesuffix(".") for key, value in values.items()}
                return super().gathered(rows, old) | values | {"text": effect}
        return super().gathered(rows, old)


class _AncestryColumns(ContentColumns):
    """A list may give an ancestry a row for each level at which it gains something."""

    several_rows = True

    def gathered(self, rows: Sequence[Cells], old: Entry | None) -> Cells:
        if len(plain := [at for at, row in enumerate(rows) if "level" not in row]) > 1:
            raise RowError(plain[1], "name", "an earlier row has this ancestry. Rename one, or give each its Source.")
        first = [row for row in rows if (row.get("level") or 0) <= 1]
        own = shared_by(first or [{"name": rows[0]["name"]}])
        for key in ("talents", "forms"):
            own[key] = with_talents(getattr(old, key, ()), [part for row in first for part in row.get(key) or ()])
        lines = []
        for row in rows:
            gains = dict(row.get("gains") or {})
            if row.get("level") == ANCESTRY_LEVEL:
                own |= {f"level_4_{key}": gains.pop(key) for key in ("health", "defense") if key in gains}
            said = [f"{key.capitalize()} {amount:+}" for key, amount in gains.items()]
            if row not in first:  # the player may choose such a talent, so it is not the ancestry's own
                said += [named_text(talent["name"], talent["text"]) for talent in row.get("talents") or ()]
                said += [f"{key}: {value}" for key, value in row.items() if key not in _OF_A_LEVEL and value]
            lines += [f"Level {row.get('level') or 1}, {line}" for line in said]
        if lines:
            own["text"] = "\n".join(filter(None, (own.get("text"), *lines)))
            own["unread"] = [line[:LONGEST_PHRASE].strip(" .") for line in lines[:MOST_UNREAD]]
        return super().gathered([{key: value for key, value in own.items() if key not in ("level", "gains")}], old)


def _gains(cell: str) -> Several:
    read = characteristics(cell)
    return Several({"gains": read.fields}, read.rest)


CONTENT_COLUMNS = (
    _SpellColumns(
        Spell,
        [
            ContentColumn("type", "Type", _type, ("Utility or attack", "Attack/utility", "Kind")),
            *(ContentColumn(label, label, str) for label in _LATER_PARTS),
        ],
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
            ContentColumn("languages", "Languages", partial(languages_in, _spoken), ("Languages and professions",)),
            ContentColumn("level", "Level", whole),
            ContentColumn("characteristics", "Characteristics", _gains),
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
        no_sign=("traditions", "level", "characteristics"),
        called=("race",),
    ),
    ContentColumns(TraditionEntry, also={"dark": ("Dark magic",)}, expected=("attribute",)),
    ContentColumns(Talent),
    ContentColumns(Profession),
)
