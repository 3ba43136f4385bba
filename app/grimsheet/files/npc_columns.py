"""The columns of a table of characters: those that every game has, and each game's own."""

from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Any

from grimsheet.core.character import Character
from grimsheet.core.quick import QUICK_NPC
from grimsheet.core.sheet import Game
from grimsheet.games import GAMES, definition
from grimsheet.spreadsheets.cells import counting, heading_key, joined, split, whole
from grimsheet.spreadsheets.character_columns import CharacterColumn
from grimsheet.spreadsheets.creature_cells import QUICK_COLUMNS, QuickColumn
from grimsheet.spreadsheets.headings import HeadingsByWords
from grimsheet.text.words import fold

GAME = "Game"


def _of_quick(column: QuickColumn) -> CharacterColumn[Any]:
    def write(character: Character) -> str:
        return column.write(character.quick, GAMES[character.game].vitals) if character.quick else ""

    return CharacterColumn(column.heading, f"quick.{column.field}", write, column.read, column.also)


def _quick(character: Character) -> str:
    return character.quick.kind or "yes" if character.quick else ""


def _read_quick(cell: str) -> str | None:
    """Returns the quick NPC's kind, "" for one that has none, or None for a character that is no quick NPC."""
    if fold(cell) in ("no", "false", "0"):
        return None
    return "" if fold(cell) in ("yes", "true", "1", "x") else cell


def _level(character: Character) -> str | int:
    has_none = character.quick and GAMES[character.game].vitals.block.rating and not character.level
    return "" if has_none else character.level


def _gear(character: Character) -> str:
    """Lists the gear, equipped items first, since the first of each kind is equipped on import."""
    return joined(item.label for item in sorted(character.inventory, key=lambda item: not item.equipped))


FIRST: tuple[CharacterColumn[Any], ...] = (
    CharacterColumn("Name", "name", lambda one: one.name, also=("NPC", "Character")),
    CharacterColumn("Level", "level", _level, whole, also=("Lvl",)),
    CharacterColumn("Group", "group", lambda one: one.group),
    CharacterColumn("Tags", "tags", lambda one: joined(one.tags), split, ("Tag",)),
)
# A field such as "quick.kind" lies inside another.
LAST: tuple[CharacterColumn[Any], ...] = (
    CharacterColumn("Gear", "inventory", _gear, counting("quantity"), ("Equipment", "Inventory", "Items")),
    CharacterColumn(QUICK_NPC, "quick.kind", _quick, _read_quick, ("Quick", "Descriptor")),
    *map(_of_quick, QUICK_COLUMNS),
    CharacterColumn("Notes", "notes", lambda one: one.notes, also=("Note", "Description")),
    CharacterColumn("GM notes", "gm_notes", lambda one: one.gm_notes),
)


@cache
def fields(game: Game[Any]) -> Mapping[str, CharacterColumn[Any]]:
    """The game's character columns, by each of their folded headings."""
    columns = (*FIRST, *LAST, *definition(game).character_columns().COLUMNS)  # a game's own Size beats a creature's
    return {fold(heading): column for column in columns for heading in (column.heading, *column.also)}


@cache
def stats(game: Game[Any]) -> Mapping[str, str]:
    """The keys of the stats, by each of their headings."""
    labels = {info.label: key for key, info in game.stats.items()} | {key: key for key in game.stats}
    return {
        fold(heading): key
        for heading, key in (labels | dict(definition(game).character_columns().STAT_HEADINGS)).items()
    }


@cache
def headings(*games: Game[Any]) -> frozenset[str]:
    """Every folded heading that these games know or, given none, that any game knows."""
    return frozenset([fold(GAME), *(key for game in games or GAMES.values() for key in (*fields(game), *stats(game)))])


@cache
def _by_words() -> HeadingsByWords:
    return HeadingsByWords({one: one for one in sorted(headings())}, ("npc", "character", "char", "score", "list"))


@lru_cache(maxsize=1000)
def known_as(heading: str) -> str:
    """The folded heading or, if only its words are known, the known one that has them."""
    key = heading_key(heading)
    return key if key in headings() else _by_words()(heading) or key
