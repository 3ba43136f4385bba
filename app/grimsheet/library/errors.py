"""What can go wrong with the library."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy.exc import DBAPIError

from grimsheet.core.errors import GrimsheetError


class Conflict(GrimsheetError):
    """Another window or command has changed these characters since this one read them."""

    def __init__(self, message: str, ids: list[str]) -> None:
        super().__init__(message)
        self.ids = ids


class DamagedRecord(GrimsheetError):
    """One character cannot be read. Its record stays as it is."""


class DamagedLibrary(GrimsheetError):
    def __init__(self, path: Path, cause: object) -> None:
        super().__init__(f"{path}: the library is damaged ({cause}). Grimsheet’s window can restore a backup.")


_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_READONLY: "the file is read-only",
    sqlite3.SQLITE_BUSY: "another program has locked it",
    sqlite3.SQLITE_IOERR: "the disk is full or failing",
}


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turns SQLite's and the system's errors into messages that name the file."""
    try:
        yield
    except (DBAPIError, sqlite3.Error) as error:
        cause = error.orig if isinstance(error, DBAPIError) else error
        code = getattr(cause, "sqlite_errorcode", 0) & 0xFF  # without the extended part
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise DamagedLibrary(path, cause) from error
        raise GrimsheetError(f"{path}: the library cannot be used: {_CAUSES.get(code, cause)}.") from error
    except OSError as error:
        raise GrimsheetError(f"{path}: the library cannot be used: {error.strerror}.") from error
