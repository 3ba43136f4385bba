"""A character as a JSON object. Files, the library and PDF attachments all pass through here."""

from collections.abc import Callable
from typing import Any

from pydantic import ValidationError

from grimsheet.content.catalog import context
from grimsheet.core.character import Character
from grimsheet.games import GAMES, Games, find_game
from grimsheet.text.errors import GrimsheetError
from grimsheet.text.validation_messages import validation_messages
from grimsheet.text.words import first_lines, fold, quoted, suggestion

FORMAT = 2
# UPGRADES[n] turns a record of format n into one of format n + 1.
UPGRADES: dict[int, Callable[[dict[str, Any]], dict[str, Any]]] = {
    1: dict,  # format 2 only adds fields. Actions are read from the text while the record is validated.
}

MOST_FAULTS = 3


def to_record(character: Character) -> dict[str, Any]:
    return {"format": FORMAT} | character.model_dump(mode="json", exclude_none=True)


def from_record(record: object, games: Games = GAMES) -> Character:
    """Reads a character. Raises GrimsheetError with the place and the cause; the caller adds which file.

    Short forms are filled in from what `games` offer.
    """
    if not isinstance(record, dict):
        raise GrimsheetError("a character is an object in curly brackets, with at least a game.")
    fields = dict(record)
    stated = _take(fields, "format")
    version = format_version(stated, FORMAT)
    for older in range(version, FORMAT):
        fields = UPGRADES[older](fields)
    named = _take(fields, "game")
    if named is None:
        raise GrimsheetError(f"game: this is required. {suggestion('', GAMES)}")
    try:
        game = games[find_game(str(named)).key]
    except ValueError as error:
        raise GrimsheetError(f"game: {error}") from None
    known = context(game, is_upgrading=stated is not None and version == 1)
    try:
        character: Character = game.character_type.model_validate(fields | {"game": game.key}, context=known)
    except ValidationError as error:
        found = list(dict.fromkeys(map(str, validation_messages(error))))
        raise GrimsheetError(first_lines(found, MOST_FAULTS)) from None
    return character


def _take(fields: dict[str, Any], name: str) -> object:
    keys = [key for key in fields if fold(key) == name]
    if len(keys) > 1:
        raise GrimsheetError(f"{name}: this field is given twice.")
    return fields.pop(keys[0]) if keys else None


def format_version(given: object, newest: int) -> int:
    """Reads a file's format version.

    Typed files leave it out and count as 1, so that later releases read them alike.
    """
    if given is None:
        return 1
    text = str(given).strip().removesuffix(".0")
    if not (text.isdecimal() and len(text) < 10 and int(text) >= 1):
        raise GrimsheetError(f"format: {quoted(given)} is not a format version. This Grimsheet writes {newest}.")
    if int(text) > newest:
        raise GrimsheetError(f"format: {text} comes from a newer Grimsheet. This one reads up to {newest}; update it.")
    return int(text)
