"""Writes characters as a table, in the form that `npc_rows` reads. Each row ends with its record, without secrets."""

from collections.abc import Iterable
from pathlib import Path

from grimsheet.core.model.character import Character
from grimsheet.files.disk import replacing
from grimsheet.files.table.npc_columns import COINS, FIRST, GAME, GM_NOTES, LAST, SECRET_COLUMNS, story_columns
from grimsheet.files.table.row_record import record_cells
from grimsheet.files.table.row_scores import at_rest
from grimsheet.games import definition, evaluate
from grimsheet.spreadsheets.cells import shortened
from grimsheet.spreadsheets.creature_cells import score_cell
from grimsheet.spreadsheets.csv_writing import format_text
from grimsheet.spreadsheets.limits import ROW_LIMIT, SIZE_LIMIT_MB
from grimsheet.text.errors import GrimsheetError
from grimsheet.text.words import quoted

Cells = dict[str, str | int]

_QUOTES, _MARKUP = 4, 70  # bytes that a cell takes beyond its text, in CSV and in an unpacked workbook


def write_table(characters: Iterable[Character], path: Path) -> None:
    """Writes CSV, tab-separated text or a workbook, as the suffix says."""
    suffix = path.suffix.lower()
    try:
        if suffix not in (".csv", ".tsv", ".txt", ".xlsx"):
            raise GrimsheetError("a table is written as .csv, .tsv or .xlsx.")
        rows = table_rows(characters)
        if _size(rows, _MARKUP if suffix == ".xlsx" else _QUOTES) > SIZE_LIMIT_MB * 10**6:
            raise GrimsheetError(f"it would be over {SIZE_LIMIT_MB} MB, too large to import. Export in parts.")
        if suffix == ".xlsx":
            from grimsheet.spreadsheets.xlsx_writing import format_workbook

            _check_gm_notes_fit(rows)
            fitted = [[shortened(cell) if isinstance(cell, str) else cell for cell in row] for row in rows]
            data = format_workbook("Characters", fitted)
        else:
            data = format_text(rows, "," if suffix == ".csv" else "\t")
    except GrimsheetError as error:
        raise GrimsheetError(f"{path}: {error}") from None
    with replacing(path) as file:
        file.write(data)


def _check_gm_notes_fit(rows: list[list[str | int]]) -> None:
    """Refuses GM notes that a workbook would cut short, since the record does not have them."""
    for row in rows[1:]:
        cells = dict(zip(rows[0], map(str, row), strict=True))
        if shortened(notes := cells.get(GM_NOTES.heading, "")) != notes:
            raise GrimsheetError(
                f"the GM notes of {quoted(cells['Name'])} are too long for a cell. Export as CSV or a character file."
            )


def _size(rows: list[list[str | int]], around: int) -> int:
    return sum(len(str(cell).encode(errors="replace")) + around for row in rows for cell in row if cell != "")


def table_rows(characters: Iterable[Character]) -> list[list[str | int]]:
    """Returns the headings, then a row for each. A column that is empty throughout is left out."""
    parts = [_parts(character) for character in characters]
    if len(parts) > ROW_LIMIT:
        raise GrimsheetError(f"a table holds at most {ROW_LIMIT:,} characters. Export them in parts.")
    order = [heading for part in zip(*parts, strict=True) for cells in part for heading in cells]
    rows = [{heading: cell for cells in groups for heading, cell in cells.items()} for groups in parts]
    filled = {heading for row in rows for heading, cell in row.items() if cell != ""} | {"Name", COINS}
    headings = [heading for heading in dict.fromkeys(order) if heading in filled] or [GAME, "Name", "Level"]
    return [list(headings), *([row.get(heading, "") for heading in headings] for row in rows)]


def _parts(character: Character) -> tuple[Cells, ...]:
    """Returns a character's cells in groups that line up across games. Conditions and buffs are left out."""
    sheet = evaluate(at_rest(character))
    game = sheet.game

    def numbers(keys: list[str]) -> Cells:
        known = {key: value for key in keys if key in sheet.stats and (value := sheet.stats[key].value) is not None}
        cells: Cells = {sheet.stats[key].label: value for key, value in known.items()}
        quick = character.typed_in
        typed = [key for key in keys if key in quick.typed and key in sheet.stats]
        return cells | {sheet.stats[key].label: score_cell(quick, key, sheet.stats[key].value) for key in typed}

    groups: tuple[Cells, ...] = (
        {GAME: game.title} | {column.heading: column.write(character) for column in FIRST},
        numbers(sheet.attributes),
        numbers([*sheet.vitals, *(character.quick.typed if character.quick else sheet.key_stats)]),
        {column.heading: column.write(character) for column in definition(game).character_columns().COLUMNS},
        {column.heading: column.write(character) for column in LAST},
        {column.heading: column.write(character) for column in story_columns(game)},
    )
    cells = {heading: cell for group in groups for heading, cell in group.items()}
    return *groups, {**record_cells(character, cells, [column.heading for column in SECRET_COLUMNS])}
