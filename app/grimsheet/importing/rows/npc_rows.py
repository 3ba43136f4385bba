"""Reads characters from the rows of a spreadsheet. Each row gives a character, or says which cell is wrong."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from pydantic import ValidationError

from grimsheet.content.catalog import context
from grimsheet.content.own import own_entries
from grimsheet.core.model.character import Character
from grimsheet.core.sheets.sheet import Game
from grimsheet.files.table import npc_columns
from grimsheet.files.table.gear_cell import with_gear
from grimsheet.files.table.npc_columns import GAME, RECORD_KEY
from grimsheet.files.table.row_scores import adjusted
from grimsheet.games import GAMES, Games, definition, find_game
from grimsheet.importing.equal_parts import sharing_equal_parts
from grimsheet.importing.results import Reading, RowResult
from grimsheet.importing.rows.bad_cells import CellError, check_values, check_width
from grimsheet.importing.rows.row_edits import CarryingRow, carrying_rows, edited_character
from grimsheet.importing.rows.tables import Row, Spreadsheet, tables_in
from grimsheet.importing.sources import ImportSource
from grimsheet.spreadsheets.cells import NOTHING, column_letter
from grimsheet.spreadsheets.creature_cells import ScoreCell, is_absent, read_score, with_scores
from grimsheet.text.lists import joined
from grimsheet.text.validation_messages import UnknownName, validation_messages
from grimsheet.text.words import first_few, fold, likely_meant, quoted, suggestion

NO_RECORD = "It has no record, so it is a new character with only what its cells say."


def _known(heading: str) -> bool:
    return npc_columns.known_as(heading) in npc_columns.headings()


class _NoGame(CellError):
    pass


def npc_tables(source: ImportSource) -> list[Spreadsheet]:
    """Reads the tables that have the headings of characters."""
    tables = tables_in(source, _known)
    # A workbook's other sheets, such as a price list, may happen to have one heading that is known.
    return [table for table in tables if sum(map(_known, table.headings.cells)) > 1] or tables


def read_npcs(
    tables: Sequence[Spreadsheet],
    game: Game | None = None,
    games: Games = GAMES,
    watched: Callable[[list[tuple[Spreadsheet, Row]]], Iterable[tuple[Spreadsheet, Row]]] = iter,
) -> Reading[Character]:
    """Reads a character from each row. `game` is for rows that name none. `watched` may show progress."""
    rows = [(table, row) for table in tables for row in table.rows]
    carrying = carrying_rows(tables)
    known = {id(table): _headings_of_its_games(table, game, carrying) for table in tables}
    read = (_result(table, row, game, games, known[id(table)], carrying.get(id(row))) for table, row in watched(rows))
    results = list(sharing_equal_parts(read))
    unused = [message for table in tables for message in _unknown_columns(table, known[id(table)])]
    return Reading(results, unused, tables[0].skipped, tables[0].encoding)


def _headings_of_its_games(
    table: Spreadsheet, usual: Game | None, carrying: Mapping[int, CarryingRow | CellError]
) -> frozenset[str]:
    keys, named = [npc_columns.known_as(heading) for heading in table.headings.cells], set[str]()
    for row in table.rows:
        if isinstance(found := carrying.get(id(row)), CarryingRow):
            named |= GAMES.keys() & {str(found.carried.record.get("game"))}
        with suppress(CellError):
            named.add(_game(keys, row, usual).key)
    return npc_columns.headings(*(GAMES[key] for key in sorted(named)))


def _unknown_columns(table: Spreadsheet, known: frozenset[str]) -> Iterator[str]:
    for column, heading in enumerate(table.headings.cells):
        if npc_columns.known_as(heading) not in known and any(row[column].lower() not in NOTHING for row in table.rows):
            near = likely_meant(heading, [key.capitalize() for key in sorted(known)])
            if _known(heading):
                near = "It belongs to another game."
            cause = f"unknown column. {near}".strip() if heading else "it has no heading."
            yield f"{table.place(table.headings)}, {table.column(column)}: {cause}"


def _result(
    table: Spreadsheet,
    row: Row,
    game: Game | None,
    games: Games,
    known: frozenset[str],
    carrying: CarryingRow | CellError | None,
) -> RowResult[Character]:
    keys = [npc_columns.known_as(heading) for heading in table.headings.cells]
    place = table.place(row)
    try:
        check_width(row, len(keys))
        if isinstance(carrying, CellError):
            raise carrying
        if carrying:
            character, written, remark = edited_character(carrying, games, known)
        else:
            check_values(row, (column for column, key in enumerate(keys) if key in known))
            character, lacking = _character(games[_game(keys, row, game).key], keys, row, known)
            written, remark = None, NO_RECORD if RECORD_KEY in keys else ""
            if lacking:
                names = first_few([quoted(spell) for spell in lacking], 5)
                remark = f"{remark} No such spell is in the catalog, so it is kept in Notes: {names}.".strip()
    except CellError as error:
        name = row[keys.index("name")] if "name" in keys else ""
        column = table.column(error.column) if isinstance(error.column, int) else f"column {error.column}"
        return RowResult(place, name, fault=f"{column}: {error.cause}", lacks_game=isinstance(error, _NoGame))
    if character != written:
        before = {entry.name for entry in own_entries(written)} if written else set()
        if own := [quoted(entry.name) for entry in own_entries(character) if entry.name not in before]:
            remark = f"{remark} Not in the catalog, so without figures: {first_few(own, 5)}.".strip()
    return RowResult(place, character.name, character, remark=remark)


def _game(keys: list[str], row: Row, usual: Game | None) -> Game:
    column = keys.index(fold(GAME)) if fold(GAME) in keys else None
    if column is not None and row[column]:
        try:
            return find_game(row[column])
        except ValueError as error:
            raise CellError(row, column, str(error)) from None
    if usual is None:
        raise _NoGame(row, GAME if column is None else column, f"no game is given. {suggestion('', GAMES)}")
    return usual


def _character(game: Game, keys: list[str], row: Row, known: frozenset[str]) -> tuple[Character, list[str]]:
    """Returns the character of a row without a record, and the names of the spells that went to its notes."""
    fields, stats = npc_columns.fields(game), npc_columns.stats(game)
    record: dict[str, Any] = {"game": game.key}
    cells: dict[str, ScoreCell] = {}
    lacking: dict[str, ScoreCell] = {}  # only a creature can lack a score
    places: dict[str, int] = {}  # the column of each field and stat
    for column, (key, cell) in enumerate(zip(keys, row.cells, strict=False)):
        field = fields.get(key)
        is_text = field and field.field in npc_columns.FREE_TEXT
        if key in stats and is_absent(cell, stats[key], game.vitals):
            lacking[stats[key]] = ScoreCell(None)
        if not cell or (cell.lower() in NOTHING and not is_text) or key == fold(GAME) or key not in known:
            continue
        try:
            # A heading may name both a stat and a field, and then a number means the stat.
            if key in stats and (field is None or not any(map(str.isalpha, cell))):
                cells[stats[key]], target = read_score(cell), f"stat {stats[key]}"
            elif field:
                _put(record, target := field.field, field.read(cell))
            else:
                raise ValueError(f"{game.title} has no such column. Leave it empty in this row.")
        except ValueError as error:
            raise CellError(row, column, str(error)) from None
        if places.setdefault(target, column) != column:
            raise CellError(row, column, f"column {column_letter(places[target])} gives this already.")
    if not places:
        raise CellError(row, len(row.cells) - 1, "this row gives nothing of a character.")
    _settle_quick(game, record, cells)
    if "quick" in record:
        record["quick"] = with_scores(record["quick"], cells | lacking, game.vitals)
    for key, score in cells.items():
        if "quick" not in record and (score.value is None or score.note or score.words):
            raise CellError(row, places[f"stat {key}"], "only a creature’s score can be more than a whole number.")
    scores = {key: score.value or 0 for key, score in cells.items()}
    try:
        character, unknown_spells = _validated(game, record, row, places)
        return _with_scores(game, character, scores, row, places), unknown_spells
    except ValidationError as error:
        raise CellError(row, min(places.values()), validation_messages(error)[0].cause) from None


def _settle_quick(game: Game, record: dict[str, Any], scores: dict[str, ScoreCell]) -> None:
    """A row with a rating and no level is a creature. A Size alone does not make it one."""
    if game.vitals.block.rating in scores and "level" not in record:
        record.setdefault("quick", {})
    elif record.get("quick", {}).keys() == {"size"} and "size" in game.character_type.model_fields:
        record["size"] = record.pop("quick")["size"]


def _put(record: dict[str, Any], field: str, value: object) -> None:
    outer, _, inner = field.partition(".")
    npc_columns.check_length(value)
    if value is not None:
        record[outer] = record.get(outer, {}) | {inner: value} if inner else value


def _validated(game: Game, record: dict[str, Any], row: Row, places: dict[str, int]) -> tuple[Character, list[str]]:
    """A spell cannot be made from a name alone, so one that the catalog lacks goes to the notes, and is returned."""
    try:
        character: Character = game.character_type.model_validate(record, context=context(game))
    except ValidationError as error:
        faults = validation_messages(error)
        of_spells = [fault.error for fault in faults if fault.path[:1] == ("spells",)]
        if unknown := [raised.name for raised in of_spells if isinstance(raised, UnknownName)]:
            spells = [name for name in record["spells"] if name not in unknown]
            if spells != record["spells"]:
                notes = f"{record.get('notes', '')}\n\nSpells not in the catalog: {joined(unknown)}".strip()
                return _validated(game, record | {"spells": spells, "notes": notes}, row, places)[0], unknown
        fault = faults[0]
        column = places.get(".".join(map(str, fault.path[:2])), places.get(str(fault.path[0]) if fault.path else "", 0))
        cause = fault.error.cause if isinstance(fault.error, UnknownName) else fault.cause
        raise CellError(row, column, cause) from None
    return with_gear(game, character.but(inventory=()), character.inventory), []


def _with_scores(
    game: Game, character: Character, scores: dict[str, int], row: Row, places: dict[str, int]
) -> Character:
    """Gives the stats these final values. Where the rules give another, an adjustment makes up the difference."""
    sheet = game.evaluate(character)
    for key in scores:
        if key not in sheet.stats:
            raise CellError(row, places[f"stat {key}"], f"this character has no {game.stats[key].label}.")
    if character.quick:
        return character  # which has them typed in
    attributes = {key: score for key, score in scores.items() if key in sheet.attributes}
    sheet = game.evaluate(definition(game).character_columns().with_attributes(sheet, attributes))
    # In the order in which they are worked out, since one may follow from another.
    for key in (key for key in game.stats if key in scores):
        sheet = adjusted(sheet, key, scores[key])
    finished: Character = sheet.character
    return finished
