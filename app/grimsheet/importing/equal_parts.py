"""Lets the characters of a large file share their equal parts, such as the spells that they copied from one book."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, TypeVar

from grimsheet.core.model.character import Character
from grimsheet.core.records.record import Record, fields_with_parts, has_parts
from grimsheet.importing.results import RowResult

T = TypeVar("T")

FEW = 100  # so many take too little memory to be worth the time
PARTS_KEPT = 50_000  # which bounds the cost of a file whose parts all differ


def sharing_equal_parts(records: Iterable[T]) -> Iterator[T]:
    """Yields newly read records or rows. A part that several characters have becomes one object, as none changes."""
    remaining, parts = iter(records), _Parts()
    yield from islice(remaining, FEW)
    for record in remaining:
        made = record.made if isinstance(record, RowResult) else record
        if isinstance(made, Character):
            parts.share_fields(made)
        if len(parts.by_contents) > PARTS_KEPT:
            parts = _Parts()
        yield record


class _Parts:
    """Holds one of each part seen. It tells them apart by address, which is quicker than hashing them again."""

    def __init__(self) -> None:
        self.by_contents: dict[tuple[object, ...], Record] = {}
        self._addresses: set[int] = set()

    def share_fields(self, record: Record) -> tuple[object, ...]:
        """Replaces the record's parts by known ones, and returns a key that only an equal record has."""
        fields = vars(record)
        key = fields.copy()
        for name, value in fields_with_parts(record).items():
            fields[name], key[name] = self._shared(value)
        return type(record), *key.values()

    def _shared(self, value: Any) -> tuple[Any, object]:
        """Returns the value to hold, and its key."""
        if type(value) is tuple:
            rows = [self._shared(row) if row and has_parts(row.__class__) else (row, row) for row in value]
            held, keys = zip(*rows, strict=True)
            return held, keys
        if id(value) not in self._addresses:
            value = self.by_contents.setdefault(self.share_fields(value), value)
            self._addresses.add(id(value))
        return value, (Record, id(value))
