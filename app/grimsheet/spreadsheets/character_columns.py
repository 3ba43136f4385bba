"""How a field of a character is written in one cell of a spreadsheet, and read back."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic

from grimsheet.core.sheet import C
from grimsheet.spreadsheets.cells import joined, split


@dataclass(frozen=True)
class CharacterColumn(Generic[C]):
    """One column of characters. `read` gives the field's value as a typed character file would have it."""

    heading: str
    field: str
    write: Callable[[C], str | int]
    read: Callable[[str], object] = str
    also: tuple[str, ...] = ()  # other headings that people give it


def names(heading: str, field: str, *also: str) -> CharacterColumn[Any]:
    """A column for the names in a list of entries. Those planned for a later level are left out."""

    def write(character: Any) -> str:
        return joined(one.name for one in getattr(character, field) if getattr(one, "level", 0) <= character.level)

    return CharacterColumn(heading, field, write, split, also)


def name(heading: str, field: str, *also: str) -> CharacterColumn[Any]:
    """A column for the name of one entry, which may be absent."""
    return CharacterColumn(heading, field, lambda character: getattr(getattr(character, field), "name", ""), also=also)
