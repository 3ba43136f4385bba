"""How a field of a character is written in one cell of a spreadsheet, read back, and changed by an edited cell."""

from collections.abc import Callable
from typing import Any, Generic

from grimsheet.core.sheets.sheet import C, Game, Sheet
from grimsheet.core.stats.context import Context
from grimsheet.frozen import frozen
from grimsheet.spreadsheets.list_edits import relisted
from grimsheet.text.lists import joined, split


@frozen
class CellEdit(Generic[C]):
    """A cell that differs from what was written for a character."""

    game: Game[C]
    context: Context
    written: C
    character: C  # with the row's earlier edits
    cell: str

    def with_fields(self, **fields: object) -> C:
        """Returns the character with these fields, whose short forms are filled in from the catalog."""
        return self.character.model_validate(vars(self.character) | fields, context=self.context)


@frozen
class CharacterColumn(Generic[C]):
    """One column of characters. `read` gives the field's value as a typed character file would have it."""

    heading: str
    field: str
    write: Callable[[C], str | int]
    read: Callable[[str], object] = str
    also: tuple[str, ...] = ()  # other headings that people give it
    # For a field that holds more than its cell shows. Without it, an edited cell replaces the field.
    edit: Callable[[CellEdit[C]], C] | None = None


def names(
    heading: str, field: str, *also: str, add: Callable[[Sheet[Any], Any], Any] | None = None
) -> CharacterColumn[Any]:
    """Returns a column for the names in a list of entries, without those planned for a later level.

    `add` is the game's way to take a new entry, if there is more to that than appending it.
    """

    def is_shown(entry: object, character: Any) -> bool:
        return bool(getattr(entry, "level", 0) <= character.level)

    def write(character: Any) -> str:
        return joined(entry.name for entry in getattr(character, field) if is_shown(entry, character))

    def edit(change: CellEdit[Any]) -> Any:
        held, level = getattr(change.character, field), change.character.level
        typed = split(change.cell)
        kept, new = relisted(
            held, typed, lambda entry: entry.name, lambda entry: is_shown(entry, change.written), level
        )
        character = change.with_fields(**{field: [*kept, *new]})
        if add:
            added, character = getattr(character, field)[len(kept) :], character.but(**{field: kept})
            for entry in added:
                character = add(change.game.evaluate(character), entry)
        return character

    return CharacterColumn(heading, field, write, split, also, edit)


def name(heading: str, field: str, *also: str, take: Callable[[Any, Any], Any] | None = None) -> CharacterColumn[Any]:
    """Returns a column for the name of one entry, which may be absent. `take` is the game's way to replace it."""

    def write(character: Any) -> str:
        return getattr(getattr(character, field), "name", "")

    def edit(change: CellEdit[Any]) -> Any:
        if change.cell.casefold() == write(change.character).casefold():
            return change.character
        character = change.with_fields(**{field: change.cell or None})
        return take(change.character, getattr(character, field)) if take else character

    return CharacterColumn(heading, field, write, also=also, edit=edit)
