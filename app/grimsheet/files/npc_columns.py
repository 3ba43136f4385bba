"""The columns of a table of characters: those that every game has, and each game's own."""

import re
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from typing import Any

from grimsheet.core.character import Character
from grimsheet.core.quick import QUICK_NPC
from grimsheet.core.sheet import Game
from grimsheet.games import GAMES, definition
from grimsheet.spreadsheets.cells import counting, heading_key, joined, split, whole
from grimsheet.spreadsheets.character_columns import CharacterColumn
from grimsheet.spreadsheets.headings import HeadingsByWords
from grimsheet.text.words import fold

GAME = "Game"
_TO_HIT = r" (?:TN ?)?(?P<to_hit>[-+−]?[0-9]+)"
_DAMAGE = r" ?\((?P<damage>(?:[^()]|\([^()]*\))*)\)"
_TEXT = r"(?: ?: ?(?P<text>.*))?"
_ATTACK = re.compile(rf"(?P<name>[^:]+?){_TO_HIT}(?:{_DAMAGE})?{_TEXT}")
_WITH_COLON = re.compile(rf"(?P<name>.+?){_TO_HIT}{_DAMAGE}{_TEXT}")  # in its name: "Spell: Bolt +2 (1d6)"
# Only after a number and its damage: "Sword +1, flaming" is one name.
_END_OF_ATTACK = re.compile(r"([0-9] ?\([^()]*[0-9][^()]*\)) ?[,/&]? ?(?:(?i:and|or|plus) )?(?=[^\s)])")


def _lines(cell: str) -> list[str]:
    """Splits a cell into its lines or, if there is only one line, at semicolons."""
    return [line.strip() for line in re.split("\n" if "\n" in cell else r"(?<!;);(?!;)", cell) if line.strip()]


def _join_lines(lines: Sequence[str]) -> str:
    """Joins lines into a cell. A lone line's semicolons are doubled, so that they do not split it."""
    flat = [" ".join(line.split()) for line in lines]
    return flat[0].replace(";", ";;") if len(flat) == 1 else "\n".join(flat)


def _read_lines(cell: str) -> list[str]:
    return [line if "\n" in cell else line.replace(";;", ";") for line in _lines(cell)]


def _each_attack(line: str) -> list[re.Match[str] | None]:
    """Matches each attack in "Bite +1 (1d6), Claw +2 (1d3)". What follows a colon belongs to the last."""
    head, colon, text = line.partition(":")
    parts = (_END_OF_ATTACK.sub("\\1\n", head.rstrip()) + colon + text).split("\n")
    found = [_ATTACK.fullmatch(part) or _WITH_COLON.fullmatch(part) for part in parts]
    # "Bow +2 (1d6), range 20" has no second attack.
    return found[:1] + [one if one and (one["damage"] or not one["to_hit"].isdigit()) else None for one in found[1:]]


def _read_attacks(cell: str) -> list[dict[str, str]]:
    found = [one for line in _read_lines(cell) for one in _each_attack(line[:5000])]
    if not all(found):
        raise ValueError(
            'write each attack as its name, its number and its damage: "Bite +2 (1d6): what else it does".'
        )
    return [attack.groupdict() for attack in found if attack]


def _attacks(character: Character) -> str:
    to_hit = GAMES[character.game].vitals.to_hit_text
    return _join_lines(
        [
            f"{one.name} {to_hit(one.to_hit)} ({one.damage})" + (f": {one.text}" if one.text else "")
            for one in (character.quick.attacks if character.quick else ())
        ]
    )


def _abilities(character: Character) -> str:
    abilities = character.quick.abilities if character.quick else ()
    return _join_lines([f"{one.name}: {one.text}" if one.text else one.name for one in abilities])


def _quick(character: Character) -> str:
    return character.quick.kind or "yes" if character.quick else ""


def _read_quick(cell: str) -> str | None:
    """Returns the quick NPC's kind, "" for one that has none, or None for a character that is no quick NPC."""
    if fold(cell) in ("no", "false", "0"):
        return None
    return "" if fold(cell) in ("yes", "true", "1", "x") else cell


def _gear(character: Character) -> str:
    """Lists the gear, equipped items first, since the first of each kind is equipped on import."""
    return joined(item.label for item in sorted(character.inventory, key=lambda item: not item.equipped))


FIRST: tuple[CharacterColumn[Any], ...] = (
    CharacterColumn("Name", "name", lambda one: one.name, also=("NPC", "Character")),
    CharacterColumn("Level", "level", lambda one: one.level, whole, also=("Lvl",)),
    CharacterColumn("Group", "group", lambda one: one.group),
    CharacterColumn("Tags", "tags", lambda one: joined(one.tags), split, ("Tag",)),
)
# A field such as "quick.kind" lies inside another.
LAST: tuple[CharacterColumn[Any], ...] = (
    CharacterColumn("Gear", "inventory", _gear, counting("quantity"), ("Equipment", "Inventory", "Items")),
    CharacterColumn(QUICK_NPC, "quick.kind", _quick, _read_quick, ("Quick",)),
    CharacterColumn("Attacks", "quick.attacks", _attacks, _read_attacks),
    CharacterColumn("Abilities", "quick.abilities", _abilities, _read_lines),
    CharacterColumn("Notes", "notes", lambda one: one.notes, also=("Note", "Description")),
    CharacterColumn("GM notes", "gm_notes", lambda one: one.gm_notes),
)


@cache
def fields(game: Game[Any]) -> Mapping[str, CharacterColumn[Any]]:
    """The game's character columns, by each of their folded headings."""
    columns = (*FIRST, *definition(game).character_columns().COLUMNS, *LAST)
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
