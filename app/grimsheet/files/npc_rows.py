"""Reads characters from the rows of a spreadsheet. Each row gives a character, or says which cell is wrong."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from grimsheet.content.catalog import context
from grimsheet.content.own import own_entries
from grimsheet.core import edits
from grimsheet.core.character import Character
from grimsheet.core.effect import Adjustment
from grimsheet.core.sheet import Game
from grimsheet.files import npc_columns
from grimsheet.files.disk import read_file
from grimsheet.files.npc_columns import GAME, game_columns, heading_key
from grimsheet.games import GAMES, Games, find_game, part
from grimsheet.spreadsheets.character_columns import NOTHING, whole
from grimsheet.spreadsheets.reading import Row, Spreadsheet, column_letter, parse_tables, parse_text
from grimsheet.text.errors import GrimsheetError
from grimsheet.text.validation_messages import validation_messages
from grimsheet.text.words import counted, fold, listed, quoted, suggestion

REASON = "From the spreadsheet"
NO_GAME = "no game is given."
MOST_SHOWN = 10
MOST_ITEMS = 500


@dataclass(frozen=True, slots=True)
class Line:
    """What came of one row."""

    place: str  # "row 4"
    name: str
    character: Character | None = None
    fault: str = ""  # with its column
    remark: str = ""


@dataclass(frozen=True)
class Reading:
    source: str
    lines: Sequence[Line]
    unknown: Sequence[str]  # a message for each column that none of the rows’ games has

    @property
    def characters(self) -> list[Character]:
        return [line.character for line in self.lines if line.character]

    @property
    def faults(self) -> list[str]:
        return [f"{line.place}, {line.fault}" for line in self.lines if line.fault]

    def checked(self, skip_rows: bool = False, skip_columns: bool = False) -> list[Character]:
        """Its characters, if all is well or may be skipped."""
        found = [*(() if skip_columns else self.unknown), *(() if skip_rows else self.faults)]
        if found:
            more = [f"(and {len(found) - MOST_SHOWN} more)"] if len(found) > MOST_SHOWN else []
            raise GrimsheetError(f"{self.source}: " + "\n  ".join(found[:MOST_SHOWN] + more))
        return self.characters


class _Wrong(Exception):
    def __init__(self, column: int | None, cause: str) -> None:
        self.column, self.cause = column, cause


def _known(heading: str) -> bool:
    return heading_key(heading) in npc_columns.headings()


def npc_tables(source: Path | str) -> list[Spreadsheet]:
    """Of a file, or of pasted text."""
    data = read_file(source) if isinstance(source, Path) else None
    try:
        tables = [parse_text(str(source), _known)] if data is None else parse_tables(data, _known)
        # A workbook's other sheets, such as a price list, may happen to have one heading that is known.
        tables = [one for one in tables if sum(map(_known, one.headings.cells)) > 1] or tables
        if not any(table.rows for table in tables):
            raise GrimsheetError("there are no rows under the headings.")
    except GrimsheetError as error:
        raise GrimsheetError(f"{source_name(source)}: {error}") from None
    return tables


def source_name(source: Path | str) -> str:
    return str(source) if isinstance(source, Path) else "Pasted rows"


def read_rows(path: Path, game: Game[Any] | None = None, games: Games = GAMES) -> Reading:
    return reading(str(path), npc_tables(path), game, games=games)


def reading(
    source: str,
    tables: Sequence[Spreadsheet],
    game: Game[Any] | None = None,
    watched: Callable[[list[tuple[Spreadsheet, Row]]], Iterable[tuple[Spreadsheet, Row]]] = iter,
    games: Games = GAMES,
) -> Reading:
    """`game` is for rows that name none. `watched` may show progress."""
    rows = [(table, row) for table in tables for row in table.rows]
    known = {id(table): _headings_of_its_games(table, game) for table in tables}
    lines = [_line(table, row, game, games, known[id(table)]) for table, row in watched(rows)]
    return Reading(source, lines, [one for table in tables for one in _unknown_columns(table, known[id(table)])])


def _headings_of_its_games(table: Spreadsheet, usual: Game[Any] | None) -> frozenset[str]:
    keys, named = [heading_key(heading) for heading in table.headings.cells], set()
    for row in table.rows:
        with suppress(_Wrong):
            named.add(_game(keys, row, usual).key)
    return npc_columns.headings(*(GAMES[key] for key in sorted(named)))


def _unknown_columns(table: Spreadsheet, known: frozenset[str]) -> Iterator[str]:
    for column, heading in enumerate(table.headings.cells):
        if heading_key(heading) not in known and any(row[column].lower() not in NOTHING for row in table.rows):
            hint = suggestion(heading, [one.capitalize() for one in sorted(known)])
            near = hint if fold(heading)[:1] == fold(hint.partition('"')[2])[:1] else ""
            near = "It belongs to another game." if _known(heading) else near
            cause = f"unknown column. {near}".strip() if heading else "it has no heading."
            yield f"{table.place(table.headings)}, {table.column(column)}: {cause}"


def _line(table: Spreadsheet, row: Row, game: Game[Any] | None, games: Games, known: frozenset[str]) -> Line:
    keys = [heading_key(heading) for heading in table.headings.cells]
    place, name = table.place(row), row[keys.index("name")] if "name" in keys else ""
    try:
        if len(row.cells) > len(keys):
            cause = "this is beyond the last heading. In CSV, a cell that holds a comma needs quotes around it."
            raise _Wrong(len(row.cells) - 1, cause)
        character = _character(games[_game(keys, row, game).key], keys, row, known)
    except _Wrong as wrong:
        column = f"column {GAME}" if wrong.column is None else table.column(wrong.column)
        return Line(place, name, fault=f"{column}: {wrong.cause}")
    own = [quoted(entry.name) for entry in own_entries(character)]
    remark = f"Not in the catalog, so without figures: {listed(own[:5])}" if own else ""
    more = f" (and {counted(len(own) - 5, 'other')})." if len(own) > 5 else "."
    return Line(place, character.name, character, remark=remark and remark + more)


def _game(keys: list[str], row: Row, usual: Game[Any] | None) -> Game[Any]:
    column = keys.index(fold(GAME)) if fold(GAME) in keys else None
    if column is not None and row[column]:
        try:
            return find_game(row[column])
        except ValueError as error:
            raise _Wrong(column, str(error)) from None
    if usual is None:
        raise _Wrong(column, f"{NO_GAME} {suggestion('', GAMES)}")
    return usual


def _character(game: Game[Any], keys: list[str], row: Row, known: frozenset[str]) -> Character:
    fields, stats = npc_columns.fields(game), npc_columns.stats(game)
    record: dict[str, Any] = {"game": game.key}
    scores: dict[str, int] = {}
    places: dict[str, int] = {}  # the column of each field and stat
    for column, (key, cell) in enumerate(zip(keys, row.cells, strict=False)):
        field = fields.get(key)
        is_text = field and field.field in ("name", "notes", "gm_notes")
        if not cell or (cell.lower() in NOTHING and not is_text) or key == fold(GAME) or key not in known:
            continue
        try:
            # A heading may name both a stat and a field, and then a number means the stat.
            if key in stats and (field is None or not any(map(str.isalpha, cell))):
                scores[stats[key]], target = whole(cell), f"stat {stats[key]}"
            elif field:
                _put(record, target := field.field, field.read(cell))
            else:
                raise ValueError(f"{game.title} has no such column. Leave it empty in this row.")
        except ValueError as error:
            raise _Wrong(column, str(error)) from None
        if places.setdefault(target, column) != column:
            raise _Wrong(column, f"column {column_letter(places[target])} gives this already.")
    if not places:
        raise _Wrong(len(row.cells) - 1, "this row gives nothing of a character.")
    try:
        return _with_scores(game, _validated(game, record, places), scores, places)
    except ValidationError as error:
        raise _Wrong(min(places.values()), validation_messages(error)[0].cause) from None


def _put(record: dict[str, Any], field: str, value: object) -> None:
    outer, _, inner = field.partition(".")
    if isinstance(value, list) and len(value) > MOST_ITEMS:
        raise ValueError(f"a cell can list at most {MOST_ITEMS}.")
    if value is not None:
        record[outer] = record.get(outer, {}) | {inner: value} if inner else value


def _validated(game: Game[Any], record: dict[str, Any], places: dict[str, int]) -> Character:
    try:
        character: Character = game.character_type.model_validate(record, context=context(game))
    except ValidationError as error:
        fault = validation_messages(error)[0]
        column = places.get(".".join(map(str, fault.path[:2])), places.get(str(fault.path[0]) if fault.path else "", 0))
        raise _Wrong(column, fault.cause.removesuffix(" Or write it out in full.")) from None
    items, character = character.inventory, character.but(inventory=())
    for item in items:
        character = part(game, "edits").pick_up(character, item)
    return character


def _with_scores(game: Game[Any], character: Character, scores: dict[str, int], places: dict[str, int]) -> Character:
    """Each number is the stat's final value. Where the rules give another, an adjustment makes up the difference."""
    sheet = game.evaluate(character)
    for key in scores:
        if key not in sheet.stats:
            raise _Wrong(places[f"stat {key}"], f"this character has no {game.stats[key].label}.")
    if character.quick:
        return character.but(quick=character.quick.but(stats=scores))
    attributes = {key: score for key, score in scores.items() if key in sheet.attributes}
    sheet = game.evaluate(game_columns(game).with_attributes(sheet, attributes))
    # In the order in which they are worked out, since one may follow from another.
    for key in (key for key in game.stats if key in scores):
        if (value := sheet.stats[key].value) != scores[key]:
            ways = [{"set": scores[key]}] if value is None else [{"add": scores[key] - value}, {"set": scores[key]}]
            for way in ways:  # adding lets it grow with the level, but cannot pass a limit
                adjustment = Adjustment.model_validate({"stat": key, "reason": REASON, **way})
                adjusted = game.evaluate(edits.append(sheet.character, "adjustments", adjustment))
                if adjusted[key] == scores[key]:
                    break
            sheet = adjusted
    finished: Character = sheet.character
    return finished
