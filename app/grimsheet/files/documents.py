"""An encounter or a campaign as a JSON object. Files and the library both pass through here."""

from contextlib import suppress
from typing import TypeVar

from pydantic import ValidationError

from grimsheet.core.lazy import Lazy
from grimsheet.encounters.campaign import Campaign
from grimsheet.encounters.document import Document
from grimsheet.files.records import MOST_FAULTS
from grimsheet.files.upgrades.upgrade import Upgrade, stated_format, take
from grimsheet.games import find_game
from grimsheet.text.errors import GrimsheetError
from grimsheet.text.validation_messages import validation_messages
from grimsheet.text.words import first_lines, match

D = TypeVar("D", bound=Document)

# Format 2 allowed 200 of each creature, so a file may hold far more foes than can be added now.
FILE_FOE_LIMIT = 20_000  # in one encounter


def _encounter() -> type[Document]:
    from grimsheet.encounters.encounter import Encounter

    return Encounter


KINDS: Lazy[type[Document]] = Lazy({"campaign": lambda: Campaign, "encounter": _encounter})


def import_document(kind: type[D], record: dict[str, object]) -> D:
    """Reads a document that comes from a file. Too many foes are refused before any of them is read."""
    if kind.kind == "encounter":
        foes = sum(len(_listed(group, "members")) for group in _listed(record, "foes"))
        if foes > FILE_FOE_LIMIT:
            raise GrimsheetError(
                f"an encounter in a file holds at most {FILE_FOE_LIMIT:,} foes, and this has {foes:,}."
            )
    return read_document(kind, record)


def _listed(record: object, name: str) -> list[object]:
    value = record.get(match(name, record)) if isinstance(record, dict) else None
    return value if isinstance(value, list) else []


def read_document(kind: type[D], record: object) -> D:
    """Raises GrimsheetError with the place and the cause; the caller adds which file."""
    if not isinstance(record, dict):
        raise GrimsheetError(f"each {kind.kind} is an object in curly brackets, with at least a game.")
    fields = dict(record)
    stated = stated_format(take(fields, "format"))
    game = None
    with suppress(ValueError):  # validation reports an unknown game
        game = find_game(str(fields.get(match("game", fields) or "")))
    if game:
        fields = Upgrade(game, stated).upgraded(kind, fields)
    try:
        return kind.model_validate(fields)
    except ValidationError as error:
        found = list(dict.fromkeys(map(str, validation_messages(error))))
        raise GrimsheetError(first_lines(found, MOST_FAULTS)) from None
