"""Stores, finds and lists characters."""

import hashlib
import json
import uuid
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple, Self

from sqlmodel import Session, col, delete, exists, select

from grimsheet.core.character import Character
from grimsheet.core.errors import GrimsheetError
from grimsheet.core.portrait import Portrait
from grimsheet.core.sheet import Sheet
from grimsheet.core.words import searchable
from grimsheet.files.records import from_record, to_record
from grimsheet.library.database import Database, default_path
from grimsheet.library.tables import CharacterRow, PortraitRow, SettingRow


class Conflict(GrimsheetError):
    """Another window or command has changed these characters since this one read them."""

    def __init__(self, message: str, ids: list[str]) -> None:
        super().__init__(message)
        self.ids = ids


class Listing(NamedTuple):
    """What the roster shows and searches, without reading the record."""

    id: str
    game: str
    name: str
    level: int
    summary: str
    search: str

    @classmethod
    def of(cls, sheet: Sheet[Any]) -> "Listing":
        character = sheet.character
        words = searchable(" ".join([character.title, sheet.game.title, sheet.summary, *character.tags]))
        return cls(character.id, character.game, character.name, character.level, sheet.summary, words)


def new_id() -> str:
    return str(uuid.uuid4())


class Library:
    """Remembers the revision of each character that it reads, and saves only over that revision."""

    def __init__(self, path: Path | None = None) -> None:
        self._database = Database(path or default_path())
        self._revisions: dict[str, int] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def path(self) -> Path:
        return self._database.path

    def close(self) -> None:
        self._database.close()

    def listings(self) -> list[Listing]:
        """In the order in which they were added."""
        with self._database.transaction() as session:
            rows = session.connection().exec_driver_sql(
                f"SELECT {', '.join(Listing._fields)} FROM character ORDER BY rowid"
            )
            return list(map(Listing._make, rows))

    def load(self, id: str) -> Character | None:
        """None if there is no such character. A damaged record raises, and stays as it is."""
        with self._database.transaction() as session:
            row = session.get(CharacterRow, id)
            if row is None:
                self._revisions.pop(id, None)
                return None
            self._revisions[id] = row.revision
            portrait = session.get(PortraitRow, row.portrait) if row.portrait else None
            try:
                character = from_record(json.loads(row.record))
            except (GrimsheetError, ValueError) as error:
                raise GrimsheetError(f"{self.path}: the record of {row.name or id} cannot be read: {error}") from None
            return character.but(portrait=Portrait(data=portrait.data)) if portrait else character

    def save(self, changes: Mapping[str, Sheet[Any] | None]) -> None:
        """Adds, changes and (for None) deletes characters by id, all or nothing."""
        revisions = dict.fromkeys(changes, 0)
        with self._database.transaction(writing=True) as session:
            rows = {id: session.get(CharacterRow, id) for id in changes}
            stale = [id for id, row in rows.items() if (row.revision if row else None) != self._revisions.get(id)]
            if stale:
                raise Conflict("Another window or command has changed the same character.", stale)
            portraits = {row.portrait for row in rows.values() if row and row.portrait}
            for id, sheet in changes.items():
                row = rows[id]
                if sheet:
                    revisions[id] = row.revision + 1 if row else 1
                    fields = _columns(sheet)
                    fields.update(revision=revisions[id], portrait=_keep_portrait(session, sheet))
                    session.add(row.sqlmodel_update(fields) if row else CharacterRow(**fields))
                elif row:
                    session.delete(row)
            _drop_unused(session, portraits)
        for id, revision in revisions.items():
            self._revisions.pop(id, None)
            if revision:
                self._revisions[id] = revision

    def setting(self, key: str, default: Any = None) -> Any:
        with self._database.transaction() as session:
            row = session.get(SettingRow, key)
            return json.loads(row.value) if row else default

    def remember(self, key: str, value: object) -> None:
        with self._database.transaction(writing=True) as session:
            session.merge(SettingRow(key=key, value=json.dumps(value)))


def _columns(sheet: Sheet[Any]) -> dict[str, Any]:
    character = sheet.character.but(portrait=None) if sheet.character.portrait else sheet.character
    return Listing.of(sheet)._asdict() | {"record": json.dumps(to_record(character), ensure_ascii=False)}


def _keep_portrait(session: Session, sheet: Sheet[Any]) -> str | None:
    portrait: Portrait | None = sheet.character.portrait
    if portrait is None:
        return None
    hash = hashlib.sha256(portrait.data).hexdigest()
    if session.exec(select(PortraitRow.hash).where(PortraitRow.hash == hash)).first() is None:
        session.add(PortraitRow(hash=hash, data=portrait.data))
        session.flush()
    return hash


def _drop_unused(session: Session, portraits: set[str]) -> None:
    for hash in portraits:
        unused = ~exists().where(col(CharacterRow.portrait) == hash)
        session.exec(delete(PortraitRow).where(col(PortraitRow.hash) == hash, unused))
