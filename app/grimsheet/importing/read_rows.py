"""Decides whether a table holds characters or content, and of which game, and reads it so."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from grimsheet.core.model.character import Character
from grimsheet.core.model.creature import Creature
from grimsheet.core.sheets.sheet import Game
from grimsheet.files.formats import TEXT_SUFFIXES
from grimsheet.files.table.npc_columns import known_as
from grimsheet.importing.contents import Contents, ReadContext, Wanted
from grimsheet.importing.detect import FileKind
from grimsheet.importing.results import Reading
from grimsheet.importing.rows.content_lists import HoldsCharacters, by_kind, content_tables, likely_games, read_tables
from grimsheet.importing.rows.content_matching import content_columns, game_in
from grimsheet.importing.rows.npc_rows import npc_tables, read_npcs
from grimsheet.importing.rows.tables import Spreadsheet, tables_in
from grimsheet.importing.rows.workbooks import is_workbook
from grimsheet.importing.sources import CHARACTERS, ImportSource
from grimsheet.spreadsheets.cells import heading_key
from grimsheet.text.errors import GrimsheetError
from grimsheet.text.words import fold, listed

CLEAR_LEAD = 2  # columns that fit one game and not another

_SAMPLE = 20_000  # letters
_NAME_HEADING = re.compile(r'(?:^|[,;\t|])[ "*]{0,3}(?:\w{1,12} )?name[ "*]{0,20}(?:[,;\t|]|$)', re.IGNORECASE)
_PROSE = re.compile(r"(?=(?:\S+ ){3})(?:[^,;\t|]|[,;] )+[.!?]")  # a sentence, with no delimiter of cells


class GameUnclear(GrimsheetError):
    def __init__(self, games: Sequence[Game]) -> None:
        super().__init__(f"it could be for {listed([game.title for game in games], 'or')}.")
        self.games = games


def read_rows(source: ImportSource, context: ReadContext, contents: Contents) -> None:
    """Reads a table as the kind that the user gave, or else as what its headings and the user's wish suggest."""
    if source.kind != CHARACTERS and context.wanted is not Wanted.CHARACTERS:
        with suppress(HoldsCharacters):
            _read_content(source, context, contents)
            return
    _read_characters(source, context, contents)
    if not source.kind and (game := _game_of_bestiary(source, context, contents)):
        creatures = replace(source, game=game, kind=Creature.kind)
        if not source.parts:
            creatures.data = source.data
        _read_content(creatures, context, contents)


def refuse_prose(source: ImportSource, contents: Contents) -> None:
    """Raises if a source that gave no rows is a post or a page of a book, whose tables list nothing by name."""
    from grimsheet.importing.book.text import NO_ENTRIES

    if source.kind or source.matching or (source.path and source.suffix not in TEXT_SUFFIXES):
        return
    top = [] if is_workbook(source.data) else source.decoded()[0][:_SAMPLE].splitlines()
    has_names = any(_NAME_HEADING.search(line) for line in top)
    if not has_names and sum(bool(_PROSE.fullmatch(line.strip())) for line in top) > 1:
        contents.reading = Reading([])
        raise GrimsheetError(f"it holds nothing to import: {NO_ENTRIES}") from None


def _chosen(source: ImportSource, tables: Sequence[Spreadsheet]) -> list[Spreadsheet]:
    return [table for table in tables if source.sheet in ("", table.sheet)]


def _read_characters(source: ImportSource, context: ReadContext, contents: Contents) -> None:
    contents.file_kind, contents.game, contents.pack = FileKind.NPC_TABLE, source.game, None
    try:
        contents.tables = npc_tables(source)
    except GrimsheetError as error:
        _tables_without_headings(source, error)
        raise
    game, watched = context.games.get(source.game), partial(context.watch, "Reading rows…")
    contents.reading = read_npcs(_chosen(source, contents.tables), game, context.games, watched)
    contents.encoding = contents.reading.encoding


def _game_of_bestiary(source: ImportSource, context: ReadContext, contents: Contents) -> str:
    """Returns the game of a table of characters that is better read as a list of creatures, or else "".

    That is so if a pack was asked for, or if it has columns that no character has, which a creature keeps in its text.
    """
    npcs: list[Character] = contents.reading.made
    is_for_pack = context.wanted is Wanted.CONTENT and not source.in_folder
    if not (is_for_pack or contents.reading.skipped or not npcs):
        return ""
    if contents.reading.faults and len(_games_named(contents.tables)) > 1:
        return ""  # a wrong row may be another game's
    # A row with an id was exported from a library, and holds more than a creature can.
    is_stat_blocks = len({npc.game for npc in npcs}) == 1 and all(npc.quick and not npc.id for npc in npcs)
    if is_stat_blocks and (is_for_pack or contents.reading.skipped):
        return npcs[0].game
    headings = {known_as(heading) for table in contents.tables for heading in table.headings.cells}
    if context.wanted is not Wanted.CHARACTERS or headings & {"game", "level", "lvl"}:
        return ""
    with suppress(GrimsheetError):  # then the faults that it has as a table of characters stand
        tables = content_tables(source)
        games = [context.games[source.game]] if source.game else likely_games(source, context.games.values(), tables)
        if len(games) == 1 and by_kind(games[0], tables, source).keys() == {Creature.kind}:
            return games[0].key
    return ""


def _games_named(tables: Sequence[Spreadsheet]) -> set[str]:
    columns = [
        (table, at) for table in tables for at, cell in enumerate(table.headings.cells) if known_as(cell) == "game"
    ]
    return {fold(row[at]) for table, at in columns for row in table.rows if row[at]}


def _read_content(source: ImportSource, context: ReadContext, contents: Contents) -> None:
    contents.file_kind = FileKind.UNKNOWN
    try:
        tables = content_tables(source)
    except GrimsheetError as error:
        _offer_for_matching(source, context, contents, error)
        raise
    contents.file_kind, contents.tables, contents.encoding = FileKind.LIST, tables, tables[0].encoding
    if not source.kind and not source.game and "game" in map(heading_key, tables[0].headings.cells):
        raise HoldsCharacters
    _choose_game(source, context, contents)
    game, tables = context.games[contents.game], _chosen(source, tables)
    contents.pack = context.pack(game.key, source.pack_name)
    kinds = by_kind(game, tables, source)
    contents.layouts = [(table, content_columns(game)[kind]) for kind in kinds for table in kinds[kind]]
    reading = read_tables(tables, source, game, contents.pack)
    notes = [contents.game_note] if contents.game_note else []
    contents.reading = replace(reading, notes=[*notes, *reading.notes])


def _tables_without_headings(source: ImportSource, error: GrimsheetError) -> list[Spreadsheet]:
    """Returns the rows of a source that has no known heading. Raises `error` if it has only prose, or nothing."""
    tables, is_even = list[Spreadsheet](), False
    with suppress(GrimsheetError):
        tables = tables_in(source, bool)  # the fullest of the first rows gives the headings
        width, rows = len(tables[0].headings.cells), tables[0].rows
        is_even = width > 1 and sum(len(row.cells) == width for row in rows) * 2 > len(rows)
    if not is_even and (source.path is None or source.suffix in TEXT_SUFFIXES):
        from grimsheet.importing.book.text import NO_ENTRIES

        raise GrimsheetError(f"{error} As book text, {NO_ENTRIES}") from None
    if not tables:
        raise error
    return tables


def _offer_for_matching(source: ImportSource, context: ReadContext, contents: Contents, error: GrimsheetError) -> None:
    """Keeps rows with no known heading, so that the user can match their columns by hand."""
    tables = _tables_without_headings(source, error)
    contents.file_kind, contents.tables, contents.encoding = FileKind.LIST, tables, tables[0].encoding
    contents.game = source.game or context.usual_game
    if contents.game and (layout := content_columns(context.games[contents.game]).get(source.kind)):
        contents.layouts = [(table, layout) for table in _chosen(source, tables)]


def _choose_game(source: ImportSource, context: ReadContext, contents: Contents) -> None:
    """Sets the game of a list, with a note if its columns decided that."""
    contents.game = source.game
    if not contents.game and len(named := {game_in(name) for name in _games_named(contents.tables)} - {""}) == 1:
        (contents.game,) = named
    games = [game for game in context.games.values() if source.kind in ("", *content_columns(game))]
    if context.list_game and not contents.game:
        possible = likely_games(source, games, contents.tables, CLEAR_LEAD)
        contents.game = context.list_game if context.games[context.list_game] in possible else ""
    if contents.game:
        return
    likely = likely_games(source, games, contents.tables)
    contents.suits = [game.key for game in likely] if len(likely) > 1 else ()
    if contents.suits and not context.usual_game:
        raise GameUnclear(likely)
    contents.game = context.usual_game if context.usual_game in contents.suits else likely[0].key
    contents.game_note = f"its columns suit {listed([game.title for game in likely])}."
    if contents.suits:
        contents.game_note += f" It is read for {context.games[contents.game].title}. Check the game."
