"""Each character's checkpoints, and the trash."""

import time
import zlib
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import NamedTuple

from sqlmodel import Session, col, delete, select

from grimsheet.core.character import Character
from grimsheet.library.database import Database
from grimsheet.library.errors import DamagedRecord
from grimsheet.library.records import character_of, drop_unused_portraits
from grimsheet.library.rolls import forget_rolls
from grimsheet.library.schema import CharacterRow, CheckpointRow
from grimsheet.text.errors import GrimsheetError

ADDED = "Added"
BEFORE_EDITING = "Before editing"
AFTER_EDITING = "After editing"
BEFORE_LEVELLING = "Before levelling up"
BEFORE_IMPORT = "Before an import"
BEFORE_RESTORE = "Before a restore"
DELETED = "Deleted"


class Checkpoint(NamedTuple):
    number: int
    character: str
    at: float
    reason: str
    game: str
    name: str
    level: int

    @property
    def time(self) -> datetime:
        return datetime.fromtimestamp(self.at, UTC)


def add_checkpoint(session: Session, row: CharacterRow, reason: str) -> None:
    """Adds a checkpoint. Those before and after editing are skipped when they would repeat the last one."""
    record = zlib.compress(str(row.record).encode(), 1)
    if reason in (BEFORE_EDITING, AFTER_EDITING):
        mine = select(CheckpointRow.record, CheckpointRow.portrait).where(CheckpointRow.character == row.id)
        if session.exec(mine.order_by(col(CheckpointRow.number).desc()).limit(1)).first() == (record, row.portrait):
            return
    shown = {"game": row.game, "name": row.name, "level": row.level, "portrait": row.portrait}
    session.add(
        CheckpointRow.model_validate(
            {"character": row.id, "at": time.time(), "reason": reason, "record": record, **shown}
        )
    )


class History:
    def __init__(self, database: Database) -> None:
        self._database = database

    def of(self, id: str) -> list[Checkpoint]:
        """A character's checkpoints, newest first."""
        return self._select("character = ?", id)

    def trash(self) -> list[Checkpoint]:
        """The last checkpoint of each character that no longer exists, newest first."""
        gone = "SELECT max(number) FROM checkpoint WHERE character NOT IN (SELECT id FROM character) GROUP BY character"
        return self._select(f"number IN ({gone})")

    def trashed(self) -> set[str]:
        return {checkpoint.character for checkpoint in self.trash()}

    def mark(self, ids: Iterable[str], reason: str) -> None:
        """Checkpoints these characters as they are stored now."""
        with self._database.transaction(writing=True) as session:
            for row in filter(None, [session.get(CharacterRow, id) for id in ids]):
                add_checkpoint(session, row, reason)

    def load(self, checkpoint: Checkpoint) -> Character:
        with self._database.transaction() as session:
            row = session.get(CheckpointRow, checkpoint.number)
            if row is None or row.character != checkpoint.character:
                raise GrimsheetError("That checkpoint has been deleted.")
            try:
                return character_of(session, row, zlib.decompress(row.record))
            except zlib.error:
                raise DamagedRecord("This checkpoint is damaged.") from None

    def forget(self, ids: Iterable[str]) -> None:
        """Deletes characters in the trash for good."""
        with self._database.transaction(writing=True) as session:
            for id in ids:
                if session.get(CharacterRow, id) is None:
                    theirs = col(CheckpointRow.character) == id
                    portraits = session.exec(select(CheckpointRow.portrait).where(theirs)).all()
                    session.exec(delete(CheckpointRow).where(theirs))
                    drop_unused_portraits(session, portraits)
                    forget_rolls(session, id)

    def _select(self, where: str, *values: str) -> list[Checkpoint]:
        sql = f"SELECT {', '.join(Checkpoint._fields)} FROM checkpoint WHERE {where} ORDER BY number DESC"
        with self._database.transaction() as session:
            return list(map(Checkpoint._make, session.connection().exec_driver_sql(sql, values)))
