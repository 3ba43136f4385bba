"""What would be lost when another file takes the place of the open library."""

from contextlib import suppress
from dataclasses import dataclass, field

from sqlmodel import col, select

from grimsheet.content.packs import Pack
from grimsheet.core.character import Character
from grimsheet.encounters.document import Document
from grimsheet.games import GAMES
from grimsheet.library.backups import Backup
from grimsheet.library.database import Database
from grimsheet.library.documents import Documents
from grimsheet.library.packs import Packs
from grimsheet.library.records import character_of
from grimsheet.library.schema import CharacterRow
from grimsheet.text.errors import GrimsheetError


@dataclass
class Displaced:
    """What the earlier file held, as far as it could be read."""

    backup: Backup | None = None  # of all of it, with its history
    characters: dict[str, Character] = field(default_factory=dict)  # those that the new file lacks or has otherwise
    packs: list[Pack] = field(default_factory=list)  # likewise
    documents: dict[str, Document] = field(default_factory=dict)  # likewise


def displaced(old: Database, new: Database) -> Displaced:
    """Collects what only the old file holds. That file may be damaged, so each part is read by itself."""
    found = Displaced()
    with suppress(GrimsheetError):
        found.backup = old.back_up()
    for id in _other_revisions(old, new):
        with suppress(GrimsheetError), old.transaction() as session:
            if row := session.get(CharacterRow, id):
                found.characters[id] = character_of(session, row, row.record)
    for game in GAMES:
        theirs = Packs(new).of(game)
        with suppress(GrimsheetError):
            found.packs += [pack for pack in Packs(old).of(game) if pack not in theirs]
    stored = Documents(new).all()
    with suppress(GrimsheetError):
        found.documents = {id: one for id, one in Documents(old).all().items() if stored.get(id) != one}
    return found


def _other_revisions(old: Database, new: Database) -> list[str]:
    query = select(col(CharacterRow.id), col(CharacterRow.revision))
    with new.transaction() as session:
        theirs = dict(session.exec(query).all())
    with suppress(GrimsheetError), old.transaction() as session:
        return [id for id, revision in session.exec(query) if theirs.get(id) != revision]
    return []
