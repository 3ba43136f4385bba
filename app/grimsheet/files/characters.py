"""The character file: JSON that holds one character, or an array of them."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from pydantic_core import to_json

from grimsheet.core.model.character import Character
from grimsheet.core.records.audience import Audience
from grimsheet.core.sheets.sheet import Game
from grimsheet.files.disk import SIZE_LIMIT_MB, replacing
from grimsheet.files.json_text import members
from grimsheet.files.known_entries import KnownEntries
from grimsheet.files.records import from_record, to_record
from grimsheet.games import GAMES, Games
from grimsheet.sharing.party import Watch
from grimsheet.text.errors import GrimsheetError
from grimsheet.text.words import match, quoted

ATTACHMENT = "grimsheet-characters.json"  # its name inside a PDF
CHARACTER_LIMIT = 50_000
A_FEW = 100
MANY_BYTES = 500_000  # in a smaller file, sharing entries would not repay building a validator for each kind


def parse_characters(data: bytes, games: Games = GAMES) -> list[Character]:
    return list(each_in_json(data, games))


def each_in_json(data: bytes, games: Games, game: str = "") -> Iterator[Character]:
    """Yields a character file's characters. `game` is for those that name none."""
    known = KnownEntries() if len(data) > MANY_BYTES else None
    for position, typed in members(data):
        record = typed | {"game": game} if game and isinstance(typed, dict) and not match("game", typed) else typed
        if position is None:
            yield from_record(record, games)
            return
        if position > CHARACTER_LIMIT:
            raise GrimsheetError(f"the file holds more than the limit of {CHARACTER_LIMIT:,} characters.")
        try:
            yield from_record(record, games, known)
        except GrimsheetError as error:
            name = record.get("name") if isinstance(record, dict) else None
            raise GrimsheetError(f"character {position}{f' ({quoted(name)})' if name else ''}: {error}") from None


def format_characters(characters: Sequence[Character]) -> bytes:
    """Returns a character file to attach. It is not indented, since nobody reads it there."""
    return b"".join(_json_chunks(characters, indent=None))


def write_json(characters: Sequence[Character], path: Path, watch: Watch = iter) -> None:
    if len(characters) > CHARACTER_LIMIT:
        raise GrimsheetError(f"{path}: a file holds at most {CHARACTER_LIMIT:,} characters. Export them in parts.")
    with replacing(path) as file:
        file.writelines(_json_chunks(watch(characters), indent=1 if len(characters) <= A_FEW else None))
        if file.tell() > SIZE_LIMIT_MB * 10**6:
            raise GrimsheetError(f"{path}: it would be over {SIZE_LIMIT_MB} MB, too large to import. Export in parts.")


def _json_chunks(characters: Iterable[Character], indent: int | None) -> Iterator[bytes]:
    """Yields the file in chunks: always an array, so that a script need not care how many there are."""
    yield b"["
    for position, character in enumerate(characters):
        record = to_record(character)
        if character.left_as.made_for < Audience.GM and not character.gm_notes:
            record.pop("gm_notes", None)  # an empty field would invite a player to fill it in
        yield (b",\n" if position else b"\n") + to_json(record, indent=indent)
    yield b"\n]\n"


def examples(game: Game) -> list[Character]:
    files = sorted((game.data / "examples").iterdir(), key=lambda file: file.name)
    return [character for file in files for character in parse_characters(file.read_bytes())]
