"""What the roster shows and searches. Each field is a column of `CharacterRow`, so listing reads no record."""

from typing import Any, NamedTuple

from grimsheet.core.sheet import Sheet
from grimsheet.core.words import searchable


class Listing(NamedTuple):
    id: str
    game: str
    name: str
    level: int
    summary: str
    search: str

    @classmethod
    def of(cls, sheet: Sheet[Any]) -> "Listing":
        character = sheet.character
        words = searchable(" ".join([character.title, sheet.game.title, sheet.summary, *character.tags]))
        return cls(character.id, character.game, character.name, character.level, sheet.summary, words)
