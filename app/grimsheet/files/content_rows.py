"""Reads content from the rows of a spreadsheet. Each row gives an entry, or says which cell is wrong."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from grimsheet.content.catalog import by_name, context, with_pack
from grimsheet.content.links import flaws
from grimsheet.content.packs import ENTRY_LIMIT, Pack, plural
from grimsheet.core.entry import Entry
from grimsheet.core.sheet import Game
from grimsheet.files.disk import read_file
from grimsheet.files.npc_columns import heading_key
from grimsheet.games import GAMES, part
from grimsheet.spreadsheets.character_columns import NOTHING
from grimsheet.spreadsheets.content_columns import Cells, ContentColumns
from grimsheet.spreadsheets.reading import Known, Row, Spreadsheet, column_letter, parse_tables, parse_text
from grimsheet.text.errors import GrimsheetError
from grimsheet.text.validation_messages import validation_messages
from grimsheet.text.words import fold, quoted, suggestion

MOST_SHOWN = 10

Matching = Mapping[str, str]  # the field for a heading, where the user has chosen; "" passes a column over


def content_columns(game: Game[Any]) -> dict[str, ContentColumns]:
    """By kind."""
    return {layout.entry_type.kind: layout for layout in part(game, "shapes").CONTENT_COLUMNS}


def content_tables(source: Path | str, also_known: Sequence[str] = ()) -> list[Spreadsheet]:
    """Of a file, or of pasted text."""
    headings = {key for game in GAMES.values() for layout in content_columns(game).values() for key in layout.headings}
    headings.update(map(heading_key, also_known))
    data = read_file(source) if isinstance(source, Path) else None
    try:
        return _tables(source, data, lambda cell: heading_key(cell) in headings)
    except GrimsheetError as error:
        raise GrimsheetError(f"{source if data is not None else 'Pasted rows'}: {error}") from None


def tables_to_match(source: Path | str) -> list[Spreadsheet]:
    """Where no heading is known, the fullest of the first rows is taken for them: the user will match them."""
    try:
        return content_tables(source)
    except GrimsheetError as error:
        try:
            return _tables(source, read_file(source) if isinstance(source, Path) else None, bool)
        except GrimsheetError:
            raise error from None


def _tables(source: Path | str, data: bytes | None, known: Known) -> list[Spreadsheet]:
    tables = [parse_text(str(source), known)] if data is None else parse_tables(data, known)
    if not any(table.rows for table in tables):
        raise GrimsheetError("there are no rows under the headings.")
    return [table for table in tables if table.rows]


def column_key(table: Spreadsheet, column: int) -> str:
    """What a `Matching` calls it: its heading or, if that is empty or used twice, its letter."""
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


@dataclass(frozen=True, slots=True)
class Line:
    """What came of one entry's rows."""

    place: str  # "row 4"
    name: str
    entry: Entry | None = None
    old: Entry | None = None  # the pack's, which it updates
    fault: str = ""
    remark: str = ""


@dataclass(frozen=True)
class Reading:
    lines: Sequence[Line]
    skipped: Sequence[str]  # a message for each column that was passed over

    @property
    def entries(self) -> list[Entry]:
        return [line.entry for line in self.lines if line.entry]

    @property
    def faults(self) -> list[str]:
        return [f"{line.place}, {line.fault}" for line in self.lines if line.fault]

    @property
    def refusal(self) -> str:
        found = self.faults
        return "\n  ".join(found[:MOST_SHOWN] + [f"(and {len(found) - MOST_SHOWN} more)"] * (len(found) > MOST_SHOWN))


class _Wrong(Exception):
    def __init__(self, row: Row, column: int | str, cause: str) -> None:
        self.row, self.column, self.cause = row, column, cause


def read_content(
    game: Game[Any], layout: ContentColumns, tables: Sequence[Spreadsheet], pack: Pack, matching: Matching
) -> Reading:
    """What these rows would add to the pack or update in it. An error does not name the file: the caller does."""
    kind = layout.entry_type.kind
    held, seen, lines, skipped = pack.named(kind), dict[str, str](), list[Line](), list[str]()
    for table in tables:
        fields = matched(layout, table, matching)
        if "name" not in fields:
            raise GrimsheetError(f"{table.place(table.headings)}: no column gives the name. Call one of them Name.")
        skipped += _skipped(layout, table, fields, matching)
        groups = _groups(layout, table, fields.index("name"))
        if len(lines) + len(groups) > ENTRY_LIMIT:
            raise GrimsheetError(f"a pack holds at most {ENTRY_LIMIT:,} {plural(kind)}. Import them in parts.")
        for name, rows in groups:
            place, old = table.place(rows[0]), held.get(fold(name))
            try:
                if name and seen.setdefault(fold(name), place) != place:
                    raise _Wrong(rows[0], "name", f"{seen[fold(name)]} has a {kind} of this name already.")
                entry = _entry(game, layout, fields, rows, old, {"name": name, "origin": pack.name})
                lines.append(Line(place, name, entry, old, remark=_assumed(layout, fields, rows[0], entry)))
            except _Wrong as wrong:
                column = _column(table, fields, wrong.column)
                lines.append(Line(table.place(wrong.row), name, fault=f"{column}: {wrong.cause}"))
    return Reading(_linked(game, layout, pack, lines) if layout.entry_type.refers else lines, skipped)


def _assumed(layout: ContentColumns, fields: Sequence[str], row: Row, entry: Entry) -> str:
    empty = [key for key in layout.expected if key in fields and row[fields.index(key)].lower() in NOTHING]
    remarks = [f"{layout.fields[key].heading} is empty, so it is {getattr(entry, key)}." for key in empty]
    return " ".join(remarks + [f"{field.capitalize()}: {cause}" for field, cause in entry.doubts()])


def _groups(layout: ContentColumns, table: Spreadsheet, names: int) -> list[tuple[str, list[Row]]]:
    """Where an entry has several rows, people write its name on each or only on the first."""
    if not layout.several_rows:
        return [(row[names], [row]) for row in table.rows]
    groups: dict[str, tuple[str, list[Row]]] = {}
    name = ""
    for row in table.rows:
        name = row[names] or name
        groups.setdefault(fold(name), (name, []))[1].append(row)
    return list(groups.values())


def _cells(layout: ContentColumns, fields: Sequence[str], row: Row) -> Cells:
    if len(row.cells) > len(fields):
        cause = "this is beyond the last heading. In CSV, a cell that holds a comma needs quotes around it."
        raise _Wrong(row, len(row.cells) - 1, cause)
    cells: Cells = {}
    for column, key in enumerate(fields):
        try:
            if key:
                cells[key] = None if row[column].lower() in NOTHING else layout.fields[key].read(row[column])
        except ValueError as error:
            raise _Wrong(row, column, str(error)) from None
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
        raise _Wrong(rows[int(fault.path[1]) if inner else 0], str(path[0]) if path else "name", fault.cause) from None
    except ValueError as error:
        raise _Wrong(rows[0], "name", str(error)) from None


def _linked(game: Game[Any], layout: ContentColumns, pack: Pack, lines: list[Line]) -> list[Line]:
    """Each round finds one circle at most, so this goes round until what is left is sound."""
    for _ in range(MOST_SHOWN):
        lines = _without_orphans(game, layout, lines)
        entries = [line.entry for line in lines if line.entry]
        found = sorted(flaws(with_pack(game, pack.adding(entries)), entries), key=lambda flaw: flaw.refused)
        by_entry = {flaw.entry.name: flaw for flaw in found}
        for at, line in enumerate(lines):
            if line.entry and (flaw := by_entry.get(line.entry.name)):
                words = f"{flaw.field.capitalize()}: {flaw.cause}"
                lines[at] = replace(line, entry=None, fault=words) if flaw.refused else replace(line, remark=words)
        if not any(flaw.refused for flaw in found):
            return lines
    raise GrimsheetError(Reading(lines, ()).refusal)


def _without_orphans(game: Game[Any], layout: ContentColumns, lines: list[Line]) -> list[Line]:
    """A row is no good without its prerequisite."""
    needing: dict[str, list[tuple[int, str]]] = {}
    for at, line in enumerate(lines):
        for field, kind, name in line.entry.mentions() if line.entry else ():
            if kind == layout.entry_type.kind:
                needing.setdefault(fold(name), []).append((at, field))
    there = {*by_name(game, layout.entry_type), *(fold(line.name) for line in lines if line.entry)}
    waiting, lines = [line for line in lines if line.fault and fold(line.name) not in there], list(lines)
    while waiting:
        wrong = waiting.pop()
        for at, field in needing.pop(fold(wrong.name), ()):
            if lines[at].entry:
                cause = f"{field.capitalize()}: {quoted(wrong.name)} cannot be imported, as {wrong.place} is wrong."
                lines[at] = replace(lines[at], entry=None, fault=cause)
                waiting.append(lines[at])
    return lines


def _column(table: Spreadsheet, fields: Sequence[str], column: int | str) -> str:
    if isinstance(column, str):
        if column not in fields:
            return f"no column for {column.replace('_', ' ').capitalize()}"
        column = fields.index(column)
    return table.column(column)


def _skipped(layout: ContentColumns, table: Spreadsheet, fields: Sequence[str], matching: Matching) -> Iterator[str]:
    free = [one.heading for key, one in layout.fields.items() if key not in fields]
    for column, heading in enumerate(table.headings.cells):
        if not fields[column] and column_key(table, column) not in matching and any(row[column] for row in table.rows):
            hint = suggestion(heading, free)
            near = f" {hint}" if heading and fold(heading)[:1] == fold(hint.partition('"')[2])[:1] else ""
            twice = layout.headings.get(heading_key(heading)) in fields
            cause = "another column gives this." if twice else f"no {layout.entry_type.kind} has this.{near}"
            yield f"{_column(table, fields, column)}: {cause}"
