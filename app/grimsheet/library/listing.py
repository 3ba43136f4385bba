"""What the roster shows and searches. Each field is a column of `RecordRow`, so listing reads no record."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from grimsheet.content.own import own_entries
from grimsheet.core.model.character import Character, NpcType, PlayedBy, likely_player
from grimsheet.core.model.companion import Links
from grimsheet.core.model.story import TRADE
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.core.story_edits import field_of
from grimsheet.text.words import dotted, searchable

MOST_OF_A_TRADE = 60  # letters
NO_LEVEL = -1  # for a creature, whose summary opens with its Difficulty

_DIGITS = re.compile(r"[0-9]+")
_STAT = re.compile(r"(\w+)=(-?[0-9]{1,18})")


class Listing(NamedTuple):
    id: str
    game: str
    name: str
    level: int
    summary: str
    search: str
    group: str
    order: str  # by group, then by name
    tags: str
    owner: str  # the id of a companion's owner, or ""
    role: str  # what it is to that owner
    campaign: str  # its id, or ""
    is_players: bool
    stats: str  # "might=13 max_hp=13"
    has_own: bool  # whether it holds content that the user made

    @classmethod
    def of(cls, sheet: Sheet) -> "Listing":
        character = sheet.character
        summary = sheet.summary if sheet.has_level else dotted(" ".join(sheet.standing), sheet.summary)
        if character.npc_type is NpcType.COMMONER:
            summary = dotted(" ".join(field_of(character, TRADE).text[:MOST_OF_A_TRADE].split()), summary)
        elif character.npc_type is NpcType.BOSS:
            summary = dotted(character.npc_type.label, summary)
        words = [character.title, sheet.game.title, summary, *character.tags, character.group]
        keys = dict.fromkeys((*sheet.attributes, *sheet.key_stats))
        return cls(
            sheet.id,
            character.game,
            character.name,
            character.level if sheet.has_level else NO_LEVEL,
            summary,
            searchable(" ".join(words)),
            character.group,
            f"{natural(character.group)}\n{natural(character.title)}",
            ", ".join(character.tags),
            character.companion.owner if character.companion else "",
            character.companion.role if character.companion else "",
            character.campaign or "",
            (likely_player(character) if character.campaign else character.played_by) is PlayedBy.PLAYER,
            " ".join(f"{key}={value}" for key in keys if (value := sheet.stats[key].value) is not None),
            any(own_entries(character)),
        )

    @property
    def in_roster(self) -> tuple[object, ...]:
        """Returns the fields that the roster shows. Stats are left out, so that it need not follow every edit."""
        return self[: self._fields.index("stats")]

    @property
    def values(self) -> dict[str, int]:
        """Returns the character's attributes and key stats by key."""
        return {key: int(value) for key, value in _STAT.findall(str(self.stats))}


LISTING_COLUMNS = ", ".join(f'"{name}"' for name in Listing._fields)


class ListedCharacter(NamedTuple):
    """Holds all that saving needs of a sheet, in a tenth of its memory."""

    character: Character
    listing: Listing

    @classmethod
    def of(cls, sheet: Sheet) -> "ListedCharacter":
        return cls(sheet.character, Listing.of(sheet))


def level_text(level: int) -> str:
    """Words a listing's level: "level 3", or nothing for a creature that has none."""
    return "" if level == NO_LEVEL else f"level {level}"


def links_of(listings: Iterable[Listing]) -> Links:
    return Links({listing.id: listing.owner for listing in listings})


def matching(listings: list[Listing], typed: str) -> list[Listing]:
    """Returns the listings that have every typed word in their name, game, summary, tags or group."""
    for word in searchable(typed).split():
        listings = [listing for listing in listings if word in listing.search]
    return listings


def natural(text: str) -> str:
    """Returns a sort key by which "Ghoul 2" comes before "ghoul 10"."""
    return _DIGITS.sub(lambda digits: digits[0].zfill(9), searchable(text))
