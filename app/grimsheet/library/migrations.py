"""The steps that bring a library from an earlier release up to date."""

from collections.abc import Callable, Sequence

from sqlalchemy import Connection

Migration = Callable[[Connection], None]


def _for_format_2(connection: Connection) -> None:
    """The tables stay, and records are upgraded as they are read. The step makes the backup, and keeps older
    releases from opening a library whose records they could not read."""


# The first turns schema 1 into schema 2, and so on. Add one with every change to `schema.py` after a release.
MIGRATIONS: Sequence[Migration] = (_for_format_2,)
SCHEMA = len(MIGRATIONS) + 1
