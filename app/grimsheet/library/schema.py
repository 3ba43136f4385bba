"""The library's schema. Table models do not validate, so rows are made only from validated characters."""

from sqlalchemy import Connection
from sqlmodel import Field, SQLModel


class PortraitRow(SQLModel, table=True):
    """A portrait, stored once however many characters share it, and not rewritten by each edit."""

    __tablename__ = "portrait"

    hash: str = Field(primary_key=True)
    data: bytes


class CharacterRow(SQLModel, table=True):
    """A character. Its record comes last, so that listing the roster need not read through it."""

    __tablename__ = "character"

    id: str = Field(primary_key=True)
    revision: int
    game: str
    name: str
    level: int
    summary: str
    search: str
    group: str
    order: str
    tags: str
    owner: str
    role: str
    campaign: str
    is_players: bool
    stats: str
    has_own: bool
    portrait: str | None = Field(foreign_key="portrait.hash", index=True)
    record: str


class CheckpointRow(SQLModel, table=True):
    """A character as it once was. Its checkpoints outlive it, which is all that the trash is."""

    __tablename__ = "checkpoint"

    number: int | None = Field(default=None, primary_key=True)
    character: str = Field(index=True)
    at: float  # seconds since the epoch
    reason: str
    game: str
    name: str
    level: int
    portrait: str | None = Field(foreign_key="portrait.hash", index=True)
    record: bytes  # compressed with zlib


class SettingRow(SQLModel, table=True):
    __tablename__ = "setting"

    key: str = Field(primary_key=True)
    value: str  # JSON


class RollRow(SQLModel, table=True):
    __tablename__ = "roll"

    id: str = Field(primary_key=True)
    character: str = Field(index=True)
    at: float  # seconds since the epoch
    title: str
    outcome: str
    tone: str
    detail: str


class PackRow(SQLModel, table=True):
    __tablename__ = "pack"

    stamp: int = Field(primary_key=True)  # from the clock, so that none is used twice even after a restore
    game: str = Field(index=True)
    key: str  # the folded name
    name: str
    place: int  # among the packs: a later one's entries win
    on: bool
    summary: str
    ended: float | None = None  # when this version was replaced or removed
    reason: str = ""  # and by what
    lasting: bool = False
    record: bytes  # JSON, compressed with zlib


class DocumentRow(SQLModel, table=True):
    """An encounter or a campaign."""

    __tablename__ = "document"

    id: str = Field(primary_key=True)
    revision: int
    kind: str
    name: str
    deleted: float | None  # when it went into the trash
    record: str


def create_tables(connection: Connection) -> None:
    SQLModel.metadata.create_all(connection)
