"""The steps that bring a library from an earlier release up to date."""

from collections.abc import Callable, Sequence

from sqlalchemy import Connection

Migration = Callable[[Connection], None]

_CHARACTER_2 = """CREATE TABLE character (
    id VARCHAR NOT NULL, revision INTEGER NOT NULL, game VARCHAR NOT NULL, name VARCHAR NOT NULL,
    level INTEGER NOT NULL, summary VARCHAR NOT NULL, search VARCHAR NOT NULL, "group" VARCHAR NOT NULL,
    "order" VARCHAR NOT NULL, tags VARCHAR NOT NULL, owner VARCHAR NOT NULL, role VARCHAR NOT NULL,
    campaign VARCHAR NOT NULL, is_players BOOLEAN NOT NULL,
    stats VARCHAR NOT NULL, has_own BOOLEAN NOT NULL, portrait VARCHAR, record VARCHAR NOT NULL,
    PRIMARY KEY (id), FOREIGN KEY(portrait) REFERENCES portrait (hash)
)"""
_DOCUMENT_2 = """CREATE TABLE document (
    id VARCHAR NOT NULL, revision INTEGER NOT NULL, kind VARCHAR NOT NULL, name VARCHAR NOT NULL, deleted FLOAT,
    record VARCHAR NOT NULL, PRIMARY KEY (id)
)"""


def _for_format_2(connection: Connection) -> None:
    """Adds documents, and the columns for companions and campaigns to the characters' table.

    It is made anew, since its record must stay last. Records are upgraded as they are read.
    """
    for sql in (
        "DROP INDEX ix_character_portrait",
        "ALTER TABLE character RENAME TO character_1",
        _CHARACTER_2,
        """INSERT INTO character SELECT id, revision, game, name, level, summary, search, "group", "order", tags,
            '', '', '', 0, stats, has_own, portrait, record FROM character_1 ORDER BY rowid""",
        "DROP TABLE character_1",
        "CREATE INDEX ix_character_portrait ON character (portrait)",
        _DOCUMENT_2,
    ):
        connection.exec_driver_sql(sql)


# The first turns schema 1 into schema 2, and so on. Add one with every change to `schema.py` after a release.
MIGRATIONS: Sequence[Migration] = (_for_format_2,)
SCHEMA = len(MIGRATIONS) + 1
