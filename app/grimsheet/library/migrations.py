"""The steps that bring a library from an earlier release up to date."""

from collections.abc import Callable, Sequence

from sqlalchemy import Connection

Migration = Callable[[Connection], None]
# The first turns schema 1 into schema 2, and so on. Add one with every change to `schema.py` after a release.
MIGRATIONS: Sequence[Migration] = ()
SCHEMA = len(MIGRATIONS) + 1
