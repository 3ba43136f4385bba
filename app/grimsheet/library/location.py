"""Where the user's data lives."""

import os
from pathlib import Path

from platformdirs import user_data_path

from grimsheet.text.errors import GrimsheetError


def library_path() -> Path:
    named = os.environ.get("GRIMSHEET_LIBRARY")
    return Path(named).expanduser() if named else user_data_path("Grimsheet", appauthor=False) / "library.sqlite"


def not_the_library(path: Path) -> Path:
    """Refuses a chosen path that is the library: even reading it as a plain file would drop SQLite's locks on it."""
    if path.resolve() == library_path().resolve():
        raise GrimsheetError(f"{path}: this is the library itself. Choose another file.")
    return path


def backups_folder(library: Path) -> Path:
    return library.with_name(f"{library.name}-backups")


def log_path() -> Path:
    return library_path().with_name("grimsheet.log")
