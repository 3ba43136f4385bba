"""What every reader gives back: a result for each entry, and all that it could not place."""

from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeVar

from grimsheet.frozen import frozen
from grimsheet.text.words import first_few, quoted

T = TypeVar("T")

MOST_SHOWN = 10  # faults in one message
IS_READ_AS = " is read as "  # in a note that only says which field a column gives


class SourceLocation(NamedTuple):
    """Says where in its source an entry was found."""

    sheet: str
    row: int

    def __str__(self) -> str:
        row = f"row {self.row}" if self.row else "its keys"  # which are the headings of JSON
        return f"sheet {quoted(self.sheet)}, {row}" if self.sheet else row


@frozen(slots=True)
class RowResult(Generic[T]):
    """Holds the character or entry that one part of a source gave, or the fault that prevented it."""

    place: SourceLocation
    name: str
    made: T | None = None
    old: T | None = None  # the stored one that it updates
    fault: str = ""  # with its column
    remark: str = ""
    is_doubtful: bool = False  # its remark asks the user to check a guess, such as where a name ends
    kind: str = ""  # of an entry of book text that could not be made
    lacks_game: bool = False  # its fault would go if a game were given for all rows
    is_scrap: bool = False  # it is a shifted row, which does not hold up the others
    as_given: str = ""  # the cells of a row that gave nothing


@frozen
class Reading(Generic[T]):
    results: Sequence[RowResult[T]] = ()
    skipped: Sequence[str] = ()  # a message for each part that belongs to no entry
    notes: Sequence[str] = ()  # on how the whole was read
    encoding: str = ""  # of the file, unless that is Unicode

    @property
    def made(self) -> list[T]:
        return [result.made for result in self.results if result.made]

    @property
    def faults(self) -> list[str]:
        return [f"{result.place}, {result.fault}" for result in self.results if result.fault]

    @property
    def doubts(self) -> list[str]:
        doubtful = (result for result in self.results if result.is_doubtful)
        return [f"{result.place}, {quoted(result.name)}: {result.remark}" for result in doubtful]

    @property
    def remarks(self) -> list[str]:
        """Returns each remark that is no doubt once, with the rows that it is about."""
        places: dict[str, list[str]] = {}
        for result in self.results:
            if result.remark and not result.is_doubtful:
                places.setdefault(result.remark, []).append(str(result.place))
        return [f"{first_few(some, 3)}: {remark}" for remark, some in places.items()]
