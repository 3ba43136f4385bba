"""Copies of the whole library, in a folder beside it. Each call opens its own connections, to suit any thread."""

import re
import sqlite3
from collections.abc import Callable, Hashable, Sequence
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from grimsheet.frozen import frozen
from grimsheet.library.errors import DamagedLibrary, explained
from grimsheet.library.location import backups_folder
from grimsheet.library.sqlite.connections import journals, open_reader, open_unlocked, open_writer, schema_of
from grimsheet.library.sqlite.migrations import SCHEMA, count_characters
from grimsheet.text.errors import GrimsheetError

EVERY = timedelta(hours=1)
NEWEST_KEPT = 5
# Besides those, the last backup of each of so many days, weeks and months that have one.
PERIODS_KEPT: tuple[tuple[int, Callable[[datetime], Hashable]], ...] = (
    (7, lambda at: at.date()),
    (5, lambda at: at.isocalendar()[:2]),
    (12, lambda at: (at.year, at.month)),
)

SIZE_LIMIT_MB = 250  # of all together
ALWAYS_KEPT = 3  # the newest, however large
_STAMP = "%Y-%m-%dT%H%M%S.%fZ"
_NAME = re.compile(r"\d{4}-\d\d-\d\dT\d{6}\.\d{6}Z")


@frozen(slots=True)
class Backup:
    path: Path
    at: datetime
    size: int = 0  # in bytes

    @property
    def characters(self) -> int | None:
        """Returns how many characters the backup holds, or None if it cannot be read."""
        try:
            with explained(self.path), closing(open_unlocked(self.path)) as connection:
                return count_characters(connection)
        except GrimsheetError:
            return None

    @property
    def is_sound(self) -> bool:
        """Returns whether the backup passes SQLite's check, which reads the whole file."""
        return self.characters is not None and _is_sound(self.path, open_unlocked)


def _passes_check(connection: sqlite3.Connection) -> bool:
    return bool(connection.execute("PRAGMA quick_check").fetchone()[0] == "ok")


def _is_sound(path: Path, open_file: Callable[[Path], sqlite3.Connection]) -> bool:
    try:
        with explained(path), closing(open_file(path)) as connection:
            return _passes_check(connection)
    except DamagedLibrary:
        return False


def backups(library: Path) -> list[Backup]:
    """Returns the library's backups, newest first. Other files in the folder are never touched."""
    found = []
    for path in sorted(backups_folder(library).glob("*.sqlite"), reverse=True):
        if _NAME.fullmatch(path.stem):
            with suppress(FileNotFoundError):  # another program may be thinning them
                at = datetime.strptime(path.stem, _STAMP).replace(tzinfo=UTC)
                found.append(Backup(path, at, path.stat().st_size))
    return found


def from_file(path: Path) -> Backup:
    """Returns the backup, or copy of a library, that the user chose. Refuses any other file."""
    try:
        with explained(path), closing(open_unlocked(path)) as connection:
            is_library = schema_of(connection, path, SCHEMA) > 0 and _passes_check(connection)
            found = path.stat()
    except DamagedLibrary:
        is_library = False
    if not is_library:
        raise GrimsheetError(f"{path}: this is not a Grimsheet library or backup, or it is damaged.")
    return Backup(path, datetime.fromtimestamp(found.st_mtime, UTC), found.st_size)


def newest_sound(library: Path) -> Backup | None:
    return next((backup for backup in backups(library) if backup.is_sound), None)


def is_due(library: Path) -> bool:
    # abs: a clock that was once wrong must not put backups off for years.
    return not any(abs(datetime.now(UTC) - backup.at) < EVERY for backup in backups(library))


def back_up(library: Path, thin: bool = True) -> Backup:
    """Makes a backup. Raises DamagedLibrary rather than let a damaged copy push out a sound one."""
    with explained(library), closing(open_reader(library)) as source:
        made = back_up_from(source, library)
        if thin:
            for old in surplus([backup for backup in backups(library) if backup.at <= made.at]):
                old.path.unlink(missing_ok=True)
    return made


def back_up_from(source: sqlite3.Connection, library: Path) -> Backup:
    """Backs up what `source` has open, which may no longer be the file at `library`."""
    at = datetime.now(UTC)
    path = backups_folder(library) / f"{at.strftime(_STAMP)}.sqlite"
    with explained(library):
        path.parent.mkdir(exist_ok=True)
        _remove_abandoned_drafts(path.parent)
        write_copy(source, path, library)
        return Backup(path, at, path.stat().st_size)


def write_copy(source: sqlite3.Connection, path: Path, original: Path) -> None:
    """Copies the file `original`, which `source` has open. The copy gets its name only once it is whole and checked."""
    draft = path.with_name(f"{path.name}.part")
    _remove_draft(draft)
    try:
        with closing(open_writer(draft)) as copy:
            copy.execute("PRAGMA locking_mode = EXCLUSIVE")  # the lock tells others that the draft is not abandoned
            source.backup(copy, progress=_unless_locked)
            copy.execute("PRAGMA journal_mode = DELETE")
            if not _passes_check(copy):
                raise DamagedLibrary(original, "it fails SQLite’s check")
        draft.replace(path)
    finally:
        _remove_draft(draft)


def _remove_draft(draft: Path) -> None:
    for part in (draft, draft.with_name(f"{draft.name}-journal"), *journals(draft)):
        part.unlink(missing_ok=True)


def _remove_abandoned_drafts(folder: Path) -> None:
    """Removes the drafts left by backups that were killed."""
    for draft in folder.glob("*.part"):
        if _NAME.match(draft.name) and not _is_locked(draft):
            _remove_draft(draft)


def _is_locked(path: Path) -> bool:
    try:
        with closing(sqlite3.connect(path, timeout=0)) as connection:
            connection.execute("PRAGMA schema_version")
    except sqlite3.Error as error:
        return error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY
    return False


def surplus(newest_first: Sequence[Backup]) -> list[Backup]:
    """Returns the backups to delete. Past the size limit, a day's earlier backups go first, and then the oldest."""
    last_of_period: set[Backup] = set()
    for count, period in PERIODS_KEPT:
        last_of: dict[Hashable, Backup] = {}
        for backup in newest_first:
            last_of.setdefault(period(backup.at), backup)
        last_of_period.update(list(last_of.values())[:count])
    wanted = [backup for backup in newest_first if backup in last_of_period]
    wanted += newest_first[:NEWEST_KEPT]

    kept = set(newest_first[:ALWAYS_KEPT])
    for backup in wanted:
        if sum(held.size for held in kept | {backup}) <= SIZE_LIMIT_MB * 10**6:
            kept.add(backup)
    return [backup for backup in newest_first if backup not in kept]


def set_aside(library: Path) -> Path:
    """Moves a damaged library, with its journals, into a folder of its own."""
    folder = library.with_name(f"{library.name}-damaged-{datetime.now(UTC).strftime(_STAMP)}")
    with explained(library):
        folder.mkdir()
        for part in (*journals(library), library):
            if part.exists():
                part.rename(folder / part.name)
    return folder


def restore(library: Path, backup: Backup) -> Path:
    """Makes the library equal to the backup. Returns where what it held before can be found."""
    if not backup.is_sound:
        raise GrimsheetError(f"{backup.path}: this backup is damaged. Choose an older one.")
    with explained(library), closing(open_unlocked(backup.path)) as source:
        schema_of(source, backup.path, SCHEMA)  # refuses one from a newer Grimsheet
        if library.is_file() and library.stat().st_size and _is_sound(library, open_reader):
            before = back_up(library, thin=False).path
            # Through SQLite, which is safe while another window has the file open.
            with closing(open_writer(library)) as target:
                source.backup(target, progress=_unless_locked)
        else:
            before = set_aside(library)
            write_copy(source, library, backup.path)
    return before


def _unless_locked(status: int, _remaining: int, _total: int) -> None:
    """Stops a copy that meets a lock. Left to itself, sqlite3 would wait for ever."""
    if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        raise GrimsheetError("Another program has locked the library. Close it and try again.")
