"""Which field each column of a list gives, and which kind of content the list holds."""

from collections.abc import Mapping, Sequence

from grimsheet.content.catalog import built_in, by_name
from grimsheet.content.npcs.roles import Role
from grimsheet.content.npcs.themes import Theme
from grimsheet.content.packs import plural
from grimsheet.core.model.creature import Creature
from grimsheet.core.model.play_state import Condition
from grimsheet.core.sheets.sheet import Game
from grimsheet.games import definition, find_game
from grimsheet.importing.rows.creature_columns import creature_columns
from grimsheet.importing.rows.tables import Spreadsheet
from grimsheet.spreadsheets.cells import column_letter, heading_key
from grimsheet.spreadsheets.content_columns import ContentColumn, ContentColumns
from grimsheet.spreadsheets.headings import words
from grimsheet.spreadsheets.table_columns import TABLE_COLUMNS
from grimsheet.text.lists import split
from grimsheet.text.words import fold

Matching = Mapping[str, str]  # the field for a heading, where the user has chosen; "" passes a column over

KEPT = "*"  # in a `Matching`, in place of a field: the column is kept in the text
MENTIONED = 1.5  # added to the fit of a kind that the file's or the sheet's name mentions
ROWS_SAMPLED = 50

# Columns with one of these words serve the program that wrote the list, and say nothing to a reader.
_BOOKKEEPING = words("id uuid slug schema img image icon")
_SHARED = (
    ContentColumns(Condition, also={"name": ("Affliction",)}),
    TABLE_COLUMNS,
    ContentColumns(Role, [ContentColumn(key, key.capitalize(), split) for key in ("attributes", "favors")]),
    ContentColumns(Theme, [ContentColumn(key, key.capitalize(), split) for key in ("roles", "favors")]),
)


def content_columns(game: Game) -> dict[str, ContentColumns]:
    """Returns the game's content columns, by kind of entry."""
    shared = [layout for layout in _SHARED if layout.entry_type in game.entry_types]
    if Creature in game.entry_types:
        shared.append(creature_columns(built_in(game)))
    return {layout.entry_type.kind: layout for layout in (*definition(game).content_columns(), *shared)}


def column_key(table: Spreadsheet, column: int) -> str:
    """Returns the column's key in a `Matching`: its heading or, if that is empty or used twice, its letter."""
    keys = [heading_key(heading) for heading in table.headings.cells]
    return keys[column] if keys[column] and keys.index(keys[column]) == column else column_letter(column).lower()


def matched(layout: ContentColumns, table: Spreadsheet, matching: Matching) -> list[str]:
    """Returns each column's field, or "". Of two columns for one field, the chosen or better named one has it."""
    headings = table.headings.cells
    keys = [column_key(table, column) for column in range(len(headings))]
    fields = [layout.field_for(matching.get(key, heading)) for key, heading in zip(keys, headings, strict=True)]

    def claim(column: int) -> tuple[bool, bool, bool, bool]:
        field, key = layout.fields.get(fields[column]), keys[column]
        is_empty = not any(row[column] for row in table.rows)
        return key not in matching, is_empty, not field or fold(field.heading) != key, key not in layout.headings

    owners: dict[str, int] = {}
    for column in sorted(range(len(keys)), key=claim):
        owners.setdefault(fields[column], column)
    return [field if owners[field] == column else "" for column, field in enumerate(fields)]


def is_kept(table: Spreadsheet, column: int, matching: Matching) -> bool:
    """Returns whether a column that gives no field goes into each entry's text."""
    chosen = matching.get(column_key(table, column))
    return not words(table.headings[column]) & _BOOKKEEPING if chosen is None else bool(chosen)


def game_in(cell: str) -> str:
    """Returns the key of the game that a cell names, or ""."""
    try:
        return find_game(cell).key
    except ValueError:
        return ""


def fit(layout: ContentColumns, table: Spreadsheet, matching: Matching | None = None) -> int:
    """Scores how well the headings suit this kind."""
    fields = set(matched(layout, table, matching or {})) - {""}
    return len(fields.difference(layout.no_sign)) - 2 * len(layout.lacking(fields))


def likelihood(game: Game, layout: ContentColumns, table: Spreadsheet, called: str, matching: Matching) -> float:
    """Scores the fit, and more if the file or sheet is `called` after this kind, or its rows name entries of it."""
    kind, fields = layout.entry_type.kind, matched(layout, table, matching)
    score: float = fit(layout, table, matching)
    if any(
        words(name) <= words(table.sheet or f"{table.title} {called}") for name in (kind, plural(kind), *layout.called)
    ):
        score += MENTIONED
    if "name" in fields and (names := {fold(row[fields.index("name")]) for row in table.rows[:ROWS_SAMPLED]} - {""}):
        share = len(names & by_name(game, layout.entry_type).keys()) / len(names)
        # An entry that exists needs none of its required fields again.
        score += share * (1 + 2 * len(layout.lacking(set(fields))))
    return score


def fitting(layout: ContentColumns, tables: Sequence[Spreadsheet], matching: Matching) -> list[Spreadsheet]:
    """Returns the sheets that are named after this kind or, if none is, those that suit it best."""
    kind = layout.entry_type.kind
    named = [table for table in tables if kind in fold(table.sheet) or plural(kind) in fold(table.sheet)]
    best = max(fit(layout, table, matching) for table in tables)
    return named or [table for table in tables if fit(layout, table, matching) == best]
