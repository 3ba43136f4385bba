"""Who a generated NPC is: its name, and the lines that a GM plays it from."""

from collections.abc import Sequence
from random import Random

from grimsheet.content.npc_chooser import NpcChooser
from grimsheet.content.themes import lines_of
from grimsheet.core.model import edits
from grimsheet.core.model.character import PlayedBy
from grimsheet.core.model.entry import STARTER
from grimsheet.core.model.story import BACKGROUND, LOOKS
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.core.stats.stat import Basis
from grimsheet.core.story_edits import write
from grimsheet.games import definition
from grimsheet.generating.names import name_table
from grimsheet.generating.stories import with_story


def with_name_and_story(sheet: Sheet, chooser: NpcChooser, name: str, taken: set[str], used: set[str]) -> Sheet:
    """Adds a name, tags, looks and a story. The motive is a secret, so it goes in the GM notes."""
    character, random, theme = sheet.character, chooser.random, chooser.theme
    table = name_table(sheet.game, definition(sheet.game).generator().name_table(character))
    if table.keepsakes and not character.inventory:
        keepsake = {"name": random.choice(table.keepsakes), "origin": STARTER, "basis": Basis.RULING, "slots": 0}
        character = edits.append(character, "inventory", keepsake)
    tags = dict.fromkeys((chooser.role.name, *([theme.name] if theme else []), *character.tags))
    looks = _unused(lines_of(theme.looks if theme else "") or table.looks, used, random)
    motive = _unused(lines_of(theme.motives if theme else "") or table.motives, used, random)
    character = character.but(
        name=name or table.name(random, taken),
        gm_notes=motive,
        tags=tuple(tags),
        played_by=character.played_by or PlayedBy.GM,
    )
    character = write(character, LOOKS, looks)
    if theme and (backgrounds := lines_of(theme.backgrounds)):
        character = write(character, BACKGROUND, _unused(backgrounds, used, random))
    return with_story(sheet, random, character, theme.wealth if theme else "")


def _unused(lines: Sequence[str], used: set[str], random: Random) -> str:
    """Draws a line and adds it to `used`. No line repeats until all have been drawn."""
    if used.issuperset(lines):
        used.difference_update(lines)
    line = random.choice([candidate for candidate in lines if candidate not in used])
    used.add(line)
    return line
