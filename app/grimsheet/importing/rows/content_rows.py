"""Reads content from the rows of a spreadsheet. Each row gives an entry, or says which cell is wrong."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import field as dataclass_field
from itertools import islice
from typing import cast

from pydantic import ValidationError

from grimsheet.content.catalog import built_in, by_name, context
from grimsheet.content.packs import ENTRY_LIMIT, Pack, as_users_own, plural
from grimsheet.content.prose.figures import MOST_UNREAD, figure_phrases, rule_phrases
from grimsheet.content.same_name import with_book
from grimsheet.core.actions.action import ACTION_FIELDS, Action
from grimsheet.core.actions.dice import respelled
from grimsheet.core.model.creature import Creature
from grimsheet.core.model.entry import Entry, Item
from grimsheet.core.sheets.sheet import Game
from grimsheet.frozen import frozen
from grimsheet.importing.creature_remarks import creature_remarks
from grimsheet.importing.results import IS_READ_AS, Reading, RowResult, SourceLocation
from grimsheet.importing.rows.bad_cells import CellError, ShiftedRow, check_values, check_width, odd_width
from grimsheet.importing.rows.content_links import with_links_checked
from grimsheet.importing.rows.content_matching import Matching, column_key, game_in, is_kept, matched
from grimsheet.importing.rows.tables import Row, Spreadsheet
from grimsheet.spreadsheets.cells import NOTHING, column_letter, heading_key, why_no_value
from grimsheet.spreadsheets.content_columns import GM_NOTES, Cells, ContentColumns, RowError, Several
from grimsheet.spreadsheets.headings import words
from grimsheet.text.errors import GrimsheetError
from grimsheet.text.validation_messages import validation_messages
from grimsheet.text.words import capitalized, dotted, fold, likely_meant, listed, quoted, with_article

_DESCRIBED = ("ancestry", "class", "creature", "path")  # no field is read from their own text
OddCells = dict[tuple[int, int], str]  # why each cell, by its row and column, stays text
MOST_ODD_CELLS = 8  # of one entry
_AMOUNTS = ("damage", "heals", "unarmed_damage")  # how the keys of fields with dice begin
_CITING = words("page pg pdf source book version date url link id index")  # in a heading whose column holds no rule
_PARTS = ("level", "template", "tier", "roll")  # fields that say which part of its entry a row is
_WORDY = ("attacks", "effects", "starts")  # fields that people fill with words of their own


def read_content(
    game: Game, layout: ContentColumns, tables: Sequence[Spreadsheet], pack: Pack, matching: Matching
) -> Reading[Entry]:
    """Returns what these rows would add to the pack or update in it."""
    kind = layout.entry_type.kind
    held, seen = pack.named(kind), dict[str, tuple[SourceLocation, _Group]]()
    results, skipped, notes = list[RowResult[Entry]](), list[str](), list[str]()
    for table in tables:
        fields = _with_every_secret_column(layout, table, matching)
        if "name" not in fields:
            raise GrimsheetError(f"{table.place(table.headings)}: no column gives the name. Call one of them Name.")
        filled = [at for at, key in enumerate(fields) if not key and any(row[at] for row in table.rows)]
        game_column = next((at for at in filled if _names_games(table, at, matching)), None)
        filled = [at for at in filled if at != game_column and not _only_names_kind(table, at, kind)]
        kept = [at for at in filled if is_kept(table, at, matching)]
        passed_over = [at for at in filled if at not in kept and column_key(table, at) not in matching]
        skipped += [f"{table.column(at)}: no {kind} has this." for at in passed_over]
        reader = _Reader(game, layout, table, fields, kept, game_column, pack.name, held)
        notes += [f"sheet {quoted(table.sheet)}, {note}" if table.sheet else note for note in reader.notes()]
        groups = reader.groups()
        if len(groups) > 1 and heading_key(groups[-1].name) in ("total", "totals", "sum"):
            skipped.append(f"{table.place(groups.pop().rows[0])}: it is a row of totals.")
        if len(results) + len(groups) > ENTRY_LIMIT:
            raise GrimsheetError(f"a pack holds at most {ENTRY_LIMIT:,} {plural(kind)}. Import them in parts.")
        results += [reader.result(group, seen) for group in groups]
    if layout.entry_type.refers:
        results = with_links_checked(game, layout, pack, results)
    return Reading(results, skipped, notes, tables[0].encoding if tables else "")


def _names_games(table: Spreadsheet, column: int, matching: Matching) -> bool:
    if heading_key(table.headings[column]) != "game" or matching.get("game"):
        return False
    return all(map(game_in, {row[column] for row in table.rows if row[column].lower() not in NOTHING}))


def _only_names_kind(table: Spreadsheet, column: int, kind: str) -> bool:
    """Returns whether a column says no more than that each spell is a spell."""
    return heading_key(table.headings[column]) in ("type", "kind") and all(
        fold(row[column]) in ("", kind) for row in table.rows
    )


def _with_every_secret_column(layout: ContentColumns, table: Spreadsheet, matching: Matching) -> list[str]:
    """Returns each column's field. Several may give GM notes, or the spare ones would end up in the public text."""
    fields = list(matched(layout, table, matching))
    for at, key in enumerate(fields):
        if not key and column_key(table, at) not in matching and layout.field_for(table.headings[at]) == GM_NOTES:
            fields[at] = GM_NOTES
    return fields


@frozen(slots=True)
class _Group:
    """Holds the rows of one entry."""

    name: str
    book: str
    rows: list[Row]
    category: str = ""  # as it is written


@frozen
class _Reader:
    """Reads the entries of one table."""

    game: Game
    layout: ContentColumns
    table: Spreadsheet
    fields: Sequence[str]  # of each column
    kept: Sequence[int]  # the columns that fit no field
    game_column: int | None
    origin: str
    held: Mapping[str, Entry]  # by the pack already
    _sound_columns: dict[int, bool] = dataclass_field(default_factory=dict)

    def notes(self) -> Iterator[str]:
        """Says which columns were matched by their words alone, and which fit no field."""
        layout, table = self.layout, self.table
        for column, key in enumerate(self.fields):
            if key and heading_key(table.headings[column]) not in layout.headings:
                yield f"{table.column(column)}{IS_READ_AS}{layout.fields[key].heading}."
        free = [column.heading for key, column in layout.fields.items() if key not in self.fields]
        for column in self.kept:
            if layout.field_for(table.headings[column]):
                cause, hint = "another column gives this", ""
            else:
                cause, hint = f"no {layout.entry_type.kind} has this", likely_meant(table.headings[column], free)
            yield f"{table.column(column)}: {cause}, so it is kept in the text. {hint}".strip()

    def groups(self) -> list[_Group]:
        """Where an entry has several rows, people write its name and its book on each or only on the first."""
        # A kind that has no field for its book keeps that in its text, and is still told apart by it.
        sources = [at for at, key in enumerate(self.fields) if key == "source"]
        sources += [at for at in self.kept if heading_key(self.table.headings[at]) in ("source", "book")]
        named = []
        for row in self.table.rows:
            book = row[sources[0]] if sources and row[sources[0]].lower() not in NOTHING else ""
            given = {key: row[at] for at, key in enumerate(self.fields) if row[at]}
            names = self.layout.names(given.get("name", ""), set(given))
            named += [_Group(name, book, [row], given.get("category", "")) for name in names]
        if not self.layout.several_rows:
            return named
        groups: dict[tuple[str, str], _Group] = {}
        name, books = "", dict[str, str]()
        for group in named:
            name = group.name or name
            book = books[fold(name)] = group.book or books.get(fold(name), "")
            groups.setdefault((fold(name), fold(book)), _Group(name, book, [])).rows.extend(group.rows)
        return list(groups.values())

    def result(self, group: _Group, seen: dict[str, tuple[SourceLocation, _Group]]) -> RowResult[Entry]:
        """Reads one entry. `seen` has the place and the rows of each name so far."""
        place, name, remarks = self.table.place(group.rows[0]), group.name, []
        earlier = seen[fold(name)][1] if fold(name) in seen else None
        book = earlier.book if earlier else getattr(self.held.get(fold(name)), "source", "")
        if name and book and group.book and fold(book) != fold(group.book):
            name = with_book(name, group.book)
            remarks.append(f"{quoted(book)} has one of this name too, so this is {quoted(name)}.")
        elif name and earlier and earlier.category and fold(group.category) not in ("", fold(earlier.category)):
            name = with_book(name, group.category)
            remarks.append(f"{quoted(earlier.category)} has one of this name too, so this is {quoted(name)}.")
        try:
            if name and fold(name) in seen:
                cause = f"{seen[fold(name)][0]} has {with_article(self.layout.entry_type.kind)} of this name already."
                raise CellError(group.rows[0], "name", f"{cause} Rename one, or give each its book under Source.")
            seen[fold(name)] = place, group
            entry, base = self._entry(name, group.rows, remarks)
        except CellError as wrong:
            column = _column(self.table, self.fields, wrong.column)
            is_shifted, cells = isinstance(wrong, ShiftedRow), dotted(*wrong.row.cells)
            fault = wrong.cause if is_shifted else f"{column}: {wrong.cause}"
            return RowResult(self.table.place(wrong.row), name, fault=fault, is_scrap=is_shifted, as_given=cells)
        widths = filter(None, (odd_width(self.table, row) for row in group.rows))
        remarks += [f"{width} Check that each is in its column." for width in islice(widths, 1)]
        remarks += [f"{field.capitalize()}: {cause}" for field, cause in entry.doubts()]
        return RowResult(place, name, entry, base, remark=" ".join(remarks))

    def _entry(self, name: str, rows: list[Row], remarks: list[str]) -> tuple[Entry, Entry | None]:
        """Returns the entry and the one that it adds to, and appends to `remarks`.

        A cell that cannot be read, or that the entry refuses, is kept as text if it may be.
        """
        odd: OddCells = {}
        while True:
            said: list[str] = []
            try:
                made = self._built(name, rows, said, odd)
            except CellError as wrong:
                column = self.fields.index(wrong.column) if wrong.column in self.fields else wrong.column
                cell = wrong.row.number, column
                # No cell of such a row can be trusted, though some fit the columns that they have moved to.
                if not isinstance(column, str) and wrong.row[column] and (width := odd_width(self.table, wrong.row)):
                    misfit = f"{quoted(wrong.row[column])} does not fit {self.table.column(column)}"
                    cause = f"its cells have shifted, so {quoted(name)} is left out. {width} {misfit}."
                    raise ShiftedRow(wrong.row, column, cause) from None
                if isinstance(column, str) or cell in odd or not self._may_stay_text(wrong.row, column, odd):
                    raise
                odd[wrong.row.number, column] = wrong.cause
            else:
                remarks += said
                return made

    def _built(self, name: str, rows: list[Row], remarks: list[str], odd: OddCells) -> tuple[Entry, Entry | None]:
        unread: list[str] = []
        read = [self._cells(row, remarks, odd, unread) for row in rows]
        cells = [of_row | {"name": name} for of_row, _ in read]
        base = self._base(name, cells[0], remarks)
        try:
            fields = self._to_be_read_again(self.layout.gathered(cells, base), base) | {"origin": self.origin}
            known = context(self.game).of_creature(name) if self.layout.entry_type is Creature else context(self.game)
            entry = self.layout.entry_type.model_validate(fields, context=known)
            is_described = entry.kind in _DESCRIBED or (isinstance(entry, Item) and "damage" in cells[0])
            if is_described and "unread" not in self.fields and not (base and base.text == entry.text):
                unread += rule_phrases(entry.text)
            # Only now, so that no action is read from them.
            if lines := [line for _, some in read for line in some]:
                entry = entry.but(text=_with_lines(entry.text, lines))
            if unread:
                entry = entry.but(unread=tuple(dict.fromkeys((*entry.unread, *unread)))[:MOST_UNREAD])
            if notes := self._gm_notes(rows):
                entry = entry.but(gm_notes=notes)
        except ValidationError as error:
            fault = validation_messages(error)[0]
            # In a list that has a row for each member, the path gives the row and then the column.
            at = fault.path[1] if self.layout.several_rows and len(fault.path) > 2 else None
            row, path = (rows[at], fault.path[2:]) if isinstance(at, int) and at < len(rows) else (rows[0], fault.path)
            raise CellError(row, str(path[0]) if path else "name", fault.cause) from None
        except RowError as error:
            raise CellError(rows[error.at], error.field, str(error)) from None
        except ValueError as error:
            raise CellError(rows[0], "name", str(error)) from None
        if base is None:
            remarks += self._assumed(rows[0], cells, entry)
        remarks += creature_remarks(entry, self.game)
        return as_users_own(entry, self.origin), base

    def _gm_notes(self, rows: Sequence[Row]) -> str:
        cells = [row[at] for row in rows for at, key in enumerate(self.fields) if key == GM_NOTES]
        return "\n\n".join(dict.fromkeys(cell for cell in cells if cell and cell.lower() not in NOTHING))

    def _cells(self, row: Row, remarks: list[str], odd: OddCells, unread: list[str]) -> tuple[Cells, list[str]]:
        """Returns the row's fields, and a line for each cell that fits none. `unread` gets the `odd` cells."""
        if self.game_column is not None and game_in(row[self.game_column]) not in ("", self.game.key):
            raise CellError(row, self.game_column, f"this is not {self.game.title}. Import each game by itself.")
        check_width(row, len(self.fields))
        check_values(row, (at for at, key in enumerate(self.fields) if key or at in self.kept))
        cells: Cells = {}
        implied: Cells = {}  # by a column such as Properties; a field's own column beats it
        rest = {at: row[at] for at in self.kept if row[at].lower() not in NOTHING}
        unread += [phrase for at in rest for phrase in self._figures_in(at, rest[at])]
        for at, key in enumerate(self.fields):
            if not key or not row[at]:
                continue
            if row[at].lower() in NOTHING and not self.layout.fields[key].reads_dashes:
                cells |= {key: None} if key in self.layout.entry_type.model_fields or self.layout.several_rows else {}
                continue
            try:
                value = self._sound_lines(key, row[at]) if (row.number, at) in odd else self._read(key, row[at])
            except ValueError as error:
                raise CellError(row, at, str(error)) from None
            if (row.number, at) in odd and isinstance(value, Several):
                for line in filter(None, map(str.strip, value.rest.splitlines())):
                    unread += [line] if len(line) <= 200 else figure_phrases(line) or [line[:200].strip()]
                remarks.append(f"{capitalized(self.table.column(at))}: {odd[row.number, at]}")
            if not isinstance(value, Several):
                cells[key] = value
                continue
            unread += value.fields.get("unread", ())
            implied |= {key: given for key, given in value.fields.items() if key != "unread"}
            if value.rest:
                rest[at] = value.rest
            if value.rest and not value.is_read:
                unread += [] if (row.number, at) in odd else self._figures_in(at, value.rest)
                remarks.append(f"{self.layout.fields[key].heading}: {quoted(value.rest)} is kept in the text.")
        cells = implied | {key: value for key, value in cells.items() if value is not None or key not in implied}
        part = self.layout.part(cells)
        return cells, [f"{self._caption(at, part)}: {'; '.join(rest[at].splitlines())}" for at in sorted(rest)]

    def _figures_in(self, column: int, text: str) -> list[str]:
        """Returns the phrases of a cell that fits no field, if they hold a figure. An item's weight is no rule."""
        is_item = issubclass(self.layout.entry_type, Item)
        is_cited = words(self.table.headings[column]) & _CITING
        if is_cited or text == "0":
            return []
        phrases = rule_phrases(text) if is_item else figure_phrases(text) or rule_phrases(text)
        is_bare = phrases == [text] and not any(map(str.isalpha, text))
        return [f"{self._caption(column, '')}: {text}"] if is_bare else phrases

    def _may_stay_text(self, row: Row, column: int, odd: OddCells) -> bool:
        """Returns whether a cell that cannot be read may be kept as text, so that its row still comes in.

        A cell that says which part of an entry its row is may not. Neither may a lone figure or choice in a column
        that is wrong in every row, which is more likely the wrong column than an odd row.
        """
        key = self.fields[column] if column < len(self.fields) else ""
        if not key or not row[column] or why_no_value(row[column]) or len(odd) == MOST_ODD_CELLS:
            return False
        if key in self.layout.required or (self.layout.several_rows and key in _PARTS):
            return False
        if len(self.table.rows) == 1 and self._can_read(key, row[column]):  # there is no other row to hold up
            return False
        if column not in self._sound_columns:
            cells = {other[column] for other in self.table.rows}
            is_sound = any(cell.lower() in NOTHING or self._can_read(key, cell) for cell in cells)
            self._sound_columns[column] = is_sound or key in _WORDY
        return self._sound_columns[column]

    def _read(self, key: str, cell: str) -> object:
        if key.startswith(_AMOUNTS) and (dice := respelled(cell)) != cell:
            cell = dice.replace(" + ", "+")
        return self.layout.fields[key].read(cell)

    def _can_read(self, key: str, cell: str) -> bool:
        try:
            self._read(key, cell)
        except ValueError:
            return False
        return True

    def _sound_lines(self, key: str, cell: str) -> Several:
        """Reads those lines of a list of attacks that can be read, and keeps the others."""
        lines = cell.splitlines()
        sound = dict.fromkeys(line for line in lines if key == "attacks" and self._can_read(key, line))
        fields = {key: [attack for line in sound for attack in cast(list[object], self.layout.fields[key].read(line))]}
        return Several(fields if sound else {}, "\n".join(line for line in lines if line not in sound))

    def _caption(self, column: int, part: str) -> str:
        heading = re.sub(r"[_.]|(?<=[a-z])(?=[A-Z])", " ", self.table.headings[column]).strip("#*: ")
        return ", ".join(filter(None, (part, capitalized(heading) or f"Column {column_letter(column)}")))

    def _base(self, name: str, cells: Cells, remarks: list[str]) -> Entry | None:
        """Returns the entry that the row adds to. One that the row contradicts is taken for another book’s."""
        key, entry_type = fold(name), self.layout.entry_type
        if key in self.held or (known := by_name(self.game, entry_type).get(key)) is None:
            return self.held.get(key)
        is_built_in = known is by_name(built_in(self.game), entry_type).get(key) or not known.is_users_own
        telling = self.layout.required if is_built_in else {*self.layout.required, *self.layout.expected, "source"}
        pairs = [(cells[field], vars(known)[field]) for field in telling if cells.get(field) is not None]
        differs = any(theirs != "" and fold(str(mine)) != fold(str(theirs)) for mine, theirs in pairs)
        if differs and self.layout.required <= cells.keys():
            return None
        whose = "the built-in one" if is_built_in else f"the one in {quoted(known.origin)}"
        remarks.append(f"It adds to {whose}.")
        return as_users_own(known, self.origin)

    def _to_be_read_again(self, fields: Cells, base: Entry | None) -> Cells:
        """Drops the action that came with the old text, if the new text tells of one."""
        text = fields.get("text")
        if not isinstance(base, Action) or isinstance(base, Item) or not text or text == base.text:
            return fields
        if not context(self.game).read_action(text):
            return fields
        return {
            key: value for key, value in fields.items() if key not in (*ACTION_FIELDS, "unread") or key in self.fields
        }

    def _assumed(self, row: Row, cells: Sequence[Cells], entry: Entry) -> Iterator[str]:
        for key in (key for key in self.layout.expected if cells[0].get(key) is None):
            heading = self.layout.fields[key].heading
            lack = f"{heading} is empty" if key in self.fields else f"No column gives {heading}"
            if key in self.fields and row[self.fields.index(key)].lower() not in NOTHING:
                lack = f"{heading} was not read"
            yield f"{lack}, so it is {getattr(entry, key)}."
        if remark := self.layout.lacks(cells[0]):
            yield remark
        if sum(map(bool, self.fields)) > 2 and all(of_row.keys() == {"name"} for of_row in cells):
            others = listed([self.layout.fields[key].heading for key in self.fields if key and key != "name"][:3], "or")
            yield f"It has no {others}. If it is a subheading, remove the row."


def _with_lines(text: str, lines: Sequence[str]) -> str:
    """Ends the text with these lines, in place of those that an earlier import left under the same headings."""
    captions = tuple(line.partition(": ")[0] + ": " for line in lines)
    first, *others = text.split("\n")
    own = [line for line in others if not line.startswith(captions)]
    return "\n".join([*([] if first in lines else [first]), *own, *dict.fromkeys(lines)]).strip()


def _column(table: Spreadsheet, fields: Sequence[str], column: int | str) -> str:
    if isinstance(column, str):
        if column not in fields:
            return f"no column for {column.replace('_', ' ').capitalize()}"
        column = fields.index(column)
    return table.column(column)
