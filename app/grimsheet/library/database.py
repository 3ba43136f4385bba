"""Opens the SQLite file, and runs transactions on it."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from platformdirs import user_data_path
from sqlalchemy.exc import DBAPIError
from sqlalchemy.pool import StaticPool
from sqlmodel import Session, SQLModel, create_engine

from grimsheet.core.errors import GrimsheetError
from grimsheet.library import tables  # noqa: F401 - importing it declares the tables

SCHEMA = 1
APPLICATION_ID = 0x4752494D  # "GRIM"
LOCK_WAIT_SECONDS = 3


def default_path() -> Path:
    named = os.environ.get("GRIMSHEET_LIBRARY")
    return Path(named).expanduser() if named else user_data_path("Grimsheet", appauthor=False) / "library.sqlite"


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._engine = create_engine("sqlite://", creator=self._connect, poolclass=StaticPool)
        try:
            self._prepare()
        except GrimsheetError:
            self.close()
            raise

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def transaction(self, writing: bool = False) -> Iterator[Session]:
        """All or nothing. A writer takes the lock first, so that what it reads cannot change before it commits."""
        with self._explained(), Session(self._engine) as session:
            session.connection().exec_driver_sql("BEGIN IMMEDIATE" if writing else "BEGIN")
            yield session
            session.commit()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except DBAPIError as error:
            raise GrimsheetError(f"{self.path}: the library cannot be used: {error.orig}.") from error
        except OSError as error:
            raise GrimsheetError(f"{self.path}: the library cannot be used: {error.strerror}.") from error

    def _connect(self) -> sqlite3.Connection:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        # Left to itself, sqlite3 begins no transaction before a SELECT or a CREATE.
        connection = sqlite3.connect(self.path, timeout=LOCK_WAIT_SECONDS, isolation_level=None)
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute("PRAGMA synchronous = FULL")
        return connection

    def _prepare(self) -> None:
        """Writes nothing until the file is known to be empty or a library that this version can read."""
        with self.transaction() as session:
            version = self._version(session)
        if version == SCHEMA:
            return
        with self._explained(), self._engine.connect() as connection:
            connection.exec_driver_sql("PRAGMA journal_mode = WAL")
        with self.transaction(writing=True) as session:
            SQLModel.metadata.create_all(session.connection())
            session.connection().exec_driver_sql(f"PRAGMA application_id = {APPLICATION_ID}")
            session.connection().exec_driver_sql(f"PRAGMA user_version = {SCHEMA}")

    def _version(self, session: Session) -> int:
        def ask(sql: str) -> int:
            return int(session.connection().exec_driver_sql(sql).scalar_one())

        if not ask("SELECT count(*) FROM sqlite_master"):
            return 0
        if ask("PRAGMA application_id") != APPLICATION_ID:
            raise GrimsheetError(f"{self.path}: this is another program's database, not a Grimsheet library.")
        version = ask("PRAGMA user_version")
        if version > SCHEMA:
            raise GrimsheetError(
                f"{self.path}: this library comes from a newer Grimsheet. Update Grimsheet to open it."
            )
        return version
