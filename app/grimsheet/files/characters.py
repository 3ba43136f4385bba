"""The character file: JSON that holds one character, or an array of them."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from grimsheet.core.character import Character
from grimsheet.core.disk import read_file, replacing
from grimsheet.core.errors import GrimsheetError
from grimsheet.core.sheet import Game
from grimsheet.core.words import quoted
from grimsheet.files.attachment import attached, is_pdf
from grimsheet.files.records import from_record, to_record


def read_characters(path: Path) -> list[Character]:
    """From a character file, or from a PDF that carries one."""
    data = read_file(path)
    try:
        return parse_characters(attached(data) if is_pdf(data) else data)
    except GrimsheetError as error:
        raise GrimsheetError(f"{path}: {error}") from None


def parse_characters(data: bytes) -> list[Character]:
    parsed = _parse(data)
    if not isinstance(parsed, list):
        return [from_record(parsed)]
    characters = []
    for position, record in enumerate(parsed, 1):
        try:
            characters.append(from_record(record))
        except GrimsheetError as error:
            name = record.get("name") if isinstance(record, dict) else None
            raise GrimsheetError(f"character {position}{f' ({quoted(name)})' if name else ''}: {error}") from None
    return characters


def format_characters(characters: Sequence[Character], gm_notes: bool = True) -> bytes:
    """Always an array, so that a script need not care how many there are."""
    records = [to_record(character) for character in characters]
    if not gm_notes:
        # Left out rather than emptied, which tells an import to keep those that are stored.
        for record in records:
            del record["gm_notes"]
    return json.dumps(records, indent=1, ensure_ascii=False).encode() + b"\n"


def write_characters(characters: Sequence[Character], path: Path) -> None:
    with replacing(path) as file:
        file.write(format_characters(characters))


def examples(game: Game[Any]) -> list[Character]:
    files = sorted((game.data / "examples").iterdir(), key=lambda file: file.name)
    return [character for file in files for character in parse_characters(file.read_bytes())]


def _parse(data: bytes) -> object:
    if not data.strip():
        raise GrimsheetError("the file is empty.")
    try:
        # Not strict: people press Enter inside a note.
        return json.loads(data, object_pairs_hook=_without_repeats, strict=False)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise GrimsheetError(f"line {line}: this is not UTF-8 text. Save the file with the encoding UTF-8.") from None
    except json.JSONDecodeError as error:
        raise GrimsheetError(f"line {error.lineno}, column {error.colno}: not valid JSON: {_cause(error)}.") from None
    except RecursionError:
        raise GrimsheetError("its brackets are nested too deeply.") from None
    except ValueError:
        raise GrimsheetError("it holds a number with thousands of digits.") from None


def _cause(error: json.JSONDecodeError) -> str:
    before, after = error.doc[: error.pos].rstrip()[-1:], error.doc[error.pos :].lstrip()[:2]
    if not after:
        return "the file ends too soon"
    if before == "," and after[0] in "]}":
        return "remove the comma before the closing bracket"
    if after[0] in "“”„‘’'":
        return 'use straight double quotes (")'
    if after[0] == "#" or after in ("//", "/*"):
        return "it cannot hold comments"
    if error.msg == "Extra data":
        return "more follows the first character; put several in square brackets, with commas between"
    return error.msg[0].lower() + error.msg[1:].removesuffix(" at")


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in pairs:
        if key in fields:
            raise GrimsheetError(f"{quoted(key)} is given twice in one object.")
        fields[key] = value
    return fields
