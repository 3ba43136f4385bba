"""The versions of records that left in files or came in from them, which is what lets two copies be merged.

A file names the version that it was written as, and the versions that this one grew from. The library keeps a copy
of each version that it sent or received. The newest one that both sides know is the base of a merge.
"""

import hashlib
import json
import sqlite3
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING, TypeVar, cast

from grimsheet.content.packs import Pack
from grimsheet.core.records.audience import Audience
from grimsheet.core.records.lineage import Lineage
from grimsheet.frozen import frozen
from grimsheet.library.database import Database
from grimsheet.library.errors import DamagedRecord
from grimsheet.library.keys import Key, Stored, key_of
from grimsheet.library.sqlite.rows import compressed, data_of, earlier_row, portrait_hash, read_row
from grimsheet.text.errors import GrimsheetError

if TYPE_CHECKING:
    from grimsheet.library.sqlite.writer import Writer

R = TypeVar("R", bound=Stored)

VERSIONS_KEPT = 200  # of each record, in the library and in a file
SENT_AT_ONCE = 100  # records in a transaction


@frozen
class Version:
    id: str
    ancestors: tuple[str, ...]  # newest first
    digest: str
    edit_of: str = ""  # the version that was typed over to make this one
    is_sent: bool = False
    record: Stored | None = None  # until it is stored
    number: int = 0  # its row, once it is stored
    data: bytes = b""  # the record as it will be stored

    @property
    def line(self) -> tuple[str, ...]:
        return (self.id, *self.ancestors)


def with_lineage(record: R, lineage: Lineage) -> R:
    if isinstance(record, Pack):
        return replace(record, left_as=lineage)
    # No rule looks at a lineage, so validating the record again would only take time.
    return cast(R, record.model_copy(update={"left_as": lineage}))


def version_of(record: Stored, ancestors: Iterable[str], edit_of: str = "") -> Version:
    """Returns the record as a version. Its id follows from its contents and ancestors, in any library."""
    data = {name: value for name, value in data_of(record).items() if name not in ("left_as", "on", "place")}
    text = json.dumps(data, sort_keys=True)
    digest = _hash(f"{text} {portrait_hash(record)} {record.left_as.made_for}")
    line = tuple(dict.fromkeys(ancestors))[: VERSIONS_KEPT - 1]
    return Version(_hash(" ".join((digest, *line))), line, digest, edit_of, record=record, data=compressed(text))


def _hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


class Versions:
    def __init__(self, database: Database) -> None:
        self._database = database

    def of(self, key: Key) -> list[Version]:
        """Returns a record's versions, newest first."""
        with self._database.reading() as reader:
            return _versions(reader, key)

    def load(self, version: Version) -> Stored | None:
        """Returns the record as it was in that version; None if it is damaged."""
        if version.record:
            return version.record
        with self._database.reading() as reader, suppress(DamagedRecord):
            if row := earlier_row(reader, "version", "number = ?", version.number):
                return read_row(reader, row)
        return None

    def keep(self, versions: Sequence[Version]) -> None:
        """Stores the versions that are new. They count as received only once their record names them."""
        if versions:
            with self._database.transaction() as writer:
                for version in versions:
                    assert version.record
                    _add(writer, version, _versions(writer.reader, key_of(version.record)))

    def stamped(self, records: Iterable[R]) -> list[R]:
        """Keeps the records as sent, and returns them as they are to be written: each names its version.

        If the library cannot be written, they name none, and will be asked about when they come back.
        `records` is read only between transactions, so it may run the window's events, or raise to cancel.
        """
        left, named = iter(records), list[R]()
        while batch := list(islice(left, SENT_AT_ONCE)):
            try:
                with self._database.transaction() as writer:
                    lines = [_sent_line(writer, record) for record in batch]
                    writer.commit()
            except GrimsheetError:
                return [*named, *(naming(record, ()) for record in (*batch, *left))]
            named += map(naming, batch, lines)
        return named


def naming(record: R, line: tuple[str, ...]) -> R:
    """Returns the record as a file has it that names this version and its ancestors."""
    return with_lineage(record, Lineage(versions=line, made_for=record.left_as.made_for))


def _sent_line(writer: "Writer", record: Stored) -> tuple[str, ...]:
    """Keeps the record as a sent version, and returns that version and its ancestors."""
    if record.left_as.made_for < Audience.OWNER or not key_of(record).id:
        return ()  # a name or a handout is no base for a merge
    stored, received = _versions(writer.reader, key_of(record)), record.left_as.versions
    own = [version for version in stored if version.is_sent or version.id in received]
    version = version_of(record, [*(version.id for version in own), *received])
    if own and own[0].digest == version.digest and set(version.ancestors) <= set(own[0].line):
        return own[0].line
    _add(writer, replace(version, is_sent=True), stored)
    return version.line


def _versions(reader: sqlite3.Connection, key: Key) -> list[Version]:
    columns = "version, ancestors, digest, edit_of, is_sent, number"
    query = f"SELECT {columns} FROM version WHERE kind = ? AND id = ? ORDER BY number DESC"
    rows = reader.execute(query, key)
    return [
        Version(id, tuple(ancestors.split()), digest, edit_of, bool(is_sent), None, number)
        for id, ancestors, digest, edit_of, is_sent, number in rows
    ]


def _add(writer: "Writer", version: Version, stored: Sequence[Version]) -> None:
    assert version.record
    if any(known.id == version.id and known.is_sent >= version.is_sent for known in stored):
        return
    record = version.record
    writer.add_version(
        key_of(record)._asdict()
        | {"version": version.id, "ancestors": " ".join(version.ancestors), "digest": version.digest}
        | {"edit_of": version.edit_of, "is_sent": version.is_sent, "name": record.title}
        | {"portrait": writer.keep_portrait(record), "record": version.data}
    )
    for old in stored[VERSIONS_KEPT - 1 :]:
        row = earlier_row(writer.reader, "version", "number = ?", old.number)
        writer.delete_version(old.number)
        writer.drop_unused_portraits([row.portrait] if row else [])
