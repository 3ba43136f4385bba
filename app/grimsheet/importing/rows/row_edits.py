"""Reads a row that carries its character. The cells that differ from what was written are edits to that record."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from pydantic import ValidationError

from grimsheet.content.catalog import context
from grimsheet.core.model.character import Character
from grimsheet.core.records.audience import Audience
from grimsheet.core.sheets.sheet import Game
from grimsheet.files.records import from_record
from grimsheet.files.table import npc_columns
from grimsheet.files.table.npc_columns import GAME, RECORD_KEY
from grimsheet.files.table.row_record import UNPACKED_LIMIT_MB, RowRecord, read_record
from grimsheet.files.table.row_scores import REASON, with_edited_score
from grimsheet.games import Games, find_game
from grimsheet.importing.rows.bad_cells import CellError, check_values
from grimsheet.importing.rows.resaving import has_lost_letters, is_cut, is_unchanged
from grimsheet.importing.rows.tables import Row, Spreadsheet
from grimsheet.spreadsheets.cells import NOTHING, column_letter
from grimsheet.spreadsheets.character_columns import CellEdit, CharacterColumn
from grimsheet.spreadsheets.creature_cells import ScoreCell, is_absent, read_score
from grimsheet.text.errors import GrimsheetError
from grimsheet.text.validation_messages import UnknownName, validation_messages
from grimsheet.text.words import fold, listed, quoted

Target = CharacterColumn[Any] | str  # a field's column, or a stat's key


@dataclass(eq=False)
class CarryingRow:
    table: Spreadsheet
    row: Row
    keys: Sequence[str]  # of its table's headings
    carried: RowRecord
    copy_of: "CarryingRow | None" = None  # the row that keeps the id which both carry
    is_misplaced: bool = False  # its record belongs to another row

    @property
    def name(self) -> str:
        return self.row[self.keys.index("name")] if "name" in self.keys else self.written_name

    @property
    def written_name(self) -> str:
        return self.carried.cells.get("Name", "")

    @property
    def is_renamed(self) -> bool:
        return not is_unchanged(self.written_name, self.name, self.table.encoding)

    @property
    def has_lost_secrets(self) -> bool:
        """Returns whether a cell that held a secret was emptied or deleted, as before handing the file to players."""
        filled = {key for column, key in enumerate(self.keys) if self.row[column]}
        columns = (column for column in npc_columns.SECRET_COLUMNS if column.heading in self.carried.cells)
        return any(filled.isdisjoint(map(fold, (column.heading, *column.also))) for column in columns)

    def differing(self) -> dict[int, str]:
        """Returns what was written in each column whose cell says something else now."""
        written = {npc_columns.known_as(heading): cell for heading, cell in self.carried.cells.items()}
        cells = ((column, written.get(key, "")) for column, key in enumerate(self.keys) if key != RECORD_KEY)
        return {column: old for column, old in cells if not is_unchanged(old, self.row[column], self.table.encoding)}


def carrying_rows(tables: Sequence[Spreadsheet]) -> dict[int, CarryingRow | CellError]:
    """Returns the rows that have a record, or what is wrong with it, by the `id()` of each row."""
    found: dict[int, CarryingRow | CellError] = {}
    room = UNPACKED_LIMIT_MB * 10**6
    for table in tables:
        keys = [npc_columns.known_as(heading) for heading in table.headings.cells]
        columns = [column for column, key in enumerate(keys) if key == RECORD_KEY]
        for row in table.rows if columns else ():
            if cells := [row[column] for column in columns if row[column].lower() not in NOTHING]:
                try:
                    carried = read_record(cells, room)
                except ValueError as error:
                    found[id(row)] = CellError(row, columns[0], str(error))
                else:
                    found[id(row)], room = CarryingRow(table, row, keys, carried), room - carried.size
    rows = [row for row in found.values() if isinstance(row, CarryingRow)]
    _mark_copies(rows)
    _mark_misplaced(rows)
    return found


def _mark_copies(rows: Sequence[CarryingRow]) -> None:
    """Of the rows that carry one id, the one that kept its name, or else was edited least, keeps the id."""
    by_id: dict[str, list[CarryingRow]] = {}
    for row in rows:
        if given := row.carried.record.get("id"):
            by_id.setdefault(str(given), []).append(row)
    for twins in (twins for twins in by_id.values() if len(twins) > 1):
        original = min(twins, key=lambda row: (row.is_renamed, len(row.differing())))
        for row in twins:
            row.copy_of = None if row is original else original


def _mark_misplaced(rows: Sequence[CarryingRow]) -> None:
    """Sorting some columns only puts each character's cells beside the record of another."""
    renamed = [row for row in rows if row.is_renamed and not row.copy_of]
    becomes = {row.written_name: row.name for row in renamed if row.name != row.written_name}
    # Only names that go round in a circle were moved. Guard 1 may well become Guard 2 while that becomes Guard 3.
    moved: set[str] = set()
    while becomes:
        name, path = next(iter(becomes)), []
        while name in becomes:
            path.append(name)
            name = becomes.pop(name)
        moved.update(path[path.index(name) :] if name in path else ())
    for row in renamed:
        row.is_misplaced = row.written_name in moved


def edited_character(carrying: CarryingRow, games: Games, known: frozenset[str]) -> tuple[Character, Character, str]:
    """Returns the row's character, the record that it was written from, and a remark. Raises CellError."""
    row, record_column = carrying.row, carrying.keys.index(RECORD_KEY)
    if carrying.is_misplaced:
        cause = (
            f"this is the record of {quoted(carrying.written_name)}, and that of {quoted(carrying.name)} is in another "
            "row. Some columns were sorted without this one. Undo that, and sort whole rows."
        )
        raise CellError(row, record_column, cause)
    try:
        written = from_record(carrying.carried.record, games)
    except GrimsheetError as error:
        raise CellError(row, record_column, str(error)) from None
    if carrying.has_lost_secrets:
        written = written.but(left_as=written.left_as.but(made_for=min(written.left_as.made_for, Audience.OWNER)))
    game, character, remarks = games[written.game], written, []
    for column, target in _in_order(game, dict(_edits(carrying, game, known))):
        try:
            character = _applied(CellEdit(game, context(game), written, character, row[column]), target)
        except ValidationError as error:
            fault = validation_messages(error)[0]
            cause = fault.error.cause if isinstance(fault.error, UnknownName) else fault.cause
            raise CellError(row, column, cause) from None
        except (ValueError, GrimsheetError) as error:
            raise CellError(row, column, str(error)) from None
        if isinstance(target, str) and row[column].lower() in NOTHING and not character.quick:
            remarks.append(f"{carrying.table.headings[column]} is empty, so the rules give it.")
    new = [found for found in character.adjustments if found.reason == REASON and found not in written.adjustments]
    if labels := [game.stats[found.stat].label for found in new]:
        remarks.append(f"The rules give another {listed(labels)}, so an adjustment makes up the difference.")
    if original := carrying.copy_of:
        remarks.append(f"It is a copy of {original.table.place(original.row)}, and so a new character.")
        return character.but(id=None, left_as=None), written, " ".join(remarks)
    if character.name != written.name:
        remarks.append(f"It is {quoted(written.title)} under a new name. Keep both adds it as a new character.")
    return character.but(left_as=written.left_as.but(unedited=written)), written, " ".join(remarks)


def _edits(carrying: CarryingRow, game: Game, known: frozenset[str]) -> Iterator[tuple[int, Target]]:
    """Yields each edited column, with what it sets."""
    row, places = carrying.row, dict[Target, int]()
    for column, old in carrying.differing().items():
        key, cell = carrying.keys[column], row[column]
        if key not in known:
            continue
        check_values(row, [column])
        if key == fold(GAME):
            _check_game(row, column, game)
            continue
        target = _target(game, key, old if cell.lower() in NOTHING else cell)
        if not old and cell.lower() in NOTHING and not _takes_dash(game, target, cell):
            continue
        if target is None:
            raise CellError(row, column, f"{game.title} has no such column. Leave it empty in this row.")
        old = old or _under_lost_heading(carrying, game, target)
        if is_unchanged(old, cell, carrying.table.encoding):
            continue
        if has_lost_letters(old, cell):
            cause = "it was edited, and saving turned some of its letters into ?. Save as CSV UTF-8 or as .xlsx."
            raise CellError(row, column, cause)
        if is_cut(old, cell):
            raise CellError(row, column, "this cell shows only the start of a long text. Change that in Grimsheet.")
        if places.setdefault(target, column) != column:
            raise CellError(row, column, f"column {column_letter(places[target])} gives this already.")
        yield column, target


def _check_game(row: Row, column: int, game: Game) -> None:
    try:
        named = find_game(row[column]).key if row[column] else game.key
    except ValueError as error:
        raise CellError(row, column, str(error)) from None
    if named != game.key:
        raise CellError(row, column, f"this is a character of {game.title}, and cannot move to another game.")


def _target(game: Game, key: str, cell: str) -> Target | None:
    """A heading may name both a stat and a field, and then a number means the stat."""
    field, stat = npc_columns.fields(game).get(key), npc_columns.stats(game).get(key)
    return stat if stat and (field is None or not any(map(str.isalpha, cell))) else field


def _takes_dash(game: Game, target: Target | None, cell: str) -> bool:
    """Returns whether "-" or "none" is a value there, and no way to leave the cell empty."""
    if isinstance(target, str):
        return is_absent(cell, target, game.vitals)
    return target is not None and target.field in npc_columns.FREE_TEXT


def _under_lost_heading(carrying: CarryingRow, game: Game, target: Target) -> str:
    """Returns what was written for a column that has another of its headings now, such as HP for Health."""
    for heading, cell in carrying.carried.cells.items():
        key = npc_columns.known_as(heading)
        if key not in carrying.keys and _target(game, key, cell) == target:
            return cell
    return ""


def _in_order(game: Game, edits: Mapping[int, Target]) -> list[tuple[int, Target]]:
    """Fields come first, then stats in the order in which they are worked out, however the columns were moved.

    GM notes come before all, since they name the entries as those were written.
    """
    order = [npc_columns.GM_NOTES, *dict.fromkeys(npc_columns.fields(game).values()), *game.stats] if edits else []
    return sorted(edits.items(), key=lambda edit: order.index(edit[1]))


def _applied(change: CellEdit[Any], target: Target) -> Character:
    game, cell = change.game, change.cell
    is_empty = cell.lower() in NOTHING
    if isinstance(target, str):
        is_lacking = change.character.quick and is_absent(cell, target, game.vitals)
        score = ScoreCell(None) if is_lacking else None if is_empty else read_score(cell)
        return with_edited_score(game, change.character, target, score)
    if is_empty and target.field not in npc_columns.FREE_TEXT:
        change = replace(change, cell="")
    value = target.read(change.cell) if change.cell else None
    npc_columns.check_length(value)
    edited: Character = target.edit(change) if target.edit else change.with_fields(**{target.field: value})
    return edited
