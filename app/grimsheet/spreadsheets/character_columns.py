"""How a field of a character is written in one cell of a spreadsheet, and read back."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Generic

from grimsheet.core.record import NUMBER_LIMIT
from grimsheet.core.sheet import C
from grimsheet.text.words import quoted

_ITEM = re.compile(r'\s*(?:"((?:[^"]|"")*)"\s*(?=[,;\n]|$)|((?:\([^()]*\)|[^,;\n])+))')
_TIMES = (
    re.compile(r"(?P<name>.+?)(?: ?×| [xX*]) ?(?P<count>[0-9]{1,6})"),
    re.compile(r"(?P<name>.+?) ?\([x×]?(?P<count>[0-9]{1,6})\)"),
    re.compile(r"(?P<count>[0-9]{1,6})(?: ?[x×])? (?P<name>(?!(?i:ft|feet|foot|m)\b).+)"),
)
_NUMBER = re.compile(r"[-+]?[0-9]{1,7}(?:\.0{1,2}|(?:\.[0-9]+)?[eE]\+?[0-9]{1,2})?")
NOTHING = ("", "-", "–", "—", "n/a", "none")  # what people put in a cell that does not apply


@dataclass(frozen=True)
class CharacterColumn(Generic[C]):
    """`read` gives the field's value as a typed character file would have it."""

    heading: str
    field: str
    write: Callable[[C], str | int]
    read: Callable[[str], object] = str
    also: tuple[str, ...] = ()  # other headings that people give it


def whole(cell: str) -> int:
    """Not "1.000", which is 1 in some countries and a thousand in others."""
    text = unicodedata.normalize("NFKC", cell[:40]).replace("−", "-").replace(",", ".")
    if not (_NUMBER.fullmatch(text) and float(text).is_integer() and abs(float(text)) <= NUMBER_LIMIT):
        raise ValueError(f"a whole number is needed, not {quoted(cell)}.")
    return int(float(text))


def split(cell: str) -> list[str]:
    """A list with commas, semicolons or line breaks. Those within quotes or brackets belong to a name."""
    names = (inner.replace('""', '"') or bare for inner, bare in _ITEM.findall(cell))
    return [name.strip() for name in names if name.strip()]


def joined(names: Iterable[str]) -> str:
    return ", ".join('"' + name.replace('"', '""') + '"' if re.search(r'[,;\n"]', name) else name for name in names)


def counting(field: str) -> Callable[[str], list[dict[str, Any]]]:
    """Reads a list in which "Arrows ×20", "Arrows (20)" or "20 Arrows" sets `field`."""

    def entry(text: str) -> dict[str, Any]:
        found = next(filter(None, (pattern.fullmatch(text[:2000]) for pattern in _TIMES)), None)
        return {"name": found["name"], field: found["count"]} if found else {"name": text}

    return lambda cell: [entry(text) for text in split(cell)]


def names(heading: str, field: str, *also: str) -> CharacterColumn[Any]:
    """For a list of entries. Those planned for a later level are left out."""

    def write(character: Any) -> str:
        return joined(one.name for one in getattr(character, field) if getattr(one, "level", 0) <= character.level)

    return CharacterColumn(heading, field, write, split, also)


def name(heading: str, field: str, *also: str) -> CharacterColumn[Any]:
    """For one entry, or none."""
    return CharacterColumn(heading, field, lambda character: getattr(getattr(character, field), "name", ""), also=also)
