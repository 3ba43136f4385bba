"""Every change to the library's rows. It needs sqlmodel, which is slow to import, so `Database` loads it late."""

import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from sqlalchemy import Engine, bindparam
from sqlalchemy.exc import DBAPIError
from sqlalchemy.pool import StaticPool
from sqlmodel import Session, SQLModel, col, create_engine, delete, exists, insert, update

from grimsheet.library.keys import CHARACTER, Key, Stored
from grimsheet.library.listing import Listing
from grimsheet.library.sqlite.rows import portrait_of
from grimsheet.library.sqlite.schema import CheckpointRow, PortraitRow, RecordRow, RollRow, SettingRow, VersionRow

Columns = Mapping[str, Any]
_UPDATE_RECORD = update(RecordRow).filter_by(kind=bindparam("its_kind"), id=bindparam("its_id"))  # for every edit


class Writer(Session):
    """Holds one writing transaction. Each change is made at once, so that a query on `reader` sees it."""

    def __init__(self, engine: Engine, reader: sqlite3.Connection) -> None:
        super().__init__(engine)
        self.reader = reader

    def create_tables(self) -> None:
        SQLModel.metadata.create_all(self.connection())

    def add_records(self, rows: Sequence[Columns]) -> None:
        self._insert(RecordRow, rows)

    def update_record(self, key: Key, columns: Columns) -> None:
        self.connection().execute(_UPDATE_RECORD, {**columns, "its_kind": key.kind, "its_id": key.id})

    def update_listing(self, listing: Listing, revision: int) -> None:
        unchanged = update(RecordRow).filter_by(kind=CHARACTER, id=listing.id, revision=revision)
        self.connection().execute(unchanged, listing._asdict())

    def delete_record(self, key: Key) -> None:
        self._delete(RecordRow, **key._asdict())

    def add_checkpoints(self, rows: Sequence[Columns]) -> None:
        self._insert(CheckpointRow, rows)

    def delete_checkpoint(self, number: int) -> None:
        self._delete(CheckpointRow, number=number)

    def add_version(self, row: Columns) -> None:
        self._insert(VersionRow, [row])

    def delete_version(self, number: int) -> None:
        self._delete(VersionRow, number=number)

    def delete_history(self, key: Key) -> None:
        """Deletes a record's checkpoints, versions and rolls."""
        self._delete(CheckpointRow, **key._asdict())
        self._delete(VersionRow, **key._asdict())
        if key.kind == CHARACTER:
            self._delete(RollRow, character=key.id)

    def put_roll(self, row: Columns) -> None:
        self.merge(RollRow(**row))
        self.flush()

    def put_setting(self, key: str, value: str) -> None:
        self.merge(SettingRow(key=key, value=value))
        self.flush()

    def keep_portrait(self, record: Stored) -> str | None:
        """Stores the record's portrait, if it has one that is not stored yet, and returns its hash."""
        portrait = portrait_of(record)
        if portrait is None:
            return None
        self.connection().execute(insert(PortraitRow).prefix_with("OR IGNORE"), portrait._asdict())
        return portrait.hash

    def drop_unused_portraits(self, hashes: Iterable[str | None]) -> None:
        for hash in set(hashes) - {None}:
            unused = [~exists().where(col(table.portrait) == hash) for table in (RecordRow, CheckpointRow, VersionRow)]
            self.connection().execute(delete(PortraitRow).filter_by(hash=hash).where(*unused))

    def _insert(self, table: type[SQLModel], rows: Sequence[Columns]) -> None:
        if rows:
            self.connection().execute(insert(table), rows)

    def _delete(self, table: type[SQLModel], **columns: object) -> None:
        self.connection().execute(delete(table).filter_by(**columns))


class Writers:
    """Starts the writing transactions of one connection."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self._engine = create_engine("sqlite://", creator=lambda: connection, poolclass=StaticPool)

    @contextmanager
    def begin(self) -> Iterator[Writer]:
        """Takes the lock first, so that what a writer reads cannot change before it commits. Raises SQLite's errors."""
        try:
            with Writer(self._engine, self._connection) as writer:
                writer.connection().exec_driver_sql("BEGIN IMMEDIATE")
                yield writer
                writer.commit()
        except DBAPIError as error:
            raise error.orig or error from None
