"""How one kind of content is laid out in a spreadsheet: its columns, and how their cells are read."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import field, replace
from functools import cached_property
from types import UnionType
from typing import Annotated, Any, Union, get_args, get_origin

from grimsheet.core.model.entry import Entry
from grimsheet.core.records.record import Record, Word
from grimsheet.core.stats.effect import When
from grimsheet.frozen import frozen
from grimsheet.spreadsheets.cells import heading_key, whole
from grimsheet.spreadsheets.headings import HeadingsByWords
from grimsheet.text.lists import split
from grimsheet.text.words import fold, match, quoted, suggestion

Cells = dict[str, Any]  # a row's values by field. An empty cell gives none, and a dash gives None, which resets

_YES, _NO = ("yes", "y", "true", "x", "1", "✓", "✔"), ("no", "n", "false", "0")
_OPS = {
    "+": "add",
    "-": "add",
    "=": "set",
    "×": "multiply",
    "*": "multiply",
    "starts from": "start",
    "at most": "at_most",
    "at least": "at_least",
}
_AMOUNT = r"(?P<op>[-+=×*]|at most|at least|starts from) ?(?P<amount>-?[0-9]{1,6})"
_PER = r"(?: (?:per|×) (?:(?P<every>[0-9]{1,3}) )?(?P<per>[^()÷]+?))?(?: ?÷ ?(?P<divide>[0-9]{1,3}))?"
_WHEN = rf"(?: (?P<when>{'|'.join(when.phrase for when in When)}))?"
_TAIL = rf"{_PER}{_WHEN}(?: ?\((?P<switch>.+)\))?"
_EFFECTS = (
    re.compile(rf"(?P<stat>[^()]+?):? ?{_AMOUNT}{_TAIL}", re.IGNORECASE),
    re.compile(rf"{_AMOUNT} (?:to )?(?P<stat>[^()]+?){_TAIL}", re.IGNORECASE),
)
GM_NOTES = "gm_notes"
_HEADINGS = {"text": "Description", GM_NOTES: "GM notes"}
_ALSO = {
    GM_NOTES: (
        "GM",
        "GM only",
        "GM’s notes",
        "GM's notes",
        "Game master notes",
        "DM notes",
        "Secret",
        "GM secret",
        "Secret notes",
    ),
    "name": ("Title",),
    "text": ("Description", "Text", "Desc", "Details", "Effect", "Rules", "Summary", "Notes"),
    "effects": ("Bonuses", "Modifiers"),
    "quantity": ("Qty",),
    "price": ("Cost", "Value"),
    "category": ("Type",),
    "defense": ("Defence", "Armor", "Armour"),
    "source": ("Source", "Book", "Source book", "Sourcebook", "Book of origin", "Book origin"),
    "page": ("Pg", "Page number", "Page no", "Source page"),
    "damage": ("Dmg",),
}


@frozen
class ContentColumn:
    key: str
    heading: str
    read: Callable[[str], object]  # raises ValueError
    also: tuple[str, ...] = ()
    reads_dashes: bool = False  # which in other columns mean an empty cell


@frozen
class Several:
    """Holds the fields of a cell that gives more than one."""

    fields: Cells
    rest: str = ""  # what fits no field, and is kept in the entry's text
    is_read: bool = False  # `rest` is kept only for its words, since `fields` hold or list all its figures


class RowError(ValueError):
    """Reports a fault in one of an entry's rows, which are counted from 0."""

    def __init__(self, at: int, field: str, cause: str) -> None:
        super().__init__(cause)
        self.at, self.field = at, field


def shared_by(rows: Sequence[Cells]) -> Cells:
    """Returns the fields that an entry's rows give. The first row that gives a field decides it."""
    fields: Cells = {}
    for row in rows:
        fields |= {key: value for key, value in row.items() if fields.get(key) is None}
    return fields


def _page(cell: str) -> str:
    return re.sub(r"^(?:p\.? ?)?([0-9]+)(?:[.,]0+)?$", r"\1", cell)


def yes_or_no(cell: str) -> bool:
    if fold(cell) not in (*_YES, *_NO):
        raise ValueError(f"yes or no is needed, not {quoted(cell)}.")
    return fold(cell) in _YES


def one_of(words: type[Word]) -> Callable[[str], Word]:
    known = {word.value: word for word in words} | {word.label: word for word in words}

    def read(cell: str) -> Word:
        if not (name := match(cell, known)):
            raise ValueError(f"{quoted(cell)} is not a choice here. {suggestion(cell, [word.value for word in words])}")
        return known[name]

    return read


def effects(cell: str) -> list[Cells]:
    """Reads effects such as "Defense +1; Max HP +1 per 2 levels; Speed at most 2 (Enraged)"."""
    return [_effect(" ".join(text.replace("−", "-").replace("–", "-").split()).rstrip(".")) for text in split(cell)]


def _effect(text: str) -> Cells:
    found = next(filter(None, (pattern.fullmatch(text) for pattern in _EFFECTS if len(text) < 200)), None)
    if found is None:
        raise ValueError(f'{quoted(text)} is not an effect such as "Defense +1". Words belong under Description.')
    per = {"levels": "level", "rank": "ranks"}.get(fold(found["per"] or ""), found["per"])
    return {
        "stat": found["stat"],
        "op": _OPS[found["op"].lower()],
        "amount": int(found["amount"]) * (-1 if found["op"] == "-" else 1),
        "per": per,
        "divide": found["every"] or found["divide"],
        "switch": found["switch"],
        "when": next((when for when in When if when.phrase == (found["when"] or "").lower()), None),
    }


def situations(cell: str) -> object:
    """Reads a JSON list, as `catalog --json` writes it. Other words are kept in the entry's text."""
    if not re.match(r"\[\s*\{", cell):
        return Several({}, cell)
    try:
        return json.loads(cell)
    except (ValueError, RecursionError):
        raise ValueError('a list such as [{"words": "If it burns", "damage": "1d6"}] is needed.') from None


def _reader(key: str, annotation: Any) -> Callable[[str], object] | None:
    if key in ("effects", "starts"):
        return effects
    if key in ("immune", "ends", "makes", "also_inflicts"):
        return split
    if key == "situations":
        return situations
    if key == "page":
        return _page
    if key == "uses":  # a number, or a stat
        return str
    members = get_args(annotation) if get_origin(annotation) in (Union, UnionType) else (annotation,)
    kind = get_args(members[0])[0] if get_origin(members[0]) is Annotated else members[0]
    if isinstance(kind, type) and issubclass(kind, Word):
        return one_of(kind)
    plain: dict[object, Callable[[str], object]] = {bool: yes_or_no, int: whole, str: str}
    return plain.get(kind)


def fields_of(record_type: type[Record], without: Sequence[str] = ()) -> list[ContentColumn]:
    """Returns a column for each field that fits in a cell."""
    found = []
    for key, info in record_type.model_fields.items():
        read = _reader(key, info.annotation)
        if read and key not in (*without, *record_type.bases, *Entry.provenance):
            heading = _HEADINGS.get(key) or key.replace("_", " ").capitalize()
            found.append(ContentColumn(key, heading, read, (key, info.title or key, *_ALSO.get(key, ()))))
    return found


@frozen
class ContentColumns:
    """The columns of one kind of entry, which has a row each. A game lists these in its `content_columns` module."""

    entry_type: type[Entry]
    extra: Sequence[ContentColumn] = ()  # columns that its fields do not give by themselves, or give otherwise
    also: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # the game's other headings, by field
    expected: tuple[str, ...] = ()  # fields whose default may well be wrong, so that leaving one out is worth a remark
    called: tuple[str, ...] = ()  # other words for the kind, as in the name of a file or a heading
    no_sign: tuple[str, ...] = ()  # fields whose heading rather suggests another kind
    several_rows = False

    @cached_property
    def fields(self) -> dict[str, ContentColumn]:
        personal = [key for key in self.entry_type.personal if key != "quantity"]
        found = {column.key: column for column in (*fields_of(self.entry_type, personal), *self.extra)}
        if "price" in found:  # in a list of gear, Cost is the price, not what an action spends
            found["cost"] = replace(found["cost"], heading="Cost to use", also=())
        return found

    @cached_property
    def headings(self) -> dict[str, str]:
        """Returns the fields by folded heading. A field's own heading wins over another's second name."""
        kind = self.entry_type.kind
        named = {fold(name): "name" for name in (kind, f"{kind} name")}
        others = {
            fold(name): key for key, column in self.fields.items() for name in (*column.also, *self.also.get(key, ()))
        }
        own = {fold(column.heading): key for key, column in self.fields.items()}
        # In a price list, Cost is the price and not what using the item costs.
        return named | others | own | ({"cost": "price"} if "price" in self.fields else {})

    @cached_property
    def required(self) -> set[str]:
        return {key for key, info in self.entry_type.model_fields.items() if info.is_required()}

    @cached_property
    def _by_words(self) -> HeadingsByWords:
        known = dict.fromkeys(self.called[:1], "name") | self.headings
        return HeadingsByWords(known, (self.entry_type.kind, *self.called, "base", "bonus", "score", "modifiers"))

    def lacking(self, fields: set[str]) -> set[str]:
        """Returns the fields that a new entry needs and these columns do not give."""
        return self.required - fields

    def field_for(self, heading: str) -> str:
        """Returns the field that a heading names, as it stands or by its words, or "" if it names none."""
        return self.headings.get(heading_key(heading)) or self._by_words(heading)

    def names(self, name: str, fields: set[str]) -> list[str]:
        """Returns the names of the entries that one row stands for. `fields` are those that the row fills."""
        return [name]

    def lacks(self, row: Cells) -> str:
        """Returns a remark on what a new entry's row leaves out, beyond the `expected` fields."""
        return ""

    def part(self, row: Cells) -> str:
        """Returns the name of the row's part in an entry with several rows, such as "Level 3"."""
        return ""

    def gathered(self, rows: Sequence[Cells], old: Entry | None) -> Cells:
        """Returns the entry's fields. What the rows do not give stays as `old` has it."""
        return (dict(vars(old)) if old else {}) | rows[0]
