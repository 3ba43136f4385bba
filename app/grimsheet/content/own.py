"""Finds the entries that a record holds, and those of them that the user made."""

from collections.abc import Iterator
from typing import Any

from grimsheet.core.model.entry import OWN, Entry
from grimsheet.core.records.record import Record, fields_with_parts


def held_entries(record: Record) -> Iterator[Entry]:
    for field, value in fields_with_parts(record).items():
        if field == "journal":  # it is long, and holds none
            continue
        for member in value if isinstance(value, tuple) else (value,):
            if isinstance(member, Entry):
                yield member
            elif isinstance(member, Record):
                yield from held_entries(member)


def own_entries(record: Record) -> Iterator[Entry]:
    return (entry for entry in held_entries(record) if entry.origin == OWN)


def parts_of(record: Record) -> Iterator[Any]:
    """Yields the records inside `record` that have a name and a text, at any depth."""
    for value in fields_with_parts(record).values():
        for part in value if isinstance(value, tuple) else (value,):
            if isinstance(part, Record):
                if vars(part).get("name") and "text" in vars(part):
                    yield part
                yield from parts_of(part)
