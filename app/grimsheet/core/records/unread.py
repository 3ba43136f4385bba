"""The phrases of a record's text that hold a figure which no field does."""

from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from grimsheet.core.records.audience import Public
from grimsheet.core.records.record import BuiltOnce, Name, Record, fields_with_parts, split_lines

Location = tuple[str | int, ...]
Phrases = Annotated[tuple[Name, ...], BeforeValidator(split_lines), BuiltOnce()]


class PartlyRead(Record):
    """A record whose fields may have been read from its text."""

    unread: Public[Phrases] = Field(default=(), title="Not read", exclude_if=lambda phrases: not phrases)

    def unread_in(self, text: str) -> tuple[str, ...]:
        """Returns the unread phrases that a new text still has."""
        words = " ".join(text.split())
        return tuple(phrase for phrase in self.unread if " ".join(phrase.split()) in words)


def partly_read(record: Record) -> Iterator[tuple[Location, PartlyRead]]:
    """Yields the record and each record in it that has unread phrases, with the fields and rows that lead there."""
    return ((location, part) for location, part in read_parts(record) if part.unread)


def read_parts(record: Record) -> Iterator[tuple[Location, PartlyRead]]:
    """Yields likewise all that have unread phrases or situations."""
    if isinstance(record, PartlyRead) and (record.unread or vars(record).get("situations")):
        yield (), record
    for key, value in fields_with_parts(record).items():
        if not isinstance(value, tuple):
            yield from (((key, *location), part) for location, part in read_parts(value))
        elif isinstance(value[0], Record):
            for row, member in enumerate(value):
                yield from (((key, row, *location), part) for location, part in read_parts(member))


def with_part(whole: Any, location: Location, part: Record) -> Any:
    """Returns a record, or a list of them, with `part` in place of what is at the location."""
    if not location:
        return part
    step, rest = location[0], location[1:]
    if isinstance(step, int):
        return (*whole[:step], with_part(whole[step], rest, part), *whole[step + 1 :])
    return whole.but(**{step: with_part(getattr(whole, step), rest, part)})
