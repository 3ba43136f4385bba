"""Opens the SQLite file, brings it up to date, and runs transactions on it."""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from operator import methodcaller
from pathlib import Path

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError
from sqlalchemy.pool import StaticPool
from sqlmodel import Session, SQLModel, create_engine

from grimsheet.core.errors import GrimsheetError
from grimsheet.library import rolls, tables  # noqa: F401 - importing them declares the tables
from grimsheet.library.backups import back_up, backups
from grimsheet.library.errors import DamagedLibrary, explained

Migration = Callable[[Connection], None]

# The first turns schema 1 into schema 2, and so on. Add one with every change to `tables` after a release.
MIGRATIONS: Sequence[Migration] = ()
APPLICATION_ID = 0x4752494D  # "GRIM"
LOCK_WAIT_SECONDS = 3


class Database:
    def __init__(self, path: Path, migrations: Sequence[Migration] = MIGRATIONS) -> None:
        self.path = path
        self._migrations = migrations
        self._schema = len(migrations) + 1
        self._engine = create_engine("sqlite://", creator=self._connect, poolclass=StaticPool)
        try:
            self.prepare()
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        """The next transaction, if there is one, connects again."""
        self._engine.dispose()

    @contextmanager
    def transaction(self, writing: bool = False) -> Iterator[Session]:
        """All or nothing. A writer takes the lock first, so that what it reads cannot change before it commits."""
        with explained(self.path):
            try:
                with Session(self._engine) as session:
                    session.connection().exec_driver_sql("BEGIN IMMEDIATE" if writing else "BEGIN")
                    yield session
                    session.commit()
            except DBAPIError:
                self.close()  # a connection that opened read-only stays so after the file is made writable
                raise

    def _connect(self) -> sqlite3.Connection:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        # Left to itself, sqlite3 begins no transaction before a SELECT or a CREATE.
        connection = sqlite3.connect(self.path, timeout=LOCK_WAIT_SECONDS, isolation_level=None)
        # One damaged byte in a name must not keep the whole roster from being listed.
        connection.text_factory = methodcaller("decode", "utf-8", "replace")
        try:
            connection.execute("PRAGMA foreign_keys = ON")
            connection.execute("PRAGMA synchronous = FULL")
        except sqlite3.Error:
            connection.close()
            raise
        return connection

    def prepare(self) -> None:
        """Writes nothing until the file is known to be new, or a library that this version can read."""
        with explained(self.path):
            if self.path.is_file() and not self.path.stat().st_size and backups(self.path):
                raise DamagedLibrary(self.path, "the file is empty")
        with self.transaction() as session:
            version = self._version(session.connection())
        if 0 < version < self._schema:
            back_up(self.path, thin=False)
        if version < self._schema or not self._is_wal():
            with explained(self.path), self._engine.connect() as connection:
                connection.exec_driver_sql("PRAGMA journal_mode = WAL")
            with self.transaction(writing=True) as session:
                self._bring_up_to_date(session.connection())

    def _is_wal(self) -> bool:
        """A backup that was copied into place is not."""
        with self.transaction() as session:
            return bool(session.connection().exec_driver_sql("PRAGMA journal_mode").scalar_one() == "wal")

    def _bring_up_to_date(self, connection: Connection) -> None:
        version = self._version(connection)  # again, now that no other program can be doing the same
        if version == 0:
            SQLModel.metadata.create_all(connection)
            connection.exec_driver_sql(f"PRAGMA application_id = {APPLICATION_ID}")
        for migration in self._migrations[version - 1 :] if version else ():
            try:
                migration(connection)
            except Exception as error:
                message = f"{self.path}: the library could not be upgraded, and is unchanged: {error}"
                raise GrimsheetError(message) from error
        connection.exec_driver_sql(f"PRAGMA user_version = {self._schema}")

    def _version(self, connection: Connection) -> int:
        def ask(sql: str) -> int:
            return int(connection.exec_driver_sql(sql).scalar_one())

        if not ask("SELECT count(*) FROM sqlite_master"):
            return 0
        if ask("PRAGMA application_id") != APPLICATION_ID:
            raise GrimsheetError(f"{self.path}: this is another program's database, not a Grimsheet library.")
        version = ask("PRAGMA user_version")
        if version > self._schema:
            raise GrimsheetError(
                f"{self.path}: this library comes from a newer Grimsheet. Update Grimsheet to open it."
            )
        return version
