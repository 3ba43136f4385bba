"""Where the user's data lives."""

import os
from pathlib import Path

from platformdirs import user_data_path


def library_path() -> Path:
    named = os.environ.get("GRIMSHEET_LIBRARY")
    return Path(named).expanduser() if named else user_data_path("Grimsheet", appauthor=False) / "library.sqlite"


def backups_folder(library: Path) -> Path:
    return library.with_name(f"{library.name}-backups")


def log_path() -> Path:
    return library_path().with_name("grimsheet.log")
