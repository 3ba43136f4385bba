"""The columns of a table of characters: those that every game has, and each game's own."""

import re
from collections.abc import Mapping
from functools import cache, lru_cache, partial
from random import Random
from typing import Any

from grimsheet.core import story_edits
from grimsheet.core.belongings.trading import empty_purse
from grimsheet.core.model.character import Character, NpcType
from grimsheet.core.model.play_state import DAMAGE
from grimsheet.core.model.story import RELIGION, TRADE, VOICE, WANT, Language
from grimsheet.core.sheets.sheet import Game
from grimsheet.files.table.gear_cell import edit_gear, read_gear, write_gear
from grimsheet.files.table.gm_notes_cell import edit_gm_notes, write_gm_notes
from grimsheet.files.table.quick_edits import BUILT, edit_quick
from grimsheet.files.table.row_record import RECORD
from grimsheet.games import GAMES, definition
from grimsheet.generating.features import as_type
from grimsheet.play.tallies import tallies
from grimsheet.spreadsheets.cells import NOTHING, heading_key, whole
from grimsheet.spreadsheets.character_columns import CellEdit, CharacterColumn, names
from grimsheet.spreadsheets.creature_cells import QUICK_COLUMNS, QuickColumn
from grimsheet.spreadsheets.headings import HeadingsByWords
from grimsheet.spreadsheets.list_edits import paired
from grimsheet.text.lists import joined, split
from grimsheet.text.words import fold, match, quoted, suggestion

GAME, COINS, NPC_TYPE, NPC_FEATURES = "Game", "Coins", "NPC type", "NPC features"
RECORD_KEY = fold(RECORD)
FREE_TEXT = ("name", "notes", "gm_notes")  # the fields in which "-" or "none" is a text like any other
MOST_ITEMS = 500


def check_length(value: object) -> None:
    if isinstance(value, list) and len(value) > MOST_ITEMS:
        raise ValueError(f"a cell can list at most {MOST_ITEMS}.")


def _of_quick(column: QuickColumn) -> CharacterColumn[Any]:
    def write(character: Character) -> str:
        return column.write(character.typed_in, GAMES[character.game].vitals)

    return CharacterColumn(
        column.heading, f"quick.{column.field}", write, column.read, column.also, partial(edit_quick, column)
    )


def _quick(character: Character) -> str:
    return character.quick.kind or "yes" if character.quick else ""


def _read_quick(cell: str) -> str | None:
    """Returns the creature's kind, "" for one that has none, or None for a character that is built."""
    if fold(cell) in ("no", "false", "0"):
        return None
    return "" if fold(cell) in ("yes", "true", "1", "x") else cell


def _level(character: Character) -> str | int:
    has_none = character.quick and GAMES[character.game].vitals.block.rating and not character.level
    return "" if has_none else character.level


def _edit_kind(change: CellEdit[Any]) -> Any:
    quick, kind = change.character.quick, _read_quick(change.cell)
    if quick is None:
        if kind is not None:
            raise ValueError(BUILT)
        return change.character
    if kind is None or not (change.cell or quick.kind):
        raise ValueError("a creature cannot become a built character. Type yes, or its kind.")
    return change.character.but(quick=quick.but(kind=kind))


def _edit_level(change: CellEdit[Any]) -> Any:
    if not change.cell and not change.character.quick:
        raise ValueError(f"a level is needed. It was {change.written.level}.")
    return change.with_fields(level=whole(change.cell) if change.cell else None)


def read_npc_type(cell: str) -> NpcType | None:
    if fold(cell) in ("", "ordinary"):
        return None
    if match(cell, NpcType) is None:
        raise ValueError(f"{quoted(cell)} is not an NPC type. {suggestion(cell, NpcType)}")
    return NpcType(cell)


def _edit_npc_type(change: CellEdit[Any]) -> Any:
    random = Random(change.character.name)  # so that the preview is what happens
    return as_type(change.game, change.character, read_npc_type(change.cell), random)


def _edit_damage(change: CellEdit[Any]) -> Any:
    sheet, damage = change.game.evaluate(change.character), whole(change.cell or "0")
    if damage < 0:
        raise ValueError("damage cannot be less than 0.")
    return tallies(sheet, definition(change.game).play().gauges(sheet))[DAMAGE].put(change.character, damage)


def _tags(character: Character) -> str:
    """A lone tag such as "none" is quoted, or its cell would be read as empty."""
    text = joined(character.tags)
    return f'"{text}"' if text and text.lower() in NOTHING else text


def _languages(character: Character) -> str:
    return joined(language.label for language in character.languages)


def _edit_languages(change: CellEdit[Any]) -> Any:
    held, typed = change.character.languages, [Language.model_validate(text) for text in split(change.cell)]
    rows = paired(enumerate(language.name for language in held), [language.name for language in typed])
    traded = [row is not None and held[row].traded for row in rows]
    return change.character.but(languages=[new.but(traded=was) for new, was in zip(typed, traded, strict=True)])


def _write_coins(character: Character) -> str:
    return character.coins.text


def _read_coins(game: Game, cell: str) -> object:
    purse = empty_purse(game)
    found = type(purse)() if cell == "0" else purse.read(cell)
    if found is None:
        raise ValueError(f"{quoted(cell)} is not an amount such as {purse.example()}.")
    return found


def _story_column(name: str) -> CharacterColumn[Any]:
    def write(character: Character) -> str:
        return story_edits.field_of(character, name).text

    def edit(change: CellEdit[Any]) -> Any:
        return story_edits.write(change.character, name, change.cell)

    return CharacterColumn(name, "religion" if name == RELIGION else f"story.{name}", write, edit=edit)


QUICK_NPC = "Quick NPC"  # the heading that tables have for a creature's kind
TAGS = CharacterColumn[Any]("Tags", "tags", _tags, split, ("Tag",))
GM_NOTES = CharacterColumn[Any]("GM notes", "gm_notes", write_gm_notes, edit=edit_gm_notes)
WANT_COLUMN = _story_column(WANT)
# A row has its secrets in these cells alone, so that deleting them removes the secrets.
SECRET_COLUMNS = (TAGS, GM_NOTES, WANT_COLUMN)
FIRST: tuple[CharacterColumn[Any], ...] = (
    CharacterColumn("Name", "name", lambda character: character.name, also=("NPC", "Character")),
    CharacterColumn("Level", "level", _level, whole, ("Lvl",), _edit_level),
    CharacterColumn("Group", "group", lambda character: character.group),
    TAGS,
)
# A field such as "quick.kind" lies inside another.
LAST: tuple[CharacterColumn[Any], ...] = (
    CharacterColumn("Gear", "inventory", write_gear, read_gear, ("Equipment", "Inventory", "Items"), edit_gear),
    CharacterColumn(COINS, "coins", _write_coins),
    CharacterColumn(
        "Damage taken", "play.damage", lambda character: character.play.damage or "", whole, edit=_edit_damage
    ),
    CharacterColumn("Languages", "languages", _languages, split, edit=_edit_languages),
    CharacterColumn(
        NPC_TYPE, "npc_type", lambda character: character.npc_type or "", read_npc_type, edit=_edit_npc_type
    ),
    names(NPC_FEATURES, "features"),
    CharacterColumn(QUICK_NPC, "quick.kind", _quick, _read_quick, ("Quick", "Descriptor"), _edit_kind),
    *map(_of_quick, QUICK_COLUMNS),
    CharacterColumn("Notes", "notes", lambda character: character.notes, also=("Note", "Description")),
    GM_NOTES,
)


@cache
def story_columns(game: Game) -> tuple[CharacterColumn[Any], ...]:
    return (_story_column(TRADE), _story_column(VOICE), WANT_COLUMN, *map(_story_column, game.story.fields))


@cache
def fields(game: Game) -> Mapping[str, CharacterColumn[Any]]:
    """Returns the game's character columns by each of their folded headings."""
    coins = CharacterColumn(COINS, "coins", _write_coins, partial(_read_coins, game))
    own = definition(game).character_columns().COLUMNS
    columns = (*FIRST, *LAST, coins, *story_columns(game), *own)  # a game's own Size beats a creature's
    return {fold(heading): column for column in columns for heading in (column.heading, *column.also)}


@cache
def stats(game: Game) -> Mapping[str, str]:
    """Returns the keys of the stats by each of their headings."""
    labels = {info.label: key for key, info in game.stats.items()} | {key: key for key in game.stats}
    return {
        fold(heading): key
        for heading, key in (labels | dict(definition(game).character_columns().STAT_HEADINGS)).items()
    }


@cache
def headings(*games: Game) -> frozenset[str]:
    """Returns every folded heading that these games know or, given none, that any game knows."""
    keys = (key for game in games or GAMES.values() for key in (*fields(game), *stats(game)))
    return frozenset([fold(GAME), RECORD_KEY, *keys])


@cache
def _by_words() -> HeadingsByWords:
    known = sorted(headings() - {fold(NPC_TYPE), fold(NPC_FEATURES)})  # or they would take Type and Features
    return HeadingsByWords({heading: heading for heading in known}, ("npc", "character", "char", "score", "list"))


@lru_cache(maxsize=1000)
def known_as(heading: str) -> str:
    """Returns the folded heading or, if only its words are known, the known heading that has them."""
    key = heading_key(heading)
    if re.fullmatch(rf"{RECORD_KEY} [0-9]+", key):
        return RECORD_KEY
    return key if key in headings() else _by_words()(heading) or key
