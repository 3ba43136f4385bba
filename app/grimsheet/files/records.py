"""A character as a JSON object. Files, the library and PDF attachments all pass through here."""

from typing import Any

from pydantic import ValidationError

from grimsheet.content.catalog import context
from grimsheet.core.model.character import Character
from grimsheet.core.records.record import Record
from grimsheet.files.known_entries import KnownEntries
from grimsheet.files.upgrades.upgrade import Upgrade, stated_format, take
from grimsheet.games import GAMES, Games, find_game
from grimsheet.text.errors import GrimsheetError
from grimsheet.text.validation_messages import validation_messages
from grimsheet.text.words import first_lines, suggestion
from grimsheet.version import FORMAT

MOST_FAULTS = 3


def to_record(stored: Record) -> dict[str, Any]:
    """Returns a character, a campaign or an encounter as the data that files and the library hold."""
    return {"format": FORMAT} | stored.model_dump(mode="json", exclude_none=True)


def from_record(record: object, games: Games = GAMES, known: KnownEntries | None = None) -> Character:
    """Reads a character. Raises GrimsheetError with the place and the cause; the caller adds which file.

    Short forms are filled in from what `games` offer.
    """
    if not isinstance(record, dict):
        raise GrimsheetError("a character is an object in curly brackets, with at least a game.")
    fields = dict(record)
    stated = stated_format(take(fields, "format"))
    named = take(fields, "game")
    if named is None:
        raise GrimsheetError(f"game: this is required. {suggestion('', GAMES)}")
    try:
        game = games[find_game(str(named)).key]
    except ValueError as error:
        raise GrimsheetError(f"game: {error}") from None
    upgrade = Upgrade(game, stated)
    fields = known.upgraded(fields, upgrade) if known else upgrade.upgraded(game.character_type, fields)
    fields |= {"game": game.key}
    try:
        character: Character = game.character_type.model_validate(fields, context=context(game))
    except ValidationError as error:
        found = list(dict.fromkeys(map(str, validation_messages(error))))
        raise GrimsheetError(first_lines(found, MOST_FAULTS)) from None
    return character
