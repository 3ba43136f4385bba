"""Turns records into rows and back. A portrait is kept apart from its character, by its hash."""

import hashlib
import json
import sqlite3
import zlib
from dataclasses import replace
from typing import Any, NamedTuple

from pydantic_core import to_json

from grimsheet.content.packs import Pack
from grimsheet.core.model.character import UNNAMED, Character
from grimsheet.core.model.portrait import Portrait
from grimsheet.files.documents import KINDS, read_document
from grimsheet.files.records import from_record, to_record
from grimsheet.library.errors import DamagedRecord
from grimsheet.library.keys import CHARACTER, PACK, Key, Stored
from grimsheet.text.errors import GrimsheetError
from grimsheet.text.words import quoted


class EarlierRow(NamedTuple):
    """Holds the columns from which a checkpoint's or a version's record is read."""

    kind: str
    name: str
    portrait: str | None  # its hash
    record: bytes  # JSON, compressed with zlib


class CurrentRow(NamedTuple):
    """Holds a record as it is stored now, with the columns that a checkpoint copies."""

    kind: str
    id: str
    revision: int
    game: str
    name: str
    level: int
    summary: str
    portrait: str | None
    record: str


class StoredPortrait(NamedTuple):
    hash: str
    data: bytes


def current_row(reader: sqlite3.Connection, key: Key) -> CurrentRow | None:
    found = reader.execute(f"SELECT {', '.join(CurrentRow._fields)} FROM record WHERE kind = ? AND id = ?", key)
    return next(map(CurrentRow._make, found.fetchall()), None)


def earlier_row(reader: sqlite3.Connection, table: str, where: str, *values: object) -> EarlierRow | None:
    """Returns a row of the checkpoints or the versions."""
    found = reader.execute(f"SELECT {', '.join(EarlierRow._fields)} FROM {table} WHERE {where}", values)
    return next(map(EarlierRow._make, found.fetchall()), None)


def data_of(record: Stored) -> dict[str, Any]:
    """Returns the record as plain data, without a portrait."""
    if isinstance(record, Pack):
        from grimsheet.files.packs import pack_record

        return pack_record(record) | {"on": record.on, "place": record.place}
    return to_record(record.but(portrait=None) if isinstance(record, Character) and record.portrait else record)


def text_of(record: Stored) -> str:
    return to_json(data_of(record)).decode()  # several times quicker than `json.dumps`


def compressed(text: object) -> bytes:
    return zlib.compress(str(text).encode(), 1)


def read_row(reader: sqlite3.Connection, row: CurrentRow | EarlierRow) -> Stored:
    """Reads a row's record, upgraded to today's format. Raises DamagedRecord if it cannot be read."""
    try:
        text = row.record if isinstance(row, CurrentRow) else zlib.decompress(row.record)
        record = _from_data(row.kind, json.loads(text))
    except (GrimsheetError, ValueError, TypeError, LookupError, AttributeError, RecursionError, zlib.error) as error:
        cause = error if isinstance(error, GrimsheetError) else "it is damaged."
        what = f"record of {row.name or UNNAMED}" if row.kind == CHARACTER else f"{row.kind} {quoted(row.name)}"
        raise DamagedRecord(f"The {what} cannot be read: {cause}") from None
    if row.portrait and isinstance(record, Character):
        query = "SELECT CAST(data AS BLOB) FROM portrait WHERE hash = ?"
        for (data,) in reader.execute(query, (row.portrait,)).fetchall():
            if hashlib.sha256(data).hexdigest() == row.portrait:  # a damaged picture is not worth a character
                return record.but(portrait=Portrait(data=data))
    return record


def _from_data(kind: str, data: Any) -> Stored:
    if kind == CHARACTER:
        return from_record(data)
    if kind == PACK:
        from grimsheet.files.packs import stored_pack

        on, place = bool(data.pop("on", True)), int(data.pop("place", 0))
        return replace(stored_pack(data), on=on, place=place)
    return read_document(KINDS[kind], data)


def portrait_of(record: Stored) -> StoredPortrait | None:
    if isinstance(record, Character) and record.portrait:
        return StoredPortrait(hashlib.sha256(record.portrait.data).hexdigest(), record.portrait.data)
    return None


def portrait_hash(record: Stored) -> str | None:
    portrait = portrait_of(record)
    return portrait.hash if portrait else None
