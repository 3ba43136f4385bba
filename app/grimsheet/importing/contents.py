"""What a reader is given, and what it fills in."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import TYPE_CHECKING, Any

from grimsheet.content.packs import Pack
from grimsheet.frozen import frozen
from grimsheet.games import Games
from grimsheet.importing.detect import FileKind
from grimsheet.importing.results import Reading
from grimsheet.text.errors import GrimsheetError

if TYPE_CHECKING:
    from grimsheet.files.campaigns import Extra
    from grimsheet.importing.rows.tables import Spreadsheet
    from grimsheet.spreadsheets.content_columns import ContentColumns

Watch = Callable[[str, Iterable[Any]], Iterable[Any]]  # given a title and the items; may raise to cancel


class Wanted(Enum):
    """Says what the user asked for. It decides only how a table is read that could be characters or content."""

    ANYTHING = auto()
    CHARACTERS = auto()
    CONTENT = auto()


@frozen
class ReadContext:
    """Gives a reader the content of the library and of the sources before its own."""

    games: Games
    pack: Callable[[str, str], Pack]  # by game and name; an empty one if there is none
    watch: Watch
    wanted: Wanted
    usual_game: str  # for a list that suits several; if empty, such a list is an error
    list_game: str  # of the lists that the user gives no other, unless their columns are clearly another's


@dataclass
class Contents:
    """Holds what was read from a source. A reader fills it in as it goes, so an error leaves what was worked out."""

    file_kind: FileKind = FileKind.UNKNOWN
    game: str = ""
    suits: Sequence[str] = ()  # the games between which a list's columns do not decide
    game_note: str = ""  # the one of the notes that says how the columns decided the game
    reading: Reading[Any] = field(default_factory=Reading)  # of entries, or of characters
    pack: Pack | None = None  # that its entries are added to
    tables: Sequence["Spreadsheet"] = ()
    layouts: Sequence[tuple["Spreadsheet", "ContentColumns"]] = ()  # of the tables that are read as content
    extras: list["Extra"] = field(default_factory=list)  # a campaign file's other records
    encoding: str = ""  # unless it is Unicode
    error: GrimsheetError | None = None
