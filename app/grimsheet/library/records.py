"""Characters to rows and back. A portrait is kept apart from the record, by its hash."""

import hashlib
import json
from collections.abc import Iterable

from sqlmodel import Session, col, delete, exists, select

from grimsheet.core.character import UNNAMED, Character
from grimsheet.core.portrait import Portrait
from grimsheet.files.records import from_record, to_record
from grimsheet.library.errors import DamagedRecord
from grimsheet.library.schema import CharacterRow, CheckpointRow, PortraitRow
from grimsheet.text.errors import GrimsheetError


def record_of(character: Character) -> str:
    return json.dumps(to_record(character.but(portrait=None) if character.portrait else character), ensure_ascii=False)


def character_of(session: Session, row: CharacterRow | CheckpointRow, record: str | bytes) -> Character:
    try:
        character = from_record(json.loads(record))
    except (GrimsheetError, ValueError, TypeError, RecursionError) as error:
        cause = error if isinstance(error, GrimsheetError) else "it is damaged."
        raise DamagedRecord(f"The record of {row.name or UNNAMED} cannot be read: {cause}") from None
    portrait = session.get(PortraitRow, row.portrait) if row.portrait else None
    # A damaged picture is not worth a character.
    if portrait and hashlib.sha256(portrait.data).hexdigest() == portrait.hash:
        return character.but(portrait=Portrait(data=portrait.data))
    return character


def keep_portrait(session: Session, portrait: Portrait | None) -> str | None:
    if portrait is None:
        return None
    hash = hashlib.sha256(portrait.data).hexdigest()
    if session.exec(select(PortraitRow.hash).where(PortraitRow.hash == hash)).first() is None:
        session.add(PortraitRow(hash=hash, data=portrait.data))
        session.flush()
    return hash


def drop_unused_portraits(session: Session, hashes: Iterable[str | None]) -> None:
    for hash in set(hashes) - {None}:
        users = [exists().where(col(table.portrait) == hash) for table in (CharacterRow, CheckpointRow)]
        session.exec(delete(PortraitRow).where(col(PortraitRow.hash) == hash, *(~user for user in users)))
