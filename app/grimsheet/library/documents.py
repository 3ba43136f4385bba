"""The library's encounters and campaigns. A deleted one keeps its row, which is all that their trash is."""

import json
import time
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from typing import NamedTuple, TypeVar

from sqlmodel import Session, col, delete, select

from grimsheet.encounters.document import Document
from grimsheet.files.documents import KINDS, document_record, read_document
from grimsheet.library.database import Database
from grimsheet.library.errors import DamagedRecord
from grimsheet.library.schema import DocumentRow
from grimsheet.text.errors import GrimsheetError
from grimsheet.text.words import quoted

D = TypeVar("D", bound=Document)
DocumentChanges = Mapping[str, Document | None]  # by id; None for one that does not exist

_LIVE = col(DocumentRow.deleted).is_(None)


class DeletedDocument(NamedTuple):
    id: str
    kind: str
    name: str
    at: float

    @property
    def time(self) -> datetime:
        return datetime.fromtimestamp(self.at, UTC)


class Documents:
    """Reads a kind when it is first asked for, and saves only over the revisions that it has read."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._kinds: set[str] = set()
        self._revisions: dict[str, int] = {}
        self.read: dict[str, Document] = {}
        self.damaged: dict[str, str] = {}  # a message for each that cannot be read, by id

    def of(self, kind: type[D]) -> dict[str, D]:
        """Those of one kind that can be read, by id, in the order in which they were added."""
        if kind.kind not in self._kinds:
            with self._database.transaction() as session:
                for row in session.exec(select(DocumentRow).where(DocumentRow.kind == kind.kind, _LIVE)):
                    if row.id not in self._revisions:
                        self._take(row)
            self._kinds.add(kind.kind)
        return {id: one for id, one in self.read.items() if isinstance(one, kind)}

    def all(self) -> dict[str, Document]:
        return {id: one for kind in KINDS.values() for id, one in self.of(kind).items()}

    def _take(self, row: DocumentRow) -> None:
        self._revisions[row.id] = row.revision
        try:
            self.read[row.id] = _document_of(row)
            self.damaged.pop(row.id, None)
        except DamagedRecord as error:
            self.read.pop(row.id, None)
            self.damaged[row.id] = str(error)

    def _drop(self, id: str) -> None:
        for held in (self.read, self.damaged, self._revisions):
            held.pop(id, None)

    def changed_elsewhere(self) -> list[str]:
        """Of the kinds that have been read, those that another program has since added, changed or deleted."""
        query = select(DocumentRow.id, DocumentRow.kind, DocumentRow.revision).where(_LIVE)
        with self._database.transaction() as session:
            rows = session.exec(query).all()
        stored = {id: revision for id, kind, revision in rows if kind in self._kinds or id in self._revisions}
        return [id for id in stored | self._revisions if stored.get(id) != self._revisions.get(id)]

    def read_again(self, ids: Iterable[str]) -> None:
        with self._database.transaction() as session:
            for id in ids:
                row = session.get(DocumentRow, id)
                if row and row.deleted is None:
                    self._take(row)
                else:
                    self._drop(id)

    def stale(self, session: Session, ids: Iterable[str]) -> list[str]:
        """Those that are no longer stored as they were read."""
        return [id for id in ids if _revision(session.get(DocumentRow, id)) != self._revisions.get(id)]

    def write(self, session: Session, changes: DocumentChanges) -> dict[str, int]:
        """Writes within the caller's transaction. Once that is committed, pass the result to `note_written`."""
        revisions = {}
        for id, document in changes.items():
            row = session.get(DocumentRow, id)
            if document:
                revisions[id] = max(time.time_ns(), row.revision + 1 if row else 0)
                record = json.dumps(document_record(document), ensure_ascii=False)
                session.merge(
                    DocumentRow(
                        id=id,
                        revision=revisions[id],
                        kind=document.kind,
                        name=document.title,
                        deleted=None,
                        record=record,
                    )
                )
            elif row and row.deleted is None:
                row.deleted = time.time()
        return revisions

    def note_written(self, changes: DocumentChanges, revisions: Mapping[str, int]) -> None:
        for id, document in changes.items():
            if document:
                self.read[id], self._revisions[id] = document, revisions[id]
                self.damaged.pop(id, None)
            else:
                self._drop(id)

    def trash(self) -> list[DeletedDocument]:
        """The deleted ones, the latest first."""
        query = "SELECT id, kind, name, deleted FROM document WHERE deleted IS NOT NULL ORDER BY deleted DESC"
        with self._database.transaction() as session:
            return list(map(DeletedDocument._make, session.connection().exec_driver_sql(query)))

    def from_trash(self, id: str) -> Document:
        """Reads a deleted one. Saving it brings it back."""
        with self._database.transaction() as session:
            row = session.get(DocumentRow, id)
            if row is None:
                raise GrimsheetError("That has been deleted for good.")
            return _document_of(row)

    def forget(self, ids: Iterable[str]) -> None:
        """Deletes those in the trash for good."""
        with self._database.transaction(writing=True) as session:
            for id in ids:
                session.exec(delete(DocumentRow).where(col(DocumentRow.id) == id, ~_LIVE))


def _revision(row: DocumentRow | None) -> int | None:
    return row.revision if row and row.deleted is None else None


def _document_of(row: DocumentRow) -> Document:
    try:
        return read_document(KINDS[row.kind], json.loads(row.record)).but(id=row.id)
    except (GrimsheetError, ValueError, TypeError, KeyError, RecursionError) as error:
        cause = error if isinstance(error, GrimsheetError) else "it is damaged."
        raise DamagedRecord(f"The {row.kind} {quoted(row.name)} cannot be read: {cause}") from None
