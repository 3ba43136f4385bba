"""The first step of an import works out what kind of file a source is. No other module chooses a reader."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from difflib import get_close_matches
from itertools import islice
from os.path import commonpath
from pathlib import Path
from typing import NamedTuple

from grimsheet.core.records.record import Word
from grimsheet.files.formats import JSON_SUFFIXES, PACK_SUFFIX, SUFFIXES, TABLE_SUFFIXES, TEXT_SUFFIXES
from grimsheet.files.json_text import members
from grimsheet.games import GAMES
from grimsheet.importing.pdf.attachment import is_pdf
from grimsheet.importing.sources import ImportSource
from grimsheet.text.errors import GrimsheetError
from grimsheet.text.words import fold

FILE_LIMIT = 1_000  # in a folder


class FileKind(Word):
    UNKNOWN = "unknown"
    CHARACTERS = "characters"
    CAMPAIGN = "campaign"
    PRINTOUT = "printed characters"
    FOUNDRY_ACTORS = "foundry actors"
    FOUNDRY_ITEMS = "foundry items"
    PACK = "pack"
    BOOK_TEXT = "book text"
    LIST = "list"
    NPC_TABLE = "table of characters"  # it is detected as a list, and its headings tell it apart when it is read


# These hold whole characters, so there is nothing in them to match or to correct.
CHARACTER_FILES = (FileKind.CHARACTERS, FileKind.CAMPAIGN, FileKind.PRINTOUT, FileKind.FOUNDRY_ACTORS)


class Detected(NamedTuple):
    file_kind: FileKind
    game: str = ""  # if finding the kind has shown it


def detect(source: ImportSource) -> Detected:
    """Returns the kind of a source. A pack and a table are known by their suffix, and all else by its content."""
    if source.parts:
        is_foundry = _json_kind(source.parts[0].data, creatures_as_items=True) is FileKind.FOUNDRY_ITEMS
        return Detected(FileKind.FOUNDRY_ITEMS if is_foundry else FileKind.LIST)
    if source.path is None:
        is_foundry = _json_kind(source.data) in (FileKind.FOUNDRY_ITEMS, FileKind.FOUNDRY_ACTORS)
        return Detected(FileKind.FOUNDRY_ITEMS) if is_foundry else _text_kind(source)
    if source.suffix == PACK_SUFFIX:
        return Detected(FileKind.PACK)
    if source.suffix in TABLE_SUFFIXES:
        return _text_kind(source) if source.suffix in TEXT_SUFFIXES else Detected(FileKind.LIST)
    if is_pdf(source.data):
        return Detected(FileKind.PRINTOUT if source.attached else FileKind.BOOK_TEXT)
    if source.suffix == ".pdf" and source.data.lstrip()[:1] not in (b"{", b"["):
        raise GrimsheetError("it is no PDF, or its start is damaged. Download or save it again.")
    return Detected(_json_kind(source.data))


def holds_whole_characters(source: ImportSource) -> bool:
    """Returns whether a file needs no preview. If it cannot be told, the preview says what is wrong."""
    try:
        return source.suffix not in TABLE_SUFFIXES and detect(source).file_kind in CHARACTER_FILES
    except GrimsheetError:
        return False


def _text_kind(source: ImportSource) -> Detected:
    from grimsheet.importing.book.text import game_of_text
    from grimsheet.importing.rows.workbooks import is_workbook

    game = None if is_workbook(source.data) else game_of_text(source.decoded()[0])
    return Detected(FileKind.BOOK_TEXT, game.key) if game else Detected(FileKind.LIST)


def _json_kind(data: bytes, creatures_as_items: bool = False) -> FileKind:
    """Judges JSON by its first member. Broken JSON goes to the reader of characters, which explains the fault."""
    try:
        position, first = next(members(data), (None, None))
    except GrimsheetError:
        return FileKind.CHARACTERS
    if not isinstance(first, dict):
        return FileKind.LIST if position and isinstance(first, list) else FileKind.CHARACTERS
    if "kind" in first:
        from grimsheet.files.campaigns import opens_campaign_file

        if opens_campaign_file(first):
            return FileKind.CAMPAIGN
    if next(iter(first), "") == "format":  # as Grimsheet writes a character
        return FileKind.CHARACTERS
    if "game" not in first:
        from grimsheet.importing.foundry.documents import first_document, is_content

        if document := first_document(position, first):
            return FileKind.FOUNDRY_ITEMS if is_content(document, creatures_as_items) else FileKind.FOUNDRY_ACTORS
    return FileKind.LIST if _opens_list(position, first) else FileKind.CHARACTERS


def _opens_list(position: int | None, first: dict[str, object]) -> bool:
    """Returns whether a first member has a spreadsheet's headings, or is a lone object that holds lists or an entry."""
    keys = {fold(key) for key in first}
    if (position is None and ("game" in keys or {"$schema", "properties"} <= keys)) or "format" in keys:
        return False  # known without loading every game
    own = {fold(field) for game in GAMES.values() for field in game.character_type.model_fields}
    others = {key: value for key, value in first.items() if fold(key) not in own}
    if position is None and "name" in keys:
        return _is_entry(keys & own, others, own)
    if position is None:
        holds_only_rows = bool(first) and all(map(_are_rows, first.values()))
        return holds_only_rows or any(isinstance(value, list | dict) for value in others.values())
    if not others:
        return False
    from grimsheet.files.table import npc_columns

    # A typed character with a misspelled field stays a character, and is told the nearest field.
    is_flat = not any(isinstance(value, dict) for value in first.values())
    has_heading = any(npc_columns.known_as(key) in npc_columns.headings() for key in others)
    return "game" not in keys or (is_flat and has_heading)


def _are_rows(value: object) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(row, dict) for row in value)


def _is_entry(own_keys: set[str], others: Iterable[str], character_keys: set[str]) -> bool:
    """Returns whether a named object has more keys of an entry than of a character, misspelled ones aside."""
    foreign = [key for key in others if not get_close_matches(fold(key), character_keys, 1, 0.8)]
    return len(foreign) >= max(len(own_keys - {"name", "id", "notes", "tags"}), 1)


def sources_in(paths: Iterable[Path], creatures_as_items: bool = False) -> tuple[list[ImportSource], list[Path]]:
    """Returns a source for each file and each file in a folder, and then the folders' files of no known suffix.

    With `creatures_as_items`, Foundry's creatures are read as content for a pack.
    """
    sources, others = list[ImportSource](), list[Path]()
    given = list(dict.fromkeys(paths))
    for path in given:
        if not path.is_dir():
            sources.append(ImportSource(path))
            continue
        found = sorted(islice(_files_under(path), FILE_LIMIT + 1))
        if len(found) > FILE_LIMIT:
            raise GrimsheetError(f"{path}: it holds more files than the limit of {FILE_LIMIT:,}.")
        known = [ImportSource(file, in_folder=True) for file in found if file.suffix.lower() in SUFFIXES]
        if not known:
            raise GrimsheetError(f"{path}: it holds no pack, spreadsheet, JSON list or text.")
        sources += known
        others += [file for file in found if file.suffix.lower() not in SUFFIXES]
    return _with_parts_joined(sources, given, creatures_as_items), others


def _files_under(folder: Path) -> Iterator[Path]:
    """Yields a folder's files, without hidden ones and the lock files that spreadsheet programs leave."""
    for path in folder.rglob("*"):
        is_hidden = any(part.startswith(".") for part in path.relative_to(folder).parts)
        if path.is_file() and not is_hidden and not path.name.startswith("~$"):
            yield path


def _with_parts_joined(sources: list[ImportSource], given: list[Path], creatures: bool) -> list[ImportSource]:
    """Makes one source of all Foundry's item files, since a shield is two, and one of each folder's lone entries."""
    items: dict[ImportSource, Path] = {}
    entries: dict[Path, list[ImportSource]] = {}
    for source in sources:
        if source.path and (source.suffix in JSON_SUFFIXES or source.suffix not in SUFFIXES):
            with suppress(GrimsheetError):  # reading the source says what is wrong with it
                file_kind = _json_kind(source.data, creatures)
                if file_kind is FileKind.FOUNDRY_ITEMS:
                    items[source] = source.path
                elif file_kind is FileKind.LIST and _holds_one_entry(source):
                    entries.setdefault(source.path.parent, []).append(source)
    joined = [
        ImportSource(_named(folder), in_folder=parts[0].in_folder, parts=parts)
        for folder, parts in entries.items()
        if len(parts) > 1 or parts[0].in_folder
    ]
    if items:
        files = {*items.values(), *(folder for file in items.values() for folder in file.parents)}
        first, *more = (path for path in given if path in files)
        joined.insert(0, ImportSource(_named(_shared_folder([first, *more]) if more else first), parts=list(items)))
    taken = {part for source in joined for part in source.parts}
    return [*joined, *(source for source in sources if source not in taken)]


def _holds_one_entry(source: ImportSource) -> bool:
    from grimsheet.importing.rows.json_rows import is_one_entry

    position, value = next(members(source.data))
    return position is None and is_one_entry(value)


def _shared_folder(paths: list[Path]) -> Path:
    with suppress(ValueError):  # they are on several drives
        if (shared := Path(commonpath([path.resolve() for path in paths]))).name:
            return shared
    return paths[0]


def _named(path: Path) -> Path:
    return path if path.stem.strip(".") else path.resolve()
