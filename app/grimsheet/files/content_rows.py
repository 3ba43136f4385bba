"""Reads content from the rows of a spreadsheet. Each row gives an entry, or says which cell is wrong."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from pydantic import ValidationError

from grimsheet.content.catalog import by_name, context, with_pack
from grimsheet.content.links import flaws
from grimsheet.content.packs import ENTRY_LIMIT, Pack, plural
from grimsheet.core.entry import Entry
from grimsheet.core.sheet import Game
from grimsheet.files.row_import import (
    MOST_SHOWN,
    CellError,
    Reading,
    RowResult,
    Source,
    check_values,
    check_width,
    read_spreadsheets,
    with_rows,
)
from grimsheet.games import GAMES, definition
from grimsheet.spreadsheets.cells import NOTHING, column_letter, heading_key
from grimsheet.spreadsheets.content_columns import Cells, ContentColumns
from grimsheet.spreadsheets.reading import Place, Row, Spreadsheet
from grimsheet.spreadsheets.table_columns import TABLE_COLUMNS
from grimsheet.text.errors import GrimsheetError
from grimsheet.text.validation_messages import validation_messages
from grimsheet.text.words import first_lines, fold, likely_meant, quoted

Matching = Mapping[str, str]  # the field for a heading, where the user has chosen; "" passes a column over


def content_columns(game: Game[Any]) -> dict[str, ContentColumns]:
    """The game's content columns, by kind of entry."""
    shared = [TABLE_COLUMNS] if TABLE_COLUMNS.entry_type in game.entry_types else []
    return {layout.entry_type.kind: layout for layout in (*definition(game).content_columns(), *shared)}


def content_tables(source: Source, also_known: Sequence[str] = ()) -> list[Spreadsheet]:
    """Reads the tables of content in a file, or in pasted text."""
    headings = {key for game in GAMES.values() for layout in content_columns(game).values() for key in layout.headings}
    headings.update(map(heading_key, also_known))
    return with_rows(source, read_spreadsheets(source, lambda cell: heading_key(cell) in headings))


def tables_to_match(source: Source) -> list[Spreadsheet]:
    """Reads tables for the user to match. If no heading is known, the fullest of the first rows gives them."""
    try:
        return content_tables(source)
    except GrimsheetError as error:
        try:
            return with_rows(source, read_spreadsheets(source, bool))
        except GrimsheetError:
            raise error from None


def column_key(table: Spreadsheet, column: int) -> str:
    """The column's key in a `Matching`: its heading or, if that is empty or used twice, its letter."""
    keys = [heading_key(heading) for heading in table.headings.cells]
    return keys[column] if keys[column] and keys.index(keys[column]) == column else column_letter(column).lower()


def matched(layout: ContentColumns, table: Spreadsheet, matching: Matching) -> list[str]:
    """The field of each column, or "". Of two columns for one field, the chosen or the better named one has it."""
    keys = [column_key(table, column) for column in range(len(table.headings.cells))]
    fields = [matching.get(key, layout.headings.get(key, "")) for key in keys]

    def claim(column: int) -> tuple[bool, bool]:
        field = layout.fields.get(fields[column])
        return keys[column] not in matching, not field or fold(field.heading) != keys[column]

    owners: dict[str, int] = {}
    for column in sorted(range(len(keys)), key=claim):
        owners.setdefault(fields[column], column)
    return [field if owners[field] == column else "" for column, field in enumerate(fields)]


def fit(layout: ContentColumns, table: Spreadsheet, matching: Matching | None = None) -> int:
    """How well the table suits this kind, for a first guess."""
    required = {key for key, info in layout.entry_type.model_fields.items() if info.is_required()}
    fields = set(matched(layout, table, matching or {})) - {""}
    return len(fields) - 2 * len(required - fields)


def fitting(layout: ContentColumns, tables: Sequence[Spreadsheet], matching: Matching) -> list[Spreadsheet]:
    """A workbook's sheets that are named after this kind or, if none is, those that suit it best."""
    named = [table for table in tables if layout.entry_type.kind in fold(table.sheet)]
    best = max(fit(layout, table, matching) for table in tables)
    return named or [table for table in tables if fit(layout, table, matching) == best]


def read_content(
    game: Game[Any], layout: ContentColumns, tables: Sequence[Spreadsheet], pack: Pack, matching: Matching
) -> Reading[Entry]:
    """What these rows would add to the pack or update in it. An error does not name the file: the caller does."""
    kind = layout.entry_type.kind
    held, seen, results, skipped = pack.named(kind), dict[str, Place](), list[RowResult[Entry]](), list[str]()
    for table in tables:
        fields = matched(layout, table, matching)
        if "name" not in fields:
            raise GrimsheetError(f"{table.place(table.headings)}: no column gives the name. Call one of them Name.")
        skipped += _unused_columns(layout, table, fields, matching)
        groups = _groups(layout, table, fields.index("name"))
        if len(results) + len(groups) > ENTRY_LIMIT:
            raise GrimsheetError(f"a pack holds at most {ENTRY_LIMIT:,} {plural(kind)}. Import them in parts.")
        for name, rows in groups:
            place, old = table.place(rows[0]), held.get(fold(name))
            try:
                if name and seen.setdefault(fold(name), place) != place:
                    raise CellError(rows[0], "name", f"{seen[fold(name)]} has a {kind} of this name already.")
                entry = _entry(game, layout, fields, rows, old, {"name": name, "origin": pack.name})
                results.append(RowResult(place, name, entry, old, remark=_remarks(layout, fields, rows[0], entry)))
            except CellError as wrong:
                column = _column(table, fields, wrong.column)
                results.append(RowResult(table.place(wrong.row), name, fault=f"{column}: {wrong.cause}"))
    return Reading(_with_links_checked(game, layout, pack, results) if layout.entry_type.refers else results, skipped)


def _remarks(layout: ContentColumns, fields: Sequence[str], row: Row, entry: Entry) -> str:
    empty = [key for key in layout.expected if key in fields and row[fields.index(key)].lower() in NOTHING]
    remarks = [f"{layout.fields[key].heading} is empty, so it is {getattr(entry, key)}." for key in empty]
    return " ".join(remarks + [f"{field.capitalize()}: {cause}" for field, cause in entry.doubts()])


def _groups(layout: ContentColumns, table: Spreadsheet, names: int) -> list[tuple[str, list[Row]]]:
    """Groups the rows by entry. Where an entry has several, people write its name on each or only on the first."""
    if not layout.several_rows:
        return [(row[names], [row]) for row in table.rows]
    groups: dict[str, tuple[str, list[Row]]] = {}
    name = ""
    for row in table.rows:
        name = row[names] or name
        groups.setdefault(fold(name), (name, []))[1].append(row)
    return list(groups.values())


def _cells(layout: ContentColumns, fields: Sequence[str], row: Row) -> Cells:
    check_width(row, len(fields))
    check_values(row, (column for column, key in enumerate(fields) if key))
    cells: Cells = {}
    for column, key in enumerate(fields):
        try:
            if key:
                cells[key] = None if row[column].lower() in NOTHING else layout.fields[key].read(row[column])
        except ValueError as error:
            raise CellError(row, column, str(error)) from None
    return cells


def _entry(
    game: Game[Any], layout: ContentColumns, fields: Sequence[str], rows: list[Row], old: Entry | None, own: Cells
) -> Entry:
    cells = [_cells(layout, fields, row) for row in rows]
    try:
        return layout.entry_type.model_validate(layout.gathered(cells, old) | own, context=context(game))
    except ValidationError as error:
        fault = validation_messages(error)[0]
        # In a list that has a row for each member, the path gives the row and then the column.
        inner = layout.several_rows and len(fault.path) > 2 and isinstance(at := fault.path[1], int) and at < len(rows)
        path = fault.path[2:] if inner else fault.path
        raise CellError(
            rows[int(fault.path[1]) if inner else 0], str(path[0]) if path else "name", fault.cause
        ) from None
    except ValueError as error:
        raise CellError(rows[0], "name", str(error)) from None


def _with_links_checked(
    game: Game[Any], layout: ContentColumns, pack: Pack, results: list[RowResult[Entry]]
) -> list[RowResult[Entry]]:
    """Refuses rows with bad references. Each round finds one circle at most, so it repeats until the rest are sound."""
    for _ in range(MOST_SHOWN):
        results = _without_orphans(game, layout, results)
        entries = [result.made for result in results if result.made]
        found = sorted(flaws(with_pack(game, pack.adding(entries)), entries), key=lambda flaw: flaw.refused)
        by_entry = {flaw.entry.name: flaw for flaw in found}
        for at, result in enumerate(results):
            if result.made and (flaw := by_entry.get(result.made.name)):
                words = f"{flaw.field.capitalize()}: {flaw.cause}"
                results[at] = replace(result, made=None, fault=words) if flaw.refused else replace(result, remark=words)
        if not any(flaw.refused for flaw in found):
            return results
    raise GrimsheetError(first_lines(Reading(results).faults, MOST_SHOWN))


def _without_orphans(
    game: Game[Any], layout: ContentColumns, results: list[RowResult[Entry]]
) -> list[RowResult[Entry]]:
    """Refuses each row whose prerequisite was refused."""
    needing: dict[str, list[tuple[int, str]]] = {}
    for at, result in enumerate(results):
        if not result.made:
            continue
        for field, kind, name in result.made.mentions():
            if kind == layout.entry_type.kind:
                needing.setdefault(fold(name), []).append((at, field))
    available = {*by_name(game, layout.entry_type), *(fold(result.name) for result in results if result.made)}
    waiting, results = (
        [result for result in results if result.fault and fold(result.name) not in available],
        list(results),
    )
    while waiting:
        wrong = waiting.pop()
        for at, field in needing.pop(fold(wrong.name), ()):
            if results[at].made:
                cause = f"{field.capitalize()}: {quoted(wrong.name)} cannot be imported, as {wrong.place} is wrong."
                results[at] = replace(results[at], made=None, fault=cause)
                waiting.append(results[at])
    return results


def _column(table: Spreadsheet, fields: Sequence[str], column: int | str) -> str:
    if isinstance(column, str):
        if column not in fields:
            return f"no column for {column.replace('_', ' ').capitalize()}"
        column = fields.index(column)
    return table.column(column)


def _unused_columns(
    layout: ContentColumns, table: Spreadsheet, fields: Sequence[str], matching: Matching
) -> Iterator[str]:
    free = [one.heading for key, one in layout.fields.items() if key not in fields]
    for column, heading in enumerate(table.headings.cells):
        if not fields[column] and column_key(table, column) not in matching and any(row[column] for row in table.rows):
            twice = layout.headings.get(heading_key(heading)) in fields
            cause = "another column gives this." if twice else f"no {layout.entry_type.kind} has this."
            if not twice:
                cause = f"{cause} {likely_meant(heading, free)}".strip()
            yield f"{_column(table, fields, column)}: {cause}"
