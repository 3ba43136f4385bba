"""Which tables fill which field of a story."""

from functools import lru_cache

from grimsheet.content.catalog import built_in, by_name, offered
from grimsheet.content.npcs.themes import Theme, lines_of
from grimsheet.core.model.character import Character
from grimsheet.core.model.entry import STARTER
from grimsheet.core.model.roll_table import RollTable
from grimsheet.core.model.story import BACKGROUND, LANGUAGE, TRADE, StoryField
from grimsheet.core.records.latest import for_recent
from grimsheet.core.sheets.sheet import Game, Sheet
from grimsheet.core.story_edits import field_of
from grimsheet.text.third_person import third_person
from grimsheet.text.words import fold


def story_tables(game: Game) -> list[RollTable]:
    """Returns the tables marked `story`, those that replace one so marked, and those named after a story field."""
    starters = by_name(built_in(game), RollTable)
    return [
        table
        for key, table in by_name(game, RollTable).items()
        if table.story
        or (key in starters and starters[key].story)
        or any(table.is_for(field) for field in (*game.story.fields, LANGUAGE))
    ]


def play_tables(game: Game) -> list[RollTable]:
    for_story = {table.name for table in story_tables(game)}
    return [table for table in offered(game, RollTable) if table.name not in for_story]


def tables_for(sheet: Sheet, field: str) -> list[RollTable]:
    """Returns the field's tables: those that fit the character, then the user's others, which can still be chosen."""
    fitting = fitting_tables(sheet, field)
    names = {table.name for table in fitting}
    others = [table for table in _of_field(sheet.game, field) if table.name not in names and table.origin != STARTER]
    return [_worded_for(sheet.character, table) for table in fitting + others]


def fitting_tables(sheet: Sheet, field: str) -> list[RollTable]:
    """Returns the tables for what the character is ("Goblin background", "Midwife secret"), then the plain one.

    The user's come before Grimsheet's.
    """
    tables = _of_field(sheet.game, field)
    if not tables:
        return []
    character = sheet.character
    trade = fold(field_of(character, TRADE).text).split()
    what = {*fold(sheet.summary).split(), *trade, character.npc_type}

    def described(table: RollTable) -> list[str]:
        return [word.removesuffix("'s") for word in fold(table.name).split()[: -len(fold(field).split())]]

    def rank(table: RollTable) -> tuple[bool, bool, int]:
        return table.origin == STARTER, set(trade).isdisjoint(described(table)), -len(described(table))

    return sorted((table for table in tables if what.issuperset(described(table))), key=rank)


def _worded_for(character: Character, table: RollTable) -> RollTable:
    """Returns a starter table in the third person for an NPC. The user's tables stay as they are written."""
    return _in_third_person(table) if character.is_npc and table.is_starter else table


@for_recent
def _in_third_person(table: RollTable) -> RollTable:
    return table.but(rows=[row.but(text=third_person(row.text)) for row in table.rows])


@lru_cache(maxsize=64)
def _of_field(game: Game, field: str) -> tuple[RollTable, ...]:
    return tuple(table for table in offered(game, RollTable) if table.rows and table.is_for(field))


def is_rolled(game: Game, field: StoryField) -> bool:
    """Returns whether the field holds just what a table or a theme gave, and nothing that the user wrote."""
    if field.coins and field.text.endswith((f"{field.coins}.", " since.")):
        return True
    results = _results(game, field.name)
    return field.text in results or third_person(field.text) in results


@lru_cache(maxsize=64)
def _results(game: Game, field: str) -> frozenset[str]:
    results = [row.text for table in offered(game, RollTable) if table.is_for(field) for row in table.rows]
    if field == BACKGROUND:
        results += [line for theme in offered(game, Theme) for line in lines_of(theme.backgrounds)]
    return frozenset((*results, *map(third_person, results)))
