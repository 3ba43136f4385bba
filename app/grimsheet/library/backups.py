"""Copies of the whole library, in a folder beside it. Each call opens its own connections, to suit any thread."""

import re
import shutil
import sqlite3
from collections.abc import Callable, Hashable, Sequence
from contextlib import closing
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from grimsheet.core.disk import replacing
from grimsheet.core.errors import GrimsheetError
from grimsheet.library.errors import DamagedLibrary, explained
from grimsheet.library.location import backups_folder

EVERY = timedelta(hours=1)
NEWEST_KEPT = 5
# Besides those, the last backup of each of so many days, weeks and months that have one.
PERIODS_KEPT: tuple[tuple[int, Callable[[datetime], Hashable]], ...] = (
    (7, lambda at: at.date()),
    (5, lambda at: at.isocalendar()[:2]),
    (12, lambda at: (at.year, at.month)),
)

_STAMP = "%Y-%m-%dT%H%M%S.%fZ"
_NAME = re.compile(r"\d{4}-\d\d-\d\dT\d{6}\.\d{6}Z")


@dataclass(frozen=True, slots=True)
class Backup:
    path: Path
    at: datetime

    @property
    def characters(self) -> int | None:
        """How many it holds; None if it cannot be read."""
        try:
            return int(str(_ask(self.path, "SELECT count(*) FROM character")))
        except GrimsheetError:
            return None

    @property
    def is_sound(self) -> bool:
        """Reads the whole file."""
        return self.characters is not None and _is_sound(self.path)


def _reader(path: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True))


def _ask(path: Path, sql: str) -> object:
    with explained(path), _reader(path) as connection:
        return connection.execute(sql).fetchone()[0]


def _is_sound(path: Path) -> bool:
    try:
        return _ask(path, "PRAGMA quick_check") == "ok"
    except DamagedLibrary:
        return False


def backups(library: Path) -> list[Backup]:
    """Newest first. Other files in the folder are not ours, and are never touched."""
    found = [path for path in backups_folder(library).glob("*.sqlite") if _NAME.fullmatch(path.stem)]
    return [Backup(path, datetime.strptime(path.stem, _STAMP).replace(tzinfo=UTC)) for path in sorted(found)[::-1]]


def newest_sound(library: Path) -> Backup | None:
    return next((backup for backup in backups(library) if backup.is_sound), None)


def is_due(library: Path) -> bool:
    # abs: a clock that was once wrong must not put backups off for years.
    return not any(abs(datetime.now(UTC) - backup.at) < EVERY for backup in backups(library))


def back_up(library: Path, thin: bool = True) -> Backup:
    """Raises DamagedLibrary rather than let a damaged copy push out a sound one."""
    at = datetime.now(UTC)
    made = Backup(backups_folder(library) / f"{at.strftime(_STAMP)}.sqlite", at)
    draft = made.path.with_suffix(".part")
    with explained(library):
        made.path.parent.mkdir(exist_ok=True)
        try:
            with _reader(library) as source, closing(sqlite3.connect(draft)) as copy:
                source.backup(copy)
                copy.execute("PRAGMA journal_mode = DELETE")  # so that it is one file
            if not _is_sound(draft):
                raise DamagedLibrary(library, "it fails SQLite’s check")
            draft.replace(made.path)
        finally:
            draft.unlink(missing_ok=True)
        for old in surplus([one for one in backups(library) if one.at <= at]) if thin else ():
            old.path.unlink(missing_ok=True)
    return made


def surplus(newest_first: Sequence[Backup]) -> list[Backup]:
    kept = set(newest_first[:NEWEST_KEPT])
    for count, period in PERIODS_KEPT:
        last_of: dict[Hashable, Backup] = {}
        for backup in newest_first:
            last_of.setdefault(period(backup.at), backup)
        kept.update(list(last_of.values())[:count])
    return [backup for backup in newest_first if backup not in kept]


def set_aside(library: Path) -> Path:
    """Moves a damaged library, with its journal, into a folder of its own."""
    folder = library.with_name(f"{library.name}-damaged-{datetime.now(UTC).strftime(_STAMP)}")
    with explained(library):
        folder.mkdir()
        for suffix in ("-wal", "-shm", ""):
            if (part := library.with_name(library.name + suffix)).exists():
                part.rename(folder / part.name)
    return folder


def restore(library: Path, backup: Backup) -> Path:
    """Makes the library equal to the backup. Returns where what it held before can be found."""
    if not backup.is_sound:
        raise GrimsheetError(f"{backup.path}: this backup is damaged. Choose an older one.")
    if library.stat().st_size and _is_sound(library):
        before = back_up(library, thin=False).path
        # Through SQLite, which is safe while another window has the file open.
        with explained(library), _reader(backup.path) as source, closing(sqlite3.connect(library)) as target:
            source.backup(target, progress=_unless_locked)
        return before
    before = set_aside(library)
    with replacing(library) as file, backup.path.open("rb") as saved:
        shutil.copyfileobj(saved, file)
    return before


def _unless_locked(status: int, _remaining: int, _total: int) -> None:
    """Left to itself, sqlite3 waits for a lock for ever."""
    if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        raise GrimsheetError("Another program has locked the library. Close it and try again.")
