"""The second step of an import reads a source with the reader for its kind. Each is imported when first needed."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any

from grimsheet.core.model.character import Character
from grimsheet.files.characters import each_in_json
from grimsheet.importing.contents import Contents, ReadContext
from grimsheet.importing.detect import FileKind, detect
from grimsheet.importing.equal_parts import sharing_equal_parts
from grimsheet.importing.results import Reading, RowResult, SourceLocation
from grimsheet.importing.sources import ImportSource
from grimsheet.text.errors import Cancelled, GrimsheetError

_EMPTY_PDF = (
    "this PDF carries no characters, and its text has no entry of a book. A scan has no text, and a blank "
    "sheet or a copy made with “Print to PDF” has no character attached."
)


def read(source: ImportSource, context: ReadContext) -> Contents:
    """Returns what a source holds. A fault of the whole source is its `error`, and only Cancel raises."""
    contents = Contents()
    try:
        with _naming(source):
            contents.file_kind, contents.game = detect(source)
            _READERS[contents.file_kind](source, context, contents)
    except Cancelled:
        raise
    except GrimsheetError as error:
        contents.error = error
    return contents


@contextmanager
def _naming(source: ImportSource) -> Iterator[None]:
    """Starts an error with the source's name, unless it names the source or one of its parts already."""
    try:
        yield
    except GrimsheetError as error:
        if not str(error).startswith(tuple(f"{named}: " for named in (source, *source.parts))):
            error.args = (f"{source}: {error}",)
        raise


def _numbered(records: Iterable[Any]) -> list[RowResult[Any]]:
    return [RowResult(SourceLocation("", number), record.name, record) for number, record in enumerate(records, 1)]


def _each_character(context: ReadContext, records: Iterable[Any]) -> Iterable[Any]:
    return context.watch("Reading characters…", sharing_equal_parts(records))


def _characters(source: ImportSource, context: ReadContext, contents: Contents) -> None:
    characters = each_in_json(source.data, context.games, source.game)
    contents.reading = Reading(_numbered(_each_character(context, characters)))


def _campaign(source: ImportSource, context: ReadContext, contents: Contents) -> None:
    from grimsheet.files.campaigns import each_in_campaign_file

    records = list(_each_character(context, each_in_campaign_file(source.data, context.games)))
    contents.extras = [record for record in records if not isinstance(record, Character)]
    contents.reading = Reading(_numbered(record for record in records if isinstance(record, Character)))


def _printout(source: ImportSource, context: ReadContext, contents: Contents) -> None:
    from grimsheet.importing.pdf.filled_form import filled_in

    pdf, changes, skipped = source.attached, list[str](), list[str]()
    assert pdf is not None
    printed = each_in_json(pdf.characters, context.games)
    characters = filled_in(printed, pdf, context.games, changes.append, skipped.append)
    contents.reading = Reading(_numbered(_each_character(context, characters)), skipped, changes)


def _foundry_actors(source: ImportSource, context: ReadContext, contents: Contents) -> None:
    from grimsheet.importing.foundry.entries import each_actor

    skipped: list[str] = []
    characters = each_actor(source.data, context.games, skipped.append)
    contents.reading = Reading(_numbered(_each_character(context, characters)), skipped)


def _foundry_items(source: ImportSource, context: ReadContext, contents: Contents) -> None:
    from grimsheet.importing.foundry.documents import documents, game_of
    from grimsheet.importing.foundry.entries import read_items

    games, found = {source.game: context.games[source.game]} if source.game else context.games, []
    for part in source.parts or [source]:
        with _naming(part):
            for document in documents(part.data):
                contents.game = game_of(document, games)[0].key
                found.append(document)
    if contents.game:
        contents.pack = context.pack(contents.game, source.pack_name)
    contents.reading = read_items(found, context.games, contents.pack)


def _pack(source: ImportSource, context: ReadContext, contents: Contents) -> None:
    from grimsheet.content.kept_answers import with_answers_of
    from grimsheet.files.packs import pack_from, parse_toml

    watched = partial(context.watch, f"Reading {source.name}…")
    pack = pack_from(parse_toml(source.data), context.games, source.stem, source.game, watched)
    if source.game and source.game != pack.game:
        raise GrimsheetError(f"game: this pack is for {pack.game}, not {source.game}.")
    pack = pack.renamed(source.pack) if source.pack else pack
    held = {(entry.kind, entry.name): entry for entry in context.pack(pack.game, pack.name).entries}
    numbered = _numbered(pack.entries)
    results = [
        replace(result, made=with_answers_of(old := held.get((result.made.kind, result.name)), result.made), old=old)
        for result in numbered
        if result.made
    ]
    contents.game, contents.pack, contents.reading = pack.game, pack.holding(()), Reading(results)


def _book_text(source: ImportSource, context: ReadContext, contents: Contents) -> None:
    from grimsheet.importing.book.text import BookText, game_of_text, read_book

    if contents.game:
        book = BookText(*source.decoded(), title=source.stem)
    else:  # a PDF, whose game shows only once its pages are read
        from grimsheet.importing.pdf.text import pdf_text

        contents.file_kind = FileKind.UNKNOWN
        watched = partial(context.watch, f"Reading the pages of {source.name}…")
        book = source.pdf_text = source.pdf_text or pdf_text(source.data, watched, source.password)
        if (game := game_of_text(book.text)) is None:
            raise GrimsheetError(_EMPTY_PDF)
        contents.file_kind, contents.game = FileKind.BOOK_TEXT, game.key
    contents.game, contents.encoding = source.game or contents.game, book.encoding
    contents.pack = context.pack(contents.game, source.pack_name)
    watched = partial(context.watch, f"Reading {source.name}…")
    contents.reading = read_book(book, context.games[contents.game], contents.pack, watched)


def _rows(source: ImportSource, context: ReadContext, contents: Contents) -> None:
    from grimsheet.importing.read_rows import read_rows, refuse_prose

    try:
        read_rows(source, context, contents)
    except Cancelled:
        raise
    except GrimsheetError:
        refuse_prose(source, contents)
        raise
    if not contents.reading.made:
        refuse_prose(source, contents)


_READERS: Mapping[FileKind, Callable[[ImportSource, ReadContext, Contents], None]] = {
    FileKind.CHARACTERS: _characters,
    FileKind.CAMPAIGN: _campaign,
    FileKind.PRINTOUT: _printout,
    FileKind.FOUNDRY_ACTORS: _foundry_actors,
    FileKind.FOUNDRY_ITEMS: _foundry_items,
    FileKind.PACK: _pack,
    FileKind.BOOK_TEXT: _book_text,
    FileKind.LIST: _rows,
}
