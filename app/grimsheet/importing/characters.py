"""Shows the plan of one file as characters, for the commands that take characters and for `grimsheet.load`."""

from pathlib import Path
from typing import TYPE_CHECKING

from grimsheet.core.model.character import Character
from grimsheet.frozen import frozen
from grimsheet.games import GAMES, Games
from grimsheet.importing.contents import Contents, Wanted
from grimsheet.importing.detect import FileKind
from grimsheet.importing.plan import AskPassword, CreaturesTo, ImportPlan
from grimsheet.importing.results import MOST_SHOWN
from grimsheet.importing.sources import CHARACTERS, ImportSource
from grimsheet.text.errors import GrimsheetError
from grimsheet.text.words import first_lines

if TYPE_CHECKING:
    from grimsheet.files.campaigns import Extra


class BadRows(GrimsheetError):
    """A table has wrong rows or unknown columns that the user did not allow to be skipped."""

    def __init__(self, source: ImportSource, contents: Contents, messages: list[str]) -> None:
        super().__init__(f"{source}: {first_lines(messages, MOST_SHOWN)}")
        self.contents = contents


@frozen
class FileCharacters:
    """Holds the characters that a file gives, with all else that its plan found."""

    characters: list[Character]
    contents: Contents
    other_content: str  # such as "3 spells", which only a pack can take

    @property
    def records(self) -> "list[Extra | Character]":
        return [*self.contents.extras, *self.characters]


def read_characters(
    given: Path | str,
    games: Games = GAMES,
    game: str = "",
    encoding: str = "",
    *,
    skip_rows: bool = False,
    skip_columns: bool = False,
    ask_password: AskPassword | None = None,
) -> FileCharacters:
    """Plans the import of a file or pasted text, with its creatures as characters. Raises if it cannot be read.

    `game` is for rows that name none. A table must be right throughout, unless its faults may be skipped.
    """
    source = ImportSource(given, game, CHARACTERS if skip_columns else "", encoding)
    plan = ImportPlan(games, wanted=Wanted.CHARACTERS, ask_password=ask_password)
    plan.creatures_to = CreaturesTo.ROSTER
    plan.read(source)
    contents = plan.contents[source]
    if contents.file_kind is FileKind.PACK:
        raise GrimsheetError(f"{source}: this is a pack, not a character. Use grimsheet pack import, or --pack.")
    if contents.error:
        raise contents.error
    reading = contents.reading
    wrong = list(reading.skipped) if contents.file_kind is FileKind.NPC_TABLE and not skip_columns else []
    if contents.tables and not skip_rows:
        wrong += reading.faults
    if wrong:
        raise BadRows(source, contents, wrong)
    characters, others = plan.characters(source), plan.content_besides_creatures(source)
    if contents.pack and not contents.tables and not characters:
        no_creature = f"it has {others or 'no entry'}, but no creature. Use grimsheet pack import."
        raise GrimsheetError(f"{source}: {reading.faults[0] if reading.faults else no_creature}")
    return FileCharacters(characters, contents, others)
